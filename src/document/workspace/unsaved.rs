//! Leaving the board on screen, without ever dropping unsaved drawing unasked.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use super::history::Drawing;
use super::history::Run;
use super::messages::Reply;
use super::opening::{Opening, open_file};
use super::screens::Screens;
use crate::core::Board;
use crate::document::{Effect, Notice, Screen, State, Task, Topic, Workspace};
use crate::explain::Answer;

/// A way of leaving the board on screen.
pub(super) enum Departure {
    Open(Opening),
    /// Opens a board for a while, and sets the open one aside to come back to.
    Visit(Opening),
    /// Shows a page of the lesson, and keeps the screen that is left.
    LeaveDetour(Opening),
    Return,
    Reset(Run, Answer),
    Quit,
}

/// Knows which drawings are in a file, and holds a departure back while the user is asked about the others.
#[derive(Default)]
pub(super) struct DrawingGuard {
    saved: HashMap<PathBuf, Vec<Weak<Board>>>,
    waiting: Option<Departure>,
    /// Whether a board has just been saved, which may let the waiting departure go ahead.
    has_saved_board: bool,
}

impl DrawingGuard {
    /// Whatever the file held before is no longer saved there.
    pub(super) fn note_save(&mut self, file: &Path, drawings: &[Drawing], is_board: bool) {
        let file = file.canonicalize().unwrap_or_else(|_| file.to_owned());
        self.saved.insert(file, drawings.iter().map(|drawing| Arc::downgrade(&drawing.board)).collect());
        self.has_saved_board |= is_board;
    }

    /// The file now holds these too, besides what it held.
    pub(super) fn note_addition<'a>(&mut self, file: &Path, drawings: impl Iterator<Item = &'a Drawing>) {
        let file = file.canonicalize().unwrap_or_else(|_| file.to_owned());
        self.saved.entry(file).or_default().extend(drawings.map(|drawing| Arc::downgrade(&drawing.board)));
    }

    pub(super) fn is_saved(&self, drawing: &Drawing) -> bool {
        self.saved.values().flatten().any(|saved| saved.as_ptr() == Arc::as_ptr(&drawing.board))
    }

    pub(super) fn is_asking(&self) -> bool {
        self.waiting.is_some()
    }

    pub(super) fn stay(&mut self) {
        self.waiting = None;
    }

    /// The unsaved drawings that the waiting departure would drop.
    pub(super) fn at_stake<'a>(&self, screens: &'a Screens) -> Vec<&'a Drawing> {
        let is_unsaved = |drawing: &&Drawing| !self.is_saved(drawing);
        let kept: &[Drawing] = match (&self.waiting, screens.set_aside()) {
            (None | Some(Departure::LeaveDetour(_)), _) | (Some(Departure::Visit(_)), None) => return Vec::new(),
            (Some(Departure::Return), _) => {
                return screens.detours.drawings().chain(screens.shown().game.drawings()).filter(is_unsaved).collect();
            }
            (Some(Departure::Open(_) | Departure::Quit), _) => return screens.drawings().filter(is_unsaved).collect(),
            (Some(Departure::Reset(run, _)), _) => &run.drawings,
            (Some(Departure::Visit(_)), _) => &[],
        };
        let is_dropped = |drawing: &&Drawing| !kept.iter().any(|kept| kept.is(drawing));
        screens.shown().game.drawings().iter().filter(is_unsaved).filter(is_dropped).collect()
    }
}

/// Sets the user's own screen aside for this one.
pub(in crate::document) fn visit(workspace: &mut Workspace, opening: Opening) {
    workspace.jobs.cancel(|task| task == Task::Open);
    let leaves_detour = opening.place.is_some() && workspace.screen().is_detour();
    depart(workspace, if leaves_detour { Departure::LeaveDetour(opening) } else { Departure::Visit(opening) });
}

pub(super) fn depart(workspace: &mut Workspace, departure: Departure) {
    workspace.playback.pause();
    workspace.guard.waiting = Some(match departure {
        Departure::Open(opening) if workspace.screen().topic.lesson().is_some() => Departure::Visit(opening),
        departure => departure,
    });
    if workspace.drawings_at_stake().is_empty() {
        go_ahead(workspace);
    }
}

pub(super) fn go_ahead(workspace: &mut Workspace) {
    match workspace.guard.waiting.take() {
        Some(Departure::Open(opening)) => show(workspace, opening, Screens::open),
        Some(Departure::Visit(mut opening)) => {
            // A lecturer can look at any board, and still go on with the lesson.
            let left = workspace.screen_mut();
            if matches!(opening.screen.topic, Topic::Board) && left.topic.is_teaching() {
                opening.screen.topic = std::mem::take(&mut left.topic);
                opening.screen.view.overlays = left.view.overlays;
            }
            show(workspace, opening, Screens::visit);
        }
        Some(Departure::LeaveDetour(opening)) => {
            let place = workspace.lecture.place();
            show(workspace, opening, |screens, screen| screens.leave_detour(place, screen));
        }
        Some(Departure::Return) => workspace.change_screen(Screens::end_visit),
        Some(Departure::Reset(run, reply)) => {
            workspace.commit(|history| history.branch(State::start_of(run)), Some(reply))
        }
        Some(Departure::Quit) => workspace.messages.send(Effect::Quit),
        None => {}
    }
}

fn show(workspace: &mut Workspace, opening: Opening, put: impl FnOnce(&mut Screens, Screen)) {
    let Opening { mut screen, reply, steps, place, warnings } = opening;
    if let Some(place) = place {
        workspace.lecture.arrive_at(place);
    }
    if let Some(path) = &screen.source().path {
        workspace.messages.send(Effect::UsedFile(path.clone()));
    }
    if !screen.topic.is_teaching() {
        screen.view.overlays = workspace.screen().overlays();
    }
    workspace.change_screen(|screens| put(screens, screen));
    workspace.messages.set_reply(reply.map(Reply::from));
    workspace.messages.set_notice(Notice::of_warnings(&warnings));
    workspace.playback.play_steps(steps);
}

/// After a save, goes on with what waited for it, unless that would hide a warning.
pub(in crate::document) fn resume(workspace: &mut Workspace, is_another_save_due: bool) {
    // A save that is still to come is meant for this board, and would write the next one over it.
    if !std::mem::take(&mut workspace.guard.has_saved_board) || is_another_save_due {
        return;
    }
    let Some(departure) = workspace.guard.waiting.take().filter(|_| workspace.messages.notice().is_none()) else {
        return;
    };
    // A file that was read before the save may be the very one that was written.
    if let Departure::Open(opening) | Departure::Visit(opening) = &departure
        && let Some(path) = &opening.screen.source().path
    {
        return open_file(workspace, path.clone());
    }
    depart(workspace, departure);
}
