//! What the workspace has to tell: a reply, a warning or an error, and what it asks of the window.

use std::path::PathBuf;

use crate::document::DriverButton;
use crate::explain::Answer;

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Notice {
    Warning(String),
    Error(String),
}

impl Notice {
    /// `None` if there are none.
    pub(in crate::document) fn of_warnings(warnings: &[String]) -> Option<Self> {
        (!warnings.is_empty()).then(|| Self::Warning(warnings.join("\n")))
    }
}

/// What a document asks of the window around it.
#[derive(Debug, PartialEq)]
pub(crate) enum Effect {
    /// Another board took the place of the open one.
    Replaced,
    /// A board was read from this file or written to it.
    UsedFile(PathBuf),
    UsedCode(PathBuf),
    Copied(String),
    /// Why a stop was not added to a lesson.
    NotAdded(String),
    Quit,
}

/// What a command has to say. It goes when the board changes.
#[derive(Clone)]
pub(super) struct Reply {
    pub(super) answer: Answer,
    /// The one that was pressed, if it is among the six.
    pub(super) button: Option<DriverButton>,
}

impl From<Answer> for Reply {
    fn from(answer: Answer) -> Self {
        Self { answer, button: None }
    }
}

#[derive(Default)]
pub(crate) struct Messages {
    reply: Option<Reply>,
    notice: Option<Notice>,
    effects: Vec<Effect>,
}

impl Messages {
    pub(super) fn reply(&self) -> Option<&Reply> {
        self.reply.as_ref()
    }

    pub(crate) fn has_reply(&self) -> bool {
        self.reply.is_some()
    }

    pub(super) fn set_reply(&mut self, reply: Option<Reply>) {
        self.reply = reply;
    }

    pub(crate) fn notice(&self) -> Option<&Notice> {
        self.notice.as_ref()
    }

    pub(in crate::document) fn set_notice(&mut self, notice: Option<Notice>) {
        self.notice = notice;
    }

    pub(in crate::document) fn send(&mut self, effect: Effect) {
        self.effects.push(effect);
    }

    pub(in crate::document) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }
}
