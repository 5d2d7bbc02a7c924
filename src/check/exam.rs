//! Checks one submission: each check in turn, and the evidence for each that fails.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::assignment::boards::smallness;
use super::diagnose::causes::{self, OwnUnions};
use super::diagnose::facts::{self, Only};
use super::diagnose::follows;
use super::report::verdict::{Outcome, Unfinished};
use super::run::submission::Course;
use super::run::{Build, JavaFile};
use super::search::session::{Ending, Session};
use super::search::smallest::{Smallest, fewest_calls, smallest_failure};
use super::search::{Findings, search};
use super::{
    Check, CheckError, Failure, Limits, Loading, NoAnswer, Observation, Recording, Report, Student, Submission, Trial,
    UnionFinding, Verdict,
};
use crate::core::Progress;
use crate::core::progress::stage;
use crate::explain::listed;
use crate::formats::printable;

/// If the smallest failure does not come again on its own, so many others get their chance.
const OTHER_FAILURES_REPLAYED: usize = 8;

/// Builds the submission and makes every check.
pub(crate) fn examine(submission: &Submission, limits: &Limits, progress: Progress<'_>) -> Result<Report, CheckError> {
    let mut report = Report::new(submission.course(), submission.source()?);
    match submission.build(&report.source, limits, &stage(progress, 0, 4))? {
        Build::Ready { mut student, note } => {
            report.notes.extend(note);
            make_checks(&mut *student, &mut report, limits, &|share| progress(0.25 + 0.75 * share), &mut |_| {})?;
        }
        Build::Failed(errors) => report.build_errors = errors,
    }
    Ok(report)
}

/// Adds the verdicts and notes to the report, and tells of it after each verdict.
pub(crate) fn make_checks(
    student: &mut dyn Student,
    report: &mut Report,
    limits: &Limits,
    progress: Progress<'_>,
    on_verdict: &mut dyn FnMut(&Report),
) -> Result<(), CheckError> {
    let checks = Check::all(report.course);
    let done = AtomicUsize::new(0);
    let progress = |_| progress(done.load(Relaxed) as f32 / checks.len() as f32);
    let mut session = Session::new(student, limits, &progress);
    let mut slow_checks = Vec::new();
    // A program's checks have few boards each, so a cause must fit those of them all.
    let mut program_observations = Vec::new();
    for &check in checks {
        let mut findings = search(&mut session, check)?;
        let boards = findings.boards();
        let outcome = match report.course {
            Course::Java => judge_method(&mut session, check, &mut findings, &report.verdicts)?,
            Course::Program => judge_program(&mut session, &mut findings)?,
        };
        if findings.has_skipped && matches!(outcome, Outcome::Pass) {
            slow_checks.push(check.name().to_owned());
        }
        if check == Check::Constructor && matches!(outcome, Outcome::Fail(_)) {
            let is_deadly = findings.observations.iter().any(|seen| seen.transcript.is_fatal());
            session.loading = if is_deadly { Loading::FieldOnly } else { Loading::ConstructorThenField };
        }
        report.verdicts.push(Verdict { check, boards, outcome });
        done.fetch_add(1, Relaxed);
        if report.course == Course::Java {
            on_verdict(report);
        } else if check.has_board() {
            program_observations.extend(findings.observations);
        }
    }
    if report.course == Course::Program {
        explain_program(&mut report.verdicts, &program_observations);
    }
    report.notes.extend(notes(&session, report, &slow_checks));
    Ok(())
}

/// For findings with no failure in them.
fn without_failure(findings: &Findings) -> Outcome {
    match findings.first_round {
        Ending::TooSlow => Outcome::Incomplete(Unfinished::TooSlow),
        Ending::Complete if findings.were_all_asked => Outcome::Pass,
        Ending::Complete | Ending::Stopped | Ending::HangOrExit => Outcome::Incomplete(Unfinished::NotLoaded),
    }
}

fn judge_program(session: &mut Session<'_>, findings: &mut Findings) -> Result<Outcome, CheckError> {
    Ok(match smallest_failure(session, findings)? {
        Some(smallest) => Outcome::Fail(Box::new(with_facts(session, &smallest, findings)?)),
        None => without_failure(findings),
    })
}

fn explain_program(verdicts: &mut [Verdict], observations: &[Observation]) {
    let causes = causes::causes(observations, &[]);
    for index in 0..verdicts.len() {
        let (earlier, later) = verdicts.split_at_mut(index);
        if let Outcome::Fail(failure) = &mut later[0].outcome {
            if failure.boards().is_some_and(|(right, theirs)| right != theirs) {
                failure.causes = causes.clone();
            }
            failure.follows = follows::of_program(failure, earlier);
        }
    }
}

fn judge_method(
    session: &mut Session<'_>,
    check: Check,
    findings: &mut Findings,
    earlier: &[Verdict],
) -> Result<Outcome, CheckError> {
    let Some(smallest) = smallest_failure(session, findings)? else {
        let loading = earlier.first().and_then(Verdict::failure);
        return Ok(match (without_failure(findings), loading) {
            // The board could not be put in place, so the method has not shown that it works.
            (Outcome::Incomplete(Unfinished::NotLoaded), Some(loading)) => Outcome::Fail(Box::new(Failure {
                follows: Some(Check::Constructor),
                causes: Vec::new(),
                only: Vec::new(),
                ..loading.clone()
            })),
            (outcome, _) => outcome,
        });
    };
    let follows = follows::of_method(session, check, findings, earlier)?;
    let is_overrun = smallest.seen.reply().is_err_and(NoAnswer::is_overrun);
    // Waiting out a hang once, for the method that it is in, is enough.
    let confirmed =
        if follows.is_some() && is_overrun { Some(smallest) } else { confirm(session, smallest, findings)? };
    let Some(smallest) = confirmed else {
        return Ok(Outcome::Incomplete(if is_overrun { Unfinished::TooSlow } else { Unfinished::Unsteady }));
    };
    let mut failure = with_facts(session, &smallest, findings)?;
    let has_right_unions = failure.unions.as_ref().is_some_and(|log| log.finding(&failure.held) == UnionFinding::Right);
    let own_unions = if has_right_unions { record_unions(session, findings)? } else { Vec::new() };
    failure.causes = causes::causes(&findings.observations, &own_unions);
    failure.follows = follows;
    Ok(Outcome::Fail(Box::new(failure)))
}

/// A failure is told only as their untouched code shows it, alone in a new process.
fn confirm(session: &mut Session<'_>, smallest: Smallest, findings: &Findings) -> Result<Option<Smallest>, CheckError> {
    if let Some(seen) = session.replay(&smallest.seen.trial)?.filter(Observation::is_wrong) {
        return Ok(Some(Smallest { seen, ..smallest }));
    }
    let mut others: Vec<&Observation> = findings.failures().filter(|seen| !seen.transcript.is_fatal()).collect();
    others.sort_by_key(|seen| smallness(&seen.trial.board));
    for other in others.iter().step_by(others.len() / OTHER_FAILURES_REPLAYED + 1) {
        let narrow = fewest_calls(session, (*other).clone())?;
        if let Some(seen) = session.replay(&narrow.trial)?.filter(Observation::is_wrong) {
            return Ok(Some(Smallest { seen, is_proven: false }));
        }
    }
    Ok(None)
}

fn with_facts(session: &mut Session<'_>, smallest: &Smallest, findings: &Findings) -> Result<Failure, CheckError> {
    Ok(Failure {
        is_smallest: smallest.is_proven,
        facts: facts::about(session, &smallest.seen, findings)?,
        only: Only::all_that_hold(findings),
        ..Failure::of(&smallest.seen)
    })
}

/// Recording the unions is slower, so it is done only once the count has gone wrong.
fn record_unions(session: &mut Session<'_>, findings: &Findings) -> Result<Vec<OwnUnions>, CheckError> {
    let recorded = |seen: &Observation| Trial { recording: Recording::Calls, ..seen.trial.clone() };
    let mut all = Vec::new();
    let budget = session.limits.first_round.plus(session.limits.shrinking);
    session.sweep(findings.observations.iter().map(recorded).collect(), budget, &mut |seen| {
        OwnUnions::of(&seen).map(|own| all.push(own)).is_some()
    })?;
    Ok(all)
}

fn notes(session: &Session<'_>, report: &Report, slow_checks: &[String]) -> Vec<String> {
    let imports = JavaFile::parse(&report.source).map(|file| file.imports()).unwrap_or_default();
    let added: Vec<String> = imports.into_iter().filter(|&name| name != "java.util.ArrayList").map(printable).collect();
    let mut notes = Vec::new();
    if !added.is_empty() {
        notes.push(format!("The file adds imports, which the handout forbids: {}.", listed(&added, 5)));
    }
    if session.has_printed {
        notes.push("Your code prints. Take that out before you hand it in.".to_owned());
    }
    if session.has_placed {
        let note = "Where the constructor did not load a board, we put it into your field, and judged the other methods on that.";
        notes.push(note.to_owned());
    }
    if !session.changed_statics.is_empty() {
        let names = listed(&session.changed_statics.iter().cloned().collect::<Vec<_>>(), 5);
        notes.push(format!(
            "Your code changes static data ({names}), which every GameOfLife object shares. We reset it for each \
             board, but the course's Driver does not."
        ));
    }
    if !slow_checks.is_empty() {
        notes.push(format!("Your code is slow, so fewer boards than usual were tried for {}.", listed(slow_checks, 9)));
    }
    notes
}
