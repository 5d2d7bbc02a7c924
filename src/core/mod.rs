//! The board, the rule and the union-find. Knows nothing of files, text, time or windows.
//!
//! `rule`, `step`, `union_find` and `communities` are the handout, and each fits on a slide.

mod board;
mod communities;
pub(crate) mod edit;
pub(crate) mod fast;
mod fate;
pub(crate) mod progress;
mod region;
pub(crate) mod rule;
pub(crate) mod scan;
mod step;
#[cfg(test)]
pub(crate) mod testing;
pub(crate) mod union_find;
pub(crate) mod walkthrough;

pub use board::{Board, Cell, Edges, Size, SizeError};
pub(crate) use board::{
    DIRECTIONS, Direction, MAX_CELLS, MAX_SIDE, bits_at, has_life, set_bits, set_bits_at, set_run, wrapping_step,
};
pub(crate) use communities::communities;
pub use fast::advance::advance;
pub use fast::count::count_communities;
pub(crate) use fate::{DEFAULT_LIMIT, Fate, fate};
pub(crate) use progress::stage;
pub use progress::{Cancelled, Progress, unwatched};
pub(crate) use region::Region;
pub(crate) use rule::Outcome;
pub(crate) use step::step;
pub(crate) use union_find::UnionFind;
pub(crate) use walkthrough::Walkthrough;
