//! The window. Panels draw a `&Document` and queue requests; only the app carries them out.

mod actions;
mod app;
mod board;
mod dialogs;
mod keys;
mod lecture;
mod lesson;
mod menu;
mod motion;
mod my_code;
mod paint;
mod picker;
mod placement;
mod projector;
mod request;
mod save_poller;
mod side;
mod stage;
mod startup;
mod status;
#[cfg(test)]
mod tests;
mod theme;
mod timeline;
mod toolbar;
mod widgets;
mod words;

pub use self::app::App;
pub use self::startup::run;
