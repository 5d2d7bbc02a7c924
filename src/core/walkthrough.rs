//! Unions and finds, one call at a time, on the real union-find: the handout's count, or anybody's own.

use std::sync::Arc;

use super::union_find::Strategy;
use super::{Board, Cell, Size, UnionFind, scan};

/// One call on the union-find, by ids.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Operation {
    Union(usize, usize),
    Find(usize),
    /// A find of the handout's second pass, which keeps the root.
    Collect(usize),
}

/// Whose calls a walkthrough makes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Script {
    /// The handout's two passes.
    Scan,
    /// The unions of a student's code, or of a question of Practice.
    Given,
    /// The user's, who can always add one more.
    Own,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Find {
    /// From the id that was asked about up to its root.
    pub(crate) path: Vec<usize>,
    pub(crate) tree_size: usize,
    /// How many ids on the path were hung straight under the root.
    pub(crate) compressed: usize,
}

impl Find {
    pub(crate) fn id(&self) -> usize {
        self.path[0]
    }

    pub(crate) fn root(&self) -> usize {
        self.path[self.path.len() - 1]
    }
}

/// What the latest step did.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Event {
    Start,
    // `winner` is the joined tree's root, if the two were apart.
    Union { cell: Find, neighbor: Find, winner: Option<usize> },
    Find(Find),
    Collect { cell: Find, is_new: bool },
    Done,
}

impl Event {
    pub(crate) fn finds(&self) -> Vec<&Find> {
        match self {
            Self::Union { cell, neighbor, .. } => vec![cell, neighbor],
            Self::Find(find) | Self::Collect { cell: find, .. } => vec![find],
            Self::Start | Self::Done => Vec::new(),
        }
    }

    pub(crate) fn merge(&self) -> Option<Merge> {
        let Self::Union { cell, neighbor, winner: Some(winner) } = self else { return None };
        Some(Merge { winner: *winner, loser: if *winner == cell.root() { neighbor.root() } else { cell.root() } })
    }
}

/// A union that joined two trees, by their roots.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Merge {
    pub(crate) winner: usize,
    pub(crate) loser: usize,
}

/// Where an id stands in the forest.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Standing {
    pub(crate) root: usize,
    pub(crate) depth: usize,
}

/// Everything that the scan knows after some number of steps.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Snapshot {
    pub(crate) forest: UnionFind,
    pub(crate) event: Event,
    /// The roots that the second pass has collected.
    pub(crate) roots: Vec<usize>,
    is_collected: Vec<bool>,
    pub(crate) unions: usize,
    pub(crate) merges: usize,
    /// Reads and writes of `parent` and `size`.
    pub(crate) accesses: usize,
    strategy: Strategy,
}

impl Snapshot {
    fn start(ids: usize, strategy: Strategy) -> Self {
        let forest = UnionFind::with_strategy(ids, strategy);
        let (roots, is_collected) = (Vec::new(), vec![false; ids]);
        Self { forest, event: Event::Start, roots, is_collected, unions: 0, merges: 0, accesses: 0, strategy }
    }

    pub(crate) fn root_of(&self, id: usize) -> usize {
        self.path_to_root(id).last().unwrap_or(id)
    }

    pub(crate) fn path_to_root(&self, id: usize) -> impl Iterator<Item = usize> + '_ {
        std::iter::successors(Some(id), |&id| Some(self.forest.parent(id)).filter(|&parent| parent != id))
    }

    /// For each id, its root and how many links it is below that. No link is climbed twice, however tall the trees.
    pub(crate) fn standings(&self) -> Vec<Standing> {
        let mut known: Vec<Option<Standing>> = vec![None; self.is_collected.len()];
        let mut climbed = Vec::new();
        for id in 0..known.len() {
            climbed.extend(self.path_to_root(id).take_while(|&id| known[id].is_none()));
            while let Some(id) = climbed.pop() {
                known[id] = Some(match known[self.forest.parent(id)] {
                    Some(above) => Standing { depth: above.depth + 1, ..above },
                    None => Standing { root: id, depth: 0 },
                });
            }
        }
        known.into_iter().flatten().collect()
    }

    /// The most links from any id to its root.
    #[cfg(test)]
    pub(crate) fn height(&self) -> usize {
        self.standings().iter().map(|standing| standing.depth).max().unwrap_or(0)
    }

    fn find(&mut self, id: usize) -> Find {
        let path: Vec<usize> = self.path_to_root(id).collect();
        let root = self.forest.find(id);
        let compressed = path.windows(2).filter(|link| self.forest.parent(link[0]) != link[1]).count();
        self.accesses += path.len() + compressed;
        Find { path, tree_size: self.forest.size(root), compressed }
    }

    fn run(&mut self, operation: Operation) {
        self.event = match operation {
            Operation::Union(cell, neighbor) => {
                let (cell, neighbor) = (self.find(cell), self.find(neighbor));
                let merged = self.forest.union(cell.root(), neighbor.root());
                self.unions += 1;
                if merged {
                    self.merges += 1;
                    // One write to `parent`; weighting adds two reads of `size` and a write.
                    self.accesses += if self.strategy.weighting { 4 } else { 1 };
                }
                Event::Union { winner: merged.then(|| self.forest.parent(cell.root())), cell, neighbor }
            }
            Operation::Find(id) => Event::Find(self.find(id)),
            Operation::Collect(cell) => {
                let cell = self.find(cell);
                let is_new = !std::mem::replace(&mut self.is_collected[cell.root()], true);
                if is_new {
                    self.roots.push(cell.root());
                }
                Event::Collect { cell, is_new }
            }
        };
    }

    fn changed_nothing(&self) -> bool {
        matches!(&self.event, Event::Union { cell, neighbor, winner: None } if cell.compressed + neighbor.compressed == 0)
    }
}

/// A position in a list of calls. Step 0 is the start. Unless the calls are the user's own, one last step sums up.
#[derive(Debug, Clone)]
pub(crate) struct Walkthrough {
    size: Size,
    script: Script,
    operations: Arc<[Operation]>,
    /// The steps that are not unions which change nothing.
    eventful: Arc<[usize]>,
    /// All of them, also those that are still to come.
    merges: Arc<[Merge]>,
    step: usize,
    now: Snapshot,
    pub(crate) skips_idle_unions: bool,
}

impl Walkthrough {
    pub(crate) const END: usize = usize::MAX;
    /// Going back replays every call, which on a larger board would be felt.
    pub(crate) const MAX_CELLS: usize = 1 << 16;
    /// Without weighting, that takes time in proportion to the square of this.
    pub(crate) const MAX_LIVE_CELLS: usize = 1 << 14;

    pub(crate) fn suits(board: &Board) -> bool {
        board.size().cells() <= Self::MAX_CELLS && board.population() <= Self::MAX_LIVE_CELLS
    }

    /// The handout's scan.
    pub(crate) fn new(board: &Board) -> Self {
        let unions = scan::unions(board).map(|union| Operation::Union(board.id(union.cell), board.id(union.neighbor)));
        let second_pass = board.live_cells().map(|cell| Operation::Collect(board.id(cell)));
        Self::of(board.size(), Script::Scan, unions.chain(second_pass).collect(), Strategy::WEIGHTED)
    }

    /// Somebody else's unions, with no second pass.
    pub(crate) fn of_unions(board: &Board, unions: impl Iterator<Item = (Cell, Cell)>) -> Self {
        let operations = unions.map(|(first, second)| Operation::Union(board.id(first), board.id(second))).collect();
        Self::of(board.size(), Script::Given, operations, Strategy::WEIGHTED)
    }

    /// The user's own calls, after the last of them.
    pub(crate) fn own(size: Size, operations: &[Operation], strategy: Strategy) -> Self {
        let mut walkthrough = Self::of(size, Script::Own, operations.into(), strategy);
        walkthrough.go_to(Self::END);
        walkthrough
    }

    fn of(size: Size, script: Script, operations: Arc<[Operation]>, strategy: Strategy) -> Self {
        let now = Snapshot::start(size.cells(), strategy);
        let (mut ahead, mut eventful, mut merges) = (now.clone(), vec![0], Vec::new());
        for (step, &operation) in (1..).zip(&*operations) {
            ahead.run(operation);
            merges.extend(ahead.event.merge());
            if !ahead.changed_nothing() {
                eventful.push(step);
            }
        }
        eventful.push(operations.len() + 1);
        let (eventful, merges) = (eventful.into(), merges.into());
        Self { size, script, operations, eventful, merges, step: 0, now, skips_idle_unions: false }
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn script(&self) -> Script {
        self.script
    }

    /// All of them, also those that are still to come.
    pub(crate) fn operations(&self) -> &[Operation] {
        &self.operations
    }

    /// The calls up to this step.
    pub(crate) fn made(&self) -> &[Operation] {
        &self.operations[..self.step.min(self.operations.len())]
    }

    pub(crate) fn now(&self) -> &Snapshot {
        &self.now
    }

    pub(crate) fn step(&self) -> usize {
        self.step
    }

    pub(crate) fn last_step(&self) -> usize {
        self.operations.len() + usize::from(self.script != Script::Own)
    }

    /// How many steps it takes from the start to the end, when idle unions are skipped.
    pub(crate) fn eventful_steps(&self) -> usize {
        self.eventful.len() - 1
    }

    pub(crate) fn merges(&self) -> &[Merge] {
        &self.merges
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.step == self.last_step()
    }

    pub(crate) fn strategy(&self) -> Strategy {
        self.now.strategy
    }

    /// Stays at the same step, so that the two forests can be compared.
    pub(crate) fn set_strategy(&mut self, strategy: Strategy) {
        if strategy == self.strategy() {
            return;
        }
        let Self { step, skips_idle_unions, .. } = *self;
        *self = Self { skips_idle_unions, ..Self::of(self.size, self.script, Arc::clone(&self.operations), strategy) };
        self.go_to(step);
    }

    /// Going back replays the calls from the start, which makes it exact.
    /// A step past the last one, such as [`Self::END`], goes to the last.
    pub(crate) fn go_to(&mut self, step: usize) {
        if step < self.step {
            (self.step, self.now) = (0, Snapshot::start(self.size.cells(), self.strategy()));
        }
        while self.step < step.min(self.last_step()) {
            match self.operations.get(self.step) {
                Some(&operation) => self.now.run(operation),
                None => self.now.event = Event::Done,
            }
            self.step += 1;
        }
    }

    pub(crate) fn forward(&mut self) {
        let next = self.eventful.iter().copied().find(|&step| step > self.step).filter(|_| self.skips_idle_unions);
        self.go_to(next.unwrap_or(self.step + 1));
    }

    pub(crate) fn back(&mut self) {
        let previous = self.eventful.iter().copied().rfind(|&step| step < self.step).filter(|_| self.skips_idle_unions);
        self.go_to(previous.unwrap_or(self.step.saturating_sub(1)));
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::{prop_assert_eq, proptest};

    use super::*;
    use crate::core::testing::{boards_of, drawn, handout_board, seeded};
    use crate::core::{Edges, count_communities, unwatched};

    #[test]
    fn the_handouts_board_takes_258_unions_and_49_merges() {
        let mut walkthrough = Walkthrough::new(&handout_board());
        walkthrough.go_to(Walkthrough::END);
        let end = walkthrough.now();
        assert_eq!((end.unions, end.merges, &end.roots[..]), (258, 49, &[21, 139][..]));
        assert_eq!((end.forest.size(21), end.forest.size(139), end.height()), (17, 34, 1));
    }

    #[test]
    fn skipping_visits_only_the_merges_and_the_second_pass() {
        let mut walkthrough = Walkthrough::new(&handout_board());
        walkthrough.skips_idle_unions = true;
        for merges in 1..=49 {
            walkthrough.forward();
            assert_eq!(walkthrough.now().merges, merges);
        }
        walkthrough.forward();
        assert!(matches!(walkthrough.now().event, Event::Collect { is_new: true, .. }));
    }

    #[test]
    fn own_calls_outlast_a_switch_and_end_with_the_last_of_them() {
        let chain = [Operation::Union(0, 1), Operation::Union(0, 2), Operation::Union(0, 3), Operation::Find(0)];
        let mut walkthrough = Walkthrough::own(Size::new(1, 4), &chain, Strategy::WEIGHTED);
        assert_eq!((walkthrough.step(), walkthrough.now().height()), (4, 1));
        walkthrough.set_strategy(Strategy { weighting: false, path_compression: false });
        assert_eq!((walkthrough.made(), walkthrough.now().height()), (&chain[..], 3));
        assert_eq!(walkthrough.now().event.finds()[0].path, [0, 1, 2, 3]);
    }

    #[test]
    fn accesses_are_counted() {
        let mut walkthrough = Walkthrough::new(&drawn("XX", Edges::Dead));
        walkthrough.go_to(Walkthrough::END);
        // union(0, 1): 1 + 1 + 4. union(1, 0): 2 + 1. The second pass: 1 + 2.
        assert_eq!(walkthrough.now().accesses, 12);
    }

    proptest! {
        #![proptest_config(seeded(40))]

        #[test]
        fn every_setting_ends_at_the_count_and_steps_back_exactly(board in boards_of(&[1, 2, 5, 7], &[1, 3, 6])) {
            for switches in 0..8 {
                let mut walkthrough = Walkthrough::new(&board);
                walkthrough.set_strategy(Strategy { weighting: switches & 1 != 0, path_compression: switches & 2 != 0 });
                walkthrough.skips_idle_unions = switches & 4 != 0;
                let mut earlier = Vec::new();
                while walkthrough.now().event != Event::Done {
                    earlier.push(walkthrough.now().clone());
                    walkthrough.forward();
                }
                prop_assert_eq!(Ok(walkthrough.now().roots.len()), count_communities(&board, &unwatched));
                for (id, standing) in walkthrough.now().standings().into_iter().enumerate() {
                    let path: Vec<usize> = walkthrough.now().path_to_root(id).collect();
                    prop_assert_eq!((standing.root, standing.depth), (path[path.len() - 1], path.len() - 1));
                }
                for snapshot in earlier.iter().rev() {
                    walkthrough.back();
                    prop_assert_eq!(walkthrough.now(), snapshot);
                }
            }
        }
    }
}
