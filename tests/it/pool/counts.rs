//! Pools of counts, and of few events.

use super::{has_note, pooled, with};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rand_distr::Binomial;
use repliq::{AssessOptions, Contrast, Pool, PoolOptions};

use crate::support::assert_close;

#[test]
fn comparisons_of_counts_keep_their_own_baselines() {
    // Each study favours its first arm, but the summed arms favour the second: 273/350 vs 289/350.
    for contrast in [Contrast::Difference, Contrast::RiskRatio, Contrast::OddsRatio] {
        let options = with(AssessOptions { contrast: Some(contrast), ..AssessOptions::default() });
        let pool = repliq::pool(&["81/87 vs 234/270", "192/263 vs 55/80"], &options).unwrap();
        assert!((1.3..2.0).contains(&pool.pooled.read.z), "{contrast:?}: {}", pool.pooled.read.z);
    }
}

#[test]
fn empty_cells_do_not_add_up_to_an_effect() {
    let pool = pooled(&["0/20 vs 0/60"; 12]);
    assert!(pool.pooled.read.estimate.unwrap().abs() < 0.002 && pool.pooled.read.z.abs() < 0.7);
    assert!(has_note(&pool, "sparse_counts") && pool.random.estimate == 0.0);
    let options =
        with(AssessOptions { contrast: Some(Contrast::RiskRatio), ..AssessOptions::default() });
    let ratios = repliq::pool(&["0/20 vs 0/60"; 12], &options).unwrap();
    assert_close(ratios.random.estimate, 1.0, 1e-12, "ratio");
    let beside_an_effect = by_contrast(&["0/10 vs 0/12", "1/15 vs 3/12"], Contrast::OddsRatio);
    assert!(beside_an_effect.studies[0].own_estimate.abs() < 1e-12);
    // For a zero among ample counts in equal groups, this is metafor's half in each cell.
    let first =
        &repliq::pool(&["0/100 vs 12/100", "20/100 vs 30/100"], &options).unwrap().studies[0];
    assert_close(first.working_estimate, (0.5_f64 / 12.5).ln(), 1e-14, "estimate");
    assert_close(first.se, (1.0 / 0.5 + 1.0 / 12.5 - 2.0 / 101.0_f64).sqrt(), 1e-14, "se");
}

fn by_contrast(results: &[&str], contrast: Contrast) -> Pool {
    let options = with(AssessOptions { contrast: Some(contrast), ..AssessOptions::default() });
    repliq::pool(results, &options).unwrap()
}

#[test]
fn rare_events_in_unequal_groups_do_not_invent_an_effect() {
    // Both groups have 0.4% in all.
    let trials = [["1/200 vs 0/50"; 16].as_slice(), &["0/200 vs 1/50"; 4]].concat();
    for contrast in [Contrast::Difference, Contrast::RiskRatio, Contrast::OddsRatio] {
        let pool = by_contrast(&trials, contrast);
        assert!(pool.random.answer.read.z.abs() < 0.05, "{contrast:?}: {}", pool.random.estimate);
        assert!(pool.pooled.read.z.abs() < 0.3 && !pool.studies_disagree, "{contrast:?}");
    }
    for study in by_contrast(&trials, Contrast::Difference).studies {
        assert_close(
            study.se,
            (0.004 * 0.996 * (1.0 / 200.0 + 1.0 / 50.0_f64)).sqrt(),
            1e-12,
            "se",
        );
    }
    let common = by_contrast(&["10/10 vs 12/12", "5/5 vs 9/12", "3/3 vs 4/5"], Contrast::RiskRatio);
    assert!(common.random.tau2 < 0.1 && (1.0..1.4).contains(&common.random.estimate));
}

#[test]
fn random_effects_on_simulated_rare_events_find_the_truth() {
    let mut rng = StdRng::seed_from_u64(8);
    for (ratio, contrast) in [
        (1.0, Contrast::Difference),
        (0.4, Contrast::Difference),
        (1.0, Contrast::OddsRatio),
        (0.25, Contrast::RiskRatio),
    ] {
        let mut count =
            |n: u64, p: f64| format!("{}/{n}", rng.sample(Binomial::new(n, p).unwrap()));
        let trials: Vec<_> = (0..150)
            .map(|i| format!("{} vs {}", count(150 + i, 0.01 * ratio), count(60, 0.01)))
            .collect();
        let random =
            by_contrast(&trials.iter().map(String::as_str).collect::<Vec<_>>(), contrast).random;
        let miss = match contrast {
            Contrast::Difference => random.estimate - 0.01 * (ratio - 1.0),
            _ => (random.estimate / ratio).ln(),
        };
        assert!(
            miss.abs() < 3.0 * random.se,
            "{ratio} {contrast:?}: {} ± {}",
            random.estimate,
            random.se
        );
    }
    let single: Vec<_> = (0..150)
        .map(|_| format!("{}/100", rng.sample(Binomial::new(100, 0.01).unwrap())))
        .collect();
    let random = repliq::pool(&single, &PoolOptions::default()).unwrap().random;
    assert!((random.estimate - 0.01).abs() < 3.0 * random.se, "{}", random.estimate);
}

#[test]
fn added_counts_weigh_by_their_subjects() {
    let weights = |pool: Pool| pool.studies.iter().map(|step| step.weight).collect::<Vec<_>>();
    assert_eq!(weights(pooled(&["50/100", "10/100"])), [0.5, 0.5]);
    assert_eq!(weights(pooled(&["50/100", "0/300"])), [0.25, 0.75]);
}

#[test]
fn trials_with_one_risk_ratio_agree_whatever_their_baselines() {
    let trials = ["200/1000 vs 400/1000", "20/1000 vs 40/1000"];
    let pool = pooled(&trials);
    assert!(!pool.studies_disagree && has_note(&pool, "contrast_assumed"));
    assert_close(pool.random.estimate, 0.5, 1e-12, "risk ratio");
    for (trials, ratio) in [(trials, 0.5), (["2/100 vs 10/100"; 2], 0.2)] {
        assert_close(pooled(&trials).pooled.read.estimate.unwrap(), ratio, 1e-7, trials);
    }
    assert!(by_contrast(&trials, Contrast::Difference).studies_disagree);
    let comparison = repliq::compare(trials[0], trials[1], &Default::default()).unwrap();
    assert_close(comparison.relative_effect.unwrap(), 1.0, 1e-12, "relative effect");
}
