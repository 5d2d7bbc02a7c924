//! Stamping a built-in or pasted pattern onto the board, and making room for one.

use std::sync::Arc;

use super::editing::edit;
use crate::builtin::stamps::STAMPS;
use crate::core::edit::Turn;
use crate::core::{Board, Cell, Edges, Size};
use crate::document::{ChosenStamp, Mode, Notice, Screen, StampOrigin, Tool, Workspace};
use crate::explain::{Answer, answers};
use crate::formats::Loaded;

pub(super) fn stamp(workspace: &mut Workspace, pattern: &Board, center: Cell) {
    let Some(cells) = workspace.board().stamp_cells(pattern, center) else {
        let advice = format!("It needs {}. The button below makes room.", pattern.size());
        return workspace.say("The pattern is larger than the board.", advice);
    };
    let mut board = workspace.board().clone();
    for cell in cells {
        board.set(cell, true);
    }
    edit(workspace, board, None);
}

pub(super) fn turn(workspace: &mut Workspace, turn: Turn) {
    match &mut workspace.screen_mut().view.mode {
        Mode::Draw(Tool::Stamp(stamp)) => stamp.cells = Arc::new(stamp.cells.turned(turn)),
        _ => workspace.say("Choose a pattern first, or select some cells.", "Draw has both."),
    }
}

/// `cells` is the pasted board without its dead margins.
pub(super) fn take_up_pasted(workspace: &mut Workspace, loaded: Loaded, cells: Board) {
    workspace.messages.set_notice(Notice::of_warnings(&loaded.warnings));
    let stamp = ChosenStamp { origin: StampOrigin::Pasted(Arc::new(loaded)), cells: Arc::new(cells) };
    workspace.enter(Mode::Draw(Tool::Stamp(stamp)));
}

pub(super) fn make_room(workspace: &mut Workspace) {
    let Some((size, edges)) = workspace.screen().board_for_stamp() else { return };
    match workspace.board().resized(size) {
        Ok(board) => {
            let reply = Answer::new(
                "Now click to stamp it.",
                format!("The board has {}. Edges: {}.", answers::size(size), edges.name()),
            );
            edit(workspace, board.with_edges(edges), Some(reply));
        }
        Err(error) => workspace.fail(error),
    }
}

impl Screen {
    /// The board that the chosen stamp needs, if this one will not do. It leaves the pattern room to move.
    pub(crate) fn board_for_stamp(&self) -> Option<(Size, Edges)> {
        let Mode::Draw(Tool::Stamp(stamp)) = self.mode() else { return None };
        let (now, needed) = ((self.board().size(), self.board().edges()), stamp.cells.size());
        let margin = (needed.rows.max(needed.cols) / 2).max(4);
        let fits = now.0.holds(needed);
        let size =
            if fits { now.0 } else { now.0.grown_to_hold(Size::new(needed.rows + margin, needed.cols + margin)) };
        let edges = match &stamp.origin {
            StampOrigin::BuiltIn(index) if STAMPS[*index].needs_dead_edges() => Edges::Dead,
            StampOrigin::Pasted(loaded) if !fits => loaded.board.edges(),
            StampOrigin::BuiltIn(_) | StampOrigin::Pasted(_) => now.1,
        };
        Some((size, edges)).filter(|&wanted| wanted != now)
    }
}
