//! Mistakes in computing generations.

use super::Neighborhood;
use crate::core::cycle::CycleWatch;
use crate::core::progress::stage;
use crate::core::rule::Outcome;
use crate::core::{Board, Cancelled, Cell, Progress, Size, advance};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum BoardMistake {
    OtherEdges,
    NoCornerWrap,
    CountsItself,
    FourNeighbors,
    InPlace,
    BorderFrozen,
    OneBehind,
    OneAhead,
    Transposed,
}

impl BoardMistake {
    pub(crate) const ALL: [Self; 9] = [
        Self::OtherEdges,
        Self::NoCornerWrap,
        Self::CountsItself,
        Self::FourNeighbors,
        Self::InPlace,
        Self::BorderFrozen,
        Self::OneBehind,
        Self::OneAhead,
        Self::Transposed,
    ];
}

/// A student's board beside the right one.
#[derive(Debug)]
pub(crate) struct BoardComparison {
    pub(crate) expected: Board,
    /// The generation before `expected`, unless that is the start.
    pub(crate) previous: Option<Board>,
    pub(crate) their_size: Size,
    /// Alive where the two differ. Empty if their sizes do.
    pub(crate) wrong: Board,
    pub(crate) causes: Vec<BoardMistake>,
    /// Replays that could not reach the generation within the limit.
    pub(crate) skipped: Vec<BoardMistake>,
}

impl BoardComparison {
    /// Compares `theirs` with `start` after `generations`. No replay runs more than `limit` generations.
    pub(crate) fn new(
        start: &Board,
        generations: u64,
        theirs: &Board,
        limit: u64,
        progress: Progress<'_>,
    ) -> Result<Self, Cancelled> {
        let stages = BoardMistake::ALL.len() + 1;
        let previous = generations
            .checked_sub(1)
            .map(|before| advance(start.clone(), before, &stage(progress, 0, stages)))
            .transpose()?;
        let expected = previous.as_ref().map_or_else(|| start.clone(), Board::next_generation);
        let same_size = theirs.size() == expected.size();
        let wrong = if same_size { expected.difference(theirs) } else { expected.cleared() };
        let mut comparison =
            Self { expected, previous, their_size: theirs.size(), wrong, causes: Vec::new(), skipped: Vec::new() };
        if comparison.matches() {
            return Ok(comparison);
        }

        for (index, mistake) in BoardMistake::ALL.into_iter().enumerate() {
            let answer = match mistake {
                BoardMistake::Transposed => Some(comparison.expected.transposed()),
                _ if !same_size || generations == 0 && mistake != BoardMistake::OneAhead => continue,
                BoardMistake::OneBehind => comparison.previous.clone(),
                BoardMistake::OneAhead => Some(comparison.expected.next_generation()),
                _ => replay(start, mistake, generations, limit, &stage(progress, index + 1, stages))?,
            };
            match answer {
                Some(answer) if answer.has_cells_of(theirs) => comparison.causes.push(mistake),
                Some(_) => {}
                None => comparison.skipped.push(mistake),
            }
        }
        Ok(comparison)
    }

    pub(crate) fn matches(&self) -> bool {
        self.their_size == self.expected.size() && !self.wrong.is_alive()
    }
}

/// What code with a faulty step reaches, unless that takes more than `limit` steps.
fn replay(
    start: &Board,
    mistake: BoardMistake,
    generations: u64,
    limit: u64,
    progress: Progress<'_>,
) -> Result<Option<Board>, Cancelled> {
    let mut grid = FaultyGrid::new(start, mistake);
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
    let mut board = start.cleared();
    grid.cells
        .iter()
        .enumerate()
        .filter(|&(_, &cell)| cell == 1)
        .for_each(|(id, _)| board.set(start.cell_of(id), true));
    Ok(Some(board))
}

/// A byte for each cell, stepped as a student's code with one mistake would.
struct FaultyGrid {
    mistake: BoardMistake,
    neighborhood: Neighborhood,
    cells: Vec<u8>,
    before: Vec<u8>,
}

impl FaultyGrid {
    fn new(start: &Board, mistake: BoardMistake) -> Self {
        let right = Neighborhood::right(start.size(), start.edges());
        let neighborhood = match mistake {
            BoardMistake::OtherEdges => right.with_other_edges(),
            BoardMistake::NoCornerWrap => right.without_corner_wrap(),
            BoardMistake::FourNeighbors => right.without_diagonals(),
            _ => right,
        };
        let mut cells = vec![0; start.size().cells()];
        start.live_cells().for_each(|cell| cells[start.id(cell)] = 1);
        Self { mistake, neighborhood, cells, before: Vec::new() }
    }

    fn step(&mut self, report: &dyn Fn() -> Result<(), Cancelled>) -> Result<(), Cancelled> {
        let Size { rows, cols } = self.neighborhood.size;
        self.before.clone_from(&self.cells);
        for row in 0..rows {
            if row % 64 == 0 {
                report()?;
            }
            for col in 0..cols {
                let on_border = row == 0 || col == 0 || row == rows - 1 || col == cols - 1;
                if !(on_border && self.mistake == BoardMistake::BorderFrozen) {
                    self.cells[row * cols + col] = u8::from(self.next_state((row, col), on_border));
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn next_state(&self, (row, col): Cell, on_border: bool) -> bool {
        let cols = self.neighborhood.size.cols;
        let seen = if self.mistake == BoardMistake::InPlace { &self.cells } else { &self.before };
        let id = row * cols + col;
        let neighbors: u8 = if on_border {
            self.neighborhood.around((row, col)).map(|(row, col)| seen[row * cols + col]).sum()
        } else {
            let [above, level, below] = [id - cols, id, id + cols].map(|middle| &seen[middle - 1..middle + 2]);
            let diagonals = above[0] + above[2] + below[0] + below[2];
            above[1] + level[0] + level[2] + below[1] + diagonals * u8::from(self.neighborhood.diagonals)
        };
        let itself = seen[id] * u8::from(self.mistake == BoardMistake::CountsItself);
        Outcome::of(seen[id] == 1, neighbors + itself).is_alive()
    }
}
