//! The lines of a stop that set something, such as `- Board: grid1.txt`.

use percent_encoding::percent_decode_str;
use strum::{Display, VariantArray};

use super::markdown::Text;
use super::{Question, boards};
use crate::core::Edges;

/// Markdown's own, and those that editors put in their place.
const BULLETS: [char; 11] = ['-', '*', '+', '•', '◦', '‣', '⁃', '·', '–', '—', '\u{f0b7}'];
const QUOTES: [char; 9] = ['"', '\'', '`', '“', '”', '‘', '’', '<', '>'];

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Display, VariantArray)]
pub(super) enum Key {
    Board,
    Edges,
    Ask,
    Unions,
    Weighting,
    #[strum(to_string = "Path compression")]
    PathCompression,
    #[strum(to_string = "Side by side")]
    SideBySide,
}

/// Lower case, and nothing but letters.
pub(super) fn letters(text: &str) -> String {
    text.chars().filter(|character| character.is_alphabetic()).flat_map(char::to_lowercase).collect()
}

/// The bullet or the number that a line of a list starts with, as it is shown.
pub(super) fn list_mark<'a>(text: &Text<'a>) -> Option<&'a str> {
    let (mark, _) =
        text.source.trim_start_matches([' ', '\t', '>']).split_once([' ', '\t']).filter(|_| !text.is_code)?;
    let is_number = mark.strip_suffix(['.', ')']).is_some_and(|digits| digits.parse::<u32>().is_ok());
    match mark.strip_prefix(BULLETS) {
        Some("") => Some("•"),
        _ => Some(mark).filter(|mark| is_number && !text.shown.starts_with(mark)),
    }
}

/// Word's second bullet is a small o.
pub(super) fn without_bullet(shown: &str) -> &str {
    shown.trim_start_matches(BULLETS).trim_start_matches("o    ").trim_start()
}

/// The calls on a line that has nothing else.
pub(super) fn more_unions<'a>(text: &'a Text<'_>) -> Option<&'a str> {
    Some(without_bullet(&text.shown)).filter(|line| !text.is_quoted && Key::Unions.suits(line))
}

/// The key that a line sets, with its value. `None` for plain text.
///
/// A line that is nearly a key is an error, since the stop would otherwise show something else than was meant.
pub(super) fn find(text: &Text<'_>) -> Result<Option<(Key, String)>, String> {
    if text.is_code || text.source.trim_start().starts_with('>') || text.source.contains("\\:") {
        return Ok(None);
    }
    let line = without_bullet(&text.shown);
    if line.trim_start_matches(QUOTES).trim().eq_ignore_ascii_case("board")
        && text.source.trim_start().starts_with(QUOTES)
        && !text.source.trim_end().ends_with(QUOTES)
    {
        return Err("a board block starts with three backticks, ```board, at the start of its line".to_owned());
    }
    let Some((name, value)) = line.split_once([':', '：']).filter(|(name, _)| name.len() <= 30) else {
        return lacks_colon(line).map_or(Ok(None), Err);
    };
    let value = value.trim().trim_matches(QUOTES);
    match Key::named(name) {
        Some(Key::Board) => Ok(Some((Key::Board, path_in(text.source)))),
        Some(key) => Ok(Some((key, value.to_owned()))),
        None if letters(name) == "generation" && value.parse::<u64>().is_ok() => {
            Err(format!("there is no key \"Generation\". To show a later board, write \"Ask: generation {value}\""))
        }
        None => match Key::VARIANTS.iter().find(|key| key.is_near(name) && key.suits(value)) {
            Some(key) => Err(format!("there is no key \"{}\". Did you mean \"{key}\"?", name.trim())),
            None => Ok(None),
        },
    }
}

/// What is wrong, if the line is a key and its value with something else between them.
fn lacks_colon(line: &str) -> Option<String> {
    const BETWEEN: [char; 7] = [' ', '=', '|', '-', '–', '—', '\t'];
    let line = line.trim_matches(BETWEEN);
    if let Some(key @ (Key::PathCompression | Key::SideBySide)) =
        Key::named(line).filter(|_| !line.ends_with(['.', '?', '!']))
    {
        return Some(format!("write \"{key}: on\", or end this line with a period if it is only text"));
    }
    let splits = line.match_indices(BETWEEN).take(4).map(|(at, _)| line.split_at(at));
    let is_meant = |(name, value): (&str, &str)| {
        Key::named(name).filter(|key| key.suits(value.trim_matches(BETWEEN)) && !value.ends_with(['.', '!']))
    };
    splits.filter_map(is_meant).map(|key| format!("a colon is missing after {key}")).next()
}

/// From the line as typed, because Markdown would take a path's backslashes and underscores for its own.
fn path_in(source: &str) -> String {
    let typed = source.split_once([':', '：']).map_or("", |(_, value)| value);
    let typed = typed.split("<!--").next().unwrap_or(typed).trim_matches([' ', '\t', '*']);
    match typed.split_once("](").and_then(|(_, target)| target.strip_suffix(')')) {
        Some(target) => percent_decode_str(target.trim_matches(QUOTES)).decode_utf8_lossy().into_owned(),
        None => typed.trim_matches(QUOTES).to_owned(),
    }
}

impl Key {
    pub(super) fn named(name: &str) -> Option<Self> {
        Self::VARIANTS
            .iter()
            .copied()
            .find(|key| letters(&key.to_string()) == letters(name) && !name.contains(char::is_numeric))
    }

    pub(super) fn is_near(self, name: &str) -> bool {
        let other_names: &[&str] = match self {
            Self::Board => &["grid", "file", "pattern"],
            Self::Edges => &["wrap"],
            Self::Ask => &["question", "q"],
            Self::PathCompression => &["compression"],
            _ => &[],
        };
        let (own, name) = (letters(&self.to_string()), letters(name));
        other_names.contains(&name.as_str()) || strsim::osa_distance(&own, &name) <= own.len().div_ceil(4)
    }

    /// Whether this looks like a value of the key, and not like a sentence.
    fn suits(self, value: &str) -> bool {
        match self {
            Self::Board => boards::may_be_named(value),
            Self::Edges => edges(value).is_ok() || switch(value).is_ok(),
            Self::Ask => Question::is_named_in(value),
            Self::Unions => {
                letters(value).replace("union", "").replace("find", "").is_empty() && value.contains(char::is_numeric)
            }
            Self::Weighting | Self::PathCompression | Self::SideBySide => switch(value).is_ok(),
        }
    }
}

pub(super) fn edges(value: &str) -> Result<Edges, String> {
    match letters(value).as_str() {
        "wrap" | "wraps" | "wrapping" | "wraparound" => Ok(Edges::Wrap),
        "dead" | "nowrap" => Ok(Edges::Dead),
        _ => Err(format!("the edges are wrap or dead, not \"{}\"", short(value))),
    }
}

pub(super) fn switch(value: &str) -> Result<bool, String> {
    match letters(value).as_str() {
        "on" | "yes" | "true" => Ok(true),
        "off" | "no" | "false" => Ok(false),
        _ => Err(format!("this is on or off, not \"{}\"", short(value))),
    }
}

/// As much of a value as a message repeats.
pub(super) fn short(value: &str) -> String {
    value.chars().take(60).collect()
}
