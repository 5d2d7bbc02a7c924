//! The boards and the lesson that are built into the program.

pub(crate) mod examples;
pub(crate) mod lesson;
pub(crate) mod stamps;
