//! This step's state: the variables, any other grid or forest that they are building, and what they have printed.

use egui::text::LayoutJob;
use egui::{Align2, FontId, Rect, Role, ScrollArea, Sense, Ui, UiBuilder, WidgetInfo, vec2};

use super::boards::{self, Textures};
use crate::core::Board;
use crate::document::{CodeCommand, Origin, VariableView, WatchCommand, Watched};
use crate::picture::forest;
use crate::ui::paint::{area_of, paint};
use crate::ui::request::Queue;
use crate::ui::{theme, widgets};

/// `board_above` is the board of a method's page. Where theirs is another at this step, it is shown here.
pub(super) fn show(
    ui: &mut Ui,
    watched: &Watched,
    board_above: Option<&Board>,
    textures: &mut Textures,
    queue: &mut Queue,
) {
    let (left, right) = ui.available_rect_before_wrap().split_left_right_at_fraction(0.54);
    variables(&mut ui.new_child(UiBuilder::new().max_rect(left.with_max_x(left.right() - 8.0))), watched, queue);
    let ui = &mut ui.new_child(UiBuilder::new().max_rect(right));
    ui.spacing_mut().item_spacing.y = 3.0;
    let view = &watched.view;
    let has_printed = !watched.recording.printed.is_empty();
    let picture_height = if has_printed { 0.55 } else { 1.0 } * ui.available_height() - 24.0 * theme::scale(ui);
    let room_under = |ui: &mut Ui, title: &str| {
        heading(ui, title);
        ui.allocate_exact_size(vec2(ui.available_width(), picture_height.max(20.0)), Sense::hover()).0
    };
    if board_above.is_some_and(|above| *above != view.board.board) {
        let room = room_under(ui, "Your board now");
        boards::their_board(ui, room, watched, None, textures, queue);
    } else if let Some(trees) = &view.forest {
        let room = room_under(ui, "Your forest");
        let forest = forest::draw(area_of(room), trees, (12.0 * theme::scale(ui)).into(), &theme::palette(ui));
        paint(&ui.painter().with_clip_rect(room), forest);
    } else if watched.recording.has_second_grid {
        let room = room_under(ui, "Your new grid");
        boards::new_grid(ui, room, watched, textures, queue);
    }
    if ui.available_height() > 40.0 {
        printed(ui, watched, queue);
    }
}

fn heading(ui: &mut Ui, title: &str) {
    ui.add(egui::Label::new(widgets::bold(ui, title).size(14.0 * theme::scale(ui))).truncate());
}

fn variables(ui: &mut Ui, Watched { view, .. }: &Watched, queue: &mut Queue) {
    ui.spacing_mut().item_spacing.y = 1.0;
    heading(ui, "Variables");
    ScrollArea::vertical().id_salt("variables").min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
        ui.add(egui::Label::new(widgets::small(format!("In {}", view.method))).truncate());
        // The latest is most often the one that this line is about.
        for variable in view.locals.iter().rev() {
            row(ui, variable, queue);
        }
        if !view.fields.is_empty() {
            ui.label(widgets::small("Fields"));
        }
        for variable in &view.fields {
            row(ui, variable, queue);
        }
    });
}

fn row(ui: &mut Ui, variable: &VariableView, queue: &mut Queue) {
    let (palette, scale) = (theme::palette(ui), theme::scale(ui));
    let font = FontId::monospace(theme::code_size(ui));
    let ink = if variable.has_changed { palette.accent } else { palette.text };
    let name = ui.painter().layout_no_wrap(variable.name.clone(), font.clone(), palette.text.into());
    let room = (ui.available_width() - name.size().x - 24.0).max(60.0);
    let mut value = LayoutJob::simple(variable.value.clone(), font, ink.into(), room);
    value.wrap.max_rows = 3;
    let value = ui.painter().layout_job(value);
    let (rect, label) =
        ui.allocate_exact_size(vec2(ui.available_width(), value.size().y + 6.0 * scale), Sense::hover());
    label.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{} = {}", variable.name, variable.value)));
    let is_pointed_at = variable.origin.is_some_and(|origin| where_from(ui, rect, &variable.name, origin, queue));
    if variable.has_changed || is_pointed_at {
        ui.painter().rect_filled(
            rect,
            5,
            palette.panel.toward(palette.accent, if is_pointed_at { 0.22 } else { 0.12 }),
        );
    }
    let inside = rect.shrink2(vec2(5.0, 3.0 * scale));
    let free = Rect::from_x_y_ranges(
        inside.left() + name.size().x + 8.0..=inside.right() - value.size().x - 6.0,
        inside.y_range(),
    );
    ui.painter().galley(inside.left_top(), name, palette.text.into());
    ui.painter().galley(Align2::RIGHT_TOP.anchor_size(inside.right_top(), value.size()).min, value, ink.into());
    if let Some(Origin { line, .. }) = variable.origin.filter(|_| variable.has_changed || is_pointed_at) {
        let layout = |text| ui.painter().layout_no_wrap(text, theme::font(12.0 * scale, false), palette.accent.into());
        let texts = [format!("Where From: line {line}"), format!("from line {line}")].map(layout);
        if let Some(text) = texts.into_iter().find(|text| text.size().x <= free.width()) {
            ui.painter().galley(free.left_top() + vec2(0.0, 1.0), text, palette.accent.into());
        }
    }
}

/// Makes a value lead to the step that made it. Tells whether it is pointed at.
pub(super) fn where_from(ui: &Ui, rect: Rect, what: &str, origin: Origin, queue: &mut Queue) -> bool {
    let response = ui.interact(
        rect,
        ui.scope_id().with(("where from", what, rect.left() as i32, rect.top() as i32)),
        Sense::click(),
    );
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, "Where From"));
    let tip = format!("Line {} made the value of {what}. Click to go back to that step", origin.line);
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_description(tip.clone()));
    let is_pointed_at = response.hovered() || response.has_focus();
    let response = response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(tip);
    queue.on_click(response, CodeCommand::Watch(WatchCommand::ToOrigin(origin.step, what.to_owned())));
    is_pointed_at
}

/// As far as this step.
fn printed(ui: &mut Ui, watched: &Watched, queue: &mut Queue) {
    let palette = theme::palette(ui);
    heading(ui, "Printed");
    let (lines, size) = (&watched.recording.printed[..watched.view.printed], 0.94 * theme::code_size(ui));
    widgets::card(ui, palette.control, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if lines.is_empty() {
            let is_coming = !watched.recording.printed.is_empty();
            ui.label(widgets::small(if is_coming { "Nothing up to this step." } else { "Nothing in this run." }));
            return;
        }
        let area = ScrollArea::vertical().id_salt("printed").stick_to_bottom(true).min_scrolled_height(0.0);
        let height = (1.3 * size).round();
        area.auto_shrink(false).show_rows(ui, height, lines.len(), |ui, visible| {
            for line in &lines[visible] {
                let (rect, row) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click());
                row.widget_info(|| WidgetInfo::labeled(Role::Button, true, &line.text));
                let ink = if row.hovered() || row.has_focus() { palette.accent } else { palette.text };
                ui.painter().text(
                    rect.left_center(),
                    Align2::LEFT_CENTER,
                    &line.text,
                    FontId::monospace(size),
                    ink.into(),
                );
                if let Some(step) = line.step {
                    queue.on_click(row.on_hover_text(&line.text), CodeCommand::Watch(WatchCommand::ToStep(step)));
                }
            }
        });
    });
}
