//! The union-find stage: Show How, and Your Own Unions.

use std::sync::Arc;

use crate::core::walkthrough::{Event, Script};
use crate::core::{Board, Cell, Walkthrough};
use crate::document::{Behavior, Click, CommunityCount, DriverButton, Mode, ModeText, Parts};
use crate::explain::{Answer, answers};
use crate::picture::{BadLink, Layer, Trees};

#[derive(Clone)]
pub(crate) struct ShowHow {
    pub(crate) trees: Trees,
    pub(crate) theirs: Option<Arc<StudentUnions>>,
    /// The first id of one's own union, until the second is clicked.
    pub(crate) picked: Option<usize>,
    /// Whether a large board is drawn whole, in place of the part around the current call.
    pub(crate) is_board_whole: bool,
    /// The scan while one's own unions are shown, or those while the scan is.
    pub(in crate::document) put_by: Option<Trees>,
}

/// What a walkthrough of a student's own unions adds.
pub(crate) struct StudentUnions {
    pub(crate) lines: Vec<Option<usize>>,
    /// Their file, line by line.
    pub(crate) source: Vec<String>,
    pub(crate) ending: Answer,
    pub(crate) bad_link: Option<BadLink>,
}

impl StudentUnions {
    /// The line of the latest union. At the end, that of the wrong one, if there is one.
    pub(crate) fn line(&self, walkthrough: &Walkthrough) -> Option<usize> {
        let is_to_blame = !walkthrough.has_ended() || self.bad_link.is_some_and(|link| !link.is_missing);
        self.lines.get(walkthrough.now().unions.checked_sub(1)?)?.filter(|_| is_to_blame)
    }
}

impl ShowHow {
    pub(in crate::document) fn of(trees: Trees) -> Self {
        Self { trees, theirs: None, picked: None, is_board_whole: false, put_by: None }
    }

    pub(in crate::document) fn into_mode(self) -> Mode {
        Mode::Walkthrough(Box::new(self))
    }

    pub(crate) fn is_own(&self) -> bool {
        self.trees.walkthrough().script() == Script::Own
    }

    /// What the latest step of these trees came to, and any link to mark.
    pub(in crate::document) fn describe(&self, trees: &Trees) -> (Answer, Option<BadLink>) {
        let walkthrough = trees.walkthrough();
        let ours = trees.describe();
        let Some(theirs) = &self.theirs else { return (ours, None) };
        let words = match (&walkthrough.now().event, theirs.line(walkthrough)) {
            (Event::Done, _) => return (theirs.ending.clone(), theirs.bad_link),
            (Event::Start, _) => Answer::new(
                "These are your code's own unions.",
                "Every cell starts as its own parent. Step forward, or press Play.",
            ),
            (_, Some(line)) => Answer::new(ours.headline, format!("Line {line}: {}", ours.detail)),
            (_, None) => ours,
        };
        (words, None)
    }
}

impl Behavior for ShowHow {
    fn answer(&self, board: &Board, selection: Option<Cell>) -> ModeText {
        let now = self.trees.walkthrough().now();
        let place =
            |id: usize| format!("Its parent is {}, and its root is {}.", now.forest.parent(id), now.root_of(id));
        ModeText::Answer(match (self.picked, selection) {
            (Some(id), _) => Answer::new(
                format!("Join {id} with which cell?"),
                format!("Id {id} is cell {:?}. {} Click it again to find it.", board.cell_of(id), place(id)),
            ),
            (None, Some(cell)) => Answer::new(
                answers::cell_state(board, cell),
                format!("Its id is {}. {}", board.id(cell), place(board.id(cell))),
            ),
            (None, None) => self.describe(&self.trees).0,
        })
    }

    fn parts(&self, _board: &Board, _selection: Option<Cell>) -> Parts<'_> {
        Parts {
            button: Some(DriverButton::Communities),
            click: if self.trees.walkthrough().script() == Script::Given { Click::Select } else { Click::Join },
            layer: Layer::Trees(&self.trees),
            question: None,
        }
    }

    fn on_new_board(&self, board: &Board) -> Mode {
        CommunityCount::mode_for(board)
    }
}
