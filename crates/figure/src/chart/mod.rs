//! The figure for each kind of answer.

mod assess;
mod calibrate;
mod curve;
mod deviates;
mod diagnose;
mod forest;
mod plan;
mod pool;
mod scene;
mod survey;
mod weigh;

pub use assess::assess;
pub use calibrate::calibrate;
pub use curve::Curve;
pub use diagnose::diagnose;
pub use plan::{plan_replication, plan_study};
pub use pool::{compare, pool};
pub use survey::survey;
pub use weigh::weigh;

use repliq_core::evidence::{Evidence, Limits, Posterior, Quantity, Scale};

use repliq_present::words;

use crate::Axis;

/// A null or an end of a range is brought onto an axis from this many of its lengths away.
const FARTHEST: f64 = 2.0;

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

/// `ends`, with room for those `values` that lie outside but not far off, where `posterior` can reach.
fn making_room(
    posterior: &Posterior,
    ends: Limits,
    values: impl IntoIterator<Item = f64>,
) -> Limits {
    let (length, (least, most)) =
        (ends.high - ends.low, posterior.support().unwrap_or((f64::MIN, f64::MAX)));
    let near = values.into_iter().filter_map(|value| {
        let outside = value - value.max(ends.low).min(ends.high);
        let room = 0.05 * length * outside.signum();
        (outside != 0.0 && outside.abs() < FARTHEST * length)
            .then(|| (value + room).clamp(least, most))
    });
    Limits::spanning(near.chain([ends.low, ends.high]))
}

fn null_label(evidence: &Evidence) -> String {
    match evidence.quantity().scale {
        Some(_) => format!("null: {}", words::value(evidence, evidence.null())),
        None => "null".into(),
    }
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
