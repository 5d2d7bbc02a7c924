//! Runs other people's code within limits, and leaves none of it running.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::process::{ChildStdin, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};
use sysinfo::{Pid, ProcessRefreshKind, ProcessesToUpdate, System};

use crate::check::student::Halt;
use crate::core::Progress;

const MOST_MEMORY_BYTES: u64 = 1 << 30;
const MOST_OUTPUT_BYTES: u64 = 8 << 20;
const MEMORY_POLL: Duration = Duration::from_millis(100);

/// A process and all that it starts. Dropping this ends them.
pub(super) struct Family(Box<dyn ChildWrapper>);

impl Family {
    pub(super) fn start(command: Command) -> io::Result<Self> {
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        {
            use process_wrap::std::{CreationFlags, JobObject, KillOnDrop};
            const CREATE_NO_WINDOW: u32 = 0x0800_0000;
            command.wrap(CreationFlags(CREATE_NO_WINDOW)).wrap(KillOnDrop).wrap(JobObject);
        }
        command.spawn().map(Self)
    }

    pub(super) fn take_stdin(&mut self) -> Option<ChildStdin> {
        self.0.stdin().take()
    }

    /// How the first process ended, if it has. Others that it started may still run.
    pub(super) fn status(&mut self) -> io::Result<Option<ExitStatus>> {
        self.0.inner_mut().try_wait()
    }

    /// The bytes of memory of each process, where the system tells. This takes some milliseconds.
    pub(super) fn members(&self) -> Vec<u64> {
        let Ok(mut system) = System::new() else { return Vec::new() };
        let wanted = ProcessRefreshKind::nothing().without_tasks().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, true, wanted);
        let first = Pid::from_u32(self.0.id());
        let is_member = |pid: Pid| {
            let ancestors = std::iter::successors(Some(pid), |&pid| system.process(pid)?.parent());
            ancestors.take(100).any(|ancestor| ancestor == first)
        };
        system.processes().values().filter(|process| is_member(process.pid())).map(sysinfo::Process::memory).collect()
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        // Killing fails only if all have ended already.
        let _ = self.0.start_kill();
        let _ = self.0.wait();
    }
}

/// Counts time spent waiting. Time in which this program did not run, as when a laptop sleeps, is left out.
pub(super) struct Waiting {
    pub(super) waited: Duration,
    last: Instant,
}

impl Waiting {
    pub(super) fn start() -> Self {
        Self { waited: Duration::ZERO, last: Instant::now() }
    }

    /// Sleeps briefly at first, since most answers come at once.
    pub(super) fn nap(&mut self) {
        std::thread::sleep((self.waited / 8).clamp(Duration::from_micros(100), Duration::from_millis(5)));
        self.waited += self.last.elapsed().min(Duration::from_millis(200));
        self.last = Instant::now();
    }
}

pub(super) enum End {
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

pub(super) struct Finished {
    pub(super) end: End,
    pub(super) stdout: Vec<u8>,
    pub(super) stderr: Vec<u8>,
}

impl Finished {
    pub(super) fn has_succeeded(&self) -> bool {
        matches!(self.end, End::Exited(status) if status.success())
    }

    pub(super) fn all_text(&self) -> String {
        format!("{}{}", String::from_utf8_lossy(&self.stderr), String::from_utf8_lossy(&self.stdout))
    }
}

/// Runs a command with no input. The inner error says why it did not start.
pub(super) fn run(mut command: Command, time: Duration, progress: Progress<'_>) -> Result<io::Result<Finished>, Halt> {
    // Files, unlike pipes, never fill up, and are not held open by a child that was left running.
    let (stdout, stderr) = (tempfile::tempfile()?, tempfile::tempfile()?);
    command.stdin(Stdio::null()).stdout(stdout.try_clone()?).stderr(stderr.try_clone()?);
    let mut family = match Family::start(command) {
        Ok(family) => family,
        Err(error) => return Ok(Err(error)),
    };
    let (mut waiting, mut memory_due) = (Waiting::start(), MEMORY_POLL);
    let end = loop {
        progress(0.0)?;
        let status = family.status()?;
        if stdout.metadata()?.len() + stderr.metadata()?.len() > MOST_OUTPUT_BYTES {
            break End::TooMuchOutput;
        } else if let Some(status) = status {
            break End::Exited(status);
        } else if waiting.waited > time {
            break End::OutOfTime;
        } else if waiting.waited > memory_due {
            memory_due += MEMORY_POLL;
            if family.members().iter().sum::<u64>() > MOST_MEMORY_BYTES {
                break End::OutOfMemory;
            }
        }
        waiting.nap();
    };
    drop(family);
    Ok(Ok(Finished { end, stdout: contents(stdout)?, stderr: contents(stderr)? }))
}

fn contents(mut file: File) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    file.rewind()?;
    file.take(MOST_OUTPUT_BYTES).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// What killed the process, if it did not exit by its own choice.
pub(super) fn crash_of(status: ExitStatus) -> Option<String> {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Some(match signal {
            4 => "SIGILL (illegal instruction)".to_owned(),
            6 => "SIGABRT (aborted)".to_owned(),
            8 => "SIGFPE (arithmetic error, such as dividing by zero)".to_owned(),
            11 => "SIGSEGV (segmentation fault)".to_owned(),
            other => format!("signal {other}"),
        });
    }
    // Windows tells of a crash by a status of this form.
    match status.code()? as u32 {
        0xC000_0005 => Some("an access violation (segmentation fault)".to_owned()),
        code @ 0xC000_0000..=0xC000_FFFF => Some(format!("exception {code:#X}")),
        _ => None,
    }
}
