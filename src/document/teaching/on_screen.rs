//! The board and the question on screen, as Add to Lesson writes them.

use std::sync::Arc;

use crate::core::walkthrough::{Event, Operation, Script};
use crate::document::{DriverButton, Mode, Workspace, answer_area};
use crate::lesson::{Question, Subject, Unions};
use crate::picture::Trees;

pub(crate) fn subject_on_screen(workspace: &Workspace) -> Subject {
    if let Some(subject) = workspace.topic().stop_subject() {
        return subject.clone();
    }
    let (screen, board) = (workspace.screen(), Arc::clone(&workspace.state().board));
    let (start, generations) = workspace.state().since_start_of_run();
    let has_just_stepped =
        matches!(answer_area(workspace).lit, Some(DriverButton::NextGeneration | DriverButton::NextN));
    if let (true, Ok(generations @ 1..)) = (has_just_stepped, u64::try_from(generations)) {
        return Subject::new(Arc::new(start.clone()), Some(Question::Generation(generations)));
    }
    let question = match (workspace.mode(), screen.selection()) {
        (Mode::Walkthrough(show_how), _) => {
            let (question, unions) = on_stage(&show_how.trees);
            return Subject { board, question, unions };
        }
        (Mode::CellState, Some(cell)) => Some(Question::CellState(cell)),
        (Mode::AliveNeighbors | Mode::Fate(_), Some(cell)) => Some(Question::Neighbors(cell)),
        (Mode::IsAlive, _) => Some(Question::IsAlive),
        (Mode::Communities(_), _) => Some(Question::Communities),
        _ => screen.overlays().births_and_deaths.then_some(Question::BirthsAndDeaths),
    };
    Subject::new(board, question)
}

/// The latest call is the question, so that the stop's answer is this very screen.
fn on_stage(trees: &Trees) -> (Option<Question>, Unions) {
    let (walkthrough, is_side_by_side) = (trees.walkthrough(), trees.is_side_by_side());
    let mut own = (walkthrough.script() != Script::Scan).then(|| walkthrough.made().to_vec());
    let question = match (walkthrough.made().last(), &walkthrough.now().event) {
        (None, _) if own.is_some() => None,
        _ if is_side_by_side => Some(Question::Height),
        (None, _) | (_, Event::Done) => Some(Question::Trees),
        (Some(&Operation::Collect(id)), _) => Some(Question::Call(Operation::Find(id))),
        (Some(&call), _) => {
            if let Some(own) = &mut own {
                own.pop();
            }
            Some(Question::Call(call))
        }
    };
    (question, Unions { own, strategy: walkthrough.strategy(), is_side_by_side })
}
