//! My Code: attaching a student's code, and checking it.

pub(super) mod asking;
mod failures;

use std::path::PathBuf;
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use self::asking::Pinned;
use super::jobs::Task;
use super::workspace::opening::{Departure, file_name};
use super::{CommunityCount, Document, Effect, Mode};
use crate::check::exam::{News, SharedStudent, examine};
use crate::check::run::Builder;
use crate::check::{Check, CheckError, Failure, Limits, Report, Submission, Verdict};
use crate::core::Cancelled;
use crate::formats::printable;

/// A cancelled job notices within milliseconds. This only keeps a stuck one from holding the window open.
const TIME_TO_STOP: Duration = Duration::from_secs(5);

pub(crate) struct MyCode {
    pub(crate) submission: Submission,
    /// Of the code as it was when it was attached.
    pub(crate) fingerprint: u64,
    /// Of the latest save, as far as the check has come.
    pub(crate) report: Report,
    /// Of earlier saves.
    old_verdicts: Vec<Verdict>,
    /// Why it could not be checked, through no fault of its own.
    pub(crate) trouble: Option<String>,
    /// The failure whose evidence is shown.
    pub(crate) opened: Option<&'static Check>,
    pub(super) pinned: Option<Pinned>,
    pub(super) student: Option<SharedStudent>,
    news: Option<mpsc::Receiver<News>>,
}

/// What it takes to run code, whichever is attached.
pub(super) struct CodeRunner {
    pub(super) build: Builder,
    pub(super) limits: Limits,
    /// Each job that may run a process holds a copy until that process has ended.
    pub(super) lease: Arc<()>,
}

impl MyCode {
    pub(crate) fn name(&self) -> String {
        file_name(&std::path::absolute(self.submission.path()).unwrap_or_default())
    }

    pub(crate) fn verdict(&self, check: &'static Check) -> Option<&Verdict> {
        self.report.verdicts.iter().find(|verdict| verdict.check == check)
    }

    pub(crate) fn old_verdict(&self, check: &'static Check) -> Option<&Verdict> {
        self.old_verdicts.iter().rfind(|verdict| verdict.check == check)
    }

    pub(crate) fn failure(&self, check: &'static Check) -> Option<&Failure> {
        self.verdict(check)?.failure()
    }

    /// Whether the check came to its end.
    pub(crate) fn is_judged(&self) -> bool {
        !self.report.build_errors.is_empty() || self.report.verdicts.len() == self.report.assignment.checks.len()
    }

    pub(super) fn take_news(&mut self) {
        for news in self.news.iter().flat_map(mpsc::Receiver::try_iter) {
            match news {
                News::Built(student) => self.student = Some(student),
                News::Report(report) => self.report = report,
            }
        }
    }
}

impl Document {
    pub(crate) fn code(&self) -> Option<&MyCode> {
        self.code.as_ref()
    }

    /// The attached code, unless the lesson or Practice has the screen.
    pub(crate) fn code_in_use(&self) -> Option<&MyCode> {
        self.code().filter(|_| !self.is_teaching())
    }

    /// How far the check of the code has come, while one runs.
    pub(crate) fn check_progress(&self) -> Option<f32> {
        self.jobs.share_of(Task::Check)
    }

    #[cfg(test)]
    pub(crate) fn build_with(&mut self, build: Builder) {
        self.runner.build = build;
    }

    pub(super) fn attach_code(&mut self, path: PathBuf) {
        self.jobs.start(Task::FindCode, "Looking for your code", move |_| {
            let found = Submission::find(&path).map(|submission| (submission.fingerprint(), submission));
            Ok(move |document: &mut Self| match found {
                Ok((fingerprint, submission)) => {
                    document.outbox.effects.push(Effect::UsedCode(path));
                    document.outbox.notice = None;
                    document.code = Some(MyCode {
                        report: Report::new(submission.assignment(), String::new()),
                        submission,
                        fingerprint,
                        old_verdicts: Vec::new(),
                        trouble: None,
                        opened: None,
                        pinned: None,
                        student: None,
                        news: None,
                    });
                    document.enter(Mode::Idle);
                    if document.is_teaching() {
                        document.depart(Departure::Return);
                    }
                    document.check_code();
                }
                Err(reason) => document.fail(printable(&format!("{}: {reason}.", path.display()))),
            })
        });
    }

    pub(super) fn detach_code(&mut self) {
        self.jobs.cancel(Task::runs_code);
        self.code = None;
        self.forget_answers();
    }

    /// Nothing that the code has said stays, except its verdicts, which are marked as old.
    fn forget_answers(&mut self) {
        if self.mode().is_their_unions() {
            self.enter(CommunityCount::mode_for(self.board()));
        }
        self.view.student_answer = None;
        if let Some(aside) = &mut self.aside {
            aside.forget_answers();
        }
    }

    pub(super) fn check_code(&mut self) {
        self.forget_answers();
        self.jobs.cancel(Task::runs_code);
        if !self.is_teaching() {
            self.outbox.reply = None;
        }
        let Some(code) = &mut self.code else { return };
        let newer =
            std::mem::replace(&mut code.report, Report::new(code.submission.assignment(), String::new())).verdicts;
        code.old_verdicts.retain(|old| newer.iter().all(|verdict| verdict.check != old.check));
        code.old_verdicts.extend(newer);
        let (news, receiver) = mpsc::channel();
        (code.news, code.student, code.trouble) = (Some(receiver), None, None);

        let (submission, build, lease) = (code.submission.clone(), self.runner.build, Arc::clone(&self.runner.lease));
        let limits = self.runner.limits;
        self.jobs.start(Task::Check, "Checking your code", move |progress| {
            let ended = examine(&submission, submission.assignment(), build, &limits, progress, &mut |latest| {
                // Nobody listens once the code has changed again.
                let _ = news.send(latest);
            });
            drop(lease);
            let trouble = match ended {
                Ok(_) => None,
                Err(CheckError::Trouble(reason)) => Some(printable(&reason)),
                Err(CheckError::Cancelled) => return Err(Cancelled),
            };
            Ok(move |document: &mut Self| {
                if let Some(code) = &mut document.code {
                    code.trouble = trouble;
                    code.take_news();
                }
                document.follow_open_failure();
            })
        });
    }

    /// Returns once none of the student's code is running.
    pub(crate) fn stop_code(&mut self) {
        self.detach_code();
        let start = Instant::now();
        while Arc::strong_count(&self.runner.lease) > 1 && start.elapsed() < TIME_TO_STOP {
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}
