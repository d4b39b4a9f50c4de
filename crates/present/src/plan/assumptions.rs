//! A first study's assumptions, in words.

use repliq_core::evidence::Direction;
use repliq_core::figures::{plain, significant};
use repliq_core::plan::{Design, Detectable, Method, Study};

use super::count;
use crate::words;

/// The design, the effect, the test and the allowances, in whole sentences.
pub fn sentences(study: &Study) -> String {
    let mut sentences = vec![design(study)];
    sentences.extend(assumed(study));
    sentences.push(test(study));
    sentences.extend(
        study.event_rate.map(|rate| {
            format!("{} of subjects are expected to have the event.", words::level(rate))
        }),
    );
    if study.dropout > 0.0 {
        sentences.push(format!("{} are expected to drop out.", words::level(study.dropout)));
    }
    sentences.extend(
        study.pilot.map(|size| {
            format!("The effect comes from a pilot of {} {}.", count(size), unit(study))
        }),
    );
    sentences.join(" ")
}

/// What a size is counted in.
pub fn unit(study: &Study) -> &'static str {
    if study.design == Design::Survival { "events" } else { "subjects" }
}

/// What the effect is called.
pub fn measure(study: &Study) -> &'static str {
    match study.design {
        Design::OneSample => "mean",
        Design::Crossover | Design::Parallel => "mean difference",
        Design::Proportion => "proportion",
        Design::TwoProportions => "difference in proportions",
        Design::Survival => "hazard ratio",
        Design::Correlation => "correlation",
    }
}

/// `two-sided level of 0.05`, made `stricter` times as strict.
pub(super) fn level(study: &Study, stricter: f64) -> String {
    let (sides, share) = if study.one_sided { ("one", 0.5) } else { ("two", 1.0) };
    let level = study.aim.alpha().get() * share / stricter;
    // Going through twelve digits drops the rounding error of the division.
    format!("{sides}-sided level of {}", plain(significant(level, 12).parse().unwrap_or(level)))
}

/// `0.62 or 1.61`: the smallest effects, with digits enough to tell them from the boundary and
/// from a proportion or correlation of 1.
pub fn detectable(study: &Study, effects: &Detectable) -> String {
    let is_capped = matches!(study.design, Design::Proportion | Design::Correlation);
    let figure = |effect: f64| {
        let from_cap = if is_capped { 1.0 - effect.abs() } else { f64::INFINITY };
        let gap = (effect - study.boundary()).abs().min(from_cap);
        significant(effect, 3 + (effect.abs() / gap).log10().clamp(0.0, 12.0) as usize)
    };
    match (effects.below.map(figure), effects.above.map(figure)) {
        (Some(below), Some(above)) if below.strip_prefix('-') == Some(&above) => {
            format!("±{above}")
        }
        (Some(below), Some(above)) => format!("{below} or {above}"),
        (Some(effect), None) | (None, Some(effect)) => effect,
        (None, None) => "none".into(),
    }
}

fn design(study: &Study) -> String {
    let groups = match study.allocation.unwrap_or(1.0) {
        1.0 => "two equal groups".into(),
        ratio => {
            let parts = [ratio.max(1.0), ratio.recip().max(1.0)];
            let [treated, controls] = parts.map(|part| plain((part * 1e3).round() / 1e3));
            format!("treated subjects and controls, allocated {treated}:{controls}")
        }
    };
    match study.design {
        Design::OneSample => "The study measures a mean in one group.".into(),
        Design::Crossover => "The study is a cross-over, or paired, comparison of means.".into(),
        Design::Parallel => format!("The study compares the means of {groups}."),
        Design::Proportion => "The study measures a proportion in one group.".into(),
        Design::TwoProportions => format!("The study compares the proportions in {groups}."),
        Design::Survival => format!("The study compares times to an event in {groups}."),
        Design::Correlation => "The study measures a correlation.".into(),
    }
}

fn assumed(study: &Study) -> Option<String> {
    let effect = match (study.treated, study.effect) {
        (Some(treated), _) => {
            Some(format!("a proportion of {} among treated subjects", plain(treated)))
        }
        (None, effect) => effect.map(|effect| format!("a {} of {}", measure(study), plain(effect))),
    };
    let control =
        study.control.map(|control| format!("a proportion of {} among controls", plain(control)));
    let of = match study.design {
        Design::Crossover => " for differences within subjects",
        Design::Parallel => " within groups",
        _ => "",
    };
    let sd = study.sd.map(|sd| format!("an SD of {}{of}", plain(sd)));
    let parts: Vec<String> = [effect, control, sd].into_iter().flatten().collect();
    (!parts.is_empty()).then(|| format!("It assumes {}.", parts.join(" and ")))
}

fn test(study: &Study) -> String {
    let test = match (study.design, study.method) {
        (_, Method::Arcsine) => "a z test on the arcsine scale",
        (Design::Proportion, Method::Exact) => "the exact binomial test",
        (Design::TwoProportions, Method::Exact) => "the score test (exact power)",
        (Design::Proportion | Design::TwoProportions, _) => "the score test (normal approximation)",
        (_, Method::Lakatos) if study.event_rate.is_none() => {
            "the log-rank test (Lakatos's method, for any event rate up to 90%)"
        }
        (_, Method::Lakatos) => "the log-rank test (Lakatos's method)",
        (Design::Survival, _) => "the log-rank test (Schoenfeld's formula)",
        (Design::Correlation, Method::Exact) => "a test of Pearson's r (exact power)",
        (Design::Correlation, _) => "a test of Pearson's r (Fisher's z approximation)",
        (_, Method::Exact) => "a t test (exact power)",
        _ => "a z test (SD taken as known)",
    };
    let side = match study.direction {
        Some(Direction::Above) => "is above",
        Some(_) => "is below",
        None => "is not",
    };
    let margin = if study.margin.is_some() { "the non-inferiority margin of " } else { "" };
    // A margin with the wrong sign plans another trial, which only these words give away.
    let better = match study.margin.and(study.direction) {
        Some(Direction::Above) => " Higher counts as better.",
        Some(_) => " Lower counts as better.",
        None => "",
    };
    format!(
        "It is to show that the {} {side} {margin}{}, by {test} at a {}.{better}",
        measure(study),
        plain(study.boundary()),
        level(study, 1.0)
    )
}
