//! Notices a board that comes back shifted, as one with a glider does.
//!
//! A wrapping board looks the same from every cell. So a board that equals an earlier one shifted
//! will do so again and again, with the same shift each time.

use crate::core::{Board, Cell, Edges, Size};

/// A board with more live cells is hardly ever one fleet, and listing them would cost time and memory.
const MOST_CELLS: usize = 1 << 16;

/// After `lap` states the board is the same, but `shift` rows further down and columns further right.
pub(super) struct Drift {
    pub(super) lap: u64,
    shift: Cell,
}

impl Drift {
    /// The board as it is so many laps later.
    pub(super) fn carry(&self, board: &Board, laps: u64) -> Board {
        let Size { rows, cols } = board.size();
        let distance = |shift: usize, len: usize| (laps % len as u64 * shift as u64 % len as u64) as usize;
        let shift = (distance(self.shift.0, rows), distance(self.shift.1, cols));
        let mut carried = board.cleared();
        for cell in board.live_cells() {
            carried.set(shifted(cell, shift, board.size()), true);
        }
        carried
    }
}

/// Saves a board at each power of two, as [`CycleWatch`](super::cycle::CycleWatch) does.
#[derive(Default)]
pub(super) struct DriftWatch {
    /// The saved board's live cells, or none if they are too many.
    saved: Vec<Cell>,
    saved_at: u64,
    seen: u64,
}

impl DriftWatch {
    /// Takes the next state.
    pub(super) fn see(&mut self, board: &Board) -> Option<Drift> {
        if board.edges() != Edges::Wrap {
            return None;
        }
        self.seen += 1;
        let lap = self.seen - self.saved_at;
        // A look reads the whole board. So only a few follow each save, though more each time, until any lap is found.
        if !self.saved.is_empty()
            && lap <= self.saved_at.isqrt()
            && let Some(shift) = shift_onto(&self.saved, board)
        {
            return Some(Drift { lap, shift });
        }
        if self.seen.is_power_of_two() {
            self.saved = if board.population() <= MOST_CELLS { board.live_cells().collect() } else { Vec::new() };
            self.saved_at = self.seen;
        }
        None
    }
}

fn shifted((row, col): Cell, (down, right): Cell, size: Size) -> Cell {
    ((row + down) % size.rows, (col + right) % size.cols)
}

/// A shift that takes these cells exactly onto the board's live cells.
fn shift_onto(cells: &[Cell], board: &Board) -> Option<Cell> {
    if board.population() != cells.len() {
        return None;
    }
    let (size, live): (Size, Vec<Cell>) = (board.size(), board.live_cells().collect());
    let sum = |cells: &[Cell]| cells.iter().fold((0, 0), |sum, &cell| shifted(sum, cell, size));
    let (old_sum, new_sum) = (sum(cells), sum(&live));
    // The first cell must land on some live cell.
    let shifts = live.iter().map(|&cell| shifted(cell, (size.rows - cells[0].0, size.cols - cells[0].1), size));
    // A shift moves the sum of the coordinates once for each cell, which rules out most at a glance.
    shifts
        .filter(|&(down, right)| shifted(old_sum, (down * cells.len(), right * cells.len()), size) == new_sum)
        .find(|&shift| cells.iter().all(|&cell| board.cell_state(shifted(cell, shift, size))))
}
