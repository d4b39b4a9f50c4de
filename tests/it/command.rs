//! The command's own behaviour: streams, colour, help, completions and the JSON Schema.

use std::fs;

use crate::support::{json, project_file, refusal, repliq};

fn stdout(command: &mut assert_cmd::Command) -> String {
    String::from_utf8(command.assert().success().stderr("").get_output().stdout.clone()).unwrap()
}

#[test]
fn the_word_assess_may_be_left_out_and_values_may_be_negative() {
    let result = "-2.5 mmHg (95% CI -4.1 to -0.9)";
    let answer = json(&["--range", "-3..-1", result, "--null", "−0,5", "--relative-size", "inf"]);
    assert_eq!(
        answer,
        json(&["assess", result, "--range=-3..-1", "--null=-0.5", "--relative-size=Inf"])
    );
    assert_eq!(answer["repeat"]["relative_size"], "inf");
    assert_eq!(answer["llewelyn"]["same_sign"], answer["llewelyn"]["true_direction"]);
}

#[test]
fn a_refusal_points_at_the_place() {
    let message = refusal(&["χ²(1) = 4.1, n = 0"]);
    assert!(message.contains("  χ²(1) = 4.1, n = 0\n                   ^\n"), "{message}");
    assert!(refusal(&["z = 2", "--alpha", "5"]).starts_with("error: --alpha: "));
    assert!(refusal(&["z = 2", "--range", "1-2"]).contains("0.8..1.25"));
    assert!(refusal(&[]).contains("Examples:"));
}

#[test]
fn colour_is_for_terminals() {
    assert!(!stdout(&mut repliq(&["z = 2"])).contains('\x1b'));
    assert!(
        stdout(repliq(&["z = 2"]).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"))
            .contains('\x1b')
    );
}

#[test]
fn the_examples_in_the_help_work() {
    let help = stdout(&mut repliq(&["--help"]));
    let examples: Vec<&str> =
        help.lines().filter_map(|line| line.strip_prefix("  repliq ")).collect();
    assert!(examples.len() >= 5);
    // Examples may write files.
    let folder = tempfile::tempdir().unwrap();
    fs::copy(project_file("examples/crossover.csv"), folder.path().join("crossover.csv")).unwrap();
    for example in examples {
        let quoted_or_words = |(i, part): (usize, &'_ str)| match i % 2 {
            1 => vec![part.to_owned()],
            _ => part.split_whitespace().map(str::to_owned).collect(),
        };
        let args = example.split('"').enumerate().flat_map(quoted_or_words);
        repliq(&[]).args(args).current_dir(&folder).assert().success();
    }
}

#[test]
fn shells_get_completions() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(stdout(&mut repliq(&["completions", shell])).contains("relative-size"), "{shell}");
    }
}

#[test]
fn the_published_schema_is_current() {
    let published = fs::read_to_string(project_file("docs/answer.schema.json")).unwrap();
    assert!(
        stdout(&mut repliq(&["schema"])) == published,
        "run: repliq schema > docs/answer.schema.json"
    );
}
