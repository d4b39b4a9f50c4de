//! `tests/cases.json`, through a request and through the command line. Python, R and the page are
//! tested against the same file.

use std::fs;

use repliq::ErrorCode;
use repliq::request::{Input, Kind, Options, Request, commands, reply};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::{self, assert_close, project_file};

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Case {
    command: String,
    inputs: Vec<Input>,
    options: Options,
    /// Values by their paths in the answer.
    #[serde(default)]
    expect: Options,
    /// Words of the refusal, if there is no answer.
    refused: Option<String>,
}

impl Case {
    fn all() -> Vec<Self> {
        serde_json::from_slice(&fs::read(project_file("tests/cases.json")).unwrap()).unwrap()
    }

    fn request(&self) -> Request {
        let (command, inputs) = (self.command.clone(), self.inputs.clone());
        Request { command, inputs, options: self.options.clone(), ..Request::default() }
    }

    fn arguments(&self) -> Vec<String> {
        let command = self.command.replace("_data", " --data").replace('_', " ");
        let inputs = self.inputs.iter().map(|input| match input {
            Input::Text(text) => text.clone(),
            Input::Path { path } => path.display().to_string(),
            other => panic!("{other:?} has no form on the command line"),
        });
        let flags = self.options.iter().map(|(name, value)| {
            let flag = format!("--{}", name.replace('_', "-"));
            match value {
                Value::Bool(true) => flag,
                Value::Array(items) => {
                    let items: Vec<String> = items.iter().map(typed).collect();
                    format!("{flag}={}", items.join(if name == "range" { ".." } else { "," }))
                }
                _ => format!("{flag}={}", typed(value)),
            }
        });
        command.split(' ').map(String::from).chain(inputs).chain(flags).collect()
    }
}

fn typed(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        _ => value.to_string(),
    }
}

/// The command gives a line for each result, and leaves out a null `line`.
fn scanned(arguments: &[&str]) -> Value {
    let printed = support::repliq(arguments).arg("--json").output().unwrap().stdout;
    let lines = serde_json::Deserializer::from_slice(&printed).into_iter::<Options>();
    lines
        .map(|line| {
            line.unwrap().into_iter().chain([("line".into(), Value::Null)]).collect::<Value>()
        })
        .collect()
}

#[test]
fn requests_and_the_command_line_give_the_expected_answers() {
    for case in Case::all() {
        let arguments = case.arguments();
        let arguments: Vec<&str> = arguments.iter().map(String::as_str).collect();
        let outcome = case.request().run();
        if let Some(words) = &case.refused {
            assert!(outcome.unwrap_err().message.contains(words), "{case:?}");
            assert!(support::refusal(&arguments).contains(words), "{case:?}");
            continue;
        }
        let response = outcome.unwrap();
        let answer: Value = serde_json::from_str(&response.answer).unwrap();
        if case.command == "scan" {
            assert_eq!(answer["results"], scanned(&arguments));
        } else {
            assert_eq!(answer, support::json(&arguments), "{case:?}");
            support::repliq(&arguments).assert().stdout(response.report.to_string());
        }
        assert!(!case.expect.is_empty(), "{case:?}");
        for (path, expected) in &case.expect {
            let actual = answer.pointer(&format!("/{}", path.replace('.', "/"))).expect(path);
            match actual.as_f64().zip(expected.as_f64()) {
                Some((actual, expected)) => assert_close(actual, expected, 1e-10, (path, &case)),
                None => assert_eq!(actual, expected, "{path} of {case:?}"),
            }
        }
    }
}

#[test]
fn every_command_has_a_case() {
    let cases = Case::all();
    // A table's answer is a file, which its own tests compare.
    for command in commands().iter().filter(|command| command.name != "table") {
        assert!(cases.iter().any(|case| case.command == command.name), "{}", command.name);
    }
}

fn send(request: &Value) -> Value {
    let outcome = Request::from_json(&request.to_string()).and_then(|request| request.run());
    serde_json::from_str(&reply(outcome)).unwrap()
}

fn assess(options: Value) -> Value {
    send(&json!({"command": "assess", "inputs": ["b = 2, SE = 1"], "options": options}))
}

#[test]
fn options_may_be_values_or_typed_text() {
    let values = assess(json!({"range": [-0.5, null], "relative_size": 2, "grid": 101.0}));
    let typed = assess(json!({"range": "−0.5..", "relative-size": "2", "grid": "101"}));
    assert_eq!(values, typed);
    assert_eq!(values["answer"]["range"]["low"], -0.5);
    assert_eq!(values["blocks"][0]["kind"], "paragraph");
    assert_eq!(assess(json!({"alpha": null, "explain": false})), assess(json!({})));
    for value in [1.234, 1e-300, -1e5 / 7.0, 100.0, 0.1 + 0.2] {
        assert_eq!(assess(json!({"null": value}))["answer"]["read"]["null"], value);
    }
    let record = repliq::typed::track("trials").unwrap().to_json();
    assert_eq!(assess(json!({"track": record}))["answer"]["track_record"]["pairs"], 1444);
}

#[test]
fn a_refused_option_is_named_with_a_form_that_works() {
    let refusals = [
        ("alpha", json!("often")),
        ("alpha", json!(2)),
        ("alpha", json!([0.1, 0.2])),
        ("alpha", json!(true)),
        ("grid", json!(10.5)),
        ("known_sd", json!("yes")),
        ("range", json!([1, 2, 3])),
        ("range", json!([null, null])),
        ("contrast", json!("hazard")),
        ("track", json!("no-such-record")),
    ];
    for (name, value) in refusals {
        let error = &assess(json!({name: value}))["error"];
        assert!(error["field"] == name && error["help"].is_string(), "{value}: {error}");
    }
    let unknown = &assess(json!({"size": 2}))["error"];
    assert!(unknown["help"].as_str().unwrap().contains("relative_size, alpha"), "{unknown}");
    let alone = send(&json!({"command": "calibrate", "options": {"name": "ours"}}));
    assert_eq!(alone["error"]["field"], "fit");
}

#[test]
fn an_option_takes_per_cent_in_every_command_or_in_none() {
    let mut takes = std::collections::BTreeMap::new();
    for command in commands() {
        for option in command.options.describe().iter().filter(|own| own.kind == Kind::Number) {
            let reply = send(&json!({"command": command.name, "options": {&option.name: "5%"}}));
            let own = reply["error"]["message"] != "`5%` could be 0.05 or 5";
            assert_eq!(*takes.entry(option.name.clone()).or_insert(own), own, "{option:?}");
        }
    }
    assert!(takes["alpha"] && takes["level"] && !takes["null"]);
    let doubt = &assess(json!({"range": "-2.9%.."}))["error"];
    assert_eq!(doubt["message"], "`-2.9%` could be -0.029 or -2.9");
}

#[test]
fn a_request_that_cannot_be_read_is_refused() {
    for request in [json!(3), json!({"command": "guess"}), json!({"inputs": [1]})] {
        assert_eq!(send(&request)["error"]["code"], json!(ErrorCode::Unreadable));
    }
    let none = send(&json!({"command": "assess"}));
    assert_eq!(none["error"]["code"], json!(ErrorCode::Incomplete));
}
