//! The walkthrough's pseudocode, and each step of it in words.

use super::{Answer, answers, counted};
use crate::core::Walkthrough;
use crate::core::walkthrough::{Event, Find};

pub(crate) fn first_pass(walkthrough: &Walkthrough) -> [&'static str; 3] {
    let merge = match walkthrough.strategy().weighting {
        true => "  else: smaller tree goes under larger",
        false => "  else: p's root goes under q's root",
    };
    let scan = if walkthrough.has_second_pass() { "for live p, live neighbor q:" } else { "for each union(p, q):" };
    [scan, "  if find(p) == find(q): do nothing", merge]
}

/// Three lines of the pass that is under way, and which of them has just run.
pub(crate) fn pseudocode(walkthrough: &Walkthrough) -> ([&'static str; 3], usize) {
    let [scan, same, merge] = first_pass(walkthrough);
    let second_pass =
        ["for each live cell p:", "  if find(p) is a new root: collect it", "the count is the number of roots"];
    match walkthrough.now().event {
        Event::Start => (["each cell is its own parent", scan, same], 0),
        Event::Union { winner: None, .. } => ([scan, same, merge], 1),
        Event::Union { winner: Some(_), .. } => ([scan, same, merge], 2),
        Event::Collect { .. } => (second_pass, 1),
        Event::Done if walkthrough.has_second_pass() => (second_pass, 2),
        Event::Done => ([same, merge, "no union is left"], 2),
    }
}

/// What the latest step came to, and what `find` and `union` did.
pub(crate) fn describe(walkthrough: &Walkthrough) -> Answer {
    let now = walkthrough.now();
    match &now.event {
        Event::Start => Answer::new(
            "Every cell starts as its own parent.",
            "A cell shows its id small and its parent large. An id is row × columns + column. Step forward to start.",
        ),
        Event::Union { cell, neighbor, winner } => {
            let finds = format!("union({}, {}): {} and {}.", cell.id(), neighbor.id(), found(cell), found(neighbor));
            let Some(winner) = *winner else {
                let detail = format!("{finds} The roots are the same, so nothing is joined.");
                return Answer::new("Already in one tree.", detail);
            };
            let (kept, moved) = if winner == cell.root() { (cell, neighbor) } else { (neighbor, cell) };
            let reason = match (kept.tree_size, moved.tree_size) {
                _ if !walkthrough.strategy().weighting => "Without weighting, the second root always wins.".to_owned(),
                (kept, moved) if kept == moved => format!("Both trees have size {kept}, and a tie goes to the first."),
                (kept, moved) => format!("The larger tree keeps its root: {kept} cells against {moved}."),
            };
            Answer::new(format!("Root {} goes under root {winner}.", moved.root()), format!("{finds} {reason}"))
        }
        Event::Collect { cell, is_new } => Answer::new(
            format!(
                "Root {} is {}.",
                cell.root(),
                if *is_new { "new, so it is collected" } else { "already collected" }
            ),
            format!("Second pass: {}. Roots so far: {}.", found(cell), root_list(&now.roots)),
        ),
        Event::Done if !walkthrough.has_second_pass() => Answer::plain("All the unions are made."),
        Event::Done => Answer::new(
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
    const MOST: usize = 10;
    let shown: Vec<String> = roots[roots.len().saturating_sub(MOST)..].iter().map(usize::to_string).collect();
    format!("[{}{}]", if roots.len() > MOST { "…, " } else { "" }, shown.join(", "))
}
