//! The board: a widget that lays out the cells, reads the pointer and paints.

mod cells;
mod frame;
mod highlights;
mod raster;
pub(super) mod viewport;

use egui::{
    CentralPanel, CursorIcon, Event, EventFilter, Frame, Id, PointerButton, Pos2, Response, Role, Sense, Ui, WidgetInfo,
};

pub(super) use self::cells::{paint_mark, thumbnail};
pub(super) use self::highlights::walkthrough_frames;
use self::raster::Raster;
use self::viewport::{Layout, Viewport};
use super::request::{Move, Queue, Request};
use super::theme::Palette;
use crate::document::{Command, Document, Mode};

/// Smaller cells are drawn as a texture, without grid lines or marks.
const SMALLEST_SHAPED_CELL: f32 = 5.0;

pub(super) fn id() -> Id {
    Id::unique("board")
}

#[derive(Default)]
pub(super) struct BoardView {
    pub(super) viewport: Viewport,
    raster: Raster,
    /// Where the pointer last was in the stroke under way.
    pen: Option<Pos2>,
}

impl BoardView {
    /// `is_covered` says that a menu or dialog is open, and a press belongs to that.
    pub(super) fn show(&mut self, ui: &mut Ui, document: &Document, is_covered: bool, queue: &mut Queue) {
        let palette = Palette::of(ui);
        CentralPanel::default().frame(Frame::new().fill(palette.canvas).inner_margin(6)).show(ui, |ui| {
            let size = document.board().size();
            let layout = self.viewport.layout(frame::inside_labels(ui.max_rect(), size), size, ui.pixels_per_point());
            let response = ui.interact(layout.rect, id(), Sense::click_and_drag());
            response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Board"));
            ui.memory_mut(|memory| {
                memory.set_focus_lock_filter(
                    id(),
                    EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() },
                )
            });
            if !is_covered {
                self.read_pointer(ui, &response, &layout, document, queue);
            }

            frame::paint(ui.painter(), &layout, document, &palette);
            let painter = ui.painter().with_clip_rect(layout.rect);
            if layout.cell_side() >= SMALLEST_SHAPED_CELL {
                cells::paint(&painter, &layout, &document.scene(), &palette);
            } else {
                self.raster.paint(&painter, &layout, document, &palette);
            }
            highlights::paint(&painter, &layout, document, response.hover_pos(), &palette);
        });
    }

    fn read_pointer(&mut self, ui: &Ui, response: &Response, layout: &Layout, document: &Document, queue: &mut Queue) {
        let draws = matches!(document.mode(), Mode::Draw(tools) if tools.stamp.is_none());
        if draws {
            for event in ui.input(|input| input.events.clone()) {
                self.read_pen(&event, layout, queue);
            }
        } else {
            // A hand that slips a little during a click still means the click.
            let is_slip = response.drag_stopped_by(PointerButton::Primary) && !self.viewport.is_zoomed();
            let at = response.interact_pointer_pos().filter(|_| response.clicked() || is_slip);
            if let Some(cell) = at.and_then(|at| layout.cell_at(at)) {
                queue.push(Command::Click(cell));
            }
        }

        let pans = response.dragged() && !(draws && response.dragged_by(PointerButton::Primary));
        if pans && self.viewport.is_zoomed() && ui.input(|input| input.pointer.is_decidedly_dragging()) {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            queue.push(Request::View(Move::Pan(response.drag_delta())));
        } else if response.hovered() && document.mode().edits() {
            ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        }
        if let Some(pointer) =
            ui.input(|input| input.pointer.hover_pos()).filter(|&pointer| ui.max_rect().contains(pointer))
        {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta().y / 150.0).exp());
            if factor != 1.0 {
                queue.push(Request::View(Move::ZoomAt(pointer, factor)));
            }
        }
    }

    /// Every movement counts, also those between two frames, so that a fast curve stays a curve.
    fn read_pen(&mut self, event: &Event, layout: &Layout, queue: &mut Queue) {
        match *event {
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: true, .. } => {
                self.pen = None;
                if let Some(cell) = layout.cell_at(pos) {
                    self.pen = Some(pos);
                    queue.push(Command::BeginStroke(cell));
                }
            }
            Event::PointerButton { pos, button: PointerButton::Primary, pressed: false, .. } if self.pen.is_some() => {
                self.read_pen(&Event::PointerMoved(pos), layout, queue);
                self.pen = None;
                queue.push(Command::EndStroke);
            }
            Event::PointerMoved(pos) => {
                let Some(last) = self.pen.as_mut().map(|pen| std::mem::replace(pen, pos)) else { return };
                if let Some((from, to)) =
                    layout.clip(last, pos).filter(|&(from, to)| from != to || layout.cell_at(last).is_none())
                {
                    queue.push(Command::ContinueStroke { from, to });
                }
            }
            _ => {}
        }
    }
}
