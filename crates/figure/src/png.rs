//! Figures as PNG files.

use repliq_core::{Error, Result};
use resvg::{tiny_skia, usvg};

const FONTS: [&[u8]; 2] = [
    include_bytes!("../fonts/LiberationSans-Regular.ttf"),
    include_bytes!("../fonts/LiberationSans-Bold.ttf"),
];
/// 300 dots an inch, where an SVG pixel is a 96th of one.
const PRINT_SCALE: f64 = 300.0 / 96.0;
const SVG_PIXELS_A_METRE: f64 = 96.0 / 0.0254;
/// A taller figure gets fewer dots an inch.
const MOST_DOTS_HIGH: f64 = 12_000.0;

/// A figure's [`svg`](crate::Figure::svg) as a PNG file to print, at 300 dots an inch.
///
/// Latin, Greek and Cyrillic letters come from an embedded font, and any others from the
/// machine's fonts.
pub fn png(svg: &str) -> Result<Vec<u8>> {
    let resolvers = usvg::Resolvers { font: &fonts(svg), ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &Default::default(), &resolvers).map_err(failure)?;
    let sides = [tree.size().width(), tree.size().height()].map(f64::from);
    let scale = PRINT_SCALE.min(MOST_DOTS_HIGH / sides[1]);
    let [width, height] = sides.map(|side| (side * scale) as u32);
    let mut dots = tiny_skia::Pixmap::new(width, height).ok_or_else(|| failure("no area"))?;
    let enlarge = tiny_skia::Transform::from_scale(scale as f32, scale as f32);
    resvg::render(&tree, enlarge, &mut dots.as_mut());
    encode(&dots, (scale * SVG_PIXELS_A_METRE).round() as u32).map_err(failure)
}

fn fonts(svg: &str) -> usvg::FontdbResolver {
    let mut fonts = usvg::fontdb::Database::new();
    for font in FONTS {
        fonts.load_font_source(usvg::fontdb::Source::Binary(std::sync::Arc::new(font)));
    }
    // Looking through the machine's fonts is slow, so it is left out for the usual letters.
    if svg.chars().any(|letter| letter > '\u{4ff}' && !"–—‘’“”…−≤≥".contains(letter))
    {
        fonts.load_system_fonts();
    }
    usvg::FontdbResolver::new(|| fonts)
}

fn encode(
    dots: &tiny_skia::Pixmap,
    per_metre: u32,
) -> std::result::Result<Vec<u8>, png::EncodingError> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, dots.width(), dots.height());
    // The paper is opaque, so premultiplied colours are the plain ones.
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_compression(png::Compression::Fast);
    // Trying every filter on every row would take longer than all the rest.
    encoder.set_filter(png::Filter::Up);
    let (xppu, yppu, unit) = (per_metre, per_metre, png::Unit::Meter);
    encoder.set_pixel_dims(Some(png::PixelDimensions { xppu, yppu, unit }));
    let mut writer = encoder.write_header()?;
    writer.write_image_data(dots.data())?;
    writer.finish()?;
    Ok(file)
}

fn failure(cause: impl std::fmt::Display) -> Error {
    Error::too_large(format!("the figure could not be drawn as a PNG: {cause}"))
        .help("save it as an SVG")
        .field("plot")
}
