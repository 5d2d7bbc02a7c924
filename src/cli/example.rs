//! `--example`: the built-in boards and lesson, for someone who has the program but not its `grids` folder.

use anyhow::{Result, anyhow, bail};

use super::args::Args;
use super::{Status, emit};
use crate::builtin::Example;
use crate::formats::save_with;
use crate::lesson::{OURS, OURS_NAME};

pub(super) fn list(args: &Args) -> Result<Status> {
    emit(args, |out| {
        for example in Example::all() {
            writeln!(out, "{:<26}{}", example.file, example.about)?;
        }
        writeln!(out, "{OURS_NAME:<26}The built-in lesson, to start your own from.")
    })?;
    Ok(Status::Success)
}

pub(super) fn write(args: &Args, name: &str) -> Result<Status> {
    if ["lesson", OURS_NAME].contains(&name.to_lowercase().as_str()) {
        return write_lesson(args);
    }
    let example =
        Example::find(name).ok_or_else(|| anyhow!("there is no example \"{name}\"; life --example lists them"))?;
    match args.output() {
        Some(folder) if folder.is_dir() => save_with(&folder.join(example.file), |out| out.write_all(example.text()))?,
        _ => emit(args, |out| out.write_all(example.text()))?,
    }
    Ok(Status::Success)
}

/// The copy is there to be edited, so a later run must not replace it.
fn write_lesson(args: &Args) -> Result<Status> {
    let path = args.output().map(|path| if path.is_dir() { path.join(OURS_NAME) } else { path.to_owned() });
    match path {
        Some(path)
            if path.is_file() && std::fs::read(&path).is_ok_and(|old| !old.is_empty() && old != OURS.as_bytes()) =>
        {
            bail!("{} is there already, and differs from ours. Name another file with --output", path.display())
        }
        Some(path) => save_with(&path, |out| out.write_all(OURS.as_bytes()))?,
        None => emit(args, |out| out.write_all(OURS.as_bytes()))?,
    }
    Ok(Status::Success)
}
