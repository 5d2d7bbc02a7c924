//! Questions about the board: the Driver's own, the walkthrough, and comparing.

use std::sync::Arc;

use super::history::State;
use super::job::Task;
use super::{Answer, Compared, Document, Mode, SMALL_BOARD_CELLS, Theirs};
use crate::builtin::stamps::STAMPS;

use crate::check::comparison::Comparison;
use crate::core::communities::Communities;
use crate::core::progress::stage;
use crate::core::union_find::Strategy;
use crate::core::walkthrough::Walkthrough;
use crate::core::{Board, Cancelled, Cell, DEFAULT_LIMIT, Progress, count_communities, unwatched};
use crate::explain::{answers, counted, steps};
use crate::formats::scene::Overlays;
use crate::formats::{self, LoadError, LoadOptions};

/// Coloring takes several bytes for each live cell; counting alone takes almost none.
const COLORED_CELLS: usize = 1 << 24;

impl Document {
    /// The answer line: the latest reply, or else what the mode asks for.
    pub(crate) fn answer(&self) -> Answer {
        const PICK: &str = "Click one, or move with the arrow keys.";
        self.reply.clone().unwrap_or_else(|| match &self.mode {
            Mode::Look => Answer::new("Ask a question with the buttons above.", ""),
            Mode::CellState => Answer::new("Pick a cell to see its state.", PICK),
            Mode::AliveNeighbors => Answer::new("Pick a cell to count its neighbors.", PICK),
            Mode::Communities(_) => Answer::new("Pick a cell to see its community.", PICK),
            Mode::Walkthrough(walkthrough) => {
                let (headline, detail) = steps::describe(walkthrough.now(), walkthrough.strategy());
                Answer { headline, detail }
            }
            Mode::Compare(compared) => match compared.notes.first() {
                Some(note) => Answer::new(
                    "Your file's form is not quite right.",
                    format!("{note}. {}", compared.comparison.verdict()),
                ),
                None if compared.comparison.has_wrong_cells() => Answer::new(
                    compared.comparison.verdict(),
                    "The right board is shown. Click a marked cell to see why.",
                ),
                None => Answer::new(compared.comparison.verdict(), ""),
            },
            Mode::Draw => {
                Answer::new("Click or drag to draw.", "Start on a live cell to erase. Enter toggles the selected cell.")
            }
            Mode::Stamp { index, .. } => {
                Answer::new(format!("Click to stamp: {}.", STAMPS[*index].name), "Enter stamps at the selected cell.")
            }
        })
    }

    pub(super) fn ask_about_cells(&mut self, mode: Mode) {
        self.set_mode(mode);
        self.selection.into_iter().for_each(|cell| self.select(cell));
    }

    pub(super) fn tell_is_alive(&mut self) {
        self.playback.pause();
        self.say(answers::is_alive(self.state().population), "");
    }

    pub(super) fn click(&mut self, cell: Cell) {
        match &self.mode {
            _ if !self.board().contains(cell) => {}
            Mode::Draw => {
                self.begin_stroke(cell);
                self.stroke = None;
            }
            Mode::Stamp { cells, .. } => self.stamp(&Arc::clone(cells), cell),
            _ => self.select(cell),
        }
    }

    pub(super) fn move_selection(&mut self, down: isize, right: isize) {
        let size = self.board().size();
        let moved = self.selection.map(|cell| self.board().neighbor(cell, (down, right)).unwrap_or(cell));
        self.select(moved.unwrap_or((size.rows / 2, size.cols / 2)));
    }

    pub(super) fn select(&mut self, cell: Cell) {
        self.selection = Some(cell);
        let board = self.board();
        let state = answers::cell_state(board, cell);
        self.reply = Some(match &self.mode {
            Mode::AliveNeighbors => {
                let now = answers::state_word(board.cell_state(cell));
                Answer::new(
                    answers::alive_neighbors(board, cell),
                    format!("It is {now} now. {}", answers::rule(board.outcome(cell))),
                )
            }
            Mode::Communities(Some(communities)) => match communities.number_at(cell) {
                Some(number) => {
                    let community = communities.list()[number - 1];
                    let (size, root) = (counted(community.size, "cell", "cells"), community.root);
                    let detail =
                        format!("It has {size}. Its root is {root}, the id of cell {:?}.", board.cell_of(root));
                    Answer::new(
                        format!("Cell {cell:?} is in community {number} of {}.", communities.list().len()),
                        detail,
                    )
                }
                None => Answer::new(state, "A dead cell is in no community."),
            },
            Mode::Walkthrough(walkthrough) => {
                let id = board.id(cell);
                Answer::new(
                    state,
                    format!("Its id is {id}, and at this step its parent is {}.", walkthrough.now().forest.parent(id)),
                )
            }
            Mode::Compare(compared) => compared.comparison.explain_cell(cell),
            _ => Answer::new(state, ""),
        });
    }

    pub(super) fn leave_mode(&mut self) {
        self.selection = None;
        self.set_mode(Mode::Look);
    }

    /// Overlays give way to modes that write in the cells, so switching one on ends those modes.
    pub(super) fn toggle_overlay(&mut self, which: fn(&mut Overlays) -> &mut bool) {
        *which(&mut self.overlays) ^= true;
        if matches!(self.mode, Mode::Communities(_) | Mode::Walkthrough(_) | Mode::Compare(_)) {
            self.ask_about_cells(Mode::AliveNeighbors);
        }
    }

    /// After a change of board, drops whatever the mode knew about the old one.
    pub(super) fn renew_mode(&mut self) {
        if matches!(self.mode, Mode::Communities(_) | Mode::Walkthrough(_))
            && self.board().size().cells() <= SMALL_BOARD_CELLS
        {
            self.mode = Mode::Communities(Communities::of(self.board(), &unwatched).ok().map(Arc::new));
        } else if matches!(self.mode, Mode::Communities(_) | Mode::Compare(_)) {
            self.mode = Mode::Look;
        }
    }

    pub(super) fn count_communities(&mut self) {
        self.count_and_add(String::new());
    }

    /// Counts the communities, and puts this remark under the answer.
    fn count_and_add(&mut self, remark: String) {
        self.playback.pause();
        self.cancel(|task| task == Task::Step);
        let board = Arc::clone(&self.state().board);
        self.start_job(Task::Count, "Counting communities", move |progress| {
            let map = (board.size().cells() <= COLORED_CELLS).then(|| Communities::of(&board, progress)).transpose()?;
            let count = map.as_ref().map_or_else(|| count_communities(&board, progress), |map| Ok(map.list().len()))?;
            Ok(move |document: &mut Self| {
                document.selection = None;
                document.set_mode(Mode::Communities(map.map(Arc::new)));
                document.say(answers::communities(count), remark);
            })
        });
    }

    pub(super) fn toggle_walkthrough(&mut self) {
        if matches!(self.mode, Mode::Walkthrough(_)) {
            self.count_communities();
        } else if Walkthrough::suits(self.board()) {
            self.selection = None;
            self.set_mode(Mode::Walkthrough(Box::new(Walkthrough::new(self.board()))));
        } else {
            let most = Walkthrough::MAX_SIDE;
            self.count_and_add(format!(
                "This board is too large to show step by step; that takes at most {most} rows and {most} columns."
            ));
        }
    }

    pub(super) fn switch_walkthrough(&mut self, switch: fn(&mut Strategy, &mut bool)) {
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
        let Mode::Walkthrough(walkthrough) = &mut self.mode else { return false };
        change(walkthrough);
        (self.reply, self.selection) = (None, None);
        true
    }

    /// Goes to that generation, and holds the student's answer against it.
    pub(super) fn compare(&mut self, generation: u64, theirs: Theirs) {
        self.playback.pause();
        // An earlier verdict must not pass for this one's, should this one fail.
        self.leave_mode();
        let start = State::start_of(Arc::clone(&self.state().run));
        if start.generation > 0 {
            return self.fail(format!(
                "The board or its edges were changed at generation {}, which your program did not do. Press Reset, make any change there, and compare again.",
                start.generation
            ));
        }
        self.start_job(Task::Compare, "Comparing", move |progress| {
            let compared = compare(&start.board, generation, theirs, progress)?;
            let compared = compared.map(|(board, comparison)| (start.later(board, generation), comparison));
            Ok(move |document: &mut Self| match compared {
                Ok((state, comparison)) => {
                    document.commit(|history| history.visit(state), None);
                    (document.selection, document.notice) = (None, None);
                    document.set_mode(Mode::Compare(Arc::new(comparison)));
                }
                Err(error) => document.fail(error),
            })
        });
    }
}

/// The right board `generations` after `start`, and how the student's answer differs.
fn compare(
    start: &Board,
    generations: u64,
    theirs: Theirs,
    progress: Progress<'_>,
) -> Result<Result<(Board, Compared), LoadError>, Cancelled> {
    let (first, second) = (stage(progress, 0, 2), stage(progress, 1, 2));

    let options = LoadOptions::for_answer(start.size());
    let loaded = match theirs {
        Theirs::File(path) => formats::load(&path, &options, &first),
        Theirs::Text(text) => formats::load_bytes("The pasted text", text.as_bytes(), &options, &first),
        Theirs::Count(count) => {
            let comparison = Comparison::of_counts(start, generations, count, progress)?;
            return Ok(Ok((comparison.expected.clone(), Compared { comparison, notes: Vec::new() })));
        }
    };
    let loaded = match loaded {
        Ok(loaded) => loaded,
        Err(error) => return Ok(Err(error)),
    };
    let comparison = Comparison::of_boards(start, generations, &loaded.board, DEFAULT_LIMIT, &second)?;
    Ok(Ok((comparison.expected.clone(), Compared { comparison, notes: loaded.warnings })))
}
