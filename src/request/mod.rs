//! Any command by its name, with inputs and options as JSON. The page, Python and R call this.
//!
//! ```
//! use repliq::request::Request;
//!
//! let json = r#"{"command": "assess", "inputs": ["P = 0.05"], "options": {"relative_size": "inf"}}"#;
//! let response = Request::from_json(json)?.run()?;
//! assert!(response.answer.contains(r#""significant":0.975"#));
//! println!("{}", response.report);
//! # Ok::<(), repliq::Error>(())
//! ```

mod commands;
mod computed;
mod input;
mod options;
mod scan;
mod spelling;

use serde::{Deserialize, Serialize};
use serde_json::json;

pub use self::commands::{Command, commands};
pub use self::input::Input;
pub use self::options::{Declared, Described, Kind, Options};
pub use self::scan::{Findings, Found, PassedOver};
pub use self::spelling::Spelling;
use crate::figure::Figure;
use crate::{Checkpoint, Error, Report, Result, TrackRecord};

/// A command with its inputs and options.
#[derive(Debug, Clone, PartialEq, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Request {
    /// The name of one of the [`commands`].
    pub command: String,
    /// What it is about.
    pub inputs: Vec<Input>,
    /// Its options.
    pub options: Options,
    /// Whether to draw the answer.
    pub figure: bool,
    /// Whether the words may be left out.
    pub brief: bool,
}

/// An answer in each of its forms.
#[derive(Debug, Clone, PartialEq)]
pub struct Response {
    /// The JSON that the command prints with `--json`.
    pub answer: String,
    /// The answer in words; empty if they were left out.
    pub report: Report,
    /// Its figure, if one was asked for and the command draws one.
    pub figure: Option<Figure>,
}

impl Request {
    /// Reads a request from an object with these fields.
    pub fn from_json(json: &str) -> Result<Self> {
        let request: Self = serde_json::from_str(json).map_err(|cause| {
            Error::unreadable(format!("the request cannot be read: {cause}"))
                .help(r#"write {"command": "assess", "inputs": ["P = 0.03"], "options": {}}"#)
        })?;
        Self { inputs: request.inputs.into_iter().map(Input::settled).collect(), ..request }
            .with_the_null_of_its_inputs()
    }

    /// A result that was tested against some value stays so, unless the options say otherwise.
    fn with_the_null_of_its_inputs(mut self) -> Result<Self> {
        if self.options.get("null").is_some_and(|null| !null.is_null()) {
            return Ok(self);
        }
        let nulls = self.inputs.iter().filter_map(|input| input.null().transpose());
        let mut nulls = nulls.collect::<Result<Vec<_>>>()?;
        nulls.dedup();
        if nulls.len() > 1 {
            let error = Error::ambiguous("the results were tested against different values");
            return Err(error.help("choose one for them all").field("null"));
        }
        self.options.extend(nulls.first().map(|&null| ("null".into(), null.into())));
        Ok(self)
    }

    /// Answers it.
    pub fn run(&self) -> Result<Response> {
        self.run_until(&|| Ok(()))
    }

    /// Answers it, unless `check` stops a table, a scan or a fit, which then writes nothing.
    pub fn run_until(&self, check: Checkpoint<'_>) -> Result<Response> {
        Command::named(&self.command)?.run(self, check)
    }

    /// For a program, which seldom shows an answer. It asks for the words and the figure only if they
    /// are wanted now, or could not be had by asking again.
    #[must_use]
    pub fn sparing(self, words: bool, figure: bool) -> Self {
        let is_last_chance = !self.is_repeatable();
        Self { brief: !(words || is_last_chance), figure: figure || is_last_chance, ..self }
    }

    /// Whether it touches no file, so that running it again gives the same answer and does no harm.
    fn is_repeatable(&self) -> bool {
        let given = |name| self.options.get(name).and_then(|value| value.as_str());
        !self.inputs.iter().any(|input| matches!(input, Input::Path { .. }))
            && given("fit").or(given("prior")).is_none()
            && given("track").is_none_or(|name| TrackRecord::named(name).is_some())
    }

    /// `answer`, in the forms that are asked for.
    fn respond<A: Serialize>(
        &self,
        answer: &A,
        report: impl FnOnce(&A) -> Report,
        figure: impl FnOnce(&A) -> Figure,
    ) -> Result<Response> {
        let report = if self.brief { Report::default() } else { report(answer) };
        Ok(Response {
            figure: self.figure.then(|| figure(answer)),
            ..Response::new(answer, report)
        })
    }

    /// The inputs, of which there must be `N`.
    fn exactly<const N: usize>(&self) -> Result<&[Input; N]> {
        self.inputs.as_slice().try_into().map_err(|_| {
            let (command, given) = (&self.command, self.inputs.len());
            Error::incomplete(format!("{command} was given {given} inputs"))
                .help(format!("give {N}"))
        })
    }
}

impl Response {
    /// An answer and its words, with no figure.
    pub fn new(answer: &impl Serialize, report: Report) -> Self {
        let answer = serde_json::to_string(answer).expect("an answer's keys are text");
        Self { answer, report, figure: None }
    }

    /// An object with the `answer`, the report's `blocks` and `text`, and the `figure` as SVG.
    pub fn to_json(&self) -> String {
        let Self { answer, report, figure } = self;
        let (blocks, text, figure) = (
            json!(report.blocks),
            json!(report.to_string()),
            json!(figure.as_ref().map(Figure::svg)),
        );
        format!(r#"{{"answer":{answer},"blocks":{blocks},"text":{text},"figure":{figure}}}"#)
    }
}

/// The JSON of a response, or `{"error": ...}` for a refusal.
pub fn reply(outcome: Result<Response>) -> String {
    outcome
        .map_or_else(|error| json!({ "error": error }).to_string(), |response| response.to_json())
}
