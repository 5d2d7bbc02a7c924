//! Makes a board from rows: they must be equally long, with one symbol for dead and one for alive.

use super::heading::StatedSize;
use super::row::{FALSE, PrintedRow, TRUE, is_alive};
use crate::core::Edges;
use crate::formats::error::{amount, quoted};
use crate::formats::grid::swapped;
use crate::formats::{Fault, Pattern, Reading};

/// The first symbols that were seen for a dead cell and for a live one.
#[derive(Default, Clone, Copy)]
pub(super) struct Alphabet {
    pub(super) dead: Option<u8>,
    pub(super) live: Option<u8>,
}

impl Alphabet {
    /// Notes the symbol if it is the first of its kind, and returns that first one.
    pub(super) fn learn(&mut self, symbol: u8) -> u8 {
        let first = if is_alive(symbol) { &mut self.live } else { &mut self.dead };
        *first.get_or_insert(symbol)
    }

    pub(super) fn allows(mut self, symbol: u8) -> bool {
        self.learn(symbol) == symbol
    }
}

#[derive(Default)]
pub(super) struct Table {
    pattern: Pattern,
    alphabet: Alphabet,
    first_line: usize,
}

impl Table {
    pub(super) fn is_empty(&self) -> bool {
        self.pattern.size().rows == 0
    }

    pub(super) fn add(&mut self, row: &PrintedRow) -> Result<(), Fault> {
        let size = self.pattern.size();
        if self.is_empty() {
            self.first_line = row.line;
        } else if row.symbols.len() != size.cols {
            // Several rows may share a line, so they are told by their place.
            let cause = format!(
                "the rows differ in length: the first, in line {}, has {}, but after {} comes one with {}",
                self.first_line,
                amount(size.cols, "cell"),
                amount(size.rows, "row"),
                row.symbols.len()
            );
            return Err(Fault::at(row.line, cause));
        }
        for &symbol in &row.symbols {
            let first = self.alphabet.learn(symbol);
            if first != symbol {
                let state = if is_alive(symbol) { "live" } else { "dead" };
                let cause = format!(
                    "the row has {}, but {state} cells so far were {}. Both are read as {state}; write one character for dead, such as ., and one for alive, such as X",
                    spelled(symbol),
                    spelled(first)
                );
                return Err(Fault::at(row.line, cause));
            }
        }
        let live = self.alphabet.live;
        let added = self.pattern.add_text((size.rows, 0), &row.symbols, |symbol| Some(symbol) == live);
        added.map_err(|fault| fault.on_line(row.line))
    }

    pub(super) fn into_reading(self, stated: Option<StatedSize>) -> Result<Reading, Fault> {
        let size = self.pattern.size();
        let mut reading = Reading::on_board(self.pattern, size, Edges::Wrap);
        if let Some(stated) = stated.filter(|stated| stated.size != size) {
            let mismatch = format!(
                "the header says {}, but it is followed by {} of {}",
                stated.size,
                amount(size.rows, "row"),
                amount(size.cols, "cell")
            );
            if stated.size != swapped(size) {
                stated.size.check().map_err(|error| Fault::at(stated.line, error))?;
                return Err(Fault::at(stated.line, mismatch).incomplete());
            }
            reading.warnings.push(Fault::at(stated.line, format!("{mismatch}; the rows were read as they stand")));
        }
        Ok(reading)
    }
}

fn spelled(symbol: u8) -> String {
    match symbol {
        TRUE => quoted(b"true"),
        FALSE => quoted(b"false"),
        _ => quoted(&[symbol]),
    }
}
