//! Opening boards, and the other commands about files.

use std::path::{Path, PathBuf};

use super::browsing::{self, Way};
use super::unsaved::Departure;
use super::{saving, stamping, unsaved};
use crate::builtin::Example;
use crate::core::{Board, Edges, Progress, Size};
use crate::document::{ChosenStamp, Export, Mode, Screen, Soup, Source, StampOrigin, Task, Tool, View, Workspace};
use crate::explain::{Answer, answers};
use crate::formats::{self, Format, LoadError, LoadOptions, Loaded, Output, printable};
use crate::lesson::Place;

/// Opens, saves or leaves a board.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum FileCommand {
    New(Size, Edges, Option<Soup>),
    Open(PathBuf),
    OpenExample(&'static Example),
    /// Opens the board beside the open one in its folder.
    Browse(Way),
    /// Ends a visit, and goes back to the board that was set aside.
    Return,
    /// The clipboard has been asked for its text.
    AwaitPaste,
    Paste(String),
    /// Opens the pasted pattern as a board of its own.
    OpenPasted,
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

/// A screen that is ready to be shown.
pub(in crate::document) struct Opening {
    pub(in crate::document) screen: Screen,
    pub(in crate::document) reply: Option<Answer>,
    /// How many generations, or steps of the walkthrough, then play by themselves.
    pub(in crate::document) steps: usize,
    /// Where the lesson is once this is shown.
    pub(in crate::document) place: Option<Place>,
    pub(in crate::document) warnings: Vec<String>,
}

impl Opening {
    pub(in crate::document) fn of(screen: Screen) -> Self {
        Self { screen, reply: None, steps: 0, place: None, warnings: Vec::new() }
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

pub(crate) fn file_name(path: &Path) -> String {
    printable(&path.file_name().unwrap_or(path.as_os_str()).to_string_lossy())
}

fn fitting() -> LoadOptions {
    LoadOptions { fit: true, ..LoadOptions::default() }
}

pub(in crate::document) fn carry_out(workspace: &mut Workspace, command: FileCommand) {
    match command {
        FileCommand::Return if workspace.screens.set_aside().is_some() => unsaved::depart(workspace, Departure::Return),
        FileCommand::New(size, edges, soup) => open_new(workspace, size, edges, soup),
        FileCommand::Open(path) => open_file(workspace, path),
        FileCommand::OpenExample(example) => open_example(workspace, example),
        FileCommand::Browse(way) => browsing::go(workspace, way),
        FileCommand::Return => {}
        // An empty clipboard sends nothing, so this reply stays exactly when there is nothing to paste.
        FileCommand::AwaitPaste => workspace.say("Copy a grid or a pattern as text, then paste it here.", ""),
        FileCommand::Paste(text) => paste(workspace, text),
        FileCommand::OpenPasted => {
            if let Mode::Draw(Tool::Stamp(ChosenStamp { origin: StampOrigin::Pasted(loaded), .. })) = workspace.mode() {
                open_pasted(workspace, Loaded::clone(loaded));
            }
        }
        FileCommand::Reload => reload(workspace),
        FileCommand::Restore(path) => restore(workspace, path),
        FileCommand::Save(path, export) => saving::save(workspace, path, export, Vec::new()),
        FileCommand::Copy(output) => saving::copy(workspace, output, "Copied"),
        FileCommand::Quit => unsaved::depart(workspace, Departure::Quit),
        FileCommand::DiscardDrawing => unsaved::go_ahead(workspace),
        FileCommand::KeepDrawing => workspace.guard.stay(),
    }
}

fn open<E: ToString + Send + 'static>(
    workspace: &mut Workspace,
    label: String,
    read: impl FnOnce(Progress<'_>) -> Result<Opening, E> + Send + 'static,
) {
    workspace.playback.pause();
    workspace.jobs.cancel(|task| task.needs_same_board() || task == Task::Fate);
    workspace.jobs.start(Task::Open, label, move |progress| {
        let opening = read(progress);
        Ok(move |workspace: &mut Workspace| match opening {
            Ok(opening) => unsaved::depart(workspace, Departure::Open(opening)),
            Err(error) => workspace.fail(error),
        })
    });
}

pub(super) fn open_file(workspace: &mut Workspace, path: PathBuf) {
    open(workspace, format!("Opening {}", file_name(&path)), move |progress| read_file(path, progress));
}

pub(super) fn read_file(path: PathBuf, progress: Progress) -> Result<Opening, LoadError> {
    let name = file_name(&path);
    let mut opening = Opening::loaded(&name, format!("Opened {name}."), formats::load(&path, &fitting(), progress)?);
    opening.screen.game.source.path = Some(path);
    Ok(opening)
}

fn reload(workspace: &mut Workspace) {
    match workspace.screen().game.source.path.clone() {
        Some(path) => open_file(workspace, path),
        None => workspace.say("There is no file to reload.", "This board did not come from a file."),
    }
}

/// A pattern becomes a stamp. A whole grid opens as a board, unless one is being drawn.
fn paste(workspace: &mut Workspace, text: String) {
    workspace.playback.pause();
    workspace.jobs.cancel(Task::needs_same_board);
    workspace.jobs.start(Task::Open, "Pasting", move |progress| {
        let loaded = formats::load_bytes("The pasted text", text.as_bytes(), &fitting(), progress);
        let cells = loaded.as_ref().ok().and_then(|loaded| Some(loaded.board.part(loaded.board.live_region()?)));
        Ok(move |workspace: &mut Workspace| {
            let loaded = match loaded {
                Ok(loaded) => loaded,
                Err(error) => return workspace.fail(error),
            };
            let is_stamp =
                workspace.mode().edits() || cells.is_some() && !matches!(loaded.format, Format::Grid | Format::Screen);
            match cells {
                _ if !is_stamp || workspace.topic().holds_answers_back() => open_pasted(workspace, loaded),
                Some(cells) => stamping::take_up_pasted(workspace, loaded, cells),
                None => workspace.say("The pasted pattern has no live cell.", ""),
            }
        })
    });
}

fn open_pasted(workspace: &mut Workspace, loaded: Loaded) {
    unsaved::depart(workspace, Departure::Open(Opening::loaded("Pasted board", "Pasted a board.".to_owned(), loaded)));
}

fn restore(workspace: &mut Workspace, path: PathBuf) {
    open(workspace, "Restoring".to_owned(), move |progress| {
        let source = Source::named("Restored board", formats::load(&path, &fitting(), progress)?.board);
        let reply = Answer::new("Restored your drawing.", "It is not saved yet.");
        Ok::<_, LoadError>(Opening { reply: Some(reply), ..Opening::of(Screen::new(source, true)) })
    });
}

/// From a comparison, a bug-finding grid is a visit, so that the comparison stays within reach.
fn open_example(workspace: &mut Workspace, example: &'static Example) {
    workspace.jobs.cancel(|task| task == Task::Open);
    let mut opening = Opening::new(Source::example(example), Answer::new(example.title, &example.about));
    if example.focus.is_some() {
        opening.screen.view = View { mode: Mode::AliveNeighbors, selection: example.focus, ..View::default() };
        opening.reply = None;
    }
    let is_comparing = workspace.screens.set_aside().is_some() && !workspace.topic().is_teaching()
        || matches!(workspace.mode(), Mode::Compare(_));
    let is_visit = is_comparing && example.group.finds_bugs();
    unsaved::depart(workspace, if is_visit { Departure::Visit(opening) } else { Departure::Open(opening) });
}

/// An empty board opens ready to draw on.
fn open_new(workspace: &mut Workspace, size: Size, edges: Edges, soup: Option<Soup>) {
    open(workspace, "Making the board".to_owned(), move |_| match soup {
        Some(soup) => Board::random(size, edges, soup.density, soup.seed).map(|board| {
            let reply = Answer::new("Made a random board.", soup.to_string());
            Opening::new(Source::named("Random board", board), reply)
        }),
        None => Board::new(size, edges).map(|board| {
            let reply = Answer::new("Made an empty board.", "Click or drag to draw.");
            let mut opening = Opening::new(Source::named("New board", board), reply);
            opening.screen.view.mode = Mode::Draw(Tool::PENCIL);
            opening
        }),
    });
}
