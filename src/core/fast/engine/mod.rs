//! Fast stepping. The board is cut into tiles, and one pass moves each tile several generations
//! ahead while it sits in the first-level cache. Tiles that cannot change are skipped. While few can
//! be, the board may leap ahead in the layout of [`stacked`] instead.

mod kernel;
mod leap;
mod stacked;
mod tile;
mod vectors;

use std::ops::Range;

use rayon::prelude::*;

use self::leap::SIZE_FOR_LEAPS;
use self::tile::{Area, LANE_COLS, Scratch, TILE_COLS, TILE_ROWS};
use self::vectors::{Vectors, vectorized};
use crate::core::{Board, Edges, Size, has_life};

/// The most generations in one pass. Still lifes and oscillators of period 2, 3, 4 and 6 look
/// unchanged after 12, so settled ash is skipped.
pub(in crate::core) const STRIDE: usize = 12;

/// Tile rows times generations below which waking threads costs more than it gains.
const WORK_FOR_THREADS: usize = 24_000;

pub(in crate::core) struct Engine {
    board: Board,
    /// The board before the last pass. The next pass writes here, and may leave alone whatever is
    /// the same in both.
    spare: Board,
    /// For each tile, in reading order, the part that the next pass must compute.
    awake: Vec<Option<Area>>,
    /// The length of pass that `awake` holds for.
    stride: usize,
    scratch: Box<Scratch>,
    vectors: Vectors,
    work_for_threads: usize,
    size_for_leaps: Size,
}

impl Engine {
    pub(in crate::core) fn new(board: Board) -> Self {
        let tiles = board.size().rows.div_ceil(TILE_ROWS) * board.size().cols.div_ceil(TILE_COLS);
        Self {
            spare: board.cleared(),
            board,
            awake: vec![None; tiles],
            stride: 0,
            scratch: Box::default(),
            vectors: Vectors::best(),
            work_for_threads: WORK_FOR_THREADS,
            size_for_leaps: SIZE_FOR_LEAPS,
        }
    }

    /// Two for each vector path that this machine has: one uses threads and leaps wherever it can, and one never.
    #[cfg(test)]
    pub(in crate::core) fn on_every_path(board: &Board) -> Vec<Self> {
        let limits = [(0, Size::new(stacked::FEWEST_ROWS, 1)), (usize::MAX, Size::new(usize::MAX, 1))];
        let both = |vectors| {
            limits.map(|(work_for_threads, size_for_leaps)| Self {
                vectors,
                work_for_threads,
                size_for_leaps,
                ..Self::new(board.clone())
            })
        };
        Vectors::available().flat_map(both).collect()
    }

    pub(in crate::core) fn board(&self) -> &Board {
        &self.board
    }

    pub(in crate::core) fn into_board(self) -> Board {
        self.board
    }

    /// How many cells the next pass would compute.
    pub(in crate::core) fn awake_cells(&self) -> u64 {
        self.awake.iter().flatten().map(|area| (area.rows.len() * area.cols.len()) as u64).sum()
    }

    /// Goes back to the board before the last pass.
    pub(in crate::core) fn undo_pass(&mut self) {
        std::mem::swap(&mut self.board, &mut self.spare);
        self.stride = 0;
    }

    /// Moves the board ahead by at most [`STRIDE`] generations.
    pub(in crate::core) fn pass(&mut self, generations: usize) {
        if generations == 0 {
            return;
        }
        if self.stride != generations {
            self.stride = generations;
            self.wake_occupied();
        }
        let changes = self.step_awake_tiles();
        std::mem::swap(&mut self.board, &mut self.spare);

        // A cell whose surroundings are as they were a pass ago will do as it did then: stay the same.
        self.awake.fill(None);
        for change in &changes {
            self.wake_around(change);
        }
    }

    /// Where both boards are empty, the next pass has nothing to write.
    fn wake_occupied(&mut self) {
        let Size { rows, cols } = self.board.size();
        for top in (0..rows).step_by(TILE_ROWS) {
            let is_occupied = |&row: &usize| has_life(self.board.row(row)) || has_life(self.spare.row(row));
            if let Some(rows) = span_where(top..rows.min(top + TILE_ROWS), is_occupied) {
                self.wake_around(&Area { rows, cols: 0..cols });
            }
        }
    }

    /// Wakes every cell that this area can reach within one pass.
    fn wake_around(&mut self, area: &Area) {
        let (size, edges) = (self.board.size(), self.board.edges());
        for rows in widened(&area.rows, self.stride, size.rows, edges) {
            for cols in widened(&area.cols, self.stride, size.cols, edges) {
                self.wake(rows.clone(), cols);
            }
        }
    }

    /// Fills `spare`, and returns the areas in which it differs from `board`.
    fn step_awake_tiles(&mut self) -> Vec<Area> {
        let board = &self.board;
        let vectors = self.vectors;
        let generations = self.stride;
        let across = board.size().cols.div_ceil(TILE_COLS);
        let band_words = TILE_ROWS * board.words_per_row();
        let step_band = |scratch: &mut Scratch, band: &mut [u64], awake: &[Option<Area>], changes: &mut Vec<Area>| {
            for area in awake.iter().flatten() {
                changes.extend(vectorized!(vectors, |simd| scratch.step_tile(
                    simd,
                    board,
                    area.clone(),
                    generations,
                    band
                )));
            }
        };

        let work = self.awake.iter().flatten().map(|area| area.rows.len()).sum::<usize>() * generations;
        if work < self.work_for_threads {
            let mut changes = Vec::new();
            for (band, awake) in self.spare.words_mut().chunks_mut(band_words).zip(self.awake.chunks(across)) {
                step_band(&mut self.scratch, band, awake, &mut changes);
            }
            return changes;
        }
        let bands = self.spare.words_mut().par_chunks_mut(band_words).zip(self.awake.par_chunks(across));
        let changes = bands.map_init(Box::<Scratch>::default, |scratch, (band, awake)| {
            let mut changes = Vec::new();
            step_band(scratch, band, awake, &mut changes);
            changes
        });
        changes.flatten_iter().collect()
    }

    fn wake(&mut self, rows: Range<usize>, cols: Range<usize>) {
        let across = self.board.size().cols.div_ceil(TILE_COLS);
        let cols = cols.start / LANE_COLS * LANE_COLS..self.board.size().cols.min(cols.end.next_multiple_of(LANE_COLS));
        for (band, rows) in pieces(&rows, TILE_ROWS) {
            for (tile, cols) in pieces(&cols, TILE_COLS) {
                let awake = &mut self.awake[band * across + tile];
                *awake = Some(match awake {
                    Some(known) => Area { rows: spanning(&known.rows, &rows), cols: spanning(&known.cols, &cols) },
                    None => Area { rows: rows.clone(), cols },
                });
            }
        }
    }
}

/// Cuts `range` at the multiples of `len`, and tells which such block each piece is in.
fn pieces(range: &Range<usize>, len: usize) -> impl Iterator<Item = (usize, Range<usize>)> {
    (range.start / len..range.end.div_ceil(len))
        .map(move |block| (block, range.start.max(block * len)..range.end.min((block + 1) * len)))
}

fn spanning(one: &Range<usize>, other: &Range<usize>) -> Range<usize> {
    one.start.min(other.start)..one.end.max(other.end)
}

/// The part of `range` from its first match to its last.
#[inline(always)]
fn span_where(mut range: Range<usize>, matches: impl Fn(&usize) -> bool) -> Option<Range<usize>> {
    let first = range.find(&matches)?;
    Some(first..range.rfind(&matches).unwrap_or(first) + 1)
}

/// The parts of `0..len` that lie within `margin` of `range`.
fn widened(
    range: &Range<usize>,
    margin: usize,
    len: usize,
    edges: Edges,
) -> impl Iterator<Item = Range<usize>> + use<> {
    let wrapped = |overhang: usize| if edges == Edges::Wrap { overhang.min(len) } else { 0 };
    let before = wrapped(margin.saturating_sub(range.start));
    let after = wrapped((range.end + margin).saturating_sub(len));
    let middle = range.start.saturating_sub(margin)..len.min(range.end + margin);
    [middle, len - before..len, 0..after].into_iter().filter(|part| !part.is_empty())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    use crate::core::step;
    use crate::core::testing::{any_board, any_edges, boards_of, drawn, seeded};

    fn every_path_equals_the_reference(board: &Board, passes: &[usize]) -> Result<(), TestCaseError> {
        let mut engines = Engine::on_every_path(board);
        let mut expected = board.clone();
        for &generations in passes {
            for _ in 0..generations {
                expected = step(&expected);
            }
            for engine in &mut engines {
                engine.pass(generations);
                prop_assert!(
                    engine.board == expected,
                    "{:?}, threads from {}",
                    engine.vectors,
                    engine.work_for_threads
                );
            }
        }
        Ok(())
    }

    /// Small patches of soup on an empty board, at the corners of tiles and of the board.
    fn sparse_board() -> impl Strategy<Value = Board> {
        let sizes =
            (prop::sample::select(&[40, 129, 139, 150][..]), prop::sample::select(&[100, 481, 487, 499, 530][..]));
        let patch = (
            prop::sample::select(&[0, TILE_ROWS][..]),
            prop::sample::select(&[0, 7 * LANE_COLS, TILE_COLS][..]),
            0..30_usize,
            0..30_usize,
            any::<u64>(),
        );
        (sizes, any_edges(), prop::collection::vec(patch, 1..4)).prop_map(|((rows, cols), edges, patches)| {
            let mut board = Board::new(Size::new(rows, cols), edges).unwrap();
            for (top, left, up, back, seed) in patches {
                for (row, col) in Board::random(Size::new(7, 7), edges, 0.4, seed).unwrap().live_cells() {
                    board.set(((top + row + rows - up) % rows, (left + col + cols - back) % cols), true);
                }
            }
            board
        })
    }

    #[test]
    fn settled_regions_sleep() {
        let mut engine = Engine::new(drawn("....... ..XXX.. ....... ....... ....... .XX.... .XX....", Edges::Dead));
        engine.pass(STRIDE);
        assert!(engine.awake.iter().all(Option::is_none));
        engine.pass(1);
        assert!(engine.awake.iter().any(Option::is_some));
    }

    #[test]
    fn a_glider_crosses_every_seam_and_comes_home() {
        let mut board = Board::new(Size::new(487, 487), Edges::Wrap).unwrap();
        for cell in drawn(".X. ..X XXX", Edges::Wrap).live_cells() {
            board.set(cell, true);
        }
        for (stride, passes) in [(1, 4 * 487), (STRIDE, 487)] {
            let mut engine = Engine::new(board.clone());
            for _ in 0..passes {
                engine.pass(stride);
            }
            assert!(engine.board == board, "stride {stride}");
        }
    }

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn small_boards(board in any_board(), passes in prop::collection::vec(1..=STRIDE, 1..4)) {
            every_path_equals_the_reference(&board, &passes)?;
        }
    }

    proptest! {
        #![proptest_config(seeded(30))]

        #[test]
        fn boards_of_several_tiles(board in boards_of(&[1, 7, 131], &[15, 17, 479, 480, 481, 495, 497, 961])) {
            every_path_equals_the_reference(&board, &[STRIDE, 1, 1])?;
        }

        #[test]
        fn skipped_regions(board in sparse_board(), stride in prop::sample::select(&[1, 5, STRIDE][..])) {
            every_path_equals_the_reference(&board, &[stride; 6])?;
        }
    }
}
