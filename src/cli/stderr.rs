//! Standard error: messages, and a progress bar for a person who is waiting.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::interrupt;
use crate::core::Progress;
use crate::formats::printable;

/// The bar on screen, if there is one.
static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

fn bar() -> MutexGuard<'static, Option<ProgressBar>> {
    BAR.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Takes the bar off the screen while something is printed.
pub(super) fn without_bar<T>(print: impl FnOnce() -> T) -> T {
    match &*bar() {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

pub(super) fn note(text: &str) {
    // With standard error gone there is nowhere left to say so.
    let _ = without_bar(|| writeln!(io::stderr(), "{text}"));
}

pub(super) fn complain(message: impl Display) {
    note(&format!("life: {}", printable(&message.to_string())));
}

pub(super) fn warn(message: impl Display) {
    complain(format_args!("warning: {message}"));
}

const BAR_AFTER: Duration = Duration::from_millis(500);

/// Runs `work`, showing a bar if it takes long and standard error is a terminal.
pub(super) fn watch<T>(what: &'static str, work: impl FnOnce(Progress<'_>) -> T) -> T {
    watch_with(what, 1000, "{percent}%", work)
}

pub(super) fn watch_with_time_left<T>(what: &'static str, work: impl FnOnce(Progress<'_>) -> T) -> T {
    watch_with(what, 10_000, "{percent}%, about {eta} left", work)
}

/// A huge N stays at 0% until the board repeats, so this bar counts the generations.
pub(super) fn watch_generations<T>(generations: u64, work: impl FnOnce(Progress<'_>) -> T) -> T {
    watch_with("Stepping", generations, "{human_pos} of {human_len}", work)
}

fn watch_with<T>(what: &'static str, len: u64, figure: &str, work: impl FnOnce(Progress<'_>) -> T) -> T {
    let (is_watched, start) = (io::stderr().is_terminal(), Instant::now());
    let result = work(&|share| {
        if is_watched && start.elapsed() > BAR_AFTER {
            bar()
                .get_or_insert_with(|| new_bar(what, len, figure))
                .set_position((f64::from(share) * len as f64) as u64);
        }
        interrupt::check()
    });
    if let Some(bar) = bar().take() {
        bar.finish_and_clear();
    }
    result
}

fn new_bar(what: &'static str, len: u64, figure: &str) -> ProgressBar {
    let style = ProgressStyle::with_template(&format!("{{msg}} [{{wide_bar}}] {figure}, {{elapsed}}"))
        .expect("the template is valid");
    ProgressBar::new(len).with_style(style.progress_chars("=> ")).with_message(what)
}
