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
