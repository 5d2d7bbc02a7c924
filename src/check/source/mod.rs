//! Reads a student's Java file with a parser, and makes the copies of it that we run.

pub(super) mod metering;
pub(super) mod syntax;
