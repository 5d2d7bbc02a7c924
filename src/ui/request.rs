//! What a panel can ask for.

use super::board::viewport::Move;
use super::dialogs::DialogKind;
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
    TogglePresenting,
    /// Leaves the mode, or else the presentation.
    Escape,
    /// Whether to restore the drawing that a crash left behind, or to delete it.
    Recover(bool),
}

/// The requests of one frame.
#[derive(Default)]
pub(super) struct Queue(Vec<Request>);

impl Queue {
    pub(super) fn push(&mut self, request: impl Into<Request>) {
        self.0.push(request.into());
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn into_requests(self) -> Vec<Request> {
        self.0
    }
}

impl From<Command> for Request {
    fn from(command: Command) -> Self {
        Self::Command(command)
    }
}
