//! Gives the nodes of a forest their places. A parent stands over the middle of its children, and no two overlap.

use kurbo::{Point, Rect, Size, Vec2};

use super::outline::{Outline, Part, Twig};
use crate::picture::Trees;

/// Lengths here are in pitches: a node and the space beside it.
const TREE_GAP: f64 = 0.45;
/// Above each root, for its size.
pub(super) const HEADROOM: f64 = 0.55;
const CLOSEST_LEVELS: f64 = 1.22;
const EASY_LEVELS: f64 = 1.5;
pub(super) const FARTHEST_LEVELS: f64 = 1.9;
const WIDEST_NODES: f64 = 1.45;
/// A chain is a string of beads, with its length written beside it.
const CHAIN_WIDTH: f64 = 3.0;
const SHORTEST_CHAIN: f64 = 0.8;
const BLOCK_MARGIN: f64 = 0.1;
/// Fewer leaves always stand in one row.
const SMALLEST_BLOCK: usize = 4;
const MOST_ROWS: usize = 10;

/// How large nodes may be, as the distance between two in a row.
#[derive(Debug, Clone, Copy)]
pub(in crate::picture) struct Pitches {
    /// At this, ids can just be read.
    pub(in crate::picture) smallest: f64,
    pub(in crate::picture) largest: f64,
    /// The most from a parent down to its children, in pitches.
    pub(super) level: f64,
}

#[derive(Debug, Clone, Copy)]
pub(in crate::picture) struct Spot {
    pub(in crate::picture) part: Part,
    pub(in crate::picture) center: Point,
    pub(in crate::picture) pitch: f64,
    /// The index of the spot that it hangs from.
    pub(super) above: Option<usize>,
    /// Whether it is a leaf in a block of several rows, which has one line for all.
    pub(super) is_packed: bool,
}

#[derive(Default)]
pub(in crate::picture) struct Layout {
    /// A parent comes before its children.
    pub(in crate::picture) spots: Vec<Spot>,
    /// `None` if no tree is drawn.
    style: Option<Style>,
    pub(super) hidden_trees: usize,
    pub(super) hidden_singles: usize,
}

#[derive(Clone, Copy)]
struct Style {
    pitch: f64,
    /// The most rows in a block of leaves.
    rows: usize,
    /// From a parent down to its children.
    level: f64,
    /// The room across for a node outside a block.
    across: f64,
    /// What each link of a chain takes, downward.
    chain_link: f64,
}

impl Style {
    fn tight(pitch: f64, rows: usize) -> Self {
        Self { pitch, rows, level: CLOSEST_LEVELS, across: 1.0, chain_link: 0.0 }
    }

    /// From this part down to its children.
    fn drop_from(self, part: Part) -> f64 {
        match part {
            Part::Chain(links) => (self.chain_link * (links - 1) as f64).max(SHORTEST_CHAIN),
            Part::Node(_) | Part::Fold(_) => self.level,
        }
    }
}

impl Pitches {
    /// No larger and no looser than in this layout.
    pub(in crate::picture) fn as_in(self, layout: &Layout) -> Self {
        let Some(style) = layout.style else { return self };
        Self { largest: self.largest.min(style.pitch).max(self.smallest), level: self.level.min(style.level), ..self }
    }
}

impl Layout {
    /// `wanted` is an id to keep in view, besides those that the step is about.
    pub(in crate::picture) fn of(trees: &Trees, room: Rect, pitches: Pitches, wanted: Option<usize>) -> Self {
        let outline = Outline::of(trees, wanted);
        let mut layout = Self { hidden_singles: outline.singles.len(), ..Self::default() };
        if outline.roots.is_empty() {
            let roomy = 0.6 * (room.area() / outline.singles.len().max(1) as f64).sqrt();
            layout.place_singles(&outline.singles, room, roomy.min(pitches.largest).max(pitches.smallest));
            return layout;
        }
        let whole = outline.whole();
        let strip = Rect { y0: room.y1 - pitches.smallest, ..room };
        let above_strip = Rect { y1: strip.y0 - 0.3 * pitches.smallest, ..room };
        let fits_whole = |room: Rect| whole.as_ref().is_some_and(|twigs| fits_at_all(twigs, room, pitches.smallest));
        let has_strip = !outline.singles.is_empty() && fits_whole(above_strip);
        let room = if has_strip { above_strip } else { room };
        let is_whole = fits_whole(room);
        let twigs = whole.filter(|_| is_whole).unwrap_or_else(|| most_that_fit(&outline, room, pitches.smallest));
        layout.place_trees(&twigs, room, best_style(&twigs, room, pitches));
        layout.hidden_trees = outline.roots.len() - twigs.len();
        if has_strip {
            layout.place_singles(&outline.singles, strip, pitches.smallest);
        }
        layout
    }

    pub(in crate::picture) fn spot_of(&self, id: usize) -> Option<&Spot> {
        self.spots.iter().find(|spot| spot.part == Part::Node(id))
    }

    pub(in crate::picture) fn id_at(&self, point: Point) -> Option<usize> {
        let spot = self.spots.iter().find(|spot| spot.center.distance(point) <= spot.pitch / 2.0)?;
        if let Part::Node(id) = spot.part { Some(id) } else { None }
    }

    /// In rows, as many as there is room for.
    fn place_singles(&mut self, singles: &[usize], room: Rect, pitch: f64) {
        let across = ((room.width() / pitch) as usize).max(1);
        let shown = &singles[..singles.len().min(across * ((room.height() + 0.01) / pitch) as usize)];
        let top = room.center().y - shown.len().div_ceil(across) as f64 * pitch / 2.0;
        for (row, ids) in shown.chunks(across).enumerate() {
            let left = room.center().x - shown.len().min(across) as f64 * pitch / 2.0;
            for (column, &id) in ids.iter().enumerate() {
                let center = Point::new(left, top) + Vec2::new(column as f64 + 0.5, row as f64 + 0.5) * pitch;
                self.spots.push(Spot { part: Part::Node(id), center, pitch, above: None, is_packed: false });
            }
        }
        self.hidden_singles -= shown.len();
    }

    fn place_trees(&mut self, twigs: &[Twig], room: Rect, style: Style) {
        self.style = Some(style);
        let mut top = room.y0;
        for shelf in shelves(twigs, room, style) {
            // Spare room goes between the trees and beside them, in equal parts.
            let spare = ((room.width() / style.pitch - shelf.size.width) / (shelf.twigs.len() + 1) as f64).max(0.0);
            let mut left = room.x0 + spare * style.pitch;
            for twig in shelf.twigs {
                self.place(twig, Point::new(left, top + HEADROOM * style.pitch), None, style);
                left += (extent(twig, style).width + TREE_GAP + spare) * style.pitch;
            }
            top += shelf.size.height * style.pitch;
        }
    }

    /// `corner` is the top left of the twig's extent. Returns where its top node stands, across.
    fn place(&mut self, twig: &Twig, corner: Point, above: Option<usize>, style: Style) -> f64 {
        let (index, pitch, width) = (self.spots.len(), style.pitch, extent(twig, style).width);
        let center = corner + Vec2::new(width / 2.0, 0.5) * pitch;
        self.spots.push(Spot { part: twig.part, center, pitch, above, is_packed: false });
        let indent = (width - extent_of_children(twig, style).width) / 2.0;
        let mut next = corner + Vec2::new(indent, style.drop_from(twig.part)) * pitch;
        let mut middles = Vec::new();
        let block = block_of(twig, style);
        if let Some(Block { across, .. }) = block {
            for (place, leaf) in twig.children.iter().filter(|child| child.is_plain_leaf).enumerate() {
                let offset = Vec2::new(BLOCK_MARGIN + (place % across) as f64 + 0.5, (place / across) as f64 + 0.5);
                self.spots.push(Spot {
                    part: leaf.part,
                    center: next + offset * pitch,
                    pitch,
                    above: Some(index),
                    is_packed: true,
                });
            }
            middles.push(next.x + (BLOCK_MARGIN + across as f64 / 2.0) * pitch);
            next.x += (across as f64 + 2.0 * BLOCK_MARGIN) * pitch;
        }
        for child in twig.children.iter().filter(|child| block.is_none() || !child.is_plain_leaf) {
            middles.push(self.place(child, next, Some(index), style));
            next.x += extent(child, style).width * pitch;
        }
        if let (Some(first), Some(last)) = (middles.first(), middles.last()) {
            self.spots[index].center.x = (first + last) / 2.0;
        }
        self.spots[index].center.x
    }
}

/// The plain leaves of one parent, in several rows.
#[derive(Clone, Copy)]
struct Block {
    across: usize,
    down: usize,
}

fn block_of(twig: &Twig, style: Style) -> Option<Block> {
    let leaves = twig.children.iter().filter(|child| child.is_plain_leaf).count();
    // Leaves in one column would look like a chain.
    let across = leaves.div_ceil(style.rows).max(2);
    (style.rows > 1 && leaves >= SMALLEST_BLOCK).then(|| Block { across, down: leaves.div_ceil(across) })
}

fn extent_of_children(twig: &Twig, style: Style) -> Size {
    let block = block_of(twig, style);
    let packed =
        block.map_or(Size::ZERO, |block| Size::new(block.across as f64 + 2.0 * BLOCK_MARGIN, block.down as f64));
    let others = twig.children.iter().filter(|child| block.is_none() || !child.is_plain_leaf);
    others
        .map(|child| extent(child, style))
        .fold(packed, |all, one| Size::new(all.width + one.width, all.height.max(one.height)))
}

fn extent(twig: &Twig, style: Style) -> Size {
    let own_width = if matches!(twig.part, Part::Chain(_)) { CHAIN_WIDTH } else { style.across };
    let below = extent_of_children(twig, style);
    Size::new(
        below.width.max(own_width),
        if twig.children.is_empty() { 1.0 } else { style.drop_from(twig.part) + below.height },
    )
}

/// A row of trees.
struct Shelf<'a> {
    twigs: Vec<&'a Twig>,
    size: Size,
}

/// Wraps the trees as a line of words.
fn shelves(twigs: &[Twig], room: Rect, style: Style) -> Vec<Shelf<'_>> {
    let mut shelves: Vec<Shelf<'_>> = Vec::new();
    for twig in twigs {
        let size = extent(twig, style) + Size::new(0.0, HEADROOM + BLOCK_MARGIN);
        match shelves.last_mut() {
            Some(shelf) if (shelf.size.width + TREE_GAP + size.width) * style.pitch <= room.width() => {
                shelf.twigs.push(twig);
                shelf.size = Size::new(shelf.size.width + TREE_GAP + size.width, shelf.size.height.max(size.height));
            }
            _ => shelves.push(Shelf { twigs: vec![twig], size }),
        }
    }
    shelves
}

fn fits(twigs: &[Twig], room: Rect, style: Style) -> bool {
    let shelves = shelves(twigs, room, style);
    shelves.iter().all(|shelf| shelf.size.width * style.pitch <= room.width())
        && shelves.iter().map(|shelf| shelf.size.height).sum::<f64>() * style.pitch <= room.height()
}

/// The tight styles at one pitch, those that look most like a tree first.
fn styles_at(pitch: f64) -> impl Iterator<Item = Style> {
    (1..=MOST_ROWS).map(move |rows| Style::tight(pitch, rows))
}

fn fits_at_all(twigs: &[Twig], room: Rect, pitch: f64) -> bool {
    styles_at(pitch).any(|style| fits(twigs, room, style))
}

/// As many of the nodes that matter most as can be read.
fn most_that_fit(outline: &Outline<'_>, room: Rect, pitch: f64) -> Vec<Twig> {
    let levels = ((room.height() / pitch - HEADROOM - BLOCK_MARGIN - 1.0) / CLOSEST_LEVELS + 1.0) as usize;
    let (nodes, needed) = outline.by_importance(levels, (room.width() / pitch / 3.0).max(1.0) as usize);
    let counts: Vec<usize> = (needed..=nodes.len()).collect();
    let fitting = counts.partition_point(|&count| fits_at_all(&outline.twigs(&nodes[..count]), room, pitch));
    outline.twigs(&nodes[..counts[fitting.saturating_sub(1)]])
}

/// The fewest rows of leaves that can be read with ease, and then the largest nodes and the longest links.
fn best_style(twigs: &[Twig], room: Rect, pitches: Pitches) -> Style {
    let easy = (1.1 * pitches.smallest).min(pitches.largest);
    // In a room too small for the nodes that must be there, they shrink.
    let smaller = std::iter::successors(Some(pitches.smallest), |pitch| Some(0.94 * pitch)).take(40);
    let fitting = [easy].into_iter().chain(smaller).flat_map(styles_at).find(|&style| fits(twigs, room, style));
    let mut style = fitting.unwrap_or(Style::tight(1.0, 1));
    let shelf_count = shelves(twigs, room, style).len();
    let mut loosen = |next: &dyn Fn(Style) -> Option<Style>| {
        let is_fine = |&next: &Style| fits(twigs, room, next) && shelves(twigs, room, next).len() <= shelf_count;
        while let Some(looser) = next(style).filter(is_fine) {
            style = looser;
        }
    };
    // Chains come first, so that a tall tree looks tall.
    loosen(&|style| {
        (style.chain_link < CLOSEST_LEVELS)
            .then_some(Style { chain_link: (1.1 * style.chain_link).max(0.001), ..style })
    });
    loosen(&|style| {
        (style.level + 0.05 <= pitches.level.min(EASY_LEVELS)).then_some(Style { level: style.level + 0.05, ..style })
    });
    loosen(&|style| (style.pitch + 1.0 <= pitches.largest).then_some(Style { pitch: style.pitch + 1.0, ..style }));
    loosen(&|style| (style.level + 0.05 <= pitches.level).then_some(Style { level: style.level + 0.05, ..style }));
    loosen(&|style| (style.across < WIDEST_NODES).then_some(Style { across: style.across + 0.05, ..style }));
    style
}
