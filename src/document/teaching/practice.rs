//! Practice: putting a question, taking the guess, and keeping the score.

use std::sync::Arc;

use crate::core::{Board, Cell};
use crate::document::modes::trees_at;
use crate::document::workspace::game::Source;
use crate::document::workspace::opening::Departure;
use crate::document::{Activity, Attempt, Document, Mode};
use crate::picture::scene::Overlays;
use crate::practice::marking::{Guess, Marking};
use crate::practice::{Exercise, QuestionNumber, Skill};

/// Longer text in one entry can only be a slip.
const LONGEST_ENTRY: usize = 3;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum PracticeMove {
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
    /// The walkthrough of the question's unions, with an entry to keep in view.
    ShowStep(usize, Option<usize>),
    BackToQuestion,
}

#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Score {
    pub(crate) right: usize,
    pub(crate) answered: usize,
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

impl Document {
    pub(crate) fn attempt(&self) -> Option<&Arc<Attempt>> {
        if let Some(Activity::Practice(attempt)) = &self.activity { Some(attempt) } else { None }
    }

    pub(crate) fn score(&self) -> Score {
        self.score
    }

    /// Whether a question of Practice is open. Then no other question is answered, and the board stays as it is.
    pub(crate) fn holds_answers_back(&self) -> bool {
        self.attempt().is_some_and(|attempt| attempt.marking.is_none())
    }

    /// Whether the answer on screen is that a guess was right.
    pub(crate) fn is_praising(&self) -> bool {
        let Mode::Practice(attempt) = self.mode() else { return false };
        self.selection().is_none() && attempt.marking.as_ref().is_some_and(|marking| marking.is_right)
    }

    pub(in crate::document) fn refuse_during_question(&mut self) {
        self.say("Answer the question first.", "Press Check, or Show the Answer.");
    }

    pub(in crate::document) fn practice(&mut self, wanted: PracticeMove) {
        let Some(attempt) = self.attempt().map(|attempt| Attempt::clone(attempt)) else {
            return match wanted {
                PracticeMove::Toggle | PracticeMove::NewQuestion => self.ask_at_random(Skill::default(), None),
                PracticeMove::Numbered(number) => self.pose(Attempt::new(Exercise::numbered(number))),
                _ => self.say("That belongs to Practice.", "Press Practice for a question."),
            };
        };
        let (exercise, is_open) = (&attempt.exercise, attempt.marking.is_none());
        match wanted {
            PracticeMove::Toggle => self.depart(Departure::Return),
            PracticeMove::NewQuestion => self.ask_at_random(exercise.skill, exercise.number),
            PracticeMove::Choose(skill) => match Exercise::on(Arc::clone(&exercise.board), skill) {
                Ok(own) if exercise.number.is_none() => self.pose(Attempt::new(own)),
                Ok(_) | Err(_) => self.ask_at_random(skill, exercise.number),
            },
            PracticeMove::Numbered(number) => self.pose(Attempt::new(Exercise::numbered(number))),
            PracticeMove::OnOwnBoard => match Exercise::on(self.own_board(), exercise.skill) {
                Ok(own) => self.pose(Attempt::new(own)),
                Err(reason) => self.say("Your board does not suit this question.", reason),
            },
            PracticeMove::Type(index, typed) if is_open => self.type_guess(attempt, index, typed),
            PracticeMove::Check if is_open => match exercise.mark(&attempt.guess) {
                Ok(marking) => self.close_question(attempt, marking),
                Err(reason) => self.say(reason, ""),
            },
            PracticeMove::ShowAnswer if is_open => {
                let (guess, marking) = exercise.solution();
                self.close_question(Attempt { guess, ..attempt }, marking);
            }
            PracticeMove::Type(..) | PracticeMove::Check | PracticeMove::ShowAnswer => {}
            PracticeMove::ShowStep(..) if is_open => self.refuse_during_question(),
            PracticeMove::ShowStep(..) if *self.board() != *exercise.board => self.pose(attempt),
            PracticeMove::ShowStep(step, id) => {
                self.enter(Mode::Walkthrough(Box::new(trees_at(exercise, step))));
                // A selected cell would take the words away from a step that has some to say.
                self.view.selection = id.filter(|_| step == 0).map(|id| self.board().cell_of(id));
            }
            PracticeMove::BackToQuestion => self.pose(attempt),
        }
    }

    fn ask_at_random(&mut self, skill: Skill, last: Option<QuestionNumber>) {
        self.pose(Attempt::new(Exercise::numbered(QuestionNumber::random(skill, last))));
    }

    fn pose(&mut self, attempt: Attempt) {
        let source = Source::named("Practice", Board::clone(&attempt.exercise.board));
        self.detour(source, move |document| {
            document.view.overlays = Overlays::default();
            document.show_attempt(attempt);
        });
    }

    fn show_attempt(&mut self, attempt: Attempt) {
        let attempt = Arc::new(attempt);
        self.activity = Some(Activity::Practice(Arc::clone(&attempt)));
        self.set_mode(Mode::Practice(attempt));
    }

    fn close_question(&mut self, mut attempt: Attempt, marking: Marking) {
        self.score.answered += 1;
        self.score.right += usize::from(marking.is_right);
        attempt.close(marking);
        self.view.selection = None;
        self.show_attempt(attempt);
    }

    pub(in crate::document) fn toggle_guess(&mut self, cell: Cell) {
        let Some(mut attempt) = self.attempt().map(|attempt| Attempt::clone(attempt)) else { return };
        if let Guess::Cells(cells) = &mut attempt.guess {
            cells.set(cell, !cells.cell_state(cell));
        }
        // Only the keyboard needs a selection, and its red frame would look like a verdict.
        self.view.selection = self.selection().filter(|&selected| selected == cell);
        self.show_attempt(attempt);
    }

    fn type_guess(&mut self, mut attempt: Attempt, index: usize, typed: String) {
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
        self.show_attempt(attempt);
    }

    /// From the question it leaves Practice, and from anything else it goes back to the question.
    pub(in crate::document) fn leave_practice_mode(&mut self) {
        let is_on_question = matches!(self.mode(), Mode::Practice(_));
        self.practice(if is_on_question { PracticeMove::Toggle } else { PracticeMove::BackToQuestion });
    }
}
