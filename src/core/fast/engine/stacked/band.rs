//! One band of a stacked board, with a margin of rows above and below, and its step.

use std::mem::swap;
use std::ops::Range;

use super::{Stack, row};
use crate::core::fast::engine::STRIDE;
use crate::core::fast::engine::kernel::{self, Adder};
use crate::core::fast::engine::tile::LANES;
use crate::core::{Board, Edges, set_run};

/// The top and the bottom of a band see stray cells, so each generation spoils one more row at each.
const MARGIN: usize = STRIDE;

/// One row of all the blocks, with a stack more at each end for the neighbors beyond it.
type StackLine = Vec<Stack>;

pub(super) struct StackedBand {
    lines: Vec<StackLine>,
    /// Kept only so that a step need not allocate them.
    spare_lines: [StackLine; 3],
    own_rows: usize,
    /// The rows of the margin that lie just beyond a dead edge.
    dead_rows: Vec<usize>,
    /// A stacked row with every column of the board alive. The blocks reach further, and their other cells are stray.
    on_board: Vec<u32>,
    cols: usize,
    edges: Edges,
}

/// A margin's worth of a band's first rows, and then of its last.
pub(super) type Borders = Vec<Vec<u32>>;

impl StackedBand {
    pub(super) fn new(board: &Board, rows: Range<usize>) -> Self {
        let mut dead_rows = Vec::new();
        if board.edges() == Edges::Dead {
            dead_rows.extend((rows.start == 0).then_some(MARGIN - 1));
            dead_rows.extend((rows.end == board.size().rows).then_some(MARGIN + rows.len()));
        }
        let mut full_row = vec![0; board.words_per_row()];
        set_run(&mut full_row, 0..board.size().cols);
        let on_board = row::stacked(&full_row);
        let line = vec![Stack::default(); on_board.len() + 2];
        let mut band = Self {
            lines: vec![line.clone(); (rows.len() + 2 * MARGIN).div_ceil(LANES)],
            spare_lines: [line.clone(), line.clone(), line],
            own_rows: rows.len(),
            dead_rows,
            on_board,
            cols: board.size().cols,
            edges: board.edges(),
        };
        for (row, board_row) in (MARGIN..).zip(rows) {
            set_row(&mut band.lines, row, row::stacked(board.row(board_row)));
        }
        band
    }

    pub(super) fn own_rows(&self) -> usize {
        self.own_rows
    }

    /// Writes its own rows, packed as a board's are.
    pub(super) fn copy_to(&self, words: &mut [u64]) {
        for (row, words) in (MARGIN..).zip(words.chunks_mut(words.len() / self.own_rows)) {
            row::unstack(&self.row(row), words);
        }
    }

    pub(super) fn borders(&self) -> Borders {
        (MARGIN..2 * MARGIN).chain(self.own_rows..self.own_rows + MARGIN).map(|row| self.row(row)).collect()
    }

    pub(super) fn fill_margins(&mut self, above: &Borders, below: &Borders) {
        for (row, cells) in (0..).zip(&above[MARGIN..]).chain((MARGIN + self.own_rows..).zip(&below[..MARGIN])) {
            set_row(&mut self.lines, row, cells.iter().copied());
        }
    }

    /// Rows count from the top of the margin.
    fn row(&self, row: usize) -> Vec<u32> {
        let (line, lane) = (&self.lines[row % self.lines.len()], row / self.lines.len());
        line[1..].iter().zip(&self.on_board).map(|(stack, mask)| stack.0[lane] & mask).collect()
    }

    /// One generation.
    #[inline(always)]
    pub(super) fn step(&mut self, simd: impl Adder) {
        for &row in &self.dead_rows {
            set_row(&mut self.lines, row, std::iter::repeat(0));
        }
        for line in &mut self.lines {
            fill_ends(line, self.cols, self.edges);
        }

        // Above a block's first row lies the last row of the block one lane before, and so on below.
        let [above, below_last, next] = &mut self.spare_lines;
        for (target, stack) in above.iter_mut().zip(&self.lines[self.lines.len() - 1]) {
            target.0[1..].copy_from_slice(&stack.0[..LANES - 1]);
        }
        for (target, stack) in below_last.iter_mut().zip(&self.lines[0]) {
            target.0[..LANES - 1].copy_from_slice(&stack.0[1..]);
        }

        for index in 0..self.lines.len() {
            let below = self.lines.get(index + 1).unwrap_or(below_last);
            kernel::step_stacks(simd, [above, &self.lines[index], below], next);
            // The new line takes the place of the old, which the line below still needs.
            swap(above, &mut self.lines[index]);
            swap(&mut self.lines[index], next);
        }
    }
}

fn set_row(lines: &mut [StackLine], row: usize, cells: impl IntoIterator<Item = u32>) {
    let (line, lane) = (row % lines.len(), row / lines.len());
    for (stack, cells) in lines[line][1..].iter_mut().zip(cells) {
        stack.0[lane] = cells;
    }
}

/// Gives each block's first and last cell their neighbors: the next block's, or what lies beyond the board's edge.
#[inline(always)]
fn fill_ends(line: &mut [Stack], cols: usize, edges: Edges) {
    let width = line.len() - 2;
    let (west_end, east_end) = (line[1].0, line[width].0);
    line[0].0 = east_end.map(|cells| cells << 1);
    line[width + 1].0 = west_end.map(|cells| cells >> 1);

    // The board's last column may be anywhere in a block. The cells past it are stray, but for the one set here.
    let (last, last_block) = (1 + (cols - 1) % width, (cols - 1) / width);
    let (mut before_first, with_last, mut after_last) = (line[0].0, line[last].0, line[last + 1].0);
    let wraps = u32::from(edges == Edges::Wrap);
    for lane in 0..LANES {
        before_first[lane] |= with_last[lane] >> last_block & wraps;
        after_last[lane] = after_last[lane] & !(1 << last_block) | (west_end[lane] & wraps) << last_block;
    }
    (line[0].0, line[last + 1].0) = (before_first, after_last);
}
