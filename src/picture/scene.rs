//! What a picture of a board shows: how each cell is to look under the current overlays.

use super::palette::{GROUP_COLORS, GROUP_INK};
use super::{BadLink, Color, ColoredCommunities, Palette, Trees};
use crate::core::{Board, Cell, Outcome};

/// The overlays that can be switched on over any board.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Overlays {
    pub(crate) neighbor_counts: bool,
    pub(crate) births_and_deaths: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Scene<'a> {
    pub(crate) board: &'a Board,
    pub(crate) overlays: Overlays,
    pub(crate) layer: Layer<'a>,
    pub(crate) selection: Option<Cell>,
    pub(crate) bad_link: Option<BadLink>,
}

/// A scene on its way in from the one before it, which is of a board of the same size.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub(crate) scene: Scene<'a>,
    pub(crate) before: Scene<'a>,
    /// From 0, when it still looks like the one before, to 1.
    pub(crate) share: f64,
}

impl<'a> Moment<'a> {
    pub(crate) fn still(scene: Scene<'a>) -> Self {
        Self { scene, before: scene, share: 1.0 }
    }

    /// The trees as they were and as they are, if the scene has any.
    pub(super) fn trees(&self) -> Option<(&'a Trees, &'a Trees)> {
        let Layer::Trees(now) = self.scene.layer else { return None };
        Some((if let Layer::Trees(before) = self.before.layer { before } else { now }, now))
    }

    pub(crate) fn color(&self, cell: Cell, palette: &Palette) -> Color {
        let now = self.scene.fill(cell).color(palette);
        if self.share < 1.0 { self.before.fill(cell).color(palette).toward(now, self.share) } else { now }
    }
}

/// What is being explained.
#[derive(Clone, Copy, Default)]
pub(crate) enum Layer<'a> {
    #[default]
    None,
    NeighborsOf(Cell),
    // The same, and that cell alone is shown as it will be in the next generation.
    FateOf(Cell),
    Communities(&'a ColoredCommunities),
    Trees(&'a Trees),
    // Alive where a student's board differs.
    WrongCells(&'a Board),
    // A guess at the next generation, over the faded board. Once it is checked, `wrong` marks its faults.
    Guess {
        cells: &'a Board,
        wrong: Option<&'a Board>,
        // The cell that is being explained.
        center: Option<Cell>,
    },
}

impl Layer<'_> {
    /// The cell whose neighbors are ringed.
    pub(crate) fn center(self) -> Option<Cell> {
        match self {
            Self::NeighborsOf(center) | Self::FateOf(center) => Some(center),
            Self::Guess { center, .. } => center,
            Self::None | Self::Communities(_) | Self::Trees(_) | Self::WrongCells(_) => None,
        }
    }

    /// Whether it writes in the cells, where the overlays would.
    pub(crate) fn hides_overlays(self) -> bool {
        match self {
            Self::None | Self::NeighborsOf(_) | Self::FateOf(_) => false,
            Self::Communities(_) | Self::Trees(_) | Self::WrongCells(_) | Self::Guess { .. } => true,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fill {
    Dead,
    Alive,
    /// Alive, under a guess at the next generation.
    Faded,
    /// Alive, and in no tree with another cell.
    Alone,
    /// An index into the group colors.
    Group(usize),
}

impl Fill {
    pub(crate) fn of_tree(trees: &Trees, id: usize) -> Self {
        trees.color(id).map_or(Self::Alone, Self::Group)
    }

    pub(crate) fn color(self, palette: &Palette) -> Color {
        match self {
            Self::Dead => palette.dead,
            Self::Alive => palette.alive,
            Self::Faded => palette.dead.toward(palette.alive, 0.3),
            Self::Alone => palette.alone,
            Self::Group(index) => GROUP_COLORS[index],
        }
    }

    /// For what is written on it.
    pub(crate) fn ink(self, palette: &Palette) -> Color {
        match self {
            Self::Dead => palette.weak_text,
            Self::Alive => palette.dead,
            Self::Faded => palette.text,
            Self::Alone | Self::Group(_) => GROUP_INK,
        }
    }
}

/// Each has a shape of its own, so color is never the only cue.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Mark {
    /// A plus.
    Birth,
    /// A minus.
    Death,
    /// A circle: alive here, dead in the student's board.
    Missing,
    /// A cross: dead here, alive in the student's board.
    Extra,
    /// A dot on a live neighbor of the cell being explained.
    Counted,
    /// A square: alive in a guess.
    Guessed,
}

impl Mark {
    pub(crate) fn of_wrong_cell(should_be_alive: bool) -> Self {
        if should_be_alive { Self::Missing } else { Self::Extra }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) fill: Fill,
    pub(crate) number: Option<usize>,
    pub(crate) mark: Option<Mark>,
    pub(crate) outlined: bool,
}

impl<'a> Scene<'a> {
    pub(crate) fn plain(board: &'a Board) -> Self {
        Self { board, overlays: Overlays::default(), layer: Layer::None, selection: None, bad_link: None }
    }

    pub(crate) fn of_trees(trees: &'a Trees) -> Self {
        Self { layer: Layer::Trees(trees), ..Self::plain(trees.board()) }
    }

    pub(crate) fn fill(&self, cell: Cell) -> Fill {
        match self.layer {
            Layer::FateOf(center) if center == cell => {
                if self.board.outcome(cell).is_alive() {
                    Fill::Alive
                } else {
                    Fill::Dead
                }
            }
            _ if !self.board.cell_state(cell) => Fill::Dead,
            Layer::Communities(map) => map.color_at(cell).map_or(Fill::Dead, Fill::Group),
            Layer::Trees(trees) => Fill::of_tree(trees, self.board.id(cell)),
            Layer::Guess { .. } => Fill::Faded,
            Layer::None | Layer::NeighborsOf(_) | Layer::FateOf(_) | Layer::WrongCells(_) => Fill::Alive,
        }
    }

    pub(crate) fn look(&self, cell: Cell) -> Look {
        let (alive, id) = (self.board.cell_state(cell), self.board.id(cell));
        let outlined =
            self.layer.center().is_some_and(|center| self.board.neighbors(center).any(|neighbor| neighbor == cell));
        let mut look = Look { fill: self.fill(cell), number: None, mark: None, outlined };
        match self.layer {
            Layer::Communities(map) => return Look { number: map.communities.number_at(cell), ..look },
            Layer::Trees(_) => return Look { number: Some(id), ..look },
            Layer::WrongCells(wrong) => {
                return Look { mark: wrong.cell_state(cell).then(|| Mark::of_wrong_cell(alive)), ..look };
            }
            Layer::Guess { cells, wrong, .. } => {
                let is_guessed = cells.cell_state(cell);
                let mark = match wrong.is_some_and(|wrong| wrong.cell_state(cell)) {
                    true => Some(Mark::of_wrong_cell(!is_guessed)),
                    false => is_guessed.then_some(Mark::Guessed),
                };
                return Look { mark, ..look };
            }
            Layer::NeighborsOf(_) | Layer::FateOf(_) => {
                look.mark = (look.outlined && alive && !self.overlays.neighbor_counts).then_some(Mark::Counted);
            }
            Layer::None => {}
        }
        if self.overlays.neighbor_counts {
            look.number = Some(usize::from(self.board.alive_neighbors(cell)));
        }
        if self.overlays.births_and_deaths {
            look.mark = match self.board.outcome(cell) {
                Outcome::Born => Some(Mark::Birth),
                Outcome::Lonely | Outcome::Overcrowded => Some(Mark::Death),
                Outcome::Survives | Outcome::StaysDead => None,
            };
        }
        look
    }

    /// Whether a cell may show more than its fill.
    pub(crate) fn has_details(&self) -> bool {
        self.overlays != Overlays::default() || !matches!(self.layer, Layer::None)
    }
}
