//! Next Board and Previous Board: going through the open board's folder.

use std::cmp::Ordering;
use std::io;
use std::path::{Path, PathBuf};

use super::opening::{Opening, file_name, read_file};
use super::unsaved::{self, Departure};
use crate::core::{Cancelled, Progress};
use crate::document::{Task, Workspace};
use crate::explain::listed;
use crate::formats::{plain_cause, printable};
use crate::lesson::is_lesson;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Way {
    Next,
    Previous,
}

pub(super) fn go(workspace: &mut Workspace, way: Way) {
    let Some(now) = workspace.screen().source().path.clone() else {
        return workspace.say("This board is in no folder.", "Open a file, and then go through the boards beside it.");
    };
    workspace.playback.pause();
    workspace.jobs.start(Task::Open, "Looking for a board", move |progress| {
        let found = match beyond(&now, way) {
            Ok(files) => Ok(first_board(files, progress)?),
            Err(error) => Err(printable(&format!("The folder of {}: {}", now.display(), plain_cause(&error)))),
        };
        Ok(move |workspace: &mut Workspace| match (found, way) {
            (Ok(Some(opening)), _) => unsaved::depart(workspace, Departure::Open(opening)),
            (Ok(None), Way::Next) => workspace.say(format!("{} is the folder's last board.", file_name(&now)), ""),
            (Ok(None), Way::Previous) => workspace.say(format!("{} is the folder's first board.", file_name(&now)), ""),
            (Err(error), _) => workspace.fail(error),
        })
    });
}

fn first_board(files: Vec<PathBuf>, progress: Progress) -> Result<Option<Opening>, Cancelled> {
    let mut skipped = Vec::new();
    for file in files.into_iter().filter(|file| file.is_file() && !is_lesson(file)) {
        progress(0.0)?;
        let name = file_name(&file);
        let Ok(mut opening) = read_file(file, progress) else {
            skipped.push(name);
            continue;
        };
        // A damaged grid must not vanish without a word.
        if let (Some(reply), false) = (&mut opening.reply, skipped.is_empty()) {
            reply.detail += &format!(" Skipped, as no board: {}.", listed(skipped, 3));
        }
        return Ok(Some(opening));
    }
    Ok(None)
}

/// `grid2` comes before `grid10`, in any letter case.
fn natural(one: &Path, other: &Path) -> Ordering {
    let name = |path: &Path| path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    alphanumeric_sort::compare_str(name(one), name(other)).then_with(|| one.file_name().cmp(&other.file_name()))
}

/// The entries of its folder that lie that way from this file, the nearest first.
fn beyond(file: &Path, way: Way) -> io::Result<Vec<PathBuf>> {
    let order = |one: &Path, other: &Path| if way == Way::Next { natural(one, other) } else { natural(other, one) };
    let folder = std::path::absolute(file)?.with_file_name("");
    let mut entries: Vec<PathBuf> = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
    entries.retain(|entry| order(file, entry).is_lt() && !file_name(entry).starts_with('.'));
    entries.sort_by(|one, other| order(one, other));
    Ok(entries)
}
