//! Moving through the generations: stepping, playing, the timeline and Reset.

use std::ops::RangeInclusive;
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::files::Departure;
use super::history::{Run, State};
use super::job::Task;
use super::{Answer, Document, Mode, Notice};
use crate::core::walkthrough::Walkthrough;
use crate::core::{Board, Cancelled, Progress, advance};
use crate::explain::{answers, counted};

/// Steps a second.
pub(crate) const SPEEDS: RangeInclusive<f32> = 1.0..=60.0;

/// Next N keeps the generations in between for the timeline, if they are this few and this small.
const KEPT_GENERATIONS: u64 = 2_000;
const KEPT_BYTES: u64 = 4 << 20;

const STEP_PATIENCE: Duration = Duration::from_millis(250);

pub(super) struct Playback {
    speed: f32,
    /// When the next step is due, while playing.
    due: Option<Instant>,
    /// Steps that were asked for while an earlier one was still being computed. Negative is back.
    owed: i64,
    /// The timeline stays once it has appeared, so that the board never shifts under a stroke.
    pub(super) shows_timeline: bool,
}

impl Default for Playback {
    fn default() -> Self {
        Self { speed: 4.0, due: None, owed: 0, shows_timeline: false }
    }
}

impl Playback {
    pub(super) fn pause(&mut self) {
        (self.due, self.owed) = (None, 0);
    }

    pub(super) fn set_speed(&mut self, speed: f32) {
        self.speed = speed.round().clamp(*SPEEDS.start(), *SPEEDS.end());
    }
}

impl Document {
    pub(crate) fn is_playing(&self) -> bool {
        self.playback.due.is_some()
    }

    pub(crate) fn speed(&self) -> f32 {
        self.playback.speed
    }

    pub(crate) fn shows_timeline(&self) -> bool {
        self.playback.shows_timeline
    }

    pub(super) fn toggle_play(&mut self) {
        if self.is_playing() {
            self.playback.pause();
            self.cancel(|task| task == Task::Step);
            if !matches!(self.mode, Mode::Walkthrough(_)) {
                self.say("Paused.", "");
            }
            return;
        }
        self.cancel(|task| task == Task::Advance);
        if self.walkthrough_has_ended() {
            self.walk(|walkthrough| walkthrough.go_to(0));
        }
        self.playback.due = Some(Instant::now());
    }

    fn walkthrough_has_ended(&self) -> bool {
        matches!(&self.mode, Mode::Walkthrough(walkthrough) if walkthrough.step() == walkthrough.last_step())
    }

    /// Takes the next step if it is due, and returns the wait for the one after.
    pub(super) fn play(&mut self, now: Instant) -> Option<Duration> {
        let due = self.playback.due?;
        if self.is_running(|task| task == Task::Step) {
            return None;
        }
        if now < due {
            return Some(due - now);
        }
        let interval = Duration::from_secs_f32(1.0 / self.playback.speed);
        self.playback.due = Some((due + interval).max(now));
        if self.walk(Walkthrough::forward) {
            if self.walkthrough_has_ended() {
                self.playback.pause();
            }
        } else if self.state().population == 0 {
            self.tell_is_alive();
        } else {
            self.go_to(Task::Step, self.state().generation + 1, Answer::new("Playing.", ""));
        }
        self.playback.due.map(|due| due - now)
    }

    pub(super) fn forward(&mut self) {
        self.playback.due = None;
        if !self.walk(Walkthrough::forward) {
            self.step_by_hand(1);
        }
    }

    pub(super) fn back(&mut self) {
        self.playback.due = None;
        if !self.walk(Walkthrough::back) {
            self.step_by_hand(-1);
        }
    }

    pub(super) fn seek(&mut self, place: usize) {
        self.playback.pause();
        if !self.walk(|walkthrough| walkthrough.go_to(place)) {
            self.commit(|history| history.seek(place), None);
            self.say(format!("Showing generation {}.", self.state().generation), "");
        }
    }

    /// Lets a step that is under way land, so that what follows it at once is about the new board.
    pub(super) fn finish_step(&mut self) {
        self.finish_jobs(|task| if task == Task::Step { STEP_PATIENCE } else { Duration::ZERO });
    }

    pub(super) fn step_by_hand(&mut self, steps: i64) {
        self.playback.due = None;
        if self.is_running(|task| task == Task::Step) {
            self.playback.owed += steps;
            return;
        }
        let (now, first) = (self.state().generation, self.state().run.generation);
        let target = now.saturating_add_signed(steps.into()).max(first);
        if target > now {
            self.go_to(Task::Step, target, Answer::new("Next generation calculated.", ""));
        } else if target < now {
            self.go_to(Task::Step, target, Answer::new(format!("Back to generation {target}."), ""));
        } else if first == 0 {
            self.say("This is generation 0, the first.", "");
        } else {
            self.say("The board was edited at this generation.", "Undo goes back past an edit.");
        }
    }

    pub(super) fn next_generations(&mut self, generations: u64) {
        self.playback.pause();

        self.go_to(
            Task::Advance,
            self.state().generation + u128::from(generations),
            Answer::new(answers::evolved(generations), ""),
        );
        if let Some(job) = self.jobs.iter_mut().find(|job| job.task == Task::Advance) {
            job.generations = Some(generations);
            self.say(format!("Computing {}…", counted(generations, "generation", "generations")), "");
        }
    }

    /// Computes a generation of the current run from the nearest one that is known.
    fn go_to(&mut self, task: Task, target: u128, reply: Answer) {
        self.cancel(|task| matches!(task, Task::Step | Task::Advance));
        self.playback.owed = 0;
        let from = if task == Task::Advance { self.state().clone() } else { self.history.at_or_before(target) };
        self.start_job(task, format!("Computing generation {target}"), move |progress| {
            let states = states_up_to(from, target, progress)?;
            Ok(move |document: &mut Self| {
                document.commit(|history| states.into_iter().for_each(|state| history.visit(state)), Some(reply));
                document.playback.shows_timeline = true;
                document.notice.take_if(|notice| matches!(notice, Notice::Error(_)));
                match std::mem::take(&mut document.playback.owed) {
                    0 => {}
                    owed => document.step_by_hand(owed),
                }
            })
        });
    }

    /// Goes back to generation 0, drawing included. From there it goes back to the board as opened.
    pub(super) fn reset(&mut self) {
        self.playback.pause();
        let (state, reply) = (self.state(), Answer::new("Back to generation 0.", ""));
        match &state.run.from_zero {
            Some(run) => self.take_or_hold(Departure::Reset(Run::clone(run), reply)),
            None if state.generation > 0 || state.board == self.source.board => {
                let start = self.history.at_or_before(0);
                self.commit(|history| history.visit(start), Some(reply));
            }
            None => self.take_or_hold(Departure::Reset(
                Run::of(Arc::clone(&self.source.board)),
                Answer::new("Back to the board as it was opened.", ""),
            )),
        }
    }
}

/// The state at `target`, after any on the way that are cheap to keep.
fn states_up_to(mut state: State, target: u128, progress: Progress<'_>) -> Result<Vec<State>, Cancelled> {
    let mut states = Vec::new();
    let distance = target - state.generation;
    let keeps_each = distance <= KEPT_GENERATIONS.min(KEPT_BYTES / state.bytes() as u64).into();
    while state.generation < target {
        let generations = if keeps_each { 1 } else { u64::try_from(target - state.generation).unwrap_or(u64::MAX) };
        state = state.later(advance(Board::clone(&state.board), generations, progress)?, generations);
        states.extend((state.generation < target).then(|| State { in_passing: true, ..state.clone() }));
    }
    states.push(State { in_passing: false, ..state });
    Ok(states)
}
