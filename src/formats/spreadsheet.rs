//! Rows of CSV that start with a file's name.

use std::io::{self, Write};

use serde::Serialize;

pub(crate) fn write_row(name: &str, rest: impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    // A leading apostrophe keeps a spreadsheet from running the name as a formula.
    let name = if name.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{name}") } else { name.to_owned() };
    // Some spreadsheets also split at semicolons.
    let quoting = if name.contains(';') { csv::QuoteStyle::NonNumeric } else { csv::QuoteStyle::Necessary };
    let mut row = csv::WriterBuilder::new().has_headers(false).quote_style(quoting).from_writer(Vec::new());
    row.serialize((name, rest))?;
    out.write_all(&row.into_inner().map_err(csv::IntoInnerError::into_error)?)
}
