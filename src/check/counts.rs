//! Mistakes in counting communities.

use super::Neighborhood;
use crate::core::live_forest::LiveForest;
use crate::core::progress::stage;
use crate::core::scan;
use crate::core::{Board, Cancelled, Edges, Progress, UnionFind, count_communities};

/// Java shares one `Integer` object for each value up to this, so `==` on them only seems to work.
const LARGEST_SHARED_INTEGER: usize = 127;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum CountMistake {
    OtherEdges,
    NoCornerWrap,
    FourNeighbors,
    IgnoresIsolated,
    CountsDead,
    RootsTooEarly,
    LoneTwice,
    PreviousRootOnly,
    BoxedEquality,
}

impl CountMistake {
    pub(crate) const ALL: [Self; 9] = [
        Self::OtherEdges,
        Self::NoCornerWrap,
        Self::FourNeighbors,
        Self::IgnoresIsolated,
        Self::CountsDead,
        Self::RootsTooEarly,
        Self::LoneTwice,
        Self::PreviousRootOnly,
        Self::BoxedEquality,
    ];
}

/// A student's community count beside the right one.
#[derive(Debug)]
pub(crate) struct CountComparison {
    pub(crate) edges: Edges,
    pub(crate) expected: u64,
    pub(crate) theirs: u64,
    pub(crate) causes: Vec<CountMistake>,
}

impl CountComparison {
    pub(crate) fn new(board: &Board, theirs: u64, progress: Progress<'_>) -> Result<Self, Cancelled> {
        let expected = count_communities(board, &stage(progress, 0, 5))?;
        let mut comparison = Self { edges: board.edges(), expected: expected as u64, theirs, causes: Vec::new() };
        if comparison.matches() {
            return Ok(comparison);
        }

        let right = Neighborhood::right(board.size(), board.edges());
        let count = |neighborhood: Neighborhood, index: usize| {
            Scan::new(board, neighborhood, &stage(progress, index, 5)).map(|scan| scan.forest.count())
        };
        let scan = Scan::new(board, right, &stage(progress, 1, 5))?.second_pass(board);
        for mistake in CountMistake::ALL {
            let answer = match mistake {
                CountMistake::OtherEdges => count(right.with_other_edges(), 2)?,
                CountMistake::NoCornerWrap => count(right.without_corner_wrap(), 3)?,
                CountMistake::FourNeighbors => count(right.without_diagonals(), 4)?,
                CountMistake::IgnoresIsolated => expected - scan.lone_cells,
                CountMistake::CountsDead => expected + board.size().cells() - board.population(),
                CountMistake::RootsTooEarly => scan.early_roots,
                CountMistake::LoneTwice => expected + scan.lone_cells,
                CountMistake::PreviousRootOnly => scan.changes_of_root,
                CountMistake::BoxedEquality => scan.boxed_roots,
            };
            if answer as u64 == theirs {
                comparison.causes.push(mistake);
            }
        }
        Ok(comparison)
    }

    pub(crate) fn matches(&self) -> bool {
        self.expected == self.theirs
    }
}

/// The handout's first pass, over the ranks of the live cells.
struct Scan {
    forest: UnionFind,
    /// Which ranks were a cell's root right after its own unions.
    was_root: Vec<bool>,
}

/// What faulty second passes would count.
struct Tallies {
    early_roots: usize,
    lone_cells: usize,
    changes_of_root: usize,
    boxed_roots: usize,
}

impl Scan {
    fn new(board: &Board, neighborhood: Neighborhood, progress: Progress<'_>) -> Result<Self, Cancelled> {
        let unions = scan::unions_with(board, |cell| neighborhood.around(cell));
        let LiveForest { trees: forest, was_root, .. } = LiveForest::grow(board, unions, progress)?;
        Ok(Self { forest, was_root })
    }

    fn second_pass(mut self, board: &Board) -> Tallies {
        let early_roots = self.was_root.iter().filter(|&&was_root| was_root).count();
        let mut tallies = Tallies { early_roots, lone_cells: 0, changes_of_root: 0, boxed_roots: 0 };
        let mut previous_root = None;
        for (rank, cell) in board.live_cells().enumerate() {
            let root = self.forest.find(rank);
            tallies.changes_of_root += usize::from(previous_root.replace(root) != Some(root));
            if root == rank {
                let size = self.forest.size(root);
                tallies.lone_cells += usize::from(size == 1);
                tallies.boxed_roots += if board.id(cell) > LARGEST_SHARED_INTEGER { size } else { 1 };
            }
        }
        tallies
    }
}
