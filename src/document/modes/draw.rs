//! Draw: the pencil and the stamps.

use std::sync::Arc;

use crate::builtin::stamps::STAMPS;
use crate::core::{Board, Cell};
use crate::document::{Behavior, Click, Mode, ModeText, Parts};
use crate::explain::{Answer, answers};
use crate::picture::Layer;

#[derive(Clone, Default)]
pub(crate) struct Tools {
    /// `None` for the pencil.
    pub(crate) stamp: Option<ChosenStamp>,
    /// Whether the stroke under way makes cells alive.
    pub(in crate::document) stroke: Option<bool>,
}

#[derive(Clone)]
pub(crate) struct ChosenStamp {
    pub(crate) index: usize,
    /// Turned and flipped as it will land.
    pub(crate) cells: Arc<Board>,
}

impl Tools {
    pub(in crate::document) fn with_stamp(index: Option<usize>) -> Self {
        let stamp = index.map(|index| ChosenStamp { index, cells: Arc::new(STAMPS[index].cells.clone()) });
        Self { stamp, stroke: None }
    }
}

impl Behavior for Tools {
    fn answer(&self, board: &Board, selection: Option<Cell>) -> ModeText {
        ModeText::Prompt(match (&self.stamp, selection) {
            (Some(stamp), _) => Answer::new(
                format!("Click to stamp: {}.", STAMPS[stamp.index].name),
                "Enter stamps at the selected cell.",
            ),
            (None, Some(cell)) => {
                Answer::new(answers::cell_state(board, cell), "Enter toggles it. Click or drag to draw.")
            }
            (None, None) => {
                Answer::new("Click or drag to draw.", "Start on a live cell to erase. Enter toggles the selected cell.")
            }
        })
    }

    fn parts(&self, _board: &Board, _selection: Option<Cell>) -> Parts<'_> {
        let click = self.stamp.as_ref().map_or(Click::Toggle, |stamp| Click::Stamp(Arc::clone(&stamp.cells)));
        Parts { button: None, click, layer: Layer::None, question: None }
    }

    fn on_new_board(&self, _board: &Board) -> Mode {
        Mode::Draw(self.clone())
    }
}
