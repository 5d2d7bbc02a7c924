//! From the lines of a lesson to its stops.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use super::boards::{self, Boards};
use super::keys::{self, Key};
use super::markdown::{self, Kind, Line, Text};
use super::{Fault, Files, Lesson, Question, Solution, Stop, Subject, Unions, Wording};
use crate::builtin::Example;
use crate::core::{Board, Progress, Size, stage};
use crate::explain::{calls, grouped};
use crate::formats::printable;

const MAX_STOPS: usize = 2_000;
/// Of a title, and of each of a stop's two texts. No screen shows as much.
const MAX_CHARACTERS: usize = 5_000;
const MAX_UNIONS: usize = 20_000;

/// A stop as it is written.
#[derive(Default)]
pub(super) struct Draft {
    line: usize,
    part: String,
    wording: Wording,
    /// Each with its line.
    values: BTreeMap<Key, (usize, String)>,
    /// Whether the board's value is the text of a block.
    has_block: bool,
    /// The key of the latest line, if it had one.
    last_key: Option<Key>,
    /// The line of a heading such as `###`, below its keys.
    near_stop: Option<usize>,
    /// The lines of text that look like rows of a board.
    stray_rows: Vec<usize>,
}

pub(super) fn read(text: &str, path: Option<&Path>, files: Files, progress: Progress) -> Result<Lesson, Fault> {
    let drafts = drafts(text)?;
    if drafts.is_empty() {
        return Err(Fault::new("the lesson is empty: it has no stop. Start each with ## and its title"));
    }
    let (mut boards, mut stops, count) = (Boards::new(path, files), Vec::new(), drafts.len());
    let mut last_board = None;
    for (index, draft) in drafts.into_iter().enumerate() {
        let progress = stage(progress, index, count);
        progress(0.0).map_err(Fault::new)?;
        let subject = draft.subject(&mut boards, &mut last_board)?;
        let line = draft.values.get(&Key::Ask).map_or(draft.line, |&(line, _)| line);
        let solution = Solution::of(&subject, &progress).map_err(|unsolved| Fault::at(line, unsolved.0))?;
        stops.push(Stop { part: draft.part, wording: draft.wording, subject, solution });
    }
    let name = path.unwrap_or(Path::new(super::OURS_NAME));
    let warnings = boards.warnings.iter().map(|warning| warning.in_file(name).to_string()).collect();
    Ok(Lesson { path: path.map(Path::to_owned), stops, warnings, files: boards.files })
}

/// Text that stands under no `##` is the lecturer's own notes, and is passed over.
pub(super) fn drafts(text: &str) -> Result<Vec<Draft>, Fault> {
    let (mut drafts, mut part, mut is_in_stop) = (Vec::<Draft>::new(), String::new(), false);
    for Line { number, kind } in markdown::lines(text) {
        let fault = |cause: String| Fault::at(number, cause);
        let is_full = drafts.len() == MAX_STOPS;
        let outside = |key: Key| fault(format!("{key} belongs to a stop. Put ## and a title above it"));
        match (kind, drafts.last_mut().filter(|_| is_in_stop)) {
            (Kind::UnclosedComment, _) => return Err(fault("this comment is not closed. End it with -->".to_owned())),
            (Kind::Part(title), _) => (part, is_in_stop) = (plain(&title).map_err(fault)?, false),
            (Kind::Stop(_), _) if is_full => {
                return Err(fault(format!("this is past a lesson's limit of {} stops", grouped(MAX_STOPS))));
            }
            (Kind::Stop(title), _) if title.trim().is_empty() => {
                return Err(fault("a stop needs a title after ##".to_owned()));
            }
            (Kind::Stop(title), _) => {
                let wording = Wording { title: plain(&title).map_err(fault)?, ..Wording::default() };
                drafts.push(Draft { line: number, part: part.clone(), wording, ..Draft::default() });
                is_in_stop = true;
            }
            (Kind::Board(cells), Some(draft)) => draft.add_block(cells, number)?,
            (Kind::Board(_), None) => return Err(outside(Key::Board)),
            (Kind::Text(text), draft) => match (keys::find(&text).map_err(fault)?, draft) {
                (Some((key, value)), Some(draft)) => draft.set(key, value, number)?,
                (Some((key, _)), None) => return Err(outside(key)),
                (None, Some(draft)) => draft.add_text(&text, number)?,
                (None, None) => {}
            },
        }
    }
    Ok(drafts)
}

fn plain(text: &str) -> Result<String, String> {
    match text.chars().nth(MAX_CHARACTERS) {
        Some(_) => Err(too_long()),
        None => Ok(printable(&text.replace('\t', " "))),
    }
}

fn too_long() -> String {
    format!("this text is past the limit of {} characters", grouped(MAX_CHARACTERS))
}

impl Draft {
    fn add_text(&mut self, text: &Text<'_>, line: usize) -> Result<(), Fault> {
        if let Some(calls) = keys::more_unions(text).filter(|_| self.last_key == Some(Key::Unions)) {
            return self.set(Key::Unions, calls.to_owned(), line);
        }
        if text.source.trim_start_matches([' ', '\\']).starts_with("##") && !text.is_code && !self.values.is_empty() {
            self.near_stop = Some(line);
        }
        if !text.is_quoted && boards::may_be_a_row(text.source) {
            self.stray_rows.push(line);
        }
        let (follows_text, mark) = (self.last_key.take().is_none(), keys::list_mark(text));
        let said = if text.is_quoted { &mut self.wording.point } else { &mut self.wording.lead };
        if !said.is_empty() {
            said.push(if text.continues && follows_text && mark.is_none() { ' ' } else { '\n' });
        }
        let shown = mark.map_or(text.shown.clone(), |mark| format!("{mark} {}", keys::without_bullet(&text.shown)));
        said.push_str(&printable(&shown));
        if said.chars().nth(MAX_CHARACTERS).is_some() { Err(Fault::at(line, too_long())) } else { Ok(()) }
    }

    fn add_block(&mut self, cells: String, line: usize) -> Result<(), Fault> {
        // "Board:" alone only announces the block.
        self.values.retain(|&key, (_, value)| key != Key::Board || !value.is_empty() || self.has_block);
        self.has_block = true;
        self.set(Key::Board, cells, line)
    }

    fn set(&mut self, key: Key, value: String, line: usize) -> Result<(), Fault> {
        if let Some(heading) = self.near_stop {
            return Err(Fault::at(
                heading,
                format!(
                    "this heading starts no stop, so the {key} on line {line} would belong to the one above. Start a stop with just ##"
                ),
            ));
        }
        self.last_key = Some(key);
        match self.values.get_mut(&key) {
            // A long list of unions may take several lines.
            Some((_, unions)) if key == Key::Unions => *unions += &format!("; {value}"),
            Some((first, _)) => {
                let what = if key == Key::Board { "a board".to_owned() } else { key.to_string() };
                return Err(Fault::at(
                    line,
                    format!("this stop has {what} already, on line {first}. Start another stop with ##"),
                ));
            }
            None => _ = self.values.insert(key, (line, value)),
        }
        Ok(())
    }

    /// `None` if the stop has no such key.
    fn value<T>(&self, key: Key, parse: impl FnOnce(&str) -> Result<T, String>) -> Result<Option<T>, Fault> {
        self.values.get(&key).map(|(line, value)| parse(value).map_err(|cause| Fault::at(*line, cause))).transpose()
    }

    fn subject(&self, boards: &mut Boards<'_>, last_board: &mut Option<Arc<Board>>) -> Result<Subject, Fault> {
        let board = match (self.values.get(&Key::Board), &last_board) {
            (None, _) if let [first, _, ..] = self.stray_rows[..] => {
                return Err(Fault::at(
                    first,
                    "this looks like a board, but is only text. Put it between the lines ```board and ```",
                ));
            }
            (Some((line, cells)), _) if self.has_block => boards.in_block(cells, *line)?,
            (Some((line, name)), _) => boards.named(name, *line)?,
            (None, Some(last)) => Arc::clone(last),
            // An opening slide needs no board of its own.
            (None, None) if self.values.is_empty() => {
                return Ok(Subject::new(Arc::new(Example::named("default").board()), None));
            }
            (None, None) => {
                return Err(Fault::at(
                    self.line,
                    "no stop has had a board yet. Add \"- Board: FILE\", or a board block",
                ));
            }
        };
        let board = match self.value(Key::Edges, keys::edges)? {
            Some(edges) if edges != board.edges() => Arc::new(Board::clone(&board).with_edges(edges)),
            _ => board,
        };
        *last_board = Some(Arc::clone(&board));
        let question = self.value(Key::Ask, |typed| Question::parse(typed, board.size()))?;
        let unions = self.unions(board.size())?;
        if let Some((key, (line, _))) = self.values.range(Key::Unions..).next()
            && question.is_some_and(|question| !question.is_about_unions())
        {
            return Err(Fault::at(*line, format!("{key} goes only with the questions union, find, trees and height")));
        }
        Ok(Subject { board, question, unions })
    }

    fn unions(&self, size: Size) -> Result<Unions, Fault> {
        let own = self.value(Key::Unions, |typed| match keys::letters(typed).as_str() {
            "none" if !typed.contains(char::is_numeric) => Ok(Vec::new()),
            _ => match calls::parse(typed, size)? {
                own if own.len() > MAX_UNIONS => {
                    Err(format!("this is past the limit of {} calls", grouped(MAX_UNIONS)))
                }
                own => Ok(own),
            },
        })?;
        let mut unions = Unions { own, ..Unions::default() };
        for (key, switch) in [
            (Key::Weighting, &mut unions.strategy.weighting),
            (Key::PathCompression, &mut unions.strategy.path_compression),
            (Key::SideBySide, &mut unions.is_side_by_side),
        ] {
            *switch = self.value(key, keys::switch)?.unwrap_or(*switch);
        }
        Ok(unions)
    }
}
