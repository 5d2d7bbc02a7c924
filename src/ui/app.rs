//! One frame of the window: read the input, draw the panels, then carry out what they asked for.

use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::time::{Duration, Instant};

use egui::{Context, Ui, Vec2, ViewportCommand};

use super::board::BoardView;
use super::dialogs::{self, Dialog};
use super::motion::Motion;
use super::picker::{Picked, Picker, PickerReply, Purpose};
use super::request::{DialogKind, Move, Queue, Request};
use super::save_poller::{SavePoller, Watched};
use super::{keys, lecture, menu, my_code, placement, projector, side, stage, status, theme, toolbar};
use crate::check::intake::Submission;
use crate::check::run::Builder;
use crate::document::jobs::{Executor, Work};
use crate::document::{
    CodeCommand, Command, Document, EditCommand, Effect, FileCommand, LessonCommand, Mode, Topic, ViewCommand,
};
use crate::lesson::is_lesson;
use crate::store::recovery::{Claim, Recovery};
use crate::store::settings::Settings;

pub(super) const TITLE: &str = "Game of Life";
/// Presenting enlarges everything until the screen holds just this many points.
pub(super) const PRESENTING_SIZE: Vec2 = Vec2::new(880.0, 672.0);
/// Settings are written once they have stopped changing, as a window's size does during a drag.
const SETTINGS_DELAY: Duration = Duration::from_millis(300);

/// On a memory stick, every file looks like a program.
fn is_code(path: &Path) -> bool {
    Submission::may_be(path) && !is_lesson(path)
}

/// Gives each job a thread, and wakes the window when it ends.
struct Threads(Context);

impl Executor for Threads {
    fn run(&self, work: Work) {
        let ctx = self.0.clone();
        std::thread::spawn(move || {
            work();
            ctx.request_repaint();
        });
    }

    fn waker(&self) -> Box<dyn Fn() + Send> {
        let ctx = self.0.clone();
        Box::new(move || ctx.request_repaint())
    }
}

/// The Driver, for [`run`](super::run) or another eframe host such as a benchmark.
pub struct App {
    pub(super) document: Document,
    pub(super) board: BoardView,
    pub(super) motion: Motion,
    pub(super) picker: Picker,
    pub(super) code_poller: SavePoller,
    pub(super) lesson_poller: SavePoller,
    textures: my_code::Textures,
    dialog: Option<Dialog>,
    /// The latest Add to Lesson, which comes back once a file is picked, or if its stop is refused.
    stop_dialog: Option<Dialog>,
    /// While presenting, the zoom factor to go back to.
    presenting: Option<f32>,
    /// Whether the menus and buttons were asked for while presenting.
    wants_controls: bool,
    settings: Settings,
    settings_changed: Option<Instant>,
    store: Option<PathBuf>,
    recovery: Option<Recovery>,
    /// What a crashed window left, until the user decides about it.
    abandoned: Option<Claim>,
    is_quitting: bool,
    /// As it was at the start.
    has_saved_size: bool,
}

impl App {
    /// Starts on `file` or on the default board. Settings and a copy of unsaved drawing are kept in
    /// the folder `store`, if one is given.
    pub fn new(ctx: &Context, file: Option<PathBuf>, store: Option<PathBuf>) -> Self {
        Self::with_executor(ctx, file, store, Rc::new(Threads(ctx.clone())), crate::check::run::build)
    }

    pub(super) fn with_executor(
        ctx: &Context,
        file: Option<PathBuf>,
        store: Option<PathBuf>,
        executor: Rc<dyn Executor>,
        build: Builder,
    ) -> Self {
        let settings = store.as_deref().map(Settings::load).unwrap_or_default();
        theme::install_fonts(ctx);
        theme::follow(ctx, settings.theme, false, ctx.viewport_rect().size());

        let mut document = Document::new(executor, build);
        let code = file.clone().filter(|file| is_code(file));
        if let Some(file) = file.filter(|_| code.is_none()) {
            document.apply(FileCommand::Open(file));
        }
        let abandoned = store.as_deref().and_then(Claim::abandoned);
        Self {
            dialog: if code.is_some() {
                Some(Dialog::my_code(code))
            } else {
                abandoned.is_some().then(|| Dialog::new(DialogKind::Recover))
            },
            stop_dialog: None,
            code_poller: SavePoller::default(),
            lesson_poller: SavePoller::default(),
            textures: my_code::Textures::default(),
            document,
            board: BoardView::default(),
            motion: Motion::default(),
            picker: Picker::default(),
            presenting: None,
            wants_controls: false,
            has_saved_size: settings.window_size.is_some(),
            settings,
            settings_changed: None,
            recovery: store.clone().map(Recovery::new),
            store,
            abandoned,
            is_quitting: false,
        }
    }

    fn offer_code(&mut self, path: PathBuf) {
        self.dialog = Some(Dialog::my_code(Some(std::path::absolute(&path).unwrap_or(path))));
    }

    fn reopen_stop_dialog(&mut self, file: Option<PathBuf>) {
        self.dialog = Some(self.stop_dialog.take().unwrap_or(Dialog::add_to_lesson(None)).reopened(file));
    }

    fn carry_out(&mut self, request: Request, ctx: &Context, frame: &eframe::Frame) {
        let is_asking = self.document.screen().topic().holds_answers_back();
        match request {
            Request::Command(Command::File(FileCommand::Open(path))) if is_code(&path) => self.offer_code(path),
            Request::Picked(Purpose::Open, path) if path.is_file() && is_code(&path) => self.offer_code(path),
            Request::Command(command) => self.apply(command, ctx),
            Request::Dialog(kind) if is_asking && kind.is_about_the_board() => self.apply(Command::HoldBack, ctx),
            Request::Dialog(DialogKind::MyCode) => self.dialog = Some(Dialog::my_code(self.settings.code.clone())),
            Request::Dialog(DialogKind::AddToLesson) => {
                self.dialog =
                    Some(Dialog::add_to_lesson(self.document.workspace().lecture.target().map(Path::to_owned)))
            }
            Request::Dialog(kind) => self.dialog = Some(Dialog::new(kind)),
            Request::Pick(purpose) => self.picker.open(purpose, self.settings.folder.as_deref(), ctx, frame),
            Request::Picked(purpose, path) => {
                self.change_settings(|settings| settings.remember_folder_of(&path));
                match purpose.command(path, theme::palette(ctx)) {
                    Picked::Command(command) => self.apply(command, ctx),
                    Picked::Lesson(path) => self.reopen_stop_dialog(Some(path)),
                }
            }
            Request::View(movement) => {
                self.board.viewport.apply(movement);
                // The cell that is being talked about stays in view.
                if let (Move::ZoomIn, Some(cell)) = (movement, self.document.screen().selection()) {
                    self.board.viewport.reveal(cell);
                }
            }
            Request::Paste => {
                self.document.apply(FileCommand::AwaitPaste);
                ctx.send_viewport_cmd(ViewportCommand::RequestPaste);
            }
            Request::SetTheme(theme) => self.change_settings(|settings| settings.theme = theme),
            Request::ToggleMotion => self.change_settings(|settings| settings.no_motion ^= true),
            Request::TogglePresenting => self.toggle_presenting(ctx),
            Request::ToggleControls => self.wants_controls ^= true,
            Request::Escape => self.escape(ctx),
            Request::Recover(restore) => match (self.abandoned.take(), &self.recovery) {
                (Some(claim), Some(recovery)) if restore => {
                    self.document.apply(FileCommand::Restore(claim.path.clone()));
                    recovery.adopt(claim);
                }
                (Some(claim), _) => claim.discard(),
                (None, _) => {}
            },
        }
    }

    /// Backs out of the innermost thing that is going on.
    fn escape(&mut self, ctx: &Context) {
        let workspace = self.document.workspace();
        let is_idle = matches!(workspace.mode(), Mode::Idle);
        match workspace.topic() {
            _ if self.document.visible_job().is_some() => self.document.apply(Command::CancelJobs),
            _ if workspace.messages.notice().is_some() => self.document.apply(Command::DismissNotice),
            _ if self.document.is_stepping() => self.document.apply(ViewCommand::LeaveMode),
            _ if workspace.mode().holds_something() => self.document.apply(ViewCommand::LetGo),
            _ if is_idle && self.presenting.is_some() => self.toggle_presenting(ctx),
            Topic::Lesson(_) if is_idle => self.document.apply(FileCommand::Return),
            _ => self.document.apply(ViewCommand::LeaveMode),
        }
    }

    fn apply(&mut self, command: Command, ctx: &Context) {
        let asks_for_cell = matches!(
            command,
            Command::View(ViewCommand::CellState | ViewCommand::AliveNeighbors)
                | Command::Edit(EditCommand::ToggleDraw | EditCommand::ChooseStamp(_) | EditCommand::Selection(_))
                | Command::File(FileCommand::Paste(_))
        );
        let moves_selection = matches!(command, Command::View(ViewCommand::MoveSelection { .. }));
        // On a projector a message covers the board, and a clicker has no key to dismiss it.
        if self.presenting.is_some() && matches!(command, Command::View(_) | Command::Time(_)) {
            self.document.apply(Command::DismissNotice);
        }
        self.document.apply(command);
        if asks_for_cell || moves_selection {
            ctx.memory_mut(|memory| {
                memory.request_focus(super::board::id());
                // The arrow key was for the selection, and must not also move the focus on.
                memory.move_focus(egui::FocusDirection::None);
            });
        }
        if moves_selection && let Some(cell) = self.document.screen().selection() {
            self.board.viewport.reveal(cell);
        }
    }

    fn toggle_presenting(&mut self, ctx: &Context) {
        self.wants_controls = false;
        self.presenting = match self.presenting {
            Some(zoom) => {
                ctx.set_zoom_factor(zoom);
                None
            }
            None => Some(ctx.zoom_factor()),
        };

        ctx.send_viewport_cmd(ViewportCommand::Fullscreen(self.presenting.is_some()));
    }

    fn follow_window_size(&mut self, ctx: &Context) {
        let size = ctx.viewport_rect().size() * ctx.zoom_factor();
        if self.presenting.is_some() {
            let zoom = (size / PRESENTING_SIZE).min_elem().max(1.0);
            if (zoom - ctx.zoom_factor()).abs() > 0.01 {
                ctx.set_zoom_factor(zoom);
            }
        } else {
            let window = ctx.input(|input| input.viewport().clone());
            self.change_settings(|settings| placement::remember(&window, size, settings));
        }
    }

    fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings != before && self.store.is_some() {
            self.settings_changed = Some(Instant::now());
        }
    }

    fn save_settings(&mut self) {
        if let (Some(_), Some(store)) = (self.settings_changed.take(), &self.store) {
            // On a locked-down lab machine the defaults are better than a complaint at every start.
            let _ = self.settings.save(store);
        }
    }

    /// Everything that goes on whether or not the window is visible.
    fn keep_up(&mut self, ctx: &Context) {
        let code = self.document.code().map(|code| Watched::Code(code.submission().clone(), code.fingerprint()));
        if self.code_poller.has_changed(code, ctx) {
            self.document.apply(CodeCommand::CheckCodeAgain);
        }
        let lesson = self.document.workspace().lecture.lesson();
        if self.lesson_poller.has_changed(lesson.path.as_ref().map(|_| Watched::Lesson(lesson.files.clone())), ctx) {
            self.document.apply(LessonCommand::Reload);
        }
        if let Some(wait) = self.document.tick(Duration::from_secs_f64(ctx.input(|input| input.time))) {
            ctx.request_repaint_after(wait);
        }
        let is_in_lesson = self.document.screen().topic().lesson().is_some();
        for effect in self.document.take_effects() {
            match effect {
                // Each press of the lesson opens its board anew, which should fade in like any other change.
                Effect::Replaced if is_in_lesson => self.board = BoardView::default(),
                Effect::Replaced => (self.board, self.motion) = (BoardView::default(), Motion::default()),
                Effect::UsedFile(path) => self.change_settings(|settings| settings.remember_file(&path)),
                Effect::UsedCode(path) => self.change_settings(|settings| settings.remember_code(&path)),
                Effect::Copied(text) => ctx.copy_text(text),
                Effect::NotAdded(reason) => match self.stop_dialog.take().filter(|_| self.dialog.is_none()) {
                    Some(dialog) => self.dialog = Some(dialog.refused(reason)),
                    None => self.document.apply(Command::Report(reason)),
                },
                Effect::Quit => {
                    self.is_quitting = true;
                    ctx.send_viewport_cmd(ViewportCommand::Close);
                }
            }
        }
        // While the writer holds the board, each point of a stroke would have to copy it.
        if !self.document.screen().is_stroking() {
            self.keep_copy_of_drawing();
        }
        if let Some(failure) = self.recovery.as_ref().and_then(Recovery::failure) {
            self.document.apply(Command::Report(failure));
        }
        match self.settings_changed.map(|changed| SETTINGS_DELAY.checked_sub(changed.elapsed())) {
            Some(Some(wait)) => ctx.request_repaint_after(wait),
            Some(None) => self.save_settings(),
            None => {}
        }
    }

    fn keep_copy_of_drawing(&mut self) {
        if let Some(recovery) = &mut self.recovery {
            let latest = self.document.workspace().unsaved_drawings().last().filter(|_| !self.is_quitting);
            recovery.keep(latest.map(|drawing| &drawing.board));
        }
    }

    fn read_picker(&mut self, queue: &mut Queue) {
        match self.picker.reply() {
            Some((purpose, PickerReply::Chose(path))) => queue.push(Request::Picked(purpose, path)),
            Some((purpose, PickerReply::NoPicker)) => queue.push(Request::Dialog(DialogKind::Path(purpose))),
            Some((Purpose::NewLesson | Purpose::OldLesson, PickerReply::Cancelled)) => self.reopen_stop_dialog(None),
            Some((_, PickerReply::Cancelled)) | None => {}
        }
    }
}

impl Drop for App {
    fn drop(&mut self) {
        // A panic skips `on_exit`.
        if std::thread::panicking() {
            self.document.stop_code();
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        if ctx.input(|input| input.viewport().close_requested())
            && !self.is_quitting
            && self.document.workspace().unsaved_drawings().next().is_some()
        {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.dialog = None;
            self.document.apply(FileCommand::Quit);
        }
        theme::follow(ctx, self.settings.theme, self.presenting.is_some(), ctx.viewport_rect().size());
        if ctx.cumulative_frame_nr() == 0 {
            placement::keep_on_screen(ctx, self.has_saved_size);
        }
        self.keep_up(ctx);
    }

    fn ui(&mut self, ui: &mut Ui, frame: &mut eframe::Frame) {
        let ctx = ui.ctx().clone();
        let mut queue = Queue::default();
        self.follow_window_size(&ctx);
        self.read_picker(&mut queue);
        keys::read_dropped_file(&ctx, &mut queue);
        let document = &self.document;
        let workspace = document.workspace();
        let is_covered =
            self.dialog.is_some() || !workspace.drawings_at_stake().is_empty() || egui::Popup::is_any_open(&ctx);
        if !is_covered {
            keys::read(&ctx, document, &mut queue);
        } else if keys::wants_to_quit(&ctx) {
            self.dialog = None;
            queue.push(FileCommand::Quit);
        }

        self.motion.follow(&ctx, workspace, !self.settings.no_motion);
        let moment = self.motion.moment(workspace);
        let is_bare = self.presenting.is_some() && !self.wants_controls && projector::suits(document);
        if !is_bare {
            toolbar::show(ui, document, &mut queue, |ui, queue| {
                menu::show(ui, workspace, &self.settings, self.presenting.is_some(), queue)
            });
        }
        if let Some(code) = document.code_on_screen() {
            let mut board = |ui: &mut Ui, queue: &mut Queue| self.board.show(ui, document, &moment, is_covered, queue);
            let is_picking = self.picker.is_open();
            my_code::show(
                ui,
                &mut my_code::Parts { document, code, textures: &mut self.textures, board: &mut board, is_picking },
                &mut queue,
            );
        } else if let Some(show_how) = workspace.mode().show_how() {
            stage::show(ui, document, show_how, &moment, is_bare, &mut queue);
        } else {
            if !is_bare {
                status::show(ui, workspace, &mut queue);
                side::show(ui, document, self.picker.is_open(), &mut queue);
            } else if workspace.topic().lesson().is_some() {
                lecture::show(ui, document, &mut queue);
            } else {
                projector::line(ui, document, &mut queue);
            }
            self.board.show(ui, document, &moment, is_covered, &mut queue);
        }
        let folder = self.settings.folder.as_deref();
        dialogs::show(&ctx, &mut self.dialog, &mut self.stop_dialog, workspace, folder, &mut queue);

        let requests = queue.into_requests();
        if !requests.is_empty() {
            for request in requests {
                self.carry_out(request, &ctx, frame);
            }
            ctx.request_repaint();
        }
        if self.settings_changed.is_some() {
            ctx.request_repaint_after(SETTINGS_DELAY);
        }
    }

    fn on_exit(&mut self, _gl: Option<&eframe::glow::Context>) {
        self.document.finish_saving();
        self.document.stop_code();
        self.save_settings();
        // The system can end the program without asking. The drawing is then offered back.
        self.keep_copy_of_drawing();
        self.recovery = None;
    }
}
