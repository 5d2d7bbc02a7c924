//! Brent's cycle detection: exact, with one saved state as its only extra memory.

/// Watches a sequence in which each state follows from the one before.
#[derive(Default)]
pub(crate) struct CycleWatch<T> {
    saved: Vec<T>,
    saved_at: u64,
    seen: u64,
    /// Where the last state differed from the saved one. The next most often differs there too,
    /// which spares a search through a large, mostly empty board.
    witness: usize,
}

impl<T: Copy + PartialEq> CycleWatch<T> {
    /// Takes the next state. Returns a distance after which the sequence repeats, once one is found.
    pub(crate) fn see(&mut self, state: &[T]) -> Option<u64> {
        self.seen += 1;
        if self.saved_at > 0 && same(state, &self.saved, &mut self.witness) {
            return Some(self.seen - self.saved_at);
        }
        if self.seen.is_power_of_two() {
            state.clone_into(&mut self.saved);
            self.saved_at = self.seen;
        }
        None
    }
}

/// Compares two states of one length, looking first at `witness` and leaving a difference's place there.
pub(crate) fn same<T: PartialEq>(left: &[T], right: &[T], witness: &mut usize) -> bool {
    const CHUNK: usize = 64;
    let differs = |start: usize| {
        let chunk = start..left.len().min(start + CHUNK);
        left[chunk.clone()] != right[chunk]
    };
    let mut starts = (*witness..left.len()).step_by(CHUNK).chain((0..*witness).step_by(CHUNK));
    let Some(start) = starts.find(|&start| differs(start)) else { return true };
    *witness = start;
    false
}
