//! The small signs that are drawn on cells.

use kurbo::{Point, Vec2};

use super::shapes::square_around;
use super::{Mark, Palette, Sketch};

pub(crate) fn draw(sketch: &mut Sketch, mark: Mark, center: Point, radius: f64, palette: &Palette) {
    let width = (radius * 0.36).max(1.5);
    let bar = |sketch: &mut Sketch, x: f64, y: f64, color| {
        sketch.line(center - Vec2::new(x, y) * radius, center + Vec2::new(x, y) * radius, width, color);
    };
    match mark {
        Mark::Birth => {
            bar(sketch, 1.0, 0.0, palette.green);
            bar(sketch, 0.0, 1.0, palette.green);
        }
        Mark::Death => bar(sketch, 1.0, 0.0, palette.dead),
        Mark::Counted => sketch.disc(center, radius * 0.5, palette.dead),
        Mark::Guessed => sketch.fill(square_around(center, 2.2 * radius), 0.35 * radius, palette.accent),
        Mark::Extra => {
            bar(sketch, 0.8, 0.8, palette.red);
            bar(sketch, 0.8, -0.8, palette.red);
        }
        // Red needs a dead cell's color behind it to show on a live one.
        Mark::Missing => {
            sketch.disc(center, radius + 0.6 * width, palette.dead);
            sketch.ring(center, radius, width, palette.red);
        }
    }
}
