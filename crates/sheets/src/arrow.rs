//! Arrow columns as cells, and added columns as Arrow arrays.

use std::sync::{Arc, OnceLock};

use arrow_array::builder::LargeStringBuilder;
use arrow_array::cast::AsArray;
use arrow_array::{Array, ArrayRef, BooleanArray, Float64Array, LargeStringArray, RecordBatch};
use arrow_cast::cast;
use arrow_cast::display::{ArrayFormatter, FormatOptions};
use arrow_schema::{DataType, Field};

use crate::block::Rows;
use crate::{Added, Block, Cell, Column};

/// A float and a spreadsheet hold every number of up to 15 digits.
const EXACT_DIGITS: f64 = 1e15;

pub(crate) struct Batch {
    pub columns: Vec<Option<(ArrayRef, OnceLock<View>)>>,
    pub len: usize,
    pub first_line: u64,
}

/// A column in one of the few types that cells have. It is made when it is first read.
pub(crate) enum View {
    Numbers(Float64Array),
    Bools(BooleanArray),
    Dates(LargeStringArray),
    Texts(LargeStringArray),
}

impl Block {
    /// The rows of an Arrow batch, the first of which is counted as row `first_line`.
    pub fn from_arrow(batch: &RecordBatch, first_line: u64) -> Self {
        Self::from_columns(batch.columns().iter().cloned().map(Some), batch.num_rows(), first_line)
    }

    /// A column that is not given has empty cells.
    pub(crate) fn from_columns(
        columns: impl Iterator<Item = Option<ArrayRef>>,
        len: usize,
        first_line: u64,
    ) -> Self {
        let columns = columns.map(|array| array.map(|array| (array, OnceLock::new()))).collect();
        Self(Rows::Arrow(Batch { columns, len, first_line }))
    }
}

impl Batch {
    #[inline]
    pub fn view(&self, column: usize) -> Option<&View> {
        let (array, view) = self.columns.get(column)?.as_ref()?;
        Some(view.get_or_init(|| View::of(array)))
    }

    pub fn arrays(&self) -> impl Iterator<Item = &ArrayRef> {
        self.columns.iter().flatten().map(|(array, _)| array)
    }

    /// A numeric column, with NaN for its nulls.
    pub fn numbers(&self, column: usize) -> Option<Vec<f64>> {
        let View::Numbers(array) = self.view(column)? else { return None };
        Some(match array.null_count() {
            0 => array.values().to_vec(),
            _ => array.iter().map(|number| number.unwrap_or(f64::NAN)).collect(),
        })
    }

    #[inline]
    pub fn cell(&self, row: usize, column: usize) -> Cell<'_> {
        match self.view(column) {
            Some(View::Numbers(array)) if array.is_valid(row) => Cell::Number(array.value(row)),
            Some(View::Bools(array)) if array.is_valid(row) => Cell::Bool(array.value(row)),
            Some(View::Dates(array)) if array.is_valid(row) => Cell::Date(array.value(row)),
            Some(View::Texts(array)) if array.is_valid(row) => array.value(row).into(),
            _ => Cell::Empty,
        }
    }
}

impl View {
    fn of(array: &dyn Array) -> Self {
        let kind = array.data_type();
        if kind.is_numeric()
            && let Ok(numbers) = cast(array, &DataType::Float64)
            && let numbers = numbers.as_primitive().clone() as Float64Array
            && (kind.is_floating()
                || numbers.values().iter().all(|x| x.abs() < largest_exact(kind)))
        {
            return Self::Numbers(numbers);
        }
        match kind {
            DataType::Boolean => Self::Bools(array.as_boolean().clone()),
            DataType::Date32 | DataType::Timestamp(_, None) => Self::Dates(texts(array)),
            // Without a database of time zones, an instant is given in UTC.
            DataType::Timestamp(unit, Some(_)) => {
                let utc = cast(array, &DataType::Timestamp(*unit, Some("+00:00".into())));
                Self::Texts(texts(utc.as_deref().unwrap_or(array)))
            }
            _ => Self::Texts(texts(array)),
        }
    }
}

fn largest_exact(kind: &DataType) -> f64 {
    match *kind {
        DataType::Decimal64(_, scale)
        | DataType::Decimal128(_, scale)
        | DataType::Decimal256(_, scale) => EXACT_DIGITS / 10_f64.powi(scale.into()),
        _ => EXACT_DIGITS,
    }
}

fn texts(array: &dyn Array) -> LargeStringArray {
    if let Ok(texts) = cast(array, &DataType::LargeUtf8)
        && texts.null_count() == array.logical_null_count()
    {
        return texts.as_string().clone();
    }
    // Bytes that are not text, and nested values.
    let formatter = ArrayFormatter::try_new(array, &FormatOptions::default());
    let mut texts = LargeStringBuilder::new();
    for row in 0..array.len() {
        let show = |formatter: &ArrayFormatter<'_>| formatter.value(row).to_string();
        let text = || formatter.as_ref().map_or_else(ToString::to_string, show);
        texts.append_option(array.is_valid(row).then(text));
    }
    texts.finish()
}

impl Column {
    /// The column in an Arrow schema.
    pub fn to_arrow(&self) -> Field {
        Field::new(&self.name, if self.is_text { DataType::Utf8 } else { DataType::Float64 }, true)
    }
}

impl Added {
    /// The cells as an Arrow array, with nulls for the empty ones.
    pub fn into_arrow(self) -> ArrayRef {
        match self {
            Self::Numbers(numbers) => {
                let valid = numbers.iter().map(|number| !number.is_nan());
                let nulls = valid.clone().any(|valid| !valid).then(|| valid.collect());
                Arc::new(Float64Array::new(numbers.into(), nulls))
            }
            Self::Texts { len, .. } => Arc::new(arrow_array::StringArray::from_iter_values(
                (0..len).map(|row| self.text(row)),
            )),
        }
    }
}
