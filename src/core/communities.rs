//! The handout's scan, cell by cell: which community each live cell is in, and that community's root.

use super::progress::stage;
use super::{Board, Cancelled, Cell, Progress, UnionFind};

/// The unions that one live cell makes: one for each live neighbor, from north-west to south-east.
pub(super) fn live_neighbors(board: &Board, cell: Cell) -> impl Iterator<Item = Cell> + '_ {
    board.neighbors(cell).filter(|&neighbor| board.cell_state(neighbor))
}

/// Numbers the live cells from 0 in reading order. A forest over these ranks grows the same trees as
/// one over all cell ids, with no room spent on dead cells.
#[derive(Debug)]
pub(super) struct Ranks {
    before_word: Vec<u32>,
    pub(super) total: usize,
}

impl Ranks {
    pub(super) fn new(board: &Board) -> Self {
        let mut total = 0;
        let before_word = board.words().iter().map(|word| {
            total += word.count_ones();
            total - word.count_ones()
        });
        Self { before_word: before_word.collect(), total: total as usize }
    }

    /// Reports, now and then, that a pass over the live cells has come this far.
    pub(super) fn report(&self, rank: usize, progress: Progress<'_>) -> Result<(), Cancelled> {
        if rank.is_multiple_of(1 << 16) { progress(rank as f32 / self.total as f32) } else { Ok(()) }
    }

    pub(super) fn of(&self, board: &Board, cell: Cell) -> usize {
        let index = board.word_index(cell);
        let earlier_in_word = board.words()[index] & ((1 << (cell.1 % 64)) - 1);
        (self.before_word[index] + earlier_in_word.count_ones()) as usize
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Community {
    pub(crate) size: usize,
    /// The id of the cell at the root of its tree.
    pub(crate) root: usize,
}

/// The communities of one board, numbered from 1 in reading order.
#[derive(Debug)]
pub(crate) struct Communities {
    board: Board,
    ranks: Ranks,
    number_by_rank: Vec<u32>,
    list: Vec<Community>,
}

impl Communities {
    pub(crate) fn of(board: &Board, progress: Progress<'_>) -> Result<Self, Cancelled> {
        let ranks = Ranks::new(board);
        let mut forest = UnionFind::new(ranks.total);
        for (rank, cell) in board.live_cells().enumerate() {
            ranks.report(rank, &stage(progress, 0, 2))?;
            for neighbor in live_neighbors(board, cell) {
                forest.union(rank, ranks.of(board, neighbor));
            }
        }

        let mut number_by_rank = vec![0; ranks.total];
        let mut list = Vec::with_capacity(forest.count());
        for (rank, cell) in board.live_cells().enumerate() {
            ranks.report(rank, &stage(progress, 1, 2))?;
            let root = forest.find(rank);
            if number_by_rank[root] == 0 {
                list.push(Community { size: forest.size(root), root: 0 });
                number_by_rank[root] = list.len() as u32;
            }
            number_by_rank[rank] = number_by_rank[root];
            if rank == root {
                list[number_by_rank[root] as usize - 1].root = board.id(cell);
            }
        }
        Ok(Self { board: board.clone(), ranks, number_by_rank, list })
    }

    /// The number of this cell's community, or `None` for a dead cell.
    pub(crate) fn number_at(&self, cell: Cell) -> Option<usize> {
        self.board.cell_state(cell).then(|| self.number_by_rank[self.ranks.of(&self.board, cell)] as usize)
    }

    /// Community number `n` is at index `n - 1`.
    pub(crate) fn list(&self) -> &[Community] {
        &self.list
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::core::testing::{any_board, flood_fill, handout_board, seeded};
    use crate::core::unwatched;

    #[test]
    fn the_handouts_board_ends_with_roots_21_and_139() {
        let communities = Communities::of(&handout_board(), &unwatched).unwrap();
        assert_eq!(communities.list(), [Community { size: 17, root: 21 }, Community { size: 34, root: 139 }]);
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn numbers_equal_a_flood_fill(board in any_board()) {
            let communities = Communities::of(&board, &unwatched).unwrap();
            let numbers: Vec<_> = (0..board.size().cells()).map(|id| communities.number_at(board.cell_of(id))).collect();
            prop_assert_eq!(numbers, flood_fill(&board));
        }
    }
}
