//! Asking about the board: choosing a mode and a cell, and starting the work that an answer needs.

use std::path::PathBuf;
use std::sync::Arc;

use super::{editing, selecting, stage, stamping};
use crate::core::{Cell, DEFAULT_LIMIT, fate};
use crate::document::{Click, CommunityCount, Compared, Mode, Selection, State, Task, Tool, Workspace};
use crate::picture::Overlays;

/// Asks about the board, or changes how it is shown. What a click means depends on the mode.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum ViewCommand {
    CellState,
    IsAlive,
    AliveNeighbors,
    Communities,
    Click(Cell),
    MoveSelection {
        down: isize,
        right: isize,
    },
    LeaveMode,
    /// Drops what is held within the mode, such as a selection.
    LetGo,
    ToggleNeighborCounts,
    ToggleBirthsAndDeaths,
    FindFate,
    Compare {
        generation: u64,
        theirs: Theirs,
    },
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

pub(in crate::document) fn carry_out(workspace: &mut Workspace, command: ViewCommand) {
    match command {
        ViewCommand::CellState => workspace.set_mode(Mode::CellState),
        ViewCommand::IsAlive => workspace.enter(Mode::IsAlive),
        ViewCommand::AliveNeighbors => workspace.set_mode(Mode::AliveNeighbors),
        ViewCommand::Communities => workspace.enter(CommunityCount::mode_for(workspace.board())),
        ViewCommand::Click(cell) => click(workspace, cell),
        ViewCommand::MoveSelection { down, right } => move_selection(workspace, down, right),
        ViewCommand::LeaveMode => workspace.enter(Mode::Idle),
        ViewCommand::LetGo => let_go(workspace),
        ViewCommand::ToggleNeighborCounts => toggle_overlay(workspace, |overlays| &mut overlays.neighbor_counts),
        ViewCommand::ToggleBirthsAndDeaths => toggle_overlay(workspace, |overlays| &mut overlays.births_and_deaths),
        ViewCommand::FindFate => search_fate(workspace, Task::Fate),
        ViewCommand::Compare { generation, theirs } => compare(workspace, generation, theirs),
    }
}

pub(super) fn click(workspace: &mut Workspace, cell: Cell) {
    if workspace.board().contains(cell) {
        match workspace.screen().parts().click {
            Click::Select | Click::AskState => select(workspace, cell),
            Click::Join => stage::pick(workspace, cell),
            Click::Toggle => editing::toggle_cell(workspace, cell),
            // Practice takes those clicks before they get here.
            Click::ToggleGuess => {}
            Click::Stamp(pattern) => stamping::stamp(workspace, &pattern, cell),
            Click::Corner => selecting::set_corner(workspace, cell),
        }
    }
}

fn let_go(workspace: &mut Workspace) {
    stage::unpick(workspace);
    match workspace.mode() {
        Mode::Draw(Tool::Select(_)) => workspace.enter(Mode::Draw(Tool::Select(Selection::default()))),
        Mode::Draw(_) => workspace.enter(Mode::Draw(Tool::PENCIL)),
        _ => {}
    }
}

fn move_selection(workspace: &mut Workspace, down: isize, right: isize) {
    let size = workspace.board().size();
    let moved =
        workspace.screen().selection().map(|cell| workspace.board().neighbor(cell, (down, right)).unwrap_or(cell));
    select(workspace, moved.unwrap_or((size.rows / 2, size.cols / 2)));
}

fn select(workspace: &mut Workspace, cell: Cell) {
    if matches!(workspace.screen().parts().click, Click::AskState) {
        workspace.set_mode(Mode::CellState);
    }
    workspace.screen_mut().view.selection = Some(cell);
    workspace.messages.set_reply(None);
}

/// Overlays give way to modes that write in the cells, so switching one on ends those modes.
fn toggle_overlay(workspace: &mut Workspace, which: fn(&mut Overlays) -> &mut bool) {
    *which(&mut workspace.screen_mut().view.overlays) ^= true;
    if workspace.screen().scene().layer.hides_overlays() {
        workspace.set_mode(Mode::AliveNeighbors);
    }
}

/// Counts a large board once it stands still.
pub(in crate::document) fn watch_count(workspace: &mut Workspace) {
    let is_pending = matches!(workspace.mode(), Mode::Communities(CommunityCount::Pending));
    if is_pending
        && !workspace.playback.is_playing()
        && !workspace.jobs.is_running(|task| task.needs_same_board() || task == Task::Open)
    {
        let board = Arc::clone(&workspace.state().board);
        workspace.jobs.start(Task::Count, "Counting communities", move |progress| {
            let count = CommunityCount::of(&board, progress)?;
            Ok(move |workspace: &mut Workspace| workspace.screen_mut().view.mode = Mode::Communities(count))
        });
    }
}

/// Goes to that generation, and holds the student's answer against it.
pub(super) fn compare(workspace: &mut Workspace, generation: u64, theirs: Theirs) {
    workspace.playback.pause();
    // An earlier verdict must not pass for this one's, should this one fail.
    workspace.enter(Mode::Idle);
    let start = State::start_of(Arc::clone(&workspace.state().run));
    if start.generation > 0 {
        return workspace.fail(format!(
            "The board or its edges were changed at generation {}, which your program did not do. Press Reset, make any change there, and compare again.",
            start.generation
        ));
    }
    workspace.jobs.start(Task::Compare, "Comparing", move |progress| {
        let compared = Compared::new(&start.board, generation, theirs, progress)?;
        Ok(move |workspace: &mut Workspace| match compared {
            Ok(compared) => {
                let state = start.later(compared.comparison.expected.clone(), generation);
                workspace.commit(|history| history.visit(state), None);
                workspace.messages.set_notice(None);
                workspace.enter(Mode::Compare(Arc::new(compared)));
            }
            Err(error) => workspace.fail(error),
        })
    });
}

pub(super) fn watch_fate(workspace: &mut Workspace) {
    if !workspace.screen().is_stroking()
        && workspace.screen().game.fate_search.searches_unasked(workspace.state())
        && !workspace.jobs.is_running(is_search)
    {
        search_fate(workspace, Task::QuietFate);
    }
}

fn search_fate(workspace: &mut Workspace, task: Task) {
    let start = workspace.screen().game.fate_search.next_search_from(workspace.state());
    workspace.jobs.start(task, "Looking for the end", move |progress| {
        let found = fate(&start.board, DEFAULT_LIMIT, progress)?;
        Ok(move |workspace: &mut Workspace| {
            workspace.screen_mut().game.fate_search.note_search(start.generation, found)
        })
    });
}
