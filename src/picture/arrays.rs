//! The `parent` and `size` arrays: whole if they fit, or else around the entries that the latest step is about.

use std::collections::BTreeSet;

use kurbo::{Point, Rect};

use super::shapes::{DIGIT_WIDTH, digit_count};
use super::{Anchor, Color, Fill, Lettering, Palette, Sketch, Trees};

/// A gap takes this share of an entry's width.
const GAP: f64 = 0.5;
/// The dark theme's own accent is too like a tree's color.
const CHANGED: (Color, Color) = (Palette::LIGHT.accent, Palette::LIGHT.on_accent);
/// No screen holds more entries.
const MOST_ENTRIES: usize = 200;

/// Which ids have a column, and where.
pub(super) struct Arrays {
    area: Rect,
    type_size: f64,
    pub(super) columns: Vec<(usize, Rect)>,
}

impl Arrays {
    pub(super) fn height(type_size: f64) -> f64 {
        5.0 * type_size
    }

    /// `wanted` is an id to keep in view, besides those that the step is about.
    pub(super) fn of(trees: &Trees, area: Rect, type_size: f64, wanted: Option<usize>) -> Self {
        let left = area.x0 + if trees.is_side_by_side() { 6.2 } else { 3.7 } * type_size;
        let count = trees.board().size().cells();
        let narrowest = (digit_count(count).max(2.0) * DIGIT_WIDTH + 0.45) * type_size;
        let room = (area.x1 - left) / narrowest;
        let ids = if count as f64 <= room { (0..count).collect() } else { shown_ids(trees, wanted, room) };
        let width = ((area.x1 - left) / slots(&ids).max(1.0)).min(3.6 * type_size);
        let (mut columns, mut x): (Vec<(usize, Rect)>, f64) = (Vec::new(), left);
        for id in ids {
            if columns.last().is_some_and(|&(previous, _)| previous + 1 < id) {
                x += GAP * width;
            }
            columns.push((id, Rect { x0: x, x1: x + width, ..area }));
            x += width;
        }
        Self { area, type_size, columns }
    }

    pub(super) fn id_at(&self, point: Point) -> Option<usize> {
        self.columns.iter().find(|(_, column)| column.contains(point)).map(|&(id, _)| id)
    }

    /// `rings` are ids to mark.
    pub(super) fn draw(&self, sketch: &mut Sketch, trees: &Trees, rings: &[(usize, Color)], palette: &Palette) {
        let size = self.type_size;
        let row = |column: Rect, row: usize| {
            let edges = [0.0, 0.28, 0.64, 1.0].map(|share| self.area.y0 + share * self.area.height());
            Rect { y0: edges[row], y1: edges[row + 1], ..column }.inset(-1.5)
        };
        let forests = trees.forests();
        let names = if forests.len() > 1 { ["parent of", "weighted", "unweighted"] } else { ["id", "parent", "size"] };
        for (index, name) in names.into_iter().enumerate() {
            let at = Point::new(self.area.x0, row(self.area, index).center().y);
            sketch.text(at, name, Lettering::new(size, palette.weak_text).anchored(Anchor::Left));
        }
        let (asked, moved): (_, Vec<_>) = (trees.asked(), forests.iter().map(|forest| forest.moved()).collect());
        for (place, &(id, column)) in self.columns.iter().enumerate() {
            if place > 0 && self.columns[place - 1].0 + 1 < id {
                let at = Point::new(column.x0 - GAP * column.width() / 2.0, row(column, 1).center().y);
                sketch.text(at, "…", Lettering::new(0.85 * size, palette.weak_text));
            }
            let ink = if trees.is_member(id) { palette.text } else { palette.weak_text };
            sketch.text(row(column, 0).center(), id, Lettering::new(size, ink).bold(asked.contains(&id)));
            let mut entry = |index: usize, value: usize, fill: Fill, ink: Color, is_changed: bool| {
                let (back, ink) = if is_changed { CHANGED } else { (fill.color(palette), ink) };
                sketch.fill(row(column, index), 5.0, back);
                sketch.text(row(column, index).center(), value, Lettering::new(size, ink).bold(is_changed));
            };
            let fill = if trees.is_member(id) { Fill::of_tree(trees, id) } else { Fill::Dead };
            for (index, forest) in forests.iter().enumerate() {
                entry(index + 1, forest.parent(id), fill, fill.ink(palette), moved[index].contains(&id));
            }
            if forests.len() == 1 {
                // Only a root's size is in use, and only by weighting.
                let is_used = trees.parent(id) == id && trees.walkthrough().strategy().weighting;
                let ink = if is_used { ink } else { palette.weak_text };
                let has_grown = is_used && trees.new_link().is_some_and(|link| link.winner == id);
                entry(2, trees.walkthrough().now().forest.size(id), Fill::Dead, ink, has_grown);
            }
            if let Some(&(_, color)) = rings.iter().rfind(|&&(marked, _)| marked == id) {
                sketch.frame(column.inflate(1.0, 2.0), 7.0, 2.5, color);
            }
        }
    }
}

/// How many entries wide these ids are, with the gaps between them.
fn slots(ids: &BTreeSet<usize>) -> f64 {
    let gaps = ids.iter().zip(ids.iter().skip(1)).filter(|&(&previous, &id)| previous + 1 < id).count();
    ids.len() as f64 + gaps as f64 * GAP
}

/// The entries that matter most, and then the live cells' beside them, for as many as there is room.
fn shown_ids(trees: &Trees, wanted: Option<usize>, room: f64) -> BTreeSet<usize> {
    let mut first: Vec<usize> = wanted.into_iter().collect();
    first.extend(
        trees.forests().iter().filter_map(|forest| forest.new_link()).flat_map(|link| [link.loser, link.winner]),
    );
    first.extend(trees.asked());
    for id in trees.asked() {
        first.push(trees.standing(id).root);
        first.extend(trees.walkthrough().now().path_to_root(id).take(MOST_ENTRIES));
    }
    first.extend(trees.moved());
    first.extend(trees.walkthrough().now().roots.iter().rev().take(MOST_ENTRIES));

    let members = trees.members();
    let places: Vec<usize> = first.iter().take(4).map(|id| members.partition_point(|member| member < id)).collect();
    let places = if places.is_empty() { vec![0] } else { places };
    let beside = (0..MOST_ENTRIES)
        .flat_map(|away| places.iter().flat_map(move |&place| [place + away, place.wrapping_sub(away)]));
    let rest = beside.filter_map(|place| members.get(place).copied()).take(MOST_ENTRIES);

    let mut shown = BTreeSet::new();
    for id in first.into_iter().take(MOST_ENTRIES).chain(rest) {
        if shown.insert(id) && slots(&shown) > room {
            shown.remove(&id);
        }
    }
    shown
}
