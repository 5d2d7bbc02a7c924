//! Bringing boards in, without ever dropping unsaved drawing unasked.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::answer_area::Reply;
use super::drawings::Drawing;
use super::history::Run;
use crate::builtin::Example;
use crate::core::{Board, Cell, Edges, Progress, Size};
use crate::document::{Effect, Export, Mode, Notice, Screen, Soup, Source, State, Task, Tools, Topic, View, Workspace};
use crate::explain::{Answer, answers};
use crate::formats::{self, LoadError, LoadOptions, Loaded, Output, printable};

/// Opens, saves or leaves a board.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum FileCommand {
    New(Size, Edges, Option<Soup>),
    Open(PathBuf),
    OpenExample(&'static Example),
    /// Ends a detour, and goes back to the board that was set aside.
    Return,
    /// The clipboard has been asked for its text.
    AwaitPaste,
    Paste(String),
    Reload,
    /// Opens the copy that a crashed window kept.
    Restore(PathBuf),
    Save(PathBuf, Export),
    Copy(Output),
    Quit,
    /// The two answers to "drop the unsaved drawing?".
    DiscardDrawing,
    KeepDrawing,
}

/// A way of leaving the board on screen, which may have to wait for leave to drop unsaved drawing.
pub(super) enum Departure {
    Open(Opening),
    /// Opens a board for a while, and sets the open one aside to come back to.
    Detour(Opening),
    Return,
    Reset(Run, Answer),
    Quit,
}

/// A screen that is ready to be shown.
pub(in crate::document) struct Opening {
    pub(in crate::document) screen: Screen,
    pub(in crate::document) reply: Option<Answer>,
    /// A cell to zoom to, and how many points wide it should be.
    pub(in crate::document) close_up: Option<(Cell, f64)>,
    /// How many generations, or steps of the walkthrough, then play by themselves.
    pub(in crate::document) steps: usize,
    pub(in crate::document) warnings: Vec<String>,
}

impl Opening {
    pub(in crate::document) fn of(screen: Screen) -> Self {
        Self { screen, reply: None, close_up: None, steps: 0, warnings: Vec::new() }
    }

    fn new(source: Source, reply: Answer) -> Self {
        Self { reply: Some(reply), ..Self::of(Screen::new(source, false)) }
    }

    fn loaded(name: &str, headline: String, loaded: Loaded) -> Self {
        let Loaded { board, format, mut warnings, grown } = loaded;
        if grown {
            warnings.push(format!(
                "{name}: the pattern is larger than the usual board, which was grown to {}",
                board.size()
            ));
        }
        let detail = format!("Read as {format}: {}, {} edges.", answers::size(board.size()), board.edges().name());
        let reply = Answer::new(headline, detail);
        Self { warnings, ..Self::new(Source { format: Some(format), ..Source::named(name, board) }, reply) }
    }
}

pub(in crate::document) fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

fn fitting() -> LoadOptions {
    LoadOptions { fit: true, ..LoadOptions::default() }
}

impl Workspace {
    pub(in crate::document) fn file(&mut self, command: FileCommand) {
        match command {
            FileCommand::Return if self.set_aside.is_some() => self.depart(Departure::Return),
            FileCommand::New(size, edges, soup) => self.open_new(size, edges, soup),
            FileCommand::Open(path) => self.open_file(path),
            FileCommand::OpenExample(example) => self.open_example(example),
            FileCommand::Return => {}
            // An empty clipboard sends nothing, so this reply stays exactly when there is nothing to paste.
            FileCommand::AwaitPaste => self.say("Copy a grid or a pattern as text, then paste it here.", ""),
            FileCommand::Paste(text) => self.paste(text),
            FileCommand::Reload => self.reload(),
            FileCommand::Restore(path) => self.restore(path),
            FileCommand::Save(path, export) => self.save(path, export, Vec::new()),
            FileCommand::Copy(output) => self.copy(output),
            FileCommand::Quit => self.depart(Departure::Quit),
            FileCommand::DiscardDrawing => self.go_ahead(),
            FileCommand::KeepDrawing => self.held = None,
        }
    }

    /// Every drawing that the board on screen, or one set aside, follows from. The latest comes last.
    pub(in crate::document) fn drawings(&self) -> impl Iterator<Item = &Drawing> {
        self.set_aside.iter().flat_map(|aside| aside.game.drawings()).chain(self.screen.game.drawings())
    }

    pub(crate) fn unsaved_drawings(&self) -> impl Iterator<Item = &Drawing> {
        self.drawings().filter(|drawing| !self.saved.has(drawing))
    }

    /// The unsaved drawings that the waiting departure would drop. The window asks about these.
    pub(crate) fn drawings_at_stake(&self) -> Vec<&Drawing> {
        let kept: &[Drawing] = match (&self.held, &self.set_aside) {
            (None, _) | (Some(Departure::Detour(_)), None) => return Vec::new(),
            (Some(Departure::Open(_) | Departure::Quit), _) => return self.unsaved_drawings().collect(),
            (Some(Departure::Reset(run, _)), _) => &run.drawings,
            (Some(Departure::Detour(_) | Departure::Return), _) => &[],
        };
        let is_dropped = |drawing: &&Drawing| !self.saved.has(drawing) && !kept.iter().any(|kept| kept.is(drawing));
        self.screen.game.drawings().iter().filter(is_dropped).collect()
    }

    /// Whether this drawing belongs to the board that was set aside.
    pub(crate) fn is_set_aside(&self, drawing: &Drawing) -> bool {
        !self.screen.game.drawings().iter().any(|own| own.is(drawing))
    }

    /// The board that the user had open before any detour.
    pub(in crate::document) fn own_board(&self) -> Arc<Board> {
        Arc::clone(self.set_aside.as_ref().unwrap_or(&self.screen).board())
    }

    /// The mode that Return goes back to.
    pub(crate) fn mode_set_aside(&self) -> Option<&Mode> {
        self.set_aside.as_ref().map(|aside| &aside.view.mode)
    }

    pub(super) fn depart(&mut self, departure: Departure) {
        self.playback.pause();
        self.held = Some(match departure {
            Departure::Open(opening) if self.topic().lesson().is_some() => Departure::Detour(opening),
            departure => departure,
        });
        if self.drawings_at_stake().is_empty() {
            self.go_ahead();
        }
    }

    fn go_ahead(&mut self) {
        match self.held.take() {
            Some(Departure::Open(opening)) => {
                self.set_aside = None;
                self.show_opened(opening);
            }
            Some(Departure::Detour(mut opening)) => {
                // A lecturer can look at any board, and still go on with the lesson.
                if matches!(opening.screen.topic, Topic::Board) && self.topic().is_teaching() {
                    opening.screen.topic = std::mem::take(&mut self.screen.topic);
                    opening.screen.view.overlays = self.overlays();
                }
                let mut left = self.show_opened(opening);
                left.topic = Topic::Board;
                left.view.student_answer = None;
                self.set_aside.get_or_insert(left);
            }
            Some(Departure::Return) => {
                if let Some(own) = self.set_aside.take() {
                    self.swap_in(own);
                }
            }
            Some(Departure::Reset(run, reply)) => {
                self.commit(|history| history.branch(State::start_of(run)), Some(reply));
            }
            Some(Departure::Quit) => self.effects.push(Effect::Quit),
            None => {}
        }
    }

    /// Returns what was on screen.
    fn show_opened(&mut self, Opening { mut screen, reply, close_up, steps, warnings }: Opening) -> Screen {
        self.effects.extend(screen.game.source.path.clone().map(Effect::UsedFile));
        if !screen.topic.is_teaching() {
            screen.view.overlays = self.overlays();
        }
        let left = self.swap_in(screen);
        self.reply = reply.map(Reply::from);
        self.notice = (!warnings.is_empty()).then(|| Notice::Warning(warnings.join("\n")));
        self.effects.extend(close_up.map(|(cell, side)| Effect::ShowCell(cell, side)));
        self.playback.play_steps(steps);
        left
    }

    fn swap_in(&mut self, screen: Screen) -> Screen {
        self.revision += 1;
        self.playback.pause();
        self.jobs.cancel(|task| !matches!(task, Task::Open | Task::Save));
        self.reply = None;
        self.notice = None;
        self.effects.push(Effect::Replaced);
        std::mem::replace(&mut self.screen, screen)
    }

    fn open<E: ToString + Send + 'static>(
        &mut self,
        label: String,
        read: impl FnOnce(Progress<'_>) -> Result<Opening, E> + Send + 'static,
    ) {
        self.playback.pause();
        self.jobs.cancel(|task| task.needs_same_board() || task == Task::Fate);
        self.jobs.start(Task::Open, label, move |progress| {
            let opening = read(progress);
            Ok(move |workspace: &mut Self| match opening {
                Ok(opening) => workspace.depart(Departure::Open(opening)),
                Err(error) => workspace.fail(error),
            })
        });
    }

    pub(super) fn open_file(&mut self, path: PathBuf) {
        let name = file_name(&path);
        self.open(format!("Opening {name}"), move |progress| {
            let mut opening =
                Opening::loaded(&name, format!("Opened {name}."), formats::load(&path, &fitting(), progress)?);
            opening.screen.game.source.path = Some(path);
            Ok::<_, LoadError>(opening)
        });
    }

    fn reload(&mut self) {
        match self.screen.game.source.path.clone() {
            Some(path) => self.open_file(path),
            None => self.say("There is no file to reload.", "This board did not come from a file."),
        }
    }

    fn paste(&mut self, text: String) {
        self.open("Pasting".to_owned(), move |progress| {
            let loaded = formats::load_bytes("The pasted text", text.as_bytes(), &fitting(), progress);
            loaded.map(|loaded| Opening::loaded("Pasted board", "Pasted a board.".to_owned(), loaded))
        });
    }

    fn restore(&mut self, path: PathBuf) {
        self.open("Restoring".to_owned(), move |progress| {
            let source = Source::named("Restored board", formats::load(&path, &fitting(), progress)?.board);
            let reply = Answer::new("Restored your drawing.", "It is not saved yet.");
            Ok::<_, LoadError>(Opening { reply: Some(reply), ..Opening::of(Screen::new(source, true)) })
        });
    }

    /// From a comparison, a bug-finding grid is a detour, so that the comparison stays within reach.
    fn open_example(&mut self, example: &'static Example) {
        self.jobs.cancel(|task| task == Task::Open);
        let mut opening = Opening::new(Source::example(example), Answer::new(example.title, &example.about));
        if example.focus.is_some() {
            opening.screen.view = View { mode: Mode::AliveNeighbors, selection: example.focus, ..View::default() };
            opening.reply = None;
        }
        let is_comparing =
            self.set_aside.is_some() && !self.topic().is_teaching() || matches!(self.mode(), Mode::Compare(_));
        let is_detour = is_comparing && example.shelf.finds_bugs();
        self.depart(if is_detour { Departure::Detour(opening) } else { Departure::Open(opening) });
    }

    /// Sets the user's own screen aside for this one.
    pub(in crate::document) fn detour(&mut self, opening: Opening) {
        self.jobs.cancel(|task| task == Task::Open);
        self.depart(Departure::Detour(opening));
    }

    /// Whether the window is asking about a drawing.
    pub(in crate::document) fn is_departing(&self) -> bool {
        self.held.is_some()
    }

    /// An empty board opens ready to draw on.
    fn open_new(&mut self, size: Size, edges: Edges, soup: Option<Soup>) {
        self.open("Making the board".to_owned(), move |_| match soup {
            Some(soup) => Board::random(size, edges, soup.density, soup.seed).map(|board| {
                let reply = Answer::new("Made a random board.", soup.to_string());
                Opening::new(Source::named("Random board", board), reply)
            }),
            None => Board::new(size, edges).map(|board| {
                let reply = Answer::new("Made an empty board.", "Click or drag to draw.");
                let mut opening = Opening::new(Source::named("New board", board), reply);
                opening.screen.view.mode = Mode::Draw(Tools::default());
                opening
            }),
        });
    }
}
