//! Beside a comparison: what the marks mean, and the mistakes that would explain them.

use egui::{RichText, Ui};

use super::{card, legend};
use crate::builtin::examples::Example;
use crate::document::{Command, Comparison};
use crate::formats::scene::{Fill, Mark};
use crate::ui::actions;
use crate::ui::request::Queue;

pub(super) fn show(ui: &mut Ui, comparison: &Comparison, queue: &mut Queue) {
    let report = &comparison.report;
    comparison.notes.iter().for_each(|note| _ = ui.label(format!("{note}.")));
    ui.label(&report.verdict);
    if comparison.has_wrong_cells() {
        legend(ui, Fill::Alive, Mark::Missing, "missing: should be alive");
        legend(ui, Fill::Dead, Mark::Extra, "extra: should be dead");
    }
    ui.separator();
    report.finding.iter().for_each(|&finding| _ = ui.label(finding));
    for mistake in &report.causes {
        card(ui, true, |ui| {
            ui.label(RichText::new(format!("Code that {}.", mistake.what)).size(16.0));
            ui.label(RichText::new(format!("Hint: {}", mistake.hint)).size(14.0));
            if ui.link(RichText::new(format!("Open {}", mistake.grid)).size(14.0)).clicked() {
                queue.push(Command::OpenExample(Example::named(mistake.grid)));
            }
        });
    }
    report.skipped.iter().for_each(|skipped| _ = ui.weak(skipped));
    actions::COMPARE.attach(ui.button("Compare Again…"), queue);
}
