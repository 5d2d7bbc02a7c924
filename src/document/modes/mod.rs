//! What a click on the board means, and what is shown with it. Each mode has a file of its own.

mod cell_state;
mod communities;
mod compare;
mod draw;
mod is_alive;
mod neighbors;
mod walkthrough;

use std::sync::Arc;

use self::cell_state::{CellState, Idle};
pub(crate) use self::communities::CommunityCount;
pub(crate) use self::compare::Compared;
pub(crate) use self::draw::Tools;
use self::is_alive::IsAlive;
use self::neighbors::Neighbors;
use crate::core::walkthrough::Walkthrough;
use crate::core::{Board, Cell};
use crate::explain::Answer;
use crate::picture::scene::{Layer, Overlays, Scene};
use crate::picture::trees::Trees;

const HOW_TO_PICK: &str = "Click one, or move with the arrow keys.";

/// Whatever a mode holds describes the board on screen.
#[derive(Clone, Default)]
pub(crate) enum Mode {
    /// No question was chosen.
    #[default]
    Idle,
    CellState,
    IsAlive,
    AliveNeighbors,
    Communities(CommunityCount),
    Walkthrough(Box<Trees>),
    Compare(Arc<Compared>),
    Draw(Tools),
}

/// What every mode must decide. No method has a default, so a new mode cannot forget one.
pub(super) trait Behavior {
    /// Worked out afresh from the board, so that it is never about another.
    fn answer(&self, board: &Board, selection: Option<Cell>) -> Said;
    /// Which of the six buttons it belongs to.
    fn button(&self) -> Option<DriverButton>;
    fn click(&self) -> Click;
    fn layer(&self, selection: Option<Cell>) -> Layer<'_>;
    /// The mode to be in once this board has taken the old one's place.
    fn on_new_board(&self, board: &Board) -> Mode;
}

pub(super) enum Said {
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
    Stamp(Arc<Board>),
}

impl Mode {
    pub(super) fn behavior(&self) -> &dyn Behavior {
        match self {
            Self::Idle => &Idle,
            Self::CellState => &CellState,
            Self::IsAlive => &IsAlive,
            Self::AliveNeighbors => &Neighbors,
            Self::Communities(count) => count,
            Self::Walkthrough(trees) => &**trees,
            Self::Compare(compared) => &**compared,
            Self::Draw(tools) => tools,
        }
    }

    pub(crate) fn edits(&self) -> bool {
        match self.behavior().click() {
            Click::Select | Click::AskState => false,
            Click::Toggle | Click::Stamp(_) => true,
        }
    }

    pub(crate) fn walkthrough(&self) -> Option<&Walkthrough> {
        if let Self::Walkthrough(trees) = self { Some(trees.walkthrough()) } else { None }
    }
}

/// How the board is being looked at.
#[derive(Clone, Default)]
pub(super) struct Lens {
    pub(super) mode: Mode,
    pub(super) selection: Option<Cell>,
    pub(super) overlays: Overlays,
}

impl Lens {
    pub(super) fn answer(&self, board: &Board) -> Said {
        self.mode.behavior().answer(board, self.selection)
    }

    pub(super) fn scene<'a>(&'a self, board: &'a Board) -> Scene<'a> {
        Scene {
            board,
            overlays: self.overlays,
            layer: self.mode.behavior().layer(self.selection),
            selection: self.selection,
        }
    }

    pub(super) fn follow(&mut self, board: &Board) {
        self.selection = self.selection.filter(|&cell| board.contains(cell));
        self.mode = self.mode.behavior().on_new_board(board);
    }
}
