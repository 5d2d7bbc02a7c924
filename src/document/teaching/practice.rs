//! Practice: putting a question, taking the guess, and keeping the score.

use std::sync::Arc;

use crate::core::{Board, Cell};
use crate::document::modes::trees_at;
use crate::document::workspace::opening::Opening;
use crate::document::workspace::{opening, unsaved};
use crate::document::{Attempt, FileCommand, Mode, Screen, ShowHow, Source, Topic, Workspace};
use crate::practice::marking::{Guess, Marking};
use crate::practice::{Exercise, QuestionNumber, Skill};

/// Longer text in one entry can only be a slip.
const LONGEST_ENTRY: usize = 3;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum PracticeCommand {
    /// Starts Practice, or ends it.
    Toggle,
    NewQuestion,
    /// Another kind of question, on the user's own board if the last one was.
    Choose(Skill),
    Numbered(QuestionNumber),
    OnOwnBoard,
    /// What a field now holds. In an array, each space or comma goes on to the next entry.
    Type(usize, String),
    Check,
    ShowAnswer,
    /// Opens the question again after a wrong guess, which stays to be mended.
    TryAgain,
    /// The walkthrough of the question's unions, with an entry to keep in view.
    ShowStep(usize, Option<usize>),
    BackToQuestion,
}

/// The score, which outlasts each question. The question itself belongs to its screen.
#[derive(Default)]
pub(crate) struct Practice {
    right: usize,
    answered: usize,
}

/// The pieces of what was typed or pasted into an array. An empty last one means "go on to the next entry".
pub(crate) fn entries_in(typed: &str) -> Vec<&str> {
    let is_separator = |character: char| character.is_whitespace() || ",;[]{}".contains(character);
    let mut entries: Vec<&str> = typed.split(is_separator).filter(|entry| !entry.is_empty()).collect();
    if entries.is_empty() || typed.ends_with(is_separator) {
        entries.push("");
    }
    entries
}

impl Practice {
    pub(crate) fn score(&self) -> String {
        format!("{} of {} right so far", self.right, self.answered)
    }

    pub(in crate::document) fn carry_out(&mut self, wanted: PracticeCommand, workspace: &mut Workspace) {
        let Some(attempt) = workspace.topic().attempt().map(|attempt| Attempt::clone(attempt)) else {
            return match wanted {
                PracticeCommand::Toggle | PracticeCommand::NewQuestion => {
                    ask_at_random(workspace, Skill::default(), None)
                }
                PracticeCommand::Numbered(number) => pose(workspace, Attempt::new(Exercise::numbered(number))),
                _ => workspace.say("That belongs to Practice.", "Press Practice for a question."),
            };
        };
        let exercise = &attempt.exercise;
        let own = workspace.screens.set_aside().unwrap_or(workspace.screen());
        let is_open = attempt.marking.is_none();
        match wanted {
            PracticeCommand::Toggle => opening::carry_out(workspace, FileCommand::Return),
            PracticeCommand::NewQuestion => ask_at_random(workspace, exercise.skill, exercise.number),
            PracticeCommand::Choose(skill) => match Exercise::on(Arc::clone(&exercise.board), skill) {
                Ok(own) if exercise.number.is_none() => pose(workspace, Attempt::new(own)),
                Ok(_) | Err(_) => ask_at_random(workspace, skill, exercise.number),
            },
            PracticeCommand::Numbered(number) => pose(workspace, Attempt::new(Exercise::numbered(number))),
            PracticeCommand::OnOwnBoard => match Exercise::on(Arc::clone(&own.state().board), exercise.skill) {
                Ok(own) => pose(workspace, Attempt::new(own)),
                Err(reason) => workspace.say("Your board does not suit this question.", reason),
            },
            PracticeCommand::Type(index, typed) if is_open => type_guess(workspace, attempt, index, typed),
            PracticeCommand::Check if is_open => match exercise.mark(&attempt.guess) {
                Ok(marking) => self.close_question(workspace, attempt, marking),
                Err(reason) => workspace.say(reason, ""),
            },
            PracticeCommand::ShowAnswer if is_open => {
                let (guess, marking) = exercise.solution();
                self.close_question(workspace, Attempt { guess, ..attempt }, marking);
            }
            PracticeCommand::ShowAnswer if attempt.can_try_again() => {
                let (guess, marking) = exercise.solution();
                // The board may have been stepped since the guess was checked.
                pose(workspace, Attempt { guess, marking: Some(marking), ..attempt });
            }
            PracticeCommand::TryAgain if attempt.can_try_again() => {
                pose(
                    workspace,
                    Attempt { guess: attempt.guess, is_second_try: true, ..Attempt::new(attempt.exercise) },
                );
            }
            PracticeCommand::Type(..)
            | PracticeCommand::Check
            | PracticeCommand::ShowAnswer
            | PracticeCommand::TryAgain => {}
            PracticeCommand::ShowStep(..) if is_open => refuse(workspace),
            PracticeCommand::ShowStep(..) if *workspace.board() != *exercise.board => pose(workspace, attempt),
            PracticeCommand::ShowStep(step, id) => {
                workspace.enter(ShowHow::of(trees_at(exercise, step)).into_mode());
                // A selected cell would take the words away from a step that has some to say.
                workspace.screen_mut().view.selection =
                    id.filter(|_| step == 0).map(|id| workspace.board().cell_of(id));
            }
            PracticeCommand::BackToQuestion => pose(workspace, attempt),
        }
    }

    fn close_question(&mut self, workspace: &mut Workspace, mut attempt: Attempt, marking: Marking) {
        if !attempt.is_second_try {
            self.answered += 1;
            self.right += usize::from(marking.is_right);
        }
        attempt.close(marking);
        workspace.screen_mut().view.selection = None;
        show_attempt(workspace, attempt);
    }
}

pub(in crate::document) fn refuse(workspace: &mut Workspace) {
    workspace.say("Answer the question first.", "Press Check, or Show the Answer.");
}

fn pose(workspace: &mut Workspace, attempt: Attempt) {
    let mut screen = Screen::new(Source::named("Practice", Board::clone(&attempt.exercise.board)), false);
    let attempt = Arc::new(attempt);
    screen.topic = Topic::Practice(Arc::clone(&attempt));
    screen.view.mode = Mode::Practice(attempt);
    unsaved::visit(workspace, Opening::of(screen));
}

fn show_attempt(workspace: &mut Workspace, attempt: Attempt) {
    let attempt = Arc::new(attempt);
    workspace.screen_mut().topic = Topic::Practice(Arc::clone(&attempt));
    workspace.set_mode(Mode::Practice(attempt));
}

fn ask_at_random(workspace: &mut Workspace, skill: Skill, last: Option<QuestionNumber>) {
    pose(workspace, Attempt::new(Exercise::numbered(QuestionNumber::random(skill, last))));
}

pub(in crate::document) fn toggle_guess(workspace: &mut Workspace, cell: Cell) {
    let Some(mut attempt) = workspace.topic().attempt().map(|attempt| Attempt::clone(attempt)) else { return };
    match &mut attempt.guess {
        Guess::Cells(cells) if cells.contains(cell) => cells.set(cell, !cells.cell_state(cell)),
        _ => return,
    }
    // Only the keyboard needs a selection, and its red frame would look like a verdict.
    workspace.screen_mut().view.selection = workspace.screen().selection().filter(|&selected| selected == cell);
    show_attempt(workspace, attempt);
}

fn type_guess(workspace: &mut Workspace, mut attempt: Attempt, index: usize, typed: String) {
    match &mut attempt.guess {
        Guess::Cells(_) => {}
        Guess::Count(count) => *count = typed,
        Guess::Parents(entries) => {
            for (offset, (entry, piece)) in entries.iter_mut().skip(index).zip(entries_in(&typed)).enumerate() {
                if offset == 0 || !piece.is_empty() {
                    *entry = piece.chars().take(LONGEST_ENTRY).collect();
                }
            }
        }
    }
    show_attempt(workspace, attempt);
}
