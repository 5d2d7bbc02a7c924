//! What every reader produces, and the one step that places it on a board.

use super::{Fault, LoadOptions};
use crate::core::{Board, Cell, Edges, Size, has_life, set_run};

/// The board of the CSE 220 assignment.
pub(crate) const SCREEN: Size = Size::new(24, 80);

/// Live cells on a rectangle that grows to hold them, up to the limits of a board.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Pattern {
    size: Size,
    /// Packed as a board's rows are, but each ends at its last live cell.
    rows: Vec<Vec<u64>>,
}

impl Pattern {
    pub(super) fn size(&self) -> Size {
        self.size
    }

    pub(super) fn grow_to_hold(&mut self, size: Size) -> Result<(), Fault> {
        let grown = self.size.grown_to_hold(size);
        grown
            .grown_to_hold(Size::new(1, 1))
            .check()
            .map_err(|error| Fault::new(format!("the pattern is too large: {error}")))?;
        self.size = grown;
        Ok(())
    }

    /// Makes `len` cells alive, from this one to the right.
    pub(super) fn add_run(&mut self, (row, col): Cell, len: usize) -> Result<(), Fault> {
        set_run(self.row_reaching(row, col.saturating_add(len))?, col..col + len);
        Ok(())
    }

    /// Adds the live cells of a packed row.
    pub(super) fn add_row(&mut self, row: usize, words: &[u64]) -> Result<(), Fault> {
        if let Some(last) = words.iter().rposition(|&word| word != 0) {
            let target = self.row_reaching(row, last * 64 + words[last].ilog2() as usize + 1)?;
            for (target, word) in target.iter_mut().zip(words) {
                *target |= word;
            }
        }
        Ok(())
    }

    /// Puts another pattern from row `top` down, which must be below all of this one's live cells.
    pub(super) fn append(&mut self, top: usize, other: Self) -> Result<(), Fault> {
        if !other.rows.is_empty() {
            self.grow_to_hold(Size::new(top.saturating_add(other.size.rows), other.size.cols))?;
            self.rows.resize_with(top, Vec::new);
            self.rows.extend(other.rows);
        }
        Ok(())
    }

    /// Adds a row of text from `(row, col)` on, in which each byte is a cell.
    pub(super) fn add_text(
        &mut self,
        (row, col): Cell,
        text: &[u8],
        is_alive: impl Fn(u8) -> bool,
    ) -> Result<(), Fault> {
        let end = col.saturating_add(text.len());
        let target = self.row_reaching(row, end)?;
        for (col, &byte) in (col..end).zip(text) {
            target[col / 64] |= u64::from(is_alive(byte)) << (col % 64);
        }
        Ok(())
    }

    fn row_reaching(&mut self, row: usize, cols: usize) -> Result<&mut [u64], Fault> {
        self.grow_to_hold(Size::new(row.saturating_add(1), cols))?;
        self.rows.resize_with(self.rows.len().max(row + 1), Vec::new);
        let words = &mut self.rows[row];
        words.resize(words.len().max(cols.div_ceil(64)), 0);
        Ok(words)
    }

    pub(super) fn has_live_cells(&self) -> bool {
        self.rows.iter().any(|words| has_life(words))
    }

    /// The top left corner of the live cells, if there are any.
    fn first_live(&self) -> Option<Cell> {
        let first_in = |words: &Vec<u64>| {
            words.iter().position(|&word| word != 0).map(|at| at * 64 + words[at].trailing_zeros() as usize)
        };
        Some((
            self.rows.iter().position(|words| first_in(words).is_some())?,
            self.rows.iter().filter_map(first_in).min()?,
        ))
    }

    /// Whether every live cell is on a board of this size when the pattern's top left is at `corner`.
    pub(super) fn lies_within(&self, board: Size, corner: Corner) -> bool {
        let fits = |first: usize, len: usize, shift: i64, room: usize| {
            shift.saturating_add(first as i64) >= 0 && shift.saturating_add(len as i64) <= room as i64
        };
        self.first_live().is_none_or(|(row, col)| {
            fits(row, self.size.rows, corner.row, board.rows) && fits(col, self.size.cols, corner.col, board.cols)
        })
    }

    fn draw(self, board: &mut Board, corner: Corner) {
        // Only dead cells hang over the top and the left.
        let skipped = usize::try_from(corner.col.saturating_neg()).unwrap_or(0);
        for (row, mut words) in self.rows.into_iter().enumerate().filter(|(_, words)| has_life(words)) {
            if skipped > 0 {
                words = (skipped..words.len() * 64).step_by(64).map(|col| crate::core::bits_at(&words, col)).collect();
            }
            board.add_row(((row as i64 + corner.row) as usize, corner.col.max(0) as usize), &words);
        }
    }
}

/// Where a pattern's top left cell goes.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Corner {
    pub(super) row: i64,
    pub(super) col: i64,
}

/// What a file says about the board around its pattern.
#[derive(Debug)]
pub(super) enum Placement {
    /// Nothing: the pattern is centered on the screen.
    Centered,
    /// It gives a place, which holds if the whole pattern is then on the board.
    At(Corner),
    /// It has a board of its own.
    OnBoard { size: Size, edges: Edges, corner: Corner },
}

/// A file, read but not yet placed.
#[derive(Debug)]
pub(super) struct Reading {
    pub(super) pattern: Pattern,
    pub(super) placement: Placement,
    pub(super) warnings: Vec<Fault>,
}

impl Reading {
    pub(super) fn centered(pattern: Pattern) -> Self {
        Self { pattern, placement: Placement::Centered, warnings: Vec::new() }
    }

    pub(super) fn on_board(pattern: Pattern, size: Size, edges: Edges) -> Self {
        Self { placement: Placement::OnBoard { size, edges, corner: Corner::default() }, ..Self::centered(pattern) }
    }

    /// The size of its own board, or else of its pattern.
    pub(super) fn size(&self) -> Size {
        match self.placement {
            Placement::OnBoard { size, .. } => size,
            Placement::Centered | Placement::At(_) => self.pattern.size,
        }
    }
}

/// The board, and whether it had to grow.
pub(super) fn place(pattern: Pattern, placement: &Placement, options: &LoadOptions) -> Result<(Board, bool), Fault> {
    let (natural, needed, edges, inner) = match *placement {
        Placement::OnBoard { size, edges, corner } => (size, size, edges, corner),
        // A student's pattern of just the right size is their whole board.
        Placement::Centered if options.expected == Some(pattern.size) => {
            (pattern.size, pattern.size, Edges::Dead, Corner::default())
        }
        Placement::Centered | Placement::At(_) => (SCREEN, pattern.size, Edges::Dead, Corner::default()),
    };
    let asked = Size::new(options.rows.unwrap_or(natural.rows), options.cols.unwrap_or(natural.cols)).check()?;
    if !options.fit && !asked.holds(needed) {
        return Err(Fault::too_large_for(asked, needed));
    }
    let size = asked.grown_to_hold(needed);
    let mut board = Board::new(size, options.edges.unwrap_or(edges))?;
    let centered = |room: usize, len: usize, inner: i64| inner.saturating_add(((room - len) / 2) as i64);
    let corner = match *placement {
        Placement::At(corner) if pattern.lies_within(asked, corner) => corner,
        _ => Corner {
            row: centered(size.rows, needed.rows, inner.row),
            col: centered(size.cols, needed.cols, inner.col),
        },
    };
    pattern.draw(&mut board, corner);
    Ok((board, size != asked))
}
