//! Paragraphs and tables, and their layout as text.

use std::fmt::{self, Write};

use anstyle::{AnsiColor, Style};
use repliq_core::Note;
use serde::Serialize;
use textwrap::core::display_width;

const WIDTH: usize = 88;
const COLUMN_GAP: usize = 3;
/// A wider cell juts out, or every other row would be padded to match it.
const WIDEST_COLUMN: usize = 200;

/// A piece of a [`Report`]. All of its text is plain, never markup.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", content = "content", rename_all = "snake_case")]
pub enum Block {
    /// The title of what follows.
    Heading(String),
    /// Sentences.
    Paragraph(String),
    /// A formula with its numbers, which is not wrapped.
    Formula(String),
    /// Rows whose first cell is a label and whose others are figures.
    Table {
        /// The column titles; may be empty.
        header: Vec<String>,
        /// The rows.
        rows: Vec<Vec<String>>,
    },
    /// Something that was assumed or noticed.
    Note(String),
    /// Small print, such as what a column means.
    Footnote(String),
}

/// An answer in words. It displays as plain text, and with `{:#}` in a terminal's colours.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Report {
    /// Its pieces, in order.
    pub blocks: Vec<Block>,
}

impl Report {
    /// Adds a heading.
    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    /// Adds a paragraph.
    pub fn paragraph(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Paragraph(text.into()));
    }

    /// Adds a formula.
    pub fn formula(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Formula(text.into()));
    }

    /// Adds a table.
    pub fn table<H: Into<String>>(
        &mut self,
        header: impl IntoIterator<Item = H>,
        rows: Vec<Vec<String>>,
    ) {
        self.blocks
            .push(Block::Table { header: header.into_iter().map(Into::into).collect(), rows });
    }

    /// Adds small print.
    pub fn footnote(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Footnote(text.into()));
    }

    /// Adds each of an answer's notes.
    pub fn notes(&mut self, notes: &[Note]) {
        self.blocks.extend(notes.iter().map(|note| Block::Note(note.message.to_string())));
    }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut previous = None;
        for block in &self.blocks {
            match (previous.replace(block), block) {
                (None | Some(Block::Heading(_)), _)
                | (Some(Block::Footnote(_)), Block::Footnote(_))
                | (Some(Block::Formula(_)), Block::Formula(_))
                | (Some(Block::Note(_)), Block::Note(_)) => {}
                _ => f.write_char('\n')?,
            }
            match block {
                Block::Heading(text) => wrapped(f, text, Style::new().bold())?,
                Block::Paragraph(text) => wrapped(f, text, Style::new())?,
                Block::Formula(text) => {
                    line(f, &format!("    {text}"), AnsiColor::Cyan.on_default())?
                }
                Block::Table { header, rows } => table(f, header, rows)?,
                Block::Note(text) => {
                    wrapped(f, &format!("Note: {text}"), AnsiColor::Yellow.on_default())?
                }
                Block::Footnote(text) => wrapped(f, text, Style::new().dimmed())?,
            }
        }
        Ok(())
    }
}

/// Control characters in users' text are dropped, so that it cannot steer a terminal.
fn styled(f: &mut fmt::Formatter<'_>, text: &str, style: Style) -> fmt::Result {
    let style = if f.alternate() { style } else { Style::new() };
    write!(f, "{style}{}{style:#}", text.replace(char::is_control, " "))
}

fn line(f: &mut fmt::Formatter<'_>, text: &str, style: Style) -> fmt::Result {
    styled(f, text, style)?;
    f.write_char('\n')
}

fn wrapped(f: &mut fmt::Formatter<'_>, text: &str, style: Style) -> fmt::Result {
    let options = textwrap::Options::new(WIDTH)
        .break_words(false)
        .word_splitter(textwrap::WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).iter().try_for_each(|text| line(f, text, style))
}

fn table(f: &mut fmt::Formatter<'_>, header: &[String], rows: &[Vec<String>]) -> fmt::Result {
    let header = (!header.is_empty()).then_some((header, Style::new().underline()));
    let styled_rows =
        || header.into_iter().chain(rows.iter().map(|row| (&row[..], Style::new().bold())));
    let mut widths = Vec::new();
    for (row, _) in styled_rows() {
        widths.resize(widths.len().max(row.len()), 0);
        widths
            .iter_mut()
            .zip(row)
            .for_each(|(width, cell)| *width = display_width(cell).clamp(*width, WIDEST_COLUMN));
    }
    for (row, style) in styled_rows() {
        let mut padding = 0;
        for (column, (cell, width)) in row.iter().zip(&widths).enumerate() {
            let spare = width.saturating_sub(display_width(cell));
            padding += if column == 0 { 0 } else { COLUMN_GAP + spare };
            if !cell.is_empty() {
                (0..std::mem::take(&mut padding)).try_for_each(|_| f.write_char(' '))?;
                styled(f, cell, if column == 0 { Style::new() } else { style })?;
            }
            padding += if column == 0 { spare } else { 0 };
        }
        f.write_char('\n')?;
    }
    Ok(())
}
