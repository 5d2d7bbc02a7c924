//! The top of the window: the menus, the file buttons and the Driver's six.

use egui::{Button, Frame, Margin, Panel, TextStyle, TextWrapMode, Ui, vec2};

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
            file_buttons(ui, document.mode(), queue);
        });
        ui.add_space(2.0);
        driver_buttons(ui, document.mode(), queue);
    });
}

fn label_width(ui: &Ui, action: &Action) -> f32 {
    ui.painter()
        .layout_no_wrap(action.label.to_owned(), TextStyle::Button.resolve(ui.style()), egui::Color32::PLACEHOLDER)
        .size()
        .x
}

/// At the right, but added from the left so that Tab visits them in reading order.
fn file_buttons(ui: &mut Ui, mode: &Mode, queue: &mut Queue) {
    let buttons = [
        (&actions::OPEN, false),
        (&actions::NEW, false),
        (&actions::DRAW, mode.edits()),
        (&actions::RESET, false),
        (&actions::SAVE_GRID, false),
    ];
    let (padding, gap) = (2.0 * ui.spacing().button_padding.x, ui.spacing().item_spacing.x);
    let width: f32 = buttons.iter().map(|(action, _)| label_width(ui, action) + padding + gap).sum();
    ui.add_space((ui.available_width() - width + gap - 2.0).max(0.0));
    for (action, is_on) in buttons {
        action.attach(ui.add(Button::new(action.label).selected(is_on)), queue);
    }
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
    let widths = buttons.map(|(action, _)| label_width(ui, action));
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
