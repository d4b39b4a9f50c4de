//! Reads a drawing back, with its text measured in the real font.

use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

const FONTS: [&[u8]; 2] = [
    include_bytes!("../../../crates/figure/fonts/LiberationSans-Regular.ttf"),
    include_bytes!("../../../crates/figure/fonts/LiberationSans-Bold.ttf"),
];

#[derive(Debug)]
pub struct Text {
    pub words: String,
    pub x: (f64, f64),
    pub y: (f64, f64),
}

fn width(words: &str, size: f64, is_bold: bool) -> f64 {
    let font = FontRef::new(FONTS[usize::from(is_bold)]).unwrap();
    let (glyphs, metrics) =
        (font.charmap(), font.glyph_metrics(Size::new(size as f32), LocationRef::default()));
    // A letter that the font lacks is taken to be square, as Chinese ones are.
    let advance = |letter: char| glyphs.map(letter).and_then(|id| metrics.advance_width(id));
    words.chars().map(|letter| advance(letter).map_or(size, f64::from)).sum()
}

pub fn texts(svg: &str) -> Vec<Text> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let text = |node: roxmltree::Node| {
        let number = |name| {
            node.ancestors().find_map(|node| node.attribute(name)).unwrap().parse::<f64>().unwrap()
        };
        let (words, size, y) = (node.text().unwrap().to_owned(), number("font-size"), number("y"));
        let width = width(&words, size, node.has_attribute("font-weight"));
        let left = match node.attribute("text-anchor") {
            Some("middle") => number("x") - width / 2.0,
            Some("end") => number("x") - width,
            _ => number("x"),
        };
        Text { words, x: (left, left + width), y: (y - 0.8 * size, y + 0.25 * size) }
    };
    document.descendants().filter(|node| node.has_tag_name("text")).map(text).collect()
}

/// The corners of each path of straight lines whose `attribute` is `colour`.
pub fn paths(svg: &str, attribute: &str, colour: &str) -> Vec<Vec<(f64, f64)>> {
    let document = roxmltree::Document::parse(svg).unwrap();
    let corner = |pair: &str| {
        pair.split_once(',').map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap())).unwrap()
    };
    let coloured = document.descendants().filter(|node| node.attribute(attribute) == Some(colour));
    coloured
        .map(|node| node.attribute("d").unwrap()[1..].split(' ').map(corner).collect())
        .collect()
}

/// The area between `path` and the level `base`.
pub fn area(path: &[(f64, f64)], base: f64) -> f64 {
    path.windows(2)
        .map(|two| (two[1].0 - two[0].0) * (base - f64::midpoint(two[0].1, two[1].1)))
        .sum()
}
