//! The runs of an RLE file.

use crate::core::{MAX_SIDE, Progress, set_run};
use crate::formats::error::{Fault, quoted_character};
use crate::formats::pattern::Pattern;
use crate::formats::rule_name;
use crate::formats::text::{line_number, space_len};

const REPORT_EVERY_BYTES: usize = 1 << 20;

/// Reads from `start` on into `pattern`, and tells whether a `!` closed it.
pub(super) fn read(
    text: &[u8],
    start: usize,
    has_history: bool,
    pattern: &mut Pattern,
    progress: Progress<'_>,
) -> Result<bool, Fault> {
    let mut body = Body { pattern, has_history, words: vec![0; MAX_SIDE / 64 + 2], row: 0, col: 0, count: 0 };
    let mut at = start;
    let mut next_report = 0;
    loop {
        if at >= next_report {
            progress(at as f32 / text.len().max(1) as f32)?;
            next_report = at + REPORT_EVERY_BYTES;
        }
        at += body.read_short_runs(&text[at..]);
        match body
            .read_one(&text[at..])
            .map_err(|fault| fault.on_line(line_number(text, at.min(text.trim_ascii_end().len()))))?
        {
            0 => return Ok(at < text.len()),
            len => at += len,
        }
    }
}

struct Body<'a> {
    pattern: &'a mut Pattern,
    has_history: bool,
    /// The cells of the row being read.
    words: Vec<u64>,
    row: usize,
    col: usize,
    /// The digits read since the last run; 0 if none.
    count: usize,
}

/// How one byte changes the reader's state, as masks, so that reading it takes no branch.
#[derive(Clone, Copy)]
struct Symbol {
    is_common: bool,
    /// The count so far is multiplied by this and `digit` is added.
    scale: u8,
    digit: u8,
    /// All ones for a letter, which ends a run.
    run: i8,
    /// All ones if the run is alive.
    alive: i8,
}

const SYMBOLS: [Symbol; 256] = {
    let neutral = Symbol { is_common: true, scale: 1, digit: 0, run: 0, alive: 0 };
    let mut symbols = [Symbol { is_common: false, ..neutral }; 256];
    symbols[b'\n' as usize] = neutral;
    symbols[b'b' as usize] = Symbol { scale: 0, run: -1, ..neutral };
    symbols[b'o' as usize] = Symbol { scale: 0, run: -1, alive: -1, ..neutral };
    let mut digit = 1;
    while digit <= 9 {
        symbols[(b'0' + digit) as usize] = Symbol { scale: 10, digit, ..neutral };
        digit += 1;
    }
    symbols
};

impl Body<'_> {
    /// Reads short runs of `b` and `o`, which are nearly all of a large file, and returns how many
    /// bytes that took. In a soup a branch on the kind of byte would be guessed wrong half the time.
    fn read_short_runs(&mut self, text: &[u8]) -> usize {
        let (mut col, mut count) = (self.col, self.count);
        let Some(&(mut word)) = self.words.get(col / 64).filter(|_| col < MAX_SIDE) else { return 0 };
        let (mut index, mut filled) = (col / 64, col % 64);
        let mut read = 0;
        for &byte in text {
            let symbol = SYMBOLS[usize::from(byte)];
            if !symbol.is_common || count >= 64 {
                break;
            }
            read += 1;
            let len = count.max(1) & symbol.run as usize;
            let cells = ((1 << len) - 1) & symbol.alive as u64;
            count = count * usize::from(symbol.scale) + usize::from(symbol.digit);
            word |= cells << filled;
            filled += len;
            if filled >= 64 {
                self.words[index] = word;
                (index, filled) = (index + 1, filled - 64);
                word = cells >> (len - filled);
                if index >= MAX_SIDE / 64 {
                    break;
                }
            }
        }
        self.words[index] = word;
        col = index * 64 + filled;
        (self.col, self.count) = (col, count);
        read
    }

    /// Reads whatever comes next and returns its length, which is 0 at the pattern's end.
    fn read_one(&mut self, text: &[u8]) -> Result<usize, Fault> {
        if self.count > MAX_SIDE {
            return Err(Fault::new(format!("a run is longer than the limit of {MAX_SIDE} cells a side")));
        }
        let Some(&byte) = text.first().filter(|&&byte| byte != b'!') else { return self.end_row().map(|()| 0) };
        match byte {
            b'0' if self.count == 0 && !text.get(1).is_some_and(u8::is_ascii_digit) => {
                return Err(Fault::new("a run has the count 0"));
            }
            b'0'..=b'9' => self.count = self.count * 10 + usize::from(byte - b'0'),
            b'$' => {
                self.end_row()?;
                self.row = self.row.saturating_add(self.take_count());
            }
            b'b' | b'.' => self.run(false)?,
            b'o' | b'x' | b'y' | b'A' => self.run(true)?,
            b'B'..=b'X' if self.has_history => self.run((byte - b'A').is_multiple_of(2))?,
            b'#' => {
                let comment = &text[..memchr::memchr(b'\n', text).unwrap_or(text.len())];
                comment.strip_prefix(b"#r").filter(|name| super::names_rule(name)).map_or(Ok(()), rule_name::check)?;
                return Ok(comment.len());
            }
            _ if space_len(text) > 0 => return Ok(space_len(text)),
            _ => {
                let found = quoted_character(text);
                return Err(Fault::new(format!(
                    "{found} is not RLE for the rule B3/S23; expected a count, b (dead), o (alive), $ or !"
                )));
            }
        }
        Ok(1)
    }

    fn take_count(&mut self) -> usize {
        std::mem::take(&mut self.count).max(1)
    }

    fn run(&mut self, alive: bool) -> Result<(), Fault> {
        let end = self.col.saturating_add(self.take_count());
        if alive && end > MAX_SIDE {
            return Err(Fault::new(format!("a row is longer than the limit of {MAX_SIDE} cells a side")));
        } else if alive {
            set_run(&mut self.words, self.col..end);
        }
        self.col = end;
        Ok(())
    }

    fn end_row(&mut self) -> Result<(), Fault> {
        let used = self.col.div_ceil(64).min(self.words.len());
        self.pattern.add_row(self.row, &self.words[..used])?;
        self.words[..used].fill(0);
        self.col = 0;
        Ok(())
    }
}
