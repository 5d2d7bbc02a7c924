//! The stage on a projector of 1024×768.

use std::sync::Arc;

use kurbo::Rect;
use proptest::prelude::*;

use super::trees_of;
use crate::core::testing::{boards_of, handout_board, seeded};
use crate::core::union_find::Strategy;
use crate::core::walkthrough::Operation;
use crate::core::{Board, Edges, Size, Walkthrough, unwatched};
use crate::picture::forest::{Part, Pitches};
use crate::picture::stage::Setting;
use crate::picture::{ColoredCommunities, Stage, Trees};

const PROJECTOR: Setting = Setting {
    area: Rect::new(14.0, 120.0, 882.0, 590.0),
    type_size: 20.0,
    is_far: true,
    pixel: 1.0,
    under_board: kurbo::Size::new(200.0, 28.0),
    is_board_whole: false,
};

fn strategies() -> [Strategy; 4] {
    [(true, false), (false, false), (true, true), (false, true)]
        .map(|(weighting, path_compression)| Strategy { weighting, path_compression })
}

/// No node covers another or leaves its card, and what the step is about can be read in all three views.
#[track_caller]
fn assert_readable(trees: &Trees) {
    let stage = Stage::new(trees, PROJECTOR);
    let step = trees.walkthrough().step();
    for (forest, card) in stage.forests.iter().zip(&stage.cards) {
        let spots: Vec<_> = forest.layout.spots.iter().filter(|spot| !matches!(spot.part, Part::Chain(_))).collect();
        for (index, spot) in spots.iter().enumerate() {
            assert!(card.inset(-spot.pitch / 2.0).contains(spot.center), "step {step}: {spot:?} leaves {card:?}");
            let is_clear = spots[..index]
                .iter()
                .all(|other| other.center.distance(spot.center) > 0.49 * (spot.pitch + other.pitch));
            assert!(is_clear, "step {step}: {spot:?} is covered");
            let least = if trees.is_side_by_side() || trees.board().size().cells() > 1_000 { 0.55 } else { 0.8 }
                * Pitches::for_type(20.0, trees).smallest;
            assert!(spot.pitch >= least, "step {step}: {spot:?} is too small");
        }
        let linked = forest.trees.new_link().into_iter().flat_map(|link| [link.winner, link.loser]);
        for id in linked.chain(trees.asked()) {
            let spot = forest.layout.spot_of(id).unwrap_or_else(|| panic!("step {step}: {id} has no node"));
            assert_eq!(stage.id_at(spot.center), Some(id));
            assert!(stage.arrays.columns.iter().any(|&(shown, _)| shown == id), "step {step}: {id} has no entry");
        }
    }
    for id in trees.asked() {
        assert_eq!(stage.id_at(stage.grid.square(trees.board().cell_of(id)).center()), Some(id), "step {step}");
    }
}

#[test]
fn every_merge_of_the_handouts_board_and_of_a_screen_can_be_read() {
    let screen = Board::random(Size::new(24, 80), Edges::Dead, 0.2, 5).unwrap();
    for (board, stride) in [(handout_board(), 3), (screen, 41)] {
        for (strategy, is_side_by_side) in strategies().into_iter().zip([false, false, true, false]) {
            let mut trees = trees_of(board.clone());
            trees.change(|walkthrough| walkthrough.set_strategy(strategy));
            trees.set_side_by_side(is_side_by_side);
            for step in (0..trees.walkthrough().last_step() + stride).step_by(stride) {
                trees.change(|walkthrough| walkthrough.go_to(step));
                assert_readable(&trees);
            }
        }
    }
}

#[test]
fn a_large_board_follows_the_union_in_whole_cells_and_a_pointed_id_comes_into_every_view() {
    let mut trees = trees_of(Board::random(Size::new(24, 80), Edges::Dead, 0.4, 5).unwrap());
    trees.change(|walkthrough| walkthrough.go_to(1_500));
    let mut stage = Stage::new(&trees, PROJECTOR);
    let across = stage.grid.visible().width() / stage.grid.side;
    assert!(stage.grid.side > 40.0 && (across - across.round()).abs() < 0.05);
    let far = trees.members()[0];
    assert!(stage.forests[0].layout.spot_of(far).is_none());
    stage.reveal(far);
    assert!(stage.forests[0].layout.spot_of(far).is_some() && stage.arrays.columns[0].0 == far);
    assert!(stage.grid.visible().contains(stage.grid.square(trees.board().cell_of(far)).center()));
}

#[test]
fn a_fold_and_a_chain_tell_what_they_hide() {
    let board = Arc::new(Board::new(Size::new(20, 20), Edges::Dead).unwrap());
    let parts = |strategy: Strategy| {
        let unions: Vec<Operation> = (1..400).map(|id| Operation::Union(0, id)).collect();
        let trees = Trees::new(Arc::clone(&board), Walkthrough::own(board.size(), &unions, strategy));
        let stage = Stage::new(&trees, PROJECTOR);
        stage.forests[0].layout.spots.iter().map(|spot| spot.part).collect::<Vec<_>>()
    };
    let star = parts(strategies()[0]);
    assert_eq!(star.iter().map(|&part| if let Part::Fold(nodes) = part { nodes } else { 1 }).sum::<usize>(), 400);
    let chain = parts(strategies()[1]);
    assert_eq!(chain.iter().map(|&part| if let Part::Chain(links) = part { links - 1 } else { 1 }).sum::<usize>(), 400);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_tree_has_one_color_in_every_view(board in boards_of(&[7, 12], &[10, 16]), step in 0..300_usize) {
        let map = ColoredCommunities::of(&board, &unwatched).unwrap();
        let mut trees = trees_of(board.clone());
        let colors = |trees: &Trees| board.cells().map(|cell| trees.color(board.id(cell))).collect::<Vec<_>>();
        trees.change(|walkthrough| walkthrough.go_to(step.min(walkthrough.last_step() - 1 - board.population())));
        let weighted = colors(&trees);
        prop_assert_eq!(&colors(&trees.followed_by(&[Operation::Find(0)])), &weighted);
        for strategy in strategies() {
            trees.change(|walkthrough| walkthrough.set_strategy(strategy));
            prop_assert_eq!(&colors(&trees), &weighted);
        }
        trees.change(|walkthrough| walkthrough.go_to(Walkthrough::END));
        prop_assert_eq!(colors(&trees), board.cells().map(|cell| map.color_at(cell)).collect::<Vec<_>>());
    }

    #[test]
    fn a_merge_of_two_trees_is_a_recoloring(board in boards_of(&[7, 12], &[10, 16])) {
        let mut trees = trees_of(board);
        trees.change(|walkthrough| walkthrough.skips_idle_unions = true);
        for merge in trees.walkthrough().merges().to_vec() {
            let [winner, loser] = [merge.winner, merge.loser].map(|id| trees.color(id));
            trees.change(Walkthrough::forward);
            prop_assert!(winner.is_none() || winner != loser && trees.color(merge.loser) == winner);
        }
    }

    #[test]
    fn any_own_unions_can_be_read(pairs in prop::collection::vec((0..100_usize, 0..100_usize), 1..90), switches in 0..8_usize) {
        let board = Arc::new(Board::random(Size::new(10, 10), Edges::Wrap, 0.3, 1).unwrap());
        let unions: Vec<Operation> = pairs.into_iter().map(|(first, second)| Operation::Union(first, second)).collect();
        let mut trees = Trees::new(Arc::clone(&board), Walkthrough::own(board.size(), &unions, strategies()[switches % 4]));
        trees.set_side_by_side(switches >= 4);
        assert_readable(&trees);
    }
}
