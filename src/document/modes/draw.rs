//! Draw: the pencil, the selection and the stamps.

use std::sync::{Arc, Weak};

use crate::builtin::stamps::STAMPS;
use crate::core::{Board, Cell, Region};
use crate::document::{Behavior, Click, Mode, ModeText, Parts};
use crate::explain::{Answer, answers};
use crate::formats::Loaded;
use crate::picture::Layer;

#[derive(Clone)]
pub(crate) enum Tool {
    Pencil {
        /// Whether the stroke under way makes cells alive.
        stroke: Option<bool>,
    },
    Select(Selection),
    Stamp(ChosenStamp),
}

#[derive(Clone)]
pub(crate) struct ChosenStamp {
    pub(crate) origin: StampOrigin,
    /// Turned and flipped as it will land.
    pub(crate) cells: Arc<Board>,
}

#[derive(Clone)]
pub(crate) enum StampOrigin {
    /// An index into the built-in stamps.
    BuiltIn(usize),
    /// With the board that the text would open as.
    Pasted(Arc<Loaded>),
}

#[derive(Clone, Default)]
pub(crate) struct Selection {
    pub(crate) region: Option<Region>,
    /// One corner, until the opposite one is clicked.
    pub(crate) anchor: Option<Cell>,
    /// Once its cells have moved, they stay apart from those that they pass over.
    pub(in crate::document) lifted: Option<Lifted>,
    /// Where it was on earlier boards, so that Undo takes it along.
    pub(in crate::document) trail: Vec<(Weak<Board>, Region)>,
}

#[derive(Clone)]
pub(in crate::document) struct Lifted {
    pub(in crate::document) cells: Arc<Board>,
    /// The board without them.
    pub(in crate::document) under: Arc<Board>,
}

impl Tool {
    pub(in crate::document) const PENCIL: Self = Self::Pencil { stroke: None };

    pub(in crate::document) fn stamp(index: usize) -> Self {
        Self::Stamp(ChosenStamp { origin: StampOrigin::BuiltIn(index), cells: Arc::new(STAMPS[index].cells.clone()) })
    }
}

impl Selection {
    fn on(&self, board: &Board) -> Self {
        let earlier = self.trail.iter().rfind(|(known, _)| std::ptr::eq(known.as_ptr(), board));
        let region = earlier.map(|&(_, region)| region).or(self.region).filter(|region| board.contains(region.last()));
        Self { region, anchor: None, lifted: None, trail: self.trail.clone() }
    }
}

impl Behavior for Tool {
    fn answer(&self, board: &Board, selection: Option<Cell>) -> ModeText {
        ModeText::Prompt(match (self, selection) {
            (Self::Stamp(stamp), _) if !board.size().holds(stamp.cells.size()) => Answer::new(
                "The pattern is larger than the board.",
                format!("It needs {}.", answers::size(stamp.cells.size())),
            ),
            (Self::Stamp(ChosenStamp { origin: StampOrigin::BuiltIn(index), .. }), _) => {
                Answer::new(format!("Click to stamp: {}.", STAMPS[*index].name), "Enter stamps at the selected cell.")
            }
            (Self::Stamp(_), _) => Answer::new(
                "Click to place the pasted pattern.",
                "> and < turn it, and X and Y mirror it. Esc puts it away.",
            ),
            (Self::Select(Selection { region: Some(region), .. }), _) => Answer::new(
                format!("Selected {}.", answers::size(region.size)),
                "Drag it, or move it with the arrow keys.",
            ),
            (Self::Select(Selection { anchor: Some(_), .. }), _) => Answer::plain("Click the opposite corner."),
            (Self::Select(_), _) => Answer::new("Drag to select a rectangle.", "Or click two opposite corners."),
            (Self::Pencil { .. }, Some(cell)) => {
                Answer::new(answers::cell_state(board, cell), "Enter toggles it. Click or drag to draw.")
            }
            (Self::Pencil { .. }, None) => {
                Answer::new("Click or drag to draw.", "Start on a live cell to erase. Enter toggles the selected cell.")
            }
        })
    }

    fn parts(&self, _board: &Board, _selection: Option<Cell>) -> Parts<'_> {
        let click = match self {
            Self::Pencil { .. } => Click::Toggle,
            Self::Select(_) => Click::Corner,
            Self::Stamp(stamp) => Click::Stamp(Arc::clone(&stamp.cells)),
        };
        Parts { button: None, click, layer: Layer::None, question: None }
    }

    fn on_new_board(&self, board: &Board) -> Mode {
        Mode::Draw(if let Self::Select(selection) = self { Self::Select(selection.on(board)) } else { self.clone() })
    }
}
