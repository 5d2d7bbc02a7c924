//! Bringing boards in, without ever dropping unsaved drawing unasked.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::drawings::Drawing;
use super::game::{Game, Source};
use super::history::{Run, State};
use crate::builtin::examples::Example;
use crate::core::{Board, Edges, Progress, Size};
use crate::document::jobs::{Finish, Task};
use crate::document::modes::View;
use crate::document::{CommunityCount, Document, Effect, Mode, Notice, Soup, Tools};
use crate::explain::{Answer, answers};
use crate::formats::{self, LoadError, LoadOptions, Loaded, printable};

/// A way of leaving the board on screen, which may have to wait for leave to drop unsaved drawing.
pub(in crate::document) enum Departure {
    Open(Opening),
    /// Opens a board for a while, and sets the open one aside to come back to.
    Detour(Opening),
    Return,
    Reset(Run, Answer),
    Quit,
}

/// What was on screen before a detour.
pub(in crate::document) struct SetAside {
    game: Game,
    view: View,
}

impl SetAside {
    pub(in crate::document) fn forget_answers(&mut self) {
        self.view.student_answer = None;
        if self.view.mode.is_their_unions() {
            self.view.mode = CommunityCount::mode_for(&self.game.history.current().board);
        }
    }
}

pub(in crate::document) struct Opening {
    pub(in crate::document) source: Source,
    reply: Answer,
    warnings: Vec<String>,
    /// The mode to start in.
    mode: Mode,
    is_drawing: bool,
    /// What is done once the board is open.
    stage: Option<Finish<Document>>,
}

impl Opening {
    fn new(source: Source, reply: Answer) -> Self {
        Self { source, reply, warnings: Vec::new(), mode: Mode::Idle, is_drawing: false, stage: None }
    }

    fn loaded(name: &str, headline: String, loaded: Loaded) -> Self {
        let Loaded { board, format, mut warnings, grown } = loaded;
        if grown {
            warnings.push(format!(
                "{name}: the pattern is larger than the usual board, which was grown to {}",
                board.size()
            ));
        }
        let reply = Answer::new(
            headline,
            format!("Read as {format}: {}, {} edges.", answers::size(board.size()), board.edges().name()),
        );
        Self { warnings, ..Self::new(Source { format: Some(format), ..Source::named(name, board) }, reply) }
    }
}

pub(in crate::document) fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

fn fitting() -> LoadOptions {
    LoadOptions { fit: true, ..LoadOptions::default() }
}

impl Document {
    /// Every drawing that the board on screen, or one set aside, follows from. The latest comes last.
    pub(in crate::document) fn drawings(&self) -> impl Iterator<Item = &Drawing> {
        self.aside.iter().flat_map(|aside| aside.game.drawings()).chain(self.game.drawings())
    }

    pub(crate) fn unsaved_drawings(&self) -> impl Iterator<Item = &Drawing> {
        self.drawings().filter(|drawing| !self.saved.has(drawing))
    }

    /// The unsaved drawings that the waiting departure would drop. The window asks about these.
    pub(crate) fn drawings_at_stake(&self) -> Vec<&Drawing> {
        let kept: &[Drawing] = match (&self.held, &self.aside) {
            (None, _) | (Some(Departure::Detour(_)), None) => return Vec::new(),
            (Some(Departure::Open(_) | Departure::Quit), _) => return self.unsaved_drawings().collect(),
            (Some(Departure::Reset(run, _)), _) => &run.drawings,
            (Some(Departure::Detour(_) | Departure::Return), _) => &[],
        };
        let is_dropped = |drawing: &&Drawing| !self.saved.has(drawing) && !kept.iter().any(|kept| kept.is(drawing));
        self.game.drawings().iter().filter(is_dropped).collect()
    }

    /// Whether this drawing belongs to the board that was set aside.
    pub(crate) fn is_set_aside(&self, drawing: &Drawing) -> bool {
        !self.game.drawings().iter().any(|own| own.is(drawing))
    }

    /// The board that the user had open before any detour.
    pub(in crate::document) fn own_board(&self) -> Arc<Board> {
        Arc::clone(&self.aside.as_ref().map_or(&self.game, |aside| &aside.game).history.current().board)
    }

    /// The mode that Return goes back to.
    pub(crate) fn mode_set_aside(&self) -> Option<&Mode> {
        self.aside.as_ref().map(|aside| &aside.view.mode)
    }

    pub(in crate::document) fn depart(&mut self, departure: Departure) {
        self.playback.pause();
        self.held = Some(match departure {
            // A lecturer can open any board and still go on with the lesson.
            Departure::Open(opening) if self.lesson().is_some() => Departure::Detour(opening),
            departure => departure,
        });
        if self.drawings_at_stake().is_empty() {
            self.go_ahead();
        }
    }

    pub(in crate::document) fn go_ahead(&mut self) {
        match self.held.take() {
            Some(Departure::Open(opening)) => {
                (self.aside, self.activity) = (None, None);
                self.show_opened(opening);
            }
            Some(Departure::Detour(opening)) => {
                let left = self.show_opened(opening);
                self.aside.get_or_insert(left);
            }
            Some(Departure::Return) => {
                self.activity = None;
                if let Some(aside) = self.aside.take() {
                    self.swap_in(aside);
                }
            }
            Some(Departure::Reset(run, reply)) => {
                self.commit(|history| history.branch(State::start_of(run)), Some(reply));
            }
            Some(Departure::Quit) => self.outbox.effects.push(Effect::Quit),
            None => {}
        }
    }

    /// Returns what was on screen.
    fn show_opened(&mut self, Opening { source, reply, warnings, mode, is_drawing, stage }: Opening) -> SetAside {
        if let Some(path) = &source.path {
            self.outbox.effects.push(Effect::UsedFile(path.clone()));
        }
        let selection = source.example.and_then(|example| example.focus);
        let mode = if selection.is_some() { Mode::AliveNeighbors } else { mode };
        let view = View { mode, selection, overlays: self.view.overlays, student_answer: None };
        let left = self.swap_in(SetAside { game: Game::new(source, is_drawing), view });
        self.outbox.reply = selection.is_none().then_some(reply.into());
        self.outbox.notice = (!warnings.is_empty()).then(|| Notice::Warning(warnings.join("\n")));
        if let Some(stage) = stage {
            stage(self);
        }
        left
    }

    fn swap_in(&mut self, SetAside { game, view }: SetAside) -> SetAside {
        self.revision += 1;
        self.playback.pause();
        self.jobs.cancel(|task| !matches!(task, Task::Open | Task::Save | Task::FindCode | Task::Check));
        if let Some(code) = &mut self.code {
            code.opened = None;
        }

        (self.outbox.reply, self.outbox.notice) = (None, None);
        self.outbox.effects.push(Effect::Replaced);
        SetAside { game: std::mem::replace(&mut self.game, game), view: std::mem::replace(&mut self.view, view) }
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
            Ok(move |document: &mut Self| match opening {
                Ok(opening) => document.depart(Departure::Open(opening)),
                Err(error) => document.fail(error),
            })
        });
    }

    pub(in crate::document) fn open_file(&mut self, path: PathBuf) {
        let name = file_name(&path);
        self.open(format!("Opening {name}"), move |progress| {
            let mut opening =
                Opening::loaded(&name, format!("Opened {name}."), formats::load(&path, &fitting(), progress)?);
            opening.source.path = Some(path);
            Ok::<_, LoadError>(opening)
        });
    }

    pub(in crate::document) fn reload(&mut self) {
        match self.game.source.path.clone() {
            Some(path) => self.open_file(path),
            None => self.say("There is no file to reload.", "This board did not come from a file."),
        }
    }

    pub(in crate::document) fn paste(&mut self, text: String) {
        self.open("Pasting".to_owned(), move |progress| {
            let loaded = formats::load_bytes("The pasted text", text.as_bytes(), &fitting(), progress);
            loaded.map(|loaded| Opening::loaded("Pasted board", "Pasted a board.".to_owned(), loaded))
        });
    }

    pub(in crate::document) fn restore(&mut self, path: PathBuf) {
        self.open("Restoring".to_owned(), move |progress| {
            let source = Source::named("Restored board", formats::load(&path, &fitting(), progress)?.board);
            let reply = Answer::new("Restored your drawing.", "It is not saved yet.");
            Ok::<_, LoadError>(Opening { is_drawing: true, ..Opening::new(source, reply) })
        });
    }

    /// From a comparison, a bug-finding grid is a detour, so that the comparison stays within reach.
    pub(in crate::document) fn open_example(&mut self, example: &'static Example) {
        self.jobs.cancel(|task| task == Task::Open);
        let opening = Opening::new(Source::example(example), Answer::new(example.title, &example.about));
        let is_comparing = self.aside.is_some() && self.activity.is_none() || matches!(self.mode(), Mode::Compare(_));
        let is_detour = is_comparing && example.shelf.finds_bugs();
        self.depart(if is_detour { Departure::Detour(opening) } else { Departure::Open(opening) });
    }

    /// Sets the open board aside for this one, on which `stage` then sets the scene.
    pub(in crate::document) fn detour(&mut self, source: Source, stage: impl FnOnce(&mut Self) + Send + 'static) {
        self.jobs.cancel(|task| task == Task::Open);
        let reply = Answer::plain(&source.name);
        self.depart(Departure::Detour(Opening { stage: Some(Box::new(stage)), ..Opening::new(source, reply) }));
    }

    /// An empty board opens ready to draw on.
    pub(in crate::document) fn open_new(&mut self, size: Size, edges: Edges, soup: Option<Soup>) {
        self.open("Making the board".to_owned(), move |_| match soup {
            Some(soup) => Board::random(size, edges, soup.density, soup.seed).map(|board| {
                let reply = Answer::new("Made a random board.", soup.to_string());
                Opening::new(Source::named("Random board", board), reply)
            }),
            None => Board::new(size, edges).map(|board| {
                let reply = Answer::new("Made an empty board.", "Click or drag to draw.");
                Opening { mode: Mode::Draw(Tools::default()), ..Opening::new(Source::named("New board", board), reply) }
            }),
        });
    }
}
