//! The checks of both courses: their ids, names and points.

pub(super) mod boards;

use super::Call;
use super::run::submission::Course;
use super::student::EVERY_CELL;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Check {
    Constructor,
    CellState,
    IsAlive,
    Neighbors,
    ComputeNewGrid,
    NextGeneration,
    NextGenerationN,
    Communities,
    TotalAliveCells,

    Arguments,
    Generation0,
    Oscillators,
    Generations,
}

impl Check {
    /// In the order in which they are made.
    pub(crate) fn all(course: Course) -> &'static [Self] {
        use Check::*;
        match course {
            Course::Java => &[
                Constructor,
                CellState,
                IsAlive,
                Neighbors,
                ComputeNewGrid,
                NextGeneration,
                NextGenerationN,
                Communities,
                TotalAliveCells,
            ],
            Course::Program => &[Arguments, Generation0, Oscillators, Generations],
        }
    }

    pub(crate) fn id(self) -> &'static str {
        match self {
            Self::Constructor => "constructor",
            Self::CellState => "getCellState",
            Self::IsAlive => "isAlive",
            Self::Neighbors => "numOfAliveNeighbors",
            Self::ComputeNewGrid => "computeNewGrid",
            Self::NextGeneration => "nextGeneration",
            Self::NextGenerationN => "nextGenerationN",
            Self::Communities => "numOfCommunities",
            Self::TotalAliveCells => "getTotalAliveCells",
            Self::Arguments => "arguments",
            Self::Generation0 => "generation0",
            Self::Oscillators => "oscillators",
            Self::Generations => "generations",
        }
    }

    /// As a student knows it.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Constructor => "GameOfLife(file)",
            Self::NextGeneration => "nextGeneration()",
            Self::NextGenerationN => "nextGeneration(n)",
            Self::Generation0 => "generation 0",
            other => other.id(),
        }
    }

    /// What its failing board is saved as. The Java Driver takes 20 characters before `.txt`.
    pub(crate) fn file_name(self) -> &'static str {
        match self {
            Self::Constructor => "grid-constructor.txt",
            Self::CellState => "grid-cell-state.txt",
            Self::IsAlive => "grid-is-alive.txt",
            Self::Neighbors => "grid-neighbors.txt",
            Self::ComputeNewGrid => "grid-compute.txt",
            Self::NextGeneration => "grid-next.txt",
            Self::NextGenerationN => "grid-next-n.txt",
            Self::Communities => "grid-communities.txt",
            Self::TotalAliveCells => "grid-total.txt",
            Self::Arguments => "check-arguments.rle",
            Self::Generation0 => "check-generation0.rle",
            Self::Oscillators => "check-oscillators.rle",
            Self::Generations => "check-generations.rle",
        }
    }

    /// Those of a program are the CSE 220 handout's.
    pub(crate) fn points(self) -> f64 {
        match self {
            Self::TotalAliveCells => 0.0,
            Self::Arguments => 2.0,
            Self::Generation0 | Self::Oscillators => 4.0,
            Self::Generations => 8.0,
            _ => 1.0,
        }
    }

    /// The CS112 handout never asks for this method, so it cannot fail a submission.
    pub(crate) fn only_warns(self) -> bool {
        self == Self::TotalAliveCells
    }

    /// Its place in a set of checks.
    pub(super) fn bit(self) -> u32 {
        1 << self as u32
    }

    pub(crate) fn has_board(self) -> bool {
        self != Self::Arguments
    }

    /// The plainest way to ask it.
    pub(super) fn question(self) -> Call {
        match self {
            Self::Constructor => Call::GetGrid,
            Self::CellState => Call::CellStates(EVERY_CELL),
            Self::IsAlive => Call::IsAlive,
            Self::Neighbors => Call::NeighborCounts(EVERY_CELL),
            Self::ComputeNewGrid => Call::ComputeNewGrid,
            Self::NextGeneration => Call::NextGeneration,
            Self::NextGenerationN | Self::Oscillators | Self::Generations => Call::NextGenerations(1),
            Self::Communities => Call::Communities,
            Self::TotalAliveCells => Call::TotalAliveCells,
            Self::Arguments => Call::Misuse(0),
            Self::Generation0 => Call::NextGenerations(0),
        }
    }
}
