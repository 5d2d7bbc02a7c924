//! A slider over the generations, or over the walkthrough's steps while that is shown.

use egui::{Align2, Key, Rect, Response, Sense, StrokeKind, Ui, WidgetInfo, pos2, vec2};

use super::request::Queue;
use super::theme;
use crate::document::{TimeCommand, Workspace};
use crate::explain::grouped;

pub(super) fn show(ui: &mut Ui, workspace: &Workspace, queue: &mut Queue) {
    let palette = theme::palette(ui);
    let scale = theme::scale(ui);
    let room = ui.max_rect();
    let (states, place) = workspace.screen().history().timeline();
    let (mut name, mut place, mut last, mut rail) = ("Timeline", place, states.len() - 1, room);
    if let Some(walkthrough) = workspace.mode().walkthrough() {
        (name, place, last) = ("Walkthrough", walkthrough.step(), walkthrough.last_step());
        // The count goes beside the slider, or over it where that would leave no slider.
        let (anchor, size) =
            if room.width() > 260.0 * scale { (Align2::RIGHT_CENTER, 13.5) } else { (Align2::CENTER_TOP, 12.5) };
        let text = format!("Step {} of {}", grouped(place), grouped(last));

        let place = anchor.pos_in_rect(&room.shrink(2.0));
        let taken = ui.painter().text(place, anchor, &text, theme::font(size * scale, true), palette.text.into());
        ui.interact(taken, ui.scope_id().with("step"), Sense::hover())
            .widget_info(|| WidgetInfo::labeled(egui::Role::Label, true, &text));
        rail = if anchor == Align2::CENTER_TOP {
            room.with_min_y(taken.bottom() - 4.0)
        } else {
            room.with_max_x(room.right() - count_width(ui, last))
        };
    }
    if let Some(wanted) = slider(ui, rail, name, place, last) {
        queue.push(TimeCommand::Seek(wanted));
    }
}

/// For "Step 3 of 310". It is as wide as the last step needs, so that the slider beside it keeps its length.
pub(super) fn count_width(ui: &Ui, last: usize) -> f32 {
    (70.0 + 19.0 * grouped(last).len() as f32) * theme::scale(ui)
}

/// Returns the place that the user wants, if that is another.
pub(super) fn slider(ui: &Ui, rail: Rect, name: &str, place: usize, last: usize) -> Option<usize> {
    let palette = theme::palette(ui);
    let radius = 7.5 * theme::scale(ui);
    let rail = Rect::from_center_size(rail.center(), vec2(rail.width() - 2.0 * radius, 4.0));
    let response =
        ui.interact(rail.expand2(vec2(radius, radius - 1.0)), ui.scope_id().with("slider"), Sense::click_and_drag());
    response.widget_info(|| WidgetInfo::slider(last > 0, place as f64, name));

    let knob = pos2(egui::lerp(rail.x_range(), place as f32 / last.max(1) as f32), rail.center().y);
    let color = if last > 0 { palette.accent } else { palette.line };
    ui.painter().rect_filled(rail, 2, palette.line);
    ui.painter().rect_filled(rail.with_max_x(knob.x), 2, color);
    ui.painter().circle(knob, radius - 1.5, palette.panel, (3.0, color));
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect, radius, (2.0, palette.text), StrokeKind::Outside);
    }
    Some(wanted_place(&response, rail, place, last)).filter(|&wanted| wanted != place)
}

/// How far along `span` the pointer is pressed, from 0 to 1.
pub(super) fn pointed_share(response: &Response, span: Rect) -> Option<f32> {
    let pointer =
        response.interact_pointer_pos().filter(|_| response.clicked() || response.is_pointer_button_down_on())?;
    Some(egui::remap_clamp(pointer.x, span.x_range(), 0.0..=1.0))
}

/// The place that is pointed at along `span`, or one place on with an arrow key.
fn wanted_place(response: &Response, span: Rect, place: usize, last: usize) -> usize {
    let mut wanted = pointed_share(response, span).map_or(place, |share| (share * last as f32).round() as usize);
    if response.has_focus() {
        let arrows = egui::EventFilter { horizontal_arrows: true, ..Default::default() };
        response.ctx.memory_mut(|memory| memory.set_focus_lock_filter(response.id, arrows));
        let [back, on] =
            [Key::ArrowLeft, Key::ArrowRight].map(|key| response.ctx.input(|input| input.num_presses(key)));
        wanted = (wanted + on).saturating_sub(back).min(last);
    }
    wanted
}
