//! The window.

// Windows would open a console beside it.
#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;

/// The Game of Life Driver: a window for checking and teaching Life and union-find.
#[derive(Parser)]
#[command(name = "life-driver", version)]
struct WindowArgs {
    /// A board to open: a course grid, RLE, Life 1.05, Life 1.06, .cells or screen text
    file: Option<PathBuf>,
}

fn main() -> ExitCode {
    match life_driver::ui::run(WindowArgs::parse().file) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("life-driver: {error}");
            // Without a console nobody would see that.
            #[cfg(windows)]
            rfd::MessageDialog::new().set_title("Game of Life").set_description(error.to_string()).show();
            ExitCode::from(2)
        }
    }
}
