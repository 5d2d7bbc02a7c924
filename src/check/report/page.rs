//! A student's feedback as a web page, with no script and no outside file. Every text goes in escaped.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::class::Row;
use super::grades::{Gradebook, number};
use crate::check::{Call, Check, Failure, Hints, Lead, Report};
use crate::core::Board;
use crate::explain::{answers, sentence};

pub(super) fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body { (body) }
        }
    };
    page.into_string()
}

pub(crate) fn of_student(row: &Row<'_>, book: &Gradebook) -> String {
    let who = format!("{} {}", row.hand_in.name, row.hand_in.student);
    let body = html! {
        h1 { "Game of Life: " (who.trim()) }
        @if let Ok(report) = row.report {
            p class=(row.status().word()) {
                strong { (sentence(report.summary())) }
                @if let Some(total) = row.total(book) { " Points: " (number(total)) "." }
            }
            (verdicts(row, report, book))
        }
        @for note in row.notes() { p { (note) } }
        @if let Ok(report) = row.report {
            @for error in &report.build_errors {
                div.lead {
                    p { (error) }
                    @if let Some(line) = error.line.and_then(|line| report.source_line(line)) { pre { (line) } }
                }
            }
            @for (check, failure) in report.own_failures().filter(|_| report.hints != Hints::None) {
                h2 { (check.name) }
                (evidence(check, failure))
            }
        }
    };
    page(&format!("Feedback for {}", who.trim()), body)
}

fn verdicts(row: &Row<'_>, report: &Report, book: &Gradebook) -> Markup {
    html! {
        table {
            @for verdict in &report.verdicts {
                @let follows = verdict.failure().and_then(Failure::follows_in_words).filter(|_| report.hints != Hints::None);
                tr {
                    td class={ "word " (verdict.status().word()) } { (verdict.status().word()) }
                    td { (verdict.check.name) @if let Some(follows) = follows { br; small.weak { (follows) } } }
                    td.number {
                        @match (row.points(book, verdict.check), book.points.most(verdict.check)) {
                            (_, 0.0) => span.weak { "not graded" },
                            (Some(points), most) => { (number(points)) " of " (number(most)) }
                            (None, _) => {}
                        }
                    }
                }
            }
        }
    }
}

fn evidence(check: &'static Check, failure: &Failure) -> Markup {
    html! {
        @for first in failure.leads.iter().take(1) { (lead("Look at", first)) }
        p { (failure.headline()) }
        @if check.has_board() { (boards(&format!("The {}", failure.which_board()), failure)) }
        ul {
            @for fact in failure.brief_evidence() { li { (fact) } }
            @for (_, words) in failure.causes_in_words() { li { (words.headline) ". Hint: " (words.detail) } }
        }
        @for other in failure.leads.iter().skip(1) { (lead("Also look at", other)) }
    }
}

fn lead(opening: &str, lead: &Lead) -> Markup {
    html! {
        @if let Some(other) = &lead.other_failure {
            p { "It goes wrong in another way too. " (other.headline()) }
            (boards("That board", other))
        }
        div.lead {
            p { strong.fail { (opening) " " (lead.place()) ":" } " " (lead.evidence) }
            pre {
                @for (number, text) in &lead.quote {
                    @if *number == lead.line { strong { (number) " | " (text) } } @else { span { (number) " | " (text) } }
                    "\n"
                }
            }
        }
    }
}

pub(super) fn boards(caption: &str, failure: &Failure) -> Markup {
    let asked =
        failure.trial.question.cells(&failure.held).pop().map(|cell| failure.held.with_cells(|other| other == cell));
    let is_later = failure.held != failure.trial.board;
    let answers = failure.boards().filter(|(right, theirs)| right != theirs);
    html! {
        div.boards {
            (figure(caption, &failure.trial.board, asked.as_ref().filter(|_| !is_later)))
            @if is_later { (figure("When it was asked", &failure.held, asked.as_ref())) }
            @if let Some((right, theirs)) = answers {
                @if failure.trial.question != Call::GetGrid { (figure("Right", right, None)) }
                (figure("The code's answer", theirs, failure.wrong_cells().as_ref()))
            }
        }
    }
}

/// Cells that are alive in `framed` get a red frame.
fn figure(caption: &str, board: &Board, framed: Option<&Board>) -> Markup {
    let size = board.size();
    let side = (640 / size.cols.max(size.rows)).clamp(4, 32);
    let square = |(row, col): (usize, usize)| format!("M{col}.06 {row}.06h.88v.88h-.88z");
    let lines = (0..=size.rows)
        .map(|row| format!("M0 {row}h{}", size.cols))
        .chain((0..=size.cols).map(|col| format!("M{col} 0v{}", size.rows)));
    html! {
        figure {
            svg role="img" aria-label={ (caption) ": " (answers::size(size)) } width=(side * size.cols) height=(side * size.rows)
                viewBox={ "-.1 -.1 " (size.cols) ".2 " (size.rows) ".2" } {
                path d=(lines.collect::<String>()) stroke="#d0d6e1" stroke-width=".05" {}
                path d=(board.live_cells().map(square).collect::<String>()) fill="#20325a" {}
                @if let Some(framed) = framed {
                    path d=(framed.live_cells().map(square).collect::<String>()) fill="none" stroke="#e0243f" stroke-width=".14" {}
                }
            }
            figcaption { (caption) }
        }
    }
}
