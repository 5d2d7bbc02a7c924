//! Plain references and seeded boards for tests.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Board, Cell, Edges, Size, step};

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1970),
        failure_persistence: None,
        max_shrink_iters: 50,
        ..ProptestConfig::default()
    }
}

/// A board from rows of `X` and `.`, separated by spaces.
pub(crate) fn drawn(picture: &str, edges: Edges) -> Board {
    let rows: Vec<&str> = picture.split_whitespace().collect();
    let mut board = Board::new(Size::new(rows.len(), rows[0].len()), edges).unwrap();
    for (row, cells) in rows.iter().enumerate() {
        for (col, _) in cells.match_indices('X') {
            board.set((row, col), true);
        }
    }
    board
}

/// The 16×16 union-find board, from the cell numbers in the CS112 handout.
pub(crate) fn handout_board() -> Board {
    let mut board = Board::new(Size::new(16, 16), Edges::Wrap).unwrap();
    let runs = [
        21..=24,
        36..=41,
        53..=57,
        70..=71,
        139..=140,
        153..=159,
        169..=170,
        173..=175,
        184..=187,
        189..=191,
        200..=202,
        206..=206,
        217..=222,
        235..=237,
    ];
    for id in runs.into_iter().flatten() {
        board.set(board.cell_of(id), true);
    }
    board
}

pub(crate) fn any_edges() -> impl Strategy<Value = Edges> {
    prop_oneof![Just(Edges::Wrap), Just(Edges::Dead)]
}

pub(crate) fn boards_of(rows: &'static [usize], cols: &'static [usize]) -> impl Strategy<Value = Board> {
    let density = prop::sample::select(&[0.05, 0.2, 0.35, 0.35, 0.5, 0.8][..]);
    (prop::sample::select(rows), prop::sample::select(cols), any_edges(), density, any::<u64>()).prop_map(
        |(rows, cols, edges, density, seed)| Board::random(Size::new(rows, cols), edges, density, seed).unwrap(),
    )
}

/// Sizes at which wrapping or packing into words goes wrong.
pub(crate) fn any_board() -> impl Strategy<Value = Board> {
    const SIDES: &[usize] = &[1, 2, 3, 9, 63, 64, 65, 129];
    boards_of(SIDES, SIDES)
}

/// The neighbors by the definition, sharing no code with the board's own.
fn plain_neighbors(board: &Board, (row, col): Cell) -> impl Iterator<Item = Cell> {
    let rows = board.size().rows as i32;
    let cols = board.size().cols as i32;
    let wraps = board.edges() == Edges::Wrap;
    (0..9).filter(|&index| index != 4).filter_map(move |index| {
        let (row, col) = (row as i32 + index / 3 - 1, col as i32 + index % 3 - 1);
        let inside = (0..rows).contains(&row) && (0..cols).contains(&col);
        (wraps || inside).then(|| (row.rem_euclid(rows) as usize, col.rem_euclid(cols) as usize))
    })
}

/// Every distinct generation in order, and the index of the one that follows the last.
pub(crate) fn plain_history(board: &Board) -> (Vec<Board>, usize) {
    let mut history = vec![board.clone()];
    loop {
        let next = step(history.last().unwrap());
        match history.iter().position(|earlier| *earlier == next) {
            Some(from) => return (history, from),
            None => history.push(next),
        }
    }
}

/// Each cell's community number, by id.
pub(crate) fn flood_fill(board: &Board) -> Vec<Option<usize>> {
    let mut numbers = vec![None; board.size().cells()];
    let mut count = 0;
    for start in board.live_cells() {
        count += usize::from(numbers[board.id(start)].is_none());
        let mut pending = vec![start];
        while let Some(cell) = pending.pop() {
            if board.cell_state(cell) && numbers[board.id(cell)].is_none() {
                numbers[board.id(cell)] = Some(count);
                pending.extend(plain_neighbors(board, cell));
            }
        }
    }
    numbers
}
