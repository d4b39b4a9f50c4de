//! The list of commands, and the call that each makes to the library.

use std::sync::LazyLock;

use clap::builder::Resettable;
use clap::{ArgMatches, Args};

use super::options::part;
use super::{Declared, Input, Request, Response};
use crate::calibrate::calibrate_sources;
use crate::{
    AssessOptions, CalibrateOptions, Checkpoint, CompareOptions, DataOptions, DiagnoseOptions,
    Error, OpenTable, PoolOptions, ReplicationOptions, Result, ScanOptions, StudyOptions,
    TableOptions, TableSummary, WeighOptions, figure,
};

/// A command that a [`Request`] can name.
#[derive(Debug)]
pub struct Command {
    /// Its name, which is that of its function in Rust, Python and R.
    pub name: &'static str,
    /// Its options.
    pub options: Declared,
    call: Call,
}

type Call = fn(&Request, &ArgMatches, Checkpoint<'_>) -> Result<Response>;

/// Every command.
pub fn commands() -> &'static [Command] {
    static COMMANDS: LazyLock<Vec<Command>> = LazyLock::new(|| {
        let command = |name, options, call: Call| Command { name, options, call };
        vec![
            command("assess", Declared::of::<AssessOptions>(), assess),
            command("assess_data", Declared::with(data_options), assess_data),
            command("calibrate", Declared::of::<CalibrateOptions>(), calibrate),
            command("compare", Declared::of::<CompareOptions>(), compare),
            command("diagnose", Declared::of::<DiagnoseOptions>(), diagnose),
            command("plan_replication", Declared::of::<ReplicationOptions>(), plan_replication),
            command("plan_study", Declared::of::<StudyOptions>(), plan_study),
            command("pool", Declared::of::<PoolOptions>(), pool),
            command("scan", Declared::of::<ScanOptions>(), |request, options, check| {
                super::scan::scan(request, &part(options)?, check)
            }),
            command("table", Declared::of::<TableOptions>(), table),
            command("weigh", Declared::of::<WeighOptions>(), weigh),
        ]
    });
    &COMMANDS
}

impl Command {
    /// The command of this name.
    pub fn named(name: &str) -> Result<&'static Self> {
        commands().iter().find(|command| command.name == name).ok_or_else(|| {
            let names: Vec<&str> = commands().iter().map(|command| command.name).collect();
            Error::unreadable(format!("there is no command called {name}"))
                .help(format!("the commands are {}", names.join(", ")))
        })
    }

    pub(super) fn run(&'static self, request: &Request, check: Checkpoint<'_>) -> Result<Response> {
        (self.call)(request, &self.options.matches(&request.options)?, check)
    }
}

fn assess(request: &Request, options: &ArgMatches, _: Checkpoint<'_>) -> Result<Response> {
    let ([result], options) = (request.exactly()?, part::<AssessOptions>(options)?);
    let answer = crate::assess_reported(&result.reported()?, &options)?;
    request.respond(&answer, |answer| options.report(answer), figure::assess)
}

/// The data are an input here, so their options need no flag to name them.
fn data_options(parser: clap::Command) -> clap::Command {
    let layout = DataOptions::augment_args(parser).mut_args(|arg| arg.requires(Resettable::Reset));
    AssessOptions::augment_args(layout)
}

fn assess_data(request: &Request, options: &ArgMatches, _: Checkpoint<'_>) -> Result<Response> {
    let ([data], layout) = (request.exactly()?, part(options)?);
    let options = part::<AssessOptions>(options)?;
    let answer = crate::assess_data(data.source()?, &layout, &options)?;
    request.respond(&answer, |answer| options.report(answer), figure::assess)
}

fn calibrate(request: &Request, options: &ArgMatches, check: Checkpoint<'_>) -> Result<Response> {
    let options = part::<CalibrateOptions>(options)?;
    let tables = request.inputs.iter().map(|input| Ok((input.name(), input.source()?)));
    let answer = calibrate_sources(tables, &options, |_| check())?;
    request.respond(&answer, |answer| options.report(answer), figure::calibrate)
}

fn compare(request: &Request, options: &ArgMatches, _: Checkpoint<'_>) -> Result<Response> {
    let ([original, replication], options) = (request.exactly()?, part::<CompareOptions>(options)?);
    let answer = crate::compare(original, replication, &options)?;
    request.respond(&answer, |answer| options.report(answer), figure::compare)
}

fn diagnose(request: &Request, options: &ArgMatches, _: Checkpoint<'_>) -> Result<Response> {
    let lists = request.inputs.iter().map(Input::numbers).collect::<Result<Vec<_>>>()?;
    let options = part::<DiagnoseOptions>(options)?;
    let answer = crate::diagnose(&lists.concat(), &options)?;
    request.respond(&answer, |answer| options.report(answer), figure::diagnose)
}

fn plan_replication(
    request: &Request,
    options: &ArgMatches,
    _: Checkpoint<'_>,
) -> Result<Response> {
    let ([result], options) = (request.exactly()?, part::<ReplicationOptions>(options)?);
    let plan = crate::plan_replication_reported(&result.reported()?, &options)?;
    request.respond(&plan, |plan| options.report(plan), figure::plan_replication)
}

fn plan_study(request: &Request, options: &ArgMatches, _: Checkpoint<'_>) -> Result<Response> {
    let ([], options) = (request.exactly()?, part::<StudyOptions>(options)?);
    let plan = crate::plan_study(&options)?;
    request.respond(&plan, |plan| options.report(plan), figure::plan_study)
}

fn pool(request: &Request, options: &ArgMatches, _: Checkpoint<'_>) -> Result<Response> {
    let options = part::<PoolOptions>(options)?;
    let answer = match &request.inputs[..] {
        [file @ (Input::Path { .. } | Input::File { .. } | Input::TextFile { .. })] => {
            crate::pool_file(file.source()?, &options)?
        }
        results => crate::pool(&Vec::from_iter(results), &options)?,
    };
    request.respond(&answer, |answer| options.report(answer), figure::pool)
}

fn table(request: &Request, options: &ArgMatches, check: Checkpoint<'_>) -> Result<Response> {
    let ([input, output], options) = (request.exactly()?, part(options)?);
    let table = OpenTable::from_path(input.path()?, &options)?;
    let summary = table.save(output.path()?, |_, _| check())?;
    request.respond(&summary, TableSummary::report, TableSummary::figure)
}

fn weigh(request: &Request, options: &ArgMatches, _: Checkpoint<'_>) -> Result<Response> {
    let ([case], options) = (request.exactly()?, part::<WeighOptions>(options)?);
    let answer = crate::weigh_file(case.source()?, &options)?;
    request.respond(&answer, |answer| options.report(answer), figure::weigh)
}
