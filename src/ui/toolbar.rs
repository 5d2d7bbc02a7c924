//! The top line: the menus, the four places, and the board's actions.

use egui::{Align, Frame, Layout, Margin, Panel, Rect, RichText, Ui, UiBuilder};

use super::actions::{self, Action};
use super::request::{Queue, Request};
use super::{lesson, theme, widgets};
use crate::document::{CodeCommand, Document};

const BOARD_ACTIONS: [&Action; 5] =
    [&actions::OPEN, &actions::NEW, &actions::DRAW, &actions::RESET, &actions::SAVE_GRID];

pub(super) fn show(ui: &mut Ui, document: &Document, queue: &mut Queue, menus: impl FnOnce(&mut Ui, &mut Queue)) {
    let (palette, scale) = (theme::palette(ui), theme::scale(ui));
    let frame = Frame::new().fill(palette.panel.into()).inner_margin(Margin::symmetric(8, 5));
    let bar = Panel::top("toolbar").frame(frame).show(ui, |ui| {
        let style = ui.style().clone();
        egui::MenuBar::new().ui(ui, |ui| {
            let whole = ui.max_rect();
            let padding = if whole.width() < 1000.0 { 3.0 } else { 8.0 * scale };
            ui.spacing_mut().button_padding.x = padding;
            ui.spacing_mut().item_spacing.x = 2.0;
            menus(ui, queue);
            ui.set_style(style);
            ui.spacing_mut().button_padding.x = padding;
            ui.spacing_mut().item_spacing.x = 2.0;

            let font = egui::TextStyle::Button.resolve(ui.style());
            let width_of = |action: &&Action| {
                ui.painter().layout_no_wrap(action.label.to_owned(), font.clone(), palette.text.into()).size().x
            };
            let actions_width: f32 = BOARD_ACTIONS.iter().map(|action| width_of(action) + 2.0 * padding + 2.0).sum();
            let rest = ui.available_rect_before_wrap();
            let (middle, right) = rest.split_left_right_at_x(rest.right() - actions_width);
            // In the middle of the window, if that leaves room for what is beside it.
            let width = (middle.width() - 12.0).min(390.0 * scale);
            let left = (whole.center().x - width / 2.0).min(middle.right() - width - 6.0).max(middle.left() + 6.0);
            places(ui, middle.with_min_x(left).with_max_x(left + width), document, queue);
            let mut ui = ui.new_child(UiBuilder::new().max_rect(right).layout(Layout::left_to_right(Align::Center)));
            for action in BOARD_ACTIONS {
                let is_on = std::ptr::eq(action, &actions::DRAW) && document.screen().mode().edits();
                action
                    .attach(ui.add(widgets::flat(RichText::new(action.label).color(palette.weak_text), is_on)), queue);
            }
        });
    });
    if document.screen().topic().lesson().is_some() {
        lesson::progress(ui, bar.response.rect, &document.workspace().lecture);
    }
}

fn places(ui: &mut Ui, room: Rect, document: &Document, queue: &mut Queue) {
    let topic = document.screen().topic();
    let is_in_my_code = document.code_in_use().is_some();
    // With code attached, My Code leads back to it. Once there, it offers to attach another.
    let take_out = Action { request: Request::from(CodeCommand::TakeOut), ..actions::MY_CODE };
    let places = [
        (&actions::DRIVER, !topic.is_teaching() && !is_in_my_code),
        (&actions::LESSON, topic.lesson().is_some()),
        (&actions::PRACTICE, topic.attempt().is_some()),
        (if document.code().is_some() && !is_in_my_code { &take_out } else { &actions::MY_CODE }, is_in_my_code),
    ];
    let tabs = widgets::tabs(ui, room, &places.map(|(action, is_here)| (action.label, is_here)));
    for ((action, is_here), tab) in places.into_iter().zip(tabs) {
        // Pressing the place where one is must not start it over.
        let mut ignored = Queue::default();
        let is_idle = is_here && !std::ptr::eq(action, &actions::MY_CODE) && !std::ptr::eq(action, &actions::DRIVER);
        action.attach(tab, if is_idle { &mut ignored } else { &mut *queue });
    }
}
