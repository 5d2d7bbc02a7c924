use super::*;
use crate::picture::Mark;

/// On the default board, whose next generation is (2, 1), (3, 2), (3, 3) and (1, 2).
fn on_default_board(skill: &str) -> Window {
    let mut window = Window::new();
    window.press("Practice").press(skill).press("Use My Board").expect("On your board");
    window
}

fn numbered(number: &str) -> Window {
    let mut window = Window::new();
    window.key(Key::Q).press("Go to Number…").write(number).key(Key::Enter);
    window
}

fn draw(window: &mut Window, board: &Board) {
    for cell in board.live_cells() {
        window.click(cell);
    }
}

#[test]
fn a_drawn_generation_is_marked_explained_and_counted() {
    let mut window = on_default_board("Generations");
    let right = window.board().next_generation();
    draw(&mut window, &right);
    window.press("Check").expect("Right!").expect("1 of 1 right").key(Key::K).expect("1 of 1 right");

    draw(window.press("Use My Board"), &right);
    window.click((2, 2)).click((3, 3)).press("Check").expect("2 cells are wrong.").expect("1 of 2 right");
    let mark = |cell| window.workspace().screen().scene().look(cell).mark;
    assert_eq!([(2, 2), (3, 3), (3, 2)].map(mark), [Mark::Extra, Mark::Missing, Mark::Guessed].map(Some));
    window.expect("with 4 alive neighbors. Rule 4").expect("Rule 3, survival").expect_no("someone who");
    window.click((0, 0)).expect("Cell (0, 0) will be dead.");
}

#[test]
fn a_guess_that_a_known_mistake_would_give_is_told_so() {
    let mut window = numbered("1000");
    let other_edges = window.board().with_edges(window.board().edges().other()).next_generation();
    draw(&mut window, &other_edges);
    window.expect("Question 1000").press("Check").expect("someone who stops at the edges");
    window.press("New Question").expect_no("Question 1000").expect("Draw the next generation.");
}

#[test]
fn a_count_is_typed_and_a_slip_is_not_counted() {
    let mut window = Window::example("Community across");
    window.press("Practice").press("Counting").press("Use My Board").write("four").key(Key::Enter);
    window.expect("in digits").expect("0 of 0 right").keys(Key::Backspace, 4).write("4").key(Key::Enter);
    window.expect("No, not 4.").expect("does not join communities across the edges would get 4");
    window.press("Use My Board").write(" 1").press("Check").expect("Right!").expect("1 of 2 right");
    numbered("2718").write("3").key(Key::Enter).expect("1 of 1 right");
    numbered("2718").key(Key::A).expect("There are 3 communities.");
    window.press("Parent Array").expect("Question 3").press("Use My Board").expect("49 cells, and the limit");
}

#[test]
fn the_whole_parent_array_is_asked_for_and_a_wrong_entry_leads_to_its_step() {
    let mut window = on_default_board("Parent Array");
    let mut parents: Vec<usize> = (0..25).map(|id| if [8, 12, 17, 18].contains(&id) { 6 } else { id }).collect();
    window
        .expect("ids 6, 12")
        .expect("ids 8, 12")
        .expect("1. union(1, 1, 2, 2)")
        .write("0")
        .write(" ")
        .write("1 2")
        .key(Key::Enter);
    window.expect("parent[3] is empty").press("Use My Board").write(&format!("{parents:?}")).key(Key::Enter);
    window.expect("Right!").press("Use My Board");

    parents[8] = 12;
    window.write(&format!("{parents:?}")).key(Key::Enter).expect("1 entry is wrong.").expect("parent[8] is 6, not 12.");
    window.0.set_size(vec2(1366.0, 768.0));
    window.settle().press("Show the step for parent[8]").expect("Root 8 goes under root 6.").expect("Step 2 of");
    window.key(Key::End).expect("All the unions are made.").key(Key::Escape).expect("1 entry is wrong.");
}

#[test]
fn nothing_gives_an_open_question_away() {
    let mut window = Window::new();
    window.key(Key::C).key(Key::B).key(Key::PageDown).key(Key::PageUp).key(Key::Q).press("Use My Board");
    let (board, texts) = (window.board(), window.key(Key::Num2).expect("Answer the question first.").texts());
    let keys = [Key::Num1, Key::Num3, Key::Num4, Key::Num5, Key::Num6, Key::H, Key::C, Key::B, Key::L, Key::P];
    for key in keys.into_iter().chain([Key::PageDown, Key::End, Key::E, Key::D, Key::N]) {
        assert_eq!(window.key(key).texts(), texts, "{key:?}");
        let look = |id| window.workspace().screen().scene().look(board.cell_of(id));
        assert!(window.board() == board && (0..25).map(look).all(|look| look.mark.is_none() && look.number.is_none()));
    }
    window.expect_no("Dies out").expect_no("Population plot").press("Show the Answer").expect("0 of 1 right");
    window.press("Next Generation").expect("Generation 1").press("Back to the Question").expect("This is the next");
}

#[test]
fn a_guess_is_no_drawing_and_leaving_restores_the_board() {
    let mut window = Window::example("Glider");
    let open = window.keys(Key::PageDown, 3).press("Communities").board();
    window.key(Key::Q).press("Use My Board").key(Key::ArrowDown).key(Key::Enter).expect("and alive in your guess");
    assert!(
        !window.workspace().screen().history().can_undo() && window.workspace().unsaved_drawings().next().is_none()
    );
    window.key(Key::Escape).expect("Generation 3").expect("There is 1 community.").expect_no("Save your drawing");
    assert!(window.board() == open);
    numbered("4000").expect("There is no question 4000.");
}

#[test]
fn a_wrong_guess_is_explained_on_the_board_and_gets_a_second_try_that_earns_nothing() {
    let mut window = Window::pasted("x = 5, y = 5, rule = B3/S23:T5,5\n2$2o2bo!");
    window
        .press("Practice")
        .press("Use My Board")
        .click((1, 0))
        .click((2, 0))
        .press("Check")
        .expect("1 cell is wrong.");
    window.click((3, 0)).expect("(2, 4) is across the edge");
    let scene = window.workspace().screen().scene();
    assert!(scene.look((2, 4)).outlined && !scene.look((1, 0)).outlined);
    window.press("Try Again").expect("Draw the next generation.").click((3, 0)).press("Check").expect("Right!");
    window.expect("0 of 1 right").expect_no("Try Again");
}

#[test]
fn on_a_projector_the_arrows_still_go_through_a_marked_answer() {
    let mut window = on_default_board("Generations");
    window.press("Check").key(Key::F5).keys(Key::ArrowRight, 2).expect("Cell (2, 3) will be");
    assert_eq!(window.workspace().state().generation, 0);
}
