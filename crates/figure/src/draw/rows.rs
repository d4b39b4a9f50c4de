//! A panel of labelled rows: label, marks and values side by side, or on a phone the marks beneath.

use super::canvas::{Anchor, Canvas};
use super::frame::{FAINT, Frame};
use super::key::Columns;
use super::text::Font;
use crate::{Panel, Row, XAxis};

/// With less room than this for the marks, they go on a line of their own.
const NARROWEST_MARKS: f64 = 170.0;
const GAP: f64 = 14.0;
/// How far a row's marks reach from its middle.
const REACH: f64 = 9.0;

pub fn draw(canvas: &mut Canvas, panel: &Panel) -> XAxis {
    let values = panel.rows.iter().map(|row| (&row.values[..], font(row)));
    let columns = Columns::new(&panel.columns, values, canvas.width());
    let longest = panel.rows.iter().map(|row| font(row).width(&row.label)).fold(0.0, f64::max);
    let beside = longest.min(0.34 * canvas.width());
    let is_stacked = canvas.width() - beside - columns.width() - 2.0 * GAP < NARROWEST_MARKS;
    let (left, right) = if is_stacked {
        (canvas.left + 6.0, canvas.right - 6.0)
    } else {
        (canvas.left + beside + GAP, canvas.right - columns.width() - 6.0)
    };
    let frame = Frame { panel, left, right };

    columns.headers(canvas);
    frame.rule_labels(canvas);
    let top = canvas.y;
    let across: Vec<f64> = frame.ticks().iter().map(|tick| frame.at(tick.share)).collect();
    let guides = |canvas: &mut Canvas, top: f64, bottom: f64| {
        canvas.guides(FAINT, across.iter().map(|x| [(*x, top), (*x, bottom)]));
        frame.rules(canvas, top, bottom);
    };
    let most_lines = if panel.rows.len() > 40 { 1 } else { 3 };
    let mut middles = Vec::new();
    for row in &panel.rows {
        middles.push(if is_stacked {
            text_above(canvas, row, &columns, most_lines);
            guides(canvas, canvas.y, canvas.y + 2.0 * REACH);
            canvas.y += 2.0 * REACH;
            canvas.y - REACH
        } else {
            text_beside(canvas, row, &columns, &font(row).wrap(&row.label, beside, most_lines))
        });
    }
    canvas.y += 4.0;
    if !is_stacked {
        guides(canvas, top, canvas.y);
    }
    for (row, middle) in panel.rows.iter().zip(middles) {
        frame.marks(canvas, &row.marks, |y| middle - REACH * y);
    }
    frame.axis(canvas, top)
}

/// Writes the row's label and values, and gives the height of their middle.
fn text_beside(canvas: &mut Canvas, row: &Row, columns: &Columns, label: &[String]) -> f64 {
    let (font, padding) = (font(row), if label.len() > 1 { 5.0 } else { 2.0 });
    let height = label.len().max(1) as f64 * font.leading() + 2.0 * padding;
    let middle = canvas.y + height / 2.0;
    canvas.lines(label, font, (canvas.left, canvas.y + padding), Anchor::Start);
    columns.values(canvas, &row.values, font, middle - font.leading() / 2.0);
    canvas.y += height;
    middle
}

/// Writes the row's label and values, nearer to their own marks than to those of the row before.
fn text_above(canvas: &mut Canvas, row: &Row, columns: &Columns, most_lines: usize) {
    let font = font(row);
    canvas.y += 10.0;
    if font.width(&row.label) > canvas.width() - columns.width() {
        canvas.paragraph(&row.label, font, most_lines);
    } else {
        canvas.text(&row.label, font, (canvas.left, canvas.y), Anchor::Start);
    }
    columns.values(canvas, &row.values, font, canvas.y);
    canvas.y += font.leading();
}

fn font(row: &Row) -> Font {
    if row.is_bold { Font::BOLD } else { Font::BODY }
}
