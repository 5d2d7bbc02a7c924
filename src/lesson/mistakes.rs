//! A class's commonest mistakes as a lesson. It names no student, and shows no student's code.

use std::sync::Arc;

use super::{Files, Question, Subject, Wording, reading, writing};
use crate::check::render::{Asked, CommonMistake};
use crate::core::unwatched;

/// The rarer ones are on the staff's page.
const MOST_STOPS: usize = 20;

/// `students` is the size of the class.
pub(crate) fn lesson(mistakes: &[CommonMistake<'_>], students: usize) -> String {
    // A board may be past a lesson's limits.
    let opens = |stop: &String| reading::read(stop, None, Files::default(), &unwatched).is_ok();
    let stops: Vec<String> =
        mistakes.iter().filter_map(|mistake| stop(mistake, students)).filter(opens).take(MOST_STOPS).collect();
    let note = match mistakes.len() - stops.len() {
        0 => String::new(),
        more => format!("index.html has {more} more.\n\n"),
    };
    let body = if stops.is_empty() { "## There is no mistake to show\n".to_owned() } else { stops.join("\n") };
    format!("# The class's mistakes\n\n{note}{body}")
}

fn stop(mistake: &CommonMistake<'_>, students: usize) -> Option<String> {
    let (board, check) = (mistake.board.clone()?, mistake.check);
    let question = mistake.asked.map(|asked| match asked {
        Asked::CellState(cell) => Question::CellState(cell),
        Asked::IsAlive => Question::IsAlive,
        Asked::Neighbors(cell) => Question::Neighbors(cell),
        Asked::Generation(generation) => Question::Generation(generation),
        Asked::Communities => Question::Communities,
        Asked::Population => Question::Population(0),
    });
    // Failures with no name may have nothing in common but their check.
    let (title, named) = match mistake.name {
        Some(name) => (
            format!("{} of {students} missed this in {check}", mistake.students),
            format!("Theirs acts like code that {name}. "),
        ),
        None => (format!("{} of {students} missed {check}, on boards such as this", mistake.students), String::new()),
    };
    let point = named + mistake.seen.unwrap_or("");
    Some(writing::stop(&Wording { title, lead: String::new(), point }, &Subject::new(Arc::new(board), question)))
}
