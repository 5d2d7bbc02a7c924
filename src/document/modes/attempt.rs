//! A question of Practice, with the guess so far.

use std::sync::Arc;

use crate::core::{Board, Cell, Edges, Walkthrough, unwatched};
use crate::document::{Behavior, Click, Mode, ModeText, Parts};
use crate::explain::{Answer, answers};
use crate::picture::{ColoredCommunities, Layer, Trees};
use crate::practice::marking::{Guess, Marking};
use crate::practice::{Exercise, Skill};

#[derive(Clone)]
pub(crate) struct Attempt {
    pub(crate) exercise: Exercise,
    pub(crate) guess: Guess,
    /// `None` while the question is open.
    pub(crate) marking: Option<Marking>,
    /// Only a first try counts for the score.
    pub(in crate::document) is_second_try: bool,
    /// The ids while a question about parents is open, and then the trees.
    pub(in crate::document) trees: Option<Trees>,
    pub(in crate::document) communities: Option<Arc<ColoredCommunities>>,
}

impl Attempt {
    pub(in crate::document) fn new(exercise: Exercise) -> Self {
        let trees = (exercise.skill == Skill::ParentArray).then(|| trees_at(&exercise, 0));
        Self { guess: exercise.blank_guess(), exercise, marking: None, is_second_try: false, trees, communities: None }
    }

    pub(in crate::document) fn close(&mut self, marking: Marking) {
        match self.exercise.skill {
            Skill::NextGeneration => {}
            Skill::Communities => {
                self.communities = ColoredCommunities::of(&self.exercise.board, &unwatched).ok().map(Arc::new)
            }
            Skill::ParentArray => self.trees = Some(trees_at(&self.exercise, Walkthrough::END)),
        }
        self.marking = Some(marking);
    }

    /// Whether the guess was checked, and was wrong.
    pub(crate) fn can_try_again(&self) -> bool {
        self.marking.as_ref().is_some_and(|marking| !marking.is_right) && self.guess != self.exercise.solution().0
    }

    fn asking(&self, board: &Board, selection: Option<Cell>) -> Answer {
        let edges = match board.edges() {
            Edges::Wrap => "The edges wrap.",
            Edges::Dead => "The edges are dead.",
        };
        let (headline, detail) = match self.exercise.skill {
            Skill::NextGeneration => (
                "Draw the next generation.",
                format!("{edges} The gray cells are alive now. Click each cell that will be alive next."),
            ),
            Skill::Communities => ("How many communities are there?", format!("{edges} Cells that touch at a corner count as touching.")),
            Skill::ParentArray => (
                "What is the parent array?",
                "Every id starts as its own parent. The smaller tree goes under the larger, and on a tie the first root stays. No path is compressed.".to_owned(),
            ),
        };
        let about_cell = selection.map(|cell| match &self.guess {
            Guess::Cells(cells) => {
                let [now, next] = [board, cells].map(|board| answers::state_word(board.cell_state(cell)));
                format!("{edges} Cell {cell:?} is {now} now, and {next} in your guess.")
            }
            Guess::Count(_) | Guess::Parents(_) => format!("{detail} {}", answers::cell_state(board, cell)),
        });
        Answer::new(headline, about_cell.unwrap_or(detail))
    }
}

pub(in crate::document) fn trees_at(exercise: &Exercise, step: usize) -> Trees {
    Trees::new(Arc::clone(&exercise.board), exercise.walkthrough(step))
}

impl Behavior for Attempt {
    fn answer(&self, board: &Board, selection: Option<Cell>) -> ModeText {
        ModeText::Answer(match (&self.marking, selection, self.exercise.skill) {
            (None, ..) => self.asking(board, selection),
            (Some(_), Some(cell), Skill::NextGeneration) => {
                let next = answers::state_word(board.outcome(cell).is_alive());
                Answer::new(format!("Cell {cell:?} will be {next}."), self.exercise.reason_for(cell))
            }
            (Some(marking), ..) => marking.words.clone(),
        })
    }

    fn parts(&self, _board: &Board, selection: Option<Cell>) -> Parts<'_> {
        let click = if self.marking.is_none() && self.exercise.skill == Skill::NextGeneration {
            Click::ToggleGuess
        } else {
            Click::Select
        };
        let layer = match &self.guess {
            Guess::Cells(cells) => Layer::Guess {
                cells,
                center: selection.filter(|_| self.marking.is_some()),
                wrong: self.marking.as_ref().and_then(|marking| marking.wrong_cells.as_ref()),
            },
            Guess::Count(_) => self.communities.as_deref().map_or(Layer::None, Layer::Communities),
            Guess::Parents(_) => self.trees.as_ref().map_or(Layer::None, Layer::Trees),
        };
        Parts { button: None, click, layer, question: None }
    }

    fn on_new_board(&self, _board: &Board) -> Mode {
        Mode::Idle
    }
}
