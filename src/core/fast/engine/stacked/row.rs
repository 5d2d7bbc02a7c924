//! A board's row, cut into 32 blocks and stacked: bit `b` of number `i` is cell `i` of block `b`.

use crate::core::{bits_at, set_bits_at};

const BLOCKS: usize = u32::BITS as usize;

/// Its length is the width of a block. That is always even, as the kernel needs.
pub(super) fn stacked(words: &[u64]) -> Vec<u32> {
    let width = words.len() * 64 / BLOCKS;
    let mut stacked = Vec::with_capacity(width + BLOCKS);
    for start in (0..width).step_by(BLOCKS) {
        stacked.extend(transposed(std::array::from_fn(|block| bits_at(words, block * width + start) as u32)));
    }
    stacked.truncate(width);
    stacked
}

pub(super) fn unstack(stacked: &[u32], words: &mut [u64]) {
    words.fill(0);
    for (start, part) in (0..).step_by(BLOCKS).zip(stacked.chunks(BLOCKS)) {
        let mut square = [0; BLOCKS];
        square[..part.len()].copy_from_slice(part);
        for (block, cells) in transposed(square).into_iter().enumerate() {
            set_bits_at(words, block * stacked.len() + start, u64::from(cells));
        }
    }
}

/// Mirrors a square of bits on its diagonal: swaps its upper right and lower left quarters, then does
/// the same within each quarter, and so on. Each mask has the columns of the left quarters.
fn transposed(mut square: [u32; BLOCKS]) -> [u32; BLOCKS] {
    for (side, mask) in [(16, 0x0000_FFFF), (8, 0x00FF_00FF), (4, 0x0F0F_0F0F), (2, 0x3333_3333), (1, 0x5555_5555)] {
        for rows in square.chunks_exact_mut(2 * side) {
            let (upper, lower) = rows.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differences = (*upper >> side ^ *lower) & mask;
                *upper ^= differences << side;
                *lower ^= differences;
            }
        }
    }
    square
}
