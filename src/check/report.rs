//! A comparison in words.

use super::mistakes::Mistake;
use crate::check::{BoardComparison, CountComparison};
use crate::core::{Cell, Edges};
use crate::explain::{answers, counted};

#[derive(Debug, Clone)]
pub(crate) struct Report {
    pub(crate) matches: bool,
    pub(crate) verdict: String,
    /// The sentence that introduces `causes`, or says that there are none.
    pub(crate) finding: Option<&'static str>,
    pub(crate) causes: Vec<Mistake>,
    pub(crate) skipped: Option<String>,
}

const NO_CAUSE: &str = "No known mistake gives exactly this answer.";

impl Report {
    pub(crate) fn of_boards(comparison: &BoardComparison, generation: u128) -> Self {
        let (ours, theirs) = (comparison.expected.size(), comparison.their_size);
        let verdict = match comparison.wrong.population() {
            _ if ours != theirs => format!("The sizes differ: yours has {theirs}, but should have {ours}."),
            0 => format!("Your board matches generation {generation}."),
            wrong => format!("{} wrong in generation {generation}.", counted(wrong, "cell is", "cells are")),
        };
        let skipped: Vec<&str> = comparison.skipped.iter().filter_map(|&mistake| Mistake::from(mistake).id).collect();
        let skipped = (!skipped.is_empty()).then(|| {
            format!(
                "Replays skipped, as they could not reach this generation within the limit: {}.",
                skipped.join(", ")
            )
        });
        let causes = causes_on(comparison.expected.edges(), &comparison.causes);
        Self {
            skipped,
            ..Self::new(comparison.matches(), verdict, causes, "Each mistake below gives exactly your board.")
        }
    }

    pub(crate) fn of_counts(comparison: &CountComparison, generation: u128) -> Self {
        let expected = counted(comparison.expected, "community", "communities");
        let verdict = match comparison.theirs {
            _ if comparison.matches() => format!("Your count is right: generation {generation} has {expected}."),
            theirs => format!("Your count is {theirs}, but generation {generation} has {expected}."),
        };
        let causes = causes_on(comparison.edges, &comparison.causes);
        Self::new(
            comparison.matches(),
            verdict,
            causes,
            "Each mistake below would give this number. That can be chance; its example grid settles it.",
        )
    }

    fn new(matches: bool, verdict: String, causes: Vec<Mistake>, introduction: &'static str) -> Self {
        let finding = (!matches).then_some(if causes.is_empty() { NO_CAUSE } else { introduction });
        Self { matches, verdict, finding, causes, skipped: None }
    }
}

fn causes_on(edges: Edges, causes: &[impl Into<Mistake> + Copy]) -> Vec<Mistake> {
    causes.iter().map(|&mistake| mistake.into().on_board_with(edges)).collect()
}

/// What a cell should be, and the reason.
pub(crate) fn right_answer(comparison: &BoardComparison, cell: Cell) -> (String, String) {
    let alive = comparison.expected.cell_state(cell);
    let state = answers::state_word(alive);
    let verdict = if comparison.wrong.cell_state(cell) {
        format!("Cell {cell:?} should be {state}, but yours is {}.", answers::state_word(!alive))
    } else {
        format!("Cell {cell:?} should be {state}.")
    };
    let reason = comparison.previous.as_ref().map_or_else(
        || "It is so on the starting board.".to_owned(),
        |before| {
            let (was, count) =
                (answers::state_word(before.cell_state(cell)), answers::neighbor_count(before.alive_neighbors(cell)));
            format!("One generation earlier it was {was} with {count}. {}", answers::rule(before.outcome(cell)))
        },
    );
    (verdict, reason)
}
