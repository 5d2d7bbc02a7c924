//! Changing the board by hand. Each change is one step to undo.

use std::sync::Arc;

use super::history::{Drawing, History, Run, State};
use super::job::Task;
use super::{Answer, Document, Mode, Soup};
use crate::builtin::stamps::STAMPS;
use crate::core::{Board, Cell, Edges, Size};
use crate::explain::counted;

impl Document {
    pub(crate) fn unsaved_drawing(&self) -> Option<&Arc<Board>> {
        self.state().run.unsaved_drawing().map(|drawing| &drawing.board)
    }

    /// Whether the board on screen follows from the opened one with no edit in between.
    pub(crate) fn is_unedited(&self) -> bool {
        Arc::ptr_eq(&self.state().run.board, &self.source.board)
    }

    /// A run that starts with this board, at the current generation.
    fn run_from(&self, board: Arc<Board>, drawing: Option<Arc<Drawing>>) -> State {
        let State { run, generation, .. } = self.state();
        State::start_of(Run {
            generation: *generation,
            from_zero: (*generation > 0).then(|| Arc::clone(run.from_zero.as_ref().unwrap_or(run))),
            drawing,
            board,
        })
    }

    fn run_from_drawing(&self, board: Board) -> State {
        let board = Arc::new(board);
        self.run_from(Arc::clone(&board), Some(Drawing::unsaved(board)))
    }

    fn edit(&mut self, board: Board, reply: Option<Answer>) {
        self.playback.pause();
        let state = self.run_from_drawing(board);
        self.commit(|history| history.branch(state), reply);
    }

    pub(super) fn begin_stroke(&mut self, cell: Cell) {
        if self.board().contains(cell) {
            let (mut board, alive) = (self.board().clone(), !self.board().cell_state(cell));
            board.set(cell, alive);
            self.edit(board, None);
            self.stroke = Some(alive);
        }
    }

    pub(super) fn continue_stroke(&mut self, from: Cell, to: Cell) {
        let Some(alive) = self.stroke.filter(|_| self.board().contains(from) && self.board().contains(to)) else {
            return;
        };
        let mut board = self.board().clone();
        board.draw_line(from, to, alive);
        let state = self.run_from_drawing(board);
        self.commit(|history| history.amend(state), None);
    }

    pub(super) fn choose_stamp(&mut self, index: Option<usize>) {
        self.set_mode(
            index.map_or(Mode::Draw, |index| Mode::Stamp { index, cells: Arc::new(STAMPS[index].cells.clone()) }),
        );
    }

    pub(super) fn turn_stamp(&mut self, turn: fn(&Board) -> Board) {
        match &mut self.mode {
            Mode::Stamp { cells, .. } => *cells = Arc::new(turn(cells)),
            _ => self.say("Choose a pattern first.", "Draw shows the patterns."),
        }
    }

    pub(super) fn stamp(&mut self, pattern: &Board, center: Cell) {
        let Some(cells) = self.board().stamp_cells(pattern, center) else {
            return self.say(
                "The pattern is larger than the board.",
                format!("It needs {}. Resize makes room.", pattern.size()),
            );
        };
        let mut board = self.board().clone();
        cells.into_iter().for_each(|cell| board.set(cell, true));
        self.edit(board, None);
    }

    pub(super) fn clear(&mut self) {
        self.edit(self.board().cleared(), Some(Answer::new("Cleared the board.", "Undo brings it back.")));
    }

    pub(super) fn fill(&mut self, soup: Soup) {
        self.playback.pause();
        let (size, edges) = (self.board().size(), self.board().edges());
        self.start_job(Task::Edit, "Filling the board", move |_| {
            let filled = Board::random(size, edges, soup.density, soup.seed);
            Ok(move |document: &mut Self| match filled {
                Ok(board) => document.edit(board, Some(Answer::new("Filled the board at random.", soup.to_string()))),
                Err(error) => document.fail(error),
            })
        });
    }

    pub(super) fn resize(&mut self, size: Size) {
        match self.board().resized(size) {
            Ok(board) => {
                let detail = match self.state().population - board.population() {
                    0 => "Every cell kept its row and column.".to_owned(),
                    lost => format!(
                        "{} did not fit. Undo brings the old board back.",
                        counted(lost, "live cell", "live cells")
                    ),
                };
                self.edit(board, Some(Answer::new(format!("Resized to {size}."), detail)));
            }
            Err(error) => self.fail(error),
        }
    }

    pub(super) fn switch_edges(&mut self) {
        let edges = self.board().edges().other();
        let reply = match edges {
            Edges::Wrap => {
                Answer::new("The edges now wrap.", "Each side touches the opposite side, and so do the corners.")
            }
            Edges::Dead => {
                Answer::new("The edges are now dead.", "Everything outside the board counts as a dead cell.")
            }
        };
        let board = Arc::new(self.board().clone().with_edges(edges));
        let drawing =
            self.unsaved_drawing().map(|drawn| Drawing::unsaved(Arc::new(Board::clone(drawn).with_edges(edges))));
        let state = self.run_from(board, drawing);
        self.commit(|history| history.branch(state), Some(reply));
    }

    pub(super) fn undo(&mut self) {
        self.retrace(self.history.can_undo(), History::undo, ["Undone.", "There is nothing to undo."]);
    }

    pub(super) fn redo(&mut self) {
        self.retrace(self.history.can_redo(), History::redo, ["Redone.", "There is nothing to redo."]);
    }

    fn retrace(&mut self, is_possible: bool, step: fn(&mut History), [done, impossible]: [&str; 2]) {
        self.playback.pause();
        if is_possible {
            self.commit(step, None);
        }
        self.say(if is_possible { done } else { impossible }, "");
    }
}

impl std::fmt::Display for Soup {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Density {:.0}%, seed {}.", self.density * 100.0, self.seed)
    }
}
