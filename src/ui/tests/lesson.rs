use super::*;
use crate::document::answer_area;
use crate::lesson::Lesson;
use crate::picture::scene::Look;

/// What the class sees, once anything that plays has ended.
#[derive(Debug, PartialEq)]
struct Sight {
    texts: Vec<String>,
    cells: Vec<Look>,
}

fn screen(window: &mut Window) -> Sight {
    window.wait(|window| !window.workspace().playback.is_playing()).settle();
    let scene = window.workspace().screen().scene();
    let cells = scene.board.cells().map(|cell| scene.look(cell)).collect();
    Sight { texts: window.texts(), cells }
}

fn headline(window: &Window) -> String {
    answer_area(window.workspace()).answer.headline
}

#[test]
fn the_lesson_asks_then_answers_and_goes_back_through_the_same_screens() {
    let mut window = Window::new();
    window.press("Lesson");
    let (mut screens, mut answers) = (Vec::new(), Vec::new());
    for stop in &Lesson::ours().stops {
        window.expect(&stop.wording.title).expect(&stop.subject.in_words().unwrap());
        for giveaway in ["Dies out at", "Stable from", "Repeats every", "Population plot", "Who touches whom"] {
            window.expect_no(giveaway);
        }
        screens.push(screen(&mut window));
        answers.push(headline(window.key(Key::PageDown)));
        screens.push(screen(&mut window));
        window.key(Key::PageDown);
    }
    assert!(screens.len() < 100);
    assert_eq!(answers, ANSWERS);
    for (index, expected) in screens.into_iter().enumerate().rev() {
        assert_eq!(screen(&mut window), expected, "press {index}");
        window.key(Key::PageUp);
    }
}

const ANSWERS: [&str; 29] = [
    "Cell (2, 2) has 4 alive neighbors.",
    "No, it dies.",
    "Yes, it comes alive.",
    "Yes, it lives on.",
    "No, it dies.",
    "2 cells will be born, and 3 will die.",
    "4 cells are alive.",
    "Cell (0, 0) has 3 alive neighbors.",
    "Cell (0, 0) has 0 alive neighbors.",
    "Repeats every 40 generations from generation 0.",
    "Dies out at generation 3.",
    "Stable from generation 2.",
    "Repeats every 2 generations from generation 9.",
    "12 cells are alive.",
    "There is 1 community.",
    "There is 1 community.",
    "There are 4 communities.",
    "There are 2 communities.",
    "Its id is 21.",
    "Root 22 goes under root 21.",
    "Already in one tree.",
    "Root 153 goes under root 139.",
    "2 trees are left at the end.",
    "Root 24 goes under root 11.",
    "Root 17 goes under root 11.",
    "It collects 3, but the answer is 1.",
    "Its height is 1.",
    "Height 1 with weighting, 32 without.",
    "Its height is 1.",
];

#[test]
fn every_clicker_key_moves_and_every_part_can_be_jumped_to() {
    let mut window = Window::new();
    window.key(Key::G).key(Key::Space).key(Key::ArrowRight).key(Key::ArrowDown).expect("No, it dies.");
    window.key(Key::ArrowLeft).key(Key::ArrowUp).expect("has 4 alive neighbors").press("Next Question");
    window.expect("Stop 2 of").press("Show the Answer").expect("No, it dies.").press("Go Back").expect_no("No, it");
    window.press("Part: The rules").press("    5. Can a cell").expect("Stop 5 of");
    window.press("Part: The rules").press("The W").expect("Stop 24 of").expect("The forest");
}

#[test]
fn the_lecturer_can_click_around_and_go_on_and_the_open_board_comes_back() {
    let mut window = Window::example("Glider");
    let drawn = window.press("Draw").click((7, 7)).board();
    window.press("Lesson").keys(Key::PageDown, 2).press("Communities").expect("There is 1 community.");
    window.press("Next Generation").key(Key::E).key(Key::C).key(Key::PageDown);
    window.expect("be alive in the next generation?").key(Key::PageDown).expect("No, it dies.");
    window.expect("Generation 0").expect("Edges: wrap").press("Examples").press("W shape").expect("7 rows");
    window.key(Key::D).click((0, 0)).key(Key::PageDown).expect("This time it starts dead.");
    window.press("End Lesson").expect("Save your drawing first?").press("Discard").expect("Not saved: ");
    assert!(window.board() == drawn && window.workspace().topic().lesson().is_none());
}

#[test]
fn a_presented_lesson_drops_the_bars_and_shows_a_cells_fate_on_the_board() {
    use crate::picture::Fill::{Alive, Dead};
    let mut window = Window::new();
    window
        .key(Key::G)
        .key(Key::F5)
        .expect_no("Examples")
        .expect_no("Timeline")
        .expect_no("Cell State")
        .key(Key::PageDown);
    for (headline, before, after) in [("No, it dies.", Alive, Dead), ("Yes, it comes alive.", Dead, Alive)] {
        window.key(Key::PageDown).expect("be alive in the next generation?");
        assert_eq!(window.workspace().screen().scene().fill((2, 2)), before);
        assert_eq!(window.key(Key::PageDown).expect(headline).workspace().screen().scene().fill((2, 2)), after);
    }
    window.key(Key::F5).expect("Examples");
}

const OWN: &str = "## Welcome\n\n## Corners\n- Board: grid-corner.txt\n- Ask: communities\n\n> They touch.\n\n## Last\n- Ask: is alive\n";

#[test]
fn a_lecturers_file_opens_in_lesson_and_keeps_its_place_over_a_visit_and_a_save() {
    let folder = tempfile::tempdir().unwrap();
    let file = file_in(&folder, "week.md", OWN);
    let mut window = Window::start(Some(&file), None);
    window.expect("Welcome").keys(Key::PageDown, 2).expect("They touch.");
    window
        .press("Driver")
        .expect_no("They touch.")
        .expect("5 rows")
        .press("Lesson")
        .expect("They touch.")
        .expect("Stop 2 of 3");
    std::fs::write(&file, format!("## New\n{}", OWN.replace("They touch.", "They wrap."))).unwrap();
    window.settle().expect("They wrap.").expect("Stop 3 of 4");
    std::fs::write(&file, OWN.replace("is alive", "is alvie")).unwrap();
    window.settle().expect("week.md, line 10").expect("They wrap.").key(Key::PageDown).expect("Is any cell alive?");
    std::fs::write(&file, OWN).unwrap();
    window.settle().expect("Stop 3 of 3").press("Examples").press("The Built-in Lesson").expect("Stop 1 of 29");
}

#[test]
fn a_lesson_with_a_fault_leaves_the_board_alone() {
    let folder = tempfile::tempdir().unwrap();
    let file = file_in(&folder, "week.md", &OWN.replace("grid-corner", "gone"));
    Window::new().press("Open…").enter_path(&file).expect("week.md, line 4").expect("gone.txt").expect("Default board");
}

#[test]
fn a_lesson_is_prepared_by_clicking_and_each_answer_is_the_screen_that_was_added() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.md");
    let mut window = Window::new();
    window
        .press("Draw")
        .click((0, 0))
        .press("Alive Neighbors")
        .click((4, 4))
        .press("Add to Lesson")
        .press("New Lesson…");
    window
        .enter_path(&file.with_extension(""))
        .write("Corners")
        .press("Add")
        .expect("Added stop 1 to mine.md.")
        .expect_no("Not saved");
    // The lecturer's editor has saved the file since.
    std::fs::write(&file, format!("# Mine\n{}", std::fs::read_to_string(&file).unwrap())).unwrap();
    let mut headlines = vec!["Cell (4, 4) has 2 alive neighbors.".to_owned()];
    let steps: [fn(&mut Window) -> &mut Window; 4] = [
        |window| window.key(Key::Num6),
        |window| window.key(Key::H).keys(Key::PageDown, 3),
        |window| window.press("Your Own Unions").call("union 3 7; 8 9; 9 7"),
        |window| window.key(Key::B),
    ];
    for step in steps {
        headlines.push(headline(step(&mut window)));
        window.press("Add to Lesson").key(Key::Enter).expect("Added stop");
    }
    window
        .press("Is Alive")
        .press("Add to Lesson")
        .key(Key::Tab)
        .write("endign")
        .key(Key::Enter)
        .expect("The nearest is \"ending\"");
    window.key(Key::Escape).press("Lesson").expect("Corners").expect("Part: Mine").expect("Stop 1 of 5");
    for expected in headlines {
        assert_eq!(headline(window.key(Key::PageDown)), expected);
        window.key(Key::PageDown);
    }
}

#[test]
fn the_lesson_goes_on_after_a_question_on_the_stage() {
    let mut window = Window::new();
    window
        .key(Key::G)
        .press("Part: The rules")
        .press("The W")
        .key(Key::PageDown)
        .call("union 0 17")
        .expect("Root 0 goes under root 17.");
    window
        .write("f")
        .key(Key::PageDown)
        .expect("The last two trees meet")
        .key(Key::Space)
        .expect("Root 17 goes under root 11.");
}

#[test]
fn a_switch_leaves_the_question_standing_and_two_clicks_join_at_any_stop_on_the_stage() {
    let mut window = Window::new();
    window
        .key(Key::G)
        .press("Part: The rules")
        .press("The W")
        .key(Key::F5)
        .key(Key::W)
        .expect("What happens when union(3, 4, 4, 3)");
    window.key(Key::Z).click((0, 3)).click((0, 7)).expect("Root 3 goes under root 7.");
    window.call("join 0 and 1").expect("Root 0 goes under root 1.").call("1 7").expect("Root 1 goes under root 7.");
    window.press("Back to the Lesson").expect("What happens when union(3, 4, 4, 3)");
    window.press("Show the Answer").expect("Root 24 goes under root 11.").press("Controls").expect("Stop 24 of");
}

#[test]
fn the_clicker_goes_on_from_a_drawing_or_a_forest_and_comes_back_to_each() {
    let folder = tempfile::tempdir().unwrap();
    let file = file_in(&folder, "week.md", OWN);
    let mut window = Window::start(Some(&file), None);
    let first = window.key(Key::PageDown).key(Key::D).click((2, 1)).board();
    let second = window.key(Key::PageDown).expect("How many communities").key(Key::D).click((2, 3)).board();
    window.keys(Key::PageDown, 2).expect("They touch.").key(Key::Num7).call("union 3 7");
    // A stop is put in above them all.
    std::fs::write(&file, format!("## New\n{OWN}")).unwrap();
    window.settle().expect("Root 7 goes under root 3.");
    window.key(Key::PageDown).expect("Stop 4 of 4").key(Key::PageUp).expect("Root 7 goes under root 3.");
    window.key(Key::PageUp).expect("They touch.").key(Key::PageUp).expect("How many communities");
    assert!(window.key(Key::ArrowLeft).board() == second && window.key(Key::ArrowLeft).board() == first);
    window.expect("The board that you drew.").key(Key::ArrowLeft).expect("Welcome").keys(Key::PageDown, 2);
    window.press("End Lesson").expect("the one at stop 3").press("Cancel").expect("They touch.");
    window.press("End Lesson").expect("There are 2 drawings").press("Save…").enter_path(&folder.path().join("a.rle"));
    window.expect("Save your drawing first?").press("Save…").enter_path(&folder.path().join("b.rle"));
    window.expect("Default board");
    for (name, board) in [("a.rle", first), ("b.rle", second)] {
        assert!(Window::start(Some(&folder.path().join(name)), None).board() == board, "{name}");
    }
}

#[test]
fn space_never_draws_in_front_of_the_class() {
    let mut window = Window::new();
    let board = window.key(Key::G).board();
    assert!(window.key(Key::F2).keys(Key::Space, 2).expect("has 4 alive neighbors").board() == board);
    window.press("End Lesson").key(Key::F5).key(Key::F2).keys(Key::Space, 2).expect("Generation 2");
    window.key(Key::Escape).key(Key::ArrowLeft).expect("Generation 1");
    assert_eq!(window.workspace().unsaved_drawings().count(), 0);
}

#[test]
fn a_union_is_typed_at_any_stop() {
    let mut window = Window::new();
    window.key(Key::G).write("u").write("nion").key(Key::Space).call(" 3 7").expect("Root 7 goes under root 3.");
    window.key(Key::PageDown).expect("Stop 1 of").expect_no("has 4 alive neighbors");
}

#[test]
fn any_union_can_be_asked_in_add_to_lesson() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new();
    window.press("Add to Lesson").press("New Lesson…").enter_path(&folder.path().join("mine.md"));
    window.key(Key::Tab).call("union 3 7").expect("Added stop 1").press("Lesson");
    window.key(Key::PageDown).expect("Root 7 goes under root 3.");
}

#[test]
fn the_words_of_a_refused_stop_outlast_the_refusal_and_the_choice_of_another_file() {
    let folder = tempfile::tempdir().unwrap();
    let (broken, other) =
        (file_in(&folder, "week.md", &OWN.replace("is alive", "is alvie")), folder.path().join("other.md"));
    let mut window = Window::new();
    window
        .key(Key::G)
        .shortcut(Modifiers::COMMAND, Key::L)
        .press("Choose Lesson…")
        .enter_path(&broken)
        .call("Long words");
    window
        .expect("How many alive neighbors")
        .expect("Nothing was added.")
        .expect("week.md, line 10")
        .press("New Lesson…")
        .enter_path(&other);
    window.expect_no("Nothing was added.").press("Add").expect("Added stop 1 to other.md.");
    assert!(std::fs::read_to_string(&other).unwrap().starts_with("## Long words\n"));
    window.press("Add to Lesson").expect_no("Long words");
}

#[test]
fn a_typed_call_goes_on_from_the_answer_or_the_drawing_on_screen() {
    let folder = tempfile::tempdir().unwrap();
    let text = "## A\n- Ask: communities\n```board\nXXX..\n.....\nXX...\n.....\n```\n## B\n- Ask: trees\n";
    let mut window = Window::start(Some(&file_in(&folder, "week.md", text)), None);
    window
        .key(Key::PageDown)
        .expect("There are 2 communities.")
        .write("u")
        .call("nion 11 2")
        .expect("3 cells against 2");
    window
        .keys(Key::PageDown, 2)
        .expect("2 trees are left at the end.")
        .call("find 11")
        .expect("The root of 11 is 10.");
    let drawn = window.keys(Key::PageUp, 4).key(Key::F2).click((3, 3)).board();
    assert!(window.write("u").call("nion 18 0").expect("Root 0 goes under root 18.").board() == drawn);
}
