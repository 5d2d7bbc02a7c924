//! Everything that can be asked of a document. Buttons, menus, keys and tests all send these.

use std::path::PathBuf;

use super::PracticeMove;
use super::jobs::Task;
use crate::builtin::examples::Example;
use crate::builtin::lesson::Place;
use crate::check::Check;
use crate::core::{Cell, Edges, Size};
use crate::formats::Output;
use crate::picture::palette::Palette;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Command {
    CellState,
    IsAlive,
    AliveNeighbors,
    NextGeneration,
    NextGenerations(u64),
    Communities,

    /// What this means depends on the mode.
    Click(Cell),
    MoveSelection {
        down: isize,
        right: isize,
    },
    LeaveMode,
    ToggleNeighborCounts,
    ToggleBirthsAndDeaths,
    ToggleWalkthrough,
    ToggleWeighting,
    TogglePathCompression,
    ToggleSkipping,
    FindFate,
    Compare {
        generation: u64,
        theirs: Theirs,
    },

    /// Builds and runs the code at this path.
    AttachCode(PathBuf),
    CheckCodeAgain,
    CancelCheck,
    DetachCode,
    OpenFailure(&'static Check),
    OpenNextFailure,
    ShowTheirUnions,

    /// Starts the lesson there, or jumps there.
    Lesson(Place),
    LessonForward,
    LessonBack,
    Practice(PracticeMove),
    /// Says that this must wait until the question of Practice is answered.
    HoldBack,

    /// These move through the walkthrough while it is shown, and otherwise through the generations.
    Forward,
    Back,
    /// A step of the walkthrough or a place on the timeline. Past the end means the end.
    Seek(usize),
    /// To where a known fate begins, and otherwise as far as `Seek` goes.
    GoToEnd,
    TogglePlay,
    /// Steps a second.
    SetSpeed(f32),
    ScaleSpeed(f32),
    Reset,

    ToggleDraw,
    /// Toggles a cell, and draws or erases to match until the stroke ends.
    BeginStroke(Cell),
    ContinueStroke {
        from: Cell,
        to: Cell,
    },
    EndStroke,
    /// An index into the stamps, or `None` for the pencil.
    ChooseStamp(Option<usize>),
    RotateStamp,
    FlipStamp,
    Clear,
    Fill(Soup),
    Resize(Size),
    SwitchEdges,
    Undo,
    Redo,

    New {
        size: Size,
        edges: Edges,
        soup: Option<Soup>,
    },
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

    CancelJobs,
    /// Shows an error that arose outside the document.
    Report(String),
    DismissNotice,
    Quit,
    /// The two answers to "drop the unsaved drawing?".
    DiscardDrawing,
    KeepDrawing,
}

impl Command {
    /// Whether it leaves the board, and what is asked about it, as they are.
    pub(super) fn is_beside_the_point(&self) -> bool {
        use Command::*;
        matches!(
            self,
            SetSpeed(_)
                | ScaleSpeed(_)
                | Save(_, Export::Board(_) | Export::Picture(Picture::Png, _))
                | Copy(_)
                | CheckCodeAgain
                | EndStroke
                | Report(_)
                | DismissNotice
                | Quit
                | DiscardDrawing
                | KeepDrawing
        )
    }

    /// Whether it can be carried out while a question of Practice is open: it gives nothing away, or it leaves.
    pub(super) fn is_allowed_during_question(&self) -> bool {
        use Command::*;
        self.is_beside_the_point()
            || matches!(
                self,
                Practice(_)
                    | Click(_)
                    | MoveSelection { .. }
                    | LeaveMode
                    | Lesson(_)
                    | Return
                    | New { .. }
                    | Open(_)
                    | OpenExample(_)
                    | AwaitPaste
                    | Paste(_)
                    | Restore(_)
                    | AttachCode(_)
                    | CancelJobs
            )
    }

    /// Whether it would be wrong, or would drop that job's result, if it overtook a job that was asked for first.
    pub(super) fn waits_for(&self, task: Task) -> bool {
        match self {
            Self::Save(..) => matches!(task, Task::Step | Task::Open | Task::Save),
            Self::Open(_) | Self::Reload | Self::Compare { .. } | Self::Quit => task == Task::Save,
            Self::IsAlive
            | Self::Communities
            | Self::ToggleWalkthrough
            | Self::NextGeneration
            | Self::NextGenerations(_)
            | Self::Forward
            | Self::Back
            | Self::Copy(_) => task == Task::Step,
            _ => false,
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Soup {
    pub(crate) density: f64,
    pub(crate) seed: u64,
}

impl std::fmt::Display for Soup {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "Density {:.0}%, seed {}.", self.density * 100.0, self.seed)
    }
}

/// A student's answer.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Theirs {
    File(PathBuf),
    Text(String),
    Count(u64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Export {
    Board(Output),
    /// A built-in file, byte for byte.
    Example(&'static Example),
    /// The smallest board on which the attached code fails this check.
    Failure(&'static Check),
    Picture(Picture, Palette),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Picture {
    Png,
    /// It starts `skipped` generations from now.
    Gif {
        skipped: u64,
        generations: u64,
    },
    /// The walkthrough that is shown, from its start.
    UnionsGif,
}

/// What a document asks of the window around it.
#[derive(Debug, PartialEq)]
pub(crate) enum Effect {
    /// Another board took the place of the open one.
    Replaced,
    /// Zoom to this cell, unless cells are nearly this many points wide already.
    ShowCell(Cell, f64),
    /// A board was read from this file or written to it.
    UsedFile(PathBuf),
    UsedCode(PathBuf),
    Copied(String),
    Quit,
}
