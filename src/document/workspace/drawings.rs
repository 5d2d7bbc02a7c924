//! Boards that were drawn by hand, and which of them are safe in a file.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};

use crate::core::Board;

/// A board as it was last edited at one generation. A later generation cannot bring it back.
#[derive(Clone)]
pub(crate) struct Drawing {
    pub(crate) board: Arc<Board>,
    pub(crate) generation: u128,
}

impl Drawing {
    pub(super) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.board, &other.board)
    }
}

/// The drawings in each file that this window has written.
#[derive(Default)]
pub(super) struct SavedDrawings(HashMap<PathBuf, Vec<Weak<Board>>>);

impl SavedDrawings {
    /// Whatever the file held before is no longer saved there.
    pub(super) fn note(&mut self, file: &Path, drawings: &[Drawing]) {
        let file = file.canonicalize().unwrap_or_else(|_| file.to_owned());
        self.0.insert(file, drawings.iter().map(|drawing| Arc::downgrade(&drawing.board)).collect());
    }

    pub(super) fn has(&self, drawing: &Drawing) -> bool {
        self.0.values().flatten().any(|saved| saved.as_ptr() == Arc::as_ptr(&drawing.board))
    }
}
