//! Keeps one JVM running for thousands of boards, and starts another after a hang or an exit.

use std::fs::File;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{ChildStdin, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use super::jdk::{self, Jdk};
use super::protocol;
use crate::check::run::process::{self, Family, Waiting};
use crate::check::student::{Halt, Mishap, Student, Transcript, Trial};
use crate::core::Progress;

const START_TIME: Duration = Duration::from_secs(60);
/// After this long a silence the trial is run again, carefully. Only then does it count against the student.
const SUSPICIOUS_TIME: Duration = Duration::from_millis(1500);
const TRIAL_TIME: Duration = Duration::from_secs(3);

/// Starting processes is slow, so they are counted only after a batch that took this long.
const CROWDED_TIME: Duration = Duration::from_millis(100);
const MOST_PROCESSES: usize = 10;

pub(super) struct JavaStudent {
    // The JVM comes first, so that it has ended when its folder is removed.
    jvm: Option<Jvm>,
    /// Whether the harness writes down each call at once. That is slower, but shows where a hang is.
    is_careful: bool,
    jdk: Jdk,
    scratch: TempDir,
}

impl JavaStudent {
    pub(super) fn new(jdk: Jdk, scratch: TempDir) -> Self {
        Self { jvm: None, is_careful: false, jdk, scratch }
    }
}

impl Student for JavaStudent {
    fn run(&mut self, trials: &[Trial], progress: Progress<'_>) -> Result<Vec<Transcript>, Halt> {
        let mut transcripts: Vec<Transcript> = Vec::with_capacity(trials.len());
        'start: while transcripts.len() < trials.len() {
            // Any way out of this loop but the last drops the JVM, with whatever it has not answered.
            let mut jvm = match self.jvm.take() {
                Some(jvm) => jvm,
                None => Jvm::start(&self.jdk, self.scratch.path(), self.is_careful, progress)?,
            };
            let left = &trials[transcripts.len()..];
            let sent = Instant::now();
            jvm.send(left);
            for trial in left {
                let mishap = jvm.read_line(if self.is_careful { TRIAL_TIME } else { SUSPICIOUS_TIME }, progress)?;
                let answer = protocol::read_answer(&jvm.line(), &trial.question).filter(|_| mishap.is_none());
                let transcript = match answer {
                    Some(transcript) => transcript,
                    None if self.is_careful => protocol::read_unfinished(
                        &jvm.line(),
                        mishap.unwrap_or(Mishap::crash("it spoiled its answer", true)),
                    ),
                    None => {
                        self.is_careful = true;
                        continue 'start;
                    }
                };
                if transcripts.push_mut(transcript).is_fatal() {
                    return Ok(transcripts);
                }
            }
            // Code that leaves a process behind for every board would soon fill the machine.
            let is_crowded = sent.elapsed() > CROWDED_TIME && jvm.family.members().len() > MOST_PROCESSES;
            self.jvm = (!is_crowded).then_some(jvm);
        }
        Ok(transcripts)
    }
}

struct Jvm {
    family: Family,
    trials: Option<ChildStdin>,
    /// A file of their own keeps the answers apart from whatever the JVM or the student prints.
    answers: BufReader<File>,
    line: Vec<u8>,
}

impl Jvm {
    fn start(jdk: &Jdk, scratch: &Path, is_careful: bool, progress: Progress<'_>) -> Result<Self, Halt> {
        let answers = scratch.join("answers.txt");
        File::create(&answers)?;
        let mut command = jdk.harness(scratch, is_careful);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut family = Family::start(command).map_err(jdk::unusable)?;
        let answers = BufReader::with_capacity(1 << 16, File::open(answers)?);
        let mut jvm = Self { trials: family.take_stdin(), family, answers, line: Vec::new() };
        if jvm.read_line(START_TIME, progress)?.is_some() {
            // None of the student's code has run yet. A second start shows what Java has to say.
            let again = process::run(jdk.harness(scratch, is_careful), START_TIME, progress)?;
            return Err(again.map_or_else(jdk::unusable, |finished| jdk::unusable(finished.all_text())));
        }
        Ok(jvm)
    }

    fn send(&mut self, trials: &[Trial]) {
        for batch in trials.chunks(64) {
            let mut lines = String::new();
            for trial in batch {
                protocol::write_trial(trial, &mut lines);
            }
            // If the JVM has ended, reading its answers will tell why.
            self.trials.take_if(|pipe| pipe.write_all(lines.as_bytes()).is_err());
        }
    }

    fn line(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.line.strip_suffix(b"\n").unwrap_or(&self.line))
    }

    /// Reads the next line, or as much of it as comes before the mishap that is returned.
    fn read_line(&mut self, patience: Duration, progress: Progress<'_>) -> Result<Option<Mishap>, Halt> {
        self.line.clear();
        let (mut waiting, mut status) = (Waiting::start(), None);
        loop {
            self.answers.read_until(b'\n', &mut self.line)?;
            if self.line.ends_with(b"\n") {
                return Ok(None);
            } else if let Some(status) = status {
                let what = process::crash_of(status).unwrap_or_else(|| "it ended the Java program".to_owned());
                return Ok(Some(Mishap::crash(what, true)));
            } else if waiting.waited > patience {
                return Ok(Some(Mishap::Timeout));
            }
            progress(0.0)?;
            waiting.nap();
            status = self.family.status()?;
        }
    }
}
