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
use serde_json::json;

use self::convert::refusal;
use self::interrupt::interruptible;

#[pymodule]
fn _native(module: &Bound<'_, PyModule>) -> PyResult<()> {
    module.add("__version__", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(run, module)?)?;
    module.add_function(wrap_pyfunction!(convert::members, module)?)?;
    module.add_function(wrap_pyfunction!(save, module)?)?;
    module.add_function(wrap_pyfunction!(main, module)?)?;
    module.add_class::<arrays::ArrayFunction>()?;
    module.add_class::<frame::Frame>()
}

/// Answers a request in JSON. It gives the answer's JSON, its words as JSON blocks and as text, and
/// its figure; the last two only if they are asked for, or could not be had later.
#[pyfunction]
fn run(py: Python<'_>, request: &str, words: bool, figure: bool) -> PyResult<Reply> {
    let request = Request::from_json(request).map_err(refusal)?.sparing(words, figure);
    let Response { answer, report, figure } = interruptible(py, |check| request.run_until(check))?;
    let report = (!request.brief).then(|| Spelling::PYTHON.report(report));
    let words = report.map(|report| (json!(report.blocks).to_string(), report.to_string()));
    Ok((answer, words, figure.map(|figure| figure.svg())))
}

type Reply = (String, Option<(String, String)>, Option<String>);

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
