//! A step of the walkthrough on the board: each cell's id, and the cells that the step is about.

use super::shapes::{DIGIT_WIDTH, digit_count, square_around};
use super::{CellGrid, Color, Fill, Lettering, Palette, Scene, Sketch, Trees};
use crate::core::{Cell, Size};

/// A frame is never smaller than this, however small its cell.
const SMALLEST_FRAME: f64 = 14.0;
/// Smaller ids would only blur the colors.
const SMALLEST_ID: f64 = 10.0;

/// The largest type that holds any id of the board, as a share of the room across.
pub(super) fn type_share(size: Size) -> f64 {
    (0.9 / DIGIT_WIDTH / digit_count(size.cells() - 1)).min(0.6)
}

pub(super) fn draw(sketch: &mut Sketch, grid: &CellGrid, scene: &Scene, trees: &Trees, palette: &Palette) {
    // In large cells, ids need not take all the room.
    let size = (type_share(grid.size) * grid.side).min((0.4 * grid.side).clamp(22.0, 44.0));
    for cell in grid.cells() {
        let (id, fill) = (scene.board.id(cell), scene.fill(cell));
        // A dead cell that was joined gets only a pale fill, inside its tree's color.
        if let (Fill::Dead, Some(color)) = (fill, trees.color(id)) {
            let (tile, radius) = grid.tile(grid.square(cell));
            let color = Fill::Group(color).color(palette);
            sketch.fill(tile, radius, palette.dead.toward(color, 0.3));
            sketch.frame(tile, radius, (0.06 * grid.side).max(1.5), color);
        }
        if size >= SMALLEST_ID {
            let style = match trees.is_member(id) {
                true => {
                    Lettering::new(size, fill.ink(palette)).bold(trees.color(id).is_some() && trees.parent(id) == id)
                }
                false => Lettering::new((0.85 * size).max(SMALLEST_ID), palette.weak_text),
            };
            sketch.text(grid.square(cell).center(), id, style);
        }
    }
    // On small cells, the frames of all roots would hide the colors.
    for &root in trees.walkthrough().now().roots.iter().filter(|_| grid.has_tiles()) {
        frame(sketch, grid, scene.board.cell_of(root), palette.green);
    }
    for id in trees.asked() {
        frame(sketch, grid, scene.board.cell_of(id), palette.text);
    }
}

/// It lies mostly in the gap around the cell, clear of the id.
pub(super) fn frame(sketch: &mut Sketch, grid: &CellGrid, cell: Cell, color: Color) {
    if grid.rows().contains(&cell.0) && grid.cols().contains(&cell.1) {
        let ((tile, radius), width) = (grid.tile(grid.square(cell)), (grid.side * 0.07).clamp(2.5, 5.0));
        sketch.frame(
            square_around(tile.center(), (tile.width() + width).max(SMALLEST_FRAME)),
            radius + width / 2.0,
            width,
            color,
        );
    }
}
