//! Pictures for slides: a PNG of one board, or an animated GIF of several generations.

use std::io::{self, Write};
use std::time::Duration;

use super::scene::{COMMUNITY_COLORS, Fill, Layer, Look, Mark, Overlays, Rgb, Scene};
use crate::core::communities::Communities;
use crate::core::{Board, Progress, Size};

/// Cells are made as large as lets the picture fit a full-HD slide, within these bounds.
const SLIDE: Size = Size::new(1080, 1920);
const LARGEST_CELL: usize = 96;
const SMALLEST_DETAILED_CELL: usize = 16;
const SMALLEST_RULED_CELL: usize = 6;

const MAX_SIDE_PIXELS: usize = 16_384;
const MAX_PIXELS: usize = 1 << 26;
const MAX_FRAMES: u64 = 5_000;
const MAX_GIF_PIXELS: u64 = 1 << 31;

#[derive(Clone, Copy)]
enum Ink {
    Dead,
    Alive,
    Rule,
    Text,
    Green,
    Amber,
    FirstCommunity,
}

fn palette() -> Vec<u8> {
    const INKS: [Rgb; Ink::FirstCommunity as usize] =
        [[255, 255, 255], [30, 58, 95], [200, 206, 214], [20, 24, 31], [0, 130, 90], [240, 160, 20]];
    [INKS.as_flattened(), COMMUNITY_COLORS.as_flattened()].concat()
}

/// The digits 0 to 9, three dots wide and five high, top row first.
const DIGITS: [u16; 10] = [
    0b111_101_101_101_111,
    0b010_110_010_010_111,
    0b111_001_111_100_111,
    0b111_001_111_001_111,
    0b101_101_111_001_001,
    0b111_100_111_001_111,
    0b111_100_111_101_111,
    0b111_001_001_010_010,
    0b111_101_111_101_111,
    0b111_101_111_001_111,
];

pub(crate) fn write_png(scene: &Scene<'_>, out: &mut dyn Write, progress: Progress<'_>) -> io::Result<()> {
    let canvas = Canvas::new(scene.board.size(), scene.has_details())?;
    let mut encoder = png::Encoder::new(out, canvas.pixels.cols as u32, canvas.pixels.rows as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette());
    encoder.set_compression(png::Compression::Fast);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&canvas.paint(scene, progress)?)?;
    Ok(writer.finish()?)
}

/// What an animation shows.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Film {
    /// It has one frame more than this: the start comes first.
    pub(crate) generations: u64,
    pub(crate) delay: Duration,
    pub(crate) overlays: Overlays,
    pub(crate) communities: bool,
}

impl Film {
    fn canvas(&self, board: Size) -> io::Result<Canvas> {
        let canvas = Canvas::new(board, self.communities || self.overlays != Overlays::default())?;
        let most = MAX_FRAMES.min(MAX_GIF_PIXELS / canvas.pixels.cells() as u64) - 1;
        if self.generations > most {
            let cause = format!(
                "a GIF of {} generations is too large; the limit for a board of {board} is {most}",
                self.generations
            );
            return Err(io::Error::other(cause));
        }
        Ok(canvas)
    }

    pub(crate) fn check(&self, board: Size) -> io::Result<()> {
        self.canvas(board).map(drop)
    }

    pub(crate) fn write_gif(&self, start: &Board, out: &mut dyn Write, progress: Progress<'_>) -> io::Result<()> {
        let as_io = |error: gif::EncodingError| match error {
            gif::EncodingError::Io(error) => error,
            other => io::Error::other(other),
        };
        let canvas = self.canvas(start.size())?;
        let (width, height) = (canvas.pixels.cols as u16, canvas.pixels.rows as u16);
        let mut encoder = gif::Encoder::new(out, width, height, &palette()).map_err(as_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(as_io)?;
        // Viewers slow anything under 20 ms down to 100.
        let delay = (self.delay.as_millis() / 10).clamp(2, u16::MAX.into()) as u16;
        let mut board = start.clone();
        for generation in 0..=self.generations {
            let report = |_| progress(generation as f32 / (self.generations + 1) as f32);
            let communities =
                self.communities.then(|| Communities::of(&board, &report)).transpose().map_err(io::Error::other)?;
            let scene = Scene {
                board: &board,
                overlays: self.overlays,
                layer: communities.as_ref().map_or(Layer::None, Layer::Communities),
            };
            let buffer = canvas.paint(&scene, &report)?.into();
            encoder
                .write_frame(&gif::Frame { width, height, delay, buffer, ..gif::Frame::default() })
                .map_err(as_io)?;
            board = board.next_generation();
        }
        encoder.into_inner().map(drop).map_err(as_io)
    }
}

/// The cells fill the picture exactly, each a square of `cell` pixels.
struct Canvas {
    cell: usize,
    pixels: Size,
}

impl Canvas {
    fn new(board: Size, detailed: bool) -> io::Result<Self> {
        let smallest = if detailed { SMALLEST_DETAILED_CELL } else { 1 };
        let cell = (SLIDE.rows / board.rows).min(SLIDE.cols / board.cols).clamp(smallest, LARGEST_CELL);
        let pixels = Size::new(board.rows * cell, board.cols * cell);
        if pixels.rows.max(pixels.cols) > MAX_SIDE_PIXELS || pixels.cells() > MAX_PIXELS {
            let advice = if detailed { "; it needs fewer without an overlay" } else { "" };
            return Err(io::Error::other(format!(
                "the picture is too large: {} × {} pixels is past the limit of {MAX_SIDE_PIXELS} a side and {MAX_PIXELS} in all{advice}",
                pixels.cols, pixels.rows
            )));
        }
        Ok(Self { cell, pixels })
    }

    /// A palette index for each pixel.
    fn paint(&self, scene: &Scene<'_>, progress: Progress<'_>) -> io::Result<Vec<u8>> {
        let Size { rows, cols } = scene.board.size();
        let mut pixels = vec![0; self.pixels.cells()];
        let (mut look, mut square) = (None, Vec::new());
        for (row, strip) in pixels.chunks_mut(self.cell * self.pixels.cols).enumerate() {
            progress(row as f32 / rows as f32).map_err(io::Error::other)?;
            for col in 0..cols {
                let next = scene.look((row, col));
                if look.replace(next) != Some(next) {
                    self.paint_cell(next, &mut square);
                }
                for (line, source) in strip.chunks_mut(self.pixels.cols).zip(square.chunks(self.cell)) {
                    line[col * self.cell..][..self.cell].copy_from_slice(source);
                }
            }
        }
        Ok(pixels)
    }

    fn paint_cell(&self, look: Look, square: &mut Vec<u8>) {
        let size = self.cell;
        let fill = match look.fill {
            Fill::Dead => Ink::Dead as u8,
            Fill::Alive => Ink::Alive as u8,
            Fill::Community(color) => Ink::FirstCommunity as u8 + color as u8,
        };
        let text = if look.fill == Fill::Alive { Ink::Dead } else { Ink::Text };
        let digits = look.number.map(|number| number.to_string()).unwrap_or_default();
        // Beside a number, a mark moves to the top right corner.
        let (center, radius) = if digits.is_empty() { (0.5, 0.28) } else { (0.8, 0.12) };
        let on_mark = |mark: &Mark, x: usize, y: usize| {
            let share = |at: usize| (at as f32 + 0.5) / size as f32;
            mark.covers((share(x) - center) / radius, (share(y) - 1.0 + center) / radius)
        };
        square.clear();
        square.extend((0..size * size).map(|index| {
            let (x, y) = (index % size, index / size);
            let from_edge = x.min(y).min(size - 1 - x).min(size - 1 - y);
            match look.mark.filter(|mark| on_mark(mark, x, y)) {
                Some(Mark::Birth) => Ink::Green as u8,
                Some(_) => Ink::Amber as u8,
                None if size >= SMALLEST_RULED_CELL && from_edge == 0 && (size >= 32 || x == 0 || y == 0) => {
                    Ink::Rule as u8
                }
                None if look.outlined && from_edge <= size / 14 => Ink::Amber as u8,
                None if on_digits(digits.as_bytes(), size, x, y) => text as u8,
                None => fill,
            }
        }));
    }
}

/// Whether the pixel is inked when these digits are centered in a cell. Too many to fit ink nothing.
fn on_digits(digits: &[u8], size: usize, x: usize, y: usize) -> bool {
    let width = (4 * digits.len()).saturating_sub(1);
    let dot = (size / 11).min((size - 1) / (width + 1));
    if digits.is_empty() || dot == 0 {
        return false;
    }
    let (Some(x), Some(y)) = (x.checked_sub((size - width * dot) / 2), y.checked_sub((size - 5 * dot) / 2)) else {
        return false;
    };
    let (x, y) = (x / dot, y / dot);
    x < width && y < 5 && x % 4 < 3 && DIGITS[usize::from(digits[x / 4] - b'0')] >> (14 - y * 3 - x % 4) & 1 == 1
}
