//! What goes wrong with files, worded so that it is safe to print.

use std::io;

use crate::core::{Cancelled, Size, SizeError};

/// Why some text is not a board, or something doubtful about it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Fault {
    pub(super) line: Option<usize>,
    pub(super) cause: String,
    pub(super) kind: FaultKind,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum FaultKind {
    /// Nothing that might follow can mend it.
    Definite,
    /// More text might have made it right.
    Incomplete,
    TooLargeForBoard,
    Cancelled,
}

impl Fault {
    pub(super) fn new(cause: impl ToString) -> Self {
        Self { line: None, cause: cause.to_string(), kind: FaultKind::Definite }
    }

    pub(super) fn at(line: usize, cause: impl ToString) -> Self {
        Self::new(cause).on_line(line)
    }

    pub(super) fn on_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(super) fn incomplete(self) -> Self {
        Self { kind: FaultKind::Incomplete, ..self }
    }

    pub(super) fn too_large_for(board: Size, pattern: Size) -> Self {
        let cause = format!("the pattern has {pattern} and does not fit a board of {board}");
        Self { kind: FaultKind::TooLargeForBoard, ..Self::new(cause) }
    }

    pub(super) fn in_file(&self, name: &str) -> String {
        let place = self.line.map(|line| format!(", line {line}")).unwrap_or_default();
        printable(&format!("{name}{place}: {}", self.cause))
    }
}

impl From<SizeError> for Fault {
    fn from(error: SizeError) -> Self {
        Self::new(error)
    }
}

impl From<Cancelled> for Fault {
    fn from(cancelled: Cancelled) -> Self {
        Self { kind: FaultKind::Cancelled, ..Self::new(cancelled) }
    }
}

/// Why a file did not open. Its text names the file, the line and the cause.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{}", fault.in_file(name))]
pub struct LoadError {
    pub(super) name: String,
    pub(super) fault: Fault,
}

impl LoadError {
    /// The line of the text, if one is at fault, and the cause alone.
    pub(crate) fn parts(&self) -> (Option<usize>, &str) {
        (self.fault.line, &self.fault.cause)
    }

    /// Whether growing the board would have let the file open.
    pub(crate) fn needs_larger_board(&self) -> bool {
        self.fault.kind == FaultKind::TooLargeForBoard
    }
}

/// Why a file was not saved. Any file that was there before is unchanged.
#[derive(Debug, thiserror::Error)]
#[error("{}: not saved: {}", printable(name), plain_cause(cause))]
pub struct SaveError {
    pub(super) name: String,
    pub(super) cause: io::Error,
}

/// The system's words for an error, without its number.
pub(crate) fn plain_cause(error: &io::Error) -> String {
    let text = error.to_string();
    printable(text.split_once(" (os error").map_or(&text, |(words, _)| words))
}

/// Spells out control characters and direction marks, which a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for character in text.chars() {
        if character.is_control()
            || matches!(character, '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        {
            safe.extend(character.escape_default());
        } else {
            safe.push(character);
        }
    }
    safe
}

/// A short piece of a file, in quotes.
pub(super) fn quoted(bytes: &[u8]) -> String {
    const MOST: usize = 40;
    // A character takes up to four bytes, so this holds one more than is shown.
    let start = String::from_utf8_lossy(&bytes[..bytes.len().min(4 * (MOST + 1))]);
    let shown: String = start.chars().take(MOST).collect();
    format!("\"{shown}{}\"", if shown.len() < start.len() { "…" } else { "" })
}

/// "1 cell" or "2 cells".
pub(super) fn amount(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The character that starts `bytes`, in quotes.
pub(super) fn quoted_character(bytes: &[u8]) -> String {
    let character = String::from_utf8_lossy(&bytes[..bytes.len().min(4)]).chars().next().unwrap_or_default();
    format!("\"{character}\"")
}
