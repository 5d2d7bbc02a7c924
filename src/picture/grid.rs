//! Where the cells of a board go in a picture.

use std::ops::Range;

use kurbo::{Insets, Point, Rect, Vec2};

use super::shapes::{DIGIT_WIDTH, digit_count};
use crate::core::{Cell, Size};

const LABEL_SIZE: f64 = 12.0;
const FAR_LABEL_SIZE: f64 = 20.0;
/// Smaller cells are single pixels, or a few, with no lines between them.
const SMALLEST_SHAPED_CELL: f64 = 5.0;

/// What is kept free around the cells. It does not depend on the edges, so switching them moves nothing.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Surround {
    /// How deep the ghost cells are.
    pub(crate) ring: f64,
    /// The row and column numbers stand outside the ghost cells.
    pub(super) label_size: f64,
    pub(crate) margins: Insets,
    /// Whether it is on a projector, where communities get larger numbers too.
    pub(super) is_far: bool,
}

impl Surround {
    /// `is_far` asks for numbers that reach the back row.
    pub(crate) fn new(area: Rect, size: Size, is_far: bool) -> Self {
        let side = side_to_fit(area.inset(-20.0), size);
        let ring = (0.22 * side).clamp(side.clamp(4.0, 12.0), 24.0).floor();
        let label_size = (0.3 * side).min(0.022 * area.height()).clamp(LABEL_SIZE, 18.0).floor();
        let label_size = if is_far { label_size.max(FAR_LABEL_SIZE) } else { label_size };
        let wide = (digit_count(size.rows - 1) * DIGIT_WIDTH * label_size).ceil() + 5.0;
        Self { ring, label_size, is_far, margins: Insets::new(ring + wide, ring + label_size + 4.0, ring + 6.0, ring) }
    }
}

pub(crate) fn side_to_fit(room: Rect, size: Size) -> f64 {
    (room.width() / size.cols as f64).min(room.height() / size.rows as f64).max(f64::MIN_POSITIVE)
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct CellGrid {
    pub(crate) size: Size,
    /// The board's top left corner, which may be far out of view.
    pub(crate) origin: Point,
    pub(crate) side: f64,
    /// The room for cells. What lies outside is not drawn.
    pub(crate) room: Rect,
    pub(crate) surround: Surround,
    /// The side of a pixel. Corners are put on whole pixels, so that lines are sharp.
    pub(crate) pixel: f64,
}

impl CellGrid {
    /// The whole board, as large as fits in the middle of the area.
    pub(crate) fn fitted(area: Rect, size: Size, pixel: f64, is_far: bool) -> Self {
        let surround = Surround::new(area, size, is_far);
        let room = area - surround.margins;
        Self { size, origin: room.origin(), side: f64::MAX, room, surround, pixel }
            .no_larger_than(side_to_fit(room, size))
    }

    /// The same with nothing kept free around the cells. Their numbers go outside the area.
    pub(crate) fn bare(room: Rect, size: Size, pixel: f64) -> Self {
        let surround = Surround { ring: 1.0, label_size: LABEL_SIZE, is_far: false, margins: Insets::ZERO };
        Self { size, origin: room.origin(), side: f64::MAX, room, surround, pixel }
            .no_larger_than(side_to_fit(room, size))
    }

    /// In the middle of its room.
    pub(crate) fn no_larger_than(self, largest_cell: f64) -> Self {
        let side = self.side.min(largest_cell);
        let origin = self.room.center() - Vec2::new(self.size.cols as f64, self.size.rows as f64) * side / 2.0;
        Self { origin, side, ..self }
    }

    pub(crate) fn has_shaped_cells(&self) -> bool {
        self.side >= SMALLEST_SHAPED_CELL
    }

    /// The top left corner of a cell, which may be off the board.
    pub(crate) fn corner(&self, row: isize, col: isize) -> Point {
        let exact = self.origin + Vec2::new(col as f64, row as f64) * self.side;
        ((exact.to_vec2() / self.pixel).round() * self.pixel).to_point()
    }

    pub(crate) fn square(&self, (row, col): Cell) -> Rect {
        let (row, col) = (row as isize, col as isize);
        Rect::from_points(self.corner(row, col), self.corner(row + 1, col + 1))
    }

    pub(crate) fn whole(&self) -> Rect {
        Rect::from_points(self.corner(0, 0), self.corner(self.size.rows as isize, self.size.cols as isize))
    }

    /// The part of the board that is in view.
    pub(crate) fn visible(&self) -> Rect {
        self.whole().intersect(self.room.inset(self.pixel))
    }

    /// The same with the ghost cells, on those sides where the board's own edge is in view.
    pub(crate) fn visible_with_ring(&self) -> Rect {
        let (visible, whole) = (self.visible(), self.whole());
        let ring = |seen: f64, edge: f64| if seen == edge { self.surround.ring } else { 0.0 };
        visible
            + Insets::new(
                ring(visible.x0, whole.x0),
                ring(visible.y0, whole.y0),
                ring(visible.x1, whole.x1),
                ring(visible.y1, whole.y1),
            )
    }

    pub(crate) fn nearest_cell(&self, at: Point) -> Cell {
        let place = (at - self.origin) / self.side;
        ((place.y as usize).min(self.size.rows - 1), (place.x as usize).min(self.size.cols - 1))
    }

    pub(crate) fn rows(&self) -> Range<usize> {
        self.nearest_cell(self.room.origin()).0..self.nearest_cell(Point::new(self.room.x1, self.room.y1)).0 + 1
    }

    pub(crate) fn cols(&self) -> Range<usize> {
        self.nearest_cell(self.room.origin()).1..self.nearest_cell(Point::new(self.room.x1, self.room.y1)).1 + 1
    }

    pub(super) fn cells(&self) -> impl Iterator<Item = Cell> + use<> {
        let cols = self.cols();
        self.rows().flat_map(move |row| cols.clone().map(move |col| (row, col)))
    }

    /// Large cells are rounded tiles with space between them.
    pub(super) fn has_tiles(&self) -> bool {
        self.side >= 18.0
    }

    /// What is drawn of a square, and the radius of its corners.
    pub(crate) fn tile(&self, square: Rect) -> (Rect, f64) {
        if !self.has_tiles() {
            return (square, 0.0);
        }
        let half_gap = ((self.side * 0.018).clamp(1.0, 3.0) / self.pixel).round() * self.pixel;
        (square.inset(-half_gap), (self.side * 0.085).min(10.0))
    }
}
