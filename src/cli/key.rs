//! `--key`: the right answers for many files, as CSV.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};

use super::args::Args;
use super::show::{Stats, advance, search_fate};
use super::stderr::complain;
use super::{Status, emit, open, open_quietly};
use crate::core::Board;
use crate::formats::{printable, spreadsheet};

const HEADER: &str = "file,generation,population,is_alive,communities,fate,from,period";

pub(super) fn run(args: &Args) -> Result<Status> {
    if let Some(output) = args.output().filter(|output| holds_a_board(args, output)) {
        bail!("--output {} would replace a board. Give the key's name right after --output", output.display());
    }
    let mut status = Status::Success;
    let files = args.expanded_inputs().into_iter();
    let mut boards = files
        .filter_map(|path| {
            let opened = open(&path, &args.load_options()).inspect_err(|error| {
                complain(error);
                status = Status::Error;
            });
            opened.ok().map(|loaded| (printable(&path.to_string_lossy()), loaded.board))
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

/// With its name forgotten, `--output grid*.txt` takes the first grid for the key.
fn holds_a_board(args: &Args, file: &Path) -> bool {
    file.is_file() && !args.output_ends_in("csv") && open_quietly(file, &args.load_options()).is_ok()
}

fn write_rows(args: &Args, name: &str, mut board: Board, out: &mut dyn Write) -> io::Result<()> {
    let ending = search_fate(&board, 0, args.limit()).map_err(io::Error::other)?;
    let mut reached = 0;
    for generation in args.generations() {
        board = advance(board, generation - reached).map_err(io::Error::other)?;
        reached = generation;
        let stats = Stats::of(&board, generation).map_err(io::Error::other)?;
        let figures = (generation, stats.population, stats.is_alive, stats.communities);
        spreadsheet::write_row(name, (figures, ending.fate, ending.from, ending.period), out)?;
    }
    Ok(())
}
