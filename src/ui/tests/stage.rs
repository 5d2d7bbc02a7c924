//! The union-find stage.

use super::*;
use crate::picture::{Layer, Trees};

const SKETCH: &str = ".XX...\n..X.XX\n...XX.\nX....X\n";

impl Window {
    fn trees(&self) -> &Trees {
        &self.workspace().mode().show_how().expect("the stage is shown").trees
    }

    fn parent(&self, id: usize) -> usize {
        self.trees().walkthrough().now().forest.parent(id)
    }

    pub(super) fn call(&mut self, typed: &str) -> &mut Self {
        self.write(typed).key(Key::Enter)
    }
}

#[test]
fn the_walkthrough_steps_both_ways_and_ends_at_the_count() {
    let mut window = Window::example("Union-find");
    window.0.set_size(vec2(1920.0, 1080.0));
    window.settle().press("Communities").press("Show How").key(Key::PageDown).expect("Root 22 goes under root 21.");
    window
        .expect("union(1, 5, 1, 6) joins ids 21 and 22.")
        .expect("tie")
        .expect("else: smaller tree")
        .expect("for each live cell");
    assert_eq!(window.parent(22), 21);
    assert_eq!(window.key(Key::PageUp).expect("Step 0 of").parent(22), 22);
    window.press("End").expect("There are 2 communities.").expect("[21, 139]").expect("The forest");
    window.expect("258 unions, 49 merges, 2 trees. With weighting: height 1,");
    window.key(Key::W).expect("There are 2 communities.").expect("Without weighting: height 32,");
    window
        .press("Path compression")
        .press("Skip idle unions")
        .press("Start")
        .press("Step")
        .expect("second root always wins");
}

#[test]
fn the_walkthrough_plays_to_its_end_and_real_trees_merge_in_the_w() {
    let mut window = Window::example("W shape");
    window.key(Key::H).press("Skip idle unions").keys(Key::CloseBracket, 4);
    window
        .press("Play")
        .wait(|window| window.shows("There is 1 community."))
        .settle()
        .expect("Play")
        .expect("height 2");
}

#[test]
fn a_screen_is_walked_through_and_a_far_larger_board_still_gets_its_count() {
    let mut window = Window::pasted("3o!");
    window
        .press("Communities")
        .press("Show How")
        .key(Key::PageDown)
        .expect("union(11, 38, 11, 39) joins ids 918 and 919.");
    let following = window.board_rect();
    assert!(window.press("Whole Board").board_rect().aspect_ratio() > 3.0 && following.aspect_ratio() < 2.0);
    window
        .press("Edit")
        .press("Resize…")
        .write("300")
        .key(Key::Tab)
        .write("300")
        .key(Key::Enter)
        .expect_no("The forest");
    window.press("Show How").expect("too large").expect("There is 1 community.");
}

#[test]
fn two_clicks_join_one_twice_finds_and_back_undoes() {
    let mut window = Window::pasted(SKETCH);
    window.press("Communities").press("Your Own Unions").expect("0 unions, 0 merges, 9 trees.");
    window
        .click((0, 1))
        .expect("Join 1 with which cell?")
        .click((3, 5))
        .expect("union(0, 1, 3, 5) joins ids 1 and 23.");
    window.click((3, 5)).click((3, 5)).expect("The root of 23 is 1.").expect("climbs 1 link: 23 → 1.");
    window.click((0, 0)).key(Key::Escape).expect("The root of 23 is 1.");
    assert_eq!(window.press("Back").parent(23), 1);
    assert_eq!(window.shortcut(Modifiers::COMMAND, Key::Z).expect("Click two cells").parent(23), 23);
    window.click((0, 0)).click((0, 2)).expect("1 union, 1 merge").key(Key::PageDown).expect("1 union, 1 merge");
}

#[test]
fn calls_are_typed_without_a_click_and_a_bad_one_changes_nothing() {
    let mut window = Window::pasted(SKETCH);
    window
        .key(Key::Num7)
        .call("union 3 7")
        .expect("Root 7 goes under root 3.")
        .call("find(1, 1)")
        .expect("The root of 7 is 3.");
    window.call("union 3 24").expect("There is no id 24.").expect("1 union,").key(Key::Escape).expect("The forest");
    window.call("union 1 2, union 2 7").expect_no("no id 24").expect("3 unions,");
}

#[test]
fn a_question_from_the_room_goes_on_from_the_scan_which_keeps_its_place() {
    let mut window = Window::example("Union-find");
    window
        .key(Key::H)
        .key(Key::End)
        .call("union 22 140")
        .expect("Root 21 goes under root 139.")
        .expect("34 cells against 17");
    window
        .press("Show How")
        .expect("There are 2 communities.")
        .press("Your Own Unions")
        .expect("Root 21 goes under root 139.");
}

#[test]
fn side_by_side_and_the_switches_keep_the_unions() {
    let mut window = Window::pasted(SKETCH);
    window
        .key(Key::Num7)
        .call("union 0 1; 0 2; 0 3; 0 4; find 0")
        .press("Side by Side")
        .expect("Height 1 with weighting, 4 without.");
    window.expect("With weighting: height 1, 25 array accesses. Without weighting: height 4, 23 array accesses.");
    window
        .press("Path compression")
        .expect("Height 1 with weighting, 3 without.")
        .press("Side by Side")
        .press("Weighting");
    window.expect("4 unions, 4 merges").expect("Without weighting, compressed: height 3");
}

#[test]
fn a_find_climbs_hop_by_hop_before_its_path_is_compressed() {
    let mut window = Window::pasted(SKETCH);
    window.key(Key::Num7).key(Key::W).key(Key::O).call("union 0 1; 1 2; 2 3").call("find 0");
    let drawn_parent = |window: &Window| match window.0.state().motion.moment(window.workspace()).scene.layer {
        Layer::Trees(trees) => trees.walkthrough().now().forest.parent(0),
        _ => unreachable!("the stage is shown"),
    };
    window.0.run_steps(60);
    assert_eq!((drawn_parent(&window), window.parent(0)), (1, 3));
    window.wait(|window| drawn_parent(window) == 3);
}

#[test]
fn a_union_that_does_not_lower_the_count_of_trees_says_why() {
    let mut window = Window::pasted("XX.\n...\n...\n");
    window.key(Key::Num7).call("0 1").expect_no("Dead cells").call("7 8").expect("Dead cells count once");
    window.call("0 8").expect("Root 7 goes under root 0.").expect_no("Dead cells");
}
