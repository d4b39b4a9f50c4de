//! Draws repliq's answers as SVG and PNG figures.
//!
//! A function such as [`assess`] turns an answer into a [`Figure`], which holds data and words but no
//! pixels. Drawing lays it out for one width, so text keeps its size on a phone. All text stands
//! outside the plotting areas, in lines that are measured and wrapped, so none of it overlaps.
//!
//! ```
//! use repliq_figure::{Axis, Figure, Ink, Look, Panel};
//!
//! let mut panel = Panel::plot(Axis::linear("Dose (mg)", 0.0, 10.0), Axis::probability("Response"));
//! panel.series("Treated", Look::line(Ink::Blue), [(0.0, 0.1), (10.0, 0.8)]);
//! let svg = Figure::new("Response by dose").panel(panel).svg();
//! assert!(svg.contains("<title>Response by dose</title>"));
//! ```

mod axis;
mod chart;
mod draw;
mod figure;
mod look;
#[cfg(feature = "png")]
mod png;
mod ticks;

#[cfg(feature = "png")]
pub use self::png::png;
pub use axis::{Axis, XAxis};
pub use chart::*;
pub use draw::Drawing;
pub use figure::{Figure, Panel, Point, Row};
pub use look::{Dash, Ink, Look, Marker};
