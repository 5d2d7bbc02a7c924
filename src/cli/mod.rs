//! The `life` command: its arguments, its output and its exit status.

mod animate;
mod args;
mod check;
mod compare;
mod example;
mod interrupt;
mod key;
mod lesson;
mod show;
mod stderr;

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Result, anyhow, bail};
use clap::Parser;

use self::args::{Action, Args, Question};
use self::stderr::{complain, warn, watch};
use crate::formats::{self, LoadOptions, Loaded, printable};
use crate::lesson::is_lesson;

#[derive(Clone, Copy)]
enum Status {
    Success = 0,
    Differences = 1,
    Error = 2,
}

/// Runs the command. The first argument is the program's name.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    let status = match Args::try_parse_from(arguments) {
        Ok(args) => perform(&args).unwrap_or_else(|error| report(&error)),
        Err(error) if error.use_stderr() => {
            // The message repeats the argument, which may hold anything.
            for line in error.render().to_string().lines() {
                let _ = writeln!(io::stderr(), "{}", printable(line));
            }
            Status::Error
        }
        Err(help) => help.print().map_or_else(|error| report(&error.into()), |()| Status::Success),
    };
    ExitCode::from(status as u8)
}

fn report(error: &anyhow::Error) -> Status {
    if error.downcast_ref::<io::Error>().is_some_and(has_reader_left) {
        return Status::Success;
    }
    complain(error);
    Status::Error
}

/// A reader such as `head` may leave early. That is no error, and changes no exit status.
fn has_reader_left(error: &io::Error) -> bool {
    error.kind() == io::ErrorKind::BrokenPipe
}

fn perform(args: &Args) -> Result<Status> {
    match args.action()? {
        Action::Check => check::run(args),
        Action::Key => key::run(args),
        Action::Lesson(file) => lesson::notes(args, file),
        Action::ListExamples => example::list(args),
        Action::Example(name) => example::write(args, name),
        Action::Animate(file) => animate::run(open(file, &args.load_options())?.board, args.delay()),
        Action::Answer { file, generation, question } => {
            let loaded = open(file, &args.load_options())?;
            match question {
                Question::Board => show::board(args, loaded, generation),
                Question::Stats => show::stats(args, loaded.board, generation),
                Question::Fate => show::fate(args, loaded.board, generation),
                Question::Compare(theirs) => compare::boards(args, &loaded.board, generation, theirs),
                Question::CompareCount(theirs) => compare::counts(args, &loaded.board, generation, theirs),
            }
        }
    }
}

/// Loads a file, or standard input for `-`, and prints its warnings.
fn open(path: &Path, options: &LoadOptions) -> Result<Loaded> {
    let loaded = open_quietly(path, options)?;
    for warning in &loaded.warnings {
        warn(warning);
    }
    Ok(loaded)
}

fn open_quietly(path: &Path, options: &LoadOptions) -> Result<Loaded> {
    let loaded = if path == "-" {
        formats::load_stream("standard input", io::stdin().lock(), None, options, &crate::core::unwatched)
    } else {
        watch("Reading", |progress| formats::load(path, options, progress))
    };
    loaded.map_err(|error| {
        if error.needs_larger_board() {
            anyhow!("{error}; add --fit to grow the board")
        } else if is_lesson(path) && path.is_file() {
            anyhow!("{}: this is a lesson, not a board; life --lesson prints its stops", path.display())
        } else {
            error.into()
        }
    })
}

/// Prints a result, or saves it if `--output` was given.
fn emit(args: &Args, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
    if let Some(path) = args.output() {
        interrupt::catch();
        return Ok(formats::save_with(path, write)?);
    }
    let mut out = io::BufWriter::with_capacity(1 << 16, io::stdout().lock());
    match write(&mut out).and_then(|()| out.flush()) {
        Err(error) if !has_reader_left(&error) => bail!("standard output: {error}"),
        Ok(()) | Err(_) => Ok(()),
    }
}

fn emit_json(args: &Args, value: &impl serde::Serialize) -> Result<()> {
    emit(args, |out| writeln!(out, "{}", serde_json::to_string(value)?))
}
