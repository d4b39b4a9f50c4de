//! A panel with two axes.

use super::canvas::{Anchor, Canvas};
use super::frame::{FAINT, Frame};
use super::text::Font;
use crate::{Axis, Panel, XAxis, ticks};

/// Room at each side for a marker that sits on the edge.
const INSET: f64 = 6.0;

pub fn draw(canvas: &mut Canvas, panel: &Panel, y: &Axis) -> XAxis {
    let font = Font::SMALL;
    let height = panel.height.min(canvas.width() - 40.0);
    let ticks = ticks::along(y, height, |_| 28.0);
    let numbers = font.widest(ticks.iter().map(|tick| &tick.label));
    // Panels above one another then start at the same place.
    let numbers = if ticks.is_empty() { 0.0 } else { numbers.max(font.width("100%")) };
    let frame = Frame { panel, left: canvas.left + numbers + INSET, right: canvas.right - INSET };

    canvas.paragraph(&y.label, Font::BODY, 3);
    frame.rule_labels(canvas);
    let top = canvas.y + if ticks.is_empty() { 2.0 } else { 10.0 };
    let at = |share: f64| top + height * (1.0 - share);
    let levels = ticks.iter().map(|tick| at(tick.share));
    canvas.guides(FAINT, levels.map(|level| [(frame.left, level), (frame.right, level)]));
    for tick in &ticks {
        let corner = (frame.left - INSET, at(tick.share) - font.leading() / 2.0);
        canvas.text(&tick.label, font, corner, Anchor::End);
    }
    frame.rules(canvas, canvas.y + 2.0, at(0.0));
    frame.marks(canvas, &panel.marks, |value| at(y.share(value).clamp(0.0, 1.0)));
    canvas.y = at(0.0);
    frame.axis(canvas, top)
}
