//! Keeps one JVM running for thousands of boards, and starts another after a hang or an exit.

use std::fs::File;
use std::io::{BufRead, BufReader, Read, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::time::{Duration, Instant};

use super::jdk::{self, Jdk};
use super::protocol;
use crate::check::run::ScratchFolder;
use crate::check::run::process::{self, ProcessTree};
use crate::check::run::usage::Usage;
use crate::check::source::metering;
use crate::check::{Limits, NoAnswer, Result, Student, Transcript, Trial, Work};
use crate::core::Progress;

/// Starting processes is slow, so they are counted only after a batch that took this long.
const CROWDED_TIME: Duration = Duration::from_millis(100);
/// The harness writes no longer answer.
const LONGEST_LINE: usize = 4 << 20;

/// A student's compiled file, and what it takes to run it.
pub(super) struct Classes {
    pub(super) jdk: Jdk,
    pub(super) scratch: ScratchFolder,
    /// Whether there is a copy that counts its steps.
    pub(super) is_metered: bool,
    pub(super) opens_files: bool,
    pub(super) limits: Limits,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Manner {
    Quick,
    /// Each call is written down at once. That is slower, but shows in which one the JVM ended.
    Careful,
    /// One trial on the untouched class.
    Alone,
}

impl Classes {
    fn is_metered_in(&self, manner: Manner) -> bool {
        self.is_metered && manner != Manner::Alone
    }

    fn harness(&self, manner: Manner) -> Command {
        let mut arguments = vec![if self.is_metered_in(manner) { metering::PACKAGE } else { "conwaygame" }];
        arguments.extend((manner == Manner::Alone).then_some("alone"));
        arguments.extend((manner != Manner::Quick).then_some("careful"));
        arguments.extend((self.opens_files || manner == Manner::Alone).then_some("opens-files"));
        self.jdk.harness(self.scratch.path(), self.limits.java_heap_mib, &arguments)
    }
}

pub(super) struct JavaStudent {
    // The JVM comes first, so that it has ended when its folder is removed.
    jvm: Option<Jvm>,
    manner: Manner,
    classes: Classes,
}

impl JavaStudent {
    pub(super) fn new(classes: Classes) -> Self {
        Self { jvm: None, manner: Manner::Quick, classes }
    }
}

impl Student for JavaStudent {
    fn run(&mut self, trials: &[Trial], allowed: Work, progress: Progress<'_>) -> Result<Vec<Transcript>> {
        let mut transcripts: Vec<Transcript> = Vec::with_capacity(trials.len());
        'start: while transcripts.len() < trials.len() {
            // Any way out of this loop but the last drops the JVM, with whatever it has not answered.
            let mut jvm = match self.jvm.take() {
                Some(jvm) => jvm,
                None => Jvm::start(&self.classes, self.manner, progress)?,
            };
            let left = &trials[transcripts.len()..];
            let sent = Instant::now();
            jvm.send(left, allowed);
            for trial in left {
                let transcript = match jvm.read_answer(trial, allowed, progress)? {
                    Ok(transcript) => transcript,
                    Err(NoAnswer::Crash { .. }) if self.manner == Manner::Quick => {
                        self.manner = Manner::Careful;
                        continue 'start;
                    }
                    Err(no_answer) => jvm.unfinished(no_answer, allowed),
                };
                if transcripts.push_mut(transcript).is_fatal() {
                    return Ok(transcripts);
                }
            }
            // Code that leaves a process behind for every board would soon fill the machine.
            let is_crowded =
                sent.elapsed() > CROWDED_TIME && jvm.processes.members().len() > self.classes.limits.processes;
            self.jvm = (!is_crowded).then_some(jvm);
        }
        Ok(transcripts)
    }

    fn run_alone(&mut self, trial: &Trial, allowed: Work, progress: Progress<'_>) -> Result<Transcript> {
        // Two JVMs cannot share the file of answers.
        self.jvm = None;
        let mut jvm = Jvm::start(&self.classes, Manner::Alone, progress)?;
        jvm.send(std::slice::from_ref(trial), allowed);
        Ok(jvm.read_answer(trial, allowed, progress)?.unwrap_or_else(|no_answer| jvm.unfinished(no_answer, allowed)))
    }
}

struct Jvm {
    processes: ProcessTree,
    is_metered: bool,
    trials: Option<ChildStdin>,
    /// A file of their own keeps the answers apart from whatever the JVM or the student prints.
    answers: BufReader<File>,
    line: Vec<u8>,
}

impl Jvm {
    fn start(classes: &Classes, manner: Manner, progress: Progress<'_>) -> Result<Self> {
        let limits = &classes.limits;
        let answers = classes.scratch.path().join("answers.txt");
        File::create(&answers)?;
        let mut command = classes.harness(manner);
        command.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let mut processes = ProcessTree::start(command).map_err(jdk::unusable)?;
        let answers = BufReader::with_capacity(1 << 16, File::open(answers)?);
        let is_metered = classes.is_metered_in(manner);
        let mut jvm = Self { trials: processes.take_stdin(), processes, is_metered, answers, line: Vec::new() };
        if jvm.read_line(limits.build_time, progress)?.is_some() {
            // None of the student's code has run yet. A second start shows what Java has to say.
            let again = process::run(classes.harness(manner), limits.build_time, limits, progress)?;
            return Err(again.map_or_else(jdk::unusable, |finished| jdk::unusable(finished.all_text())));
        }
        Ok(jvm)
    }

    fn send(&mut self, trials: &[Trial], allowed: Work) {
        for batch in trials.chunks(64) {
            let mut lines = String::new();
            for trial in batch {
                protocol::write_trial(trial, allowed, &mut lines);
            }
            // If the JVM has ended, reading its answers will tell why.
            self.trials.take_if(|pipe| pipe.write_all(lines.as_bytes()).is_err());
        }
    }

    fn line(&self) -> std::borrow::Cow<'_, str> {
        String::from_utf8_lossy(self.line.strip_suffix(b"\n").unwrap_or(&self.line))
    }

    /// The inner error is what kept the harness from finishing its answer.
    fn read_answer(
        &mut self,
        trial: &Trial,
        allowed: Work,
        progress: Progress<'_>,
    ) -> Result<Result<Transcript, NoAnswer>> {
        if let Some(no_answer) = self.read_line(allowed.time, progress)? {
            return Ok(Err(no_answer));
        }
        let transcript = protocol::read_answer(&self.line(), &trial.question, self.is_metered);
        Ok(transcript.ok_or_else(spoiled_answer))
    }

    fn unfinished(&self, no_answer: NoAnswer, allowed: Work) -> Transcript {
        let time = if no_answer == NoAnswer::Timeout { allowed.time } else { Duration::ZERO };
        Transcript { work: Work { steps: 0, time }, ..protocol::read_unfinished(&self.line(), no_answer) }
    }

    /// Reads the next line, or as much of it as comes before the crash or hang that is returned.
    fn read_line(&mut self, patience: Duration, progress: Progress<'_>) -> Result<Option<NoAnswer>> {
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

fn spoiled_answer() -> NoAnswer {
    NoAnswer::crash("its answer could not be read", true)
}
