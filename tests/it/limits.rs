//! The limits in docs/limits.md, with 2 GB of memory. The readers' own tests cover tables and documents.

use std::fs;
use std::process::{Command, Output};

use repliq::request::Request;

use crate::support::project_file;

/// A row of the page, the most that it allows, a word of the refusal, and a script for a size `$N`.
/// Where the most takes too long for a test, `ANSWERED` is all that is tried below it.
const LIMITS: [(&str, u64, &str, &str); 17] = [
    ("result | ±1e150", 150, "1e150", r#"repliq "b = 1e$N, SE = 1e149""#),
    ("errors | ±1e15", 15, "1e15", r#"repliq "z = 1e$N""#),
    ("freedom | 1e10", 10_000_000_000, "1e10", r#"repliq "t($N) = 2""#),
    ("±1e100", 100, "1e100", "repliq diagnose 1e$N --sd 1e99"),
    ("1e12", 1_000_000_000_000, "1e12", "repliq plan study --design survival --size $N"),
    (
        "30,000 subjects",
        30_000,
        "30,000",
        "repliq plan study --design two-proportions --control 0.01 --treated 0.02 --method exact --size $N",
    ),
    ("result | 2,000 bytes", 2000, "2000 bytes", r#"repliq "$(printf %${N}s z=2)""#),
    ("1,000,001 points", 1_000_001, "1000001 points", "repliq 5/10 --grid $N"),
    (
        "10,001 weights",
        10_001,
        "10001 rows",
        "seq -f %g,1 -1 $((N - 2)) | sed '1i value,weight' >w.csv; repliq b=1,SE=1 --prior w.csv",
    ),
    (
        "1,000 sizes",
        1000,
        "1000 sizes",
        "repliq plan study --design survival --effect 0.7 --size $(seq -s, $N)",
    ),
    (
        "100,000 studies",
        100_000,
        "100000 studies",
        "(echo estimate,se; echo NA,NA; yes 1,1 | head -n $((N - 1))) | repliq pool -",
    ),
    ("pool | 128 MB", 128 << 20, "128 MB", "(echo z=1; yes '#') | head -c $N | repliq pool -"),
    (
        "5,000,000 pairs",
        5_000_000,
        "5000000 pairs",
        "(echo z,rep_z; yes 2,1 | head -n $N) | repliq calibrate -",
    ),
    (
        "1,000 groups",
        1000,
        "1000 groups",
        "(echo z,rep_z,group; seq -f 2,1,g%g $N) | repliq calibrate -",
    ),
    (
        "1,000 explanations",
        1000,
        "1000 explanations",
        r#"printf '[[explanation]]\nname="%s"\nprobability=0\n' $(seq $N) | repliq weigh -"#,
    ),
    (
        "case | 2,000 bytes",
        2000,
        "2000 bytes",
        r#"printf "[[explanation]]\nname='%${N}s'\nprobability=1" A | repliq weigh -"#,
    ),
    (
        "file | 4 MB",
        4 << 20,
        "4 MB",
        "(repliq weigh --starter; yes '#') | head -c $N | repliq weigh -",
    ),
];
const ANSWERED: u64 = 20_000;

fn run(script: &str, size: u64) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("ulimit -v 2097152; repliq() {{ \"$REPLIQ\" \"$@\"; }}; {script}");
    let mut shell = Command::new("sh");
    shell.env("REPLIQ", env!("CARGO_BIN_EXE_repliq")).env("N", size.to_string());
    shell.args(["-c", &script]).current_dir(&folder).output().unwrap()
}

#[test]
fn each_limit_is_stated_and_kept() {
    let page = fs::read_to_string(project_file("docs/limits.md")).unwrap();
    for (row, most, cause, script) in LIMITS {
        assert!(page.contains(row), "the page lacks {row}");
        let is_long =
            ["points", "studies", "128 MB", "pairs"].iter().any(|unit| row.ends_with(unit));
        let within = run(script, if is_long { ANSWERED } else { most });
        assert!(within.status.success(), "{row}: {}", String::from_utf8_lossy(&within.stderr));
        let past = run(script, most + 1);
        let message = String::from_utf8_lossy(&past.stderr);
        assert!(past.status.code() == Some(2) && message.contains(cause), "{row}: {message}");
    }
}

#[test]
fn deep_nesting_is_refused_before_the_stack_runs_out() {
    let deep = "[".repeat(1_000_000);
    let case = repliq::weigh(&format!("lead = {deep}"), &Default::default());
    assert!(case.unwrap_err().message.contains("recursion"));
    let request = Request::from_json(&format!(r#"{{"inputs": {deep}"#));
    assert!(request.unwrap_err().message.contains("recursion"));
    let record = format!(r#"{{"format": "repliq track record", "version": 1, "edges": {deep}}}"#);
    assert!(repliq::typed::track(&record).is_err());
}

#[test]
fn a_long_label_does_not_widen_every_row() {
    let script = r#"(echo study,estimate,se; printf "A%0${N}d,1,1\n" 1; yes B,1,1 | head -n 19) | repliq pool -"#;
    let printed = run(script, 100_000);
    assert!(printed.status.success() && printed.stdout.len() < 400_000, "{:?}", printed.status);
}
