//! The most that a table may hold. Each is far above what people bring, and keeps a small file
//! from claiming more memory than a computer has.

use repliq_core::Error;

/// Excel's own limit.
pub(crate) const COLUMNS: usize = 16_384;
/// A line of text, or the average row of a Parquet file.
pub(crate) const ROW_BYTES: usize = 16 << 20;
/// A workbook, or a Parquet file that comes as a stream.
pub(crate) const HELD_FILE_BYTES: u64 = 500 << 20;
/// What a workbook's parts unpack to, and one column of a Parquet row group.
pub(crate) const UNPACKED_BYTES: u64 = 1 << 30;
/// A workbook may unpack to this many times its size, beyond the first `FREELY_UNPACKED` bytes.
pub(crate) const UNPACKED_RATIO: u64 = 200;
pub(crate) const FREELY_UNPACKED: u64 = 32 << 20;
/// The cells, empty ones included, between the corners of a sheet; and those of all sheets that
/// are read, with 32 bytes of text counted as one more.
pub(crate) const CELLS: u64 = 25_000_000;
/// The same for xls and ods, all of whose cells are held several times over.
pub(crate) const OLD_FORMAT_CELLS: u64 = 8_000_000;
/// The rows of a table that is held whole, and the memory that they take.
pub(crate) const HELD_ROWS: usize = 20_000_000;
pub(crate) const HELD_BYTES: usize = 1 << 30;

pub(crate) fn too_many_cells(most: u64) -> Error {
    Error::too_large(format!("the workbook spans more than {} million cells", most / 1_000_000))
        .help("delete stray cells far from the table, or save its sheet as CSV")
}
