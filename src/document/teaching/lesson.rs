//! Giving the lesson. Every press builds its screen afresh, so no click in between can lead it astray.

use super::page::Page;
use crate::builtin::{Example, Place};
use crate::document::workspace::opening::Opening;
use crate::document::workspace::screen::LessonPage;
use crate::document::workspace::unsaved;
use crate::document::{Screen, Source, Topic, View, Workspace};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum LessonCommand {
    /// Starts the lesson there, or jumps there.
    GoTo(Place),
    Forward,
    Back,
}

pub(in crate::document) fn carry_out(command: LessonCommand, workspace: &mut Workspace) {
    let now = workspace.topic().lesson().map(|page| page.place);
    // At either end of the lesson, the same place is shown again.
    let place = match (command, now) {
        (LessonCommand::GoTo(place), _) => place,
        (LessonCommand::Forward, Some(now)) => now.next().unwrap_or(now),
        (LessonCommand::Back, Some(now)) => now.previous().unwrap_or(now),
        (LessonCommand::Forward | LessonCommand::Back, None) => return,
    };
    let (_, stop) = place.part_and_stop();
    // An example's own title would give its answer away.
    let mut screen =
        Screen::new(Source::named("Lesson", Example::named(stop.grid).board().with_edges(stop.edges)), false);
    let page = Page::of(stop, place.is_answered, &screen.state().board);
    screen.skip_ahead(page.generation);
    screen.view = View { mode: page.mode, selection: page.selection, overlays: page.overlays, student_answer: None };
    screen.topic = Topic::Lesson(LessonPage { place, words: Some(page.words) });
    unsaved::visit(workspace, Opening { steps: page.steps, ..Opening::of(screen) });
}
