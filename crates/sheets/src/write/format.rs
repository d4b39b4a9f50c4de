//! The formats that tables are written in.

use std::path::Path;
use std::str::FromStr;

use repliq_core::{Error, Result};

use crate::{Layout, Separator};

/// A format to write.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Delimited text.
    Text {
        /// What stands between the cells.
        separator: Separator,
        /// Whether it is compressed.
        gzip: bool,
    },
    /// One JSON object on each line.
    JsonLines {
        /// Whether it is compressed.
        gzip: bool,
    },
    /// An Excel workbook.
    Xlsx,
    /// Apache Parquet.
    Parquet,
}

impl Format {
    /// Comma-separated text.
    pub const CSV: Self = Self::Text { separator: Separator::Comma, gzip: false };
    /// Tab-separated text.
    pub const TSV: Self = Self::Text { separator: Separator::Tab, gzip: false };

    /// The format of a table that was read, as nearly as it can be written.
    pub fn of(layout: &Layout) -> Self {
        let separator = match layout.separator() {
            None if layout.sheet.is_some() => return Self::Xlsx,
            None => return Self::Parquet,
            Some(Separator::None) if layout.decimal.is_comma() => Separator::Semicolon,
            Some(Separator::None) => Separator::Comma,
            Some(separator) => separator,
        };
        Self::Text { separator, gzip: layout.compressed }
    }

    /// The format that a file's name asks for. Where it does not say, that is `usual`.
    pub fn of_path(path: &Path, usual: Self) -> Result<Self> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let unzipped = name.strip_suffix(".gz").or_else(|| name.strip_suffix(".bgz"));
        let extension = unzipped.unwrap_or(&name).rsplit_once('.').map_or("", |(_, last)| last);
        let plain = match (extension, usual.uncompressed()) {
            // Where commas are decimal marks, a CSV file has semicolons.
            ("csv", same @ Self::Text { separator: Separator::Semicolon, .. }) => same,
            ("txt", same @ Self::Text { .. }) => same,
            ("txt" | "tab", _) => Self::TSV,
            ("xls" | "xlsb" | "xlsm" | "ods" | "json" | "zip" | "zst" | "bz2" | "xz", _) => {
                return Err(refusal(extension));
            }
            (_, same) => extension.parse().unwrap_or(same),
        };
        match (plain, unzipped.is_some()) {
            (Self::Text { separator, .. }, gzip) => Ok(Self::Text { separator, gzip }),
            (Self::JsonLines { .. }, gzip) => Ok(Self::JsonLines { gzip }),
            (_, true) => Err(refusal(&format!("{extension}.gz"))),
            (_, false) => Ok(plain),
        }
    }

    /// The same format without gzip.
    #[must_use]
    pub fn uncompressed(self) -> Self {
        match self {
            Self::Text { separator, .. } => Self::Text { separator, gzip: false },
            Self::JsonLines { .. } => Self::JsonLines { gzip: false },
            other => other,
        }
    }

    /// Whether it can hold all of the file that a table came from.
    pub(super) fn can_hold(self, layout: &Layout) -> bool {
        match self {
            Self::Text { .. } => layout.text.is_some(),
            Self::Xlsx => layout.xlsx.is_some(),
            other => other == Self::of(layout),
        }
    }

    /// Whether a terminal can show it.
    pub fn is_readable(self) -> bool {
        matches!(self, Self::Text { gzip: false, .. } | Self::JsonLines { gzip: false })
    }
}

impl FromStr for Format {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self> {
        match name.to_lowercase().as_str() {
            "csv" => Ok(Self::CSV),
            "tsv" => Ok(Self::TSV),
            "csv.gz" => Ok(Self::Text { separator: Separator::Comma, gzip: true }),
            "tsv.gz" => Ok(Self::Text { separator: Separator::Tab, gzip: true }),
            "jsonl" | "ndjson" => Ok(Self::JsonLines { gzip: false }),
            "jsonl.gz" => Ok(Self::JsonLines { gzip: true }),
            "xlsx" => Ok(Self::Xlsx),
            "parquet" | "pq" => Ok(Self::Parquet),
            _ => Err(refusal(name)),
        }
    }
}

fn refusal(name: &str) -> Error {
    Error::impossible(format!("tables cannot be written as `{name}`"))
        .help("use csv, tsv or jsonl, each with or without .gz, or xlsx or parquet")
        .field("format")
}
