//! Writes frames as a GIF, which has 256 colors for each.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::io::{self, Write};
use std::time::Duration;

use kurbo::Rect;

use crate::picture::Color;
use crate::picture::pixels::{Pixels, SCALE};

/// The index of a pixel that stays as the frame before left it.
const UNCHANGED: u8 = 255;

pub(super) struct GifWriter<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    width: usize,
    /// What the viewer shows by now.
    shown: Vec<Color>,
}

fn as_io(error: gif::EncodingError) -> io::Error {
    match error {
        gif::EncodingError::Io(error) => error,
        other => io::Error::other(other),
    }
}

impl<'a> GifWriter<'a> {
    pub(super) fn new(area: Rect, out: &'a mut dyn Write) -> io::Result<Self> {
        let (width, height) = ((area.width() * SCALE).ceil() as u16, (area.height() * SCALE).ceil() as u16);
        let mut encoder = gif::Encoder::new(out, width, height, &[]).map_err(as_io)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(as_io)?;
        Ok(Self { encoder, width: width.into(), shown: Vec::new() })
    }

    /// Writes only the pixels that changed.
    pub(super) fn add(&mut self, pixels: &Pixels, delay: Duration) -> io::Result<()> {
        let colors: Vec<Color> = pixels.colors().collect();
        let row = |row: usize| row * self.width..(row + 1) * self.width;
        let mut changed =
            (0..colors.len() / self.width).filter(|&index| self.shown.get(row(index)) != colors.get(row(index)));
        let top = changed.next().unwrap_or(0);
        let bottom = changed.next_back().unwrap_or(top);
        let news = (row(top).start..row(bottom).end)
            .map(|at| Some(colors[at]).filter(|color| self.shown.get(at) != Some(color)));
        let (palette, buffer) = indexed(&news.collect::<Vec<_>>());
        let frame = gif::Frame {
            top: top as u16,
            width: self.width as u16,
            height: (bottom + 1 - top) as u16,
            // Viewers slow anything under 20 ms down to 100.
            delay: (delay.as_millis() / 10).clamp(2, u16::MAX.into()) as u16,
            dispose: gif::DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            palette: Some(palette),
            buffer: buffer.into(),
            ..gif::Frame::default()
        };
        self.shown = colors;
        self.encoder.write_frame(&frame).map_err(as_io)
    }

    pub(super) fn finish(self) -> io::Result<()> {
        self.encoder.into_inner().map(drop).map_err(as_io)
    }
}

/// A palette and an index for each pixel. The commonest colors stay exact, so that no flat area flickers.
fn indexed(colors: &[Option<Color>]) -> (Vec<u8>, Vec<u8>) {
    let runs = || colors.chunk_by(|color, next| color == next);
    let mut counts: HashMap<Color, usize> = HashMap::new();
    for (color, len) in runs().filter_map(|run| Some((run[0]?, run.len()))) {
        *counts.entry(color).or_default() += len;
    }
    let mut commonest: Vec<Color> = counts.keys().copied().collect();
    commonest.sort_by_key(|color| (Reverse(counts[color]), *color));
    let palette = &commonest[..commonest.len().min(UNCHANGED.into())];
    let distance = |one: Color, other: Color| {
        (0..3).map(|part| u32::from(one.0[part].abs_diff(other.0[part])).pow(2)).sum::<u32>()
    };
    let nearest =
        |color: Color| (0..palette.len()).min_by_key(|&index| distance(palette[index], color)).unwrap_or(0) as u8;
    let index_of: HashMap<Color, u8> = commonest.iter().map(|&color| (color, nearest(color))).collect();
    let indexes =
        runs().flat_map(|run| std::iter::repeat_n(run[0].map_or(UNCHANGED, |color| index_of[&color]), run.len()));
    let all_256 = palette.iter().flat_map(|color| color.0).chain(std::iter::repeat(0)).take(3 * 256);
    (all_256.collect(), indexes.collect())
}
