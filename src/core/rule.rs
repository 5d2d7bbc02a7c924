//! The one statement of B3/S23. Explanations read it, and tests hold the fast kernel to it.

/// What happens to a cell in the next generation, and why.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Outcome {
    Lonely,
    Born,
    Survives,
    Overcrowded,
    StaysDead,
}

impl Outcome {
    pub(crate) fn of(alive: bool, alive_neighbors: u8) -> Self {
        match (alive, alive_neighbors) {
            (true, 0 | 1) => Self::Lonely,
            (true, 2 | 3) => Self::Survives,
            (true, _) => Self::Overcrowded,
            (false, 3) => Self::Born,
            (false, _) => Self::StaysDead,
        }
    }

    pub(crate) fn is_alive(self) -> bool {
        matches!(self, Self::Born | Self::Survives)
    }
}
