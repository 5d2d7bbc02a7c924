//! Marks two cells that a student's unions should have joined, or should not have.

use kurbo::{Point, Rect, Vec2};

use super::{CellGrid, Lettering, Palette, Sketch, typeface};
use crate::core::{Board, Cell, DIRECTIONS};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct BadLink {
    pub(crate) cells: [Cell; 2],
    /// It is dotted if it is missing, and solid if it is one too many.
    pub(crate) is_missing: bool,
}

pub(super) fn draw(sketch: &mut Sketch, grid: &CellGrid, board: &Board, link: BadLink, palette: &Palette) {
    let width = (grid.side * 0.05).clamp(2.0, 8.0);
    for cell in link.cells {
        let (tile, radius) = grid.tile(grid.square(cell));
        sketch.frame(tile, radius, 0.7 * width, palette.red);
    }
    let stretches = stretches(grid, board, link.cells);
    for (color, width) in [(palette.dead, 1.6 * width), (palette.red, width)] {
        for &(from, to) in &stretches {
            let dots = (from.distance(to) / (grid.side * 0.1).clamp(4.0, 16.0)).ceil().max(1.0);
            for dot in (0..=dots as usize).filter(|_| link.is_missing) {
                sketch.disc(from.lerp(to, dot as f64 / dots), width / 2.0, color);
            }
            if !link.is_missing {
                sketch.line(from, to, width, color);
            }
        }
    }

    let (text, size) =
        (if link.is_missing { "never joined" } else { "wrongly joined" }, (grid.side * 0.11).clamp(12.0, 22.0).floor());
    let extent = Vec2::new(typeface::width(text, size, true) + size, 1.6 * size);
    let (inside, first) = (grid.visible().inflate(-extent.x / 2.0 - 3.0, -extent.y / 2.0), grid.square(link.cells[0]));
    // In the first cell if that is large, clear of the link. Else above it if there is room, or below both.
    let lower = first.y1.max(grid.square(link.cells[1]).y1);
    let y = if grid.side > extent.x + 20.0 {
        if stretches[0].1.y > stretches[0].0.y { first.y0 + 0.25 * grid.side } else { first.y1 - 0.2 * grid.side }
    } else if first.y0 - extent.y >= inside.y0 {
        first.y0 - 0.7 * extent.y
    } else if lower + extent.y <= inside.y1 {
        lower + 0.7 * extent.y
    } else {
        first.y1 + 0.7 * extent.y
    };
    if grid.visible().contains(first.center()) {
        let center = Point::new(first.center().x.max(inside.x0).min(inside.x1), y);
        sketch.fill(Rect::from_center_size(center, extent.to_size()), 0.4 * size, palette.red);
        sketch.text(center, text, Lettering::new(size, palette.panel).bold(true));
    }
}

/// The link's line, clear of the numbers. Across an edge it is two stubs, each toward a ghost cell.
fn stretches(grid: &CellGrid, board: &Board, [first, second]: [Cell; 2]) -> Vec<(Point, Point)> {
    let [from, to] = [first, second].map(|cell| grid.square(cell).center());
    let (clear, is_apart) = (0.27 * grid.side, from.distance(to) > 1.5 * grid.side);
    match DIRECTIONS.into_iter().find(|&way| board.neighbor(first, way) == Some(second)).filter(|_| is_apart) {
        Some((down, right)) => {
            let (way, reach) = (Vec2::new(right as f64, down as f64), 0.5 * grid.side);
            vec![(from + way * clear, from + way * reach), (to - way * clear, to - way * reach)]
        }
        None => vec![(from + (to - from).normalize() * clear, to - (to - from).normalize() * clear)],
    }
}
