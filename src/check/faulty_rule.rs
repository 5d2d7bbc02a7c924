//! Steps a board as code with one mistake would.

use super::neighborhood::Neighborhood;
use crate::core::cycle::CycleWatch;
use crate::core::rule::Outcome;
use crate::core::{Board, Cancelled, Cell, Progress, Size};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum FaultyRule {
    Sees(Neighborhood),
    InPlaceByRow,
    InPlaceByColumn,
    FrozenBorder,
    ClearedBorder,
    BirthWithTwo,
}

impl FaultyRule {
    /// The board after `generations`, unless reaching it takes more than `limit` steps.
    pub(super) fn advance(
        self,
        start: &Board,
        generations: u64,
        limit: u64,
        progress: Progress<'_>,
    ) -> Result<Option<Board>, Cancelled> {
        let mut grid = FaultyGrid::new(start, self);
        let mut watch = CycleWatch::default();
        let (mut left, mut steps) = (generations, 0);
        let mut repeats = false;
        while left > 0 {
            if steps >= limit && !repeats {
                return Ok(None);
            }
            grid.step(&|| progress(steps as f32 / generations.min(limit) as f32))?;
            (left, steps) = (left - 1, steps + 1);
            if let Some(lap) = watch.see(&grid.cells) {
                (left, repeats) = (left % lap, true);
            }
        }
        Ok(Some(grid.board()))
    }
}

/// A byte for each cell, as a student's code has.
struct FaultyGrid<'a> {
    start: &'a Board,
    rule: FaultyRule,
    neighborhood: Neighborhood,
    cells: Vec<u8>,
    before: Vec<u8>,
}

impl<'a> FaultyGrid<'a> {
    fn new(start: &'a Board, rule: FaultyRule) -> Self {
        let neighborhood = if let FaultyRule::Sees(neighborhood) = rule { neighborhood } else { Neighborhood::Right };
        let mut cells = vec![0; start.size().cells()];
        for cell in start.live_cells() {
            cells[start.id(cell)] = 1;
        }
        Self { start, rule, neighborhood, cells, before: Vec::new() }
    }

    fn board(&self) -> Board {
        self.start.with_cells(|cell| self.cells[self.start.id(cell)] == 1)
    }

    fn step(&mut self, report: &dyn Fn() -> Result<(), Cancelled>) -> Result<(), Cancelled> {
        let Size { rows, cols } = self.start.size();
        let is_by_column = self.rule == FaultyRule::InPlaceByColumn;
        let (lines, line_len) = if is_by_column { (cols, rows) } else { (rows, cols) };
        self.before.clone_from(&self.cells);
        for line in 0..lines {
            if line % 64 == 0 {
                report()?;
            }
            for place in 0..line_len {
                let (row, col) = if is_by_column { (place, line) } else { (line, place) };
                self.cells[row * cols + col] = u8::from(self.next_state((row, col)));
            }
        }
        Ok(())
    }

    #[inline]
    fn next_state(&self, cell: Cell) -> bool {
        let alive = self.before[self.start.id(cell)] == 1;
        let by_the_rule = |seen: &[u8]| Outcome::of(alive, self.neighbors(cell, seen)).is_alive();
        match self.rule {
            FaultyRule::FrozenBorder if self.start.is_on_border(cell) => alive,
            FaultyRule::ClearedBorder if self.start.is_on_border(cell) => false,
            FaultyRule::Sees(_) | FaultyRule::FrozenBorder | FaultyRule::ClearedBorder => by_the_rule(&self.before),
            FaultyRule::InPlaceByRow | FaultyRule::InPlaceByColumn => by_the_rule(&self.cells),
            FaultyRule::BirthWithTwo => matches!(self.neighbors(cell, &self.before), 2 | 3),
        }
    }

    #[inline(always)]
    fn neighbors(&self, cell: Cell, seen: &[u8]) -> u8 {
        if self.start.is_on_border(cell) {
            return self.neighborhood.around(self.start, cell).map(|neighbor| seen[self.start.id(neighbor)]).sum();
        }
        // Away from the edges, reading the bytes directly is many times quicker.
        let (id, cols) = (self.start.id(cell), self.start.size().cols);
        let [above, level, below] = [id - cols, id, id + cols].map(|middle| &seen[middle - 1..middle + 2]);
        let sides = above[1] + level[0] + level[2] + below[1];
        let diagonals = above[0] + above[2] + below[0] + below[2];
        match self.neighborhood {
            Neighborhood::NoDiagonals => sides,
            Neighborhood::WithItself => sides + diagonals + level[1],
            Neighborhood::Right | Neighborhood::OtherEdges | Neighborhood::NoCornerWrap | Neighborhood::Flat => {
                sides + diagonals
            }
        }
    }
}
