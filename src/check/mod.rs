//! Judges a student's answer or code. It knows nothing of the window or of terminals.
//!
//! One answer: `comparison` holds it against the right one, and replays the table of `mistakes`.
//!
//! Code: `run` builds it into a `Student`. For each of the `checks`, `search` puts `trials` to it in a
//! `session`, and `smallest` shrinks a failure; `facts`, `causes` and `follows` gather the evidence; `exam` makes the `verdict`.
//! A `student_answer` is its answer to one question that the user chose.

mod causes;
pub(crate) mod checks;
pub(crate) mod comparison;
pub(crate) mod exam;
pub(crate) mod facts;
#[cfg(test)]
pub(crate) mod fake;
pub(crate) mod faulty_count;
mod faulty_row;
mod faulty_rule;
mod follows;
pub(crate) mod limits;
pub(crate) mod mistakes;
mod neighborhood;
pub(crate) mod observation;
mod pace;
pub(crate) mod run;
mod search;
mod session;
mod shrink;
mod smallest;
pub(crate) mod student;
pub(crate) mod student_answer;
#[cfg(test)]
mod tests;
mod trials;
pub(crate) mod unions;
pub(crate) mod verdict;
