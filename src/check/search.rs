//! Tries one check on many boards, and finds the smallest that it gets wrong.

use std::time::{Duration, Instant};

use super::checks::Check;
use super::observation::{Observation, SMALLEST_SIDE};
use super::shrink::shrink;
use super::student::{Call, Halt, Mishap, Recording, Student, Trial, Value};
use super::trials::{self, EXHAUSTED_CELLS, LARGER, THREE_BY_THREE, TWELVE_CELLS, smallness};
use crate::core::{Board, Edges, Progress, Size, advance};

/// Code that sleeps, or is as slow as that, is judged on the boards that it gets through in this time.
const TIME_FOR_FIRST_SCRIPT: Duration = Duration::from_secs(20);
const TIME_FOR_LATER_SCRIPT: Duration = Duration::from_secs(5);
/// Once code has run out of time, it gets only this share of it.
const SHARE_WHEN_SLOW: f32 = 0.1;
const TIME_FOR_A_BATCH: Duration = Duration::from_millis(200);
const LARGEST_BATCH: usize = 2048;

/// Every fatal mishap takes a while, so a search can afford only some. A timeout costs this much, and any other 1.
const TIMEOUT_COST: usize = 10;
const MISHAPS_WHILE_SHRINKING: usize = 40;
const MISHAPS_WHILE_LOADING: usize = 5;

/// All that was seen of one check.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) observations: Vec<Observation>,
    /// Whether boards were left untried, after a fatal mishap or for lack of time.
    pub(super) is_cut_short: bool,
}

impl Findings {
    pub(super) fn failures(&self) -> impl Iterator<Item = &Observation> {
        self.observations.iter().filter(|seen| seen.is_wrong())
    }

    /// Of equally small ones, the first that was tried.
    pub(super) fn smallest_failure(&self) -> Option<&Observation> {
        self.failures().min_by_key(|seen| smallness(&seen.trial.board))
    }
}

/// A student's code, and what has been learned about running it.
pub(super) struct Search<'a> {
    student: &'a mut dyn Student,
    progress: Progress<'a>,
    /// The boards that can be loaded, if others make the constructor hang or exit.
    loadable: Option<Vec<Board>>,
    /// Calls that hang or exit, and so are of no use before a question.
    deadly_setups: Vec<Vec<Call>>,
    deadline: Instant,
    pub(super) has_printed: bool,
    pub(super) is_too_slow: bool,
    /// Whether their object ever held a live cell.
    pub(super) has_held_life: bool,
}

impl<'a> Search<'a> {
    pub(super) fn new(student: &'a mut dyn Student, progress: Progress<'a>) -> Self {
        let deadline = Instant::now();
        Self {
            student,
            progress,
            loadable: None,
            deadly_setups: Vec::new(),
            deadline,
            has_printed: false,
            is_too_slow: false,
            has_held_life: false,
        }
    }

    fn allow(&mut self, time: Duration) {
        self.deadline = Instant::now() + if self.is_too_slow { time.mul_f32(SHARE_WHEN_SLOW) } else { time };
    }

    pub(super) fn ask(&mut self, trial: Trial) -> Result<Option<Observation>, Halt> {
        let transcript = self.student.run_one(&trial, self.progress)?;
        Ok(Observation::new(trial, transcript))
    }

    /// An observation for each trial, or `None` if any has none.
    pub(super) fn ask_all(&mut self, trials: Vec<Trial>) -> Result<Option<Vec<Observation>>, Halt> {
        let (count, mut findings) = (trials.len(), Findings::default());
        self.allow(TIME_FOR_FIRST_SCRIPT);
        self.sweep(trials.into_iter(), 0, &mut findings)?;
        Ok((findings.observations.len() == count).then_some(findings.observations))
    }

    pub(super) fn try_program(&mut self, check: Check) -> Result<Findings, Halt> {
        let mut findings = Findings::default();
        self.allow(TIME_FOR_FIRST_SCRIPT);
        self.sweep(trials::program_trials(check).into_iter(), 0, &mut findings)?;
        Ok(findings)
    }

    pub(super) fn try_method(&mut self, check: Check) -> Result<Findings, Halt> {
        let mut findings = Findings::default();
        let mishaps = if check == Check::Constructor { MISHAPS_WHILE_LOADING } else { 0 };
        for (index, (setup, question)) in trials::scripts(check).into_iter().enumerate() {
            let script = Trial { board: THREE_BY_THREE[0].clone(), setup, question, recording: Recording::Off };
            self.allow(if index == 0 { TIME_FOR_FIRST_SCRIPT } else { TIME_FOR_LATER_SCRIPT });
            let seen_before = findings.observations.len();
            self.try_script(&script, &THREE_BY_THREE, mishaps, &mut findings)?;
            if index == 0 {
                self.try_script(&script, &TWELVE_CELLS, mishaps, &mut findings)?;
            }
            self.try_script(&script, &LARGER, mishaps, &mut findings)?;
            // The later scripts need the thousands of 12-cell boards only to find their smallest failure.
            let mut failures = findings.observations[seen_before..].iter().filter(|seen| seen.is_wrong());
            if index > 0 && failures.next().is_some_and(|first| first.trial.board.size().cells() > EXHAUSTED_CELLS) {
                self.try_script(&script, &TWELVE_CELLS, mishaps, &mut findings)?;
            }
        }
        if check == Check::Constructor && findings.observations.iter().any(|seen| seen.transcript.is_fatal()) {
            let loaded = findings.observations.iter().filter(|seen| !seen.transcript.is_fatal());
            self.loadable = Some(loaded.map(|seen| seen.trial.board.clone()).collect());
        }
        Ok(findings)
    }

    fn try_script(
        &mut self,
        script: &Trial,
        boards: &[Board],
        mishaps: usize,
        findings: &mut Findings,
    ) -> Result<(), Halt> {
        if self.deadly_setups.iter().any(|deadly| script.setup.ends_with(deadly)) {
            return Ok(());
        }
        // Once the search is cut short, only a smaller board is worth another mishap.
        let to_beat =
            findings.smallest_failure().filter(|_| findings.is_cut_short).map(|seen| smallness(&seen.trial.board));
        let loadable = self.loadable.clone();
        let is_wanted = |board: &&Board| {
            to_beat.is_none_or(|to_beat| smallness(board) < to_beat)
                && loadable.as_ref().is_none_or(|all| all.contains(board))
        };
        self.sweep(boards.iter().filter(is_wanted).map(|board| script.on(board.clone())), mishaps, findings)
    }

    /// Runs the trials in order, until they have met more fatal mishaps than `affordable`.
    fn sweep(
        &mut self,
        mut trials: impl Iterator<Item = Trial>,
        mut affordable: usize,
        findings: &mut Findings,
    ) -> Result<(), Halt> {
        let (mut batch, mut batch_size) = (Vec::new(), 1);
        loop {
            batch.extend(trials.by_ref().take(usize::saturating_sub(batch_size, batch.len())));
            if batch.is_empty() {
                return Ok(());
            } else if Instant::now() > self.deadline {
                self.is_too_slow |= !findings.is_cut_short;
                findings.is_cut_short = true;
                return Ok(());
            }
            let sent = Instant::now();
            let transcripts = self.student.run(&batch, self.progress)?;
            batch_size =
                if sent.elapsed() < TIME_FOR_A_BATCH { batch_size * 4 } else { batch_size / 2 }.clamp(1, LARGEST_BATCH);
            for (trial, transcript) in batch.drain(..transcripts.len()).zip(transcripts) {
                self.has_printed |= transcript.has_printed;
                self.has_held_life |= transcript.held.as_ref().and_then(Value::board).is_some_and(Board::is_alive);
                let cost = cost_of(transcript.reply.as_ref().err());
                if cost > 0 && transcript.held.is_none() && !trial.setup.is_empty() {
                    self.deadly_setups.push(trial.setup);
                    return Ok(());
                }
                findings.observations.extend(Observation::new(trial, transcript));
                if cost > affordable {
                    findings.is_cut_short = true;
                    return Ok(());
                }
                affordable -= cost;
            }
        }
    }

    /// Looks below a failing trial, and adds what it sees to the findings. Returns the trial that it came to,
    /// and whether nothing smaller is left to try.
    pub(super) fn shrink(&mut self, mut script: Trial, findings: &mut Findings) -> Result<(Trial, bool), Halt> {
        let is_program = script.board.edges() == Edges::Dead;
        if script.board.size().cells() <= EXHAUSTED_CELLS || matches!(script.question, Call::Misuse(_)) {
            return Ok((script, true));
        }
        let (mut spent, started) = (0, Instant::now());
        let mut fails = |trial: Trial| -> Result<bool, Halt> {
            if spent >= MISHAPS_WHILE_SHRINKING || started.elapsed() > TIME_FOR_FIRST_SCRIPT {
                spent = usize::MAX;
                return Ok(false);
            }
            let transcript = self.student.run_one(&trial, self.progress)?;
            spent += cost_of(transcript.reply.as_ref().err());
            let seen = Observation::new(trial, transcript);
            Ok(seen.is_some_and(|seen| findings.observations.push_mut(seen).is_wrong()))
        };
        if is_program {
            script = fewest_generations(script, &mut fails)?;
        }
        let least = if is_program { script.board.size() } else { Size::new(SMALLEST_SIDE, SMALLEST_SIDE) };
        let board = shrink(script.board.clone(), least, &mut |board| fails(script.on(board.clone())))?;
        Ok((script.on(board), spent != usize::MAX))
    }
}

fn cost_of(mishap: Option<&Mishap>) -> usize {
    match mishap {
        Some(Mishap::Timeout) => TIMEOUT_COST,
        Some(crash) => usize::from(crash.is_fatal()),
        None => 0,
    }
}

/// Narrows a long run down to a generation that fails right after one that passes, and to that one step if it can.
fn fewest_generations(trial: Trial, fails: &mut impl FnMut(Trial) -> Result<bool, Halt>) -> Result<Trial, Halt> {
    let (mut passing, mut failing) = (0, trial.question.generations().unwrap_or(0));
    while failing > passing + 1 {
        let middle = (passing + failing) / 2;
        if fails(trial.asking(Call::NextGenerations(middle)))? {
            failing = middle;
        } else {
            passing = middle;
        }
    }
    let before = advance(trial.board.clone(), passing, &crate::core::unwatched)?;
    let last_step = Trial::new(before, Call::NextGenerations(1));
    Ok(if passing > 0 && fails(last_step.clone())? { last_step } else { trial.asking(Call::NextGenerations(failing)) })
}
