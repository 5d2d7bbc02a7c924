//! What surrounds the cells: row and column numbers, and a wall or a faint ring of wrapped cells.

use egui::{Align2, FontId, Mesh, Painter, Rect, Stroke, StrokeKind, pos2, vec2};

use super::viewport::Layout;
use crate::core::{Board, Cell, Edges, Size};
use crate::document::{Document, Mode};
use crate::ui::theme::Palette;

const LABEL_SIZE: f32 = 13.0;
const LABEL_GAP: f32 = 4.0;

fn label_width(len: usize) -> f32 {
    (len - 1).to_string().len() as f32 * LABEL_SIZE * 0.58
}

/// What is left for the cells and the ring.
pub(super) fn inside_labels(panel: Rect, size: Size) -> Rect {
    Rect::from_min_max(panel.min + vec2(label_width(size.rows) + LABEL_GAP, LABEL_SIZE + LABEL_GAP), panel.max)
}

pub(super) fn paint(painter: &Painter, layout: &Layout, document: &Document, palette: &Palette) {
    let board = document.board();
    let whole =
        Rect::from_min_max(layout.corner(0, 0), layout.corner(board.size().rows as isize, board.size().cols as isize));
    let ring = painter.with_clip_rect(layout.rect.expand(layout.ring).intersect(whole.expand(layout.ring)));
    match board.edges() {
        Edges::Wrap => {
            // This shows through the gaps as a faint grid.
            ring.rect_stroke(
                whole,
                0,
                (layout.ring, palette.canvas.lerp_to_gamma(palette.grid, 0.7)),
                StrokeKind::Outside,
            );
            wrapped_cells(&ring, layout, board, palette);
            if let (Mode::AliveNeighbors, Some(cell)) = (document.mode(), document.selection()) {
                outline_wrapped_neighbors(&ring, layout, board, cell, palette);
            }
            ring.rect_stroke(whole, 0, Stroke::new(1.0, palette.weak_text), StrokeKind::Outside);
        }
        Edges::Dead => {
            _ = ring.rect_stroke(
                whole,
                1,
                Stroke::new((layout.ring * 0.5).clamp(4.0, 9.0), palette.wall),
                StrokeKind::Outside,
            )
        }
    }
    labels(painter, layout, document, palette);
}

/// The cell of the board that a place just outside it stands for.
fn wrapped(board: &Board, row: isize, col: isize) -> Cell {
    (row.rem_euclid(board.size().rows as isize) as usize, col.rem_euclid(board.size().cols as isize) as usize)
}

fn wrapped_cells(painter: &Painter, layout: &Layout, board: &Board, palette: &Palette) {
    let (rows, cols) = (board.size().rows as isize, board.size().cols as isize);
    let faint = |alive: bool| {
        if alive {
            palette.canvas.lerp_to_gamma(palette.alive, 0.35)
        } else {
            palette.canvas.lerp_to_gamma(palette.dead, 0.5)
        }
    };
    let gap = if layout.cell_side() >= 8.0 { 0.5 } else { 0.0 };
    // Tiny cells are sampled, about one to a point, and drawn as deep as the ring.
    let stride = (1.0 / layout.cell_side()).ceil() as usize;
    let along = |visible: std::ops::Range<usize>| (visible.start as isize - 1..=visible.end as isize).step_by(stride);
    let mut mesh = Mesh::default();
    let mut add = |row: isize, col: isize| {
        let mut square =
            layout.square(row, col).union(layout.square(row + stride as isize - 1, col + stride as isize - 1));
        let depth = (layout.ring - layout.cell_side()).max(0.0);
        square.min -= vec2(f32::from(col < 0), f32::from(row < 0)) * depth;
        square.max += vec2(f32::from(col >= cols), f32::from(row >= rows)) * depth;
        mesh.add_colored_rect(square.shrink(gap), faint(board.cell_state(wrapped(board, row, col))));
    };
    for col in along(layout.cols()) {
        add(-1, col);
        add(rows, col);
    }
    for row in along(layout.rows()) {
        add(row, -1);
        add(row, cols);
    }
    painter.add(mesh);
}

/// The neighbors across an edge are outlined where they really are, and here where they seem to be.
fn outline_wrapped_neighbors(painter: &Painter, layout: &Layout, board: &Board, (row, col): Cell, palette: &Palette) {
    for (row, col) in (-1..=1).flat_map(|down| (-1..=1).map(move |right| (row as isize + down, col as isize + right))) {
        if !board.contains((row as usize, col as usize)) {
            painter.rect_stroke(
                layout.square(row, col).intersect(painter.clip_rect()),
                0,
                Stroke::new(1.5, palette.amber),
                StrokeKind::Inside,
            );
        }
    }
}

fn labels(painter: &Painter, layout: &Layout, document: &Document, palette: &Palette) {
    let (outer, rect) = (layout.rect.expand(layout.ring + LABEL_GAP), layout.rect);
    // Every 1st, 2nd, 5th, 10th and so on, whichever leaves room.
    let every = |room: f32| {
        (0..)
            .flat_map(|power| [1, 2, 5].map(|step| step * 10_usize.pow(power)))
            .find(|&step| step as f32 * layout.cell_side() >= room)
            .unwrap_or(1)
    };
    let label = |at, anchor, index: usize, selected: Option<usize>| {
        painter.text(
            at,
            anchor,
            index,
            FontId::proportional(LABEL_SIZE),
            if selected == Some(index) { palette.red } else { palette.weak_text },
        );
    };
    let (row_step, col_step) = (every(LABEL_SIZE + 2.0), every(label_width(document.board().size().cols) + 5.0));
    for row in (layout.rows().start.next_multiple_of(row_step)..layout.rows().end).step_by(row_step) {
        let y = layout.cell_rect((row, 0)).center().y;
        if rect.y_range().contains(y) {
            label(pos2(outer.left(), y), Align2::RIGHT_CENTER, row, document.selection().map(|cell| cell.0));
        }
    }
    for col in (layout.cols().start.next_multiple_of(col_step)..layout.cols().end).step_by(col_step) {
        let x = layout.cell_rect((0, col)).center().x;
        if rect.x_range().contains(x) {
            label(pos2(x, outer.top() + 2.0), Align2::CENTER_BOTTOM, col, document.selection().map(|cell| cell.1));
        }
    }
}
