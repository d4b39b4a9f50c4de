//! The area that marks are drawn in, with the x axis beneath it and the rules' labels above it.

use super::canvas::{Anchor, Canvas};
use super::text::Font;
use crate::figure::Mark;
use crate::ticks::{self, Tick};
use crate::{Axis, Panel, XAxis};

/// The opacity of grid lines, and of axes and rules.
pub const FAINT: f64 = 0.12;
pub const FIRM: f64 = 0.6;

/// The stretch of pixels that a panel's x axis runs along.
#[derive(Debug, Clone, Copy)]
pub struct Frame<'a> {
    pub panel: &'a Panel,
    pub left: f64,
    pub right: f64,
}

impl Frame<'_> {
    /// The pixel for `working`; past an end, that end's.
    pub fn x(&self, working: f64) -> f64 {
        self.at(self.panel.x.share(working).clamp(0.0, 1.0))
    }

    pub fn at(&self, share: f64) -> f64 {
        self.left + (self.right - self.left) * share
    }

    /// Draws `marks`, with `y` taking each height to its pixel.
    pub fn marks(&self, canvas: &mut Canvas, marks: &[Mark], y: impl Fn(f64) -> f64) {
        for mark in marks {
            let pixels: Vec<_> = mark.points.iter().map(|at| (self.x(at.0), y(at.1))).collect();
            canvas.mark(mark.look, &pixels);
        }
    }

    /// Writes the rules' labels, on further lines where they would meet.
    pub fn rule_labels(&self, canvas: &mut Canvas) {
        let font = Font::SMALL;
        let mut lines: Vec<Vec<(f64, f64)>> = Vec::new();
        for (x, label) in self.panel.rules.iter().filter(|(_, label)| !label.is_empty()) {
            let label = font.wrap(label, canvas.width(), 1).concat();
            let width = font.width(&label);
            let centre = canvas.centre_near(self.x(*x), width);
            let is_clear = |(other, its_width): &(f64, f64)| {
                (centre - other).abs() > f64::midpoint(width, *its_width) + 8.0
            };
            let line =
                lines.iter().position(|line| line.iter().all(is_clear)).unwrap_or_else(|| {
                    lines.push(Vec::new());
                    lines.len() - 1
                });
            lines[line].push((centre, width));
            let top = canvas.y + line as f64 * font.leading();
            canvas.text(&label, font, (centre, top), Anchor::Middle);
        }
        canvas.y += lines.len() as f64 * font.leading();
    }

    pub fn rules(&self, canvas: &mut Canvas, top: f64, bottom: f64) {
        let across = self.panel.rules.iter().map(|(x, _)| self.x(*x));
        canvas.guides(FIRM, across.map(|x| [(x, top), (x, bottom)]));
    }

    pub fn ticks(&self) -> Vec<Tick> {
        // A label at an end may be pushed in by half its width, which the gap allows for.
        let room = |label: &str| (1.25 * Font::SMALL.width(label) + 14.0).max(38.0);
        ticks::along(&self.panel.x, self.right - self.left, room)
    }

    /// Draws the axis where the canvas has reached, beneath an area that started at `top`.
    pub fn axis(&self, canvas: &mut Canvas, top: f64) -> XAxis {
        let (Self { left, right, .. }, bottom) = (*self, canvas.y);
        let Axis { label, scale, ends, .. } = &self.panel.x;
        let ticks = self.ticks();
        let stubs = ticks.iter().map(|tick| self.at(tick.share));
        let stubs = stubs.map(|x| [(x, bottom), (x, bottom + 4.0)]);
        canvas.guides(FIRM, stubs.chain([[(left, bottom), (right, bottom)]]));
        for tick in &ticks {
            let x = canvas.centre_near(self.at(tick.share), Font::SMALL.width(&tick.label));
            canvas.text(&tick.label, Font::SMALL, (x, bottom + 5.0), Anchor::Middle);
        }
        let lines = Font::BODY.wrap(label, canvas.width(), 3);
        let middle = canvas.centre_near(self.at(0.5), Font::BODY.widest(&lines));
        canvas.lines(&lines, Font::BODY, (middle, bottom + 22.0), Anchor::Middle);
        canvas.y += 22.0 + lines.len() as f64 * Font::BODY.leading();
        let [low, high] = [ends.low, ends.high].map(|end| scale.to_user(end));
        XAxis { left, right, top, bottom, scale: *scale, low, high }
    }
}
