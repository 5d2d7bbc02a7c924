//! What is open: the screen and its history, any screen that is set aside, and the jobs about them.

pub(super) mod answer_area;
pub(super) mod browsing;
mod detours;
pub(super) mod editing;
pub(super) mod fate_search;
pub(super) mod game;
pub(crate) mod history;
pub(super) mod messages;
pub(super) mod opening;
pub(super) mod playback;
pub(super) mod questions;
pub(super) mod saving;
pub(super) mod screen;
mod screens;
pub(super) mod selecting;
pub(super) mod stage;
mod stamping;
pub(super) mod stepping;
pub(super) mod unsaved;

use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use self::fate_search::{Ending, FateSearch};
use self::history::Drawing;
use self::messages::{Effect, Messages, Notice, Reply};
use self::playback::Playback;
use self::screens::Screens;
use self::unsaved::DrawingGuard;
use super::jobs::{Executor, Jobs};
use super::{CommunityCount, History, Job, Lecture, Mode, Screen, Source, State, Task, Topic};
use crate::builtin::Example;
use crate::core::{Board, Cancelled, Progress, Walkthrough};
use crate::explain::Answer;

struct Finish(Box<dyn FnOnce(&mut Workspace) + Send>);

impl<F: FnOnce(&mut Workspace) + Send + 'static> From<F> for Finish {
    fn from(finish: F) -> Self {
        Self(Box::new(finish))
    }
}

/// Each part keeps its own state. The commands, in the files beside this one, work through their methods.
pub(crate) struct Workspace {
    pub(crate) screens: Screens,
    pub(crate) playback: Playback,
    pub(crate) messages: Messages,
    pub(crate) lecture: Lecture,
    guard: DrawingGuard,
    jobs: Jobs<Finish>,
}

impl Workspace {
    /// The default board.
    pub(super) fn new(executor: Rc<dyn Executor>) -> Self {
        Self {
            screens: Screens::new(Screen::new(Source::example(Example::named("grid-default.txt")), false)),
            playback: Playback::default(),
            messages: Messages::default(),
            lecture: Lecture::default(),
            guard: DrawingGuard::default(),
            jobs: Jobs::new(executor),
        }
    }

    pub(crate) fn screen(&self) -> &Screen {
        self.screens.shown()
    }

    pub(crate) fn board(&self) -> &Board {
        self.screen().board()
    }

    pub(crate) fn state(&self) -> &State {
        self.screen().state()
    }

    pub(crate) fn mode(&self) -> &Mode {
        self.screen().mode()
    }

    pub(crate) fn topic(&self) -> &Topic {
        self.screen().topic()
    }

    pub(super) fn screen_mut(&mut self) -> &mut Screen {
        self.screens.shown_mut()
    }

    /// Starts the work that is due, and returns when to call again at the latest.
    pub(super) fn tick(&mut self, now: Duration) -> Option<Duration> {
        let wait = stepping::play(self, now);
        questions::watch_fate(self);
        questions::watch_count(self);
        wait
    }

    /// Takes in a job that has ended, and tells whether there was one. It waits for those that `waits_for` names.
    pub(super) fn take_finished_job(&mut self, waits_for: fn(Task) -> bool) -> bool {
        match self.jobs.take_finished().or_else(|| self.jobs.wait_for(waits_for)) {
            Some(Ok(Finish(finish))) => finish(self),
            Some(Err(failure)) => self.fail(failure),
            None => return false,
        }
        true
    }

    /// `work` runs beside the window, and returns what to do with its result.
    pub(super) fn start_job<F: FnOnce(&mut Self) + Send + 'static>(
        &mut self,
        task: Task,
        label: String,
        work: impl FnOnce(Progress<'_>) -> Result<F, Cancelled> + Send + 'static,
    ) {
        self.jobs.start(task, label, work);
    }

    pub(super) fn job(&self, which: impl Fn(Task) -> bool) -> Option<&Job> {
        self.jobs.find(which)
    }

    pub(super) fn cancel_jobs(&mut self, which: impl Fn(Task) -> bool) {
        self.jobs.cancel(which);
    }

    pub(super) fn cancel_by_hand(&mut self) {
        self.playback.pause();
        self.jobs.cancel(|task| !task.is_in_background());
        if matches!(self.mode(), Mode::Communities(CommunityCount::Pending)) {
            self.enter(Mode::Idle);
        }
        self.say("Cancelled.", "The board is as it was.");
    }

    /// Every change of board within a screen comes through here.
    fn commit(&mut self, change: impl FnOnce(&mut History), reply: Option<Answer>) {
        self.screens.change_board(change);
        self.jobs.cancel(Task::needs_same_board);
        self.messages.set_reply(reply.map(Reply::from));
        let game = &mut self.screens.shown_mut().game;
        if !game.fate_search.is_about(game.history.current()) {
            game.fate_search = FateSearch::of(game.history.current());
            self.jobs.cancel(questions::is_search);
        }
    }

    /// Every change of screen comes through here.
    fn change_screen(&mut self, change: impl FnOnce(&mut Screens)) {
        change(&mut self.screens);
        self.playback.pause();
        self.jobs.cancel(|task| !matches!(task, Task::Open | Task::Save | Task::ReloadLesson));
        self.messages.set_reply(None);
        self.messages.set_notice(None);
        self.messages.send(Effect::Replaced);
    }

    pub(super) fn set_mode(&mut self, mode: Mode) {
        let is_counting = matches!(mode, Mode::Communities(CommunityCount::Pending));
        if mode.edits() || is_counting || mode.walkthrough().is_some() || self.mode().walkthrough().is_some() {
            self.playback.pause();
        }
        self.jobs.cancel(|task| matches!(task, Task::Count | Task::Compare));
        self.screen_mut().view.mode = mode;
        self.messages.set_reply(None);
    }

    /// For a mode that opens on an answer about the whole board.
    pub(super) fn enter(&mut self, mode: Mode) {
        self.screen_mut().view.selection = None;
        self.set_mode(mode);
    }

    /// Changes the walkthrough, and tells whether there is one.
    fn walk(&mut self, change: impl FnOnce(&mut Walkthrough)) -> bool {
        let Mode::Walkthrough(show_how) = &mut self.screen_mut().view.mode else { return false };
        show_how.trees.change(change);
        show_how.picked = None;
        self.messages.set_reply(None);
        self.screen_mut().view.selection = None;
        true
    }

    pub(crate) fn ending(&self) -> Ending {
        self.screen().game.fate_search.ending(self.state(), self.jobs.is_running(questions::is_search))
    }

    pub(super) fn say(&mut self, headline: impl Into<String>, detail: impl Into<String>) {
        self.messages.set_reply(Some(Answer::new(headline, detail).into()));
    }

    pub(super) fn fail(&mut self, message: impl ToString) {
        self.messages.set_notice(Some(Notice::Error(message.to_string())));
    }

    /// Nothing that the code has said stays, on this screen or on one that is set aside.
    pub(super) fn forget_student_code(&mut self) {
        if self.mode().is_their_unions() {
            self.enter(CommunityCount::mode_for(self.board()));
        }
        self.screens.forget_student_code();
    }

    /// The lesson and Practice keep theirs.
    pub(super) fn clear_reply(&mut self) {
        if !self.topic().is_teaching() {
            self.messages.set_reply(None);
        }
    }

    /// This board has been added to a file, so a drawing of it is no longer at stake.
    pub(super) fn note_kept(&mut self, file: &Path, board: &Board) {
        self.guard.note_addition(file, self.screens.drawings().filter(|drawing| drawing.board.has_cells_of(board)));
    }

    pub(crate) fn unsaved_drawings(&self) -> impl Iterator<Item = &Drawing> {
        self.screens.drawings().filter(|drawing| !self.guard.is_saved(drawing))
    }

    /// Those that the window is asking about.
    pub(crate) fn drawings_at_stake(&self) -> Vec<&Drawing> {
        self.guard.at_stake(&self.screens)
    }

    pub(super) fn is_asking_about_drawing(&self) -> bool {
        self.guard.is_asking()
    }
}
