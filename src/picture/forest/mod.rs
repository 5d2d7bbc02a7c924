//! The union-find forest, drawn as trees.

mod layout;
mod outline;

use std::collections::BTreeMap;

use kurbo::{Point, Rect};

use self::layout::{FARTHEST_LEVELS, HEADROOM};
pub(super) use self::layout::{Layout, Pitches, Spot};
pub(super) use self::outline::Part;
use super::shapes::{DIGIT_WIDTH, square_around};
use super::{Anchor, Color, Fill, Lettering, Palette, Sketch, Trees, ids};
use crate::explain::{counted, grouped};

/// These are shares of the pitch.
const RADIUS: f64 = 0.455;
const ROOM_FOR_ID: f64 = 0.88;

impl Pitches {
    /// For ids that are never smaller than `type_size`.
    pub(super) fn for_type(type_size: f64, trees: &Trees) -> Self {
        let smallest = type_size / (ROOM_FOR_ID * ids::type_share(trees.board().size()));
        Self { smallest, largest: (4.6 * type_size).max(smallest), level: FARTHEST_LEVELS }
    }
}

/// A forest with its places.
pub(super) struct Forest<'a> {
    pub(super) trees: &'a Trees,
    pub(super) layout: Layout,
}

/// A still forest by itself, with what is left out noted under it.
pub(crate) fn draw(area: Rect, trees: &Trees, type_size: f64, palette: &Palette) -> Sketch {
    let room = Rect { y1: area.y1 - 1.5 * type_size, ..area };
    let forest = Forest { trees, layout: Layout::of(trees, room, Pitches::for_type(type_size, trees), None) };
    let mut sketch = Sketch::default();
    forest.draw(&mut sketch, &forest, 1.0, &[], palette);
    let style = Lettering::new(type_size, palette.weak_text).anchored(Anchor::Left);
    sketch.text(Point::new(area.x0, area.y1 - 0.7 * type_size), forest.left_out(), style);
    sketch
}

impl Forest<'_> {
    /// Each node is `share` of the way from where it was `before`. `rings` are more ids to mark.
    pub(super) fn draw(
        &self,
        sketch: &mut Sketch,
        before: &Forest<'_>,
        share: f64,
        rings: &[(usize, Color)],
        palette: &Palette,
    ) {
        let slide = |&spot: &Spot| match spot.part {
            Part::Node(id)
                if share < 1.0
                    && let Some(start) = before.layout.spot_of(id) =>
            {
                Spot {
                    center: start.center.lerp(spot.center, share),
                    pitch: start.pitch + (spot.pitch - start.pitch) * share,
                    ..spot
                }
            }
            _ => spot,
        };
        let spots: Vec<Spot> = self.layout.spots.iter().map(slide).collect();
        let color_of = |id: usize| {
            let [old, new] = [before.trees, self.trees].map(|trees| Fill::of_tree(trees, id).color(palette));
            old.toward(new, share)
        };
        blocks(sketch, &spots, &color_of, palette);
        self.links(sketch, &spots, palette);

        let roots = self.trees.walkthrough().now().roots.iter().map(|&root| (root, palette.green));
        let asked = self.trees.asked().into_iter().map(|id| (id, palette.text));
        let rings: BTreeMap<usize, Color> = roots.chain(asked).chain(rings.iter().copied()).collect();
        for (index, spot) in spots.iter().enumerate() {
            let size = self.type_size(spot);
            match spot.part {
                Part::Node(id) => self.node(sketch, id, spot, color_of(id), rings.get(&id).copied(), palette),
                Part::Fold(nodes) => fold(sketch, spot, nodes, size, palette),
                Part::Chain(links) if let Part::Node(id) = spots[index + 1].part => {
                    chain(sketch, [spot, &spots[index + 1]], links, size, color_of(id), palette)
                }
                Part::Chain(_) => {}
            }
        }
    }

    fn type_size(&self, spot: &Spot) -> f64 {
        // In large nodes, ids need not take all the room.
        (ROOM_FOR_ID * ids::type_share(self.trees.board().size()) * spot.pitch).min((0.42 * spot.pitch).max(22.0))
    }

    fn node(&self, sketch: &mut Sketch, id: usize, spot: &Spot, color: Color, ring: Option<Color>, palette: &Palette) {
        let size = self.type_size(spot);
        let tree_size = self.trees.walkthrough().now().forest.size(id);
        let is_root = self.trees.parent(id) == id && tree_size > 1;
        if let Some(ring) = ring {
            // The gap sets off a ring whose color is near the tree's.
            sketch.disc(spot.center, 0.5 * spot.pitch + 2.0, ring);
            sketch.disc(spot.center, 0.42 * spot.pitch + 1.5, palette.panel);
        }
        sketch.disc(spot.center, if ring.is_some() { 0.42 } else { RADIUS } * spot.pitch, color);
        sketch.text(spot.center, id, Lettering::new(size, Fill::Alone.ink(palette)).bold(is_root));
        if is_root {
            let has_grown = self.trees.new_link().is_some_and(|link| link.winner == id);
            let style = Lettering::new(
                (0.9 * size).min(0.42 * spot.pitch).min(24.0),
                if has_grown { palette.accent } else { palette.weak_text },
            );
            let above = spot.center - (0.0, (0.5 + 0.55 * HEADROOM) * spot.pitch);
            sketch.text(above, format!("size {}", grouped(tree_size)), style.bold(has_grown));
        }
    }

    /// Plain links first, then those that a find climbed, then those that this step made.
    fn links(&self, sketch: &mut Sketch, spots: &[Spot], palette: &Palette) {
        let (climbed, moved) = (self.trees.climbed(), self.trees.moved());
        let mut links = Vec::new();
        for (index, spot) in spots.iter().enumerate().filter(|(_, spot)| !spot.is_packed) {
            let Some(above) = spot.above else { continue };
            // A chain is marked as the node under it is, which comes next.
            let lower = if matches!(spot.part, Part::Chain(_)) { spots[index + 1].part } else { spot.part };
            let (width, color) = match lower {
                Part::Node(id) if moved.contains(&id) => (0.11, palette.accent),
                Part::Node(id) if climbed.contains(&id) => (0.075, palette.text),
                _ => (0.04, link_color(palette)),
            };
            // A flat link ends on top of its node, or it would pass behind the nodes beside that.
            let way = spots[above].center - spot.center;
            let flatness = ((way.x / way.y.min(-1.0)).abs() - 1.2).clamp(0.0, 1.0);
            let end = spot.center - (0.0, flatness * 0.42 * spot.pitch);
            links.push((end, spots[above].center, (width * spot.pitch).max(1.0), color));
        }
        links.sort_by(|one, other| one.2.total_cmp(&other.2));
        for (from, to, width, color) in links {
            sketch.line(from, to, width, color);
        }
    }

    /// What is not drawn.
    pub(super) fn left_out(&self) -> String {
        let trees = counted(self.layout.hidden_trees, "more tree", "more trees");
        let singles = counted(self.layout.hidden_singles, "single cell", "single cells");
        match (self.layout.hidden_trees, self.layout.hidden_singles) {
            (0, 0) => String::new(),
            (_, 0) => format!("+ {trees}"),
            (0, _) => format!("+ {singles}"),
            _ => format!("+ {trees}, {singles}"),
        }
    }
}

fn link_color(palette: &Palette) -> Color {
    palette.line.toward(palette.weak_text, 0.45)
}

/// The leaves of one parent that take several rows share a tinted block, and one line.
fn blocks(sketch: &mut Sketch, spots: &[Spot], color_of: &dyn Fn(usize) -> Color, palette: &Palette) {
    let mut blocks: BTreeMap<usize, Rect> = BTreeMap::new();
    for spot in spots.iter().filter(|spot| spot.is_packed) {
        let (Some(above), square) = (spot.above, square_around(spot.center, 1.1 * spot.pitch)) else { continue };
        blocks.entry(above).and_modify(|block| *block = block.union(square)).or_insert(square);
    }
    for (above, block) in blocks {
        let Spot { part: Part::Node(id), center, pitch, .. } = spots[above] else { continue };
        sketch.line(center, Point::new(block.center().x, block.y0 + 2.0), 0.09 * pitch, link_color(palette));
        sketch.fill(block, pitch / 2.0, palette.panel.toward(color_of(id), 0.3));
    }
}

fn fold(sketch: &mut Sketch, spot: &Spot, nodes: usize, size: f64, palette: &Palette) {
    let (text, width) = (format!("+{nodes}"), 0.98 * spot.pitch);
    sketch.fill(Rect::from_center_size(spot.center, (width, 0.7 * spot.pitch)), 0.3 * spot.pitch, palette.control);
    let size = size.min(width / (DIGIT_WIDTH * text.len() as f64));
    sketch.text(spot.center, text, Lettering::new(size, palette.text));
}

/// A bead for each hidden node, as far as they can be told apart, down to the node at its end.
fn chain(sketch: &mut Sketch, [top, end]: [&Spot; 2], links: usize, size: f64, color: Color, palette: &Palette) {
    let (from, to) = (top.center - (0.0, 0.3 * top.pitch), end.center - (0.0, 0.72 * end.pitch));
    let beads = (links - 1).min((from.distance(to) / 4.5) as usize + 1);
    let radius = (0.55 * from.distance(to) / beads as f64).clamp(0.1 * top.pitch, 0.2 * top.pitch);
    for bead in 0..beads {
        let center = if beads == 1 { top.center } else { from.lerp(to, bead as f64 / (beads - 1) as f64) };
        sketch.disc(center, radius + 1.0, palette.panel);
        sketch.disc(center, radius, color);
    }
    let (middle, style) =
        (from.midpoint(to) + (0.35 * top.pitch, 0.0), Lettering::new(size, palette.text).anchored(Anchor::Left));
    sketch.text(middle - (0.0, 0.55 * size), links, style.bold(true));
    sketch.text(middle + (0.0, 0.55 * size), "links", Lettering { size: (0.9 * size).floor(), ..style });
}
