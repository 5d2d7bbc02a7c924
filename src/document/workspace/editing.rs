//! Changing the board by hand. Each change is one step to undo.

use std::sync::Arc;

use crate::core::{Board, Cell, Edges, Size};
use crate::document::{History, Mode, Task, Tools, Workspace};
use crate::explain::{Answer, answers, counted};

/// A stroke toggles its first cell, and draws or erases to match. A stamp is an index, or `None` for the pencil.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum EditCommand {
    ToggleDraw,
    BeginStroke(Cell),
    ContinueStroke { from: Cell, to: Cell },
    EndStroke,
    ChooseStamp(Option<usize>),
    RotateStamp,
    FlipStamp,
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

impl Workspace {
    pub(in crate::document) fn change(&mut self, command: EditCommand) {
        match command {
            EditCommand::ToggleDraw if self.mode().edits() => self.set_mode(Mode::Idle),
            EditCommand::ToggleDraw => self.enter(Mode::Draw(Tools::default())),
            EditCommand::BeginStroke(cell) => self.begin_stroke(cell),
            EditCommand::ContinueStroke { from, to } => self.continue_stroke(from, to),
            EditCommand::EndStroke => {}
            EditCommand::ChooseStamp(index) => self.set_mode(Mode::Draw(Tools::with_stamp(index))),
            EditCommand::RotateStamp => self.turn_stamp(Board::rotated),
            EditCommand::FlipStamp => self.turn_stamp(Board::flipped),
            EditCommand::Clear => {
                self.edit(self.board().cleared(), Some(Answer::new("Cleared the board.", "Undo brings it back.")))
            }
            EditCommand::Fill(soup) => self.fill(soup),
            EditCommand::Resize(size) => self.resize(size),
            EditCommand::SwitchEdges => self.switch_edges(),
            EditCommand::Undo => self.retrace(History::can_undo, History::undo, "Undone.", "undo"),
            EditCommand::Redo => self.retrace(History::can_redo, History::redo, "Redone.", "redo"),
        }
    }

    fn edit(&mut self, board: Board, reply: Option<Answer>) {
        self.playback.pause();
        let state = self.state().changed_to(board, true);
        self.commit(|history| history.branch(state), reply);
    }

    pub(super) fn tools(&mut self) -> Option<&mut Tools> {
        if let Mode::Draw(tools) = &mut self.screen.view.mode { Some(tools) } else { None }
    }

    pub(super) fn toggle_cell(&mut self, cell: Cell) {
        let mut board = self.board().clone();
        board.set(cell, !board.cell_state(cell));
        self.edit(board, None);
    }

    fn begin_stroke(&mut self, cell: Cell) {
        if self.board().contains(cell) && self.mode().edits() {
            self.toggle_cell(cell);
            self.set_stroke(Some(self.board().cell_state(cell)));
        }
    }

    pub(in crate::document) fn set_stroke(&mut self, stroke: Option<bool>) {
        if let Some(tools) = self.tools() {
            tools.stroke = stroke;
        }
    }

    pub(crate) fn is_stroking(&self) -> bool {
        matches!(self.mode(), Mode::Draw(Tools { stroke: Some(_), .. }))
    }

    fn continue_stroke(&mut self, from: Cell, to: Cell) {
        let Some(alive) = self.tools().and_then(|tools| tools.stroke) else { return };
        if self.board().contains(from) && self.board().contains(to) {
            self.commit(|history| history.amend(|state| state.with_line(from, to, alive)), None);
        }
    }

    fn turn_stamp(&mut self, turn: fn(&Board) -> Board) {
        match self.tools().and_then(|tools| tools.stamp.as_mut()) {
            Some(stamp) => stamp.cells = Arc::new(turn(&stamp.cells)),
            None => self.say("Choose a pattern first.", "Draw shows the patterns."),
        }
    }

    pub(super) fn stamp(&mut self, pattern: &Board, center: Cell) {
        let Some(cells) = self.board().stamp_cells(pattern, center) else {
            let advice = format!("It needs {}. The button below makes room.", pattern.size());
            return self.say("The pattern is larger than the board.", advice);
        };
        let mut board = self.board().clone();
        for cell in cells {
            board.set(cell, true);
        }
        self.edit(board, None);
    }

    /// The size to enlarge the board to, if the chosen stamp does not fit. It leaves the pattern room to move.
    pub(crate) fn size_for_stamp(&self) -> Option<Size> {
        let Mode::Draw(Tools { stamp: Some(stamp), .. }) = self.mode() else { return None };
        let (size, needed) = (self.board().size(), stamp.cells.size());
        let margin = (needed.rows.max(needed.cols) / 2).max(4);
        (!size.holds(needed)).then(|| size.grown_to_hold(Size::new(needed.rows + margin, needed.cols + margin)))
    }

    fn fill(&mut self, soup: Soup) {
        self.playback.pause();
        let (size, edges) = (self.board().size(), self.board().edges());
        self.jobs.start(Task::Edit, "Filling the board", move |_| {
            let filled = Board::random(size, edges, soup.density, soup.seed);
            Ok(move |workspace: &mut Self| match filled {
                Ok(board) => workspace.edit(board, Some(Answer::new("Filled the board at random.", soup.to_string()))),
                Err(error) => workspace.fail(error),
            })
        });
    }

    fn resize(&mut self, size: Size) {
        let board = match self.board().resized(size) {
            Ok(board) => board,
            Err(error) => return self.fail(error),
        };
        let detail = match self.state().population - board.population() {
            0 => "Every cell kept its row and column.".to_owned(),
            lost => {
                format!("{} did not fit. Undo brings the old board back.", counted(lost, "live cell", "live cells"))
            }
        };
        self.edit(board, Some(Answer::new(format!("Resized to {}.", answers::size(size)), detail)));
    }

    fn switch_edges(&mut self) {
        let edges = self.board().edges().other();
        let reply = match edges {
            Edges::Wrap => {
                Answer::new("The edges now wrap.", "Each side touches the opposite side, and so do the corners.")
            }
            Edges::Dead => {
                Answer::new("The edges are now dead.", "Everything outside the board counts as a dead cell.")
            }
        };
        // Other edges are no drawing, but a drawing that is not yet saved takes them along.
        let now = self.state();
        let latest = self.screen.game.drawings().last();
        let is_drawing = latest.is_some_and(|last| last.generation == now.generation && !self.saved.has(last));
        let state = now.changed_to(self.board().clone().with_edges(edges), is_drawing);
        self.commit(|history| history.branch(state), Some(reply));
    }

    fn retrace(&mut self, is_possible: fn(&History) -> bool, step: fn(&mut History), done: &str, verb: &str) {
        self.playback.pause();
        if !is_possible(self.history()) {
            return self.say(format!("There is nothing to {verb}."), "");
        }
        self.commit(step, Some(Answer::plain(done)));
    }
}
