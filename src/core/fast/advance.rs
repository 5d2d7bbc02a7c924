//! Next N generations, jumping ahead once the board repeats.

use super::cycle::CycleWatch;
use super::drift::DriftWatch;
use super::engine::{Engine, STRIDE};
use crate::core::{Board, Cancelled, Progress};

/// With fewer passes left, looking for a drift costs more than it can save.
const PASSES_WORTH_A_JUMP: u64 = 1_000;
/// The copies that looking for a cycle takes can cost as much as this many passes over the whole board.
const COST_OF_WATCHING: u64 = 8;

/// The board after `generations` more generations. A board that settles into a cycle takes only as
/// long as it needs to settle, however large the number. So does one that comes back shifted, as a
/// glider on a wrapping board does.
pub fn advance(board: Board, generations: u64, progress: Progress) -> Result<Board, Cancelled> {
    if generations == 0 { Ok(board) } else { run(Engine::new(board), generations, progress) }
}

fn run(mut engine: Engine, generations: u64, progress: Progress) -> Result<Board, Cancelled> {
    engine.pass((generations % STRIDE as u64) as usize);
    let passes = generations / STRIDE as u64;
    let cells = engine.board().size().cells() as u64;
    let (mut cycles, mut drifts) = (CycleWatch::default(), DriftWatch::default());
    let mut left = passes;
    let mut is_watching = passes >= PASSES_WORTH_A_JUMP;
    // A longer run is watched for a drift, which a leap would hide.
    if passes < PASSES_WORTH_A_JUMP {
        left -= engine.leap(passes, progress)?;
    }
    while left > 0 {
        progress((passes - left) as f32 / passes as f32)?;
        engine.pass(STRIDE);
        left -= 1;
        is_watching = is_watching || left * engine.awake_cells() > COST_OF_WATCHING * cells;
        if is_watching && let Some(lap) = cycles.see(engine.board().words()) {
            left %= lap;
        } else if left >= PASSES_WORTH_A_JUMP
            && let Some(drift) = drifts.see(engine.board())
        {
            for _ in 0..left % drift.lap {
                progress((passes - left) as f32 / passes as f32)?;
                engine.pass(STRIDE);
            }
            return Ok(drift.carry(engine.board(), left / drift.lap));
        }
    }
    Ok(engine.into_board())
}

impl Board {
    /// The board one generation later.
    pub(crate) fn next_generation(&self) -> Self {
        let mut engine = Engine::new(self.clone());
        engine.pass(1);
        engine.into_board()
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;
    use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

    use proptest::prelude::*;

    use super::*;
    use crate::core::step;
    use crate::core::testing::{any_board, any_edges, boards_of, drawn, plain_history, seeded};
    use crate::core::{Edges, Size, unwatched};

    #[test]
    fn cancelling_stops_the_work() {
        let soup = Board::random(Size::new(64, 64), Edges::Wrap, 0.35, 1).unwrap();
        assert_eq!(advance(soup, u64::MAX, &|_| Err(Cancelled)), Err(Cancelled));
    }

    #[test]
    fn a_large_soup_reports_every_pass_and_can_be_cancelled_in_mid_leap() {
        let soup = Board::random(Size::new(600, 200), Edges::Wrap, 0.35, 1).unwrap();
        let shares = Mutex::new(Vec::new());
        let until_half = |share: f32| {
            shares.lock().unwrap().push((share * 40.0).round() as u32);
            if share < 0.49 { Ok(()) } else { Err(Cancelled) }
        };
        assert_eq!(advance(soup, 40 * STRIDE as u64, &until_half), Err(Cancelled));
        assert_eq!(*shares.lock().unwrap(), Vec::from_iter(0..=20));
    }

    #[test]
    fn a_large_soup_lands_where_single_steps_take_it() {
        for edges in [Edges::Wrap, Edges::Dead] {
            let soup = Board::random(Size::new(531, 203), edges, 0.35, 1).unwrap();
            let expected = (0..1_500).fold(soup.clone(), |board, _| board.next_generation());
            assert!(advance(soup, 1_500, &unwatched).unwrap() == expected, "{edges:?}");
        }
    }

    #[test]
    fn a_busy_board_jumps_even_when_few_passes_are_left() {
        // Its period of 15 does not divide a pass, so it never sleeps.
        let mut board = Board::new(Size::new(20, 20), Edges::Dead).unwrap();
        stamp(&mut board, &drawn("..X....X.. XX.XXXX.XX ..X....X..", Edges::Dead), (10, 10));
        let passes = AtomicU32::new(0);
        let impatient = |_| if passes.fetch_add(1, Relaxed) < 30 { Ok(()) } else { Err(Cancelled) };
        assert_eq!(advance(board.clone(), 15 * 600, &impatient), Ok(board));
    }

    /// The glider, the light spaceship, and the loafer, whose period of 7 takes several passes.
    const SHIPS: [&str; 3] = [
        ".X. ..X XXX",
        ".X..X X.... X...X XXXX.",
        ".XX..X.XX X..X..XX. .X.X..... ..X...... ........X ......XXX .....X... ......X.. .......XX",
    ];

    fn stamp(board: &mut Board, ship: &Board, center: (usize, usize)) {
        for cell in board.stamp_cells(ship, center).unwrap() {
            board.set(cell, true);
        }
    }

    /// In any of its eight positions.
    fn any_ship() -> impl Strategy<Value = Board> {
        (prop::sample::select(&SHIPS[..]), 0..4, any::<bool>()).prop_map(|(picture, turns, flips)| {
            let ship =
                (0..turns).fold(drawn(picture, Edges::Dead), |ship, _| ship.turned(crate::core::edit::Turn::Clockwise));
            if flips { ship.flipped() } else { ship }
        })
    }

    fn plain_advance(board: &Board, generations: u64) -> Board {
        let (history, from) = plain_history(board);
        let (from, period) = (from as u64, (history.len() - from) as u64);
        let index = if generations < from { generations } else { from + (generations - from) % period };
        history[index as usize].clone()
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn ships_land_where_the_plain_reference_takes_them(
            (rows, cols, edges) in (13..18_usize, 18..27_usize, any_edges()),
            ships in prop::collection::vec((any_ship(), 0..13_usize, 0..18_usize), 1..3),
            generations in prop_oneof![100..2_000_u64, 12_000..13_000_u64, any::<u64>(), Just(u64::MAX)],
        ) {
            let mut board = Board::new(Size::new(rows, cols), edges).unwrap();
            for (ship, row, col) in ships {
                stamp(&mut board, &ship, (row, col));
            }
            let expected = plain_advance(&board, generations);
            for engine in Engine::on_every_path(&board) {
                prop_assert_eq!(&run(engine, generations, &unwatched).unwrap(), &expected);
            }
        }

        #[test]
        fn a_fleet_on_a_large_torus_needs_few_passes(ship in any_ship(), rest in 0..30_u64) {
            let mut board = Board::new(Size::new(1000, 1001), Edges::Wrap).unwrap();
            for center in [(0, 0), (500, 999), (997, 30)] {
                stamp(&mut board, &ship, center);
            }
            let passes = AtomicU32::new(0);
            let impatient = |_| if passes.fetch_add(1, Relaxed) < 100 { Ok(()) } else { Err(Cancelled) };
            // Every one of the ships is home again after 4 × 7 × 1000 × 1001 generations.
            let generations = 28 * 1000 * 1001 * 10_u64.pow(10) + rest;
            prop_assert!(advance(board.clone(), generations, &impatient) == advance(board, rest, &unwatched));
        }

        #[test]
        fn one_generation_equals_the_plain_reference(board in any_board()) {
            prop_assert_eq!(board.next_generation(), step(&board));
        }

        #[test]
        fn any_n_lands_on_the_right_board_of_the_cycle(
            board in boards_of(&[1, 2, 5, 7, 8], &[1, 2, 5, 6, 9]),
            generations in prop_oneof![0..100_u64, any::<u64>(), Just(u64::MAX)],
        ) {
            prop_assert_eq!(plain_advance(&board, generations), advance(board, generations, &unwatched).unwrap());
        }
    }
}
