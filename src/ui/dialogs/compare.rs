//! Asks for a student's answer.

use egui::Ui;

use super::form::{Form, FormState, count};
use crate::document::{Theirs, ViewCommand};
use crate::ui::picker::Purpose;
use crate::ui::request::Request;

const KIND: &str = "Your answer is";
const PASTED: &str = "Paste a saved grid, or your program's output";

pub(super) fn show(ui: &mut Ui, form: &mut Form, now: u128) -> FormState {
    form.begin(ui, "Compare your answer");
    ui.weak("Open the board that your program started from, and give the generation that it reached.");
    form.steer_paste(ui, PASTED, KIND, 1);
    let generation = count("Generation", &form.field(ui, "Generation", now));
    match form.choice(ui, KIND, &["A board in a file", "A board to paste", "A community count"]) {
        0 => form.end(ui, "Choose File…", || Ok(Request::Pick(Purpose::Compare { generation: generation? }))),
        1 => {
            let text = form.text_area(ui, PASTED);
            form.end(ui, "Compare", || match text.as_str() {
                "" => Err("Paste your board into the box first.".to_owned().into()),
                _ => Ok(ViewCommand::Compare { generation: generation?, theirs: Theirs::Text(text) }.into()),
            })
        }
        _ => {
            let theirs = count("Your count", &form.field(ui, "Your count", ""));
            form.end(ui, "Compare", || {
                Ok(ViewCommand::Compare { generation: generation?, theirs: Theirs::Count(theirs?) }.into())
            })
        }
    }
}
