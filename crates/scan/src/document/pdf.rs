//! The text layer of a PDF, with its lines joined into paragraphs again.

use std::cell::Cell;
use std::panic;
use std::sync::Once;

use pdf_extract::{Document, PlainTextOutput, output_doc};
use repliq_core::{Error, Result};

pub(super) fn text(bytes: &[u8]) -> Result<String> {
    let raw = without_panics(|| extract(bytes)).flatten().ok_or_else(|| {
        Error::unreadable("the PDF is damaged, locked, or uses a feature that cannot be read")
            .help("export its text, and scan that")
    })?;
    let text = unwrap_lines(&raw);
    if !text.contains(char::is_alphabetic) {
        return Err(Error::unreadable("the PDF has no text layer")
            .help("it may be a scanned image: run it through OCR first"));
    }
    Ok(text)
}

fn extract(bytes: &[u8]) -> Option<String> {
    let mut document = Document::load_mem(bytes).ok()?;
    if document.is_encrypted() {
        // Publishers lock a PDF against editing with an empty password for reading.
        document.decrypt("").ok()?;
    }
    let mut text = String::new();
    output_doc(&document, &mut PlainTextOutput::new(&mut text)).ok()?;
    Some(text)
}

/// The extractor panics on what it does not support, which must neither stop other files nor be printed.
fn without_panics<T>(work: impl FnOnce() -> T + panic::UnwindSafe) -> Option<T> {
    thread_local!(static QUIET: Cell<bool> = const { Cell::new(false) });
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |info| {
            if !QUIET.get() {
                usual(info);
            }
        }));
    });
    QUIET.set(true);
    let outcome = panic::catch_unwind(work);
    QUIET.set(false);
    outcome.ok()
}

/// A PDF does not tell a paragraph's end from a wide gap between lines, so only a full stop ends one.
fn unwrap_lines(raw: &str) -> String {
    let mut text = String::with_capacity(raw.len());
    let lines: Vec<_> = raw.lines().map(str::trim).collect();
    for (at, line) in lines.iter().enumerate() {
        let after_gap = at > 0 && lines[at - 1].is_empty();
        let page_number =
            after_gap && line.len() <= 4 && line.bytes().all(|byte| byte.is_ascii_digit());
        if line.is_empty() || page_number {
            continue;
        }
        let hyphenated = text
            .strip_suffix(['-', '‐', '\u{ad}'])
            .filter(|word| word.ends_with(char::is_lowercase));
        match hyphenated {
            Some(word) if line.starts_with(char::is_lowercase) => text.truncate(word.len()),
            _ if after_gap
                && text.ends_with('.')
                && line.starts_with(char::is_uppercase)
                && !text.ends_with("vs.") =>
            {
                text.push_str("\n\n")
            }
            _ if !text.is_empty() => text.push(' '),
            _ => {}
        }
        for c in line.chars() {
            match c {
                'ﬀ'..='ﬄ' => {
                    text.push_str(["ff", "fi", "fl", "ffi", "ffl"][c as usize - 'ﬀ' as usize])
                }
                _ => text.push(super::from_symbol_font(c)),
            }
        }
    }
    text + "\n"
}
