//! The one table of known mistakes: each one's id, its words, the boards that show it, and how to replay it.

use super::faulty_count::FaultyCount;
use super::faulty_count::FaultyCount::{Joins, OnOwnUnions, RootsTooEarly, Tallies};
use super::faulty_rule::FaultyRule;
use super::faulty_rule::FaultyRule::Sees;
use super::neighborhood::Neighborhood;
use crate::core::{DIRECTIONS, Edges};

#[derive(Debug)]
pub(crate) struct Mistake {
    /// Its name in JSON. A mistake in counting may share it with one in stepping.
    pub(crate) id: &'static str,
    pub(crate) title: &'static str,
    words: Words,
    /// Other words for a board with dead edges, where the usual ones would advise wrapping.
    on_dead_edges: Option<Words>,
    /// The course grid in `grids/` on which no other known mistake gives the same answer.
    pub(crate) grid: &'static str,
    /// The same for a CSE 220 program, which reads RLE and has dead edges.
    pub(crate) pattern: Option<&'static str>,
    /// Each way of making it. One that throws leaves no answer, and so has none.
    pub(crate) replays: &'static [Replay],
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Words {
    /// Completes "Code that …".
    pub(crate) what: &'static str,
    pub(crate) hint: &'static str,
}

/// How to get the answer that code with a mistake gives.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Replay {
    Steps(FaultyRule),
    OneBehind,
    OneAhead,
    Transposed,
    Count(FaultyCount),
}

impl Mistake {
    pub(crate) fn words(&self, edges: Edges) -> Words {
        self.on_dead_edges.filter(|_| edges == Edges::Dead).unwrap_or(self.words)
    }

    /// The example that a program written for these edges can load.
    pub(crate) fn example(&self, edges: Edges) -> Option<&'static str> {
        match edges {
            Edges::Wrap => Some(self.grid),
            Edges::Dead => self.pattern,
        }
    }
}

const EDGES_HINT: &str = "This board wraps: row 0 touches the last row, and column 0 the last column.";
const DEAD_EDGES_HINT: &str = "On this board everything outside is dead. What does your code find above row 0?";
const CORNER_HINT: &str =
    "On a wrapping board opposite corners touch. Does your code wrap the row and the column at the same time?";
const DIAGONAL_HINT: &str = "A cell has eight neighbors. Which four does your code never look at?";
const BORDER_HINT: &str =
    "Where do your loops start and stop? The first and last rows and columns follow the rules too.";

pub(crate) static MISTAKES: &[Mistake] = &[
    Mistake {
        id: "other-edges",
        title: "Wrong edges",
        words: Words { what: "stops at the edges instead of wrapping around", hint: EDGES_HINT },
        on_dead_edges: Some(Words {
            what: "wraps around the edges, though on this board they are dead",
            hint: DEAD_EDGES_HINT,
        }),
        grid: "grid-bug-other-edges.txt",
        pattern: Some("bug-other-edges.rle"),
        replays: &[Replay::Steps(Sees(Neighborhood::OtherEdges))],
    },
    Mistake {
        id: "no-corner-wrap",
        title: "No wrap at corners",
        words: Words { what: "wraps across the sides but not across the corners", hint: CORNER_HINT },
        on_dead_edges: Some(Words {
            what: "wraps across the sides, though on this board the edges are dead",
            hint: DEAD_EDGES_HINT,
        }),
        grid: "grid-bug-corners.txt",
        pattern: Some("bug-corners.rle"),
        replays: &[Replay::Steps(Sees(Neighborhood::NoCornerWrap))],
    },
    Mistake {
        id: "counts-itself",
        title: "Counts itself",
        words: Words {
            what: "counts a cell as its own neighbor",
            hint: "A 3×3 block has nine cells, and only eight are neighbors.",
        },
        on_dead_edges: None,
        grid: "grid-bug-itself.txt",
        pattern: Some("bug-itself.rle"),
        replays: &[Replay::Steps(Sees(Neighborhood::CountsItself))],
    },
    Mistake {
        id: "four-neighbors",
        title: "No diagonals",
        words: Words { what: "leaves out the diagonal neighbors", hint: DIAGONAL_HINT },
        on_dead_edges: None,
        grid: "grid-bug-diagonals.txt",
        pattern: Some("bug-diagonals.rle"),
        replays: &[Replay::Steps(Sees(Neighborhood::FourNeighbors))],
    },
    Mistake {
        id: "in-place",
        title: "Updates in place",
        words: Words {
            what: "changes the board while still reading it",
            hint: "All cells change at once. When you count a cell's neighbors, are the earlier ones still as they were?",
        },
        on_dead_edges: None,
        grid: "grid-bug-in-place.txt",
        pattern: Some("bug-in-place.rle"),
        replays: &[Replay::Steps(FaultyRule::InPlaceByRow), Replay::Steps(FaultyRule::InPlaceByColumn)],
    },
    Mistake {
        id: "border-frozen",
        title: "Frozen border",
        words: Words { what: "never updates the outermost cells", hint: BORDER_HINT },
        on_dead_edges: None,
        grid: "grid-bug-frozen.txt",
        pattern: Some("bug-frozen.rle"),
        replays: &[Replay::Steps(FaultyRule::BorderFrozen)],
    },
    Mistake {
        id: "border-cleared",
        title: "Cleared border",
        words: Words { what: "leaves the outermost cells dead", hint: BORDER_HINT },
        on_dead_edges: None,
        grid: "grid-bug-cleared.txt",
        pattern: Some("bug-cleared.rle"),
        replays: &[Replay::Steps(FaultyRule::BorderCleared)],
    },
    Mistake {
        id: "birth-with-two",
        title: "Birth with two",
        words: Words {
            what: "lets a dead cell with 2 neighbors come alive",
            hint: "Two neighbors are enough for a live cell to live on. How many does a dead cell need?",
        },
        on_dead_edges: None,
        grid: "grid-bug-birth-two.txt",
        pattern: Some("bug-birth-two.rle"),
        replays: &[Replay::Steps(FaultyRule::BirthWithTwo)],
    },
    Mistake {
        id: "row-spill",
        title: "Rows run together",
        words: Words {
            what: "lets the end of one row touch the start of the next",
            hint: "In one flat array, which cell comes after the last column? Is that cell really a neighbor?",
        },
        on_dead_edges: None,
        grid: "grid-bug-row-spill.txt",
        pattern: Some("bug-row-spill.rle"),
        replays: &[Replay::Steps(Sees(Neighborhood::RowSpill))],
    },
    Mistake {
        id: "one-behind",
        title: "One generation behind",
        words: Words {
            what: "runs one generation too few",
            hint: "The file is generation 0. Is each new board kept once it is computed, and are there N of them?",
        },
        on_dead_edges: None,
        grid: "grid-bug-one-behind.txt",
        pattern: Some("bug-one-behind.rle"),
        replays: &[Replay::OneBehind],
    },
    Mistake {
        id: "one-ahead",
        title: "One generation ahead",
        words: Words {
            what: "runs one generation too many",
            hint: "The file is generation 0. How many times does your loop run for N = 0?",
        },
        on_dead_edges: None,
        grid: "grid-bug-one-ahead.txt",
        pattern: Some("bug-one-ahead.rle"),
        replays: &[Replay::OneAhead],
    },
    Mistake {
        id: "transposed",
        title: "Rows and columns swapped",
        words: Words {
            what: "swaps rows and columns",
            hint: "The row comes first, in the file and in every index. A board that is not square shows where they trade places.",
        },
        on_dead_edges: None,
        grid: "grid-bug-transposed.txt",
        pattern: Some("bug-transposed.rle"),
        replays: &[Replay::Transposed],
    },
    Mistake {
        id: "other-edges",
        title: "Wrong edges",
        words: Words { what: "does not join communities across the edges", hint: EDGES_HINT },
        on_dead_edges: Some(Words {
            what: "joins communities across the edges, though on this board they are dead",
            hint: DEAD_EDGES_HINT,
        }),
        grid: "grid-bug-join-edges.txt",
        pattern: None,
        replays: &[Replay::Count(Joins(Neighborhood::OtherEdges))],
    },
    Mistake {
        id: "no-corner-wrap",
        title: "No join at corners",
        words: Words { what: "joins across the sides but not across the corners", hint: CORNER_HINT },
        on_dead_edges: Some(Words {
            what: "joins across the sides, though on this board the edges are dead",
            hint: DEAD_EDGES_HINT,
        }),
        grid: "grid-bug-join-corner.txt",
        pattern: None,
        replays: &[Replay::Count(Joins(Neighborhood::NoCornerWrap))],
    },
    Mistake {
        id: "four-neighbors",
        title: "No diagonals",
        words: Words { what: "does not join cells that touch diagonally", hint: DIAGONAL_HINT },
        on_dead_edges: None,
        grid: "grid-bug-join-diag.txt",
        pattern: None,
        replays: &[Replay::Count(Joins(Neighborhood::FourNeighbors))],
    },
    Mistake {
        id: "ignores-isolated",
        title: "Lone cell missed",
        words: Words {
            what: "does not count a lone cell",
            hint: "A live cell with no live neighbor takes part in no union, and is still a community.",
        },
        on_dead_edges: None,
        grid: "grid-bug-lone-missed.txt",
        pattern: None,
        replays: &[Replay::Count(Tallies(|tally| tally.roots - tally.lone_cells))],
    },
    Mistake {
        id: "counts-dead",
        title: "Dead cells counted",
        words: Words {
            what: "counts every dead cell as a community",
            hint: "Every cell starts as its own root, dead ones too. Whose roots should be counted?",
        },
        on_dead_edges: None,
        grid: "grid-bug-counts-dead.txt",
        pattern: None,
        replays: &[Replay::Count(Tallies(|tally| tally.roots + tally.dead_cells))],
    },
    Mistake {
        id: "roots-too-early",
        title: "Roots taken too early",
        words: Words {
            what: "collects roots before all the unions are done",
            hint: "A later union can hang a root that you already counted under another. When is a root final?",
        },
        on_dead_edges: None,
        grid: "grid-bug-early-roots.txt",
        pattern: None,
        replays: &[
            Replay::Count(OnOwnUnions(|own| own.roots_after_each_cell)),
            Replay::Count(OnOwnUnions(|own| own.roots_as_found)),
            // The orders in which students visit the neighbors: by rows, by columns, clockwise, and the sides first.
            Replay::Count(RootsTooEarly(DIRECTIONS)),
            Replay::Count(RootsTooEarly([(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)])),
            Replay::Count(RootsTooEarly([(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)])),
            Replay::Count(RootsTooEarly([(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (1, 1), (-1, 1), (1, -1)])),
            Replay::Count(RootsTooEarly([(0, -1), (0, 1), (-1, 0), (1, 0), (-1, -1), (-1, 1), (1, -1), (1, 1)])),
            Replay::Count(RootsTooEarly([(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)])),
        ],
    },
    Mistake {
        id: "lone-twice",
        title: "Lone cell counted twice",
        words: Words {
            what: "counts a lone cell twice",
            hint: "A lone cell is its own root. Does it need a special case at all?",
        },
        on_dead_edges: None,
        grid: "grid-bug-lone-twice.txt",
        pattern: None,
        replays: &[Replay::Count(Tallies(|tally| tally.roots + tally.lone_cells))],
    },
    Mistake {
        id: "previous-root-only",
        title: "Only the previous root",
        words: Words {
            what: "compares each root only with the previous one",
            hint: "A community can come back in a later row. Does your code remember every root that it has seen?",
        },
        on_dead_edges: None,
        grid: "grid-bug-last-root.txt",
        pattern: None,
        replays: &[
            Replay::Count(Tallies(|tally| tally.changes_of_root)),
            Replay::Count(OnOwnUnions(|own| own.tally.changes_of_root)),
        ],
    },
    Mistake {
        id: "boxed-equality",
        title: "Integer compared with ==",
        words: Words {
            what: "compares boxed Integer roots with ==",
            hint: "On objects, == asks whether they are the same object. For Integer that works only up to 127.",
        },
        on_dead_edges: None,
        grid: "grid-bug-boxed.txt",
        pattern: None,
        replays: &[
            Replay::Count(Tallies(|tally| tally.boxed_roots)),
            Replay::Count(OnOwnUnions(|own| own.tally.boxed_roots)),
        ],
    },
    Mistake {
        id: "edge-index",
        title: "Index out of range",
        words: Words {
            what: "uses an index out of range at an edge",
            hint: "What is the row above row 0, and the column after the last?",
        },
        on_dead_edges: None,
        grid: "grid-bug-edge-index.txt",
        pattern: None,
        replays: &[],
    },
    Mistake {
        id: "swapped-sides",
        title: "Tall board",
        words: Words {
            what: "swaps rows and columns, which only a board that is not square shows",
            hint: "Check each loop's bound, and which of the two the row is multiplied by in an id.",
        },
        on_dead_edges: None,
        grid: "grid-bug-tall.txt",
        pattern: None,
        replays: &[],
    },
];
