//! The same answers as `step` and `communities`, tuned for boards of millions of cells. Tests hold them to those.

pub(super) mod advance;
pub(super) mod count;
pub(crate) mod cycle;
mod drift;
pub(super) mod engine;
pub(crate) mod live_forest;
pub(crate) mod numbering;
