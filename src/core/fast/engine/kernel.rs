//! One generation, a whole vector of cells at a time.
//!
//! A patch row is 512 cells in sixteen 32-bit lanes, one bit a cell. Shifting each lane by one bit,
//! and filling in the edge bit from the lane beside it, lines up every cell with its west or east
//! neighbor. A bitwise adder then counts three cells of a row, for all cells at once. Each such sum
//! is used by three output rows, and the rule reads the three sums above, level with and below a cell.
//!
//! The stacked layout uses the same adder and rule. Its neighbors are lined up already.

use std::ops::Range;

use pulp::Simd;

use super::stacked::Stack;
use super::tile::{LANES, Row};

/// A number from 0 to 3 for each cell.
#[derive(Clone, Copy)]
pub(super) struct Sum<V> {
    ones: V,
    twos: V,
}

pub(super) trait Adder: Simd {
    #[inline(always)]
    fn add(self, a: Self::u32s, b: Self::u32s, c: Self::u32s) -> Sum<Self::u32s> {
        let either = self.xor_u32s(a, b);
        Sum { ones: self.xor_u32s(either, c), twos: self.or_u32s(self.and_u32s(a, b), self.and_u32s(either, c)) }
    }
}

#[cfg(target_arch = "x86_64")]
impl Adder for pulp::x86::V4 {
    /// AVX-512 computes any function of three bits in one instruction, given its truth table.
    #[inline(always)]
    fn add(self, a: Self::u32s, b: Self::u32s, c: Self::u32s) -> Sum<Self::u32s> {
        use bytemuck::cast;
        const ODD: i32 = 0b1001_0110;
        const MAJORITY: i32 = 0b1110_1000;
        Sum {
            ones: cast(self.avx512f._mm512_ternarylogic_epi32::<ODD>(cast(a), cast(b), cast(c))),
            twos: cast(self.avx512f._mm512_ternarylogic_epi32::<MAJORITY>(cast(a), cast(b), cast(c))),
        }
    }
}
#[cfg(target_arch = "x86_64")]
impl Adder for pulp::x86::V3 {}
#[cfg(target_arch = "aarch64")]
impl Adder for pulp::aarch64::Neon {}
impl Adder for pulp::Scalar128b {}

/// Writes the next generation of `rows` into `to`, for the first `lanes` lanes. Touches up to three
/// rows beyond them. The two ends of a row see stray cells, so each generation spoils one more cell at each end.
#[inline(always)]
pub(super) fn step<S: Adder>(simd: S, from: &[Row], to: &mut [Row], rows: Range<usize>, lanes: usize) {
    let from: &[u32] = bytemuck::cast_slice(from);
    for lane in (0..lanes).step_by(S::U32_LANES) {
        // Each line starts with the lane before this vector.
        let lines = &from[(rows.start - 1) * LANES + lane - 1..];
        let (_, mut above) = across(simd, lines);
        let (mut cells, mut level) = across(simd, &lines[LANES..]);
        // Two rows a turn share the work on the two rows between them. An odd row out makes one spare.
        let pairs = to[rows.start..][..rows.len().next_multiple_of(2)].as_chunks_mut::<2>().0;
        for ([upper, lower], lines) in pairs.iter_mut().zip(lines[2 * LANES..].windows(3 * LANES).step_by(2 * LANES)) {
            let (cells_below, below) = across(simd, lines);
            let (cells_further, further) = across(simd, &lines[LANES..]);
            store::<S>(&mut upper[lane..], rule(simd, cells, [level, below, above]));
            store::<S>(&mut lower[lane..], rule(simd, cells_below, [level, below, further]));
            (above, level, cells) = (below, further, cells_further);
        }
        if rows.len() % 2 == 1 {
            store::<S>(&mut to[rows.end][lane..], simd.splat_u32s(0));
        }
    }
}

/// Writes the next generation of the middle line into `to`, but for the stack at each end. Their length must be even.
/// It is [`step`] turned sideways: the sums run down, and the loop runs east.
#[inline(always)]
pub(super) fn step_stacks<S: Adder>(simd: S, lines: [&[Stack]; 3], to: &mut [Stack]) {
    let [above, level, below] = lines.map(|line| line.as_chunks::<2>().0);
    let pairs = to[1..].as_chunks_mut::<2>().0;
    for lane in (0..LANES).step_by(S::U32_LANES) {
        let (_, mut west) = down(simd, lane, [&above[0][0], &level[0][0], &below[0][0]]);
        let (mut cells, mut here) = down(simd, lane, [&above[0][1], &level[0][1], &below[0][1]]);
        let ahead = above[1..].iter().zip(&level[1..]).zip(&below[1..]);
        for ([left, right], ((above, level), below)) in pairs.iter_mut().zip(ahead) {
            let (cells_east, east) = down(simd, lane, [&above[0], &level[0], &below[0]]);
            let (cells_further, further) = down(simd, lane, [&above[1], &level[1], &below[1]]);
            store::<S>(&mut left.0[lane..], rule(simd, cells, [here, east, west]));
            store::<S>(&mut right.0[lane..], rule(simd, cells_east, [here, east, further]));
            (west, here, cells) = (east, further, cells_further);
        }
    }
}

/// Clears the cells outside `mask`. Given a plain loop, the compiler uses AVX-512's slow gathers.
#[inline(always)]
pub(super) fn trim<S: Simd>(simd: S, rows: &mut [Row], mask: &Row) {
    for row in rows {
        for lane in (0..LANES).step_by(S::U32_LANES) {
            let kept = simd.and_u32s(load::<S>(&row[lane..]), load::<S>(&mask[lane..]));
            store::<S>(&mut row[lane..], kept);
        }
    }
}

/// Clears the cells outside `mask` in both, and returns the columns in which they then differ.
#[inline(always)]
pub(super) fn trim_and_compare<S: Simd>(simd: S, before: &mut [Row], after: &mut [Row], mask: &Row) -> Row {
    let mut differences = [0; LANES];
    for lane in (0..LANES).step_by(S::U32_LANES) {
        let (mask, mut any) = (load::<S>(&mask[lane..]), simd.splat_u32s(0));
        for (before, after) in before.iter_mut().zip(&mut *after) {
            let (old, new) =
                (simd.and_u32s(load::<S>(&before[lane..]), mask), simd.and_u32s(load::<S>(&after[lane..]), mask));
            store::<S>(&mut before[lane..], old);
            store::<S>(&mut after[lane..], new);
            any = simd.or_u32s(any, simd.xor_u32s(old, new));
        }
        store::<S>(&mut differences[lane..], any);
    }
    differences
}

#[inline(always)]
fn store<S: Simd>(lanes: &mut [u32], vector: S::u32s) {
    lanes[..S::U32_LANES].copy_from_slice(bytemuck::cast_slice(&[vector]));
}

#[inline(always)]
fn load<S: Simd>(lanes: &[u32]) -> S::u32s {
    bytemuck::pod_read_unaligned(bytemuck::cast_slice(&lanes[..S::U32_LANES]))
}

/// A vector of cells, and for each the sum of it and the cells to its west and east.
#[inline(always)]
fn across<S: Adder>(simd: S, line: &[u32]) -> (S::u32s, Sum<S::u32s>) {
    let (one, rest) = (simd.splat_u32s(1), simd.splat_u32s(31));
    let (before, cells, after) = (load::<S>(line), load::<S>(&line[1..]), load::<S>(&line[2..]));
    let west = simd.or_u32s(simd.wrapping_dyn_shl_u32s(cells, one), simd.wrapping_dyn_shr_u32s(before, rest));
    let east = simd.or_u32s(simd.wrapping_dyn_shr_u32s(cells, one), simd.wrapping_dyn_shl_u32s(after, rest));
    (cells, simd.add(west, cells, east))
}

/// A vector of cells, and for each the sum of it and the cells above and below it.
#[inline(always)]
fn down<S: Adder>(simd: S, lane: usize, [above, level, below]: [&Stack; 3]) -> (S::u32s, Sum<S::u32s>) {
    let cells = load::<S>(&level.0[lane..]);
    (cells, simd.add(load::<S>(&above.0[lane..]), cells, load::<S>(&below.0[lane..])))
}

/// A cell lives if its 3×3 block, itself included, holds 3 live cells, or 4 while it is alive.
///
/// Of the block's three sums, say that `u` have their ones set and `v` their twos, so the total is u + 2v.
/// It is 3 or 4 just when (u, v) is (1, 1), (2, 1), (3, 0) or (0, 2). Testing for those is quicker than adding up.
#[inline(always)]
fn rule<S: Simd>(simd: S, cells: S::u32s, [a, b, c]: [Sum<S::u32s>; 3]) -> S::u32s {
    let (ones_differ, twos_differ) = (simd.xor_u32s(a.ones, b.ones), simd.xor_u32s(a.twos, b.twos));
    let (u_is_odd, v_is_odd) = (simd.xor_u32s(ones_differ, c.ones), simd.xor_u32s(twos_differ, c.twos));
    let u_is_1_or_2 = simd.or_u32s(ones_differ, simd.xor_u32s(a.ones, c.ones));
    // In all four pairs, v is odd just when u is 1 or 2. That leaves (1, 3), (2, 3), (0, 0) and (3, 2) to rule out.
    let is_mismatched = simd.xor_u32s(u_is_1_or_2, v_is_odd);
    let is_none_of_those =
        simd.xor_u32s(simd.and_u32s(a.twos, b.twos), simd.or_u32s(u_is_1_or_2, simd.xor_u32s(a.ones, twos_differ)));
    let is_3_or_4 = simd.and_u32s(is_none_of_those, simd.not_u32s(is_mismatched));
    simd.and_u32s(is_3_or_4, simd.or_u32s(u_is_odd, cells))
}
