//! Work on another thread, with progress and cancelling.

use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use super::Document;
use crate::core::{Cancelled, Progress};

/// Tells the window that there is something new to draw.
pub(crate) type Waker = Arc<dyn Fn() + Send + Sync>;

/// What a finished job does to the document.
pub(super) type Finish = Box<dyn FnOnce(&mut Document) + Send>;

/// At most one job of a kind runs at a time, except that saves never replace one another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    /// One generation forward or back.
    Step,
    Advance,
    Count,
    Compare,
    /// The search for the fate that starts by itself, and shows no progress.
    QuietFate,
    Fate,
    Open,
    Edit,
    Save,
}

impl Task {
    /// Whether its result is about the board that it started from.
    pub(super) fn needs_same_board(self) -> bool {
        matches!(self, Self::Step | Self::Advance | Self::Count | Self::Compare | Self::Edit)
    }
}

#[derive(Default)]
struct Shared {
    /// The bits of an `f32`.
    share: AtomicU32,
    cancelled: AtomicBool,
}

/// Dropping a job cancels it without waiting, and its result is never used.
pub(crate) struct Job {
    pub(super) task: Task,
    label: String,
    pub(crate) started: Instant,
    /// How many generations the whole job is, if it counts those.
    pub(super) generations: Option<u64>,
    shared: Arc<Shared>,
    result: mpsc::Receiver<Finish>,
}

impl Job {
    pub(super) fn start(
        task: Task,
        label: String,
        waker: Waker,
        work: impl FnOnce(Progress<'_>) -> Result<Finish, Cancelled> + Send + 'static,
    ) -> Self {
        let (sender, result) = mpsc::channel();
        let shared = Arc::<Shared>::default();
        let theirs = Arc::clone(&shared);
        std::thread::spawn(move || {
            let progress = |share: f32| {
                theirs.share.store(share.to_bits(), Relaxed);
                if theirs.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
            };
            if work(&progress).is_ok_and(|finish| sender.send(finish).is_ok()) {
                waker();
            }
        });
        Self { task, label, started: Instant::now(), generations: None, shared, result }
    }

    pub(crate) fn share(&self) -> f32 {
        f32::from_bits(self.shared.share.load(Relaxed))
    }

    /// A huge N stays at 0% until the board repeats, so there the count shows that work goes on.
    pub(crate) fn caption(&self) -> String {
        match self.generations {
            Some(all) => {
                format!("{:.0} done; it jumps ahead if the board repeats", f64::from(self.share()) * all as f64)
            }
            None => format!("{}… {:.0}%", self.label, self.share() * 100.0),
        }
    }

    /// The job's result, if it comes within this time.
    pub(super) fn wait(&self, patience: Duration) -> Option<Finish> {
        match self.result.recv_timeout(patience) {
            Ok(finish) => Some(finish),
            Err(mpsc::RecvTimeoutError::Timeout) => None,
            Err(mpsc::RecvTimeoutError::Disconnected) => {
                let message =
                    format!("{} failed because of a fault in this program. The board is unchanged.", self.label);
                Some(Box::new(move |document| document.fail(message)))
            }
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.shared.cancelled.store(true, Relaxed);
    }
}

/// Quick work gets this long to finish within the frame that asked for it.
const PATIENCE: Duration = Duration::from_millis(2);

impl Document {
    pub(super) fn start_job<F: FnOnce(&mut Self) + Send + 'static>(
        &mut self,
        task: Task,
        label: impl Into<String>,
        work: impl FnOnce(Progress<'_>) -> Result<F, Cancelled> + Send + 'static,
    ) {
        self.cancel(|other| other == task && task != Task::Save);
        let job = Job::start(task, label.into(), Arc::clone(&self.waker), |progress| Ok(Box::new(work(progress)?)));
        let patience = if self.board().size().cells() <= super::SMALL_BOARD_CELLS { PATIENCE } else { Duration::ZERO };
        match job.wait(patience) {
            Some(finish) => finish(self),
            None => self.jobs.push(job),
        }
    }

    pub(super) fn cancel(&mut self, which: impl Fn(Task) -> bool) {
        if which(Task::Advance) && self.is_running(|task| task == Task::Advance) {
            // The answer line says that it is computing.
            self.reply = None;
        }
        self.jobs.retain(|job| !which(job.task));
    }

    pub(super) fn is_running(&self, which: impl Fn(Task) -> bool) -> bool {
        self.jobs.iter().any(|job| which(job.task))
    }

    pub(super) fn finish_jobs(&mut self, patience: impl Fn(Task) -> Duration) {
        while let Some((index, finish)) =
            self.jobs.iter().enumerate().find_map(|(index, job)| Some((index, job.wait(patience(job.task))?)))
        {
            self.jobs.remove(index);
            finish(self);
        }
    }

    /// Lets the saves that are under way finish, before the program ends.
    pub(crate) fn finish_saving(&mut self) {
        self.cancel(|task| task != Task::Save);
        self.finish_jobs(|task| if task == Task::Save { Duration::MAX } else { Duration::ZERO });
    }

    /// The job to show progress for.
    pub(crate) fn visible_job(&self) -> Option<&Job> {
        self.jobs.iter().find(|job| job.task != Task::QuietFate)
    }

    #[cfg(test)]
    pub(crate) fn is_idle(&self) -> bool {
        self.jobs.is_empty()
    }
}
