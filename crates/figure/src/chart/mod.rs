//! The figure for each kind of answer.

mod assess;
mod calibrate;
mod curve;
mod plan;
mod survey;

pub use assess::assess;
pub use calibrate::calibrate;
pub use curve::Curve;
pub use plan::{plan_replication, plan_study};
pub use survey::survey;

use repliq_core::evidence::{Limits, Quantity, Scale};

use repliq_present::words;

use crate::Axis;

/// The axis for `quantity` in the user's units, or for z if it has none.
fn axis_for(quantity: &Quantity, ends: Limits) -> Axis {
    let Some(scale) = quantity.scale else {
        return Axis::new("Effect in standard errors (z)", Scale::Linear, ends);
    };
    let spacing = match scale {
        Scale::Linear => None,
        Scale::Log => Some("log scale"),
        Scale::FisherZ => Some("Fisher's scale"),
    };
    let asides: Vec<&str> = quantity.unit.as_deref().into_iter().chain(spacing).collect();
    let name = capitalised(quantity.measure.name());
    let label = if asides.is_empty() { name } else { format!("{name} ({})", asides.join(", ")) };
    Axis::new(label, scale, ends)
}

/// `text` with a capital, unless it starts with a symbol, such as the t of a t test.
fn capitalised(text: &str) -> String {
    if text.chars().take_while(char::is_ascii_lowercase).count() < 3 || text.starts_with("rho") {
        return text.into();
    }
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// `1 result`, or `1,200 results`.
fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", words::count(number as f64), if number == 1 { "" } else { "s" })
}

fn track_note(pairs: usize, population: &str) -> String {
    format!("The track record is from {pairs} {population}.")
}
