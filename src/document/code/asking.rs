//! Puts the question that is on screen to the attached code. Our own answer never waits for it.

use std::sync::Arc;

use super::Finished;
use crate::check::intake::lock;
use crate::check::judge::ask;
use crate::check::model::{Assignment, Call, Trial, UnionDetail};
use crate::check::render::{StudentAnswer, most_generations, objection};
use crate::core::Progress;
use crate::document::{Mode, MyCode, Task, Workspace};

/// Up to this many steps are retraced one by one, as a student would press them in the Java Driver.
const SINGLE_STEPS: u64 = 20;

impl MyCode {
    /// An answer is shown only while its question is the one on screen.
    pub(in crate::document) fn follow_question(&mut self, workspace: &mut Workspace) {
        let is_heard = self.in_use(workspace).is_some() && !workspace.playback.is_playing();
        let question = workspace.screen().parts().question.filter(|_| is_heard);
        if workspace.screen_mut().view.student_answer.as_ref().map(|(asked, _)| asked) == question.as_ref()
            && !self.awaits_check
        {
            return;
        }
        self.cancel_job(Task::Ask);
        self.awaits_check = false;
        let answer = question.as_ref().and_then(|question| self.ask(question, workspace));
        workspace.screen_mut().view.student_answer = question.zip(answer.map(Arc::new));
    }

    /// The answer if it is known, and otherwise what to show until it comes.
    fn ask(&mut self, question: &Call, workspace: &Workspace) -> Option<StudentAnswer> {
        let code = self.attached.as_ref()?;
        let page = workspace.screen().method_page();
        if let Some(failure) = page.and_then(|page| code.failure(page.check).filter(|it| it.trial == page.trial)) {
            return Some(StudentAnswer::of_failure(failure));
        }
        let assignment = code.report().assignment;
        let reason = match (objection(assignment, workspace.board(), question), code.student()) {
            (Some(objection), _) => objection,
            _ if self.job(Task::Check).is_some() => {
                self.awaits_check = true;
                "Your code will be asked when the check is done.".to_owned()
            }
            (None, None) if code.report().refusal.is_some() => {
                "Your code was not asked: it has not been run.".to_owned()
            }
            (None, None) if code.is_judged() => "Your code was not asked: it does not compile.".to_owned(),
            (None, None) => "Your code was not asked: it is not built.".to_owned(),
            (None, Some(student)) => {
                let plain = plain_trial(assignment, question, workspace);
                let as_played = match page {
                    _ if !assignment.asks(&Call::NextGeneration) => None,
                    Some(page) => Some(Trial { union_detail: plain.union_detail, ..page.trial.clone() }),
                    None => trial_as_played(&plain, workspace),
                };
                let limits = self.limits;
                let work = move |progress: Progress| {
                    ask(&mut **lock(&student), assignment, as_played, plain, &limits, progress).map(StudentAnswer::of)
                };
                let silent = |reason| StudentAnswer::silent(format!("Your code was not asked: {reason}."));
                let finish = move |ended: Result<_, _>| Finished::Answered(Box::new(ended.unwrap_or_else(silent)));
                self.start_with_code((Task::Ask, "Asking your code"), work, finish);
                "Asking your code…".to_owned()
            }
        };
        Some(StudentAnswer::silent(reason))
    }
}

/// On a larger board, the record of their unions might be cut short.
const MOST_CELLS_WITH_UNIONS: usize = 4_096;

/// Loads the board that the question is about, and asks.
pub(super) fn plain_trial(assignment: &Assignment, question: &Call, workspace: &Workspace) -> Trial {
    let board = if let Mode::Stepped(step) = workspace.mode() { &step.before } else { workspace.board() };
    let call = assignment.call_for(question).unwrap_or(question.clone());
    let records = call == Call::Communities && board.size().cells() <= MOST_CELLS_WITH_UNIONS;
    Trial {
        union_detail: if records { UnionDetail::CallsAndLines } else { UnionDetail::Off },
        ..Trial::new(board.clone(), call)
    }
}

/// Loads the board that this game started from, steps as far as the user has, and asks.
pub(super) fn trial_as_played(plain: &Trial, workspace: &Workspace) -> Option<Trial> {
    let (start, played) = workspace.state().since_start_of_run();
    let setup = match u64::try_from(played).ok()?.checked_sub(plain.question.generations().unwrap_or(0))? {
        steps if steps == 0 || steps > most_generations(start) => return None,
        steps @ ..=SINGLE_STEPS => vec![Call::NextGeneration; steps as usize],
        steps => vec![Call::NextGenerations(steps)],
    };
    Some(Trial { board: start.clone(), setup, ..plain.clone() })
}
