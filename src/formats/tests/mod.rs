mod messages;
mod printed;

use proptest::prelude::*;

use super::*;
use crate::core::testing::{any_board, boards_of, drawn, seeded};
use crate::core::{Board, Cell, Edges, Size, unwatched};

fn read(bytes: impl AsRef<[u8]>) -> Result<Loaded, String> {
    read_with(bytes, &LoadOptions::default())
}

fn read_with(bytes: impl AsRef<[u8]>, options: &LoadOptions) -> Result<Loaded, String> {
    load_bytes("in.txt", bytes.as_ref(), options, &unwatched).map_err(|error| error.to_string())
}

fn cells(text: &str) -> Vec<Cell> {
    read(text).unwrap().board.live_cells().collect()
}

fn written(board: &Board, output: Output) -> Vec<u8> {
    let mut bytes = Vec::new();
    write(board, output, &mut bytes, &unwatched).unwrap();
    bytes
}

const GRID: &str = "2\n3\ntrue false false\nfalse true true\n";
const GLIDERS: [(&str, Format); 5] = [
    ("#N Glider\nx = 3, y = 3, rule = B3/S23\nbo$2bo$3o!\n", Format::Rle),
    ("bo$2bo$3o!", Format::Rle),
    ("#Life 1.05\n#D a glider\n#P -1 0\n..*\n***\n#P 0 -1\n*\n", Format::Life105),
    ("#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n", Format::Life106),
    ("!Name: Glider\n  .O\n  ..O\n  OOO\n\n", Format::Cells),
];
const CENTERED_GLIDER: [Cell; 5] = [(10, 39), (11, 40), (12, 38), (12, 39), (12, 40)];

#[test]
fn every_form_of_a_grid_reads_as_the_clean_one() {
    let forms = [
        GRID,
        "2 3 true false false false true true",
        "My grid, take 2\n\n2\n3\nTRUE False false\nfalse\ttrue\u{a0}true",
        "bob\n2\n3\n1 0 0\n0 1 1\n",
        "*****\n2\n3\n1 0 0\n0 1 1\n",
        "#Life is short\n2 # rows\n3 // columns\n1 0 0\n\n0 1 1 # last\n",
        "sep=;\n2;;;\n3;;;\n;;;\n\"TRUE\";\"FALSE\";\"FALSE\";\n\"FALSE\";\"TRUE\";\"TRUE\";\n",
        "2.0,,\n3.0,,\ntrue, false, false\nfalse, true, true\n",
        "true false false\nfalse true true\n",
        "1 0 0\n0 1 1\n",
        "\t1\t0\t0\n\t0\t1\t1\n",
        "100\n011\n",
        "3\n2\n3\ntrue   false  false  \nfalse  true   true   \n",
        "3 2 99 true false false false true true",
        "2\n3\n3\ntrue false false\nfalse true true\n",
        "3\n2\n1\ntrue false false\nfalse true true\n",
    ];
    for form in forms {
        let loaded = read(form).unwrap();
        assert_eq!(
            (loaded.board, loaded.format, loaded.warnings),
            (drawn("X.. .XX", Edges::Wrap), Format::Grid, vec![]),
            "{form:?}"
        );
    }
}

#[test]
fn zeros_and_ones_in_equal_lines_have_no_header() {
    assert_eq!(read("1 1\n1 0\n").unwrap().board, drawn("XX X.", Edges::Wrap));
    assert_eq!(read("1\n1\n1\n").unwrap().board, drawn("X", Edges::Wrap));
}

#[test]
fn a_header_wins_over_the_lines_with_a_warning() {
    let loaded = read("3\n2\ntrue false false\nfalse true true\n").unwrap();
    assert_eq!(loaded.board, drawn("X. .. XX", Edges::Wrap));
    assert!(loaded.warnings[0].contains("3 rows × 2 columns, but the lines look like 2 rows × 3 columns"));
}

#[test]
fn empty_cells_between_tabs_are_not_dropped_silently() {
    for text in ["1\t\t1\n1\t\t1\n", "\t1\t1\n1\t1\t\n"] {
        assert!(read(text).unwrap().warnings[0].contains("empty cells"), "{text:?}");
    }
}

#[test]
fn an_answer_in_dots_keeps_its_size() {
    assert_eq!(
        read_with("O..\n.OO\n", &LoadOptions::for_answer(Size::new(2, 3))).unwrap().board,
        drawn("X.. .XX", Edges::Dead)
    );
}

#[test]
fn every_pattern_format_is_recognized_and_centered() {
    for (text, format) in GLIDERS {
        let loaded = read(text).unwrap();
        assert_eq!(
            (loaded.format, loaded.board.size(), loaded.board.edges()),
            (format, Size::new(24, 80), Edges::Dead)
        );
        assert_eq!(cells(text), CENTERED_GLIDER, "{text:?}");
    }
}

#[test]
fn encodings_and_line_ends_make_no_difference() {
    for text in GLIDERS.map(|(text, _)| text).into_iter().chain([GRID, "X  \n XX\n"]) {
        let utf16 = |bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{}", text.replace('\n', "\r\n")).encode_utf16().flat_map(bytes).collect()
        };
        let plain = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            format!("\u{feff}{text}"),
            text.trim_end_matches('\n').to_owned(),
        ];
        for variant in
            plain.map(String::into_bytes).into_iter().chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        {
            assert_eq!(read(&variant).unwrap().board, read(text).unwrap().board, "{variant:?}");
        }
    }
    assert_eq!(read(b"#C \xe9\x00\xff\nx = 3, y = 1\n3o!").unwrap().board.population(), 3);
}

#[test]
fn rle_as_people_write_it() {
    let forms = [
        "x=3,y=3,rule=23/3\nbo$2bo$3o2!",
        "  x = 3, y = 3, rule = S23/B3\n  bo$2bo$\n  3o! found in 1970, 3o$",
        "#r B3S23\n#R -1 -1\n#P 4 4\n#random comment\nx = 0, y = 0\nbx$2by$3o!",
        "x = 3, y = 3, rule = LifeHistory\nBA$.DC$AEA!",
        "x = 3, y = 3, rule = Life bo$2bo$3o!",
        "x = 1, y = 1\nbo$\n#C in between\n2bo$3o!",
    ];
    for form in forms {
        assert_eq!(cells(form), CENTERED_GLIDER, "{form:?}");
    }
    assert_eq!(cells("x = 12, y = 1\n1\n2o!").len(), 12);
    assert_eq!(cells("x = 70, y = 1\n60b10o!"), (65..75).map(|col| (11, col)).collect::<Vec<_>>());
    assert!(read("x = 3, y = 1\n3o").unwrap().warnings[0].contains("cut short"));
    assert!(read("Code: Select all\nx = 3, y = 1\n3o!").unwrap().warnings[0].contains("ignored"));
}

#[test]
fn a_bounded_rle_is_placed_as_golly_places_it() {
    assert_eq!(read("x = 3, y = 1, rule = B3/S23:T4,3\n3o!").unwrap().board, drawn(".... .XXX ....", Edges::Wrap));
    assert_eq!(read("x = 9, y = 1, rule = B3/S23:P3\n2o!").unwrap().board, drawn("XX. ... ...", Edges::Dead));
    assert_eq!(
        read("#CXRLE Pos=-3,0 Gen=5\nx = 3, y = 1, rule = B3/S23:T3\n2bo!").unwrap().board,
        drawn("... X.. ...", Edges::Wrap)
    );
}

#[test]
fn life_106_is_absolute_when_it_can_be() {
    assert_eq!(cells("#Life 1.06\n5 2\n79 23\n"), [(2, 5), (23, 79)]);
    assert_eq!(cells("#Life 1.06\n80 2\n"), [(11, 39)]);
}

#[test]
fn screen_text_keeps_its_size_unless_it_was_trimmed() {
    assert_eq!(read("X  \n X \n\n").unwrap().board, drawn("X.. .X.", Edges::Dead));
    for trimmed in ["X\n X\n".to_owned(), " X\n".repeat(24), format!("XX\nXX{}", "\n".repeat(23)), "\n".repeat(24)] {
        assert_eq!(read(&trimmed).unwrap().board.size(), Size::new(24, 80), "{trimmed:?}");
    }
    let answer = read_with("X\n X\n", &LoadOptions::for_answer(Size::new(3, 4))).unwrap();
    assert_eq!(answer.board, drawn("X... .X.. ....", Edges::Dead));
    assert!(answer.warnings[0].contains("line 1") && answer.warnings[1].contains("2 lines"));
}

#[test]
fn options_center_and_grow() {
    let options = LoadOptions { rows: Some(5), edges: Some(Edges::Dead), ..LoadOptions::default() };
    assert_eq!(read_with(GRID, &options).unwrap().board, drawn("... X.. .XX ... ...", Edges::Dead));
    let grown = read_with("100o!", &LoadOptions { fit: true, ..LoadOptions::default() }).unwrap();
    assert_eq!((grown.board.size(), grown.board.population(), grown.grown), (Size::new(24, 100), 100, true));
}

#[test]
fn a_refusal_names_the_file_the_line_and_the_cause() {
    let cases: &[(&[u8], &str)] = &[
        (b"", "in.txt: the file is empty"),
        (b"# only a comment\n", "empty"),
        (b"2\n2\ntrue false\ntrue flase\n", "in.txt, line 4: \"flase\" is not a cell"),
        (b"flase true\ntrue true\n", "line 1: \"flase\""),
        (
            b"2\n2\ntrue\ntrue false\n",
            "ends after 3 cells, but 2 rows × 2 columns need 4 cells; line 3 has 1 instead of 2",
        ),
        (b"1\n2\ntrue true\nfalse\n", "line 4: there are too many cells"),
        (b"1 0 1\n0 1\n", "line 2: the row has 2 cells, but expected 3"),
        (b"2,,\n2,,\ntrue,,true\nfalse,true,\n", "line 3: a spreadsheet cell"),
        (b"-3\n4\n", "line 1: \"-3\" is not the number of rows"),
        (b"5\ntrue\n", "line 2: \"true\" is not the number of columns"),
        (b"0\n3\n", "empty"),
        (b"10\n10\n", "ends after 0 cells"),
        (b" x \n  x\nxxx\n", "line 1: \"x\" does not belong in screen text"),
        (b"Generation 4\n X \n  X\nXX \n", "line 1: \"G\" does not belong in screen text"),
        (b"!c\n O\n  O\nOOO\n", "line 3: the row starts with another number of spaces"),
        (b"#Life 1.05\n *\n  *\n***\n", "line 3: the row starts with another number of spaces"),
        (b".O.\n###\n...\n", "line 2: \"#\" is not a cell"),
        (b"#R 23/36\n.*.\n***\n", "#Life 1.05"),
        (b"x = 3, y = 3\n#r 23/36\n3o!\n", "line 2: the rule"),
        (b"2000000000\n2000000000\ntrue\n", "limit"),
        (b"x = 3, y = 1, rule = B36/S23\n3o!", "line 1: the rule \"B36/S23\""),
        (b"x = 3, y = 1, rule = 2/33\n3o!", "rule"),
        (b"#r 23/36\nx = 3, y = 1\n3o!", "rule"),
        (b"#Life 1.05\n#R 23/36\n**\n", "line 2: the rule"),
        (b"x = 3, y = 1, rule = B3/S23:K5*,5\n3o!", "Klein"),
        (b"x = 3, y = 1, rule = B3/S23:T0,5\n3o!", "topology"),
        (b"x = 3, y = 1, rule = B3/S23:T5+1,5\n3o!", "topology"),
        (b"x = 9, y = 1, rule = B3/S23:T5,5\n9o!", "outside"),
        (b"x = 3, y = 1\n3o$\n2z!", "line 3: \"z\""),
        (b"x = 3, y = 1\n1000000000000000000o!", "limit"),
        (b"x = 3, y = 1\n1000000000000000000$o!", "limit"),
        (b"x = 210515, y = 183739\no!", "limit"),
        (b"#Life 1.06\n0 0\n210514 183738\n", "limit"),
        (b"#Life 1.06\n-99999999999999999999 0\n", "limit"),
        (b"#Life 1.06\n1 2 3\n", "line 2"),
        (b"100o!", "1 row × 100 columns and does not fit a board of 24 rows × 80 columns"),
        (b"{\\rtf1 2 2}", "rich text"),
        (b"PK\x03\x04rest", "word-processor"),
        (b"\x00\x01\x02\x03\x04\x05", "binary"),
        (b"1\n2\n<<<<<<< HEAD\ntrue true\n", "line 3: this is a merge-conflict marker"),
        (b"1\n1\n\x1b[2J\n", "\\u{1b}[2J"),
        (b"Exception in thread \"main\" java.lang.ArrayIndexOutOfBoundsException: Index 3\n", "index out of range"),
    ];
    for (bytes, expected) in cases {
        let message = read(bytes).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
}

#[test]
fn endless_nonsense_is_refused_early() {
    struct Endless(&'static [u8], usize);
    impl std::io::Read for &mut Endless {
        fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
            for (byte, at) in buffer.iter_mut().zip(self.1..) {
                *byte = self.0[at % self.0.len()];
            }
            self.1 += buffer.len();
            Ok(buffer.len())
        }
    }
    for unit in [&b"\0"[..], b"y\n", b"true ", b"true false\n", b"X \n", b"o", b"3o$\n", b".O\n", b"hello\n"] {
        let mut source = Endless(unit, 0);
        assert!(load_stream("in", &mut source, None, &LoadOptions::default(), &unwatched).is_err());
        assert!(source.1 <= 1 << 20, "{unit:?}");
    }
}

#[test]
fn a_long_valid_stream_survives_the_early_trial() {
    let board = Board::random(Size::new(1500, 1500), Edges::Wrap, 0.35, 1).unwrap();
    let small = board.resized(Size::new(500, 500)).unwrap();
    let one_line = String::from_utf8(written(&small, Output::Grid)).unwrap().replace('\n', " ").into_bytes();
    for (bytes, expected) in [
        (written(&board, Output::Rle), &board),
        (written(&board, Output::Screen), &board),
        (written(&small, Output::Grid), &small),
        (one_line, &small),
    ] {
        assert!(bytes.len() > 1 << 20);
        assert!(
            load_stream("in", &bytes[..], None, &LoadOptions::default(), &unwatched)
                .unwrap()
                .board
                .has_cells_of(expected)
        );
    }
}

#[test]
fn a_board_that_would_not_reopen_is_not_saved() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("board");
    let looks_trimmed = Board::random(Size::new(24, 5), Edges::Dead, 1.0, 0).unwrap();
    assert!(save(&looks_trimmed, Output::Screen, &path, &unwatched).unwrap_err().to_string().contains("would reopen"));
    let huge = Board::new(Size::new(10_000, 10_000), Edges::Wrap).unwrap();
    assert!(save(&huge, Output::Grid, &path, &unwatched).unwrap_err().to_string().contains("limit"));
    assert!(!path.exists());
    assert!(
        save(&looks_trimmed, Output::Grid, &path, &unwatched).unwrap().unwrap().contains("reopens with wrap edges")
    );
}

#[test]
fn what_version_1_saved_opens_whole() {
    assert_eq!(read(include_str!("../../../tests/saved/v1/grid.txt")).unwrap().board, drawn("X.. .XX", Edges::Wrap));
    assert_eq!(read(include_str!("../../../tests/saved/v1/screen.txt")).unwrap().board, drawn("X.. .XX", Edges::Dead));
    assert_eq!(
        read(include_str!("../../../tests/saved/v1/drawing-1.rle")).unwrap().board,
        drawn("..... ..X.. ...X. .XXX.", Edges::Dead)
    );
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_writer_round_trips(board in prop_oneof![any_board(), boards_of(&[1, 24, 25], &[1, 79, 80, 81, 300])]) {
        let rle = written(&board, Output::Rle);
        prop_assert!(rle.split(|&byte| byte == b'\n').all(|line| line.len() <= 70));
        prop_assert_eq!(&read(rle).unwrap().board, &board);
        prop_assert_eq!(read(written(&board, Output::Grid)).unwrap().board, board.clone().with_edges(Edges::Wrap));
        if screen::check_reopens(&board).is_ok() {
            prop_assert_eq!(read(written(&board, Output::Screen)).unwrap().board, board.with_edges(Edges::Dead));
        }
    }
}

proptest! {
    #![proptest_config(seeded(5000))]

    #[test]
    fn no_mutated_file_causes_a_panic_or_a_raw_control_character(
        sample in prop::sample::select([&GLIDERS.map(|(text, _)| text)[..], &[GRID, "X  \n XX\n", "#CXRLE Pos=-1,0\nx = 2, y = 1, rule = B3/S23:T5,4\n2o!"]].concat()),
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3_usize, prop_oneof![any::<u8>(), prop::sample::select(&b"0199-$!\n ,#bo"[..])], 0..22_usize), 1..5),
    ) {
        let mut bytes = sample.as_bytes().to_vec();
        for (at, removed, byte, repeats) in edits {
            let at = at.index(bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + removed), std::iter::repeat_n(byte, if repeats < 16 { repeats % 2 } else { repeats }));
        }
        let messages = read(bytes).map_or_else(|error| vec![error], |loaded| loaded.warnings);
        prop_assert!(messages.iter().all(|message| message.starts_with("in.txt") && !message.contains(char::is_control)));
    }
}
