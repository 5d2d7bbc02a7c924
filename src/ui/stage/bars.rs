//! The lines at the foot of the stage: whose unions it shows, the switches, and the ways to move.

use egui::{Align, Layout, Ui, UiBuilder, vec2};

use super::field;
use crate::core::walkthrough::Script;
use crate::document::{Document, ShowHow};
use crate::ui::request::Queue;
use crate::ui::{actions, lesson, status, theme, timeline, widgets};

pub(super) fn show(ui: &mut Ui, document: &Document, show_how: &ShowHow, is_bare: bool, queue: &mut Queue) {
    let workspace = document.workspace();
    status::bar(ui, |ui| switches(ui, show_how, queue));
    let is_in_lesson = workspace.topic().lesson().is_some();
    // A presented lesson has its arrows in the heading, and needs no timeline.
    let has_one_line = if is_in_lesson { is_bare } else { show_how.is_own() };
    if has_one_line {
        return;
    }
    status::upper_bar(ui, |ui| {
        if !show_how.is_own() {
            ui.scope(|ui| status::playback(ui, workspace, queue));
            actions::SKIPPING.checkbox(ui, show_how.trees.walkthrough().skips_idle_unions, queue);
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if is_in_lesson {
                ui.scope(|ui| lesson::controls_from_the_right(ui, workspace, queue));
            }
            let rest = ui.available_rect_before_wrap().shrink2(vec2(6.0, 0.0));
            if !show_how.is_own() && rest.width() > 40.0 {
                timeline::show(&mut ui.new_child(UiBuilder::new().max_rect(rest)), workspace, queue);
            }
        });
    });
}

fn switches(ui: &mut Ui, show_how: &ShowHow, queue: &mut Queue) {
    let (scale, trees) = (theme::scale(ui), &show_how.trees);
    let (script, strategy) = (trees.walkthrough().script(), trees.walkthrough().strategy());
    let button = |ui: &Ui, label: &str| widgets::secondary(ui, label).min_size(vec2(0.0, 28.0 * scale));
    let (room, _) = ui.allocate_exact_size(vec2(232.0, 26.0) * scale, egui::Sense::hover());
    let scripts = [(&actions::SHOW_HOW, script == Script::Scan), (&actions::OWN_UNIONS, script == Script::Own)];
    let tabs = widgets::tabs(ui, room, &scripts.map(|(action, is_here)| (action.label, is_here)));
    for ((action, is_here), tab) in scripts.into_iter().zip(tabs) {
        if !is_here {
            action.attach(tab, queue);
        }
    }
    if show_how.is_own() {
        let can_go_back = trees.walkthrough().step() > 0 || show_how.picked.is_some();
        let back = ui.add_enabled(can_go_back, button(ui, actions::BACK.label));
        queue.on_click(back.on_hover_text("Undo the latest union or find (key: Comma)"), actions::BACK.request.clone());
    }
    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        let side_by_side = button(ui, actions::SIDE_BY_SIDE.label).selected(trees.is_side_by_side());
        actions::SIDE_BY_SIDE.attach(ui.add(side_by_side), queue);
        actions::COMPRESSION.checkbox(ui, strategy.path_compression, queue);
        if !trees.is_side_by_side() {
            actions::WEIGHTING.checkbox(ui, strategy.weighting, queue);
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| field::show(ui, trees.board().size(), queue));
    });
}
