//! `--key`: the right answers for many files, as CSV.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;

use super::args::Args;
use super::show::{FateJson, Stats, advance};
use super::stderr::complain;
use super::{Status, emit, open};
use crate::core::Board;
use crate::formats::printable;

const HEADER: &str = "file,generation,population,is_alive,communities,fate,from,period";

pub(super) fn run(args: &Args) -> Result<Status> {
    let mut status = Status::Success;
    let files = args.inputs.iter().flat_map(|input| expanded(input));
    let mut boards = files
        .filter_map(|path| {
            let opened = open(&path, &args.load_options()).inspect_err(|error| {
                complain(error);
                status = Status::Error;
            });
            opened.ok().map(|loaded| (as_text(&path), loaded.board))
        })
        .peekable();
    // With no good file there is no key, and an older one is left alone.
    if boards.peek().is_some() {
        emit(args, |out| {
            writeln!(out, "{HEADER}")?;
            boards.try_for_each(|(name, board)| write_rows(args, &name, board, out))
        })?;
    }
    Ok(status)
}

/// Windows shells leave `grid*.txt` for the program to expand.
fn expanded(input: &Path) -> Vec<std::path::PathBuf> {
    let pattern = input.to_str().filter(|_| cfg!(windows) && !input.exists());
    let matches: Vec<_> =
        pattern.and_then(|pattern| glob::glob(pattern).ok()).into_iter().flatten().flatten().collect();
    if matches.is_empty() { vec![input.to_owned()] } else { matches }
}

fn write_rows(args: &Args, name: &str, mut board: Board, out: &mut dyn Write) -> io::Result<()> {
    let ending = FateJson::of(&board, 0, args.limit()).map_err(io::Error::other)?;
    // Some spreadsheets also split at semicolons.
    let quoting = if name.contains(';') { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
    let mut reached = 0;
    for generation in args.generations() {
        board = advance(board, generation - reached).map_err(io::Error::other)?;
        reached = generation;
        let stats = Stats::of(&board, generation).map_err(io::Error::other)?;
        let mut row = csv::WriterBuilder::new().quote_style(quoting).from_writer(Vec::new());
        row.serialize((
            name,
            generation,
            stats.population,
            stats.is_alive,
            stats.communities,
            ending.fate,
            ending.from,
            ending.period,
        ))?;
        out.write_all(&row.into_inner().map_err(csv::IntoInnerError::into_error)?)?;
    }
    Ok(())
}

/// A leading apostrophe keeps a spreadsheet from running the name as a formula.
fn as_text(path: &Path) -> String {
    let name = printable(&path.to_string_lossy());
    if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name }
}
