//! The keyboard, and files dropped on the window.

use egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use super::actions::{self, SECTIONS};
use super::request::{Move, Queue, Request};
use super::stage::field;
use super::theme;
use crate::core::edit::Turn;
use crate::document::{
    CodeCommand, Document, EditCommand, FileCommand, LessonCommand, Mode, SelectCommand, StageCommand, TimeCommand,
    ViewCommand, Watch, WatchCommand, Way, Workspace,
};

/// The keys that belong to no action, for the help sheet.
pub(super) const OTHER_KEYS: [(&str, &str); 6] = [
    ("Move the selection", "Arrows"),
    ("Click the selected cell", "Enter"),
    ("Turn right, left", ">, <"),
    ("Pan", "Shift+Arrows"),
    ("Leave, cancel", "Esc"),
    ("Next control or menu", "Tab"),
];

pub(super) const CLICKER_KEYS: [(&str, &str); 2] = [("Go on", "Page Down, Space, →, ↓"), ("Go back", "Page Up, ←, ↑")];

pub(super) const WATCH_KEYS: [(&str, &str); 3] =
    [("Step, Back", "→, ←"), ("Step Over, back over", "↓, ↑"), ("To the faulty line", "Enter")];

pub(super) fn read_dropped_file(ctx: &Context, queue: &mut Queue) {
    if let Some(path) = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned())) {
        queue.push(FileCommand::Open(path));
    }
}

/// Quit works whatever dialog or menu is open.
pub(super) fn wants_to_quit(ctx: &Context) -> bool {
    ctx.input_mut(|input| actions::QUIT.shortcuts.iter().any(|shortcut| input.consume_shortcut(shortcut)))
}

/// For frames in which no dialog or menu is open.
pub(super) fn read(ctx: &Context, document: &Document, queue: &mut Queue) {
    let workspace = document.workspace();
    let is_on_stage = workspace.mode().show_how().is_some();
    if is_on_stage {
        field::hand_over_early_keys(ctx);
    } else if is_call_in_lesson(ctx, workspace) {
        field::keep_early_keys(ctx);
        return queue.push(StageCommand::AwaitCall);
    }
    // On the stage, the start of a call goes straight into the field.
    let starts_a_call = is_on_stage
        && !ctx.text_edit_focused()
        && is_typed(ctx, |first| first.is_ascii_digit() || is_first_letter_of_call(first));
    if starts_a_call {
        field::focus(ctx);
    } else if ctx.input(|input| input.key_pressed(Key::PageDown) || input.key_pressed(Key::PageUp)) {
        field::leave(ctx);
    }
    let is_typing = ctx.text_edit_focused() || starts_a_call || is_on_stage && field::had_focus(ctx);
    // A focused control keeps the keys that operate it.
    let on_board = ctx.memory(|memory| memory.focused()).is_none_or(|focused| focused == super::board::id());
    let is_presenting = theme::is_presenting(ctx);
    ctx.input_mut(|input| {
        let shift = input.modifiers.shift;
        let has_turn = input.events.iter().any(|event| turn_of(event).is_some());
        input.events.retain(|event| {
            let request = match event {
                &Event::Key { key, modifiers, .. } if is_typing && is_for_typing(key, modifiers, workspace) => None,
                Event::Text(text) if Key::from_name(text).is_some_and(|key| is_practice_key(key, workspace)) => {
                    return false;
                }
                Event::Copy | Event::Cut | Event::Paste(_) if is_typing => None,
                Event::Cut => Some(actions::CUT.request.clone()),
                Event::Text(_) if !is_typing => turn_of(event).map(|turn| EditCommand::Turn(turn).into()),
                // Where > is Shift and the period, it comes as that key too.
                Event::Key { key: Key::Period | Key::Comma, .. } if has_turn => None,
                Event::Copy => Some(if shift { &actions::COPY_GRID } else { &actions::COPY_RLE }.request.clone()),
                Event::Paste(text) => Some(FileCommand::Paste(text.clone()).into()),
                &Event::Key { key, modifiers, pressed: true, .. } if document.is_stepping() => {
                    watch_key(key, modifiers, document.watch(), on_board)
                        .or_else(|| window_key(key, modifiers, workspace))
                }
                &Event::Key { key, modifiers, pressed: true, .. } => {
                    clicker_key(key, modifiers, on_board, is_presenting, workspace)
                        .or_else(|| board_key(key, modifiers, workspace).filter(|_| on_board))
                        .or_else(|| window_key(key, modifiers, workspace))
                }
                _ => None,
            };
            let Some(request) = request else { return true };
            queue.push(request);
            false
        });
    });
    if document.is_stepping()
        && ctx.input(|input| {
            [Key::ArrowLeft, Key::ArrowRight, Key::ArrowUp, Key::ArrowDown].into_iter().any(|key| input.key_down(key))
        })
    {
        // The arrow was for the recording, and must not also move the focus on.
        ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
}

/// Golly's keys for turning, which egui knows only as text.
fn turn_of(event: &Event) -> Option<Turn> {
    match event {
        Event::Text(text) if text == ">" => Some(Turn::Clockwise),
        Event::Text(text) if text == "<" => Some(Turn::Anticlockwise),
        _ => None,
    }
}

/// Whether any text of this frame starts with such a character.
fn is_typed(ctx: &Context, is_wanted: impl Fn(char) -> bool) -> bool {
    ctx.input(|input| {
        input.events.iter().any(|event| matches!(event, Event::Text(text) if text.starts_with(&is_wanted)))
    })
}

/// Of `union`, `join` or `find`.
fn is_first_letter_of_call(letter: char) -> bool {
    "ujfUJF".contains(letter)
}

/// At a stop off the stage those letters open it, since the spaces of a call would otherwise go on with the lesson.
fn is_call_in_lesson(ctx: &Context, workspace: &Workspace) -> bool {
    let flips = |letter: char| workspace.mode().edits() && letter.eq_ignore_ascii_case(&'f');
    workspace.topic().lesson().is_some() && is_typed(ctx, |first| is_first_letter_of_call(first) && !flips(first))
}

/// A text field takes every key but a few that can mean nothing there.
fn is_for_typing(key: Key, modifiers: Modifiers, workspace: &Workspace) -> bool {
    match modifiers.command {
        true => !matches!(key, Key::Q | Key::O | Key::N | Key::S),
        false => !matches!(key, Key::F1 | Key::F5) && !is_page_key(key) && !is_practice_key(key, workspace),
    }
}

/// A guess has only digits, so these letters work in its fields too.
fn is_practice_key(key: Key, workspace: &Workspace) -> bool {
    let actions = [&actions::CHECK, &actions::SHOW_ANSWER, &actions::NEW_QUESTION, &actions::PRACTICE];
    workspace.topic().holds_answers_back()
        && actions.iter().flat_map(|action| action.shortcuts).any(|shortcut| shortcut.logical_key == key)
}

fn is_page_key(key: Key) -> bool {
    matches!(key, Key::PageDown | Key::PageUp)
}

/// Every key that some clicker sends goes through the lesson. On a projector with no lesson, it goes through the folder, or steps.
fn clicker_key(
    key: Key,
    modifiers: Modifiers,
    on_board: bool,
    is_presenting: bool,
    workspace: &Workspace,
) -> Option<Request> {
    let is_free = on_board && modifiers.is_none();
    // A lesson's answer about a cell is in these modes too, and there the clicker must go on.
    let picks_cell =
        matches!(workspace.mode(), Mode::CellState | Mode::AliveNeighbors) && workspace.topic().lesson().is_none();
    let has_arrows = is_free && !workspace.mode().edits() && !picks_cell;
    let way = match key {
        Key::PageDown => Way::Next,
        Key::PageUp => Way::Previous,
        Key::Space if is_free => Way::Next,
        Key::ArrowRight | Key::ArrowDown if has_arrows => Way::Next,
        Key::ArrowLeft | Key::ArrowUp if has_arrows => Way::Previous,
        _ => return None,
    };
    let is_on_stage = workspace.mode().show_how().is_some();
    let browses = !is_on_stage && workspace.screen().source().path.is_some();
    Some(match (workspace.topic().lesson(), way) {
        (Some(_), Way::Next) => LessonCommand::Forward.into(),
        (Some(_), Way::Previous) => LessonCommand::Back.into(),
        // In Practice these keys make a guess, and go through its marks.
        (None, _) if !is_presenting || workspace.topic().attempt().is_some() && !is_on_stage => return None,
        (None, way) if browses => FileCommand::Browse(way).into(),
        (None, Way::Next) => TimeCommand::Forward.into(),
        (None, Way::Previous) => TimeCommand::Back.into(),
    })
}

/// The arrows work wherever the focus is, since it stays on a button that was reached with Tab.
fn watch_key(key: Key, modifiers: Modifiers, watch: &Watch, has_no_focus: bool) -> Option<Request> {
    let first_lead = watch.shown().and_then(|shown| shown.leads.first());
    Some(match key {
        _ if !modifiers.is_none() => return None,
        Key::ArrowRight => TimeCommand::Forward.into(),
        Key::Space if has_no_focus => TimeCommand::Forward.into(),
        Key::ArrowLeft => TimeCommand::Back.into(),
        Key::ArrowDown => CodeCommand::Watch(WatchCommand::StepOver).into(),
        Key::ArrowUp => CodeCommand::Watch(WatchCommand::BackOver).into(),
        Key::Enter if has_no_focus => CodeCommand::Watch(WatchCommand::ToLead(first_lead?.0)).into(),
        _ => return None,
    })
}

fn board_key(key: Key, modifiers: Modifiers, workspace: &Workspace) -> Option<Request> {
    let (down, right) = match key {
        _ if modifiers.command => return None,
        Key::ArrowUp => (-1, 0),
        Key::ArrowDown => (1, 0),
        Key::ArrowLeft => (0, -1),
        Key::ArrowRight => (0, 1),
        Key::Enter | Key::Space if let Some(cell) = workspace.screen().selection() => {
            return Some(ViewCommand::Click(cell).into());
        }
        Key::Enter | Key::Space => return Some(ViewCommand::MoveSelection { down: 0, right: 0 }.into()),
        _ => return None,
    };
    Some(if modifiers.shift {
        Request::View(Move::Nudge { down, right })
    } else if workspace.mode().region().is_some() {
        SelectCommand::Move { down, right }.into()
    } else {
        ViewCommand::MoveSelection { down, right }.into()
    })
}

fn window_key(key: Key, modifiers: Modifiers, workspace: &Workspace) -> Option<Request> {
    let is_pressed = |shortcut: &KeyboardShortcut| {
        // Some layouts need Shift for digits and signs, so it counts only together with Ctrl.
        let is_plain = !modifiers.command && !modifiers.ctrl;
        let has_modifiers =
            if shortcut.modifiers.is_none() { is_plain } else { modifiers.matches_exact(shortcut.modifiers) };
        // Others need Alt, or AltGr, for a bracket.
        let is_bracket = matches!(key, Key::OpenBracket | Key::CloseBracket);
        shortcut.logical_key == key && has_modifiers && (!modifiers.alt || is_bracket)
    };
    // A few letters do one thing in Draw, as in Golly, and another in Practice or on the stage, which are listed later.
    let mut actions =
        SECTIONS.iter().flat_map(|(_, actions)| *actions).filter(|action| action.shortcuts.iter().any(is_pressed));
    let has_own_letters =
        workspace.mode().show_how().is_some() || workspace.topic().attempt().is_some() && !workspace.mode().edits();
    let action = if has_own_letters { actions.next_back() } else { actions.next() };
    action.map(|action| action.request.clone()).or((key == Key::Escape).then_some(Request::Escape))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_has_two_actions_in_one_place_and_none_is_missing_on_a_laptop() {
        let mut taken = Vec::new();
        for action in SECTIONS.iter().flat_map(|(_, actions)| *actions).filter(|action| !action.shortcuts.is_empty()) {
            let needs_fn = |shortcut: &KeyboardShortcut| {
                matches!(shortcut.logical_key, Key::F1 | Key::F5 | Key::PageUp | Key::PageDown | Key::Home | Key::End)
            };
            assert!(!action.shortcuts.iter().all(needs_fn), "{}", action.label);
            for shortcut in action.shortcuts {
                let is_shared =
                    shortcut.modifiers.is_none() && [Key::B, Key::S, Key::X, Key::Y].contains(&shortcut.logical_key);
                assert!(
                    taken.iter().filter(|&other| other == shortcut).count() <= usize::from(is_shared),
                    "{}",
                    action.label
                );
                taken.push(*shortcut);
            }
        }
    }
}
