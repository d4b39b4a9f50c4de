//! Scans files on every core, and writes what is found in their order.

use std::io::Write;
use std::path::PathBuf;

use repliq_core::assess::Questions;
use repliq_core::survey::Survey;
use repliq_core::{Error, Result};
use repliq_present::scan::{self as present, page};
use repliq_present::{Block, Report};
use repliq_scan::document::{Document, Parcel, parcels};
use repliq_scan::{Scan, Scanner, Tally};
use repliq_sheets::{Format, for_each_in_order};

use super::ScanOptions;
use super::lines::Lines;
use super::rows::{self, Row};

/// How the results of a scan are written.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum ScanView {
    /// Each result in its sentence, in a terminal's colours if `colour`.
    Listing {
        /// Whether to colour it.
        colour: bool,
    },
    /// One line of JSON for each result.
    Json {
        /// Whether to add a line for each entry that has no answer.
        all: bool,
    },
    /// One row for each entry.
    Table(Format),
    /// The text again, with each probability inserted.
    Annotated,
    /// A web page.
    Page,
}

/// What a scan of files came to.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct ScanSummary {
    /// What was found.
    pub tally: Tally,
    /// How many files or records could not be read.
    pub failures: usize,
    /// How strong the results are, for [`figure::survey`](crate::figure::survey).
    pub survey: Survey,
}

/// What one batch adds to the output.
#[derive(Default)]
struct Written {
    bytes: Vec<u8>,
    /// Rows of a table that can only be written whole.
    rows: Vec<Row>,
    warnings: Vec<Error>,
    summary: ScanSummary,
    any_read: bool,
}

/// Scans files and folders, or standard input for `-`, and writes `view` of them to `out`.
///
/// A file that cannot be read goes to `warn` and does not stop the others, and so does an unread
/// result that the view leaves out. Only if no file can be read is the scan refused.
pub fn scan_files(
    paths: &[PathBuf],
    options: &ScanOptions,
    view: ScanView,
    mut out: impl Write + Send,
    mut warn: impl FnMut(Error) + Send,
) -> Result<ScanSummary> {
    let titled = paths.len() > 1 || paths.iter().any(|path| path.is_dir());
    let questions = &options.questions()?;
    let (scanner, lines) = (Scanner::new(questions), Lines::default());
    let writer = Writer { view, questions, scanner, lines, field: options.field(), titled };
    // Nothing is written until something has been read, so that a refusal comes alone.
    let mut held = Written { bytes: writer.head()?, ..Written::default() };
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    for_each_in_order(
        batches(parcels(paths)).map(Ok),
        threads,
        |batch| writer.batch(batch),
        |written| {
            held.any_read |= written.any_read;
            held.summary.tally += written.summary.tally;
            held.summary.failures += written.summary.failures;
            held.summary.survey.absorb(written.summary.survey);
            held.rows.extend(written.rows);
            held.warnings.extend(written.warnings);
            if held.any_read {
                held.warnings.drain(..).for_each(&mut warn);
                [std::mem::take(&mut held.bytes), written.bytes]
                    .iter()
                    .try_for_each(|bytes| out.write_all(bytes).map_err(write_error))
            } else {
                held.bytes.extend(written.bytes);
                // A wrong field would give the same message for every record of a corpus.
                held.warnings.truncate(MOST_HELD_WARNINGS);
                Ok(())
            }
        },
    )?;
    if !held.warnings.is_empty() {
        let first = held.warnings.remove(0);
        held.warnings
            .into_iter()
            .filter(|error| error.help != first.help || error.field.is_none())
            .for_each(warn);
        return Err(first);
    }
    held.bytes.extend(writer.foot(held.summary.tally, &held.rows)?);
    out.write_all(&held.bytes).and_then(|()| out.flush()).map_err(write_error)?;
    Ok(held.summary)
}

/// How many refusals are kept while nothing has yet been read. The rest are only counted.
const MOST_HELD_WARNINGS: usize = 1000;

const BATCH_BYTES: usize = 64 << 10;
const BATCH_FILES: usize = 64;

fn write_error(cause: std::io::Error) -> Error {
    Error::new(repliq_core::ErrorCode::Io, format!("cannot write the results: {cause}"))
}

struct Writer<'a> {
    view: ScanView,
    questions: &'a Questions,
    scanner: Scanner<'a>,
    lines: Lines,
    field: &'a str,
    /// Whether there may be several files, so that each needs its name.
    titled: bool,
}

impl Writer<'_> {
    fn head(&self) -> Result<Vec<u8>> {
        Ok(match self.view {
            ScanView::Page => page::head(self.questions).into(),
            ScanView::Table(format) if rows::streams(format) => rows::table(&[], format)?,
            _ => Vec::new(),
        })
    }

    fn foot(&self, tally: Tally, rows: &[Row]) -> Result<Vec<u8>> {
        Ok(match self.view {
            ScanView::Listing { colour } => {
                laid_out(&present::closing(tally, self.questions), colour).into()
            }
            ScanView::Page => page::foot(tally).into(),
            ScanView::Table(format) if !rows::streams(format) => rows::table(rows, format)?,
            _ => Vec::new(),
        })
    }

    fn batch(&self, parcels: Vec<Parcel>) -> Result<Written> {
        let mut written = Written::default();
        for document in parcels.into_iter().flat_map(|parcel| parcel.open(self.field)) {
            if let Err(error) = document.and_then(|document| self.scan(&document, &mut written)) {
                if self.view == ScanView::Page {
                    written.bytes.extend(page::failure(&error.message).bytes());
                }
                written.summary.failures += 1;
                written.warnings.push(error);
            }
        }
        if let ScanView::Table(format) = self.view
            && rows::streams(format)
        {
            written.bytes = rows::without_header(&std::mem::take(&mut written.rows), format)?;
        }
        Ok(written)
    }

    fn scan(&self, document: &Document, written: &mut Written) -> Result<()> {
        let scan = self.scanner.scan(&document.text, document.offset).map_err(|error| Error {
            message: format!("{}: {}", document.name(), error.message),
            ..error
        })?;
        written.summary.tally += scan.tally();
        for entry in &scan.entries {
            if let Some(answer) = entry.outcome.answer() {
                written.summary.survey.list(entry.text, answer);
            }
        }
        written.any_read = true;
        self.write(document, &scan, written);
        Ok(())
    }

    fn write(&self, document: &Document, scan: &Scan, written: &mut Written) {
        let title = || {
            (document.offset == 0 && (self.titled || document.line.is_some()))
                .then(|| document.name())
        };
        let text = match self.view {
            ScanView::Json { all } => {
                return self.lines.write(
                    document,
                    scan,
                    all,
                    &mut written.bytes,
                    &mut written.warnings,
                );
            }
            ScanView::Table(_) => return written.rows.extend(rows::of(document, scan)),
            ScanView::Listing { colour } => {
                let mut report = present::listing(scan);
                report.blocks.splice(..0, title().map(Block::Heading));
                laid_out(&report, colour) + if report.blocks.is_empty() { "" } else { "\n" }
            }
            ScanView::Annotated => {
                title().map(|title| format!("\n\n==> {title} <==\n")).unwrap_or_default()
                    + &present::annotated(scan)
            }
            ScanView::Page => page::section(title().as_deref(), scan),
        };
        written.bytes.extend_from_slice(text.as_bytes());
    }
}

fn laid_out(report: &Report, colour: bool) -> String {
    if colour { format!("{report:#}") } else { report.to_string() }
}

/// Parcels in batches, so that threads seldom have to wait for each other over small files.
fn batches(mut parcels: impl Iterator<Item = Parcel>) -> impl Iterator<Item = Vec<Parcel>> {
    std::iter::from_fn(move || {
        let (mut batch, mut size) = (Vec::new(), 0);
        while size < BATCH_BYTES
            && batch.len() < BATCH_FILES
            && let Some(parcel) = parcels.next()
        {
            size += parcel.size();
            batch.push(parcel);
        }
        (!batch.is_empty()).then_some(batch)
    })
}
