//! The lesson's controls: back, the part, forward, and the way out.

use egui::{Rect, Shape, Stroke, Ui, WidgetInfo, vec2};

use super::request::Queue;
use super::theme;
use super::widgets::{self, Icon};
use crate::builtin::Place;
use crate::builtin::lesson::{PARTS, stop_count};
use crate::document::{Document, FileCommand, LessonCommand};

/// Whether the lesson is being presented. Then the window shows only what the class needs.
pub(super) fn is_lecturing(ui: &Ui, document: &Document) -> bool {
    theme::is_presenting(ui) && document.screen().topic().lesson().is_some()
}

pub(super) fn controls(ui: &mut Ui, place: Place, queue: &mut Queue) {
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            controls_from_the_right(ui, place, queue)
        });
    });
}

pub(super) fn controls_from_the_right(ui: &mut Ui, place: Place, queue: &mut Queue) {
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 6.0;
    let end = ui.add(widgets::flat(widgets::small("End Lesson"), false));
    queue.on_click(end.on_hover_text("Back to the board that was open"), FileCommand::Return);
    let forward = if place.is_answered { "Next Question" } else { "Show the Answer" };
    let button = widgets::icon_button(ui, Icon::Next, forward).on_hover_text(format!("{forward} (key: Page Down)"));
    queue.on_click(button, LessonCommand::Forward);
    let (current, _) = place.part_and_stop();
    let parts = ui.menu_button(
        widgets::bold(ui, format!("{} {}/{}     ", current.title, place.stop + 1, stop_count())),
        |ui| {
            for (index, part) in PARTS.iter().enumerate() {
                if ui.selectable_label(std::ptr::eq(part, current), format!("{}. {}", index + 1, part.title)).clicked()
                {
                    queue.push(LessonCommand::GoTo(Place::start_of_part(index)));
                    ui.close();
                }
            }
        },
    );
    // The typeface has no small triangle, so the spaces above leave room to paint one.
    let (tip, scale) = (parts.response.rect.right_center(), theme::scale(ui));
    let corners = [(-18.0, -2.0), (-8.0, -2.0), (-13.0, 4.0)].map(|(x, y)| tip + vec2(x, y) * scale);
    ui.painter().add(Shape::convex_polygon(corners.into(), theme::palette(ui).weak_text, Stroke::NONE));
    parts.response.accessible_name(format!("Part: {}", current.title)).on_hover_text("Jump to another part");
    let button = widgets::icon_button(ui, Icon::Previous, "Go Back").on_hover_text("Go back (key: Page Up)");
    queue.on_click(button, LessonCommand::Back);
}

/// A line along the foot of `bar` that grows with the lesson.
pub(super) fn progress(ui: &Ui, bar: Rect, place: Place) {
    let share = (place.stop as f32 + if place.is_answered { 1.0 } else { 0.5 }) / stop_count() as f32;
    let line = bar.with_min_y(bar.bottom() - 3.0);
    ui.painter().rect_filled(line.with_max_x(egui::lerp(line.x_range(), share)), 0, theme::palette(ui).accent);
    let name = format!("Stop {} of {}", place.stop + 1, stop_count());
    ui.interact(line, ui.scope_id().with("lesson progress"), egui::Sense::hover())
        .widget_info(|| WidgetInfo::labeled(egui::Role::ProgressIndicator, true, &name));
}
