//! Paints a picture's shapes in the window.

use egui::{Align2, Mesh, Painter, Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo};

use super::theme;
use crate::picture::{Anchor, Shape, Sketch};

pub(super) fn to_screen(point: kurbo::Point) -> Pos2 {
    Pos2::new(point.x as f32, point.y as f32)
}

pub(super) fn from_screen(point: Pos2) -> kurbo::Point {
    kurbo::Point::new(point.x.into(), point.y.into())
}

pub(super) fn rect_of(area: kurbo::Rect) -> Rect {
    Rect::from_min_max(to_screen(area.origin()), to_screen((area.x1, area.y1).into()))
}

pub(super) fn area_of(rect: Rect) -> kurbo::Rect {
    kurbo::Rect::from_points(from_screen(rect.min), from_screen(rect.max))
}

pub(super) fn paint(painter: &Painter, sketch: Sketch) {
    // Thousands of plain squares are far cheaper as one mesh.
    let mut squares = Mesh::default();
    for shape in sketch.0 {
        if !matches!(shape, Shape::Box { radius: 0.0, .. }) && !squares.is_empty() {
            painter.add(std::mem::take(&mut squares));
        }
        match shape {
            Shape::Box { area, radius: 0.0, fill } => squares.add_colored_rect(rect_of(area), fill.into()),
            Shape::Box { area, radius, fill } if 2.0 * radius >= area.width().max(area.height()) - 0.01 => {
                painter.circle_filled(to_screen(area.center()), radius as f32, fill);
            }
            Shape::Box { area, radius, fill } => {
                painter.rect_filled(rect_of(area), radius as f32, fill);
            }
            Shape::Frame { area, radius, width, color } => {
                painter.rect_stroke(rect_of(area), radius as f32, Stroke::new(width as f32, color), StrokeKind::Inside);
            }
            Shape::Line { points, width, color } => {
                painter.line(points.into_iter().map(to_screen).collect(), Stroke::new(width as f32, color));
            }
            Shape::Triangle { corners, fill } => {
                painter.add(egui::Shape::convex_polygon(corners.map(to_screen).into(), fill, Stroke::NONE));
            }
            Shape::Text { at, text, style } => {
                let anchor = match style.anchor {
                    Anchor::Left => Align2::LEFT_CENTER,
                    Anchor::Center => Align2::CENTER_CENTER,
                    Anchor::Right => Align2::RIGHT_CENTER,
                };
                let font = theme::font(style.size as f32, style.is_bold);
                painter.text(to_screen(at), anchor, text, font, style.color.into());
            }
        }
    }
    if !squares.is_empty() {
        painter.add(squares);
    }
}

/// A widget that shows a sketch. A screen reader gets `name`, unless that is empty.
pub(super) fn picture(ui: &mut Ui, size: Vec2, name: &str, draw: impl FnOnce(kurbo::Rect) -> Sketch) -> Response {
    let (rect, response) = ui.allocate_exact_size(size, Sense::hover());
    if !name.is_empty() {
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
    }
    paint(ui.painter(), draw(area_of(rect)));
    response
}
