//! Plaintext `.cells`: `!` comments and rows of `.` and `O`.

use super::error::{Fault, quoted_character};
use super::pattern::{Pattern, Reading};
use super::text::{Line, lines, trim};
use crate::core::Cell;

pub(super) fn read(text: &[u8]) -> Result<Reading, Fault> {
    let mut pattern = Pattern::default();
    let mut row = 0;
    for line in lines(text).map(|line| Line { text: trim(line.text), ..line }) {
        match line.text {
            [b'!' | b'#', ..] => {}
            // A blank line is a dead row only between rows; one at the end adds no cell to the size.
            [] => row += usize::from(row > 0),
            _ => {
                add_row(&mut pattern, (row, 0), line)?;
                row += 1;
            }
        }
    }
    if row == 0 {
        return Err(Fault::new("the pattern is empty: it has comments but no rows of . and O").incomplete());
    }
    Ok(Reading::centered(pattern))
}

/// Adds a row of dots and stars, as this format and Life 1.05 write it.
pub(super) fn add_row(pattern: &mut Pattern, start: Cell, line: Line<'_>) -> Result<(), Fault> {
    if let Some(at) = line.text.iter().position(|byte| !b".O*".contains(byte)) {
        let found = quoted_character(&line.text[at..]);
        return Err(Fault::at(
            line.number,
            format!("{found} is not a cell; expected . for dead, and O or * for alive"),
        ));
    }
    pattern.add_text(start, line.text, |byte| byte != b'.').map_err(|fault| fault.on_line(line.number))
}
