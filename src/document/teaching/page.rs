//! What one press of the lesson puts on screen. The answers are worked out here.

use std::sync::Arc;

use crate::builtin::StopQuestion;
use crate::builtin::lesson::{Pick, Stop};
use crate::check::judge::count_roots_too_early;
use crate::core::union_find::Strategy;
use crate::core::walkthrough::Event;
use crate::core::{Board, Cell, DEFAULT_LIMIT, Fate, Outcome, Walkthrough, count_communities, fate, scan, unwatched};
use crate::document::modes::CellFate;
use crate::document::workspace::stepping::later;
use crate::document::{CommunityCount, Mode, ShowHow};
use crate::explain::{Answer, answers, counted, grouped, steps};
use crate::picture::{Overlays, Trees};

const BOTH_OVERLAYS: Overlays = Overlays { neighbor_counts: true, births_and_deaths: true };
/// A cycle plays for at least this many generations, so that it is seen to repeat.
const SHOWN_OF_CYCLE: u64 = 6;

#[derive(Default)]
pub(super) struct Page {
    pub(super) words: Answer,
    pub(super) generation: u64,
    pub(super) mode: Mode,
    pub(super) selection: Option<Cell>,
    pub(super) overlays: Overlays,
    /// How many generations, or steps of the walkthrough, then play by themselves.
    pub(super) steps: usize,
}

impl Page {
    pub(super) fn of(stop: &Stop, is_answered: bool, board: &Arc<Board>) -> Self {
        let (mut page, more) = match is_answered {
            false => (question(stop.stop_question, board), stop.lead),
            true => (answer(stop.stop_question, board), stop.point),
        };
        page.words.detail = format!("{} {more}", page.words.detail).trim().to_owned();
        page
    }

    fn saying(headline: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { words: Answer::new(headline, detail), ..Self::default() }
    }

    fn at(self, cell: Cell) -> Self {
        Self { selection: Some(cell), ..self }
    }

    fn showing(self, trees: Trees) -> Self {
        Self { mode: ShowHow::of(trees).into_mode(), ..self }
    }

    /// Plays the merges of the scan, and its second pass.
    fn playing(self, mut trees: Trees) -> Self {
        trees.change(|walkthrough| walkthrough.skips_idle_unions = true);
        Self { steps: trees.walkthrough().eventful_steps(), ..self.showing(trees) }
    }
}

fn question(stop_question: StopQuestion, board: &Arc<Board>) -> Page {
    let ask = |text: &str| Page::saying(text, "");
    match stop_question {
        StopQuestion::Neighbors(cell) => ask(&format!("How many alive neighbors does cell {cell:?} have?")).at(cell),
        StopQuestion::NextState(cell) => ask(&format!("Will cell {cell:?} be alive in the next generation?")).at(cell),
        StopQuestion::BirthsAndDeaths => ask("Which cells will be born, and which will die?"),
        StopQuestion::Population(generation) => Page {
            overlays: if generation == 1 { BOTH_OVERLAYS } else { Overlays::default() },
            ..ask(&format!("How many cells are alive at generation {}?", grouped(generation)))
        },
        StopQuestion::Ending => ask("How will this game end?"),
        StopQuestion::Communities => ask("How many communities are there?"),
        StopQuestion::Id(cell) => ask(&format!("What is the id of cell {cell:?}?")).at(cell),
        StopQuestion::Union(pick) => {
            let (step, [p, q]) = find_union(board, pick);
            let mut trees = trees_at(board, Strategy::WEIGHTED, step - 1);
            trees.point_at(&[p, q], 0);
            ask(&format!("What does union({p}, {q}) do?")).showing(trees)
        }
        StopQuestion::Trees => ask("How many trees will be left?").showing(trees_at(board, Strategy::WEIGHTED, 0)),
        StopQuestion::RootsTooEarly => ask("How many roots does hasty code collect here?"),
        StopQuestion::Height(strategy) => {
            ask("How tall will the tallest tree be?").showing(trees_at(board, strategy, 0))
        }
    }
}

fn answer(stop_question: StopQuestion, board: &Arc<Board>) -> Page {
    match stop_question {
        StopQuestion::Neighbors(cell) => {
            Page { mode: Mode::AliveNeighbors, ..Page::saying(answers::alive_neighbors(board, cell), "").at(cell) }
        }
        StopQuestion::NextState(cell) => next_state(board, cell),
        StopQuestion::BirthsAndDeaths => {
            let changed = board.difference(&board.next_generation());
            let deaths = changed.live_cells().filter(|&cell| board.cell_state(cell)).count();
            let births = counted(changed.population() - deaths, "cell", "cells");
            Page {
                overlays: BOTH_OVERLAYS,
                ..Page::saying(format!("{births} will be born, and {deaths} will die."), "")
            }
        }
        StopQuestion::Population(generation) => {
            let alive = counted(later(board, generation).population(), "cell is", "cells are");
            Page { generation, ..Page::saying(format!("{alive} alive."), "") }
        }
        StopQuestion::Ending => ending(board),
        StopQuestion::Communities => {
            let count = community_count(board);
            Page { mode: CommunityCount::mode_for(board), ..Page::saying(answers::communities(count), "") }
        }
        StopQuestion::Id(cell @ (row, col)) => {
            let sum = format!("An id is row × columns + column: {row} × {} + {col}.", board.size().cols);
            let trees = trees_at(board, Strategy::WEIGHTED, 0);
            Page::saying(format!("Its id is {}.", board.id(cell)), sum).at(cell).showing(trees)
        }
        StopQuestion::Union(pick) => {
            let trees = trees_at(board, Strategy::WEIGHTED, find_union(board, pick).0);
            Page { words: steps::describe(trees.walkthrough()), ..Page::default() }.showing(trees)
        }
        StopQuestion::Trees => {
            let left = counted(community_count(board), "tree is", "trees are");
            Page::saying(format!("{left} left."), "").playing(trees_at(board, Strategy::WEIGHTED, 0))
        }
        StopQuestion::RootsTooEarly => {
            let early = count_roots_too_early(board, scan::unions(board), &unwatched).expect("nothing cancels it");
            Page::saying(format!("It collects {early}, but the answer is {}.", community_count(board)), "")
                .playing(trees_at(board, Strategy::WEIGHTED, 0))
        }
        StopQuestion::Height(strategy) => {
            let end = trees_at(board, strategy, Walkthrough::END);
            let height = end.height();
            Page::saying(format!("Its height is {height}."), "").showing(end)
        }
    }
}

fn community_count(board: &Board) -> usize {
    count_communities(board, &unwatched).expect("nothing cancels it")
}

fn next_state(board: &Board, cell: Cell) -> Page {
    let outcome = board.outcome(cell);
    let headline = match outcome {
        Outcome::Lonely | Outcome::Overcrowded => "No, it dies.",
        Outcome::Born => "Yes, it comes alive.",
        Outcome::Survives => "Yes, it lives on.",
        Outcome::StaysDead => "No, it stays dead.",
    };
    let reason = format!("It has {}. {}", answers::neighbor_count(board.alive_neighbors(cell)), answers::rule(outcome));
    Page { mode: Mode::Fate(CellFate(cell)), ..Page::saying(headline, reason).at(cell) }
}

fn ending(board: &Board) -> Page {
    let end = fate(board, DEFAULT_LIMIT, &unwatched).ok().flatten().expect("every board of the lesson ends");
    let last = match end {
        Fate::Extinct { from } => from,
        Fate::Stable { from } => from + 2,
        Fate::Cycle { from, period } => from + period.max(SHOWN_OF_CYCLE),
    };
    Page { steps: last as usize, ..Page::saying(format!("{}.", answers::fate(end, 0)), "") }
}

fn trees_at(board: &Arc<Board>, strategy: Strategy, step: usize) -> Trees {
    let mut walkthrough = Walkthrough::new(board);
    walkthrough.set_strategy(strategy);
    walkthrough.go_to(step);
    Trees::new(Arc::clone(board), walkthrough)
}

/// The step of the scan that makes this union, and its two ids.
fn find_union(board: &Board, pick: Pick) -> (usize, [usize; 2]) {
    let mut walkthrough = Walkthrough::new(board);
    let mut of_whole_trees = 0;
    loop {
        walkthrough.forward();
        let Event::Union { cell, neighbor, winner } = &walkthrough.now().event else {
            unreachable!("the lesson asks only about unions that its boards have");
        };
        let joins_whole_trees = winner.is_some() && cell.tree_size.min(neighbor.tree_size) > 1;
        let is_picked = match pick {
            Pick::First => true,
            Pick::FirstIdle => winner.is_none(),
            Pick::FirstUpset => *winner == Some(neighbor.root()),
            Pick::OfWholeTrees(index) => joins_whole_trees && of_whole_trees == index,
        };
        if is_picked {
            return (walkthrough.step(), [cell.id(), neighbor.id()]);
        }
        of_whole_trees += usize::from(joins_whole_trees);
    }
}
