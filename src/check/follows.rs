//! Tells whether an earlier failing check accounts for a later one, so that a student fixes only the first.

use super::checks::Check;
use super::observation::{Observation, right_answer};
use super::search::{Findings, Search};
use super::student::{Call, Halt, Mishap, Trial, Value};
use super::verdict::{Failure, Verdict};
use crate::core::rule::Outcome;

/// So many failures, spread over all that were seen, are predicted from the earlier method's answers.
const FAILURES_PREDICTED: usize = 100;

pub(super) fn of_method(
    search: &mut Search<'_>,
    check: Check,
    findings: &Findings,
    earlier: &[Verdict],
) -> Result<Option<Check>, Halt> {
    let failures: Vec<&Observation> = findings.failures().collect();
    for verdict in earlier.iter().filter(|verdict| may_call(check, verdict.check)) {
        let Some(failure) = &verdict.failure else { continue };
        let is_accounted_for = match &failure.got {
            // Asking it again would take too long, so it must be enough that both end the same way.
            Err(mishap) if mishap.is_fatal() => failures.iter().all(|seen| is_same_mishap(seen.reply().err(), mishap)),
            _ => {
                let mut all = true;
                for seen in failures.iter().step_by(failures.len().div_ceil(FAILURES_PREDICTED)) {
                    all = all
                        && (is_predicted(search, verdict.check, seen)? || is_repeated(search, verdict.check, seen)?);
                }
                all
            }
        };
        if is_accounted_for {
            return Ok(Some(failure.follows.unwrap_or(verdict.check)));
        }
    }
    Ok(None)
}

/// A program's checks share one cause, one flaw of form, or one way of crashing.
pub(super) fn of_program(failure: &Failure, earlier: &[Verdict]) -> Option<Check> {
    let is_same = |first: &Failure| match (&first.got, &failure.got) {
        (Err(mishap), got) => is_same_mishap(got.as_ref().err(), mishap),
        (Ok(first), Ok(got)) if !got.flaws().is_empty() => !first.flaws().is_empty() && failure.causes.is_empty(),
        _ => first.causes.iter().any(|cause| failure.causes.iter().any(|other| std::ptr::eq(*cause, *other))),
    };
    let mut candidates = earlier.iter().filter(|verdict| verdict.check != Check::Arguments);
    candidates.find(|verdict| verdict.failure.as_ref().is_some_and(is_same)).map(|verdict| verdict.check)
}

fn may_call(caller: Check, called: Check) -> bool {
    use Check::*;
    match called {
        CellState => caller != TotalAliveCells,
        Neighbors => matches!(caller, ComputeNewGrid | NextGeneration | NextGenerationN | Communities),
        ComputeNewGrid => matches!(caller, NextGeneration | NextGenerationN),
        NextGeneration => caller == NextGenerationN,
        _ => false,
    }
}

fn is_same_mishap(seen: Option<&Mishap>, other: &Mishap) -> bool {
    match (seen, other) {
        (Some(Mishap::Timeout), Mishap::Timeout) => true,
        (Some(Mishap::Crash { line: Some(line), .. }), Mishap::Crash { .. }) => other.line() == Some(*line),
        (Some(Mishap::Crash { what, .. }), Mishap::Crash { what: other, .. }) => what == other,
        _ => false,
    }
}

/// Whether the earlier step gives the same wrong board at the same point in the object's life.
fn is_repeated(search: &mut Search<'_>, earlier: Check, seen: &Observation) -> Result<bool, Halt> {
    let (Some(generations @ 1..), Some(1)) = (seen.trial.question.generations(), earlier.question().generations())
    else {
        return Ok(false);
    };
    let mut trial = seen.trial.asking(earlier.question());
    trial.setup.extend(vec![Call::NextGeneration; generations as usize - 1]);
    Ok(search.ask(trial)?.is_some_and(|asked| asked.reply().is_ok() && asked.reply() == seen.reply()))
}

/// Whether right code that relied on the earlier method would give just this wrong answer.
fn is_predicted(search: &mut Search<'_>, earlier: Check, seen: &Observation) -> Result<bool, Halt> {
    let (question, mut board) = (&seen.trial.question, seen.held.clone());
    if seen.spoiled_board().is_some() {
        return Ok(false);
    }
    for _ in 0..question.generations().unwrap_or(1) {
        let Some(asked) = search.ask(Trial::new(board.clone(), earlier.question()))? else { return Ok(false) };
        let reply = match asked.reply() {
            Ok(reply) => reply,
            Err(mishap) => return Ok(is_same_mishap(seen.reply().err(), mishap)),
        };
        board = match (earlier, reply) {
            (Check::CellState, Value::Each(states)) => {
                let seeming = asked.held.with_cells(|cell| states.get(asked.held.id(cell)) == Some(&Value::Flag(true)));
                if question.generations().is_none() {
                    return Ok(seen.says(&right_answer(question, &seeming)));
                }
                seeming.next_generation()
            }
            // Counting communities needs no neighbor count, so only a crash in it can be traced there.
            _ if *question == Call::Communities => return Ok(false),
            (Check::Neighbors, Value::Each(counts)) => asked.held.with_cells(|cell| {
                let count = if let Some(&Value::Number(count)) = counts.get(asked.held.id(cell)) {
                    count.clamp(0, 9) as u8
                } else {
                    0
                };
                Outcome::of(asked.held.cell_state(cell), count).is_alive()
            }),
            (_, Value::Board(next)) => next.clone(),
            // No board came back, so what relies on it has none either, or throws.
            _ => return Ok(seen.reply().map_or(true, |got| got == reply)),
        };
    }
    Ok(seen.says(&Value::Board(board)))
}
