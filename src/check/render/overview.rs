//! The staff's page: the totals, the checks that failed, and the failures grouped by mistake.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use maud::{Markup, PreEscaped, html};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::{Deserialize, Serialize};

use super::example_question::{Asked, ExampleQuestion};
use super::facts::evidence;
use super::figures::boards;
use super::mistake_name::mistake_name;
use super::page::page;
use super::points::{Gradebook, Points, number};
use super::row::{Row, who};
use super::sentences;
use super::table::Grade;
use crate::check::courses::ASSIGNMENTS;
use crate::check::model::*;
use crate::core::{Board, unwatched};
use crate::explain::counted;
use crate::formats::spreadsheet::number_in;
use crate::formats::{LoadOptions, load_bytes};

/// Up to this total, the chart has a bar for every whole number, so that gaps show.
const MOST_BARS: f64 = 20.0;
const ESCAPED_IN_A_LINK: &AsciiSet = &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'@');

/// It is saved beside the pages, so that a later download adds to it.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Overview {
    pub(crate) points: Points,
    students: BTreeMap<String, Student>,
    /// The lesson of mistakes as we last wrote it, to tell whether the lecturer has changed it.
    #[serde(default)]
    pub(crate) lesson: String,
}

#[derive(Serialize, Deserialize)]
struct Student {
    name: String,
    /// Where their page is, with `/` between its parts.
    page: Option<String>,
    status: Status,
    total: Option<f64>,
    /// That they were late, and why there is no usual grade.
    remarks: Vec<String>,
    /// Whether they failed each check that was made, by its id.
    failed: BTreeMap<String, bool>,
    mistakes: Vec<Example>,
}

/// One student's failure, ready to stand for all who made the same mistake.
#[derive(Serialize, Deserialize)]
struct Example {
    check: String,
    /// Failures without one may have nothing in common.
    mistake: Option<String>,
    smallness: (usize, usize),
    told: String,
    board: Option<ExampleBoard>,
    #[serde(default)]
    question: Option<ExampleQuestion>,
}

/// What several students got wrong, with nothing that tells who.
pub(crate) struct CommonMistake<'a> {
    /// As a student knows it.
    pub(crate) check: &'a str,
    pub(crate) name: Option<&'a str>,
    pub(crate) students: usize,
    pub(crate) board: Option<Board>,
    /// `None` if the board alone shows it.
    pub(crate) asked: Option<Asked>,
    /// What the code of one of them did.
    pub(crate) seen: Option<&'a str>,
}

#[derive(Serialize, Deserialize)]
struct ExampleBoard {
    /// As HTML.
    picture: String,
    file: String,
    extension: String,
}

struct Group<'a> {
    students: Vec<&'a str>,
    smallest: &'a Example,
}

impl Overview {
    pub(crate) fn add(&mut self, row: &Row, page: &str) {
        let mut remarks = Vec::from_iter(row.is_late().then(|| "Late.".to_owned()));
        match row.status() {
            Status::Pass | Status::Fail => remarks.extend(row.hand_in.passed_over()),
            _ => remarks.extend(row.notes()),
        }
        let verdicts = row.report.iter().flat_map(|report| &report.verdicts);
        let failures =
            row.report.iter().filter(|report| report.hints != Hints::None).flat_map(|report| report.own_failures());
        let student = Student {
            name: row.hand_in.name.clone(),
            page: Some(page.to_owned()),
            status: row.status(),
            total: row.total(),
            remarks,
            failed: verdicts.map(|verdict| (verdict.check.id.to_owned(), verdict.failure().is_some())).collect(),
            mistakes: failures.map(|(check, failure)| Example::of(check, failure)).collect(),
        };
        self.students.insert(row.hand_in.student.clone(), student);
    }

    /// Takes a total from the grades, where it may have been changed by hand, or given in a run with no pages.
    pub(crate) fn follow(&mut self, grade: &Grade, book: &Gradebook, page: Option<String>) {
        let status = grade.status.parse().unwrap_or(Status::Incomplete);
        let from_grades = || {
            let cells = book.checks().zip(&grade.points).filter(|_| matches!(status, Status::Pass | Status::Fail));
            let failed =
                cells.filter_map(|(check, cell)| Some((check.id.to_owned(), number_in(cell)? == 0.0))).collect();
            let remarks = Vec::from_iter((!grade.notes.is_empty()).then(|| grade.notes.clone()));
            Student { name: grade.name.clone(), page, status, total: None, remarks, failed, mistakes: Vec::new() }
        };
        self.students.entry(grade.student.clone()).or_insert_with(from_grades).total = number_in(&grade.total);
    }

    /// Each student, and where their page is.
    pub(crate) fn pages(&self) -> impl Iterator<Item = (&str, &str)> {
        self.students.iter().filter_map(|(id, student)| Some((id.as_str(), student.page.as_deref()?)))
    }

    /// The name and the content of each file: `index.html`, and the boards beside it.
    pub(crate) fn files(&self, unchecked: usize) -> Vec<(String, String)> {
        let groups = self.groups();
        let first_unnamed = groups.iter().position(|group| group.smallest.mistake.is_none());
        let was_made = |check: &&Check| self.students.values().any(|student| student.failed.contains_key(check.id));
        let checks = ASSIGNMENTS.iter().flat_map(|course| course.checks).filter(was_made);
        let graded = checks.filter(|check| self.points.most(check) > 0.0);
        let failed = graded.map(|check| (check.id.to_owned(), self.failures_of(check.id)));
        let body = html! {
            h1 { "Game of Life: the class" }
            p.weak { (counted(self.students.len(), "student", "students")) ". This page names them all, so it is for the staff alone." }
            @if unchecked > 0 { p.fail { "The last run was stopped, and left " (unchecked) " unchecked." } }
            h2 { "Totals" }
            (chart(self.totals()))
            h2 { "How many failed each check" }
            (chart(failed.collect()))
            @for (place, group) in groups.iter().enumerate() {
                @if Some(place) == first_unnamed { h2 { "Failures of no known kind" } }
                @else if place == 0 { h2 { "Mistakes, the commonest first" } }
                (self.card(place, group))
            }
            h2 { "Everyone" }
            (self.everyone())
        };
        let boards = groups.iter().enumerate().filter_map(|(place, group)| {
            let board = group.smallest.board.as_ref()?;
            Some((board.file_name(place), board.file.clone()))
        });
        [("index.html".to_owned(), page("The class", body))].into_iter().chain(boards).collect()
    }

    pub(crate) fn class_size(&self) -> usize {
        self.students.len()
    }

    /// The commonest first.
    pub(crate) fn common_mistakes(&self) -> Vec<CommonMistake<'_>> {
        let common = |Group { students, smallest }| {
            let Example { check, mistake, board, question, .. } = smallest;
            let text = question.as_ref().map(|question| &question.board).or(board.as_ref().map(|board| &board.file));
            let loaded =
                text.and_then(|text| load_bytes("", text.as_bytes(), &LoadOptions::default(), &unwatched).ok());
            let mut checks = ASSIGNMENTS.iter().flat_map(|course| course.checks);
            CommonMistake {
                check: checks.find(|known| known.id == check).map_or(check, |known| known.name),
                name: mistake.as_deref(),
                students: students.len(),
                board: loaded.map(|loaded| loaded.board),
                asked: question.as_ref().and_then(|question| question.asked),
                seen: question.as_ref().map(|question| question.seen.as_str()),
            }
        };
        self.groups().into_iter().map(common).collect()
    }

    fn failures_of(&self, check: &str) -> usize {
        self.students.values().filter(|student| student.failed.get(check) == Some(&true)).count()
    }

    /// The commonest first.
    fn groups(&self) -> Vec<Group<'_>> {
        let mut groups = BTreeMap::new();
        for (id, student) in &self.students {
            for example in &student.mistakes {
                let new = Group { students: Vec::new(), smallest: example };
                let group = groups.entry((&example.check, &example.mistake)).or_insert(new);
                group.students.push(id);
                if example.smallness < group.smallest.smallness {
                    group.smallest = example;
                }
            }
        }
        let mut groups: Vec<Group<'_>> = groups.into_values().collect();
        groups.sort_by_cached_key(|Group { students, smallest }| {
            (smallest.mistake.is_none(), Reverse(students.len()), Reverse(self.failures_of(&smallest.check)))
        });
        groups
    }

    fn card(&self, place: usize, group: &Group<'_>) -> Markup {
        let example = group.smallest;
        html! {
            article {
                h3 { (place + 1) ". " (example.check) " " (example.mistake.as_deref().unwrap_or("gives a wrong answer")) }
                p {
                    strong { (counted(group.students.len(), "student", "students")) ":" } " "
                    @for (order, student) in group.students.iter().enumerate() { @if order > 0 { ", " } (self.link(student)) }
                }
                p.weak { @if group.students.len() > 1 { "One of them is told:" } @else { "They are told:" } }
                blockquote { (example.told) }
                @if let Some(board) = &example.board {
                    (PreEscaped(&board.picture))
                    p { "For a lecture, open " a href=(board.file_name(place)) { (board.file_name(place)) } " from this folder in Life Driver." }
                }
            }
        }
    }

    fn link(&self, id: &str) -> Markup {
        let student = &self.students[id];
        let who = who(id, &student.name);
        match &student.page {
            Some(page) => html! { a href=(utf8_percent_encode(page, ESCAPED_IN_A_LINK)) { (who) } },
            None => html! { (who) },
        }
    }

    fn everyone(&self) -> Markup {
        html! {
            table {
                tr { th { "Student" } th.number { "Points" } }
                @for (id, student) in &self.students {
                    tr {
                        td {
                            (self.link(id))
                            @if !student.remarks.is_empty() { br; small.weak { (student.remarks.join(" ")) } }
                        }
                        td.number { @match student.total { Some(total) => (number(total)), None => span.incomplete { "not final" } } }
                    }
                }
            }
        }
    }

    /// How many got each total, the highest first.
    fn totals(&self) -> Vec<(String, usize)> {
        let has_no_code = |student: &&Student| student.status == Status::Missing && student.total == Some(0.0);
        let checked = self.students.values().filter(|student| !has_no_code(student));
        let totals: Vec<f64> = checked.filter_map(|student| number(student.total?).as_f64()).collect();
        let highest = totals.iter().copied().fold(0.0, f64::max);
        let whole_numbers = (0..=highest.min(MOST_BARS) as u32).map(f64::from).filter(|_| highest <= MOST_BARS);
        let mut levels: Vec<f64> = totals.iter().copied().chain(whole_numbers).collect();
        levels.sort_by(|one, other| other.total_cmp(one));
        levels.dedup();
        let bar = |level: f64| {
            let label = format!("{} {}", number(level), if level == 1.0 { "point" } else { "points" });
            (label, totals.iter().filter(|&&total| total == level).count())
        };
        let others = [
            ("no code".to_owned(), self.students.values().filter(has_no_code).count()),
            ("not final".to_owned(), self.students.values().filter(|student| student.total.is_none()).count()),
        ];
        levels.into_iter().map(bar).chain(others.into_iter().filter(|&(_, count)| count > 0)).collect()
    }
}

fn chart(bars: Vec<(String, usize)>) -> Markup {
    let longest = bars.iter().map(|&(_, count)| count).max().unwrap_or(0).max(1);
    html! {
        table.chart {
            @for (label, count) in bars {
                tr {
                    td.word { (label) }
                    td.number { (count) }
                    td { div.bar style={ "width:" (100 * count / longest) "%" } {} }
                }
            }
        }
    }
}

impl Example {
    fn of(check: &'static Check, failure: &Failure) -> Self {
        let hint = failure.causes.first().map(|cause| format!("Hint: {}", cause.hint));
        let told: Vec<String> = [sentences::headline(failure)]
            .into_iter()
            .chain(evidence(failure).into_iter().take(1))
            .chain(hint)
            .collect();
        let board = check.has_board().then(|| ExampleBoard {
            picture: boards("A board that shows it", failure).into_string(),
            file: String::from_utf8_lossy(&failure.board_file()).into_owned(),
            extension: failure.assignment.extension.to_owned(),
        });
        Self {
            check: check.id.to_owned(),
            mistake: mistake_name(failure).map(str::to_owned),
            smallness: smallness(&failure.trial.board),
            told: told.join(" "),
            board,
            question: ExampleQuestion::of(failure).filter(|_| check.has_board()),
        }
    }
}

impl ExampleBoard {
    fn file_name(&self, place: usize) -> String {
        format!("grid-mistake-{}.{}", place + 1, self.extension)
    }
}
