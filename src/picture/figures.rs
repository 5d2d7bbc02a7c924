//! What a forest has come to so far: its trees, its height and its cost.

use kurbo::{Point, Rect};

use super::{Anchor, Lettering, Palette, Sketch, Trees, typeface};
use crate::explain::{counted, grouped};

pub(super) fn title(trees: &Trees) -> String {
    let strategy = trees.walkthrough().strategy();
    let weighting = if strategy.weighting { "With weighting" } else { "Without weighting" };
    if strategy.path_compression { format!("{weighting}, compressed") } else { weighting.to_owned() }
}

/// "height 2, 41 array accesses"
pub(super) fn cost(trees: &Trees) -> String {
    format!(
        "height {}, {}",
        trees.height(),
        counted(trees.walkthrough().now().accesses, "array access", "array accesses")
    )
}

/// The figures of each forest, for a screen reader.
pub(crate) fn in_words(trees: &Trees) -> String {
    let now = trees.walkthrough().now();
    let costs: Vec<String> =
        trees.forests().into_iter().map(|forest| format!("{}: {}.", title(forest), cost(forest))).collect();
    let (unions, merges) = (counted(now.unions, "union", "unions"), counted(now.merges, "merge", "merges"));
    format!("{unions}, {merges}, {}. {}", counted(trees.tree_count(), "tree", "trees"), costs.join(" "))
}

/// How wide an area [`draw`] needs.
pub(crate) fn width(type_size: f64) -> f64 {
    12.6 * type_size
}

pub(crate) fn draw(area: Rect, trees: &Trees, type_size: f64, palette: &Palette) -> Sketch {
    let mut sketch = Sketch::default();
    let small = Lettering::new(0.9 * type_size, palette.weak_text).anchored(Anchor::Left);
    let figures = [
        (0.0, 0.25, trees.tree_count(), if trees.tree_count() == 1 { "tree" } else { "trees" }),
        (0.32, 0.25, trees.height(), "height"),
        (0.64, 0.36, trees.walkthrough().now().accesses, "accesses"),
    ];
    for (start, share, figure, name) in figures {
        let (x, text) = (area.x0 + start * area.width(), grouped(figure));
        let size = (1.8 * type_size).min(share * area.width() / typeface::width(&text, 1.0, true));
        let large = Lettering::new(size, palette.text).bold(true).anchored(Anchor::Left);
        sketch.text(Point::new(x, area.y0 + 1.1 * type_size), text, large);
        sketch.text(Point::new(x, area.y0 + 2.7 * type_size), name, small);
    }
    sketch
}
