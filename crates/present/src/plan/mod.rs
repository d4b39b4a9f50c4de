//! Plans for the next study, as reports and as paragraphs for a protocol.

mod assumptions;
mod protocol;
mod replication;
mod study;

pub use protocol::{replication_protocol, study_protocol};
pub use replication::replication_report;
pub use study::study_report;

/// A count with commas between its thousands, or with a power of ten if it is vast.
fn count(n: f64) -> String {
    if n >= 1e15 {
        return format!("{n:.2e}");
    }
    let mut digits = format!("{n:.0}");
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

#[cfg(test)]
mod tests {
    #[test]
    fn thousands_are_set_apart() {
        let counts = [0.0, 818.0, 1636.0, 100_000.0, 7_920_197.0, 3.14e17].map(super::count);
        assert_eq!(counts, ["0", "818", "1,636", "100,000", "7,920,197", "3.14e17"]);
    }
}
