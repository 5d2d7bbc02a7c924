//! A failure as a question that a class can be asked.

use serde::{Deserialize, Serialize};

use super::sentences;
use crate::check::model::*;
use crate::core::{Cell, unwatched};
use crate::formats::{Output, write};

#[derive(Serialize, Deserialize)]
pub(super) struct ExampleQuestion {
    /// The board that their code held when it was asked, as RLE.
    pub(super) board: String,
    /// `None` if the board alone shows it.
    pub(super) asked: Option<Asked>,
    /// What their code did.
    pub(super) seen: String,
}

/// What a failing call asks about its board.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) enum Asked {
    CellState(Cell),
    IsAlive,
    Neighbors(Cell),
    Generation(u64),
    Communities,
    Population,
}

impl ExampleQuestion {
    pub(super) fn of(failure: &Failure) -> Option<Self> {
        let (held, question) = (&failure.held, &failure.trial.question);
        let asked = match question {
            Call::CellStates(ids) => Some(Asked::CellState(held.cell_of(ids.start))),
            Call::NeighborCounts(ids) => Some(Asked::Neighbors(held.cell_of(ids.start))),
            Call::IsAlive => Some(Asked::IsAlive),
            Call::ComputeNewGrid | Call::NextGeneration => Some(Asked::Generation(1)),
            Call::NextGenerations(generations) => Some(Asked::Generation(*generations)),
            Call::Communities => Some(Asked::Communities),
            Call::TotalAliveCells => Some(Asked::Population),
            Call::DefaultConstructor | Call::GetGrid | Call::Misuse(_) => None,
        };
        let mut rle = Vec::new();
        write(held, Output::Rle, &mut rle, &unwatched).ok()?;
        Some(Self { board: String::from_utf8(rle).ok()?, asked, seen: sentences::for_a_lecture(failure) })
    }
}
