//! The lesson and Practice.

pub(super) mod lesson;
pub(super) mod on_screen;
mod page;
pub(super) mod practice;
