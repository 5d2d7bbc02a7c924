//! The column while a lesson is presented: the question or its answer in large type.

use egui::{Align, Frame, Layout, Margin, Panel, Ui};

use super::request::Queue;
use super::side::answer;
use super::{actions, lesson, projector, theme, widgets, words};
use crate::document::{Document, answer_area};

const WIDTH_SHARE: f32 = 0.43;
const HEADLINE_SIZE: f32 = 38.0;
const DETAIL_SIZE: f32 = 27.0;

pub(super) fn show(ui: &mut Ui, document: &Document, queue: &mut Queue) {
    let workspace = document.workspace();
    let frame = Frame::new().fill(theme::palette(ui).panel.into()).inner_margin(Margin {
        left: 16,
        right: 12,
        top: 14,
        bottom: 6,
    });
    let width = (ui.available_width() * WIDTH_SHARE).round();
    Panel::right("lecture").frame(frame).resizable(false).exact_size(width).show(ui, |ui| {
        widgets::at_foot(ui, "under the lecture", |ui| {
            ui.horizontal(|ui| {
                projector::state(ui, workspace);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| actions::CONTROLS.link(ui, queue));
            });
            lesson::controls(ui, workspace, queue);
        });
        answer::progress_and_notice(ui, document, queue);
        words::fitted(ui, &answer_area(workspace).answer, HEADLINE_SIZE, DETAIL_SIZE);
    });
}
