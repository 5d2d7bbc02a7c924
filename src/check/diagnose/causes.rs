//! Names the known mistakes that give a student's answer on every board that was tried.

use super::faulty_count::{FaultyCount, Tally, count_joining};
use super::faulty_rule::FaultyRule;
use crate::check::search::observation::right_answer;
use crate::check::{Call, MISTAKES, Mistake, Observation, Replay, UnionFinding, Value};
use crate::core::unwatched;

/// What mistakes in counting would make of the student's own unions. The unions themselves are too many to keep.
pub(crate) struct OwnUnions {
    roots_after_each_cell: usize,
    roots_as_found: usize,
    tally: Tally,
}

impl OwnUnions {
    /// Unless their unions are right, a wrong count says nothing about how they count.
    pub(crate) fn of(seen: &Observation) -> Option<Self> {
        let board = &seen.held;
        // Code may well return early from an empty board.
        let log = seen
            .transcript
            .unions
            .as_ref()
            .filter(|log| log.finding(board) == UnionFinding::Right || !board.is_alive())?;
        Some(Self {
            roots_after_each_cell: log.roots_after_each_cell(board),
            roots_as_found: log.roots_as_found(board),
            tally: Tally::of_trees(board, log.trees(board), |_, cell| board.id(cell)),
        })
    }
}

/// `own_unions` is in the order of the observations. It counts only if there is one for each.
pub(crate) fn causes(observations: &[Observation], own_unions: &[OwnUnions]) -> Vec<&'static Mistake> {
    // The wrong answers rule most mistakes out at once.
    let (wrong, right): (Vec<&Observation>, Vec<&Observation>) =
        observations.iter().partition(|seen| !seen.says(&seen.expected));
    if wrong.is_empty() {
        return Vec::new();
    }
    let always = |replay: &dyn Fn(&Observation) -> Option<Value>| {
        wrong.iter().chain(&right).all(|seen| replay(seen).is_some_and(|answer| seen.says(&answer)))
    };
    let always_counts = |count: &dyn Fn(&Observation) -> Option<usize>| {
        wrong[0].trial.question == Call::Communities && always(&|seen| Some(Value::Number(count(seen)? as i64)))
    };
    let always_counts_own = |count: &dyn Fn(&OwnUnions) -> usize| {
        own_unions.len() == observations.len()
            && observations.iter().zip(own_unions).all(|(seen, own)| seen.says(&Value::Number(count(own) as i64)))
    };
    let fits = |mistake: &&Mistake| match mistake.replay {
        Replay::Steps(rules) => rules.iter().any(|&rule| always(&|seen| by_rule(rule, seen))),
        Replay::OffBy(extra) => always(&|seen| {
            let generations = seen.trial.question.generations()?.saturating_add_signed(extra);
            Some(right_answer(&Call::NextGenerations(generations), &seen.held))
        }),
        Replay::Transposed => always(&|seen| Some(Value::Board(seen.expected.board()?.transposed()))),
        Replay::Count(FaultyCount::Joins(neighborhood)) => {
            always_counts(&|seen| count_joining(neighborhood, &seen.held, &unwatched).ok())
        }
        Replay::Count(FaultyCount::RootsTooEarly) => {
            always_counts_own(&|own| own.roots_after_each_cell) || always_counts_own(&|own| own.roots_as_found)
        }
        Replay::Count(FaultyCount::Tallies(count)) => {
            always_counts(&|seen| Some(count(&Tally::of(&seen.held, &unwatched).ok()?)))
                // Which cell is a root depends on the order of the unions.
                || always_counts_own(&|own| count(&own.tally))
        }
        Replay::Crash => false,
    };
    MISTAKES.iter().filter(fits).collect()
}

fn by_rule(rule: FaultyRule, seen: &Observation) -> Option<Value> {
    let (board, question) = (&seen.held, &seen.trial.question);
    if let (FaultyRule::Sees(neighborhood), Call::NeighborCounts(_)) = (rule, question) {
        let count = |cell| neighborhood.around(board, cell).filter(|&other| board.cell_state(other)).count();
        return Some(Value::Each(
            question.cells(board).into_iter().map(|cell| Value::Number(count(cell) as i64)).collect(),
        ));
    }
    rule.advance(board, question.generations()?, u64::MAX, &unwatched).ok()?.map(Value::Board)
}
