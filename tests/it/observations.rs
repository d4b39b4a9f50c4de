//! Raw observations. The expected values are R's `t.test` on Student's sleep data.

use serde_json::Value;

use crate::support::{assert_close, repliq};

const FIRST: [f64; 10] = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0];
const SECOND: [f64; 10] = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];

fn table(header: &str, row: impl Fn(usize, f64, f64) -> String) -> String {
    (0..10).fold(header.to_owned(), |text, i| text + &row(i, FIRST[i], SECOND[i]) + "\n")
}

fn answer(file: &str, flags: &[&str]) -> Value {
    let run = repliq(&["--data", "-", "--json"]).args(flags).write_stdin(file).assert().success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

fn p(file: &str, flags: &[&str]) -> f64 {
    answer(file, flags)["read"]["p"].as_f64().unwrap()
}

fn refusal(file: &str, flags: &[&str]) -> String {
    let run = repliq(&["--data", "-"]).args(flags).write_stdin(file).assert().code(2);
    String::from_utf8(run.get_output().stderr.clone()).unwrap()
}

#[test]
fn one_sample_however_it_is_typed() {
    for file in [
        table("", |_, a, _| format!("{a}")),
        table("Sleep gained\n\nhours\n", |_, a, _| format!("{a:.1}\n").replace('.', ",")),
        table("patient,hours\n", |i, a, _| format!("P{i},{a}")),
        table("patient,hours\n", |i, a, _| format!("P{i},{a}")) + "Mean,0.75\nSD,1.79\n",
        FIRST.map(|value| value.to_string()).join(" "),
        FIRST.map(|value| value.to_string()).join(", "),
    ] {
        assert_close(p(&file, &[]), 0.21759778006844, 1e-10, &file);
    }
}

#[test]
fn two_columns_need_their_design() {
    let file = table("drug 1;drug 2\n", |_, a, b| format!("{a};{b}"));
    assert_close(p(&file, &["--paired"]), 0.002832890197384, 1e-10, "paired");
    assert_close(p(&file, &["--unpaired"]), 0.079394140187358, 1e-10, "Welch");
    let reversed = answer(&file, &["--paired", "--columns", "Drug 2,1"]);
    assert_close(reversed["read"]["estimate"].as_f64().unwrap(), 1.58, 1e-12, "order");
    assert!(refusal(&file, &[]).contains("--paired or --unpaired"));
    assert!(refusal(&file, &["--columns", "drug 3"]).contains("the table has `drug 1`, `drug 2`"));
}

#[test]
fn a_column_of_labels_makes_two_groups() {
    let file = table("arm,hours\n", |_, a, b| format!("old,{a}\nNew,{b}")) + "new,NA\n";
    let grouped = answer(&file, &["--group-by", "arm"]);
    assert_close(grouped["read"]["p"].as_f64().unwrap(), 0.079394140187358, 1e-10, "Welch");
    assert_eq!(grouped["notes"][0]["code"], "missing_observations");
    assert!(refusal(&file, &[]).contains("may mark two groups"));
    assert!(
        refusal(&(file + "third,1\n"), &["--group-by", "arm"]).contains("must hold two labels")
    );
}

#[test]
fn bad_data_are_refused_with_their_place() {
    assert!(refusal("x\n1\n2\nthree\n4\n", &[]).contains("line 4"));
    assert!(refusal("x\n1\n", &[]).contains("at least two observations"));
    assert!(refusal("x\n3\n3\n3\n", &[]).contains("standard deviation must be above 0"));
}

#[test]
fn zeros_and_ones_are_counts_and_an_id_is_no_observation() {
    let file = "id,arm,died\n1,a,1\n2,a,0\n3,a,0\n4,b,1\n5,b,1\n6,b,0\n";
    for (flags, typed) in [(["--group-by", "arm"], "1/3 vs 2/3"), (["--columns", "died"], "3/6")] {
        assert_eq!(answer(file, &flags)["llewelyn"], crate::support::json(&[typed])["llewelyn"]);
    }
}
