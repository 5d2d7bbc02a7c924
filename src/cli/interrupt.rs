//! Ctrl+C, caught only where there is something to tidy: a half-written file or the terminal.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::core::Cancelled;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl+C fails [`check`] and wakes this thread. A second one ends the program at once.
pub(super) fn catch() {
    let waiting = std::thread::current();
    // Without a handler Ctrl+C still works, only less tidily.
    let _ = ctrlc::set_handler(move || {
        if IS_INTERRUPTED.swap(true, Relaxed) {
            std::process::exit(super::Status::Error as i32);
        }
        waiting.unpark();
    });
}

pub(super) fn check() -> Result<(), Cancelled> {
    if IS_INTERRUPTED.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
}
