//! A rectangle of cells, and taking it out of a board or putting it in.

use super::{Board, Cell, Edges, Size};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Region {
    /// The top left cell.
    pub(crate) corner: Cell,
    pub(crate) size: Size,
}

impl Region {
    /// From any corner to the opposite one.
    pub(crate) fn between(one: Cell, other: Cell) -> Self {
        let size = Size::new(one.0.abs_diff(other.0) + 1, one.1.abs_diff(other.1) + 1);
        Self { corner: (one.0.min(other.0), one.1.min(other.1)), size }
    }

    /// The smallest one that holds these cells, if there are any.
    pub(crate) fn around(mut cells: impl Iterator<Item = Cell>) -> Option<Self> {
        let widen = |(low, high): (Cell, Cell), (row, col): Cell| {
            ((low.0.min(row), low.1.min(col)), (high.0.max(row), high.1.max(col)))
        };
        let first = cells.next()?;
        let (low, high) = cells.fold((first, first), widen);
        Some(Self::between(low, high))
    }

    /// The bottom right cell.
    pub(crate) fn last(self) -> Cell {
        (self.corner.0 + self.size.rows - 1, self.corner.1 + self.size.cols - 1)
    }

    pub(crate) fn contains(self, (row, col): Cell) -> bool {
        (self.corner.0..=self.last().0).contains(&row) && (self.corner.1..=self.last().1).contains(&col)
    }

    /// It stops at the edges of a board of this size, which must hold it.
    pub(crate) fn moved(self, down: isize, right: isize, board: Size) -> Self {
        let row = self.corner.0.saturating_add_signed(down).min(board.rows - self.size.rows);
        let col = self.corner.1.saturating_add_signed(right).min(board.cols - self.size.cols);
        Self { corner: (row, col), ..self }
    }

    /// Another size around the same middle, pushed back onto the board. `None` if the board cannot hold that.
    pub(crate) fn resized(self, size: Size, board: Size) -> Option<Self> {
        // Rounding toward zero makes the way back the same, so turning never drifts.
        let shift = |old: usize, new: usize| (old as isize - new as isize) / 2;
        let (down, right) = (shift(self.size.rows, size.rows), shift(self.size.cols, size.cols));
        board.holds(size).then(|| Self { size, ..self }.moved(down, right, board))
    }
}

impl Board {
    /// The smallest region that holds every live cell, if there is one.
    pub(crate) fn live_region(&self) -> Option<Region> {
        Region::around(self.live_cells())
    }

    pub(crate) fn live_cells_within(&self, region: Region) -> impl Iterator<Item = Cell> + '_ {
        self.live_cells_in(region.corner.0..region.last().0 + 1).filter(move |&cell| region.contains(cell))
    }

    /// The region's cells as a board of their own.
    pub(crate) fn part(&self, region: Region) -> Self {
        let mut part = Self::new(region.size, Edges::Dead).expect("a region is no larger than its board");
        for (row, col) in self.live_cells_within(region) {
            part.set((row - region.corner.0, col - region.corner.1), true);
        }
        part
    }

    pub(crate) fn without(&self, region: Region) -> Self {
        let mut rest = self.clone();
        for cell in self.live_cells_within(region) {
            rest.set(cell, false);
        }
        rest
    }

    /// With the live cells of `part` added, from this corner on. They must all land on the board.
    pub(crate) fn with_part(&self, part: &Self, corner: Cell) -> Self {
        let mut whole = self.clone();
        for row in 0..part.size().rows {
            whole.add_row((corner.0 + row, corner.1), part.row(row));
        }
        whole
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::core::testing::{any_board, seeded};

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn a_part_and_the_rest_make_the_board(board in any_board(), ids in any::<[usize; 2]>()) {
            let [one, other] = ids.map(|id| board.cell_of(id % board.size().cells()));
            let region = Region::between(one, other);
            let (part, rest) = (board.part(region), board.without(region));
            prop_assert_eq!(part.population() + rest.population(), board.population());
            prop_assert_eq!(&rest.with_part(&part, region.corner), &board);
            if let Some(tight) = board.live_region() {
                let trimmed = board.part(tight);
                prop_assert_eq!(trimmed.population(), board.population());
                prop_assert_eq!(trimmed.live_region(), Some(Region { corner: (0, 0), ..tight }));
            }
        }
    }
}
