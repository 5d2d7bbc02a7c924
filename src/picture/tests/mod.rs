mod stage;

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::Duration;

use proptest::prelude::*;

use super::export::slide::Slide;
use super::export::{Topic, caption, write_png, write_unions_gif};
use super::palette::GROUP_COLORS;
use super::{Color, ColoredCommunities, Fill, Film, Layer, Overlays, Palette, Scene, Trees, coloring};
use crate::core::testing::{boards_of, drawn, seeded};
use crate::core::{Board, Cell, Edges, Size, Walkthrough, step, unwatched};

const LIGHT: &Palette = &Palette::LIGHT;

#[derive(Default)]
struct Decoded {
    width: usize,
    colors: Vec<Color>,
}

impl Decoded {
    fn png(scene: Scene) -> Self {
        let mut bytes = Vec::new();
        write_png(scene, &caption(None, scene.board, 0), LIGHT, &mut bytes, &unwatched).unwrap();
        let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
        let mut data = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut data).unwrap().width as usize;
        Self { width, colors: data.as_chunks().0.iter().copied().map(Color).collect() }
    }

    /// Shows each frame over the ones before it, as a viewer does.
    fn play(gif: &[u8], mut see: impl FnMut(&Self, u16)) {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let decoder = options.read_info(gif).unwrap();
        let width = usize::from(decoder.width());
        let mut shown = Self { width, colors: vec![Color([0; 3]); width * usize::from(decoder.height())] };
        for frame in decoder.into_iter().map(Result::unwrap) {
            for (color, pixel) in shown.colors[usize::from(frame.top) * width..].iter_mut().zip(frame.buffer.chunks(4))
            {
                *color = if pixel[3] > 0 { Color([pixel[0], pixel[1], pixel[2]]) } else { *color };
            }
            see(&shown, frame.delay);
        }
    }

    /// The color at this share of the way along the cell's diagonal.
    fn at(&self, slide: &Slide, cell: Cell, share: f64) -> Color {
        let square = slide.grid.square(cell).scale_from_origin(2.0);
        self.colors[(square.y0 + share * square.height()) as usize * self.width
            + (square.x0 + share * square.width()) as usize]
    }

    fn shows(&self, board: &Board) -> bool {
        let slide = Slide::new(board.size(), false).unwrap();
        let mut cells = board.cells();
        cells.all(|cell| self.at(&slide, cell, 0.5) == if board.cell_state(cell) { LIGHT.alive } else { LIGHT.dead })
    }
}

#[test]
fn png_pixels_match_the_board_and_fit_a_slide() {
    for (rows, cols) in [(1, 1), (5, 7), (24, 80), (700, 2100)] {
        let board = Board::random(Size::new(rows, cols), Edges::Wrap, 0.4, 3).unwrap();
        let png = Decoded::png(Scene::plain(&board));
        assert!(png.shows(&board), "{rows}×{cols}");
        assert!(cols > 1920 || (1080..=1920).contains(&png.width) && png.colors.len() <= png.width * 1080);
    }
}

#[test]
fn a_png_keeps_the_overlay_the_selection_the_numbers_and_a_caption() {
    let board = drawn("XXX.. ..... ....X", Edges::Dead);
    let (map, slide) = (ColoredCommunities::of(&board, &unwatched).unwrap(), Slide::new(board.size(), true).unwrap());
    let png = Decoded::png(Scene { layer: Layer::Communities(&map), selection: Some((1, 2)), ..Scene::plain(&board) });
    assert_eq!([(0, 1), (2, 4)].map(|cell| png.at(&slide, cell, 0.15)), GROUP_COLORS[..2]);
    assert_eq!(png.at(&slide, (1, 2), 0.04), LIGHT.red);
    let is_dark = |color: &Color| color.0[1] < 80;
    let (above, below) = (slide.grid.whole().y0 as usize * 2 - 8, slide.grid.whole().y1 as usize * 2 + 60);
    assert!(
        png.colors[..above * png.width].iter().any(is_dark) && png.colors[below * png.width..].contains(&LIGHT.text)
    );

    let marked = Decoded::png(Scene {
        overlays: Overlays { births_and_deaths: true, ..Overlays::default() },
        ..Scene::plain(&board)
    });
    let is_marked = |cell| marked.at(&slide, cell, 0.5) != marked.at(&slide, cell, 0.15);
    assert_eq!([(0, 0), (0, 1), (1, 1), (1, 0)].map(is_marked), [true, false, true, false]);
}

#[test]
fn gif_frames_match_the_generations_and_too_much_is_refused() {
    let mut board = Board::random(Size::new(6, 9), Edges::Wrap, 0.4, 3).unwrap();
    let delay = Duration::from_millis(250);
    let film =
        Film { first: 0, generations: 3, delay, overlays: Overlays::default(), topic: Topic::Nothing, selection: None };
    let (mut bytes, mut frames) = (Vec::new(), 0);
    film.write_gif(&board, LIGHT, &mut bytes, &unwatched).unwrap();
    Decoded::play(&bytes, |shown, delay| {
        assert!(shown.shows(&board) && delay == 25);
        (board, frames) = (step(&board), frames + 1);
    });
    assert_eq!(frames, 4);
    assert!(Film { generations: u64::MAX, ..film }.check(board.size()).unwrap_err().to_string().contains("limit"));
    assert!(film.check(Size::new(1, 20_000)).unwrap_err().to_string().contains("too large"));
}

fn trees_of(board: Board) -> Trees {
    let walkthrough = Walkthrough::new(&board);
    Trees::new(Arc::new(board), walkthrough)
}

#[test]
fn a_gif_of_the_walkthrough_shows_a_tree_being_colored() {
    let (mut bytes, mut seen) = (Vec::new(), Vec::new());
    let describe = |trees: &Trees| (trees.describe(), None);
    let trees = trees_of(drawn("XX.", Edges::Dead));
    write_unions_gif(trees, &describe, Duration::from_secs(1), LIGHT, &mut bytes, &unwatched).unwrap();
    Decoded::play(&bytes, |shown, _| seen.push((shown.colors.contains(&GROUP_COLORS[0]), shown.width)));
    // The start, four frames of the merge, the root, and the count.
    assert_eq!((seen.len(), seen[0], seen[6]), (7, (false, 1920), (true, 1920)));
}

#[test]
fn text_meets_wcag_aa_in_every_theme() {
    let luminance = |color: Color| {
        let linear = color
            .0
            .map(|part| f64::from(part) / 255.0)
            .map(|part| if part <= 0.04045 { part / 12.92 } else { ((part + 0.055) / 1.055).powf(2.4) });
        0.2126 * linear[0] + 0.7152 * linear[1] + 0.0722 * linear[2] + 0.05
    };
    for palette in [Palette::LIGHT, Palette::DARK, Palette::LIGHT.for_projector(), Palette::DARK.for_projector()] {
        let mut pairs =
            vec![(palette.on_accent, palette.accent), (palette.panel, palette.green), (palette.red, palette.dead)];
        pairs.extend([(palette.weak_text, palette.canvas), (palette.accent, palette.canvas)]);
        let signals = [palette.accent, palette.red, palette.green, palette.amber];
        for back in [palette.panel, palette.control].into_iter().chain(signals.map(|signal| palette.tint(signal))) {
            pairs.extend([palette.text, palette.weak_text].into_iter().chain(signals).map(|ink| (ink, back)));
        }
        for fill in [Fill::Dead, Fill::Alive, Fill::Alone].into_iter().chain((0..GROUP_COLORS.len()).map(Fill::Group)) {
            pairs.push((fill.ink(&palette), fill.color(&palette)));
        }
        for (ink, back) in pairs {
            let ratio = luminance(ink).max(luminance(back)) / luminance(ink).min(luminance(back));
            assert!(ratio >= 4.5, "{ink:?} on {back:?} has {ratio:.2}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(80))]

    #[test]
    fn communities_near_each_other_differ_in_color(board in boards_of(&[9, 30, 64], &[12, 40])) {
        let map = ColoredCommunities::of(&board, &unwatched).unwrap();
        for cell in board.live_cells() {
            let own = map.communities.number_at(cell).unwrap();
            let near: BTreeSet<usize> = coloring::around(&board, cell, 2).filter_map(|(other, _)| map.communities.number_at(other)).collect();
            prop_assert!(near.into_iter().all(|other| other == own || map.color(other) != map.color(own)));
        }
    }
}
