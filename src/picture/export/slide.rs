//! Lays a scene out as a slide: the board with its numbers, and a caption.

use std::io;

use kurbo::{Point, Rect, Vec2};

use crate::core::Size;
use crate::explain::Answer;
use crate::picture::grid::{Surround, side_to_fit};
use crate::picture::pixels::{Pixels, SCALE};
use crate::picture::stage::Setting;
use crate::picture::{Anchor, CellGrid, Lettering, Moment, Palette, Sketch, Stage, Trees, board, figures, typeface};

/// 1920×1080 pixels. Only a board with more cells than fit makes a picture larger.
pub(super) const SLIDE: Rect = Rect::new(0.0, 0.0, 960.0, 540.0);
const NARROWEST: f64 = 540.0;
const MARGIN: f64 = 14.0;
const CAPTION_HEIGHT: f64 = 62.0;
/// In pixels.
const SMALLEST_DETAILED_CELL: f64 = 20.0;
const MAX_SIDE_PIXELS: usize = 16_384;
const MAX_PIXELS: usize = 1 << 26;

pub(in crate::picture) struct Slide {
    pub(super) area: Rect,
    pub(in crate::picture) grid: CellGrid,
    caption: Rect,
}

impl Slide {
    pub(in crate::picture) fn new(size: Size, has_details: bool) -> io::Result<Self> {
        let usual = Rect::new(0.0, 0.0, SLIDE.x1, SLIDE.y1 - CAPTION_HEIGHT).inset(-MARGIN);
        let surround = Surround::new(usual, size, false);
        // Whole pixels keep tiny cells alike.
        let pixels = (side_to_fit(usual - surround.margins, size) * SCALE).floor().max(if has_details {
            SMALLEST_DETAILED_CELL
        } else {
            1.0
        });
        let cells = Size::new(size.rows * pixels as usize, size.cols * pixels as usize);
        if cells.rows.max(cells.cols) > MAX_SIDE_PIXELS || cells.cells() > MAX_PIXELS {
            let advice = if has_details { "; it needs fewer without an overlay" } else { "" };
            return Err(io::Error::other(format!(
                "the picture is too large: {} × {} pixels is past the limit of {MAX_SIDE_PIXELS} a side and {MAX_PIXELS} in all{advice}",
                cells.cols, cells.rows
            )));
        }
        let extent = Vec2::new(cells.cols as f64, cells.rows as f64) / SCALE;
        let outer = (extent + surround.margins.size().to_vec2() + Vec2::new(2.0, 2.0) * MARGIN).ceil();
        let area = Rect::new(0.0, 0.0, outer.x.max(NARROWEST), outer.y + CAPTION_HEIGHT);
        let left = ((area.x1 - outer.x) / 2.0).floor() + MARGIN + surround.margins.x0;
        let origin = Point::new(left, MARGIN + surround.margins.y0);
        let room = Rect::from_origin_size(origin, extent.to_size());
        let grid = CellGrid { size, origin, side: pixels / SCALE, room, surround, pixel: 1.0 / SCALE };
        Ok(Self { area, grid, caption: Rect { y0: outer.y, ..area } })
    }

    pub(super) fn paint(&self, moment: &Moment, caption: &Answer, palette: &Palette) -> io::Result<Pixels> {
        let mut pixels =
            Pixels::new(self.area, palette.canvas).ok_or_else(|| io::Error::other("the picture is too large"))?;
        pixels.paint(board::surround(&self.grid, moment, palette));
        pixels.paint(board::labels(&self.grid, &moment.scene, palette));
        if self.grid.has_shaped_cells() {
            pixels.paint(board::cells(&self.grid, moment, palette));
        } else {
            pixels.paint_tiny_cells(&self.grid, &moment.scene, palette);
        }
        pixels.paint(board::details(&self.grid, moment, palette));

        let mut words = Sketch::default();
        words.fill(self.caption, 0.0, palette.panel);
        let text = self.caption.inset(-MARGIN);
        let (headline, detail) =
            (Lettering::new(20.0, palette.text).bold(true), Lettering::new(13.0, palette.weak_text));
        for (line, style, y) in
            [(&caption.headline, headline, text.y0 + 7.0), (&caption.detail, detail, text.y0 + 30.0)]
        {
            let size = style.size.min(style.size * text.width() / typeface::width(line, style.size, style.is_bold));
            words.text(Point::new(text.center().x, y), line, Lettering { size, ..style });
        }
        pixels.paint(words);
        Ok(pixels)
    }
}

/// The union-find stage under its words, always on a whole slide.
pub(super) fn paint_stage(trees: &Trees, moment: &Moment, caption: &Answer, palette: &Palette) -> io::Result<Pixels> {
    const TYPE_SIZE: f64 = 15.0;
    let mut pixels = Pixels::new(SLIDE, palette.canvas).ok_or_else(|| io::Error::other("the picture is too large"))?;
    let inside = SLIDE.inset(-MARGIN);
    let mut text = inside;
    if !trees.is_side_by_side() {
        text.x1 -= figures::width(TYPE_SIZE) + MARGIN;
        pixels.paint(figures::draw(Rect { x0: text.x1 + MARGIN, ..inside }, trees, TYPE_SIZE, palette));
    }
    let mut words = Sketch::default();
    let below = paragraph(&mut words, text, &caption.headline, Lettering::new(25.0, palette.text).bold(true));
    paragraph(&mut words, Rect { y0: below, ..text }, &caption.detail, Lettering::new(TYPE_SIZE, palette.weak_text));
    pixels.paint(words);
    let area = Rect { y0: inside.y0 + 78.0, ..inside };
    let setting = Setting {
        area,
        type_size: TYPE_SIZE,
        is_far: true,
        pixel: 1.0 / SCALE,
        under_board: kurbo::Size::ZERO,
        is_board_whole: false,
    };
    pixels.paint(Stage::new(trees, setting).draw(moment, None, palette));
    Ok(pixels)
}

/// Wraps the text from the top of the area, and returns where it ends.
fn paragraph(sketch: &mut Sketch, area: Rect, text: &str, style: Lettering) -> f64 {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if typeface::width(&format!("{line} {word}"), style.size, style.is_bold) <= area.width() => {
                *line = format!("{line} {word}");
            }
            _ => lines.push(word.to_owned()),
        }
    }
    let height = 1.35 * style.size;
    for (index, line) in lines.iter().enumerate() {
        sketch.text(Point::new(area.x0, area.y0 + (index as f64 + 0.5) * height), line, style.anchored(Anchor::Left));
    }
    area.y0 + lines.len() as f64 * height
}
