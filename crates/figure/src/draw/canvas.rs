//! SVG elements, in pixels. It uses no ids, styles or scripts, so any number of figures can stand
//! in one page under any content security policy.

use std::fmt::{self, Display, Write};

use super::text::Font;
use crate::{Ink, Look, Marker, Point};

/// Which part of a text lies at its x.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// A drawing that grows downwards.
#[derive(Debug)]
pub struct Canvas {
    pub elements: String,
    /// The margins that everything stays between.
    pub left: f64,
    pub right: f64,
    /// Where the next thing starts.
    pub y: f64,
}

impl Canvas {
    pub fn width(&self) -> f64 {
        self.right - self.left
    }

    /// One line of text, whose line box starts at `top`.
    pub fn text(&mut self, text: &str, font: Font, (x, top): Point, anchor: Anchor) {
        if text.is_empty() {
            return;
        }
        self.put(format_args!(r#"<text x="{}" y="{}""#, Px(x), Px(top + font.size)));
        match anchor {
            Anchor::Start => {}
            Anchor::Middle => self.put(r#" text-anchor="middle""#),
            Anchor::End => self.put(r#" text-anchor="end""#),
        }
        if font.size != Font::BODY.size {
            self.put(format_args!(r#" font-size="{}""#, font.size));
        }
        if font.is_bold {
            self.put(r#" font-weight="bold""#);
        }
        if font.is_muted {
            self.put(r#" fill-opacity=".75""#);
        }
        self.put(format_args!(">{}</text>\n", Escaped(text)));
    }

    /// Lines of text from `top` down.
    pub fn lines(&mut self, lines: &[String], font: Font, (x, top): Point, anchor: Anchor) {
        for (index, line) in lines.iter().enumerate() {
            self.text(line, font, (x, top + index as f64 * font.leading()), anchor);
        }
    }

    /// Text across the whole width, in at most `most` lines; the next thing starts beneath it.
    pub fn paragraph(&mut self, text: &str, font: Font, most: usize) {
        let lines = font.wrap(text, self.width(), most);
        self.lines(&lines, font, (self.left, self.y), Anchor::Start);
        self.y += lines.len() as f64 * font.leading();
    }

    /// The middle of a text of `width` that is as near `x` as the margins allow.
    pub fn centre_near(&self, x: f64, width: f64) -> f64 {
        x.min(self.right - width / 2.0).max(self.left + width / 2.0)
    }

    /// Straight lines in a shade of the text's colour: axes, grids and rules.
    pub fn guides(&mut self, opacity: f64, lines: impl IntoIterator<Item = [Point; 2]>) {
        let path: String = lines.into_iter().map(|ends| path(&ends)).collect();
        if !path.is_empty() {
            let stroke = r#"fill="none" stroke="currentColor" stroke-opacity"#;
            self.put(format_args!("<path {stroke}=\"{opacity}\" d=\"{path}\"/>\n"));
        }
    }

    pub fn mark(&mut self, look: Look, points: &[Point]) {
        let is_finite = |point: &Point| point.0.is_finite() && point.1.is_finite();
        let pieces = points.split(|point| !is_finite(point));
        let path: String = match look {
            Look::Points(_, shape, radius) => {
                pieces.flatten().map(|at| marker(shape, radius, *at)).collect()
            }
            _ => pieces.filter(|piece| piece.len() > 1).map(path).collect(),
        };
        if path.is_empty() {
            return;
        }
        self.put("<path");
        match look {
            Look::Line(ink, dash, width) => {
                self.stroke(ink, width);
                if let Some(pattern) = dash.pattern() {
                    self.put(format_args!(r#" stroke-dasharray="{pattern}""#));
                }
            }
            Look::Points(ink, Marker::Ring, _) => self.stroke(ink, 1.25),
            Look::Points(ink, ..) => self.put(format_args!(r#" fill="{}""#, ink.colour())),
            Look::Fill(ink, opacity) => {
                self.put(format_args!(r#" fill="{}" fill-opacity="{opacity}""#, ink.colour()));
            }
        }
        self.put(format_args!(" d=\"{path}\"/>\n"));
    }

    fn stroke(&mut self, ink: Ink, width: f64) {
        self.put(format_args!(r#" fill="none" stroke="{}" stroke-width="{width}""#, ink.colour()));
    }

    fn put(&mut self, text: impl Display) {
        // Writing to a string cannot fail.
        write!(self.elements, "{text}").ok();
    }
}

/// The path through `points`, without those in the middle of a level or upright run.
fn path(points: &[Point]) -> String {
    let rounded = |index: usize| points.get(index).map(|&(x, y)| (Px(x).get(), Px(y).get()));
    let is_needed = |index: &usize| match [index.wrapping_sub(1), *index, index + 1].map(rounded) {
        [Some(a), Some(b), Some(c)] => {
            let is_between = (b.0 - a.0) * (c.0 - b.0) + (b.1 - a.1) * (c.1 - b.1) > 0.0;
            !(is_between && (a.0 == b.0 && b.0 == c.0 || a.1 == b.1 && b.1 == c.1))
        }
        _ => true,
    };
    let kept = (0..points.len()).filter(is_needed).map(|index| points[index]);
    kept.fold(String::new(), |mut path, (x, y)| {
        let before = if path.is_empty() { 'M' } else { ' ' };
        write!(path, "{before}{},{}", Px(x), Px(y)).ok();
        path
    })
}

fn marker(shape: Marker, radius: f64, (x, y): Point) -> String {
    let corners: &[Point] = match shape {
        Marker::Dot | Marker::Ring => {
            let (r, across) = (Px(radius), Px(2.0 * Px(radius).get()));
            let start = format!("M{},{}", Px(x - radius), Px(y));
            return format!("{start}a{r},{r} 0 1 0 {across},0 {r},{r} 0 1 0 -{across},0");
        }
        Marker::Square => &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
        Marker::Diamond => &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
        Marker::Triangle => &[(0.0, -1.3), (1.2, 0.9), (-1.2, 0.9)],
        Marker::Left => &[(-1.0, 0.0), (1.0, -1.1), (1.0, 1.1)],
        Marker::Right => &[(1.0, 0.0), (-1.0, 1.1), (-1.0, -1.1)],
    };
    let corners: Vec<Point> =
        corners.iter().map(|(dx, dy)| (x + dx * radius, y + dy * radius)).collect();
    path(&corners) + "z"
}

/// A length, to a tenth of a pixel.
#[derive(Clone, Copy)]
pub struct Px(pub f64);

impl Px {
    fn get(self) -> f64 {
        (self.0 * 10.0).round() / 10.0 + 0.0
    }
}

impl Display for Px {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}

/// Text that stays text in XML and in HTML.
pub struct Escaped<'a>(pub &'a str);

impl Display for Escaped<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|letter| match letter {
            '&' => f.write_str("&amp;"),
            '<' => f.write_str("&lt;"),
            '>' => f.write_str("&gt;"),
            // XML has no way to write these.
            '\u{fffe}' | '\u{ffff}' => f.write_char(char::REPLACEMENT_CHARACTER),
            _ if letter.is_control() => f.write_char(' '),
            _ => f.write_char(letter),
        })
    }
}
