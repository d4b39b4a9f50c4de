//! Lays a figure out for one width, and writes it as SVG.

mod canvas;
mod frame;
mod key;
mod plot;
mod rows;
mod text;

use serde::Serialize;

use self::canvas::{Canvas, Escaped};
use self::text::{FAMILY, Font};
use crate::{Figure, XAxis};

/// The width of a file, which at 96 pixels an inch spans a printed page.
const PRINT_WIDTH: f64 = 680.0;
const NARROWEST: f64 = 280.0;
const WIDEST: f64 = 2000.0;

/// A figure that has been laid out.
#[derive(Debug, Clone, PartialEq, Serialize)]
pub struct Drawing {
    /// One `svg` element, with a title and a description for screen readers.
    pub svg: String,
    /// Its width in pixels.
    pub width: f64,
    /// Its height.
    pub height: f64,
    /// The x axis of each panel, from the top down.
    pub axes: Vec<XAxis>,
}

impl Figure {
    /// The figure as an SVG file to print: dark on white, with its title.
    pub fn svg(&self) -> String {
        self.for_print().svg
    }

    /// The figure to set in a page, `width` pixels wide (280 to 2000). It has no background and
    /// takes the page's text colour, so it suits light and dark pages alike. The page is left to
    /// show the title.
    pub fn for_page(&self, width: f64) -> Drawing {
        self.draw(if width.is_nan() { PRINT_WIDTH } else { width.clamp(NARROWEST, WIDEST) }, false)
    }

    pub(crate) fn for_print(&self) -> Drawing {
        self.draw(PRINT_WIDTH, true)
    }

    fn draw(&self, width: f64, is_file: bool) -> Drawing {
        let (width, margin) = (width.floor(), if is_file { 16.0 } else { 2.0 });
        let mut canvas =
            Canvas { elements: String::new(), left: margin, right: width - margin, y: margin };
        if is_file {
            canvas.paragraph(&self.title, Font::TITLE, 4);
            canvas.y += 12.0;
        }
        let mut axes = Vec::new();
        for panel in &self.panels {
            canvas.paragraph(&panel.heading, Font::BOLD, 4);
            canvas.y += 4.0;
            axes.push(match &panel.y {
                Some(y) => plot::draw(&mut canvas, panel, y),
                None => rows::draw(&mut canvas, panel),
            });
            key::draw(&mut canvas, panel);
            canvas.y += 18.0;
        }
        canvas.y -= 6.0;
        canvas.paragraph(&self.notes.join(" "), Font::SMALL, 24);
        let height = (canvas.y + margin).ceil();
        let (colour, paper) = if is_file {
            (r##" color="#1a1a1a""##, r##"<rect width="100%" height="100%" fill="#fff"/>"##)
        } else {
            ("", "")
        };
        let svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" role=\"img\" width=\"{width}\" \
             height=\"{height}\" viewBox=\"0 0 {width} {height}\" font-family=\"{FAMILY}\" \
             font-size=\"{}\" fill=\"currentColor\" stroke-linejoin=\"round\"{colour}>\n\
             <title>{}</title>\n<desc>{}</desc>{paper}\n{}</svg>\n",
            Font::BODY.size,
            Escaped(&self.title),
            Escaped(&self.description()),
            canvas.elements
        );
        Drawing { svg, width, height, axes }
    }
}
