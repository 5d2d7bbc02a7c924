//! Which cells are where on the screen: zoom, pan and fit.

use kurbo::{Point, Rect, Vec2};

use crate::core::{Cell, Size};
use crate::picture::CellGrid;
use crate::ui::paint::from_screen;
use crate::ui::request::Move;

const ZOOM_STEP: f64 = 1.5;
const LARGEST_CELL: f64 = 96.0;
const SMALLEST_WHOLE_CELL: f64 = 10.0;
/// However the window is resized, this much of a zoomed board stays in view.
const LEAST_IN_VIEW: f64 = 4.0;

#[derive(Debug, Clone, Copy)]
struct Zoom {
    side: f64,
    /// The place in the middle of the view, in cells from the board's top left corner.
    center: Vec2,
}

#[derive(Debug, Default)]
pub(in crate::ui) struct Viewport {
    /// `None` fits the whole board, whatever the window's size.
    zoom: Option<Zoom>,
    /// The whole board as it fits the latest frame.
    fitted: Option<CellGrid>,
    /// There the numbers are larger, and no cell is cut: half a cell could not be told from a whole one.
    pub(super) is_on_projector: bool,
}

fn extent(size: Size, side: f64) -> Vec2 {
    Vec2::new(size.cols as f64, size.rows as f64) * side
}

impl Viewport {
    pub(in crate::ui) fn is_zoomed(&self) -> bool {
        self.zoom.is_some()
    }

    /// `area` holds the cells and all that surrounds them.
    pub(super) fn layout(&mut self, area: Rect, size: Size, pixel: f64, largest_cell: f64) -> CellGrid {
        let fitted = CellGrid::fitted(area, size, pixel, self.is_on_projector).no_larger_than(largest_cell);
        let is_other_size = self.fitted.replace(fitted).is_some_and(|before| before.size != size);
        self.zoom.take_if(|zoom| is_other_size || zoom.side <= fitted.side);
        let grid = self.grid().unwrap_or(fitted);
        if !self.cuts_no_cell(grid.side) {
            return grid;
        }
        // The view moves by whole cells.
        let hidden = ((grid.room.origin() - grid.origin) / grid.side).round();
        CellGrid { origin: grid.room.origin() - hidden * grid.side, ..grid }
    }

    fn cuts_no_cell(&self, side: f64) -> bool {
        self.is_on_projector && self.zoom.is_some() && side >= SMALLEST_WHOLE_CELL
    }

    pub(in crate::ui) fn grid(&self) -> Option<CellGrid> {
        let (fitted, Some(Zoom { side, center })) = (self.fitted?, self.zoom) else { return self.fitted };
        if self.cuts_no_cell(side) {
            let all = extent(fitted.size, side);
            let whole = |room: f64, all: f64| ((room / side).floor().max(1.0) * side).min(all);
            let seen = Vec2::new(whole(fitted.room.width(), all.x), whole(fitted.room.height(), all.y));
            let room = Rect::from_center_size(fitted.room.center(), seen.to_size());
            let hidden = center * side - seen / 2.0;
            let hidden = Vec2::new(hidden.x.clamp(0.0, all.x - seen.x), hidden.y.clamp(0.0, all.y - seen.y));
            return Some(CellGrid { origin: room.origin() - hidden, side, room, ..fitted });
        }
        let (origin, extent, room) =
            (fitted.room.center() - center * side, extent(fitted.size, side), fitted.room.inset(-LEAST_IN_VIEW));
        let origin =
            Point::new(origin.x.min(room.x1).max(room.x0 - extent.x), origin.y.min(room.y1).max(room.y0 - extent.y));
        Some(CellGrid { origin, side, ..fitted })
    }

    pub(in crate::ui) fn apply(&mut self, movement: Move) {
        let Some(grid) = self.grid() else { return };
        match movement {
            Move::Fit => self.zoom = None,
            Move::ZoomIn => self.zoom_at(&grid, grid.visible().center(), ZOOM_STEP),
            Move::ZoomOut => self.zoom_at(&grid, grid.visible().center(), 1.0 / ZOOM_STEP),
            Move::ZoomAt(pointer, factor) => self.zoom_at(&grid, from_screen(pointer), factor.into()),
            Move::Pan(shift) => self.pan(&grid, Vec2::new(shift.x.into(), shift.y.into())),
            Move::Nudge { down, right } => {
                self.pan(&grid, Vec2::new(right as f64 * grid.room.width(), down as f64 * grid.room.height()) * -0.2);
            }
        }
    }

    /// What is under the anchor stays there, even if that leaves the board off center.
    fn zoom_at(&mut self, grid: &CellGrid, anchor: Point, factor: f64) {
        let (smallest, visible) = (self.fitted.map_or(0.0, |fitted| fitted.side), grid.visible());
        let anchor = Point::new(anchor.x.max(visible.x0).min(visible.x1), anchor.y.max(visible.y0).min(visible.y1));
        let side = (grid.side * factor).clamp(smallest, LARGEST_CELL.max(2.0 * smallest));
        let center = (anchor - grid.origin) / grid.side + (grid.room.center() - anchor) / side;
        self.zoom = (side > smallest * 1.001).then_some(Zoom { side, center });
    }

    /// Stops where going on would only show more empty space.
    fn pan(&mut self, grid: &CellGrid, shift: Vec2) {
        let moved = |origin: f64, shift: f64, first: f64, last: f64| {
            (origin + shift).clamp(first.min(last).min(origin), first.max(last).max(origin))
        };
        let (room, extent) = (grid.room, extent(grid.size, grid.side));
        let left = moved(grid.origin.x, shift.x, room.x0, room.x1 - extent.x);
        let origin = Point::new(left, moved(grid.origin.y, shift.y, room.y0, room.y1 - extent.y));
        if let Some(zoom) = &mut self.zoom {
            zoom.center = (room.center() - origin) / grid.side;
        }
    }

    /// Pans just far enough to show the cell.
    pub(in crate::ui) fn reveal(&mut self, cell: Cell) {
        if let Some(grid) = self.grid() {
            let (room, square) = (grid.room, grid.square(cell));
            let right = (room.x0 - square.x0).max(0.0) + (room.x1 - square.x1).min(0.0);
            self.pan(&grid, Vec2::new(right, (room.y0 - square.y0).max(0.0) + (room.y1 - square.y1).min(0.0)));
        }
    }
}

pub(super) fn cell_at(grid: &CellGrid, at: egui::Pos2) -> Option<Cell> {
    grid.visible().contains(from_screen(at)).then(|| grid.nearest_cell(from_screen(at)))
}

/// The cells at the ends of the visible part of a line.
pub(super) fn clip(grid: &CellGrid, from: Point, to: Point) -> Option<(Cell, Cell)> {
    let (mut enter, mut leave, visible) = (0.0_f64, 1.0_f64, grid.visible());
    for (start, step, first, last) in
        [(from.x, to.x - from.x, visible.x0, visible.x1), (from.y, to.y - from.y, visible.y0, visible.y1)]
    {
        if step != 0.0 {
            let (first, last) = ((first - start) / step, (last - start) / step);
            (enter, leave) = (enter.max(first.min(last)), leave.min(first.max(last)));
        } else if !(first..=last).contains(&start) {
            return None;
        }
    }
    (enter <= leave).then(|| (grid.nearest_cell(from.lerp(to, enter)), grid.nearest_cell(from.lerp(to, leave))))
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::core::testing::seeded;
    use crate::ui::paint::to_screen;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn on_a_projector_no_zoom_or_pan_cuts_a_cell(
            (rows, cols) in prop::sample::select(&[(5_usize, 5_usize), (10, 10), (24, 80), (30, 3)][..]),
            moves in prop::collection::vec((0..4, -300.0_f32..300.0, -300.0_f32..300.0), 1..12),
        ) {
            let (area, size) = (Rect::new(5.0, 5.0, 891.0, 613.0), Size::new(rows, cols));
            let mut viewport = Viewport { is_on_projector: true, ..Viewport::default() };
            viewport.layout(area, size, 0.875, f64::MAX);
            for (kind, x, y) in moves {
                let wheel = Move::ZoomAt(egui::pos2(450.0 + x, 310.0 + y), 1.3);
                viewport.apply([Move::ZoomIn, Move::ZoomOut, wheel, Move::Pan(egui::vec2(x, y))][kind as usize]);
                let grid = viewport.layout(area, size, 0.875, f64::MAX);
                let seen = grid.visible() - grid.origin.to_vec2();
                for edge in [seen.x0, seen.x1, seen.y0, seen.y1] {
                    prop_assert!((edge - (edge / grid.side).round() * grid.side).abs() < 1.5, "{edge} of {}", grid.side);
                }
                viewport.reveal((rows - 1, 1));
                let grid = viewport.layout(area, size, 0.875, f64::MAX);
                prop_assert!(grid.visible().contains(grid.square((rows - 1, 1)).center()));
            }
        }

        #[test]
        fn zooming_keeps_the_cell_under_the_pointer(
            (rows, cols) in prop::sample::select(&[(5_usize, 5_usize), (16, 16), (24, 80), (80, 9), (4096, 4096), (16_384, 300)][..]),
            pixel in prop::sample::select(&[1.0, 0.8, 0.5][..]),
            (x, y) in (0.05..0.95, 0.05..0.95),
            factors in prop::collection::vec(1.1_f32..9.0, 1..8),
        ) {
            let (area, size, mut viewport) = (Rect::new(30.5, 40.0, 1300.0, 700.0), Size::new(rows, cols), Viewport::default());
            let fitted = viewport.layout(area, size, pixel, f64::MAX);
            let pointer = to_screen(fitted.origin + Vec2::new(x * cols as f64, y * rows as f64) * fitted.side);
            let under_pointer = |grid: CellGrid| (from_screen(pointer) - grid.origin) / grid.side;
            for factor in factors {
                viewport.apply(Move::ZoomAt(pointer, factor));
                let grid = viewport.layout(area, size, pixel, f64::MAX);
                prop_assert!(grid.side > fitted.side && (under_pointer(grid) - under_pointer(fitted)).hypot() < 0.01);
                prop_assert!(grid.square(cell_at(&grid, pointer).unwrap()).inset(pixel).contains(from_screen(pointer)));
            }
        }
    }
}
