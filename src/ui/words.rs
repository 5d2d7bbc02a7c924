//! An answer in the largest type that its room allows.

use egui::accesskit::Live;
use egui::{RichText, ScrollArea, Ui};

use super::{theme, widgets};
use crate::explain::{Answer, keep_cells_whole};

/// Shares of the full size. Words that are too long for the last one scroll.
const SHARES: [f32; 5] = [1.0, 0.92, 0.84, 0.76, 0.68];

pub(super) fn fitted(ui: &mut Ui, answer: &Answer, headline_size: f32, detail_size: f32) {
    let (ink, room) = (theme::palette(ui).text, ui.available_size());
    let gap = (0.04 * room.y - 4.0).clamp(0.0, 14.0);
    let texts = [(&answer.headline, headline_size, true), (&answer.detail, detail_size, false)];
    let texts: Vec<_> = texts.into_iter().filter(|(text, ..)| !text.is_empty()).collect();
    let height_at = |share: f32| -> f32 {
        let height = |(text, size, is_bold): &(&String, f32, bool)| {
            ui.painter()
                .layout(keep_cells_whole(text), theme::font((size * share).floor(), *is_bold), ink.into(), room.x)
                .size()
                .y
        };
        texts.iter().map(height).sum::<f32>() + gap
    };
    let share = SHARES.into_iter().find(|&share| height_at(share) <= room.y).unwrap_or(SHARES[SHARES.len() - 1]);
    ScrollArea::vertical().id_salt(&answer.headline).min_scrolled_height(0.0).max_height(room.y).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = gap;
        for (text, size, is_bold) in texts {
            let font = theme::font((size * share).floor(), is_bold);
            let label =
                widgets::announced(ui, RichText::new(keep_cells_whole(text)).font(font).color(ink), Live::Polite);
            // A screen reader gets plain spaces.
            ui.ctx().accesskit_node_builder(label.id, |node| node.set_value(text.as_str()));
        }
    });
}
