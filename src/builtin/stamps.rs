//! Well-known patterns to stamp onto a board.

use std::sync::LazyLock;

use crate::core::{Board, unwatched};
use crate::formats::famous::{BLINKER, GOSPERS_GUN, PULSAR};
use crate::formats::{LoadOptions, load_bytes};

pub(crate) struct Stamp {
    pub(crate) name: &'static str,
    /// Just large enough for the pattern.
    pub(crate) cells: Board,
}

impl Stamp {
    /// Where the edges wrap, a gun's gliders come back and destroy it.
    pub(crate) fn needs_dead_edges(&self) -> bool {
        self.name == GUN
    }
}

const GUN: &str = "Gosper's gun";
const PATTERNS: [(&str, usize, usize, &str); 12] = [
    ("Block", 2, 2, "2o$2o"),
    ("Beehive", 4, 3, "b2o$o2bo$b2o"),
    ("Loaf", 4, 4, "b2o$o2bo$bobo$2bo"),
    ("Blinker", 3, 1, BLINKER),
    ("Toad", 4, 2, "b3o$3o"),
    ("Beacon", 4, 4, "2o$2o$2b2o$2b2o"),
    ("Pulsar", 13, 13, PULSAR),
    ("Glider", 3, 3, "bo$2bo$3o"),
    ("Spaceship", 5, 4, "o2bo$4bo$o3bo$b4o"),
    (GUN, 36, 9, GOSPERS_GUN),
    ("R-pentomino", 3, 3, "b2o$2o$bo"),
    ("Acorn", 7, 3, "bo$3bo$2o2b3o"),
];

pub(crate) static STAMPS: LazyLock<[Stamp; PATTERNS.len()]> = LazyLock::new(|| {
    PATTERNS.map(|(name, cols, rows, runs)| {
        let rle = format!("x = {cols}, y = {rows}, rule = B3/S23:P{cols},{rows}\n{runs}!");
        Stamp {
            name,
            cells: load_bytes(name, rle.as_bytes(), &LoadOptions::default(), &unwatched)
                .expect("every stamp loads")
                .board,
        }
    })
});

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::{Edges, Fate, Size, advance, fate};

    #[test]
    fn each_pattern_behaves_as_it_is_known_to() {
        let placed = |index: usize, side: usize| {
            let mut board = Board::new(Size::new(side, side), Edges::Wrap).unwrap();
            for cell in board.stamp_cells(&STAMPS[index].cells, (side / 2, side / 2)).unwrap() {
                board.set(cell, true);
            }
            board
        };
        for (index, period) in [1, 1, 1, 2, 2, 2, 3, 80, 40].into_iter().enumerate() {
            let expected = if period == 1 { Fate::Stable { from: 0 } } else { Fate::Cycle { from: 0, period } };
            assert_eq!(fate(&placed(index, 20), 100, &unwatched), Ok(Some(expected)), "{}", STAMPS[index].name);
        }
        for (index, generations, population) in [(9, 60, 36 + 2 * 5), (10, 1103, 116), (11, 5206, 633)] {
            assert_eq!(advance(placed(index, 3000), generations, &unwatched).unwrap().population(), population);
        }
    }
}
