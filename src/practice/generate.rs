//! Makes the question for a number, by drawing boards until one is worth asking.
//!
//! Classes share these numbers, so nothing here may change what a number gives. New questions need new numbers.

use super::dice::Dice;
use super::{QuestionNumber, Skill};
use crate::core::{Board, Cell, Edges, Outcome, Size, UnionFind, scan};

pub(super) fn question(number: QuestionNumber) -> (Board, Vec<(Cell, Cell)>) {
    let mut dice = Dice(number.get());
    let edges = dice.pick(&[Edges::Wrap, Edges::Wrap, Edges::Dead]);
    let needs_every_rule = dice.pick(&[true, true, false]);
    loop {
        let found = match number.skill {
            Skill::NextGeneration => {
                for_next_generation(&mut dice, edges, needs_every_rule).map(|board| (board, Vec::new()))
            }
            Skill::Communities => for_communities(&mut dice, edges).map(|board| (board, Vec::new())),
            Skill::ParentArray => for_parent_array(&mut dice),
        };
        if let Some(question) = found {
            return question;
        }
    }
}

fn scatter(dice: &mut Dice, (rows, cols): (usize, usize), edges: Edges, population: usize) -> Board {
    let mut board = Board::new(Size::new(rows, cols), edges).expect("a small board is within the limits");
    while board.population() < population {
        board.set((dice.below(rows), dice.below(cols)), true);
    }
    board
}

fn for_next_generation(dice: &mut Dice, edges: Edges, needs_every_rule: bool) -> Option<Board> {
    let (size, population) = (dice.pick(&[(5, 5), (5, 6), (6, 6)]), 5 + dice.below(3));
    let board = scatter(dice, size, edges, population);
    let applies = |rule: &&Outcome| board.cells().any(|cell| board.outcome(cell) == **rule);
    let rules =
        [Outcome::Lonely, Outcome::Born, Outcome::Survives, Outcome::Overcrowded].iter().filter(applies).count();
    let next = board.next_generation();
    let edges_matter = !next.has_cells_of(&board.clone().with_edges(edges.other()).next_generation());
    let is_worth_asking = rules >= if needs_every_rule { 4 } else { 3 } && (3..=9).contains(&next.population());
    (is_worth_asking && (edges_matter || edges == Edges::Dead)).then_some(board)
}

fn for_communities(dice: &mut Dice, edges: Edges) -> Option<Board> {
    let (size, population) = (dice.pick(&[(6, 7), (7, 7), (7, 8), (8, 8)]), 11 + dice.below(6));
    let board = scatter(dice, size, edges, population);
    let count = count_joining(&board, |_| true);
    let diagonals_matter =
        count != count_joining(&board, |union| union.cell.0 == union.neighbor.0 || union.cell.1 == union.neighbor.1);
    let edges_matter = count != count_joining(&board.clone().with_edges(edges.other()), |_| true);
    ((2..=6).contains(&count) && diagonals_matter && edges_matter).then_some(board)
}

/// The communities that only these of the scan's unions would make.
fn count_joining(board: &Board, is_made: impl Fn(&scan::Union) -> bool) -> usize {
    let mut trees = UnionFind::new(board.size().cells());
    for union in scan::unions(board).filter(is_made) {
        trees.union(board.id(union.cell), board.id(union.neighbor));
    }
    trees.count() - (board.size().cells() - board.population())
}

/// Unions of live neighbors in any order, as an exam has them.
fn for_parent_array(dice: &mut Dice) -> Option<(Board, Vec<(Cell, Cell)>)> {
    let (size, population, count) = (dice.pick(&[(3, 3), (2, 5), (3, 4)]), 7 + dice.below(2), 6 + dice.below(2));
    let board = scatter(dice, size, Edges::Dead, population);
    let mut pairs: Vec<(Cell, Cell)> = scan::unions(&board).map(|union| (union.cell, union.neighbor)).collect();
    let (mut unions, mut trees) = (Vec::new(), UnionFind::new(board.size().cells()));
    let (mut idle, mut merges_whole_trees, mut has_upset) = (0, false, false);
    while unions.len() < count {
        let (p, q) = if pairs.is_empty() { return None } else { dice.pick(&pairs) };
        pairs.retain(|&pair| pair != (p, q) && pair != (q, p));
        let roots = [p, q].map(|cell| trees.find(board.id(cell)));
        let [of_p, of_q] = roots.map(|root| trees.size(root));
        if trees.union(roots[0], roots[1]) {
            merges_whole_trees |= of_p.min(of_q) > 1;
            has_upset |= of_p < of_q;
        } else {
            idle += 1;
        }
        unions.push((p, q));
    }
    (merges_whole_trees && has_upset && idle <= 1).then_some((board, unions))
}
