//! Which cells the stage shows of a board that is too large to read whole.

use kurbo::Rect;

use super::Trees;
use super::grid::side_to_fit;
use crate::core::{Cell, Region, Size};

/// These are shares of the side at which ids can be read.
const SMALLEST_CELL: f64 = 0.9;
const LARGEST_CELL: f64 = 1.6;

/// All the cells that matter, if their ids can then be read, and otherwise those around the current call.
/// `wanted` is an id to show in place of that call.
pub(super) fn part_in_view(trees: &Trees, wanted: Option<usize>, room: Rect, readable: f64) -> Region {
    let board = trees.board();
    let focus: Vec<Cell> =
        wanted.map_or_else(|| trees.asked(), |id| vec![id]).into_iter().map(|id| board.cell_of(id)).collect();
    let members = trees.members().iter().map(|&id| board.cell_of(id));
    let Some(used) = Region::around(members.chain(focus.iter().copied())) else {
        return Region { corner: (0, 0), size: board.size() };
    };
    let side = side_to_fit(room, used.size);
    let following = (side < SMALLEST_CELL * readable)
        .then(|| around_the_call(&focus, board.size(), fitting(room, readable, board.size())));
    following.flatten().unwrap_or_else(|| {
        let size = fitting(room, side.min(LARGEST_CELL * readable), board.size()).grown_to_hold(used.size);
        used.resized(size, board.size()).unwrap_or(used)
    })
}

/// As many of the board's cells as the room holds at this side.
fn fitting(room: Rect, side: f64, board: Size) -> Size {
    let count = |length: f64, all: usize| ((length / side) as usize).clamp(1, all);
    Size::new(count(room.height(), board.rows), count(room.width(), board.cols))
}

/// `None` if a part of this size cannot hold all of `focus`, or there is none.
fn around_the_call(focus: &[Cell], board: Size, size: Size) -> Option<Region> {
    let needed = Region::around(focus.iter().copied()).filter(|needed| size.holds(needed.size))?;
    let first = |at: usize, low: usize, high: usize, count: usize, all: usize| {
        // The view moves in strides, and not with every cell of the scan.
        let stride = count.saturating_sub(2).max(1);
        (at / stride * stride).saturating_sub(1).clamp((high + 1).saturating_sub(count), low).min(all - count)
    };
    let row = first(focus[0].0, needed.corner.0, needed.last().0, size.rows, board.rows);
    let col = first(focus[0].1, needed.corner.1, needed.last().1, size.cols, board.cols);
    Some(Region { corner: (row, col), size })
}
