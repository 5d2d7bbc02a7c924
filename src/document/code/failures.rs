//! Shows where the attached code goes wrong: a failure's board, and the code's own unions.

use std::sync::Arc;

use super::asking::Pinned;
use crate::check::diagnose::facts::{about_roots, about_unions};
use crate::check::{Agreement, Call, Check, Failure, StudentAnswer, UnionFinding, UnionLog};
use crate::core::Board;
use crate::core::walkthrough::Walkthrough;
use crate::document::modes::{Stepped, bad_link};
use crate::document::workspace::game::Source;
use crate::document::workspace::stepping::later;
use crate::document::{CommunityCount, Document, Effect, Mode};
use crate::explain::{Answer, counted};
use crate::picture::trees::{StudentUnions, Trees};

const CELL_WITH_CLEAR_MARK: f64 = 24.0;
/// A failure's board has few unions, which at the usual speed would be over before they are seen.
const SHORTEST_PLAY_SECONDS: f32 = 16.0;

/// The board to open, and how many generations later the failing question came.
fn start_of(failure: &Failure) -> (&Board, u64) {
    let steps = failure.trial.setup.iter().filter(|call| call.steps()).filter_map(Call::generations).sum();
    if later(&failure.trial.board, steps) == failure.held { (&failure.trial.board, steps) } else { (&failure.held, 0) }
}

impl Document {
    pub(in crate::document) fn open_failure(&mut self, check: &'static Check) {
        let Some(code) = &mut self.code else { return };
        match code.failure(check).cloned() {
            Some(failure) if check.has_board() => {
                let source = Source::named(format!("Test board for {}", check.name), start_of(&failure).0.clone());
                self.detour(source, move |document| document.stage_failure(check, &failure));
            }
            Some(_) => code.opened = Some(check),
            None => {}
        }
    }

    /// After a save, the open card must not speak of one board while another is on screen.
    pub(in crate::document) fn follow_open_failure(&mut self) {
        let Some(code) = &mut self.code else { return };
        let Some(verdict) = code.opened.and_then(|check| code.verdict(check)) else { return };
        let (check, trial) = (verdict.check, verdict.failure().map(|failure| &failure.trial));
        if trial.is_some() && (!check.has_board() || trial == code.pinned.as_ref().map(|pinned| &pinned.trial)) {
            return;
        }
        let is_untouched = code.pinned.as_ref().is_some_and(|pinned| pinned.revision == self.revision);
        let reopens = trial.is_some() && is_untouched && self.held.is_none();
        code.opened = None;
        if reopens {
            self.open_failure(check);
            self.say("After your change, this is the smallest failing board found.", "");
        }
    }

    pub(in crate::document) fn open_next_failure(&mut self) {
        let failures: Vec<_> =
            self.code.iter().flat_map(|code| code.report.own_failures()).map(|(check, _)| check).collect();
        let opened = self.code().and_then(|code| code.opened);
        let checks = self.code.iter().flat_map(|code| code.report.assignment.checks);
        let mut later = checks.skip_while(|&check| Some(check) != opened).skip(1);
        match later.find(|check| failures.contains(check)).as_ref().or(failures.first()) {
            Some(&check) => self.open_failure(check),
            None => self.say("There is no failure to show.", "My Code checks your own code."),
        }
    }

    /// On the board that was just opened, goes to where the code fails and asks the failing question.
    fn stage_failure(&mut self, check: &'static Check, failure: &Failure) {
        self.activity = None;
        let question = &failure.trial.question;
        let own_steps = question.generations().unwrap_or(0);
        self.skip_ahead(start_of(failure).1);
        self.skip_ahead(own_steps);
        self.enter(match question {
            Call::CellStates(_) => Mode::CellState,
            Call::IsAlive => Mode::IsAlive,
            Call::NeighborCounts(_) => Mode::AliveNeighbors,
            Call::Communities => CommunityCount::mode_for(self.board()),
            Call::GetGrid | Call::ComputeNewGrid | Call::NextGeneration | Call::NextGenerations(_) => {
                Mode::Stepped(Stepped { before: Arc::new(failure.held.clone()), call: question.clone() })
            }
            Call::TotalAliveCells | Call::Misuse(_) => Mode::Idle,
        });
        self.view.selection = question.cells(&failure.held).last().copied();
        if *question == Call::TotalAliveCells {
            self.say(format!("The board has {}.", counted(self.state().population, "living cell", "living cells")), "");
        }
        if let Some(cell) = failure.wrong_cells().and_then(|wrong| wrong.live_cells().next()) {
            self.outbox.effects.push(Effect::ShowCell(cell, CELL_WITH_CLEAR_MARK));
        }
        let (asked, revision) = (self.question(), self.revision);
        let Some(code) = &mut self.code else { return };
        code.opened = Some(check);
        code.pinned =
            Some(Pinned { revision, call: asked.clone().map(|asked| asked.call), trial: failure.trial.clone() });
        // The code may have been saved while the window asked about a drawing. Then it is asked afresh.
        if code.failure(check).is_some_and(|latest| latest.trial == failure.trial && latest.got == failure.got) {
            self.view.student_answer = asked.map(|asked| (asked, Arc::new(StudentAnswer::of_failure(failure))));
            self.awaits_check = false;
        }
    }

    /// Whether the board on screen is the one that this failure was opened on.
    pub(crate) fn shows_board_of(&self, failure: &Failure) -> bool {
        let pinned = self.code().and_then(|code| code.pinned.as_ref());
        pinned.is_some_and(|pinned| pinned.revision == self.revision && pinned.trial == failure.trial)
    }

    /// What the code did to count the communities on screen, if that can be played.
    pub(crate) fn their_unions(&self) -> Option<&UnionLog> {
        self.student_answer()?.unions.as_ref().filter(|log| log.forests > 0 && Walkthrough::suits(self.board()))
    }

    pub(in crate::document) fn show_their_unions(&mut self) {
        let (Some(log), Some(student_answer), Some(code)) = (self.their_unions(), self.student_answer(), self.code())
        else {
            return self.say(
                "There are no unions of yours to show.",
                "Attach your class with My Code, then press Communities.",
            );
        };
        let board = Arc::clone(&self.state().board);
        let (mut unions, finding): (Vec<_>, _) = (log.unions(&board).collect(), log.finding(&board));
        let ending = match finding {
            UnionFinding::Extra { index, .. } => {
                unions.truncate(index + 1);
                Answer::new("That union is one too many.", about_unions(log, &board))
            }
            UnionFinding::Missing(..) | UnionFinding::NoForest => {
                Answer::new("A union is missing.", about_unions(log, &board))
            }
            UnionFinding::Right if !log.is_flawless(&board) || log.size != board.size() => {
                Answer::new(&student_answer.words.headline, about_unions(log, &board))
            }
            UnionFinding::Right if student_answer.agreement == Agreement::Agrees => Answer::new(
                "Your unions are right.",
                format!("Your code made {}, and its count is right too.", counted(unions.len(), "union", "unions")),
            ),
            UnionFinding::Right => Answer::new(
                "Your unions are right, but your count is not.",
                format!("{} {}", student_answer.words.headline, about_roots(log, &board)),
            ),
        };
        let student_unions = StudentUnions {
            lines: unions.iter().map(|&(.., line)| line).collect(),
            source: (1..=code.report.source.lines().count())
                .map(|line| code.report.source_line(line).unwrap_or_default())
                .collect(),
            ending,
            bad_link: bad_link(finding),
        };
        let pace = unions.len() as f32 / SHORTEST_PLAY_SECONDS;
        let walkthrough = Walkthrough::of_unions(&board, unions.into_iter().map(|(first, second, _)| (first, second)));
        let mut trees = Trees::new(board, walkthrough);
        trees.student_unions = Some(Arc::new(student_unions));
        self.enter(Mode::Walkthrough(Box::new(trees)));
        self.playback.play_no_faster_than(pace);
    }
}
