//! Moving through the generations, or through the walkthrough while that is shown.

use std::sync::Arc;
use std::time::Duration;

use super::history::Run;
use super::messages::Reply;
use super::unsaved::Departure;
use super::{stage, unsaved};
use crate::check::model::Call;
use crate::core::{Board, Cancelled, Fate, Progress, Walkthrough, advance, unwatched};
use crate::document::modes::Stepped;
use crate::document::{DriverButton, Ending, Mode, Notice, State, Task, Tool, Workspace};
use crate::explain::{Answer, answers, grouped};

/// Next N keeps the generations in between for the timeline, if they are this few and this small.
const KEPT_GENERATIONS: u64 = 2_000;
const KEPT_BYTES: u64 = 4 << 20;

/// Going back from far beyond the last board that was kept can take long, and nothing should wait for that.
const LONGEST_STEP: u128 = 10_000;

/// Moves through the generations.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum TimeCommand {
    NextGeneration,
    NextGenerations(u64),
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
}

impl TimeCommand {
    /// These move in a recording while one is watched.
    pub(in crate::document) fn moves_along_timeline(&self) -> bool {
        matches!(self, Self::Forward | Self::Back | Self::Seek(_) | Self::GoToEnd)
    }
}

/// With code attached, a step is a question of its own, and `asks_code` says so.
pub(in crate::document) fn carry_out(workspace: &mut Workspace, command: TimeCommand, asks_code: bool) {
    let is_driver_button = matches!(command, TimeCommand::NextGeneration | TimeCommand::NextGenerations(_));
    if asks_code && is_driver_button && !matches!(workspace.mode(), Mode::Stepped(_)) {
        workspace.enter(Mode::Idle);
    }
    // A stamp's preview would pass for live cells of the running game.
    let sets_speed = matches!(command, TimeCommand::SetSpeed(_) | TimeCommand::ScaleSpeed(_));
    if !sets_speed && matches!(workspace.mode(), Mode::Draw(Tool::Stamp(_))) {
        workspace.enter(Mode::Draw(Tool::PENCIL));
    }
    match command {
        TimeCommand::NextGeneration => next_generation(workspace, asks_code, Some(DriverButton::NextGeneration)),
        TimeCommand::NextGenerations(generations) => next_generations(workspace, generations, asks_code),
        TimeCommand::Forward => forward(workspace, asks_code),
        TimeCommand::Back => back(workspace),
        TimeCommand::Seek(place) => seek(workspace, place),
        TimeCommand::GoToEnd => go_to_end(workspace),
        TimeCommand::TogglePlay => toggle_play(workspace),
        TimeCommand::SetSpeed(speed) => workspace.playback.set_speed(speed),
        TimeCommand::ScaleSpeed(factor) => workspace.playback.set_speed(workspace.playback.speed() * factor),
        TimeCommand::Reset => reset(workspace),
    }
}

fn toggle_play(workspace: &mut Workspace) {
    if workspace.playback.is_playing() {
        workspace.playback.pause();
        workspace.jobs.cancel(|task| task == Task::Step);
        if workspace.mode().walkthrough().is_none() {
            workspace.say("Paused.", "");
        }
        return;
    }
    workspace.jobs.cancel(|task| task == Task::Advance);
    if workspace.mode().walkthrough().is_some_and(Walkthrough::has_ended) {
        workspace.walk(|walkthrough| walkthrough.go_to(0));
    }
    workspace.playback.play();
}

/// Takes the next step if it is due, and returns the wait for the one after.
pub(in crate::document) fn play(workspace: &mut Workspace, now: Duration) -> Option<Duration> {
    if workspace.jobs.is_running(|task| task == Task::Step) {
        return None;
    }
    if workspace.playback.take_step(now) {
        if workspace.walk(Walkthrough::forward) {
            if workspace.mode().walkthrough().is_some_and(Walkthrough::has_ended) {
                workspace.playback.pause();
            }
        } else if workspace.state().population == 0 {
            workspace.playback.pause();
            workspace.say(answers::is_alive(0), "");
        } else {
            play_step(workspace);
        }
    }
    workspace.playback.wait(now)
}

/// One generation, or many at the top speed. It stops where life is known to end.
fn play_step(workspace: &mut Workspace) {
    let generations = workspace.playback.generations_in_step(workspace.state());
    let mut target = workspace.state().generation + u128::from(generations);
    if let Ending::Known(Fate::Extinct { from }, start) = workspace.ending() {
        target = target.min(start + u128::from(from));
    }
    let reply = match generations {
        1 => Answer::plain("Playing."),
        _ => Answer::new("Playing at top speed.", "Most generations are not shown."),
    };
    step_to(workspace, target, reply.into());
}

pub(super) fn forward(workspace: &mut Workspace, asks_code: bool) {
    workspace.playback.pause();
    if !workspace.walk(Walkthrough::forward) {
        // Stepping on with a key leaves an open answer in the headline, to be watched as it changes.
        let button = matches!(workspace.mode(), Mode::Idle).then_some(DriverButton::NextGeneration);
        next_generation(workspace, asks_code, button);
    }
}

fn back(workspace: &mut Workspace) {
    workspace.playback.pause();
    if stage::unpick(workspace) || workspace.walk(Walkthrough::back) {
        return;
    }
    match workspace.state().generation {
        0 => workspace.say("This is generation 0, the first.", ""),
        now if now == workspace.state().run.generation => {
            workspace.say("The board was edited at this generation.", "Undo goes back past an edit.")
        }
        now => step_to(workspace, now - 1, Answer::plain(format!("Back to generation {}.", grouped(now - 1))).into()),
    }
}

pub(super) fn seek(workspace: &mut Workspace, place: usize) {
    workspace.playback.pause();
    if !workspace.walk(|walkthrough| walkthrough.go_to(place)) {
        workspace.commit(|history| history.seek(place), None);
        workspace.say(showing(workspace.state().generation), "");
    }
}

fn go_to_end(workspace: &mut Workspace) {
    if workspace.mode().walkthrough().is_some() {
        return seek(workspace, Walkthrough::END);
    }
    if let Ending::Known(fate, start) = workspace.ending() {
        // A fate that is there from the start is no place to go. A second press goes on to the timeline's end.
        let begins = start + u128::from(fate.begins());
        if begins != workspace.state().run.generation && begins != workspace.state().generation {
            workspace.playback.pause();
            return step_to(workspace, begins, Answer::new(showing(begins), answers::fate(fate, start) + ".").into());
        }
    }
    seek(workspace, workspace.screen().game.history.span().len());
    let beyond = match workspace.ending() {
        Ending::Known(fate, start) => answers::fate(fate, start),
        Ending::NotSearched => "Find How It Ends looks further".to_owned(),
        Ending::Searching | Ending::NotBy(_) => "No end is known".to_owned(),
    };
    workspace.say(showing(workspace.state().generation), format!("The timeline ends here. {beyond}."));
}

fn next_generation(workspace: &mut Workspace, asks_code: bool, button: Option<DriverButton>) {
    workspace.playback.pause();
    let target = workspace.state().generation + 1;
    let reply = Reply { answer: Answer::plain(answers::STEPPED), button };
    let from = workspace.screen().history().at_or_before(target);
    compute(workspace, Task::Step, target, from, reply, asks_code.then_some(Call::NextGeneration));
}

fn next_generations(workspace: &mut Workspace, generations: u64, asks_code: bool) {
    workspace.playback.pause();
    workspace.messages.set_reply(None);
    let target = workspace.state().generation + u128::from(generations);
    let reply = Reply { answer: Answer::plain(answers::evolved(generations)), button: Some(DriverButton::NextN) };
    let call = asks_code.then_some(Call::NextGenerations(generations));
    compute(workspace, Task::Advance, target, workspace.state().clone(), reply, call);
}

/// Goes to a generation of the current run, from the nearest one that is known.
fn step_to(workspace: &mut Workspace, target: u128, reply: Reply) {
    let from = workspace.screen().game.history.at_or_before(target);
    let task = if target - from.generation <= LONGEST_STEP { Task::Step } else { Task::Advance };
    compute(workspace, task, target, from, reply, None);
}

fn compute(workspace: &mut Workspace, task: Task, target: u128, from: State, reply: Reply, call: Option<Call>) {
    workspace.jobs.cancel(|task| matches!(task, Task::Step | Task::Advance));
    let generations = u64::try_from(target - from.generation).ok().filter(|_| task == Task::Advance);
    // Play keeps only the boards that it shows.
    let may_keep_each = !workspace.playback.is_playing();
    let job = workspace.jobs.start(task, format!("Computing generation {}", grouped(target)), move |progress| {
        let states = states_up_to(from, target, may_keep_each, progress)?;
        Ok(move |workspace: &mut Workspace| {
            let before = Arc::clone(&workspace.state().board);
            workspace.commit(|history| history.visit_each(states), None);
            workspace.messages.set_reply(Some(reply));
            if let (Some(call), Mode::Idle) = (call, workspace.mode()) {
                workspace.enter(Mode::Stepped(Stepped { before, call }));
            }
            if let Some(Notice::Error(_)) = workspace.messages.notice() {
                workspace.messages.set_notice(None);
            }
        })
    });
    job.generations = generations;
}

/// Goes back to generation 0, drawing included. From there it goes back to the board as opened.
fn reset(workspace: &mut Workspace) {
    workspace.playback.pause();
    let state = workspace.state();
    let opened = &workspace.screen().game.source.board;
    let reply = Answer::plain("Back to generation 0.");
    match &state.run.from_zero {
        Some(run) => unsaved::depart(workspace, Departure::Reset(Run::clone(run), reply)),
        None if state.generation > 0 || state.board == *opened => {
            let start = workspace.screen().game.history.at_or_before(0);
            workspace.commit(|history| history.visit(start), Some(reply));
        }
        None => {
            let reply = Answer::plain("Back to generation 0 as it was opened or saved.");
            unsaved::depart(workspace, Departure::Reset(Run::of(Arc::clone(opened)), reply));
        }
    }
}

fn showing(generation: u128) -> String {
    format!("Showing generation {}.", grouped(generation))
}

pub(in crate::document) fn later(board: &Board, generations: u64) -> Board {
    advance(board.clone(), generations, &unwatched).expect("nothing cancels it")
}

/// The state at `target`, after any on the way that may be kept and are cheap to keep.
fn states_up_to(
    mut state: State,
    target: u128,
    may_keep_each: bool,
    progress: Progress,
) -> Result<Vec<State>, Cancelled> {
    let mut states = Vec::new();
    let distance = target - state.generation;
    let keeps_each = may_keep_each && distance <= KEPT_GENERATIONS.min(KEPT_BYTES / state.bytes() as u64).into();
    while state.generation < target {
        let generations = if keeps_each { 1 } else { u64::try_from(target - state.generation).unwrap_or(u64::MAX) };
        state = state.later(advance(Board::clone(&state.board), generations, progress)?, generations);
        if state.generation < target {
            states.push(State { in_passing: true, ..state.clone() });
        }
    }
    states.push(State { in_passing: false, ..state });
    Ok(states)
}
