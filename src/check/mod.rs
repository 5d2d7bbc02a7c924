//! Judges a student's answer, and replays known mistakes to find those that give exactly that answer.

pub(crate) mod comparison;
mod faulty_count;
mod faulty_rule;
pub(crate) mod mistakes;
mod neighborhood;
