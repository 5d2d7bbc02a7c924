//! Questions to try before being told: making them, and marking a guess.

mod dice;
mod generate;
pub(crate) mod marking;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::core::{Board, Cell, Walkthrough, scan};
use crate::explain::grouped;

/// Nobody draws or counts more by hand.
const MOST_CELLS: usize = 10_000;
const MOST_ENTRIES: usize = 36;
const MOST_UNIONS: usize = 10;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Skill {
    #[default]
    NextGeneration,
    Communities,
    ParentArray,
}

impl Skill {
    pub(crate) const ALL: [Self; 3] = [Self::NextGeneration, Self::Communities, Self::ParentArray];

    fn first_number(self) -> u64 {
        match self {
            Self::NextGeneration => 1000,
            Self::Communities => 2000,
            Self::ParentArray => 3000,
        }
    }
}

/// Four digits, of which the first tells the skill. A number gives the same question in every release.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct QuestionNumber {
    skill: Skill,
    index: u64,
}

impl QuestionNumber {
    const PER_SKILL: u64 = 1000;

    pub(crate) fn new(number: u64) -> Result<Self, String> {
        let index = number % Self::PER_SKILL;
        match Skill::ALL.into_iter().find(|skill| skill.first_number() == number - index) {
            Some(skill) => Ok(Self { skill, index }),
            None => Err(format!("There is no question {number}. The numbers go from 1000 to 3999.")),
        }
    }

    /// Any but `shunned`.
    pub(crate) fn random(skill: Skill, shunned: Option<Self>) -> Self {
        let after = shunned.map_or(0, |shunned| shunned.index);
        Self { skill, index: (after + fastrand::u64(1..Self::PER_SKILL)) % Self::PER_SKILL }
    }

    pub(crate) fn get(self) -> u64 {
        self.skill.first_number() + self.index
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Exercise {
    /// `None` for a question about the user's own board.
    pub(crate) number: Option<QuestionNumber>,
    pub(crate) skill: Skill,
    pub(crate) board: Arc<Board>,
    /// Those that a question about the parent array names.
    pub(crate) unions: Vec<(Cell, Cell)>,
}

impl Exercise {
    pub(crate) fn numbered(number: QuestionNumber) -> Self {
        let (board, unions) = generate::question(number);
        Self { number: Some(number), skill: number.skill, board: Arc::new(board), unions }
    }

    /// The error says why this board does not suit.
    pub(crate) fn on(board: Arc<Board>, skill: Skill) -> Result<Self, String> {
        let (cells, most) = (board.size().cells(), if skill == Skill::ParentArray { MOST_ENTRIES } else { MOST_CELLS });
        if cells > most {
            return Err(format!("It has {} cells, and the limit for this kind is {}.", grouped(cells), grouped(most)));
        }
        let mut unions = Vec::new();
        if skill == Skill::ParentArray {
            // The scan joins each pair twice, and the second time changes nothing.
            for scan::Union { cell, neighbor } in scan::unions(&board) {
                if cell < neighbor && !unions.contains(&(cell, neighbor)) && unions.len() < MOST_UNIONS {
                    unions.push((cell, neighbor));
                }
            }
            if unions.is_empty() {
                return Err("No two of its live cells touch, so there is no union to make.".to_owned());
            }
        }
        Ok(Self { number: None, skill, board, unions })
    }

    /// Its unions, up to this one, counted from 1.
    pub(crate) fn walkthrough(&self, step: usize) -> Walkthrough {
        let mut walkthrough = Walkthrough::of_unions(&self.board, self.unions.iter().copied());
        walkthrough.go_to(step);
        walkthrough
    }

    /// The two ids of each union.
    pub(crate) fn id_pairs(&self) -> Vec<(usize, usize)> {
        self.unions.iter().map(|&(p, q)| (self.board.id(p), self.board.id(q))).collect()
    }
}
