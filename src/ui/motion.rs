//! Remembers what was on the board a moment ago, so that a change can fade or slide in.

use std::mem::Discriminant;

use egui::Context;

use crate::core::Walkthrough;
use crate::core::union_find::Strategy;
use crate::core::walkthrough::{Event, Script};
use crate::document::{Mode, Snapshot, Workspace};
use crate::picture::{Moment, Scene, Trees};

const SECONDS: f64 = 0.2;
/// A find lights one link after another, and a long path quickly enough to end in time.
const SECONDS_FOR_A_HOP: f64 = 0.45;
const SECONDS_FOR_A_PATH: f64 = 3.0;
/// Faster play would be all blur, and the cells of a larger board are too small for a fade to show.
const FASTEST_SPEED: f32 = 10.0;
const MOST_CELLS: usize = 1 << 14;

/// What a change of the picture's colors or places comes with.
#[derive(PartialEq)]
struct Shown {
    revision: u64,
    mode: Discriminant<Mode>,
    step: Option<(usize, Strategy, Script)>,
}

/// A find on its way up, in the forest as it was before.
struct Climb {
    trees: Trees,
    id: usize,
    links: usize,
    has_arrived: bool,
}

impl Climb {
    /// `None` unless the latest step is a find with some way to go.
    fn of(workspace: &Workspace) -> Option<Self> {
        let now = Some(&workspace.mode().show_how()?.trees).filter(|trees| !trees.is_pointing_ahead())?;
        let Event::Find(find) = &now.walkthrough().now().event else { return None };
        let mut trees = now.clone();
        trees.change(|walkthrough| walkthrough.go_to(walkthrough.step() - 1));
        let depth = |trees: &&Trees| trees.walkthrough().now().path_to_root(find.id()).count() - 1;
        let links = trees.forests().iter().map(depth).max().filter(|&links| links > 0)?;
        Some(Self { trees, id: find.id(), links, has_arrived: false })
    }

    /// Moves on, and returns the seconds that the whole climb takes.
    fn advance(&mut self, elapsed: f64) -> f64 {
        let hop = SECONDS_FOR_A_HOP.min(SECONDS_FOR_A_PATH / self.links as f64);
        let hops = (elapsed / hop) as usize;
        self.trees.point_at(&[self.id], hops.min(self.links));
        self.has_arrived = hops > self.links;
        hop * (self.links + 1) as f64
    }
}

#[derive(Default)]
pub(super) struct Motion {
    now: Option<(Shown, Snapshot)>,
    before: Option<Snapshot>,
    climb: Option<Climb>,
    started: f64,
    share: f64,
}

impl Motion {
    pub(super) fn follow(&mut self, ctx: &Context, workspace: &Workspace, is_wanted: bool) {
        let time = ctx.input(|input| input.time);
        let size = workspace.board().size();
        let is_racing = workspace.playback.is_playing() && workspace.playback.speed() > FASTEST_SPEED;
        // What is drawn must show under the pen at once.
        if !is_wanted || is_racing || workspace.mode().edits() || size.cells() > MOST_CELLS {
            *self = Self::default();
            return;
        }
        let step = workspace
            .mode()
            .walkthrough()
            .map(|walkthrough| (walkthrough.step(), walkthrough.strategy(), walkthrough.script()));
        let shown =
            Shown { revision: workspace.screens.revision(), mode: std::mem::discriminant(workspace.mode()), step };
        if self.now.as_ref().is_none_or(|(known, _)| *known != shown) {
            let step_before = self.now.as_ref().and_then(|(known, _)| known.step).map(|(step, ..)| step);
            let has_gone_on = step_before
                .zip(workspace.mode().walkthrough().map(Walkthrough::step))
                .is_some_and(|(old, new)| old < new);
            self.climb = if has_gone_on && !workspace.playback.is_playing() { Climb::of(workspace) } else { None };
            let before = self.now.replace((shown, workspace.screen().snapshot())).map(|(_, still)| still);
            (self.before, self.started) = (before.filter(|before| before.scene().board.size() == size), time);
        }
        let seconds = if workspace.playback.is_playing() {
            SECONDS.min(0.7 / f64::from(workspace.playback.speed()))
        } else {
            SECONDS
        };
        let elapsed = time - self.started;
        let elapsed = elapsed - self.climb.as_mut().map_or(0.0, |climb| climb.advance(elapsed));
        self.share = f64::from(egui::emath::easing::quadratic_out(((elapsed / seconds) as f32).clamp(0.0, 1.0)));
        if self.share >= 1.0 {
            (self.before, self.climb) = (None, None);
        } else if self.before.is_some() {
            ctx.request_repaint();
        }
    }

    pub(super) fn moment<'a>(&'a self, workspace: &'a Workspace) -> Moment<'a> {
        let still = Moment::still(workspace.screen().scene());
        match &self.climb {
            Some(climb) if climb.has_arrived => {
                return Moment { before: Scene::of_trees(&climb.trees), share: self.share, ..still };
            }
            Some(climb) => return Moment::still(Scene::of_trees(&climb.trees)),
            None => {}
        }
        self.before.as_ref().map_or(still, |before| Moment { before: before.scene(), share: self.share, ..still })
    }
}
