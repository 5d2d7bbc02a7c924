//! One board with everything that is shown about it. Leaving a screen drops all of that, so nothing is left behind.

use std::sync::Arc;

use super::game::Game;
use super::stepping::later;
use crate::check::model::{Call, Check, Trial, UnionLog};
use crate::check::render::StudentAnswer;
use crate::core::{Board, Cell, Walkthrough};
use crate::document::{Attempt, History, Mode, Parts, Source, State, Tool, View};
use crate::explain::Answer;
use crate::lesson::Subject;
use crate::picture::{Overlays, Scene};

pub(crate) struct Screen {
    pub(super) game: Game,
    pub(in crate::document) view: View,
    pub(in crate::document) topic: Topic,
    /// Whether its board has changed since it was opened.
    has_changed: bool,
}

/// Why a screen is shown.
#[derive(Default)]
pub(crate) enum Topic {
    #[default]
    Board,
    Method(MethodPage),
    Lesson(LessonPage),
    Practice(Arc<Attempt>),
}

/// One of the student's methods, on its failing board or on an example.
pub(crate) struct MethodPage {
    pub(crate) check: &'static Check,
    /// After a save, the very same calls are made again.
    pub(crate) trial: Trial,
    /// The board that the question is about.
    pub(crate) held: Board,
    /// The question on screen that stands for those calls.
    pub(in crate::document) call: Option<Call>,
    /// Whether it was opened to be written or mended. Once that is done, the next one opens.
    pub(in crate::document) is_work: bool,
}

pub(crate) struct LessonPage {
    pub(crate) subject: Subject,
    /// Whether an answer is still to come.
    pub(in crate::document) is_asking: bool,
    /// The stop's question or answer, until the lecturer asks something else.
    pub(in crate::document) words: Option<Answer>,
    /// Whether the lecturer has added a union or a find.
    pub(in crate::document) has_own_calls: bool,
    /// A page that was opened later has a higher one.
    pub(in crate::document) number: u64,
}

impl Screen {
    /// `is_drawing` says that the board is in no file yet.
    pub(in crate::document) fn new(source: Source, is_drawing: bool) -> Self {
        Self { game: Game::new(source, is_drawing), view: View::default(), topic: Topic::Board, has_changed: false }
    }

    pub(crate) fn topic(&self) -> &Topic {
        &self.topic
    }

    pub(crate) fn state(&self) -> &State {
        self.game.history.current()
    }

    pub(crate) fn board(&self) -> &Board {
        &self.state().board
    }

    pub(crate) fn history(&self) -> &History {
        &self.game.history
    }

    pub(crate) fn source(&self) -> &Source {
        &self.game.source
    }

    /// Whether the board on screen follows from the opened one with no edit in between.
    pub(crate) fn is_unedited(&self) -> bool {
        Arc::ptr_eq(&self.state().run.board, &self.game.source.board)
    }

    pub(crate) fn mode(&self) -> &Mode {
        &self.view.mode
    }

    pub(crate) fn selection(&self) -> Option<Cell> {
        self.view.selection
    }

    pub(crate) fn overlays(&self) -> Overlays {
        self.view.overlays
    }

    pub(crate) fn scene(&self) -> Scene<'_> {
        self.view.scene(self.board())
    }

    pub(crate) fn snapshot(&self) -> Snapshot {
        Snapshot { board: Arc::clone(&self.state().board), view: self.view.clone() }
    }

    pub(in crate::document) fn parts(&self) -> Parts<'_> {
        self.view.parts(self.board())
    }

    /// Whether the lecturer has made something here in the middle of a lesson: a drawing, or a forest.
    pub(in crate::document) fn is_detour(&self) -> bool {
        let has_forest = |page: &LessonPage| page.has_own_calls && self.mode().show_how().is_some();
        self.topic.lesson().is_some_and(|page| has_forest(page) || !self.game.drawings().is_empty())
    }

    /// The method that this screen was opened for, while its board is still on it.
    pub(in crate::document) fn method_on_board(&self) -> Option<&MethodPage> {
        if let Topic::Method(page) = self.topic() { Some(page).filter(|_| !self.has_changed) } else { None }
    }

    /// The same, while the question on screen is still that method's.
    pub(crate) fn method_page(&self) -> Option<&MethodPage> {
        self.method_on_board().filter(|page| page.call == self.parts().question)
    }

    /// What the code did to count the communities on screen, if that can be played.
    pub(crate) fn their_unions(&self) -> Option<&UnionLog> {
        self.student_answer()?.unions.as_ref().filter(|log| log.forests > 0 && Walkthrough::suits(self.board()))
    }

    pub(crate) fn student_answer(&self) -> Option<&StudentAnswer> {
        self.view.student_answer()
    }

    /// Whether the answer on screen is that a guess was right.
    pub(crate) fn is_praising(&self) -> bool {
        let Mode::Practice(attempt) = self.mode() else { return false };
        self.selection().is_none() && attempt.marking.as_ref().is_some_and(|marking| marking.is_right)
    }

    /// Whether the pencil's stroke, if one is under way, makes cells alive.
    pub(super) fn stroke(&self) -> Option<bool> {
        if let Mode::Draw(Tool::Pencil { stroke }) = self.mode() { *stroke } else { None }
    }

    pub(in crate::document) fn set_stroke(&mut self, now: Option<bool>) {
        if let Mode::Draw(Tool::Pencil { stroke }) = &mut self.view.mode {
            *stroke = now;
        }
    }

    pub(crate) fn is_stroking(&self) -> bool {
        self.stroke().is_some()
    }

    /// For a screen that is being prepared, whose board is known to be small.
    pub(in crate::document) fn skip_ahead(&mut self, generations: u64) {
        self.skip_to(later(self.board(), generations), generations);
    }

    /// The same, if it is known what its board becomes.
    pub(in crate::document) fn skip_to(&mut self, board: Board, generations: u64) {
        self.game.history.visit(self.game.history.current().later(board, generations));
    }

    pub(super) fn change(&mut self, change: impl FnOnce(&mut History)) {
        change(&mut self.game.history);
        self.view.follow(&self.game.history.current().board);
        self.has_changed = true;
    }
}

impl Topic {
    /// Whether the lesson or Practice is on. Attached code keeps out of both.
    pub(crate) fn is_teaching(&self) -> bool {
        matches!(self, Self::Lesson(_) | Self::Practice(_))
    }

    /// Whether a question is open, whose answer nothing on screen may give away.
    pub(crate) fn is_asking(&self) -> bool {
        self.holds_answers_back() || self.lesson().is_some_and(|page| page.is_asking && page.words.is_some())
    }

    /// Whether a question of Practice is open. Then no other question is answered, and the board stays as it is.
    pub(crate) fn holds_answers_back(&self) -> bool {
        self.attempt().is_some_and(|attempt| attempt.marking.is_none())
    }

    pub(crate) fn attempt(&self) -> Option<&Arc<Attempt>> {
        if let Self::Practice(attempt) = self { Some(attempt) } else { None }
    }

    pub(crate) fn lesson(&self) -> Option<&LessonPage> {
        if let Self::Lesson(page) = self { Some(page) } else { None }
    }

    /// Makes room for an answer other than the stop's own.
    pub(in crate::document) fn drop_words(&mut self) {
        if let Self::Lesson(page) = self {
            page.words = None;
        }
    }

    /// What the lesson's stop is about, until the lecturer asks something else.
    pub(crate) fn stop_subject(&self) -> Option<&Subject> {
        self.lesson().filter(|page| page.words.is_some()).map(|page| &page.subject)
    }
}

/// What was on the board at one moment, kept to fade from or to save a picture of.
pub(crate) struct Snapshot {
    pub(super) board: Arc<Board>,
    pub(super) view: View,
}

impl Snapshot {
    pub(crate) fn scene(&self) -> Scene<'_> {
        self.view.scene(&self.board)
    }
}
