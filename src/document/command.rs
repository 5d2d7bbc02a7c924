//! Everything that can be asked of a document. Buttons, menus, keys and tests all send these.
//!
//! Each kind of command stands beside the code that carries it out.

use super::workspace::screen::LessonPage;
use super::{
    CodeCommand, EditCommand, Export, FileCommand, LessonCommand, Picture, PracticeCommand, SelectCommand,
    StageCommand, Task, TimeCommand, ViewCommand,
};

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Command {
    View(ViewCommand),
    Stage(StageCommand),
    Time(TimeCommand),
    Edit(EditCommand),
    File(FileCommand),
    Code(CodeCommand),
    Lesson(LessonCommand),
    Practice(PracticeCommand),
    /// Shows an error that arose outside the document.
    Report(String),
    DismissNotice,
    CancelJobs,
    /// Says that this must wait until the question of Practice is answered.
    HoldBack,
}

impl Command {
    /// Whether it leaves the board, and what is asked about it, as they are.
    pub(super) fn is_beside_the_point(&self) -> bool {
        use FileCommand::*;
        match self {
            Self::File(Save(_, export)) => matches!(export, Export::Board(_) | Export::Picture(Picture::Png, _)),
            Self::File(command) => matches!(command, Copy(_) | Quit | DiscardDrawing | KeepDrawing),
            Self::Time(command) => matches!(command, TimeCommand::SetSpeed(_) | TimeCommand::ScaleSpeed(_)),
            Self::Lesson(LessonCommand::Reload) => true,
            Self::Code(CodeCommand::CheckCodeAgain) | Self::Edit(EditCommand::EndStroke) => true,
            _ => matches!(self, Self::Report(_) | Self::DismissNotice),
        }
    }

    /// A question stands under any switch of the stage, but its answer may not.
    pub(super) fn leaves_the_words_of(&self, page: &LessonPage) -> bool {
        use StageCommand::*;
        match self {
            Self::Stage(ToggleWholeBoard | ToggleSkipping) => true,
            // The page is still needed if these are refused or called off.
            Self::Lesson(LessonCommand::Forward | LessonCommand::Add(..))
            | Self::File(FileCommand::Return)
            | Self::Code(CodeCommand::PutAway) => true,
            Self::Stage(ToggleWeighting | TogglePathCompression | ToggleSideBySide) => page.is_asking,
            _ => self.is_beside_the_point(),
        }
    }

    /// Whether it can be carried out while a question of Practice is open: it gives nothing away, or it leaves.
    pub(super) fn is_allowed_during_question(&self) -> bool {
        use {FileCommand::*, ViewCommand::*};
        match self {
            Self::View(Click(_) | MoveSelection { .. } | LeaveMode) => true,
            Self::File(Return | New(..) | Open(_) | OpenExample(_) | AwaitPaste | Paste(_) | Restore(_)) => true,
            Self::Practice(_)
            | Self::Lesson(LessonCommand::Resume | LessonCommand::GoTo(_) | LessonCommand::Open(_))
            | Self::Code(CodeCommand::AttachCode(_) | CodeCommand::PutAway | CodeCommand::TakeOut) => true,
            _ => *self == Self::CancelJobs || self.is_beside_the_point(),
        }
    }

    /// Whether it would be wrong, or would drop that job's result, if it overtook a job that was asked for first.
    pub(super) fn waits_for(&self, task: Task) -> bool {
        use {FileCommand::*, TimeCommand::*, ViewCommand::*};
        match self {
            Self::File(Browse(_)) => matches!(task, Task::Open | Task::Save),
            Self::File(Save(..)) => matches!(task, Task::Step | Task::Open | Task::Save),
            Self::File(Open(_) | Reload | Quit)
            | Self::Lesson(LessonCommand::Open(_) | LessonCommand::Add(..) | LessonCommand::Resume)
            | Self::View(Compare { .. }) => task == Task::Save,
            Self::View(IsAlive | Communities) | Self::Stage(_) | Self::File(Copy(_)) => task == Task::Step,
            Self::Time(NextGeneration | NextGenerations(_) | Forward | Back) => task == Task::Step,
            _ => false,
        }
    }
}

/// Lets a panel queue `EditCommand::Undo` in place of `Command::Edit(EditCommand::Undo)`.
macro_rules! from_each_kind {
    ($($variant:ident($kind:ty)),*) => {$(
        impl From<$kind> for Command {
            fn from(command: $kind) -> Self {
                Self::$variant(command)
            }
        }
    )*};
}

impl From<SelectCommand> for Command {
    fn from(command: SelectCommand) -> Self {
        Self::Edit(EditCommand::Selection(command))
    }
}

from_each_kind!(View(ViewCommand), Time(TimeCommand), Edit(EditCommand), File(FileCommand));
from_each_kind!(Stage(StageCommand), Code(CodeCommand), Lesson(LessonCommand), Practice(PracticeCommand));
