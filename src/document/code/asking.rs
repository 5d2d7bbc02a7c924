//! Puts the question that is on screen to the attached code. Our own answer never waits for it.

use std::sync::{Arc, PoisonError};

use crate::check::report::student_answer::{most_generations, objection};
use crate::check::{Call, CheckError, Recording, Runner, StudentAnswer, Trial};
use crate::core::walkthrough::Walkthrough;
use crate::core::{Board, Cancelled};
use crate::document::jobs::Task;
use crate::document::modes::Stepped;
use crate::document::{Document, Mode};

/// Up to this many steps are retraced one by one, as a student would press them in the Java Driver.
const SINGLE_STEPS: u64 = 20;

/// Their answer is shown only while its question is the one on screen.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::document) struct Query {
    pub(in crate::document) revision: u64,
    pub(in crate::document) call: Call,
}

/// The failure whose board was opened. After a save, the very same calls are made again.
pub(in crate::document) struct Pinned {
    pub(in crate::document) revision: u64,
    pub(in crate::document) call: Option<Call>,
    pub(in crate::document) trial: Trial,
}

impl Document {
    pub(crate) fn student_answer(&self) -> Option<&StudentAnswer> {
        self.view.student_answer()
    }

    pub(in crate::document) fn question(&self) -> Option<Query> {
        let call = self.mode().behavior().question(self.board(), self.selection())?;
        (self.code_in_use().is_some() && !self.is_playing()).then_some(Query { revision: self.revision, call })
    }

    /// With code attached, a step is a question of its own.
    pub(in crate::document) fn ask_about_step(&mut self, before: Arc<Board>, call: Call) {
        if self.code_in_use().is_some() && matches!(self.mode(), Mode::Idle) {
            self.enter(Mode::Stepped(Stepped { before, call }));
        }
    }

    /// Makes way for that.
    pub(in crate::document) fn leave_question_for_step(&mut self) {
        if self.code_in_use().is_some() && !matches!(self.mode(), Mode::Stepped(_)) {
            self.enter(Mode::Idle);
        }
    }

    pub(in crate::document) fn ask_code(&mut self) {
        let question = self.question();
        if self.view.student_answer.as_ref().map(|(asked, _)| asked) == question.as_ref() && !self.awaits_check {
            return;
        }
        self.jobs.cancel(|task| task == Task::Ask);
        (self.view.student_answer, self.awaits_check) = (None, false);
        let (Some(question), Some(code)) = (question, &self.code) else { return };
        let objection = objection(code.report.assignment, self.board(), &question.call);
        let reason = match (objection, code.student.clone()) {
            (Some(objection), _) => objection,
            _ if self.check_progress().is_some() => {
                self.awaits_check = true;
                "Your code will be asked when the check is done.".to_owned()
            }
            (None, None) if code.is_judged() => "Your code was not asked: it does not compile.".to_owned(),
            (None, None) => "Your code was not asked: it is not built.".to_owned(),
            (None, Some(student)) => {
                let (plain, asked, lease) =
                    (self.plain_trial(&question), question.clone(), Arc::clone(&self.runner.lease));
                let as_played = self.trial_as_played(&question, &plain);
                let assignment = code.report.assignment;
                let limits = self.runner.limits;
                self.jobs.start(Task::Ask, "Asking your code", move |progress| {
                    let student_answer = StudentAnswer::ask(
                        &mut **student.lock().unwrap_or_else(PoisonError::into_inner),
                        assignment,
                        as_played,
                        plain,
                        &limits,
                        progress,
                    );
                    drop((student, lease));
                    let student_answer = match student_answer {
                        Ok(student_answer) => student_answer,
                        Err(CheckError::Trouble(reason)) => {
                            StudentAnswer::silent(format!("Your code was not asked: {reason}."))
                        }
                        Err(CheckError::Cancelled) => return Err(Cancelled),
                    };
                    Ok(move |document: &mut Self| {
                        document.view.student_answer = Some((asked, Arc::new(student_answer)))
                    })
                });
                "Asking your code…".to_owned()
            }
        };
        self.view.student_answer = Some((question, Arc::new(StudentAnswer::silent(reason))));
    }

    /// Loads the board that the question is about, and asks.
    fn plain_trial(&self, question: &Query) -> Trial {
        let board = if let Mode::Stepped(step) = self.mode() { &step.before } else { self.board() };
        let call = match (self.code().map(|code| code.report.assignment.runner), question.call.generations()) {
            (Some(Runner::Program), Some(generations)) => Call::NextGenerations(generations),
            _ => question.call.clone(),
        };
        let recording = match call {
            Call::Communities if Walkthrough::suits(board) => Recording::CallsAndLines,
            _ => Recording::Off,
        };
        Trial { recording, ..Trial::new(board.clone(), call) }
    }

    /// Loads the board that this game started from, steps as far as the user has, and asks.
    fn trial_as_played(&self, question: &Query, plain: &Trial) -> Option<Trial> {
        let code = self.code().filter(|code| code.report.assignment.runner == Runner::Java)?;
        let is_asked =
            |pinned: &&Pinned| pinned.revision == question.revision && pinned.call.as_ref() == Some(&question.call);
        if let Some(pinned) = code.pinned.as_ref().filter(is_asked) {
            return Some(Trial { recording: plain.recording, ..pinned.trial.clone() });
        }
        let (now, own_steps) = (self.state(), question.call.generations().unwrap_or(0));
        let setup = match u64::try_from(now.generation - now.run.generation).ok()?.checked_sub(own_steps)? {
            steps if steps == 0 || steps > most_generations(self.board()) => return None,
            steps @ ..=SINGLE_STEPS => vec![Call::NextGeneration; steps as usize],
            steps => vec![Call::NextGenerations(steps)],
        };
        Some(Trial { board: Board::clone(&now.run.board), setup, ..plain.clone() })
    }
}
