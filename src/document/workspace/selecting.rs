//! Selecting a rectangle, and moving, turning or erasing its cells. Each change is one step to undo.

use std::sync::Arc;

use super::{editing, saving};
use crate::core::edit::Turn;
use crate::core::{Board, Cell, Region};
use crate::document::modes::Lifted;
use crate::document::{Mode, Selection, Tool, Workspace};
use crate::explain::answers;
use crate::formats::Output;

/// Undo takes the selection along for so many boards.
const LONGEST_TRAIL: usize = 400;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum SelectCommand {
    /// Takes up the tool, with this selected.
    Select(Option<Region>),
    /// The smallest rectangle that holds every live cell, as in Golly.
    All,
    Move {
        down: isize,
        right: isize,
    },
    Erase,
    Cut,
}

pub(super) fn carry_out(workspace: &mut Workspace, command: SelectCommand) {
    match (command, workspace.mode().region()) {
        (SelectCommand::Select(region), _) => select(workspace, region, None),
        (SelectCommand::All, _) => select(workspace, workspace.board().live_region(), None),
        (_, None) => workspace.say("Nothing is selected.", "Press Draw, then Select, and drag over the cells."),
        (SelectCommand::Move { down, right }, Some(region)) => {
            let moved = region.moved(down, right, workspace.board().size());
            if moved != region {
                put_down(workspace, lift(workspace, region), region, moved);
            }
        }
        (SelectCommand::Erase, Some(region)) => erase(workspace, region),
        (SelectCommand::Cut, Some(region)) => {
            saving::copy(workspace, Output::Rle, "Cut");
            erase(workspace, region);
        }
    }
}

fn selection(workspace: &Workspace) -> Selection {
    if let Mode::Draw(Tool::Select(selection)) = workspace.mode() { selection.clone() } else { Selection::default() }
}

fn select(workspace: &mut Workspace, region: Option<Region>, anchor: Option<Cell>) {
    let region = region.filter(|region| workspace.board().contains(region.last()));
    let trail = selection(workspace).trail;
    workspace.enter(Mode::Draw(Tool::Select(Selection { region, anchor, lifted: None, trail })));
}

pub(super) fn set_corner(workspace: &mut Workspace, cell: Cell) {
    // The keyboard goes on from here to the opposite corner.
    let cursor = workspace.screen().selection().filter(|&cursor| cursor == cell);
    match selection(workspace).anchor {
        Some(anchor) => select(workspace, Some(Region::between(anchor, cell)), None),
        None => {
            select(workspace, None, Some(cell));
            workspace.screen_mut().view.selection = cursor;
        }
    }
}

/// The selected cells, without any that they have been moved over.
pub(super) fn selected_cells(workspace: &Workspace, region: Region) -> Arc<Board> {
    selection(workspace).lifted.map_or_else(|| Arc::new(workspace.board().part(region)), |lifted| lifted.cells)
}

fn lift(workspace: &Workspace, region: Region) -> Lifted {
    let under =
        selection(workspace).lifted.map_or_else(|| Arc::new(workspace.board().without(region)), |lifted| lifted.under);
    Lifted { cells: selected_cells(workspace, region), under }
}

pub(super) fn turn(workspace: &mut Workspace, region: Region, turn: Turn) {
    let lifted = lift(workspace, region);
    let cells = Arc::new(lifted.cells.turned(turn));
    match region.resized(cells.size(), workspace.board().size()) {
        Some(turned) => put_down(workspace, Lifted { cells, ..lifted }, region, turned),
        None => workspace
            .say("Turned, it would not fit on the board.", format!("It needs {}.", answers::size(cells.size()))),
    }
}

fn erase(workspace: &mut Workspace, region: Region) {
    let lifted = lift(workspace, region);
    put_down(workspace, Lifted { cells: Arc::new(lifted.cells.cleared()), ..lifted }, region, region);
    // What shows there now is what is selected.
    select(workspace, Some(region), None);
}

fn put_down(workspace: &mut Workspace, lifted: Lifted, from: Region, to: Region) {
    let mut trail = selection(workspace).trail;
    trail.push((Arc::downgrade(&workspace.state().board), from));
    let board = lifted.under.with_part(&lifted.cells, to.corner);
    if board != *workspace.board() {
        editing::edit(workspace, board, None);
    }
    trail.push((Arc::downgrade(&workspace.state().board), to));
    trail.drain(..trail.len().saturating_sub(LONGEST_TRAIL));
    workspace.set_mode(Mode::Draw(Tool::Select(Selection {
        region: Some(to),
        anchor: None,
        lifted: Some(lifted),
        trail,
    })));
}
