//! The bottom of the window: the generation, the population, the end, the size and the edges.

use egui::{Align, Button, Frame, Label, Layout, Margin, Panel, RichText, Ui};

use super::actions;
use super::request::Queue;
use crate::document::{Document, Ending};
use crate::explain::answers;

pub(super) fn show(ui: &mut Ui, document: &Document, is_zoomed: bool, queue: &mut Queue) {
    let frame = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(10, 2));
    Panel::bottom("status").frame(frame).show(ui, |ui| {
        ui.spacing_mut().item_spacing = egui::vec2(16.0, 0.0);
        ui.spacing_mut().interact_size.y = 22.0;
        ui.spacing_mut().button_padding.y = 1.0;
        ui.horizontal(|ui| {
            ui.label(RichText::new(format!("Generation {}", document.state().generation)).size(17.0));
            ui.label(RichText::new(format!("Population {}", document.state().population)).size(17.0));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ending(ui, document.ending(), queue));
        });
        ui.horizontal(|ui| {
            ui.label(document.board().size().to_string());
            actions::SWITCH_EDGES
                .attach(ui.add(Button::new(format!("Edges: {}", document.board().edges().name()))), queue);
            if is_zoomed {
                actions::FIT.button(ui, queue);
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.add(Label::new(RichText::new(source(document)).weak()).truncate())
            });
        });
    });
}

fn ending(ui: &mut Ui, ending: Ending, queue: &mut Queue) {
    let text = match ending {
        Ending::Known(fate, start) => answers::fate(fate, start),
        Ending::NotBy(generation) => format!("No end by generation {generation}"),
        Ending::Searching => "Looking for the end…".to_owned(),
        Ending::NotSearched => return drop(actions::FIND_FATE.button(ui, queue)),
    };
    ui.add(Label::new(RichText::new(text).size(17.0)).truncate());
}

fn source(document: &Document) -> String {
    let source = document.source();
    let format = source.format.map(|format| format!(" ({format})")).unwrap_or_default();
    let unsaved = if document.unsaved_drawings().any(|drawing| !document.is_set_aside(drawing)) {
        ", drawing not saved"
    } else {
        ""
    };
    format!("{}{format}{unsaved}", source.name)
}
