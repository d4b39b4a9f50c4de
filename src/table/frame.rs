//! The same answers for a data frame, whose columns are Arrow arrays.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use arrow_array::{ArrayRef, NullArray, RecordBatch};
use repliq_columns::{Annotator, Tally};
use repliq_core::{Error, Result};
use repliq_sheets::{Added, Appender, Block, Column, Decimal, for_each_in_order};

use super::{AnnotateOptions, TableSummary, thread_count};
use crate::Checkpoint;
use crate::request::{Declared, Options};

/// Rows are answered this many at a time, which stay in the nearest caches.
const RUN: usize = 4096;

#[derive(Debug, clap::Args)]
struct FrameOptions {
    #[command(flatten)]
    annotate: AnnotateOptions,
    /// How many threads to use (default: one for each core, up to 16)
    #[arg(long)]
    threads: Option<usize>,
}

/// A data frame whose columns have been found. It answers for any of its rows.
#[derive(Debug)]
pub struct Frame {
    annotator: Annotator,
    options: FrameOptions,
    width: usize,
}

/// An added column of texts, as a factor.
#[derive(Debug, Clone, PartialEq, Eq, Default)]
pub struct Labels {
    /// Each text, once.
    pub texts: Vec<String>,
    /// Each row's place among the texts.
    pub codes: Vec<u32>,
    known: HashMap<String, u32>,
}

impl Frame {
    /// How many of the first rows show what the columns hold.
    pub const SAMPLE: usize = 1000;

    /// The options of `annotate`.
    pub fn options() -> &'static Declared {
        static OPTIONS: LazyLock<Declared> = LazyLock::new(Declared::of::<FrameOptions>);
        &OPTIONS
    }

    /// Finds the columns by their names and by a `sample` of each.
    pub fn new(header: &[String], sample: Vec<ArrayRef>, options: &Options) -> Result<Self> {
        let options: FrameOptions = Self::options().read(options)?;
        let block = block(sample, 0)?;
        let rows = (0..block.len()).flat_map(|row| (0..header.len()).map(move |at| (row, at)));
        let decimal = Decimal::of(rows.map(|(row, at)| block.cell(row, at)));
        let annotator = options.annotate.annotator(header, Some(&block), decimal)?;
        Ok(Self { annotator, options, width: header.len() })
    }

    /// The places of the columns that it reads, in order.
    pub fn reads(&self) -> Vec<usize> {
        let mut places = self.annotator.reads();
        places.sort_unstable();
        places.dedup();
        places
    }

    /// The columns that it adds.
    pub fn added(&self) -> &[Column] {
        self.annotator.columns()
    }

    /// The track record that was chosen, as text that another machine can be given in its place.
    pub fn track_record(&self) -> Option<String> {
        self.options.annotate.assess.track.as_ref().map(|record| record.to_json())
    }

    /// Answers for `batches` of the columns that it [`reads`](Self::reads). The added columns of
    /// numbers go into `numbers`, with NaN where there is no answer, and those of text come back.
    ///
    /// # Panics
    ///
    /// If a column of `numbers` has too few rows.
    pub fn fill(
        &self,
        batches: &[Vec<ArrayRef>],
        mut numbers: Vec<&mut [f64]>,
        check: Checkpoint<'_>,
    ) -> Result<(Vec<Labels>, Tally)> {
        let (reads, mut start) = (self.reads(), 0);
        let runs = batches.iter().flat_map(|batch| {
            let rows = batch.first().map_or(0, |column| column.len());
            (0..rows).step_by(RUN).map(move |offset| (batch, offset, RUN.min(rows - offset)))
        });
        let threads = thread_count(self.options.threads)?.min(runs.clone().count());
        let runs = runs.map(|(batch, offset, len)| {
            let unread: ArrayRef = Arc::new(NullArray::new(len));
            let mut columns = vec![unread; self.width];
            reads.iter().zip(batch).for_each(|(&at, all)| columns[at] = all.slice(offset, len));
            let shares = numbers.iter_mut().map(|rest| rest.split_off_mut(..len));
            let shares: Option<Vec<_>> = shares.collect();
            start += len;
            Ok((columns, start - len, shares.expect("there is room for every row")))
        });
        let mut labels = vec![Labels::default(); self.added().iter().filter(|c| c.is_text).count()];
        let mut tally = Tally::default();
        let work = |(columns, start, shares)| {
            check()?;
            Ok(self.answer(&block(columns, start)?, shares))
        };
        for_each_in_order(runs, threads, work, |(texts, counted): (Vec<Added>, Tally)| {
            self.options.annotate.check_strictly(&counted)?;
            tally.absorb(counted);
            labels.iter_mut().zip(texts).for_each(|(column, run)| column.extend(run));
            Ok(())
        })?;
        Ok((labels, tally))
    }

    /// Sums up the whole frame, and refuses one with rows of which none could be answered.
    pub fn summarise(&self, tally: Tally) -> Result<Option<TableSummary>> {
        (tally.rows > 0)
            .then(|| self.options.annotate.summarise(&self.annotator, tally))
            .transpose()
    }

    fn answer(&self, block: &Block, shares: Vec<&mut [f64]>) -> (Vec<Added>, Tally) {
        let (added, tally) = self.annotator.cells(block);
        let (mut shares, mut texts) = (shares.into_iter(), Vec::new());
        for column in added {
            match column {
                Added::Numbers(numbers) => {
                    shares.next().into_iter().for_each(|share| share.copy_from_slice(&numbers))
                }
                Added::Texts { .. } => texts.push(column),
            }
        }
        (texts, tally)
    }
}

impl Labels {
    fn extend(&mut self, run: Added) {
        let Added::Texts { usual, others, len } = run else { return };
        let (start, usual) = (self.codes.len(), self.code(usual.into()));
        self.codes.resize(start + len, usual);
        for (row, text) in others {
            self.codes[start + row] = self.code(text);
        }
    }

    fn code(&mut self, text: Cow<'_, str>) -> u32 {
        self.known.get(text.as_ref()).copied().unwrap_or_else(|| {
            let code = self.texts.len() as u32;
            self.known.insert(text.to_string(), code);
            self.texts.push(text.into_owned());
            code
        })
    }
}

/// Columns as a block, whose first row has `start` rows before it.
fn block(columns: Vec<ArrayRef>, start: usize) -> Result<Block> {
    let batch = RecordBatch::try_from_iter(columns.into_iter().map(|column| ("", column)));
    let batch = batch.map_err(|_| {
        Error::incomplete("the frame needs columns of one length")
            .help("put P values in a column called p")
    })?;
    Ok(Block::from_arrow(&batch, start as u64 + 1))
}
