//! The board: a widget that lays out the cells, reads the pointer and paints.

mod hand;
mod raster;
mod viewport;

use egui::{
    CentralPanel, CursorIcon, EventFilter, Frame, Id, PointerButton, Response, Role, Sense, Ui, UiBuilder, WidgetInfo,
};

use self::hand::Hand;
use self::raster::Raster;
use self::viewport::{Viewport, cell_at};
use super::paint::{area_of, paint, rect_of};
use super::request::{Move, Queue, Request};
use super::{actions, theme, widgets};
use crate::document::{Document, Mode, Tool, ViewCommand, Workspace};
use crate::explain::{answers, listed};
use crate::picture::{CellGrid, Moment, board};

/// A tiny board stops growing here, unless it is presented.
const LARGEST_FITTED_CELL: f64 = 104.0;

pub(super) fn id() -> Id {
    Id::unique("board")
}

/// A screen reader gets the live cells of a small board, so that a question about it can be answered.
fn in_words(workspace: &Workspace) -> String {
    let board = workspace.board();
    let population = workspace.state().population;
    match (population, board.size().cells()) {
        (1..=64, ..=10_000) => {
            format!("Alive: {}.", listed(board.live_cells().map(|cell| format!("{cell:?}")), population))
        }
        _ => answers::is_alive(population),
    }
}

/// The widget named Board, whose bounds are the cells in view.
pub(super) fn interact(ui: &Ui, grid: &CellGrid, workspace: &Workspace) -> Response {
    let response = ui.interact(rect_of(grid.visible()), id(), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Board"));
    ui.ctx().accesskit_node_builder(id(), |node| node.set_description(in_words(workspace)));
    let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
    ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), arrows));
    response
}

#[derive(Default)]
pub(super) struct BoardView {
    pub(super) viewport: Viewport,
    raster: Raster,
    hand: Hand,
}

impl BoardView {
    /// `is_covered` says that a menu or dialog is open, and a press belongs to that.
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        moment: &Moment,
        is_covered: bool,
        queue: &mut Queue,
    ) {
        let (workspace, palette, scale) = (document.workspace(), theme::palette(ui), theme::scale(ui));
        let largest_cell = if theme::is_presenting(ui) { f64::MAX } else { LARGEST_FITTED_CELL * f64::from(scale) };
        CentralPanel::default().frame(Frame::new().fill(palette.canvas.into()).inner_margin(5)).show(ui, |ui| {
            let pixel = 1.0 / f64::from(ui.pixels_per_point());
            self.viewport.is_on_projector = theme::is_presenting(ui);
            let grid = self.viewport.layout(area_of(ui.max_rect()), workspace.board().size(), pixel, largest_cell);
            let response = interact(ui, &grid, workspace);

            let painter = ui.painter().with_clip_rect(rect_of(grid.visible_with_ring()));
            paint(&painter, board::surround(&grid, moment, &palette));
            paint(ui.painter(), board::labels(&grid, &moment.scene, &palette));
            let inside = ui.painter().with_clip_rect(response.rect);
            if grid.has_shaped_cells() {
                paint(&inside, board::cells(&grid, moment, &palette));
            } else {
                self.raster.paint(&inside, &grid, workspace, &palette);
            }
            paint(&painter, board::details(&grid, moment, &palette));
            let pointed = response.hover_pos().and_then(|pointer| cell_at(&grid, pointer));
            paint(&painter, self.hand.preview(&grid, workspace, pointed, &palette));
            // On a projector the button would cover a cell all the time.
            let is_wanted = !theme::is_presenting(ui) || ui.rect_contains_pointer(ui.max_rect());
            let is_on_button = self.viewport.is_zoomed() && is_wanted && {
                let corner = UiBuilder::new()
                    .max_rect(ui.max_rect().shrink(8.0))
                    .layout(egui::Layout::bottom_up(egui::Align::Max));
                let mut corner = ui.new_child(corner);
                actions::FIT.attach(corner.add(widgets::secondary(ui, actions::FIT.label)), queue).contains_pointer()
            };
            if !is_covered && (!is_on_button || self.hand.is_down()) {
                self.read_pointer(ui, &response, &grid, workspace, queue);
            }
        });
    }

    fn read_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        grid: &CellGrid,
        workspace: &Workspace,
        queue: &mut Queue,
    ) {
        let draws = matches!(workspace.mode(), Mode::Draw(Tool::Pencil { .. } | Tool::Select(_)));
        if draws {
            for event in ui.input(|input| input.events.clone()) {
                self.hand.read(&event, grid, workspace, queue);
            }
        } else {
            // A hand that slips a little during a click still means the click.
            let is_slip = response.drag_stopped_by(PointerButton::Primary) && !self.viewport.is_zoomed();
            let at = response.interact_pointer_pos().filter(|_| response.clicked() || is_slip);
            if let Some(cell) = at.and_then(|at| cell_at(grid, at)) {
                queue.push(ViewCommand::Click(cell));
            }
        }

        let pans = response.dragged() && !(draws && response.dragged_by(PointerButton::Primary));
        if pans && self.viewport.is_zoomed() && ui.input(|input| input.pointer.is_decidedly_dragging()) {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
            queue.push(Request::View(Move::Pan(response.drag_delta())));
        } else if response.hovered() && workspace.mode().edits() {
            let pointed = response.hover_pos().and_then(|pointer| cell_at(grid, pointer));
            let can_grab = workspace.mode().region().zip(pointed).is_some_and(|(region, cell)| region.contains(cell));
            ui.ctx().set_cursor_icon(if can_grab { CursorIcon::Move } else { CursorIcon::Crosshair });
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
}
