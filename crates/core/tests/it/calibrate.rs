use repliq_core::Alpha;
use repliq_core::calibrate::{Forecaster, Scorecard};
use repliq_core::forecast::Model;
use repliq_core::track::Pair;

const CONDITIONAL: [Forecaster; 1] = [Forecaster::Model(Model::Conditional)];

/// Pairs that classical power gives these chances, with their outcomes, clusters and groups.
fn pairs(cases: &[(f64, bool, usize, usize)]) -> Vec<Pair> {
    let pair = |&(chance, happened, cluster, group): &(f64, bool, usize, usize)| {
        let z = Alpha::default().critical() + repliq_math::normal::quantile(chance);
        Pair::new(-z, if happened { -2.0 } else { 2.0 }, 1.0).unwrap().within(cluster, group)
    };
    cases.iter().map(pair).collect()
}

fn assert_close(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
}

#[test]
fn scores_match_their_definitions() {
    let cases = [(0.85, true, 7, 0), (0.25, false, 3, 0), (0.25, true, 7, 1), (0.65, false, 3, 1)];
    let card = Scorecard::new(&pairs(&cases), &CONDITIONAL, Alpha::default()).unwrap();
    assert_eq!((card.pairs, card.clusters, card.significant.observed.value), (4, 2, 0.5));
    let scores = card.significant.model("conditional").unwrap();
    assert_close(scores.brier.value, (0.0225 + 0.0625 + 0.5625 + 0.4225) / 4.0);
    // With two clusters of one size, the SE is half the distance between their means.
    assert_close(scores.brier.se.unwrap(), (0.2925 - 0.2425) / 2.0);
    assert_close(scores.gain.value, 0.25 - scores.brier.value);
    assert_close(scores.log_loss.value, -f64::ln(0.85 * 0.75 * 0.25 * 0.35) / 4.0);
    assert_close(scores.auc.unwrap().value, 2.5 / 4.0);
    assert_close(scores.mean_forecast, 0.5);
    let bins: Vec<_> =
        scores.reliability.iter().map(|bin| (bin.from, bin.pairs, bin.observed.value)).collect();
    assert_eq!(bins, [(0.2, 2, 0.5), (0.6, 1, 0.0), (0.8, 1, 1.0)]);
    let constant = card.significant.model("constant").unwrap();
    assert_eq!((constant.brier.value, constant.auc.unwrap().value), (0.25, 0.5));
}

#[test]
fn the_auc_has_delongs_standard_error_when_no_pairs_share_a_cluster() {
    let cases = [(0.85, true, 0, 0), (0.25, false, 1, 0), (0.25, true, 2, 0), (0.65, false, 3, 0)];
    let card = Scorecard::new(&pairs(&cases), &CONDITIONAL, Alpha::default()).unwrap();
    // The placements are 1 and 0.25 for the successes, and 0.75 and 0.5 for the failures.
    let squares = 2.0 * (0.375_f64 / 2.0).powi(2) + 2.0 * (0.125_f64 / 2.0).powi(2);
    assert_close(card.significant.models[0].auc.unwrap().se.unwrap(), (squares * 4.0 / 3.0).sqrt());
}

#[test]
fn a_group_with_one_cluster_and_one_outcome_has_no_se_and_no_auc() {
    let cases = [(0.85, true, 0, 5), (0.25, false, 1, 2), (0.65, true, 0, 5)];
    let groups = Scorecard::by_group(&pairs(&cases), &CONDITIONAL, Alpha::default());
    let sizes: Vec<_> = groups.iter().map(|(group, card)| (*group, card.pairs)).collect();
    assert_eq!(sizes, [(2, 1), (5, 2)]);
    let constant = groups[1].1.significant.model("constant").unwrap();
    assert_eq!((constant.log_loss.value, constant.brier.se, constant.auc), (0.0, None, None));
    assert_eq!(Scorecard::new(&[], &CONDITIONAL, Alpha::default()), None);
}
