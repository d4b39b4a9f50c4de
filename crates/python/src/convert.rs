//! Answers and errors on their way to Python, and options on their way from it.

use std::collections::BTreeMap;

use pyo3::IntoPyObjectExt;
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use repliq::Error;
use repliq::request::{Options, Spelling};
use serde_json::json;
use serde_json::value::RawValue;

/// The JSON of each member of an object, as a dict, or of an array, as a list.
#[pyfunction]
pub fn members<'py>(py: Python<'py>, json: &str) -> PyResult<Bound<'py, PyAny>> {
    let invalid = |cause: serde_json::Error| PyValueError::new_err(cause.to_string());
    if json.starts_with('[') {
        let items: Vec<&RawValue> = serde_json::from_str(json).map_err(invalid)?;
        return Vec::from_iter(items.into_iter().map(RawValue::get)).into_bound_py_any(py);
    }
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(json).map_err(invalid)?;
    Ok(fields.into_iter().map(|(name, value)| (name, value.get())).into_py_dict(py)?.into_any())
}

/// The exception for a refusal.
pub fn refusal(error: Error) -> PyErr {
    let (error, message) = Spelling::PYTHON.error(error);
    Python::attach(|py| {
        let details = (message, json!(error).to_string());
        let made = py
            .import("repliq._errors")
            .and_then(|errors| errors.call_method1("from_json", details));
        made.map_or_else(|failure| failure, PyErr::from_value)
    })
}

/// Options from a JSON object.
pub fn options(json: &str) -> repliq::Result<Options> {
    serde_json::from_str(json).map_err(|cause| Error::unreadable(cause.to_string()))
}
