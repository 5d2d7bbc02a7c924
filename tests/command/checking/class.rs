//! A whole class, from its download to rows and pages.

use super::archives::{tar_header, zipped};
use super::java::{IS_ALIVE, RIGHT};
use super::{edited, lacks};
use crate::Folder;

/// The note on the right solution, whose fields are not the skeleton's.
const OWN_FIELDS: &str = "Rules broken: field cells, field height and field width.";

/// These columns of each row.
pub(super) fn columns(csv: &str, names: &[&str]) -> Vec<String> {
    let mut reader = csv::Reader::from_reader(csv.as_bytes());
    let heading = reader.headers().unwrap().clone();
    let places: Vec<usize> =
        names.iter().map(|name| heading.iter().position(|other| other == *name).unwrap()).collect();
    reader
        .records()
        .flatten()
        .map(|row| places.iter().map(|&place| &row[place]).collect::<Vec<_>>().join("|"))
        .collect()
}

#[test]
fn everyone_in_a_canvas_download_gets_one_row_and_a_page_about_nobody_else() {
    if lacks(&["javac"]) {
        return;
    }
    let wrong = edited(RIGHT, &[(IS_ALIVE, "return getTotalAliveCells() > 1; // <script>")]);
    let folder = Folder::with(&[]);
    folder.write(
        "all.zip",
        zipped(&[
            ("aa_101_9001_GameOfLife.java", wrong.as_bytes()),
            ("aa_101_9007_GameOfLife-1.java", RIGHT.as_bytes()),
            ("aa_101_9002_notes.txt", b"hello"),
            ("=bb_LATE_102_9003_hw.zip", &zipped(&[("hw/GameOfLife.java", wrong.as_bytes())])),
            ("cc_103_9004_GameOfLife.java", wrong.as_bytes()),
            ("dd_104_9005_hw.zip", b"PK\x03\x04"),
            ("ee_105_text.html", b"<p>Sorry</p>"),
        ]),
    );
    let run = folder.run("--check all.zip --class --grades csv --feedback pages");
    let rows = columns(&run.out, &["student", "name", "late", "status", "isAlive", "total"]);
    assert_eq!(
        rows,
        [
            "101|aa|false|pass|1|8",
            "102|'=bb|true|fail|0|7",
            "103|cc|false|fail|0|7",
            "104|dd|false|missing|0|0",
            "105|ee|false|missing|0|0"
        ]
    );
    assert!(
        run.status == 0
            && run.out.contains("hw.zip: the archive is damaged")
            && run.err.contains("2 students have no code"),
        "{run:?}"
    );

    let text = |name| String::from_utf8(folder.read(name)).unwrap();
    let (page, index) = (text("pages/students/102.html"), text("pages/index.html"));
    assert!(
        page.contains("Look at line")
            && page.contains("&lt;script&gt;")
            && !page.contains("<script")
            && !page.contains("103.html")
    );
    assert!(
        index.contains("2 students:") && index.contains("Late.") && index.contains("href=\"students/103.html\""),
        "{index}"
    );
    assert!(folder.out("pages/grid-mistake-1.txt --stats").contains("\"population\":1"));
}

#[test]
fn autolab_counts_the_highest_version_and_gradescope_each_submitter() {
    let list = "---\nsubmission_7:\n  :submitters:\n  - :name: Bb\n    :email: b@example.edu\n  - :name: Aa\n    :email: a@example.edu\n  \
                :created_at: 2026-01-02 03:04:05.000000000 Z\n  :history: []\n";
    let folder = Folder::with(&[
        ("autolab/a_b@example.edu_9_GameOfLife.java", RIGHT),
        ("autolab/a_b@example.edu_10_GameOfLife.java", "%PDF-1.7"),
        ("gradescope/export/submission_metadata.yml", list),
        ("gradescope/export/submission_7/notes.txt", ""),
        ("gradescope/export/submission_8/notes.txt", ""),
    ]);
    let rows =
        |system: &str| columns(&folder.run(&format!("--check {system} --class")).out, &["student", "name", "status"]);
    assert_eq!(rows("autolab"), ["a_b@example.edu||missing"]);
    assert_eq!(rows("gradescope"), ["a@example.edu|Aa|missing", "b@example.edu|Bb|missing", "submission_8||missing"]);
}

#[test]
fn code_that_could_not_be_checked_gets_no_zero_and_pages_replace_only_their_own() {
    let folder = Folder::with(&[
        ("hw/one.java", RIGHT),
        ("hw/two/notes.txt", ""),
        ("pages/index.html", "mine"),
        ("jdk/bin/java", ""),
        ("jdk/bin/javac", ""),
    ]);
    let run = |pages| {
        let mut life = assert_cmd::cargo::cargo_bin_cmd!("life");
        folder.finish(life.args(["--check", "hw", "--class", "--feedback", pages]).env("JAVA_HOME", "jdk"))
    };
    assert!(run("pages").err.contains("did not write it") && folder.read("pages/index.html") == b"mine");
    // An empty file is a JDK that does not run only where programs have no extension.
    for _ in (0..2).filter(|_| cfg!(unix)) {
        let run = run("new");
        assert_eq!(
            columns(&run.out, &["student", "status", "isAlive", "total"]),
            ["one|incomplete||", "two|missing|0|0"]
        );
        assert!(run.status == 2 && !run.err.contains("did not write it"), "{run:?}");
    }
}

#[test]
fn what_one_student_declares_or_breaks_never_reaches_the_next() {
    if lacks(&["javac"]) {
        return;
    }
    let helper = "class Helper { static int zero() { return 0; } }";
    let uses_helper = edited(RIGHT, &[(IS_ALIVE, "return getTotalAliveCells() > Helper.zero();")]);
    let too_deep = edited(RIGHT, &[(IS_ALIVE, &format!("return 0{} > 0;", " + width".repeat(200_000)))]);
    let folder = Folder::with(&[]);
    // With more students than threads, some compiler serves several.
    folder.write("hw/a.java", format!("{uses_helper}{helper}"));
    folder.write("hw/b.java", format!("{uses_helper}{helper} // b"));
    folder.write("hw/c.java", too_deep);
    for number in 0..9 {
        folder.write(&format!("hw/d{number}.java"), format!("{uses_helper} // {number}"));
    }
    folder.write("hw/e.java", format!("{RIGHT} class StdIn {{}}"));
    let statuses = columns(&folder.run("--check hw --class").out, &["status"]);
    assert_eq!(statuses, [&["pass", "pass", "incomplete"][..], &["unbuilt"; 10]].concat());
}

#[test]
fn names_that_a_disk_cannot_take_or_tell_apart_each_keep_their_row() {
    let names =
        ["Ann/notes.txt", "ann/notes.txt", "a:b/notes.txt", "a_b/notes.txt", "aux/notes.txt", "Jos#\\notes.txt"];
    let mut download = zipped(&names.map(|name| (name, &b""[..])));
    // Windows' own zip writes names in its code page, where this byte is an e with an accent.
    while let Some(at) = download.windows(4).position(|bytes| bytes == b"Jos#") {
        download[at + 3] = 0x82;
    }
    let folder = Folder::with(&[]);
    folder.write("all.zip", download);
    let run = folder.run("--check all.zip --class --feedback pages");
    assert_eq!(columns(&run.out, &["student"]), ["Ann", "Jos\u{e9}", "a:b", "a_b", "ann", "aux"]);
    assert_eq!(std::fs::read_dir(folder.path().join("pages/students")).unwrap().count(), names.len());
}

#[test]
fn a_file_that_was_spoiled_in_the_download_earns_no_zero() {
    let mut download = zipped(&[("a/GameOfLife.java", RIGHT.as_bytes()), ("b/notes.txt", b"")]);
    download[200] ^= 1;
    let folder = Folder::with(&[]);
    folder.write("all.zip", download);
    let run = folder.run("--check all.zip --class");
    assert_eq!(columns(&run.out, &["student", "status", "total"]), ["a|incomplete|", "b|missing|0"]);
    assert!(run.status == 2 && run.out.contains("GameOfLife.java: "), "{run:?}");
}

#[test]
fn a_student_with_only_a_link_or_hidden_files_keeps_their_row() {
    use tar::EntryType::{Link, Regular, Symlink};
    let entries = [
        ("all/a.java", Link),
        ("all/b/GameOfLife.java", Symlink),
        ("all/c/.git/HEAD", Regular),
        ("all/.idea/e", Regular),
    ];
    let folder = Folder::with(&[]);
    folder.write("all.tar", entries.map(|(name, kind)| tar_header(name, kind, 0)).concat());
    let run = folder.run("--check all.tar --class");
    assert_eq!(columns(&run.out, &["student", "status", "total"]), ["a|incomplete|", "b|incomplete|", "c|missing|0"]);
    assert!(run.out.contains("a.java: there is a link in place of this file"), "{run:?}");
}

#[test]
fn a_file_too_large_to_look_at_is_named_beside_the_grade() {
    if lacks(&["javac"]) {
        return;
    }
    let mut download = zipped(&[("a/newer.zip", b""), ("a/GameOfLife.java", RIGHT.as_bytes()), ("b/notes.txt", b"")]);
    // The directory's first entry now states a size of 1 GiB.
    let directory = download.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    download[directory + 27] = 0x40;
    let folder = Folder::with(&[]);
    folder.write("all.zip", download);
    let rows = columns(&folder.run("--check all.zip --class").out, &["status", "notes"]);
    assert_eq!(rows[0], format!("pass|Passed over: newer.zip: the file is past the limit of 256 MiB. {OWN_FIELDS}"));
}

#[test]
fn names_that_only_look_like_canvass_are_each_a_student() {
    let folder =
        Folder::with(&[("hw/all/amy_112_1_hw.java", ""), ("hw/all/bob_112_1_hw.java", ""), ("hw/README.txt", "")]);
    assert_eq!(columns(&folder.run("--check hw --class").out, &["student"]), ["amy_112_1_hw", "bob_112_1_hw"]);
}

#[test]
fn neither_a_stray_file_nor_our_own_results_are_a_student() {
    let folder = Folder::with(&[("aa_101_text.html", ""), ("bb_102_9002_hw.pdf", ""), ("roster.csv", "")]);
    for _ in 0..2 {
        let run = folder.run("--check . --class --points isAlive=2 --output grades.csv --feedback pages");
        assert!(run.status == 0 && run.err.contains("no row: roster.csv\n"), "{run:?}");
        let grades = String::from_utf8(folder.read("grades.csv")).unwrap();
        assert_eq!(
            columns(&grades, &["student", "notes"]),
            [
                "101|Nothing to check: text.html: this is typed text or a link, not a source file.",
                "102|Nothing to check: hw.pdf: this is a document, not a source file."
            ]
        );
    }
}

#[test]
fn of_several_files_the_latest_code_counts_and_a_real_doubt_earns_no_zero() {
    if lacks(&["javac"]) {
        return;
    }
    let broken = edited(RIGHT, &[(IS_ALIVE, "return")]);
    let project = zipped(&[("src/GameOfLife.java", RIGHT.as_bytes()), ("bin/GameOfLife.java", broken.as_bytes())]);
    let folder = Folder::with(&[
        ("hw/aa_1_90_GameOfLife.java", &broken),
        ("hw/bb_2_92_GameOfLife.java.txt", RIGHT),
        ("hw/bb_2_93_Driver.java", "public class Driver { GameOfLife game"),
        ("hw/bb_2_95_GameOfLife.java", ""),
        ("hw/cc_3_94_Driver.java", "public class Driver { GameOfLife game; }"),
        ("hw/dd_4_text.html", &format!("<!DOCTYPE html>\n<html><body><pre>{RIGHT}</pre></body></html>")),
        ("hw/same/GameOfLife.java", RIGHT),
        ("hw/twice/src/GameOfLife.java", RIGHT),
        ("hw/twice/backup/GameOfLife.java", &broken),
    ]);
    folder.write("hw/aa_1_91_project.zip", &project);
    folder.write("hw/same.zip", &project);
    let run = folder.run("--check hw --class");
    assert_eq!(
        columns(&run.out, &["student", "status", "total"]),
        ["1|pass|8", "2|pass|8", "3|missing|0", "4|incomplete|", "same|pass|8", "twice|incomplete|"]
    );
    assert!(run.status == 2 && run.out.contains("project.zip was checked, since it came after GameOfLife.java."));
    assert!(run.out.contains("Passed over: GameOfLife.java: the file holds no class GameOfLife."), "{run:?}");
    assert!(folder.run("--check hw").err.contains("add --class"));
}

#[test]
fn a_run_that_cannot_save_its_grades_leaves_the_older_overview() {
    let folder = Folder::with(&[("hw/a/notes.txt", ""), ("hw/b/notes.txt", "")]);
    assert_eq!(folder.run("--check hw --class --feedback pages").status, 0);
    let overview = folder.read("pages/index.html");
    let run = folder.run("--check hw --class --feedback pages --output nowhere/grades.csv");
    assert!(run.status == 2 && run.err.contains("grades.csv: ") && !run.err.contains("stopped"), "{run:?}");
    assert_eq!(folder.read("pages/index.html"), overview);
}

#[test]
fn a_right_answer_that_changes_the_board_is_never_drawn_as_a_wrong_answer() {
    if lacks(&["javac"]) {
        return;
    }
    let changes_board = edited(RIGHT, &[("return fresh;", "cells = fresh; return fresh;")]);
    let folder = Folder::with(&[("hw/a.java", &changes_board), ("hw/b/notes.txt", "")]);
    folder.run("--check hw --class --feedback pages");
    for name in ["pages/students/a.html", "pages/index.html"] {
        let page = String::from_utf8(folder.read(name)).unwrap();
        assert!(page.contains("gives the right answer") && page.contains("The board after the call"), "{page}");
        assert!(!page.contains("s answer") && !page.contains(">Right<") && !page.contains("wrong cell"), "{page}");
    }
    let report = folder.run("--check hw/a.java").out;
    assert!(report.contains("after the call (! changed)") && !report.contains("! is wrong"), "{report}");
}

#[test]
fn right_code_is_graded_whatever_its_name_or_size_and_whatever_lies_beside_it() {
    if lacks(&["javac"]) {
        return;
    }
    let good = zipped(&[("src/GameOfLife.java", RIGHT.as_bytes())]);
    let folder = Folder::with(&[
        ("hw/a_1_90_GameOfLife", RIGHT),
        ("hw/e_5_97_hw.rar", "Rar!\x1a\x07\x01\x00"),
        ("hw/f_LATE_6_99_report.pdf", ""),
    ]);
    folder.write("hw/b_2_91_GameOfLife.java", format!("{RIGHT} // {}", "x".repeat(5 << 20)));
    folder.write("hw/c_3_92_all.zip", zipped(&[("broken.zip", &good[..60]), ("good.zip", &good)]));
    folder.write("hw/d_4_93_good.zip", &good);
    folder.write("hw/d_4_94_newer.rar", "Rar!\x1a\x07\x01\x00");
    folder.write("hw/f_6_98_GameOfLife.java", RIGHT);
    let run = folder.run("--check hw --class");
    let rows = columns(&run.out, &["student", "late", "status", "total"]);
    assert_eq!(
        rows,
        [
            "1|false|pass|8",
            "2|false|pass|8",
            "3|false|pass|8",
            "4|false|pass|8",
            "5|false|incomplete|",
            "6|false|pass|8"
        ]
    );
    let notes = columns(&run.out, &["notes"]);
    assert!(
        notes[2].starts_with("Passed over: broken.zip: ") && notes[3].starts_with("Passed over: newer.rar: "),
        "{notes:?}"
    );
    assert!(run.status == 2 && run.err.contains("laid out as Canvas's"), "{run:?}");
}

#[test]
fn moodle_and_brightspace_give_one_row_for_all_of_a_students_uploads() {
    if lacks(&["javac"]) {
        return;
    }
    let folder = Folder::with(&[
        ("moodle/Aa Bb_101_assignsubmission_file_/GameOfLife.java", RIGHT),
        ("moodle/Aa Bb_101_assignsubmission_onlinetext_/onlinetext.html", "<p>Hi</p>"),
        ("moodle/Cc_102_assignsubmission_onlinetext/onlinetext.html", "<p>Sorry</p>"),
        ("brightspace/12-7 - Aa - Sep 3, 2026 1114 AM/GameOfLife.java", "class GameOfLife {"),
        ("brightspace/12-7 - Aa - Sep 3, 2026 914 PM/GameOfLife.java", RIGHT),
        ("brightspace/12-7 - Aa - Oct 1, 2026 800 AM/report.pdf", ""),
        ("brightspace/index.html", ""),
    ]);
    let rows = |system: &str| {
        columns(&folder.run(&format!("--check {system} --class")).out, &["student", "name", "total", "notes"])
    };
    assert_eq!(
        rows("moodle"),
        [
            &format!("101|Aa Bb|8|{OWN_FIELDS}"),
            "102|Cc|0|Nothing to check: onlinetext: no GameOfLife.java is in this folder, and no Makefile that builds life."
        ]
    );
    let note = "the upload of Sep 3, 2026 914 PM was checked, since it came after the upload of Sep 3, 2026 1114 AM.";
    assert_eq!(rows("brightspace"), [format!("12-7|Aa|8|Of their uploads, {note} {OWN_FIELDS}")]);
}

#[test]
fn a_stray_solution_merges_nobody_and_one_students_project_splits_nobody() {
    let students = |files: &[&str], download: &str| {
        let folder = Folder::with(&files.iter().map(|&name| (name, "class GameOfLife {}")).collect::<Vec<_>>());
        folder.write(
            "submissions_2026_09_03.zip",
            zipped(&files.iter().map(|&name| (name, &b"class GameOfLife {}"[..])).collect::<Vec<_>>()),
        );
        columns(&folder.run(&format!("--check {download} --class")).out, &["student"])
    };
    let class = ["hw/GameOfLife.java", "hw/a/GameOfLife.java", "hw/b/GameOfLife.java"];
    for download in ["hw", "submissions_2026_09_03.zip"] {
        assert_eq!(students(&class, download), ["GameOfLife", "a", "b"]);
    }
    assert_eq!(students(&["hw/GameOfLife.java", "hw/all/a.java", "hw/all/b.java"], "hw"), ["GameOfLife", "a", "b"]);
    assert_eq!(students(&["hw/ann/src/GameOfLife.java", "hw/ann/bin/GameOfLife.java"], "hw"), ["ann"]);
    assert_eq!(students(&["hw/ann/My Project/src/GameOfLife.java"], "hw"), ["ann"]);
    assert_eq!(students(&["ann.java"], "ann.java"), ["ann"]);
    assert_eq!(students(&["aa_101_9001_GameOfLife.java"], "aa_101_9001_GameOfLife.java"), ["101"]);
}

#[test]
fn code_that_loses_points_gets_no_grade_while_a_later_upload_is_unread() {
    if lacks(&["javac"]) {
        return;
    }
    let upload = |student: u8, day: u8, file: &str| format!("hw/{student}-9 - A B - Sep {day}, 2026 914 PM/{file}");
    let wrong = super::grading_again::wrong();
    let folder = Folder::with(&[
        (&upload(1, 1, "GameOfLife.java"), &wrong),
        (&upload(1, 2, "hw.rar"), "Rar!\x1a\x07\x01\x00"),
        (&upload(2, 1, "GameOfLife.java"), RIGHT),
        (&upload(2, 2, "hw.rar"), "Rar!\x1a\x07\x01\x00"),
        (&upload(3, 1, "GameOfLife.java"), &wrong),
        (&upload(3, 2, "hw.zip"), "PK\x03\x04"),
    ]);
    let out = folder.run("--check hw --class").out;
    assert_eq!(columns(&out, &["status", "constructor", "total"]), ["incomplete||", "pass|1|8", "fail|1|7"]);
    assert!(columns(&out, &["notes"]).iter().all(|notes| notes.contains("Passed over")), "{out}");
}

#[test]
fn the_commonest_mistakes_are_a_lesson_that_names_nobody_and_is_not_replaced_once_edited() {
    if lacks(&["javac"]) {
        return;
    }
    let wrong = edited(RIGHT, &[(IS_ALIVE, "return getTotalAliveCells() > 1; // by alpha")]);
    let folder = Folder::with(&[
        ("all/alpha/GameOfLife.java", &wrong),
        ("all/beta/GameOfLife.java", &wrong),
        ("all/gamma/GameOfLife.java", RIGHT),
    ]);
    folder.run("--check all --class --feedback pages");
    let lesson = String::from_utf8(folder.read("pages/mistakes.md")).unwrap();
    assert!(["alpha", "beta", "gamma", "getTotalAliveCells"].iter().all(|secret| !lesson.contains(secret)), "{lesson}");
    let stop: serde_json::Value = serde_json::from_str(&folder.out("--lesson pages/mistakes.md --json")).unwrap();
    assert!(stop["title"].as_str().unwrap().starts_with("2 of 3 missed isAlive") && stop["answer"] == true, "{stop}");
    assert!(lesson.contains("In one hand-in, isAlive() gave false."), "{lesson}");

    let edited = lesson + "\n## My own\n";
    folder.write("pages/mistakes.md", &edited);
    folder.write("late/delta/GameOfLife.java", &wrong);
    assert!(folder.run("--check late --class --feedback pages").err.contains("mistakes-2.md"));
    assert_eq!(folder.read("pages/mistakes.md"), edited.as_bytes());
    assert!(folder.out("--lesson pages/mistakes-2.md").contains("3 of 4 missed"));
}
