//! `--compare` and `--compare-communities`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use super::args::Args;
use super::show::advance;
use super::stderr::{warn, watch};
use super::{Status, emit, emit_json, open_quietly};
use crate::check::mistakes::Mistake;
use crate::check::report::{Report, right_answer};
use crate::check::{BoardComparison, CountComparison};
use crate::core::{Board, Cell};
use crate::formats::{Format, LoadOptions};

const CELLS_EXPLAINED: usize = 8;

#[derive(Serialize)]
struct BoardJson {
    r#match: bool,
    wrong_cells: Vec<Cell>,
    causes: Vec<&'static str>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    skipped: Vec<&'static str>,
}

#[derive(Serialize)]
struct CountJson {
    r#match: bool,
    expected: u64,
    causes: Vec<&'static str>,
}

fn ids(mistakes: &[impl Into<Mistake> + Copy]) -> Vec<&'static str> {
    mistakes.iter().filter_map(|&mistake| mistake.into().id).collect()
}

pub(super) fn boards(args: &Args, start: &Board, generation: u64, theirs: &Path) -> Result<Status> {
    let mut theirs = open_quietly(theirs, &LoadOptions::for_answer(start.size()))?;
    // Screen text warns only of its lines' lengths and count, which belong in the report.
    if theirs.format != Format::Screen {
        theirs.warnings.drain(..).for_each(warn);
    }
    let comparison =
        watch("Comparing", |progress| BoardComparison::new(start, generation, &theirs.board, args.limit(), progress))?;
    let report = Report::of_boards(&comparison, generation.into());
    if args.json {
        let wrong_cells = comparison.wrong.live_cells().collect();
        emit_json(
            args,
            &BoardJson {
                r#match: report.matches,
                wrong_cells,
                causes: ids(&report.causes),
                skipped: ids(&comparison.skipped),
            },
        )?;
    } else {
        emit(args, |out| {
            theirs.warnings.iter().try_for_each(|warning| writeln!(out, "{warning}."))?;
            writeln!(out, "{}", report.verdict)?;
            write_wrong_cells(&comparison, out)?;
            write_causes(&report, out)
        })?;
    }
    Ok(status_of(&report))
}

pub(super) fn counts(args: &Args, start: Board, generation: u64, theirs: u64) -> Result<Status> {
    let board = advance(start, generation)?;
    let comparison = watch("Comparing", |progress| CountComparison::new(&board, theirs, progress))?;
    let report = Report::of_counts(&comparison, generation.into());
    if args.json {
        emit_json(
            args,
            &CountJson { r#match: report.matches, expected: comparison.expected, causes: ids(&report.causes) },
        )?;
    } else {
        emit(args, |out| writeln!(out, "{}", report.verdict).and_then(|()| write_causes(&report, out)))?;
    }
    Ok(status_of(&report))
}

fn status_of(report: &Report) -> Status {
    if report.matches { Status::Success } else { Status::Differences }
}

fn write_wrong_cells(comparison: &BoardComparison, out: &mut dyn Write) -> io::Result<()> {
    for cell in comparison.wrong.live_cells().take(CELLS_EXPLAINED) {
        let (verdict, reason) = right_answer(comparison, cell);
        writeln!(out, "  {verdict}\n    {reason}")?;
    }
    match comparison.wrong.population() {
        total if total > CELLS_EXPLAINED => writeln!(out, "  And {} more, {total} in all.", total - CELLS_EXPLAINED),
        _ => Ok(()),
    }
}

fn write_causes(report: &Report, out: &mut dyn Write) -> io::Result<()> {
    report.finding.iter().try_for_each(|finding| writeln!(out, "\n{finding}"))?;
    for mistake in &report.causes {
        let id = mistake.id.map(|id| format!(" ({id})")).unwrap_or_default();
        writeln!(
            out,
            "  Code that {}{id}.\n    Hint: {}\n    Example grid: grids/{}",
            mistake.what, mistake.hint, mistake.grid
        )?;
    }
    report.skipped.iter().try_for_each(|skipped| writeln!(out, "{skipped}"))
}
