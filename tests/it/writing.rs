//! When an answer or a file cannot be written, nothing is lost and the command does not succeed.

use std::fs;
use std::path::Path;
use std::process::{Command, Output, Stdio};

use crate::support::project_file;

const PRINTING: [&str; 11] = [
    "z=2",
    "z=2 --json",
    "plan replication z=2 --protocol",
    "weigh --starter",
    "weigh \"$EXAMPLES\"/kidney.toml --bound",
    "scan \"$EXAMPLES\"/abstract.txt",
    "scan \"$EXAMPLES\"/abstract.txt --html",
    "table \"$EXAMPLES\"/findings.csv --format xlsx",
    "schema",
    "completions bash",
    "--help",
];

fn shell(folder: &Path, script: &str, stdout: impl Into<Stdio>) -> Output {
    let mut shell = Command::new("sh");
    shell.args(["-c", script]).current_dir(folder).stdout(stdout);
    shell.env("REPLIQ", env!("CARGO_BIN_EXE_repliq")).env("EXAMPLES", project_file("examples"));
    shell.output().unwrap()
}

fn closed_pipe() -> std::io::PipeWriter {
    std::io::pipe().unwrap().1
}

#[test]
fn a_full_disk_is_a_failure_and_a_closed_pipe_is_not() {
    let folder = tempfile::tempdir().unwrap();
    for args in PRINTING {
        let full = shell(folder.path(), &format!("\"$REPLIQ\" {args} >/dev/full"), Stdio::null());
        assert_eq!(full.status.code(), Some(1), "{args}");
        assert!(String::from_utf8(full.stderr).unwrap().contains("could not write"), "{args}");
        let closed = shell(folder.path(), &format!("\"$REPLIQ\" {args}"), closed_pipe());
        assert!(closed.status.success() && closed.stderr.is_empty(), "{args}: {closed:?}");
    }
}

#[test]
fn a_figure_is_saved_though_the_reader_has_left() {
    for args in ["z=2", "scan \"$EXAMPLES\"/abstract.txt", "table \"$EXAMPLES\"/findings.csv"] {
        let folder = tempfile::tempdir().unwrap();
        let done = shell(folder.path(), &format!("\"$REPLIQ\" {args} --plot a.svg"), closed_pipe());
        assert!(done.status.success() && folder.path().join("a.svg").exists(), "{args}");
    }
}

#[test]
fn a_file_that_runs_out_of_room_leaves_the_old_one() {
    let old = fs::read(project_file("crates/core/src/track/records/general.json")).unwrap();
    let writing = [
        ("z=2 --plot", "a.svg"),
        ("scan \"$EXAMPLES\"/abstract.txt -o", "a.html"),
        ("calibrate \"$EXAMPLES\"/ab-tests.csv --fit", "a.json"),
    ];
    // Past the limit a write kills the program or, if that signal is ignored, fails.
    for (trap, status) in [("", None), ("trap '' XFSZ;", Some(2))] {
        for (args, name) in writing {
            let folder = tempfile::tempdir().unwrap();
            fs::write(folder.path().join(name), &old).unwrap();
            let script = format!("{trap} ulimit -c 0; ulimit -f 1; exec \"$REPLIQ\" {args} {name}");
            assert_eq!(
                shell(folder.path(), &script, Stdio::null()).status.code(),
                status,
                "{args}"
            );
            assert_eq!(fs::read(folder.path().join(name)).unwrap(), old, "{args}");
        }
    }
}
