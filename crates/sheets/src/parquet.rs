//! Reads Parquet files, whole or a row group at a time.

use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};
use std::sync::{Arc, Mutex, PoisonError};

use bytes::Bytes;
use parquet::arrow::ProjectionMask;
use parquet::arrow::arrow_reader::{
    ArrowReaderMetadata, ArrowReaderOptions, ParquetRecordBatchReaderBuilder,
};
use parquet::file::metadata::{ColumnChunkMetaData, RowGroupMetaData};
use parquet::file::reader::{ChunkReader, Length};
use repliq_core::{Error, Result};

use crate::source::read_error;
use crate::{Block, Source, limits};

const BLOCK_ROWS: usize = 4096;

/// An open Parquet file.
#[derive(Clone)]
pub(crate) struct Parquet {
    pub file: Shared,
    pub metadata: ArrowReaderMetadata,
    block_rows: usize,
}

impl Parquet {
    pub fn open(mut source: Source) -> Result<Self> {
        let file = match source.take_file() {
            Some(file) => Shared::new::<File>(file),
            None => Shared::new(Cursor::new(source.bytes_within(limits::HELD_FILE_BYTES)?)),
        };
        let file = file.map_err(read_error)?;
        let metadata = ArrowReaderMetadata::load(&file, ArrowReaderOptions::new());
        let metadata = metadata.map_err(read_error)?;
        let groups = metadata.metadata().row_groups();
        let longest = groups.iter().try_fold(1, |most, group| Ok(row_bytes(group)?.max(most)))?;
        Ok(Self { file, metadata, block_rows: (limits::ROW_BYTES / longest).min(BLOCK_ROWS) })
    }

    pub fn header(&self) -> Vec<String> {
        self.metadata.schema().fields().iter().map(|field| field.name().clone()).collect()
    }

    /// The rows of these row groups, with only the cells of `columns`, which are in order.
    pub fn blocks(
        &self,
        groups: std::ops::Range<usize>,
        columns: Vec<usize>,
    ) -> Result<impl Iterator<Item = Result<Block>> + Send + use<>> {
        let earlier = &self.metadata.metadata().row_groups()[..groups.start];
        let mut line = 1 + earlier.iter().map(|group| group.num_rows() as u64).sum::<u64>();
        let width = self.metadata.schema().fields().len();
        let mask = ProjectionMask::roots(self.metadata.parquet_schema(), columns.iter().copied());
        let batches = ParquetRecordBatchReaderBuilder::new_with_metadata(
            self.file.clone(),
            self.metadata.clone(),
        )
        .with_row_groups(groups.collect())
        .with_projection(mask)
        .with_batch_size(self.block_rows)
        .build()
        .map_err(read_error)?;
        Ok(batches.map(move |batch| {
            let batch = batch.map_err(read_error)?;
            let array = |column| Some(batch.column(columns.binary_search(&column).ok()?).clone());
            let block = Block::from_columns((0..width).map(array), batch.num_rows(), line);
            line += batch.num_rows() as u64;
            Ok(block)
        }))
    }
}

/// What a group's average row unpacks to.
fn row_bytes(group: &RowGroupMetaData) -> Result<usize> {
    let unpacked = |column: &ColumnChunkMetaData| {
        column.uncompressed_size().max(column.unencoded_byte_array_data_bytes().unwrap_or(0)) as u64
    };
    let total = group.columns().iter().map(unpacked).fold(0, u64::saturating_add);
    let average = total / group.num_rows().max(1) as u64;
    let is_large =
        |column: &ColumnChunkMetaData| column.uncompressed_size() as u64 > limits::UNPACKED_BYTES;
    if average > limits::ROW_BYTES as u64 || group.columns().iter().any(is_large) {
        let (row, column) = (limits::ROW_BYTES >> 20, limits::UNPACKED_BYTES >> 30);
        let cause =
            format!("a row group unpacks to more than {row} MB a row, or {column} GB a column");
        return Err(Error::too_large(cause).help("write it again with smaller row groups"));
    }
    Ok(average as usize)
}

trait Seekable: Read + Seek + Send {}

impl<T: Read + Seek + Send> Seekable for T {}

/// A place in a file that several threads read. Clones of a `File` would share one place.
#[derive(Clone)]
pub(crate) struct Shared {
    file: Arc<Mutex<dyn Seekable>>,
    len: u64,
    place: u64,
}

impl Shared {
    fn new<T: Seekable + 'static>(mut file: T) -> io::Result<Self> {
        Ok(Self { len: file.seek(SeekFrom::End(0))?, file: Arc::new(Mutex::new(file)), place: 0 })
    }
}

impl Read for Shared {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.place))?;
        let count = file.read(buffer)?;
        self.place += count as u64;
        Ok(count)
    }
}

impl Length for Shared {
    fn len(&self) -> u64 {
        self.len
    }
}

impl ChunkReader for Shared {
    type T = BufReader<Self>;

    fn get_read(&self, place: u64) -> parquet::errors::Result<Self::T> {
        Ok(BufReader::with_capacity(1 << 16, Self { place, ..self.clone() }))
    }

    fn get_bytes(&self, place: u64, length: usize) -> parquet::errors::Result<Bytes> {
        if place.saturating_add(length as u64) > self.len {
            return Err(io::Error::from(io::ErrorKind::UnexpectedEof).into());
        }
        let mut bytes = vec![0; length];
        Self { place, ..self.clone() }.read_exact(&mut bytes)?;
        Ok(bytes.into())
    }
}
