//! Is Alive.

use super::{Behavior, Click, ModeText};
use crate::check::Call;
use crate::core::{Board, Cell};
use crate::document::{DriverButton, Mode};
use crate::explain::{Answer, answers};
use crate::picture::scene::Layer;

pub(super) struct IsAlive;

impl Behavior for IsAlive {
    fn answer(&self, board: &Board, _selection: Option<Cell>) -> ModeText {
        ModeText::Answer(Answer::plain(answers::is_alive(board.population())))
    }

    fn question(&self, _board: &Board, _selection: Option<Cell>) -> Option<Call> {
        Some(Call::IsAlive)
    }

    fn button(&self) -> Option<DriverButton> {
        Some(DriverButton::IsAlive)
    }

    fn click(&self) -> Click {
        Click::AskState
    }

    fn layer(&self, _selection: Option<Cell>) -> Layer<'_> {
        Layer::None
    }

    fn on_new_board(&self, _board: &Board) -> Mode {
        Mode::IsAlive
    }
}
