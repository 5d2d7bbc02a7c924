//! What the walkthrough has cost so far, and what the course's own union-find would have.

use kurbo::{Point, Rect};

use super::{Anchor, Lettering, Palette, Sketch, Trees};
use crate::core::walkthrough::Snapshot;
use crate::explain::{counted, grouped};

fn height(trees: &Trees, at: &Snapshot) -> usize {
    at.height(trees.members())
}

fn tree_count(trees: &Trees) -> usize {
    trees.members().filter(|&id| trees.walkthrough().now().forest.parent(id) == id).count()
}

/// The same figures for a screen reader.
pub(crate) fn in_words(trees: &Trees) -> String {
    let cost = |at: &Snapshot| {
        format!("height {}, {}", height(trees, at), counted(at.accesses, "array access", "array accesses"))
    };
    let now = trees.walkthrough().now();
    let baseline = trees.walkthrough().baseline().map(|baseline| format!(" With weighting alone: {}.", cost(baseline)));
    let (unions, merges) = (counted(now.unions, "union", "unions"), counted(now.merges, "merge", "merges"));
    format!("{unions}, {merges}, {}.{}", cost(now), baseline.unwrap_or_default())
}

pub(crate) fn draw(area: Rect, trees: &Trees, palette: &Palette) -> Sketch {
    let (mut sketch, now) = (Sketch::default(), trees.walkthrough().now());
    let small = Lettering::new((0.25 * area.height()).max(12.0), palette.weak_text).anchored(Anchor::Left);
    let y = |share: f64| area.y0 + share * area.height();
    let Some(baseline) = trees.walkthrough().baseline() else {
        let large = Lettering::new(0.5 * area.height(), palette.text).bold(true).anchored(Anchor::Left);
        let figures = [
            (0.0, now.unions, if now.unions == 1 { "union" } else { "unions" }),
            (0.22, tree_count(trees), if tree_count(trees) == 1 { "tree" } else { "trees" }),
            (0.44, height(trees, now), "height"),
            (0.66, now.accesses, "array accesses"),
        ];
        for (share, figure, name) in figures {
            let x = area.x0 + share * area.width();
            sketch.text(Point::new(x, y(0.36)), grouped(figure), large);
            sketch.text(Point::new(x, y(0.8)), name, small);
        }
        return sketch;
    };

    // Two bars for each figure, on one scale.
    let strategy = trees.walkthrough().strategy();
    let ours = match (strategy.weighting, strategy.path_compression) {
        (false, false) => "no weighting",
        (false, true) => "compression",
        (true, _) => "with both",
    };
    sketch.text(Point::new(area.x0, y(0.48)), ours, Lettering { color: palette.text, ..small }.bold(true));
    sketch.text(Point::new(area.x0, y(0.84)), "weighting alone", small);
    let first = area.x0 + 8.2 * small.size;
    let width = (area.x1 - first) / 2.0;
    let pairs =
        [("height", height(trees, now), height(trees, baseline)), ("array accesses", now.accesses, baseline.accesses)];
    for (x, (name, ours, theirs)) in [first, first + width].into_iter().zip(pairs) {
        sketch.text(Point::new(x, y(0.12)), name, small);
        let longest = width - 0.7 * small.size * grouped(ours.max(theirs)).len() as f64 - 16.0;
        for (share, figure, color) in [(0.48, ours, palette.accent), (0.84, theirs, palette.wall)] {
            let length = (longest * figure as f64 / ours.max(theirs).max(1) as f64).max(2.0);
            sketch.fill(Rect::new(x, y(share - 0.13), x + length, y(share + 0.13)), 2.0, color);
            let style = Lettering { color: palette.text, size: small.size + 2.0, ..small };
            sketch.text(Point::new(x + length + 5.0, y(share)), grouped(figure), style.bold(true));
        }
    }
    sketch
}
