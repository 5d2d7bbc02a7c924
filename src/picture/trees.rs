//! A walkthrough in which every tree has a color, so that a merge is a recoloring.

use std::sync::Arc;

use super::coloring::{Nearness, around, choose_colors};
use crate::core::walkthrough::{Event, Merge};
use crate::core::{Board, Walkthrough};

#[derive(Clone)]
pub(crate) struct Trees {
    walkthrough: Walkthrough,
    board: Arc<Board>,
    /// The color of the joined tree after each merge.
    merge_colors: Arc<[u8]>,
    /// By id, at the current step. A cell that no union has touched has none.
    colors: Vec<Option<u8>>,
    /// The ids of a union that is still to come. They are marked in place of the latest step.
    coming: Option<[usize; 2]>,
}

impl Trees {
    pub(crate) fn new(board: Arc<Board>, walkthrough: Walkthrough) -> Self {
        let merge_colors = merge_colors(&board, walkthrough.merges());
        let mut trees = Self { walkthrough, board, merge_colors, colors: Vec::new(), coming: None };
        trees.change(|_| {});
        trees
    }

    pub(crate) fn walkthrough(&self) -> &Walkthrough {
        &self.walkthrough
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn point_at(&mut self, ids: [usize; 2]) {
        self.coming = Some(ids);
    }

    /// The step whose finds and link are marked.
    fn marked(&self) -> &Event {
        if self.coming.is_some() { &Event::Start } else { &self.walkthrough.now().event }
    }

    pub(crate) fn is_pointing_ahead(&self) -> bool {
        self.coming.is_some()
    }

    pub(crate) fn change(&mut self, change: impl FnOnce(&mut Walkthrough)) {
        self.coming = None;
        let strategy = self.walkthrough.strategy();
        change(&mut self.walkthrough);
        if self.walkthrough.strategy() != strategy {
            self.merge_colors = merge_colors(&self.board, self.walkthrough.merges());
        }
        let now = self.walkthrough.now();
        let ids = self.board.size().cells();
        let mut of_root = vec![None; ids];
        for (merge, &color) in self.walkthrough.merges().iter().zip(&*self.merge_colors).take(now.merges) {
            of_root[merge.winner] = Some(color);
        }
        self.colors = (0..ids).map(|id| of_root[now.root_of(id)]).collect();
    }

    /// An index into the group colors.
    pub(crate) fn color(&self, id: usize) -> Option<usize> {
        self.colors[id].map(usize::from)
    }

    /// Whether the cell is in a tree worth drawing: it is alive, or a union has touched it.
    pub(super) fn is_member(&self, id: usize) -> bool {
        self.colors[id].is_some() || self.board.cell_state(self.board.cell_of(id))
    }

    pub(crate) fn members(&self) -> impl Iterator<Item = usize> + '_ {
        (0..self.colors.len()).filter(|&id| self.is_member(id))
    }

    /// The ids that the latest step asked about, each with its letter in the pseudocode.
    pub(super) fn asked(&self) -> Vec<(usize, &'static str)> {
        match self.marked() {
            Event::Union { cell, neighbor, .. } => vec![(cell.id(), "p"), (neighbor.id(), "q")],
            Event::Collect { cell, .. } => vec![(cell.id(), "p")],
            Event::Start | Event::Done => self.coming.into_iter().flatten().zip(["p", "q"]).collect(),
        }
    }

    /// The links that the latest finds went up, as child and parent.
    pub(super) fn climbed(&self) -> Vec<(usize, usize)> {
        let paths = match self.marked() {
            Event::Union { cell, neighbor, .. } => vec![cell.path.clone(), neighbor.path.clone()],
            Event::Collect { cell, .. } => vec![cell.path.clone()],
            Event::Start | Event::Done => Vec::new(),
        };
        paths.iter().flat_map(|path| path.windows(2)).map(|link| (link[0], link[1])).collect()
    }

    /// The merge that the latest step made, if it made one.
    pub(super) fn new_link(&self) -> Option<Merge> {
        let now = self.walkthrough.now();
        matches!(self.marked(), Event::Union { winner: Some(_), .. }).then(|| self.walkthrough.merges()[now.merges - 1])
    }
}

/// A tree gets a color with its first merge and keeps it until it loses to a tree that has one.
fn merge_colors(board: &Board, merges: &[Merge]) -> Arc<[u8]> {
    let ids = board.size().cells();
    let mut members: Vec<Vec<usize>> = (0..ids).map(|id| vec![id]).collect();
    // Trees are numbered as they are born.
    let (mut tree_of, mut born): (Vec<Option<u32>>, u32) = (vec![None; ids], 0);
    let (mut near, mut joined): (Vec<Nearness>, Vec<u32>) = (Vec::new(), Vec::new());
    for &Merge { winner, loser } in merges {
        let tree = tree_of[winner].or(tree_of[loser]).unwrap_or(born);
        born += u32::from(tree == born);
        if let Some(beaten) = tree_of[loser].filter(|&beaten| beaten != tree) {
            near.push((tree, beaten, 0));
        }
        let moved = std::mem::take(&mut members[loser]);
        members[winner].extend(moved);
        let recolored: Vec<usize> = members[winner].iter().copied().filter(|&id| tree_of[id] != Some(tree)).collect();
        for &id in &recolored {
            tree_of[id] = Some(tree);
        }
        for (cell, apart) in recolored.into_iter().flat_map(|id| around(board, board.cell_of(id), 7)) {
            near.extend(tree_of[board.id(cell)].filter(|&other| other != tree).map(|other| (tree, other, apart)));
        }
        joined.push(tree);
    }
    let colors = choose_colors(born as usize, &near);
    joined.into_iter().map(|tree| colors[tree as usize]).collect()
}
