//! Stopping long work from outside, as Ctrl-C does in Python and R.

use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::{Duration, Instant};

use repliq_core::{Error, Result};

/// Called on any thread between pieces of long work, which an error stops.
pub type Checkpoint<'a> = &'a (dyn Fn() -> Result<()> + Sync);

/// A look for an interruption may have to wait for an interpreter, so it is not taken often.
const PATIENCE: Duration = Duration::from_millis(50);

/// Runs `work`, unless `look` finds an interruption first. Interpreters take calls only from their
/// own thread, so `look` is called on this one alone.
pub fn interruptible<T, Interruption: Send + Sync>(
    look: impl Fn() -> Option<Interruption> + Sync,
    work: impl FnOnce(Checkpoint<'_>) -> T,
) -> std::result::Result<T, Interruption> {
    let (caller, last_look, found) =
        (thread::current().id(), Mutex::new(Instant::now()), OnceLock::new());
    let outcome = work(&|| {
        if thread::current().id() == caller
            && let Ok(mut last_look) = last_look.lock()
            && last_look.elapsed() > PATIENCE
        {
            if let Some(interruption) = look() {
                found.get_or_init(|| interruption);
            }
            *last_look = Instant::now();
        }
        found.get().map_or(Ok(()), |_| Err(Error::incomplete("the work was interrupted")))
    });
    found.into_inner().map_or(Ok(outcome), Err)
}
