//! Errors on their way to Python, and options on their way from it.

use pyo3::prelude::*;
use repliq::Error;
use repliq::request::{Options, Spelling};
use serde_json::json;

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
