//! Notices when the attached code or the lesson is saved.
//!
//! It looks many times a second, which works on every file system and for every way of saving. The window is
//! woken only by a change.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use egui::Context;

use crate::check::intake::Submission;
use crate::lesson::Files;

/// One file is quick to look at, and a project's folder is not.
const INTERVAL_FOR_A_FILE: Duration = Duration::from_millis(30);
const INTERVAL: Duration = Duration::from_millis(250);

#[derive(Clone, PartialEq)]
pub(super) enum Watched {
    /// With its fingerprint when it was attached.
    Code(Submission, u64),
    Lesson(Files),
}

impl Watched {
    fn first_fingerprint(&self) -> u64 {
        match self {
            Self::Code(_, fingerprint) => *fingerprint,
            Self::Lesson(files) => files.fingerprint_when_read(),
        }
    }

    fn fingerprint(&self) -> u64 {
        match self {
            Self::Code(submission, _) => submission.fingerprint(),
            Self::Lesson(files) => files.fingerprint(),
        }
    }

    fn interval(&self) -> Duration {
        if matches!(self, Self::Code(submission, _) if submission.code.is_java()) {
            INTERVAL_FOR_A_FILE
        } else {
            INTERVAL
        }
    }
}

#[derive(Default)]
pub(super) struct SavePoller {
    watched: Option<Watched>,
    /// The thread ends once this is dropped.
    seen: Arc<Mutex<Seen>>,
    /// In a test it looks at every call instead, so that nothing waits on a clock.
    pub(super) has_no_thread: bool,
}

#[derive(Default)]
struct Seen {
    checked: u64,
    latest: u64,
    has_changed: bool,
}

impl SavePoller {
    /// Watches this from now on, and tells whether it has changed since the last call.
    pub(super) fn has_changed(&mut self, wanted: Option<Watched>, ctx: &Context) -> bool {
        if self.watched != wanted {
            self.watched = wanted;
            self.start(ctx.clone());
        }
        if let (Some(watched), true) = (&self.watched, self.has_no_thread) {
            look(watched, &self.seen, ctx);
        }
        std::mem::take(&mut self.seen.lock().unwrap_or_else(PoisonError::into_inner).has_changed)
    }

    fn start(&mut self, ctx: Context) {
        let first = self.watched.as_ref().map_or(0, Watched::first_fingerprint);
        self.seen = Arc::new(Mutex::new(Seen { checked: first, latest: first, has_changed: false }));
        let Some(watched) = self.watched.clone().filter(|_| !self.has_no_thread) else { return };
        let shared = Arc::downgrade(&self.seen);
        std::thread::spawn(move || {
            while let Some(seen) = shared.upgrade() {
                look(&watched, &seen, &ctx);
                std::thread::sleep(watched.interval());
            }
        });
    }
}

fn look(watched: &Watched, seen: &Mutex<Seen>, ctx: &Context) {
    let now = watched.fingerprint();
    let mut seen = seen.lock().unwrap_or_else(PoisonError::into_inner);
    // A save that is half done does not look the same twice.
    if std::mem::replace(&mut seen.latest, now) == now && seen.checked != now {
        *seen = Seen { checked: now, latest: now, has_changed: true };
        ctx.request_repaint();
    }
}
