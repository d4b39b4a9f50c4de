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
use repliq::request::{Request, Response, Spelling};

use self::convert::refusal;
use self::interrupt::interruptible;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(run, module)?)?;
    module.add_function(wrap_pyfunction!(save, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)?;
    module.add_class::<arrays::ArrayFunction>()?;
    module.add_class::<frame::Frame>()
}

/// Answers a request in JSON, with a response in JSON. It has the figure if that is asked for, or
/// could not be drawn later.
#[pyfunction]
fn run(py: Python<'_>, request: &str, figure: bool) -> PyResult<String> {
    let request = Request::from_json(request).map_err(refusal)?;
    let request = Request { figure: figure || !request.is_repeatable(), ..request };
    let response = interruptible(py, |check| request.run_until(check))?;
    Ok(Response { report: Spelling::PYTHON.report(response.report), ..response }.to_json())
}

/// Saves a figure as SVG or PNG.
#[pyfunction]
fn save(svg: &str, path: PathBuf) -> PyResult<()> {
    PlotFile::new(path).and_then(|file| file.save_svg(svg)).map_err(refusal)
}

/// Runs the command line, and gives its exit status.
#[pyfunction]
fn main(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| repliq::cli::run(arguments))
}
