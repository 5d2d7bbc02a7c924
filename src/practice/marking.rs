//! Holds a guess against the right answer, and says why.

use super::{Exercise, Skill};
use crate::check::judge::{Comparison, FaultyCount, Mistake, Replay};
use crate::core::walkthrough::{Event, Operation};
use crate::core::{Board, Cell, DEFAULT_LIMIT, Walkthrough, count_communities, unwatched};
use crate::explain::number::parse_count;
use crate::explain::{Answer, answers, calls, counted, listed};

/// A student's answer as it is being drawn or typed.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Guess {
    Cells(Board),
    Count(String),
    Parents(Vec<String>),
}

#[derive(Debug, Clone)]
pub(crate) struct Marking {
    pub(crate) is_right: bool,
    pub(crate) words: Answer,
    /// The known mistakes that would give the guess, each as a sentence.
    pub(crate) causes: Vec<String>,
    /// Alive where a drawn guess is wrong.
    pub(crate) wrong_cells: Option<Board>,
    pub(crate) wrong_entries: Vec<WrongEntry>,
}

#[derive(Debug, Clone)]
pub(crate) struct WrongEntry {
    pub(crate) id: usize,
    pub(crate) reason: String,
    /// The step of the walkthrough that settles it.
    pub(crate) step: usize,
}

impl Marking {
    fn new(is_right: bool, words: Answer) -> Self {
        Self { is_right, words, causes: Vec::new(), wrong_cells: None, wrong_entries: Vec::new() }
    }
}

impl Exercise {
    pub(crate) fn blank_guess(&self) -> Guess {
        match self.skill {
            Skill::NextGeneration => Guess::Cells(self.board.cleared()),
            Skill::Communities => Guess::Count(String::new()),
            Skill::ParentArray => Guess::Parents(vec![String::new(); self.board.size().cells()]),
        }
    }

    /// The right guess, and the words for someone who asked to see it.
    pub(crate) fn solution(&self) -> (Guess, Marking) {
        let (guess, words) = match self.skill {
            Skill::NextGeneration => (
                Guess::Cells(self.board.next_generation()),
                Answer::new("This is the next generation.", "Click any cell to see why."),
            ),
            Skill::Communities => {
                let count = count_communities(&self.board, &unwatched).expect("nothing cancels it");
                (Guess::Count(count.to_string()), Answer::new(answers::communities(count), "Each has its own color."))
            }
            Skill::ParentArray => (
                Guess::Parents(self.parents().iter().map(usize::to_string).collect()),
                Answer::new("This is the parent array.", "Show How goes through the unions one by one."),
            ),
        };
        (guess, Marking::new(false, words))
    }

    pub(crate) fn parents(&self) -> Vec<usize> {
        let end = self.walkthrough(Walkthrough::END);
        (0..self.board.size().cells()).map(|id| end.now().forest.parent(id)).collect()
    }

    /// The error says what is missing from the guess. Such a one is neither right nor wrong.
    pub(crate) fn mark(&self, guess: &Guess) -> Result<Marking, String> {
        match guess {
            Guess::Cells(cells) => Ok(self.mark_cells(cells)),
            Guess::Count(typed) => match parse_count(typed) {
                Ok(count) => Ok(self.mark_count(count)),
                Err(_) => Err("Type the number of communities in digits, such as 3.".to_owned()),
            },
            Guess::Parents(typed) => {
                let entries = typed.iter().enumerate().map(|(id, entry)| read_entry(id, entry, typed.len()));
                Ok(self.mark_parents(&entries.collect::<Result<Vec<_>, _>>()?))
            }
        }
    }

    /// Why a cell is what it is in the next generation.
    pub(crate) fn reason_for(&self, cell: Cell) -> String {
        let state = answers::state_word(self.board.cell_state(cell));
        let count = self.board.alive_neighbors(cell);
        let is_across = |other: &Cell| cell.0.abs_diff(other.0) > 1 || cell.1.abs_diff(other.1) > 1;
        let across = self.board.neighbors(cell).filter(|other| self.board.cell_state(*other) && is_across(other));
        let across: Vec<String> = across.map(|other| format!("{other:?}")).collect();
        let edge = match across.len() {
            0 => String::new(),
            1 => format!(" {} is across the edge.", across[0]),
            _ => format!(" {} are across the edge.", listed(&across, 8)),
        };
        let rule = answers::rule(self.board.outcome(cell));
        format!("It is {state} now, with {}.{edge} {rule}", answers::neighbor_count(count))
    }

    fn would_give(&self, mistake: &Mistake) -> String {
        format!("This is the answer of someone who {}.", mistake.words(self.board.edges()).what)
    }

    fn mark_cells(&self, cells: &Board) -> Marking {
        let comparison =
            Comparison::of_boards(&self.board, 1, cells, DEFAULT_LIMIT, &unwatched).expect("nothing cancels it");
        let wrong = comparison.expected.difference(cells);
        let words = match wrong.population() {
            0 => Answer::new("Right!", "That is the next generation."),
            count => {
                Answer::new(format!("{} wrong.", counted(count, "cell is", "cells are")), "Click any cell to see why.")
            }
        };
        // An empty guess is no guess, and many mistakes give it by chance.
        let causes = comparison.causes.iter().filter(|_| cells.is_alive()).map(|mistake| self.would_give(mistake));
        Marking { causes: causes.collect(), wrong_cells: Some(wrong), ..Marking::new(comparison.matches(), words) }
    }

    fn mark_count(&self, count: u64) -> Marking {
        let comparison = Comparison::of_counts(&self.board, 0, count, &unwatched).expect("nothing cancels it");
        let fact = self.solution().1.words.headline;
        let words = match comparison.matches() {
            true => Answer::new("Right!", fact),
            false => Answer::new(format!("No, not {count}."), format!("{fact} Each has its own color.")),
        };
        // The other mistakes are made by code, and not by eye.
        let by_eye = comparison
            .causes
            .iter()
            .filter(|mistake| matches!(mistake.replays, [Replay::Count(FaultyCount::Joins(_))]));
        let causes =
            by_eye.map(|mistake| format!("Someone who {} would get {count}.", mistake.words(self.board.edges()).what));
        Marking { causes: causes.collect(), ..Marking::new(comparison.matches(), words) }
    }

    fn mark_parents(&self, theirs: &[usize]) -> Marking {
        let right = self.parents();
        let wrong_ids = (0..right.len()).filter(|&id| right[id] != theirs[id]);
        let mut wrong_entries: Vec<WrongEntry> =
            wrong_ids.map(|id| self.wrong_entry(id, right[id], theirs[id])).collect();
        // In the order of the unions, since one slip often leads to the next.
        wrong_entries.sort_by_key(|entry| (entry.step == 0, entry.step));
        let words = match wrong_entries.len() {
            0 => Answer::new("Right!", "That is the whole parent array."),
            count => Answer::new(
                format!("{} wrong.", counted(count, "entry is", "entries are")),
                "The reasons are listed under the array.",
            ),
        };
        let is_right = wrong_entries.is_empty();
        Marking { wrong_entries, ..Marking::new(is_right, words) }
    }

    /// An entry changes at most once: when its id, as a root, goes under another.
    fn wrong_entry(&self, id: usize, right: usize, theirs: usize) -> WrongEntry {
        let (mut step, mut why) = (0, format!("No union joins {id} to anything, so it stays its own parent."));
        for (index, (first, second)) in self.id_pairs().into_iter().enumerate() {
            let union = Operation::Union(first, second);
            let (call, ids) = (calls::written(union, self.board.size()), calls::ids(union));
            if let Event::Union { cell, neighbor, winner: Some(winner) } = &self.walkthrough(index + 1).now().event
                && [cell.root(), neighbor.root()].contains(&id)
            {
                step = index + 1;
                let [(p, p_size), (q, q_size)] = [cell, neighbor].map(|side| (side.root(), side.tree_size));
                let rule = if p_size == q_size {
                    "On a tie, the first id's root stays"
                } else {
                    "The smaller tree goes under the larger"
                };
                let loser = if *winner == p { q } else { p };
                let after = if *winner == id { format!(", and {id} stays a root to the end") } else { String::new() };
                why = format!(
                    "Union {step} is {call}, for {ids}. Root {p} has {}, and root {q} has {q_size}. {rule}, so {loser} goes under {winner}{after}.",
                    counted(p_size, "cell", "cells")
                );
            }
        }
        WrongEntry { id, step, reason: format!("parent[{id}] is {right}, not {theirs}. {why}") }
    }
}

fn read_entry(id: usize, typed: &str, ids: usize) -> Result<usize, String> {
    match parse_count(typed).ok().filter(|&parent| parent < ids as u64) {
        Some(parent) => Ok(parent as usize),
        None if typed.is_empty() => {
            Err(format!("parent[{id}] is empty. Fill in every entry, those of dead cells too."))
        }
        None => Err(format!("parent[{id}] must be an id from 0 to {}.", ids - 1)),
    }
}
