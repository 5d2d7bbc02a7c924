//! The column while the lesson is presented: the question or its answer in large type.

use egui::{RichText, Ui};

use crate::document::{Document, answer_area};
use crate::explain::grouped;
use crate::ui::request::Queue;
use crate::ui::{widgets, words};

const HEADLINE_SIZE: f32 = 38.0;
const DETAIL_SIZE: f32 = 26.0;

pub(super) fn show(ui: &mut Ui, document: &Document, queue: &mut Queue) {
    let workspace = document.workspace();
    widgets::at_foot(ui, "under the lecture", |ui| {
        let state = format!(
            "Generation {}     Edges: {}",
            grouped(workspace.state().generation),
            workspace.board().edges().name()
        );
        ui.label(RichText::new(state).size(19.0).weak());
    });
    super::answer::progress_and_notice(ui, document, queue);
    words::fitted(ui, &answer_area(workspace).answer, HEADLINE_SIZE, DETAIL_SIZE);
}
