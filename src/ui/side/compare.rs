//! Beside a comparison: what the marks mean, and the mistakes that would explain them.

use egui::{RichText, Ui};

use super::{card, legend};
use crate::builtin::examples::Example;
use crate::document::{Command, Compared};
use crate::formats::scene::{Fill, Mark};
use crate::ui::actions;
use crate::ui::request::Queue;

pub(super) fn show(ui: &mut Ui, compared: &Compared, queue: &mut Queue) {
    let comparison = &compared.comparison;
    for note in &compared.notes {
        ui.label(format!("{note}."));
    }
    ui.label(comparison.verdict());
    if let Some(generation) = comparison.difference().and_then(|difference| difference.fits) {
        ui.label(format!("Your board is exactly generation {generation}."));
        if ui.button(format!("Compare with Generation {generation}")).clicked() {
            queue.push(Command::Compare { generation, theirs: compared.theirs.clone() });
        }
    }
    if comparison.has_wrong_cells() {
        legend(ui, Fill::Alive, Mark::Missing, "missing: should be alive");
        legend(ui, Fill::Dead, Mark::Extra, "extra: should be dead");
    }
    ui.separator();
    if let Some(finding) = comparison.finding() {
        ui.label(finding);
    }
    let edges = comparison.expected.edges();
    for mistake in &comparison.causes {
        card(ui, true, |ui| {
            let words = mistake.words(edges);
            ui.label(RichText::new(format!("Code that {}.", words.what)).size(16.0));
            ui.label(RichText::new(format!("Hint: {}", words.hint)).size(14.0));
            if let Some(file) = mistake.example(edges)
                && ui.link(RichText::new(format!("Open {file}")).size(14.0)).clicked()
            {
                queue.push(Command::OpenExample(Example::named(file)));
            }
        });
    }
    for caveat in comparison.caveats() {
        ui.weak(caveat);
    }
    actions::COMPARE.attach(ui.button("Compare Again…"), queue);
}
