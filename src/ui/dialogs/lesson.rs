//! Add to Lesson: to which file, and with what words.

use std::path::Path;

use egui::{Label, Ui};

use super::form::{Form, FormState, Refusal};
use crate::document::{LessonCommand, Workspace, file_name, subject_on_screen};
use crate::explain::sentence;
use crate::formats::printable;
use crate::lesson::{Question, Wording};
use crate::ui::picker::Purpose;
use crate::ui::request::Request;
use crate::ui::widgets;

const ASK: &str = "Ask";
const FILES: [(&str, Request); 2] =
    [("New Lesson…", Request::Pick(Purpose::NewLesson)), ("Choose Lesson…", Request::Pick(Purpose::OldLesson))];

pub(super) fn show(ui: &mut Ui, form: &mut Form, workspace: &Workspace, file: Option<&Path>) -> FormState {
    form.begin(ui, "Add to a lesson");
    let Some(file) = file else {
        ui.weak("A lesson is a text file. The board and the question on screen become a stop at its end.");
        return form.choose(ui, &FILES, "Cancel");
    };
    let name = file_name(file);
    let other_file = ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            let pressed =
                FILES.into_iter().rev().filter(|(label, _)| ui.add(widgets::link(ui, label)).clicked()).last();
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                ui.add(Label::new(widgets::bold(ui, name)).truncate())
                    .on_hover_text(printable(&file.to_string_lossy()));
            });
            pressed
        })
    });
    if let Some((_, request)) = other_file.inner.inner {
        return FormState::Done(request);
    }

    let mut subject = subject_on_screen(workspace);
    let size = subject.board.size();
    let title = form.field(ui, "Title", "");
    let asked = form.field(ui, ASK, subject.question.map(|question| question.written(size)).unwrap_or_default());
    let (lead, point) = (form.field(ui, "Say with the question", ""), form.field(ui, "Say with the answer", ""));
    ui.weak("Any of these may stay empty. You can also ask ending, population 10, next state (2, 2), trees or height.");
    form.end(ui, "Add", || {
        let question = (!asked.trim().is_empty()).then(|| Question::parse(&asked, size)).transpose();
        let question = question.map_err(|reason| Refusal::of_field(ASK, &sentence(reason)))?;
        subject.ask_instead(question);
        let usual_title =
            || question.map_or(workspace.screen().source().name.clone(), |question| question.in_words(size));
        let title = if title.trim().is_empty() { usual_title() } else { title };
        Ok(LessonCommand::Add(file.to_owned(), Box::new((Wording { title, lead, point }, subject))).into())
    })
}
