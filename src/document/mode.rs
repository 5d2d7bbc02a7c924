//! What a click on the board means, and what is shown with it.

use std::sync::Arc;

use crate::check::comparison::Comparison;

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
    Compare(Arc<Compared>),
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

pub(crate) struct Compared {
    pub(crate) comparison: Comparison,
    /// What was wrong with the form of the student's file.
    pub(crate) notes: Vec<String>,
}
