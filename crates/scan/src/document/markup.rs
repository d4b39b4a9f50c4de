//! The text of HTML and JATS XML. A superscript is marked `^` and a subscript `_`.

use std::borrow::Cow;

use html5gum::{DefaultEmitter, Token, Tokenizer};

/// Elements whose content is no part of the running text. `tex-math` repeats the MathML beside it.
#[rustfmt::skip]
const HIDDEN: &[&str] = &[
    "script", "style", "template", "svg", "ref-list", "tex-math", "annotation", "journal-meta",
    "object-id", "del",
];

/// Elements that run on within a line. Every other element parts the text.
#[rustfmt::skip]
const INLINE: &[&str] = &[
    "a", "abbr", "abbrev", "alternatives", "b", "big", "bold", "cite", "code", "em", "ext-link", "font",
    "i", "inline-formula", "ins", "italic", "mark", "monospace", "named-content", "nobr", "roman", "sc",
    "small", "span", "strong", "styled-content", "sub", "sup", "tt", "u", "underline", "var", "wbr",
    "xref", "math", "semantics", "mrow", "mi", "mn", "mo", "mtext", "mspace", "mstyle", "msub", "msup",
    "msubsup", "mfenced", "mover", "mpadded",
];

/// Collects text into paragraphs, with a table's row as one paragraph.
#[derive(Default)]
pub(super) struct Prose {
    text: String,
    /// How many table cells are open.
    pub cells: usize,
}

impl Prose {
    /// Adds text, with each run of spaces and line ends as one space.
    pub fn push(&mut self, text: &str) {
        for c in text.chars() {
            if !c.is_ascii_whitespace() {
                self.text.push(super::from_symbol_font(c));
            } else if !self.text.is_empty() && !self.text.ends_with([' ', '\n']) {
                self.text.push(' ');
            }
        }
    }

    pub fn end_paragraph(&mut self) {
        if self.cells > 0 {
            return self.push(" ");
        }
        self.text.truncate(self.text.trim_end_matches([' ', '|']).len());
        if !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push_str("\n\n");
        }
    }

    pub fn end_cell(&mut self) {
        self.cells = self.cells.saturating_sub(1);
        self.push(" | ");
    }

    pub fn finish(mut self) -> String {
        self.cells = 0;
        self.end_paragraph();
        self.text.pop();
        self.text
    }
}

/// An element's name without its namespace prefix.
fn local(name: &[u8]) -> &str {
    str::from_utf8(name).unwrap_or_default().rsplit(':').next().unwrap_or_default()
}

/// The source with each CDATA section as ordinary text, since HTML's tokenizer takes one for a comment.
fn without_cdata(source: &str) -> Cow<'_, str> {
    let mut parts = source.split("<![CDATA[");
    parts.next().map_or(Cow::Borrowed(source), |first| {
        parts.fold(Cow::Borrowed(first), |mut whole, part| {
            let (data, rest) = part.split_once("]]>").unwrap_or((part, ""));
            whole.to_mut().extend([&data.replace('&', "&amp;").replace('<', "&lt;"), rest]);
            whole
        })
    })
}

pub(super) fn text(source: &str) -> String {
    let source = &*without_cdata(source);
    let mut emitter = DefaultEmitter::default();
    // In XML a `title` holds elements, whereas in HTML it is raw text, as a script is.
    emitter.naively_switch_states(
        memchr::memmem::find(source.as_bytes(), b"<script").is_some()
            || memchr::memmem::find(source.as_bytes(), b"<style>").is_some(),
    );
    let (mut prose, mut hidden) = (Prose::default(), 0usize);
    for Ok(token) in Tokenizer::new_with_emitter(source, emitter) {
        match token {
            Token::StartTag(tag) if HIDDEN.contains(&local(&tag.name)) => {
                hidden += usize::from(!tag.self_closing)
            }
            Token::EndTag(tag) if HIDDEN.contains(&local(&tag.name)) => {
                hidden = hidden.saturating_sub(1)
            }
            _ if hidden > 0 => {}
            Token::StartTag(tag) => match local(&tag.name) {
                "sup" => prose.push("^"),
                "sub" => prose.push("_"),
                // A citation's number is no digit of the number before it.
                "xref" | "a" if prose.text.ends_with(|c: char| c.is_ascii_digit()) => {
                    prose.push(" ")
                }
                "mfenced" => prose.push("("),
                "br" | "break" | "img" | "inline-graphic" => prose.push(" "),
                // HTML may leave out the end tag of a cell.
                "td" | "th" => {
                    if prose.cells > 0 {
                        prose.end_cell();
                    }
                    prose.cells = 1;
                }
                name => part(&mut prose, name),
            },
            Token::EndTag(tag) => match local(&tag.name) {
                "td" | "th" => prose.end_cell(),
                "mfenced" => prose.push(")"),
                "br" | "break" | "img" | "inline-graphic" => {}
                name => part(&mut prose, name),
            },
            Token::String(text) => prose.push(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    prose.finish()
}

fn part(prose: &mut Prose, element: &str) {
    if matches!(element, "tr" | "table") {
        prose.cells = 0;
    }
    if !INLINE.contains(&element) {
        prose.end_paragraph();
    }
}
