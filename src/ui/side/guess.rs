//! Where a guess is typed: one field for a count, or one for each entry of the parent array.

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Id, Key, Layout, Response, RichText, TextEdit, TextStyle, Ui, vec2};

use crate::core::walkthrough::Operation;
use crate::document::{Attempt, PracticeCommand, entries_in};
use crate::explain::calls;
use crate::picture::{Fill, Mark};
use crate::practice::marking::Guess;
use crate::ui::request::Queue;
use crate::ui::{board, theme, widgets};

const MOST_ACROSS: usize = 10;

/// `revision` tells one question from the next.
pub(super) fn show(ui: &mut Ui, attempt: &Attempt, revision: u64, queue: &mut Queue) {
    let is_typed = attempt.marking.is_none() && !matches!(attempt.guess, Guess::Cells(_));
    focus_once(ui, if is_typed { field_id(0) } else { board::id() }, revision);
    match &attempt.guess {
        Guess::Cells(_) => legend(ui, attempt),
        Guess::Count(typed) if attempt.marking.is_none() => {
            ui.horizontal(|ui| {
                let name = ui.label("Number of communities");
                field(ui, 0, typed, 70.0, queue).0.labelled_by(name.id);
            });
        }
        Guess::Count(_) => {}
        Guess::Parents(entries) => {
            unions(ui, attempt);
            array(ui, attempt, entries, queue);
        }
    }
}

/// Once for each question. It asks until the focus is there, since a closing dialog takes it away.
fn focus_once(ui: &Ui, target: Id, revision: u64) {
    let settled = Id::unique("question in focus");
    if ui.data(|data| data.get_temp(settled)) == Some((target, revision)) {
        return;
    }
    if ui.memory(|memory| memory.has_focus(target)) {
        ui.data_mut(|data| data.insert_temp(settled, (target, revision)));
    } else {
        ui.memory_mut(|memory| memory.request_focus(target));
        ui.request_repaint();
    }
}

fn legend(ui: &mut Ui, attempt: &Attempt) {
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.horizontal(|ui| {
        widgets::legend(ui, Fill::Faded, None, "alive now");
        let meaning = if attempt.marking.is_some() { "alive next" } else { "your guess" };
        widgets::legend(ui, Fill::Dead, Mark::Guessed, meaning);
    });
    if attempt.marking.as_ref().and_then(|marking| marking.wrong_cells.as_ref()).is_some_and(|wrong| wrong.is_alive()) {
        ui.horizontal(|ui| {
            widgets::legend(ui, Fill::Dead, Mark::Missing, "you missed it");
            widgets::legend(ui, Fill::Dead, Mark::Extra, "it will be dead");
        });
    }
}

/// In two columns, each to be read downward.
fn unions(ui: &mut Ui, attempt: &Attempt) {
    let pairs = attempt.exercise.id_pairs();
    widgets::card(ui, theme::palette(ui).control, |ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 1.0);
        ui.spacing_mut().interact_size.y = 0.0;
        ui.columns(2, |columns| {
            for (place, &(first, second)) in pairs.iter().enumerate() {
                columns[place / pairs.len().div_ceil(2)].horizontal(|ui| {
                    let call = calls::written(Operation::Union(first, second), attempt.exercise.board.size());
                    ui.label(widgets::small(format!("{}. {call}", place + 1)));
                    let font = theme::font(TextStyle::Small.resolve(ui.style()).size, true);
                    ui.label(RichText::new(format!("ids {first}, {second}")).font(font));
                });
            }
        });
    });
}

fn array(ui: &mut Ui, attempt: &Attempt, entries: &[String], queue: &mut Queue) {
    let (palette, scale) = (theme::palette(ui), theme::scale(ui));
    let (gap, room) = (3.0, ui.available_width() - 6.0);
    let rows = entries.len().div_ceil(MOST_ACROSS);
    let across = entries.len().div_ceil(rows);
    let width = ((room + gap) / across as f32 - gap).min(48.0 * scale).floor();
    let is_wrong =
        |id: usize| attempt.marking.iter().flat_map(|marking| &marking.wrong_entries).any(|entry| entry.id == id);
    let mut next_field = None;
    for first in (0..entries.len()).step_by(across) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing = vec2(gap, 0.0);
            for (id, typed) in entries.iter().enumerate().skip(first).take(across) {
                ui.allocate_ui_with_layout(vec2(width, 42.0 * scale), Layout::top_down(Align::Center), |ui| {
                    ui.label(widgets::small(id.to_string()));
                    if attempt.marking.is_none() {
                        let (response, typed) = field(ui, id, typed, width, queue);
                        let pieces = entries_in(&typed);
                        if pieces.len() > 1 {
                            next_field =
                                Some(((id + pieces.len() - 1).min(entries.len() - 1), pieces.last() == Some(&"")));
                        }
                        response.accessible_name(format!("parent[{id}]"));
                    } else {
                        let (color, word) =
                            if is_wrong(id) { (palette.red, "wrong") } else { (palette.green, "right") };
                        let text = widgets::bold(ui, typed).color(color);
                        let (area, _) = ui.allocate_exact_size(vec2(width, 24.0 * scale), egui::Sense::hover());
                        ui.painter().rect_filled(area, 4, palette.tint(color));
                        ui.place(area, egui::Label::new(if is_wrong(id) { text.strikethrough() } else { text }))
                            .accessible_name(format!("parent[{id}] = {typed}, {word}"));
                    }
                });
            }
        });
    }
    if let Some((id, selects_all)) = next_field {
        move_to_field(ui, id, selects_all);
    }
    if attempt.marking.is_none() {
        ui.label(widgets::small("Space goes on to the next entry. Enter checks."));
    }
}

fn field_id(index: usize) -> Id {
    Id::unique(("guess", index))
}

/// Returns the field, and what it holds after this frame's typing.
fn field(ui: &mut Ui, index: usize, typed: &str, width: f32, queue: &mut Queue) -> (Response, String) {
    let mut text = typed.to_owned();
    ui.visuals_mut().widgets.inactive.bg_stroke.color = theme::palette(ui).wall.into();
    let edit = TextEdit::singleline(&mut text).id(field_id(index)).align(egui::Align2::CENTER_CENTER).return_key(None);
    let response = ui.add_sized([width, 24.0 * theme::scale(ui)], edit.margin(vec2(1.0, 3.0)));
    if response.changed() {
        queue.push(PracticeCommand::Type(index, text.clone()));
    } else if response.gained_focus() && ui.input(|input| input.key_pressed(Key::Tab) || input.pointer.any_down()) {
        move_to_field(ui, index, true);
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
        queue.push(PracticeCommand::Check);
    }
    (response, text)
}

/// Typing there then replaces what it holds, or goes on after it.
fn move_to_field(ui: &Ui, index: usize, selects_all: bool) {
    let (id, end) = (field_id(index), CCursor::new(usize::MAX));
    let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(if selects_all { CCursor::new(0) } else { end }, end)));
    state.store(ui.ctx(), id);
    ui.memory_mut(|memory| memory.request_focus(id));
}
