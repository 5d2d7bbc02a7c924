use egui::accesskit::Toggled;

use super::*;

const SIX: [&str; 6] =
    ["Cell State", "Is Alive", "Alive Neighbors", "Next Generation", "Next N Generations", "Communities"];

#[track_caller]
fn assert_lit(window: &Window, expected: &[&str]) {
    let is_lit = |label: &&str| {
        window.0.get_by_role_and_label(Role::Button, label).accesskit_node().toggled() == Some(Toggled::True)
    };
    assert_eq!(SIX.into_iter().filter(is_lit).collect::<Vec<_>>(), expected);
}

#[test]
fn the_count_follows_a_step_an_undo_and_the_edges() {
    let mut window = Window::example("Community across the corners");
    window.press("Communities").expect("There is 1 community.").key(Key::E).expect("There are 4 communities.");
    window.key(Key::Num4).expect("There are 0 communities.");
    window.shortcut(Modifiers::COMMAND, Key::Z).expect("There are 4 communities.");
    assert_lit(&window, &["Communities"]);
}

#[test]
fn a_large_board_never_shows_the_count_of_the_one_before() {
    let mut window = Window::pasted("x = 1, y = 1, rule = B3/S23:T600,600\no!");
    window.press("Communities").expect("There is 1 community.").hold_jobs().key(Key::E).expect_no("There is");
    window.finish_jobs().expect("There is 1 community.").key(Key::Num4).expect("There are 0 communities.");
}

#[test]
fn only_the_button_whose_answer_shows_is_lit() {
    let mut window = Window::new();
    assert_lit(&window, &[]);
    assert_lit(window.press("Next Generation"), &["Next Generation"]);
    assert_lit(window.click((2, 2)), &["Cell State"]);
    for label in ["Is Alive", "Communities", "Alive Neighbors"] {
        assert_lit(window.press(label), &[label]);
    }
    assert_lit(window.click((2, 2)).press("Next Generation").expect("Cell (2, 2) has"), &["Next Generation"]);
    assert_lit(window.click((1, 2)), &["Alive Neighbors"]);
    assert_lit(window.press("Draw"), &[]);
}

#[test]
fn a_step_fades_in_and_then_rests_unless_motion_is_off() {
    let share = |window: &Window| window.0.state().motion.moment(window.workspace()).share;
    let mut window = Window::new();
    assert!((0.01..0.99).contains(&share(window.key(Key::Num4))));
    assert_eq!(share(window.settle().settle()), 1.0);
    assert_eq!(share(window.press("View").press("No Motion").key(Key::Num4)), 1.0);
}

fn frames_saved(window: &mut Window) -> usize {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.gif");
    window.press("Choose File…").enter_path(&path);
    gif::Decoder::new(std::fs::File::open(path).unwrap()).unwrap().into_iter().count()
}

#[test]
fn an_animation_is_one_whole_period_or_the_unions() {
    let mut window = Window::pasted(BLINKER);
    assert_eq!(frames_saved(window.press("File").press("Save Animation").expect("One whole period, 2 generations")), 2);
    // The start, four frames for each of two merges, the root and the count.
    assert_eq!(frames_saved(window.key(Key::H).press("File").press("Save Animation").expect("every merge")), 11);
}
