//! The column beside the board: the six buttons, the answer, then its explanation. Its width depends on the
//! window and the place alone, so that the board never moves.

pub(super) mod answer;
mod communities;
mod compare;
mod draw;
mod example;
mod footer;
mod guess;
pub(super) mod heading;
pub(super) mod practice;
mod rules;

use egui::{Frame, Id, Margin, Panel, ScrollArea, Ui, vec2};

use super::actions::Action;
use super::request::Queue;
use super::{actions, lesson, theme, widgets};
use crate::document::{Document, DriverButton, Mode, answer_area};
use crate::lesson::Question;

/// The room for an explanation that is a list of any length.
const LIST_HEIGHT: f32 = 220.0;

static DRIVER_BUTTONS: [(&Action, DriverButton); 6] = [
    (&actions::CELL_STATE, DriverButton::CellState),
    (&actions::IS_ALIVE, DriverButton::IsAlive),
    (&actions::ALIVE_NEIGHBORS, DriverButton::AliveNeighbors),
    (&actions::NEXT_GENERATION, DriverButton::NextGeneration),
    (&actions::NEXT_N, DriverButton::NextN),
    (&actions::COMMUNITIES, DriverButton::Communities),
];

pub(super) fn show(ui: &mut Ui, document: &Document, is_picking: bool, queue: &mut Queue) {
    let (palette, scale) = (theme::palette(ui), theme::scale(ui));
    // Practice has small boards, and much to read and type.
    let least = if document.screen().topic().attempt().is_some() { 490.0 * scale } else { 340.0 };
    let width = (ui.available_width() * 0.36).min(720.0).max(least).round();
    let side = if width < 420.0 { 12 } else { 20 };
    let frame = Frame::new().fill(palette.panel.into()).inner_margin(Margin {
        left: side,
        right: side,
        top: (11.0 * scale) as i8,
        bottom: 6,
    });
    Panel::right("column").frame(frame).resizable(false).exact_size(width).show(ui, |ui| {
        if document.screen().topic().lesson().is_some() {
            widgets::at_foot(ui, "lesson controls", |ui| lesson::controls(ui, document.workspace(), queue));
        }
        driver_buttons(ui, document, queue);
        ui.add_space(if width < 420.0 { 2.0 } else { 7.0 * scale });
        answer::show(ui, document, is_picking, queue);
        explanation(ui, document, queue);
    });
}

pub(super) fn driver_buttons(ui: &mut Ui, document: &Document, queue: &mut Queue) {
    let lit = answer_area(document.workspace()).lit;
    let scale = theme::scale(ui);
    // Three in a row, where the longest label then fits on one line.
    let is_wide = ui.available_width() > 435.0 * scale;
    let across = if is_wide { 3 } else { 2 };
    let is_roomy = document.code_on_screen().is_none() && document.screen().topic().attempt().is_none();
    let height = if is_wide && is_roomy {
        39.0
    } else if is_wide {
        30.0
    } else {
        26.0
    };
    let gaps = (across - 1) as f32 * ui.spacing().item_spacing.x;
    let size = vec2(((ui.available_width() - gaps) / across as f32).floor(), height * scale);
    let usual_gap =
        std::mem::replace(&mut ui.spacing_mut().item_spacing.y, if across == 3 { 6.0 } else { 4.0 } * scale);
    for row in DRIVER_BUTTONS.chunks(across) {
        ui.horizontal(|ui| {
            if document.screen().topic().holds_answers_back() {
                ui.multiply_opacity(0.5);
            }
            for &(action, button) in row {
                action.attach(widgets::tile(ui, size, action.label, lit == Some(button)), queue);
            }
        });
    }
    ui.spacing_mut().item_spacing.y = usual_gap;
}

/// Each as wide as its label needs, and wider where the line has room to spare.
pub(super) fn driver_buttons_in_a_row(ui: &mut Ui, document: &Document, queue: &mut Queue) {
    let (lit, scale) = (answer_area(document.workspace()).lit, theme::scale(ui));
    let padding = ((ui.available_width() / scale - 790.0) / 6.0).clamp(12.0, 50.0) * scale;
    for (action, button) in DRIVER_BUTTONS {
        let size = vec2(widgets::tile_label_width(ui, action.label) + padding, 28.0 * scale);
        action.attach(widgets::tile(ui, size, action.label, lit == Some(button)), queue);
    }
}

fn explanation(ui: &mut Ui, document: &Document, queue: &mut Queue) {
    let workspace = document.workspace();
    if workspace.topic().attempt().is_some() && !matches!(workspace.mode(), Mode::Practice(_)) {
        practice::back_button(ui, queue);
    } else if !workspace.topic().is_teaching() {
        heading::back_button(ui, workspace, widgets::secondary, queue);
    }
    let height_id = Id::unique(("height of the explanation", std::mem::discriminant(workspace.mode())));
    let height_before = ui.data(|data| data.get_temp(height_id)).unwrap_or(LIST_HEIGHT * theme::scale(ui));
    // A question needs all the room.
    let is_full = matches!(workspace.mode(), Mode::Practice(_));
    // At other stops of the lesson, how the game ends is beside the point.
    if !is_full
        && !workspace.topic().is_asking()
        && workspace.topic().stop_subject().is_none_or(|subject| subject.question == Some(Question::Ending))
    {
        footer::show(ui, document, height_before, queue);
    }
    let example = workspace
        .screen()
        .source()
        .example
        .filter(|example| example.group.finds_bugs() && workspace.screen().is_unedited());
    let mut scrolling = |contents: &mut dyn FnMut(&mut Ui)| {
        let area = ScrollArea::vertical().id_salt(std::mem::discriminant(workspace.mode()));
        let height = area.min_scrolled_height(0.0).auto_shrink(false).show(ui, contents).content_size.y;
        if (height - height_before).abs() > 1.0 {
            ui.data_mut(|data| data.insert_temp(height_id, height));
            ui.request_repaint();
        }
    };
    match (workspace.mode(), example) {
        (Mode::Idle, _)
            if workspace
                .topic()
                .stop_subject()
                .is_some_and(|subject| !subject.question.is_some_and(Question::needs_the_rules)) => {}
        (Mode::Idle | Mode::CellState | Mode::IsAlive, Some(example)) => {
            scrolling(&mut |ui| example::show(ui, example, queue))
        }
        (Mode::Idle | Mode::CellState | Mode::IsAlive | Mode::AliveNeighbors | Mode::Fate(_) | Mode::Stepped(_), _) => {
            scrolling(&mut |ui| rules::show(ui, workspace, queue));
        }
        (Mode::Communities(count), _) => communities::show(ui, workspace, count, queue),
        // The stage has no column.
        (Mode::Walkthrough(_), _) => {}
        (Mode::Compare(compared), _) => scrolling(&mut |ui| compare::show(ui, compared, queue)),
        (Mode::Practice(attempt), _) => practice::show(ui, document, attempt, queue),
        (Mode::Draw(tool), _) => scrolling(&mut |ui| draw::show(ui, workspace, tool, queue)),
    }
}
