//! Tiny cells, drawn as one texture that is never larger than the screen.

use std::ops::Range;

use egui::{Color32, ColorImage, Painter, Rect, TextureHandle, TextureOptions, pos2};

use super::viewport::Layout;
use crate::core::{bits_at, set_bits};
use crate::document::Document;
use crate::formats::scene::{Layer, Scene};
use crate::ui::theme::Palette;

/// A texel that stands for several cells is at least this many pixels wide, so a lone cell shows.
const POOLED_TEXEL_PIXELS: f32 = 2.0;
/// How far toward the live color one live cell takes its texel. The rest shows the density.
const LONE_CELL_SHADE: f32 = 0.55;

#[derive(Clone, PartialEq)]
struct Key {
    revision: u64,
    is_colored: bool,
    /// In texels, each of `block` × `block` cells.
    rows: Range<usize>,
    cols: Range<usize>,
    block: usize,
    palette: Palette,
}

#[derive(Default)]
pub(super) struct Raster(Option<(Key, TextureHandle)>);

impl Raster {
    pub(super) fn paint(&mut self, painter: &Painter, layout: &Layout, document: &Document, palette: &Palette) {
        let (ctx, scene) = (painter.ctx(), document.scene());
        let cell_pixels = layout.cell_side() * painter.pixels_per_point();
        let for_screen = if cell_pixels >= 1.0 { 1 } else { (POOLED_TEXEL_PIXELS / cell_pixels).ceil() as usize };
        let for_backend =
            layout.rows().len().max(layout.cols().len()).div_ceil(ctx.input(|input| input.max_texture_side) - 2);
        let block = for_screen.max(for_backend);
        let texels = |cells: Range<usize>| cells.start / block..cells.end.div_ceil(block);
        let is_colored = matches!(scene.layer, Layer::Communities(_));
        let key = Key {
            revision: document.revision(),
            is_colored,
            rows: texels(layout.rows()),
            cols: texels(layout.cols()),
            block,
            palette: *palette,
        };

        let corner = |row: usize, col: usize| layout.corner((row * block) as isize, (col * block) as isize);
        let rect = Rect::from_min_max(corner(key.rows.start, key.cols.start), corner(key.rows.end, key.cols.end));
        let texture = match &mut self.0 {
            Some((known, texture)) => {
                if *known != key {
                    texture.set(render(&scene, &key), TextureOptions::NEAREST);
                    *known = key;
                }
                texture
            }
            None => {
                &mut self
                    .0
                    .insert((key.clone(), ctx.load_texture("board", render(&scene, &key), TextureOptions::NEAREST)))
                    .1
            }
        };
        // The last texels hang over the board's edge, and clipping there could hide a cell in them.
        let overhang = if block > 1 { 1.0 } else { 0.0 };
        let mut painter = painter.clone();
        painter.set_clip_rect(layout.rect.expand(overhang));
        painter.image(texture.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
    }
}

fn render(scene: &Scene<'_>, key: &Key) -> ColorImage {
    let (board, block, palette) = (scene.board, key.block, &key.palette);
    let mut pixels = vec![palette.dead; key.cols.len() * key.rows.len()];
    let words = key.cols.start * block / 64..(key.cols.end * block).div_ceil(64).min(board.words_per_row());
    let first_col = key.cols.start * block - words.start * 64;
    // Density is sampled from one row of each block; whether anything lives is exact.
    let sampled = block.min(64);
    let shade = |alive: usize| LONE_CELL_SHADE + (1.0 - LONE_CELL_SHADE) * alive as f32 / sampled as f32;
    let shades: Vec<Color32> =
        (0..=sampled).map(|alive| palette.dead.lerp_to_gamma(palette.alive, shade(alive))).collect();
    let mut any = Vec::new();

    for (texel_row, line) in key.rows.clone().zip(pixels.chunks_mut(key.cols.len())) {
        let rows = texel_row * block..board.size().rows.min((texel_row + 1) * block);
        let sample = &board.row(rows.start)[words.clone()];
        let color_at = |row: usize, col: usize| palette.fill(scene.fill((row, words.start * 64 + col)));
        if block == 1 {
            for (start, texels) in (first_col..).step_by(64).zip(line.chunks_mut(64)) {
                for bit in set_bits(bits_at(sample, start) & u64::MAX >> (64 - texels.len())) {
                    texels[bit] = if key.is_colored { color_at(rows.start, start + bit) } else { palette.alive };
                }
            }
            continue;
        }
        sample.clone_into(&mut any);
        for row in rows.clone().skip(1) {
            any.iter_mut().zip(&board.row(row)[words.clone()]).for_each(|(any, word)| *any |= word);
        }
        for (start, texel) in (first_col..).step_by(block).zip(line) {
            let part = |words: &[u64], from: usize| {
                bits_at(words, from) & u64::MAX >> (from + 64).saturating_sub(start + block)
            };
            let Some((from, live)) =
                (start..start + block).step_by(64).map(|from| (from, part(&any, from))).find(|&(_, live)| live != 0)
            else {
                continue;
            };
            *texel = if key.is_colored {
                let col = from + live.trailing_zeros() as usize;
                color_at(
                    rows.clone().find(|&row| board.cell_state((row, words.start * 64 + col))).unwrap_or(rows.start),
                    col,
                )
            } else {
                shades[part(sample, start).count_ones() as usize]
            };
        }
    }
    ColorImage::new([key.cols.len(), key.rows.len()], pixels)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::core::testing::seeded;
    use crate::core::{Board, Edges, Size};
    use crate::formats::scene::Overlays;
    use crate::ui::theme::LIGHT;

    proptest! {
        #![proptest_config(seeded(100))]

        #[test]
        fn a_lone_cell_colors_exactly_its_texel(cell in (140..300_usize, 140..1000_usize), block in prop::sample::select(&[1_usize, 2, 7, 64, 130][..])) {
            let mut board = Board::new(Size::new(300, 1000), Edges::Dead).unwrap();
            board.set(cell, true);
            let key = Key { revision: 0, is_colored: false, rows: 1..300_usize.div_ceil(block), cols: 1..1000_usize.div_ceil(block), block, palette: LIGHT };
            let image = render(&Scene { board: &board, overlays: Overlays::default(), layer: Layer::None }, &key);
            let colored: Vec<usize> = (0..image.pixels().len()).filter(|&index| image.pixels()[index] != LIGHT.dead).collect();
            prop_assert_eq!(colored, [(cell.0 / block - 1) * key.cols.len() + cell.1 / block - 1]);
        }
    }
}
