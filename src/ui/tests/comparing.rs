use egui::Key;

use super::*;
use crate::formats::scene::Mark;

fn compare(window: &mut Window, generation: &str) {
    window.press("File").press("Compare…").write(generation);
}

#[test]
fn a_board_from_a_file_is_marked_explained_and_its_mistake_named() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::pasted(BLINKER);
    compare(&mut window, "1");
    window.press("Choose File…").enter_path(&file_in(&folder, "mine.rle", BLINKER));
    window.expect("4 cells are wrong in generation 1.").expect("one generation too few").expect("Generation 1");
    assert_eq!(
        [(2, 3), (3, 2), (3, 3)].map(|cell| window.document().scene().look(cell).mark),
        [Some(Mark::Missing), Some(Mark::Extra), None]
    );
    window.click((2, 3)).expect("should be alive, but yours is dead").expect("dead with 3 alive neighbors. Rule 2");
    window.press("Next Generation").expect_no("wrong");
}

#[test]
fn pasted_output_with_short_lines_is_told_that_first() {
    let mut window = Window::new();
    compare(&mut window, "0");
    window
        .press("A board to paste")
        .press("Paste a saved grid")
        .send([Event::Paste("\n X X\n  X\n  XX\n".to_owned())])
        .press("Compare");
    assert!(window.document().answer().detail.starts_with("The pasted text, line 1: the line has 0 characters"));
    window.expect("matches generation 0");
}

#[test]
fn a_count_leads_to_the_grid_that_settles_it() {
    let mut window = Window::example("Community across the corners");
    compare(&mut window, "0");
    window
        .press("A community count")
        .press("Your count")
        .write("4")
        .key(Key::Enter)
        .expect("Your count is 4, but generation 0 has 1 community.");
    window
        .expect("would give this number")
        .press("Open grid-bug-count-other-edges.txt")
        .expect("Right answers")
        .expect("2 live cells,\n1 community");
}

#[test]
fn bug_finding_grids_are_under_examples() {
    Window::new()
        .press("Examples")
        .press("Find Bugs in Generations")
        .press("Updates in place")
        .expect("Catches code that changes the board")
        .expect("9 live cells");
}
