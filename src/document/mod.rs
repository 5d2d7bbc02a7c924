//! What the user has open: its history, the mode, the selection and the running jobs.
//!
//! The window reads a [`Document`] and changes it only by a [`Command`]. This file holds the state
//! and routes each command to the file that carries it out.

mod code;
mod command;
pub(crate) mod jobs;
mod modes;
mod teaching;
#[cfg(test)]
mod tests;
pub(crate) mod workspace;

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use self::code::CodeRunner;
pub(crate) use self::code::MyCode;
pub(crate) use self::command::{Command, Effect, Export, Picture, Soup, Theirs};
use self::jobs::{Executor, Finish, Job, Jobs, Task};
use self::modes::View;
pub(crate) use self::modes::{Attempt, CommunityCount, Compared, DriverButton, Mode, Tools};
use self::teaching::lesson::Lesson;
pub(crate) use self::teaching::practice::{PracticeMove, Score, entries_in};
use self::workspace::answer_area::Reply;
use self::workspace::drawings::SavedDrawings;
pub(crate) use self::workspace::fate_search::Ending;
use self::workspace::fate_search::FateSearch;
use self::workspace::game::{Game, Source};
use self::workspace::history::{History, State};
use self::workspace::opening::{Departure, SetAside};
use self::workspace::playback::Playback;
pub(crate) use self::workspace::playback::TOP_SPEED;
use crate::builtin::examples::Example;
use crate::builtin::lesson::Place;
use crate::check::{Limits, Submission};
use crate::core::{Board, Cell};
use crate::explain::Answer;
use crate::picture::scene::{Overlays, Scene};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Notice {
    Warning(String),
    Error(String),
}

/// What the document has to tell the user and the window.
#[derive(Default)]
struct Outbox {
    reply: Option<Reply>,
    notice: Option<Notice>,
    effects: Vec<Effect>,
}

/// What goes on while the user's own board is set aside.
enum Activity {
    Lesson(Lesson),
    Practice(Arc<Attempt>),
}

pub(crate) struct Document {
    game: Game,
    /// Rises with every change of board. Whatever is worked out from a board is keyed by it.
    revision: u64,
    view: View,
    playback: Playback,
    code: Option<MyCode>,
    runner: CodeRunner,
    /// Whether the question on screen is to be put to the code once its check has ended.
    awaits_check: bool,
    activity: Option<Activity>,
    score: Score,
    aside: Option<SetAside>,
    saved: SavedDrawings,
    /// What waits for leave to drop unsaved drawing.
    held: Option<Departure>,
    jobs: Jobs<Self>,
    /// Commands that wait, in order, for a job that was asked for before them.
    waiting: VecDeque<Command>,
    outbox: Outbox,
}

impl Document {
    /// The default board.
    pub(crate) fn new(executor: Box<dyn Executor>) -> Self {
        Self {
            game: Game::new(Source::example(Example::named("grid-default.txt")), false),
            revision: 0,
            view: View::default(),
            playback: Playback::default(),
            code: None,
            runner: CodeRunner { build: Submission::build, limits: Limits::default(), lease: Arc::default() },
            awaits_check: false,
            activity: None,
            score: Score::default(),
            aside: None,
            saved: SavedDrawings::default(),
            held: None,
            jobs: Jobs::new(executor),
            waiting: VecDeque::new(),
            outbox: Outbox::default(),
        }
    }

    pub(crate) fn apply(&mut self, command: Command) {
        if command == Command::CancelJobs {
            // A save of the code has happened, whatever else is called off.
            self.waiting.retain(|waiting| *waiting == Command::CheckCodeAgain);
        }
        self.waiting.push_back(command);
        self.catch_up();
    }

    /// Takes in finished jobs and starts those that are due. `now` is the time since any fixed moment.
    /// Returns when to call again at the latest.
    pub(crate) fn tick(&mut self, now: Duration) -> Option<Duration> {
        self.catch_up();
        let wait = self.play(now);
        self.watch_fate();
        self.watch_count();
        wait
    }

    fn catch_up(&mut self) {
        loop {
            if let Some(ended) = self.jobs.take_finished() {
                self.land(ended);
            } else if let Some(command) =
                self.waiting.pop_front_if(|command| !self.jobs.is_running(|task| command.waits_for(task)))
            {
                self.carry_out(command);
            } else {
                break;
            }
        }
        if let Some(code) = &mut self.code {
            code.take_news();
        }
        self.ask_code();
    }

    fn land(&mut self, ended: Result<Finish<Self>, String>) {
        match ended {
            Ok(finish) => finish(self),
            Err(failure) => self.fail(failure),
        }
    }

    fn carry_out(&mut self, command: Command) {
        if !matches!(command, Command::ContinueStroke { .. } | Command::Report(_)) {
            self.set_stroke(None);
        }
        if !command.is_beside_the_point() {
            self.put_lesson_words_away();
        }
        match command {
            _ if self.holds_answers_back() && !command.is_allowed_during_question() => self.refuse_during_question(),
            Command::CellState => self.set_mode(Mode::CellState),
            Command::IsAlive => self.enter(Mode::IsAlive),
            Command::AliveNeighbors => self.set_mode(Mode::AliveNeighbors),
            Command::NextGeneration => {
                self.leave_question_for_step();
                self.next_generation();
            }
            Command::NextGenerations(generations) => {
                self.leave_question_for_step();
                self.next_generations(generations);
            }
            Command::Communities => self.enter(CommunityCount::mode_for(self.board())),

            Command::Click(cell) => self.click(cell),
            Command::MoveSelection { down, right } => self.move_selection(down, right),
            Command::LeaveMode if self.attempt().is_some() => self.leave_practice_mode(),
            Command::LeaveMode => self.enter(Mode::Idle),
            Command::ToggleNeighborCounts => self.toggle_overlay(|overlays| &mut overlays.neighbor_counts),
            Command::ToggleBirthsAndDeaths => self.toggle_overlay(|overlays| &mut overlays.births_and_deaths),
            Command::ToggleWalkthrough => self.toggle_walkthrough(),
            Command::ToggleWeighting => self.switch_walkthrough(|strategy, _| strategy.weighting ^= true),
            Command::TogglePathCompression => self.switch_walkthrough(|strategy, _| strategy.path_compression ^= true),
            Command::ToggleSkipping => self.switch_walkthrough(|_, skips| *skips ^= true),
            Command::FindFate => self.search_fate(Task::Fate),
            Command::Compare { generation, theirs } => self.compare(generation, theirs),

            Command::AttachCode(path) => self.attach_code(path),
            Command::CheckCodeAgain => self.check_code(),
            Command::CancelCheck => self.jobs.cancel(|task| task == Task::Check),
            Command::DetachCode => self.detach_code(),
            Command::OpenFailure(check) => self.open_failure(check),
            Command::OpenNextFailure => self.open_next_failure(),
            Command::ShowTheirUnions => self.show_their_unions(),

            Command::Lesson(place) => self.go_to_lesson(place),
            Command::LessonForward => self.move_in_lesson(Place::next),
            Command::LessonBack => self.move_in_lesson(Place::previous),
            Command::Practice(wanted) => self.practice(wanted),
            Command::HoldBack => self.refuse_during_question(),

            Command::Forward => self.forward(),
            Command::Back => self.back(),
            Command::Seek(place) => self.seek(place),
            Command::GoToEnd => self.go_to_end(),
            Command::TogglePlay => self.toggle_play(),
            Command::SetSpeed(speed) => self.playback.set_speed(speed),
            Command::ScaleSpeed(factor) => self.playback.set_speed(self.speed() * factor),
            Command::Reset => self.reset(),

            Command::ToggleDraw if self.mode().edits() => self.set_mode(Mode::Idle),
            Command::ToggleDraw => self.enter(Mode::Draw(Tools::default())),
            Command::BeginStroke(cell) => self.begin_stroke(cell),
            Command::ContinueStroke { from, to } => self.continue_stroke(from, to),
            Command::EndStroke => {}
            Command::ChooseStamp(index) => self.set_mode(Mode::Draw(Tools::with_stamp(index))),
            Command::RotateStamp => self.turn_stamp(Board::rotated),
            Command::FlipStamp => self.turn_stamp(Board::flipped),
            Command::Clear => self.clear(),
            Command::Fill(soup) => self.fill(soup),
            Command::Resize(size) => self.resize(size),
            Command::SwitchEdges => self.switch_edges(),
            Command::Undo => self.undo(),
            Command::Redo => self.redo(),

            Command::New { size, edges, soup } => self.open_new(size, edges, soup),
            Command::Open(path) => self.open_file(path),
            Command::OpenExample(example) => self.open_example(example),
            Command::Return if self.aside.is_some() => self.depart(Departure::Return),
            Command::Return => {}
            // An empty clipboard sends nothing, so this reply stays exactly when there is nothing to paste.
            Command::AwaitPaste => self.say("Copy a grid or a pattern as text, then paste it here.", ""),
            Command::Paste(text) => self.paste(text),
            Command::Reload => self.reload(),
            Command::Restore(path) => self.restore(path),
            Command::Save(path, export) => self.save(path, export),
            Command::Copy(output) => self.copy(output),

            Command::CancelJobs => self.cancel_by_hand(),
            Command::Report(error) => self.fail(error),
            Command::DismissNotice => self.outbox.notice = None,
            Command::Quit => self.depart(Departure::Quit),
            Command::DiscardDrawing => self.go_ahead(),
            Command::KeepDrawing => self.held = None,
        }
    }

    /// The one door for changes of board within a game.
    fn commit(&mut self, change: impl FnOnce(&mut History), reply: Option<Answer>) {
        change(&mut self.game.history);
        self.revision += 1;
        self.jobs.cancel(Task::needs_same_board);
        self.outbox.reply = reply.map(Reply::from);
        let now = self.game.history.current();
        self.view.follow(&now.board);
        if !self.game.fate_search.is_about(now) {
            self.game.fate_search = FateSearch::of(now);
            self.jobs.cancel(workspace::questions::is_search);
        }
    }

    fn say(&mut self, headline: impl Into<String>, detail: impl Into<String>) {
        self.outbox.reply = Some(Answer::new(headline, detail).into());
    }

    fn fail(&mut self, message: impl ToString) {
        self.outbox.notice = Some(Notice::Error(message.to_string()));
    }

    fn cancel_by_hand(&mut self) {
        self.playback.pause();
        self.jobs.cancel(|task| !task.is_in_background());
        if matches!(self.mode(), Mode::Communities(CommunityCount::Pending)) {
            self.enter(Mode::Idle);
        }
        self.say("Cancelled.", "The board is as it was.");
    }

    pub(crate) fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.outbox.effects)
    }

    /// The job to show progress for.
    pub(crate) fn visible_job(&self) -> Option<&Job<Self>> {
        self.jobs.visible()
    }

    pub(crate) fn state(&self) -> &State {
        self.game.history.current()
    }

    pub(crate) fn board(&self) -> &Board {
        &self.state().board
    }

    pub(crate) fn history(&self) -> &History {
        &self.game.history
    }

    pub(crate) fn revision(&self) -> u64 {
        self.revision
    }

    pub(crate) fn source(&self) -> &Source {
        &self.game.source
    }

    /// Whether the board on screen follows from the opened one with no edit in between.
    pub(crate) fn is_unedited(&self) -> bool {
        Arc::ptr_eq(&self.state().run.board, &self.game.source.board)
    }

    /// Whether the lesson or Practice is on. Attached code keeps out of both.
    pub(crate) fn is_teaching(&self) -> bool {
        self.activity.is_some()
    }

    /// Whether a question is open, whose answer nothing on screen may give away.
    pub(crate) fn is_asking(&self) -> bool {
        match &self.activity {
            Some(Activity::Lesson(lesson)) => !lesson.place.is_answered && lesson.words.is_some(),
            Some(Activity::Practice(attempt)) => attempt.marking.is_none(),
            None => false,
        }
    }

    pub(crate) fn mode(&self) -> &Mode {
        &self.view.mode
    }

    pub(crate) fn selection(&self) -> Option<Cell> {
        self.view.selection
    }

    pub(crate) fn overlays(&self) -> Overlays {
        self.view.overlays
    }

    pub(crate) fn notice(&self) -> Option<&Notice> {
        self.outbox.notice.as_ref()
    }

    pub(crate) fn scene(&self) -> Scene<'_> {
        self.view.scene(self.board())
    }

    pub(crate) fn is_playing(&self) -> bool {
        self.playback.is_playing()
    }

    pub(crate) fn speed(&self) -> f32 {
        self.playback.speed()
    }

    pub(crate) fn still(&self) -> Snapshot {
        Snapshot { board: Arc::clone(&self.state().board), view: self.view.clone() }
    }
}

/// What was on the board at one moment, kept to fade from or to save a picture of.
pub(crate) struct Snapshot {
    board: Arc<Board>,
    view: View,
}

impl Snapshot {
    pub(crate) fn scene(&self) -> Scene<'_> {
        self.view.scene(&self.board)
    }
}
