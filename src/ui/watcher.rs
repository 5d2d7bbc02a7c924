//! Notices when the attached code is saved.
//!
//! It looks a few times a second, which works on every file system and for every way of saving. The window is
//! woken only by a change.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use egui::Context;

use crate::check::Submission;
use crate::document::AttachedCode;

const INTERVAL: Duration = Duration::from_millis(250);

#[derive(Default)]
pub(super) struct Watcher(Option<Watched>);

/// Its thread ends once this is dropped.
struct Watched {
    code: (Submission, u64),
    has_changed: Arc<AtomicBool>,
}

impl Watcher {
    /// Watches this code from now on, and tells whether it has changed since the last call.
    pub(super) fn has_changed(&mut self, code: Option<&AttachedCode>, ctx: &Context) -> bool {
        let wanted = code.map(|code| (code.submission().clone(), code.fingerprint()));
        if self.0.as_ref().map(|watched| &watched.code) != wanted.as_ref() {
            self.0 = wanted.map(|code| Watched::start(code, ctx.clone()));
        }
        self.0.as_ref().is_some_and(|watched| watched.has_changed.swap(false, Relaxed))
    }
}

impl Watched {
    fn start(code: (Submission, u64), ctx: Context) -> Self {
        let has_changed = Arc::new(AtomicBool::new(false));
        let (flag, (submission, mut checked)) = (Arc::downgrade(&has_changed), code.clone());
        std::thread::spawn(move || {
            let mut previous = checked;
            while let Some(flag) = flag.upgrade() {
                let now = submission.fingerprint();
                // A save that is half done does not look the same twice.
                if now != checked && now == previous {
                    checked = now;
                    flag.store(true, Relaxed);
                    ctx.request_repaint();
                }
                previous = now;
                std::thread::sleep(INTERVAL);
            }
        });
        Self { code, has_changed }
    }
}
