//! What both benchmarks use.

use std::path::{Path, PathBuf};

use life_driver::core::{Board, Edges, Size, unwatched};
use life_driver::formats::{Output, save};

/// A name, and a function that measures in a scratch folder and describes the result.
pub type Row = (&'static str, fn(&Path) -> String);

/// Prints the rows whose name holds the word on the command line, or all of them.
pub fn run(rows: &[Row]) {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let folder = tempfile::tempdir().expect("there is a scratch folder");
    for (name, measure) in rows.iter().filter(|(name, _)| name.contains(&filter)) {
        println!("{name}: {}", measure(folder.path()));
    }
}

pub fn soup(side: usize, edges: Edges) -> Board {
    Board::random(Size { rows: side, cols: side }, edges, 0.35, 1).expect("the size is within the limits")
}

pub fn saved(board: &Board, output: Output, path: PathBuf) -> PathBuf {
    save(board, output, &path, &unwatched).expect("the scratch folder is writable");
    path
}
