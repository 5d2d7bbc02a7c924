//! How the open game ends, worked out in the background.

use std::sync::Arc;

use super::Document;
use super::history::{Run, State};
use super::job::Task;
use crate::core::{DEFAULT_LIMIT, Fate, fate};

/// A larger board can keep the processor busy for minutes, so its search waits to be asked for.
const SEARCHED_UNASKED_CELLS: usize = 1 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    NotSearched,
    Searching,
    /// No end comes by this generation.
    NotBy(u128),
    /// The fate of the board at that generation.
    Known(Fate, u128),
}

/// What is known about the end of one run.
pub(super) struct Outlook {
    run: Arc<Run>,
    /// Where the latest search started.
    searched_at: Option<u128>,
    /// The earliest end seen.
    known: Option<(Fate, u128)>,
}

impl Outlook {
    pub(super) fn of(state: &State) -> Self {
        Self { run: Arc::clone(&state.run), searched_at: None, known: None }
    }

    /// Whether a search from this generation could tell more.
    fn wants_search(&self, generation: u128) -> bool {
        match (self.searched_at, self.known) {
            (None, _) => true,
            (Some(at), None) => generation >= at + u128::from(DEFAULT_LIMIT / 2),
            // A search that began inside the final loop cannot tell when the loop began.
            (Some(at), Some((fate, start))) => fate.begins() == 0 && generation < start.min(at),
        }
    }
}

fn is_search(task: Task) -> bool {
    matches!(task, Task::Fate | Task::QuietFate)
}

impl Document {
    pub(crate) fn ending(&self) -> Ending {
        match (self.outlook.known, self.outlook.searched_at) {
            (Some((fate, start)), _) => Ending::Known(fate, start),
            _ if self.is_running(is_search) => Ending::Searching,
            (None, Some(at)) if !self.outlook.wants_search(self.state().generation) => {
                Ending::NotBy(at + u128::from(DEFAULT_LIMIT))
            }
            _ if self.searches_unasked() => Ending::Searching,
            _ => Ending::NotSearched,
        }
    }

    fn searches_unasked(&self) -> bool {
        self.board().size().cells() <= SEARCHED_UNASKED_CELLS
    }

    pub(super) fn renew_outlook(&mut self) {
        if !Arc::ptr_eq(&self.outlook.run, &self.state().run) {
            self.outlook = Outlook::of(self.state());
            self.cancel(is_search);
        }
    }

    pub(super) fn watch_fate(&mut self) {
        let is_worthwhile =
            self.searches_unasked() && self.stroke.is_none() && self.outlook.wants_search(self.state().generation);
        if is_worthwhile && !self.is_running(is_search) {
            self.search_fate(Task::QuietFate);
        }
    }

    pub(super) fn search_fate(&mut self, task: Task) {
        let (run, state) = (&self.outlook.run, self.state());
        let (board, start) = match self.outlook.searched_at {
            None => (Arc::clone(&run.board), run.generation),
            Some(_) => (Arc::clone(&state.board), state.generation),
        };
        self.start_job(task, "Looking for the end", move |progress| {
            let found = fate(&board, DEFAULT_LIMIT, progress)?.map(|fate| (fate, start));
            Ok(move |document: &mut Self| {
                let outlook = &mut document.outlook;
                outlook.searched_at = Some(start);
                outlook.known = outlook
                    .known
                    .into_iter()
                    .chain(found)
                    .min_by_key(|&(fate, start)| start + u128::from(fate.begins()));
            })
        });
    }
}
