//! Long work that Ctrl-C stops.

use extendr_api::prelude::*;
use repliq::{Checkpoint, Result};

use crate::convert::returned;

/// R notices an interrupt when it sleeps. Left uncaught, that would jump over Rust's destructors.
const LOOK: &str = "base::tryCatch({base::Sys.sleep(0); FALSE}, interrupt = function(caught) TRUE)";

/// What `work` returns, or a condition of class `interrupt` for R to signal again.
pub fn interruptible(work: impl FnOnce(Checkpoint<'_>) -> Result<Robj>) -> Robj {
    let look = || eval_string(LOOK).ok()?.as_bool()?.then_some(());
    repliq::interruptible(look, work).map(returned).unwrap_or_else(|()| {
        let mut condition = Robj::from(List::new(0));
        condition.set_class(["interrupt", "condition"]).expect("a list takes a class");
        condition
    })
}
