//! The top of the window: the menus, the file buttons and the Driver's six.

use egui::{Align, Button, Frame, Layout, Margin, Panel, TextStyle, TextWrapMode, Ui, vec2};

use super::actions::{self, Action};
use super::request::Queue;
use crate::document::{Document, Mode};

const BUTTON_HEIGHT: f32 = 34.0;
const WIDEST_ROW: f32 = 1200.0;

pub(super) fn show(ui: &mut Ui, document: &Document, queue: &mut Queue, menus: impl FnOnce(&mut Ui, &mut Queue)) {
    let frame = Frame::side_top_panel(ui.style()).inner_margin(Margin { left: 10, right: 10, top: 5, bottom: 0 });
    Panel::top("toolbar").frame(frame).show_separator_line(false).show(ui, |ui| {
        let style = ui.style().clone();
        egui::MenuBar::new().ui(ui, |ui| {
            ui.spacing_mut().button_padding.x = 6.0;
            menus(ui, queue);
            ui.set_style(style);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                actions::SAVE_GRID.button(ui, queue);
                actions::RESET.button(ui, queue);
                actions::DRAW.attach(ui.add(Button::new(actions::DRAW.label).selected(document.mode().edits())), queue);
                actions::NEW.button(ui, queue);
                actions::OPEN.button(ui, queue);
            });
        });
        ui.add_space(2.0);
        driver_buttons(ui, document.mode(), queue);
    });
}

/// A centered row, in which the buttons share the spare width equally.
fn driver_buttons(ui: &mut Ui, mode: &Mode, queue: &mut Queue) {
    let buttons: [(&Action, bool); 6] = [
        (&actions::CELL_STATE, matches!(mode, Mode::CellState)),
        (&actions::IS_ALIVE, false),
        (&actions::ALIVE_NEIGHBORS, matches!(mode, Mode::AliveNeighbors)),
        (&actions::NEXT_GENERATION, false),
        (&actions::NEXT_N, false),
        (&actions::COMMUNITIES, matches!(mode, Mode::Communities(_) | Mode::Walkthrough(_))),
    ];
    let font = TextStyle::Button.resolve(ui.style());
    let widths = buttons.map(|(action, _)| {
        ui.painter().layout_no_wrap(action.label.to_owned(), font.clone(), egui::Color32::PLACEHOLDER).size().x
    });
    let row = ui.available_width().min(WIDEST_ROW);
    let spare = ((row - widths.iter().sum::<f32>() - 5.0 * ui.spacing().item_spacing.x) / 6.0).floor();
    ui.horizontal(|ui| {
        ui.add_space((ui.available_width() - row) / 2.0);
        ui.spacing_mut().button_padding.x = 2.0;
        for ((action, is_on), width) in buttons.into_iter().zip(widths) {
            let button = Button::new(action.label).selected(is_on).wrap_mode(TextWrapMode::Extend);
            action.attach(ui.add_sized(vec2(width + spare, BUTTON_HEIGHT), button), queue);
        }
    });
}
