//! Chooses between passes over tiles and leaps. A leap is a run of passes in the stacked layout.

use super::stacked::{self, StackedBoard};
use super::{Engine, STRIDE};
use crate::core::{Cancelled, Progress, Size};

/// A shorter leap does not repay the change of layout.
const SHORTEST_LEAP: u64 = 8;
/// After this many passes, one in tiles tells whether the board has calmed down.
const LONGEST_LEAP: u64 = 100;
/// A smaller board gains little from leaps, and more from being watched for a cycle.
pub(super) const SIZE_FOR_LEAPS: Size = Size::new(128, 128);

const _: () = assert!(SIZE_FOR_LEAPS.rows >= stacked::FEWEST_ROWS);

impl Engine {
    /// Whether so much of a large board is awake that leaps are quicker than tiles.
    pub(in crate::core) fn is_crowded(&self) -> bool {
        let size = self.board.size();
        self.stride == STRIDE && size.holds(self.size_for_leaps) && self.awake_cells() > size.cells() as u64 * 2 / 3
    }

    /// Moves the board ahead by this many times [`STRIDE`], in leaps while it is crowded.
    pub(in crate::core) fn take_passes(&mut self, passes: u64, progress: Progress<'_>) -> Result<(), Cancelled> {
        let report = |done: u64| progress(done as f32 / passes as f32);
        let mut done = 0;
        while done < passes {
            let leap = LONGEST_LEAP.min(passes - done);
            if leap >= SHORTEST_LEAP && self.is_crowded() {
                let mut stacked = StackedBoard::new(&self.board, self.vectors);
                for _ in 0..leap {
                    report(done)?;
                    stacked.pass();
                    done += 1;
                }
                stacked.copy_to(&mut self.board);
                // What was known about sleeping tiles no longer holds.
                self.stride = 0;
            } else {
                report(done)?;
                self.pass(STRIDE);
                done += 1;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::core::testing::{boards_of, plain_step, seeded};
    use crate::core::{Board, Edges, unwatched};

    #[test]
    fn only_a_large_busy_board_is_crowded() {
        let is_crowded = |board: Board| {
            let mut engine = Engine::new(board);
            engine.pass(STRIDE);
            engine.is_crowded()
        };
        let soup = |side| Board::random(Size::new(side, side), Edges::Wrap, 0.35, 1).unwrap();
        assert!(is_crowded(soup(300)));
        assert!(!is_crowded(soup(100)));
        let mut one_corner = soup(300).cleared();
        for cell in soup(100).live_cells() {
            one_corner.set(cell, true);
        }
        assert!(!is_crowded(one_corner));
    }

    #[test]
    fn tiles_that_slept_before_a_leap_wake_after_it() {
        // The soup grows into the empty rows below it during the leap.
        let mut board = Board::new(Size::new(200, 128), Edges::Dead).unwrap();
        for cell in Board::random(Size::new(140, 128), Edges::Dead, 0.35, 1).unwrap().live_cells() {
            board.set(cell, true);
        }
        let (mut leaping, mut in_tiles) = (Engine::new(board.clone()), Engine::new(board));
        leaping.take_passes(1, &unwatched).unwrap();
        assert!(leaping.is_crowded());
        leaping.take_passes(LONGEST_LEAP, &unwatched).unwrap();
        assert!(!leaping.is_crowded(), "only a pass over tiles can tell");
        leaping.take_passes(1, &unwatched).unwrap();
        for _ in 0..LONGEST_LEAP + 2 {
            in_tiles.pass(STRIDE);
        }
        assert!(leaping.board == in_tiles.board);
    }

    proptest! {
        #![proptest_config(seeded(30))]

        #[test]
        fn leaps_and_passes_take_turns(
            board in boards_of(&[12, 31, 40], &[33, 64, 70]),
            passes in prop_oneof![0..2 * SHORTEST_LEAP, LONGEST_LEAP..LONGEST_LEAP + 3 * SHORTEST_LEAP],
        ) {
            let expected = (0..passes * STRIDE as u64).fold(board.clone(), |board, _| plain_step(&board));
            for mut engine in Engine::on_every_path(&board) {
                engine.take_passes(passes, &unwatched).unwrap();
                prop_assert!(engine.board == expected, "{:?}, leaps from {}", engine.vectors, engine.size_for_leaps);
            }
        }
    }
}
