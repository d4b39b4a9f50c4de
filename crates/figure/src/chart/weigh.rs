//! Rival explanations, before and after the findings.

use repliq_core::evidence::Bound;
use repliq_core::weigh::{Weighed, Weighing};
use repliq_present::words::{bounded_percent, percent};

use crate::{Axis, Figure, Ink, Look, Panel, Row};

/// Each explanation's probability before the findings, and its bounds after them.
pub fn weigh(weighing: &Weighing) -> Figure {
    let (before, bounds) = (Look::points(Ink::Grey), Look::Fill(Ink::Blue, 0.4));
    let row = |(index, each): (usize, &Weighed)| {
        let after = [(each.at_least, Bound::AtLeast), (each.at_most, Bound::AtMost)];
        let after = after.map(|(probability, bound)| bounded_percent(probability, Some(bound)));
        let bound = Some(after[usize::from(index != weighing.target)].clone());
        let bound = bound.filter(|text| !text.starts_with("possibly")).unwrap_or("no bound".into());
        let row = Row::new(&each.name, [percent(each.before), bound, percent(each.if_independent)])
            .bar(bounds, each.at_least, each.at_most)
            .mark(before, [(each.before, 0.0)])
            .mark(Look::points(Ink::Blue), [(each.if_independent, 0.0)]);
        if index == weighing.target { row.bold() } else { row }
    };
    let rows = weighing.explanations.iter().chain([&weighing.unlisted]).enumerate().map(row);
    let mut panel = Panel::of_rows(Axis::probability("Probability"), rows.collect()).columns([
        "Before",
        "After",
        "If independent",
    ]);
    panel.key("Before the findings", before, []);
    panel.key("After them, however they depend on each other", bounds, []);
    panel.key("After them, if they are independent", Look::points(Ink::Blue), []);
    Figure::new(weighing.lead.as_deref().unwrap_or("Rival explanations")).panel(panel)
}
