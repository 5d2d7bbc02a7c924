use super::*;
use crate::ui::app::PRESENTING_SIZE;

type Visit = (&'static str, fn(&mut Window) -> &mut Window);

/// Goes through every mode and dialog, and calls `see` in each.
fn tour(window: &mut Window, mut see: impl FnMut(&Window, &str)) {
    let steps: [Visit; 18] = [
        ("Cell State", |window| window.key(Key::Num1).click((5, 5))),
        ("Is Alive", |window| window.key(Key::Num2)),
        ("Alive Neighbors", |window| window.key(Key::Num3).key(Key::B)),
        ("a step", |window| window.key(Key::Num4)),
        ("dead edges", |window| window.key(Key::Home).key(Key::E)),
        ("Communities", |window| window.key(Key::Num6)),
        ("Show How", |window| window.key(Key::H).key(Key::PageDown)),
        ("no weighting", |window| window.key(Key::W).key(Key::End)),
        ("Side by Side", |window| window.key(Key::B)),
        ("Your Own Unions", |window| window.press("Your Own Unions").key(Key::B).call("union 0 255")),
        ("an error", |window| window.send([Event::Paste("no board".to_owned())])),
        ("Draw", |window| window.key(Key::Escape).key(Key::D)),
        ("Next N", |window| window.key(Key::Num5)),
        ("the keys", |window| window.key(Key::Escape).key(Key::F1)),
        ("New", |window| window.key(Key::Escape).shortcut(Modifiers::COMMAND, Key::N)),
        ("the Compare dialog", |window| window.key(Key::Escape).shortcut(Modifiers::COMMAND, Key::K).write("0")),
        ("a comparison", |window| {
            window.press("A community count").write("9").key(Key::Enter).expect("Your count is 9")
        }),
        ("a long job", |window| window.key(Key::Num5).write("99999999").hold_jobs().key(Key::Enter).settle().settle()),
    ];
    for (name, step) in steps {
        see(step(window), name);
    }
}

fn sized(width: f32, height: f32) -> Window {
    let mut window = Window::example("Union-find");
    window.0.set_size(vec2(width, height));
    window.settle();
    window
}

#[test]
fn the_board_is_in_the_same_place_in_every_mode() {
    for (width, height) in [(800.0, 600.0), (1366.0, 768.0), (1920.0, 1080.0)] {
        let mut window = sized(width, height);
        let first = window.board_rect();
        tour(&mut window, |window, name| {
            // The stage is a screen of its own.
            assert!(window.board_rect() == first || window.shows("The forest"), "{name} at {width}")
        });
    }
}

#[test]
fn no_widget_leaves_a_small_window() {
    tour(&mut sized(800.0, 600.0), |window, name| {
        let inside = window.0.ctx.content_rect().expand(0.5);
        for node in window.0.query_all_by(|node| node.bounding_box().is_some() && node.role() != Role::TextRun) {
            let text = node.accesskit_node().label().or(node.accesskit_node().value());
            assert!(inside.contains_rect(node.rect()), "{name}: {text:?} is at {:?}", node.rect());
        }
    });
}

#[test]
fn the_top_line_has_menus_then_places_then_actions_and_none_overlap_in_a_small_window() {
    let window = sized(780.0, 540.0);
    let labels = ["Help", "Driver", "Lesson", "Practice", "My Code…", "Open…", "Save Grid"];
    let places = labels.map(|label| window.0.get_by_label(label).rect());
    assert!(
        places.windows(2).all(|pair| pair[0].right() <= pair[1].left() + 0.5) && places[6].right() <= 780.0,
        "{places:?}"
    );
}

#[test]
fn a_tiny_board_stops_growing_unless_it_is_presented() {
    let mut window = Window::pasted("x = 1, y = 1, rule = B3/S23:T3,3\no!");
    assert!(window.board_rect().height() < 300.0);
    assert!(window.key(Key::F5).board_rect().height() > 400.0);
}

#[test]
fn presenting_gives_a_square_board_most_of_the_height() {
    for (width, height, least) in [(1920.0, 1080.0, 0.8), (1024.0, 768.0, 0.8)] {
        let mut window = sized(width, height);
        let zoom = window.key(Key::F5).0.ctx.zoom_factor();
        // A real screen keeps its size in pixels, where the harness keeps it in points.
        window.0.set_size(vec2(width, height) / (vec2(width, height) / PRESENTING_SIZE).min_elem());
        let share = window.settle().settle().board_rect().height() / window.0.ctx.content_rect().height();
        assert!(zoom > 1.0 && share >= least, "{share} at {width}");
    }
}

#[test]
fn the_wheel_keeps_the_cell_under_the_pointer() {
    let mut window = sized(1366.0, 768.0);
    let pointer = window.center_of((3, 13));
    for _ in 0..4 {
        let (unit, phase, source) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move, egui::MouseWheelSource::Wheel);
        window.send([
            Event::PointerMoved(pointer),
            Event::MouseWheel { unit, delta: vec2(0.0, 1.0), phase, source, modifiers: Modifiers::NONE },
        ]);
        window.settle().settle().expect("Fit Board").click_at(pointer).expect("Cell (3, 13) is");
    }
}

#[test]
fn presenting_shows_only_the_board_and_one_line_until_the_controls_are_asked_for() {
    let mut window = Window::new();
    assert_eq!(window.key(Key::F5).texts(), ["Controls", "Generation 0   Edges: wrap", "Default board", "Board"]);
    let board = window.key(Key::Num3).click((2, 2)).expect("Cell (2, 2) has 4 alive neighbors.").board_rect();
    window.send([Event::Paste("no board".to_owned())]).expect("The pasted text").press("Dismiss");
    assert_eq!(window.board_rect(), board);
    window.press("Controls").expect("Examples").key(Key::Num9).expect_no("Examples").key(Key::Q).expect("Check");
}
