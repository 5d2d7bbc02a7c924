//! Communities.

use std::sync::Arc;

use super::{Behavior, Click, Mode};
use crate::core::communities::Communities;
use crate::core::{Board, Cancelled, Cell, Progress, count_communities, unwatched};
use crate::explain::{Answer, answers, counted};
use crate::formats::scene::Layer;

/// Up to this size, counting takes no time that anyone would notice.
const COUNTED_AT_ONCE_CELLS: usize = 1 << 16;
/// Coloring takes several bytes for each live cell; counting alone takes almost none.
const COLORED_CELLS: usize = 1 << 24;

#[derive(Clone)]
pub(crate) struct CommunityCount {
    count: usize,
    /// `None` on a board too large to color.
    pub(crate) map: Option<Arc<Communities>>,
}

impl CommunityCount {
    pub(in crate::document) fn of(board: &Board, progress: Progress<'_>) -> Result<Self, Cancelled> {
        if board.size().cells() > COLORED_CELLS {
            return Ok(Self { count: count_communities(board, progress)?, map: None });
        }
        let map = Communities::of(board, progress)?;
        Ok(Self { count: map.list().len(), map: Some(Arc::new(map)) })
    }

    /// The count of a small board. A large one ends the mode.
    pub(super) fn mode_for(board: &Board) -> Mode {
        if board.size().cells() > COUNTED_AT_ONCE_CELLS {
            return Mode::Idle;
        }
        Self::of(board, &unwatched).map_or(Mode::Idle, Mode::Communities)
    }

    pub(in crate::document) fn headline(&self) -> String {
        answers::communities(self.count)
    }
}

impl Behavior for CommunityCount {
    fn answer(&self, board: &Board, selection: Option<Cell>) -> Answer {
        let Some(cell) = selection else { return Answer::plain(self.headline()) };
        let Some(map) = &self.map else { return Answer::plain(answers::cell_state(board, cell)) };
        let Some(number) = map.number_at(cell) else {
            return Answer::new(answers::cell_state(board, cell), "A dead cell is in no community.");
        };
        let community = map.list()[number - 1];
        let (size, root) = (counted(community.size, "cell", "cells"), community.root);
        Answer::new(
            format!("Cell {cell:?} is in community {number} of {}.", self.count),
            format!("It has {size}. Its root is {root}, the id of cell {:?}.", board.cell_of(root)),
        )
    }

    fn click(&self) -> Click {
        Click::Select
    }

    fn layer(&self, _selection: Option<Cell>) -> Layer<'_> {
        self.map.as_deref().map_or(Layer::None, Layer::Communities)
    }

    fn on_new_board(&self, board: &Board) -> Mode {
        Self::mode_for(board)
    }
}
