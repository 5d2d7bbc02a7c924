//! The Driver's answers, and the rule behind each.

use super::{counted, grouped};
use crate::core::{Board, Cell, Fate, Outcome, Size};

pub(crate) const STEPPED: &str = "Next generation calculated.";

pub(crate) fn state_word(alive: bool) -> &'static str {
    if alive { "alive" } else { "dead" }
}

pub(crate) fn size(size: Size) -> String {
    format!("{} × {}", counted(size.rows, "row", "rows"), counted(size.cols, "column", "columns"))
}

/// Both names of a cell: "cell 18 at (3, 3)".
pub(crate) fn with_id(board: &Board, cell: Cell) -> String {
    format!("cell {} at {cell:?}", board.id(cell))
}

pub(crate) fn cell_state(board: &Board, cell: Cell) -> String {
    format!("Cell {cell:?} is {}.", state_word(board.cell_state(cell)))
}

pub(crate) fn neighbor_count(count: u8) -> String {
    counted(count, "alive neighbor", "alive neighbors")
}

pub(crate) fn alive_neighbors(board: &Board, cell: Cell) -> String {
    format!("Cell {cell:?} has {}.", neighbor_count(board.alive_neighbors(cell)))
}

pub(crate) fn is_alive(population: usize) -> String {
    match population {
        0 => "The board has no living cells.".to_owned(),
        _ => format!("The board is alive: {}.", counted(population, "living cell", "living cells")),
    }
}

pub(crate) fn communities(count: usize) -> String {
    format!("There {} {}.", if count == 1 { "is" } else { "are" }, counted(count, "community", "communities"))
}

pub(crate) fn evolved(generations: u64) -> String {
    format!("Evolved {}.", counted(generations, "generation", "generations"))
}

/// The rule's number and name in the CS112 handout.
pub(crate) fn rule_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Lonely => "Rule 1, loneliness",
        Outcome::Born => "Rule 2, reproduction",
        Outcome::Survives => "Rule 3, survival",
        Outcome::Overcrowded => "Rule 4, overpopulation",
        Outcome::StaysDead => "No rule applies",
    }
}

pub(crate) fn rule_text(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Lonely => "a live cell with 0 or 1 neighbors dies",
        Outcome::Born => "a dead cell with 3 neighbors comes alive",
        Outcome::Survives => "a live cell with 2 or 3 neighbors lives on",
        Outcome::Overcrowded => "a live cell with 4 or more neighbors dies",
        Outcome::StaysDead => "a dead cell without exactly 3 neighbors stays dead",
    }
}

/// "Rule 1, loneliness: a live cell with 0 or 1 neighbors dies."
pub(crate) fn rule(outcome: Outcome) -> String {
    format!("{}: {}.", rule_name(outcome), rule_text(outcome))
}

/// Why a cell is as it is in the generation after `previous`.
pub(crate) fn how_it_came(previous: &Board, cell: Cell) -> String {
    let was = state_word(previous.cell_state(cell));
    let count = neighbor_count(previous.alive_neighbors(cell));
    format!("One generation earlier it was {was} with {count}. {}", rule(previous.outcome(cell)))
}

/// `start` is the generation of the board whose fate this is.
pub(crate) fn fate(fate: Fate, start: u128) -> String {
    let from = grouped(start + u128::from(fate.begins()));
    match fate {
        Fate::Extinct { .. } => format!("Dies out at generation {from}"),
        Fate::Stable { .. } => format!("Stable from generation {from}"),
        Fate::Cycle { period, .. } => format!("Repeats every {} generations from generation {from}", grouped(period)),
    }
}

/// A fate as scripts read it.
#[derive(serde::Serialize)]
pub(crate) struct FateJson {
    pub(crate) fate: &'static str,
    pub(crate) from: Option<u128>,
    pub(crate) period: Option<u64>,
}

impl FateJson {
    /// `start` is the generation of the board whose fate this is.
    pub(crate) fn of(found: Option<Fate>, start: u64) -> Self {
        let (fate, period) = match found {
            Some(Fate::Extinct { .. }) => ("extinct", Some(1)),
            Some(Fate::Stable { .. }) => ("stable", Some(1)),
            Some(Fate::Cycle { period, .. }) => ("cycle", Some(period)),
            None => ("unknown", None),
        };
        Self { fate, from: found.map(|fate| u128::from(start) + u128::from(fate.begins())), period }
    }
}
