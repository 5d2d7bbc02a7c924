//! Splits program text into brackets and words, leaving out its comments.

use memchr::{memchr, memmem};

use super::row::is_cell_character;
use crate::formats::text::space_len;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Piece<'a> {
    Open,
    Close,
    Comma,
    Semicolon,
    Colon,
    Word(&'a [u8]),
    /// What stands between two quotes.
    Quoted(&'a [u8]),
    /// What stands in the brackets of a declaration, such as the 3 of `int grid[3]`.
    Subscript(&'a [u8]),
}

/// Each piece, with the number of its line.
pub(super) struct Pieces<'a> {
    text: &'a [u8],
    at: usize,
    line: usize,
    /// For each bracket that is open, whether it may hold rows. That of `array(` does not.
    open: Vec<bool>,
    /// How many of those may hold rows.
    depth: usize,
    /// Whether a row has closed and no other has opened.
    is_after_row: bool,
    last: Option<Piece<'a>>,
}

impl<'a> Pieces<'a> {
    pub(super) fn of(text: &'a [u8]) -> Self {
        Self { text, at: 0, line: 1, open: Vec::new(), depth: 0, is_after_row: false, last: None }
    }

    pub(super) fn share_read(&self) -> f32 {
        self.at as f32 / self.text.len() as f32
    }

    /// The piece that starts `rest`, if it is one that counts, and the bytes to move on by.
    fn piece(&mut self, rest: &'a [u8]) -> (Option<Piece<'a>>, usize) {
        let before = self.text[..self.at].last().copied().unwrap_or(b'\n');
        let follows_name = before.is_ascii_alphanumeric() || before == b'_';
        match rest {
            [b'/', b'/', ..] => (None, rest_of_line(rest).len()),
            [b'/', b'*', ..] => (None, memmem::find(rest, b"*/").map_or(rest.len(), |at| at + 2)),
            [b'#', ..] if self.starts_comment(rest) => (None, rest_of_line(rest).len()),
            [b'[', ..] if let Some(inner) = self.subscript(rest, follows_name) => {
                (Some(Piece::Subscript(inner)), inner.len() + 2)
            }
            [bracket @ (b'[' | b'{' | b'('), ..] => {
                let holds_rows = *bracket != b'(' || !follows_name && (self.depth > 0 || before == b'\n');
                self.open.push(holds_rows);
                self.depth += usize::from(holds_rows);
                self.is_after_row &= !holds_rows;
                (holds_rows.then_some(Piece::Open), 1)
            }
            [bracket @ (b']' | b'}' | b')'), ..] => {
                let held_rows = self.open.pop().unwrap_or(*bracket != b')');
                self.depth = self.depth.saturating_sub(usize::from(held_rows));
                self.is_after_row |= held_rows;
                (held_rows.then_some(Piece::Close), 1)
            }
            [b',', ..] => (Some(Piece::Comma), 1),
            [b';', ..] => (Some(Piece::Semicolon), 1),
            [b':', ..] => (Some(Piece::Colon), 1),
            // Outside brackets a quote may be an apostrophe, or have the whole matrix in it.
            [quote @ (b'"' | b'\''), after @ ..] => match memchr::memchr2(*quote, b'\n', after) {
                Some(len) if self.depth > 0 && after[len] == *quote => (Some(Piece::Quoted(&after[..len])), len + 2),
                _ => (None, 1),
            },
            _ if space_len(rest) > 0 => (None, space_len(rest)),
            _ => {
                let ends_word = |&at: &usize| b"[]{}(),;:\"'/".contains(&rest[at]) || space_len(&rest[at..]) > 0;
                let len = (1..rest.len()).find(ends_word).unwrap_or(rest.len());
                // A name before a parenthesis, as in int64(1), only wraps what is in it.
                let is_call = rest.get(len) == Some(&b'(');
                ((!is_call).then_some(Piece::Word(&rest[..len])), len)
            }
        }
    }

    /// Inside a row, `#` is a cell unless words follow it.
    fn starts_comment(&self, rest: &[u8]) -> bool {
        let next = rest.iter().take(80).find(|&&byte| !b" \t".contains(&byte) && !is_cell_character(byte));
        self.depth == 0 || self.is_after_row || next.is_some_and(u8::is_ascii_alphanumeric)
    }

    /// The inside of brackets that follow a name, as in `int[]`, or lead to `=`, as in `grid [2] =`.
    fn subscript(&self, rest: &'a [u8], follows_name: bool) -> Option<&'a [u8]> {
        let len = rest[1..].iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || b"_+".contains(&byte)).count();
        let after = rest[1 + len..].strip_prefix(b"]")?;
        let is_declared = follows_name
            || matches!(self.last, Some(Piece::Subscript(_)))
            || self.depth == 0
                && (len == 0 || after.iter().take(20).take_while(|&&byte| byte != b'\n').any(|&byte| byte == b'='));
        is_declared.then_some(&rest[1..=len])
    }
}

impl<'a> Iterator for Pieces<'a> {
    type Item = (usize, Piece<'a>);

    fn next(&mut self) -> Option<Self::Item> {
        while self.at < self.text.len() {
            let (line, rest) = (self.line, &self.text[self.at..]);
            let (piece, len) = self.piece(rest);
            self.at += len;
            self.line += rest[..len].iter().filter(|&&byte| byte == b'\n').count();
            self.last = piece;
            if let Some(piece) = piece {
                return Some((line, piece));
            }
        }
        None
    }
}

fn rest_of_line(text: &[u8]) -> &[u8] {
    &text[..memchr(b'\n', text).unwrap_or(text.len())]
}
