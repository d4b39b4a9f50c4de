//! The request about a whole table.

#[cfg(feature = "arrow")]
pub(crate) mod frame;
mod options;
mod summary;

use std::io::Write;
use std::path::Path;

use repliq_columns::{Annotator, Columns, Tally};
use repliq_core::{Error, Result};
use repliq_sheets::{Format, Hints, Layout, Output, OutputFile, Reader, Source, append};

use options::parsed;
pub(crate) use options::thread_count;
pub use options::{AnnotateOptions, TableOptions};
pub use summary::TableSummary;

/// Copies the table at `input` to `output`, with answers for each row in new columns.
///
/// The output's name settles its format. It may be the input itself, and if anything fails, a
/// file that was already there stays as it was.
///
/// ```
/// # let folder = tempfile::tempdir()?;
/// # let (input, output) = (folder.path().join("in.csv"), folder.path().join("out.xlsx"));
/// std::fs::write(&input, "study,p\nLee,0.03\nChan,<0.001\nDiaz,NA\n")?;
/// let summary = repliq::table(&input, &output, &Default::default())?;
/// assert_eq!((summary.tally.rows, summary.tally.answered()), (3, 2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn table(
    input: impl AsRef<Path>,
    output: impl AsRef<Path>,
    options: &TableOptions,
) -> Result<TableSummary> {
    OpenTable::from_path(input.as_ref(), options)?.save(output.as_ref(), |_, _| Ok(()))
}

/// A table whose columns have been found, and whose rows are still to be read.
pub struct OpenTable<'a> {
    reader: Reader,
    layout: Layout,
    annotator: Annotator,
    options: &'a TableOptions,
    format: Option<Format>,
    path: Option<&'a Path>,
}

impl<'a> OpenTable<'a> {
    /// Opens a file, or standard input if `path` is `-`.
    pub fn from_path(path: &'a Path, options: &'a TableOptions) -> Result<Self> {
        let table = Self::new(Source::open(path)?, options)?;
        Ok(Self { path: Some(if path == "-" { Path::new("/dev/stdin") } else { path }), ..table })
    }

    /// Opens a table from any source.
    pub fn new(source: Source, options: &'a TableOptions) -> Result<Self> {
        // A mistake in the options should not have to wait for a large file.
        options.annotate.request()?;
        thread_count(options.threads)?;
        let (named, format) = (options.annotate.assignments()?, parsed(&options.format)?);
        let hints = Hints {
            sheet: options.sheet.as_deref(),
            separator: parsed(&options.separator)?,
            decimal: parsed(&options.annotate.decimal)?,
            ..Columns::hints(&named)
        };
        let (reader, layout) = Reader::open(source, &hints)?;
        let annotator =
            options.annotate.annotator(&layout.header, reader.sample(), layout.decimal)?;
        Ok(Self { reader, layout, annotator, options, format, path: None })
    }

    /// The format for a stream: the one in the options, or else the input's without gzip.
    pub fn format(&self) -> Format {
        self.format.unwrap_or(self.own_format().uncompressed())
    }

    fn own_format(&self) -> Format {
        let own = Format::of(&self.layout);
        // A single column shows no separator, so its file's name has to.
        let named =
            self.path.filter(|_| self.layout.separator() == Some(repliq_sheets::Separator::None));
        let named = named.and_then(|path| Format::of_path(path, own).ok());
        named.filter(|format| matches!(format, Format::Text { .. })).unwrap_or(own)
    }

    /// Writes the table to a file. `progress` is told the rows so far, and their share if known,
    /// and can stop the work with an error.
    pub fn save(
        self,
        path: &Path,
        progress: impl FnMut(u64, Option<f64>) -> Result<()> + Send,
    ) -> Result<TableSummary> {
        let real = |path: &Path| path.canonicalize().ok();
        let in_place = self.path.and_then(real).is_some_and(|input| Some(input) == real(path));
        let format = match self.format {
            Some(format) => format,
            None if in_place => self.own_format(),
            None => Format::of_path(path, self.own_format())?,
        };
        let mut file = OutputFile::create(path)?;
        if !in_place {
            file.release_old();
        }
        let summary = self.copy(&mut file, format, in_place, progress)?;
        file.commit()?;
        Ok(summary)
    }

    /// Writes the table to a stream, with `progress` as for [`save`](Self::save).
    pub fn write(
        self,
        out: impl Write + Send,
        format: Format,
        progress: impl FnMut(u64, Option<f64>) -> Result<()> + Send,
    ) -> Result<TableSummary> {
        self.copy(out, format, false, progress)
    }

    fn copy(
        self,
        out: impl Write + Send,
        format: Format,
        in_place: bool,
        mut progress: impl FnMut(u64, Option<f64>) -> Result<()> + Send,
    ) -> Result<TableSummary> {
        let Self { reader, layout, annotator, options, .. } = self;
        let output = Output {
            format,
            whole_file: in_place || options.whole_file,
            threads: thread_count(options.threads)?,
        };
        let mut tally = Tally::default();
        append((reader, &layout), &annotator, out, output, |counted, share| {
            options.annotate.check_strictly(&counted)?;
            tally.absorb(counted);
            progress(tally.rows, share)
        })?;
        Ok(options.annotate.summarise(&annotator, tally)?.of_file(&layout, output.whole_file))
    }
}

impl AnnotateOptions {
    /// Refuses rows that lack an answer, if the options are strict.
    pub fn check_strictly(&self, tally: &Tally) -> Result<()> {
        match tally.first_bad.first() {
            Some(row) if self.strict => Err(Error::unreadable(row.to_string())
                .help("mend the row, or leave the option out to go on without it")
                .field("strict")),
            _ => Ok(()),
        }
    }
}
