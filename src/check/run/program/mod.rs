//! Runs a CSE 220 program as `PROGRAM FILE N`.

mod make;
mod screen;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use tempfile::TempDir;

pub(super) use self::make::make;
use super::process::{self, End};
use super::{Build, scratch_folder};
use crate::check::student::{Call, Halt, Mishap, Student, Transcript, Trial, Value, one_by_one};
use crate::core::Progress;
use crate::formats::{plain_cause, screen_pattern};

const BOARD_FILE: &str = "board.rle";
const RUN_TIME: Duration = Duration::from_secs(5);

/// Takes a program that is built already.
pub(super) fn adopt(file: &Path) -> Result<Build, Halt> {
    let program = Program { file: std::path::absolute(file)?, scratch: scratch_folder()? };
    Ok(Build::Ready { student: Box::new(program), note: None })
}

struct Program {
    file: PathBuf,
    scratch: TempDir,
}

impl Program {
    fn answer(&self, trial: &Trial, progress: Progress<'_>) -> Result<Result<Value, Mishap>, Halt> {
        let arguments = match trial.question {
            Call::NextGenerations(generations) => vec![BOARD_FILE.to_owned(), generations.to_string()],
            Call::Misuse(count) => [BOARD_FILE, "0", "extra"].into_iter().take(count).map(str::to_owned).collect(),
            _ => return Err(Halt::Trouble("a program can be asked only for a generation".to_owned())),
        };
        fs::write(self.scratch.path().join(BOARD_FILE), screen_pattern(&trial.board))?;
        let mut command = Command::new(&self.file);
        // A program that clears the screen needs a terminal's name, and must get the same one everywhere.
        command.args(arguments).current_dir(self.scratch.path()).env("TERM", "xterm");
        let finished = process::run(command, RUN_TIME, progress)?.map_err(|error| {
            Halt::Trouble(format!("the program cannot be run on this machine: {}", plain_cause(&error)))
        })?;
        let status = match finished.end {
            End::Exited(status) => status,
            End::OutOfTime => return Ok(Err(Mishap::Timeout)),
            End::OutOfMemory => return Ok(Err(Mishap::crash("it takes more than 1 GiB of memory", true))),
            End::TooMuchOutput => return Ok(Err(Mishap::crash("it prints without end", true))),
        };
        if let Some(what) = process::crash_of(status) {
            return Ok(Err(Mishap::crash(what, false)));
        }
        Ok(Ok(match trial.question {
            Call::Misuse(_) => {
                Value::Refusal { has_message: !finished.all_text().trim().is_empty(), has_failed: !status.success() }
            }
            // Only generation 0 is held to printing nothing else. The others earn their points by their cells.
            Call::NextGenerations(0) => screen::read(&finished.stdout, &finished.stderr),
            _ if finished.stdout.is_empty() => screen::read(&finished.stdout, &finished.stderr),
            _ => screen::read(&finished.stdout, b""),
        }))
    }
}

impl Student for Program {
    fn run(&mut self, trials: &[Trial], progress: Progress<'_>) -> Result<Vec<Transcript>, Halt> {
        one_by_one(trials, |trial| {
            Ok(Transcript::new(Some(Value::Board(trial.board.clone())), self.answer(trial, progress)?))
        })
    }
}
