//! New, Resize and Random Fill.

use egui::Ui;

use super::form::{Form, FormState, Refusal, count};
use crate::core::{Edges, Size};
use crate::document::{EditCommand, FileCommand, Soup};
use crate::explain::sentence;

pub(super) fn new(ui: &mut Ui, form: &mut Form) -> FormState {
    form.begin(ui, "New board");
    let size = size_fields(ui, form, Size::new(20, 20));
    let edges = [Edges::Wrap, Edges::Dead][form.choice(ui, "Edges", &["Wrap around", "Dead outside"])];
    let soup = (form.choice(ui, "Cells", &["Empty", "Random"]) == 1).then(|| soup_fields(ui, form));
    form.end(ui, "Create", || Ok(FileCommand::New(size?, edges, soup.transpose()?).into()))
}

pub(super) fn resize(ui: &mut Ui, form: &mut Form, now: Size) -> FormState {
    form.begin(ui, "Resize the board");
    ui.weak("Every cell that fits keeps its row and column.");
    let size = size_fields(ui, form, now);
    form.end(ui, "Apply", || Ok(EditCommand::Resize(size?).into()))
}

pub(super) fn fill(ui: &mut Ui, form: &mut Form) -> FormState {
    form.begin(ui, "Fill at random");
    ui.weak("The same size, density and seed always give the same board.");
    let soup = soup_fields(ui, form);
    form.end(ui, "Fill", || Ok(EditCommand::Fill(soup?).into()))
}

fn size_fields(ui: &mut Ui, form: &mut Form, initial: Size) -> Result<Size, Refusal> {
    let [rows, cols] = [("Rows", initial.rows), ("Columns", initial.cols)].map(|(label, initial)| {
        count(label, &form.field(ui, label, initial)).map(|side| usize::try_from(side).unwrap_or(usize::MAX))
    });
    Ok(Size::new(rows?, cols?).check().map_err(sentence)?)
}

fn soup_fields(ui: &mut Ui, form: &mut Form) -> Result<Soup, Refusal> {
    let (density, seed) = (form.field(ui, "Density", "35%"), form.field(ui, "Seed", fastrand::u32(1..10_000)));
    match count("Density", density.trim().trim_end_matches('%'))? {
        percent @ 0..=100 => Ok(Soup { density: percent as f64 / 100.0, seed: count("Seed", &seed)? }),
        _ => Err(Refusal::of_field("Density", "type a percentage from 0 to 100.")),
    }
}
