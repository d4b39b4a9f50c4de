//! Many results at once, from a table or a scanned text.

use repliq_core::assess::Questions;
use repliq_core::evidence::Bound;
use repliq_core::figures::plain;
use repliq_core::forecast::{Forecaster, Model, Question, Sizes};
use repliq_core::survey::{Bin, Listed, Survey};
use repliq_present::words;

use super::{counted, track_note};
use crate::{Axis, Figure, Ink, Look, Marker, Panel, Point, Row};

/// Each result's chance of being significant again or, where there are many, how strong they are
/// above the chance at each strength.
pub fn survey(survey: &Survey, questions: &Questions) -> Figure {
    let (repeat, record) = (questions.repeat, questions.track_record().summary());
    let question = format!(
        "{} is significant the same way{}",
        words::a_repeat(repeat.relative_size),
        words::at_level(repeat.alpha)
    );
    let figure =
        Figure::new(format!("The chance of replication for {}", counted(survey.total(), "result")));
    let figure = match survey.listed() {
        Some([]) => return Figure::new("No result was found"),
        Some(results) => figure.panel(one_by_one(results).heading(question)),
        None => {
            let bins = survey.bins(repeat.alpha);
            let last = bins[bins.len() - 1];
            let x = Axis::linear("Strength of the result (z, without its sign)", 0.0, last.z.high);
            let beyond = format!("The last bar holds every z from {:.2} up.", last.z.low);
            figure
                .panel(histogram(&bins, x.clone(), questions))
                .panel(forecasts(x, questions).heading(question))
                .note((last.exact + last.bounds > 0).then_some(beyond))
        }
    };
    figure
        .note("Llewelyn's figures assume an unbiased study.".to_owned())
        .note(track_note(record.pairs, &record.population))
}

fn one_by_one(results: &[Listed]) -> Panel {
    let row = |Listed { text, llewelyn, track_record, bound }: &Listed| {
        let look = |ink| match bound {
            Some(Bound::AtLeast) => Look::Points(ink, Marker::Right, 4.0),
            Some(Bound::AtMost) => Look::Points(ink, Marker::Left, 4.0),
            None => Look::points(ink),
        };
        let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
        Row::new(text, [llewelyn, track_record].map(|p| words::bounded_percent(*p, *bound)))
            .mark(look(Ink::Blue), [(*llewelyn, 0.35)])
            .mark(look(Ink::Green), [(*track_record, -0.35)])
    };
    let mut panel =
        Panel::of_rows(Axis::probability("Probability"), results.iter().map(row).collect())
            .columns(["Llewelyn", "Track record"]);
    panel.key("Llewelyn (upper)", Look::points(Ink::Blue), []);
    panel.key("Track record (lower)", Look::points(Ink::Green), []);
    if results.iter().any(|result| result.bound.is_some()) {
        panel.key(
            "A bound, pointing to the true figure",
            Look::Points(Ink::Grey, Marker::Right, 4.0),
            [],
        );
    }
    panel
}

fn histogram(bins: &[Bin], x: Axis, questions: &Questions) -> Panel {
    let tallest = bins.iter().map(|bin| bin.exact + bin.bounds).max().unwrap_or(1);
    let y = Axis::linear("Results", 0.0, 1.05 * tallest as f64).counting();
    let mut panel = Panel::plot(x, y).height(170.0).heading("How strong the results are");
    let alpha = questions.repeat.alpha;
    panel.rule(alpha.critical(), format!("P = {}", plain(alpha.get())));
    type Part = fn(&Bin) -> (u64, u64);
    let parts: [(&str, Look, Part); 3] = [
        ("Not significant", Look::Fill(Ink::Grey, 0.55), |bin| {
            (0, bin.exact * u64::from(!bin.is_significant))
        }),
        ("Significant", Look::Fill(Ink::Blue, 0.9), |bin| {
            (0, bin.exact * u64::from(bin.is_significant))
        }),
        ("Only a bound, such as P < 0.001, and drawn at it", Look::Fill(Ink::Ochre, 0.5), |bin| {
            (bin.exact, bin.bounds)
        }),
    ];
    for (label, look, part) in parts {
        let filled =
            || bins.iter().map(|bin| (bin, part(bin))).filter(|(_, (_, count))| *count > 0);
        let total: u64 = filled().map(|(_, (_, count))| count).sum();
        if total > 0 {
            panel
                .mark(look, filled().flat_map(|(bin, (base, count))| bar(bin, base, base + count)));
            panel.key(label, look, [words::count(total as f64)]);
        }
    }
    panel
}

fn bar(bin: &Bin, bottom: u64, top: u64) -> [Point; 5] {
    let gap = 0.05 * (bin.z.high - bin.z.low);
    let (left, right, bottom, top) = (bin.z.low + gap, bin.z.high - gap, bottom as f64, top as f64);
    [(left, bottom), (left, top), (right, top), (right, bottom), (f64::NAN, 0.0)]
}

fn forecasts(x: Axis, questions: &Questions) -> Panel {
    let z: Vec<f64> = (0..=80).map(|step| x.ends.high * f64::from(step) / 80.0).collect();
    let mut panel = Panel::plot(x, Axis::probability("")).height(170.0);
    let repeat = questions.repeat;
    panel.rule(repeat.alpha.critical(), "");
    let track = Forecaster::from(questions.track_record());
    for (label, forecaster, ink) in
        [("Llewelyn", Model::Llewelyn.into(), Ink::Blue), ("Track record", track, Ink::Green)]
    {
        let mut chances = vec![0.0; z.len()];
        Question::Significant(forecaster, repeat.alpha).of_z(
            &z,
            Sizes::All(repeat.relative_size),
            &mut chances,
        );
        panel.series(label, Look::line(ink), z.iter().copied().zip(chances));
    }
    panel
}
