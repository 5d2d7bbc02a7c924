//! `--lesson`: each stop with its answer, as notes to lecture from.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail};
use serde::Serialize;
use serde_json::Value;

use super::args::Args;
use super::stderr::{warn, watch};
use super::{Status, emit};
use crate::lesson::{Lesson, Stop};

#[derive(Serialize)]
struct StopJson<'a> {
    part: &'a str,
    title: &'a str,
    answer: Option<&'a Value>,
}

pub(super) fn notes(args: &Args, file: &Path) -> Result<Status> {
    if args
        .output()
        .is_some_and(|output| output.canonicalize().is_ok_and(|output| file.canonicalize().ok() == Some(output)))
    {
        bail!("{}: --output would replace the lesson with its notes; name another file", file.display());
    }
    let lesson = watch("Working out the answers", |progress| Lesson::open(file, progress))?;
    for warning in &lesson.warnings {
        warn(warning);
    }
    emit(args, |out| if args.json { write_json(&lesson.stops, out) } else { write_text(&lesson.stops, out) })?;
    Ok(Status::Success)
}

fn write_json(stops: &[Stop], out: &mut dyn Write) -> io::Result<()> {
    for stop in stops {
        let answer = stop.solution.as_ref().map(|solution| &solution.value);
        writeln!(
            out,
            "{}",
            serde_json::to_string(&StopJson { part: &stop.part, title: &stop.wording.title, answer })?
        )?;
    }
    Ok(())
}

fn write_text(stops: &[Stop], out: &mut dyn Write) -> io::Result<()> {
    let mut part = "";
    for (number, stop) in (1..).zip(stops) {
        if stop.part != part {
            part = &stop.part;
            writeln!(out, "{part}\n{}\n", "=".repeat(part.chars().count()))?;
        }
        let (asking, answering) = (stop.asking(), stop.answering());
        writeln!(out, "{number}. {}", asking.headline)?;
        let answer = stop.solution.is_some().then(|| format!("Answer: {}", answering.headline));
        for line in asking.detail.lines().chain(answer.as_deref()).chain(answering.detail.lines()) {
            writeln!(out, "   {line}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}
