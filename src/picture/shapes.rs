//! The few kinds of shape that every picture is made of.

use kurbo::{Point, Rect};

use super::Color;

#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Shape {
    Box { area: Rect, radius: f64, fill: Color },
    // The line lies inside the area.
    Frame { area: Rect, radius: f64, width: f64, color: Color },
    Line { points: Vec<Point>, width: f64, color: Color },
    Triangle { corners: [Point; 3], fill: Color },
    // One line, whose middle is as high as `at`.
    Text { at: Point, text: String, style: Lettering },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Anchor {
    Left,
    Center,
    Right,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Lettering {
    pub(crate) size: f64,
    pub(crate) color: Color,
    pub(crate) is_bold: bool,
    pub(crate) anchor: Anchor,
}

impl Lettering {
    pub(crate) fn new(size: f64, color: Color) -> Self {
        // Whole sizes keep the window from making a new set of letters for every frame of a zoom.
        Self { size: size.floor(), color, is_bold: false, anchor: Anchor::Center }
    }

    pub(crate) fn bold(self, is_bold: bool) -> Self {
        Self { is_bold, ..self }
    }

    pub(crate) fn anchored(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }
}

/// How wide a digit is at most, as a share of the type's size.
pub(crate) const DIGIT_WIDTH: f64 = 0.64;
/// Smaller type cannot be read, and is left out.
pub(crate) const SMALLEST_TYPE: f64 = 8.0;

pub(crate) fn digit_count(number: usize) -> f64 {
    f64::from(number.checked_ilog10().unwrap_or(0) + 1)
}

pub(crate) fn square_around(center: Point, side: f64) -> Rect {
    Rect::from_center_size(center, (side, side))
}

/// Shapes in the order in which they are painted.
#[derive(Debug, Default)]
pub(crate) struct Sketch(pub(crate) Vec<Shape>);

impl Sketch {
    pub(crate) fn fill(&mut self, area: Rect, radius: f64, fill: Color) {
        self.0.push(Shape::Box { area, radius, fill });
    }

    pub(crate) fn frame(&mut self, area: Rect, radius: f64, width: f64, color: Color) {
        self.0.push(Shape::Frame { area, radius, width, color });
    }

    pub(crate) fn disc(&mut self, center: Point, radius: f64, fill: Color) {
        self.fill(square_around(center, 2.0 * radius), radius, fill);
    }

    pub(crate) fn ring(&mut self, center: Point, radius: f64, width: f64, color: Color) {
        self.frame(square_around(center, 2.0 * radius), radius, width, color);
    }

    pub(crate) fn line(&mut self, from: Point, to: Point, width: f64, color: Color) {
        self.0.push(Shape::Line { points: vec![from, to], width, color });
    }

    pub(crate) fn triangle(&mut self, corners: [Point; 3], fill: Color) {
        self.0.push(Shape::Triangle { corners, fill });
    }

    pub(crate) fn text(&mut self, at: Point, text: impl ToString, style: Lettering) {
        if style.size >= SMALLEST_TYPE {
            self.0.push(Shape::Text { at, text: text.to_string(), style });
        }
    }
}
