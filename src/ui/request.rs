//! What a panel can ask for.

use egui::{Pos2, Response, Vec2};

use super::picker::Purpose;
use crate::document::Command;
use crate::store::settings::Theme;

/// A command for the document, or something that concerns only the window.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Request {
    Command(Command),
    Dialog(DialogKind),
    Pick(Purpose),
    /// Acts on a file that was picked or typed.
    Picked(Purpose, std::path::PathBuf),
    View(Move),
    Paste,
    SetTheme(Theme),
    ToggleMotion,
    TogglePresenting,
    /// While presenting, shows or hides the menus and buttons.
    ToggleControls,
    /// Leaves the mode, or else the presentation.
    Escape,
    /// Whether to restore the drawing that a crash left behind, or to delete it.
    Recover(bool),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum DialogKind {
    NextN,
    New,
    Resize,
    Fill,
    Gif,
    Compare,
    MyCode,
    QuestionNumber,
    AddToLesson,
    /// In place of a file picker that the system lacks.
    Path(Purpose),
    Recover,
    Help,
}

impl DialogKind {
    /// Whether it leads to an answer about the open board, or to a change of it.
    pub(super) fn is_about_the_board(self) -> bool {
        match self {
            Self::NextN | Self::Resize | Self::Fill | Self::Gif | Self::Compare | Self::AddToLesson => true,
            Self::New | Self::MyCode | Self::QuestionNumber | Self::Path(_) | Self::Recover | Self::Help => false,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Move {
    Fit,
    ZoomIn,
    ZoomOut,
    /// Keeps the cell under this point where it is.
    ZoomAt(Pos2, f32),
    Pan(Vec2),
    Nudge {
        down: isize,
        right: isize,
    },
}

#[derive(Default)]
pub(super) struct Queue(Vec<Request>);

impl Queue {
    pub(super) fn push(&mut self, request: impl Into<Request>) {
        self.0.push(request.into());
    }

    pub(super) fn on_click(&mut self, button: Response, request: impl Into<Request>) {
        if button.clicked() {
            self.push(request);
        }
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn into_requests(self) -> Vec<Request> {
        self.0
    }
}

impl<T: Into<Command>> From<T> for Request {
    fn from(command: T) -> Self {
        Self::Command(command.into())
    }
}
