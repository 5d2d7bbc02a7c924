//! The first line of an explanation, and the ways out of one.

use egui::{Align, Button, Layout, Ui};

use crate::document::{FileCommand, Mode, ViewCommand, Workspace};
use crate::ui::request::Queue;
use crate::ui::widgets;

pub(super) fn with_close(ui: &mut Ui, title: &str, queue: &mut Queue) {
    ui.horizontal(|ui| {
        ui.label(widgets::bold(ui, title));
        close_button(ui, queue);
    });
}

fn close_button(ui: &mut Ui, queue: &mut Queue) {
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let button =
            ui.add(widgets::flat(widgets::small("Close"), false)).on_hover_text("Back to the plain board (key: Esc)");
        queue.on_click(button, ViewCommand::LeaveMode);
    });
}

/// Ends a visit, if this board is one.
pub(in crate::ui) fn back_button(
    ui: &mut Ui,
    workspace: &Workspace,
    style: fn(&Ui, &str) -> Button<'static>,
    queue: &mut Queue,
) {
    let Some(mode) = workspace.screens.set_aside().map(|aside| aside.mode()) else { return };
    let label = if matches!(mode, Mode::Compare(_)) { "Back to Your Comparison" } else { "Back to Your Board" };
    queue.on_click(ui.add(style(ui, label)), FileCommand::Return);
}
