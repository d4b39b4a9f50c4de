//! The compiled part of repliq's Python package, `repliq._native`. It only moves data.
#![cfg(feature = "extension")]

mod arrays;
mod convert;
mod frame;
mod interrupt;

use std::ffi::OsString;
use std::path::PathBuf;

use pyo3::prelude::*;
use repliq::PlotFile;
use repliq::figure::Figure;
use repliq::request::{Request, Response, Spelling};

use self::convert::refusal;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(run, module)?)?;
    module.add_function(wrap_pyfunction!(draw, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)?;
    module.add_class::<Drawing>()?;
    module.add_class::<arrays::ArrayFunction>()?;
    module.add_class::<frame::Frame>()
}

/// Answers a request in JSON, with a response in JSON.
#[pyfunction]
fn run(py: Python<'_>, request: &str) -> PyResult<String> {
    let response = py.detach(|| Request::from_json(request)?.run()).map_err(refusal)?;
    Ok(Response { report: Spelling::PYTHON.report(response.report), ..response }.to_json())
}

/// The figure of the answer to a request, if its command draws one.
#[pyfunction]
fn draw(py: Python<'_>, request: &str) -> PyResult<Option<Drawing>> {
    let response = py.detach(|| Request { figure: true, ..Request::from_json(request)? }.run());
    Ok(response.map_err(refusal)?.figure.map(Drawing))
}

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| repliq::cli::run(arguments))
}

#[pyclass(frozen)]
struct Drawing(Figure);

#[pymethods]
impl Drawing {
    fn svg(&self) -> String {
        self.0.svg()
    }

    fn save(&self, path: PathBuf) -> PyResult<()> {
        PlotFile::new(path).and_then(|file| file.save(&self.0)).map_err(refusal)
    }
}
