//! `--example`: the built-in boards, for someone who has the program but not its `grids` folder.

use anyhow::{Result, anyhow};

use super::args::Args;
use super::{Status, emit};
use crate::builtin::Example;
use crate::formats::save_with;

pub(super) fn list(args: &Args) -> Result<Status> {
    emit(args, |out| {
        for example in Example::all() {
            writeln!(out, "{:<26}{}", example.file, example.about)?;
        }
        Ok(())
    })?;
    Ok(Status::Success)
}

pub(super) fn write(args: &Args, name: &str) -> Result<Status> {
    let example =
        Example::find(name).ok_or_else(|| anyhow!("there is no example \"{name}\"; life --example lists them"))?;
    match args.output() {
        Some(folder) if folder.is_dir() => save_with(&folder.join(example.file), |out| out.write_all(example.text()))?,
        _ => emit(args, |out| out.write_all(example.text()))?,
    }
    Ok(Status::Success)
}
