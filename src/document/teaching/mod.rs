//! The lesson and Practice.

pub(super) mod lesson;
mod page;
pub(super) mod practice;
