//! Each known mistake as a student would put it, with a hint and the grid that shows it.

use crate::check::{BoardMistake, CountMistake};
use crate::core::Edges;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Mistake {
    /// Its name in JSON, for those that have one.
    pub(crate) id: Option<&'static str>,
    pub(crate) name: &'static str,
    /// Completes "Code that …".
    pub(crate) what: &'static str,
    pub(crate) hint: &'static str,
    /// The file in `grids/` on which no other known mistake gives the same answer.
    pub(crate) grid: &'static str,
}

impl Mistake {
    /// Wrong edges are worded for a wrapping board, as the course's are. This turns them around for dead ones.
    pub(super) fn on_board_with(self, edges: Edges) -> Self {
        if edges == Edges::Wrap || self.hint != EDGES_HINT {
            return self;
        }
        let hint = "On this board everything outside is dead. What does your code find above row 0?";
        Self { what: "wraps around the edges, though on this board they are dead", hint, ..self }
    }
}

const EDGES_HINT: &str = "This board wraps: row 0 touches the last row, and column 0 the last column.";
const CORNER_HINT: &str =
    "On a wrapping board opposite corners touch. Does your code wrap the row and the column at the same time?";
const DIAGONAL_HINT: &str = "A cell has eight neighbors. Which four does your code never look at?";

impl From<BoardMistake> for Mistake {
    fn from(mistake: BoardMistake) -> Self {
        let (id, grid, name, what, hint) = match mistake {
            BoardMistake::OtherEdges => (
                "other-edges",
                "grid-bug-other-edges.txt",
                "Wrong edges",
                "stops at the edges instead of wrapping around",
                EDGES_HINT,
            ),
            BoardMistake::NoCornerWrap => (
                "no-corner-wrap",
                "grid-bug-corners.txt",
                "No wrap at corners",
                "wraps across the sides but not across the corners",
                CORNER_HINT,
            ),
            BoardMistake::CountsItself => (
                "counts-itself",
                "grid-bug-itself.txt",
                "Counts itself",
                "counts a cell as its own neighbor",
                "A 3×3 block has nine cells, and only eight are neighbors.",
            ),
            BoardMistake::FourNeighbors => (
                "four-neighbors",
                "grid-bug-diagonals.txt",
                "No diagonals",
                "leaves out the diagonal neighbors",
                DIAGONAL_HINT,
            ),
            BoardMistake::InPlace => (
                "in-place",
                "grid-bug-in-place.txt",
                "Updates in place",
                "changes the board while still reading it",
                "All cells change at once. When you count a cell's neighbors, are the earlier ones still as they were?",
            ),
            BoardMistake::BorderFrozen => (
                "border-frozen",
                "grid-bug-frozen.txt",
                "Frozen border",
                "never updates the outermost cells",
                "Where do your loops start and stop? The first and last rows and columns follow the rules too.",
            ),
            BoardMistake::OneBehind => (
                "one-behind",
                "grid-bug-one-behind.txt",
                "One generation behind",
                "runs one generation too few",
                "The file is generation 0. How many times does your loop run for N = 1, and is its result kept?",
            ),
            BoardMistake::OneAhead => (
                "one-ahead",
                "grid-bug-one-ahead.txt",
                "One generation ahead",
                "runs one generation too many",
                "The file is generation 0. How many times does your loop run for N = 0?",
            ),
            BoardMistake::Transposed => (
                "transposed",
                "grid-bug-transposed.txt",
                "Rows and columns swapped",
                "swaps rows and columns",
                "The row comes first, in the file and in every index. A board that is not square shows where they trade places.",
            ),
        };
        Self { id: Some(id), name, what, hint, grid }
    }
}

impl From<CountMistake> for Mistake {
    fn from(mistake: CountMistake) -> Self {
        let (id, grid, name, what, hint) = match mistake {
            CountMistake::OtherEdges => (
                Some("other-edges"),
                "grid-bug-join-edges.txt",
                "Wrong edges",
                "does not join communities across the edges",
                EDGES_HINT,
            ),
            CountMistake::NoCornerWrap => (
                Some("no-corner-wrap"),
                "grid-bug-join-corner.txt",
                "No join at corners",
                "joins across the sides but not across the corners",
                CORNER_HINT,
            ),
            CountMistake::FourNeighbors => (
                Some("four-neighbors"),
                "grid-bug-join-diag.txt",
                "No diagonals",
                "does not join cells that touch diagonally",
                DIAGONAL_HINT,
            ),
            CountMistake::IgnoresIsolated => (
                Some("ignores-isolated"),
                "grid-bug-lone-missed.txt",
                "Lone cell missed",
                "does not count a lone cell",
                "A live cell with no live neighbor takes part in no union, and is still a community.",
            ),
            CountMistake::CountsDead => (
                Some("counts-dead"),
                "grid-bug-counts-dead.txt",
                "Dead cells counted",
                "counts every dead cell as a community",
                "Every cell starts as its own root, dead ones too. Whose roots should be counted?",
            ),
            CountMistake::RootsTooEarly => (
                Some("roots-too-early"),
                "grid-bug-early-roots.txt",
                "Roots taken too early",
                "collects roots before all the unions are done",
                "A later union can hang a root that you already counted under another. When is a root final?",
            ),
            CountMistake::LoneTwice => (
                None,
                "grid-bug-lone-twice.txt",
                "Lone cell counted twice",
                "counts a lone cell twice",
                "A lone cell is its own root. Does it need a special case at all?",
            ),
            CountMistake::PreviousRootOnly => (
                None,
                "grid-bug-last-root.txt",
                "Only the previous root",
                "compares each root only with the previous one",
                "A community can come back in a later row. Does your code remember every root that it has seen?",
            ),
            CountMistake::BoxedEquality => (
                None,
                "grid-bug-boxed.txt",
                "Integer compared with ==",
                "compares boxed Integer roots with ==",
                "On objects, == asks whether they are the same object. For Integer that works only up to 127.",
            ),
        };
        Self { id, name, what, hint, grid }
    }
}

/// Mistakes that crash a program, and so leave no answer to replay.
pub(crate) const CRASHES: [Mistake; 2] = [
    Mistake {
        id: None,
        what: "uses an index out of range at an edge",
        hint: "What is the row above row 0, and the column after the last?",
        grid: "grid-bug-edge-index.txt",
        name: "Index out of range",
    },
    Mistake {
        id: None,
        what: "swaps rows and columns, which only a board that is not square shows",
        hint: "Check each loop's bound, and which of the two the row is multiplied by in an id.",
        grid: "grid-bug-tall.txt",
        name: "Tall board",
    },
];
