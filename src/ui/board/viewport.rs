//! Which cells are where on the screen: zoom, pan and fit.

use std::ops::Range;

use egui::{Pos2, Rect, Vec2, pos2, vec2};

use crate::core::{Cell, Size};
use crate::ui::request::Move;

const ZOOM_STEP: f64 = 1.5;
const LARGEST_CELL: f64 = 96.0;
/// The ring around the board, as a share of a cell and at its thinnest and thickest.
const RING_SHARE: f32 = 0.45;
const RING: std::ops::RangeInclusive<f32> = 5.0..=26.0;

/// One direction of the layout. Far from the origin an `f32` is too coarse to place a cell.
#[derive(Debug, Clone, Copy, PartialEq)]
struct Axis {
    /// Where the board starts on the screen.
    origin: f64,
    cell: f64,
    len: usize,
}

impl Axis {
    /// A board smaller than the window is centered; a larger one always covers it.
    fn new(window: egui::Rangef, cell: f64, len: usize, center: f64, pixel: f64) -> Self {
        let (min, max, extent) = (f64::from(window.min), f64::from(window.max), cell * len as f64);
        let middle = (min + max) / 2.0;
        let origin =
            if extent <= max - min { middle - extent / 2.0 } else { (middle - center * cell).clamp(max - extent, min) };
        Self { origin: (origin / pixel).round() * pixel, cell, len }
    }

    fn screen(self, index: f64) -> f32 {
        (self.origin + index * self.cell) as f32
    }

    fn board(self, screen: f32) -> f64 {
        (f64::from(screen) - self.origin) / self.cell
    }

    fn index(self, screen: f32) -> usize {
        (self.board(screen) as usize).min(self.len - 1)
    }

    fn visible(self, span: egui::Rangef) -> Range<usize> {
        self.index(span.min)..self.index(span.max - 0.01) + 1
    }
}

/// Where the cells are in one frame.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::ui) struct Layout {
    x: Axis,
    y: Axis,
    /// The room for cells.
    window: Rect,
    /// The side of a cell when the whole board fits.
    fitted: f64,
    /// The visible cells.
    pub(super) rect: Rect,
    pub(super) ring: f32,
}

impl Layout {
    pub(super) fn cell_side(&self) -> f32 {
        self.x.cell as f32
    }

    pub(super) fn rows(&self) -> Range<usize> {
        self.y.visible(self.rect.y_range())
    }

    pub(super) fn cols(&self) -> Range<usize> {
        self.x.visible(self.rect.x_range())
    }

    /// The top left corner of a cell, which may be off the board.
    pub(super) fn corner(&self, row: isize, col: isize) -> Pos2 {
        pos2(self.x.screen(col as f64), self.y.screen(row as f64))
    }

    pub(super) fn square(&self, row: isize, col: isize) -> Rect {
        Rect::from_min_max(self.corner(row, col), self.corner(row + 1, col + 1))
    }

    pub(in crate::ui) fn cell_rect(&self, (row, col): Cell) -> Rect {
        self.square(row as isize, col as isize)
    }

    pub(super) fn nearest_cell(&self, at: Pos2) -> Cell {
        (self.y.index(at.y), self.x.index(at.x))
    }

    pub(super) fn cell_at(&self, at: Pos2) -> Option<Cell> {
        self.rect.contains(at).then(|| self.nearest_cell(at))
    }

    /// The cells at the ends of the visible part of a line.
    pub(super) fn clip(&self, from: Pos2, to: Pos2) -> Option<(Cell, Cell)> {
        let (mut enter, mut leave) = (0.0_f32, 1.0_f32);
        for (start, step, span) in
            [(from.x, to.x - from.x, self.rect.x_range()), (from.y, to.y - from.y, self.rect.y_range())]
        {
            if step != 0.0 {
                let (first, second) = ((span.min - start) / step, (span.max - start) / step);
                (enter, leave) = (enter.max(first.min(second)), leave.min(first.max(second)));
            } else if !span.contains(start) {
                return None;
            }
        }
        (enter <= leave).then(|| (self.nearest_cell(from.lerp(to, enter)), self.nearest_cell(from.lerp(to, leave))))
    }
}

#[derive(Debug, Clone, Copy)]
struct Zoom {
    cell: f64,
    /// The column and row in the middle of the window.
    center: (f64, f64),
}

#[derive(Debug, Default)]
pub(in crate::ui) struct Viewport {
    /// `None` fits the whole board, whatever the window's size.
    zoom: Option<Zoom>,
    pub(in crate::ui) last: Option<Layout>,
}

impl Viewport {
    pub(in crate::ui) fn is_zoomed(&self) -> bool {
        self.zoom.is_some()
    }

    /// `area` holds the cells and the ring around them.
    pub(super) fn layout(&mut self, area: Rect, size: Size, pixels_per_point: f32) -> Layout {
        let (cells, pixel) = (vec2(size.cols as f32, size.rows as f32), 1.0 / f64::from(pixels_per_point));
        let ring = ((area.size() / (cells + Vec2::splat(2.0 * RING_SHARE))).min_elem() * RING_SHARE)
            .clamp(*RING.start(), *RING.end())
            .floor();
        let window =
            Rect::from_center_size(area.center(), (area.size() - Vec2::splat(2.0 * ring)).max(Vec2::splat(1.0)));
        let exact = f64::from((window.size() / cells).min_elem());
        // Whole pixels keep the grid even, where that wastes little room.
        let fitted = if exact >= 16.0 * pixel { (exact / pixel).floor() * pixel } else { exact };
        self.zoom.take_if(|zoom| zoom.cell <= fitted);
        let Zoom { cell, center } = self.zoom.unwrap_or(Zoom { cell: fitted, center: (0.0, 0.0) });
        let x = Axis::new(window.x_range(), cell, size.cols, center.0, pixel);
        let y = Axis::new(window.y_range(), cell, size.rows, center.1, pixel);
        let whole = Rect::from_min_max(
            pos2(x.screen(0.0), y.screen(0.0)),
            pos2(x.screen(size.cols as f64), y.screen(size.rows as f64)),
        );
        let rect = if self.is_zoomed() { whole.intersect(window) } else { whole };
        *self.last.insert(Layout { x, y, window, fitted, rect, ring })
    }

    pub(in crate::ui) fn apply(&mut self, movement: Move) {
        let Some(layout) = &mut self.last else { return };
        let middle = layout.window.center();
        let (anchor, factor, shift) = match movement {
            Move::Fit => (middle, 0.0, Vec2::ZERO),
            Move::ZoomIn => (middle, ZOOM_STEP, Vec2::ZERO),
            Move::ZoomOut => (middle, 1.0 / ZOOM_STEP, Vec2::ZERO),
            Move::ZoomAt(pointer, factor) => (pointer, factor.into(), Vec2::ZERO),
            Move::Pan(shift) => (middle, 1.0, shift),
            Move::Nudge { down, right } => (middle, 1.0, layout.window.size() * vec2(right as f32, down as f32) * -0.2),
        };
        let cell = (layout.x.cell * factor).clamp(layout.fitted, LARGEST_CELL.max(2.0 * layout.fitted));
        // The layout follows at once, so that several moves in one frame add up.
        for (axis, anchor, shift) in [(&mut layout.x, anchor.x, shift.x), (&mut layout.y, anchor.y, shift.y)] {
            *axis = Axis { origin: f64::from(anchor + shift) - axis.board(anchor) * cell, cell, ..*axis };
        }
        self.zoom = (cell > layout.fitted * 1.001)
            .then(|| Zoom { cell, center: (layout.x.board(middle.x), layout.y.board(middle.y)) });
    }

    /// Pans just far enough to show the cell.
    pub(in crate::ui) fn reveal(&mut self, cell: Cell) {
        if let Some(layout) = self.last {
            let (window, square) = (layout.window, layout.cell_rect(cell));
            self.apply(Move::Pan(
                (window.min - square.min).max(Vec2::ZERO) + (window.max - square.max).min(Vec2::ZERO),
            ));
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::core::testing::seeded;

    proptest! {
        #![proptest_config(seeded(300))]

        #[test]
        fn zooming_keeps_the_cell_under_the_pointer_and_clicks_find_their_cell(
            side in prop::sample::select(&[5_usize, 80, 4096, 16_384][..]),
            scale in prop::sample::select(&[1.0_f32, 1.25, 1.5, 2.0][..]),
            (x, y) in (150.0_f32..500.0, 150.0_f32..500.0),
            factors in prop::collection::vec(1.1_f32..9.0, 1..8),
        ) {
            let (area, pointer) = (Rect::from_min_size(pos2(30.5, 40.0), Vec2::splat(600.0)), pos2(x, y));
            let mut viewport = Viewport::default();
            let mut layout = viewport.layout(area, Size::new(side, side), scale);
            for factor in factors {
                let before = (layout.x.board(x), layout.y.board(y));
                viewport.apply(Move::ZoomAt(pointer, factor));
                layout = viewport.layout(area, Size::new(side, side), scale);
                prop_assert!(pos2(layout.x.screen(before.0), layout.y.screen(before.1)).distance(pointer) < 8.0);
                let cell = layout.cell_at(pointer).unwrap();
                prop_assert!(layout.cell_rect(cell).expand(0.001).contains(pointer));
                prop_assert_eq!(layout.nearest_cell(layout.cell_rect(cell).center()), cell);
            }
        }
    }
}
