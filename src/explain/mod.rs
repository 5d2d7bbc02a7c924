//! The words that the window and the command share: answers, reasons and hints in a student's terms.

pub(crate) mod answers;
pub(crate) mod calls;
pub(crate) mod number;
pub(crate) mod steps;

/// "1 cell" or "12,000 cells".
pub(crate) fn counted<N: std::fmt::Display + PartialEq + From<u8>>(count: N, one: &str, many: &str) -> String {
    format!("{} {}", grouped(&count), if count == N::from(1) { one } else { many })
}

/// A whole number, with thousands separators from five digits on.
pub(crate) fn grouped(number: impl std::fmt::Display) -> String {
    let mut digits = number.to_string();
    if digits.len() >= 5 {
        for at in (1..digits.len() - 2).rev().step_by(3) {
            digits.insert(at, ',');
        }
    }
    digits
}

/// An error as a sentence.
pub(crate) fn sentence(error: impl ToString) -> String {
    capitalized(&error.to_string()) + "."
}

pub(crate) fn capitalized(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// "a, b and c", or "a, b and 3 more" past `most` of them.
pub(crate) fn listed(items: impl IntoIterator<Item: ToString>, most: usize) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match &items[..] {
        _ if items.len() > most => format!("{} and {} more", items[..most].join(", "), items.len() - most),
        [first @ .., last] if !first.is_empty() => format!("{} and {last}", first.join(", ")),
        _ => items.concat(),
    }
}

/// Makes the space in a cell such as (0, 2) a no-break one, for text that will be wrapped.
pub(crate) fn keep_cells_whole(text: &str) -> String {
    (0..10).fold(text.to_owned(), |text, digit| text.replace(&format!(", {digit}"), &format!(",\u{a0}{digit}")))
}

/// What is told in answer to a question.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(crate) struct Answer {
    pub(crate) headline: String,
    pub(crate) detail: String,
}

impl Answer {
    pub(crate) fn new(headline: impl Into<String>, detail: impl Into<String>) -> Self {
        Self { headline: headline.into(), detail: detail.into() }
    }

    pub(crate) fn plain(headline: impl Into<String>) -> Self {
        Self::new(headline, "")
    }
}
