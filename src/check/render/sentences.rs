//! The sentences about a report that the text, the pages, the JSON and the window share.

use crate::check::model::*;
use crate::explain::{counted, listed};

/// "7 of 8 checks pass".
pub(crate) fn summary(report: &Report) -> String {
    let all = report.assignment.checks.iter().filter(|check| !check.only_warns()).count();
    let count = |status| report.graded().filter(|verdict| verdict.status() == status).count();
    let passed = count(Status::Pass);
    let unwritten = report.graded().filter(|verdict| verdict.is_unwritten).count();
    match report.status() {
        Status::Unbuilt => "it does not compile".to_owned(),
        _ if report.refusal.is_some() => "it was not run".to_owned(),
        Status::Incomplete => format!("{passed} of {all} checks pass, {} incomplete", count(Status::Incomplete)),
        _ if passed == all => format!("all {all} checks pass"),
        _ if unwritten > 0 => format!("{passed} of {all} checks pass, {unwritten} not written yet"),
        _ => format!("{passed} of {all} checks pass"),
    }
}

pub(crate) fn why_incomplete(verdict: &Verdict) -> Option<String> {
    let Outcome::Incomplete(unfinished) = verdict.outcome else { return None };
    let reason = match unfinished {
        Unfinished::TooSlow => {
            "It is too slow for all the boards that a pass needs, and gave no wrong answer before the limit. Any sleep counts toward that."
        }
        Unfinished::TooSlowAndPrints => {
            "It prints, and is too slow for all the boards that a pass needs. Printing counts toward the limit, so take that out."
        }
        Unfinished::Unsteady => "It gave a wrong answer among other boards, but not when that board was run alone.",
        Unfinished::NotLoaded => "Some boards that a pass needs did not load this time.",
    };
    Some(format!("{reason} It earns nothing until a person has looked."))
}

/// What it follows from, if anything, as a sentence.
pub(crate) fn follows_in_words(failure: &Failure) -> Option<String> {
    let first = failure.follows?.name;
    Some(match failure.trial.question {
        Call::GetGrid => format!("We could not get a board in, and back out through getGrid(). See {first}."),
        _ => format!("This follows from {first}. Fix that first."),
    })
}

pub(crate) fn which_board(failure: &Failure) -> &'static str {
    match failure.is_smallest {
        _ if failure.trial.is_on_default_board() => "Driver's default board",
        true => "smallest board",
        false => "smallest board found",
    }
}

/// What was asked and what came of it, in one sentence.
pub(crate) fn headline(failure: &Failure) -> String {
    format!("{} {}.", asked(failure), outcome(failure))
}

/// Such as "After nextGeneration(), isAlive()".
pub(crate) fn asked(failure: &Failure) -> String {
    match failure.trial.question {
        Call::Misuse(0) => "With no arguments, your program".to_owned(),
        Call::Misuse(count) => format!("With {count} arguments, your program"),
        Call::NextGenerations(generation) if failure.is_of_program() => format!("For N = {generation}, your program"),
        Call::GetGrid if failure.is_in_constructor => "new GameOfLife(file)".to_owned(),
        Call::GetGrid => "After the constructor, getGrid()".to_owned(),
        _ => {
            let mut calls = calls_up_to_question(failure);
            let question = calls.pop().unwrap_or_default();
            if calls.is_empty() { question } else { format!("After {}, {question}", listed(&calls, 3)) }
        }
    }
}

/// What one student's code did, for a class to hear. It holds nothing that they wrote, and not the right answer.
pub(super) fn for_a_lecture(failure: &Failure) -> String {
    let mut calls =
        if failure.is_of_program() { vec!["the program".to_owned()] } else { calls_up_to_question(failure) };
    let question = calls.pop().filter(|_| !failure.is_in_constructor).unwrap_or("the constructor".to_owned());
    let wrong_cells = failure.wrong_cells().filter(|wrong| wrong.is_alive());
    let outcome = match (&failure.got, wrong_cells) {
        _ if failure.changes_board => "gave the right answer, but changed the board".to_owned(),
        (Err(NoAnswer::Crash { .. }), _) => "stopped without an answer".to_owned(),
        (Err(_), _) => "did not finish".to_owned(),
        (Ok(Value::Flag(flag)), _) => format!("gave {flag}"),
        (Ok(Value::Number(number)), _) => format!("gave {number}"),
        (Ok(_), Some(wrong)) => format!("got {} wrong", listed(wrong.live_cells().map(|cell| format!("{cell:?}")), 4)),
        (Ok(_), None) => "gave something else".to_owned(),
    };
    let is_first = calls.is_empty() || failure.is_in_constructor;
    let before =
        if is_first { String::new() } else { format!(" On its way to this board, it had run {}.", listed(&calls, 3)) };
    format!("In one hand-in, {question} {outcome}.{before}")
}

fn outcome(failure: &Failure) -> String {
    match (&failure.got, &failure.expected) {
        (Err(NoAnswer::Timeout), _) => "does not finish within the limit".to_owned(),
        (Err(NoAnswer::Crash { what, line: Some(line), .. }), _) => format!("stops at line {line}: {what}"),
        (Err(no_answer), _) => format!("gives no answer: {}", no_answer.what()),
        _ if failure.changes_board => {
            "gives the right answer, but changes the board. It must leave it as it was".to_owned()
        }
        (Ok(Value::Flag(got)), Value::Flag(right)) => format!("returns {got}, but the answer is {right}"),
        (Ok(Value::Number(got)), Value::Number(right)) => format!("returns {got}, but the answer is {right}"),
        (Ok(Value::Complaint { has_message, has_failed }), _) => match (has_message, has_failed) {
            (true, _) => "exits with status 0. It must exit with another status",
            (false, true) => "prints no message. It must say what is wrong",
            (false, false) => "prints no message and exits with status 0. It must say what is wrong, and fail",
        }
        .to_owned(),
        _ => match (failure.boards(), failure.wrong_cells().map(|wrong| wrong.population())) {
            (_, Some(wrong @ 1..)) => format!("gets {} wrong", counted(wrong, "cell", "cells")),
            (Some((right, theirs)), None) => format!("gives {}, but the board has {}", theirs.size(), right.size()),
            _ if failure.is_of_program() => "does not print in the handout's form".to_owned(),
            _ => "gives no proper grid".to_owned(),
        },
    }
}

/// As written in Java. The last one gives their answer.
pub(crate) fn calls(failure: &Failure) -> Vec<String> {
    let mut calls = if failure.is_in_constructor { Vec::new() } else { calls_up_to_question(failure) };
    if failure.changes_board || failure.trial.question.steps() && failure.got.is_ok() {
        calls.extend(Call::GetGrid.spelled(&failure.held));
    }
    calls
}

fn calls_up_to_question(Failure { trial, held, .. }: &Failure) -> Vec<String> {
    trial.setup.iter().flat_map(|call| call.spelled(&trial.board)).chain(trial.question.spelled(held)).collect()
}

/// It has no full stop, so that the id can follow.
pub(crate) fn about_cause(cause: &Cause) -> String {
    format!("On every board tried, it answers just like code that {}", cause.what)
}

pub(crate) fn about_rule(BrokenRule { rule, line, name }: &BrokenRule) -> String {
    let what = match rule {
        Rule::Import => format!("adds an import, {name}"),
        Rule::Field => format!("adds an instance variable, {name}"),
        Rule::PublicMethod => format!("adds a public method, {name}"),
        Rule::Signature => format!("changes the signature of public {name}"),
        Rule::Exit => "calls System.exit".to_owned(),
        Rule::NoUnionFind => {
            return format!(
                "The count on line {line} is right, but makes no WeightedQuickUnionUF. The handout asks for one."
            );
        }
    };
    format!("Line {line} {what}. The handout forbids that.")
}

/// All in one short sentence, for a gradebook.
pub(crate) fn about_rules(rules: &[BrokenRule]) -> Option<String> {
    let each = rules.iter().map(|BrokenRule { rule, name, .. }| format!("{rule} {name}").trim_end().to_owned());
    (!rules.is_empty()).then(|| format!("Rules broken: {}.", listed(each, 8)))
}

/// For a method that needs work.
pub(crate) fn about_work(verdict: &Verdict) -> String {
    let verb = match verdict.status() {
        _ if verdict.is_unwritten => "write",
        Status::Incomplete => "look into",
        _ => "mend",
    };
    format!("Next, {verb} {}.", verdict.check.name)
}

/// What to do now. `None` if there are no verdicts to go by.
pub(crate) fn next_step(report: &Report) -> Option<String> {
    Some(match report.work_to_do().next() {
        Some(next) if next.is_unwritten => format!("{} {}", about_work(next), next.check.task),
        Some(next) => about_work(next),
        None if report.status() != Status::Pass => return None,
        None if report.rules.is_empty() => "Ready to hand in.".to_owned(),
        None => "Before you hand in, see to the handout's rules.".to_owned(),
    })
}
