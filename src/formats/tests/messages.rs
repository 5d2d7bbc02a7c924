//! The wording of refusals and warnings.

use super::*;

#[test]
fn one_of_a_thing_is_singular() {
    assert!(read("2\n2\ntrue\n").unwrap_err().contains("after 1 cell,"));
    assert!(read("1\n1\ntrue true\n").unwrap_err().ends_with("need 1 cell"));
    assert!(read("true true\ntrue\n").unwrap_err().contains("has 1 cell,"));
    let warnings = read_with("X\n", &LoadOptions::for_answer(Size::new(1, 2))).unwrap().warnings;
    assert!(warnings[0].contains("has 1 character,"));
}

#[test]
fn a_long_word_is_cut_between_characters() {
    for letter in ["é", "語", "🙂"] {
        let message = read(format!("1\n1\na{}\n", letter.repeat(60))).unwrap_err();
        assert!(message.contains(&format!("{letter}…")) && !message.contains('\u{fffd}'), "{message}");
    }
}

#[test]
fn javas_crash_text_tells_an_edge_from_swapped_sides() {
    // What follows the exception's name, and whether it may mean an edge and a swap.
    let cases = [
        (": Index -1 out of bounds for length 5", true, false),
        (": -1", true, false),
        (": Index 13 out of bounds for length 5", false, true),
        (": Index: 13, Size: 5", false, true),
        (": Index 5 out of bounds for length 5", true, true),
        (": 13", true, true),
        ("", true, true),
    ];
    for (details, edge, swap) in cases {
        let crash = format!("java.lang.ArrayIndexOutOfBoundsException{details}\n\tat Life.step(Life.java:2)\n");
        let message = read(crash).unwrap_err().replace("in.txt", "");
        let says = |words: &str| message.contains(words);
        assert_eq!((says("past an edge"), says("life --example bug-edge-index")), (edge, edge), "{message}");
        assert_eq!((says("swapped"), says("life --example bug-tall")), (swap, swap), "{message}");
        assert!(!says(".txt") && !says("grids/"), "{message}");
    }
}
