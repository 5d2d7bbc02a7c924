//! Works a stop's answer out from its board.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Question, Subject};
use crate::check::judge::count_roots_too_early;
use crate::core::{
    Board, Cancelled, Cell, DEFAULT_LIMIT, Fate, Outcome, Progress, advance, count_communities, fate, scan,
};
use crate::explain::answers::FateJson;
use crate::explain::{Answer, answers, counted, grouped};
use crate::picture::Trees;

/// A cycle plays for at least this many generations, so that it is seen to repeat.
const SHOWN_OF_CYCLE: u64 = 6;
/// Of a longer game, only the last so many generations play.
const MOST_PLAYED: u64 = 120;

pub(crate) struct Solution {
    pub(crate) words: Answer,
    /// For scripts.
    pub(crate) value: Value,
    /// The board that the answer is shown on, and its generation.
    pub(crate) later: Option<(Arc<Board>, u64)>,
    /// How many generations then play by themselves.
    pub(crate) played: u64,
}

/// Why a question has no answer.
pub(super) struct Unsolved(pub(super) String);

impl From<Cancelled> for Unsolved {
    fn from(cancelled: Cancelled) -> Self {
        Self(cancelled.to_string())
    }
}

impl Solution {
    fn new(headline: impl Into<String>, detail: impl Into<String>, value: Value) -> Self {
        Self { words: Answer::new(headline, detail), value, later: None, played: 0 }
    }

    pub(super) fn of(subject: &Subject, progress: Progress) -> Result<Option<Self>, Unsolved> {
        let board = &*subject.board;
        let trees = subject.needs_the_stage().then(|| subject.trees()).transpose().map_err(Unsolved)?;
        let Some(question) = subject.question else { return Ok(None) };
        Ok(Some(match (question, trees) {
            (Question::CellState(cell), _) => {
                Self::new(answers::cell_state(board, cell), "", json!(board.cell_state(cell)))
            }
            (Question::IsAlive, _) => Self::new(answers::is_alive(board.population()), "", json!(board.is_alive())),
            (Question::Neighbors(cell), _) => {
                Self::new(answers::alive_neighbors(board, cell), "", json!(board.alive_neighbors(cell)))
            }
            (Question::NextState(cell), _) => next_state(board, cell),
            (Question::BirthsAndDeaths, _) => births_and_deaths(board),
            (Question::Population(generation), _) => {
                let later = at_generation(board, generation, progress)?;
                let alive = counted(later.population(), "cell is", "cells are");
                Self::new(format!("{alive} alive."), "", json!(later.population())).shown_on(later, generation)
            }
            (Question::Generation(generation), _) => {
                let later = at_generation(board, generation, progress)?;
                let headline = format!(
                    "Generation {} has {}.",
                    grouped(generation),
                    counted(later.population(), "live cell", "live cells")
                );
                Self::new(headline, "", json!(later.live_cells().collect::<Vec<_>>())).shown_on(later, generation)
            }
            (Question::Ending, _) => ending(board, progress)?,
            (Question::Communities, _) => {
                let count = count_communities(board, progress)?;
                Self::new(answers::communities(count), "", json!(count))
            }
            (Question::Id(cell @ (row, col)), _) => {
                let sum = format!("An id is row × columns + column: {row} × {} + {col}.", board.size().cols);
                Self::new(format!("Its id is {}.", board.id(cell)), sum, json!(board.id(cell)))
            }
            (Question::RootsTooEarly, _) => {
                let (early, right) =
                    (count_roots_too_early(board, scan::unions(board), progress)?, count_communities(board, progress)?);
                let headline = match early == right {
                    true => format!("It collects {early}, which on this board is right."),
                    false => format!("It collects {early}, but the answer is {right}."),
                };
                Self::new(headline, "", json!(early))
            }
            (Question::Call(_) | Question::Trees | Question::Height, trees) => {
                about_unions(question, &trees.expect("these questions need the stage"))
            }
        }))
    }

    fn shown_on(self, board: Board, generation: u64) -> Self {
        Self { later: Some((Arc::new(board), generation)), ..self }
    }
}

fn next_state(board: &Board, cell: Cell) -> Solution {
    let outcome = board.outcome(cell);
    let headline = match outcome {
        Outcome::Lonely | Outcome::Overcrowded => "No, it dies.",
        Outcome::Born => "Yes, it comes alive.",
        Outcome::Survives => "Yes, it lives on.",
        Outcome::StaysDead => "No, it stays dead.",
    };
    let reason = format!("It has {}. {}", answers::neighbor_count(board.alive_neighbors(cell)), answers::rule(outcome));
    Solution::new(headline, reason, json!(outcome.is_alive()))
}

fn births_and_deaths(board: &Board) -> Solution {
    let changed = board.difference(&board.next_generation());
    let deaths = changed.live_cells().filter(|&cell| board.cell_state(cell)).count();
    let births = changed.population() - deaths;
    let headline = format!("{} will be born, and {} will die.", counted(births, "cell", "cells"), grouped(deaths));
    Solution::new(headline, "", json!({ "births": births, "deaths": deaths }))
}

/// A far generation is reached only through a loop, since stepping there could take for ever.
fn at_generation(board: &Board, generation: u64, progress: Progress) -> Result<Board, Unsolved> {
    if generation > DEFAULT_LIMIT && fate(board, DEFAULT_LIMIT, progress)?.is_none() {
        let limit = grouped(DEFAULT_LIMIT);
        return Err(Unsolved(format!(
            "this board does not repeat within {limit} generations, so that is the limit for it"
        )));
    }
    Ok(advance(board.clone(), generation, progress)?)
}

fn ending(board: &Board, progress: Progress) -> Result<Solution, Cancelled> {
    let found = fate(board, DEFAULT_LIMIT, progress)?;
    let value = json!(FateJson::of(found, 0));
    let Some(end) = found else {
        return Ok(Solution::new(format!("No end comes by generation {}.", grouped(DEFAULT_LIMIT)), "", value));
    };
    let last = match end {
        Fate::Extinct { from } => from,
        Fate::Stable { from } => from + 2,
        Fate::Cycle { from, period } => from + period.max(SHOWN_OF_CYCLE),
    };
    let first = last.saturating_sub(MOST_PLAYED);
    let solution = Solution::new(format!("{}.", answers::fate(end, 0)), "", value);
    Ok(Solution { played: last - first, ..solution.shown_on(advance(board.clone(), first, progress)?, first) })
}

fn about_unions(question: Question, trees: &Trees) -> Solution {
    let of_each = |figure: &dyn Fn(&Trees) -> usize| match trees.forests()[..] {
        [weighted, unweighted] => json!({ "weighted": figure(weighted), "unweighted": figure(unweighted) }),
        _ => json!(figure(trees)),
    };
    let root_after_call = |trees: &Trees| {
        let now = trees.walkthrough().now();
        now.event.finds().first().map_or(0, |find| now.root_of(find.id()))
    };
    let Answer { headline, detail } = trees.describe();
    match question {
        Question::Trees => Solution::new(
            format!("{} left at the end.", counted(trees.tree_count(), "tree is", "trees are")),
            "",
            json!(trees.tree_count()),
        ),
        Question::Height if trees.is_side_by_side() => Solution::new(headline, "", of_each(&Trees::height)),
        Question::Height => Solution::new(format!("Its height is {}.", trees.height()), "", of_each(&Trees::height)),
        _ => Solution::new(headline, detail, of_each(&root_after_call)),
    }
}
