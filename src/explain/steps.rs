//! The walkthrough's pseudocode, and each step of it in words.

use super::{answers, counted};
use crate::core::union_find::Strategy;
use crate::core::walkthrough::{Event, Find, Snapshot};

pub(crate) fn pseudocode(strategy: Strategy) -> [&'static str; 7] {
    [
        "each cell is its own parent",
        "for live p, live neighbor q:",
        "    if find(p) == find(q): do nothing",
        if strategy.weighting {
            "    else: smaller tree goes under larger"
        } else {
            "    else: p's root goes under q's root"
        },
        "for each live cell p:",
        "    if find(p) is a new root: collect it",
        "the count is the number of roots",
    ]
}

/// The line of [`pseudocode`] that this event ran.
pub(crate) fn line_of(event: &Event) -> usize {
    match event {
        Event::Start => 0,
        Event::Union { winner: None, .. } => 2,
        Event::Union { winner: Some(_), .. } => 3,
        Event::Collect { .. } => 5,
        Event::Done => 6,
    }
}

/// A headline, and what `find` and `union` did.
pub(crate) fn describe(now: &Snapshot, strategy: Strategy) -> (String, String) {
    match &now.event {
        Event::Start => (
            "Every cell starts as its own parent.".to_owned(),
            "Each cell shows its parent's id; an id is row × columns + column. Step forward to start the scan."
                .to_owned(),
        ),
        Event::Union { cell, neighbor, winner } => {
            let (call, finds) = (
                format!("union({}, {})", cell.id(), neighbor.id()),
                format!("{} and {}.", found(cell), found(neighbor)),
            );
            let Some(winner) = *winner else {
                return (
                    format!("{call}: already in one tree."),
                    format!("{finds} The roots are the same, so nothing is joined."),
                );
            };
            let (kept, moved) = if winner == cell.root() { (cell, neighbor) } else { (neighbor, cell) };
            let reason = match (kept.tree_size, moved.tree_size) {
                _ if !strategy.weighting => "Without weighting, the second root always wins.".to_owned(),
                (kept, moved) if kept == moved => format!("Both trees have size {kept}, and a tie goes to the first."),
                (kept, moved) => format!("Root {winner} wins because its tree is larger: {kept} against {moved}."),
            };
            (format!("{call}: root {} goes under root {winner}.", moved.root()), format!("{finds} {reason}"))
        }
        Event::Collect { cell, is_new } => (
            format!(
                "Second pass: root {} is {}.",
                cell.root(),
                if *is_new { "new, so it is collected" } else { "already collected" }
            ),
            format!("{}. Roots so far: {}.", found(cell), root_list(&now.roots)),
        ),
        Event::Done => (
            answers::communities(now.roots.len()),
            format!(
                "The second pass collected {}: {}.",
                counted(now.roots.len(), "root", "roots"),
                root_list(&now.roots)
            ),
        ),
    }
}

fn found(find: &Find) -> String {
    let climb = match find.path.len() - 1 {
        0 | 1 => String::new(),
        links if find.compressed > 0 => format!(" ({links} links up, now compressed)"),
        links => format!(" ({links} links up)"),
    };
    format!("find({}) = {}{climb}", find.id(), find.root())
}

fn root_list(roots: &[usize]) -> String {
    const MOST: usize = 16;
    let shown: Vec<String> = roots[roots.len().saturating_sub(MOST)..].iter().map(usize::to_string).collect();
    format!("[{}{}]", if roots.len() > MOST { "…, " } else { "" }, shown.join(", "))
}
