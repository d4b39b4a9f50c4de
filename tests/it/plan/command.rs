//! `repliq plan` as it is typed.

use serde_json::Value;

use crate::support::{json, refusal};

fn words(command: &str) -> Vec<&str> {
    ["plan"].into_iter().chain(command.split(' ')).collect()
}

#[test]
fn the_json_has_its_stable_names() {
    let total = &json(&words("study --effect 1.96 --sd 10 --design crossover --known-sd"))["total"];
    assert_eq!(
        ["power", "first_study", "replication"].map(|name| total[name].as_u64()),
        [205, 409, 613].map(Some)
    );
    let models = &json(&words("replication z=2.5 --target 0.9"))["models"];
    assert_eq!(models["llewelyn"]["relative_size"], Value::Null);
    assert!(models["llewelyn"]["ceiling"].as_f64() < Some(0.9));
    assert!(models["predictive"]["relative_size"].as_f64() > Some(1.0));
}

#[test]
fn shares_may_be_in_per_cent_and_an_allocation_a_ratio() {
    let plan = |options| json(&words(&format!("study --design two-proportions {options}")));
    assert_eq!(
        plan("--control 2.9% --treated 1% --target 90% --dropout 15% --allocation 3:2"),
        plan("--control 0.029 --treated 0.01 --target 0.9 --dropout 0.15 --allocation 1.5")
    );
}

#[test]
fn what_cannot_be_planned_is_explained() {
    let cases = [
        ("study --design parallel --effect 0 --sd 1", "whatever the size"),
        ("study --design parallel --effect 1 --sd 10 --null 3", "falls short of 3"),
        ("study --design survival --effect 1", "whatever the size"),
        ("study --design two-proportions --control 0.3 --treated 0.3", "whatever the size"),
        ("study --design parallel --effect -3 --sd 1 --margin -2", "above the margin, -2"),
        ("study --design survival --effect 1.3 --margin 1.3", "below the margin, 1.3"),
        ("study --design two-proportions --control 0.3 --treated 0.2 --margin -0.1", "the margin"),
        ("study --design parallel --effect 1 --sd 1 --margin 0", "no loss"),
        ("study --design parallel --effect 1 --sd 1 --target 0.025", "needs no study"),
        ("study --design parallel --effect 1 --sd 1 --target 0.05 --one-sided", "needs no study"),
        ("study --design parallel --effect 1 --sd 1 --target 80", "0.8 for an 80%"),
        ("study --design parallel --effect 1e-9 --sd 1", "more than 1e12"),
        ("study --design parallel --effect 1", "--sd"),
        ("study --design parallel --effect inf --sd 1", "finite"),
        ("study --design parallel --sd 1", "needs an effect"),
        ("study --design parallel --effect 1 --sd 1 --size 3", "2 in each group"),
        ("study --design parallel --effect 1 --sd 1 --size 10.5", "whole number"),
        ("study --design parallel --effect 1 --sd 1 --allocation 0:1", "2:1"),
        ("study --design crossover --effect 1 --sd 1 --allocation 2", "no use"),
        ("study --design survival --effect 0.7 --dropout 0.1", "--event-rate"),
        ("study --design survival --effect 0.7 --method exact", "no exact method"),
        ("study --design proportion --effect 70 --null 0.5", "at most 1"),
        ("study --design survival --effect 0.7 --known-sd", "no SD"),
        ("study --design cluster --effect 1", "two-proportions"),
        ("study --effect 1 --sd 1", "--design"),
        ("replication z=2 --same-sign --target 0.5", "needs no study"),
        ("replication F(2,92)=3.13 --same-sign", "no sign"),
        ("replication z=2 --pooled 0.4", "between 0.5 and 1"),
        ("replication z=2 --original-size 0", "at least 1"),
    ];
    for (command, explanation) in cases {
        let message = refusal(&words(command));
        assert!(message.contains(explanation), "{command}: {message}");
    }
}

#[test]
fn doubtful_plans_carry_a_note() {
    let cases = [
        ("study --design parallel --effect 1 --sd 1 --target 0.05", "target_within_level"),
        (
            "study --design two-proportions --control 0.001 --treated 0.1 --method arcsine",
            "approximation_overstates",
        ),
        ("replication z=6 --original-size 40", "small_replication"),
        ("replication 30/100 --original-size 40", "size_disagrees"),
    ];
    for (command, code) in cases {
        let notes = &json(&words(command))["notes"];
        assert!(
            notes.as_array().unwrap().iter().any(|note| note["code"] == code),
            "{command}: {notes}"
        );
    }
}

#[test]
fn a_comma_in_a_count_marks_thousands() {
    let plan = |size: &str| json(&words(&format!("replication z=3 --original-size {size}")));
    assert_eq!(plan("2,400"), plan("2400"));
    assert!(refusal(&words("replication z=3 --original-size 2,4")).contains("whole"));
}
