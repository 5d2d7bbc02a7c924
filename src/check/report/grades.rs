//! `--grades`: points as CSV for a class, or in the form that Autolab or Gradescope takes.

use std::collections::{BTreeMap, HashSet};
use std::io::{self, Write};

use clap::ValueEnum;
use serde_json::json;

use super::Checked;
use super::text::{self, Saving};
use crate::check::assignment::ASSIGNMENTS;
use crate::check::{Assignment, Check, Hints, Report, Status};
use crate::explain::{counted, sentence};
use crate::formats::{printable, spreadsheet};

const COMMONEST_CAUSES: usize = 5;
/// With this format, Gradescope takes nothing in an output for HTML.
const AS_TEXT: &str = "text";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(crate) enum GradeFormat {
    Csv,
    Autolab,
    Gradescope,
}

/// The points that differ from the usual ones.
#[derive(Clone, Default)]
pub(crate) struct Points(BTreeMap<&'static str, f64>);

fn every_check() -> impl Iterator<Item = &'static Check> {
    ASSIGNMENTS.into_iter().flat_map(|assignment| assignment.checks)
}

impl Points {
    /// Takes `isAlive=2,numOfCommunities=7.5`.
    pub(crate) fn parse(text: &str) -> Result<Self, String> {
        let mut points = BTreeMap::new();
        for item in text.split(',') {
            let (id, number) = item.split_once('=').ok_or_else(|| format!("\"{item}\" is not of the form ID=N"))?;
            let check = every_check().find(|check| check.id.eq_ignore_ascii_case(id.trim())).ok_or_else(|| {
                let ids: Vec<&str> = every_check().map(|check| check.id).collect();
                format!("\"{id}\" is no check. The ids are {}", ids.join(", "))
            })?;
            let number = number.trim().parse().ok().filter(|number| (0.0..=1e6).contains(number));
            let number = number
                .ok_or_else(|| format!("the points in \"{item}\" must be a number from 0 up, such as 2 or 7.5"))?;
            if points.insert(check.id, number).is_some() {
                return Err(format!("{} is given twice", check.id));
            }
        }
        Ok(Self(points))
    }

    pub(super) fn most(&self, check: &'static Check) -> f64 {
        self.0.get(check.id).copied().unwrap_or(check.points)
    }

    pub(super) fn earned(&self, report: &Report, check: &'static Check) -> f64 {
        if report.has_passed(check) { self.most(check) } else { 0.0 }
    }
}

/// A whole number has no decimal point, and a sum has no stray digits.
pub(super) fn number(points: f64) -> serde_json::Value {
    let rounded = (points * 1e6).round() / 1e6;
    if rounded.fract() == 0.0 { json!(rounded as u64) } else { json!(rounded) }
}

/// Without a result, Gradescope would tell the student only that the autograder broke.
pub(crate) fn gradescope_without_code(reason: &str) -> String {
    let output = printable(&format!("There was nothing to check: {reason}."));
    format!("{}\n", json!({"score": 0, "tests": [], "output": output, "output_format": AS_TEXT}))
}

pub(crate) struct Gradebook {
    format: GradeFormat,
    pub(super) points: Points,
    /// The checks of every course that some submission is for.
    pub(super) columns: Vec<&'static Check>,
    class: ClassTally,
}

#[derive(Default)]
struct ClassTally {
    statuses: Vec<Status>,
    /// The names of those whose grade is not final.
    incomplete: Vec<String>,
    failed: BTreeMap<&'static str, usize>,
    /// By the check's column, the mistake's id, and what such code does.
    causes: BTreeMap<(usize, &'static str, &'static str), usize>,
}

impl Gradebook {
    pub(crate) fn new(format: GradeFormat, assignments: &[&'static Assignment], points: Points) -> Self {
        let mut columns: Vec<_> = assignments.iter().flat_map(|assignment| assignment.checks).collect();
        let mut ids = HashSet::new();
        columns.retain(|check| ids.insert(check.id));
        Self { format, points, columns, class: ClassTally::default() }
    }

    pub(crate) fn unused_points(&self) -> impl Iterator<Item = &'static str> {
        let is_unused = |id: &&str| !self.columns.is_empty() && self.columns.iter().all(|check| check.id != *id);
        self.points.0.keys().copied().filter(is_unused)
    }

    pub(crate) fn write(&mut self, checked: &Checked, out: &mut dyn Write) -> io::Result<()> {
        let report = &checked.report;
        let earned = |&check: &&'static Check| number(self.points.earned(report, check));
        match self.format {
            GradeFormat::Csv => self.write_row(checked, out)?,
            GradeFormat::Autolab => {
                // Autolab rejects a score for a problem that the course has not defined.
                let problems = self.columns.iter().filter(|&&check| self.points.most(check) > 0.0);
                let scores: serde_json::Map<_, _> =
                    problems.map(|check| (check.id.to_owned(), earned(check))).collect();
                let text = text::report(checked, false, Saving::Unmentioned);
                writeln!(out, "{text}\n\n{}", json!({"scores": scores}))?;
            }
            GradeFormat::Gradescope => {
                let tests: Vec<_> = self.columns.iter().map(|&check| self.gradescope_test(report, check)).collect();
                let notes = report.notes.iter().map(|note| format!("\nNote: {note}"));
                let output = sentence(report.summary()) + &notes.collect::<String>();
                writeln!(out, "{}", json!({"tests": tests, "output": output, "output_format": AS_TEXT}))?;
            }
        }
        self.tally(&checked.name, report);
        Ok(())
    }

    fn gradescope_test(&self, report: &Report, check: &'static Check) -> serde_json::Value {
        let most = self.points.most(check);
        // A warning that costs nothing must not show as a failed test.
        let is_passed = report.has_passed(check) || check.only_warns() && most == 0.0 && report.build_errors.is_empty();
        json!({
            "name": check.id,
            "status": if is_passed { "passed" } else { "failed" },
            "score": number(self.points.earned(report, check)),
            "max_score": number(most),
            "output": text::of_check(report, check),
            "output_format": AS_TEXT,
        })
    }

    fn write_row(&self, checked: &Checked, out: &mut dyn Write) -> io::Result<()> {
        if self.class.statuses.is_empty() {
            let ids: Vec<&str> = self.columns.iter().map(|check| check.id).collect();
            writeln!(out, "path,status,{},total", ids.join(","))?;
        }
        let report = &checked.report;
        let earned = |&check: &&'static Check| self.points.earned(report, check);
        // A check of the other course has no points, not 0.
        let cell = |check: &&'static Check| report.assignment.checks.contains(check).then(|| number(earned(check)));
        let points: Vec<_> = self.columns.iter().map(cell).collect();
        let total = self.columns.iter().map(earned).sum();
        spreadsheet::write_row(&checked.name, (report.status(), points, number(total)), out)
    }

    pub(crate) fn tally(&mut self, name: &str, report: &Report) {
        if report.status() == Status::Incomplete {
            self.class.incomplete.push(name.to_owned());
        }
        self.class.statuses.push(report.status());
        for verdict in report.verdicts.iter().filter(|verdict| verdict.failure().is_some()) {
            *self.class.failed.entry(verdict.check.id).or_default() += 1;
        }
        for (check, failure) in report.own_failures().filter(|_| report.hints != Hints::None) {
            let column = self.columns.iter().position(|&other| other == check).unwrap_or_default();
            for mistake in &failure.causes {
                let what = mistake.words(failure.held.edges()).what;
                *self.class.causes.entry((column, mistake.id, what)).or_default() += 1;
            }
        }
    }

    pub(super) fn failures_of(&self, check: &Check) -> usize {
        self.class.failed.get(check.id).copied().unwrap_or(0)
    }

    /// How many failed each check, and the commonest causes.
    pub(crate) fn class_summary(&self) -> Option<String> {
        if self.format != GradeFormat::Csv || self.class.statuses.is_empty() {
            return None;
        }
        let [passed, failed, unbuilt] = [Status::Pass, Status::Fail, Status::Unbuilt]
            .map(|wanted| self.class.statuses.iter().filter(|&&status| status == wanted).count());
        let class = counted(self.class.statuses.len(), "submission", "submissions");
        let mut lines = vec![format!("{class}: {passed} passed, {failed} failed, {unbuilt} did not build.")];
        if !self.class.incomplete.is_empty() {
            lines.push(format!("Incomplete, so look before you give a grade: {}", self.class.incomplete.join(", ")));
        }
        for check in &self.columns {
            let verb = if check.only_warns() { "warned" } else { "failed" };
            lines.push(format!("  {:<21}{:>4} {verb}", check.id, self.failures_of(check)));
        }
        let mut causes: Vec<_> = self.class.causes.iter().collect();
        causes.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
        if !causes.is_empty() {
            lines.push("The commonest causes:".to_owned());
        }
        for ((column, cause, what), count) in causes.into_iter().take(COMMONEST_CAUSES) {
            lines.push(format!("  {cause:<21}{count:>4} in {}, like code that {what}", self.columns[*column].id));
        }
        Some(lines.join("\n"))
    }
}
