//! A class's commonest mistakes as a lesson. It names no student, and shows no student's code.

use std::sync::Arc;

use super::{Files, Question, Subject, Wording, reading, writing};
use crate::check::render::{Asked, CommonMistake};
use crate::core::unwatched;

/// About ten minutes' worth.
const MOST_STOPS: usize = 10;

/// `students` is the size of the class.
pub(crate) fn lesson(mistakes: &[CommonMistake<'_>], students: usize) -> String {
    let stops = mistakes.iter().filter_map(|mistake| stop(mistake, students));
    // A board may be past a lesson's limits.
    let opens = |stop: &String| reading::read(stop, None, Files::default(), &unwatched).is_ok();
    let stops: Vec<String> = stops.filter(opens).take(MOST_STOPS).collect();
    let body = if stops.is_empty() { "## There is no mistake to show\n".to_owned() } else { stops.join("\n") };
    format!("# The class's mistakes\n\n{body}")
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
    let title = format!("{} of {students} missed this in {check}", mistake.students);
    let point = match mistake.name {
        Some(name) => format!("The mistake is code that {name}."),
        None => "Their code failed this check in no way that we know by name. This is one of their boards.".to_owned(),
    };
    Some(writing::stop(&Wording { title, lead: String::new(), point }, &Subject::new(Arc::new(board), question)))
}
