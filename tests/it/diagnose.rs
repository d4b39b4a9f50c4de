use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use rand_distr::StandardNormal;
use repliq::DiagnoseOptions;
use repliq::core::diagnose::Prevalence;
use repliq::reported::Sample;
use repliq_math::normal::cdf;

use crate::support::{assert_close, json, refusal};

fn normal(rng: &mut StdRng, mean: f64, sd: f64) -> f64 {
    mean + sd * rng.sample::<f64, _>(StandardNormal)
}

fn sample(mean: f64, sd: f64, n: f64) -> Option<Sample> {
    Some(Sample { mean: mean.into(), sd: sd.into(), n: n.into(), unit: None })
}

/// Llewelyn (2019), section 4.6: 21 is only just more probably above 20, and 40 almost surely.
#[test]
fn one_result_against_a_threshold() {
    let options = DiagnoseOptions { sd: Some(4.0), threshold: Some(20.0), ..Default::default() };
    let zone = |value: f64| repliq::diagnose(&[value], &options).unwrap().threshold.unwrap();
    assert_close(zone(21.0).true_inside, 0.598_706_325_682_923_7, 1e-13, "true");
    assert_close(zone(21.0).second_test_agrees, 0.570_158_102_400_666_9, 1e-13, "second");
    assert_eq!(
        [21.0, 40.0, 10.0, 20.0].map(|x| zone(x).settling.repeats),
        [Some(61), Some(0), Some(0), None]
    );
    assert_eq!(zone(10.0).range.high, Some(20.0));
}

#[test]
fn a_cv_works_on_logarithms_and_no_precision_means_student() {
    let inside = |args: &[&str]| {
        json(&[&["diagnose"], args].concat())["threshold"]["true_inside"].as_f64().unwrap()
    };
    let z = (30.0_f64 / 20.0).ln() / (1.09_f64.ln() / 2.0).sqrt();
    assert_close(inside(&["25", "36", "--cv", "30%", "--threshold", "20"]), cdf(z), 1e-13, "cv");
    assert_close(inside(&["25, 36", "--cv", "0.3", "--threshold", "20"]), cdf(z), 1e-13, "a list");
    // Two values give t on one degree of freedom, which is Cauchy's distribution.
    let cauchy = 0.5 + 2_f64.atan() / std::f64::consts::PI;
    assert_close(inside(&["-1", "-3", "--threshold", "0"]), cauchy, 1e-13, "Student");
}

#[test]
fn further_tests_behave_as_a_simulation_does() {
    let (mut rng, runs, sd) = (StdRng::seed_from_u64(9), 40_000, 0.3);
    for (value, low, high) in
        [(4.8, 3.5, 5.0), (5.3, 3.5, 5.0), (4.6, 4.3, 4.9), (5.3, 5.0, f64::INFINITY)]
    {
        let options =
            DiagnoseOptions { sd: Some(sd), range: Some((low..high).into()), ..Default::default() };
        let zone = repliq::diagnose(&[value], &options).unwrap().range.unwrap();
        let settling = zone.settling;
        let mut share_settled_by = |more: u32| {
            let (more, all) = (f64::from(more), f64::from(more + 1));
            let settled = (0..runs).filter(|_| {
                let truth = normal(&mut rng, value, sd);
                let (mean, se) = (
                    (value + more * normal(&mut rng, truth, sd / more.sqrt())) / all,
                    sd / all.sqrt(),
                );
                !(0.025..0.975).contains(&(cdf((high - mean) / se) - cdf((low - mean) / se)))
            });
            settled.count() as f64 / f64::from(runs)
        };
        assert!(
            (share_settled_by(settling.repeats.unwrap()) - settling.chance.unwrap()).abs() < 0.01
        );
        assert!((0.79..0.83).contains(&share_settled_by(settling.repeats_likely_enough.unwrap())));
        let agreeing = (0..runs).filter(|_| {
            let truth = normal(&mut rng, value, sd);
            (low..high).contains(&normal(&mut rng, truth, sd)) == zone.measured_inside
        });
        assert!((agreeing.count() as f64 / f64::from(runs) - zone.second_test_agrees).abs() < 0.01);
    }
}

#[test]
fn further_tests_with_an_estimated_sd_behave_as_a_simulation_does() {
    use repliq_math::{Distribution, Student};
    let (mut rng, runs) = (StdRng::seed_from_u64(5), 10_000);
    let squares = |values: &[f64]| {
        let mean = values.iter().sum::<f64>() / values.len() as f64;
        (mean, values.iter().map(|x| (x - mean).powi(2)).sum::<f64>())
    };
    let cases: [(&[f64], f64, f64); 4] = [
        (&[24.0, 31.0], 20.0, f64::INFINITY),
        (&[24.0, 31.0, 19.0], 20.0, f64::INFINITY),
        (&[24.0, 26.0], 20.0, f64::INFINITY),
        (&[24.0, 27.0, 22.0], 20.0, 28.0),
    ];
    for (values, low, high) in cases {
        let options = DiagnoseOptions { range: Some((low..high).into()), ..Default::default() };
        let settling = repliq::diagnose(values, &options).unwrap().range.unwrap().settling;
        let (mean, so_far) = squares(values);
        let mut share_settled_by = |more: u32| {
            let settled = (0..runs).filter(|_| {
                let chi: f64 = values[1..].iter().map(|_| normal(&mut rng, 0.0, 1.0).powi(2)).sum();
                let sd = (so_far / chi).sqrt();
                let truth = normal(&mut rng, mean, sd / (values.len() as f64).sqrt());
                let mut all = values.to_vec();
                all.extend((0..more).map(|_| normal(&mut rng, truth, sd)));
                let ((mean, sum), n) = (squares(&all), all.len() as f64);
                let [low, high] = [low, high].map(|x| (x - mean) / (sum / n / (n - 1.0)).sqrt());
                let inside = Student { df: n - 1.0 }.between(low, high, high - low);
                !(0.025..0.975).contains(&inside)
            });
            settled.count() as f64 / f64::from(runs)
        };
        let simulated = share_settled_by(settling.repeats.unwrap());
        assert!((simulated - settling.chance.unwrap()).abs() < 0.015, "{simulated}: {settling:?}");
        let enough = settling.repeats_likely_enough.unwrap();
        assert!(share_settled_by(enough) > 0.785, "{settling:?}");
        assert!(enough == 1 || share_settled_by(enough - 1) < 0.815, "{settling:?}");
    }
}

const TEST_SD: f64 = 4.0;
/// The mean and SD of true values with the outcome, and without it.
const GROUPS: [(f64, f64); 2] = [(55.0, 18.0), (24.0, 11.0)];
const PREVALENCE: f64 = 0.25;

fn true_risk(value: f64) -> f64 {
    let [with, without] =
        GROUPS.map(|(mean, sd)| (-0.5 * ((value - mean) / sd).powi(2)).exp() / sd);
    1.0 / (1.0 + (1.0 - PREVALENCE) * without / (PREVALENCE * with))
}

/// A new person's true value and result.
fn person(rng: &mut StdRng) -> (f64, f64) {
    let has_it = rng.random_bool(PREVALENCE);
    let (mean, sd) = GROUPS[usize::from(!has_it)];
    let truth = normal(rng, mean, sd);
    (truth, normal(rng, truth, TEST_SD))
}

fn cohort([with, without]: [Option<Sample>; 2], prevalence: Prevalence) -> DiagnoseOptions {
    let (sd, prevalence) = (Some(TEST_SD), Some(prevalence));
    DiagnoseOptions {
        sd,
        with_outcome: with,
        without_outcome: without,
        prevalence,
        ..Default::default()
    }
}

#[test]
fn with_known_groups_the_outcome_is_that_of_people_with_the_same_result() {
    let mut rng = StdRng::seed_from_u64(3);
    let alike = (0..1_000_000).map(|_| person(&mut rng)).filter(|each| (each.1 - 42.0).abs() < 0.4);
    let mut risks: Vec<f64> = alike.map(|each| true_risk(each.0)).collect();
    risks.sort_by(f64::total_cmp);
    let groups = GROUPS.map(|(mean, sd)| sample(mean, sd.hypot(TEST_SD), 1e9));
    let ours = repliq::diagnose(&[42.0], &cohort(groups, Prevalence::Known(PREVALENCE)))
        .unwrap()
        .outcome
        .unwrap();
    let (count, limits) = (risks.len(), ours.interval.limits);
    assert_close(ours.probability, risks.iter().sum::<f64>() / count as f64, 0.015, "risk");
    assert_close(limits.low, risks[count / 40], 0.04, "low");
    assert_close(limits.high, risks[count - count / 40], 0.02, "high");
}

/// Estimates from fresh cohorts scatter as widely as one cohort's interval says that the truth may.
#[test]
fn the_uncertainty_of_the_groups_is_that_of_repeated_cohorts() {
    let (mut rng, sizes) = (StdRng::seed_from_u64(11), [100, 300]);
    let observed = GROUPS.map(|(mean, sd)| (mean, sd.hypot(TEST_SD)));
    let mut estimated_risk = || {
        let [with, without] = [0, 1].map(|group| {
            let ((mean, sd), n) = (observed[group], f64::from(sizes[group]));
            let results: Vec<f64> = (0..sizes[group]).map(|_| normal(&mut rng, mean, sd)).collect();
            let mean = results.iter().sum::<f64>() / n;
            let variance = results.iter().map(|x| (x - mean).powi(2)).sum::<f64>() / (n - 1.0);
            (-0.5 * (42.0 - mean).powi(2) / variance).exp() / variance.sqrt()
        });
        1.0 / (1.0 + (1.0 - PREVALENCE) * without / (PREVALENCE * with))
    };
    let mut risks: Vec<f64> = (0..2000).map(|_| estimated_risk()).collect();
    risks.sort_by(f64::total_cmp);
    let groups =
        [0, 1].map(|group| sample(observed[group].0, observed[group].1, sizes[group].into()));
    let options = cohort(groups, Prevalence::Known(PREVALENCE));
    let ours = repliq::diagnose(&[42.0], &options).unwrap().outcome.unwrap().from.distributions;
    assert_close(ours.high - ours.low, risks[1950] - risks[50], 0.08, "width");
}

#[test]
fn the_prevalence_alone_gives_a_beta_interval() {
    let alike = [sample(30.0, 10.0, 50.0), sample(30.0, 10.0, 50.0)];
    let ours = repliq::diagnose(&[33.0], &cohort(alike, Prevalence::Counted(8.0, 40.0)))
        .unwrap()
        .outcome
        .unwrap();
    let exact = repliq::assess("8/40", &Default::default()).unwrap().interval.unwrap().limits;
    assert_close(ours.probability, 0.2, 1e-14, "a useless test");
    assert_close(ours.from.prevalence.low, exact.low, 0.015, "low");
    assert_close(ours.from.prevalence.high, exact.high, 0.015, "high");
    assert!(ours.interval.limits.low < exact.low && ours.interval.limits.high > exact.high);
}

#[test]
fn what_cannot_be_answered_is_refused() {
    let group = "mean 30, SD 3, n 50";
    let cases: [(&[&str], &str); 10] = [
        (&["24,31", "--sd", "5"], "write 24 31 for a list"),
        (&["21", "--threshold", "20"], "how precise"),
        (&["21", "21", "--threshold", "20"], "how precise"),
        (&["21", "--sd", "0"], "above 0"),
        (
            &[
                "15",
                "--with-outcome",
                "mean 70, SD 20, n 40",
                "--without-outcome",
                group,
                "--prevalence",
                "20%",
            ],
            "only because they vary more",
        ),
        (&["21", "--cv", "20"], "20%"),
        (&["0", "--cv", "20%"], "above 0"),
        (&["21", "--sd", "1", "--cv", "0.2"], "both"),
        (&["21", "--with-outcome", group, "--without-outcome", group], "--prevalence"),
        (
            &[
                "21",
                "--sd",
                "4",
                "--with-outcome",
                group,
                "--without-outcome",
                group,
                "--prevalence",
                "9/40",
            ],
            "own error",
        ),
    ];
    for (args, reason) in cases {
        let message = refusal(&[&["diagnose"], args].concat());
        assert!(message.contains(reason), "{message}");
    }
}
