//! Runs every `console` block of the README and the manual, and compares what it prints.
//!
//! Each page runs in a scratch folder that holds a copy of `examples/`. A line of `...` stands for
//! any lines. `REPLIQ_UPDATE_MANUAL=1` writes the present output into the pages that differ.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::support::project_file;

/// Whether `actual` is `expected`, where a line of `...` stands for any lines.
fn matches(expected: &[&str], actual: &[&str]) -> bool {
    match expected.split_first() {
        None => actual.is_empty(),
        Some((&"...", rest)) => (0..=actual.len()).any(|skipped| matches(rest, &actual[skipped..])),
        Some((line, rest)) => actual.first() == Some(line) && matches(rest, &actual[1..]),
    }
}

fn run(command: &str, folder: &Path) -> String {
    let binaries = Path::new(env!("CARGO_BIN_EXE_repliq")).parent().unwrap();
    let path = format!("{}:{}", binaries.display(), env::var("PATH").unwrap());
    let script = format!("exec 2>&1; {command}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).env("PATH", path).env_remove("CLICOLOR_FORCE").current_dir(folder);
    String::from_utf8(shell.output().unwrap().stdout).unwrap()
}

/// The page with each command's present output, and the number of commands.
fn refreshed(page: &str, folder: &Path) -> (String, usize) {
    let (mut result, mut commands, mut in_console) = (Vec::new(), 0, false);
    let mut lines = page.lines().peekable();
    while let Some(line) = lines.next() {
        result.push(line.to_owned());
        if line.starts_with("```") {
            in_console = line == "```console";
        }
        let Some(command) = line.strip_prefix("$ ").filter(|_| in_console) else { continue };
        let mut command = command.to_owned();
        while let Some(more) = lines.next_if(|_| command.ends_with('\\')) {
            result.push(more.to_owned());
            command = format!("{command}\n{more}");
        }
        let is_output = |line: &&str| !line.starts_with("$ ") && !line.starts_with("```");
        let expected: Vec<&str> = std::iter::from_fn(|| lines.next_if(is_output)).collect();
        let printed = run(&command, folder);
        let actual: Vec<&str> = printed.lines().collect();
        let kept = if matches(&expected, &actual) { expected } else { actual };
        result.extend(kept.into_iter().map(str::to_owned));
        commands += 1;
    }
    (result.join("\n") + "\n", commands)
}

fn pages() -> Vec<PathBuf> {
    let manual = fs::read_dir(project_file("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = manual.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.chain([project_file("README.md")]).collect()
}

#[test]
#[cfg(unix)]
fn examples_print_what_the_manual_shows() {
    let (mut stale, mut commands) = (Vec::new(), 0);
    for path in pages() {
        let folder = tempfile::tempdir().unwrap();
        run(&format!("cp -R '{}' .", project_file("examples").display()), folder.path());
        let page = fs::read_to_string(&path).unwrap();
        let (fresh, count) = refreshed(&page, folder.path());
        commands += count;
        if let Some((shown, printed)) = page.lines().zip(fresh.lines()).find(|(a, b)| a != b) {
            stale.push(format!("{}\n  shows:  {shown}\n  prints: {printed}", path.display()));
            if env::var_os("REPLIQ_UPDATE_MANUAL").is_some() {
                fs::write(&path, fresh).unwrap();
            }
        }
    }
    assert!(commands > 0, "no example was found");
    assert!(stale.is_empty(), "{}", stale.join("\n"));
}
