use std::fs;

use proptest::prelude::*;
use serde_json::{Value, json};

use super::*;
use crate::core::Edges;
use crate::core::testing::{boards_of, drawn, seeded};
use crate::core::union_find::Strategy;
use crate::core::walkthrough::Operation;

const CORNERS: &str = "X..X\n....\n....\nX..X\n";
const CLEAN: &str = "# Edges

## Above row 0?
- Board: boards/_four_ corners.txt
- Ask: neighbors (0, 0)

Count first,
with a finger.

> They touch.

## A wall
- Edges: dead
- Ask: communities

## A year on
- Ask: population 365

```board
.....
..X..
..X..
..X..
.....
```
";

struct Folder(tempfile::TempDir);

impl Folder {
    fn with(lesson: impl AsRef<[u8]>) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        fs::create_dir(folder.0.path().join("boards")).unwrap();
        fs::write(folder.0.path().join("boards/_four_ corners.txt"), CORNERS).unwrap();
        fs::write(folder.lesson(), lesson).unwrap();
        folder
    }

    fn lesson(&self) -> PathBuf {
        self.0.path().join("week.md")
    }

    fn open(&self) -> Result<Lesson, String> {
        Lesson::open(&self.lesson(), &unwatched).map_err(|error| error.to_string())
    }

    fn add(&self, title: &str) -> Result<Lesson, String> {
        let subject = Subject::new(Arc::new(drawn("X.X", Edges::Dead)), Some(Question::Communities));
        let wording = Wording { title: title.to_owned(), ..Wording::default() };
        append(&self.lesson(), &wording, &subject, &unwatched).map_err(|error| error.to_string())
    }
}

fn answers(lesson: &Lesson) -> Vec<Value> {
    lesson
        .stops
        .iter()
        .map(|stop| stop.solution.as_ref().map_or(Value::Null, |solution| solution.value.clone()))
        .collect()
}

/// All that the class is told.
fn said(text: impl AsRef<[u8]>) -> Vec<(String, Answer, Answer)> {
    Folder::with(text)
        .open()
        .unwrap()
        .stops
        .iter()
        .map(|stop| (stop.part.clone(), stop.asking(), stop.answering()))
        .collect()
}

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn a_lesson_asks_with_its_plain_text_and_answers_with_its_quoted_text() {
    assert_eq!(answers(&Folder::with(CLEAN).open().unwrap()), [3, 4, 3]);
    let asking =
        Answer::new("Above row 0?", "How many alive neighbors does cell (0, 0) have?\nCount first, with a finger.");
    let answering = Answer::new("Cell (0, 0) has 3 alive neighbors.", "They touch.");
    assert_eq!(said(CLEAN)[0], ("Edges".to_owned(), asking, answering));
}

#[test]
fn a_lesson_as_people_type_and_save_it_reads_as_a_clean_one() {
    let clean = said(CLEAN);
    let path = "boards/_four_ corners.txt";
    for (old, new) in [
        ("\n", "\r\n"),
        ("\n", "\r"),
        ("\n", "  \n"),
        ("- ", ""),
        ("- ", "* "),
        ("- ", "-"),
        ("- ", "1. "),
        ("\n- ", "\n\n\t•\t"),
        ("- ", "– "),
        ("## ", "##"),
        ("## ", "##\u{a0}"),
        ("- Ask:", "- **ASK** :"),
        ("- Board:", "- **board:**"),
        ("neighbors (0, 0)", "Neighbours of [0,0]?"),
        ("neighbors (0, 0)", "`neighbors0 0`"),
        ("population 365", "population after 365 generations"),
        ("communities\n", "communities\n---\n"),
        ("communities\n", "communities <!-- 4 -->\n<!--\n## Not this year\n-->\n"),
        ("dead\n- Ask: communities\n\n", "DEAD.\nAsk:communities\n"),
        (path, "boards\\_four_ corners.txt"),
        ("neighbors (0, 0)", "How many neighbors does cell (0, 0) have?"),
        ("Ask: communities", "Ask: numOfCommunities()"),
        ("population 365", "How many cells are alive at generation 365?"),
        ("- Ask: population 365", "o\tAsk: population 365\n- Board:"),
        (path, "“boards/_four_ corners.txt”"),
        (path, "[corners](boards/_four_%20corners.txt)"),
        (".....", "….."),
        ("```board", "``` Board"),
        ("# Edges", "\u{feff}Notes to myself.\n# Edges\nMore notes."),
    ] {
        let typed = CLEAN.replace(old, new);
        let typed = if new == "  \n" { typed.replace(",  \n", ",\n").replace(".  \n", ".\n") } else { typed };
        assert_eq!(said(typed), clean, "{old:?} as {new:?}");
    }
    assert_eq!(said(utf_16(CLEAN, u16::to_le_bytes)), clean);
}

#[test]
fn its_text_stays_text() {
    let text = "## <b>A</b> *b*\n- Board: glider\n\nTask: count\n- Ask your neighbor\n- ![a map](http://example.org/x.png)\n\n<script>\x1b[2J</script>\n\n```java\nAsk: x\n```\n> Edges: they matter";
    let (_, asking, answering) = said(text).remove(0);
    assert_eq!(
        asking,
        Answer::new("<b>A</b> b", "Task: count\n• Ask your neighbor\n• a map\n<script>\\u{1b}[2J</script>\nAsk: x")
    );
    assert_eq!(answering.detail, "Edges: they matter");
}

#[test]
fn arithmetic_and_numbered_lists_are_shown_as_typed() {
    let text = "## A\nn*n*8, 2**10 or 2**20\n\n1. Count\n2. Decide\n\n>3 neighbors is too many.";
    assert_eq!(said(text)[0].1.detail, "n*n*8, 2**10 or 2**20\n1. Count\n2. Decide\n>3 neighbors is too many.");
}

#[test]
fn unions_may_go_on_over_lines_and_a_pattern_in_a_block_warns_that_it_moves() {
    for unions in ["Unions: union 1 2\nunion 2 3", "- Unions:\n  - 1 2\n  - union(2, 3)", "- Unions: 1 2;\n  2 3"] {
        let lesson = Folder::with(format!("## A\nBoard: default\n{unions}\nAsk: root of 3")).open().unwrap();
        assert_eq!((answers(&lesson), lesson.stops[0].wording.lead.as_str()), (vec![json!(1)], ""), "{unions}");
    }
    let lesson = Folder::with("## A\n```board\n.O.\n.O.\n```").open().unwrap();
    assert!(lesson.warnings[0].contains("line 2: rows of . with O or * are a pattern"));
}

#[test]
fn a_fault_names_the_file_the_line_and_the_cause() {
    let path = "boards/_four_ corners.txt";
    for (old, new, told) in [
        ("(0, 0)", "(4, 0)", "line 5: cell (4, 0) is off the board"),
        ("(0, 0)", "(-1, 0)", "line 5: \"neighbors (-1, 0)\" should be written \"neighbors (R, C)\""),
        (path, "corners.txt", "line 4: "),
        (path, "boards", "not a file"),
        (path, "week.md", "line 4: "),
        (path, "\\\\server\\share\\grid.txt", "line 4: a lesson fetches nothing"),
        ("communities", "comunities", "line 14: there is no question \"comunities\". The nearest is \"communities\""),
        ("population", "popultaion", "The nearest is \"population N\""),
        ("365", "-3", "line 17: the generation: -3 is negative"),
        ("365", "1 million", "line 17: the generation: \"1 million\" is not a number"),
        ("communities", "count all the comunities", "The nearest is \"communities\""),
        ("```board", "```text", "line 20: this looks like a board"),
        ("```board\n", "```board\nEdges: dead\n", "line 20: a key belongs above the board block"),
        ("> They touch.", "<!-- They touch. ->", "line 10: this comment is not closed"),
        ("- Edges: dead", "Edges = dead", "line 13: a colon is missing after Edges"),
        ("- Edges: dead", "| Edges | dead |", "line 13: a colon is missing after Edges"),
        ("- Edges: dead", "- Side by side", "line 13: write \"Side by side: on\""),
        ("## A wall\n", "", "line 13: this stop has Ask already, on line 5"),
        ("- Edges: dead", "- Unions: none\n  3 7", "line 13: \"none\" is no union or find"),
        ("dead", "walls", "line 13: the edges are wrap or dead"),
        ("- Board:", "- Bord:", "line 4: there is no key \"Bord\". Did you mean \"Board\"?"),
        ("Ask: communities", "Ask communities", "line 14: a colon is missing after Ask"),
        ("## A wall", "### A wall", "line 12: this heading starts no stop"),
        ("## Above row 0?", "", "line 4: Board belongs to a stop"),
        ("- Board: boards/_four_ corners.txt", "", "line 3: no stop has had a board yet"),
        ("..X..\n.....", "..X?.\n.....", "in the board block"),
        ("```board", "‘‘‘board", "line 19: a board block starts with three backticks"),
        (".....\n```\n", ".....\n\n## Next stop\n", "line 19: this board block is not closed"),
        ("- Edges: dead", "- Weighting: off", "line 13: Weighting goes only with"),
        ("communities", "union 0 5", "line 14: the handout's scan never calls union(0, 0, 1, 1)"),
        (
            ".....\n..X..\n..X..\n..X..\n.....",
            "x = 1, y = 1, rule = B3/S23:T999,999\no!",
            "line 19: a board of 999 rows",
        ),
    ] {
        let error = Folder::with(CLEAN.replace(old, new)).open().err().unwrap_or_else(|| panic!("{new} was taken"));
        assert!(error.contains("week.md, line ") && error.contains(told), "{new}: {error}");
    }
    for (text, told) in [("", "no stop"), ("{\\rtf1\\ansi ## A}", "Make Plain Text"), ("PK\x03\x04\0\0", "binary")] {
        assert!(Folder::with(text).open().is_err_and(|error| error.contains(told)), "{told}");
    }
}

#[test]
fn a_thousand_stops_open_and_past_the_limits_a_lesson_is_refused() {
    let stops = |count| "## Again\n- Board: default\n- Ask: communities\n\n".repeat(count);
    assert_eq!(Folder::with(stops(1_000)).open().unwrap().stops.len(), 1_000);
    assert!(
        Folder::with(stops(2_001))
            .open()
            .is_err_and(|error| error.contains("line 8001: this is past a lesson's limit"))
    );
    assert!(Folder::with(stops(100_000)).open().is_err_and(|error| error.contains("limit of 4 MiB")));
    let glider = "## Far\n- Ask: population 1000000\n```board\nx = 3, y = 3, rule = B3/S23:T167,173\nbo$2bo$3o!\n```";
    assert!(Folder::with(glider).open().is_err_and(|error| error.contains("line 2: this board does not repeat")));
}

#[test]
fn every_question_has_an_answer_for_scripts() {
    let stops = [
        ("Ask: cell state (1, 1)", json!(true)),
        ("Ask: is alive", json!(true)),
        ("Ask: next state (1, 1)", json!(false)),
        ("Ask: births and deaths", json!({"births": 2, "deaths": 3})),
        ("Ask: population", json!(5)),
        ("Ask: next generation", json!([[1, 2], [2, 1], [3, 2], [3, 3]])),
        ("Ask: ending", json!({"fate": "extinct", "from": 4, "period": 1})),
        ("Ask: id (3, 2)", json!(17)),
        ("Ask: union 6 12", json!(6)),
        ("Ask: find (3, 3)", json!(6)),
        ("Ask: roots too early", json!(1)),
        (
            "Unions: 0 1; 0 2\nUnions: union 0 3\nSide by side: yes\nAsk: height",
            json!({"weighted": 1, "unweighted": 3}),
        ),
        ("Unions: 6 8\nAsk: trees", json!(4)),
        ("Unions: none\nWeighting: off\nAsk: union 3 7", json!(7)),
        ("Unions: 6 8", Value::Null),
    ];
    let text: String = stops.iter().map(|(keys, _)| format!("## A\n{keys}\n")).collect();
    let lesson = Folder::with(format!("## Welcome\n## First\nBoard: Default board\n{text}")).open().unwrap();
    assert_eq!(answers(&lesson)[2..], stops.map(|(_, answer)| answer));
    assert_eq!(lesson.next(Place::default()), Some(Place { stop: 1, is_answered: false }));
}

#[test]
fn our_lesson_is_a_file_like_any_other() {
    assert_eq!(answers(&Folder::with(OURS).open().unwrap()), answers(&Lesson::ours()));
}

#[test]
fn adding_keeps_every_byte_and_follows_the_files_encoding_and_line_ends() {
    let untidy = CLEAN.replace("- Ask: comm", "*   ASK :comm").replace("wall", "caf\u{e9}").trim_end().to_owned();
    let latin: Vec<u8> = untidy.chars().map(|character| character as u8).collect();
    let windows = untidy.replace('\n', "\r\n");
    for saved in [
        untidy.clone().into(),
        latin,
        utf_16(&windows, u16::to_le_bytes),
        utf_16(&untidy, u16::to_be_bytes),
        windows.clone().into(),
    ] {
        let folder = Folder::with(&saved);
        let lesson = folder.add("Gr\u{fc}n → 2").unwrap();
        assert!(fs::read(folder.lesson()).unwrap().starts_with(&saved));
        assert_eq!(answers(&lesson), [3, 4, 3, 2]);
        assert_eq!([1, 3].map(|stop| lesson.stops[stop].wording.title.clone()), ["A caf\u{e9}", "Gr\u{fc}n → 2"]);
    }
    let folder = Folder::with(&windows);
    folder.add("One more").unwrap();
    assert!(!fs::read_to_string(folder.lesson()).unwrap().replace("\r\n", "").contains('\n'));
}

#[test]
fn nothing_is_added_to_a_file_that_is_read_only_or_would_not_open() {
    let unclosed = format!("{CLEAN}```java");
    for (text, told) in
        [(CLEAN.replace("dead", "deaf"), "line 13"), (unclosed, "inside a block"), (CLEAN.to_owned(), "read-only")]
    {
        let folder = Folder::with(&text);
        let mut permissions = fs::metadata(folder.lesson()).unwrap().permissions();
        permissions.set_readonly(told == "read-only");
        fs::set_permissions(folder.lesson(), permissions).unwrap();
        let error = folder.add("One more").err().unwrap();
        assert!(error.starts_with("Nothing was added.") && error.contains(told), "{error}");
        assert_eq!(fs::read_to_string(folder.lesson()).unwrap(), text);
    }
}

#[test]
fn a_lesson_is_known_by_its_name_or_by_its_keys() {
    let folder = tempfile::tempdir().unwrap();
    for (name, text, is_it) in
        [("a.MD", "", true), ("a.md.txt", "", true), ("a.txt", CLEAN, true), ("b.txt", "## Grid\n1\n1\ntrue", false)]
    {
        fs::write(folder.path().join(name), text).unwrap();
        assert_eq!(is_lesson(&folder.path().join(name)), is_it, "{name}");
    }
}

fn read(text: &str) -> Result<Lesson, Fault> {
    reading::read(text, None, Files::default(), &unwatched)
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_written_stop_reads_back_the_same(
        board in boards_of(&[1, 2, 5, 41], &[1, 2, 6, 81]),
        texts in prop::array::uniform3(r"(Ask: |Bord: a\.txt|- |\+ |1\. |# |```|<!--|> |&amp;|\*|_|\\|\[|\]\(|=|a|é| b){1,4}z"),
        (kind, switches) in (0..4_usize, 0..8_u8),
    ) {
        let [title, lead, point] = texts.map(|text| text.trim().to_owned());
        let last = board.size().cells() - 1;
        let question = [None, Some(Question::Neighbors(board.cell_of(last))), Some(Question::Height), Some(Question::Call(Operation::Find(last)))][kind];
        let strategy = Strategy { weighting: switches & 1 == 0, path_compression: switches & 2 != 0 };
        let own = Unions { own: Some(vec![Operation::Union(0, last); switches.into()]), strategy, is_side_by_side: switches & 4 != 0 };
        let subject = Subject { board: Arc::new(board), question, unions: if kind == 1 { Unions::default() } else { own } };
        let wording = Wording { title, lead, point };
        let stop = read(&writing::stop(&wording, &subject)).unwrap().stops.remove(0);
        prop_assert_eq!((stop.wording, stop.subject), (wording, subject));
    }

    #[test]
    fn a_damaged_lesson_opens_or_names_one_of_its_lines(cuts in prop::collection::vec((0..400_usize, 0..9_usize, "[-#>`:é\n\t 0-9(<]{0,3}"), 1..6)) {
        let mut text: Vec<char> = CLEAN.replace("boards/_four_ corners.txt", "grid-corner").chars().collect();
        for (at, len, new) in cuts {
            let at = at % text.len();
            text.splice(at..text.len().min(at + len), new.chars());
        }
        let text = String::from_iter(text);
        if let Err(Fault { line: Some(line), .. }) = read(&text) {
            prop_assert!((1..=text.lines().count() + 1).contains(&line));
        }
    }
}
