//! Writing boards and pictures out.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::history::Drawing;
use super::opening::file_name;
use super::selecting;
use crate::builtin::Example;
use crate::check::model::Check;
use crate::core::{Board, Progress, advance};
use crate::document::{Effect, ModeText, Notice, Snapshot, Task, View, Workspace};
use crate::explain::Answer;
use crate::formats::Format;
use crate::formats::{self, Output, printable, save_with};
use crate::picture::export::{self, Topic};
use crate::picture::{Film, Layer, Palette};

/// Other programs stall on a longer clipboard.
const MAX_CLIPBOARD_BYTES: usize = 32 << 20;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Export {
    Board(Output),
    /// A built-in file, byte for byte.
    Example(&'static Example),
    /// The smallest board on which the attached code fails this check.
    Failure(&'static Check),
    Picture(Picture, Palette),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Picture {
    Png,
    /// It starts `skipped` generations from now.
    Gif {
        skipped: u64,
        generations: u64,
    },
    /// The walkthrough that is shown, from its start.
    UnionsGif,
}

/// An animation of what is on screen, at the speed of play.
pub(crate) fn film(workspace: &Workspace, generations: u64) -> Film {
    let View { selection, overlays, .. } = workspace.screen().view;
    let topic = match workspace.screen().scene().layer {
        Layer::Communities(_) | Layer::Trees(_) => Topic::Communities,
        Layer::NeighborsOf(cell) | Layer::FateOf(cell) => Topic::NeighborsOf(cell),
        Layer::None | Layer::WrongCells(_) | Layer::Guess { .. } => Topic::Nothing,
    };
    Film {
        first: workspace.state().generation,
        generations,
        delay: workspace.playback.interval(),
        overlays,
        topic,
        selection,
    }
}

fn caption(workspace: &Workspace) -> Answer {
    match workspace.screen().view.answer(workspace.board()) {
        ModeText::Answer(answer) if workspace.mode().walkthrough().is_some() => answer,
        ModeText::Answer(answer) => {
            export::caption(Some(answer.headline), workspace.board(), workspace.state().generation)
        }
        ModeText::Prompt(_) => export::caption(None, workspace.board(), workspace.state().generation),
    }
}

/// `failure_file` is what [`Export::Failure`] saves, which only the attached code knows.
pub(in crate::document) fn save(workspace: &mut Workspace, path: PathBuf, export: Export, failure_file: Vec<u8>) {
    workspace.playback.pause();
    // Saving in answer to the question about a drawing saves that, not a later generation of it.
    let board = match (export, workspace.drawings_at_stake().last()) {
        (Export::Board(_), Some(drawing)) => Arc::clone(&drawing.board),
        _ => Arc::clone(&workspace.state().board),
    };
    let mut drawings: Vec<Drawing> = workspace.screens.drawings().cloned().collect();
    let still = workspace.screen().snapshot();
    let caption = caption(workspace);
    let film = film(workspace, 0);
    let name = file_name(&path);
    let opened = Arc::clone(&workspace.screen().game.source.board);
    workspace.jobs.start(Task::Save, format!("Saving {name}"), move |progress| {
        let saved = match export {
            Export::Board(output) => formats::save(&board, output, &path, progress),
            Export::Example(example) => save_with(&path, |out| out.write_all(example.text())).map(|()| None),
            Export::Failure(_) => save_with(&path, |out| out.write_all(&failure_file)).map(|()| None),
            Export::Picture(picture, palette) => {
                save_with(&path, |out| write_picture(picture, &still, &caption, film, &palette, out, progress))
                    .map(|()| None)
            }
        };
        drawings.retain(|drawing| matches!(export, Export::Board(_)) && drawing.board.has_cells_of(&board));
        Ok(move |workspace: &mut Workspace| match saved {
            Ok(warning) => {
                workspace.say(format!("Saved {name}."), printable(&path.display().to_string()));
                workspace.messages.set_notice(warning.map(Notice::Warning));
                workspace.guard.note_save(&path, &drawings, matches!(export, Export::Board(_)));
                if let Export::Board(output) = export {
                    if Arc::ptr_eq(&opened, &workspace.screen().game.source.board) {
                        adopt_file(workspace, &path, output, board);
                    }
                    workspace.messages.send(Effect::UsedFile(path));
                }
            }
            Err(error) => workspace.fail(error),
        })
    });
}

/// From now on the status names this file, and Reload reads it.
fn adopt_file(workspace: &mut Workspace, path: &Path, output: Output, saved: Arc<Board>) {
    let is_new_start = Arc::ptr_eq(&saved, &workspace.state().run.board) && workspace.state().run.generation == 0;
    let source = &mut workspace.screen_mut().game.source;
    (source.name, source.path) = (file_name(path), Some(path.to_owned()));
    source.format = Some(match output {
        Output::Grid => Format::Grid,
        Output::Rle => Format::Rle,
        Output::Screen => Format::Screen,
    });
    if is_new_start && !Arc::ptr_eq(&saved, &source.board) {
        (source.board, source.example) = (saved, None);
    }
}

/// The selection, or else the whole board. The reply starts with `verb`.
pub(super) fn copy(workspace: &mut Workspace, output: Output, verb: &'static str) {
    let selected = workspace.mode().region().map(|region| selecting::selected_cells(workspace, region));
    let is_part = selected.is_some();
    let board = selected.unwrap_or_else(|| Arc::clone(&workspace.state().board));
    workspace.jobs.start(Task::Save, "Copying", move |progress| {
        let mut text = vec![0; MAX_CLIPBOARD_BYTES];
        let mut room = &mut text[..];
        // A part has no edges of its own, and Golly would take them for those of its universe.
        let written = match output {
            Output::Rle if is_part => room.write_all(&formats::screen_pattern(&board)),
            _ => formats::write(&board, output, &mut room, progress),
        };
        let len = written.map(|()| MAX_CLIPBOARD_BYTES - room.len());
        let text = len.map(|len| String::from_utf8_lossy(&text[..len]).into_owned());
        Ok(move |workspace: &mut Workspace| match text {
            Ok(text) => {
                workspace.messages.send(Effect::Copied(text));
                let form = if output == Output::Rle { "RLE" } else { "grid text" };
                let what = if is_part { "selection" } else { "board" };
                workspace.say(format!("{verb} the {what}."), format!("It is on the clipboard as {form}."));
            }
            Err(_) => workspace.fail(format!(
                "The board is past the limit of {} MiB for the clipboard. Save it instead.",
                MAX_CLIPBOARD_BYTES >> 20
            )),
        })
    });
}

fn write_picture(
    picture: Picture,
    still: &Snapshot,
    caption: &Answer,
    film: Film,
    palette: &Palette,
    out: &mut dyn Write,
    progress: Progress,
) -> io::Result<()> {
    let scene = still.scene();
    match (picture, still.view.mode.show_how()) {
        (Picture::Png, _) => export::write_png(scene, caption, palette, out, progress),
        (Picture::Gif { skipped, generations }, _) => {
            let start = advance(scene.board.clone(), skipped, progress).map_err(io::Error::other)?;
            Film { first: film.first + u128::from(skipped), generations, ..film }
                .write_gif(&start, palette, out, progress)
        }
        (Picture::UnionsGif, Some(show_how)) => export::write_unions_gif(
            show_how.trees.clone(),
            &|trees| show_how.describe(trees),
            film.delay,
            palette,
            out,
            progress,
        ),
        (Picture::UnionsGif, _) => Err(io::Error::other("the walkthrough was closed")),
    }
}
