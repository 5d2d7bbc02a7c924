//! One tile's pass: copy it with a margin into a patch, step the patch, and copy the tile back.
//!
//! The margin holds the neighboring cells, wrapped or dead at the board's edge, so the kernel needs
//! no special cases. Each generation uses up one cell of margin on every side.

use std::ops::Range;

use super::kernel::{self, Adder};
use super::{STRIDE, hull};
use crate::core::{Board, Edges, bits_at, set_run};

pub(super) const LANES: usize = 16;
pub(super) type Row = [u32; LANES];

const ROW_BYTES: usize = size_of::<Row>();
const MARGIN: usize = 16;
pub(super) const TILE_COLS: usize = ROW_BYTES * 8 - 2 * MARGIN;
pub(super) const TILE_ROWS: usize = 128;
/// The kernel's loads reach into the rows around a patch.
const GUARD_ROWS: usize = 2;

const _: () = assert!(STRIDE <= MARGIN);
const _: () = assert!(cfg!(target_endian = "little"), "rows are copied as bytes");

pub(super) struct Area {
    pub(super) rows: Range<usize>,
    pub(super) cols: Range<usize>,
}

#[repr(align(64))]
struct Patch([Row; TILE_ROWS + 2 * (STRIDE + GUARD_ROWS)]);

impl Default for Patch {
    fn default() -> Self {
        Self([[0; LANES]; _])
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
    /// Returns the bounds of what changed.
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
        self.odd.0[patch_rows.clone()].fill([0; LANES]);
        self.even.0[patch_rows.clone()].fill([0; LANES]);

        let (open_rows, open_cols) = open_part(board, top, area.cols.start);
        let lanes = (area.cols.len() + 2 * MARGIN).div_ceil(32);
        let is_occupied = |row: &usize| !is_blank(&self.start.0[*row]);
        let (mut from, mut to) = (&mut self.even.0, &mut self.odd.0);
        if let (Some(first), Some(last)) = (patch_rows.clone().find(is_occupied), patch_rows.clone().rfind(is_occupied))
        {
            for generation in 1..=generations {
                // Life spreads by one row a generation, while the margin shrinks by one.
                let start = (patch_rows.start + generation).max(first.saturating_sub(generation)).max(open_rows.start);
                let end = (patch_rows.end - generation).min(last + 1 + generation).min(open_rows.end);
                if start < end {
                    kernel::step(
                        simd,
                        if generation == 1 { &self.start.0 } else { &*from },
                        to,
                        start..end,
                        lanes,
                        &open_cols,
                    );
                }
                std::mem::swap(&mut from, &mut to);
            }
        }

        let own_rows = patch_rows.start + generations..patch_rows.end - generations;
        copy_out(board, &area, &self.start.0[own_rows.clone()], &mut from[own_rows], band)
    }
}

#[inline(always)]
fn is_blank(row: &Row) -> bool {
    row.iter().fold(0, |any, lane| any | lane) == 0
}

fn mask(cols: Range<usize>) -> Row {
    let mut words = [0_u64; LANES / 2];
    set_run(&mut words, cols.start..cols.end.min(ROW_BYTES * 8));
    bytemuck::cast(words)
}

/// The patch rows and columns in which cells may live: all but those beyond a dead edge.
fn open_part(board: &Board, top: isize, left: usize) -> (Range<usize>, Row) {
    if board.edges() == Edges::Wrap {
        return (0..usize::MAX, [u32::MAX; LANES]);
    }
    let patch_row = |row: usize| (row + GUARD_ROWS).saturating_add_signed(-top);
    (patch_row(0)..patch_row(board.size().rows), mask(MARGIN.saturating_sub(left)..board.size().cols - left + MARGIN))
}

/// Fills `patch` from board row `top` down, and from `MARGIN` cells before column `left`.
#[inline(always)]
fn copy_in(board: &Board, top: isize, left: usize, patch: &mut [Row]) {
    let (rows, cols, wraps) = (board.size().rows as isize, board.size().cols, board.edges() == Edges::Wrap);
    let (skipped, first_byte) = (MARGIN.saturating_sub(left) / 8, left.saturating_sub(MARGIN) / 8);
    let past_last_col = cols - left + MARGIN;
    for (row, target) in (top..).zip(patch) {
        let words = match row {
            _ if (0..rows).contains(&row) => board.row(row as usize),
            _ if wraps => board.row(row.rem_euclid(rows) as usize),
            _ => {
                *target = [0; LANES];
                continue;
            }
        };
        let source = &bytemuck::cast_slice::<u64, u8>(words)[first_byte..];
        match source.first_chunk::<ROW_BYTES>() {
            Some(&bytes) if skipped == 0 => *target = bytemuck::cast(bytes),
            _ => {
                *target = [0; LANES];
                let len = source.len().min(ROW_BYTES - skipped);
                bytemuck::bytes_of_mut(target)[skipped..][..len].copy_from_slice(&source[..len]);
            }
        }
        if wraps && (left == 0 || past_last_col < ROW_BYTES * 8) {
            let (first, last) = ends(words, cols);
            if left == 0 {
                target[0] |= u32::from(last);
            }
            let shifted = u64::from(first) << (past_last_col % 32);
            for (lane, cells) in
                target.iter_mut().skip(past_last_col / 32).zip([shifted as u32, (shifted >> 32) as u32])
            {
                *lane |= cells;
            }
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

/// Stores `after` in `band`, and returns the bounds of its differences from `before`.
#[inline(always)]
fn copy_out(board: &Board, area: &Area, before: &[Row], after: &mut [Row], band: &mut [u64]) -> Option<Area> {
    let own_cols = mask(MARGIN..MARGIN + area.cols.len());
    let (mut changed_rows, mut changed_cols) = (0..0, [0; LANES]);
    for (row, (before, after)) in area.rows.clone().zip(before.iter().zip(&mut *after)) {
        let mut changes = [0; LANES];
        for lane in 0..LANES {
            after[lane] &= own_cols[lane];
            changes[lane] = after[lane] ^ before[lane] & own_cols[lane];
            changed_cols[lane] |= changes[lane];
        }
        if !is_blank(&changes) {
            changed_rows = hull(&changed_rows, &(row..row + 1));
        }
    }

    let len = area.cols.len().div_ceil(8);
    let targets = band.chunks_exact_mut(board.words_per_row()).skip(area.rows.start % TILE_ROWS);
    for (after, target) in after.iter().zip(targets) {
        let source = &bytemuck::bytes_of(after)[MARGIN / 8..];
        let target = &mut bytemuck::cast_slice_mut::<u64, u8>(target)[area.cols.start / 8..][..len];
        // A copy of a known length compiles to a few moves instead of a call.
        match target.first_chunk_mut::<{ TILE_COLS / 8 }>() {
            Some(whole) => whole.copy_from_slice(&source[..TILE_COLS / 8]),
            None => target.copy_from_slice(&source[..len]),
        }
    }

    let first = changed_cols.iter().position(|&lane| lane != 0)?;
    let last = changed_cols.iter().rposition(|&lane| lane != 0)?;
    let col = |lane: usize, bit: u32| area.cols.start + lane * 32 + bit as usize - MARGIN;
    let cols = col(first, changed_cols[first].trailing_zeros())..col(last, changed_cols[last].ilog2()) + 1;
    Some(Area { rows: changed_rows, cols })
}
