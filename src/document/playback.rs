//! The clock behind Play. It is told the time, and reads no clock of its own.

use std::ops::RangeInclusive;
use std::time::Duration;

/// Steps a second.
pub(crate) const SPEEDS: RangeInclusive<f32> = 1.0..=60.0;

pub(super) struct Playback {
    speed: f32,
    /// A lower speed that holds until the next pause.
    slowed: Option<f32>,
    /// When the next step is due, while playing.
    due: Option<Duration>,
}

impl Default for Playback {
    fn default() -> Self {
        Self { speed: 4.0, slowed: None, due: None }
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
        self.slowed = Some(speed.round().clamp(*SPEEDS.start(), self.speed));
        self.play();
    }

    pub(super) fn pause(&mut self) {
        (self.due, self.slowed) = (None, None);
    }

    pub(super) fn speed(&self) -> f32 {
        self.slowed.unwrap_or(self.speed)
    }

    pub(super) fn set_speed(&mut self, speed: f32) {
        (self.speed, self.slowed) = (speed.round().clamp(*SPEEDS.start(), *SPEEDS.end()), None);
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
        true
    }

    pub(super) fn wait(&self, now: Duration) -> Option<Duration> {
        self.due.map(|due| due.saturating_sub(now))
    }
}
