//! The size of a replication.

use proptest::prelude::*;
use repliq::core::evidence::Bound;
use repliq::core::forecast::Model;
use repliq::core::plan::Reach;
use repliq::{AssessOptions, ReplicationOptions, ReplicationPlan, assess, plan_replication};

use super::laws::seeded;
use crate::support::assert_close;

fn plan(result: &str) -> ReplicationPlan {
    plan_replication(result, &ReplicationOptions::default()).unwrap()
}

/// Each model's reach, then the track record's.
fn reaches(plan: &ReplicationPlan) -> Vec<Reach> {
    Model::ALL
        .map(|model| plan.models[model])
        .into_iter()
        .chain([plan.track_record.reach])
        .collect()
}

/// What `assess` says of a repeat of this size, in the same order.
fn assessed(result: &str, options: &ReplicationOptions, relative_size: f64) -> Vec<f64> {
    let asked = AssessOptions {
        relative_size: Some(relative_size),
        alpha: options.alpha,
        heterogeneity: options.heterogeneity,
        ..AssessOptions::default()
    };
    let answer = assess(result, &asked).unwrap();
    let models =
        Model::ALL.map(|model| (answer.models[model].same_sign, answer.models[model].significant));
    let all = models
        .into_iter()
        .chain([(answer.track_record.same_sign, answer.track_record.significant)]);
    all.map(
        |(same_sign, significant)| if options.same_sign { same_sign.unwrap() } else { significant },
    )
    .collect()
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn assess_confirms_each_size_and_ceiling(
        z in 0.05..7.0_f64, share in 0.01..0.99_f64, same_sign: bool, alpha in 0.001..0.2_f64, heterogeneity in prop::option::of(0.0..2.0_f64),
    ) {
        let floor = if same_sign { 0.5 } else { alpha / 2.0 };
        let (result, target) = (format!("z = {z}"), floor + share * (1.0 - floor));
        let options = ReplicationOptions {
            target: Some(target), same_sign, alpha: Some(alpha), heterogeneity, original_size: Some(200.0), ..Default::default()
        };
        let ceilings = assessed(&result, &options, f64::INFINITY);
        for (index, reach) in reaches(&plan_replication(&result, &options).unwrap()).into_iter().enumerate() {
            let at = |size| assessed(&result, &options, size)[index];
            prop_assert_eq!(reach.ceiling, ceilings[index]);
            prop_assert_eq!(reach.size.relative_size.is_some(), reach.ceiling > target);
            let size = reach.most_of_the_way.unwrap_or(reach.size);
            let Some((multiple, subjects)) = size.relative_size.zip(size.subjects) else {
                prop_assert!(reach.ceiling < floor + 1e-12, "{reach:?}");
                continue;
            };
            assert_close(at(multiple), size.probability, 1e-11, reach);
            prop_assert!(at(subjects / 200.0) >= size.probability);
            prop_assert!(subjects == 1.0 || at((subjects - 1.0) / 200.0) < size.probability);
        }
    }
}

#[test]
fn a_just_significant_result_cannot_pass_a_half_by_equation_1() {
    let models = plan("P = 0.05").models;
    assert_eq!(models.llewelyn.size.relative_size, None);
    assert_close(models.llewelyn.ceiling, 0.5, 1e-14, "Equation 7");
    assert_close(models.llewelyn.most_of_the_way.unwrap().probability, 0.4525, 1e-14, "most");
    assert_close(models.predictive.ceiling, 0.975, 1e-14, "Equation 9");
    assert_close(
        models.predictive.size.relative_size.unwrap(),
        3.746_106_323_119_263,
        1e-12,
        "predictive",
    );
    assert_close(
        models.conditional.size.relative_size.unwrap(),
        2.043_202_882_214_12,
        1e-12,
        "conditional",
    );
}

#[test]
fn a_bound_stays_a_bound() {
    let (bound, stronger) = (plan("P < 0.001"), plan("P = 0.0002"));
    assert_eq!(bound.read.bound, Some(Bound::AtLeast));
    for (bound, stronger) in reaches(&bound).into_iter().zip(reaches(&stronger)) {
        let size = |reach: Reach| reach.size.relative_size.unwrap_or(f64::INFINITY);
        assert!(size(stronger) <= size(bound) && stronger.ceiling >= bound.ceiling);
    }
    for protocol in [false, true] {
        let options = ReplicationOptions { protocol, ..ReplicationOptions::default() };
        let text = |result| options.report(&plan(result)).to_string().replace('\n', " ");
        assert!(text("P < 0.001").contains("at most 0.725"));
        assert!(text("P < 0.05").contains("may be"));
        assert!(text("P > 0.05").contains("at least 2.04"));
    }
}

#[test]
fn the_original_size_comes_from_the_result_where_it_can() {
    assert_eq!(plan("30/100 vs 45/100").original.subjects, Some(200.0));
    assert_eq!(plan("P = 0.01").models.conditional.size.subjects, None);
    // SE = ln(0.98/0.65)/(2 × 1.96), and 4/SE² is 365.
    assert_eq!(plan("HR 0.80 (95% CI 0.65 to 0.98)").original.events, Some(365.0));
    let size = plan("r = 0.4, n = 33").models.conditional.size;
    assert_eq!(size.subjects, Some((size.relative_size.unwrap() * 30.0).ceil() + 3.0));
}

#[test]
fn pooling_with_a_repeat_of_the_planned_size_reaches_the_probability() {
    let multiple = plan("estimate 2, SE 1").pooled.unwrap().size.relative_size.unwrap();
    let pooled = format!("estimate 2, SE {}", (1.0 + multiple).powf(-0.5));
    let answer = assess(&pooled, &AssessOptions::default()).unwrap();
    assert_close(answer.llewelyn.true_direction.unwrap(), 0.9975, 1e-12, "pooled");
    assert_eq!(plan("z = 4").pooled.unwrap().size.relative_size, Some(0.0));
    assert_eq!(plan("z = 0").pooled.unwrap().size.relative_size, None);
    assert_eq!(plan("F(2, 92) = 3.13").pooled, None);
}
