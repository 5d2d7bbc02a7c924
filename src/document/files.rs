//! Bringing boards in and writing them out, without ever dropping unsaved drawing unasked.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use super::history::{self, Drawing, History, Run, State};
use super::job::Task;
use super::{Answer, Document, Effect, Export, Mode, Notice, Soup, scene_of};
use crate::builtin::examples::Example;
use crate::core::{Board, Edges, Progress, Size};
use crate::formats::picture::{Film, write_png};
use crate::formats::{self, Format, LoadError, LoadOptions, Loaded, Output, printable, save_with};

/// Other programs stall on a longer clipboard.
const MAX_CLIPBOARD_BYTES: usize = 32 << 20;

/// Where the open board came from.
pub(crate) struct Source {
    pub(crate) name: String,
    pub(crate) format: Option<Format>,
    pub(crate) path: Option<PathBuf>,
    pub(crate) example: Option<&'static Example>,
    pub(super) board: Arc<Board>,
}

impl Source {
    fn named(name: impl Into<String>, board: Board) -> Self {
        Self { name: name.into(), format: None, path: None, example: None, board: Arc::new(board) }
    }

    pub(super) fn example(example: &'static Example) -> Self {
        Self { example: Some(example), ..Self::named(example.title, example.board()) }
    }
}

/// Something that would drop unsaved drawing.
pub(super) enum Departure {
    Open(Opening),
    Reset(Run, Answer),
    Quit,
}

pub(super) struct Opening {
    source: Source,
    reply: Answer,
    warnings: Vec<String>,
    /// The mode to start in.
    mode: Mode,
    is_drawing: bool,
}

impl Opening {
    fn new(source: Source, reply: Answer) -> Self {
        Self { source, reply, warnings: Vec::new(), mode: Mode::Look, is_drawing: false }
    }

    fn loaded(name: &str, headline: String, loaded: Loaded) -> Self {
        let Loaded { board, format, mut warnings, grown } = loaded;
        if grown {
            warnings.push(format!(
                "{name}: the pattern is larger than the usual board, which was grown to {}",
                board.size()
            ));
        }
        let reply =
            Answer::new(headline, format!("Read as {format}: {}, {} edges.", board.size(), board.edges().name()));
        Self { warnings, ..Self::new(Source { format: Some(format), ..Source::named(name, board) }, reply) }
    }
}

fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

fn fitting() -> LoadOptions {
    LoadOptions { fit: true, ..LoadOptions::default() }
}

impl Document {
    /// Whether a step waits for leave to drop the unsaved drawing.
    pub(crate) fn asks_to_drop_drawing(&self) -> bool {
        self.held.is_some()
    }

    pub(super) fn take_or_hold(&mut self, step: Departure) {
        self.playback.pause();
        let drawing = self.state().run.unsaved_drawing();
        let keeps_drawing = matches!(&step, Departure::Reset(run, _) if run.drawing.as_ref().map(Arc::as_ptr) == drawing.map(Arc::as_ptr));
        let must_ask = drawing.is_some() && !keeps_drawing;
        self.held = Some(step);
        if !must_ask {
            self.take_held_step();
        }
    }

    pub(super) fn take_held_step(&mut self) {
        match self.held.take() {
            Some(Departure::Open(opening)) => self.replace_with(opening),
            Some(Departure::Reset(run, reply)) => {
                self.commit(|history| history.branch(State::start_of(run)), Some(reply))
            }
            Some(Departure::Quit) => self.effects.push(Effect::Quit),
            None => {}
        }
    }

    fn replace_with(&mut self, Opening { source, reply, warnings, mode, is_drawing }: Opening) {
        let drawing = is_drawing.then(|| Drawing::unsaved(Arc::clone(&source.board)));
        let start = State::start_of(Run { drawing, ..Run::of(Arc::clone(&source.board)) });
        (self.mode, self.selection, self.stroke, self.playback.shows_timeline) = (mode, None, None, false);
        self.commit(|history| *history = History::new(start, history::BUDGET_BYTES), Some(reply));
        self.notice = (!warnings.is_empty()).then(|| Notice::Warning(warnings.join("\n")));
        self.effects.push(Effect::Replaced);
        self.effects.extend(source.path.clone().map(Effect::UsedFile));
        if let Some(cell) = source.example.and_then(|example| example.focus) {
            self.mode = Mode::AliveNeighbors;
            self.select(cell);
        }
        self.source = source;
    }

    fn open<E: ToString + Send + 'static>(
        &mut self,
        label: String,
        read: impl FnOnce(Progress<'_>) -> Result<Opening, E> + Send + 'static,
    ) {
        self.playback.pause();

        self.cancel(|task| task.needs_same_board() || task == Task::Fate);
        self.start_job(Task::Open, label, move |progress| {
            let opening = read(progress);
            Ok(move |document: &mut Self| match opening {
                Ok(opening) => document.take_or_hold(Departure::Open(opening)),
                Err(error) => document.fail(error),
            })
        });
    }

    pub(super) fn open_file(&mut self, path: PathBuf) {
        let name = file_name(&path);
        self.open(format!("Opening {name}"), move |progress| {
            let mut opening =
                Opening::loaded(&name, format!("Opened {name}."), formats::load(&path, &fitting(), progress)?);
            opening.source.path = Some(path);
            Ok::<_, LoadError>(opening)
        });
    }

    pub(super) fn reload(&mut self) {
        match self.source.path.clone() {
            Some(path) => self.open_file(path),
            None => self.say("There is no file to reload.", "This board did not come from a file."),
        }
    }

    /// An empty clipboard sends nothing, so this reply stays exactly when there is nothing to paste.
    pub(super) fn await_paste(&mut self) {
        self.say("Copy a grid or a pattern as text, then paste it here.", "");
    }

    pub(super) fn paste(&mut self, text: String) {
        self.open("Pasting".to_owned(), move |progress| {
            let loaded = formats::load_bytes("The pasted text", text.as_bytes(), &fitting(), progress);
            loaded.map(|loaded| Opening::loaded("Pasted board", "Pasted a board.".to_owned(), loaded))
        });
    }

    pub(super) fn restore(&mut self, path: PathBuf) {
        self.open("Restoring".to_owned(), move |progress| {
            let source = Source::named("Restored board", formats::load(&path, &fitting(), progress)?.board);
            let reply = Answer::new("Restored your drawing.", "It is not saved yet.");
            Ok::<_, LoadError>(Opening { is_drawing: true, ..Opening::new(source, reply) })
        });
    }

    pub(super) fn open_example(&mut self, example: &'static Example) {
        self.cancel(|task| task == Task::Open);
        self.take_or_hold(Departure::Open(Opening::new(
            Source::example(example),
            Answer::new(example.title, &example.about),
        )));
    }

    /// An empty board opens ready to draw on.
    pub(super) fn open_new(&mut self, size: Size, edges: Edges, soup: Option<Soup>) {
        self.open("Making the board".to_owned(), move |_| match soup {
            Some(soup) => Board::random(size, edges, soup.density, soup.seed).map(|board| {
                Opening::new(
                    Source::named("Random board", board),
                    Answer::new("Made a random board.", soup.to_string()),
                )
            }),
            None => Board::new(size, edges).map(|board| Opening {
                mode: Mode::Draw,
                ..Opening::new(
                    Source::named("New board", board),
                    Answer::new("Made an empty board.", "Click or drag to draw."),
                )
            }),
        });
    }

    /// An animation of what is on screen, at the speed of play.
    pub(crate) fn film(&self, generations: u64) -> Film {
        let communities = matches!(self.mode, Mode::Communities(Some(_)) | Mode::Walkthrough(_));
        Film { generations, delay: Duration::from_secs_f32(1.0 / self.speed()), overlays: self.overlays, communities }
    }

    pub(super) fn save(&mut self, path: PathBuf, export: Export) {
        self.playback.pause();
        let (state, mode, selection, overlays) =
            (self.state().clone(), self.mode.clone(), self.selection, self.overlays);
        // Saving in answer to the question about the drawing saves that, not a later generation of it.
        let drawing =
            state.run.unsaved_drawing().filter(|_| self.held.is_some()).map(|drawing| Arc::clone(&drawing.board));
        let board = drawing.unwrap_or_else(|| Arc::clone(&state.board));
        let (name, film) = (file_name(&path), self.film(0));
        self.start_job(Task::Save, format!("Saving {name}"), move |progress| {
            let saved = match export {
                Export::Board(output) => formats::save(&board, output, &path, progress),
                Export::Png => {
                    save_with(&path, |out| write_png(&scene_of(&board, &mode, selection, overlays), out, progress))
                        .map(|()| None)
                }
                Export::Gif { generations } => {
                    save_with(&path, |out| Film { generations, ..film }.write_gif(&board, out, progress)).map(|()| None)
                }
            };
            Ok(move |document: &mut Self| match saved {
                Ok(warning) => {
                    document.say(format!("Saved {name}."), printable(&path.display().to_string()));
                    document.notice = warning.map(Notice::Warning);
                    if let Export::Board(_) = export {
                        state.run.drawing.iter().for_each(|drawing| drawing.note_saved(&board));
                        document.note_saved(path);
                    }
                }
                Err(error) => document.fail(error),
            })
        });
    }

    fn note_saved(&mut self, path: PathBuf) {
        self.effects.push(Effect::UsedFile(path));
        // A held step goes ahead now, unless that would hide a warning.
        match self.held.take() {
            Some(step) if self.notice.is_none() => self.take_or_hold(step),
            _ => {}
        }
    }

    pub(super) fn copy(&mut self, output: Output) {
        let board = Arc::clone(&self.state().board);
        self.start_job(Task::Save, "Copying", move |progress| {
            let mut text = vec![0; MAX_CLIPBOARD_BYTES];
            let mut room = &mut text[..];
            let len = formats::write(&board, output, &mut room, progress).map(|()| MAX_CLIPBOARD_BYTES - room.len());
            let text = len.map(|len| String::from_utf8_lossy(&text[..len]).into_owned());
            Ok(move |document: &mut Self| match text {
                Ok(text) => {
                    document.effects.push(Effect::Copied(text));
                    document.say(
                        format!("Copied the board as {}.", if output == Output::Rle { "RLE" } else { "grid text" }),
                        "",
                    );
                }
                Err(_) => document.fail(format!(
                    "The board is past the limit of {} MiB for the clipboard. Save it instead.",
                    MAX_CLIPBOARD_BYTES >> 20
                )),
            })
        });
    }
}
