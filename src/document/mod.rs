//! Everything that the window shows. The window reads a [`Document`], and changes it only by a [`Command`].
//!
//! Three owners keep the state, each with commands of its own: the `workspace`, the attached `code`, and `teaching`.
//! This file only passes each command to its owner, in order.

mod code;
mod command;
pub(crate) mod jobs;
mod modes;
mod teaching;
#[cfg(test)]
mod tests;
pub(crate) mod workspace;

use std::collections::VecDeque;
use std::rc::Rc;
use std::time::Duration;

pub(crate) use self::code::CodeCommand;
use self::code::MyCode;
pub(crate) use self::code::attached::AttachedCode;
pub(crate) use self::code::class::Class;
pub(crate) use self::code::listing::{Line, Listing, Runs};
pub(crate) use self::code::watch::view::{Origin, VariableView};
pub(crate) use self::code::watch::{Watch, WatchCommand, Watched};
pub(crate) use self::command::Command;
use self::jobs::{Executor, Job, Task};
pub(crate) use self::modes::{
    Attempt, ChosenStamp, CommunityCount, Compared, DriverButton, Mode, Selection, ShowHow, StampOrigin, Tool,
};
use self::modes::{Behavior, Click, ModeText, Parts, View};
pub(crate) use self::teaching::lesson::{Lecture, LessonCommand};
pub(crate) use self::teaching::on_screen::subject_on_screen;
pub(crate) use self::teaching::practice::{Practice, PracticeCommand, entries_in};
use self::teaching::{lesson, practice};
pub(crate) use self::workspace::Workspace;
pub(crate) use self::workspace::answer_area::answer_area;
pub(crate) use self::workspace::browsing::Way;
pub(crate) use self::workspace::editing::{EditCommand, Soup};
pub(crate) use self::workspace::fate_search::Ending;
use self::workspace::game::Source;
pub(crate) use self::workspace::history::{History, State};
pub(crate) use self::workspace::messages::{Effect, Notice};
pub(crate) use self::workspace::opening::{FileCommand, file_name};
pub(crate) use self::workspace::playback::TOP_SPEED;
pub(crate) use self::workspace::questions::{Theirs, ViewCommand};
pub(crate) use self::workspace::saving::{Export, Picture, film};
pub(crate) use self::workspace::screen::{MethodPage, Screen, Snapshot, Topic};
pub(crate) use self::workspace::selecting::SelectCommand;
pub(crate) use self::workspace::stage::StageCommand;
pub(crate) use self::workspace::stepping::TimeCommand;
use self::workspace::{editing, opening, questions, stage, stepping};
use crate::check::run::Builder;
use crate::lesson::is_lesson;

pub(crate) struct Document {
    workspace: Workspace,
    code: MyCode,
    practice: Practice,
    /// Commands that wait, in order, for a job that was asked for before them.
    waiting: VecDeque<Command>,
}

impl Document {
    pub(crate) fn new(executor: Rc<dyn Executor>, build: Builder) -> Self {
        let workspace = Workspace::new(Rc::clone(&executor));
        Self { workspace, code: MyCode::new(executor, build), practice: Practice::default(), waiting: VecDeque::new() }
    }

    pub(crate) fn apply(&mut self, command: impl Into<Command>) {
        let command = match command.into() {
            Command::File(FileCommand::Open(path)) if is_lesson(&path) => LessonCommand::Open(Some(path)).into(),
            Command::File(FileCommand::Reload) if self.is_on_a_lessons_board() => LessonCommand::Reload.into(),
            command => command,
        };
        if command == Command::CancelJobs {
            // A save of the code or the lesson has happened, whatever else is called off.
            self.waiting.retain(|waiting| {
                matches!(waiting, Command::Code(CodeCommand::CheckCodeAgain) | Command::Lesson(LessonCommand::Reload))
            });
        }
        self.waiting.push_back(command);
        self.catch_up(|_| false);
    }

    fn is_on_a_lessons_board(&self) -> bool {
        let has_file = self.workspace.lecture.lesson().path.is_some();
        has_file && self.workspace.topic().lesson().is_some() && self.screen().source().path.is_none()
    }

    /// Takes in finished jobs and starts those that are due. `now` is the time since any fixed moment.
    /// Returns when to call again at the latest.
    pub(crate) fn tick(&mut self, now: Duration) -> Option<Duration> {
        self.catch_up(|_| false);
        self.workspace.tick(now)
    }

    /// Lets the saves that were asked for finish, before the program ends.
    pub(crate) fn finish_saving(&mut self) {
        let leads_to_a_save = |task| matches!(task, Task::Save | Task::Step);
        while self.workspace.job(|_| true).is_some() || !self.waiting.is_empty() {
            self.workspace.cancel_jobs(|task| !leads_to_a_save(task));
            self.catch_up(leads_to_a_save);
        }
    }

    pub(crate) fn stop_code(&mut self) {
        self.code.stop();
    }

    /// Goes on until every command is carried out or must wait. It sits out the jobs that `waits_for` names.
    fn catch_up(&mut self, waits_for: fn(Task) -> bool) {
        loop {
            if self.workspace.take_finished_job(waits_for) {
                let is_save =
                    |command: &Command| matches!(command, Command::File(FileCommand::Save(_, Export::Board(_))));
                workspace::unsaved::resume(&mut self.workspace, self.waiting.iter().any(is_save));
            } else if self.code.take_finished_job(&mut self.workspace) {
                continue;
            } else if let Some(command) =
                self.waiting.pop_front_if(|command| self.workspace.job(|task| command.waits_for(task)).is_none())
            {
                self.carry_out(command);
            } else {
                self.code.follow_check(&mut self.workspace);
                self.code.follow_question(&mut self.workspace);
                return self.code.follow_with_watch(&self.workspace);
            }
        }
    }

    fn carry_out(&mut self, command: Command) {
        let asks_code = self.code_in_use().is_some();
        let Self { workspace, code, .. } = self;
        if !matches!(command, Command::Edit(EditCommand::ContinueStroke { .. }) | Command::Report(_)) {
            workspace.screen_mut().set_stroke(None);
        }
        if workspace.topic().lesson().is_some_and(|page| !command.leaves_the_words_of(page)) {
            workspace.screen_mut().topic.drop_words();
        }
        match command {
            _ if workspace.topic().holds_answers_back() && !command.is_allowed_during_question() => {
                practice::refuse(workspace)
            }
            Command::View(ViewCommand::Click(cell))
                if matches!(workspace.screen().parts().click, Click::ToggleGuess) =>
            {
                practice::toggle_guess(workspace, cell)
            }
            // From the question it leaves Practice, and from anything else it goes back to the question.
            Command::View(ViewCommand::LeaveMode) if workspace.topic().attempt().is_some() => match workspace.mode() {
                Mode::Practice(_) => self.practice.carry_out(PracticeCommand::Toggle, workspace),
                _ => self.practice.carry_out(PracticeCommand::BackToQuestion, workspace),
            },
            Command::Time(command) if code.watch.is_stepping(workspace) && command.moves_along_timeline() => {
                code.watch.move_in_time(&command)
            }
            Command::View(ViewCommand::LeaveMode)
                if code.watch.is_stepping(workspace) && workspace.screen().method_page().is_none() =>
            {
                code.watch.stop_stepping()
            }
            Command::File(FileCommand::Save(path, Export::Failure(check))) => code.save_failure(path, check, workspace),
            Command::View(command) => questions::carry_out(workspace, command),
            Command::Stage(command) => stage::carry_out(workspace, command),
            Command::Time(command) => stepping::carry_out(workspace, command, asks_code),
            Command::Edit(command) => editing::carry_out(workspace, command),
            Command::File(command) => opening::carry_out(workspace, command),
            Command::Code(command) => code.carry_out(command, workspace),
            Command::Lesson(command) => lesson::carry_out(command, workspace),
            Command::Practice(command) => self.practice.carry_out(command, workspace),
            Command::HoldBack => practice::refuse(workspace),
            Command::Report(error) => workspace.fail(error),
            Command::DismissNotice => workspace.messages.set_notice(None),
            Command::CancelJobs => {
                code.cancel_job(Task::FindCode);
                workspace.cancel_by_hand();
            }
        }
    }

    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        self.workspace.messages.take_effects()
    }

    pub(crate) fn workspace(&self) -> &Workspace {
        &self.workspace
    }

    pub(crate) fn screen(&self) -> &Screen {
        self.workspace.screen()
    }

    pub(crate) fn practice(&self) -> &Practice {
        &self.practice
    }

    pub(crate) fn code(&self) -> Option<&AttachedCode> {
        self.code.attached()
    }

    pub(crate) fn code_in_use(&self) -> Option<&AttachedCode> {
        self.code.in_use(&self.workspace)
    }

    /// The code whose screen is shown. Drawing, Show How and Compare keep the Driver's.
    pub(crate) fn code_on_screen(&self) -> Option<&AttachedCode> {
        self.code.on_screen(&self.workspace)
    }

    pub(crate) fn class(&self) -> Option<&Class> {
        self.code.class()
    }

    pub(crate) fn watch(&self) -> &Watch {
        &self.code.watch
    }

    /// Whether the keys and the board's clicks move through a recording.
    pub(crate) fn is_stepping(&self) -> bool {
        self.code.watch.is_stepping(&self.workspace)
    }

    pub(crate) fn is_checking(&self) -> bool {
        self.code.job(Task::Check).is_some()
    }

    /// The job to show progress for.
    pub(crate) fn visible_job(&self) -> Option<&Job> {
        self.workspace.job(|task| !task.is_in_background()).or(self.code.job(Task::FindCode))
    }
}
