//! Talks to `CopyCompiler.java`, which compiles our copies of the student's file.
//!
//! A request is a folder for the classes, the name and the text of each file, and an empty name. Each of those is
//! sent as its length in four bytes, and then its UTF-8. The answer is `compiled`, or `failed` and the lines of errors.

use std::fs;

use super::classes::Classes;
use super::resident::Resident;
use crate::check::source::metering::metered_copy;
use crate::check::source::syntax::JavaFile;
use crate::check::{CheckError, Result};
use crate::core::Progress;

const TRACING_FILES: [(&str, &str); 6] = [
    ("Events.java", include_str!("tracing/Events.java")),
    ("FieldTracker.java", include_str!("tracing/FieldTracker.java")),
    ("GridTracker.java", include_str!("tracing/GridTracker.java")),
    ("Trace.java", include_str!("tracing/Trace.java")),
    ("Tracer.java", include_str!("tracing/Tracer.java")),
    ("Values.java", include_str!("tracing/Values.java")),
];

pub(super) struct Compiler {
    process: Resident,
    /// How many requests have answers that are not read yet.
    unanswered: usize,
}

impl Compiler {
    pub(super) fn start(classes: &Classes) -> Result<Self> {
        let scratch = classes.scratch.path();
        let process = Resident::start(classes.jdk.copy_compiler(scratch), &scratch.join("compiled.txt"))?;
        Ok(Self { process, unanswered: 0 })
    }

    /// Our classes that record a run. A right solution never needs them.
    pub(super) fn request_tracing(&mut self) {
        self.request("classes", &TRACING_FILES);
    }

    /// The copy is made to count its steps.
    pub(super) fn request_copy(&mut self, classes: &Classes, folder: &str, source: &str) -> Result<()> {
        fs::create_dir_all(classes.scratch.path().join(folder))?;
        let file =
            JavaFile::parse_copy(source).ok_or_else(|| CheckError::Trouble("the copy is too large".to_owned()))?;
        self.request(folder, &[("GameOfLife.java", &metered_copy(&file))]);
        Ok(())
    }

    fn request(&mut self, folder: &str, files: &[(&str, &str)]) {
        let texts = files.iter().flat_map(|&(name, text)| [name, text]);
        let mut request = Vec::new();
        for text in [folder].into_iter().chain(texts).chain([""]) {
            request.extend((text.len() as u32).to_be_bytes());
            request.extend(text.as_bytes());
        }
        self.process.send(&request);
        self.unanswered += 1;
    }

    /// Waits for the answer to the last request. The inner error has the lines that the compiler refused.
    pub(super) fn wait(&mut self, classes: &Classes, progress: Progress<'_>) -> Result<Result<(), Vec<usize>>> {
        while self.unanswered > 0 {
            self.unanswered -= 1;
            if self.process.read_line(classes.limits.build_time, progress)?.is_some() {
                return Err(CheckError::Trouble("the compiler stopped".to_owned()));
            }
        }
        let answer = self.process.line();
        let lines = answer.split(' ').filter_map(|word| word.parse().ok());
        Ok(if answer == "compiled" { Ok(()) } else { Err(lines.collect()) })
    }
}
