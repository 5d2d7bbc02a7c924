//! A stop's board: from a file, a built-in example or a block.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use super::keys::{Key, letters, short};
use super::{Fault, Files};
use crate::builtin::Example;
use crate::core::{Board, unwatched};
use crate::explain::{answers, grouped};
use crate::formats::{Format, LoadError, LoadOptions, Loaded, load_bytes};

/// Every stop keeps its board and its answer in memory.
const MAX_CELLS: usize = 1 << 18;

pub(super) struct Boards<'a> {
    /// `None` for a lesson that is no file.
    lesson: Option<&'a Path>,
    known: HashMap<String, Arc<Board>>,
    pub(super) files: Files,
    pub(super) warnings: Vec<Fault>,
}

/// Whether this looks like the name of a file or of an example.
pub(super) fn may_be_named(name: &str) -> bool {
    let ending = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    ["txt", "rle", "cells", "lif", "life", "csv"].contains(&ending.to_lowercase().as_str()) || example(name).is_some()
}

/// Whether this line of text could be a part of a board, and of little else.
pub(super) fn may_be_a_row(line: &str) -> bool {
    let line = line.trim().to_lowercase();
    let is_drawn = line.chars().count() > 1 && line.chars().all(|cell| ".…xo*#01 ".contains(cell));
    is_drawn
        || line.split_whitespace().all(|word| ["true", "false"].contains(&word))
        || line.replace(' ', "").starts_with("x=") && line.contains("y")
        || line.ends_with("o!") && !line.contains(' ')
}

/// A name with an ending must be exact: a missing `corners.txt` is not our `grid-bug-corners.txt`.
fn example(name: &str) -> Option<&'static Example> {
    let is_it = |example: &&Example| {
        example.file.eq_ignore_ascii_case(name) || letters(example.title) == letters(name) && !name.contains('.')
    };
    let short =
        || Example::find(name).or_else(|| Example::find(&format!("{name}.rle"))).filter(|_| !name.contains('.'));
    short().or_else(|| Example::all().iter().find(is_it))
}

fn load(bytes: &[u8]) -> Result<Loaded, LoadError> {
    load_bytes("the board", bytes, &LoadOptions { fit: true, ..LoadOptions::default() }, &unwatched)
}

impl<'a> Boards<'a> {
    pub(super) fn new(lesson: Option<&'a Path>, files: Files) -> Self {
        Self { lesson, known: HashMap::new(), files, warnings: Vec::new() }
    }

    /// A file in the lesson's folder comes before an example of the same name.
    pub(super) fn named(&mut self, name: &str, line: usize) -> Result<Arc<Board>, Fault> {
        let name = name.replace('\\', "/");
        if let Some(board) = self.known.get(&name) {
            return Ok(Arc::clone(board));
        }
        if name.is_empty() {
            return Err(Fault::at(
                line,
                "Board needs the name of a file or of an example. A board block needs no such line",
            ));
        }
        // Windows would fetch //server/share.
        if name.starts_with("//") || name.starts_with("/??/") || name.contains("://") {
            return Err(Fault::at(line, "a lesson fetches nothing. Save the board in the lesson's folder"));
        }
        let path = self.lesson.map(|lesson| lesson.with_file_name("").join(&name));
        let board = match (path, example(&name)) {
            (Some(path), example) if example.is_none() || path.is_file() => {
                let failed =
                    |place: String, cause: &str| Fault::at(line, format!("{}{place}: {cause}", path.display()));
                let bytes = self.files.read(&path).map_err(|cause| failed(String::new(), &cause))?;
                let loaded = load(&bytes).map_err(|error| {
                    let (inner_line, cause) = error.parts();
                    failed(inner_line.map(|line| format!(", on its line {line}")).unwrap_or_default(), cause)
                })?;
                self.accept(loaded, line)?
            }
            (_, Some(example)) => Arc::new(example.board()),
            (_, None) => return Err(Fault::at(line, format!("there is no example \"{}\"", short(&name)))),
        };
        self.known.insert(name, Arc::clone(&board));
        Ok(board)
    }

    /// `line` is that of the block's opening backticks.
    pub(super) fn in_block(&mut self, text: &str, line: usize) -> Result<Arc<Board>, Fault> {
        // The readers would take the stops after it for comments.
        if text.lines().any(|row| row.starts_with("## ") && row.contains(char::is_alphabetic)) {
            return Err(Fault::at(
                line,
                "this board block is not closed before the next ##. End it with three backticks",
            ));
        }
        // They would take a key for the board's title.
        if let Some(index) = text.lines().position(|row| {
            row.split_once(':').is_some_and(|(name, _)| Key::named(name).is_some() && !name.contains(['#', '!']))
        }) {
            return Err(Fault::at(line + 1 + index, "a key belongs above the board block, and not in it"));
        }
        if text.trim().is_empty() {
            return Err(Fault::at(line, "the board block is empty"));
        }
        // TextEdit turns dots and dashes into these as they are typed.
        let typed = text.replace('…', "...").replace('—', "--");
        let loaded = load(typed.as_bytes()).map_err(|error| {
            let (inner_line, cause) = error.parts();
            Fault::at(
                line + inner_line.unwrap_or(0),
                format!("in the board block, whose own lines count from 1: {cause}"),
            )
        })?;
        if loaded.format == Format::Cells && !typed.contains('!') {
            let size = answers::size(loaded.board.size());
            let warning = format!(
                "rows of . with O or * are a pattern, so it stands in the middle of {size}. Draw with X for a board of just its own size"
            );
            self.warnings.push(Fault::at(line, warning));
        }
        self.accept(loaded, line)
    }

    fn accept(&mut self, loaded: Loaded, line: usize) -> Result<Arc<Board>, Fault> {
        let size = loaded.board.size();
        if size.cells() > MAX_CELLS {
            let cause =
                format!("a board of {} is past a lesson's limit of {} cells", answers::size(size), grouped(MAX_CELLS));
            return Err(Fault::at(line, cause));
        }
        self.warnings.extend(loaded.warnings.iter().map(|warning| Fault::at(line, warning)));
        Ok(Arc::new(loaded.board))
    }
}
