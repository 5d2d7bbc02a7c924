//! Cells large enough to be shapes: their fill, the grid, numbers and marks.

use egui::{Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::viewport::Layout;
use crate::core::Board;
use crate::formats::scene::{Fill, Layer, Look, Mark, Scene};
use crate::ui::theme::Palette;

const SMALLEST_TYPE: f32 = 7.0;
pub(super) const SMALLEST_MARKED_CELL: f32 = 8.0;

pub(super) fn paint(painter: &Painter, layout: &Layout, scene: &Scene<'_>, palette: &Palette) {
    let visible = || layout.rows().flat_map(|row| layout.cols().map(move |col| (row, col)));
    let mut mesh = Mesh::default();
    mesh.add_colored_rect(layout.rect, palette.dead);
    for (cell, fill) in visible().map(|cell| (cell, scene.fill(cell))).filter(|&(_, fill)| fill != Fill::Dead) {
        mesh.add_colored_rect(layout.cell_rect(cell), palette.fill(fill));
    }

    let (pixel, rect) = (1.0 / painter.pixels_per_point(), layout.rect);
    let color = if layout.cell_side() < 10.0 { palette.grid.gamma_multiply(0.5) } else { palette.grid };
    let line_at = |at: f32| (at / pixel).round() * pixel..=(at / pixel).round() * pixel + pixel;
    for row in layout.rows().skip(1) {
        mesh.add_colored_rect(Rect::from_x_y_ranges(rect.x_range(), line_at(layout.corner(row as isize, 0).y)), color);
    }
    for col in layout.cols().skip(1) {
        mesh.add_colored_rect(Rect::from_x_y_ranges(line_at(layout.corner(0, col as isize).x), rect.y_range()), color);
    }
    painter.add(mesh);

    if scene.has_details() && layout.cell_side() >= SMALLEST_MARKED_CELL {
        // All ids share one size of type.
        let digits = if let Layer::Parents(_) = scene.layer { digit_count(scene.board.size().cells() - 1) } else { 1 };
        for cell in visible() {
            paint_details(painter, layout.cell_rect(cell), scene.look(cell), digits, palette);
        }
    }
}

fn digit_count(number: usize) -> u32 {
    number.checked_ilog10().unwrap_or(0) + 1
}

fn paint_details(painter: &Painter, square: Rect, look: Look, digits: u32, palette: &Palette) {
    let side = square.width();
    let size_for =
        |number: usize| (side * 0.6).min(side * 1.52 / digits.max(digit_count(number)) as f32).min(40.0).floor();
    let number = look.number.filter(|&number| size_for(number) >= SMALLEST_TYPE);
    if let Some(number) = number {
        let ink = palette.ink_on(look.fill);
        let is_quiet = look.fill == Fill::Dead && (number == 0 || digits > 1);
        painter.text(
            if look.mark.is_some() { square.lerp_inside(vec2(0.38, 0.57)) } else { square.center() },
            Align2::CENTER_CENTER,
            number,
            FontId::proportional(size_for(number)),
            if is_quiet { ink.gamma_multiply(0.55) } else { ink },
        );
    }
    if let Some(mark) = look.mark {
        // Beside a number, a mark moves to the top right corner.
        let (center, radius) =
            if number.is_some() { (square.lerp_inside(vec2(0.69, 0.3)), 0.16) } else { (square.center(), 0.27) };
        paint_mark(painter, mark, center, side * radius, palette);
    }
    if look.outlined {
        painter.rect_stroke(square, 0, Stroke::new((side * 0.06).clamp(1.5, 5.0), palette.amber), StrokeKind::Inside);
    }
}

pub(in crate::ui) fn paint_mark(painter: &Painter, mark: Mark, center: Pos2, radius: f32, palette: &Palette) {
    let stroke = Stroke::new((radius * 0.42).max(1.2), if mark == Mark::Birth { palette.green } else { palette.mark });
    let bar = |reach: Vec2| Shape::line_segment([center - reach * radius, center + reach * radius], stroke);
    painter.extend(match mark {
        Mark::Birth => vec![bar(Vec2::X), bar(Vec2::Y)],
        Mark::Death => vec![bar(Vec2::X)],
        Mark::Extra => vec![bar(vec2(0.9, 0.9)), bar(vec2(0.9, -0.9))],
        Mark::Missing => vec![Shape::circle_stroke(center, radius * 0.8, stroke)],
        Mark::Counted => vec![Shape::circle_filled(center, radius * 0.6, stroke.color)],
    });
}

/// A small board, centered in `rect`. Returns the room that it took.
pub(in crate::ui) fn thumbnail(
    painter: &Painter,
    rect: Rect,
    board: &Board,
    largest_cell: f32,
    color: Color32,
) -> Rect {
    let cells = vec2(board.size().cols as f32, board.size().rows as f32);
    let side = (rect.size() / cells).min_elem().min(largest_cell);
    let used = Rect::from_center_size(rect.center(), cells * side);
    for (row, col) in board.live_cells() {
        let square = Rect::from_min_size(used.min + vec2(col as f32, row as f32) * side, Vec2::splat(side));
        painter.rect_filled(square.shrink(if side >= 5.0 { 0.5 } else { 0.0 }), 0, color);
    }
    used
}
