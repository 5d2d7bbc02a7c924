//! Checks one submission: each check in turn, and the evidence for each that fails.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::checks::Check;
use super::facts::{self, Only};
use super::observation::Observation;
use super::run::submission::{Course, Submission};
use super::run::{Build, JavaFile};
use super::search::{Findings, Search};
use super::student::{Call, Halt, Mishap, Recording, Student, Trial};
use super::verdict::{Failure, Report, Verdict};
use super::{causes, follows};
use crate::core::Progress;
use crate::core::progress::stage;
use crate::formats::printable;

/// Builds the submission and makes every check.
pub(crate) fn examine(submission: &Submission, progress: Progress<'_>) -> Result<Report, Halt> {
    let mut report = Report::new(submission.course(), submission.source()?);
    match submission.build(&report.source, &stage(progress, 0, 4))? {
        Build::Ready { mut student, note } => {
            report.notes.extend(note);
            make_checks(&mut *student, &mut report, &|share| progress(0.25 + 0.75 * share), &mut |_| {})?;
        }
        Build::Failed(errors) => report.build_errors = errors,
    }
    Ok(report)
}

/// Adds the verdicts and notes to the report, and tells of it after each verdict.
pub(crate) fn make_checks(
    student: &mut dyn Student,
    report: &mut Report,
    progress: Progress<'_>,
    on_verdict: &mut dyn FnMut(&Report),
) -> Result<(), Halt> {
    let (checks, done) = (Check::all(report.course), AtomicUsize::new(0));
    let progress = |_| progress(done.load(Relaxed) as f32 / checks.len() as f32);
    let mut search = Search::new(student, &progress);
    // A program's checks have few boards each, so a cause must fit those of them all.
    let mut program_findings = Vec::new();
    if report.course == Course::Program {
        program_findings = checks.iter().map(|&check| search.try_program(check)).collect::<Result<_, _>>()?;
    }
    let boards_seen = program_findings.iter().skip(1).flat_map(|findings: &Findings| findings.observations.clone());
    let program_causes = causes::causes(&boards_seen.collect::<Vec<_>>());

    let mut program_findings = program_findings.into_iter();
    for &check in checks {
        let failure = match program_findings.next() {
            Some(mut findings) => smallest_failure(&mut search, &mut findings)?.map(|mut failure| {
                if failure.boards().is_some_and(|(right, theirs)| right != theirs) {
                    failure.causes = program_causes.clone();
                }
                failure.follows = follows::of_program(&failure, &report.verdicts);
                failure
            }),
            None => judge_method(&mut search, check, &report.verdicts)?,
        };
        report.verdicts.push(Verdict { check, failure });
        done.fetch_add(1, Relaxed);
        on_verdict(report);
    }
    report.notes.extend(notes(&search, &report.source));
    Ok(())
}

fn judge_method(search: &mut Search<'_>, check: Check, earlier: &[Verdict]) -> Result<Option<Failure>, Halt> {
    let mut findings = search.try_method(check)?;
    if findings.observations.is_empty() {
        // No board could be loaded, so the method has not shown that it works.
        let loading = earlier.first().and_then(|constructor| constructor.failure.clone());
        let failure = loading.ok_or_else(|| Halt::Trouble(format!("{} could not be tried", check.name())))?;
        return Ok(Some(Failure {
            follows: Some(Check::Constructor),
            causes: Vec::new(),
            only: Vec::new(),
            ..failure
        }));
    }
    let Some(mut failure) = smallest_failure(search, &mut findings)? else { return Ok(None) };
    failure.follows = follows::of_method(search, check, &findings, earlier)?;
    if check == Check::Communities && findings.observations.iter().all(|seen| seen.reply().is_ok()) {
        // Recording the unions is slower, so it is done only once the count has gone wrong.
        let recorded = |seen: &Observation| Trial { recording: Recording::Calls, ..seen.trial.clone() };
        if let Some(observations) = search.ask_all(findings.observations.iter().map(recorded).collect())? {
            findings.observations = observations;
        }
    }
    failure.causes = causes::causes(&findings.observations);
    Ok(Some(failure))
}

fn smallest_failure(search: &mut Search<'_>, findings: &mut Findings) -> Result<Option<Failure>, Halt> {
    let Some(first) = findings.smallest_failure().cloned() else { return Ok(None) };
    let (trial, is_smallest) = search.shrink(first.trial.clone(), findings)?;
    let shrunk = findings.failures().find(|seen| seen.trial == trial).cloned().unwrap_or(first);
    let seen = fewest_calls(search, shrunk)?;
    let facts = facts::about(search, &seen, findings)?;
    Ok(Some(Failure { is_smallest, facts, only: Only::all_that_hold(findings), ..Failure::of(&seen) }))
}

/// Narrows a question about every cell down to one cell, and has a count tell the lines of its unions.
fn fewest_calls(search: &mut Search<'_>, seen: Observation) -> Result<Observation, Halt> {
    let (question, cells) = (&seen.trial.question, seen.held.size().cells());
    let candidates: Vec<Trial> = match (question, seen.reply()) {
        (Call::Communities, Ok(_)) => vec![Trial { recording: Recording::CallsAndLines, ..seen.trial.clone() }],
        (Call::CellStates(_) | Call::NeighborCounts(_), reply) => {
            let ids = match reply {
                Err(&Mishap::Crash { cell: Some(id), .. }) => id..id + 1,
                _ => 0..cells,
            };
            // Code that keeps something from call to call needs the calls before the failing one too.
            let ranges = ids.clone().map(|id| id..id + 1).chain(ids.map(|id| 0..id + 1));
            ranges.map(|ids| seen.trial.asking(question.with_cells(ids))).collect()
        }
        _ => Vec::new(),
    };
    for candidate in candidates {
        if let Some(narrower) = search.ask(candidate)?.filter(Observation::is_wrong) {
            return Ok(narrower);
        }
    }
    Ok(seen)
}

fn notes(search: &Search<'_>, source: &str) -> Vec<String> {
    let imports = JavaFile::parse(source).map(|file| file.imports()).unwrap_or_default();
    let added: Vec<String> = imports.into_iter().filter(|&name| name != "java.util.ArrayList").map(printable).collect();
    let mut notes = Vec::new();
    if !added.is_empty() {
        notes.push(format!("The file adds imports, which the handout forbids: {}.", crate::explain::listed(&added, 5)));
    }
    if search.has_printed {
        notes.push("Your code prints. Take that out before you hand it in.".to_owned());
    }
    if !search.has_held_life {
        notes.push("No live cell was ever loaded, so a method that passes has not shown much.".to_owned());
    }
    if search.is_too_slow {
        notes.push("Your code is so slow that only some of the boards were tried.".to_owned());
    }
    notes
}
