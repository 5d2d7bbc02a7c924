//! How each cell is to look under the current overlays. The window and the pictures both draw this.

use crate::core::communities::Communities;
use crate::core::rule::Outcome;
use crate::core::{Board, Cell, UnionFind};

pub(crate) type Rgb = [u8; 3];

/// Okabe and Ito's palette for color-blind viewers, with its vermilion left out because red marks
/// the selection. Dark text is readable on each.
pub(crate) const COMMUNITY_COLORS: [Rgb; 6] =
    [[86, 180, 233], [230, 159, 0], [0, 178, 130], [214, 141, 182], [240, 228, 66], [160, 160, 170]];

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
}

/// What is being explained.
#[derive(Clone, Copy, Default)]
pub(crate) enum Layer<'a> {
    #[default]
    None,
    NeighborsOf(Cell),
    Communities(&'a Communities),
    Parents(&'a UnionFind),
    /// Alive where a student's board differs.
    WrongCells(&'a Board),
}

impl Layer<'_> {
    /// Whether it writes in the cells, where the overlays would.
    pub(crate) fn hides_overlays(self) -> bool {
        match self {
            Self::None | Self::NeighborsOf(_) => false,
            Self::Communities(_) | Self::Parents(_) | Self::WrongCells(_) => true,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Fill {
    Dead,
    Alive,
    /// An index into [`COMMUNITY_COLORS`].
    Community(usize),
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
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Look {
    pub(crate) fill: Fill,
    pub(crate) number: Option<usize>,
    pub(crate) mark: Option<Mark>,
    pub(crate) outlined: bool,
}

impl Scene<'_> {
    pub(crate) fn fill(&self, cell: Cell) -> Fill {
        match self.layer {
            _ if !self.board.cell_state(cell) => Fill::Dead,
            Layer::Communities(communities) => communities.number_at(cell).map_or(Fill::Dead, community_fill),
            _ => Fill::Alive,
        }
    }

    pub(crate) fn look(&self, cell: Cell) -> Look {
        let alive = self.board.cell_state(cell);
        let mut look = Look { fill: self.fill(cell), number: None, mark: None, outlined: false };
        match self.layer {
            Layer::Communities(communities) => return Look { number: communities.number_at(cell), ..look },
            Layer::Parents(forest) => return Look { number: Some(forest.parent(self.board.id(cell))), ..look },
            Layer::WrongCells(wrong) => {
                return Look { mark: wrong.cell_state(cell).then(|| Mark::of_wrong_cell(alive)), ..look };
            }
            Layer::NeighborsOf(center) => {
                look.outlined = self.board.neighbors(center).any(|neighbor| neighbor == cell);
                look.mark = (look.outlined && alive).then_some(Mark::Counted);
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

pub(crate) fn community_fill(number: usize) -> Fill {
    Fill::Community((number - 1) % COMMUNITY_COLORS.len())
}

impl Mark {
    pub(crate) fn of_wrong_cell(should_be_alive: bool) -> Self {
        if should_be_alive { Self::Missing } else { Self::Extra }
    }

    /// Whether the point is on the shape, which spans -1 to 1 in both directions.
    pub(crate) fn covers(self, x: f32, y: f32) -> bool {
        const HALF_STROKE: f32 = 0.22;
        let (inside, radius) = (x.abs().max(y.abs()) <= 1.0, x.hypot(y));
        inside
            && match self {
                Self::Birth => x.abs().min(y.abs()) <= HALF_STROKE,
                Self::Death => y.abs() <= HALF_STROKE,
                Self::Missing => (1.0 - 2.0 * HALF_STROKE..=1.0).contains(&radius),
                Self::Extra => (x.abs() - y.abs()).abs() <= 1.4 * HALF_STROKE,
                Self::Counted => radius <= 0.6,
            }
    }
}
