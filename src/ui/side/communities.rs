//! Beside Communities: each one's color, number, size and root.

use egui::{Align2, Button, FontId, ScrollArea, Ui};

use super::swatch;
use crate::core::communities::Communities;
use crate::document::{Command, Document};
use crate::explain::counted;
use crate::formats::scene::community_fill;
use crate::ui::actions;
use crate::ui::request::Queue;
use crate::ui::theme::Palette;

const LISTED: usize = 999;

pub(super) fn show(ui: &mut Ui, document: &Document, communities: Option<&Communities>, queue: &mut Queue) {
    ui.weak("Live cells that touch, diagonally too, form one community.");
    actions::SHOW_HOW.attach(ui.add_sized([ui.available_width(), 30.0], Button::new(actions::SHOW_HOW.label)), queue);
    ui.separator();
    let Some(communities) = communities else {
        return drop(ui.label("This board is too large to color each community."));
    };
    let list = communities.list();
    if list.len() > LISTED {
        ui.weak(format!("The first {LISTED} are listed. Click any cell for its own."));
    }
    let selected = document.selection().and_then(|cell| communities.number_at(cell));
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, 24.0, list.len().min(LISTED), |ui, rows| {
        for (number, community) in rows.map(|index| (index + 1, list[index])) {
            ui.horizontal(|ui| {
                let (fill, palette) = (community_fill(number), Palette::of(ui));
                let center = swatch(ui, fill).center();
                ui.painter().text(
                    center,
                    Align2::CENTER_CENTER,
                    number,
                    FontId::proportional(if number < 100 { 14.0 } else { 11.0 }),
                    palette.ink_on(fill),
                );
                let text = format!("{}, root {}", counted(community.size, "cell", "cells"), community.root);
                if ui
                    .selectable_label(selected == Some(number), &text)
                    .accessible_name(format!("Community {number}: {text}"))
                    .clicked()
                {
                    queue.push(Command::Click(document.board().cell_of(community.root)));
                }
            });
        }
    });
}
