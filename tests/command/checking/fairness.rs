//! Real Java whose verdict is easy to get wrong: a pass must be earned, and an accusation must replay.

use serde_json::{Value, json};

use super::java::{IS_ALIVE, report_on};
use super::{failing, lacks};

const READ_CELL: &str = "cells[id / width][id % width] = StdIn.readBoolean();";
const FIELDS: &str = "private int width;";
const COUNT: &str = "return roots.size();";
const GRADED: [&str; 8] = [
    "constructor",
    "getCellState",
    "isAlive",
    "numOfAliveNeighbors",
    "computeNewGrid",
    "nextGeneration",
    "nextGenerationN",
    "numOfCommunities",
];

fn says(value: &Value, words: &str) -> bool {
    value.to_string().contains(words)
}

#[test]
fn behind_a_wrong_constructor_each_method_is_judged_on_the_real_board() {
    if lacks(&["javac"]) {
        return;
    }
    let report = report_on(&[
        (READ_CELL, ""),
        ("return cells[row][col];", "return false;"),
        (FIELDS, "private int width; private int alive;"),
        (IS_ALIVE, "return alive > 0;"),
        ("cells = computeNewGrid();", "cells = computeNewGrid(); alive = getTotalAliveCells();"),
        (COUNT, "return 0;"),
    ]);
    let [loading, state, is_alive, count] =
        failing(&report, ["constructor", "getCellState", "isAlive", "numOfCommunities"]);
    assert!(says(&loading["facts"], "the constructor did not put it there"), "{loading}");
    // The count is a stub of its own, though code that relied on getCellState would answer the same.
    assert_eq!(
        [&state["follows"], &is_alive["follows"], &count["follows"]],
        [&Value::Null, &json!("constructor"), &Value::Null]
    );
    assert!(says(&report["notes"], "we put it into your field"));
}

#[test]
fn where_no_board_can_be_put_in_place_nothing_is_earned() {
    if lacks(&["javac"]) {
        return;
    }
    let checks = failing(&report_on(&[("return cells;", "return null;")]), GRADED);
    assert!(says(&checks[0]["facts"], "getGrid() does not return this board even when"), "{}", checks[0]);
    assert!(checks[1..].iter().all(|check| check["follows"] == "constructor" && check["boards"] == 0));
    let checks = failing(&report_on(&[(FIELDS, "private int width; static int[] none = new int[-1];")]), GRADED);
    assert!(says(&checks[0]["crash"], "NegativeArraySizeException") && checks[7]["follows"] == "constructor");
}

#[test]
fn a_grid_of_a_fixed_size_fails_only_the_constructor() {
    if lacks(&["javac"]) {
        return;
    }
    let report = report_on(&[("cells = new boolean[height][width];", "cells = new boolean[100][100];")]);
    let [loading] = failing(&report, ["constructor"]);
    assert_eq!(loading["got"].as_array().unwrap().len(), 100);
}

#[test]
fn slowness_hides_no_bug_and_earns_no_pass() {
    if lacks(&["javac"]) {
        return;
    }
    let sleep = |millis| format!("try {{ Thread.sleep({millis}); }} catch (InterruptedException stop) {{ }}");
    let source = super::edited(
        super::java::RIGHT,
        &[
            (COUNT, &format!("{} return Math.min(roots.size(), 127);", sleep(5))),
            (IS_ALIVE, &format!("{} {IS_ALIVE}", sleep(2000))),
            ("cells = computeNewGrid();", &format!("{} cells = computeNewGrid();", sleep(20))),
        ],
    );
    let run = crate::Folder::with(&[("GameOfLife.java", &source)]).run("--check . --json");
    let report: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!((run.status, &report["status"]), (2, &json!("incomplete")));
    let statuses: Vec<&Value> = report["checks"].as_array().unwrap().iter().map(|check| &check["status"]).collect();
    assert_eq!(statuses, ["pass", "pass", "incomplete", "pass", "pass", "pass", "pass", "fail", "pass"]);
    // The limit is 100 seconds of sleep, on any machine.
    assert!((45..=50).contains(&report["checks"][2]["boards"].as_u64().unwrap()), "{report}");
}

#[test]
fn a_capped_run_and_a_private_method_fail() {
    if lacks(&["javac"]) {
        return;
    }
    let report = report_on(&[
        ("for (; n > 0; n--)", "for (n = Math.min(n, 200); n > 0; n--)"),
        ("public boolean isAlive", "private boolean isAlive"),
        ("public int numOfCommunities", "int numOfCommunities"),
    ]);
    let [hidden, capped] = failing(&report, ["isAlive", "nextGenerationN"]);
    assert!(says(&hidden["crash"], "isAlive() is private"));
    assert_eq!((&capped["calls"][0], &capped["only"]), (&json!("nextGeneration(201)"), &json!([])));
}

#[test]
fn the_file_is_laid_out_as_the_courses_are() {
    if lacks(&["javac"]) {
        return;
    }
    let by_columns = "if (id == 0) words = StdIn.readAll().split(\"\\n\");
        cells[id / width][id % width] = words[1 + id / width].substring(id % width * 7, id % width * 7 + 7).equals(\"true   \");";
    let once_a_row = "if (id % width == 0) { if (id == 0) StdIn.readLine(); words = StdIn.readLine().split(\" \"); }
        cells[id / width][id % width] = words[id % width].equals(\"true\");";
    let words = (FIELDS, "private int width; private String[] words;");
    let is_on_disk = "StdIn.setFile(file); if (!new java.io.File(file).isFile()) throw new Error();";
    assert_eq!(report_on(&[(READ_CELL, by_columns), words, ("StdIn.setFile(file);", is_on_disk)])["status"], "pass");
    failing(&report_on(&[(READ_CELL, once_a_row), words]), ["constructor"]);
}

#[test]
fn static_state_of_any_type_is_a_note_and_no_failure() {
    if lacks(&["javac"]) {
        return;
    }
    for (fields, is_used) in [
        (
            "static final int[][] USES = {{0}}; static final java.util.Map<Integer, int[]> SEEN = new java.util.HashMap<>();
             static class Box { static int made; int uses; } static final Box BOX = new Box();",
            "USES[0][0]++ > 0 | SEEN.put(1, null) != null | Box.made++ > 0 | BOX.uses++ > 0",
        ),
        ("static final StringBuilder LOG = new StringBuilder();", "LOG.append('x').length() > 1"),
    ] {
        let report = report_on(&[
            (FIELDS, &format!("{FIELDS} {fields}")),
            ("StdIn.setFile(file);", &format!("StdIn.setFile(file); if ({is_used}) throw new Error();")),
        ]);
        assert!(report["status"] == "pass" && says(&report["notes"], "static data"), "{report}");
    }
}

#[test]
fn a_file_whose_steps_cannot_be_counted_is_still_judged() {
    if lacks(&["javac"]) {
        return;
    }
    let report = report_on(&[(COUNT, "conwaygame.GameOfLife same = this; return roots.size() + 1;")]);
    failing(&report, ["numOfCommunities"]);
    assert!(says(&report["notes"], "could not be counted"), "{report}");
}
