//! The bare view for a projector: the board and one line.

use egui::accesskit::Live;
use egui::{Align, Frame, Label, Layout, Margin, Panel, RichText, Ui};

use super::request::Queue;
use super::side::answer;
use super::{actions, theme};
use crate::document::{Document, Mode, Workspace, answer_area};
use crate::explain::grouped;

const LINE_HEIGHT: f32 = 54.0;
const LINE_SIZE: f32 = 34.0;
const SMALLEST_LINE_SIZE: f32 = 20.0;
const STATE_SIZE: f32 = 20.0;

/// Whether what is on screen can be followed without its column of controls.
pub(super) fn suits(document: &Document) -> bool {
    let workspace = document.workspace();
    let needs_column = match workspace.mode() {
        Mode::Compare(_) => true,
        _ => workspace.topic().attempt().is_some() || workspace.screen().board_for_stamp().is_some(),
    };
    !needs_column && document.code_on_screen().is_none()
}

/// The generation and the edges, which no answer can be judged without.
pub(super) fn state(ui: &mut Ui, workspace: &Workspace) {
    let (generation, edges) = (grouped(workspace.state().generation), workspace.board().edges().name());
    ui.label(RichText::new(format!("Generation {generation}   Edges: {edges}")).size(STATE_SIZE).weak());
}

pub(super) fn line(ui: &mut Ui, document: &Document, queue: &mut Queue) {
    let (workspace, palette) = (document.workspace(), theme::palette(ui));
    let frame = Frame::new().fill(palette.panel.into()).inner_margin(Margin::symmetric(14, 0));
    Panel::bottom("one line").frame(frame).exact_size(LINE_HEIGHT).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            actions::CONTROLS.link(ui, queue);
            if matches!(workspace.mode(), Mode::Communities(_)) {
                actions::SHOW_HOW.link(ui, queue);
            }
            state(ui, workspace);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let text = words(workspace);
                let width = ui
                    .painter()
                    .layout_no_wrap(text.clone(), theme::font(LINE_SIZE, true), palette.text.into())
                    .size()
                    .x;
                let size =
                    (LINE_SIZE * (ui.available_width() - 12.0) / width).clamp(SMALLEST_LINE_SIZE, LINE_SIZE).floor();
                let label = ui.add(Label::new(RichText::new(text).font(theme::font(size, true))).truncate());
                ui.ctx().accesskit_node_builder(label.id, |node| node.set_live(Live::Polite));
            });
        });
    });
    if document.visible_job().is_some() || workspace.messages.notice().is_some() {
        // Over the board, which must not move.
        let area = egui::Area::new(egui::Id::unique("over the board"))
            .anchor(egui::Align2::CENTER_BOTTOM, [0.0, -LINE_HEIGHT - 8.0]);
        area.show(ui.ctx(), |ui| {
            ui.set_width(0.7 * ui.ctx().content_rect().width());
            answer::progress_and_notice(ui, document, queue);
        });
    }
}

/// The answer, or with nothing asked, which board this is.
fn words(workspace: &Workspace) -> String {
    match workspace.mode() {
        Mode::Idle if !workspace.messages.has_reply() => workspace.screen().source().name.clone(),
        _ => answer_area(workspace).answer.headline,
    }
}
