//! The words that the window and the command share: answers, reasons and hints in a student's terms.

pub(crate) mod answers;

pub(crate) mod number;

pub(crate) mod steps;

/// "1 cell" or "2 cells".
pub(crate) fn counted<N: std::fmt::Display + PartialEq + From<u8>>(count: N, one: &str, many: &str) -> String {
    format!("{count} {}", if count == N::from(1) { one } else { many })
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
