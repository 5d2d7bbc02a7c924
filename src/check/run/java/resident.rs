//! A Java program that stays running, takes requests on its input, and answers each with a line in a file.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::path::Path;
use std::process::{ChildStdin, Command, Stdio};
use std::time::Duration;

use super::jdk;
use crate::check::run::process::{self, ProcessTree};
use crate::check::run::usage::Usage;
use crate::check::{NoAnswer, Result};
use crate::core::Progress;

/// Our programs write no longer answer.
const LONGEST_LINE: usize = 4 << 20;

pub(super) struct Resident {
    pub(super) processes: ProcessTree,
    requests: Option<ChildStdin>,
    /// A file of their own keeps the answers apart from whatever the JVM or the student prints.
    answers: BufReader<File>,
    line: Vec<u8>,
}

impl Resident {
    pub(super) fn start(mut command: Command, answers: &Path) -> Result<Self> {
        File::create(answers)?;
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut processes = ProcessTree::start(command).map_err(jdk::unusable)?;
        let answers = BufReader::with_capacity(1 << 16, File::open(answers)?);
        Ok(Self { requests: processes.take_stdin(), processes, answers, line: Vec::new() })
    }

    pub(super) fn send(&mut self, request: &[u8]) {
        // If the JVM has ended, reading its answers will tell why.
        self.requests.take_if(|pipe| pipe.write_all(request).is_err());
    }

    /// The one that was read last.
    pub(super) fn line(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.line.strip_suffix(b"\n").unwrap_or(&self.line))
    }

    /// Reads the next line, or as much of it as comes before the crash or hang that is returned.
    pub(super) fn read_line(&mut self, patience: Duration, progress: Progress<'_>) -> Result<Option<NoAnswer>> {
        self.line.clear();
        let mut usage = Usage::default();
        let mut status = None;
        loop {
            let room = LONGEST_LINE - self.line.len();
            self.answers.by_ref().take(room as u64).read_until(b'\n', &mut self.line)?;
            if self.line.ends_with(b"\n") {
                return Ok(None);
            } else if self.line.len() == LONGEST_LINE {
                self.line.clear();
                return Ok(Some(spoiled_answer()));
            } else if let Some(status) = status {
                let what = process::crash_of(status).unwrap_or_else(|| "it ended the Java program".to_owned());
                return Ok(Some(NoAnswer::crash(what, true)));
            } else if usage.is_past(patience) {
                return Ok(Some(NoAnswer::Timeout));
            }
            progress(0.0)?;
            usage.wait_on(&self.processes);
            status = self.processes.status()?;
        }
    }
}

pub(super) fn spoiled_answer() -> NoAnswer {
    NoAnswer::crash("its answer could not be read", true)
}
