//! What is known about how a game ends.

use std::sync::{Arc, Weak};

use super::history::Run;
use crate::core::{DEFAULT_LIMIT, Fate};
use crate::document::State;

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
pub(super) struct FateSearch {
    run: Weak<Run>,
    /// Where the latest search started.
    searched_at: Option<u128>,
    /// The earliest end seen.
    known: Option<(Fate, u128)>,
}

impl FateSearch {
    pub(super) fn of(state: &State) -> Self {
        Self { run: Arc::downgrade(&state.run), searched_at: None, known: None }
    }

    pub(super) fn is_about(&self, state: &State) -> bool {
        self.run.as_ptr() == Arc::as_ptr(&state.run)
    }

    pub(super) fn ending(&self, now: &State, is_searching: bool) -> Ending {
        match (self.known, self.searched_at) {
            (Some((fate, start)), _) => Ending::Known(fate, start),
            _ if is_searching || self.searches_unasked(now) => Ending::Searching,
            (None, Some(at)) if !self.wants_search(now.generation) => Ending::NotBy(at + u128::from(DEFAULT_LIMIT)),
            _ => Ending::NotSearched,
        }
    }

    pub(super) fn searches_unasked(&self, now: &State) -> bool {
        now.board.size().cells() <= SEARCHED_UNASKED_CELLS && self.wants_search(now.generation)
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

    /// The first search starts where the run does, so that it finds the earliest end.
    pub(super) fn next_search_from(&self, now: &State) -> State {
        match self.searched_at {
            None => State::start_of(Arc::clone(&now.run)),
            Some(_) => now.clone(),
        }
    }

    pub(super) fn note_search(&mut self, start: u128, found: Option<Fate>) {
        self.searched_at = Some(start);
        let ends = [self.known, found.map(|fate| (fate, start))];
        self.known = ends.into_iter().flatten().min_by_key(|&(fate, start)| start + u128::from(fate.begins()));
    }
}
