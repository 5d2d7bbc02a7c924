//! Chooses what is drawn of a forest that is too large to read whole.
//!
//! The nodes that the step is about always stay. Other nodes are counted in a fold, or stand in a chain with no ids.

use std::cmp::Reverse;
use std::collections::{BTreeSet, VecDeque};

use crate::picture::Trees;

/// No screen holds more nodes with their ids.
const MOST_NODES: usize = 600;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(in crate::picture) enum Part {
    Node(usize),
    /// Stands for so many nodes below its parent.
    Fold(usize),
    /// Stands for so many links, one above the other.
    Chain(usize),
}

/// A tree as it is drawn.
pub(super) struct Twig {
    pub(super) part: Part,
    pub(super) children: Vec<Twig>,
    /// Whether it is a leaf that the step is not about, and so needs no line of its own.
    pub(super) is_plain_leaf: bool,
}

pub(super) struct Outline<'a> {
    trees: &'a Trees,
    /// By id, in the order in which they were hung there.
    children: Vec<Vec<usize>>,
    /// By id, how many nodes it and those below it are.
    weights: Vec<usize>,
    /// The ids to keep in view, whatever else is left out.
    focus: Vec<usize>,
    /// The ids whose link is marked.
    lit: BTreeSet<usize>,
    /// Of the trees with several nodes, and of any other that the step is about.
    pub(super) roots: Vec<usize>,
    /// The cells that are still alone.
    pub(super) singles: Vec<usize>,
}

impl<'a> Outline<'a> {
    /// `wanted` is one more id to keep in view.
    pub(super) fn of(trees: &'a Trees, wanted: Option<usize>) -> Self {
        let walkthrough = trees.walkthrough();
        let mut children = vec![Vec::new(); walkthrough.size().cells()];
        for merge in &walkthrough.merges()[..walkthrough.now().merges] {
            children[trees.parent(merge.loser)].push(merge.loser);
        }
        let focus: Vec<usize> = trees.asked().into_iter().chain(wanted).collect();
        let is_drawn = |id: &usize| trees.color(*id).is_some() || focus.contains(id);
        // Trees go by their first cell, and not by their root, so that no switch changes their order.
        let mut seen = BTreeSet::new();
        let tops =
            trees.members().iter().chain(&focus).map(|&id| trees.standing(id).root).filter(|&root| seen.insert(root));
        let (roots, singles) = tops.partition(is_drawn);
        let lit = trees.climbed().into_iter().chain(trees.moved()).chain(focus.iter().copied()).collect();
        let mut outline = Self { trees, weights: vec![1; children.len()], children, focus, lit, roots, singles };
        for id in outline.top_down(&outline.roots).into_iter().rev().filter(|&id| trees.parent(id) != id) {
            outline.weights[trees.parent(id)] += outline.weights[id];
        }
        outline
    }

    /// The nodes of these trees, level by level.
    fn top_down(&self, roots: &[usize]) -> Vec<usize> {
        let (mut order, mut waiting) = (Vec::new(), VecDeque::from_iter(roots.iter().copied()));
        while let Some(id) = waiting.pop_front() {
            order.push(id);
            waiting.extend(&self.children[id]);
        }
        order
    }

    /// Every tree in full, unless no screen could hold that.
    pub(super) fn whole(&self) -> Option<Vec<Twig>> {
        let nodes = self.top_down(&self.roots);
        (nodes.len() <= MOST_NODES).then(|| self.twigs(&nodes))
    }

    /// The nodes in the order in which they deserve room, and how many of the first must have it.
    /// They are those of the trees that the step touches, or else of the tallest trees.
    pub(super) fn by_importance(&self, levels: usize, most_trees: usize) -> (Vec<usize>, usize) {
        let standing = |id: usize| self.trees.standing(id);
        let (mut ends, mut others) = (self.focus.clone(), Vec::new());
        if self.trees.asked().is_empty() {
            let deepest = self.roots.iter().filter_map(|&root| self.top_down(&[root]).pop());
            let mut deepest: Vec<usize> = deepest.collect();
            deepest.sort_by_key(|&id| Reverse((standing(id).depth, self.weights[standing(id).root])));
            // The tallest show their whole height. Of the others, first the roots get room.
            let tall = deepest.iter().take(most_trees).take_while(|&&id| standing(id).depth > 1).count();
            ends.extend(&deepest[..tall]);
            others = deepest[tall..].iter().map(|&id| standing(id).root).take(MOST_NODES).collect();
        }
        let roots: BTreeSet<usize> = ends.iter().chain(&others).map(|&id| standing(id).root).collect();
        // An end that lies too deep hangs from its root by a chain, and then that tree shows little else.
        let is_deep = |id: usize| standing(id).depth >= levels;
        let tall: BTreeSet<usize> = ends.iter().filter(|&&id| is_deep(id)).map(|&id| standing(id).root).collect();
        let has_room = |&id: &usize| standing(id).depth <= levels / 6 || !tall.contains(&standing(id).root);
        let mut order: Vec<usize> = self.trees.new_link().map(|link| link.loser).into_iter().collect();
        for &end in &ends {
            order.push(end);
            order.extend(self.trees.walkthrough().now().path_to_root(end).filter(has_room));
        }
        let needed = order.len().max(1);
        order.extend(&others);
        // What compression has moved hangs straight under a root by now.
        order.extend(self.trees.moved().into_iter().take(MOST_NODES));
        // The trees take turns, so that each gets its share.
        let ranked = |root: usize| self.top_down(&[root]).into_iter().filter(has_room).take(MOST_NODES).enumerate();
        let mut rest: Vec<(usize, usize)> = roots.into_iter().flat_map(ranked).collect();
        rest.sort_unstable();
        order.extend(rest.into_iter().map(|(_, id)| id).take(MOST_NODES));
        (order, needed)
    }

    /// The trees of these nodes, with all other nodes folded away. Each node's root must be among them.
    pub(super) fn twigs(&self, nodes: &[usize]) -> Vec<Twig> {
        let kept: BTreeSet<usize> = nodes.iter().copied().collect();
        let mut chains = Vec::new();
        for &id in kept.iter().filter(|&&id| !kept.contains(&self.trees.parent(id))) {
            let hidden: Vec<usize> =
                self.trees.walkthrough().now().path_to_root(id).skip(1).take_while(|id| !kept.contains(id)).collect();
            chains.push(Chain { top: hidden[hidden.len() - 1], links: hidden.len() + 1, below: id });
        }
        self.roots.iter().filter(|root| kept.contains(root)).map(|&root| self.twig(root, &kept, &chains)).collect()
    }

    fn twig(&self, id: usize, kept: &BTreeSet<usize>, chains: &[Chain]) -> Twig {
        let (mut children, mut folded) = (Vec::new(), 0);
        for &child in &self.children[id] {
            let before = children.len();
            if kept.contains(&child) {
                children.push(self.twig(child, kept, chains));
            }
            for chain in chains.iter().filter(|chain| chain.top == child) {
                let below = vec![Twig { is_plain_leaf: false, ..self.twig(chain.below, kept, chains) }];
                children.push(Twig { part: Part::Chain(chain.links), children: below, is_plain_leaf: false });
            }
            if children.len() == before {
                folded += self.weights[child];
            }
        }
        if folded > 0 {
            children.push(Twig { part: Part::Fold(folded), children: Vec::new(), is_plain_leaf: true });
        }
        Twig { part: Part::Node(id), is_plain_leaf: children.is_empty() && !self.lit.contains(&id), children }
    }
}

/// A chain of hidden nodes between two that are drawn.
struct Chain {
    /// The highest hidden node.
    top: usize,
    links: usize,
    below: usize,
}
