//! The key beneath a panel, and columns of values.

use super::canvas::{Anchor, Canvas};
use super::text::Font;
use crate::figure::Entry;
use crate::{Look, Panel};

const SWATCH: f64 = 26.0;
const INDENT: f64 = SWATCH + 8.0;
const GAP: f64 = 14.0;

/// Entries with values stand one beneath another, as a table; others run on in lines.
pub fn draw(canvas: &mut Canvas, panel: &Panel) {
    if panel.key.is_empty() {
        return;
    }
    canvas.y += 6.0;
    let is_table = panel.key.iter().any(|entry| !entry.values.is_empty());
    let headers = if is_table { &panel.columns[..] } else { &[] };
    let values = panel.key.iter().map(|entry| (&entry.values[..], Font::BOLD));
    let columns = Columns::new(headers, values, canvas.width());
    columns.headers(canvas);
    let (mut x, mut height) = (canvas.left, 0.0);
    for entry in &panel.key {
        let taken = if entry.values.is_empty() { 0.0 } else { columns.width() };
        let lines = Font::BODY.wrap(&entry.label, canvas.width() - INDENT - taken, 5);
        let width = INDENT + Font::BODY.widest(&lines);
        if is_table || x + width > canvas.right || height > Font::BODY.leading() + 3.0 {
            (x, canvas.y, height) = (canvas.left, canvas.y + height, 0.0);
        }
        swatch(canvas, entry, x);
        canvas.lines(&lines, Font::BODY, (x + INDENT, canvas.y), Anchor::Start);
        columns.values(canvas, &entry.values, Font::BOLD, canvas.y);
        height = f64::max(height, lines.len() as f64 * Font::BODY.leading() + 3.0);
        x += width + 1.5 * GAP;
    }
    canvas.y += height;
}

fn swatch(canvas: &mut Canvas, entry: &Entry, left: f64) {
    let (right, y) = (left + SWATCH, canvas.y + Font::BODY.leading() / 2.0);
    let points = match entry.look {
        Look::Line(..) => vec![(left, y), (right, y)],
        Look::Fill(..) => {
            vec![(left, y - 6.0), (right, y - 6.0), (right, y + 6.0), (left, y + 6.0)]
        }
        Look::Points(..) => vec![(left + SWATCH / 2.0, y)],
    };
    canvas.mark(entry.look, &points);
}

/// Columns of values against the right margin, each with the lines of its header and its width.
pub struct Columns(Vec<(Vec<String>, f64)>);

impl Columns {
    /// Columns wide enough for all the `rows`, unless that takes most of the `room`.
    pub fn new<'a>(
        headers: &[String],
        rows: impl Iterator<Item = (&'a [String], Font)>,
        room: f64,
    ) -> Self {
        let mut widths = vec![0.0; headers.len()];
        for (values, font) in rows {
            widths.resize(widths.len().max(values.len()), 0.0);
            for (widest, value) in widths.iter_mut().zip(values) {
                *widest = font.width(value).max(*widest);
            }
        }
        let squeeze = (0.68 * room / widths.iter().map(|width| width + GAP).sum::<f64>()).min(1.0);
        let column = |(index, width): (usize, f64)| {
            let header = headers.get(index).map_or("", String::as_str);
            let word = header.split(' ').map(|word| Font::SMALL.width(word)).fold(0.0, f64::max);
            let lines = Font::SMALL.wrap(header, word.max(width * squeeze).max(0.16 * room), 4);
            let width = Font::SMALL.widest(&lines).max(width * squeeze);
            (lines, width)
        };
        Self(widths.into_iter().enumerate().map(column).collect())
    }

    /// Their width, with the gap before each.
    pub fn width(&self) -> f64 {
        self.0.iter().map(|(_, width)| width + GAP).sum()
    }

    pub fn headers(&self, canvas: &mut Canvas) {
        let height = |lines: &[String]| lines.len() as f64 * Font::SMALL.leading();
        canvas.y += self.0.iter().map(|(lines, _)| height(lines)).fold(0.0, f64::max);
        for ((lines, _), right) in self.0.iter().zip(self.right_edges(canvas.right)) {
            canvas.lines(lines, Font::SMALL, (right, canvas.y - height(lines)), Anchor::End);
        }
    }

    pub fn values(&self, canvas: &mut Canvas, values: &[String], font: Font, top: f64) {
        let places = self.0.iter().zip(self.right_edges(canvas.right));
        for (value, ((_, width), right)) in values.iter().zip(places) {
            // A number is set smaller rather than cut short.
            let size = (font.size * width / font.width(value) + 1e-6).floor().min(font.size);
            let top = top + font.size - size;
            canvas.text(value, Font { size, ..font }, (right, top), Anchor::End);
        }
    }

    fn right_edges(&self, margin: f64) -> impl Iterator<Item = f64> {
        self.0.iter().scan(margin - self.width(), |x, (_, width)| {
            *x += width + GAP;
            Some(*x)
        })
    }
}
