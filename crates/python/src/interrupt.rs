//! Long work that lets other threads run, and that Ctrl-C stops.

use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use repliq::Error;
use repliq::arrays::Checkpoint;

use crate::convert::refusal;

/// A look at the signals may have to wait for the interpreter lock, so it is not taken often.
const PATIENCE: Duration = Duration::from_millis(50);

/// Runs `work` without the interpreter lock, and raises what a signal's handler raises.
pub fn interruptible<T: Send>(
    py: Python<'_>,
    work: impl FnOnce(Checkpoint<'_>) -> repliq::Result<T> + Send,
) -> PyResult<T> {
    let (caller, last_look, raised) =
        (thread::current().id(), Mutex::new(Instant::now()), OnceLock::new());
    let check = || {
        if thread::current().id() == caller
            && let Ok(mut last_look) = last_look.lock()
            && last_look.elapsed() > PATIENCE
        {
            if let Err(interruption) = Python::attach(|py| py.check_signals()) {
                raised.get_or_init(|| interruption);
            }
            *last_look = Instant::now();
        }
        raised.get().map_or(Ok(()), |_| Err(Error::incomplete("the work was interrupted")))
    };
    let outcome = py.detach(|| work(&check));
    outcome.map_err(|error| raised.into_inner().unwrap_or_else(|| refusal(error)))
}
