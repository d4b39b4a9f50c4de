use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};
use repliq::core::weigh::{self, Case, Explanation, Finding};
use repliq::{STARTER_CASE, Weighing};

use crate::support::{assert_close, json, repliq};

const WORKED: &str = r#"
unlisted = 0.02
explanation = [
    { name = "real", probability = 0.5 },
    { name = "bias", probability = "30%" },
    { name = "picking", probability = 0.18 },
]
finding = [
    { name = "blind", given = { real = 0.9, BIAS = 0.05, picking = 0.8 } },
    { name = "registered", given = { real = 0.8, bias = 0.9, picking = 0.1 } },
]
"#;

fn weighed(case: &str) -> Weighing {
    repliq::weigh(case, &Default::default()).unwrap()
}

#[test]
fn a_worked_case() {
    let weighing = weighed(WORKED);
    let (real, next) = (&weighing.explanations[0], weighing.next.unwrap());
    assert_close(real.at_least, 0.35 / 0.403, 1e-14, "bound");
    assert_close(real.if_independent, 0.36 / 0.4079, 1e-14, "estimate");
    assert_eq!(weighing.explanations[next.rival].name, "picking");
    assert_close(next.at_least_without, 0.35 / 0.385, 1e-14, "without");
}

/// Llewelyn (2019), section 4.3: replication of 0.975 leaves 0.025 to the first hypothesis.
#[test]
fn a_study_that_may_not_replicate_is_one_more_rival() {
    let weighing = weighed(&format!("{WORKED}[study]\nresult = 'P = 0.05'"));
    assert_close(weighing.explanations[3].before, 0.025, 1e-12, "chance");
    assert_close(
        weighing.explanations[0].at_least,
        0.35 * 0.975 / (0.403 * 0.975 + 0.025),
        1e-12,
        "bound",
    );
    assert_eq!(weighing.impeccable, weighed(WORKED).explanations[0].at_least);
}

#[test]
fn the_starter_is_a_case_whose_bound_serves_as_impeccable() {
    repliq(&["weigh", "--starter"]).assert().success().stdout(STARTER_CASE);
    repliq(&["weigh", "-", "--bound"])
        .write_stdin(format!("\u{feff}{STARTER_CASE}"))
        .assert()
        .stdout("0.868\n");
    assert_eq!(json(&["P = 0.01", "--impeccable", "0.868"])["realistic"]["impeccable"], 0.868);
}

/// A random joint distribution: bit j of a cell says that explanation j holds, and the bits above
/// those that a finding occurs. It gives the case, and each explanation's true probability.
fn random_world(rng: &mut StdRng) -> (Case, Vec<f64>) {
    let (explanations, findings) = (rng.random_range(1..=3), rng.random_range(0..=3));
    let all_found = ((1_usize << findings) - 1) << explanations;
    let (sharpness, favour) = (rng.random_range(1..12), rng.random_range(1.0..50.0));
    let weight = |cell: usize| {
        rng.random_range(0.01..1.0_f64).powi(sharpness)
            * if cell == all_found | 1 { favour } else { 1.0 }
    };
    let cells: Vec<f64> = (0..1 << (explanations + findings)).map(weight).collect();
    let mass = |holds: &dyn Fn(usize) -> bool| {
        (0..cells.len()).filter(|&cell| holds(cell)).map(|cell| cells[cell]).sum::<f64>()
    };
    let given = |event: usize, known: usize| {
        mass(&|cell| cell & (event | known) == event | known) / mass(&|cell| cell & known == known)
    };
    let finding = |i: usize| {
        let known = (0..explanations).filter(|_| rng.random_bool(0.9));
        let given =
            known.map(|j| (j.to_string(), given(1 << (explanations + i), 1 << j))).collect();
        Finding { name: i.to_string(), given }
    };
    let case = Case {
        explanations: (0..explanations)
            .map(|j| Explanation { name: j.to_string(), probability: given(1 << j, 0) })
            .collect(),
        unlisted: Some(mass(&|cell| cell % (1 << explanations) == 0) / mass(&|_| true)),
        findings: (0..findings).map(finding).collect(),
        ..Case::default()
    };
    (case, (0..explanations).map(|j| given(1 << j, all_found)).collect())
}

#[test]
fn the_bounds_hold_on_random_joint_distributions() {
    let (mut rng, mut telling) = (StdRng::seed_from_u64(17), 0);
    for _ in 0..5000 {
        let (case, truths) = random_world(&mut rng);
        for (each, truth) in weigh::weigh(&case).unwrap().explanations.iter().zip(truths) {
            assert!(
                each.at_least <= truth + 1e-12 && truth <= each.at_most + 1e-12,
                "{each:?} {truth}"
            );
            telling += usize::from(!case.findings.is_empty() && each.at_least > 0.5);
        }
    }
    assert!(telling > 1000, "only {telling} bounds said much");
}

#[test]
fn mistakes_in_a_case_are_named() {
    let cases = [
        ("BIAS", "bais", "no explanation is called \"bais\""),
        ("\"picking\", p", "\"Bias\", p", "two explanations"),
        ("= 0.18", "= 18", "from 0 to 1, not 18"),
        ("= 0.18", "= 0.08", "nowhere"),
        ("unlisted = 0.02", "unlistd = 0.02", "line 2: unknown field `unlistd`"),
        ("\"30%\"", "true", "a probability is a number"),
        ("real = 0.9", "real = nan", "from 0 to 1"),
        ("unlisted = 0.02", "study = { result = 'P < 0.05' }", "[study]: a bound"),
        (WORKED, "", "no explanations"),
    ];
    for (right, wrong, reason) in cases {
        let error =
            repliq::weigh(&WORKED.replacen(right, wrong, 1), &Default::default()).unwrap_err();
        assert!(error.message.contains(reason) && error.help.is_some(), "{error}");
    }
}

#[test]
fn a_study_says_which_question_its_probability_answers() {
    let statement = |case: &str| weighed(case).statement.unwrap();
    assert_eq!(statement(STARTER_CASE), "The true hazard ratio is below 1");
    let ranged = STARTER_CASE.replace("[study]", "[study]\nrange = '..0.9'");
    assert_eq!(statement(&ranged), "The true hazard ratio is 0.9 or less");
}
