//! What a lecturer drew or joined in the middle of a lesson. The clicker goes on without a question, so it is all kept.

use super::history::Drawing;
use crate::document::{Mode, Screen};
use crate::lesson::Place;

/// Each screen with the place at which it was made. The one that was left last comes last.
#[derive(Default)]
pub(in crate::document) struct Detours(Vec<(Place, Screen)>);

fn number(screen: &Screen) -> Option<u64> {
    screen.topic().lesson().map(|page| page.number)
}

impl Detours {
    pub(super) fn keep(&mut self, place: Place, mut screen: Screen) {
        // In Draw, a clicker's arrows would move cells.
        if screen.mode().edits() {
            (screen.view.mode, screen.view.selection) = (Mode::Idle, None);
        }
        self.0.push((place, screen));
    }

    /// Takes out the latest one that was made before `shown`, at a place that `is_wanted`.
    pub(in crate::document) fn take(
        &mut self,
        shown: u64,
        is_wanted: impl Fn(Place) -> bool,
    ) -> Option<(Place, Screen)> {
        let earlier =
            self.0.iter().enumerate().filter(|(_, (place, screen))| is_wanted(*place) && number(screen) < Some(shown));
        let (index, _) = earlier.max_by_key(|(_, (_, screen))| number(screen))?;
        Some(self.0.remove(index))
    }

    /// For when the lesson's stops have moved.
    pub(in crate::document) fn follow(&mut self, moved: impl Fn(Place) -> Place) {
        for (place, _) in &mut self.0 {
            *place = moved(*place);
        }
    }

    pub(super) fn place_of(&self, drawing: &Drawing) -> Option<Place> {
        let has_it = |screen: &Screen| screen.game.drawings().iter().any(|own| own.is(drawing));
        self.0.iter().find(|(_, screen)| has_it(screen)).map(|&(place, _)| place)
    }

    pub(super) fn drawings(&self) -> impl Iterator<Item = &Drawing> {
        self.0.iter().flat_map(|(_, screen)| screen.game.drawings())
    }
}
