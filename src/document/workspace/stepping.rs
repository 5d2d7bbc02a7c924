//! Moving through the generations, or through the walkthrough while that is shown.

use std::sync::Arc;
use std::time::Duration;

use super::answer_area::Reply;
use super::history::{Run, State};
use super::opening::Departure;
use crate::check::Call;
use crate::core::walkthrough::Walkthrough;
use crate::core::{Board, Cancelled, Fate, Progress, advance, unwatched};
use crate::document::jobs::Task;
use crate::document::{Document, DriverButton, Ending, Notice};
use crate::explain::{Answer, answers, grouped};

/// Next N keeps the generations in between for the timeline, if they are this few and this small.
const KEPT_GENERATIONS: u64 = 2_000;
const KEPT_BYTES: u64 = 4 << 20;

/// Going back from far beyond the last board that was kept can take long, and nothing should wait for that.
const LONGEST_STEP: u128 = 10_000;

impl Document {
    pub(in crate::document) fn toggle_play(&mut self) {
        if self.is_playing() {
            self.playback.pause();
            self.jobs.cancel(|task| task == Task::Step);
            if self.mode().walkthrough().is_none() {
                self.say("Paused.", "");
            }
            return;
        }
        self.jobs.cancel(|task| task == Task::Advance);
        if self.mode().walkthrough().is_some_and(Walkthrough::has_ended) {
            self.walk(|walkthrough| walkthrough.go_to(0));
        }
        self.playback.play();
    }

    /// Takes the next step if it is due, and returns the wait for the one after.
    pub(in crate::document) fn play(&mut self, now: Duration) -> Option<Duration> {
        if self.jobs.is_running(|task| task == Task::Step) {
            return None;
        }
        if self.playback.take_step(now) {
            if self.walk(Walkthrough::forward) {
                if self.mode().walkthrough().is_some_and(Walkthrough::has_ended) {
                    self.playback.pause();
                }
            } else if self.state().population == 0 {
                self.playback.pause();
                self.say(answers::is_alive(0), "");
            } else {
                self.play_step();
            }
        }
        self.playback.wait(now)
    }

    /// One generation, or many at the top speed. It stops where life is known to end.
    fn play_step(&mut self) {
        let generations = self.playback.generations_in_step(self.state());
        let mut target = self.state().generation + u128::from(generations);
        if let Ending::Known(Fate::Extinct { from }, start) = self.ending() {
            target = target.min(start + u128::from(from));
        }
        let reply = match generations {
            1 => Answer::plain("Playing."),
            _ => Answer::new("Playing at top speed.", "Most generations are not shown."),
        };
        self.step_to(target, reply.into());
    }

    pub(in crate::document) fn forward(&mut self) {
        self.playback.pause();
        if !self.walk(Walkthrough::forward) {
            self.next_generation();
        }
    }

    pub(in crate::document) fn back(&mut self) {
        self.playback.pause();
        if self.walk(Walkthrough::back) {
            return;
        }
        match self.state().generation {
            0 => self.say("This is generation 0, the first.", ""),
            now if now == self.state().run.generation => {
                self.say("The board was edited at this generation.", "Undo goes back past an edit.")
            }
            now => self.step_to(now - 1, Answer::plain(format!("Back to generation {}.", grouped(now - 1))).into()),
        }
    }

    pub(in crate::document) fn seek(&mut self, place: usize) {
        self.playback.pause();
        if !self.walk(|walkthrough| walkthrough.go_to(place)) {
            self.commit(|history| history.seek(place), None);
            self.say(showing(self.state().generation), "");
        }
    }

    pub(in crate::document) fn go_to_end(&mut self) {
        if self.mode().walkthrough().is_some() {
            return self.seek(usize::MAX);
        }
        if let Ending::Known(fate, start) = self.ending() {
            // A fate that is there from the start is no place to go. A second press goes on to the timeline's end.
            let begins = start + u128::from(fate.begins());
            if begins != self.state().run.generation && begins != self.state().generation {
                self.playback.pause();
                return self.step_to(begins, Answer::new(showing(begins), answers::fate(fate, start) + ".").into());
            }
        }
        self.seek(usize::MAX);
        let beyond = match self.ending() {
            Ending::Known(fate, start) => answers::fate(fate, start),
            Ending::NotSearched => "Find How It Ends looks further".to_owned(),
            Ending::Searching | Ending::NotBy(_) => "No end is known".to_owned(),
        };
        self.say(showing(self.state().generation), format!("The timeline ends here. {beyond}."));
    }

    pub(in crate::document) fn next_generation(&mut self) {
        self.playback.pause();
        let answer = Answer::plain(answers::STEPPED);
        self.step_to(self.state().generation + 1, Reply { answer, button: Some(DriverButton::NextGeneration) });
    }

    pub(in crate::document) fn next_generations(&mut self, generations: u64) {
        self.playback.pause();
        let (from, reply) = (
            self.state().clone(),
            Reply { answer: Answer::plain(answers::evolved(generations)), button: Some(DriverButton::NextN) },
        );
        self.outbox.reply = None;
        self.compute(Task::Advance, from.generation + u128::from(generations), from, reply);
    }

    /// Without a job, for a board that is known to be small.
    pub(in crate::document) fn skip_ahead(&mut self, generations: u64) {
        if generations > 0 {
            let state = self.state().later(later(self.board(), generations), generations);
            self.commit(|history| history.visit(state), None);
        }
    }

    /// Goes to a generation of the current run, from the nearest one that is known.
    fn step_to(&mut self, target: u128, reply: Reply) {
        let from = self.game.history.at_or_before(target);
        let task = if target - from.generation <= LONGEST_STEP { Task::Step } else { Task::Advance };
        self.compute(task, target, from, reply);
    }

    fn compute(&mut self, task: Task, target: u128, from: State, reply: Reply) {
        self.jobs.cancel(|task| matches!(task, Task::Step | Task::Advance));
        let generations = u64::try_from(target - from.generation).ok().filter(|_| task == Task::Advance);
        // Play keeps only the boards that it shows.
        let may_keep_each = !self.is_playing();
        let job = self.jobs.start(task, format!("Computing generation {}", grouped(target)), move |progress| {
            let states = states_up_to(from, target, may_keep_each, progress)?;
            Ok(move |document: &mut Self| {
                let before = Arc::clone(&document.state().board);
                document.commit(|history| history.visit_each(states), None);
                let call = match reply.button {
                    Some(DriverButton::NextGeneration) => Some(Call::NextGeneration),
                    _ => generations.filter(|_| reply.button.is_some()).map(Call::NextGenerations),
                };
                document.outbox.reply = Some(reply);
                if let Some(call) = call {
                    document.ask_about_step(before, call);
                }
                document.outbox.notice.take_if(|notice| matches!(notice, Notice::Error(_)));
            })
        });
        job.generations = generations;
    }

    /// Goes back to generation 0, drawing included. From there it goes back to the board as opened.
    pub(in crate::document) fn reset(&mut self) {
        self.playback.pause();
        let (state, opened) = (self.state(), &self.game.source.board);
        let reply = Answer::plain("Back to generation 0.");
        match &state.run.from_zero {
            Some(run) => self.depart(Departure::Reset(Run::clone(run), reply)),
            None if state.generation > 0 || state.board == *opened => {
                let start = self.game.history.at_or_before(0);
                self.commit(|history| history.visit(start), Some(reply));
            }
            None => {
                let reply = Answer::plain("Back to generation 0 as it was opened or saved.");
                self.depart(Departure::Reset(Run::of(Arc::clone(opened)), reply));
            }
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
    progress: Progress<'_>,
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
