//! Dialogs. Enter submits, Esc cancels, and a bad entry is explained in place.

mod animation;
mod boards;
mod code;
mod compare;
mod form;
mod help;
mod lesson;
mod path;

use std::path::{Path, PathBuf};

use egui::{Context, Id, Modal, Ui};

use self::form::{Form, FormState};
use super::actions;
use super::request::{DialogKind, Queue, Request};
use crate::document::{FileCommand, PracticeCommand, TimeCommand, Workspace};
use crate::explain::number::parse_count;
use crate::practice::QuestionNumber;

pub(super) struct Dialog {
    kind: DialogKind,
    form: Form,
    /// The code that My Code offers to run, or the lesson that a stop is to be added to.
    offered: Option<PathBuf>,
}

impl Dialog {
    pub(super) fn new(kind: DialogKind) -> Self {
        Self { kind, form: Form::default(), offered: None }
    }

    pub(super) fn my_code(offered: Option<PathBuf>) -> Self {
        Self { offered, ..Self::new(DialogKind::MyCode) }
    }

    pub(super) fn add_to_lesson(offered: Option<PathBuf>) -> Self {
        Self { offered, ..Self::new(DialogKind::AddToLesson) }
    }

    /// Add to Lesson comes back with what was typed in it, perhaps for another file.
    pub(super) fn reopened(self, file: Option<PathBuf>) -> Self {
        Self { form: self.form.reopened(), offered: file.or(self.offered), ..self }
    }

    pub(super) fn refused(mut self, reason: String) -> Self {
        self.form.refuse(reason.into());
        self
    }

    fn contents(&mut self, ui: &mut Ui, workspace: &Workspace, folder: Option<&Path>) -> FormState {
        let form = &mut self.form;
        match self.kind {
            DialogKind::NextN => {
                form.begin(ui, "How many generations?");
                let typed = form.field(ui, "Number of generations", "");
                form.end(ui, "Submit", || Ok(TimeCommand::NextGenerations(parse_count(&typed)?).into()))
            }
            DialogKind::QuestionNumber => {
                form.begin(ui, "Go to a question");
                ui.weak("A number gives the same question on every computer, so a class can share one.");
                let typed = form.field(ui, "Question number", "");
                form.end(ui, "Go", || {
                    let number = QuestionNumber::new(parse_count(typed.trim().trim_start_matches('#'))?)?;
                    Ok(PracticeCommand::Numbered(number).into())
                })
            }
            DialogKind::Gif => animation::show(ui, form, workspace),
            DialogKind::New => boards::new(ui, form),
            DialogKind::Resize => boards::resize(ui, form, workspace.board().size()),
            DialogKind::Fill => boards::fill(ui, form),
            DialogKind::Compare => compare::show(ui, form, workspace.state().generation),
            DialogKind::MyCode => code::show(ui, form, self.offered.as_deref()),
            DialogKind::AddToLesson => lesson::show(ui, form, workspace, self.offered.as_deref()),
            DialogKind::Path(purpose) => path::show(ui, form, purpose, folder),
            DialogKind::Recover => {
                form.begin(ui, "Restore your drawing?");
                ui.label("The window closed last time before your drawing was saved.");
                let options = [("Restore", Request::Recover(true)), ("Delete It", Request::Recover(false))];
                form.choose(ui, &options, "Not Now")
            }
            DialogKind::Help => help::show(ui, form),
        }
    }
}

/// A finished Add to Lesson goes to `stop_dialog`.
pub(super) fn show(
    ctx: &Context,
    dialog: &mut Option<Dialog>,
    stop_dialog: &mut Option<Dialog>,
    workspace: &Workspace,
    folder: Option<&Path>,
    queue: &mut Queue,
) {
    if let Some(open) = dialog {
        match modal(ctx, Id::unique(("dialog", std::mem::discriminant(&open.kind))), |ui| {
            open.contents(ui, workspace, folder)
        }) {
            FormState::Open => return,
            FormState::Cancelled => ctx.request_repaint(),
            FormState::Done(request) => {
                queue.push(request);
                if open.kind == DialogKind::AddToLesson {
                    *stop_dialog = dialog.take();
                }
            }
        }
        *dialog = None;
    } else if !workspace.drawings_at_stake().is_empty() {
        match modal(ctx, Id::unique("unsaved drawing"), |ui| ask_about_drawing(ui, workspace)) {
            FormState::Open => {}
            FormState::Cancelled => queue.push(FileCommand::KeepDrawing),
            FormState::Done(request) => queue.push(request),
        }
    }
}

fn modal(ctx: &Context, id: Id, contents: impl FnOnce(&mut Ui) -> FormState) -> FormState {
    let frame = egui::Frame::window(&ctx.global_style()).inner_margin(20);
    let outcome = Modal::new(id).frame(frame).show(ctx, contents).inner;
    // A stray click beside the dialog does not close it, since that would lose what was typed.
    if ctx.input_mut(|input| input.consume_key(egui::Modifiers::NONE, egui::Key::Escape)) {
        FormState::Cancelled
    } else {
        outcome
    }
}

fn ask_about_drawing(ui: &mut Ui, workspace: &Workspace) -> FormState {
    let mut form = Form::default();
    form.begin(ui, "Save your drawing first?");
    let drawings = workspace.drawings_at_stake();
    let generation = drawings.last().map_or(0, |latest| latest.generation);
    ui.label(format!("There is unsaved drawing, which would be lost. Save writes the board as you drew it at generation {generation}."));
    if let Some(latest) = drawings.last().filter(|latest| workspace.screens.is_set_aside(latest)) {
        ui.label(match workspace.screens.stop_of(latest) {
            Some(stop) => format!("That is the one at stop {} of the lesson.", stop + 1),
            None => "That is the board that was open before this one.".to_owned(),
        });
    }
    if drawings.len() > 1 {
        ui.label(format!(
            "There are {} drawings, and each needs a file of its own. Discard drops them all.",
            drawings.len()
        ));
    }
    let options = [("Save…", actions::SAVE_GRID.request.clone()), ("Discard", FileCommand::DiscardDrawing.into())];
    form.choose(ui, &options, "Cancel")
}
