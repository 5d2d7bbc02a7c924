//! The rule and topology that a pattern file names. Any but Life on a plane or torus is refused.

use super::Fault;
use super::error::quoted;
use super::text::{integer, trim};
use crate::core::{Edges, Size};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Rule {
    /// LifeHistory: cells have several states, and the odd ones are alive.
    pub(super) has_history: bool,
    pub(super) board: Option<(Size, Edges)>,
}

pub(super) fn parse(text: &[u8]) -> Result<Rule, Fault> {
    let mut parts = text.splitn(2, |&byte| byte == b':').map(trim);
    let name = parts.next().unwrap_or_default();
    let spelling: Vec<u8> =
        name.iter().take(64).filter(|byte| !b" /_'".contains(byte)).map(u8::to_ascii_lowercase).collect();
    let has_history = match &spelling[..] {
        b"lifehistory" => true,
        b"" | b"life" | b"conwayslife" | b"b3s23" | b"s23b3" | b"b3s32" | b"s32b3" => false,
        b"233" | b"323" if trim(name).ends_with(b"/3") => false,
        _ => {
            return Err(Fault::new(format!(
                "the rule {} is not Conway's Life (B3/S23), the only rule that runs here",
                quoted(name)
            )));
        }
    };
    Ok(Rule { has_history, board: parts.next().map(topology).transpose()? })
}

/// For a rule line that cannot give a board of its own.
pub(super) fn check(text: &[u8]) -> Result<(), Fault> {
    match parse(text)?.board {
        Some(_) => {
            Err(Fault::new(format!("the topology in {} can be given only in an RLE header", quoted(trim(text)))))
        }
        None => Ok(()),
    }
}

fn topology(text: &[u8]) -> Result<(Size, Edges), Fault> {
    let refuse = |what: &str| {
        Fault::new(format!(
            "the topology {} is {what}; only a torus (:Tw,h) and a plane with dead edges (:Pw,h) run here",
            quoted(text)
        ))
    };
    let edges = match text.first().map(u8::to_ascii_uppercase) {
        Some(b'T') => Edges::Wrap,
        Some(b'P') => Edges::Dead,
        Some(b'K') => return Err(refuse("a Klein bottle")),
        Some(b'C') => return Err(refuse("a cross-surface")),
        Some(b'S') => return Err(refuse("a sphere")),
        _ => return Err(refuse("unknown")),
    };
    if text.iter().any(|byte| b"+-*".contains(byte)) {
        return Err(refuse("shifted or twisted"));
    }
    let mut sides =
        text[1..].splitn(2, |&byte| byte == b',').map(|side| integer(side).and_then(|side| usize::try_from(side).ok()));
    let cols = sides.next().flatten();
    match (cols, sides.next().unwrap_or(cols)) {
        (Some(0), _) | (_, Some(0)) => Err(refuse("endless in one direction")),
        (Some(cols), Some(rows)) => Ok((Size::new(rows, cols).check()?, edges)),
        _ => Err(refuse("unknown")),
    }
}
