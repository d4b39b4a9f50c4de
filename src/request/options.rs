//! Options by name. They are read by the parser of the command line's flags, so every interface
//! has the same names, forms and rules.

use std::any::TypeId;
use std::error::Error as _;
use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, ArgMatches, Args};
use serde::Serialize;
use serde_json::Value;

use crate::{Error, Range, Result};

/// Options by their names, which may have hyphens or underscores. Null means not given.
pub type Options = serde_json::Map<String, Value>;

/// What an option takes. Each kind but a flag also takes text, typed as on the command line.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    /// True or false.
    Flag,
    /// A number; infinity is `"inf"`.
    Number,
    /// A whole number.
    Count,
    /// `[low, high]`, with null for an open end.
    Range,
    /// The name of a file.
    Path,
    /// A name or words.
    Text,
}

/// An option, as a signature, a help page or a form describes it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Described {
    /// Its name, with underscores.
    pub name: String,
    /// What it takes.
    pub kind: Kind,
    /// Whether it takes a list, or an object where each item is `KEY=VALUE`.
    pub many: bool,
    /// What it means.
    pub help: String,
}

/// The options that one struct declares.
#[derive(Debug)]
pub struct Declared {
    parser: clap::Command,
    /// Parsing needs a copy to itself, and making one takes longer than most answers.
    spare: Mutex<Option<clap::Command>>,
}

impl Declared {
    /// The options of `T`.
    pub fn of<T: Args>() -> Self {
        Self::with(T::augment_args)
    }

    pub(super) fn with(declare: impl FnOnce(clap::Command) -> clap::Command) -> Self {
        let bare = clap::Command::new("repliq").no_binary_name(true).disable_help_flag(true);
        let mut parser = declare(bare);
        parser.build();
        Self { parser, spare: Mutex::default() }
    }

    /// Each option, in the order of its declaration.
    pub fn describe(&self) -> Vec<Described> {
        self.parser.get_arguments().map(describe).collect()
    }

    pub(super) fn described(&self, name: &str) -> Option<Described> {
        self.find(name).map(describe)
    }

    /// Reads `options` into a struct that declares all of them, or some.
    pub fn read<T: Args>(&'static self, options: &Options) -> Result<T> {
        part(&self.matches(options)?)
    }

    pub(super) fn matches(&'static self, options: &Options) -> Result<ArgMatches> {
        let mut flags = Vec::new();
        for (name, value) in options {
            let arg = self.find(name).ok_or_else(|| self.unknown(name))?;
            let long = arg.get_long().unwrap_or_default();
            let blame = |error: Error| error.field(arg.get_id().as_str());
            flags.extend(
                values(arg, value).map_err(blame)?.iter().map(|end| format!("--{long}{end}")),
            );
        }
        let spare = || self.spare.lock().unwrap_or_else(PoisonError::into_inner);
        let mut parser = spare().take().unwrap_or_else(|| self.parser.clone());
        let matches = parser.try_get_matches_from_mut(flags);
        *spare() = Some(parser);
        matches.map_err(|mistake| self.refusal(&mistake))
    }

    fn find(&self, wanted: &str) -> Option<&Arg> {
        let wanted = wanted.replace('_', "-");
        let is_wanted = |arg: &&Arg| {
            let mut names =
                arg.get_long().into_iter().chain(arg.get_all_aliases().unwrap_or_default());
            names.any(|name| name == wanted)
        };
        self.parser.get_arguments().find(is_wanted)
    }

    fn unknown(&self, wanted: &str) -> Error {
        let names: Vec<String> = self.parser.get_arguments().map(name).collect();
        Error::unreadable(format!("there is no option called {wanted}"))
            .help(format!("the options are {}", names.join(", ")))
    }

    fn refusal(&'static self, mistake: &clap::Error) -> Error {
        let context = |kind| mistake.get(kind).map(ToString::to_string).unwrap_or_default();
        let named = |kind| {
            let flags = context(kind);
            self.find(flags.split(['=', ' ', ',']).next()?.trim_start_matches('-'))
        };
        let (value, valid) = (context(ContextKind::InvalidValue), context(ContextKind::ValidValue));
        let ours = mistake.source().and_then(|cause| cause.downcast_ref::<Error>());
        let error = ours.cloned().unwrap_or_else(|| match mistake.kind() {
            ErrorKind::MissingRequiredArgument => Error::incomplete("this option is needed too"),
            ErrorKind::ArgumentConflict => {
                let other = named(ContextKind::PriorArg).map_or_else(|| "another".into(), name);
                Error::ambiguous(format!("this option cannot be used with {other}"))
            }
            _ if valid.is_empty() => Error::unreadable(format!("this option cannot be `{value}`")),
            _ => Error::unreadable(format!("this option cannot be `{value}`"))
                .help(format!("use one of {valid}")),
        });
        let arg = named(ContextKind::InvalidArg);
        let help = error.help.clone().or_else(|| arg.map(|arg| form(arg).into()));
        Error { field: arg.map(|arg| arg.get_id().as_str()), help, span: None, ..error }
    }
}

/// The part of the options that `T` declares.
pub(super) fn part<T: Args>(matches: &ArgMatches) -> Result<T> {
    T::from_arg_matches(matches).map_err(|mistake| Error::incomplete(mistake.to_string()))
}

fn describe(arg: &Arg) -> Described {
    let help = arg.get_help().map(ToString::to_string).unwrap_or_default();
    Described { name: name(arg), kind: kind(arg), many: takes_many(arg), help }
}

fn name(arg: &Arg) -> String {
    arg.get_long().unwrap_or_default().replace('-', "_")
}

fn kind(arg: &Arg) -> Kind {
    let kinds = [
        (TypeId::of::<bool>(), Kind::Flag),
        (TypeId::of::<f64>(), Kind::Number),
        (TypeId::of::<usize>(), Kind::Count),
        (TypeId::of::<u64>(), Kind::Count),
        (TypeId::of::<u32>(), Kind::Count),
        (TypeId::of::<Range>(), Kind::Range),
        (TypeId::of::<PathBuf>(), Kind::Path),
    ];
    let parsed = arg.get_value_parser().type_id();
    kinds.into_iter().find(|(id, _)| parsed == *id).map_or(Kind::Text, |(_, kind)| kind)
}

fn takes_many(arg: &Arg) -> bool {
    matches!(arg.get_action(), ArgAction::Append)
}

fn form(arg: &Arg) -> &'static str {
    match kind(arg) {
        Kind::Flag => "give true or false",
        Kind::Number => "give one number",
        Kind::Count => "give one whole number",
        Kind::Range => "give its two ends, or text such as 0.8..1.25",
        Kind::Path => "give the name of a file",
        Kind::Text => "give a name, as text",
    }
}

/// What follows the flag each time that it is given: nothing, or `=` and a value.
fn values(arg: &Arg, value: &Value) -> Result<Vec<String>> {
    let refuse = || Error::unreadable(format!("this option cannot be {value}")).help(form(arg));
    let text = |value: &Value| typed(value).ok_or_else(refuse);
    let end = |value: &Value| if value.is_null() { Ok(String::new()) } else { text(value) };
    match (kind(arg), value) {
        (_, Value::Null) | (Kind::Flag, Value::Bool(false)) => Ok(Vec::new()),
        (Kind::Flag, Value::Bool(true)) => Ok(vec![String::new()]),
        (Kind::Flag, _) => Err(refuse()),
        (Kind::Range, Value::Array(ends)) if ends.len() == 2 => {
            Ok(vec![format!("={}..{}", end(&ends[0])?, end(&ends[1])?)])
        }
        (_, Value::Array(items)) if takes_many(arg) => {
            items.iter().map(|item| Ok(format!("={}", text(item)?))).collect()
        }
        (_, Value::Object(items)) if takes_many(arg) => {
            items.iter().map(|(key, item)| Ok(format!("={key}={}", text(item)?))).collect()
        }
        _ => Ok(vec![format!("={}", text(value)?)]),
    }
}

/// Text or a number as it would be typed, with all its digits.
fn typed(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        // R has no whole numbers unless it is asked for them.
        Value::Number(number) => Some(number.to_string().trim_end_matches(".0").into()),
        _ => None,
    }
}
