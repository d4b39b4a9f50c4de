//! Long work that lets other threads run, and that Ctrl-C stops.

use pyo3::prelude::*;
use repliq::Checkpoint;

use crate::convert::refusal;

/// Runs `work` without the interpreter lock, and raises what a signal's handler raises.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Checkpoint<'_>) -> repliq::Result<T> + Send,
) -> PyResult<T> {
    let raised = || Python::attach(|py| py.check_signals()).err();
    py.detach(|| repliq::interruptible(raised, work))?.map_err(refusal)
}
