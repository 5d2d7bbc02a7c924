//! Giving the lesson. Every press builds its screen afresh, so no click in between can lead it astray.

use std::sync::Arc;

use super::page::Page;
use crate::builtin::examples::Example;
use crate::builtin::lesson::{Place, Riddle};
use crate::document::workspace::game::Source;
use crate::document::{Activity, Document, Effect};
use crate::explain::Answer;

const CELL_WITH_CLEAR_ID: f64 = 60.0;

pub(crate) struct Lesson {
    pub(crate) place: Place,
    /// The stop's question or answer, until the lecturer asks something else.
    pub(in crate::document) words: Option<Answer>,
}

impl Document {
    pub(crate) fn lesson(&self) -> Option<&Lesson> {
        if let Some(Activity::Lesson(lesson)) = &self.activity { Some(lesson) } else { None }
    }

    /// What the lesson's stop is about, until the lecturer asks something else.
    pub(crate) fn riddle(&self) -> Option<Riddle> {
        self.lesson().filter(|lesson| lesson.words.is_some()).map(|lesson| lesson.place.part_and_stop().1.riddle)
    }

    pub(in crate::document) fn put_lesson_words_away(&mut self) {
        if let Some(Activity::Lesson(lesson)) = &mut self.activity {
            lesson.words = None;
        }
    }

    /// At either end of the lesson, the same place is shown again.
    pub(in crate::document) fn move_in_lesson(&mut self, step: fn(Place) -> Option<Place>) {
        if let Some(place) = self.lesson().map(|lesson| lesson.place) {
            self.go_to_lesson(step(place).unwrap_or(place));
        }
    }

    pub(in crate::document) fn go_to_lesson(&mut self, place: Place) {
        let (_, stop) = place.part_and_stop();
        let board = Example::named(stop.grid).board().with_edges(stop.edges);
        // An example's own title would give its answer away.
        self.detour(Source::named("Lesson", board), move |document| {
            let page = Page::of(stop, place.is_answered, &Arc::clone(&document.state().board));
            document.skip_ahead(page.generation);
            document.set_mode(page.mode);
            (document.view.selection, document.view.overlays) = (page.selection, page.overlays);
            document.outbox.effects.extend(page.close_up.map(|cell| Effect::ShowCell(cell, CELL_WITH_CLEAR_ID)));
            document.playback.play_steps(page.steps);
            document.activity = Some(Activity::Lesson(Lesson { place, words: Some(page.words) }));
        });
    }
}
