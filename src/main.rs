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
    /// Run and check this code: a GameOfLife.java, a project folder or a CSE 220 program
    #[arg(long, value_name = "PATH")]
    code: Option<PathBuf>,
}

fn main() -> ExitCode {
    let WindowArgs { file, code } = WindowArgs::parse();
    match life_driver::ui::run_with_code(file, code) {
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
