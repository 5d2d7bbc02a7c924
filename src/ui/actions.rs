//! The one table of actions: each one's label, keys, tooltip and request.

use egui::{Button, Context, Key, KeyboardShortcut, Modifiers, Response, Ui};

use super::picker::Purpose;
use super::request::{DialogKind, Move, Queue, Request};
use super::widgets;
use crate::core::edit::Turn;
use crate::document::{
    CodeCommand, Command, EditCommand, Export, FileCommand, LessonCommand, Mode, Picture, PracticeCommand,
    SelectCommand, ShowHow, StageCommand, TimeCommand, Tool, ViewCommand, WatchCommand, Way, Workspace,
};
use crate::formats::Output;
use crate::picture::Palette;

pub(super) struct Action {
    pub(super) label: &'static str,
    /// A second one is for a keyboard that lacks the first, as a laptop may.
    pub(super) shortcuts: &'static [KeyboardShortcut],
    pub(super) tip: &'static str,
    pub(super) request: Request,
}

const fn key(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

/// Ctrl, or Cmd on macOS.
const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn shift_command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

macro_rules! actions {
    ($($section:literal { $($name:ident = $label:literal, $shortcuts:expr, $request:expr, $tip:literal;)* })*) => {
        $($(pub(super) static $name: Action = Action { label: $label, shortcuts: &$shortcuts, tip: $tip, request: $request };)*)*
        /// Every action, under the headings of the help sheet.
        pub(super) static SECTIONS: &[(&str, &[&Action])] = &[$(($section, &[$(&$name),*])),*];
    };
}

use Request::{Command as Do, Dialog, Pick, View};

actions! {
    "Ask" {
        CELL_STATE = "Cell State", [key(Key::Num1)], Do(Command::View(ViewCommand::CellState)), "Pick a cell to see whether it is alive";
        IS_ALIVE = "Is Alive", [key(Key::Num2)], Do(Command::View(ViewCommand::IsAlive)), "Whether any cell is alive";
        ALIVE_NEIGHBORS = "Alive Neighbors", [key(Key::Num3)], Do(Command::View(ViewCommand::AliveNeighbors)), "Pick a cell to see its neighbors and the rule that applies";
        NEXT_GENERATION = "Next Generation", [key(Key::Num4)], Do(Command::Time(TimeCommand::NextGeneration)), "Apply the rules once";
        NEXT_N = "Next N Generations", [key(Key::Num5)], Dialog(DialogKind::NextN), "Apply the rules any number of times";
        COMMUNITIES = "Communities", [key(Key::Num6)], Do(Command::View(ViewCommand::Communities)), "Count the groups of touching live cells";
        SHOW_HOW = "Show How", [key(Key::H)], Do(Command::Stage(StageCommand::ToggleScan)), "Walk through the union-find count step by step";
        NEIGHBOR_COUNTS = "Neighbor Counts", [key(Key::C)], Do(Command::View(ViewCommand::ToggleNeighborCounts)), "Write each cell's number of alive neighbors in it";
        BIRTHS_AND_DEATHS = "Births and Deaths", [key(Key::B)], Do(Command::View(ViewCommand::ToggleBirthsAndDeaths)), "Mark coming births with + and coming deaths with −";
        FIND_FATE = "Find How It Ends", [key(Key::L)], Do(Command::View(ViewCommand::FindFate)), "Look ahead for the board to die out, settle or repeat";
    }
    "Time" {
        PLAY = "Play", [key(Key::P)], Do(Command::Time(TimeCommand::TogglePlay)), "Play or pause";
        FORWARD = "Step", [key(Key::PageDown), key(Key::Period)], Do(Command::Time(TimeCommand::Forward)), "One generation or walkthrough step forward";
        BACK = "Back", [key(Key::PageUp), key(Key::Comma)], Do(Command::Time(TimeCommand::Back)), "One generation or walkthrough step back";
        FIRST = "Start", [key(Key::Home), command(Key::ArrowLeft)], Do(Command::Time(TimeCommand::Seek(0))), "The start of the timeline or walkthrough";
        LAST = "End", [key(Key::End), command(Key::ArrowRight)], Do(Command::Time(TimeCommand::GoToEnd)), "Where the board dies out, settles or starts to repeat; or the end of the timeline or walkthrough";
        SLOWER = "Slower", [key(Key::OpenBracket)], Do(Command::Time(TimeCommand::ScaleSpeed(0.5))), "Play at half the speed";
        FASTER = "Faster", [key(Key::CloseBracket)], Do(Command::Time(TimeCommand::ScaleSpeed(2.0))), "Play at twice the speed; past 60 a second, as fast as it can";
        RESET = "Reset", [key(Key::R)], Do(Command::Time(TimeCommand::Reset)), "Back to generation 0; from there, back to the board as opened";
    }
    "Edit" {
        DRAW = "Draw", [key(Key::D)], Do(Command::Edit(EditCommand::ToggleDraw)), "Draw, erase and stamp patterns";
        PENCIL = "Pencil", [key(Key::F2)], Do(Command::Edit(EditCommand::ChooseStamp(None))), "Draw and erase single cells";
        SELECT = "Select", [key(Key::F4), key(Key::S)], Do(Command::Edit(EditCommand::Selection(SelectCommand::Select(None)))), "Select a rectangle, to copy, move, turn or mirror it";
        SELECT_ALL = "Select All", [command(Key::A)], Do(Command::Edit(EditCommand::Selection(SelectCommand::All))), "Select the rectangle that holds every live cell";
        CUT = "Cut", [command(Key::X)], Do(Command::Edit(EditCommand::Selection(SelectCommand::Cut))), "Copy the selection, and erase it";
        ERASE = "Erase", [key(Key::Delete), key(Key::Backspace)], Do(Command::Edit(EditCommand::Selection(SelectCommand::Erase))), "Make the selected cells dead";
        ROTATE = "Rotate", [key(Key::T)], Do(Command::Edit(EditCommand::Turn(Turn::Clockwise))), "Turn the pattern or the selection clockwise. > does too, and < turns it back";
        FLIP = "Flip ↔", [key(Key::X), key(Key::F)], Do(Command::Edit(EditCommand::Turn(Turn::LeftToRight))), "Mirror the pattern or the selection from left to right";
        FLIP_OVER = "Flip ↕", [key(Key::Y)], Do(Command::Edit(EditCommand::Turn(Turn::TopToBottom))), "Mirror the pattern or the selection from top to bottom";
        SWITCH_EDGES = "Switch Edges", [key(Key::E)], Do(Command::Edit(EditCommand::SwitchEdges)), "Switch between wrapping and dead edges";
        UNDO = "Undo", [command(Key::Z)], Do(Command::Edit(EditCommand::Undo)), "Undo the last change of board";
        REDO = "Redo", [shift_command(Key::Z), command(Key::Y)], Do(Command::Edit(EditCommand::Redo)), "Redo what was undone";
        CLEAR = "Clear", [], Do(Command::Edit(EditCommand::Clear)), "Make every cell dead";
        FILL = "Random Fill…", [], Dialog(DialogKind::Fill), "Fill the board at random, from a density and a seed";
        RESIZE = "Resize…", [], Dialog(DialogKind::Resize), "Change the size and keep the cells";
        COPY_RLE = "Copy as RLE", [command(Key::C)], Do(Command::File(FileCommand::Copy(Output::Rle))), "Copy the selection, or else the board, as RLE";
        COPY_GRID = "Copy as Grid", [shift_command(Key::C)], Do(Command::File(FileCommand::Copy(Output::Grid))), "Copy the selection, or else the board, as a course grid";
        PASTE = "Paste", [command(Key::V)], Request::Paste, "Stamp the clipboard's pattern onto the board, or open its grid";
    }
    "Your code" {
        MY_CODE = "My Code…", [key(Key::M)], Dialog(DialogKind::MyCode), "Run your own code beside the right answers";
        NEXT_METHOD = "Next Method", [key(Key::N)], Do(Command::Code(CodeCommand::OpenNextMethod)), "Go to the next method that is to be written or mended";
        WATCH = "Watch It Run", [key(Key::J)], Do(Command::Code(CodeCommand::Watch(WatchCommand::Start))), "Step through your own code as it answers this question";
        EDITOR = "Open in Editor", [key(Key::I)], Do(Command::Code(CodeCommand::OpenInEditor)), "Go to this line in VS Code, or else open the file";
        MY_UNIONS = "Show My Unions", [key(Key::U)], Do(Command::Code(CodeCommand::ShowTheirUnions)), "Play the unions that your code made on this board";
        COMPARE = "Compare…", [command(Key::K)], Dialog(DialogKind::Compare), "Check a board or a community count that your program printed";
    }
    "Learn" {
        DRIVER = "Driver", [], Do(Command::Code(CodeCommand::PutAway)), "Your own board and the six buttons, with nothing else";
        LESSON = "Lesson", [key(Key::G)], Do(Command::Lesson(LessonCommand::Resume)), "Give the lesson with a clicker, from where you left it";
        OUR_LESSON = "The Built-in Lesson", [], Do(Command::Lesson(LessonCommand::Open(None))), "Ten minutes, from the four rules to union-find";
        ADD_TO_LESSON = "Add to Lesson", [command(Key::L)], Dialog(DialogKind::AddToLesson), "Add the board and the question on screen to a lesson of your own";
        PRACTICE = "Practice", [key(Key::Q)], Do(Command::Practice(PracticeCommand::Toggle)), "Try a question before you are told the answer";
        CHECK = "Check", [key(Key::K)], Do(Command::Practice(PracticeCommand::Check)), "Mark your answer";
        SHOW_ANSWER = "Show the Answer", [key(Key::A)], Do(Command::Practice(PracticeCommand::ShowAnswer)), "Give up on this question, and see its answer";
        TRY_AGAIN = "Try Again", [key(Key::Y)], Do(Command::Practice(PracticeCommand::TryAgain)), "Mend your answer. Only the first try counts for the score";
        NEW_QUESTION = "New Question", [key(Key::X)], Do(Command::Practice(PracticeCommand::NewQuestion)), "Another question of this kind";
    }
    "File" {
        OPEN = "Open…", [command(Key::O)], Pick(Purpose::Open), "Open a course grid, a pattern or a lesson";
        NEW = "New…", [command(Key::N)], Dialog(DialogKind::New), "Make an empty or random board";
        NEXT_BOARD = "Next Board", [command(Key::ArrowDown)], Do(Command::File(FileCommand::Browse(Way::Next))), "Open the next board in this one's folder";
        PREVIOUS_BOARD = "Previous Board", [command(Key::ArrowUp)], Do(Command::File(FileCommand::Browse(Way::Previous))), "Open the board before this one in its folder";
        RELOAD = "Reload", [command(Key::R)], Do(Command::File(FileCommand::Reload)), "Read the open file again";
        SAVE_GRID = "Save Grid", [command(Key::S)], Pick(Purpose::Save(Export::Board(Output::Grid))), "Save this generation as a course grid";
        SAVE_RLE = "Save as RLE…", [shift_command(Key::S)], Pick(Purpose::Save(Export::Board(Output::Rle))), "Save as RLE, which keeps the edges";
        SAVE_SCREEN = "Save as Screen Text…", [], Pick(Purpose::Save(Export::Board(Output::Screen))), "Save as lines of X and space";
        SAVE_PNG = "Save Picture (PNG)…", [], Pick(Purpose::Save(Export::Picture(Picture::Png, Palette::LIGHT))), "Save a picture of the board with its overlay";
        SAVE_GIF = "Save Animation (GIF)…", [], Dialog(DialogKind::Gif), "Save an animation of the coming generations, or of the walkthrough";
        QUIT = "Quit", [command(Key::Q)], Do(Command::File(FileCommand::Quit)), "Close the window";
    }
    "View" {
        PRESENT = "Present", [key(Key::F5), key(Key::V)], Request::TogglePresenting, "Full screen, with only the board and its answer in large type";
        CONTROLS = "Controls", [key(Key::F9), key(Key::Num9)], Request::ToggleControls, "While presenting, show or hide the menus and buttons";
        NO_MOTION = "No Motion", [], Request::ToggleMotion, "Show changes at once, with no fading or sliding";
        ZOOM_IN = "Zoom In", [key(Key::Plus), key(Key::Equals)], View(Move::ZoomIn), "Larger cells; the wheel zooms at the pointer";
        ZOOM_OUT = "Zoom Out", [key(Key::Minus)], View(Move::ZoomOut), "Smaller cells";
        FIT = "Fit Board", [key(Key::Num0)], View(Move::Fit), "Show the whole board";
        HELP = "Keys", [key(Key::F1), key(Key::Questionmark)], Dialog(DialogKind::Help), "List the keys";
    }
    "Union-find" {
        OWN_UNIONS = "Your Own Unions", [key(Key::Num7)], Do(Command::Stage(StageCommand::OwnUnions)), "Start from single cells, and join any two";
        SIDE_BY_SIDE = "Side by Side", [key(Key::B)], Do(Command::Stage(StageCommand::ToggleSideBySide)), "Make the same unions with and without weighting";
        WHOLE_BOARD = "Whole Board", [key(Key::Z)], Do(Command::Stage(StageCommand::ToggleWholeBoard)), "Show all of a large board, or follow the current union";
        SKIPPING = "Skip idle unions", [key(Key::S)], Do(Command::Stage(StageCommand::ToggleSkipping)), "Step over the unions that change nothing";
        WEIGHTING = "Weighting", [key(Key::W)], Do(Command::Stage(StageCommand::ToggleWeighting)), "Hang the smaller tree under the larger";
        COMPRESSION = "Path compression", [key(Key::O)], Do(Command::Stage(StageCommand::TogglePathCompression)), "Let find hang every id that it passes straight under the root";
    }
}

impl Action {
    /// "Page Down or Period"
    pub(super) fn key_names(&self, ctx: &Context) -> Option<String> {
        let name = |shortcut: &KeyboardShortcut| {
            let key = match shortcut.logical_key {
                Key::PageUp => "Page Up",
                Key::PageDown => "Page Down",
                // These two would pass for punctuation.
                Key::Period => "Period",
                Key::Comma => "Comma",
                Key::ArrowLeft => "←",
                Key::ArrowRight => "→",
                Key::ArrowUp => "↑",
                Key::ArrowDown => "↓",
                key => key.symbol_or_name(),
            };
            let is_mac = ctx.os() == egui::os::OperatingSystem::Mac;
            let modifiers = egui::ModifierNames::NAMES.format(&shortcut.modifiers, is_mac);
            if modifiers.is_empty() { key.to_owned() } else { format!("{modifiers}+{key}") }
        };
        let names: Vec<String> = self.shortcuts.iter().map(name).collect();
        (!names.is_empty()).then(|| names.join(" or "))
    }

    /// Whether there is anything for it to act on. Most actions say so in words instead, when there is not.
    pub(super) fn is_enabled(&self, workspace: &Workspace) -> bool {
        match self.request {
            Do(Command::Edit(EditCommand::Undo | EditCommand::Redo))
                if workspace.mode().show_how().is_some_and(ShowHow::is_own) =>
            {
                true
            }
            Do(Command::Edit(EditCommand::Undo)) => workspace.screen().history().can_undo(),
            Do(Command::Edit(EditCommand::Redo)) => workspace.screen().history().can_redo(),
            Do(Command::Edit(EditCommand::Turn(_))) => {
                workspace.mode().region().is_some() || matches!(workspace.mode(), Mode::Draw(Tool::Stamp(_)))
            }
            Do(Command::Edit(EditCommand::Selection(SelectCommand::Cut | SelectCommand::Erase))) => {
                workspace.mode().region().is_some()
            }
            _ => true,
        }
    }

    /// Gives a widget this action's tooltip, and queues the action if it was clicked.
    pub(super) fn attach(&self, response: Response, queue: &mut Queue) -> Response {
        if response.clicked() {
            queue.push(self.request.clone());
        }
        let key = self.key_names(&response.ctx).map(|key| format!(" (key: {key})")).unwrap_or_default();
        response.on_hover_text(format!("{}{key}", self.tip))
    }

    pub(super) fn button(&self, ui: &mut Ui, queue: &mut Queue) -> Response {
        self.attach(ui.button(self.label), queue)
    }

    pub(super) fn link(&self, ui: &mut Ui, queue: &mut Queue) {
        self.attach(ui.add(widgets::link(ui, self.label)), queue);
    }

    pub(super) fn checkbox(&self, ui: &mut Ui, is_on: bool, queue: &mut Queue) {
        self.attach(widgets::checkbox(ui, self.label, is_on), queue);
    }

    pub(super) fn menu_item(&self, ui: &mut Ui, queue: &mut Queue) {
        self.menu_toggle(ui, false, queue);
    }

    pub(super) fn menu_toggle(&self, ui: &mut Ui, is_on: bool, queue: &mut Queue) {
        let button = Button::new(self.label).shortcut_text(self.key_names(ui.ctx()).unwrap_or_default());
        self.attach(ui.add(if is_on { button.selected(true) } else { button }), queue);
    }
}
