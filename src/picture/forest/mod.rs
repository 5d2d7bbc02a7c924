//! The union-find forest, drawn as trees.

use std::collections::BTreeMap;

use kurbo::{Point, QuadBez, Rect, Vec2};

use super::forest_layout::{self, ForestPage, is_shown};
use super::shapes::{DIGIT_WIDTH, digit_count};
use super::{Anchor, Color, Fill, Layer, Lettering, Moment, Palette, Shape, Sketch, Trees};
use crate::explain::counted;

const NOTE_HEIGHT: f64 = 20.0;
/// A taller tree gets a scale beside it.
const TALL: usize = 5;
/// The nodes that a step is about are never drawn smaller.
const SMALLEST_FOCUS: f64 = 11.0;

struct Node {
    center: Point,
    color: Color,
    parent: usize,
    row: usize,
    is_packed: bool,
}

pub(crate) fn draw(area: Rect, moment: &Moment, palette: &Palette) -> Sketch {
    let mut sketch = Sketch::default();
    let Layer::Trees(trees) = moment.scene.layer else { return sketch };
    let before = if let Layer::Trees(before) = moment.before.layer { before } else { trees };
    let (now, asked) = (trees.walkthrough().now(), trees.asked());
    let focus = asked.first().map(|&(id, _)| id).or(moment
        .scene
        .selection
        .map(|cell| trees.board().id(cell))
        .filter(|&id| trees.is_member(id)));
    // Only without weighting can a tree grow tall.
    let may_be_tall = !trees.walkthrough().strategy().weighting;
    let room =
        Rect::new(area.x0 + if may_be_tall { 30.0 } else { 3.0 }, area.y0 + 4.0, area.x1 - 3.0, area.y1 - NOTE_HEIGHT);
    let page = forest_layout::page(trees, focus, room.width(), room.height());
    let earlier = (moment.share < 1.0).then(|| forest_layout::page(before, focus, room.width(), room.height()));

    let mut nodes = BTreeMap::new();
    let is_drawn = |id: usize| is_shown(trees, id) || Some(id) == focus || asked.iter().any(|&(asked, _)| asked == id);
    for (&id, slot) in page.slots.iter().filter(|&(&id, _)| is_drawn(id)) {
        let color = |trees: &Trees| Fill::of_tree(trees, id).color(palette);
        let Some(center) = place(&page, room, trees, id) else { continue };
        let start = earlier.as_ref().and_then(|earlier| place(earlier, room, before, id)).unwrap_or(center);
        let (center, color) = (start.lerp(center, moment.share), color(before).toward(color(trees), moment.share));
        let node = Node { center, color, parent: now.forest.parent(id), row: slot.row, is_packed: slot.is_packed };
        nodes.insert(id, node);
    }

    // The scale grows with the tree, since its full length would tell how the walkthrough ends.
    let height = now.height(nodes.keys().copied());
    if may_be_tall && height > TALL {
        depth_scale(&mut sketch, area, room.y0 + page.pitch / 2.0, &page, height, palette);
    }
    links(&mut sketch, &nodes, page.pitch, palette);
    let is_in_focus = |id: usize| {
        let is_linked = trees.new_link().is_some_and(|link| id == link.winner || id == link.loser);
        is_linked || asked.iter().any(|&(asked, _)| asked == id) || now.forest.parent(id) == id && page.slots.len() > 1
    };
    let radius = |id: usize| (0.44 * page.pitch).max(if is_in_focus(id) { SMALLEST_FOCUS } else { 0.0 });
    let mut in_order: Vec<(&usize, &Node)> = nodes.iter().collect();
    in_order.sort_by_key(|&(&id, _)| is_in_focus(id));
    let first_in_focus = in_order.partition_point(|&(&id, _)| !is_in_focus(id));
    let digits = digit_count(trees.board().size().cells() - 1).max(2.0);
    let node = |sketch: &mut Sketch, id: usize, node: &Node| {
        sketch.disc(node.center, radius(id), node.color);
        if asked.iter().any(|&(asked, _)| asked == id) {
            sketch.ring(node.center, radius(id) + 1.5, 2.5, palette.text);
        } else if now.roots.contains(&id) {
            sketch.ring(node.center, radius(id) + 2.0, 3.0, palette.green);
        }
        let size = (1.75 * radius(id) / DIGIT_WIDTH / digits).min(radius(id));
        sketch.text(node.center, id, Lettering::new(size, Fill::Alone.ink(palette)).bold(node.parent == id));
    };
    // Arrows pass behind the nodes, unless those are dots, which would hide them.
    let has_dots = page.pitch < 2.0 * SMALLEST_FOCUS;
    let (under, over) = in_order.split_at(if has_dots { first_in_focus } else { 0 });
    for &(&id, dot) in under {
        node(&mut sketch, id, dot);
    }
    // A path that was compressed is gone, and each node on it points at the root.
    let climbed = trees
        .climbed()
        .into_iter()
        .map(|(child, _)| (child, now.forest.parent(child)))
        .map(|link| (link, 1.8, palette.text));
    for ((child, parent), width, color) in
        climbed.chain(trees.new_link().map(|link| ((link.loser, link.winner), 3.2, palette.accent)))
    {
        if let (Some(from), Some(to)) = (nodes.get(&child), nodes.get(&parent)) {
            // From a lower row of a block, the arrow goes up between the other leaves.
            let aisle = (0.5 * page.pitch).copysign(to.center.x - from.center.x);
            let way_out = [0.5, from.row as f64 + 0.5].map(|rows| from.center + Vec2::new(aisle, -rows * page.pitch));
            let start = if from.row > 0 { way_out[1] } else { from.center };
            if from.row > 0 {
                sketch.0.push(Shape::Line { points: vec![from.center, way_out[0], start], width, color });
            }
            // It rises first, to clear the leaves beside it.
            let bend = Point::new(start.lerp(to.center, 0.3).x, start.lerp(to.center, 0.65).y);
            let tip = to.center + (bend - to.center).normalize() * (radius(parent) + 2.0);
            let curve = QuadBez::new(start, if has_dots { start.midpoint(tip) } else { bend }, tip);
            sketch.arrow(curve, width, color, palette.panel);
        }
    }
    for &(&id, upper) in over {
        node(&mut sketch, id, upper);
    }
    let at = Point::new(area.x0, area.y1 - NOTE_HEIGHT / 2.0 + 2.0);
    sketch.text(at, note(trees, &page), Lettering::new(12.0, palette.weak_text).anchored(Anchor::Left));
    sketch
}

fn place(page: &ForestPage, room: Rect, trees: &Trees, id: usize) -> Option<Point> {
    let (slot, depth) = (page.slots.get(&id)?, trees.walkthrough().now().path_to_root(id).count() as f64 - 1.0);
    let down = depth * page.level + (0.5 + slot.row as f64 * depth.min(1.0)) * page.pitch;
    Some(Point::new(room.center().x + (slot.column + 0.5 - page.columns / 2.0) * page.pitch, room.y0 + down))
}

/// The leaves of one parent that take several rows share a tinted block, and one line.
fn links(sketch: &mut Sketch, nodes: &BTreeMap<usize, Node>, pitch: f64, palette: &Palette) {
    let (width, color) = ((pitch / 20.0).clamp(1.0, 2.0), palette.line.toward(palette.weak_text, 0.45));
    let mut blocks: BTreeMap<usize, Rect> = BTreeMap::new();
    for (_, node) in nodes.iter().filter(|&(&id, node)| node.parent != id) {
        if node.is_packed {
            let square = Rect::from_center_size(node.center, (pitch + 2.0, pitch + 2.0));
            blocks.entry(node.parent).and_modify(|block| *block = block.union(square)).or_insert(square);
        } else if let Some(parent) = nodes.get(&node.parent) {
            sketch.line(node.center, parent.center, width, color);
        }
    }
    for (parent, block) in blocks.into_iter().filter_map(|(parent, block)| Some((nodes.get(&parent)?, block))) {
        sketch.line(parent.center, Point::new(block.center().x, block.y0 + 1.0), 2.0 * width, color);
        sketch.fill(block, pitch / 2.0, palette.panel.toward(parent.color, 0.28));
    }
}

fn depth_scale(sketch: &mut Sketch, area: Rect, top: f64, page: &ForestPage, height: usize, palette: &Palette) {
    let every = ((22.0 / page.level).ceil() as usize).next_power_of_two();
    for depth in (0..=height.saturating_sub(every.div_ceil(2))).step_by(every).chain([height]) {
        let (y, is_last) = (top + depth as f64 * page.level, depth == height);
        let style = Lettering::new(12.0, if is_last { palette.text } else { palette.weak_text }).bold(is_last);
        sketch.text(Point::new(area.x0 + 22.0, y), depth, style.anchored(Anchor::Right));
        sketch.line(Point::new(area.x0 + 26.0, y), Point::new(area.x1, y), 1.0, palette.control);
    }
}

/// What is not drawn.
fn note(trees: &Trees, page: &ForestPage) -> String {
    let now = trees.walkthrough().now();
    let alone = trees.members().filter(|&id| !is_shown(trees, id)).count();
    let is_root = |&id: &usize| now.forest.parent(id) == id && is_shown(trees, id);
    let elsewhere = trees.members().filter(is_root).filter(|id| !page.slots.contains_key(id)).count();
    let parts = [
        (alone > 0).then(|| format!("{} still alone.", counted(alone, "cell is", "cells are"))),
        (elsewhere > 0).then(|| format!("{} not drawn.", counted(elsewhere, "tree is", "trees are"))),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
