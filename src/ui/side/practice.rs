//! Beside a question of Practice: its kind and number, the score, why a guess was wrong, and the buttons.

use egui::{Align, Button, Layout, RichText, ScrollArea, Ui, vec2};

use super::guess;
use crate::document::{Attempt, Document, FileCommand, PracticeCommand};
use crate::explain::{answers, keep_cells_whole};
use crate::practice::Skill;
use crate::practice::marking::{Guess, Marking};
use crate::ui::request::{DialogKind, Queue, Request};
use crate::ui::{actions, theme, widgets};

const MOST_LISTED: usize = 40;

pub(super) fn show(ui: &mut Ui, document: &Document, attempt: &Attempt, queue: &mut Queue) {
    widgets::at_foot(ui, "under the question", |ui| {
        buttons(ui, attempt, queue);
        ui.separator();
        skills(ui, attempt.exercise.skill, queue);
        sources(ui, document, attempt, queue);
    });
    let area = ScrollArea::vertical().id_salt(("question", document.workspace().screens.revision()));
    area.min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
        guess::show(ui, attempt, document.workspace().screens.revision(), queue);
        if let Some(marking) = &attempt.marking {
            reasons(ui, attempt, marking, queue);
        }
    });
}

pub(in crate::ui) fn back_button(ui: &mut Ui, queue: &mut Queue) {
    let button = ui.add(widgets::secondary(ui, "Back to the Question")).on_hover_text("key: Esc");
    queue.on_click(button, PracticeCommand::BackToQuestion);
}

fn reasons(ui: &mut Ui, attempt: &Attempt, marking: &Marking, queue: &mut Queue) {
    let palette = theme::palette(ui);
    let exercise = &attempt.exercise;
    ui.spacing_mut().item_spacing.y = 3.0;
    if let (Guess::Cells(guess), true) = (&attempt.guess, attempt.can_try_again()) {
        let boards = [("now", &*exercise.board), ("right", &exercise.board.next_generation()), ("yours", guess)];
        widgets::small_boards(ui, &boards, 84.0);
    }
    for cause in &marking.causes {
        widgets::card(ui, palette.tint(palette.amber), |ui| {
            ui.label(RichText::new(cause).small().color(palette.amber))
        });
    }
    for cell in marking.wrong_cells.iter().flat_map(|wrong| wrong.live_cells()).take(MOST_LISTED) {
        let next = answers::state_word(exercise.board.outcome(cell).is_alive());
        let text = format!("Cell {cell:?} will be {next}. {}", exercise.reason_for(cell));
        widgets::card(ui, palette.control, |ui| ui.label(RichText::new(keep_cells_whole(&text)).small()));
    }
    for entry in &marking.wrong_entries {
        widgets::card(ui, palette.control, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            ui.label(RichText::new(keep_cells_whole(&entry.reason)).small());
            let link = ui.link(RichText::new("Show that step").small());
            let button = link.accessible_name(format!("Show the step for parent[{}]", entry.id));
            queue.on_click(button, PracticeCommand::ShowStep(entry.step, Some(entry.id)));
        });
    }
}

fn buttons(ui: &mut Ui, attempt: &Attempt, queue: &mut Queue) {
    ui.spacing_mut().button_padding.x = 6.0;
    ui.spacing_mut().item_spacing.x = 4.0;
    ui.horizontal_wrapped(|ui| {
        if attempt.marking.is_none() {
            actions::CHECK.attach(ui.add(widgets::primary(ui, actions::CHECK.label)), queue);
            for action in [&actions::SHOW_ANSWER, &actions::NEW_QUESTION] {
                action.attach(ui.add(widgets::flat(RichText::new(action.label).small(), false)), queue);
            }
            return;
        }
        if attempt.can_try_again() {
            actions::TRY_AGAIN.attach(ui.add(widgets::primary(ui, actions::TRY_AGAIN.label)), queue);
        }
        let style = if attempt.can_try_again() { widgets::secondary } else { widgets::primary };
        actions::NEW_QUESTION.attach(ui.add(style(ui, actions::NEW_QUESTION.label)), queue);
        if attempt.exercise.skill == Skill::ParentArray
            && ui.add(widgets::secondary(ui, actions::SHOW_HOW.label)).clicked()
        {
            queue.push(PracticeCommand::ShowStep(0, None));
        }
    });
}

fn skills(ui: &mut Ui, chosen: Skill, queue: &mut Queue) {
    ui.horizontal(|ui| {
        ui.spacing_mut().button_padding.x = 2.0;
        ui.spacing_mut().item_spacing.x = 3.0;
        let size = vec2(((ui.available_width() - 6.0) / 3.0).floor(), ui.spacing().interact_size.y);
        for skill in Skill::ALL {
            let label = match skill {
                Skill::NextGeneration => "Generations",
                Skill::Communities => "Counting",
                Skill::ParentArray => "Parent Array",
            };
            let button = ui.add_sized(size, Button::new(RichText::new(label).small()).selected(skill == chosen));
            queue.on_click(button, PracticeCommand::Choose(skill));
        }
    });
}

/// Where the question comes from, the score, and the way out.
fn sources(ui: &mut Ui, document: &Document, attempt: &Attempt, queue: &mut Queue) {
    let number = attempt.exercise.number;
    let title = number.map_or("On your board".to_owned(), |number| format!("Question {}", number.get()));
    ui.spacing_mut().item_spacing = vec2(2.0, 0.0);
    ui.spacing_mut().button_padding.x = 4.0;
    ui.horizontal(|ui| {
        ui.label(widgets::bold(ui, title));
        let score = document.practice().score();
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| ui.label(widgets::small(score)));
    });
    ui.horizontal(|ui| {
        let mut offer = |ui: &mut Ui, label: &str, request: Request| {
            queue.on_click(ui.add(widgets::link(ui, label)), request);
        };
        ui.add_space(-4.0);
        offer(ui, "Go to Number…", Request::Dialog(DialogKind::QuestionNumber));
        offer(ui, "Use My Board", PracticeCommand::OnOwnBoard.into());
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            offer(ui, "End Practice", FileCommand::Return.into())
        });
    });
}
