//! The menus.

use egui::Ui;

use super::actions::{self, Action};
use super::request::{Queue, Request};
use crate::builtin::Example;
use crate::builtin::examples::ExampleGroup;
use crate::core::Walkthrough;
use crate::core::walkthrough::Script;
use crate::document::{FileCommand, Workspace};
use crate::formats::printable;
use crate::store::settings::{Settings, Theme};

pub(super) fn show(ui: &mut Ui, workspace: &Workspace, settings: &Settings, is_presenting: bool, queue: &mut Queue) {
    menu(ui, "File", queue, |ui, queue| file(ui, settings, queue));
    menu(ui, "Edit", queue, |ui, queue| edit(ui, workspace, queue));
    menu(ui, "View", queue, |ui, queue| view(ui, workspace, settings, is_presenting, queue));
    menu(ui, "Examples", queue, examples);
    menu(ui, "Help", queue, |ui, queue| {
        actions::HELP.menu_item(ui, queue);
        ui.weak(concat!("Life Driver ", env!("CARGO_PKG_VERSION")));
    });
}

/// A menu that closes once an item is chosen; by itself it would only after a click.
fn menu(ui: &mut Ui, title: &str, queue: &mut Queue, items: impl FnOnce(&mut Ui, &mut Queue)) {
    ui.menu_button(title, |ui| {
        let before = queue.len();
        items(ui, queue);
        if queue.len() > before {
            ui.close();
        }
    });
}

/// Items, then a line under them.
fn group(ui: &mut Ui, items: &[&Action], queue: &mut Queue) {
    for action in items {
        action.menu_item(ui, queue);
    }
    ui.separator();
}

fn file(ui: &mut Ui, settings: &Settings, queue: &mut Queue) {
    actions::NEW.menu_item(ui, queue);
    actions::OPEN.menu_item(ui, queue);
    ui.menu_button("Recent Files", |ui| {
        if settings.recent_files.is_empty() {
            ui.weak("None yet");
        }
        for path in &settings.recent_files {
            let tail: std::path::PathBuf = path.iter().skip(path.iter().count().saturating_sub(2)).collect();
            let button =
                ui.button(printable(&tail.to_string_lossy())).on_hover_text(printable(&path.to_string_lossy()));
            queue.on_click(button, FileCommand::Open(path.clone()));
        }
    });
    group(ui, &[&actions::NEXT_BOARD, &actions::PREVIOUS_BOARD, &actions::RELOAD], queue);
    let saves =
        [&actions::SAVE_GRID, &actions::SAVE_RLE, &actions::SAVE_SCREEN, &actions::SAVE_PNG, &actions::SAVE_GIF];
    group(ui, &saves, queue);
    group(ui, &[&actions::ADD_TO_LESSON, &actions::MY_CODE, &actions::COMPARE], queue);
    actions::QUIT.menu_item(ui, queue);
}

fn edit(ui: &mut Ui, workspace: &Workspace, queue: &mut Queue) {
    for action in [&actions::UNDO, &actions::REDO] {
        ui.add_enabled_ui(action.is_enabled(workspace), |ui| action.menu_item(ui, queue));
    }
    ui.separator();
    group(ui, &[&actions::SELECT, &actions::SELECT_ALL], queue);
    ui.add_enabled_ui(actions::CUT.is_enabled(workspace), |ui| actions::CUT.menu_item(ui, queue));
    group(ui, &[&actions::COPY_RLE, &actions::COPY_GRID, &actions::PASTE], queue);
    actions::DRAW.menu_toggle(ui, workspace.mode().edits(), queue);
    for action in [&actions::CLEAR, &actions::FILL, &actions::RESIZE, &actions::SWITCH_EDGES] {
        action.menu_item(ui, queue);
    }
}

fn view(ui: &mut Ui, workspace: &Workspace, settings: &Settings, is_presenting: bool, queue: &mut Queue) {
    actions::PRESENT.menu_toggle(ui, is_presenting, queue);
    if is_presenting {
        actions::CONTROLS.menu_toggle(ui, true, queue);
    }
    actions::PLAY.menu_toggle(ui, workspace.playback.is_playing(), queue);
    ui.separator();
    actions::NEIGHBOR_COUNTS.menu_toggle(ui, workspace.screen().overlays().neighbor_counts, queue);
    actions::BIRTHS_AND_DEATHS.menu_toggle(ui, workspace.screen().overlays().births_and_deaths, queue);
    let script = workspace.mode().walkthrough().map(Walkthrough::script);
    actions::SHOW_HOW.menu_toggle(ui, script == Some(Script::Scan), queue);
    actions::OWN_UNIONS.menu_toggle(ui, script == Some(Script::Own), queue);
    ui.separator();
    group(ui, &[&actions::ZOOM_IN, &actions::ZOOM_OUT, &actions::FIT], queue);
    actions::NO_MOTION.menu_toggle(ui, settings.no_motion, queue);
    for (choice, label) in [(Theme::System, "System Theme"), (Theme::Light, "Light Theme"), (Theme::Dark, "Dark Theme")]
    {
        queue.on_click(ui.radio(settings.theme == choice, label), Request::SetTheme(choice));
    }
}

fn examples(ui: &mut Ui, queue: &mut Queue) {
    group(ui, &[&actions::OUR_LESSON], queue);
    let mut list = |ui: &mut Ui, group: ExampleGroup| {
        for example in Example::all().iter().filter(|example| example.group == group) {
            queue.on_click(ui.button(example.title).on_hover_text(&example.about), FileCommand::OpenExample(example));
        }
    };
    for group in [ExampleGroup::Rules, ExampleGroup::EndStates, ExampleGroup::Boards] {
        list(ui, group);
        ui.separator();
    }
    for (group, label) in [
        (ExampleGroup::GenerationBugs, "Find Bugs in Generations"),
        (ExampleGroup::CommunityBugs, "Find Bugs in Communities"),
        (ExampleGroup::OtherBugs, "Find Crashes, or All Bugs"),
        (ExampleGroup::PatternBugs, "Find Bugs in a CSE 220 Program"),
    ] {
        ui.menu_button(label, |ui| list(ui, group));
    }
}
