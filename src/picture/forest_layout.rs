//! Gives every node of the forest a column that it keeps for the whole walkthrough.
//!
//! The columns come from the trees as they will be at the end. Each tree on the way is a part of one of those,
//! so a merge only moves the loser down, under the winner. Path compression changes the trees' very shapes, so
//! with it they are laid out as they are now.

use std::collections::BTreeMap;

use super::Trees;

/// The smallest distance between nodes at which their ids can be read.
const READABLE_PITCH: f64 = 25.0;
const LARGEST_PITCH: f64 = 58.0;
/// Leaves in a narrower block would look like a chain.
const NARROWEST_BLOCK: usize = 3;
/// In columns.
const TREE_GAP: f64 = 0.6;

/// A node's place: across in columns, and the row in its parent's block of leaves.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Slot {
    pub(super) column: f64,
    pub(super) row: usize,
    /// Whether it is a leaf in a block of several rows.
    pub(super) is_packed: bool,
}

/// As many of the final trees as can be read at once.
#[derive(Default)]
pub(super) struct ForestPage {
    pub(super) slots: BTreeMap<usize, Slot>,
    pub(super) columns: f64,
    /// The distance between columns, and between the rows of a block.
    pub(super) pitch: f64,
    /// The distance between a parent and its children.
    pub(super) level: f64,
}

struct Planner {
    /// In the order in which they are hung there.
    children: Vec<Vec<usize>>,

    width: f64,
    height: f64,
}

/// The page that holds the tree of `focus`, or else the tallest tree.
pub(super) fn page(trees: &Trees, focus: Option<usize>, width: f64, height: f64) -> ForestPage {
    let ids = trees.board().size().cells();
    let (mut children, mut parent) = (vec![Vec::new(); ids], vec![None; ids]);
    for (upper, lower) in links(trees) {
        children[upper].push(lower);
        parent[lower] = Some(upper);
    }
    let root_of = |id: usize| std::iter::successors(Some(id), |&id| parent[id]).last().unwrap_or(id);
    let mut roots = Vec::new();
    for root in trees.board().live_cells().map(|cell| root_of(trees.board().id(cell))) {
        let is_coming = trees.walkthrough().strategy().path_compression && !is_shown(trees, root);
        if !is_coming && !roots.contains(&root) {
            roots.push(root);
        }
    }
    let planner = Planner { children, width, height };
    let tallest = roots.iter().rev().copied().max_by_key(|&root| planner.depth(root));
    let Some(wanted) = focus.map(root_of).or(tallest) else { return ForestPage::default() };

    let mut first = 0;
    while first < roots.len() {
        let fits = |&end: &usize| planner.rows_to_fit(&roots[first..end], READABLE_PITCH).is_some();
        let end = (first + 2..=roots.len()).take_while(fits).last().unwrap_or(first + 1);
        if roots[first..end].contains(&wanted) {
            return planner.largest_page(&roots[first..end]);
        }
        first = end;
    }
    planner.largest_page(&[wanted])
}

/// A cell that is still alone is left out, until its root is collected or a student's unions have ended.
pub(super) fn is_shown(trees: &Trees, id: usize) -> bool {
    let is_left_over = !trees.walkthrough().has_second_pass() && trees.walkthrough().has_ended() && trees.is_member(id);
    trees.color(id).is_some() || is_left_over || trees.walkthrough().now().roots.contains(&id)
}

/// Each parent and child to make room for.
fn links(trees: &Trees) -> Vec<(usize, usize)> {
    let merges = trees.walkthrough().merges().iter();
    let now = trees.walkthrough().now();
    match trees.walkthrough().strategy().path_compression {
        true => merges.take(now.merges).map(|merge| (now.forest.parent(merge.loser), merge.loser)).collect(),
        false => merges.map(|merge| (merge.winner, merge.loser)).collect(),
    }
}

impl Planner {
    fn depth(&self, id: usize) -> usize {
        self.children[id].iter().map(|&child| 1 + self.depth(child)).max().unwrap_or(0)
    }

    fn leaves(&self, id: usize) -> impl Iterator<Item = usize> + '_ {
        self.children[id].iter().copied().filter(|&child| self.children[child].is_empty())
    }

    fn branches(&self, id: usize) -> impl Iterator<Item = usize> + '_ {
        self.children[id].iter().copied().filter(|&child| !self.children[child].is_empty())
    }

    /// The columns of a node and its leaves, when those are in at most so many rows.
    fn own_columns(&self, id: usize, rows: usize) -> usize {
        let leaves = self.leaves(id).count();
        leaves.div_ceil(rows).max(leaves.clamp(1, NARROWEST_BLOCK))
    }

    fn columns(&self, id: usize, rows: usize) -> usize {
        self.own_columns(id, rows) + self.branches(id).map(|child| self.columns(child, rows)).sum::<usize>()
    }

    fn all_columns(&self, roots: &[usize], rows: usize) -> f64 {
        roots.iter().map(|&root| self.columns(root, rows) as f64 + TREE_GAP).sum::<f64>() - TREE_GAP
    }

    /// The fewest rows of leaves with which these trees fit at this pitch.
    fn rows_to_fit(&self, roots: &[usize], pitch: f64) -> Option<usize> {
        let depth = roots.iter().map(|&root| self.depth(root)).max().unwrap_or(0) as f64;
        // A tall tree is a staircase, whose steps need less than a node's height.
        let levels = (1.3 * depth * pitch).min(0.7 * self.height).max(0.3 * depth * pitch);
        let most = ((self.height - levels) / pitch).max(0.0) as usize;
        (1..=most).find(|&rows| self.all_columns(roots, rows) * pitch <= self.width)
    }

    fn largest_page(&self, roots: &[usize]) -> ForestPage {
        let smaller =
            |&pitch: &f64| Some(if pitch > READABLE_PITCH { (pitch - 1.0).max(READABLE_PITCH) } else { pitch * 0.96 });
        let pitches = std::iter::successors(Some(LARGEST_PITCH), smaller);
        // Few rows of leaves look most like a tree, so they are worth smaller nodes, as long as those suit the room.
        let roomy = (self.height / 9.5).floor().clamp(READABLE_PITCH, LARGEST_PITCH);
        let fewest = self.rows_to_fit(roots, roomy).unwrap_or(usize::MAX);
        let fits = |&pitch: &f64| self.rows_to_fit(roots, pitch).is_some_and(|rows| rows <= fewest);
        let pitch = pitches.take(150).find(fits).unwrap_or(0.1);
        let rows = self.rows_to_fit(roots, pitch).unwrap_or(1);
        let depth = roots.iter().map(|&root| self.depth(root)).max().unwrap_or(0);
        let level = ((self.height - rows as f64 * pitch) / depth.max(1) as f64).min(2.6 * pitch);
        let mut page = ForestPage { pitch, level, ..ForestPage::default() };
        for &root in roots {
            self.place(root, rows, &mut page);
            page.columns += TREE_GAP;
        }
        page.columns -= TREE_GAP;
        page
    }

    /// A node goes over its leaves, and its branches go to their right.
    fn place(&self, id: usize, rows: usize, page: &mut ForestPage) {
        let (own, leaves) = (self.own_columns(id, rows), self.leaves(id).count());
        let middle = (own - 1) as f64 / 2.0;
        page.slots.insert(id, Slot { column: page.columns + middle, ..Slot::default() });
        for (index, leaf) in self.leaves(id).enumerate() {
            let column = index % own;
            page.slots
                .insert(leaf, Slot { column: page.columns + column as f64, row: index / own, is_packed: leaves > own });
        }
        page.columns += own as f64;
        for branch in self.branches(id) {
            self.place(branch, rows, page);
        }
    }
}
