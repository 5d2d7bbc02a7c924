//! The lesson's controls: back, the part, forward, and the way out.

use egui::{Rect, ScrollArea, Shape, Stroke, Ui, WidgetInfo, vec2};

use super::request::Queue;
use super::theme;
use super::widgets::{self, Icon};
use crate::document::{FileCommand, Lecture, LessonCommand, Workspace};
use crate::lesson::Place;

/// A longer title is cut short in the menu.
const MOST_CHARACTERS: usize = 48;
const MOST_CHARACTERS_OF_A_PART: usize = 12;

pub(super) fn controls(ui: &mut Ui, workspace: &Workspace, queue: &mut Queue) {
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            controls_from_the_right(ui, workspace, queue)
        });
    });
}

pub(super) fn controls_from_the_right(ui: &mut Ui, workspace: &Workspace, queue: &mut Queue) {
    let lecture = &workspace.lecture;
    ui.spacing_mut().item_spacing.x = 2.0;
    ui.spacing_mut().button_padding.x = 6.0;
    let end = ui.add(widgets::flat(widgets::small("End Lesson"), false));
    queue.on_click(end.on_hover_text("Back to the board that was open. Lesson goes on from here"), FileCommand::Return);
    forward_button(ui, workspace, queue);
    let part = if lecture.stop().part.is_empty() { "Stop" } else { &lecture.stop().part };
    let label = format!("{} {}     ", cut(part, MOST_CHARACTERS_OF_A_PART), count(lecture));
    let parts = ui.menu_button(widgets::bold(ui, label), |ui| contents(ui, lecture, queue));
    // The typeface has no small triangle, so the spaces above leave room to paint one.
    let (tip, scale) = (parts.response.rect.right_center(), theme::scale(ui));
    let corners = [(-18.0, -2.0), (-8.0, -2.0), (-13.0, 4.0)].map(|(x, y)| tip + vec2(x, y) * scale);
    ui.painter().add(Shape::convex_polygon(corners.into(), theme::palette(ui).weak_text, Stroke::NONE));
    parts.response.accessible_name(format!("Part: {part}")).on_hover_text("Jump to another part or stop");
    back_button(ui, queue);
}

/// From the right, for where there is no room for the other controls.
pub(super) fn arrows(ui: &mut Ui, workspace: &Workspace, queue: &mut Queue) {
    forward_button(ui, workspace, queue);
    ui.label(widgets::bold(ui, count(&workspace.lecture)));
    back_button(ui, queue);
}

/// "4/29"
fn count(lecture: &Lecture) -> String {
    format!("{}/{}", lecture.place().stop + 1, lecture.lesson().stops.len())
}

fn forward_button(ui: &mut Ui, workspace: &Workspace, queue: &mut Queue) {
    let Some(next) = workspace.next_place() else {
        ui.label(widgets::small("Done"));
        ui.add_space(6.0);
        return;
    };
    let label = match next.is_answered {
        _ if next == workspace.lecture.place() => "Back to the Lesson",
        true => "Show the Answer",
        false => "Next Question",
    };
    let button = widgets::icon_button(ui, Icon::Next, label).on_hover_text(format!("{label} (key: Page Down)"));
    queue.on_click(button, LessonCommand::Forward);
}

fn back_button(ui: &mut Ui, queue: &mut Queue) {
    let button = widgets::icon_button(ui, Icon::Previous, "Go Back").on_hover_text("Go back (key: Page Up)");
    queue.on_click(button, LessonCommand::Back);
}

fn cut(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or(text.to_owned(), |(end, _)| format!("{}…", text[..end].trim_end()))
}

/// Every part, and the stops of the current one.
fn contents(ui: &mut Ui, lecture: &Lecture, queue: &mut Queue) {
    let (stops, here) = (&lecture.lesson().stops, lecture.place().stop);
    let mut entries = Vec::new();
    for (index, stop) in stops.iter().enumerate() {
        if !stop.part.is_empty() && (index == 0 || stops[index - 1].part != stop.part) {
            entries.push((index, widgets::bold(ui, cut(&stop.part, MOST_CHARACTERS)), false));
        }
        if stop.part == lecture.stop().part {
            entries.push((
                index,
                format!("    {}. {}", index + 1, cut(&stop.wording.title, MOST_CHARACTERS)).into(),
                index == here,
            ));
        }
    }
    ui.set_min_width(320.0 * theme::scale(ui));
    let area = ScrollArea::vertical().max_height(0.75 * ui.ctx().content_rect().height());
    area.show_rows(ui, ui.spacing().interact_size.y, entries.len(), |ui, rows| {
        for (stop, text, is_here) in entries.drain(rows) {
            if ui.selectable_label(is_here, text).clicked() {
                queue.push(LessonCommand::GoTo(Place { stop, is_answered: false }));
                ui.close();
            }
        }
    });
}

/// A line along the foot of `bar` that grows with the lesson.
pub(super) fn progress(ui: &Ui, bar: Rect, lecture: &Lecture) {
    let (place, count) = (lecture.place(), lecture.lesson().stops.len());
    let share =
        (place.stop as f32 + if place.is_answered || !lecture.stop().has_answer() { 1.0 } else { 0.5 }) / count as f32;
    let line = bar.with_min_y(bar.bottom() - 3.0);
    ui.painter().rect_filled(line.with_max_x(egui::lerp(line.x_range(), share)), 0, theme::palette(ui).accent);
    let name = format!("Stop {} of {count}", place.stop + 1);
    ui.interact(line, ui.scope_id().with("lesson progress"), egui::Sense::hover())
        .widget_info(|| WidgetInfo::labeled(egui::Role::ProgressIndicator, true, &name));
}
