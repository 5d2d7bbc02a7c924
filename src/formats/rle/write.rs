//! Writes RLE whose header is the whole board, so that size, position and edges all survive.

use std::io::{self, Write};

use crate::core::{Board, Edges, Progress, Size, has_life, set_bits, unwatched};

const LINE_LEN: usize = 70;
const FLUSH_BYTES: usize = 1 << 16;

pub(in crate::formats) fn write(board: &Board, out: &mut dyn Write, progress: Progress<'_>) -> io::Result<()> {
    let Size { rows, cols } = board.size();
    let topology = if board.edges() == Edges::Wrap { 'T' } else { 'P' };
    writeln!(out, "x = {cols}, y = {rows}, rule = B3/S23:{topology}{cols},{rows}")?;
    write_cells(board, out, progress)
}

/// An 80×24 board with dead edges, without the suffix that says so. A CSE 220 program knows no other.
pub(crate) fn screen_pattern(board: &Board) -> Vec<u8> {
    let mut text = format!("x = {}, y = {}, rule = B3/S23\n", board.size().cols, board.size().rows).into_bytes();
    write_cells(board, &mut text, &unwatched).expect("writing to memory cannot fail");
    text
}

fn write_cells(board: &Board, out: &mut dyn Write, progress: Progress<'_>) -> io::Result<()> {
    let rows = board.size().rows;
    let mut runs = Runs::default();
    let mut last_row = 0;
    for row in (0..rows).filter(|&row| has_life(board.row(row))) {
        if row > last_row {
            runs.push(row - last_row, b'$');
        }
        last_row = row;
        let (mut start, mut letter, mut carry) = (0, b'b', 0);
        for (index, &word) in board.row(row).iter().chain(&[0]).enumerate() {
            for end in set_bits(word ^ (word << 1 | carry)).map(|bit| index * 64 + bit) {
                if end > start {
                    runs.push(end - start, letter);
                }
                (start, letter) = (end, letter ^ b'b' ^ b'o');
            }
            carry = word >> 63;
        }
        if runs.text.len() >= FLUSH_BYTES {
            progress(row as f32 / rows as f32).map_err(io::Error::other)?;
            out.write_all(&runs.text)?;
            runs.text.clear();
        }
    }
    runs.push(1, b'!');
    runs.text.push(b'\n');
    out.write_all(&runs.text)
}

#[derive(Default)]
struct Runs {
    text: Vec<u8>,
    line_len: usize,
}

impl Runs {
    #[inline(always)]
    fn push(&mut self, count: usize, letter: u8) {
        // The run's bytes are gathered in one word, last first.
        let (mut bytes, mut len) = (u64::from(letter), 1);
        if count < 10 {
            let has_digit = usize::from(count > 1);
            (bytes, len) = ([bytes, bytes << 8 | (u64::from(b'0') + count as u64)][has_digit], 1 + has_digit);
        } else {
            let mut rest = count as u64;
            while rest > 0 {
                (bytes, len, rest) = (bytes << 8 | (u64::from(b'0') + rest % 10), len + 1, rest / 10);
            }
        }
        if self.line_len + len > LINE_LEN {
            self.text.push(b'\n');
            self.line_len = 0;
        }
        let end = self.text.len() + len;
        self.text.extend_from_slice(&bytes.to_le_bytes());
        self.text.truncate(end);
        self.line_len += len;
    }
}
