//! Whole numbers as people type them.

use crate::formats::printable;

/// Takes ` 12 `, `1,000` and `1_000`. The error is a sentence that says what is wrong.
pub(crate) fn parse_count(typed: &str) -> Result<u64, String> {
    let text = typed.trim();
    let shown = printable(&text.chars().take(30).collect::<String>());
    let unsigned = text.strip_prefix(['+', '-', '−']).unwrap_or(text);
    let is_digits = |part: &str| !part.is_empty() && part.bytes().all(|byte| byte.is_ascii_digit());
    let groups: Vec<&str> = unsigned.split([',', '_', ' ', '\u{a0}', '\u{202f}']).collect();
    if text.is_empty() {
        Err("Type a whole number, such as 10.".to_owned())
    } else if !groups.iter().all(|group| is_digits(&group.replace('.', ""))) {
        Err(format!("\"{shown}\" is not a number. Type digits, such as 10 or 1,000."))
    } else if text.starts_with(['-', '−']) {
        Err(format!("{shown} is negative. Type a whole number from 0 up."))
    } else if text.contains('.')
        || groups.len() > 1
            && (groups[0].len() > 3 || groups[0] == "0" || groups[1..].iter().any(|group| group.len() != 3))
    {
        // "1,5" is a fraction in much of the world, so separators must set off thousands.
        Err(format!("{shown} is not a whole number. Type one such as 10 or 1,000."))
    } else {
        groups.concat().parse().map_err(|_| format!("{shown} is past the limit of {}.", u64::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_numbers_are_read() {
        for (typed, number) in
            [(" 12 ", 12), ("1,000", 1000), ("1_000", 1000), ("+0", 0), ("18,446,744,073,709,551,615", u64::MAX)]
        {
            assert_eq!(parse_count(typed), Ok(number));
        }
    }

    #[test]
    fn a_refusal_says_why() {
        let cases = [
            ("-3", "negative"),
            ("1.5", "not a whole"),
            ("1,5", "not a whole"),
            ("0,500", "not a whole"),
            ("ten", "not a number"),
            (" ", "Type"),
            ("18446744073709551616", "limit"),
        ];
        for (typed, reason) in cases {
            assert!(parse_count(typed).unwrap_err().contains(reason), "{typed}");
        }
    }
}
