//! Gives groups of cells colors, so that two that lie near each other never share one.

use super::palette::GROUP_COLORS;
use crate::core::fast::numbering::Communities;
use crate::core::{Board, Cancelled, Cell, Edges, Progress, stage};

/// On a larger board, only groups with a single dead cell between them count as near. That is far less work.
const CLOSELY_COLORED_CELLS: usize = 1 << 16;

/// Two groups and how many cells apart they are.
type Nearness = (u32, u32, u8);

/// An index into [`GROUP_COLORS`] for each group.
fn choose_colors(groups: usize, near: &[Nearness]) -> Vec<u8> {
    let mut links: Vec<Nearness> =
        near.iter().flat_map(|&(one, other, apart)| [(one, other, apart), (other, one, apart)]).collect();
    links.sort_unstable();
    links.dedup_by_key(|&mut (one, other, _)| (one, other));
    let mut lists: Vec<&[Nearness]> = links.chunk_by(|first, second| first.0 == second.0).collect();
    // The most crowded choose first, while every color is still free.
    lists.sort_by_key(|list| std::cmp::Reverse(list.len().saturating_sub(GROUP_COLORS.len() - 1)));

    let mut colors: Vec<u8> = (0..groups).map(|group| (group % GROUP_COLORS.len()) as u8).collect();
    let mut has_chosen = vec![false; groups];
    for list in lists {
        let group = list[0].0 as usize;
        let mut nearest = [u8::MAX; GROUP_COLORS.len()];
        for &(_, other, apart) in list.iter().filter(|&&(_, other, _)| has_chosen[other as usize]) {
            let color = usize::from(colors[other as usize]);
            nearest[color] = nearest[color].min(apart);
        }
        // Starting from its own turn spreads the colors over the board.
        let in_turn = (0..GROUP_COLORS.len()).map(|step| (group + step) % GROUP_COLORS.len());
        colors[group] = in_turn.min_by_key(|&color| std::cmp::Reverse(nearest[color])).unwrap_or(0) as u8;
        has_chosen[group] = true;
    }
    colors
}

/// The cells up to `reach` away, across wrapping edges too, each with its distance.
pub(super) fn around(board: &Board, (row, col): Cell, reach: isize) -> impl Iterator<Item = (Cell, u8)> {
    let moved = move |at: usize, step: isize, len: usize| match at as isize + step {
        inside if (0..len as isize).contains(&inside) => Some(inside as usize),
        outside => (board.edges() == Edges::Wrap).then(|| outside.rem_euclid(len as isize) as usize),
    };
    let steps = (-reach..=reach).flat_map(move |down| (-reach..=reach).map(move |right| (down, right)));
    steps.filter_map(move |(down, right)| {
        let cell = (moved(row, down, board.size().rows)?, moved(col, right, board.size().cols)?);
        Some((cell, down.abs().max(right.abs()) as u8))
    })
}

#[derive(Debug)]
pub(crate) struct ColoredCommunities {
    pub(crate) communities: Communities,
    colors: Vec<u8>,
}

impl ColoredCommunities {
    pub(crate) fn of(board: &Board, progress: Progress) -> Result<Self, Cancelled> {
        const RECENT: usize = 12;
        let communities = Communities::of(board, &stage(progress, 0, 2))?;
        let reach = if board.size().cells() <= CLOSELY_COLORED_CELLS { 4 } else { 2 };
        let mut near: Vec<Nearness> = Vec::new();
        for row in 0..board.size().rows {
            progress(0.5 + 0.5 * row as f32 / board.size().rows as f32)?;
            for cell in board.live_cells_in(row..row + 1) {
                let index = |cell| communities.number_at(cell).map(|number| number as u32 - 1);
                let own = index(cell).unwrap_or(0);
                for (other, apart) in around(board, cell, reach).filter(|&(other, apart)| apart > 1 && other > cell) {
                    // Most pairs were met a moment ago.
                    if let Some(other) = index(other).filter(|&other| other != own)
                        && !near.iter().rev().take(RECENT).any(|&seen| seen == (own, other, apart))
                    {
                        near.push((own, other, apart));
                    }
                }
            }
        }
        Ok(Self { colors: choose_colors(communities.list().len(), &near), communities })
    }

    pub(super) fn color_at(&self, cell: Cell) -> Option<usize> {
        self.communities.number_at(cell).map(|number| self.color(number))
    }

    pub(crate) fn color(&self, number: usize) -> usize {
        self.colors[number - 1].into()
    }
}
