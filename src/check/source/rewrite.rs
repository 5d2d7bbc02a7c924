//! Puts text around parts of a source file, to make a copy that does more than the file does.

use std::cmp::Reverse;
use std::ops::Range;

#[derive(Default)]
pub(super) struct Rewrite {
    wraps: Vec<Wrap>,
}

struct Wrap {
    range: Range<usize>,
    before: String,
    after: String,
}

impl Rewrite {
    /// Ranges must nest. Of two wraps around the same range, the earlier is the outer one.
    pub(super) fn wrap(&mut self, range: Range<usize>, before: impl Into<String>, after: impl Into<String>) {
        self.wraps.push(Wrap { range, before: before.into(), after: after.into() });
    }

    pub(super) fn insert(&mut self, at: usize, text: impl Into<String>) {
        self.wrap(at..at, text, "");
    }

    pub(super) fn applied_to(&self, source: &str) -> String {
        // Where several meet, the closing ones come first, then the empty ones, and then those that open.
        let mut pieces = Vec::new();
        for (order, Wrap { range, before, after }) in self.wraps.iter().enumerate() {
            let outer_first = (Reverse(range.len()), order);
            if range.is_empty() {
                pieces.push((range.start, 1, None, Some(outer_first), format!("{before}{after}")));
            } else {
                pieces.push((range.start, 2, None, Some(outer_first), before.clone()));
                pieces.push((range.end, 0, Some(Reverse(outer_first)), None, after.clone()));
            }
        }
        pieces.sort();
        let mut copy = String::new();
        let mut copied = 0;
        for (at, .., text) in pieces {
            copy.push_str(&source[copied..at]);
            copy.push_str(&text);
            copied = at;
        }
        copy + &source[copied..]
    }
}

/// The source with other text in a range. Every later line keeps its number.
pub(super) fn replaced(source: &str, range: Range<usize>, text: &str) -> String {
    let lost_lines = source[range.clone()].matches('\n').count().saturating_sub(text.matches('\n').count());
    format!("{}{text}{}{}", &source[..range.start], "\n".repeat(lost_lines), &source[range.end..])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wraps_nest_in_whatever_order_they_are_given() {
        let mut rewrite = Rewrite::default();
        rewrite.wrap(1..2, "<", ">");
        rewrite.wrap(0..1, "(", ")");
        rewrite.wrap(0..1, "[", "]");
        rewrite.insert(1, "|");
        rewrite.wrap(0..2, "{", "}");
        assert_eq!(rewrite.applied_to("ab;"), "{([a])|<b>};");
        assert_eq!(replaced("a(1,\n2);\nb", 0..8, ";"), ";\n\nb");
    }
}
