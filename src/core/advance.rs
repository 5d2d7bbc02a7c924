//! Next N generations, jumping ahead once the board repeats.

use super::cycle::CycleWatch;
use super::engine::{Engine, STRIDE};
use super::{Board, Cancelled, Progress};

/// The board after `generations` more generations. A board that settles into a cycle takes only as
/// long as it needs to settle, however large the number.
pub fn advance(board: Board, generations: u64, progress: Progress<'_>) -> Result<Board, Cancelled> {
    if generations == 0 {
        return Ok(board);
    }
    let mut engine = Engine::new(board);
    engine.pass((generations % STRIDE as u64) as usize);
    let passes = generations / STRIDE as u64;
    let mut watch = CycleWatch::default();
    let mut left = passes;
    while left > 0 {
        progress((passes - left) as f32 / passes as f32)?;
        engine.pass(STRIDE);
        left -= 1;
        if let Some(lap) = watch.see(engine.board().words()) {
            left %= lap;
        }
    }
    Ok(engine.into_board())
}

impl Board {
    /// The board one generation later.
    pub fn next_generation(&self) -> Self {
        let mut engine = Engine::new(self.clone());
        engine.pass(1);
        engine.into_board()
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::core::testing::{any_board, boards_of, plain_history, plain_step, seeded};
    use crate::core::{Edges, Size, unwatched};

    #[test]
    fn cancelling_stops_the_work() {
        let soup = Board::random(Size::new(64, 64), Edges::Wrap, 0.35, 1).unwrap();
        assert_eq!(advance(soup, u64::MAX, &|_| Err(Cancelled)), Err(Cancelled));
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn one_generation_equals_the_plain_reference(board in any_board()) {
            prop_assert_eq!(board.next_generation(), plain_step(&board));
        }

        #[test]
        fn any_n_lands_on_the_right_board_of_the_cycle(
            board in boards_of(&[1, 2, 5, 7, 8], &[1, 2, 5, 6, 9]),
            generations in prop_oneof![0..100_u64, any::<u64>(), Just(u64::MAX)],
        ) {
            let (history, from) = plain_history(&board);
            let (from, period) = (from as u64, (history.len() - from) as u64);
            let index = if generations < from { generations } else { from + (generations - from) % period };
            prop_assert_eq!(&advance(board, generations, &unwatched).unwrap(), &history[index as usize]);
        }
    }
}
