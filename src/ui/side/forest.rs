//! The union-find forest, drawn as trees.
//!
//! Most trees are one root over dozens of leaves, far too wide for a row. So the leaves of one
//! parent share a box, which hangs from that parent by a single line.

use std::collections::BTreeMap;

use egui::{
    Align2, Color32, FontId, Painter, Pos2, Rect, Role, ScrollArea, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2,
};

use super::follow::follow;
use crate::core::walkthrough::Snapshot;
use crate::ui::theme::Palette;

const NODE: Vec2 = vec2(28.0, 16.0);
const GAP: f32 = 2.0;
const BOX_PADDING: f32 = 3.0;
const LEVEL_GAP: f32 = 9.0;
const TREE_GAP: f32 = 8.0;
const READABLE_HEIGHT: usize = 5;

/// Some part of the drawing, with its top left corner at the origin.
#[derive(Default)]
struct Figure {
    size: Vec2,
    nodes: Vec<(usize, Rect)>,
    boxes: Vec<Rect>,
    lines: Vec<[Pos2; 2]>,
}

impl Figure {
    fn add(&mut self, part: Self, at: Vec2) {
        self.size = self.size.max(at + part.size);
        self.nodes.extend(part.nodes.into_iter().map(|(id, rect)| (id, rect.translate(at))));
        self.boxes.extend(part.boxes.into_iter().map(|rect| rect.translate(at)));
        self.lines.extend(part.lines.into_iter().map(|line| line.map(|end| end + at)));
    }

    fn node(id: usize) -> Self {
        Self { size: NODE, nodes: vec![(id, Rect::from_min_size(Pos2::ZERO, NODE))], ..Self::default() }
    }

    fn leaves(ids: &[usize], across: usize) -> Self {
        if let [only] = ids {
            return Self::node(*only);
        }
        let mut figure = Self::default();
        for (index, &id) in ids.iter().enumerate() {
            let place = vec2((index % across) as f32, (index / across) as f32);
            figure.add(Self::node(id), place * (NODE + Vec2::splat(GAP)) + Vec2::splat(BOX_PADDING));
        }
        figure.size += Vec2::splat(BOX_PADDING);
        figure.boxes.push(Rect::from_min_size(Pos2::ZERO, figure.size));
        figure
    }

    /// A parent, centered over its parts.
    fn tree(id: usize, parts: Vec<Self>) -> Self {
        let width = (parts.iter().map(|part| part.size.x + 3.0 * GAP).sum::<f32>() - 3.0 * GAP).max(NODE.x);
        let (mut figure, mut left, top) = (Self::default(), 0.0, NODE.y + LEVEL_GAP);
        for part in parts {
            figure.lines.push([Pos2::new(width / 2.0, NODE.y), Pos2::new(left + part.size.x / 2.0, top)]);
            let next = left + part.size.x + 3.0 * GAP;
            figure.add(part, vec2(std::mem::replace(&mut left, next), top));
        }
        figure.add(Self::node(id), vec2((width - NODE.x) / 2.0, 0.0));
        figure
    }
}

/// Every tree that a union has touched, flowing in rows within `width`.
fn arrange(now: &Snapshot, live: &[usize], is_shown: impl Fn(usize) -> bool, width: f32) -> Figure {
    let mut children: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
    for &id in live.iter().filter(|&&id| now.forest.parent(id) != id) {
        children.entry(now.forest.parent(id)).or_default().push(id);
    }
    let roots: Vec<usize> = live
        .iter()
        .copied()
        .filter(|&id| now.forest.parent(id) == id && (children.contains_key(&id) || is_shown(id)))
        .collect();
    let widest = ((width - 2.0 * BOX_PADDING) / (NODE.x + GAP)) as usize;

    // Parents come before their children here, so the reverse order builds each tree from below.
    let mut order = roots.clone();
    for index in 0.. {
        let Some(&id) = order.get(index) else { break };
        order.extend(children.get(&id).into_iter().flatten().filter(|child| children.contains_key(child)));
    }
    let mut built: BTreeMap<usize, Figure> = BTreeMap::new();
    for &id in order.iter().rev() {
        let (inner, leaves): (Vec<usize>, Vec<usize>) =
            children.get(&id).into_iter().flatten().partition(|child| children.contains_key(child));
        let is_flat = inner.is_empty() && now.forest.parent(id) == id;
        let across =
            if is_flat && leaves.len() > 9 { widest } else { leaves.len().isqrt() + 1 }.clamp(1, widest.max(1));
        let leaves = (!leaves.is_empty()).then(|| Figure::leaves(&leaves, across));
        let parts = leaves.into_iter().chain(inner.iter().filter_map(|child| built.remove(child))).collect();
        built.insert(id, Figure::tree(id, parts));
    }

    let (mut forest, mut at) = (Figure::default(), Vec2::ZERO);
    for tree in roots.iter().filter_map(|root| built.remove(root)) {
        if at.x > 0.0 && at.x + tree.size.x > width {
            at = vec2(0.0, forest.size.y + TREE_GAP);
        }
        let next = at + vec2(tree.size.x + TREE_GAP, 0.0);
        forest.add(tree, std::mem::replace(&mut at, next));
    }
    forest
}

pub(super) fn show(
    ui: &mut Ui,
    now: &Snapshot,
    live: &[usize],
    focus: &[(usize, Color32)],
    scale: f32,
    palette: &Palette,
) {
    let outline = |id: usize| focus.iter().find(|&&(focused, _)| focused == id).map(|&(_, color)| color);
    let figure = arrange(now, live, |id| outline(id).is_some(), ui.available_width() / scale - 12.0);
    if figure.nodes.is_empty() {
        return drop(ui.weak("The trees will grow here. Cells in one box are all children of the cell above it."));
    }
    // A tall tree shrinks until all of it shows, since its height is the lesson. Others stay readable, and scroll.
    let smallest = if now.height(live.iter().copied()) > READABLE_HEIGHT { 0.05 } else { 0.85 * scale };
    let scale = ((ui.available_size() - Vec2::splat(8.0)) / figure.size).min_elem().clamp(smallest, 1.35 * scale);
    ScrollArea::both().id_salt("forest").auto_shrink(false).show(ui, |ui| {
        let (area, response) = ui.allocate_exact_size(figure.size * scale, Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The forest"));
        let place = |point: Pos2| area.min + point.to_vec2() * scale;
        let placed = |rect: Rect| Rect::from_min_max(place(rect.min), place(rect.max));
        let painter = ui.painter();
        for line in &figure.lines {
            painter.line_segment(line.map(place), (1.5, palette.weak_text));
        }
        for &rect in &figure.boxes {
            painter.rect(placed(rect), 5, palette.canvas, (1.0, palette.weak_text), StrokeKind::Inside);
        }
        for &(id, rect) in figure.nodes.iter().filter(|(_, rect)| ui.is_rect_visible(placed(*rect))) {
            paint_node(painter, placed(rect), id, now.forest.parent(id) == id, outline(id), palette);
        }
        let focused = figure
            .nodes
            .iter()
            .filter(|&&(id, _)| focus.first().is_some_and(|first| first.0 == id))
            .map(|&(_, rect)| placed(rect));
        for rect in focused {
            follow(ui, rect, (now.accesses, now.unions));
        }
    });
}

fn paint_node(painter: &Painter, rect: Rect, id: usize, is_root: bool, outline: Option<Color32>, palette: &Palette) {
    let (fill, ink) = if is_root { (palette.alive, palette.dead) } else { (palette.dead, palette.text) };
    painter.rect(rect, 4, fill, outline.map_or((1.0, palette.border), |color| (2.5, color)), StrokeKind::Inside);
    if rect.height() >= 9.0 {
        painter.text(rect.center(), Align2::CENTER_CENTER, id, FontId::monospace((rect.height() * 0.78).floor()), ink);
    }
}
