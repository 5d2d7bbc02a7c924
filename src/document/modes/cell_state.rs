//! Cell State, and the first screen, where a click tells the same.

use super::{Behavior, Click, HOW_TO_PICK, Mode};
use crate::core::{Board, Cell};
use crate::explain::{Answer, answers};
use crate::formats::scene::Layer;

pub(super) struct Idle;

impl Behavior for Idle {
    fn answer(&self, board: &Board, selection: Option<Cell>) -> Answer {
        match selection {
            Some(_) => CellState.answer(board, selection),
            None => Answer::plain("Ask a question with the buttons above."),
        }
    }

    fn click(&self) -> Click {
        Click::Select
    }

    fn layer(&self, _selection: Option<Cell>) -> Layer<'_> {
        Layer::None
    }

    fn on_new_board(&self, _board: &Board) -> Mode {
        Mode::Idle
    }
}

pub(super) struct CellState;

impl Behavior for CellState {
    fn answer(&self, board: &Board, selection: Option<Cell>) -> Answer {
        match selection {
            Some(cell) => Answer::plain(answers::cell_state(board, cell)),
            None => Answer::new("Pick a cell to see its state.", HOW_TO_PICK),
        }
    }

    fn click(&self) -> Click {
        Click::Select
    }

    fn layer(&self, _selection: Option<Cell>) -> Layer<'_> {
        Layer::None
    }

    fn on_new_board(&self, _board: &Board) -> Mode {
        Mode::CellState
    }
}
