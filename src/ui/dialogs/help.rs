//! The sheet of keys, in two pages.

use egui::{Align, Layout, RichText, Ui};

use super::form::{Form, FormState};
use crate::ui::actions::SECTIONS;
use crate::ui::keys::{CLICKER_KEYS, OTHER_KEYS, WATCH_KEYS};
use crate::ui::{theme, widgets};

/// Each page's title, and the sections in each of its three columns.
const PAGES: [(&str, [&[&str]; 3]); 2] = [
    ("The Board", [&["Ask", "Time"], &["Edit", "On the board"], &["File", "View"]]),
    ("Teaching, and Your Code", [&["Learn"], &["Union-find", "With a clicker"], &["Your code", "While watching"]]),
];

pub(super) fn show(ui: &mut Ui, form: &mut Form) -> FormState {
    form.begin(ui, "Keys");
    ui.set_width(800.0 * theme::scale(ui));
    let keyed = SECTIONS.iter().map(|&(title, actions)| {
        (title, actions.iter().filter_map(|action| Some((action.label, action.key_names(ui.ctx())?))).collect())
    });
    let owned = |keys: &[(&'static str, &str)]| keys.iter().map(|&(label, key)| (label, key.to_owned())).collect();
    let others = [
        ("On the board", owned(&OTHER_KEYS)),
        ("While watching", owned(&WATCH_KEYS)),
        ("With a clicker", owned(&CLICKER_KEYS)),
    ];
    let sections: Vec<(&str, Vec<(&str, String)>)> = keyed.chain(others).collect();
    ui.spacing_mut().item_spacing.x = 24.0;
    let (_, page) = PAGES[form.page(ui, &PAGES.map(|(title, _)| title))];
    ui.columns(page.len(), |columns| {
        for (ui, titles) in columns.iter_mut().zip(page) {
            // Both pages are as high, so that their tabs stay where they are.
            ui.set_min_height(410.0 * theme::scale(ui));
            ui.spacing_mut().item_spacing = egui::vec2(4.0, 1.0);
            ui.spacing_mut().interact_size.y = 17.0 * theme::scale(ui);
            for (title, keys) in sections.iter().filter(|(title, _)| titles.contains(title)) {
                section(ui, title, keys);
            }
        }
    });
    ui.weak("The wheel zooms at the pointer. Dragging pans; while drawing, drag with the right button.");
    form.choose(ui, &[], "Close")
}

fn section(ui: &mut Ui, title: &str, keys: &[(&str, String)]) {
    ui.label(widgets::bold(ui, title));
    for (label, key) in keys {
        ui.horizontal(|ui| {
            ui.label(RichText::new(label.trim_end_matches('…')).small());
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(widgets::small(key)));
        });
    }
    ui.add_space(8.0);
}
