//! The text of a Word document, with tracked changes accepted and the notes at the end.

use std::io::{Cursor, Read};

use html5gum::{StartTag, Token, Tokenizer};
use repliq_core::{Error, Result};

use super::markup::Prose;
use super::{MAX_DOCUMENT, too_large};

/// Text that was deleted or moved away, and the second copy of a text box. The tokenizer lowers the case.
const HIDDEN: &[&[u8]] = &[b"w:del", b"w:movefrom", b"mc:fallback"];

pub(super) fn text(bytes: &[u8]) -> Result<String> {
    let broken = || {
        Error::unreadable("the file is not a Word document, or is damaged or locked")
            .help("save it again as .docx without a password, or as plain text")
    };
    let mut archive = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| broken())?;
    let mut prose = Prose::default();
    // Word on the web may call the main part document2.xml.
    let main = if archive.index_for_name("word/document.xml").is_some() {
        "document"
    } else {
        "document2"
    };
    for name in [main, "footnotes", "endnotes"] {
        let part = match archive.by_name(&format!("word/{name}.xml")) {
            Ok(part) => part,
            Err(_) if name != main => continue,
            Err(_) => return Err(broken()),
        };
        // The size that the archive states may be false.
        let (stated, mut xml) = (part.size(), String::new());
        if stated > MAX_DOCUMENT as u64 {
            return Err(too_large("its text", MAX_DOCUMENT));
        }
        if part.take(stated + 1).read_to_string(&mut xml).map_err(|_| broken())? as u64 > stated {
            return Err(broken());
        }
        read(&xml, &mut prose);
    }
    Ok(prose.finish())
}

fn attribute<'a>(tag: &'a StartTag<()>, name: &str) -> &'a str {
    tag.attributes
        .get(name.as_bytes())
        .and_then(|value| str::from_utf8(value).ok())
        .unwrap_or_default()
}

fn read(xml: &str, prose: &mut Prose) {
    let (mut hidden, mut in_text) = (0usize, false);
    // The mark of this run and of the last: Word may split one superscript over several runs.
    let (mut script, mut last_script) = ("", "");
    for Ok(token) in Tokenizer::new(xml) {
        match token {
            Token::StartTag(tag) if HIDDEN.contains(&&tag.name[..]) => {
                hidden += usize::from(!tag.self_closing)
            }
            Token::EndTag(tag) if HIDDEN.contains(&&tag.name[..]) => {
                hidden = hidden.saturating_sub(1)
            }
            _ if hidden > 0 => {}
            Token::StartTag(tag) => match &tag.name[..] {
                b"w:r" | b"m:r" => script = "",
                b"w:vertalign" => {
                    script = match attribute(&tag, "w:val") {
                        "superscript" => "^",
                        "subscript" => "_",
                        _ => "",
                    }
                }
                b"w:t" | b"m:t" | b"w:nobreakhyphen" | b"w:sym" => {
                    if std::mem::replace(&mut last_script, script) != script {
                        prose.push(script);
                    }
                    in_text = !tag.self_closing;
                    let symbol = u32::from_str_radix(attribute(&tag, "w:char"), 16)
                        .ok()
                        .and_then(|code| char::from_u32(code | 0xf000));
                    let sign = symbol.or((&tag.name[..] == b"w:nobreakhyphen").then_some('-'));
                    prose.push(&sign.map(String::from).unwrap_or_default());
                }
                b"w:tab" | b"w:br" | b"w:cr" => prose.push(" "),
                b"w:tc" => prose.cells += 1,
                b"m:sup" if !tag.self_closing => prose.push("^"),
                b"m:sub" if !tag.self_closing => prose.push("_"),
                b"m:d" => prose.push("("),
                _ => {}
            },
            Token::EndTag(tag) => match &tag.name[..] {
                b"w:t" | b"m:t" | b"w:sym" => in_text = false,
                b"w:p" | b"w:tr" => prose.end_paragraph(),
                b"w:tc" => prose.end_cell(),
                b"m:d" => prose.push(")"),
                _ => {}
            },
            Token::String(text) if in_text => prose.push(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
}
