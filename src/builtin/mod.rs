//! The boards that are built into the program.

pub(crate) mod examples;
pub(crate) mod stamps;

pub(crate) use examples::Example;
