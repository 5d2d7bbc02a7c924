use egui::Key;

use super::*;
use crate::core::{Edges, Size};

fn empty() -> Window {
    let mut window = Window::new();
    window.press("New…").write("12").key(Key::Tab).write("15").press("Create").expect("12 rows × 15 columns");
    window
}

#[test]
fn new_refuses_a_size_past_the_limit_and_makes_a_random_board() {
    let mut window = Window::new();
    window.press("New…").write("70000").key(Key::Enter).expect("limit").press("Create").write("30");
    window.press("Dead outside").press("Random").press("Create").expect("30 rows × 20 columns").expect("Edges: dead");
    assert!((150..270).contains(&window.cells().len()));
}

#[test]
fn a_click_or_enter_toggles_a_cell() {
    let mut window = Window::new();
    window
        .press("Draw")
        .click((0, 0))
        .expect("Population 6")
        .click((1, 1))
        .expect("Population 5")
        .key(Key::ArrowUp)
        .key(Key::Enter)
        .expect("Population 4");
}

#[test]
fn a_fast_stroke_leaves_no_gaps_and_is_one_undo() {
    let mut window = empty();
    let [start, corner, end] = [(1, 1), (1, 13), (10, 13)].map(|cell| window.center_of(cell));
    window.send([
        Event::PointerMoved(start),
        button(start, true),
        Event::PointerMoved(corner),
        Event::PointerMoved(end),
        button(end, false),
    ]);
    let expected: Vec<Cell> = (1..=13).map(|col| (1, col)).chain((2..=10).map(|row| (row, 13))).collect();
    assert_eq!(window.cells(), expected);
    assert_eq!(window.press("Undo").cells(), []);
    assert_eq!(window.press("Redo").cells(), expected);

    let beyond = corner + vec2(2000.0, 0.0);
    window
        .send([Event::PointerMoved(start), button(start, true)])
        .send([Event::PointerMoved(beyond)])
        .send([button(beyond, false)]);
    assert_eq!(window.cells(), expected[13..], "a stroke that starts on a live cell erases");
}

#[test]
fn a_stroke_copies_no_board_and_keeps_count() {
    let store = tempfile::tempdir().unwrap();
    let mut window = Window::start(None, Some(store.path()));
    window.press("Draw");
    let start = window.center_of((1, 0));
    window.send([Event::PointerMoved(start), button(start, true)]);
    let cells = window.workspace().board().words().as_ptr();
    for (cell, population) in [((1, 2), 7), ((1, 4), 8), ((1, 0), 8)] {
        window.send([Event::PointerMoved(window.center_of(cell))]).expect(&format!("Population {population}"));
        assert_eq!(window.workspace().board().words().as_ptr(), cells);
    }
    window.send([button(start, false)]).press("Undo").expect("Population 5");
}

#[test]
fn resizing_keeps_the_cells() {
    let mut window = Window::new();
    let cells = window.cells();
    window.press("Draw").press("Resize…").write("9").key(Key::Enter).expect("9 rows × 5 columns");
    assert_eq!(window.cells(), cells);
    window.press("Resize…").write("2").key(Key::Enter).expect("3 live cells did not fit").press("Undo");
    assert_eq!(window.cells(), cells);
}

#[test]
fn random_fill_follows_its_seed_and_clear_empties() {
    let mut window = empty();
    window.press("Random Fill…").write("50%").key(Key::Tab).write("7").key(Key::Enter);
    assert_eq!(window.board(), Board::random(Size::new(12, 15), Edges::Wrap, 0.5, 7).unwrap());
    window.press("Clear").expect("Population 0");
}

#[test]
fn a_stamp_can_be_turned_and_is_never_clipped() {
    let mut window = empty();
    window.press("Glider").press("Rotate").press("Flip ↔").click((5, 5));
    assert_eq!(window.cells(), [(4, 6), (5, 4), (5, 6), (6, 5), (6, 6)]);
    window.press("Gosper's gun").click((5, 5)).expect("larger than the board").expect("Population 5");
}

#[test]
fn reset_returns_to_the_drawing_and_asks_before_going_further() {
    let mut window = Window::new();
    window.press("Draw").click((0, 0)).press("Next Generation").press("Reset").expect("Population 6");
    window
        .press("Reset")
        .expect("unsaved drawing")
        .press("Cancel")
        .expect("Population 6")
        .press("Reset")
        .press("Discard")
        .expect("Population 5");
    window.press("Next Generation").click((0, 0)).press("Reset").expect("unsaved drawing");
}

#[test]
fn a_stamp_that_does_not_fit_offers_to_enlarge_the_board() {
    let mut window = Window::new();
    window.press("Draw").press("Glider").expect_no("Enlarge").press("Pulsar").click((2, 2)).expect("larger than");
    window.press("Enlarge to 19 rows × 19 columns").expect_no("Enlarge").click((11, 11)).expect("Population 53");
}

#[test]
fn the_gun_lives_on_the_board_that_is_offered_for_it() {
    let mut window = Window::new();
    window.press("Draw").press("Clear").press("Gosper's gun").press("Enlarge to").expect("Edges: dead");
    let gun = window.click((8, 22)).board();
    let later = crate::core::advance(gun.clone(), 30_000, &crate::core::unwatched).unwrap();
    assert!(gun.population() == 36 && gun.live_cells().all(|cell| later.cell_state(cell)));
    window.key(Key::E).press("Make the Edges Dead").expect("Edges: dead");
}

#[test]
fn running_the_game_puts_the_stamp_away() {
    for key in [Key::P, Key::Num4, Key::Period] {
        let mut window = Window::pasted(BLINKER);
        window.press("Draw").press("Glider").key(Key::CloseBracket).expect("Click to stamp").key(key);
        assert!(matches!(window.workspace().mode(), crate::document::Mode::Draw(crate::document::Tool::Pencil { .. })));
    }
}
