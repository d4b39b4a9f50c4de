//! Pooling: the product of likelihoods.

mod counts;
mod input;
mod laws;
mod random;

use repliq::core::pool::{self, Method, Multiplied, Study};
use repliq::core::reading::Reading;
use repliq::{AssessOptions, Evidence, Pool, PoolOptions};

use crate::support::{assert_close, project_file, rows};

fn pooled(results: &[&str]) -> Pool {
    repliq::pool(results, &PoolOptions::default()).unwrap()
}

fn with(assess: AssessOptions) -> PoolOptions {
    PoolOptions { assess, ..PoolOptions::default() }
}

fn of_estimates(estimates: &[(f64, f64)], method: Method, interval: f64) -> Pool {
    let study = |&(y, se): &(f64, f64)| {
        Study::from(Reading::exact(Evidence::normal(y, se).unwrap(), String::new()))
    };
    let questions =
        AssessOptions { interval: Some(interval), ..AssessOptions::default() }.questions().unwrap();
    pool::pool(estimates.iter().map(study).collect(), method, &questions).unwrap()
}

fn has_note(pool: &Pool, code: &str) -> bool {
    pool.notes.iter().any(|note| note.code == code)
}

/// Llewelyn (2019), section 3.8: the largest gap between the two posteriors is 0.
#[test]
fn nine_of_twelve_with_twenty_one_of_thirty_seven_is_thirty_of_forty_nine() {
    let options = AssessOptions {
        grid: Some(101),
        range: Some((0.5..0.7).into()),
        impeccable: Some(0.9),
        ..AssessOptions::default()
    };
    let whole = repliq::assess("30/49", &options).unwrap();
    let pool = repliq::pool(&["9/12", "21/37"], &with(options)).unwrap();
    assert_eq!(pool.multiplied, Multiplied::Counts);
    assert_eq!(pool.pooled.grid.as_ref().unwrap().rows.len(), 101);
    assert_eq!((pool.pooled.grid, pool.pooled.llewelyn), (whole.grid, whole.llewelyn));
    assert_eq!((pool.pooled.counts, pool.pooled.realistic), (whole.counts, whole.realistic));
}

#[test]
fn products_without_a_closed_form_agree_with_mpmath() {
    let cases = rows(&project_file("tests/oracle/pools.csv"));
    assert!(cases.len() >= 9);
    let mut worst = 0.0_f64;
    for case in cases {
        let pool = pooled(&case.text("results").split('|').collect::<Vec<_>>());
        assert_eq!(pool.multiplied, Multiplied::Numerically);
        assert_close(pool.pooled.read.p / 2.0, case.number("one_sided_p"), 1e-9, &case);
        worst = worst.max((pool.pooled.read.p / 2.0 / case.number("one_sided_p") - 1.0).abs());
    }
    eprintln!("largest relative error against mpmath {worst:.1e}");
}

#[test]
fn each_step_is_the_pool_so_far() {
    let results = ["estimate -1, SE 2", "mean 2, SD 3, n 8", "estimate 3, SE 1"];
    let options = with(AssessOptions { range: Some((1.0..).into()), ..AssessOptions::default() });
    for (i, step) in repliq::pool(&results, &options).unwrap().studies.iter().enumerate() {
        let so_far = repliq::pool(&results[..=i], &options).unwrap().pooled;
        let above = so_far.evidence.probability((0.0..).into()).unwrap();
        assert_close(step.running_true_direction, above, 1e-12, i);
        assert_eq!(
            (step.running_estimate, step.running_in_range),
            (so_far.read.estimate, so_far.llewelyn.in_range)
        );
    }
}

#[test]
fn distant_peaks_of_student_results_are_both_kept() {
    // Each is a Cauchy curve that is level where the other peaks, so each keeps half the mass.
    let pool = pooled(&["mean 1, SD 1, n 2", "mean 1000000, SD 1, n 2"]);
    let below_zero = 0.5 * (0.5 - 2_f64.sqrt().atan() / std::f64::consts::PI);
    assert_close(pool.pooled.read.p / 2.0, below_zero, 1e-3, "tail");
}

#[test]
fn individuals_of_all_the_studies_are_counted_together() {
    let options = with(AssessOptions { threshold: Some(3.0), ..AssessOptions::default() });
    let pool = repliq::pool(&["mean 2, SD 1, n 3", "mean 5, SD 1, n 3"], &options).unwrap();
    let all = repliq::Observations::OneSample(vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0]);
    let whole = repliq::assess_observations(&all, &options.assess).unwrap();
    assert_close(pool.pooled.individuals[0].above, whole.individuals[0].above, 1e-14, "above");
}

#[test]
fn signed_statistics_are_weighted_by_size() {
    assert_close(pooled(&["z = 2", "z = -0.5"]).pooled.read.z, 1.5 / 2_f64.sqrt(), 1e-14, "equal");
    let sized = pooled(&["z = 2, n = 100", "z = -0.5, n = 400"]);
    assert_close(sized.pooled.read.z, 10.0 / 500_f64.sqrt(), 1e-14, "sized");
}
