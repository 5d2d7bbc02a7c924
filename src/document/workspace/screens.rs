//! The screen that is shown, and the user's own while a student's method, the lesson or Practice is visited.

use super::detours::Detours;
use super::history::Drawing;
use crate::document::{History, Screen, Topic};
use crate::lesson::Place;

pub(crate) struct Screens {
    shown: Screen,
    set_aside: Option<Screen>,
    /// They last until the visit ends.
    pub(in crate::document) detours: Detours,
    /// Rises with every change of board. Whatever is worked out from a board is keyed by it.
    revision: u64,
}

impl Screens {
    pub(super) fn new(shown: Screen) -> Self {
        Self { shown, set_aside: None, detours: Detours::default(), revision: 0 }
    }

    pub(super) fn shown(&self) -> &Screen {
        &self.shown
    }

    pub(super) fn shown_mut(&mut self) -> &mut Screen {
        &mut self.shown
    }

    pub(crate) fn set_aside(&self) -> Option<&Screen> {
        self.set_aside.as_ref()
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    /// The latest comes last.
    pub(in crate::document) fn drawings(&self) -> impl Iterator<Item = &Drawing> {
        let own = self.set_aside.iter().flat_map(|screen| screen.game.drawings());
        own.chain(self.detours.drawings()).chain(self.shown.game.drawings())
    }

    pub(crate) fn is_set_aside(&self, drawing: &Drawing) -> bool {
        !self.shown.game.drawings().iter().any(|own| own.is(drawing))
    }

    /// The stop of the lesson at which it was drawn and left, counted from 0.
    pub(crate) fn stop_of(&self, drawing: &Drawing) -> Option<usize> {
        self.detours.place_of(drawing).map(|place| place.stop)
    }

    pub(super) fn change_board(&mut self, change: impl FnOnce(&mut History)) {
        self.shown.change(change);
        self.revision += 1;
    }

    pub(super) fn open(&mut self, screen: Screen) {
        *self = Self { revision: self.revision + 1, ..Self::new(screen) };
    }

    /// Only the user's own screen is kept to come back to.
    pub(super) fn visit(&mut self, screen: Screen) {
        let mut left = std::mem::replace(&mut self.shown, screen);
        left.topic = Topic::Board;
        left.view.student_answer = None;
        self.set_aside.get_or_insert(left);
        self.revision += 1;
    }

    /// Goes on with the lesson from a detour that was made at `place`.
    pub(super) fn leave_detour(&mut self, place: Place, screen: Screen) {
        self.detours.keep(place, std::mem::replace(&mut self.shown, screen));
        self.revision += 1;
    }

    pub(super) fn end_visit(&mut self) {
        if let Some(own) = self.set_aside.take() {
            self.open(own);
        }
    }

    pub(super) fn forget_student_code(&mut self) {
        for screen in self.set_aside.iter_mut().chain([&mut self.shown]) {
            screen.view.forget_student_code(&screen.game.history.current().board);
        }
    }
}
