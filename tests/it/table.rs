//! `repliq table`, as a command.

use std::fs;
use std::io::{Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};

use crate::support::{assert_close, json, repliq, rows, shared_file};

const GOOD: &str = "Title\n\nstudy,p\nA,0.03\nB,oops\n";

fn table(folder: &Path, args: &[&str]) -> assert_cmd::assert::Assert {
    repliq(&["table"]).args(args).current_dir(folder).assert()
}

fn folder_with(name: &str, content: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), content).unwrap();
    folder
}

#[test]
fn every_format_carries_the_same_answers() {
    let folder = folder_with("in.csv", GOOD);
    let expected = json(&["P = 0.03", "--alpha", "0.01", "--track", "trials"]);
    for between in ["a.tsv", "a.csv.gz", "a.xlsx", "a.parquet"] {
        table(folder.path(), &["in.csv", "-o", between, "--add", "prob_same_sign"]).success();
        table(folder.path(), &[between, "-o", "out.csv", "--alpha", "0.01", "--track", "trials"])
            .success();
        let rows = rows(&folder.path().join("out.csv"));
        for (column, path) in [
            ("prob_same_sign", "/llewelyn/same_sign"),
            ("prob_significant", "/llewelyn/significant"),
            ("track_significant", "/track_record/significant"),
        ] {
            let expected = expected.pointer(path).unwrap().as_f64().unwrap();
            assert_close(rows[0].number(column), expected, 1e-13, (between, column));
        }
        assert_eq!(
            (rows.len(), rows[1].text("p"), rows[1].text("prob_significant")),
            (2, "oops", "")
        );
    }
}

#[test]
fn a_failed_run_leaves_the_output_as_it_was() {
    let folder = folder_with("out.csv", "old");
    fs::write(folder.path().join("in.csv"), GOOD).unwrap();
    fs::write(folder.path().join("bad.csv"), "p\nNA\n2\n").unwrap();
    table(folder.path(), &["in.csv", "-o", "out.csv", "--strict"]).code(2);
    table(folder.path(), &["bad.csv", "-o", "out.csv"]).code(2);
    assert_eq!(fs::read_to_string(folder.path().join("out.csv")).unwrap(), "old");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 3);
}

fn spawn(args: &[&str], folder: &Path) -> std::process::Child {
    let mut command = Command::new(env!("CARGO_BIN_EXE_repliq"));
    command.arg("table").args(args).current_dir(folder);
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

fn long_table() -> String {
    format!("id,p\n{}", format!("{},0.5\n", "x".repeat(200)).repeat(5000))
}

#[test]
fn a_killed_run_leaves_the_output_as_it_was() {
    let folder = folder_with("out.csv", "old");
    let mut child = spawn(&["-", "-o", "out.csv"], folder.path());
    // This is more than a pipe holds, so the run is under way when it returns.
    child.stdin.as_mut().unwrap().write_all(long_table().as_bytes()).unwrap();
    child.kill().unwrap();
    child.wait().unwrap();
    assert_eq!(fs::read_to_string(folder.path().join("out.csv")).unwrap(), "old");
    #[cfg(target_os = "linux")]
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_a_failure_in_every_format() {
    let rows = (1..1000).fold("z\n".to_owned(), |file, z| format!("{file}1.{z}\n"));
    let folder = folder_with("in.csv", &rows);
    let run = |line: String| {
        let mut shell = Command::new("sh");
        shell.args(["-c", &line, env!("CARGO_BIN_EXE_repliq")]).current_dir(&folder);
        let output = shell.output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert!(matches!(output.status.code(), Some(1 | 2)) && said.contains(" write "), "{said}");
    };
    for format in ["csv", "csv.gz", "jsonl", "xlsx", "parquet"] {
        let path = folder.path().join(format!("out.{format}"));
        fs::write(&path, "old").unwrap();
        run(format!("\"$0\" table in.csv --format {format} > /dev/full"));
        // With the signal ignored, a write past the limit fails as one to a full disk does.
        run(format!("trap '' XFSZ; ulimit -f 4; \"$0\" table in.csv -o out.{format}"));
        assert_eq!(fs::read_to_string(path).unwrap(), "old");
    }
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 6);
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let folder = folder_with("in.csv", &long_table());
    let mut child = spawn(&["in.csv"], folder.path());
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
}

#[test]
fn writing_over_the_input_keeps_all_of_it() {
    let folder = folder_with("in.csv", GOOD);
    table(folder.path(), &["in.csv", "-o", "./in.csv", "--add", "status"]).success();
    let written = fs::read_to_string(folder.path().join("in.csv")).unwrap();
    assert!(
        written.starts_with("Title\n\nstudy,p,repliq_status\nA,0.03,ok\nB,oops,unreadable"),
        "{written}"
    );
}

#[test]
fn real_spreadsheets_are_answered() {
    let rpp = ["result=Test.statistic.O", "p=Reported.P.value.O"];
    for (file, sheet, columns, expected) in [
        ("market-findings.csv", None, &[][..], (103, 103)),
        ("rpp-master.csv", None, &rpp, (150, 168)),
        ("rpp-master.xlsx", None, &rpp, (150, 168)),
        ("cancer-biology.xlsx", Some("Outcome level data"), &["p=Original p value"], (135, 188)),
    ] {
        let Some(path) = shared_file(&format!("files/{file}")) else { continue };
        let mut options =
            repliq::TableOptions { sheet: sheet.map(Into::into), ..Default::default() };
        options.annotate.column = columns.iter().map(|&column| column.into()).collect();
        let folder = tempfile::tempdir().unwrap();
        let tally = repliq::table(path, folder.path().join("out.csv"), &options).unwrap().tally;
        assert_eq!((tally.answered(), tally.rows), expected, "{file}");
    }
}

#[test]
fn a_screen_of_nil_effects_is_named_as_one() {
    for (shift, is_named) in [(0.0, true), (2.0, false)] {
        let z = |row| shift + repliq_math::normal::quantile(f64::from(row) / 1000.0);
        let rows: String = (1..1000).map(|row| format!("{}\n", z(row))).collect();
        let run = repliq(&["table", "-"]).write_stdin(format!("z\n{rows}")).output().unwrap();
        assert_eq!(String::from_utf8(run.stderr).unwrap().contains("Most rows look"), is_named);
    }
}
