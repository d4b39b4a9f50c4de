//! `repliq scan`.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use repliq_present::scan::summary;
use repliq_sheets::{Format, OutputFile};

use super::output::{self, Outcome};
use super::plot::Plot;
use crate::{Error, Result, ScanOptions, ScanView, scan_files};

pub const EXAMPLES: &str = "Examples:
  repliq scan paper.pdf
  repliq scan manuscript.docx -o report.html
  repliq scan papers/ --track trials -o results.xlsx
  repliq scan corpus.jsonl --field abstract --json
  repliq scan --annotate < abstract.txt";

#[derive(Debug, clap::Args)]
#[command(group = clap::ArgGroup::new("view"))]
pub struct Args {
    /// Text, Markdown, HTML, JATS XML, docx, PDF or JSON Lines files, or folders; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    options: ScanOptions,
    /// Write to this file; .html, .jsonl, .csv, .tsv, .xlsx and .parquet choose the form
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print one line of JSON for each result
    #[arg(long, group = "view")]
    json: bool,
    /// In JSON, also give a line to what was not read or is no test of an effect
    #[arg(long)]
    all: bool,
    /// Print a table, with one row for each result
    #[arg(long, group = "view")]
    table: bool,
    /// Print the text again, with each probability inserted
    #[arg(long, group = "view")]
    annotate: bool,
    /// Print a web page, with the results highlighted
    #[arg(long, group = "view")]
    html: bool,
    #[command(flatten)]
    plot: Plot,
}

impl Args {
    pub fn run(self) -> Outcome {
        let view = self.view()?;
        if self.files == [Path::new("-")] && io::stdin().is_terminal() {
            output::remark("Paste the text, then press Ctrl-D (on Windows, Ctrl-Z and Enter).");
        }
        let scan = |out: &mut (dyn Write + Send)| {
            scan_files(&self.files, &self.options, view, out, |error| output::warn(&error))
        };
        let scanned = match &self.output {
            Some(path) => {
                self.check_is_no_input(path)?;
                let mut file = OutputFile::create(path)?;
                let scanned = scan(&mut file)?;
                file.commit()?;
                scanned
            }
            None => output::stream(&self.plot, scan)?,
        };
        let questions = self.options.questions()?;
        self.plot.save(|| crate::figure::survey(&scanned.survey, &questions))?;
        if self.output.is_some() || !matches!(view, ScanView::Listing { .. }) {
            output::remark(&summary(scanned.tally));
        }
        if scanned.failures > 0 {
            output::remark(&format!(
                "Files or records that could not be read: {}.",
                scanned.failures
            ));
        }
        Ok(())
    }

    fn view(&self) -> Result<ScanView> {
        let path = self.output.as_deref().unwrap_or(Path::new(""));
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let table = || Format::of_path(path, Format::CSV).map(ScanView::Table);
        let json = ScanView::Json { all: self.all };
        Ok(match extension.as_str() {
            "docx" | "pdf" => {
                let error = Error::impossible(format!("a .{extension} file cannot be written"));
                return Err(error
                    .help("write a page, as in -o report.html, or a table, as in -o results.xlsx")
                    .field("output"));
            }
            _ if self.json => json,
            _ if self.table => table()?,
            _ if self.annotate => ScanView::Annotated,
            _ if self.html => ScanView::Page,
            "json" | "jsonl" | "ndjson" => json,
            "html" | "htm" => ScanView::Page,
            "" | "txt" | "md" => {
                ScanView::Listing { colour: self.output.is_none() && output::has_colour() }
            }
            _ => table()?,
        })
    }

    fn check_is_no_input(&self, output: &Path) -> Result<()> {
        let Ok(output) = output.canonicalize() else { return Ok(()) };
        if self.files.iter().any(|file| file.canonicalize().is_ok_and(|file| file == output)) {
            let error = Error::impossible("the output would replace a file that is being scanned");
            return Err(error.help("give it another name, as in -o report.html").field("output"));
        }
        Ok(())
    }
}
