//! Parquet. From Parquet, the user's columns are copied as they are, still compressed.

use std::io::Write;
use std::sync::Arc;

use arrow_array::{ArrayRef, BooleanArray, Float64Array, RecordBatch, StringArray};
use arrow_schema::{DataType, Field, Schema, SchemaRef};
use bytes::Bytes;
use parquet::arrow::{
    ARROW_SCHEMA_META_KEY, ArrowSchemaConverter, ArrowWriter, encode_arrow_schema,
};
use parquet::basic::Compression;
use parquet::column::writer::ColumnCloseResult;
use parquet::errors::ParquetError;
use parquet::file::metadata::{KeyValue, RowGroupMetaData};
use parquet::file::properties::{EnabledStatistics, WriterProperties, WriterPropertiesBuilder};
use parquet::file::reader::ChunkReader;
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::types::{ColumnPath, Type};
use repliq_core::Result;

use super::{Added, Appender, Column, Job, distinct_names, write_error};
use crate::block::Rows;
use crate::parquet::Parquet;
use crate::{Block, Cell, Reader, for_each_in_order};

const GROUP_ROWS: usize = 1 << 17;
/// A row group is copied as it is only up to this size, since its new columns are held in memory.
const COPIED_GROUP_ROWS: i64 = 1 << 22;

pub(super) fn write<A: Appender>(
    reader: Reader,
    out: impl Write + Send,
    job: Job<'_, A>,
) -> Result<()> {
    let is_small = |group: &RowGroupMetaData| group.num_rows() <= COPIED_GROUP_ROWS;
    match reader.parquet() {
        Some(file) if file.metadata.metadata().row_groups().iter().all(is_small) => {
            extend(file, out, job)
        }
        _ => convert(reader, out, job),
    }
}

fn properties(added: &[Column]) -> WriterPropertiesBuilder {
    let properties = WriterProperties::builder()
        .set_compression(Compression::SNAPPY)
        .set_statistics_enabled(EnabledStatistics::Chunk);
    // Probabilities at full precision neither repeat nor shrink.
    added.iter().filter(|column| !column.is_text).fold(properties, |properties, column| {
        let path = ColumnPath::from(column.name.as_str());
        properties
            .set_column_dictionary_enabled(path.clone(), false)
            .set_column_compression(path, Compression::UNCOMPRESSED)
    })
}

fn batch(schema: &SchemaRef, own: Vec<ArrayRef>, added: Vec<Added>) -> Result<RecordBatch> {
    let columns = own.into_iter().chain(added.into_iter().map(Added::into_arrow));
    RecordBatch::try_new(schema.clone(), columns.collect()).map_err(write_error)
}

/// Writes every column anew. Text stays text, since a later row may hold `<0.001`.
fn convert<A: Appender>(reader: Reader, out: impl Write + Send, job: Job<'_, A>) -> Result<()> {
    let (layout, added) = (job.layout, job.appender.columns());
    let kind = |column| {
        if let Some(file) = reader.parquet() {
            file.metadata.schema().field(column).data_type().clone()
        } else if reader.holds_only(column, |cell| matches!(cell, Cell::Number(_))) {
            DataType::Float64
        } else if reader.holds_only(column, |cell| matches!(cell, Cell::Bool(_))) {
            DataType::Boolean
        } else {
            DataType::Utf8
        }
    };
    let kinds: Vec<_> = (0..layout.header.len()).map(kind).collect();
    let all_kinds =
        kinds.iter().cloned().chain(added.iter().map(|a| a.to_arrow().data_type().clone()));
    let fields = distinct_names(layout, added).into_iter().zip(all_kinds);
    let fields: Vec<_> = fields.map(|(name, kind)| Field::new(name, kind, true)).collect();
    let schema = Arc::new(Schema::new(fields));
    let properties = properties(added).set_max_row_group_row_count(Some(GROUP_ROWS)).build();
    let mut writer =
        ArrowWriter::try_new(out, schema.clone(), Some(properties)).map_err(write_error)?;
    let encode = |block: Block, added| {
        let own = kinds.iter().enumerate().map(|(column, kind)| array(&block, column, kind));
        batch(&schema, own.collect(), added)
    };
    job.run(reader, encode, |batch| writer.write(&batch).map_err(write_error))?;
    writer.close().map(drop).map_err(write_error)
}

fn array(block: &Block, column: usize, kind: &DataType) -> ArrayRef {
    if let Rows::Arrow(batch) = &block.0
        && let Some((array, _)) = &batch.columns[column]
    {
        return array.clone();
    }
    let cells = (0..block.len()).map(|row| block.kept_cell(row, column));
    match kind {
        DataType::Float64 => Arc::new(Float64Array::from_iter(cells.map(|cell| match cell {
            Cell::Number(number) => Some(number),
            _ => None,
        }))),
        DataType::Boolean => Arc::new(BooleanArray::from_iter(
            cells.map(|cell| (cell != Cell::Empty).then_some(cell == Cell::Bool(true))),
        )),
        _ => Arc::new(StringArray::from_iter(
            cells.map(|cell| Some(cell.to_text()).filter(|text| !text.is_empty())),
        )),
    }
}

/// Writes each row group's new columns as a file of their own, and splices that to the old ones.
fn extend<A: Appender>(source: &Parquet, out: impl Write + Send, job: Job<'_, A>) -> Result<()> {
    let Job { appender, threads, tally, gauge, .. } = job;
    let added = appender.columns();
    let schema = Arc::new(Schema::new(added.iter().map(Column::to_arrow).collect::<Vec<_>>()));
    let mut writer = extended_writer(source, &schema, out).map_err(write_error)?;
    let mut reads = appender.reads();
    reads.sort_unstable();
    reads.dedup();
    let groups = source.metadata.metadata().row_groups();
    let encode = |group: usize| {
        let properties = properties(added).set_max_row_group_row_count(None).build();
        let file = Vec::with_capacity(groups[group].num_rows() as usize * 8 * added.len() + 4096);
        let mut file =
            ArrowWriter::try_new(file, schema.clone(), Some(properties)).map_err(write_error)?;
        let mut tallies = Vec::new();
        for block in source.blocks(group..group + 1, reads.clone())? {
            let (cells, tally) = appender.cells(&block?);
            file.write(&batch(&schema, Vec::new(), cells)?).map_err(write_error)?;
            tallies.push(tally);
        }
        file.flush().map_err(write_error)?;
        let new = file.flushed_row_groups()[0].clone();
        Ok((group, Bytes::from(file.into_inner().map_err(write_error)?), new, tallies))
    };
    let filled = (0..groups.len()).filter(|&group| groups[group].num_rows() > 0);
    for_each_in_order(filled.map(Ok), threads, encode, |(group, bytes, new, tallies)| {
        let mut joined = writer.next_row_group().map_err(write_error)?;
        splice(&mut joined, &source.file, &groups[group]).map_err(write_error)?;
        splice(&mut joined, &bytes, &new).and_then(|()| joined.close()).map_err(write_error)?;
        gauge.advance(new.num_rows() as u64);
        tallies.into_iter().try_for_each(|counted| tally(counted, gauge.share()))
    })?;
    writer.close().map(drop).map_err(write_error)
}

/// A writer with the source's own schema and metadata, and then the added columns.
fn extended_writer<W: Write + Send>(
    source: &Parquet,
    added: &Schema,
    out: W,
) -> std::result::Result<SerializedFileWriter<W>, ParquetError> {
    let (old, new) =
        (source.metadata.parquet_schema(), ArrowSchemaConverter::new().convert(added)?);
    let fields = [old.root_schema().get_fields(), new.root_schema().get_fields()].concat();
    let root = Type::group_type_builder(old.name()).with_fields(fields).build()?;
    let own = source.metadata.schema();
    let arrow = Schema::new_with_metadata(
        [&own.fields()[..], added.fields()].concat(),
        own.metadata().clone(),
    );
    let pairs = source.metadata.metadata().file_metadata().key_value_metadata();
    // Spark trusts its own copy of the schema, which would hide the new columns.
    let is_schema =
        |key: &str| key == ARROW_SCHEMA_META_KEY || key.ends_with("parquet.row.metadata");
    let pairs = pairs.into_iter().flatten().filter(|pair| !is_schema(&pair.key)).cloned();
    let pairs =
        pairs.chain([KeyValue::new(ARROW_SCHEMA_META_KEY.into(), encode_arrow_schema(&arrow))]);
    let properties = WriterProperties::builder().set_key_value_metadata(Some(pairs.collect()));
    SerializedFileWriter::new(out, Arc::new(root), Arc::new(properties.build()))
}

fn splice<W: Write + Send>(
    to: &mut SerializedRowGroupWriter<'_, W>,
    from: &impl ChunkReader,
    group: &RowGroupMetaData,
) -> std::result::Result<(), ParquetError> {
    group.columns().iter().try_for_each(|column| {
        let chunk = ColumnCloseResult {
            bytes_written: column.compressed_size() as u64,
            rows_written: group.num_rows() as u64,
            metadata: column.clone(),
            bloom_filter: None,
            column_index: None,
            offset_index: None,
        };
        to.append_column(from, chunk)
    })
}
