//! The top line: the menus and the file buttons.

use egui::{Frame, Margin, Panel, RichText, Ui};

use super::request::Queue;
use super::{actions, lesson, theme, widgets};
use crate::document::Document;

pub(super) fn show(ui: &mut Ui, document: &Document, queue: &mut Queue, menus: impl FnOnce(&mut Ui, &mut Queue)) {
    let (palette, scale) = (theme::palette(ui.ctx()), theme::scale(ui.ctx()));
    let frame = Frame::new().fill(palette.panel.into()).inner_margin(Margin::symmetric(8, 4));
    let bar = Panel::top("toolbar").frame(frame).show(ui, |ui| {
        let style = ui.style().clone();
        egui::MenuBar::new().ui(ui, |ui| {
            let padding = if ui.available_width() < 1000.0 { 4.0 } else { 8.0 * scale };
            (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.x) = (padding, 2.0);
            menus(ui, queue);
            ui.set_style(style);
            (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.x) = (padding, 2.0);
            ui.add_space(3.0 * padding);
            for action in [&actions::OPEN, &actions::NEW, &actions::DRAW, &actions::RESET, &actions::SAVE_GRID] {
                let is_on = std::ptr::eq(action, &actions::DRAW) && document.workspace().mode().edits();
                action
                    .attach(ui.add(widgets::flat(RichText::new(action.label).color(palette.weak_text), is_on)), queue);
            }
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                match document.workspace().topic().lesson() {
                    Some(now) => lesson::controls(ui, now.place, queue),
                    None => ways_to_learn(ui, document, queue),
                }
            });
        });
    });
    if let Some(now) = document.workspace().topic().lesson() {
        lesson::progress(ui, bar.response.rect, now.place);
    }
}

/// From the right.
fn ways_to_learn(ui: &mut Ui, document: &Document, queue: &mut Queue) {
    let palette = theme::palette(ui.ctx());
    ui.spacing_mut().button_padding.x += 4.0;
    let label = widgets::bold(ui, actions::MY_CODE.label).color(palette.accent);
    actions::MY_CODE.attach(ui.add(egui::Button::new(label).fill(palette.tint(palette.accent))), queue);
    for (action, is_on) in
        [(&actions::PRACTICE, document.workspace().topic().attempt().is_some()), (&actions::LESSON, false)]
    {
        action.attach(ui.add(widgets::flat(widgets::bold(ui, action.label).color(palette.accent), is_on)), queue);
    }
}
