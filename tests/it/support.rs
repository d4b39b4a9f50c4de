//! What the test modules share.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

pub fn repliq(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_repliq"));
    command.args(args).env_remove("CLICOLOR_FORCE");
    command
}

/// The JSON that the command answers with.
pub fn json(args: &[&str]) -> Value {
    serde_json::from_slice(&repliq(args).arg("--json").assert().success().get_output().stdout)
        .unwrap()
}

/// What the command says when it refuses, which it must do with status 2 and no answer.
pub fn refusal(args: &[&str]) -> String {
    String::from_utf8(repliq(args).assert().code(2).stdout("").get_output().stderr.clone()).unwrap()
}

#[track_caller]
pub fn assert_close(actual: f64, expected: f64, relative: f64, what: impl std::fmt::Debug) {
    let close = actual == expected || (actual - expected).abs() <= relative * expected.abs();
    assert!(close, "{what:?}: {actual:e} is not within {relative:e} of {expected:e}");
}

/// A file of the project.
pub fn project_file(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// A file of reference data, which is kept beside the project and may be absent.
pub fn shared_file(path: &str) -> Option<PathBuf> {
    let path = project_file("../shared").join(path);
    if !path.exists() {
        eprintln!("skipped: {} is not there", path.display());
    }
    path.exists().then_some(path)
}

/// A row of a CSV file, by column name.
#[derive(Debug)]
pub struct Row(HashMap<String, String>);

impl Row {
    pub fn text(&self, column: &str) -> &str {
        &self.0[column]
    }

    /// NaN where the cell holds no number.
    pub fn number(&self, column: &str) -> f64 {
        self.text(column).parse().unwrap_or(f64::NAN)
    }
}

pub fn rows(path: &Path) -> Vec<Row> {
    csv::Reader::from_path(path).unwrap().deserialize().map(|row| Row(row.unwrap())).collect()
}

/// The library's options for flags that are written as on the command line.
pub fn options(flags: &str) -> repliq::AssessOptions {
    #[derive(clap::Parser)]
    struct Flags {
        #[command(flatten)]
        options: repliq::AssessOptions,
    }
    <Flags as clap::Parser>::parse_from(["repliq"].into_iter().chain(flags.split_whitespace()))
        .options
}

/// The library's answer, which must not be a refusal.
#[track_caller]
pub fn answer(result: &str, flags: &str) -> repliq::Answer {
    repliq::assess(result, &options(flags))
        .unwrap_or_else(|error| panic!("{result} {flags}: {error}"))
}

/// The number at `path`, such as `llewelyn/same_sign`, in the library's answer.
#[track_caller]
pub fn assessed(result: &str, flags: &str, path: &str) -> f64 {
    let answer = serde_json::to_value(answer(result, flags)).unwrap();
    let number = answer.pointer(&format!("/{path}")).and_then(Value::as_f64);
    number.unwrap_or_else(|| panic!("{result} {flags}: no number at {path}"))
}
