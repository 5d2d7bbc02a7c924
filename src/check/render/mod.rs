//! From verdicts to text, JSON, grades and pages. Nothing here runs any code.

pub(crate) mod autograders;
mod drawing;
mod example_question;
pub(crate) mod explanation;
pub(crate) mod facts;
mod figures;
pub(crate) mod json;
mod mistake_name;
mod overview;
pub(crate) mod page;
mod points;
mod row;
pub(crate) mod sentences;
mod student_answer;
mod table;
pub(crate) mod text;
mod totals;
mod unions;

pub(crate) use self::example_question::Asked;
pub(crate) use self::facts::evidence;
pub(crate) use self::overview::{CommonMistake, Overview};
pub(crate) use self::points::{Gradebook, Points, number};
pub(crate) use self::row::{Row, who};
pub(crate) use self::student_answer::{Agreement, StudentAnswer, mismatch, most_generations, objection};
pub(crate) use self::table::{Form, Grade};
pub(crate) use self::text::Saving;
pub(crate) use self::totals::Summary;
pub(crate) use self::unions::{about_named_unions, about_roots};
