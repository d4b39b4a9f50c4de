//! Answers to standard output, refusals to standard error, and the exit status.

use std::io::{self, BufWriter, Write};

use anstyle::{AnsiColor, Style};
use serde::Serialize;

use super::plot::Plot;
use crate::reported::Span;
use crate::{Error, Report};

const ANSWERED: u8 = 0;
const COULD_NOT_PRINT: u8 = 1;
const REFUSED: u8 = 2;
/// How many characters of the input are shown before a fault.
const CONTEXT: usize = 60;

pub type Outcome = Result<(), Failure>;

/// Why a command gave no answer.
#[derive(Debug)]
pub enum Failure {
    /// The input was refused; `text` is what the error's span points into.
    Refused { error: Box<Error>, text: Option<String> },
    /// Standard output could not be written.
    Output(io::Error),
}

impl Failure {
    /// Turns an error about `text` into a failure that points at the place.
    pub fn in_text(text: &str) -> impl Fn(Error) -> Self {
        move |error| Self::Refused { error: error.into(), text: Some(text.into()) }
    }

    /// [`in_text`](Self::in_text) for an error whose span counts through all of `texts`.
    pub fn in_texts(texts: &[String]) -> impl Fn(Error) -> Self {
        move |error| {
            let Some(Span { mut start, mut end }) = error.span else { return error.into() };
            for text in texts {
                if end <= text.len() {
                    return Self::in_text(text)(error.at(Span { start, end }));
                }
                (start, end) = (start.saturating_sub(text.len()), end - text.len());
            }
            error.into()
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Refused { error: error.into(), text: None }
    }
}

/// The choice between words and JSON.
#[derive(Debug, clap::Args)]
#[command(about = None, long_about = None)]
pub struct Format {
    /// Print the whole answer as JSON
    #[arg(long)]
    pub json: bool,
}

impl Format {
    /// Prints `answer` as JSON, or its `report`, in colour on a terminal.
    pub fn print(&self, answer: &impl Serialize, report: impl FnOnce() -> Report) -> Outcome {
        if self.json {
            return json(answer);
        }
        let text = format!("{:#}", report());
        let mut out = anstream::stdout();
        out.write_all(text.as_bytes()).and_then(|()| out.flush()).map_err(Failure::Output)
    }
}

pub fn json(value: &impl Serialize) -> Outcome {
    print(|out| {
        serde_json::to_writer_pretty(&mut *out, value)?;
        writeln!(out)
    })
}

pub fn print(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Outcome {
    let mut out = BufWriter::new(io::stdout().lock());
    write(&mut out).and_then(|()| out.flush()).map_err(Failure::Output)
}

/// Standard output, which keeps its own failure apart from the refusal that it causes.
struct Watched {
    failure: Option<io::Error>,
    outlasts_reader: bool,
}

impl Watched {
    fn watch(&mut self, outcome: io::Result<()>) -> io::Result<()> {
        match outcome {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && self.outlasts_reader => {
                Ok(())
            }
            _ => outcome.map_err(|error| self.failure.insert(error).kind().into()),
        }
    }
}

impl Write for Watched {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.watch(io::stdout().write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.watch(io::stdout().flush())
    }
}

/// Lends standard output to a request that writes as it works. If there is a `plot` to save
/// afterwards, the work goes on when a reader such as `head` has left.
pub fn stream<T>(
    plot: &Plot,
    work: impl FnOnce(&mut (dyn Write + Send)) -> Result<T, Error>,
) -> Result<T, Failure> {
    let mut out = Watched { failure: None, outlasts_reader: plot.is_wanted() };
    let done = work(&mut out);
    let done = done.map_err(|error| out.failure.take().map_or(error.into(), Failure::Output))?;
    out.flush().map(|()| done).map_err(Failure::Output)
}

pub fn has_colour() -> bool {
    anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
}

/// Says something beside the answer, on standard error.
pub fn remark(text: &str) {
    writeln!(io::stderr(), "{text}").ok();
}

/// Reports a fault that does not stop the command.
pub fn warn(error: &Error) {
    let yellow = AnsiColor::Yellow.on_default().bold();
    let message = format!("{yellow}warning:{yellow:#} {}", refusal(error, None));
    anstream::stderr().write_all(message.as_bytes()).ok();
}

/// Reports a failure, and gives the exit status.
pub fn finish(outcome: Outcome) -> u8 {
    let (message, status) = match outcome {
        Ok(()) => return ANSWERED,
        // The reader, such as `head`, has all that it wants.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            return ANSWERED;
        }
        Err(Failure::Output(error)) => {
            (format!("could not write the answer: {error}\n"), COULD_NOT_PRINT)
        }
        Err(Failure::Refused { error, text }) => (refusal(&error, text.as_deref()), REFUSED),
    };
    let red = AnsiColor::Red.on_default().bold();
    // With standard error gone too, there is nowhere left to report to.
    write!(anstream::stderr(), "{red}error:{red:#} {message}").ok();
    status
}

/// Prints help, the version or a mistake in the arguments, and gives the exit status.
pub fn finish_with_usage(usage: &clap::Error) -> u8 {
    let printed = usage.print().map_err(Failure::Output);
    if usage.use_stderr() { REFUSED } else { finish(printed) }
}

fn refusal(error: &Error, text: Option<&str>) -> String {
    let flag =
        error.field.map(|field| format!("--{}: ", field.replace('_', "-"))).unwrap_or_default();
    let mut message = format!("{flag}{}\n", printable(&error.message));
    message
        .extend(text.zip(error.span).and_then(|(text, span)| pointer(text, span.start..span.end)));
    let bold = Style::new().bold();
    message
        .extend(error.help.iter().map(|help| format!("{bold}help:{bold:#} {}\n", printable(help))));
    message
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// The input near a fault, with carets beneath the fault.
fn pointer(text: &str, fault: std::ops::Range<usize>) -> Option<String> {
    let before: Vec<char> = text.get(..fault.start)?.chars().collect();
    let before: String = before[before.len().saturating_sub(CONTEXT)..].iter().collect();
    let rest: String = text.get(fault.start..)?.chars().take(2 * CONTEXT).collect();
    let indent = " ".repeat(before.chars().count());
    let carets = "^".repeat(text.get(fault)?.chars().count().clamp(1, 2 * CONTEXT));
    Some(format!("  {}\n  {indent}{carets}\n", printable(&(before + &rest))))
}
