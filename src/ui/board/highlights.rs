//! What points at cells: the red selection, the walkthrough's pair, and a stamp about to land.

use egui::{Color32, FontId, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2};

use super::cells::{SMALLEST_MARKED_CELL, paint_mark};
use super::viewport::Layout;
use crate::core::communities::Communities;
use crate::core::walkthrough::{Event, Snapshot};
use crate::core::{Board, Cell};
use crate::document::{Document, Mode, Tools};
use crate::formats::scene::{Mark, community_fill};
use crate::ui::theme::Palette;

/// A highlight is never smaller than this, however small its cell.
const SMALLEST: f32 = 9.0;
const MOST_WRONG_CELLS: usize = 5_000;
const SMALLEST_NUMBERED_CELL: f32 = 12.0;
const MOST_TAGS: usize = 150;

pub(super) fn paint(painter: &Painter, layout: &Layout, document: &Document, pointer: Option<Pos2>, palette: &Palette) {
    let board = document.board();
    let outline = |cell: Cell, color: Color32| outline(painter, layout.cell_rect(cell), color);
    match document.mode() {
        Mode::Walkthrough(walkthrough) => {
            let frames = walkthrough_frames(walkthrough.now(), palette);
            for (id, color) in frames.into_iter().rev() {
                outline(board.cell_of(id), color);
            }
        }
        Mode::Draw(Tools { stamp: Some(stamp), .. }) => {
            let center = pointer.and_then(|pointer| layout.cell_at(pointer)).or(document.selection());
            for cell in center.and_then(|center| board.stamp_cells(&stamp.cells, center)).unwrap_or_default() {
                painter.rect_filled(layout.cell_rect(cell), 0, palette.accent.gamma_multiply(0.6));
            }
        }
        Mode::AliveNeighbors if layout.cell_side() < SMALLEST_MARKED_CELL => {
            for neighbor in document.selection().into_iter().flat_map(|cell| board.neighbors(cell)) {
                painter.rect_stroke(layout.cell_rect(neighbor), 0, (1.0, palette.amber), StrokeKind::Middle);
            }
        }
        Mode::Communities(count) if layout.cell_side() < SMALLEST_NUMBERED_CELL => {
            if let Some(map) = &count.map {
                tag_communities(painter, layout, board, map, palette);
            }
        }
        Mode::Compare(compared) if layout.cell_side() < SMALLEST_MARKED_CELL => {
            if let Some(difference) = compared.comparison.difference() {
                small_wrong_cells(painter, layout, board, &difference.wrong, palette);
            }
        }
        Mode::Idle
        | Mode::CellState
        | Mode::AliveNeighbors
        | Mode::Communities(_)
        | Mode::Compare(_)
        | Mode::Draw(_) => {}
    }
    if let Some(cell) = document.selection() {
        outline(cell, palette.red);
    }
}

/// The ids to frame, wherever they are drawn: first those of the latest step, then the collected roots.
pub(in crate::ui) fn walkthrough_frames(now: &Snapshot, palette: &Palette) -> Vec<(usize, Color32)> {
    let latest = match &now.event {
        Event::Union { cell, neighbor, .. } => vec![(cell.id(), palette.red), (neighbor.id(), palette.amber)],
        Event::Collect { cell, .. } => vec![(cell.id(), palette.red)],
        Event::Start | Event::Done => Vec::new(),
    };
    latest.into_iter().chain(now.roots.iter().map(|&root| (root, palette.green))).collect()
}

/// A frame and not a fill, so the cell's state still shows.
fn outline(painter: &Painter, square: Rect, color: Color32) {
    let side = square.width();
    // A small cell needs its room for its number, so the frame straddles its border.
    let kind = if side < 30.0 { StrokeKind::Middle } else { StrokeKind::Inside };
    let square = Rect::from_center_size(square.center(), Vec2::splat(side.max(SMALLEST)));
    painter.rect_stroke(square, 0, Stroke::new((side * 0.13).clamp(2.0, 11.0), color), kind);
}

/// Where numbers do not fit in the cells, each community gets one on its root, if that leaves the board in view.
fn tag_communities(painter: &Painter, layout: &Layout, board: &Board, communities: &Communities, palette: &Palette) {
    if communities.list().len() <= MOST_TAGS {
        for (number, community) in (1..).zip(communities.list()) {
            let root = layout.cell_rect(board.cell_of(community.root));
            if layout.rect.intersects(root) {
                let (fill, text) = (community_fill(number), number.to_string());
                let text = painter.layout_no_wrap(text, FontId::proportional(11.0), palette.ink_on(fill));
                let tag = Rect::from_center_size(
                    root.center().min(layout.rect.max - Vec2::splat(8.0)).max(layout.rect.min + Vec2::splat(8.0)),
                    text.size(),
                );
                painter.rect(
                    tag.expand2(Vec2::X * 2.0),
                    3,
                    palette.fill(fill),
                    (1.0, palette.dead),
                    StrokeKind::Outside,
                );
                painter.galley(tag.min, text, Color32::BLACK);
            }
        }
    }
}

/// A wrong cell must be found even where cells are too small to hold a mark.
fn small_wrong_cells(painter: &Painter, layout: &Layout, board: &Board, wrong: &Board, palette: &Palette) {
    let (rows, cols) = (layout.rows(), layout.cols());
    let visible = wrong.live_cells_in(rows).filter(|(_, col)| cols.contains(col));
    for cell in visible.take(MOST_WRONG_CELLS) {
        paint_mark(
            painter,
            Mark::of_wrong_cell(board.cell_state(cell)),
            layout.cell_rect(cell).center(),
            SMALLEST / 2.0,
            palette,
        );
    }
}
