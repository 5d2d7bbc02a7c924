//! Watch It Run, on the recordings of `fake_trace.rs`. The default board has live cells at ids 6, 8, 12, 17 and 18.

use super::my_code::{attached, save_by_rename};
use super::*;
use crate::picture::painted::{Touch, TouchKind};

impl Window {
    fn touches(&self) -> Vec<Touch> {
        self.document().watch().shown().unwrap().view.touches.on_board.clone()
    }

    /// The names of the variables that are marked as just changed.
    fn changed(&self) -> Vec<String> {
        let view = &self.document().watch().shown().unwrap().view;
        view.locals.iter().filter(|variable| variable.has_changed).map(|variable| variable.name.clone()).collect()
    }
}

#[test]
fn right_code_is_stepped_forward_over_and_back_with_its_variables() {
    let (mut window, _folder) = attached("Right");
    window.key(Key::J).expect("press one of the six buttons");
    window.press("Is Alive").press("Watch It Run").expect("Step 1 of 63").expect("Line 1: class GameOfLife");
    let place = window.board_rect();
    window
        .press("Step")
        .expect("Line 2: for (int id")
        .expect("id = 0")
        .expect("id is 0")
        .expect("The condition is true");
    assert_eq!(window.changed(), ["count", "id"]);
    window.key(Key::ArrowRight).expect("This line reads (0,\u{a0}0).").expect("grid = the board");
    assert_eq!(window.touches(), [Touch { kind: TouchKind::Read, row: 0, col: Some(0) }]);

    window
        .click((1, 1))
        .expect("Step 15 of")
        .expect("id = 6")
        .key(Key::ArrowRight)
        .expect("Line 4: count = more(count);");
    window.key(Key::ArrowRight).expect("more()").expect("n = 0").expect_no("id = 6").press("Back").press("Step Over");
    window.expect("Step 18 of").expect("count = 1").key(Key::ArrowUp).expect("Step 16 of").expect("count = 0");
    window.key(Key::End).expect("the answer is right").expect("count = 5").key(Key::Home).expect("Step 1 of");
    assert_eq!(window.board_rect(), place);
    assert_eq!(window.workspace().state().generation, 0);
    window.key(Key::Escape).expect("Your code agrees.").click((1, 1)).expect("(1, 1) is alive");
}

#[test]
fn a_click_on_a_line_goes_to_its_next_run_or_says_that_there_is_none() {
    let (mut window, _folder) = attached("Right");
    window.press("Is Alive").key(Key::J);
    let middle_of = |window: &Window, text| window.0.get_by_label_contains(text).rect().center();
    window.click_at(middle_of(&window, "4 | count = more")).expect("Step 16 of").expect("id = 6");
    window.click_at(middle_of(&window, "Line 4: ")).expect("id = 8");
    window.click_at(middle_of(&window, "6 | count++")).expect("Line 6 has no step").expect("id = 8");
    let lines = &window.document().watch().shown().unwrap().recording.listing.lines;
    use crate::document::Runs::{Never, Times};
    assert_eq!([2, 3, 5].map(|index| lines[index].runs), [Times(25), Times(5), Never]);
}

#[test]
fn the_current_line_is_brought_into_view_in_a_low_window() {
    let (mut window, _folder) = attached("Right");
    window.press("Is Alive").key(Key::J).0.set_size(vec2(1366.0, 230.0));
    for (key, line) in [(Key::End, "Line 8: "), (Key::Home, "Line 1: "), (Key::End, "Line 8: ")] {
        let row = window.key(key).0.get_by_label_contains(line).rect();
        assert!(row.top() > 30.0 && row.bottom() < 200.0, "{line}{row:?}");
    }
}

#[test]
fn a_failure_opens_on_its_lead_with_the_index_off_the_edge() {
    let (mut window, _folder) = attached("NeighborsThrowOnTallBoards");
    window.key(Key::N).expect("Look at line 3").expect_no("square board").press("More Details").expect("square board");
    window.expect("Line 3: if (grid").expect("row 4, which is off the edge").expect("It stops here");
    assert_eq!(window.touches(), [Touch { kind: TouchKind::Read, row: 4, col: None }]);
    window.key(Key::Home).press("To Line 3").expect("off the edge").key(Key::Enter).expect("Step 3 of");
}

#[test]
fn their_unions_color_the_board_as_they_happen_and_the_buttons_ask_anew() {
    let (mut window, _folder) = attached("Right");
    window.0.set_size(vec2(1366.0, 768.0));
    window
        .settle()
        .press("Is Alive")
        .key(Key::J)
        .press("Communities")
        .key(Key::J)
        .expect("Step 1 of 73")
        .key(Key::End)
        .expect("Your forest");
    let colors = |window: &Window| {
        let board = &window.document().watch().shown().unwrap().view.board;
        [(1, 1), (2, 2), (1, 3)].map(|cell| board.colors(cell, &crate::picture::Palette::LIGHT).0)
    };
    let [first, second, third] =
        colors(window.key(Key::End).keys(Key::ArrowLeft, 10).expect("joins cell 6 at (1,\u{a0}1) with cell 12"));
    assert!(first == second && second != third);
    assert_eq!(colors(window.key(Key::End)), [first; 3]);
    window.hold_jobs().press("Next Generation").finish_jobs().expect("Step 1 of").expect("Next generation calculated.");
    window.press("Cell State").expect_no("Step Over").expect("Pick a cell");
}

#[test]
fn a_save_records_again_and_no_recording_is_shown_against_other_source() {
    let (mut window, folder) = attached("Right");
    window.press("Is Alive").key(Key::J).keys(Key::ArrowRight, 2);
    save_by_rename(window.hold_jobs(), &folder, "Right again", "This recording and its source are old");
    window.expect("Step 3 of").key(Key::ArrowRight).expect("Step 4 of");
    window.finish_jobs().expect_no("are old").expect("Step 1 of");
    save_by_rename(&mut window, &folder, "oops", "1 | oops");
    window.expect_no("Step 1 of").expect_no("class GameOfLife");
    std::fs::remove_file(folder.path().join("GameOfLife.java")).unwrap();
    window.settle().expect("GameOfLife.java is gone.");
    save_by_rename(&mut window, &folder, "Right", "Step 1 of");
}

#[test]
fn a_value_leads_to_the_step_that_made_it_and_a_printed_line_to_its_own() {
    let (mut window, _folder) = attached("Right");
    window.0.set_size(vec2(1366.0, 900.0));
    window.settle().press("Is Alive").key(Key::J).expect("Nothing up to this step.").key(Key::End);
    assert_eq!(window.texts().iter().filter(|text| *text == "one more").count(), 5);
    let count = window.0.get_by_label("count = 5").rect().center();
    window
        .click_at(count)
        .expect("Line 4: count = more(count);")
        .expect("about to make that value of count")
        .expect("count = 4")
        .expect("id = 18");
    let first = window.key(Key::End).0.get_all_by_label("one more").next().unwrap().rect().center();
    window.click_at(first).expect("Step 16 of").expect("id = 6");
    // The loop's own variable is made on the loop's line.
    window.click_at(window.0.get_by_label("id = 6").rect().center()).expect("Line 2: for (int id").expect("id = 6");
}

#[test]
fn an_endless_loop_gives_a_recording_that_says_where_it_stopped() {
    let (mut window, _folder) = attached("HangsOnFiveGenerations");
    window.key(Key::N).key(Key::J).expect("Only the first 1,000,000 steps were kept. They stop at line 2.");
    window.key(Key::End).expect("Step 1,000,000 of 1,000,000").expect("had not finished");
}

#[test]
fn a_board_too_large_to_ask_about_can_still_be_watched() {
    let (mut window, _folder) = attached("Right");
    window.open_text("x = 1, y = 1, rule = B3/S23:T500,500\no!").press("Is Alive");
    window.expect("10,000 cells").press("Watch It Run").key(Key::End).expect("count = 1");
}

#[test]
fn the_four_places_lead_to_each_other_and_the_driver_keeps_the_code_quiet() {
    let (mut window, _folder) = attached("UnionsDoNotWrap");
    let own = Window::new().board();
    window.key(Key::N).key(Key::J).press("Driver").expect_no("Step Over").press("Communities").expect_no("Your code");
    assert!(window.board() == own);
    window
        .press("Practice")
        .press("Practice")
        .expect("Question")
        .press("My Code…")
        .expect("7 of 8")
        .expect_no("Question");
    window.press("My Code…").expect("Choose File…");
}
