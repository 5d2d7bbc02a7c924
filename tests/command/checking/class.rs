//! A whole class, from its download to rows and pages.

use super::archives::zipped;
use super::java::{IS_ALIVE, RIGHT};
use super::{edited, lacks};
use crate::Folder;

/// These columns of each row.
fn columns(csv: &str, names: &[&str]) -> Vec<String> {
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
            ("dd_104_9005_hw.rar", b"Rar!"),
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
            && run.out.contains("hw.rar: this is a RAR archive")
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
    assert!(index.contains("2 students. For one") && index.contains("href=\"students/103.html\""), "{index}");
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
