//! Bytes to a board and back. The format of a file is recognized by its content, never by its name.

mod cells;
mod crash;
mod detect;
mod error;
pub(crate) mod famous;
mod grid;
mod life10x;
mod load;
mod parse;
mod pattern;
mod printed;
mod rle;
mod rule_name;
mod save;
mod screen;
pub(crate) mod spreadsheet;
pub(crate) mod tables;
#[cfg(test)]
mod tests;
mod text;
mod tokens;
mod write;

use error::Fault;
pub use error::{LoadError, SaveError};
pub(crate) use error::{plain_cause, printable};
pub(crate) use grid::padded_grid;
pub(crate) use load::load_stream;
pub use load::{LoadOptions, Loaded, load, load_bytes};
pub(crate) use pattern::SCREEN;
use pattern::{Pattern, Reading};
pub(crate) use rle::screen_pattern;
pub(crate) use save::{save_with, try_saving};
use text::Line;
pub(crate) use text::{saved_text, with_text_added};
pub use write::{Output, save, write};

/// The largest file that is read or written as a board.
const MAX_FILE_BYTES: usize = 512 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq, strum::Display)]
pub(crate) enum Format {
    /// Rows, columns, then `true` or `false` for each cell; or a board as programs print it.
    #[strum(to_string = "course grid")]
    Grid,
    #[strum(to_string = "RLE")]
    Rle,
    /// Rows of `.` and `*` under a `#Life 1.05` line.
    #[strum(to_string = "Life 1.05")]
    Life105,
    /// Coordinates under a `#Life 1.06` line.
    #[strum(to_string = "Life 1.06")]
    Life106,
    /// Rows of `.` and `O`.
    #[strum(to_string = "plaintext .cells")]
    Cells,
    /// Rows of `X` and space.
    #[strum(to_string = "screen text")]
    Screen,
}

/// Only what is saved goes by its name.
pub(crate) fn has_extension(path: &std::path::Path, extension: &str) -> bool {
    path.extension().is_some_and(|actual| actual.eq_ignore_ascii_case(extension))
}
