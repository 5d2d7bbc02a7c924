use egui::Key;

use super::*;
use crate::ui::paint::to_screen;

#[test]
fn the_first_screen_is_the_plain_driver() {
    let mut window = Window::new();
    window.expect("Generation 0").expect("Population 5").expect("5 rows × 5 columns").expect("Edges: wrap");
    let board = window.board_rect();
    assert!((board.width() - board.height()).abs() < 0.01 && board.height() > 300.0);
}

#[test]
fn cell_state_keeps_answering_and_blocks_nothing() {
    let mut window = Window::new();
    window
        .press("Cell State")
        .expect("Pick a cell")
        .click((2, 2))
        .expect("Cell (2, 2) is alive.")
        .click((0, 3))
        .expect("Cell (0, 3) is dead.");
    window
        .press("Next Generation")
        .expect("Next generation calculated.")
        .expect("Cell (0, 3) is dead.")
        .click((2, 2))
        .expect("Cell (2, 2) is dead.");
}

#[test]
fn alive_neighbors_counts() {
    Window::new()
        .press("Alive Neighbors")
        .click((2, 2))
        .expect("Cell (2, 2) has 4 alive neighbors.")
        .click((0, 0))
        .expect("has 1 alive neighbor.");
}

#[test]
fn is_alive_next_n_and_reset() {
    let mut window = Window::new();
    window.press("Is Alive").expect("The board is alive: 5 living cells.");
    window
        .press("Next N Generations")
        .write(" 4 ")
        .press("Submit")
        .expect("Evolved 4 generations.")
        .expect("Generation 4");
    window
        .press("Is Alive")
        .expect("The board has no living cells.")
        .press("Reset")
        .expect("Generation 0")
        .expect("Population 5")
        .expect_no("no living");
}

#[test]
fn the_n_dialog_explains_refusals_and_obeys_enter_and_escape() {
    let mut window = Window::pasted(BLINKER);
    window.press("Next N Generations").write("-3").key(Key::Enter).expect("negative");
    window
        .press("Submit")
        .write("1.5")
        .key(Key::Enter)
        .expect("not a whole number")
        .key(Key::Escape)
        .expect_no("Submit")
        .expect("Generation 0");
    for _ in 0..2 {
        window.key(Key::Num5).write("18,446,744,073,709,551,615").key(Key::Enter);
    }
    window.expect("Generation 36,893,488,147,419,103,230");
    assert_eq!(window.cells(), [(3, 2), (3, 3), (3, 4)]);
}

#[test]
fn the_keyboard_alone_asks_every_question() {
    let mut window = Window::new();
    window
        .key(Key::Num1)
        .key(Key::ArrowUp)
        .expect("Cell (2, 2) is alive.")
        .key(Key::ArrowUp)
        .key(Key::ArrowLeft)
        .expect("Cell (1, 1) is alive.");
    window
        .key(Key::Num3)
        .expect("Cell (1, 1) has 1 alive")
        .key(Key::Num2)
        .expect("5 living")
        .key(Key::Num6)
        .expect("1 community")
        .key(Key::Num4)
        .expect("Generation 1");
    window.key(Key::F1).expect("Page Down").expect("Move the selection").press("Close").expect_no("Page Down");
}

#[test]
fn a_long_job_shows_progress_answers_questions_and_cancels() {
    let mut window = Window::pasted(LARGE);
    let before = window.board();
    window
        .press("Next N Generations")
        .write("1000000000000")
        .hold_jobs()
        .press("Submit")
        .wait(|window| window.shows("Cancel"));
    window
        .press("Is Alive")
        .expect("5 living cells")
        .expect("jumps ahead")
        .press("Cancel")
        .finish_jobs()
        .expect("Generation 0");
    assert!(window.board() == before);
}

#[test]
fn the_line_that_says_computing_goes_with_its_job() {
    let mut window = Window::pasted(LARGE);
    window
        .press("Next N Generations")
        .write("1000000000000")
        .hold_jobs()
        .press("Submit")
        .expect("Computing 1,000,000,000,000");
    window.send([Event::Paste("no board".to_owned())]).finish_jobs().expect("The pasted text").expect_no("Computing");
}

#[test]
fn quick_presses_are_all_counted() {
    let mut window = Window::pasted("x = 3, y = 1, rule = B3/S23:T2000,2000\n3o!");
    let tap = |key| {
        [true, false].map(|pressed| Event::Key {
            key,
            physical_key: None,
            pressed,
            repeat: false,
            modifiers: Modifiers::NONE,
        })
    };
    window
        .hold_jobs()
        .send([Key::Num4; 5].into_iter().flat_map(tap))
        .expect("Generation 0")
        .finish_jobs()
        .expect("Generation 5");
    let mut window = Window::pasted("x = 1, y = 1, rule = B3/S23:T300,300\no!");
    window
        .hold_jobs()
        .send([Key::Num4, Key::Num6].into_iter().flat_map(tap))
        .finish_jobs()
        .expect("Generation 1")
        .expect("There are 0 communities.");
}

#[test]
fn a_click_finds_its_cell_after_zooming_at_any_display_scale() {
    for scale in [1.0, 1.5, 2.0] {
        let mut window = Window::pasted("x = 1, y = 1, rule = B3/S23:T300,300\no!");
        window.0.set_pixels_per_point(scale);
        window.settle();
        let grid = window.0.state().board.viewport.grid().unwrap();
        let (pointer, side) =
            (to_screen(grid.origin + (190.5 * grid.side, 100.5 * grid.side)), 20.0 * grid.side as f32);
        window.send([Event::PointerMoved(pointer)]).send([Event::Zoom(20.0)]).expect("Fit Board");
        window.click_at(pointer).expect("Cell (100, 190) is dead.");

        window
            .click_at(pointer + vec2(2.0 * side, -side))
            .expect("Cell (99, 192) is dead.")
            .press("Fit Board")
            .expect_no("Fit Board");
    }
}

#[test]
fn a_laptop_has_a_second_key_for_those_that_it_lacks() {
    let mut window = Window::new();
    window.keys(Key::Period, 3).key(Key::Comma).expect("Generation 2");
    window.shortcut(Modifiers::COMMAND, Key::ArrowLeft).expect("Generation 0");
    window.shortcut(Modifiers::COMMAND, Key::ArrowRight).expect("Generation 4");
    window.shortcut(Modifiers::SHIFT, Key::Questionmark).expect("Page Down or Period").expect("F5 or V");
}

#[test]
fn after_a_step_the_headline_is_that_steps_and_the_open_answer_follows_it() {
    let mut window = Window::new();
    let said = |window: &mut Window| crate::document::answer_area(window.workspace()).answer;
    let after_two = said(window.press("Is Alive").press("Next N Generations").write("2").key(Key::Enter));
    assert_eq!(
        [after_two.headline, after_two.detail],
        ["Evolved 2 generations.", "The board is alive: 3 living cells."]
    );
    assert_eq!(said(window.press("Next Generation")).headline, "Next generation calculated.");
    assert_eq!(said(window.key(Key::PageDown)).headline, "The board has no living cells.");
}

#[test]
fn on_a_projector_the_arrows_still_pick_the_cell_that_is_asked_for() {
    let mut window = Window::new();
    window.key(Key::F5).key(Key::Num1).keys(Key::ArrowRight, 2).expect("Cell (2, 3) is").expect("Generation 0");
}
