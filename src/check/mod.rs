//! Checks a student's answer, and replays known mistakes to find those that give exactly that answer.

mod boards;
mod counts;
pub(crate) mod mistakes;
pub(crate) mod report;

pub(crate) use boards::{BoardComparison, BoardMistake};
pub(crate) use counts::{CountComparison, CountMistake};

use crate::core::{Cell, DIRECTIONS, Edges, Size, wrapping_step};

/// Which cells some code takes for neighbors, rightly or not.
#[derive(Clone, Copy)]
struct Neighborhood {
    size: Size,
    edges: Edges,
    across_corners: bool,
    diagonals: bool,
}

impl Neighborhood {
    fn right(size: Size, edges: Edges) -> Self {
        Self { size, edges, across_corners: true, diagonals: true }
    }

    fn with_other_edges(self) -> Self {
        Self { edges: self.edges.other(), ..self }
    }

    fn without_corner_wrap(self) -> Self {
        Self { edges: Edges::Wrap, across_corners: false, ..self }
    }

    fn without_diagonals(self) -> Self {
        Self { diagonals: false, ..self }
    }

    /// From north-west to south-east.
    fn around(self, (row, col): Cell) -> impl Iterator<Item = Cell> {
        let directions = DIRECTIONS.into_iter().filter(move |&(down, right)| self.diagonals || down == 0 || right == 0);
        directions.filter_map(move |(down, right)| {
            let (row, row_wrapped) = wrapping_step(row, down, self.size.rows);
            let (col, col_wrapped) = wrapping_step(col, right, self.size.cols);
            let seen = match (row_wrapped, col_wrapped) {
                (false, false) => true,
                (true, true) => self.edges == Edges::Wrap && self.across_corners,
                _ => self.edges == Edges::Wrap,
            };
            seen.then_some((row, col))
        })
    }
}
