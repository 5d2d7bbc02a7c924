//! Rows of CSV that hold users' text.

use std::io::{self, Write};

use serde::Serialize;

/// A leading apostrophe keeps a spreadsheet from running it as a formula.
fn as_text(text: &str) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text.to_owned() }
}

/// For a row in which any cell may be a user's text.
pub(crate) fn write_texts(cells: &[String], out: &mut dyn Write) -> io::Result<()> {
    let cells: Vec<String> = cells.iter().map(|cell| as_text(cell)).collect();
    write(&cells, cells.iter().any(|cell| cell.contains(';')), out)
}

pub(crate) fn write_row(name: &str, rest: impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    let name = as_text(name);
    write((&name, rest), name.contains(';'), out)
}

fn write(cells: impl Serialize, has_semicolon: bool, out: &mut dyn Write) -> io::Result<()> {
    // Some spreadsheets also split at semicolons.
    let quoting = if has_semicolon { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
    let mut row = csv::WriterBuilder::new().has_headers(false).quote_style(quoting).from_writer(Vec::new());
    row.serialize(cells)?;
    out.write_all(&row.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
