//! What the user has open: its history, the mode, the selection and the running jobs.
//!
//! The window reads a [`Document`] and changes it only by a [`Command`]. This file holds the state
//! and routes each command to the file that carries it out.

mod command;
mod editing;
mod files;
pub(crate) mod history;
mod job;
mod mode;
mod outlook;
mod questions;
mod stepping;

use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use self::command::{Command, Effect, Export, Soup, Theirs};
use self::files::Departure;
pub(crate) use self::files::Source;
use self::history::{History, Run, State};
use self::job::{Job, Task, Waker};
pub(crate) use self::mode::{Compared, Mode};
pub(crate) use self::outlook::Ending;
use self::outlook::Outlook;
use self::stepping::Playback;
pub(crate) use self::stepping::SPEEDS;
use crate::builtin::examples::Example;
use crate::core::{Board, Cell};
pub(crate) use crate::explain::Answer;
use crate::formats::scene::{Layer, Overlays, Scene};

/// Up to this size, work on a board takes no time that anyone would notice.
const SMALL_BOARD_CELLS: usize = 1 << 16;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Notice {
    Warning(String),
    Error(String),
}

pub(crate) struct Document {
    history: History,
    /// Rises with every change of board. Whatever is worked out from a board is keyed by it.
    revision: u64,
    source: Source,
    mode: Mode,
    selection: Option<Cell>,
    overlays: Overlays,
    /// The reply to the latest command. It goes when the board changes.
    reply: Option<Answer>,
    notice: Option<Notice>,
    /// Whether the stroke under way makes cells alive.
    stroke: Option<bool>,
    playback: Playback,
    outlook: Outlook,
    /// A step that waits for leave to drop the unsaved drawing.
    held: Option<Departure>,
    jobs: Vec<Job>,
    effects: Vec<Effect>,
    waker: Waker,
}

impl Document {
    /// The default board.
    pub(crate) fn new(waker: Waker) -> Self {
        let source = Source::example(Example::named("grid-default.txt"));
        let start = State::start_of(Run::of(Arc::clone(&source.board)));
        Self {
            outlook: Outlook::of(&start),
            history: History::new(start, history::BUDGET_BYTES),
            revision: 0,
            source,
            mode: Mode::Look,
            selection: None,
            overlays: Overlays::default(),
            reply: None,
            notice: None,
            stroke: None,
            playback: Playback::default(),
            held: None,
            jobs: Vec::new(),
            effects: Vec::new(),
            waker,
        }
    }

    pub(crate) fn apply(&mut self, command: Command) {
        if !matches!(command, Command::ContinueStroke { .. } | Command::Report(_)) {
            self.stroke = None;
        }
        if command.uses_latest_board() {
            self.finish_step();
        }
        match command {
            Command::CellState => self.ask_about_cells(Mode::CellState),
            Command::IsAlive => self.tell_is_alive(),
            Command::AliveNeighbors => self.ask_about_cells(Mode::AliveNeighbors),
            Command::NextGeneration => self.step_by_hand(1),
            Command::NextGenerations(generations) => self.next_generations(generations),
            Command::Communities => self.count_communities(),

            Command::Click(cell) => self.click(cell),
            Command::MoveSelection { down, right } => self.move_selection(down, right),
            Command::LeaveMode => self.leave_mode(),
            Command::ToggleNeighborCounts => self.toggle_overlay(|overlays| &mut overlays.neighbor_counts),
            Command::ToggleBirthsAndDeaths => self.toggle_overlay(|overlays| &mut overlays.births_and_deaths),
            Command::ToggleWalkthrough => self.toggle_walkthrough(),
            Command::ToggleWeighting => self.switch_walkthrough(|strategy, _| strategy.weighting ^= true),
            Command::TogglePathCompression => self.switch_walkthrough(|strategy, _| strategy.path_compression ^= true),
            Command::ToggleSkipping => self.switch_walkthrough(|_, skips| *skips ^= true),
            Command::FindFate => self.search_fate(Task::Fate),
            Command::Compare { generation, theirs } => self.compare(generation, theirs),

            Command::Forward => self.forward(),
            Command::Back => self.back(),
            Command::Seek(place) => self.seek(place),
            Command::TogglePlay => self.toggle_play(),
            Command::SetSpeed(speed) => self.playback.set_speed(speed),
            Command::Reset => self.reset(),

            Command::ToggleDraw => self.set_mode(if self.mode.edits() { Mode::Look } else { Mode::Draw }),
            Command::BeginStroke(cell) => self.begin_stroke(cell),
            Command::ContinueStroke { from, to } => self.continue_stroke(from, to),
            Command::EndStroke => {}
            Command::ChooseStamp(index) => self.choose_stamp(index),
            Command::RotateStamp => self.turn_stamp(Board::rotated),
            Command::FlipStamp => self.turn_stamp(Board::flipped),
            Command::Clear => self.clear(),
            Command::Fill(soup) => self.fill(soup),
            Command::Resize(size) => self.resize(size),
            Command::SwitchEdges => self.switch_edges(),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),

            Command::New { size, edges, soup } => self.open_new(size, edges, soup),
            Command::Open(path) => self.open_file(path),
            Command::OpenExample(example) => self.open_example(example),
            Command::AwaitPaste => self.await_paste(),
            Command::Paste(text) => self.paste(text),
            Command::Reload => self.reload(),
            Command::Restore(path) => self.restore(path),
            Command::Save(path, export) => self.save(path, export),
            Command::Copy(output) => self.copy(output),

            Command::CancelJobs => self.cancel_by_hand(),
            Command::Report(error) => self.fail(error),
            Command::DismissNotice => self.notice = None,
            Command::Quit => self.take_or_hold(Departure::Quit),
            Command::DiscardDrawing => self.take_held_step(),
            Command::KeepDrawing => self.held = None,
        }
    }

    /// Takes in finished jobs and starts those that are due. Returns when to call again at the latest.
    pub(crate) fn tick(&mut self, now: Instant) -> Option<Duration> {
        self.finish_jobs(|_| Duration::ZERO);
        let wait = self.play(now);
        self.watch_fate();
        wait
    }

    /// The one door for changes of board.
    fn commit(&mut self, change: impl FnOnce(&mut History), reply: Option<Answer>) {
        change(&mut self.history);
        self.revision += 1;
        self.cancel(Task::needs_same_board);
        self.reply = reply;
        self.selection = self.selection.filter(|&cell| self.board().contains(cell));
        self.renew_mode();
        self.renew_outlook();
    }

    fn set_mode(&mut self, mode: Mode) {
        if mode.edits() || matches!(mode, Mode::Walkthrough(_)) || matches!(self.mode, Mode::Walkthrough(_)) {
            self.playback.pause();
        }
        self.cancel(|task| matches!(task, Task::Count | Task::Compare));
        (self.mode, self.reply) = (mode, None);
    }

    fn say(&mut self, headline: impl Into<String>, detail: impl Into<String>) {
        self.reply = Some(Answer::new(headline, detail));
    }

    fn fail(&mut self, message: impl ToString) {
        self.notice = Some(Notice::Error(message.to_string()));
    }

    fn cancel_by_hand(&mut self) {
        self.playback.pause();
        self.cancel(|task| task != Task::QuietFate);
        self.say("Cancelled.", "The board is as it was.");
    }

    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    pub(crate) fn state(&self) -> &State {
        self.history.current()
    }

    pub(crate) fn board(&self) -> &Board {
        &self.state().board
    }

    pub(crate) fn history(&self) -> &History {
        &self.history
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn source(&self) -> &Source {
        &self.source
    }

    pub(crate) fn mode(&self) -> &Mode {
        &self.mode
    }

    pub(crate) fn selection(&self) -> Option<Cell> {
        self.selection
    }

    pub(crate) fn overlays(&self) -> Overlays {
        self.overlays
    }

    pub(crate) fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub(crate) fn scene(&self) -> Scene<'_> {
        scene_of(self.board(), &self.mode, self.selection, self.overlays)
    }
}

fn scene_of<'a>(board: &'a Board, mode: &'a Mode, selection: Option<Cell>, overlays: Overlays) -> Scene<'a> {
    let layer = match mode {
        Mode::AliveNeighbors => selection.map(Layer::NeighborsOf),
        Mode::Communities(communities) => communities.as_deref().map(Layer::Communities),
        Mode::Walkthrough(walkthrough) => Some(Layer::Parents(&walkthrough.now().forest)),
        Mode::Compare(compared) => compared.comparison.difference().map(|boards| Layer::WrongCells(&boards.wrong)),
        Mode::Look | Mode::CellState | Mode::Draw | Mode::Stamp { .. } => None,
    };
    Scene { board, overlays, layer: layer.unwrap_or_default() }
}
