//! What every plan of a first study must obey.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use repliq::core::plan::Criterion;
use repliq::{StudyOptions, plan_study};

use super::{by, means, needed, probabilities, proportion, proportions, size, with_effect};
use crate::support::assert_close;

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

/// Any design and method, with an effect in either direction.
fn any_study() -> impl Strategy<Value = StudyOptions> {
    let levels = prop::sample::select(vec![0.1, 0.05, 0.01, 1e-4]);
    let pilots = prop::option::weighted(0.3, 10..400_u32);
    (0..13, 0.15..0.9_f64, any::<bool>(), 0.3..0.97_f64, levels, pilots).prop_map(
        |(kind, strength, up, target, alpha, pilot)| {
            let effect = if up { strength } else { -strength };
            let moved = 0.4 + 0.4 * effect;
            let options = match kind {
                0 => means("one-sample", 3.0 * effect, 1.0),
                1 => means("parallel", effect, 0.7),
                2 => StudyOptions {
                    allocation: Some(strength * 2.0),
                    ..means("parallel", effect, 1.0)
                },
                3 => StudyOptions {
                    margin: Some(effect),
                    ..by("normal", means("crossover", 0.0, 2.0))
                },
                4 => proportion(moved, 0.4),
                5 => by("normal", proportion(moved, 0.4)),
                6 => by("arcsine", proportions(moved, 0.4)),
                7 => proportions(moved, 0.4),
                8 => StudyOptions { margin: Some(effect / 3.0), ..proportions(0.4, 0.4) },
                9 => by("exact", proportions(0.5 + 0.4_f64.copysign(effect), 0.5 - effect / 3.0)),
                10 => with_effect("correlation", effect),
                11 => by("exact", with_effect("correlation", effect)),
                _ => with_effect("survival", effect.exp()),
            };
            StudyOptions {
                target: Some(target),
                alpha: Some(alpha),
                pilot: pilot.map(f64::from),
                ..options
            }
        },
    )
}

/// The size with one fewer in the smaller group.
fn one_fewer(options: &StudyOptions, groups: Option<[u64; 2]>, size: u64) -> u64 {
    let Some([treated, controls]) = groups else { return size - 1 };
    let (ratio, fewer) = (options.allocation.unwrap_or(1.0), treated.min(controls) - 1);
    fewer + (fewer as f64 * ratio.max(ratio.recip())).ceil() as u64
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_size_reaches_the_target_and_one_fewer_does_not(options in any_study()) {
        let target = options.target.unwrap();
        for (criterion, needed) in needed(&options).iter() {
            let at = |size: u64| {
                let plan = plan_study(&StudyOptions { size: vec![size as f64], ..options.clone() });
                plan.ok().map(|plan| *plan.at_size[0].probability.unwrap().get(criterion).unwrap())
            };
            let Some(enrolment) = needed.size else {
                prop_assert!(at(20_000).unwrap() <= needed.probability && needed.probability <= target);
                continue;
            };
            let size = size(needed);
            prop_assert_eq!(at(size).unwrap_or(needed.probability), needed.probability);
            prop_assert!(needed.probability >= target, "{criterion:?}");
            // One fewer may be too few to test at all.
            let short = at(one_fewer(&options, enrolment.groups, size));
            prop_assert!(short.is_none_or(|chance| chance < target), "{criterion:?}: {short:?}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn the_smallest_effect_has_just_the_target(options in any_study(), n in 60..300_u64) {
        let asked = StudyOptions { effect: None, treated: None, size: vec![n as f64], ..options.clone() };
        let smallest = plan_study(&asked).unwrap().at_size[0].smallest_effect.unwrap();
        prop_assert!(smallest.power.below.or(smallest.power.above).is_some() || options.margin.is_some());
        for (criterion, effects) in smallest.iter() {
            for effect in [effects.below, effects.above].into_iter().flatten() {
                let treated = options.control.map(|control| control + effect);
                let assumed = StudyOptions { effect: treated.is_none().then_some(effect), treated, ..options.clone() };
                assert_close(*probabilities(&assumed, n).get(criterion).unwrap(), options.target.unwrap(), 1e-8, criterion);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(25))]

    #[test]
    fn an_exact_search_passes_over_no_size_that_is_enough(
        (low, gap) in (0.0..0.6, 0.15..0.4),
        target in 0.3..0.97,
        alpha in prop::sample::select(vec![0.2, 0.05, 0.001]),
        ratio in prop::sample::select(vec![None, Some(1.0), Some(3.0), Some(0.5)]),
    ) {
        let two = |ratio| StudyOptions { allocation: Some(ratio), ..proportions(low, low + gap) };
        let design = by("exact", ratio.map_or(proportion(low, low + gap), two));
        let options = StudyOptions { target: Some(target), alpha: Some(alpha), ..design };
        let step = ratio.map_or(1, |ratio: f64| 1 + ratio.max(ratio.recip()) as u64);
        let is_enough = |n: &u64| probabilities(&options, *n).power >= target;
        let first = (1..).map(|steps| steps * step).find(is_enough);
        prop_assert_eq!(first, Some(size(&needed(&options).power)));
    }
}

#[test]
fn no_smaller_size_is_enough_where_power_is_a_sawtooth() {
    let studies = [
        proportion(0.6, 0.5),
        proportion(0.3, 0.2),
        proportion(0.72, 0.8),
        proportion(0.7, 0.5),
        proportion(0.25, 0.5),
        proportion(0.12, 0.03),
        proportion(0.99, 0.9),
        proportion(0.01, 0.1),
        proportion(0.0, 0.2),
        proportion(1.0, 0.5),
        by("exact", proportions(0.7, 0.3)),
    ];
    let mut dips = 0;
    for options in studies {
        let needed = needed(&options).power;
        let step = if options.control.is_some() { 2 } else { 1 };
        let sizes: Vec<u64> = (step..2 * size(&needed) + 20).step_by(step as usize).collect();
        let (enough, short): (Vec<u64>, Vec<u64>) =
            sizes.iter().partition(|&&n| probabilities(&options, n).power >= 0.8);
        assert_eq!(enough[0], size(&needed), "{options:?}");
        let last_short = *short.last().unwrap();
        assert!(needed.steady_from.is_none_or(|steady| steady == last_short + 1), "{options:?}");
        dips += usize::from(last_short > enough[0]);
    }
    assert!(dips >= 4, "the sawtooth was not met");
}

#[test]
fn drop_out_is_added_to_each_group_and_taken_off_again() {
    let options =
        StudyOptions { allocation: Some(2.0), dropout: Some(0.2), ..means("parallel", 0.5, 1.0) };
    let needed = needed(&options).power;
    let enrolment = needed.size.unwrap();
    assert_eq!((enrolment.groups, enrolment.analysed), (Some([120, 60]), Some(144)));
    assert_eq!(probabilities(&options, 180).power, needed.probability);
}

#[test]
fn events_become_subjects() {
    let options = StudyOptions {
        event_rate: Some(0.25),
        dropout: Some(0.05),
        ..with_effect("survival", 0.7)
    };
    let enrolment = needed(&options).power.size.unwrap();
    assert_eq!(
        (enrolment.events, enrolment.analysed, enrolment.total),
        (Some(247), Some(988), Some(1040))
    );
}

#[test]
fn a_one_sided_level_is_half_a_two_sided_one() {
    let options = means("parallel", 0.3, 1.0);
    assert_eq!(
        needed(&options),
        needed(&StudyOptions { alpha: Some(0.025), one_sided: true, ..options.clone() })
    );
}

#[test]
fn a_pilot_as_large_as_the_study_gives_two_variances() {
    let chances =
        probabilities(&StudyOptions { pilot: Some(30.0), ..means("parallel", 0.8, 1.0) }, 30);
    assert_close(chances.pilot.unwrap(), chances.first_study, 1e-12, "pilot");
}

#[test]
fn extreme_assumptions_get_a_probability_or_a_refusal() {
    let studies = [
        means("one-sample", 1e300, 1e-300),
        means("one-sample", 1e6, 1.0),
        means("parallel", 1e-300, 1e300),
        means("parallel", 2e-5, 1.0),
        with_effect("survival", 1e-300),
        with_effect("correlation", 1.0 - 1e-15),
        by("exact", with_effect("correlation", -0.999_999)),
        proportion(3e-9, 1e-9),
        proportion(0.0, 1.0 - 1e-12),
        proportions(1.0, 0.0),
        StudyOptions { margin: Some(-0.1), ..by("exact", proportions(1.0, 1.0)) },
    ];
    let aims = [(0.05, 0.8), (1e-100, 1.0 - 1e-15), (0.999, 0.5), (1e-9, 1e-9)];
    for (options, (alpha, target)) in
        studies.iter().flat_map(|study| aims.map(|aim| (study.clone(), aim)))
    {
        let options =
            StudyOptions { alpha: Some(alpha), target: Some(target), pilot: Some(8.0), ..options };
        match plan_study(&options) {
            Ok(plan) => {
                let needed = plan.needed.unwrap();
                for criterion in Criterion::ALL {
                    let needed = needed.get(criterion).unwrap();
                    let least = if needed.size.is_some() { target * (1.0 - 1e-9) } else { 0.0 };
                    assert!(
                        (least..=1.0).contains(&needed.probability),
                        "{criterion:?} {needed:?} {options:?}"
                    );
                }
            }
            Err(error) => assert_eq!(error.code, repliq::ErrorCode::TooLarge, "{options:?}"),
        }
    }
}
