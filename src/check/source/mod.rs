//! Reads a student's Java file with a parser, and makes the copies of it that we run.

pub(super) mod metering;
mod rewrite;
pub(crate) mod scope;
pub(super) mod syntax;
pub(crate) mod tracing;
