//! The window's flows, driven through what a screen reader sees. They need no display.

mod comparing;
mod driver;
mod editing;
mod files;
mod following;
mod layout;
mod lesson;
mod my_code;
mod practice;
mod selecting;
mod stage;
mod teaching;
mod watching;

use std::path::{Path, PathBuf};

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Role, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::{NodeT, Queryable};

use super::App;
use crate::core::{Board, Cell};
use crate::document::jobs::InLine;
use crate::document::{Document, Workspace};

/// A window of the smallest size that we promise, on a system with no file picker.
struct Window(Harness<'static, App>, InLine);

impl Window {
    fn new() -> Self {
        Self::start(None, None)
    }

    fn start(file: Option<&Path>, store: Option<&Path>) -> Self {
        let builder = Harness::builder().with_size(vec2(800.0, 600.0)).with_step_dt(1.0 / 60.0);
        let executor = InLine::default();
        let harness = builder.build_eframe(|creation| {
            let (file, store) = (file.map(Path::to_owned), store.map(Path::to_owned));
            let jobs = std::rc::Rc::new(executor.clone());
            App::with_executor(&creation.egui_ctx, file, store, jobs, crate::check::tests::fake::build)
        });
        let mut window = Self(harness, executor);
        window.0.state_mut().picker.is_missing = true;
        window.0.state_mut().code_poller.has_no_thread = true;
        window.0.state_mut().lesson_poller.has_no_thread = true;
        window.settle();
        window
    }

    fn example(title: &str) -> Self {
        let mut window = Self::new();
        window.press("Examples").press(title);
        window
    }

    fn pasted(text: &str) -> Self {
        let mut window = Self::new();
        window.open_text(text);
        window
    }

    /// Pastes a grid or a pattern, and makes it the board.
    fn open_text(&mut self, text: &str) -> &mut Self {
        self.send([Event::Paste(text.to_owned())]);
        if self.shows("Open as a Board") { self.press("Open as a Board") } else { self }
    }

    fn document(&self) -> &Document {
        &self.0.state().document
    }

    fn workspace(&self) -> &Workspace {
        self.document().workspace()
    }

    fn board(&self) -> Board {
        self.workspace().board().clone()
    }

    fn cells(&self) -> Vec<Cell> {
        self.board().live_cells().collect()
    }

    /// Runs frames until the condition holds. Each frame is a sixtieth of a second on the window's own clock.
    #[track_caller]
    fn wait(&mut self, until: impl Fn(&Self) -> bool) -> &mut Self {
        for _ in 0..2_000 {
            if until(self) {
                return self;
            }
            self.0.step();
        }
        panic!("gave up waiting; saw {:?}", self.texts());
    }

    fn settle(&mut self) -> &mut Self {
        self.0.run_steps(6);
        self
    }

    /// From now on, jobs stay under way until `finish_jobs`.
    fn hold_jobs(&mut self) -> &mut Self {
        self.1.hold();
        self
    }

    fn finish_jobs(&mut self) -> &mut Self {
        self.1.release();
        self.settle()
    }

    fn texts(&self) -> Vec<String> {
        self.0
            .root()
            .children_recursive()
            .filter_map(|node| node.accesskit_node().label().or(node.accesskit_node().value()))
            .collect()
    }

    fn shows(&self, part: &str) -> bool {
        self.texts().iter().any(|text| text.contains(part))
    }

    #[track_caller]
    fn expect(&mut self, part: &str) -> &mut Self {
        assert!(self.shows(part), "expected {part:?}, saw {:?}", self.texts());
        self
    }

    #[track_caller]
    fn expect_no(&mut self, part: &str) -> &mut Self {
        assert!(!self.shows(part), "did not expect {part:?}");
        self
    }

    /// Clicks the last control with this label, which is the one on top. A menu item's label ends in its key.
    #[track_caller]
    fn press(&mut self, label: &str) -> &mut Self {
        let controls = || self.0.query_all_by(|node| !matches!(node.role(), Role::Label | Role::TextRun));
        let exact = controls().rfind(|node| node.accesskit_node().label().is_some_and(|text| text == label));
        let control = exact.or_else(|| {
            controls().rfind(|node| node.accesskit_node().label().is_some_and(|text| text.starts_with(label)))
        });
        let control = control.unwrap_or_else(|| panic!("no {label:?} among {:?}", self.texts()));
        assert!(self.0.ctx.content_rect().contains_rect(control.rect()), "{label:?} is cut off");
        control.click();
        self.settle()
    }

    fn key(&mut self, key: Key) -> &mut Self {
        let event =
            |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers: Modifiers::NONE };
        // A real digit or letter also types, and on the stage that decides what it does.
        let is_on_stage = self.workspace().mode().show_how().is_some();
        let text = (is_on_stage && key.name().len() == 1).then(|| Event::Text(key.name().to_lowercase()));
        self.send([Some(event(true)), text, Some(event(false))].into_iter().flatten())
    }

    fn keys(&mut self, key: Key, times: usize) -> &mut Self {
        for _ in 0..times {
            self.key(key);
        }
        self
    }

    fn shortcut(&mut self, modifiers: Modifiers, key: Key) -> &mut Self {
        self.0.key_press_modifiers(modifiers, key);
        self.settle()
    }

    /// Sends these events within one frame.
    fn send(&mut self, events: impl IntoIterator<Item = Event>) -> &mut Self {
        self.0.input_mut().events.extend(events);
        self.settle()
    }

    fn write(&mut self, text: &str) -> &mut Self {
        self.send([Event::Text(text.to_owned())])
    }

    fn enter_path(&mut self, path: &Path) -> &mut Self {
        self.expect("no file picker").write(path.to_str().unwrap()).key(Key::Enter)
    }

    fn board_rect(&self) -> Rect {
        self.0.get_by_label("Board").rect()
    }

    /// Goes by the Board widget's bounds, so the whole board must be in view.
    fn center_of(&self, (row, col): Cell) -> Pos2 {
        let size = self.workspace().board().size();
        self.board_rect()
            .lerp_inside(vec2((col as f32 + 0.5) / size.cols as f32, (row as f32 + 0.5) / size.rows as f32))
    }

    fn click_at(&mut self, pos: Pos2) -> &mut Self {
        for event in [Event::PointerMoved(pos), button(pos, true), button(pos, false)] {
            self.0.event(event);
        }
        self.settle()
    }

    fn click(&mut self, cell: Cell) -> &mut Self {
        self.click_at(self.center_of(cell))
    }
}

fn button(pos: Pos2, pressed: bool) -> Event {
    Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE }
}

fn file_in(folder: &tempfile::TempDir, name: &str, text: &str) -> PathBuf {
    let path = folder.path().join(name);
    std::fs::write(&path, text).unwrap();
    path
}

/// A glider on a board of 16 MiB.
const LARGE: &str = "x = 3, y = 3, rule = B3/S23:T16381,8191\nbo$2bo$3o!";
const BLINKER: &str = "x = 3, y = 1, rule = B3/S23:T7,7\n3o!";
