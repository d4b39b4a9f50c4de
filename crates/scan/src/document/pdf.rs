//! The text layer of a PDF, with its lines joined into paragraphs again.

use std::cell::Cell;
use std::panic;
use std::sync::Once;

use pdf_extract::{
    Document, MediaBox, OutputDev, OutputError, PlainTextOutput, Transform, output_doc,
};
use repliq_core::{Error, Result};

use super::pdf_limits;

pub(super) fn text(bytes: &[u8]) -> Result<String> {
    let raw = without_panics(|| extract(bytes)).unwrap_or_else(|| Err(damaged()))?;
    let text = unwrap_lines(&raw);
    if !text.contains(char::is_alphabetic) {
        return Err(Error::unreadable("the PDF has no text layer")
            .help("it may be a scanned image: run it through OCR first"));
    }
    Ok(text)
}

fn damaged() -> Error {
    Error::unreadable("the PDF is damaged, locked, or uses a feature that cannot be read")
        .help("export its text, and scan that")
}

fn extract(bytes: &[u8]) -> Result<String> {
    pdf_limits::check_indexes(bytes)?;
    let mut document = Document::load_mem(bytes).map_err(|_| damaged())?;
    if document.is_encrypted() {
        // Publishers lock a PDF against editing with an empty password for reading.
        document.decrypt("").map_err(|_| damaged())?;
    }
    pdf_limits::prepare(&mut document)?;
    let mut text = String::new();
    let mut output = Superscripts { plain: PlainTextOutput::new(&mut text), last: None };
    output_doc(&document, &mut output).map_err(|_| damaged())?;
    Ok(text)
}

/// Marks a superscript with `^`, so that a citation's number adds no digits to the number before it.
struct Superscripts<'a> {
    plain: PlainTextOutput<&'a mut String>,
    /// The baseline and the size of the last character.
    last: Option<(f64, f64)>,
}

type Written = std::result::Result<(), OutputError>;

impl OutputDev for Superscripts<'_> {
    fn output_character(
        &mut self,
        place: &Transform,
        width: f64,
        spacing: f64,
        font_size: f64,
        text: &str,
    ) -> Written {
        let (baseline, size) = (place.m32, font_size * place.m21.hypot(place.m22));
        let is_raised = |(last_baseline, last_size): (f64, f64)| {
            size < 0.87 * last_size
                && (0.15..0.7).contains(&((baseline - last_baseline) / last_size))
        };
        if self.last.replace((baseline, size)).is_some_and(is_raised) {
            self.plain.output_character(place, 0.0, spacing, font_size, "^")?;
        }
        self.plain.output_character(place, width, spacing, font_size, text)
    }

    fn begin_page(
        &mut self,
        page: u32,
        media: &MediaBox,
        art: Option<(f64, f64, f64, f64)>,
    ) -> Written {
        self.last = None;
        self.plain.begin_page(page, media, art)
    }

    fn end_page(&mut self) -> Written {
        self.plain.end_page()
    }

    fn begin_word(&mut self) -> Written {
        self.plain.begin_word()
    }

    fn end_word(&mut self) -> Written {
        self.plain.end_word()
    }

    fn end_line(&mut self) -> Written {
        self.plain.end_line()
    }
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
