//! Changing the board by hand. Each change is one step to undo.

use super::{selecting, stamping};
use crate::core::edit::Turn;
use crate::core::{Board, Cell, Edges, Size, Walkthrough};
use crate::document::{History, Mode, SelectCommand, ShowHow, Task, Tool, Workspace};
use crate::explain::{Answer, answers, counted};

/// A stroke toggles its first cell, and draws or erases to match. A stamp is an index, or `None` for the pencil.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum EditCommand {
    ToggleDraw,
    BeginStroke(Cell),
    ContinueStroke {
        from: Cell,
        to: Cell,
    },
    EndStroke,
    ChooseStamp(Option<usize>),
    /// Turns the stamp or the selection.
    Turn(Turn),
    /// Gives the board the size and the edges that the stamp needs.
    MakeRoom,
    Selection(SelectCommand),
    Clear,
    Fill(Soup),
    Resize(Size),
    SwitchEdges,
    Undo,
    Redo,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Soup {
    pub(crate) density: f64,
    pub(crate) seed: u64,
}

impl std::fmt::Display for Soup {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Density {:.0}%, seed {}.", self.density * 100.0, self.seed)
    }
}

pub(in crate::document) fn carry_out(workspace: &mut Workspace, command: EditCommand) {
    let is_own_unions = workspace.mode().show_how().is_some_and(ShowHow::is_own);
    match command {
        EditCommand::ToggleDraw if workspace.mode().edits() => workspace.set_mode(Mode::Idle),
        EditCommand::ToggleDraw => workspace.enter(Mode::Draw(Tool::PENCIL)),
        EditCommand::BeginStroke(cell) => begin_stroke(workspace, cell),
        EditCommand::ContinueStroke { from, to } => continue_stroke(workspace, from, to),
        EditCommand::EndStroke => {}
        EditCommand::ChooseStamp(index) => workspace.set_mode(Mode::Draw(index.map_or(Tool::PENCIL, Tool::stamp))),
        EditCommand::Turn(turn) => match workspace.mode().region() {
            Some(region) => selecting::turn(workspace, region, turn),
            None => stamping::turn(workspace, turn),
        },
        EditCommand::MakeRoom => stamping::make_room(workspace),
        EditCommand::Selection(command) => selecting::carry_out(workspace, command),
        EditCommand::Clear => edit(
            workspace,
            workspace.board().cleared(),
            Some(Answer::new("Cleared the board.", "Undo brings it back.")),
        ),
        EditCommand::Fill(soup) => fill(workspace, soup),
        EditCommand::Resize(size) => resize(workspace, size),
        EditCommand::SwitchEdges => switch_edges(workspace),
        EditCommand::Undo if is_own_unions => _ = workspace.walk(Walkthrough::back),
        EditCommand::Redo if is_own_unions => _ = workspace.walk(Walkthrough::forward),
        EditCommand::Undo => retrace(workspace, History::can_undo, History::undo, "Undone.", "undo"),
        EditCommand::Redo => retrace(workspace, History::can_redo, History::redo, "Redone.", "redo"),
    }
}

pub(super) fn edit(workspace: &mut Workspace, board: Board, reply: Option<Answer>) {
    workspace.playback.pause();
    let state = workspace.state().changed_to(board, true);
    workspace.commit(|history| history.branch(state), reply);
}

pub(super) fn toggle_cell(workspace: &mut Workspace, cell: Cell) {
    let mut board = workspace.board().clone();
    board.set(cell, !board.cell_state(cell));
    edit(workspace, board, None);
}

fn begin_stroke(workspace: &mut Workspace, cell: Cell) {
    if workspace.board().contains(cell) && matches!(workspace.mode(), Mode::Draw(Tool::Pencil { .. })) {
        toggle_cell(workspace, cell);
        let is_alive = workspace.board().cell_state(cell);
        workspace.screen_mut().set_stroke(Some(is_alive));
    }
}

fn continue_stroke(workspace: &mut Workspace, from: Cell, to: Cell) {
    let Some(alive) = workspace.screen().stroke() else { return };
    if workspace.board().contains(from) && workspace.board().contains(to) {
        workspace.commit(|history| history.amend(|state| state.with_line(from, to, alive)), None);
    }
}

fn fill(workspace: &mut Workspace, soup: Soup) {
    workspace.playback.pause();
    let (size, edges) = (workspace.board().size(), workspace.board().edges());
    workspace.jobs.start(Task::Edit, "Filling the board", move |_| {
        let filled = Board::random(size, edges, soup.density, soup.seed);
        Ok(move |workspace: &mut Workspace| match filled {
            Ok(board) => edit(workspace, board, Some(Answer::new("Filled the board at random.", soup.to_string()))),
            Err(error) => workspace.fail(error),
        })
    });
}

fn resize(workspace: &mut Workspace, size: Size) {
    let board = match workspace.board().resized(size) {
        Ok(board) => board,
        Err(error) => return workspace.fail(error),
    };
    let detail = match workspace.state().population - board.population() {
        0 => "Every cell kept its row and column.".to_owned(),
        lost => {
            format!("{} did not fit. Undo brings the old board back.", counted(lost, "live cell", "live cells"))
        }
    };
    edit(workspace, board, Some(Answer::new(format!("Resized to {}.", answers::size(size)), detail)));
}

fn switch_edges(workspace: &mut Workspace) {
    let edges = workspace.board().edges().other();
    let reply = match edges {
        Edges::Wrap => {
            Answer::new("The edges now wrap.", "Each side touches the opposite side, and so do the corners.")
        }
        Edges::Dead => Answer::new("The edges are now dead.", "Everything outside the board counts as a dead cell."),
    };
    // Other edges are no drawing, but a drawing that is not yet saved takes them along.
    let now = workspace.state();
    let latest = workspace.screen().game.drawings().last();
    let is_drawing = latest.is_some_and(|last| last.generation == now.generation && !workspace.guard.is_saved(last));
    let state = now.changed_to(workspace.board().clone().with_edges(edges), is_drawing);
    workspace.commit(|history| history.branch(state), Some(reply));
}

fn retrace(
    workspace: &mut Workspace,
    is_possible: fn(&History) -> bool,
    step: fn(&mut History),
    done: &str,
    verb: &str,
) {
    workspace.playback.pause();
    if !is_possible(workspace.screen().history()) {
        return workspace.say(format!("There is nothing to {verb}."), "");
    }
    workspace.commit(step, Some(Answer::plain(done)));
}
