//! Beside Draw: the tools and the patterns to stamp.

use egui::{Align2, Button, FontId, Rect, Role, Ui, WidgetInfo, vec2};

use crate::builtin::stamps::STAMPS;
use crate::document::{Command, Document, Tools};
use crate::ui::actions;
use crate::ui::board::thumbnail;
use crate::ui::request::Queue;
use crate::ui::theme::Palette;

const TILES_ACROSS: usize = 3;
const TILE_HEIGHT: f32 = 50.0;

pub(super) fn show(ui: &mut Ui, document: &Document, tools: &Tools, queue: &mut Queue) {
    let chosen = tools.stamp.as_ref().map(|stamp| (stamp.index, &stamp.cells));
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
    ui.spacing_mut().button_padding.x = 7.0;
    ui.horizontal_wrapped(|ui| {
        ui.add_enabled_ui(document.history().can_undo(), |ui| actions::UNDO.button(ui, queue));
        ui.add_enabled_ui(document.history().can_redo(), |ui| actions::REDO.button(ui, queue));
        actions::CLEAR.button(ui, queue);
    });
    ui.horizontal_wrapped(|ui| [&actions::FILL, &actions::RESIZE].map(|action| action.button(ui, queue)));
    ui.separator();
    ui.horizontal(|ui| {
        if ui
            .add(Button::new("Pencil").selected(chosen.is_none()))
            .on_hover_text("Draw and erase single cells")
            .clicked()
        {
            queue.push(Command::ChooseStamp(None));
        }
        ui.add_enabled_ui(chosen.is_some(), |ui| {
            [&actions::ROTATE, &actions::FLIP].map(|action| action.button(ui, queue))
        });
    });

    let palette = Palette::of(ui);
    let width = ((ui.available_width() - 14.0) / TILES_ACROSS as f32).floor();
    for first in (0..STAMPS.len()).step_by(TILES_ACROSS) {
        ui.horizontal(|ui| {
            for (index, stamp) in STAMPS.iter().enumerate().skip(first).take(TILES_ACROSS) {
                let turned = chosen.filter(|&(chosen, _)| chosen == index).map(|(_, cells)| &**cells);
                let response = ui.add_sized([width, TILE_HEIGHT], Button::new("").selected(turned.is_some()));
                response.widget_info(|| WidgetInfo::selected(Role::Button, true, turned.is_some(), stamp.name));
                let picture =
                    Rect::from_min_max(response.rect.min + vec2(4.0, 4.0), response.rect.max - vec2(4.0, 18.0));
                thumbnail(ui.painter(), picture, turned.unwrap_or(&stamp.cells), 7.0, palette.text);
                ui.painter().text(
                    response.rect.center_bottom() - vec2(0.0, 2.0),
                    Align2::CENTER_BOTTOM,
                    stamp.name,
                    FontId::proportional(12.0),
                    palette.text,
                );
                if response.clicked() {
                    queue.push(Command::ChooseStamp(Some(index)));
                }
            }
        });
    }
}
