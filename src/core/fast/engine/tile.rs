//! One tile's pass: copy it with a margin into a patch, step the patch, and copy the tile back.
//!
//! The margin holds the neighboring cells, wrapped or dead at the board's edge, so the kernel needs
//! no special cases. Each generation uses up one cell of margin on every side.

use std::ops::Range;

use super::kernel::{self, Adder};
use super::{STRIDE, span_where};
use crate::core::{Board, Edges, bits_at, set_run};

pub(super) const LANES: usize = 16;
pub(super) type Row = [u32; LANES];

const BLANK: Row = [0; LANES];
pub(super) const LANE_COLS: usize = 32;
const ROW_BYTES: usize = size_of::<Row>();
const MARGIN: usize = 16;
pub(super) const TILE_COLS: usize = ROW_BYTES * 8 - 2 * MARGIN;
pub(super) const TILE_ROWS: usize = 128;
/// The kernel's loads reach into the rows around a patch.
const GUARD_ROWS: usize = 3;

const _: () = assert!(STRIDE <= MARGIN);
const _: () = assert!(cfg!(target_endian = "little"), "rows are copied as bytes");

#[derive(Clone)]
pub(super) struct Area {
    pub(super) rows: Range<usize>,
    pub(super) cols: Range<usize>,
}

#[repr(align(64))]
struct Patch([Row; TILE_ROWS + 2 * (STRIDE + GUARD_ROWS)]);

impl Default for Patch {
    fn default() -> Self {
        Self([BLANK; _])
    }
}

#[derive(Default)]
pub(super) struct Scratch {
    start: Patch,
    odd: Patch,
    even: Patch,
}

impl Scratch {
    /// Writes `area` as it is `generations` later into `band`, the words of its band of tiles.
    /// Its columns must be whole lanes. Returns the bounds of what changed.
    #[inline(always)]
    pub(super) fn step_tile(
        &mut self,
        simd: impl Adder,
        board: &Board,
        area: Area,
        generations: usize,
        band: &mut [u64],
    ) -> Option<Area> {
        let patch_rows = GUARD_ROWS..GUARD_ROWS + area.rows.len() + 2 * generations;
        let top = area.rows.start as isize - generations as isize;
        copy_in(board, top, area.cols.start, &mut self.start.0[patch_rows.clone()]);

        let Some(occupied) = span_where(patch_rows.clone(), |&row| self.start.0[row] != BLANK) else {
            store(board, &area, &self.start.0[patch_rows], band);
            return None;
        };
        for patch in [&mut self.odd, &mut self.even] {
            patch.0[patch_rows.start..occupied.start].fill(BLANK);
            patch.0[occupied.end..patch_rows.end].fill(BLANK);
        }

        let (open_rows, open_cols) = open_part(board, top, &area.cols);
        let lanes = (area.cols.len() + 2 * MARGIN).div_ceil(LANE_COLS);
        let (mut from, mut to) = (&mut self.even.0, &mut self.odd.0);
        for generation in 1..=generations {
            // Life spreads by one row a generation, while the margin shrinks by one.
            let start = (patch_rows.start + generation).max(occupied.start.saturating_sub(generation));
            let end = (patch_rows.end - generation).min(occupied.end + generation);
            let rows = start.max(open_rows.start)..end.min(open_rows.end);
            if !rows.is_empty() {
                kernel::step(simd, if generation == 1 { &self.start.0 } else { &*from }, to, rows.clone(), lanes);
                if let Some(open_cols) = &open_cols {
                    kernel::trim(simd, &mut to[rows], open_cols);
                }
            }
            std::mem::swap(&mut from, &mut to);
        }

        let own_rows = patch_rows.start + generations..patch_rows.end - generations;
        let (before, after) = (&mut self.start.0[own_rows.clone()], &mut from[own_rows]);
        let changed_cols = kernel::trim_and_compare(simd, before, after, &mask(MARGIN..MARGIN + area.cols.len()));
        store(board, &area, after, band);
        changed_area(&area, before, after, &changed_cols)
    }
}

fn mask(cols: Range<usize>) -> Row {
    let mut words = [0_u64; LANES / 2];
    set_run(&mut words, cols.start..cols.end.min(ROW_BYTES * 8));
    bytemuck::cast(words)
}

#[inline(always)]
fn masked(row: Row, mask: &Row) -> Row {
    std::array::from_fn(|lane| row[lane] & mask[lane])
}

/// The patch columns that lie on the board.
fn cols_on_board(board: &Board, left: usize) -> Row {
    mask(MARGIN.saturating_sub(left)..board.size().cols - left + MARGIN)
}

/// The patch rows and columns in which cells may live: all but those beyond a dead edge. `None` is all columns.
fn open_part(board: &Board, top: isize, cols: &Range<usize>) -> (Range<usize>, Option<Row>) {
    if board.edges() == Edges::Wrap {
        return (0..usize::MAX, None);
    }
    let patch_row = |row: usize| (row + GUARD_ROWS).saturating_add_signed(-top);
    let is_at_side = cols.start == 0 || cols.end + MARGIN > board.size().cols;
    (patch_row(0)..patch_row(board.size().rows), is_at_side.then(|| cols_on_board(board, cols.start)))
}

/// Fills `patch` from board row `top` down, and from `MARGIN` cells before column `left`.
#[inline(always)]
fn copy_in(board: &Board, top: isize, left: usize, patch: &mut [Row]) {
    let rows = board.size().rows as isize;
    let cols = board.size().cols;
    let wraps = board.edges() == Edges::Wrap;
    let (on_board, past_last_col) = (cols_on_board(board, left), cols - left + MARGIN);
    for (row, target) in (top..).zip(patch) {
        let row = match row {
            _ if (0..rows).contains(&row) => row as usize,
            _ if wraps => row.rem_euclid(rows) as usize,
            _ => {
                *target = BLANK;
                continue;
            }
        };
        // A copy of a fixed length is quickest, even if it takes in cells of other rows that must be cleared.
        *target = masked(row_around(board.words(), row * board.words_per_row() * 64 + left), &on_board);
        if wraps && (left == 0 || past_last_col < ROW_BYTES * 8) {
            let (first, last) = ends(board.row(row), cols);
            if left == 0 {
                target[0] |= u32::from(last);
            }
            let shifted = u64::from(first) << (past_last_col % LANE_COLS);
            for (lane, cells) in
                target.iter_mut().skip(past_last_col / LANE_COLS).zip([shifted as u32, (shifted >> 32) as u32])
            {
                *lane |= cells;
            }
        }
    }
}

/// A patch row's worth of `words`, from `MARGIN` bits before `bit`, which starts a byte.
#[inline(always)]
fn row_around(words: &[u64], bit: usize) -> Row {
    let (skipped, first_byte) = (MARGIN.saturating_sub(bit) / 8, bit.saturating_sub(MARGIN) / 8);
    let source = &bytemuck::cast_slice::<u64, u8>(words)[first_byte..];
    match source.first_chunk::<ROW_BYTES>() {
        Some(&bytes) if skipped == 0 => bytemuck::cast(bytes),
        _ => {
            let (mut row, len) = (BLANK, source.len().min(ROW_BYTES - skipped));
            bytemuck::bytes_of_mut(&mut row)[skipped..][..len].copy_from_slice(&source[..len]);
            row
        }
    }
}

/// The first and the last `MARGIN` cells of a row, which repeats if it is shorter than that.
#[inline(always)]
fn ends(words: &[u64], cols: usize) -> (u16, u16) {
    if cols >= MARGIN {
        return (words[0] as u16, bits_at(words, cols - MARGIN) as u16);
    }
    let (mut repeated, mut len) = (words[0], cols);
    while len < MARGIN {
        (repeated, len) = (repeated | repeated << len, len * 2);
    }
    (repeated as u16, (repeated >> (len - MARGIN)) as u16)
}

/// Copies the tile's own cells to their place in `band`.
#[inline(always)]
fn store(board: &Board, area: &Area, rows: &[Row], band: &mut [u64]) {
    let len = area.cols.len().div_ceil(8);
    let targets = band.chunks_exact_mut(board.words_per_row()).skip(area.rows.start % TILE_ROWS);
    for (row, target) in rows.iter().zip(targets).take(area.rows.len()) {
        let source = &bytemuck::bytes_of(row)[MARGIN / 8..];
        let target = &mut bytemuck::cast_slice_mut::<u64, u8>(target)[area.cols.start / 8..][..len];
        // A copy of a known length compiles to a few moves instead of a call.
        match target.first_chunk_mut::<{ TILE_COLS / 8 }>() {
            Some(whole) => whole.copy_from_slice(&source[..TILE_COLS / 8]),
            None => target.copy_from_slice(&source[..len]),
        }
    }
}

#[inline(always)]
fn changed_area(area: &Area, before: &[Row], after: &[Row], changed_cols: &Row) -> Option<Area> {
    let first = changed_cols.iter().position(|&lane| lane != 0)?;
    let last = changed_cols.iter().rposition(|&lane| lane != 0)?;
    let col = |lane: usize, bit: u32| area.cols.start + lane * LANE_COLS + bit as usize - MARGIN;
    let cols = col(first, changed_cols[first].trailing_zeros())..col(last, changed_cols[last].ilog2()) + 1;
    let rows = span_where(0..after.len(), |&row| before[row] != after[row])?;
    Some(Area { rows: area.rows.start + rows.start..area.rows.start + rows.end, cols })
}
