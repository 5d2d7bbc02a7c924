//! Ways to change a board by hand.

use super::{Board, Cell, Edges, Size, SizeError};

/// A way to turn or mirror a pattern.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Turn {
    Clockwise,
    Anticlockwise,
    LeftToRight,
    TopToBottom,
}

impl Board {
    /// Sets every cell on the straight line between two cells, so that a fast stroke leaves no gaps.
    /// Returns how many cells changed.
    pub(crate) fn draw_line(&mut self, from: Cell, to: Cell, alive: bool) -> usize {
        let mut changed = 0;
        let steps = from.0.abs_diff(to.0).max(from.1.abs_diff(to.1)).max(1);
        for step in 0..=steps {
            let between = |from: usize, to: usize| (from * (steps - step) + to * step + steps / 2) / steps;
            let cell = (between(from.0, to.0), between(from.1, to.1));
            changed += usize::from(self.cell_state(cell) != alive);
            self.set(cell, alive);
        }
        changed
    }

    /// Another size, with each cell that still fits at its old row and column.
    pub(crate) fn resized(&self, size: Size) -> Result<Self, SizeError> {
        let mut resized = Self::new(size, self.edges())?;
        for row in 0..size.rows.min(self.size().rows) {
            resized.add_row((row, 0), self.row(row));
            resized.clear_past_last_column(row);
        }
        Ok(resized)
    }

    /// A board of the same size and edges, with just these cells alive.
    pub(crate) fn with_cells(&self, is_alive: impl Fn(Cell) -> bool) -> Self {
        let mut board = self.cleared();
        for cell in self.cells() {
            board.set(cell, is_alive(cell));
        }
        board
    }

    /// Mirrored from left to right.
    pub(crate) fn flipped(&self) -> Self {
        let mut flipped = self.cleared();
        for (row, col) in self.live_cells() {
            flipped.set((row, self.size().cols - 1 - col), true);
        }
        flipped
    }

    pub(crate) fn turned(&self, turn: Turn) -> Self {
        match turn {
            Turn::Clockwise => self.transposed().flipped(),
            Turn::Anticlockwise => self.flipped().transposed(),
            Turn::LeftToRight => self.flipped(),
            Turn::TopToBottom => self.transposed().flipped().transposed(),
        }
    }

    /// Where the live cells of `pattern` land when it is centered on a cell. It wraps around a
    /// wrapping board and is pushed back inside a dead edge. `None` if it is larger than the board.
    pub(crate) fn stamp_cells<'a>(
        &self,
        pattern: &'a Self,
        center: Cell,
    ) -> Option<impl Iterator<Item = Cell> + use<'a>> {
        let (size, stamp) = (self.size(), pattern.size());
        size.holds(stamp).then(|| {
            let start = |center: usize, stamp: usize, len: usize| match self.edges() {
                Edges::Wrap => center + len - stamp / 2,
                Edges::Dead => center.saturating_sub(stamp / 2).min(len - stamp),
            };
            let (top, left) = (start(center.0, stamp.rows, size.rows), start(center.1, stamp.cols, size.cols));
            pattern.live_cells().map(move |(row, col)| ((top + row) % size.rows, (left + col) % size.cols))
        })
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::core::testing::{any_board, drawn, seeded};
    use crate::core::{count_communities, unwatched};

    #[test]
    fn each_turn_goes_its_way() {
        use Turn::*;
        for (turn, turned) in
            [(Clockwise, "XX .X .X"), (Anticlockwise, "X. X. XX"), (LeftToRight, "XXX ..X"), (TopToBottom, "X.. XXX")]
        {
            assert_eq!(drawn("XXX X..", Edges::Dead).turned(turn), drawn(turned, Edges::Dead));
        }
    }

    #[test]
    fn a_stamp_wraps_or_stays_inside() {
        let blinker = drawn("XXX", Edges::Dead);
        let cells = |edges| drawn("..... .....", edges).stamp_cells(&blinker, (0, 0)).map(Vec::from_iter);
        assert_eq!(cells(Edges::Wrap), Some(vec![(0, 4), (0, 0), (0, 1)]));
        assert_eq!(cells(Edges::Dead), Some(vec![(0, 0), (0, 1), (0, 2)]));
        assert!(drawn("..", Edges::Wrap).stamp_cells(&blinker, (0, 0)).is_none());
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn a_line_joins_its_ends(from in (0..40_usize, 0..70_usize), to in (0..40_usize, 0..70_usize)) {
            let mut board = Board::new(Size::new(40, 70), Edges::Dead).unwrap();
            prop_assert_eq!(board.draw_line(from, to, true), board.population());
            prop_assert!(board.cell_state(from) && board.cell_state(to));
            prop_assert_eq!(count_communities(&board, &unwatched), Ok(1));
        }

        #[test]
        fn resizing_keeps_the_cells_that_fit(board in any_board(), rows in 1..140_usize, cols in 1..140_usize) {
            let resized = board.resized(Size::new(rows, cols)).unwrap();
            prop_assert!(resized.live_cells().eq(board.live_cells().filter(|&cell| resized.contains(cell))));
        }
    }
}
