//! The clock behind Play. It is told the time, and reads no clock of its own.

use std::ops::RangeInclusive;
use std::time::Duration;

/// Steps a second.
pub(crate) const SPEEDS: RangeInclusive<f32> = 1.0..=60.0;

const SECONDS_FOR_STEPS: f32 = 6.0;

pub(super) struct Playback {
    speed: f32,
    /// A speed that holds until the next pause, in place of the user's.
    pace: Option<f32>,
    /// How many steps are left, if it is to pause by itself.
    steps_left: Option<usize>,
    /// When the next step is due, while playing.
    due: Option<Duration>,
}

impl Default for Playback {
    fn default() -> Self {
        Self { speed: 4.0, pace: None, steps_left: None, due: None }
    }
}

impl Playback {
    pub(super) fn is_playing(&self) -> bool {
        self.due.is_some()
    }

    pub(super) fn play(&mut self) {
        self.due = Some(Duration::ZERO);
    }

    pub(super) fn play_no_faster_than(&mut self, speed: f32) {
        self.pace = Some(speed.round().clamp(*SPEEDS.start(), self.speed));
        self.play();
    }

    /// Plays just these steps, within a few seconds.
    pub(super) fn play_steps(&mut self, steps: usize) {
        if steps > 0 {
            (self.pace, self.steps_left) = (Some((steps as f32 / SECONDS_FOR_STEPS).round().max(2.0)), Some(steps));
            self.play();
        }
    }

    pub(super) fn pause(&mut self) {
        (self.due, self.pace, self.steps_left) = (None, None, None);
    }

    pub(super) fn speed(&self) -> f32 {
        self.pace.unwrap_or(self.speed)
    }

    pub(super) fn set_speed(&mut self, speed: f32) {
        (self.speed, self.pace) = (speed.round().clamp(*SPEEDS.start(), *SPEEDS.end()), None);
    }

    pub(super) fn interval(&self) -> Duration {
        Duration::from_secs_f32(1.0 / self.speed())
    }

    /// Whether a step is due. If so, it counts as taken.
    pub(super) fn take_step(&mut self, now: Duration) -> bool {
        let Some(due) = self.due.filter(|&due| due <= now) else { return false };
        // After a stall it goes on from now, instead of rushing to catch up.
        let next = due + self.interval();
        self.due = Some(if next < now { now + self.interval() } else { next });
        self.steps_left = self.steps_left.map(|left| left - 1);
        if self.steps_left == Some(0) {
            self.pause();
        }
        true
    }

    pub(super) fn wait(&self, now: Duration) -> Option<Duration> {
        self.due.map(|due| due.saturating_sub(now))
    }
}
