//! Names the known mistakes that give a student's answer on every board that was tried.

use super::faulty_count::{FaultyCount, Tally, count_joining};
use super::faulty_rule::FaultyRule;
use super::mistakes::{MISTAKES, Mistake, Replay};
use super::observation::{Observation, right_answer};
use super::student::{Call, Value};
use super::unions::{UnionFinding, UnionLog};
use crate::core::{Board, unwatched};

pub(super) fn causes(observations: &[Observation]) -> Vec<&'static Mistake> {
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
    // Unless their unions are right, a wrong count says nothing about when they took the roots.
    let early_roots =
        |count: fn(&UnionLog, &Board) -> usize| always_counts(&|seen| Some(count(right_unions(seen)?, &seen.held)));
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
        Replay::Count(FaultyCount::EarlyRoots) => {
            early_roots(UnionLog::roots_after_each_cell) || early_roots(UnionLog::roots_as_found)
        }
        Replay::Count(FaultyCount::Tallies(count)) => {
            always_counts(&|seen| Some(count(&Tally::of(&seen.held, &unwatched).ok()?)))
                // Which cell is a root depends on the order of the unions.
                || always_counts(&|seen| {
                    let trees = right_unions(seen)?.trees(&seen.held);
                    Some(count(&Tally::of_trees(&seen.held, trees, |_, cell| seen.held.id(cell))))
                })
        }
        Replay::Crash => false,
    };
    MISTAKES.iter().filter(fits).collect()
}

fn right_unions(seen: &Observation) -> Option<&UnionLog> {
    let log = seen.transcript.unions.as_ref()?;
    // Code may well return early from an empty board.
    (log.finding(&seen.held) == UnionFinding::Right || !seen.held.is_alive()).then_some(log)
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
