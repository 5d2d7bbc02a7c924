//! What a stop can ask, as it is written after `Ask:`.

use super::keys::{letters, short};
use crate::core::walkthrough::Operation;
use crate::core::{Cell, Size};
use crate::explain::number::parse_count;
use crate::explain::{calls, grouped};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Question {
    CellState(Cell),
    IsAlive,
    Neighbors(Cell),
    NextState(Cell),
    BirthsAndDeaths,
    /// At this generation.
    Population(u64),
    /// The whole board at this generation.
    Generation(u64),
    Ending,
    Communities,
    Id(Cell),
    /// What one union or find does.
    Call(Operation),
    Trees,
    Height,
    RootsTooEarly,
}

/// What follows a question's name.
#[derive(Clone, Copy)]
enum Form {
    Plain(Question),
    OfCell(fn(Cell) -> Question),
    /// With the generation to take if none is given.
    AtGeneration(fn(u64) -> Question, u64),
    /// With the method's name.
    Call(&'static str),
}

/// Each question as the manual writes it, and other names for it.
const NAMES: [(&str, &[&str], Form); 15] = [
    (
        "neighbors (R, C)",
        &["neighbors", "neighbours", "alive neighbors", "alive neighbours", "live neighbors"],
        Form::OfCell(Question::Neighbors),
    ),
    ("cell state (R, C)", &["cell state", "state", "get cell state"], Form::OfCell(Question::CellState)),
    ("next state (R, C)", &["next state"], Form::OfCell(Question::NextState)),
    ("is alive", &["is alive"], Form::Plain(Question::IsAlive)),
    (
        "births and deaths",
        &["births and deaths", "births deaths", "births", "deaths"],
        Form::Plain(Question::BirthsAndDeaths),
    ),
    (
        "population N",
        &["population", "alive cells", "live cells", "cells alive"],
        Form::AtGeneration(Question::Population, 0),
    ),
    ("generation N", &["generation", "next generation"], Form::AtGeneration(Question::Generation, 1)),
    ("ending", &["ending", "fate", "how it ends"], Form::Plain(Question::Ending)),
    ("communities", &["communities"], Form::Plain(Question::Communities)),
    ("id (R, C)", &["id"], Form::OfCell(Question::Id)),
    ("union (R, C) (R, C)", &["union"], Form::Call("union")),
    ("find (R, C)", &["find", "root"], Form::Call("find")),
    ("trees", &["trees"], Form::Plain(Question::Trees)),
    ("height", &["height", "tree height"], Form::Plain(Question::Height)),
    ("roots too early", &["roots too early"], Form::Plain(Question::RootsTooEarly)),
];

/// Words around a name that say nothing, as in "how many neighbors does cell (0, 0) have" or `numOfCommunities()`.
const BEFORE: [&str; 5] = ["howmany", "whatisthe", "numberof", "numof", "the"];
const AFTER: [&str; 9] = ["atgeneration", "after", "at", "ofcell", "of", "doescell", "does", "arethere", "areleft"];
/// And those after its numbers. Any other might change what is meant, as in "1 million".
const LAST: [&str; 5] = ["generations", "generation", "steps", "step", "have"];

/// The words before the first number or bracket, and the rest.
fn split(typed: &str) -> (&str, &str) {
    let typed = typed.trim().trim_end_matches(['?', '.', '!']);
    let (name, rest) = typed.split_at(
        typed.find(|character: char| character.is_numeric() || "([".contains(character)).unwrap_or(typed.len()),
    );
    // A minus sign belongs to the number.
    match name.strip_suffix(['-', '−']) {
        Some(words) => (words, &typed[words.len()..]),
        None => (name, rest),
    }
}

fn row_named(name: &str) -> Option<(&'static str, Form)> {
    let name = letters(name).replace("cellsarealive", "cellsalive");
    let bare = BEFORE.iter().fold(name.as_str(), |name, word| name.strip_prefix(word).unwrap_or(name));
    let bare = AFTER.iter().find_map(|word| bare.strip_suffix(word)).unwrap_or(bare);
    let is_it = |known: &&str| letters(known) == name || letters(known) == bare;
    NAMES.iter().find(|(_, names, _)| names.iter().any(is_it)).map(|&(usage, _, form)| (usage, form))
}

/// The question with a name most like one or two of these words.
fn nearest(name: &str) -> &'static str {
    let words: Vec<String> = name.split_whitespace().map(letters).collect();
    let mut pieces = vec![words.concat()];
    pieces.extend(
        words.windows(2).map(<[String]>::concat).chain(words.iter().cloned()).filter(|piece| piece.len() > 3).take(40),
    );
    let likeness = |known: &&str| {
        pieces
            .iter()
            .map(|piece| strsim::normalized_damerau_levenshtein(&letters(known), &short(piece)))
            .fold(0.0, f64::max)
    };
    let best = |names: &[&str]| names.iter().map(likeness).fold(0.0, f64::max);
    NAMES.iter().rev().max_by(|one, other| best(one.1).total_cmp(&best(other.1))).map_or("", |row| row.0)
}

impl Question {
    pub(super) fn is_named_in(typed: &str) -> bool {
        row_named(split(typed).0).is_some()
    }

    /// The error says what is wrong, with no period at its end.
    pub(crate) fn parse(typed: &str, size: Size) -> Result<Self, String> {
        let (name, rest) = split(typed);
        let Some((usage, form)) = row_named(name) else {
            let nearest = nearest(name);
            return Err(format!("there is no question \"{}\". The nearest is \"{nearest}\"", short(typed.trim())));
        };
        let misused = || format!("\"{}\" should be written \"{usage}\"", short(typed.trim()));
        let rest = rest.to_lowercase();
        let rest = LAST.iter().find_map(|word| rest.strip_suffix(word)).unwrap_or(&rest);
        let number = rest.trim_matches([' ', '(', ')', '[', ']']);
        // Of one cell, "is alive" is the Driver's Cell State.
        let form = if matches!(form, Form::Plain(Self::IsAlive)) && !number.is_empty() {
            Form::OfCell(Self::CellState)
        } else {
            form
        };
        match form {
            Form::Plain(question) if number.is_empty() => Ok(question),
            Form::Plain(_) => Err(misused()),
            Form::OfCell(question) => match calls::numbers_in(rest).as_deref() {
                Some(&[row, col]) => calls::id_of_cell(row, col, size).map(|_| question((row, col))),
                _ => Err(misused()),
            },
            Form::AtGeneration(question, usual) if number.is_empty() => Ok(question(usual)),
            Form::AtGeneration(question, _) => parse_count(number)
                .map(question)
                .map_err(|reason| format!("the generation: {}", reason.trim_end_matches('.'))),
            Form::Call(verb) => match calls::parse(&format!("{verb} {rest}"), size)?[..] {
                [call] => Ok(Self::Call(call)),
                _ => Err("a stop asks about one call. List those before it after \"Unions:\"".to_owned()),
            },
        }
    }

    /// As [`Self::parse`] reads it.
    pub(crate) fn written(self, size: Size) -> String {
        match self {
            Self::CellState(cell) => format!("cell state {cell:?}"),
            Self::IsAlive => "is alive".to_owned(),
            Self::Neighbors(cell) => format!("neighbors {cell:?}"),
            Self::NextState(cell) => format!("next state {cell:?}"),
            Self::BirthsAndDeaths => "births and deaths".to_owned(),
            Self::Population(generation) => format!("population {generation}"),
            Self::Generation(generation) => format!("generation {generation}"),
            Self::Ending => "ending".to_owned(),
            Self::Communities => "communities".to_owned(),
            Self::Id(cell) => format!("id {cell:?}"),
            Self::Call(call) => calls::written(call, size),
            Self::Trees => "trees".to_owned(),
            Self::Height => "height".to_owned(),
            Self::RootsTooEarly => "roots too early".to_owned(),
        }
    }

    /// As the class is asked.
    pub(crate) fn in_words(self, size: Size) -> String {
        match self {
            Self::CellState(cell) => format!("Is cell {cell:?} alive?"),
            Self::IsAlive => "Is any cell alive?".to_owned(),
            Self::Neighbors(cell) => format!("How many alive neighbors does cell {cell:?} have?"),
            Self::NextState(cell) => format!("Will cell {cell:?} be alive in the next generation?"),
            Self::BirthsAndDeaths => "Which cells will be born, and which will die?".to_owned(),
            Self::Population(0) => "How many cells are alive?".to_owned(),
            Self::Population(generation) => format!("How many cells are alive at generation {}?", grouped(generation)),
            Self::Generation(generation) => format!("What does generation {} look like?", grouped(generation)),
            Self::Ending => "How will this game end?".to_owned(),
            Self::Communities => "How many communities are there?".to_owned(),
            Self::Id(cell) => format!("What is the id of cell {cell:?}?"),
            Self::Call(call @ Operation::Union(..)) => {
                format!("What happens when {} joins {}?", calls::written(call, size), calls::ids(call))
            }
            Self::Call(call) => format!("What does {} give for {}?", calls::written(call, size), calls::ids(call)),
            Self::Trees => "How many trees will be left?".to_owned(),
            Self::Height => "How tall will the tallest tree be?".to_owned(),
            Self::RootsTooEarly => {
                "How many roots does code collect that notes each cell's root right after its unions?".to_owned()
            }
        }
    }

    /// Whether its answer depends on which unions are made, and how.
    pub(crate) fn is_about_unions(self) -> bool {
        matches!(self, Self::Call(_) | Self::Trees | Self::Height)
    }

    pub(crate) fn needs_the_rules(self) -> bool {
        use Question::*;
        matches!(self, Neighbors(_) | NextState(_) | BirthsAndDeaths | Population(_) | Generation(_) | Ending)
    }
}
