//! A second layout, for a large board that is busy all over. In it, finding a neighbor takes no bit shift.
//!
//! A band of rows is cut into equal blocks, 16 down and 32 across, which are stacked like cards. A
//! [`Stack`] holds the cells at one place in all 512 blocks: the lane says how far down the block
//! lies, and the bit how far across. So a cell's neighbors are the same bit of the stacks around it.
//! Only at a block's edge do they come from the next lane or the next bit.
//!
//! Nothing sleeps here, and changing layouts costs a few passes, so the engine uses it only when that pays.

mod band;
mod row;

use rayon::prelude::*;

use self::band::{Borders, StackedBand};
use super::STRIDE;
use super::tile::Row;
use super::vectors::{Vectors, vectorized};
use crate::core::{Board, Size};

/// A band must have enough rows of its own to fill the margins of the bands next to it.
pub(super) const FEWEST_ROWS: usize = STRIDE;
/// In a band lower than this, too much of the work is margin.
const LOW_BAND_ROWS: usize = 256;
const BAND_CELLS_IN_CACHE: usize = 1 << 23;
/// With more than one, a quick core can help a slow one.
const BANDS_PER_THREAD: usize = 2;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Stack(pub(super) Row);

pub(super) struct StackedBoard {
    bands: Vec<StackedBand>,
    /// Each band's outermost rows, copied so that its neighbors can read them while it changes.
    borders: Vec<Borders>,
    vectors: Vectors,
}

impl StackedBoard {
    pub(super) fn new(board: &Board, vectors: Vectors) -> Self {
        let Size { rows, cols } = board.size();
        let band_rows = (rows / (BANDS_PER_THREAD * rayon::current_num_threads())).min(BAND_CELLS_IN_CACHE / cols);
        Self::in_bands(board, (rows / band_rows.max(LOW_BAND_ROWS)).max(1), vectors)
    }

    fn in_bands(board: &Board, count: usize, vectors: Vectors) -> Self {
        let top_of = |index: usize| board.size().rows * index / count;
        let bands: Vec<StackedBand> =
            (0..count).into_par_iter().map(|index| StackedBand::new(board, top_of(index)..top_of(index + 1))).collect();
        Self { borders: bands.iter().map(StackedBand::borders).collect(), bands, vectors }
    }

    /// Moves ahead by [`STRIDE`] generations.
    pub(super) fn pass(&mut self) {
        let (borders, count) = (&self.borders, self.bands.len());
        let step_band = |(index, band): (usize, &mut StackedBand)| {
            band.fill_margins(&borders[(index + count - 1) % count], &borders[(index + 1) % count]);
            for _ in 0..STRIDE {
                vectorized!(self.vectors, |simd| band.step(simd));
            }
            band.borders()
        };
        self.borders = self.bands.par_iter_mut().enumerate().map(step_band).collect();
    }

    /// The cells of a few rows from every band, 32 to a number.
    pub(super) fn sample(&self) -> Vec<u32> {
        self.borders.iter().flatten().map(Vec::as_slice).collect::<Vec<_>>().concat()
    }

    /// Overwrites a board of the same size.
    pub(super) fn copy_to(&self, board: &mut Board) {
        let words_per_row = board.words_per_row();
        let mut rest = board.words_mut();
        let mut parts = Vec::new();
        for band in &self.bands {
            let (words, below) = rest.split_at_mut(band.own_rows() * words_per_row);
            parts.push((band, words));
            rest = below;
        }
        parts.into_par_iter().for_each(|(band, words)| band.copy_to(words));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::core::step;
    use crate::core::testing::{boards_of, seeded};

    proptest! {
        #![proptest_config(seeded(120))]

        /// The sizes put the last row and column at the start, in the middle and at the end of a block.
        #[test]
        fn stacked_boards_equal_the_plain_reference(
            board in boards_of(&[12, 13, 24, 25, 37, 40, 41, 73], &[1, 2, 3, 62, 63, 64, 65, 127, 128, 129, 190, 1025, 1088]),
            bands in 1..=3_usize,
        ) {
            let expected = (0..2 * STRIDE).fold(board.clone(), |board, _| step(&board));
            for vectors in Vectors::available() {
                let mut stacked = StackedBoard::in_bands(&board, bands.min(board.size().rows / FEWEST_ROWS), vectors);
                stacked.pass();
                stacked.pass();
                let mut actual = board.clone();
                stacked.copy_to(&mut actual);
                prop_assert!(actual == expected, "{vectors:?}");
            }
        }
    }
}
