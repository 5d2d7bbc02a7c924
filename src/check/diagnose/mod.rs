//! Says what is certain about a failure: the facts, what it follows from, and the known mistakes that fit.

pub(super) mod causes;
pub(crate) mod comparison;
pub(crate) mod facts;
pub(crate) mod faulty_count;
mod faulty_row;
mod faulty_rule;
pub(super) mod follows;
pub(crate) mod mistakes;
mod neighborhood;
pub(crate) mod unions;
