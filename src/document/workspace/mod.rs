//! What is open, and its history.

pub(super) mod answer_area;
pub(super) mod drawings;
pub(super) mod editing;
pub(super) mod fate_search;
pub(super) mod game;
pub(crate) mod history;
pub(super) mod opening;
pub(super) mod playback;
pub(super) mod questions;
pub(super) mod saving;
pub(super) mod stepping;
