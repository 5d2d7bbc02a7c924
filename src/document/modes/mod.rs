//! What a click on the board means, and what is shown with it. Each mode has a file of its own.

mod attempt;
mod cell_state;
mod communities;
mod compare;
mod draw;
mod is_alive;
mod neighbors;
mod stepped;
mod walkthrough;

use std::sync::Arc;

pub(crate) use self::attempt::Attempt;
pub(super) use self::attempt::trees_at;
use self::cell_state::{CellState, Idle};
pub(crate) use self::communities::CommunityCount;
pub(crate) use self::compare::Compared;
pub(super) use self::draw::Lifted;
pub(crate) use self::draw::{ChosenStamp, Selection, StampOrigin, Tool};
use self::is_alive::IsAlive;
pub(crate) use self::neighbors::CellFate;
use self::neighbors::Neighbors;
pub(super) use self::stepped::Stepped;
pub(crate) use self::walkthrough::{ShowHow, StudentUnions};
use crate::check::model::{Call, UnionFinding};
use crate::check::render::{Agreement, StudentAnswer};
use crate::core::{Board, Cell, Region, Walkthrough};
use crate::explain::Answer;
use crate::picture::{BadLink, Layer, Overlays, Scene};

const HOW_TO_PICK: &str = "Click one on the board.";

/// Whatever a mode holds describes the board on screen.
#[derive(Clone, Default)]
pub(crate) enum Mode {
    /// No question was chosen.
    #[default]
    Idle,
    CellState,
    IsAlive,
    AliveNeighbors,
    /// The lesson's answer to whether this cell will be alive.
    Fate(CellFate),
    Stepped(Stepped),
    Communities(CommunityCount),
    Walkthrough(Box<ShowHow>),
    Compare(Arc<Compared>),
    Draw(Tool),
    Practice(Arc<Attempt>),
}

/// What every mode must decide. No method has a default, so a new mode cannot forget one.
pub(super) trait Behavior {
    /// Worked out afresh from the board, so that it is never about another.
    fn answer(&self, board: &Board, selection: Option<Cell>) -> ModeText;
    fn parts(&self, board: &Board, selection: Option<Cell>) -> Parts<'_>;
    /// The mode to be in once this board has taken the old one's place.
    fn on_new_board(&self, board: &Board) -> Mode;
}

pub(super) struct Parts<'a> {
    /// Which of the six buttons is lit.
    pub(super) button: Option<DriverButton>,
    pub(super) click: Click,
    /// What is drawn on the board.
    pub(super) layer: Layer<'a>,
    /// What to ask the student's code, if any is attached.
    pub(super) question: Option<Call>,
}

pub(super) enum ModeText {
    /// It stays on screen, and follows the board.
    Answer(Answer),
    /// It says what to do next, and gives way to the reply to any command.
    Prompt(Answer),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum DriverButton {
    CellState,
    IsAlive,
    AliveNeighbors,
    NextGeneration,
    NextN,
    Communities,
}

pub(super) enum Click {
    Select,
    /// Goes over to Cell State.
    AskState,
    Toggle,
    /// Sets a corner of the selection.
    Corner,
    Stamp(Arc<Board>),
    /// Picks a cell for a union or a find.
    Join,
    /// Changes a guess, and leaves the board alone.
    ToggleGuess,
}

impl Mode {
    pub(super) fn behavior(&self) -> &dyn Behavior {
        match self {
            Self::Idle => &Idle,
            Self::CellState => &CellState,
            Self::IsAlive => &IsAlive,
            Self::AliveNeighbors => &Neighbors,
            Self::Fate(fate) => fate,
            Self::Stepped(step) => step,
            Self::Communities(count) => count,
            Self::Walkthrough(show_how) => &**show_how,
            Self::Compare(compared) => &**compared,
            Self::Draw(tool) => tool,
            Self::Practice(attempt) => &**attempt,
        }
    }

    pub(crate) fn edits(&self) -> bool {
        matches!(self, Self::Draw(_))
    }

    /// Whether there is something to let go of before the mode is left.
    pub(crate) fn holds_something(&self) -> bool {
        match self {
            Self::Draw(Tool::Select(selection)) => selection.region.is_some() || selection.anchor.is_some(),
            Self::Draw(Tool::Stamp(stamp)) => matches!(stamp.origin, StampOrigin::Pasted(_)),
            Self::Walkthrough(show_how) => show_how.picked.is_some(),
            _ => false,
        }
    }

    /// The rectangle that is selected in Draw.
    pub(crate) fn region(&self) -> Option<Region> {
        if let Self::Draw(Tool::Select(selection)) = self { selection.region } else { None }
    }

    pub(crate) fn walkthrough(&self) -> Option<&Walkthrough> {
        self.show_how().map(|show_how| show_how.trees.walkthrough())
    }

    /// Whether it plays the unions that the attached code made.
    pub(super) fn is_their_unions(&self) -> bool {
        self.show_how().is_some_and(|show_how| show_how.theirs.is_some())
    }

    pub(crate) fn show_how(&self) -> Option<&ShowHow> {
        if let Self::Walkthrough(show_how) = self { Some(show_how) } else { None }
    }
}

/// How the board is being looked at.
#[derive(Clone, Default)]
pub(super) struct View {
    pub(super) mode: Mode,
    pub(super) selection: Option<Cell>,
    pub(super) overlays: Overlays,
    /// What the attached code says, and to which question.
    pub(super) student_answer: Option<(Call, Arc<StudentAnswer>)>,
}

impl View {
    pub(super) fn answer(&self, board: &Board) -> ModeText {
        self.mode.behavior().answer(board, self.selection)
    }

    pub(super) fn parts(&self, board: &Board) -> Parts<'_> {
        self.mode.behavior().parts(board, self.selection)
    }

    pub(super) fn student_answer(&self) -> Option<&StudentAnswer> {
        self.student_answer.as_ref().map(|(_, student_answer)| &**student_answer)
    }

    pub(super) fn scene<'a>(&'a self, board: &'a Board) -> Scene<'a> {
        let wrong = self.student_answer().filter(|student_answer| student_answer.agreement == Agreement::Differs);
        let layer =
            wrong.and_then(|wrong| wrong.wrong_cells.as_ref()).map_or(self.parts(board).layer, Layer::WrongCells);
        let bad_link = match self.mode.show_how() {
            Some(show_how) => show_how.describe(&show_how.trees).1,
            None => wrong.and_then(|wrong| bad_link(wrong.unions.as_ref()?.finding(board))),
        };
        let picked = self.mode.show_how().and_then(|show_how| show_how.picked).map(|id| board.cell_of(id));
        Scene { board, overlays: self.overlays, layer, selection: self.selection.or(picked), bad_link }
    }

    pub(super) fn forget_student_code(&mut self, board: &Board) {
        self.student_answer = None;
        if self.mode.is_their_unions() {
            self.mode = CommunityCount::mode_for(board);
        }
    }

    pub(super) fn follow(&mut self, board: &Board) {
        self.student_answer = None;
        self.selection = self.selection.filter(|&cell| board.contains(cell));
        self.mode = self.mode.behavior().on_new_board(board);
    }
}

pub(super) fn bad_link(finding: UnionFinding) -> Option<BadLink> {
    match finding {
        UnionFinding::Missing(first, second) => Some(BadLink { cells: [first, second], is_missing: true }),
        UnionFinding::Extra { first, second, .. } => Some(BadLink { cells: [first, second], is_missing: false }),
        UnionFinding::NoForest | UnionFinding::Right => None,
    }
}
