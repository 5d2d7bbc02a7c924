use egui::Key;

use super::*;
use crate::core::Edges;
use crate::picture::{Fill, Mark};

#[test]
fn each_rule_is_named_as_in_the_handout() {
    for (example, reason) in [
        ("Rule 1", "loneliness: a live"),
        ("Rule 2", "reproduction: a dead"),
        ("Rule 3", "survival: a live"),
        ("Rule 4", "overpopulation: a live"),
    ] {
        Window::example(example).expect(&format!("{example}, {reason}"));
    }
}

#[test]
fn overlays_show_counts_births_and_deaths() {
    let mut window = Window::new();
    window.press("Alive Neighbors").press("Neighbor Counts").press("Births and Deaths");
    let looks = [(2, 2), (1, 2), (3, 2)]
        .map(|cell| window.workspace().screen().scene().look(cell))
        .map(|look| (look.number, look.mark));
    assert_eq!(looks, [(Some(4), Some(Mark::Death)), (Some(3), Some(Mark::Birth)), (Some(2), None)]);
}

#[test]
fn neighbors_light_up_across_an_edge_until_the_edges_are_switched() {
    let mut window = Window::example("Community across the corners");
    window.press("Alive Neighbors").click((0, 0)).expect("has 3 alive");
    let far_corner = |window: &Window| window.workspace().screen().scene().look((6, 6));
    assert!(far_corner(&window).outlined && far_corner(&window).mark == Some(Mark::Counted));
    window.press("Edges: wrap").expect("Edges: dead").expect("has 0 alive");
    assert!(!far_corner(&window).outlined);
    assert_eq!(window.shortcut(Modifiers::COMMAND, Key::Z).board().edges(), Edges::Wrap);
}

#[test]
fn a_community_has_a_color_a_number_a_size_and_a_root() {
    let mut window = Window::example("Union-find");
    window
        .press("Communities")
        .expect("There are 2 communities.")
        .click((9, 9))
        .expect("community 2 of 2")
        .expect("34 cells. Its root is 139");
    let look = window.workspace().screen().scene().look((1, 5));
    assert_eq!((look.fill, look.number), (Fill::Group(0), Some(1)));
}

#[test]
fn the_status_names_the_end_and_keeps_its_earliest_start() {
    Window::new().expect("Dies out at generation 4");
    Window::example("State 2").expect("Stable from generation 2");
    let mut window = Window::example("State 3");
    window.key(Key::Num5).write("1000000").key(Key::Enter).expect("Repeats every 2 generations from generation 9");
    Window::pasted("x = 3, y = 3, rule = B3/S23:T37,31\nbo$2bo$3o!")
        .expect("Repeats every 4588 generations from generation 0");
    Window::pasted("x = 3, y = 1, rule = B3/S23:T2000,2000\n3o!").press("Find How It Ends").expect("Repeats every 2");
}

#[test]
fn stepping_back_and_the_timeline_restore_earlier_generations() {
    let mut window = Window::example("Glider");
    let start = window.board();
    window
        .key(Key::Num5)
        .write("4000")
        .key(Key::Enter)
        .key(Key::PageUp)
        .expect("Generation 3999")
        .expect("Population plot")
        .key(Key::PageDown);
    assert_eq!(window.board(), start);
    window
        .key(Key::Home)
        .expect("Generation 0")
        .key(Key::Num5)
        .write("8")
        .key(Key::Enter)
        .shortcut(Modifiers::COMMAND, Key::Z)
        .expect("Generation 0");
    let slider = window.0.get_by_label("Timeline").rect();
    window.click_at(slider.center()).expect("Generation 5");
}

#[test]
fn play_runs_until_paused() {
    let mut window = Window::pasted(BLINKER);
    window
        .key(Key::CloseBracket)
        .key(Key::P)
        .wait(|window| window.workspace().state().generation >= 3)
        .press("Pause")
        .expect("Paused.");
    assert!(!window.workspace().playback.is_playing());
}

#[test]
fn play_stops_on_an_empty_board() {
    let mut window = Window::new();
    window.key(Key::CloseBracket).key(Key::P).wait(|window| window.shows("no living cells")).expect("Generation 4");
    assert!(!window.workspace().playback.is_playing());
}

#[test]
fn a_tap_within_one_frame_moves_the_timeline() {
    for control in ["Timeline", "Population plot"] {
        let mut window = Window::example("Glider");
        window.key(Key::Num5).write("10").key(Key::Enter);
        let middle = window.0.get_by_label(control).rect().center();
        window
            .send([Event::PointerMoved(middle)])
            .send([button(middle, true), button(middle, false)])
            .expect("Generation 5");
    }
}

#[test]
fn a_menu_works_and_closes_from_the_keyboard() {
    let mut window = Window::new();
    window.keys(Key::Tab, 4);
    window
        .key(Key::Enter)
        .key(Key::ArrowDown)
        .key(Key::Enter)
        .expect("The rules")
        .expect_no("State 2")
        .key(Key::Num4)
        .expect("Generation 1");
}

#[test]
fn the_top_speed_skips_generations_but_stops_where_life_ends() {
    let mut window = Window::pasted(BLINKER);
    window.keys(Key::CloseBracket, 4);
    assert_eq!(window.workspace().playback.speed(), 60.0);
    window.key(Key::CloseBracket).key(Key::P).expect("top speed");
    window.wait(|window| window.workspace().state().generation > 20_000).key(Key::P).expect("Population 3");
    assert!(window.workspace().screen().history().timeline().0.len() < 50);
    assert_eq!(window.key(Key::OpenBracket).document().workspace().playback.speed(), 60.0);

    let mut window = Window::new();
    window.keys(Key::CloseBracket, 5).key(Key::P).wait(|window| !window.workspace().playback.is_playing());
    assert_eq!(window.workspace().state().generation, 4);
}

#[test]
fn end_goes_to_where_the_fate_begins_and_then_to_the_timelines_end() {
    let generation_after = |window: &mut Window, key| window.key(key).document().workspace().state().generation;
    let mut window = Window::new();
    assert_eq!(generation_after(&mut window, Key::End), 4);
    window.keys(Key::PageDown, 2);
    assert_eq!([Key::Home, Key::End, Key::End].map(|key| generation_after(&mut window, key)), [0, 4, 6]);

    let mut window = Window::pasted(BLINKER);
    window.keys(Key::PageDown, 3).key(Key::PageUp);
    assert_eq!(generation_after(&mut window, Key::End), 3, "it repeats from the start");
    window.expect("The timeline ends here. Repeats every 2 generations from generation 0.");
    Window::pasted(LARGE).key(Key::End).expect("Find How It Ends looks further.");
}

#[test]
fn the_plot_spaces_the_boards_by_generation() {
    let mut window = Window::pasted(BLINKER);
    window.0.set_size(vec2(1366.0, 768.0));
    window.keys(Key::PageDown, 4).key(Key::Num5).write("1000000").key(Key::Enter).expect("Generation 1,000,004");
    let plot = window.0.get_by_label("Population plot").rect();
    for (share, generation) in [(0.4, 4), (0.6, 1_000_004)] {
        assert_eq!(
            window.click_at(plot.lerp_inside(vec2(share, 0.5))).document().workspace().state().generation,
            generation
        );
    }
}

#[test]
fn history_says_when_it_has_dropped_something() {
    let mut window = Window::pasted(LARGE);
    window.keys(Key::PageDown, 14);
    window.expect_no("dropped");
    window.keys(Key::PageDown, 3);
    window.expect("dropped").press("Reset").expect("Generation 0").expect("Population 5");
}

#[test]
fn presenting_enlarges_everything_until_escape() {
    let mut window = Window::new();
    window.0.set_size(vec2(1024.0, 768.0));
    window.key(Key::F5);
    assert!(window.0.ctx.zoom_factor() > 1.1);
    window.key(Key::PageDown).expect("Generation 1").key(Key::Escape);
    assert_eq!(window.0.ctx.zoom_factor(), 1.0);
}
