//! The walkthrough's pseudocode, and each step of it in words.

use super::{Answer, answers, calls, counted, grouped};
use crate::core::Walkthrough;
use crate::core::walkthrough::{Event, Find, Operation, Script};

/// A longer path is written with its middle left out.
const LONGEST_PATH: usize = 7;

/// "at most 65,536 cells, of which 16,384 are alive"
pub(crate) fn limits() -> String {
    format!(
        "at most {} cells, of which {} are alive",
        grouped(Walkthrough::MAX_CELLS),
        grouped(Walkthrough::MAX_LIVE_CELLS)
    )
}

/// Three lines of the pass that is under way, and which of them has just run.
pub(crate) fn pseudocode(walkthrough: &Walkthrough) -> ([&'static str; 3], Option<usize>) {
    let is_scan = walkthrough.script() == Script::Scan;
    let first_pass = [
        if is_scan { "for each live cell and live neighbor:" } else { "for each union:" },
        "  if their roots are equal: go on",
        match walkthrough.strategy().weighting {
            true => "  else: smaller tree under larger",
            false => "  else: first root under second",
        },
    ];
    let second_pass = ["for each live cell:", "  if its root is new: collect it", "the count is the number of roots"];
    match walkthrough.now().event {
        Event::Union { winner: None, .. } => (first_pass, Some(1)),
        Event::Union { winner: Some(_), .. } => (first_pass, Some(2)),
        Event::Collect { .. } => (second_pass, Some(1)),
        Event::Done if is_scan => (second_pass, Some(2)),
        Event::Start | Event::Find(_) | Event::Done => (first_pass, None),
    }
}

/// What the latest step came to, and what `find` and `union` did.
pub(crate) fn describe(walkthrough: &Walkthrough) -> Answer {
    let now = walkthrough.now();
    let written = |operation| calls::written(operation, walkthrough.size());
    match &now.event {
        Event::Start => Answer::new(
            "Every cell starts as its own parent.",
            match walkthrough.script() {
                Script::Own => "Click two cells to join them, or one twice to find it.",
                Script::Scan | Script::Given => "A cell's id is row × columns + column. Step forward to start.",
            },
        ),
        Event::Union { cell, neighbor, winner } => {
            let union = Operation::Union(cell.id(), neighbor.id());
            let (call, ids) = (written(union), calls::ids(union));
            let Some(winner) = *winner else {
                let outcome = if cell.compressed + neighbor.compressed > 0 {
                    "but a path is compressed"
                } else {
                    "so nothing changes"
                };
                return Answer::new(
                    "Already in one tree.",
                    format!("{call}: {ids} both have root {}, {outcome}.", cell.root()),
                );
            };
            let (kept, moved) = if winner == cell.root() { (cell, neighbor) } else { (neighbor, cell) };
            let reason = match (kept.tree_size, moved.tree_size) {
                _ if !walkthrough.strategy().weighting => "Without weighting, the second root always wins.".to_owned(),
                (kept, moved) if kept == moved => format!("Both trees have size {kept}, and a tie goes to the first."),
                (kept, moved) => format!("The larger tree keeps its root: {kept} cells against {moved}."),
            };
            Answer::new(
                format!("Root {} goes under root {winner}.", moved.root()),
                format!("{call} joins {ids}. {reason}"),
            )
        }
        Event::Find(find) => Answer::new(
            format!("The root of {} is {}.", find.id(), find.root()),
            format!("{} {}", written(Operation::Find(find.id())), climb(find)),
        ),
        Event::Collect { cell, is_new } => Answer::new(
            format!(
                "Root {} is {}.",
                cell.root(),
                if *is_new { "new, so it is collected" } else { "already collected" }
            ),
            format!(
                "Second pass: {} {} Roots so far: {}.",
                written(Operation::Find(cell.id())),
                climb(cell),
                root_list(&now.roots)
            ),
        ),
        Event::Done if walkthrough.script() != Script::Scan => Answer::plain("All the unions are made."),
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

/// The latest step, where it runs both with and without weighting, from the two heights.
pub(crate) fn compare(walkthrough: &Walkthrough, [with_weighting, without]: [usize; 2], has_cost_more: bool) -> Answer {
    let headline = match with_weighting == without {
        true => format!("Both forests have height {without}."),
        false => format!("Height {with_weighting} with weighting, {without} without."),
    };
    let detail = match (&walkthrough.now().event, walkthrough.made().last()) {
        (Event::Done, _) => "All the calls are made, the same ones in both forests.".to_owned(),
        (_, Some(&call)) => {
            format!("Both have just made {}, for {}.", calls::written(call, walkthrough.size()), calls::ids(call))
        }
        (_, None) => describe(walkthrough).detail,
    };
    let why = if has_cost_more { " Keeping the sizes costs accesses, and pays once finds get long." } else { "" };
    Answer::new(headline, detail + why)
}

fn climb(find: &Find) -> String {
    let links = find.path.len() - 1;
    if links == 0 {
        return format!("stops at once: id {} is its own parent.", find.id());
    }
    let mut ids: Vec<String> = find.path.iter().map(usize::to_string).collect();
    if ids.len() > LONGEST_PATH {
        ids.splice(3..ids.len() - 2, ["…".to_owned()]);
    }
    let compressed = match find.compressed {
        0 => String::new(),
        ids => format!(" Then it hangs {} straight under the root.", counted(ids, "id", "ids")),
    };
    format!("climbs {}: {}.{compressed}", counted(links, "link", "links"), ids.join(" → "))
}

fn root_list(roots: &[usize]) -> String {
    const MOST: usize = 10;
    let shown: Vec<String> = roots[roots.len().saturating_sub(MOST)..].iter().map(usize::to_string).collect();
    format!("[{}{}]", if roots.len() > MOST { "…, " } else { "" }, shown.join(", "))
}
