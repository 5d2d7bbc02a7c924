//! The staff's page: the totals, the checks that failed, and the failures grouped by mistake.

use std::collections::BTreeMap;

use maud::{Markup, html};

use super::class::Row;
use super::grades::{Gradebook, number};
use super::page::{boards, page};
use crate::check::diagnose::facts::Only;
use crate::check::search::smallest::smallness;
use crate::check::{Failure, Hints, NoAnswer, Status};
use crate::explain::counted;

/// These failures may have nothing in common, so their groups come last.
const OTHER_WAYS: &str = "is wrong in other ways";

/// It keeps a line for each student and one failure for each mistake, so it stays small for any class.
#[derive(Default)]
pub(crate) struct Overview {
    students: Vec<Student>,
    failed: BTreeMap<&'static str, usize>,
    groups: BTreeMap<String, Group>,
}

struct Student {
    id: String,
    name: String,
    /// The address of their page, from this one.
    link: String,
    status: Status,
    total: Option<f64>,
}

struct Group {
    students: Vec<usize>,
    smallest: Failure,
    has_board: bool,
}

/// What the failures of a group have in common.
fn mistake_of(failure: &Failure) -> String {
    if let Some(mistake) = failure.causes.first() {
        return mistake.words(failure.held.edges()).what.to_string();
    }
    match (&failure.got, failure.only.first()) {
        (Err(NoAnswer::Timeout | NoAnswer::Printing), _) => "does not finish",
        _ if failure.spoils_board => "changes the board",
        (_, Some(Only::NonSquare)) => "is wrong only on boards that are not square",
        (_, Some(Only::Border)) => "is wrong only with life at the edges",
        (_, Some(Only::AfterStep)) => "is wrong only after a step",
        (_, Some(Only::Large)) => "is wrong only on large boards",
        (Err(_), None) => "crashes",
        (Ok(_), None) => OTHER_WAYS,
    }
    .to_owned()
}

impl Overview {
    /// `file` is where their page is, with `/` between its parts.
    pub(crate) fn add(&mut self, row: &Row<'_>, book: &Gradebook, file: &str) {
        let (id, name) = (row.hand_in.student.clone(), row.hand_in.name.clone());
        let link = file.replace('%', "%25").replace('#', "%23").replace(' ', "%20");
        self.students.push(Student { id, name, link, status: row.status(), total: row.total(book) });
        let Ok(report) = row.report else { return };
        for verdict in report.verdicts.iter().filter(|verdict| verdict.status() == Status::Fail) {
            *self.failed.entry(verdict.check.id).or_default() += 1;
        }
        for (check, failure) in report.own_failures().filter(|_| report.hints != Hints::None) {
            let new = || Group { students: Vec::new(), smallest: failure.clone(), has_board: check.has_board() };
            let group = self.groups.entry(format!("{} {}", check.id, mistake_of(failure))).or_insert_with(new);
            group.students.push(self.students.len() - 1);
            if smallness(&failure.trial.board) < smallness(&group.smallest.trial.board) {
                group.smallest = failure.clone();
            }
        }
    }

    /// The name and the content of each file: `index.html`, and the boards beside it.
    pub(crate) fn files(&self, book: &Gradebook, unchecked: usize) -> Vec<(String, Vec<u8>)> {
        let mut groups: Vec<(&String, &Group)> = self.groups.iter().collect();
        groups.sort_by_key(|(title, group)| (title.ends_with(OTHER_WAYS), std::cmp::Reverse(group.students.len())));
        let board_name =
            |place: usize, group: &Group| format!("grid-mistake-{}.{}", place + 1, group.smallest.assignment.extension);
        let graded = book.columns.iter().filter(|&&check| book.points.most(check) > 0.0);
        let failed = graded.map(|check| (check.id.to_owned(), self.failed.get(check.id).copied().unwrap_or(0)));
        let body = html! {
            h1 { "Game of Life: the class" }
            p.weak { (counted(self.students.len(), "student", "students")) ". This page names them all, so it is for the staff alone." }
            @if unchecked > 0 { p.fail { "The run was stopped, and " (unchecked) " more were not checked." } }
            h2 { "Totals" }
            (self.chart(self.totals()))
            h2 { "How many failed each check" }
            (self.chart(failed.collect()))
            @if !groups.is_empty() { h2 { "Mistakes, the commonest first" } }
            @for (place, (title, group)) in groups.iter().enumerate() {
                article {
                    h3 { (place + 1) ". " (title) }
                    p { (counted(group.students.len(), "student", "students")) ". For one of them: " (group.smallest.headline()) }
                    @if group.has_board {
                        (boards("A board that shows it", &group.smallest))
                        p { "To open in a lecture: " a href=(board_name(place, group)) { (board_name(place, group)) } }
                    }
                    p { @for (order, &student) in group.students.iter().enumerate() { @if order > 0 { ", " } (self.students[student].link()) } }
                }
            }
            h2 { "Everyone" }
            table {
                @for student in &self.students {
                    tr {
                        td { (student.link()) " " span.weak { (student.name) } }
                        td class={ "word " (student.status.word()) } { (student.status.word()) }
                        td.number { @if let Some(total) = student.total { (number(total)) } }
                    }
                }
            }
        };
        let with_boards = groups.iter().enumerate().filter(|(_, (_, group))| group.has_board);
        let boards = with_boards.map(|(place, (_, group))| (board_name(place, group), group.smallest.board_file()));
        [("index.html".to_owned(), page("The class", body).into_bytes())].into_iter().chain(boards).collect()
    }

    /// How many got each total, the highest first.
    fn totals(&self) -> Vec<(String, usize)> {
        let label = |student: &Student| match (student.status, student.total) {
            (Status::Missing, _) => "no code".to_owned(),
            (_, Some(total)) => format!("{} {}", number(total), if total == 1.0 { "point" } else { "points" }),
            (_, None) => "not final".to_owned(),
        };
        let rank = |student: &Student| {
            student
                .total
                .filter(|_| student.status != Status::Missing)
                .unwrap_or(-1.0 - f64::from(student.total.is_none()))
        };
        let mut students: Vec<&Student> = self.students.iter().collect();
        students.sort_by(|one, other| rank(other).total_cmp(&rank(one)));
        students.chunk_by(|one, next| label(one) == label(next)).map(|same| (label(same[0]), same.len())).collect()
    }

    fn chart(&self, bars: Vec<(String, usize)>) -> Markup {
        html! {
            table.chart {
                @for (label, count) in bars {
                    tr {
                        td { (label) }
                        td.number { (count) }
                        td { div.bar style={ "width:" (100 * count / self.students.len().max(1)) "%" } {} }
                    }
                }
            }
        }
    }
}

impl Student {
    fn link(&self) -> Markup {
        html! { a href=(self.link) { (self.id) } }
    }
}
