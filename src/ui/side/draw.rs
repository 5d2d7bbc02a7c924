//! Beside Draw: the tools and the patterns to stamp.

use egui::{Align2, Button, RichText, Role, Ui, WidgetInfo, vec2};

use super::heading;
use crate::builtin::stamps::STAMPS;
use crate::document::{ChosenStamp, EditCommand, FileCommand, StampOrigin, Tool, Workspace};
use crate::explain::answers;
use crate::picture::board::thumbnail;
use crate::ui::actions::Action;
use crate::ui::paint::{area_of, paint};
use crate::ui::request::Queue;
use crate::ui::{actions, theme, widgets};

const TILES_ACROSS: usize = 4;

pub(super) fn show(ui: &mut Ui, workspace: &Workspace, tool: &Tool, queue: &mut Queue) {
    let (palette, scale) = (theme::palette(ui), theme::scale(ui));
    heading::with_close(ui, "Drawing", queue);
    offer_room(ui, workspace, queue);
    if let Tool::Stamp(ChosenStamp { origin: StampOrigin::Pasted(_), .. }) = tool {
        let button =
            ui.add(widgets::secondary(ui, "Open as a Board")).on_hover_text("Replace the board with the pasted one");
        queue.on_click(button, FileCommand::OpenPasted);
    }
    ui.spacing_mut().item_spacing = vec2(4.0, 4.0) * scale;
    ui.spacing_mut().button_padding.x = 6.0 * scale;
    ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
    let buttons = |ui: &mut Ui, actions: &[&Action], queue: &mut Queue| {
        for action in actions {
            ui.add_enabled(action.is_enabled(workspace), |ui: &mut Ui| action.button(ui, queue));
        }
    };
    ui.horizontal_wrapped(|ui| {
        buttons(ui, &[&actions::UNDO, &actions::REDO, &actions::CLEAR, &actions::FILL, &actions::RESIZE], queue)
    });
    ui.horizontal_wrapped(|ui| {
        for (action, is_chosen) in [
            (&actions::PENCIL, matches!(tool, Tool::Pencil { .. })),
            (&actions::SELECT, matches!(tool, Tool::Select(_))),
        ] {
            action.attach(ui.add(Button::new(action.label).selected(is_chosen)), queue);
        }
        buttons(ui, &[&actions::ROTATE, &actions::FLIP, &actions::FLIP_OVER], queue);
    });
    if matches!(tool, Tool::Select(_)) {
        ui.horizontal_wrapped(|ui| {
            buttons(ui, &[&actions::SELECT_ALL, &actions::CUT], queue);
            actions::COPY_RLE.attach(ui.add_enabled(workspace.mode().region().is_some(), Button::new("Copy")), queue);
            buttons(ui, &[&actions::PASTE, &actions::ERASE], queue);
        });
    }
    let gaps = (TILES_ACROSS - 1) as f32 * ui.spacing().item_spacing.x;
    let width = ((ui.available_width() - gaps) / TILES_ACROSS as f32).floor();
    for first in (0..STAMPS.len()).step_by(TILES_ACROSS) {
        ui.horizontal(|ui| {
            for (index, stamp) in STAMPS.iter().enumerate().skip(first).take(TILES_ACROSS) {
                let turned = match tool {
                    Tool::Stamp(ChosenStamp { origin: StampOrigin::BuiltIn(chosen), cells }) if *chosen == index => {
                        Some(&**cells)
                    }
                    _ => None,
                };
                let response = ui.add_sized([width, 0.68 * width], Button::new("").selected(turned.is_some()));
                response.widget_info(|| WidgetInfo::selected(Role::Button, true, turned.is_some(), stamp.name));
                let font = theme::font(12.0 * scale, false);
                let foot = response.rect.center_bottom() - vec2(0.0, 3.0);
                let name = ui.painter().text(foot, Align2::CENTER_BOTTOM, stamp.name, font, palette.text.into());
                let area = area_of(response.rect.with_max_y(name.top()).shrink(4.0));
                let sketch = thumbnail(area, turned.unwrap_or(&stamp.cells), area.height() / 4.0, None, palette.alive);
                paint(ui.painter(), sketch);
                queue.on_click(response, EditCommand::ChooseStamp(Some(index)));
            }
        });
    }
}

fn offer_room(ui: &mut Ui, workspace: &Workspace, queue: &mut Queue) {
    let Some((size, edges)) = workspace.screen().board_for_stamp() else { return };
    let (palette, board) = (theme::palette(ui), workspace.board());
    let enlarge = format!("Enlarge to {}", answers::size(size));
    let (reason, label) = match (size == board.size(), edges == board.edges()) {
        (true, _) => (
            "The edges wrap, so its gliders will come back and destroy it.".to_owned(),
            "Make the Edges Dead".to_owned(),
        ),
        (false, true) => ("This pattern does not fit on the board.".to_owned(), enlarge),
        (false, false) => (
            format!("This pattern does not fit. The larger board gets the edges that it needs: {}.", edges.name()),
            enlarge,
        ),
    };
    widgets::card(ui, palette.tint(palette.amber), |ui| {
        ui.label(RichText::new(reason).small().color(palette.amber));
        queue.on_click(ui.add(widgets::primary(ui, &label)), EditCommand::MakeRoom);
    });
}
