//! Work that runs beside the window, with progress and cancelling.

use std::rc::Rc;
use std::sync::atomic::{AtomicBool, AtomicU32, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use crate::core::{Cancelled, Progress};
use crate::explain::grouped;

pub(crate) type Work = Box<dyn FnOnce() + Send>;

/// Decides where work runs: on a thread for the window, and in line for a test.
pub(crate) trait Executor {
    fn run(&self, work: Work);

    /// Something for a job to call when it has news before its end.
    fn waker(&self) -> Box<dyn Fn() + Send> {
        Box::new(|| {})
    }
}

/// At most one job runs for each task, except that saves never replace one another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Task {
    /// A generation or a few, which is quick enough for other commands to wait for.
    Step,
    Advance,
    Count,
    Compare,
    /// The search for the fate that starts by itself, and shows no progress.
    QuietFate,
    Fate,
    Open,
    ReloadLesson,
    Edit,
    Save,
    FindCode,
    /// The check of the attached code, one question put to it, and a recording of one.
    Check,
    Ask,
    Record,
    OpenEditor,
}

impl Task {
    /// Whether its result is about the board that it started from.
    pub(super) fn needs_same_board(self) -> bool {
        matches!(self, Self::Step | Self::Advance | Self::Count | Self::Compare | Self::Edit)
    }

    pub(super) fn runs_code(self) -> bool {
        matches!(self, Self::Check | Self::Ask | Self::Record)
    }

    /// Whether it goes on without the progress bar under the answer, and without Esc stopping it.
    pub(super) fn is_in_background(self) -> bool {
        matches!(self, Self::QuietFate | Self::OpenEditor | Self::ReloadLesson) || self.runs_code()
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
    task: Task,
    /// Tells this job from the one before it.
    pub(crate) number: u64,
    label: String,
    /// How many generations the whole job is, if it counts those.
    pub(super) generations: Option<u64>,
    shared: Arc<Shared>,
}

impl Job {
    pub(crate) fn share(&self) -> f32 {
        f32::from_bits(self.shared.share.load(Relaxed))
    }

    /// A huge N stays at 0% until the board repeats, so there the count shows that work goes on.
    pub(crate) fn caption(&self) -> String {
        match self.generations {
            Some(all) => {
                let done = (f64::from(self.share()) * all as f64) as u64;
                format!("{} done; it jumps ahead if the board repeats", grouped(done))
            }
            None => format!("{}… {:.0}%", self.label, self.share() * 100.0),
        }
    }

    /// What to tell when the work ended without a result, which only a panic makes it do.
    fn failure(&self) -> String {
        format!("{} failed because of a fault in this program. The board is unchanged.", self.label)
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.shared.cancelled.store(true, Relaxed);
    }
}

/// The running jobs of one owner. Each ends with an `Output` for that owner.
pub(super) struct Jobs<Output> {
    executor: Rc<dyn Executor>,
    running: Vec<(Job, mpsc::Receiver<Output>)>,
}

impl<Output: Send + 'static> Jobs<Output> {
    pub(super) fn new(executor: Rc<dyn Executor>) -> Self {
        Self { executor, running: Vec::new() }
    }

    pub(super) fn start<T: Into<Output>>(
        &mut self,
        task: Task,
        label: impl Into<String>,
        work: impl FnOnce(Progress<'_>) -> Result<T, Cancelled> + Send + 'static,
    ) -> &mut Job {
        static STARTED: AtomicU64 = AtomicU64::new(0);
        self.cancel(|other| other == task && task != Task::Save);
        let (sender, result) = mpsc::channel();
        let shared = Arc::<Shared>::default();
        let theirs = Arc::clone(&shared);
        self.executor.run(Box::new(move || {
            let progress = |share: f32| {
                theirs.share.store(share.to_bits(), Relaxed);
                if theirs.cancelled.load(Relaxed) { Err(Cancelled) } else { Ok(()) }
            };
            if let Ok(output) = work(&progress) {
                // Nobody listens if the job was cancelled at the last moment.
                let _ = sender.send(output.into());
            }
        }));
        let job = Job { task, number: STARTED.fetch_add(1, Relaxed), label: label.into(), generations: None, shared };
        &mut self.running.push_mut((job, result)).0
    }

    pub(super) fn waker(&self) -> Box<dyn Fn() + Send> {
        self.executor.waker()
    }

    pub(super) fn cancel(&mut self, which: impl Fn(Task) -> bool) {
        self.running.retain(|(job, _)| !which(job.task));
    }

    pub(super) fn find(&self, which: impl Fn(Task) -> bool) -> Option<&Job> {
        self.running.iter().map(|(job, _)| job).find(|job| which(job.task))
    }

    pub(super) fn is_running(&self, which: impl Fn(Task) -> bool) -> bool {
        self.find(which).is_some()
    }

    /// Takes the output of a job that has ended, or the reason why it has none.
    pub(super) fn take_finished(&mut self) -> Option<Result<Output, String>> {
        for (index, (job, result)) in self.running.iter().enumerate() {
            let ended = match result.try_recv() {
                Ok(output) => Ok(output),
                Err(mpsc::TryRecvError::Disconnected) => Err(job.failure()),
                Err(mpsc::TryRecvError::Empty) => continue,
            };
            self.running.remove(index);
            return Some(ended);
        }
        None
    }

    /// The same, but waits for the first such job to end.
    pub(super) fn wait_for(&mut self, which: impl Fn(Task) -> bool) -> Option<Result<Output, String>> {
        let (job, result) = self.running.remove(self.running.iter().position(|(job, _)| which(job.task))?);
        Some(result.recv().map_err(|_| job.failure()))
    }
}

/// Runs work at once, or holds it back while a test looks at a job that is under way.
#[cfg(test)]
#[derive(Clone, Default)]
pub(crate) struct InLine(Rc<std::cell::RefCell<Option<Vec<Work>>>>);

#[cfg(test)]
impl InLine {
    pub(crate) fn hold(&self) {
        self.0.borrow_mut().get_or_insert_default();
    }

    pub(crate) fn release(&self) {
        for work in self.0.take().unwrap_or_default() {
            work();
        }
    }
}

#[cfg(test)]
impl Executor for InLine {
    fn run(&self, work: Work) {
        match &mut *self.0.borrow_mut() {
            Some(held) => held.push(work),
            None => work(),
        }
    }
}
