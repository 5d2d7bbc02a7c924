//! One generation, as the handout tells it.

use super::{Board, Outcome};

/// All cells change at once, so the old board is only read, and the new one only written.
pub(crate) fn step(board: &Board) -> Board {
    let mut next = board.cleared();
    for cell in board.cells() {
        let outcome = Outcome::of(board.cell_state(cell), board.alive_neighbors(cell));
        next.set(cell, outcome.is_alive());
    }
    next
}
