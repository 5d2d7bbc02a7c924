//! Writing boards and pictures out.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::drawings::Drawing;
use super::opening::{Departure, file_name};
use crate::core::{Board, Progress, advance};
use crate::document::jobs::Task;
use crate::document::modes::{ModeText, View};
use crate::document::{Command, Document, Effect, Export, Notice, Picture};
use crate::explain::Answer;
use crate::formats::{self, Format, Output, printable, save_with};
use crate::picture::export::{self, Film, Topic};
use crate::picture::palette::Palette;
use crate::picture::scene::{Layer, Scene};

/// Other programs stall on a longer clipboard.
const MAX_CLIPBOARD_BYTES: usize = 32 << 20;

impl Document {
    /// An animation of what is on screen, at the speed of play.
    pub(crate) fn film(&self, generations: u64) -> Film {
        let View { selection, overlays, .. } = self.view;
        let topic = match self.scene().layer {
            Layer::Communities(_) | Layer::Trees(_) => Topic::Communities,
            Layer::NeighborsOf(cell) => Topic::NeighborsOf(cell),
            Layer::None | Layer::WrongCells(_) | Layer::Guess { .. } => Topic::Nothing,
        };
        Film {
            first: self.state().generation,
            generations,
            delay: self.playback.interval(),
            overlays,
            topic,
            selection,
        }
    }

    fn caption(&self) -> Answer {
        match self.view.answer(self.board()) {
            ModeText::Answer(answer) if self.mode().walkthrough().is_some() => answer,
            ModeText::Answer(answer) => export::caption(Some(answer.headline), self.board(), self.state().generation),
            ModeText::Prompt(_) => export::caption(None, self.board(), self.state().generation),
        }
    }

    pub(in crate::document) fn save(&mut self, path: PathBuf, export: Export) {
        self.playback.pause();
        // Saving in answer to the question about a drawing saves that, not a later generation of it.
        let board = match (export, self.drawings_at_stake().last()) {
            (Export::Board(_), Some(drawing)) => Arc::clone(&drawing.board),
            _ => Arc::clone(&self.state().board),
        };
        let mut drawings: Vec<Drawing> = self.drawings().cloned().collect();
        let (still, caption, film, name) = (self.still(), self.caption(), self.film(0), file_name(&path));
        let file = match export {
            Export::Example(example) => example.text().to_vec(),
            Export::Failure(check) => match self.code().and_then(|code| code.failure(check)) {
                Some(failure) => failure.board_file(),
                None => {
                    return self
                        .fail(format!("{name} was not saved, because your code has changed since that failure."));
                }
            },
            Export::Board(_) | Export::Picture(..) => Vec::new(),
        };
        let opened = Arc::clone(&self.game.source.board);
        self.jobs.start(Task::Save, format!("Saving {name}"), move |progress| {
            let saved = match export {
                Export::Board(output) => formats::save(&board, output, &path, progress),
                Export::Example(_) | Export::Failure(_) => save_with(&path, |out| out.write_all(&file)).map(|()| None),
                Export::Picture(picture, palette) => save_with(&path, |out| {
                    write_picture(picture, still.scene(), &caption, film, &palette, out, progress)
                })
                .map(|()| None),
            };
            drawings.retain(|drawing| matches!(export, Export::Board(_)) && drawing.board.has_cells_of(&board));
            Ok(move |document: &mut Self| match saved {
                Ok(warning) => {
                    document.say(format!("Saved {name}."), printable(&path.display().to_string()));
                    document.outbox.notice = warning.map(Notice::Warning);
                    document.saved.note(&path, &drawings);
                    if let Export::Board(output) = export {
                        if Arc::ptr_eq(&opened, &document.game.source.board) {
                            document.adopt_file(&path, output, board);
                        }
                        document.outbox.effects.push(Effect::UsedFile(path));
                        document.resume_departure();
                    }
                }
                Err(error) => document.fail(error),
            })
        });
    }

    /// From now on the status names this file, and Reload reads it.
    fn adopt_file(&mut self, path: &Path, output: Output, saved: Arc<Board>) {
        let is_new_start = Arc::ptr_eq(&saved, &self.state().run.board) && self.state().run.generation == 0;
        let source = &mut self.game.source;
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

    /// Goes on with what waited for the save, unless that would hide a warning.
    fn resume_departure(&mut self) {
        // A save that is still to come is meant for this board, and would write the next one over it.
        if self.waiting.iter().any(|command| matches!(command, Command::Save(_, Export::Board(_)))) {
            return;
        }
        let Some(departure) = self.held.take().filter(|_| self.notice().is_none()) else { return };
        // A file that was read before the save may be the very one that was written.
        if let Departure::Open(opening) | Departure::Detour(opening) = &departure
            && let Some(path) = &opening.source.path
        {
            return self.open_file(path.clone());
        }
        self.depart(departure);
    }

    pub(in crate::document) fn copy(&mut self, output: Output) {
        let board = Arc::clone(&self.state().board);
        self.jobs.start(Task::Save, "Copying", move |progress| {
            let mut text = vec![0; MAX_CLIPBOARD_BYTES];
            let mut room = &mut text[..];
            let len = formats::write(&board, output, &mut room, progress).map(|()| MAX_CLIPBOARD_BYTES - room.len());
            let text = len.map(|len| String::from_utf8_lossy(&text[..len]).into_owned());
            Ok(move |document: &mut Self| match text {
                Ok(text) => {
                    document.outbox.effects.push(Effect::Copied(text));
                    let form = if output == Output::Rle { "RLE" } else { "grid text" };
                    document.say(format!("Copied the board as {form}."), "");
                }
                Err(_) => document.fail(format!(
                    "The board is past the limit of {} MiB for the clipboard. Save it instead.",
                    MAX_CLIPBOARD_BYTES >> 20
                )),
            })
        });
    }

    /// Lets the saves that were asked for finish, before the program ends.
    pub(crate) fn finish_saving(&mut self) {
        loop {
            self.jobs.cancel(|task| !matches!(task, Task::Save | Task::Step));
            self.catch_up();
            match self.jobs.wait_for(|task| matches!(task, Task::Save | Task::Step)) {
                Some(ended) => self.land(ended),
                None => return,
            }
        }
    }
}

fn write_picture(
    picture: Picture,
    scene: Scene<'_>,
    caption: &Answer,
    film: Film,
    palette: &Palette,
    out: &mut dyn Write,
    progress: Progress<'_>,
) -> io::Result<()> {
    match (picture, scene.layer) {
        (Picture::Png, _) => export::write_png(scene, caption, palette, out, progress),
        (Picture::Gif { skipped, generations }, _) => {
            let start = advance(scene.board.clone(), skipped, progress).map_err(io::Error::other)?;
            Film { first: film.first + u128::from(skipped), generations, ..film }
                .write_gif(&start, palette, out, progress)
        }
        (Picture::UnionsGif, Layer::Trees(trees)) => {
            export::write_unions_gif(trees.clone(), film.delay, palette, out, progress)
        }
        (Picture::UnionsGif, _) => Err(io::Error::other("the walkthrough was closed")),
    }
}
