//! Show How.

use super::{Behavior, Click, CommunityCount, Mode};
use crate::core::walkthrough::Walkthrough;
use crate::core::{Board, Cell};
use crate::explain::{Answer, answers, steps};
use crate::formats::scene::Layer;

impl Behavior for Walkthrough {
    fn answer(&self, board: &Board, selection: Option<Cell>) -> Answer {
        let Some(cell) = selection else {
            let (headline, detail) = steps::describe(self.now(), self.strategy());
            return Answer { headline, detail };
        };
        let id = board.id(cell);
        let detail = format!("Its id is {id}, and at this step its parent is {}.", self.now().forest.parent(id));
        Answer::new(answers::cell_state(board, cell), detail)
    }

    fn click(&self) -> Click {
        Click::Select
    }

    fn layer(&self, _selection: Option<Cell>) -> Layer<'_> {
        Layer::Parents(&self.now().forest)
    }

    fn on_new_board(&self, board: &Board) -> Mode {
        CommunityCount::mode_for(board)
    }
}
