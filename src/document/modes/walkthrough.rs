//! Show How.

use super::{Behavior, Click, ModeText};
use crate::check::Call;
use crate::core::{Board, Cell};
use crate::document::{CommunityCount, DriverButton, Mode};
use crate::explain::{Answer, answers};
use crate::picture::scene::Layer;
use crate::picture::trees::Trees;

impl Behavior for Trees {
    fn answer(&self, board: &Board, selection: Option<Cell>) -> ModeText {
        let Some(cell) = selection else { return ModeText::Answer(self.describe()) };
        let (id, now) = (board.id(cell), self.walkthrough().now());
        let detail = format!(
            "Its id is {id}. At this step its parent is {} and its root is {}.",
            now.forest.parent(id),
            now.root_of(id)
        );
        ModeText::Answer(Answer::new(answers::cell_state(board, cell), detail))
    }

    fn question(&self, _board: &Board, _selection: Option<Cell>) -> Option<Call> {
        None
    }

    fn button(&self) -> Option<DriverButton> {
        Some(DriverButton::Communities)
    }

    fn click(&self) -> Click {
        Click::Select
    }

    fn layer(&self, _selection: Option<Cell>) -> Layer<'_> {
        Layer::Trees(self)
    }

    fn on_new_board(&self, board: &Board) -> Mode {
        CommunityCount::mode_for(board)
    }
}
