//! Asking about the board: choosing a mode and a cell, and starting the work that an answer needs.

use std::path::PathBuf;
use std::sync::Arc;

use crate::core::union_find::Strategy;
use crate::core::{Cell, DEFAULT_LIMIT, Walkthrough, fate};
use crate::document::{Click, CommunityCount, Compared, Ending, Mode, ShowHow, State, Task, Workspace};
use crate::picture::{Overlays, Trees};

/// Asks about the board, or changes how it is shown. What a click means depends on the mode.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum ViewCommand {
    CellState,
    IsAlive,
    AliveNeighbors,
    Communities,
    Click(Cell),
    MoveSelection { down: isize, right: isize },
    LeaveMode,
    ToggleNeighborCounts,
    ToggleBirthsAndDeaths,
    ToggleWalkthrough,
    ToggleWeighting,
    TogglePathCompression,
    ToggleSkipping,
    FindFate,
    Compare { generation: u64, theirs: Theirs },
}

/// A student's answer.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Theirs {
    File(PathBuf),
    Text(String),
    Count(u64),
}

pub(super) fn is_search(task: Task) -> bool {
    matches!(task, Task::Fate | Task::QuietFate)
}

impl Workspace {
    pub(in crate::document) fn ask(&mut self, command: ViewCommand) {
        match command {
            ViewCommand::CellState => self.set_mode(Mode::CellState),
            ViewCommand::IsAlive => self.enter(Mode::IsAlive),
            ViewCommand::AliveNeighbors => self.set_mode(Mode::AliveNeighbors),
            ViewCommand::Communities => self.enter(CommunityCount::mode_for(self.board())),
            ViewCommand::Click(cell) => self.click(cell),
            ViewCommand::MoveSelection { down, right } => self.move_selection(down, right),
            ViewCommand::LeaveMode => self.enter(Mode::Idle),
            ViewCommand::ToggleNeighborCounts => self.toggle_overlay(|overlays| &mut overlays.neighbor_counts),
            ViewCommand::ToggleBirthsAndDeaths => self.toggle_overlay(|overlays| &mut overlays.births_and_deaths),
            ViewCommand::ToggleWalkthrough => self.toggle_walkthrough(),
            ViewCommand::ToggleWeighting => self.switch_walkthrough(|strategy, _| strategy.weighting ^= true),
            ViewCommand::TogglePathCompression => {
                self.switch_walkthrough(|strategy, _| strategy.path_compression ^= true)
            }
            ViewCommand::ToggleSkipping => self.switch_walkthrough(|_, skips| *skips ^= true),
            ViewCommand::FindFate => self.search_fate(Task::Fate),
            ViewCommand::Compare { generation, theirs } => self.compare(generation, theirs),
        }
    }

    pub(in crate::document) fn set_mode(&mut self, mode: Mode) {
        let is_counting = matches!(mode, Mode::Communities(CommunityCount::Pending));
        if mode.edits() || is_counting || mode.walkthrough().is_some() || self.mode().walkthrough().is_some() {
            self.playback.pause();
        }
        self.jobs.cancel(|task| matches!(task, Task::Count | Task::Compare));
        self.screen.view.mode = mode;
        self.reply = None;
    }

    /// For a mode that opens on an answer about the whole board.
    pub(in crate::document) fn enter(&mut self, mode: Mode) {
        self.screen.view.selection = None;
        self.set_mode(mode);
    }

    pub(super) fn click(&mut self, cell: Cell) {
        if self.board().contains(cell) {
            match self.parts().click {
                Click::Select | Click::AskState => self.select(cell),
                Click::Toggle => self.toggle_cell(cell),
                // Practice takes those clicks before they get here.
                Click::ToggleGuess => {}
                Click::Stamp(pattern) => self.stamp(&pattern, cell),
            }
        }
    }

    fn move_selection(&mut self, down: isize, right: isize) {
        let size = self.board().size();
        let moved = self.selection().map(|cell| self.board().neighbor(cell, (down, right)).unwrap_or(cell));
        self.select(moved.unwrap_or((size.rows / 2, size.cols / 2)));
    }

    fn select(&mut self, cell: Cell) {
        if matches!(self.parts().click, Click::AskState) {
            self.set_mode(Mode::CellState);
        }
        self.screen.view.selection = Some(cell);
        self.reply = None;
    }

    /// Overlays give way to modes that write in the cells, so switching one on ends those modes.
    fn toggle_overlay(&mut self, which: fn(&mut Overlays) -> &mut bool) {
        *which(&mut self.screen.view.overlays) ^= true;
        if self.scene().layer.hides_overlays() {
            self.set_mode(Mode::AliveNeighbors);
        }
    }

    /// Counts a large board once it stands still.
    pub(in crate::document) fn watch_count(&mut self) {
        let is_pending = matches!(self.mode(), Mode::Communities(CommunityCount::Pending));
        if is_pending
            && !self.is_playing()
            && !self.jobs.is_running(|task| task.needs_same_board() || task == Task::Open)
        {
            let board = Arc::clone(&self.state().board);
            self.jobs.start(Task::Count, "Counting communities", move |progress| {
                let count = CommunityCount::of(&board, progress)?;
                Ok(move |workspace: &mut Self| workspace.screen.view.mode = Mode::Communities(count))
            });
        }
    }

    fn toggle_walkthrough(&mut self) {
        let board = Arc::clone(&self.state().board);
        if self.mode().walkthrough().is_none() && Walkthrough::suits(&board) {
            let walkthrough = Walkthrough::new(&board);
            return self.enter(ShowHow::mode(Trees::new(board, walkthrough)));
        }
        self.enter(CommunityCount::mode_for(&board));
        if !Walkthrough::suits(&board) {
            let most = Walkthrough::MAX_SIDE;
            let detail = format!("That takes at most {most} rows and {most} columns.");
            self.say("This board is too large to show step by step.", detail);
        }
    }

    fn switch_walkthrough(&mut self, switch: fn(&mut Strategy, &mut bool)) {
        let is_shown = self.walk(|walkthrough| {
            let mut strategy = walkthrough.strategy();
            switch(&mut strategy, &mut walkthrough.skips_idle_unions);
            walkthrough.set_strategy(strategy);
        });
        if !is_shown {
            self.say("That switch belongs to the walkthrough.", "Press Communities, then Show How.");
        }
    }

    /// Changes the walkthrough, and tells whether there is one.
    pub(super) fn walk(&mut self, change: impl FnOnce(&mut Walkthrough)) -> bool {
        let Mode::Walkthrough(show_how) = &mut self.screen.view.mode else { return false };
        show_how.trees.change(change);
        self.reply = None;
        self.screen.view.selection = None;
        true
    }

    /// Goes to that generation, and holds the student's answer against it.
    pub(super) fn compare(&mut self, generation: u64, theirs: Theirs) {
        self.playback.pause();
        // An earlier verdict must not pass for this one's, should this one fail.
        self.enter(Mode::Idle);
        let start = State::start_of(Arc::clone(&self.state().run));
        if start.generation > 0 {
            return self.fail(format!(
                "The board or its edges were changed at generation {}, which your program did not do. Press Reset, make any change there, and compare again.",
                start.generation
            ));
        }
        self.jobs.start(Task::Compare, "Comparing", move |progress| {
            let compared = Compared::new(&start.board, generation, theirs, progress)?;
            Ok(move |workspace: &mut Self| match compared {
                Ok(compared) => {
                    let state = start.later(compared.comparison.expected.clone(), generation);
                    workspace.commit(|history| history.visit(state), None);
                    workspace.notice = None;
                    workspace.enter(Mode::Compare(Arc::new(compared)));
                }
                Err(error) => workspace.fail(error),
            })
        });
    }

    pub(crate) fn ending(&self) -> Ending {
        self.screen.game.fate_search.ending(self.state(), self.jobs.is_running(is_search))
    }

    pub(super) fn watch_fate(&mut self) {
        if !self.is_stroking()
            && self.screen.game.fate_search.searches_unasked(self.state())
            && !self.jobs.is_running(is_search)
        {
            self.search_fate(Task::QuietFate);
        }
    }

    fn search_fate(&mut self, task: Task) {
        let start = self.screen.game.fate_search.next_search_from(self.state());
        self.jobs.start(task, "Looking for the end", move |progress| {
            let found = fate(&start.board, DEFAULT_LIMIT, progress)?;
            Ok(move |workspace: &mut Self| workspace.screen.game.fate_search.note_search(start.generation, found))
        });
    }
}
