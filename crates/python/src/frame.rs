//! Data frames, which come through the Arrow C interface or as plain columns.

use std::sync::Arc;

use arrow_array::ffi_stream::{FFI_ArrowArrayStream, RecordBatchStreamReader};
use arrow_array::{ArrayRef, Float64Array, LargeStringArray, RecordBatch, RecordBatchReader};
use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyCapsule;
use repliq::Error;
use repliq::request::Spelling;

use crate::convert::{self, refusal};
use crate::interrupt::interruptible;

/// A frame whose columns have been found.
#[pyclass(frozen, module = "repliq._native")]
pub struct Frame(repliq::Frame);

#[derive(FromPyObject)]
enum Column<'py> {
    Numbers(PyReadonlyArray1<'py, f64>),
    Texts(Vec<Option<String>>),
}

/// The added columns; then the summary in words, and how many rows have a fault.
type Annotated = (Vec<Py<PyAny>>, String, u64);

#[pymethods]
impl Frame {
    #[classattr]
    const SAMPLE: usize = repliq::Frame::SAMPLE;

    #[new]
    fn new(header: Vec<String>, sample: &Bound<'_, PyAny>, options: &str) -> PyResult<Self> {
        let sample = batches(sample)?.swap_remove(0);
        let frame = convert::options(options)
            .and_then(|options| repliq::Frame::new(&header, sample, &options));
        frame.map(Self).map_err(refusal)
    }

    #[getter]
    fn reads(&self) -> Vec<usize> {
        self.0.reads()
    }

    /// The name of each added column, and whether it holds text.
    #[getter]
    fn added(&self) -> Vec<(&str, bool)> {
        self.0.added().iter().map(|column| (column.name.as_str(), column.is_text)).collect()
    }

    #[getter]
    fn track_record(&self) -> Option<String> {
        self.0.track_record()
    }

    /// Each added column is an array, or texts with an array of codes. A `whole` frame is summed up.
    fn annotate(&self, rows: &Bound<'_, PyAny>, whole: bool) -> PyResult<Annotated> {
        let (py, batches) = (rows.py(), batches(rows)?);
        let len: usize = batches.iter().filter_map(|batch| Some(batch.first()?.len())).sum();
        let numeric = self.0.added().iter().filter(|column| !column.is_text);
        let arrays: Vec<_> = numeric.map(|_| PyArray1::<f64>::zeros(py, len, false)).collect();
        let mut borrowed: Vec<_> = arrays.iter().map(PyArrayMethods::readwrite).collect();
        let numbers =
            borrowed.iter_mut().map(|array| array.as_slice_mut()).collect::<Result<_, _>>()?;
        let (labels, tally) = interruptible(py, |check| self.0.fill(&batches, numbers, check))?;

        let faults = tally.bad - tally.missing;
        let summary = if whole { self.0.summarise(tally).map_err(refusal)? } else { None };
        let words = summary.map(|summary| Spelling::PYTHON.report(summary.report()).to_string());
        let (mut arrays, mut labels) = (arrays.iter(), labels.into_iter());
        let columns = self.0.added().iter().map(|column| match column.is_text {
            true => labels
                .next()
                .map(|own| (own.texts, PyArray1::from_vec(py, own.codes)))
                .into_py_any(py),
            false => arrays.next().into_py_any(py),
        });
        Ok((columns.collect::<PyResult<_>>()?, words.unwrap_or_default(), faults))
    }
}

/// At least one batch of columns.
fn batches(rows: &Bound<'_, PyAny>) -> PyResult<Vec<Vec<ArrayRef>>> {
    let Some(export) = rows.getattr_opt("__arrow_c_stream__")? else {
        let columns: Vec<Column<'_>> = rows.extract()?;
        return Ok(vec![columns.into_iter().map(Column::into_arrow).collect::<PyResult<_>>()?]);
    };
    let capsule = export.call0()?.cast_into::<PyCapsule>()?;
    let pointer = capsule.pointer_checked(Some(c"arrow_array_stream"))?;
    // SAFETY: by the Arrow PyCapsule interface, a capsule of this name holds a valid stream, which
    // its consumer may move out. The capsule lives until the move is over.
    #[allow(unsafe_code)]
    let stream = unsafe { FFI_ArrowArrayStream::from_raw(pointer.as_ptr().cast()) };
    let read = RecordBatchStreamReader::try_new(stream).and_then(|reader| {
        let empty = RecordBatch::new_empty(reader.schema());
        reader.chain([Ok(empty)]).map(|batch| Ok(batch?.into_parts().1)).collect()
    });
    read.map_err(|cause| refusal(Error::unreadable(format!("the frame cannot be read: {cause}"))))
}

impl Column<'_> {
    fn into_arrow(self) -> PyResult<ArrayRef> {
        Ok(match self {
            // `as_array` misreads strides that are no multiple of 8, as in a packed record array.
            Self::Numbers(numbers) => Arc::new(Float64Array::from(numbers.as_slice()?.to_vec())),
            Self::Texts(texts) => Arc::new(LargeStringArray::from(texts)),
        })
    }
}
