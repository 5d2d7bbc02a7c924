//! Beside Alive Neighbors: the four rules, and the overlays that show them on every cell.

use egui::{RichText, Ui};

use super::{card, legend};
use crate::core::rule::Outcome;
use crate::document::Document;
use crate::explain::answers;
use crate::formats::scene::{Fill, Mark};
use crate::ui::actions;
use crate::ui::request::Queue;

pub(super) fn show(ui: &mut Ui, document: &Document, queue: &mut Queue) {
    let applies = document.selection().map(|cell| document.board().outcome(cell));
    ui.spacing_mut().item_spacing.y = 3.0;
    for outcome in [Outcome::Lonely, Outcome::Born, Outcome::Survives, Outcome::Overcrowded] {
        card(ui, applies == Some(outcome), |ui| {
            ui.label(RichText::new(answers::rule_name(outcome)).size(16.0));
            ui.label(RichText::new(answers::rule_text(outcome)).size(14.0).weak());
        });
    }
    ui.separator();
    let overlays = document.overlays();
    actions::NEIGHBOR_COUNTS.checkbox(ui, overlays.neighbor_counts, queue);
    actions::BIRTHS_AND_DEATHS.checkbox(ui, overlays.births_and_deaths, queue);
    if overlays.births_and_deaths {
        legend(ui, Fill::Dead, Mark::Birth, "will be born");
        legend(ui, Fill::Alive, Mark::Death, "will die");
    } else {
        legend(ui, Fill::Alive, Mark::Counted, "an alive neighbor");
    }
}
