//! Beside a bug-finding grid: what it catches, and its right answers.

use egui::{Sense, StrokeKind, Ui, vec2};

use crate::builtin::examples::Example;
use crate::core::{count_communities, unwatched};
use crate::document::Export;
use crate::explain::counted;
use crate::ui::actions;
use crate::ui::board::thumbnail;
use crate::ui::picker::Purpose;
use crate::ui::request::{Queue, Request};
use crate::ui::theme::Palette;

pub(super) fn show(ui: &mut Ui, example: &'static Example, queue: &mut Queue) {
    let palette = Palette::of(ui);
    ui.heading("Right answers");
    ui.weak(format!("{} The file is {}.", example.about, example.file));
    let start = example.board();
    for (generation, board) in [(0, start.clone()), (1, start.next_generation())] {
        ui.separator();
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(vec2(72.0, 66.0), Sense::hover());
            let used = thumbnail(ui.painter(), rect.shrink(1.0), &board, 18.0, palette.alive);
            ui.painter().rect_stroke(used, 0, (1.0, palette.border), StrokeKind::Outside);
            let communities = count_communities(&board, &unwatched).unwrap_or_default();
            let (cells, communities) = (
                counted(board.population(), "live cell", "live cells"),
                counted(communities, "community", "communities"),
            );
            ui.label(format!("At generation {generation}:\n{cells},\n{communities}"));
        });
    }
    ui.separator();
    ui.weak("Save it beside your own program and run it there. Then compare your answer.");
    if ui.button("Save This Grid").clicked() {
        queue.push(Request::Pick(Purpose::Save(Export::Example(example))));
    }
    actions::COMPARE.button(ui, queue);
}
