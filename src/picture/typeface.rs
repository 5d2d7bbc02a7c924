//! The one typeface, Inter, in its two weights. Its licence is beside it in `assets/fonts`.

use skrifa::instance::{Location, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider};
use tiny_skia::{Path, PathBuilder};

pub(crate) static FILE: &[u8] = include_bytes!("../../assets/fonts/InterVariable.ttf");
pub(crate) const REGULAR: f32 = 440.0;
pub(crate) const BOLD: f32 = 660.0;

/// From the middle of a line down to its baseline, as a share of the type's size.
const BASELINE: f32 = 0.364;

fn font(is_bold: bool) -> (FontRef<'static>, Location) {
    let font = FontRef::new(FILE).expect("the built-in font is valid");
    let location = font.axes().location([("wght", if is_bold { BOLD } else { REGULAR })]);
    (font, location)
}

pub(super) fn width(text: &str, size: f64, is_bold: bool) -> f64 {
    let (font, location) = font(is_bold);
    let metrics = font.glyph_metrics(Size::new(size as f32), &location);
    text.chars().filter_map(|letter| metrics.advance_width(font.charmap().map(letter)?)).sum::<f32>().into()
}

/// The outline of a line of text that starts at the origin, with its middle at that height.
pub(super) fn outline(text: &str, size: f64, is_bold: bool) -> Option<Path> {
    let ((font, location), size) = (font(is_bold), size as f32);
    let metrics = font.glyph_metrics(Size::new(size), &location);
    let mut pen = Pen { path: PathBuilder::new(), x: 0.0, baseline: BASELINE * size };
    for glyph in text.chars().filter_map(|letter| font.charmap().map(letter)) {
        font.outline_glyphs().get(glyph)?.draw(DrawSettings::unhinted(Size::new(size), &location), &mut pen).ok()?;
        pen.x += metrics.advance_width(glyph)?;
    }
    pen.path.finish()
}

/// A font's y goes up, and a picture's goes down.
struct Pen {
    path: PathBuilder,
    x: f32,
    baseline: f32,
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.path.move_to(self.x + x, self.baseline - y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.path.line_to(self.x + x, self.baseline - y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.path.quad_to(self.x + x1, self.baseline - y1, self.x + x, self.baseline - y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let (left, down) = (self.x, self.baseline);
        self.path.cubic_to(left + x1, down - y1, left + x2, down - y2, left + x, down - y);
    }

    fn close(&mut self) {
        self.path.close();
    }
}
