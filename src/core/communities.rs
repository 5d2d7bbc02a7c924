//! Counting communities with a union-find, as the handout tells it.

use std::collections::HashSet;

use super::{Board, UnionFind};

pub(crate) fn communities(board: &Board) -> usize {
    // First pass: join each live cell with each of its live neighbors.
    let mut trees = UnionFind::new(board.size().cells());
    for cell in board.live_cells() {
        for neighbor in board.neighbors(cell) {
            if board.cell_state(neighbor) {
                trees.union(board.id(cell), board.id(neighbor));
            }
        }
    }
    // Second pass: only now are the roots final, and each community has one.
    let mut roots = HashSet::new();
    for cell in board.live_cells() {
        roots.insert(trees.find(board.id(cell)));
    }
    roots.len()
}
