//! A copy of unsaved drawing on disk, to offer back after a crash.
//!
//! Each window keeps `drawing-<id>.rle` and holds a lock on `drawing-<id>.lock`. The system frees
//! the lock when the program dies, so a drawing with a free lock has no window.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread::JoinHandle;
use std::time::Duration;

use crate::core::{Board, unwatched};
use crate::formats::{self, Output, has_extension};

/// A virus scanner can make one write fail, which is nothing to alarm anyone with.
const FAILURES_BEFORE_TELLING: usize = 3;
const PAUSE: Duration = Duration::from_millis(500);

/// A drawing's file, claimed by this window.
pub(crate) struct Claim {
    pub(crate) path: PathBuf,
    lock: File,
}

impl Claim {
    fn take(path: PathBuf) -> std::io::Result<Self> {
        let lock = File::options().create(true).append(true).read(true).open(path.with_extension("lock"))?;
        match lock.try_lock() {
            Err(TryLockError::WouldBlock) => Err(std::io::ErrorKind::WouldBlock.into()),
            // A file system without locks is no reason to keep no copy.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Self { path, lock }),
        }
    }

    /// The latest drawing that a window left behind.
    pub(crate) fn abandoned(folder: &Path) -> Option<Self> {
        let is_drawing = |entry: &fs::DirEntry| {
            entry.file_name().to_string_lossy().starts_with("drawing-") && has_extension(&entry.path(), "rle")
        };
        let mut drawings: Vec<_> = fs::read_dir(folder).ok()?.flatten().filter(is_drawing).collect();
        drawings.sort_by_key(|entry| entry.metadata().and_then(|metadata| metadata.modified()).ok());
        drawings.iter().rev().find_map(|entry| Self::take(entry.path()).ok())
    }

    pub(crate) fn discard(self) {
        // A file that cannot be removed is only offered again.
        let _ = fs::remove_file(&self.path);
        drop(self.lock);
        let _ = fs::remove_file(self.path.with_extension("lock"));
    }
}

enum Order {
    Keep(Option<Arc<Board>>),
    Adopt(Claim),
}

/// Writes in the background. Dropping it waits for the last write.
pub(crate) struct Recovery {
    kept: Option<Arc<Board>>,
    failures: mpsc::Receiver<String>,
    worker: Option<(mpsc::Sender<Order>, JoinHandle<()>)>,
}

impl Recovery {
    pub(crate) fn new(folder: PathBuf) -> Self {
        let (orders, inbox) = mpsc::channel();
        let (failure, failures) = mpsc::channel();
        let worker =
            std::thread::spawn(move || serve(&inbox, &failure, PAUSE, |claim, board| write(&folder, claim, board)));
        Self { kept: None, failures, worker: Some((orders, worker)) }
    }

    /// Makes this the drawing on disk, or removes it for `None`.
    pub(crate) fn keep(&mut self, drawing: Option<&Arc<Board>>) {
        if self.kept.as_ref().map(Arc::as_ptr) != drawing.map(Arc::as_ptr) {
            self.kept = drawing.cloned();
            self.send(Order::Keep(self.kept.clone()));
        }
    }

    /// Takes over an abandoned file, so that a restored drawing is never without a copy.
    pub(crate) fn adopt(&self, claim: Claim) {
        self.send(Order::Adopt(claim));
    }

    /// Why no copy could be kept. This is told once.
    pub(crate) fn failure(&self) -> Option<String> {
        self.failures.try_recv().ok()
    }

    fn send(&self, order: Order) {
        if let Some((orders, _)) = &self.worker {
            let _ = orders.send(order);
        }
    }
}

impl Drop for Recovery {
    fn drop(&mut self) {
        if let Some((orders, worker)) = self.worker.take() {
            drop(orders);
            let _ = worker.join();
        }
    }
}

/// `save` writes the copy. A failed write is tried again after `pause`, and told only if it keeps failing.
fn serve(
    inbox: &mpsc::Receiver<Order>,
    failure: &mpsc::Sender<String>,
    pause: Duration,
    mut save: impl FnMut(&mut Option<Claim>, &Board) -> anyhow::Result<()>,
) {
    let (mut claim, mut unwritten, mut failures, mut has_told) = (None::<Claim>, None::<Arc<Board>>, 0, false);
    loop {
        let first = match unwritten.is_some() && failures < FAILURES_BEFORE_TELLING {
            true => inbox.recv_timeout(pause),
            false => inbox.recv().map_err(RecvTimeoutError::from),
        };
        let is_last_chance = matches!(first, Err(RecvTimeoutError::Disconnected));
        // Of the boards that came during a slow write, only the last one matters.
        for order in first.into_iter().chain(inbox.try_iter()) {
            match order {
                Order::Keep(Some(board)) => unwritten = Some(board),
                Order::Keep(None) => {
                    unwritten = None;
                    if let Some(claim) = claim.take() {
                        claim.discard();
                    }
                }
                Order::Adopt(adopted) => claim = Some(adopted),
            }
        }
        match unwritten.as_ref().map(|board| save(&mut claim, board)) {
            None | Some(Ok(())) => (unwritten, failures) = (None, 0),
            Some(Err(error)) => {
                failures += 1;
                if failures >= FAILURES_BEFORE_TELLING && !has_told {
                    has_told = true;
                    let _ = failure.send(format!("No copy of your drawing can be kept in case of a crash: {error}"));
                }
            }
        }
        if is_last_chance {
            return;
        }
    }
}

fn write(folder: &Path, claim: &mut Option<Claim>, board: &Board) -> anyhow::Result<()> {
    let claim = match claim {
        Some(claim) => claim,
        None => {
            fs::create_dir_all(folder)?;
            claim.insert(Claim::take(folder.join(format!("drawing-{:x}.rle", fastrand::u64(..))))?)
        }
    };
    formats::save(board, Output::Rle, &claim.path, &unwatched)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::core::Edges;
    use crate::core::testing::drawn;

    #[test]
    fn a_failed_write_is_tried_again_and_told_only_if_it_keeps_failing() {
        for (failing, told) in [(2, 0), (3, 1)] {
            let ((orders, inbox), (failure, failures)) = (mpsc::channel(), mpsc::channel());
            orders.send(Order::Keep(Some(Arc::new(drawn("X.", Edges::Dead))))).unwrap();
            let (mut tries, mut orders) = (0, Some(orders));
            serve(&inbox, &failure, Duration::ZERO, |_, _| {
                tries += 1;
                orders.take_if(|_| tries == 3);
                anyhow::ensure!(tries > failing, "in use");
                Ok(())
            });
            assert_eq!((tries, failures.try_iter().count()), (failing + 1, told));
        }
    }

    #[test]
    fn the_drawing_of_a_running_window_is_not_offered() {
        let folder = tempfile::tempdir().unwrap();
        let mut claim = None;
        write(folder.path(), &mut claim, &drawn("X.", Edges::Dead)).unwrap();
        assert!(Claim::abandoned(folder.path()).is_none());
        drop(claim);
        Claim::abandoned(folder.path()).unwrap().discard();
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    }
}
