//! Splits a course grid into words, as typed by hand or exported from a spreadsheet.

use super::text::{integer, is_inside_character, space_len};
use super::{Fault, Line};

#[derive(Clone, Copy)]
pub(super) struct Token<'a> {
    pub(super) line: usize,
    pub(super) text: &'a [u8],
    /// Whether an empty spreadsheet cell comes before it in its line.
    follows_empty_cell: bool,
}

impl Token<'_> {
    /// `true` or `false`, in any letter case.
    #[inline]
    pub(super) fn word(&self) -> Option<bool> {
        match self.text.len() {
            4 => self.text.eq_ignore_ascii_case(b"true").then_some(true),
            5 => self.text.eq_ignore_ascii_case(b"false").then_some(false),
            _ => None,
        }
    }

    /// `1` or `0`, or another spelling of them such as `1.0`.
    #[inline]
    pub(super) fn digit(&self) -> Option<bool> {
        one_or_zero(self.text)
    }

    /// Whether it was meant as a number, if perhaps not a whole one.
    pub(super) fn is_numeric(&self) -> bool {
        self.text.iter().all(|byte| b"0123456789+-.".contains(byte)) && self.text.iter().any(u8::is_ascii_digit)
            || self.digit().is_some()
    }

    /// A whole number from 0 up. Spreadsheets may add `.0` to it.
    pub(super) fn count(&self) -> Option<usize> {
        usize::try_from(integer(self.text.strip_suffix(b".0").unwrap_or(self.text))?).ok()
    }

    #[inline]
    pub(super) fn check_place(&self) -> Result<(), Fault> {
        if self.follows_empty_cell {
            let cause = "a spreadsheet cell before the row's last value is empty; expected true or false in it";
            return Err(Fault::at(self.line, cause));
        }
        Ok(())
    }
}

/// Whether the word is the number 1 or the number 0, if it is either.
#[inline]
pub(super) fn one_or_zero(word: &[u8]) -> Option<bool> {
    match word {
        b"0" => Some(false),
        b"1" => Some(true),
        [b'0' | b'1' | b'+' | b'-' | b'.', ..] => spelled_one_or_zero(word),
        _ => None,
    }
}

fn spelled_one_or_zero(word: &[u8]) -> Option<bool> {
    // Digits alone, such as 001, are a row of cells.
    if word.iter().all(u8::is_ascii_digit) {
        return None;
    }
    // Java and C mark a number's type with a letter after it.
    let number: f64 = str::from_utf8(word).ok()?.trim_end_matches(['f', 'F', 'd', 'D']).parse().ok()?;
    (number == 0.0 || number == 1.0).then_some(number == 1.0)
}

/// Whether the text starts with a `#` that is not a spreadsheet's error value, which stands where a cell should.
pub(super) fn starts_hash_comment(text: &[u8]) -> bool {
    const ERRORS: [&str; 7] = ["#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!"];
    text.starts_with(b"#") && !ERRORS.iter().any(|error| text.starts_with(error.as_bytes()))
}

/// The words of a line, up to a `#` or `//` comment.
pub(super) fn tokens(line: Line<'_>) -> impl Iterator<Item = Token<'_>> + Clone {
    split(line, |rest| starts_hash_comment(rest) || rest.starts_with(b"//"))
}

/// The words of a line in which `#` may be a cell, up to a `//` comment.
pub(super) fn tokens_with_hashes(line: Line<'_>) -> impl Iterator<Item = Token<'_>> + Clone {
    split(line, |rest| rest.starts_with(b"//"))
}

fn split(line: Line<'_>, is_comment: impl Fn(&[u8]) -> bool + Clone) -> impl Iterator<Item = Token<'_>> + Clone {
    let mut rest = line.text;
    // One comma belongs between two values, and none before the first.
    let mut commas_allowed = 0;
    std::iter::from_fn(move || {
        let mut commas = 0;
        while let len @ 1.. = separator_len(rest) {
            commas += usize::from(matches!(rest[0], b',' | b';'));
            rest = &rest[len..];
        }
        let ends_here = |rest: &[u8]| rest.is_empty() || is_comment(rest) || separator_len(rest) > 0;
        let len = (0..=rest.len()).find(|&at| {
            !rest.get(at).is_some_and(u8::is_ascii_alphanumeric)
                && ends_here(&rest[at..])
                && !is_inside_character(rest, at)
        })?;
        let (text, follows_empty_cell) = (&rest[..len], commas > commas_allowed);
        (rest, commas_allowed) = (&rest[len..], 1);
        (len > 0).then_some(Token { line: line.number, text, follows_empty_cell })
    })
}

#[inline]
fn separator_len(text: &[u8]) -> usize {
    match text {
        [b',' | b';' | b'"' | b'\'', ..] => 1,
        // Curly quotes.
        [0xe2, 0x80, 0x98 | 0x99 | 0x9c | 0x9d, ..] => 3,
        _ => space_len(text),
    }
}
