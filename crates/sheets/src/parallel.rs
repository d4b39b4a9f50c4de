//! Works through a stream on several threads, and delivers the results in order.

use std::collections::BTreeMap;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use repliq_core::{Error, Result};

/// Passes each item to `work` on one of `threads` threads, and the results to `deliver` in the
/// items' order. Only a few items for each thread are held at once, and the first error stops it.
///
/// With one thread none is started, so it also runs where there are no threads.
pub fn for_each_in_order<I, T: Send>(
    items: impl Iterator<Item = Result<I>> + Send,
    threads: usize,
    work: impl Fn(I) -> Result<T> + Sync,
    deliver: impl FnMut(T) -> Result<()> + Send,
) -> Result<()> {
    let items = Mutex::new(items.fuse().enumerate());
    let state = State { done: BTreeMap::new(), next: 0, deliver: Some(deliver), error: None };
    let queue = Queue { state: Mutex::new(state), moved: Condvar::new(), room: 2 * threads };
    let worker = || {
        let _alarm = Alarm(&queue);
        while queue.wait_for_room() {
            let Some((index, item)) = lock(&items).next() else { break };
            queue.finish(index, item.and_then(&work));
        }
    };
    if threads > 1 {
        // glibc hands freed memory back to the system, to be faulted in again for the next item,
        // until it has seen a block this large freed (mallopt(3), M_MMAP_THRESHOLD).
        drop(std::hint::black_box(Vec::<u8>::with_capacity(8 << 20)));
    }
    std::thread::scope(|scope| {
        for _ in 1..threads {
            // If the system has no more threads to give, those that did start do the work.
            let _ = std::thread::Builder::new().spawn_scoped(scope, worker);
        }
        worker();
    });
    lock(&queue.state).error.take().map_or(Ok(()), Err)
}

struct Queue<T, D> {
    state: Mutex<State<T, D>>,
    moved: Condvar,
    room: usize,
}

struct State<T, D> {
    /// Results that wait for their turn.
    done: BTreeMap<usize, Result<T>>,
    next: usize,
    /// Whoever has taken this is delivering, and the others go back to work.
    deliver: Option<D>,
    error: Option<Error>,
}

impl<T, D: FnMut(T) -> Result<()>> Queue<T, D> {
    /// Waits until few enough results are held; false after an error.
    fn wait_for_room(&self) -> bool {
        let is_full =
            |state: &mut State<T, D>| state.error.is_none() && state.done.len() > self.room;
        let state = self.moved.wait_while(lock(&self.state), is_full);
        state.is_ok_and(|state| state.error.is_none())
    }

    fn finish(&self, index: usize, result: Result<T>) {
        let mut state = lock(&self.state);
        state.done.insert(index, result);
        let Some(mut deliver) = state.deliver.take() else { return };
        while let (next, None) = (state.next, &state.error)
            && let Some(result) = state.done.remove(&next)
        {
            drop(state);
            let error = result.and_then(&mut deliver).err();
            state = lock(&self.state);
            state.next += 1;
            state.error = state.error.take().or(error);
            self.moved.notify_all();
        }
        state.deliver = Some(deliver);
    }
}

/// Stops the other threads if this one panics, since they would wait for its result for ever.
struct Alarm<'a, T, D>(&'a Queue<T, D>);

impl<T, D> Drop for Alarm<'_, T, D> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            lock(&self.0.state).error = Some(Error::unreadable("a thread failed"));
            self.0.moved.notify_all();
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
