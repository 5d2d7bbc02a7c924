//! What one press of the lesson puts on screen.

use crate::core::walkthrough::Operation;
use crate::core::{Board, Cell};
use crate::document::modes::CellFate;
use crate::document::workspace::opening::Opening;
use crate::document::workspace::screen::LessonPage;
use crate::document::{CommunityCount, Mode, Screen, ShowHow, Source, Topic, View};
use crate::lesson::{Lesson, Place, Question, Subject};
use crate::picture::{Overlays, Trees};

const BOTH_OVERLAYS: Overlays = Overlays { neighbor_counts: true, births_and_deaths: true };
/// More steps would be a blur, so the forest is then shown as it ends.
const MOST_PLAYED_STEPS: usize = 300;

pub(super) fn opening(lesson: &Lesson, place: Place, number: u64) -> Opening {
    let stop = &lesson.stops[place.stop];
    let (subject, solution) = (&stop.subject, stop.solution.as_ref().filter(|_| place.is_answered));
    // An example's own title would give its answer away.
    let mut screen = Screen::new(Source::named("Lesson", Board::clone(&subject.board)), false);
    if let Some((board, generation)) = solution.and_then(|solution| solution.later.as_ref()) {
        screen.skip_to(Board::clone(board), *generation);
    }
    let mut steps = solution.map_or(0, |solution| solution.played as usize);
    screen.view = board_view(subject, place.is_answered);
    if let Some((show_how, played)) = stage(subject, place.is_answered) {
        (screen.view.mode, steps) = (show_how.into_mode(), played);
    }
    let words = Some(if place.is_answered { stop.answering() } else { stop.asking() });
    let is_asking = lesson.is_asking(place);
    screen.topic =
        Topic::Lesson(LessonPage { words, subject: subject.clone(), is_asking, has_own_calls: false, number });
    Opening { steps, place: Some(place), ..Opening::of(screen) }
}

fn board_view(subject: &Subject, is_answered: bool) -> View {
    let Some(question) = subject.question else { return View::default() };
    let mode = match question {
        _ if !is_answered => Mode::Idle,
        Question::CellState(_) => Mode::CellState,
        Question::IsAlive => Mode::IsAlive,
        Question::Neighbors(_) => Mode::AliveNeighbors,
        Question::NextState(cell) => Mode::Fate(CellFate(cell)),
        Question::Communities => CommunityCount::mode_for(&subject.board),
        _ => Mode::Idle,
    };
    let has_overlays = question == if is_answered { Question::BirthsAndDeaths } else { Question::Population(1) };
    View {
        mode,
        selection: cell_of(question),
        overlays: if has_overlays { BOTH_OVERLAYS } else { Overlays::default() },
        ..View::default()
    }
}

fn cell_of(question: Question) -> Option<Cell> {
    match question {
        Question::CellState(cell) | Question::Neighbors(cell) | Question::NextState(cell) | Question::Id(cell) => {
            Some(cell)
        }
        _ => None,
    }
}

/// The stage, if this press shows it, and how many of its steps then play by themselves.
fn stage(subject: &Subject, is_answered: bool) -> Option<(ShowHow, usize)> {
    // The stage would show the id that is asked for.
    let is_too_early = !is_answered && matches!(subject.question, Some(Question::Id(_) | Question::RootsTooEarly));
    if !subject.needs_the_stage() || is_too_early {
        return None;
    }
    let mut trees = subject.trees().ok()?;
    let rewind = |trees: &mut Trees| trees.change(|walkthrough| walkthrough.go_to(0));
    let mut played = 0;
    match (subject.question, is_answered) {
        (Some(Question::Call(call)), false) => {
            trees.change(|walkthrough| walkthrough.go_to(walkthrough.step() - 1));
            match call {
                Operation::Union(first, second) => trees.point_at(&[first, second], 0),
                Operation::Find(id) | Operation::Collect(id) => trees.point_at(&[id], 0),
            }
        }
        (Some(Question::Id(cell)), _) => {
            rewind(&mut trees);
            trees.point_at(&[subject.board.id(cell)], 0);
        }
        (Some(_), false) => rewind(&mut trees),
        (Some(Question::Trees | Question::RootsTooEarly), true)
            if trees.walkthrough().eventful_steps() <= MOST_PLAYED_STEPS =>
        {
            rewind(&mut trees);
            trees.change(|walkthrough| walkthrough.skips_idle_unions = true);
            played = trees.walkthrough().eventful_steps();
        }
        (Some(_), true) | (None, _) => {}
    }
    // A view that followed every union would race about.
    Some((ShowHow { is_board_whole: played > 0, ..ShowHow::of(trees) }, played))
}
