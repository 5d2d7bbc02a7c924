//! What a click on the board means, and what is shown with it.

use std::sync::Arc;

use crate::check::BoardComparison;
use crate::check::report::Report;
use crate::core::Board;
use crate::core::communities::Communities;
use crate::core::walkthrough::Walkthrough;

/// Whatever a mode holds describes the board on screen. A new board renews it or ends the mode.
#[derive(Clone, Default)]
pub(crate) enum Mode {
    /// No question was chosen; a click tells the cell's state.
    #[default]
    Look,
    CellState,
    AliveNeighbors,
    /// `None` on a board too large to color.
    Communities(Option<Arc<Communities>>),
    Walkthrough(Box<Walkthrough>),
    Compare(Arc<Comparison>),
    Draw,
    Stamp {
        index: usize,
        cells: Arc<Board>,
    },
}

impl Mode {
    pub(crate) fn edits(&self) -> bool {
        matches!(self, Self::Draw | Self::Stamp { .. })
    }
}

pub(crate) struct Comparison {
    pub(crate) report: Report,
    /// What was wrong with the form of the student's file.
    pub(crate) notes: Vec<String>,
    /// `None` for a count.
    pub(crate) boards: Option<BoardComparison>,
}

impl Comparison {
    pub(crate) fn has_wrong_cells(&self) -> bool {
        self.boards.as_ref().is_some_and(|boards| boards.wrong.is_alive())
    }
}
