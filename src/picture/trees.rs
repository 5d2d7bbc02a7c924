//! A walkthrough in which every tree has a color, so that a merge is a recoloring.

use std::sync::Arc;

use super::{ColoredCommunities, tree_colors};
use crate::core::union_find::Strategy;
use crate::core::walkthrough::{Event, Find, Merge, Operation, Script, Standing};
use crate::core::{Board, Walkthrough, unwatched};
use crate::explain::{Answer, steps};

#[derive(Clone)]
pub(crate) struct Trees {
    walkthrough: Walkthrough,
    board: Arc<Board>,
    /// For the scan, which ends in their colors.
    communities: Option<Arc<ColoredCommunities>>,
    /// The color of the joined tree after each merge.
    merge_colors: Arc<[u8]>,
    /// These two are by id, at the current step. A cell that is still alone has no color.
    colors: Vec<Option<u8>>,
    standings: Vec<Standing>,
    /// The ids that are worth drawing, in order: live cells, and any others that were joined.
    members: Vec<usize>,
    /// The ids of a call that is still to come. They are marked in place of the latest step.
    coming: Vec<usize>,
    /// How many links the find of a coming call has climbed so far.
    hops: usize,
    /// The same calls with the other choice of weighting, for Side by Side.
    rival: Option<Box<Self>>,
}

impl Trees {
    pub(crate) fn new(board: Arc<Board>, walkthrough: Walkthrough) -> Self {
        Self::with_colors(board, walkthrough, &[])
    }

    fn with_colors(board: Arc<Board>, walkthrough: Walkthrough, kept: &[u8]) -> Self {
        let is_scan = walkthrough.script() == Script::Scan;
        let communities = is_scan.then(|| ColoredCommunities::of(&board, &unwatched).expect("nothing cancels it"));
        let merge_colors = tree_colors::of_merges(&board, walkthrough.operations(), communities.as_ref(), kept);
        let mut trees = Self {
            walkthrough,
            board,
            communities: communities.map(Arc::new),
            merge_colors: merge_colors.into(),
            colors: Vec::new(),
            standings: Vec::new(),
            members: Vec::new(),
            coming: Vec::new(),
            hops: 0,
            rival: None,
        };
        trees.change(|_| {});
        trees
    }

    /// The user's own calls: those made so far, and then these. Every tree keeps its color.
    pub(crate) fn followed_by(&self, more: &[Operation]) -> Self {
        let as_own = |&made: &Operation| if let Operation::Collect(id) = made { Operation::Find(id) } else { made };
        let operations: Vec<Operation> = self.walkthrough.made().iter().chain(more).map(as_own).collect();
        let own = Walkthrough::own(self.board.size(), &operations, self.walkthrough.strategy());
        let mut trees =
            Self::with_colors(Arc::clone(&self.board), own, &self.merge_colors[..self.walkthrough.now().merges]);
        trees.set_side_by_side(self.is_side_by_side());
        trees
    }

    pub(crate) fn walkthrough(&self) -> &Walkthrough {
        &self.walkthrough
    }

    pub(crate) fn board(&self) -> &Board {
        &self.board
    }

    pub(crate) fn change(&mut self, change: impl FnOnce(&mut Walkthrough)) {
        let step = self.walkthrough.step();
        change(&mut self.walkthrough);
        if self.walkthrough.step() != step {
            (self.coming, self.hops) = (Vec::new(), 0);
        }
        let now = self.walkthrough.now();
        self.standings = now.standings();
        let mut of_root = vec![None; self.standings.len()];
        // A cell that stays alone gets its community's color once it is collected.
        for &root in &now.roots {
            let color = self.communities.as_ref().and_then(|map| map.color_at(self.board.cell_of(root)));
            of_root[root] = color.map(|color| color as u8);
        }
        for (merge, &color) in self.walkthrough.merges().iter().zip(&*self.merge_colors).take(now.merges) {
            of_root[merge.winner] = Some(color);
        }
        self.colors = self.standings.iter().map(|standing| of_root[standing.root]).collect();
        // An empty board is a plain union-find, in which every id counts.
        let counts_all = self.walkthrough.script() == Script::Own && !self.board.is_alive();
        let is_member =
            |&id: &usize| counts_all || self.colors[id].is_some() || self.board.cell_state(self.board.cell_of(id));
        self.members = (0..self.colors.len()).filter(is_member).collect();
        self.bring_rival_along();
    }

    fn bring_rival_along(&mut self) {
        let (step, ours) = (self.walkthrough.step(), self.walkthrough.strategy());
        let theirs = Strategy { weighting: !ours.weighting, ..ours };
        if let Some(rival) = &mut self.rival {
            rival.change(|walkthrough| {
                walkthrough.set_strategy(theirs);
                walkthrough.go_to(step);
            });
        }
    }

    pub(crate) fn set_side_by_side(&mut self, is_on: bool) {
        self.rival = None;
        self.rival = is_on.then(|| Box::new(self.clone()));
        self.bring_rival_along();
    }

    pub(crate) fn is_side_by_side(&self) -> bool {
        self.rival.is_some()
    }

    /// One forest, or the weighted one and then the other.
    pub(crate) fn forests(&self) -> Vec<&Self> {
        let mut forests: Vec<&Self> = [self].into_iter().chain(self.rival.as_deref()).collect();
        forests.sort_by_key(|trees| !trees.walkthrough.strategy().weighting);
        forests
    }

    /// What the latest step came to.
    pub(crate) fn describe(&self) -> Answer {
        match self.forests()[..] {
            [weighted, unweighted] => {
                let [with, without] = [weighted, unweighted].map(|trees| trees.walkthrough.now().accesses);
                steps::compare(&self.walkthrough, [weighted.height(), unweighted.height()], with > without)
            }
            _ if self.has_taken_in_dead_cell() => {
                let Answer { headline, detail } = steps::describe(&self.walkthrough);
                Answer::new(headline, detail + " Dead cells count once they are joined.")
            }
            _ => steps::describe(&self.walkthrough),
        }
    }

    /// Such a union does not bring the count of trees down, which needs a word.
    fn has_taken_in_dead_cell(&self) -> bool {
        let event = &self.walkthrough.now().event;
        let is_new = |find: &&Find| find.tree_size == 1 && !self.board.cell_state(self.board.cell_of(find.id()));
        let is_own_merge = self.walkthrough.script() == Script::Own && event.merge().is_some();
        is_own_merge && self.board.is_alive() && event.finds().iter().any(is_new)
    }

    /// Marks the ids of a call that is still to come, and the first so many links above them.
    pub(crate) fn point_at(&mut self, ids: &[usize], hops: usize) {
        (self.coming, self.hops) = (ids.to_vec(), hops);
        if let Some(rival) = &mut self.rival {
            rival.point_at(ids, hops);
        }
    }

    /// The step whose finds and link are marked.
    pub(super) fn marked(&self) -> &Event {
        if self.is_pointing_ahead() { &Event::Start } else { &self.walkthrough.now().event }
    }

    pub(crate) fn is_pointing_ahead(&self) -> bool {
        !self.coming.is_empty()
    }

    /// An index into the group colors.
    pub(crate) fn color(&self, id: usize) -> Option<usize> {
        self.colors[id].map(usize::from)
    }

    pub(super) fn standing(&self, id: usize) -> Standing {
        self.standings[id]
    }

    pub(super) fn parent(&self, id: usize) -> usize {
        self.walkthrough.now().forest.parent(id)
    }

    pub(super) fn is_member(&self, id: usize) -> bool {
        self.members.binary_search(&id).is_ok()
    }

    pub(super) fn members(&self) -> &[usize] {
        &self.members
    }

    pub(crate) fn height(&self) -> usize {
        self.members.iter().map(|&id| self.standings[id].depth).max().unwrap_or(0)
    }

    pub(crate) fn tree_count(&self) -> usize {
        self.members.iter().filter(|&&id| self.standings[id].depth == 0).count()
    }

    /// The ids that the marked call is about.
    pub(super) fn asked(&self) -> Vec<usize> {
        self.marked().finds().iter().map(|find| find.id()).chain(self.coming.iter().copied()).collect()
    }

    /// The ids whose link to their parent a find has climbed.
    pub(super) fn climbed(&self) -> Vec<usize> {
        let below_root = self.marked().finds().into_iter().flat_map(|find| &find.path[..find.path.len() - 1]);
        let so_far = self.coming.iter().flat_map(|&id| self.walkthrough.now().path_to_root(id).take(self.hops));
        below_root.copied().chain(so_far).collect()
    }

    /// Where a find has got to, while it climbs.
    pub(super) fn climber(&self) -> Option<usize> {
        let id = *self.coming.first().filter(|_| self.hops > 0)?;
        self.walkthrough.now().path_to_root(id).take(self.hops + 1).last()
    }

    /// The merge that the latest step made, if it made one.
    pub(super) fn new_link(&self) -> Option<Merge> {
        self.marked().merge()
    }

    /// The ids whose parent the latest step changed.
    pub(super) fn moved(&self) -> Vec<usize> {
        let compressed = self.marked().finds().into_iter().flat_map(|find| &find.path[..find.compressed]);
        self.new_link().map(|link| link.loser).into_iter().chain(compressed.copied()).collect()
    }
}
