//! Reads and writes tables as people save them.
//!
//! A [`Reader`] finds the format, the sheet, the separator, the header and the decimal mark, and
//! then hands out the rows a [`Block`] at a time. A [`Table`] is all of its rows at once.
//!
//! ```
//! use repliq_sheets::{Hints, Source, Table};
//!
//! let file = "Trial results\n\nStudy;Estimate;SE\nLee;0,25;0,1\nChan;NA;0,2\n";
//! let table = Table::read(Source::bytes(file), &Hints::columns(&["estimate", "se"]))?;
//! let estimate = table.column(&["estimate", "beta"])?.expect("it is there");
//! let rows: Vec<_> = table.rows().collect();
//! assert_eq!((rows[0].line(), rows[0].number(estimate)?), (4, Some(0.25)));
//! assert_eq!(rows[1].number(estimate)?, None);
//! # Ok::<(), repliq_core::Error>(())
//! ```

#[cfg(feature = "arrow")]
mod arrow;
mod block;
mod cell;
mod decimal;
mod gzip;
mod header;
mod hints;
mod limits;
mod parallel;
#[cfg(feature = "parquet")]
mod parquet;
mod reader;
mod source;
mod table;
mod text;
mod workbook;
mod write;

pub use block::{Block, Chunk, RowKind};
pub use cell::{Cell, Text};
pub use decimal::Decimal;
pub use hints::{Hints, key};
pub use parallel::for_each_in_order;
pub use reader::{Layout, Reader};
pub use source::{Source, text_of};
pub use table::{Row, Table, is_summary};
pub use text::Separator;
pub use write::{
    Added, Appender, Column, Format, Output, OutputFile, append, write_error, write_rows,
};
