//! Each known mistake as a student would put it, with a hint and the grid that shows it.

use crate::core::compare::{BoardMistake, CountMistake};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Mistake {
    /// Its name in JSON, for those that have one.
    pub(crate) id: Option<&'static str>,
    /// Completes "Code that …".
    pub(crate) what: &'static str,
    pub(crate) hint: &'static str,
    /// The example `grids/grid-<this>.txt`, on which no other known mistake gives the same answer.
    pub(crate) grid: &'static str,
}

impl Mistake {
    pub(crate) fn file_name(&self) -> String {
        format!("grid-{}.txt", self.grid)
    }
}

const EDGES_HINT: &str = "Course grids wrap: row 0 touches the last row, and column 0 the last column. On the 80×24 screen everything outside is dead.";
const CORNER_HINT: &str =
    "On a wrapping board opposite corners touch. Does your code wrap the row and the column at the same time?";
const DIAGONAL_HINT: &str = "A cell has eight neighbors. Which four does your code never look at?";

impl From<BoardMistake> for Mistake {
    fn from(mistake: BoardMistake) -> Self {
        let (id, grid, what, hint) = match mistake {
            BoardMistake::OtherEdges => (
                "other-edges",
                "bug-other-edges",
                "wraps where the edges are dead, or does not where they wrap",
                EDGES_HINT,
            ),
            BoardMistake::NoCornerWrap => (
                "no-corner-wrap",
                "bug-no-corner-wrap",
                "wraps across the sides but not across the corners",
                CORNER_HINT,
            ),
            BoardMistake::CountsItself => (
                "counts-itself",
                "bug-counts-itself",
                "counts a cell as its own neighbor",
                "A 3×3 block has nine cells, and only eight are neighbors.",
            ),
            BoardMistake::FourNeighbors => {
                ("four-neighbors", "bug-four-neighbors", "leaves out the diagonal neighbors", DIAGONAL_HINT)
            }
            BoardMistake::InPlace => (
                "in-place",
                "bug-in-place",
                "changes the board while still reading it",
                "All cells change at once. When you count a cell's neighbors, are the earlier ones still as they were?",
            ),
            BoardMistake::BorderFrozen => (
                "border-frozen",
                "bug-border-frozen",
                "never updates the outermost cells",
                "Where do your loops start and stop? The first and last rows and columns follow the rules too.",
            ),
            BoardMistake::OneBehind => (
                "one-behind",
                "bug-one-behind",
                "runs one generation too few",
                "The file is generation 0. How many times does your loop run for N = 1, and is its result kept?",
            ),
            BoardMistake::OneAhead => (
                "one-ahead",
                "bug-one-ahead",
                "runs one generation too many",
                "The file is generation 0. How many times does your loop run for N = 0?",
            ),
            BoardMistake::Transposed => (
                "transposed",
                "bug-transposed",
                "swaps rows and columns",
                "The row comes first, in the file and in every index. A board that is not square shows where they trade places.",
            ),
        };
        Self { id: Some(id), what, hint, grid }
    }
}

impl From<CountMistake> for Mistake {
    fn from(mistake: CountMistake) -> Self {
        let (id, grid, what, hint) = match mistake {
            CountMistake::OtherEdges => (
                Some("other-edges"),
                "bug-count-other-edges",
                "joins across dead edges, or does not across wrapping ones",
                EDGES_HINT,
            ),
            CountMistake::NoCornerWrap => (
                Some("no-corner-wrap"),
                "bug-count-no-corner-wrap",
                "joins across the sides but not across the corners",
                CORNER_HINT,
            ),
            CountMistake::FourNeighbors => (
                Some("four-neighbors"),
                "bug-count-four-neighbors",
                "does not join cells that touch diagonally",
                DIAGONAL_HINT,
            ),
            CountMistake::IgnoresIsolated => (
                Some("ignores-isolated"),
                "bug-ignores-isolated",
                "does not count a lone cell",
                "A live cell with no live neighbor takes part in no union, and is still a community.",
            ),
            CountMistake::CountsDead => (
                Some("counts-dead"),
                "bug-counts-dead",
                "counts every dead cell as a community",
                "Every cell starts as its own root, dead ones too. Whose roots should be counted?",
            ),
            CountMistake::RootsTooEarly => (
                Some("roots-too-early"),
                "bug-roots-too-early",
                "collects roots before all the unions are done",
                "A later union can hang a root that you already counted under another. When is a root final?",
            ),
            CountMistake::LoneTwice => (
                None,
                "bug-lone-twice",
                "counts a lone cell twice",
                "A lone cell is its own root. Does it need a special case at all?",
            ),
            CountMistake::PreviousRootOnly => (
                None,
                "bug-previous-root-only",
                "compares each root only with the previous one",
                "A community can come back in a later row. Does your code remember every root that it has seen?",
            ),
            CountMistake::BoxedEquality => (
                None,
                "bug-boxed-equality",
                "compares boxed Integer roots with ==",
                "On objects, == asks whether they are the same object. For Integer that works only up to 127.",
            ),
        };
        Self { id, what, hint, grid }
    }
}

/// Mistakes that crash a program, and so leave no answer to replay.
pub(crate) const CRASHES: [Mistake; 2] = [
    Mistake {
        id: None,
        what: "uses an index out of range at an edge",
        hint: "What is the row above row 0, and the column after the last?",
        grid: "bug-index-at-edge",
    },
    Mistake {
        id: None,
        what: "swaps rows and columns, which only a board that is not square shows",
        hint: "Check each loop's bound, and which of the two the row is multiplied by in an id.",
        grid: "bug-tall",
    },
];
