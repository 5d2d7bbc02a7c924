//! A field for a path, on a system that has no file picker.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use egui::Ui;

use super::form::{Form, FormState};
use crate::ui::picker::Purpose;
use crate::ui::request::Request;

pub(super) fn show(ui: &mut Ui, form: &mut Form, purpose: Purpose, folder: Option<&Path>) -> FormState {
    form.begin(ui, purpose.title());
    ui.weak("This system has no file picker; installing zenity or xdg-desktop-portal brings one. Type the file's path instead.");
    let folder = folder.map(Path::to_owned).or_else(|| std::env::current_dir().ok()).unwrap_or_default();
    let is_saving = purpose.is_saving();
    ui.weak(format!("A name alone is taken to be in {}{MAIN_SEPARATOR}", folder.display()));
    let typed = form.wide_field(ui, "Path", if is_saving { purpose.file_type().2 } else { "" });
    let path = resolve(&typed, &folder);
    let replaces = matches!(purpose, Purpose::Save(_)) && path.is_file();
    if replaces {
        ui.label("This file exists, and will be replaced.");
    }
    let verb = if replaces {
        "Replace"
    } else if is_saving {
        "Save"
    } else {
        "Open"
    };
    form.end(ui, verb, || {
        if typed.trim().is_empty() { Err("Type a path.".to_owned().into()) } else { Ok(Request::Picked(purpose, path)) }
    })
}

/// Takes a path as a shell or a file manager would give it.
fn resolve(typed: &str, folder: &Path) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    match typed.strip_prefix("~/").zip(std::env::home_dir()) {
        Some((rest, home)) => home.join(rest),
        None => folder.join(typed),
    }
}
