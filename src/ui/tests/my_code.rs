use std::fs;

use tempfile::TempDir;

use super::*;
use crate::document::{CodeCommand, Command, FileCommand};
use crate::picture::Mark;

/// The fake student that the first line names crashes on line 3, and makes its unions on line 7.
fn source(fake: &str) -> String {
    format!("{fake}\n\nreturn grid[col][row];\n\n\n\nuf.union(r, c, r2, c2);\n")
}

pub(super) fn attach(window: &mut Window, fake: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    window.press("My Code…").press("Choose File…").enter_path(&file_in(&folder, "GameOfLife.java", &source(fake)));
    folder
}

pub(super) fn attached(fake: &str) -> (Window, TempDir) {
    let mut window = Window::new();
    let folder = attach(&mut window, fake);
    (window, folder)
}

/// For code with a bug, whose method opens by itself.
fn on_own_board(fake: &str) -> (Window, TempDir) {
    let (mut window, folder) = attached(fake);
    window.press("Back to Your Board");
    (window, folder)
}

/// Saves as many editors do, and expects the window to notice.
pub(super) fn save_by_rename(window: &mut Window, folder: &TempDir, fake: &str, sign: &str) {
    fs::rename(file_in(folder, "GameOfLife.java~", &source(fake)), folder.path().join("GameOfLife.java")).unwrap();
    window.settle().expect(sign);
}

#[test]
fn code_is_offered_and_remembered_but_never_started_unasked() {
    let (folder, store) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let file = file_in(&folder, "GameOfLife.java", "Right");
    let mut window = Window::start(Some(&file), Some(store.path()));
    assert!(window.expect("GameOfLife.java").document().code().is_none());
    window.press("Run It").expect("all 8 checks pass");
    eframe::App::on_exit(window.0.state_mut(), None);

    let mut window = Window::start(None, Some(store.path()));
    assert!(window.expect_no("Run It").key(Key::M).expect("GameOfLife.java").document().code().is_none());
    window.press("Compare…").expect("Compare your answer").key(Key::Escape);
    window.key(Key::M).press("Choose Folder…").enter_path(store.path()).expect("no GameOfLife.java is in this folder");
    window.key(Key::M).press("Choose Folder…").enter_path(folder.path()).expect("all 8 checks pass");
    window.press("Detach").expect("The rules").press("Is Alive").expect_no("Your code");
}

#[test]
fn a_check_shows_progress_can_be_cancelled_and_keeps_nothing_waiting() {
    let (mut window, folder) = attached("Right");
    save_by_rename(window.hold_jobs(), &folder, "StaleCounter", "checking…");
    window.expect("isAlive passes, old").press("Is Alive").expect("5 living cells").expect("when the check is done");
    window.press("Cancel").finish_jobs().expect("not checked to the end").press("Check Again").expect("7 of 8");
    window.expect("Your code agrees.").expect_no("old");
}

/// A class whose `isAlive` has this body, on line 3.
fn with_is_alive(fake: &str, body: &str, field: &str) -> String {
    format!("class GameOfLife {{ // {fake}\n{field}\npublic boolean isAlive() {{ {body} }} }} //")
}

#[test]
fn each_save_says_what_is_done_and_what_is_next_up_to_ready_to_hand_in() {
    let (mut window, folder) = attached(&with_is_alive("NeverAlive", "return false;", "").replace('\n', "\r\n"));
    window.expect("isAlive not written yet").expect("Write isAlive.").expect("Right: true").expect_no("fails");
    window.expect("3 | public boolean isAlive()");
    let second_bug = with_is_alive("UnionsDoNotWrap", "return any();", "int extra;");
    save_by_rename(&mut window, &folder, &second_bug, "✓ isAlive passes now.");
    window.expect("It returns 2, not 1.").expect("Before you hand in: 1 rule");
    let with_field = with_is_alive("Right", "return any();", "int extra;");
    save_by_rename(&mut window, &folder, &with_field, "Line 2 adds an instance variable, extra.");
    window.expect("Every method passes.").expect_no("Ready to hand in");
    save_by_rename(&mut window, &folder, &with_is_alive("Right", "return any();", ""), "Ready to hand in.");
    window.press("isAlive passes").expect("It was right on all").expect("Step 1 of");
    save_by_rename(&mut window, &folder, "StaleCounter", "It returns true, not false.");
}

#[test]
fn a_failure_opens_its_board_saves_it_and_goes_back_to_the_drawing() {
    let mut window = Window::new();
    let drawn = window.press("Draw").click((0, 0)).board();
    let folder = attach(&mut window, "UnionsDoNotWrap");
    window.expect("numOfCommunities fails").expect("Before").expect("Right: 1").expect("Yours: 2");
    window.expect("touch across the edge").expect("Hint:").expect("This is the smallest board");

    let board = window.board();
    let saved = folder.path().join("grid-a.txt");
    window
        .press("Save This Grid")
        .enter_path(&saved)
        .press("Back to Your Board")
        .expect("Next, mend numOfCommunities.");
    assert!(window.board() == drawn && window.workspace().unsaved_drawings().count() == 1);
    assert!(Window::start(Some(&saved), None).board() == board);
    assert!(window.press("Show Me").board() == board);
}

#[test]
fn the_sentence_that_explains_a_failure_is_never_below_the_fold() {
    for (fake, sentence) in [
        ("NothingWraps", "alive neighbor"),
        ("NeighborsThrowOnTallBoards", "The edges wrap."),
        ("SurvivesWithFour", "so it dies"),
        ("UnionsDoNotWrap", "touch across the edge"),
    ] {
        let (mut window, _folder) = attached(fake);
        for size in [vec2(800.0, 600.0), vec2(1024.0, 768.0), vec2(1366.0, 768.0)] {
            window.0.set_size(size);
            let label = window.settle().0.get_all_by_label_contains(sentence).next().unwrap().rect();
            assert!(label.bottom() < size.y - 40.0, "{fake} at {size}: {label}");
        }
    }
}

#[test]
fn a_method_that_a_save_breaks_comes_before_the_one_being_worked_on() {
    let (mut window, folder) = attached("UnionsDoNotWrap");
    save_by_rename(window.expect("numOfCommunities()"), &folder, "NothingWraps", "numOfAliveNeighbors(0,");
    save_by_rename(window.press("numOfCommunities fails"), &folder, "NothingWraps again", "numOfCommunities()");
}

#[test]
fn a_method_that_waits_leads_to_the_one_that_it_waits_on() {
    let (mut window, _folder) = attached("SurvivesWithFour");
    window.press("nextGeneration() waits on computeNewGrid").expect("It waits on computeNewGrid.");
    window
        .press("Go to computeNewGrid")
        .expect("5 cells are alive, but should be dead.")
        .expect("Yours: 5 cells wrong");
}

#[test]
fn asking_for_the_next_method_during_the_first_check_opens_it_when_it_comes() {
    let folder = tempfile::tempdir().unwrap();
    let mut window = Window::new();
    window.hold_jobs().0.state_mut().document.apply(CodeCommand::AttachCode(file_in(
        &folder,
        "GameOfLife.java",
        "StaleCounter",
    )));
    // Only the search for the file ends. The check that it starts is held.
    window.1.release();
    window.hold_jobs().settle().key(Key::N).expect("Checking your code…");
    window.finish_jobs().expect("It returns true, not false.").expect_no("Checking your code…");
}

#[test]
fn an_assistant_goes_through_a_class_student_by_student() {
    let folder = tempfile::tempdir().unwrap();
    for (file, fake) in
        [("aa_1_11_GameOfLife.java", "Right"), ("bb_2_12_essay.pdf", ""), ("cc_3_13_GameOfLife.java", "StaleCounter")]
    {
        file_in(
            &folder,
            file,
            &if fake.is_empty() { "%PDF".to_owned() } else { format!("class GameOfLife {{}} // {fake}") },
        );
    }
    let mut window = Window::new();
    window.key(Key::M).press("Choose Folder…").enter_path(folder.path()).expect("1 of 3").expect("all 8 checks pass");
    window.press("Next Student").expect("3 of 3").expect("It returns true, not false.").expect_no("old");
    window.press("Student 3 of 3").press("aa (1)").expect("Ready to hand in.");
}

#[test]
fn a_crash_shows_its_line_and_a_wrong_step_its_cells() {
    attached("NeighborsThrowOnTallBoards")
        .0
        .expect("It stops at line 3.")
        .expect("Look at line 3")
        .expect("Yours: stops");
    let (mut window, _folder) = attached("CannotLoad");
    window.expect("It gives no answer.").expect("NullPointerException").expect("isAlive waits on GameOfLife(file)");
    window.press("Is Alive").expect("Your constructor gives no answer.");
    attached("StaleCounter").0.expect("After nextGeneration(), isAlive()").expect("0 live cells").expect("Yours: true");

    let (mut window, _folder) = on_own_board("SurvivesWithFour");
    window
        .press("Communities")
        .press("Next Generation")
        .expect("Your code gets 1 cell wrong.")
        .expect("should be dead");
    assert_eq!(window.workspace().screen().scene().look((2, 2)).mark, Some(Mark::Extra));
    window.click((2, 2)).expect("alive with 4 alive neighbors").key(Key::PageUp).expect_no("Your code gets");
    assert_eq!(window.workspace().screen().scene().look((2, 2)).mark, None);
    window.key(Key::Num5).write("2").key(Key::Enter).expect("Evolved 2 generations.").expect("Your code gets");
}

#[test]
fn every_button_answers_twice_and_never_for_another_board() {
    let (mut window, _folder) = on_own_board("StaleCounter");
    for label in ["Cell State", "Alive Neighbors", "Is Alive", "Communities", "Next Generation"] {
        window.press(label);
        if window.shows("Pick a cell") {
            window.click((1, 1));
        }
        window.expect("Your code agrees.");
    }
    window.key(Key::Num5).write("3").key(Key::Enter).expect("Your code agrees.");
    window.press("Is Alive").expect("no living cells").expect("Your code says it is alive.");
    window.hold_jobs().press("Reset").expect("5 living cells").expect("Asking your code…").expect_no("Your code says");
    window.finish_jobs().expect("Your code agrees.");
}

#[test]
fn it_says_why_code_cannot_be_asked() {
    let (mut window, _folder) = on_own_board("HangsOnFiveGenerations");
    window.key(Key::Num5).write("5").key(Key::Enter).expect("no answer in time");
    window.key(Key::Num5).write("1000000000000").key(Key::Enter).expect("would take too long");
    window.key(Key::E).press("Communities").expect("written for edges that wrap");
    window.open_text("x = 1, y = 1, rule = B3/S23:T200,200\no!").press("Is Alive").expect("10,000 cells");

    let folder = tempfile::Builder::new().prefix("Right").tempdir().unwrap();
    file_in(&folder, "Makefile", "life:");
    let mut window = Window::new();
    window.key(Key::M).press("Choose Folder…").enter_path(folder.path()).expect("all 4 checks pass");
    window.press("Is Alive").expect("a program answers only").press("Next Generation").expect("always 24 rows");
    window.press("Switch to the 24×80 Board").press("Next Generation").expect("Your code agrees.");
}

#[test]
fn their_unions_play_with_their_lines_and_end_on_what_went_wrong() {
    let (mut window, _folder) = attached("JoinsDeadCells");
    window.key(Key::N).press("Show My Unions").wait(|window| window.shows("Line 7: union(")).expect("7 | uf.union(");
    window.press("End").expect("That union is one too many.").expect("on line 7").expect("union of cell 2 at (0, 2)");
    assert!(window.workspace().screen().scene().bad_link.is_some_and(|link| !link.is_missing));

    attached("UnionsDoNotWrap").0.key(Key::N).key(Key::U).key(Key::End).expect("A union is missing.");
    let (mut window, _folder) = attached("TakesRootsEarly");
    window.key(Key::N).key(Key::U).key(Key::End).expect("The one root is").expect("later went under another");
    attached("Right").0.press("Communities").press("Show My Unions").press("End").expect("Your unions are right.");
}

#[test]
fn a_save_checks_again_and_a_compile_error_leaves_the_verdicts_old() {
    let (mut window, folder) = attached("UnionsDoNotWrap");
    window.key(Key::N).key(Key::U);
    save_by_rename(&mut window, &folder, "oops", "line 1: not a statement");
    window.expect("1 | oops").expect("numOfCommunities fails, old").expect("This result is old.").expect("Yours: 2");
    window.press("Is Alive").expect("not asked: it does not compile").key(Key::N);
    save_by_rename(&mut window, &folder, "Right", "all 8 checks pass");
    window.expect("Ready to hand in.").expect_no("old");
}

#[test]
fn what_old_code_said_is_gone_from_the_board_that_was_set_aside_too() {
    for shows_unions in [false, true] {
        let (mut window, folder) = attached("JoinsDeadCells");
        window.open_text("x = 7, y = 7, rule = B3/S23:T7,7\n$bobo!");
        window.press("Communities").expect("Your code says 1.");
        if shows_unions {
            window.key(Key::U).key(Key::End).expect("one too many");
        }
        save_by_rename(window.key(Key::N), &folder, "Right", "all 8 checks pass");
        window
            .expect_no("one too many")
            .press("Communities")
            .expect("Your code agrees.")
            .expect_no("says 1")
            .expect_no("one too many");
    }
}

#[test]
fn cancel_does_not_drop_the_check_of_a_save() {
    let (mut window, folder) = attached("StaleCounter");
    window.expect("7 of 8").hold_jobs();
    file_in(&folder, "GameOfLife.java", "Right");
    let as_grid = crate::document::Export::Board(crate::formats::Output::Grid);
    let saving = Command::File(FileCommand::Save(folder.path().join("grid.txt"), as_grid));
    // The second save waits for the first, and the check waits behind it.
    for command in [saving.clone(), saving, Command::Code(CodeCommand::CheckCodeAgain), Command::CancelJobs] {
        window.0.state_mut().document.apply(command);
    }
    window.finish_jobs().expect("all 8 checks pass");
}

#[test]
fn a_save_that_moves_a_failure_opens_its_new_board_unless_the_user_has_moved_on() {
    let (mut window, folder) = attached("UnionsDoNotWrap");
    let first = window.key(Key::N).board();
    save_by_rename(&mut window, &folder, "JoinsDeadCells", "puts two communities in one tree");
    let second = window.press("More Details").expect("This is the smallest board").board();
    assert!(second != first);

    window.key(Key::D).click((0, 1)).key(Key::D);
    let drawn = window.board();
    save_by_rename(&mut window, &folder, "UnionsDoNotWrap", "numOfCommunities fails");
    assert!(window.expect_no("Save This Grid").expect_no("Save your drawing").board() == drawn);
}

#[test]
fn a_programs_failure_shows_the_cells_around_the_wrong_one_and_its_source() {
    let folder = tempfile::Builder::new().prefix("SurvivesWithFour").tempdir().unwrap();
    file_in(&folder, "Makefile", "life:");
    file_in(&folder, "given.c", "char **parse_life(const char *name) { return 0; }");
    let mut window = Window::new();
    window.key(Key::M).press("Choose File…").enter_path(&file_in(&folder, "life.c", "int main(void) { return 0; }"));
    window.expect("and columns").expect("Yours: 1 cell wrong").expect("1 | int main(void)").expect_no("Step Over");
}

#[test]
fn an_incomplete_check_says_why_and_accuses_nobody() {
    attached("Unsteady")
        .0
        .expect("not all could be judged")
        .expect("isAlive is not judged")
        .expect("run alone")
        .expect_no("fails");
}

#[test]
fn without_a_jdk_the_panel_says_what_to_install_and_the_rest_works() {
    attached("NoJdk")
        .0
        .expect("No JDK was found. Install one.")
        .press("Communities")
        .expect("There is 1 community.")
        .expect("not built");
}

#[test]
fn code_that_nothing_confines_runs_only_when_asked_and_only_that_code() {
    let (mut window, folder) = attached("Right FileWriter");
    window.expect("Line 1 uses FileWriter, which can reach files.").expect("costs no points").expect_no("Check Again");
    window.press("Is Alive").expect("it has not been run").press("Run It Anyway").expect("all 8 checks pass");
    save_by_rename(&mut window, &folder, "StaleCounter FileWriter", "7 of 8");
    window.expect_no("Run It Anyway").press("Detach");
    let other = attach(&mut window, "Right FileWriter");
    window.expect("Run It Anyway");
    save_by_rename(&mut window, &other, "Right", "all 8 checks pass");
}
