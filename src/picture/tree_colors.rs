//! Gives each tree of a walkthrough the color that it keeps.
//!
//! Colors go by which cells are joined, and never by which is the root. So no switch changes them.

use super::ColoredCommunities;
use super::palette::GROUP_COLORS;
use crate::core::walkthrough::Operation;
use crate::core::{Board, UnionFind};

/// A union that joined two trees. Trees are numbered as they are born, and the larger one lives on.
struct Join {
    tree: usize,
    /// `None` if the other was a single cell.
    beaten: Option<usize>,
    /// One of the joined ids.
    id: usize,
}

/// The color of the joined tree after each merge, starting with those in `kept`.
///
/// With `communities`, the calls are the whole scan, and each tree ends in the color that Communities gives it.
/// Without, a color depends on earlier calls alone, so one more call changes none.
pub(super) fn of_merges(
    board: &Board,
    operations: &[Operation],
    communities: Option<&ColoredCommunities>,
    kept: &[u8],
) -> Vec<u8> {
    let (joins, born) = joins(board, operations);
    let community_color = |id: usize| communities.and_then(|map| map.color_at(board.cell_of(id)));
    let mut colors: Vec<Option<usize>> = vec![None; born];
    let mut partners: Vec<Vec<usize>> = vec![Vec::new(); born];
    for join in joins.iter().filter(|_| communities.is_some()) {
        colors[join.tree] = community_color(join.id);
        if let Some(beaten) = join.beaten {
            colors[beaten] = None;
            partners[beaten].push(join.tree);
            partners[join.tree].push(beaten);
        }
    }
    let mut in_use = [0_usize; GROUP_COLORS.len()];
    for &color in colors.iter().flatten() {
        in_use[color] += 1;
    }
    let mut of_merges = Vec::new();
    for (index, join) in joins.iter().enumerate() {
        let color = colors[join.tree].unwrap_or_else(|| {
            // A tree that will lose must change its color then, or the merge would not show.
            let is_a_partners = |color| partners[join.tree].iter().any(|&other| colors[other] == Some(color));
            let rank = |&color: &usize| (is_a_partners(color), community_color(join.id) == Some(color), in_use[color]);
            let best = (0..GROUP_COLORS.len()).min_by_key(rank).unwrap_or(0);
            let color = kept.get(index).map_or(best, |&color| color.into());
            in_use[color] += 1;
            color
        });
        colors[join.tree] = Some(color);
        if let Some(freed) = join.beaten.and_then(|beaten| colors[beaten]) {
            in_use[freed] -= 1;
        }
        of_merges.push(color as u8);
    }
    of_merges
}

/// Also tells how many trees were born.
fn joins(board: &Board, operations: &[Operation]) -> (Vec<Join>, usize) {
    let mut forest = UnionFind::new(board.size().cells());
    let mut tree_of_root: Vec<Option<usize>> = vec![None; board.size().cells()];
    let (mut joins, mut born) = (Vec::new(), 0);
    for &operation in operations {
        let Operation::Union(first, second) = operation else { continue };
        let (first, second) = (forest.find(first), forest.find(second));
        if forest.union(first, second) {
            let (winner, loser) = if forest.parent(first) == first { (first, second) } else { (second, first) };
            let tree = *tree_of_root[winner].get_or_insert(born);
            born = born.max(tree + 1);
            joins.push(Join { tree, beaten: tree_of_root[loser], id: winner });
        }
    }
    (joins, born)
}
