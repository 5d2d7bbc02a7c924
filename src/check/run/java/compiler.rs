//! Talks to `ResidentCompiler.java`, which compiles our classes, the student's file, and our copies of it.
//!
//! A request is the class path, a folder for the new classes, the name and the text of each file, and an empty name.
//! Each of those is sent as its length in four bytes, and then its UTF-8. The answer is `compiled`, or `failed` and
//! javac's messages, with tabs between.

use std::fs;
use std::sync::{Arc, Mutex};

use super::jdk::{self, Jdk};
use super::our_classes::{COMPILER, HARNESS, HELPERS};
use super::resident::Resident;
use crate::check::run::leftovers::lock;
use crate::check::run::{BuildError, ScratchFolder, process};
use crate::check::{CheckError, Limits, Result};
use crate::core::Progress;

/// Every scratch folder has one of this name, which is its class path.
pub(super) const CLASSES: &str = "classes";

/// A JDK, and our classes as it compiled them. Nothing of a student's is ever in this folder.
#[derive(Clone)]
pub(super) struct Toolkit {
    pub(super) jdk: Jdk,
    folder: ScratchFolder,
}

impl Toolkit {
    /// Each student gets copies, so that what one does to them reaches no other.
    pub(super) fn copy_harness_to(&self, scratch: &ScratchFolder) -> Result<()> {
        let [from, to] = [&self.folder, scratch].map(|folder| folder.path().join(CLASSES).join("lifedriver"));
        fs::create_dir_all(&to)?;
        for file in fs::read_dir(from)? {
            let file = file?;
            fs::copy(file.path(), to.join(file.file_name()))?;
        }
        Ok(())
    }
}

pub(super) struct Compiler {
    // The process comes first, so that it has ended when its folder is removed.
    process: Resident,
    /// How many requests have answers that are not read yet.
    unanswered: usize,
    /// An overflowing stack may leave javac in a state that would fail the next student.
    has_broken_down: bool,
    pub(super) toolkit: Toolkit,
}

impl Compiler {
    /// Finds a JDK, and compiles our classes with it.
    fn set_up(limits: &Limits, progress: Progress<'_>) -> Result<Self> {
        let toolkit = Toolkit { jdk: Jdk::find()?, folder: ScratchFolder::new()? };
        let folder = toolkit.folder.path();
        let run = |command| process::run(command, limits.build_time, limits, progress)?.map_err(jdk::unusable);
        let (name, text) = COMPILER;
        fs::create_dir(folder.join(CLASSES))?;
        fs::create_dir(folder.join("lifedriver"))?;
        fs::write(folder.join(name), text)?;
        if !toolkit.jdk.runs_sources {
            let javac = run(toolkit.jdk.javac(folder, name))?;
            if !javac.has_succeeded() {
                return Err(jdk::unusable(javac.all_text()));
            }
        }

        let mut compiler = Self::start(&toolkit)?;
        compiler.request(&toolkit.folder, CLASSES, &[&HELPERS[..], &HARNESS].concat())?;
        match compiler.wait(limits, progress) {
            Ok(Ok(())) => Ok(compiler),
            Ok(Err(errors)) => Err(jdk::unusable(errors.first().map(ToString::to_string).unwrap_or_default())),
            Err(CheckError::Cancelled) => Err(CheckError::Cancelled),
            // A second start shows what Java has to say.
            Err(CheckError::Trouble(_)) => Err(jdk::unusable(run(toolkit.jdk.resident_compiler(folder))?.all_text())),
        }
    }

    pub(super) fn start(toolkit: &Toolkit) -> Result<Self> {
        let folder = toolkit.folder.path();
        let process = Resident::start(toolkit.jdk.resident_compiler(folder), &folder.join("compiled.txt"))?;
        Ok(Self { process, unanswered: 0, has_broken_down: false, toolkit: toolkit.clone() })
    }

    /// Has the files compiled against the scratch folder's classes, into a folder within it.
    pub(super) fn request(&mut self, scratch: &ScratchFolder, folder: &str, files: &[(&str, &str)]) -> Result<()> {
        fs::create_dir_all(scratch.path().join(folder))?;
        // Scratch folders are side by side. Some JDKs stumble on accents, which the whole path may have.
        let name = scratch.path().file_name().unwrap_or_default().display();
        let (class_path, output) = (format!("../{name}/{CLASSES}"), format!("../{name}/{folder}"));
        let texts = files.iter().flat_map(|&(name, text)| [name, text]);
        let mut request = Vec::new();
        for text in [class_path.as_str(), &output].into_iter().chain(texts).chain([""]) {
            request.extend((text.len() as u32).to_be_bytes());
            request.extend(text.as_bytes());
        }
        self.process.send(&request);
        self.unanswered += 1;
        Ok(())
    }

    /// Waits for the answer to the last request. The inner error is empty if the compiler itself broke down.
    pub(super) fn wait(&mut self, limits: &Limits, progress: Progress<'_>) -> Result<Result<(), Vec<BuildError>>> {
        while self.unanswered > 0 {
            if self.process.read_line(limits.build_time, progress)?.is_some() {
                return Err(CheckError::Trouble("the compiler stopped, or was stopped at its limit".to_owned()));
            }
            self.unanswered -= 1;
        }
        let answer = self.process.line();
        let compiled = if answer == "compiled" { Ok(()) } else { Err(errors_in(&answer)) };
        self.has_broken_down |= compiled.as_ref().is_err_and(Vec::is_empty);
        Ok(compiled)
    }
}

/// Reads messages such as `GameOfLife.java:12: error: cannot find symbol`, and the `symbol:` that follows them.
fn errors_in(answer: &str) -> Vec<BuildError> {
    let mut errors: Vec<BuildError> = Vec::new();
    for message in answer.split('\t') {
        if let (Some(symbol), Some(error)) = (message.strip_prefix("  symbol:"), errors.last_mut()) {
            error.message = format!("{}: {}", error.message, symbol.trim());
        } else if let Some((place, message)) = message.split_once(": error: ")
            && let Some((file, line)) = place.split_once(':')
        {
            errors.push(BuildError { file: Some(file.to_owned()), ..BuildError::new(line.parse().ok(), message) });
        }
    }
    errors
}

/// Hands a running compiler on from one submission to the next. It runs none of their code.
#[derive(Clone, Default)]
pub(crate) struct SpareCompiler(Arc<Mutex<Option<Compiler>>>);

impl SpareCompiler {
    pub(super) fn take(&self, limits: &Limits, progress: Progress<'_>) -> Result<Compiler> {
        let is_running = |compiler: &mut Compiler| matches!(compiler.process.processes.status(), Ok(None));
        let spare = lock(&self.0).take_if(is_running);
        spare.map_or_else(|| Compiler::set_up(limits, progress), Ok)
    }

    pub(super) fn put_back(&self, compiler: Compiler) {
        *lock(&self.0) = Some(compiler).filter(|compiler| compiler.unanswered == 0 && !compiler.has_broken_down);
    }
}
