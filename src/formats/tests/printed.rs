//! Boards as programs print them.

use super::*;

fn answer(text: &str, size: Size) -> Board {
    let loaded = read_with(text, &LoadOptions::for_answer(size));
    loaded.unwrap_or_else(|message| panic!("{text:?}: {message}")).board.with_edges(Edges::Wrap)
}

fn assert_reads_as(text: &str, picture: &str) {
    let loaded = read(text).unwrap_or_else(|message| panic!("{text:?}: {message}"));
    let expected = (drawn(picture, Edges::Wrap), Format::Grid, vec![]);
    assert_eq!((loaded.board, loaded.format, loaded.warnings), expected, "{text:?}");
}

#[test]
fn every_printed_form_reads_as_the_grid() {
    let forms = [
        "{\"rows\": 2, \"names\": [\"a\"], \"cells\": [[1, 0, 0], [0, 1, 1]], \"generation\": 1}",
        "array([[1., 0., 0.],\n       [0., 1.,\n        1.]], dtype=float32)",
        "[array([1, 0, 0]), array([0, 1, 1])]",
        "[[np.int64(1), np.int64(0), np.int64(0)], [np.int64(0), np.int64(1), np.int64(1)]]",
        "x = [(1, 0, 0), (0, 1, 1)]",
        "grid = [  # Ann's board\n  [1, 0, 0],  # row [0]\n  [0, 1, 1],  # 1\n]\n",
        "static int grid[2][3] = { /* [1] */\n  {1, 0, 0}, // {0}\n  {0, 1, 1},\n};",
        "int grid [2] [3] = {1, 0, 0,\n 0, 1, 1};",
        "float[][] g = new float[][] {new float[] {1.0f, 0f, 0f}, new float[] {0f, 1f, 1f}};",
        "[1 0 0; 0 1 1]",
        "[[#, ., .], [., #, #]]",
        "[['X', ' ', ' '], [' ', 'X', 'X']]",
        "[\"#..\", \".##\"]",
        "0: [1, 0, 0]\n1: [0, 1, 1]\n",
        "[INFO] Generation [1]\n[[1, 0, 0], [0, 1, 1]]",
        "Generation [1]\nPopulation: 3\n\nX..\n.XX\n",
        "2x3\n@__\n_@@\n",
        "# a note\n#.. # the top\n# another\n.## // the end\n",
        "#######\nX..\n.XX\n",
        "*****\n2\n3\nX--\n-XX\n",
        "1.0,-0.0,0e0\n0.00,+1,1.0E+00\n",
        "X,.,.\n.,X,X\n",
    ];
    for form in forms {
        assert_reads_as(form, "X.. .XX");
    }
}

#[test]
fn cells_are_not_taken_for_comments_titles_or_counts() {
    let cases = [
        ("###\n...\n...\n", "XXX ... ..."),
        ("...\n###\n...\n", "... XXX ..."),
        ("#\n.\n.\n", "X . ."),
        ("# # #\n0 0 0\n0 0 0\n", "XXX ... ..."),
        ("0 0 #\n0 0 #\n", "..X ..X"),
        ("0 0 0\n# 0 #\n0 0 0\n", "... X.X ..."),
        ("###\n###\n", "XXX XXX"),
        ("0o0\n00o\n", ".X. ..X"),
        ("2\n2\noo\noo\n", "XX XX"),
        ("Generation 1\n1 1 1\n", "XXX"),
        ("1.0\n1.0\n0.0\n", "X X ."),
        ("11\n11\n", "XX XX"),
    ];
    for (text, picture) in cases {
        assert_reads_as(text, picture);
    }
}

#[test]
fn banners_are_still_comments_and_dots_still_a_pattern() {
    assert_reads_as("###\n0 0 0\n0 0 0\n", "... ...");
    assert_reads_as("# # #\n0 1 0\n0 0 0\n", ".X. ...");
    for text in ["###\n.O.\n.O.\n", "# dead\n...\n...\n", "***\n***\n"] {
        assert_eq!(read(text).unwrap().format, Format::Cells, "{text:?}");
    }
}

#[test]
fn rows_win_over_a_swapped_size_with_a_warning() {
    let loaded = read("3 2\nX..\n.XX\n").unwrap();
    assert_eq!(loaded.board, drawn("X.. .XX", Edges::Wrap));
    assert!(loaded.warnings[0].contains("2 rows of 3 cells"));
}

#[test]
fn a_damaged_board_is_refused_truthfully() {
    let cases = [
        ("[[0,1,0],\n[1,1]]", "line 2: the rows differ in length"),
        ("[[], [1]]", "rows differ"),
        ("[[0, 1], [1, 0]", "never closed"),
        ("0, 1]\n[1, 0]\n", "never opened"),
        ("[[0, 1], 1, 0]", "outside the brackets"),
        ("[[0, 1], [2, 0]]", "\"2\" is not a cell"),
        ("[[2, 2], [1, 0]]", "\"2\" is not a cell"),
        ("[flase, true]\n[true, true]\n", "\"flase\" is not a cell"),
        ("[[0,,1], [1,,0]]", "missing"),
        ("[[0 1]\n ...\n [1 0]]", "left out"),
        ("[[0, 1]]\n[[1, 0]]\n", "keep one board"),
        ("[0, 1]\nGeneration 2\n[1, 0]\n", "line 2"),
        ("0 1 ?\n[1, 0, 0]\n", "line 1"),
        ("int grid[5][5] = {0};", "the header says 5 rows"),
        ("XX\n.X.\n..X\n", "rows differ"),
        ("####\n...\n...\n", "rows differ"),
        ("0110\n011\n0110\n", "rows differ"),
        ("#?#\n...\n...\n", "line 1: \"?\" is not a cell"),
        ("# ? #\n. # .\n", "line 1: \"?\" is not a cell"),
        ("120\n110\n111\n", "line 1: \"2\" is not a cell"),
        ("abc\n-X-\n--X\n", "as long as a row"),
        ("Generation 1\n1 0\n0 1\n", "as long as a row"),
        ("X-X\n-@-\n", "Both are read as live"),
        ("X-X\n-X-\nThe end\n", "line 3"),
        ("3\n3\nX-X\n-X-\n", "followed by 2 rows of 3 cells"),
        ("0 0 0\n0 2 0\n", "line 2: \"2\" is not a cell"),
        ("0 1\n0 1 0\n", "line 2"),
        ("0 1 2\n1 2 3\n", "\"2\" is not a cell"),
        ("Generation 1\n ## \n ## \n", "line"),
        ("x = 3, y = 1, rule = B36/S23\nooo\n", "rule"),
        ("#DIV/0!,0,1\n0,1,1\n1,1,0\n", "\"#DIV/0!\" is not a cell"),
        ("1,#N/A\n0,#N/A\n", "\"#N/A\" is not"),
        ("#MCell 4.20\n#GAME Life\n#L 2A$2A\n", "MCell"),
        ("P3\n2 1\n255\n0 0 0 255 255 255\n", "PPM picture"),
        ("P3 2 1 1\n0 0 0 1 1 1\n", "PPM picture"),
    ];
    for (text, expected) in cases {
        let message = read(text).map(|loaded| loaded.board).expect_err(text);
        assert!(message.contains(expected) && !message.contains("empty"), "{text:?}: {message}");
    }
}

#[test]
fn the_expected_size_settles_how_an_answer_is_read() {
    let cases = [
        ("1\n1\n0\n", "X X ."),
        ("10\n10\n", "X. X."),
        ("* *\n* *\n", "X.X X.X"),
        ("* *\n* *\n", "XX XX"),
        ("X X\nX X\n", "XX XX"),
        ("\n *\n\n", "... .X. ..."),
        ("Generation 1\n\n X \nX  \nDone\n", ".X. X.."),
        ("Generation 1\n1 0\n0 1\nThere is 1 community\n", "X. .X"),
    ];
    for (text, picture) in cases {
        let board = drawn(picture, Edges::Wrap);
        assert_eq!(answer(text, board.size()), board, "{text:?}");
    }
    assert_eq!(answer("*  \n **\n", Size::new(3, 2)), drawn("X.. .XX", Edges::Wrap));
    assert!(read_with("X.\n.X\nNext\nX.\n.X\n", &LoadOptions::for_answer(Size::new(2, 2))).is_err());
}

/// The rows of the board, each with its cells spelled as `[dead, live]` and joined by `gap`.
fn rows(board: &Board, spelling: [&str; 2], gap: &str) -> Vec<String> {
    let Size { rows, cols } = board.size();
    let row = |row| (0..cols).map(|col| spelling[usize::from(board.cell_state((row, col)))]).collect::<Vec<_>>();
    (0..rows).map(|index| row(index).join(gap)).collect()
}

const WORDS: [[&str; 2]; 5] =
    [["0", "1"], ["false", "true"], ["False", "True"], ["0.0", "1.0"], ["0.000e+00", "1.000e+00"]];

fn matrices(board: &Board) -> Vec<String> {
    // What stands before the first row, between cells, between rows and after the last.
    let layouts = [
        ["[[", ",", "],[", "]]"],
        ["[[", " ", "]\n [", "]]"],
        ["[", ", ", "]\n[", "]"],
        ["array([[", ", ", "],\n       [", "]])"],
        ["[\n [\n  ", ",\n  ", "\n ],\n [\n  ", "\n ]\n]"],
        ["boolean[][] grid = {\n  {", ", ", "},\n  {", "},\n};"],
    ];
    let mut texts = Vec::new();
    for [start, gap, between, end] in layouts {
        for spelling in WORDS.into_iter().chain([["0.", "1."], ["'.'", "'#'"], ["-", "#"]]) {
            texts.push(format!("{start}{}{end}", rows(board, spelling, gap).join(between)));
        }
    }
    texts
}

fn drawings(board: &Board) -> Vec<String> {
    let mut texts = WORDS.map(|spelling| rows(board, spelling, " ").join("\n")).to_vec();
    for dead in [".", "-", "_", "0"] {
        for live in ["X", "x", "#", "*", "O", "o", "@", "1"] {
            texts.extend(["", " "].map(|gap| rows(board, [dead, live], gap).join("\n")));
        }
    }
    texts
}

/// Whether the text alone is rightly read as something else: a pattern, screen text or a header.
fn is_another_format(text: &str, size: Size) -> bool {
    let has_only = |characters: &str| text.chars().all(|character| characters.contains(character));
    let is_header = size.cols == 1 && (text.starts_with("1\n1") || size.rows <= 2 && has_only("01\n"))
        || ["10\n10", "100\n100"].contains(&text);
    has_only(".O*\n") || has_only("X \n") || is_header
}

fn small_board() -> impl Strategy<Value = Board> {
    let side = || prop::sample::select(&[1, 1, 2, 2, 3, 4, 10, 11][..]);
    let density = prop::sample::select(&[0.0, 0.1, 0.5, 0.5, 0.9, 1.0][..]);
    (side(), side(), density, any::<u64>()).prop_map(|(rows, cols, density, seed)| {
        Board::random(Size::new(rows, cols), Edges::Wrap, density, seed).unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn a_board_printed_in_any_style_reads_back(
        board in small_board(),
        line_end in prop::sample::select(&["\n", "\r\n"][..]),
        ending in prop::sample::select(&["", "\n", "\n\n# a note on the board above\n"][..]),
    ) {
        let size = board.size();
        // Too long to be a row of any of these boards.
        let title = "The board as it is after 1 step of the game of Life\n";
        let (one_line, two_lines) = (format!("{} {}\n", size.rows, size.cols), format!("{}\n{}\n", size.rows, size.cols));
        for printed in [matrices(&board), drawings(&board)].concat() {
            for above in ["", title, &one_line, &two_lines, &format!("Generation 1\n{two_lines}")] {
                let text = format!("{above}{printed}{ending}").replace('\n', line_end);
                prop_assert_eq!(&answer(&text, size), &board, "{:?}", text);
                let is_unclear = above.is_empty() && is_another_format(&printed, size)
|| above == title && size.cols == 1 && printed.starts_with("1\n1");
                // This is also a row of two cells and an empty comment.
let is_row_and_comment = above == "1 1\n" && printed == "#";
if !is_unclear && !is_row_and_comment {
                    let loaded = read(&text).map(|loaded| (loaded.board, loaded.format, loaded.warnings));
                    prop_assert_eq!(loaded, Ok((board.clone(), Format::Grid, vec![])), "{:?}", text);
                }
            }
        }
        for (live, gap) in [("*", ""), ("#", ""), ("O", " ")] {
            let text = format!("Generation 1\n{}\n", rows(&board, [" ", live], gap).join("\n"));
            prop_assert_eq!(&answer(&text, size), &board, "{:?}", text);
        }
    }
}

#[test]
fn colors_spaces_and_several_boards_are_never_misread_silently() {
    for (text, expected) in [
        (
            ".\x1b[32mX\x1b[0m...\n.....\n.....\n",
            "line 1: \".\\u{1b}[32mX\\u{1b}[0m...\" has a terminal's escape codes",
        ),
        ("2\n2\n\x1b[32mtrue false\x1b[0m\nfalse true\n", "escape codes"),
        ("\x1b[32m[[1, 0],\x1b[0m\n [0, 1]]\n", "escape codes"),
        ("###\n# #\n###\n", "space"),
        ("## #\n####\n", "space"),
        ("## ##\n## ##\n", "space"),
        ("■□■\n□□■\n", "\"■□■\""),
    ] {
        let message = read(text).map(|loaded| loaded.board).unwrap_err();
        assert!(message.contains(expected), "{message}");
    }
    assert!(read("X--\n-X-\n\n-X-\n--X\n").unwrap().warnings[0].contains("line 4: this looks like 2 boards"));
    assert_reads_as("X--\n\n-X-\n\n--X\n", "X.. .X. ..X");
}
