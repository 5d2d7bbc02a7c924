//! `--lesson`, and our own lesson as an example.

use crate::Folder;

const LESSON: &str =
    "# Edges\n## Corners\n- Board: boards\\a.txt\n- Ask: communities\n\nLook.\n\n> They touch.\n\n## A pause\n";

fn with_lesson(text: &str) -> Folder {
    Folder::with(&[("week/one.md", text), ("week/boards/a.txt", "X.X\n...\nX.X\n")])
}

#[test]
fn the_notes_give_each_stop_with_its_answer() {
    let folder = with_lesson(LESSON);
    let notes = "Edges\n=====\n\n1. Corners\n   How many communities are there?\n   Look.\n   Answer: There is 1 community.\n   They touch.\n\n2. A pause\n\n";
    assert_eq!(folder.out("--lesson week/one.md"), notes);
    let json = "{\"part\":\"Edges\",\"title\":\"Corners\",\"answer\":1}\n{\"part\":\"Edges\",\"title\":\"A pause\",\"answer\":null}\n";
    assert_eq!(folder.out("--lesson week/one.md --json"), json);
}

#[test]
fn a_fault_in_the_last_stop_prints_no_notes() {
    let folder = with_lesson(&format!("{LESSON}- Ask: hieght\n"));
    let run = folder.run("--lesson week/one.md");
    assert!(
        run.status == 2 && run.out.is_empty() && run.err.contains("one.md, line 11") && run.err.contains("\"height\""),
        "{run:?}"
    );
    assert!(folder.run("week/one.md 1").err.contains("life --lesson"));
}

#[test]
fn our_lesson_is_saved_to_start_from_and_a_lecturers_own_is_never_replaced() {
    let folder = with_lesson(LESSON);
    folder.out("--example lesson.md --output .");
    assert_eq!(folder.out("--lesson lesson.md --json").lines().count(), 29);
    folder.write("lesson.md", "## Mine\n");
    for arguments in ["--example lesson.md --output .", "--lesson lesson.md --output ./lesson.md"] {
        assert_eq!((folder.run(arguments).status, folder.read("lesson.md")), (2, b"## Mine\n".to_vec()));
    }
}
