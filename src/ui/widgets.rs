//! The few controls and kinds of text that the window is made of.

use egui::text::LayoutJob;
use egui::{
    Align, Button, Frame, Id, Label, Margin, Panel, Response, RichText, Role, Sense, StrokeKind, TextStyle, Ui, Vec2,
    WidgetInfo, accesskit, vec2,
};
use kurbo::{Point, Rect};

use super::paint::{area_of, paint, picture};
use super::theme::{self, RADIUS};
use crate::core::Board;
use crate::picture::board::thumbnail;
use crate::picture::{Color, Fill, Mark, Sketch, marks};

pub(super) fn bold(ui: &Ui, text: impl Into<String>) -> RichText {
    RichText::new(text).font(theme::font(TextStyle::Body.resolve(ui.style()).size, true))
}

pub(super) fn small(text: impl Into<String>) -> RichText {
    RichText::new(text).small().weak()
}

/// Text that a screen reader announces whenever it changes.
pub(super) fn announced(ui: &mut Ui, text: RichText, urgency: accesskit::Live) -> Response {
    let response = ui.add(Label::new(text).wrap());
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(urgency));
    response
}

/// The one button of a panel that most people want.
pub(super) fn primary(ui: &Ui, label: &str) -> Button<'static> {
    let palette = theme::palette(ui);
    Button::new(bold(ui, label).color(palette.on_accent))
        .fill(palette.accent)
        .min_size(vec2(0.0, 32.0 * theme::scale(ui)))
}

pub(super) fn secondary(ui: &Ui, label: &str) -> Button<'static> {
    let line = theme::palette(ui).line;
    Button::new(bold(ui, label)).stroke((1.0, line)).min_size(vec2(0.0, 32.0 * theme::scale(ui)))
}

/// For what few people want.
pub(super) fn link(ui: &Ui, label: &str) -> Button<'static> {
    flat(RichText::new(label).small().color(theme::palette(ui).accent), false)
}

/// A button that is only its text until it is pointed at or switched on.
pub(super) fn flat(text: impl Into<RichText>, is_on: bool) -> Button<'static> {
    Button::new(text.into()).frame_when_inactive(is_on).selected(is_on)
}

/// Paints a button's background, and the ring that shows the keyboard's focus. Returns the color for what is on it.
fn plate(ui: &Ui, response: &Response, fill: Color, radius: f32) -> Color {
    let palette = theme::palette(ui);
    let shade = if response.hovered() { theme::hovered(fill, &palette) } else { fill };
    ui.painter().rect_filled(response.rect, radius, shade);
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect.expand(1.0), radius + 1.0, (2.0, palette.text), StrokeKind::Outside);
    }
    if fill == palette.accent { palette.on_accent } else { palette.text }
}

/// A row of places, of which one is the current one. Returns a response for each.
pub(super) fn tabs(ui: &mut Ui, room: egui::Rect, places: &[(&str, bool)]) -> Vec<Response> {
    let palette = theme::palette(ui);
    ui.painter().rect_filled(room.expand(2.0), RADIUS + 2, palette.control);
    let widths: Vec<f32> = places.iter().map(|(label, _)| tile_label_width(ui, label)).collect();
    let spare = (room.width() - widths.iter().sum::<f32>()) / places.len() as f32;
    let (mut left, mut responses) = (room.left(), Vec::new());
    for (&(label, is_here), width) in places.iter().zip(widths) {
        let rect = room.with_min_x(left).with_max_x(left + width + spare);
        left = rect.right();
        let text =
            RichText::new(label).font(tile_font(ui)).color(if is_here { palette.accent } else { palette.weak_text });
        let button =
            Button::new(text).selected(is_here).frame_when_inactive(is_here).wrap_mode(egui::TextWrapMode::Extend);
        responses.push(
            ui.place(rect, if is_here { button.fill(palette.panel).stroke((1.0, palette.line)) } else { button }),
        );
    }
    responses
}

fn tile_font(ui: &Ui) -> egui::FontId {
    theme::font(14.0 * theme::scale(ui), true)
}

pub(super) fn tile_label_width(ui: &Ui, label: &str) -> f32 {
    ui.painter().layout_no_wrap(label.to_owned(), tile_font(ui), egui::Color32::PLACEHOLDER).size().x
}

/// One of the six.
pub(super) fn tile(ui: &mut Ui, size: Vec2, label: &str, is_lit: bool) -> Response {
    let (palette, (rect, response)) = (theme::palette(ui), ui.allocate_exact_size(size, Sense::click()));
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_lit, label));
    let ink = plate(ui, &response, if is_lit { palette.accent } else { palette.control }, RADIUS.into());
    let font = tile_font(ui);
    let text = ui.painter().layout_job(LayoutJob {
        halign: Align::Center,
        ..LayoutJob::simple(label.to_owned(), font, ink.into(), size.x - 6.0)
    });
    ui.painter().galley(rect.center() - vec2(0.0, text.size().y / 2.0), text, ink.into());
    response
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Icon {
    Start,
    Back,
    Play,
    Pause,
    Step,
    End,
    Previous,
    Next,
}

pub(super) fn icon_button(ui: &mut Ui, icon: Icon, label: &str) -> Response {
    let palette = theme::palette(ui);
    let scale = theme::scale(ui);
    let is_main = matches!(icon, Icon::Play | Icon::Pause);
    let (rect, response) =
        ui.allocate_exact_size(Vec2::splat(if is_main { 30.0 } else { 26.0 } * scale), Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, label));
    let ink = plate(ui, &response, if is_main { palette.accent } else { palette.panel }, rect.width() / 2.0);
    let ink = match icon {
        Icon::Play | Icon::Pause => ink,
        Icon::Previous | Icon::Next => palette.accent,
        Icon::Start | Icon::Back | Icon::Step | Icon::End => palette.weak_text,
    };

    // Icons are drawn pointing right, on a square from -1 to 1.
    let (center, unit) = (area_of(rect).center(), 6.5 * f64::from(scale));
    let way = if matches!(icon, Icon::Start | Icon::Back | Icon::Previous) { -1.0 } else { 1.0 };
    let at = |x: f64, y: f64| Point::new(center.x + way * x * unit, center.y + y * unit);
    let (triangles, bars): (&[(f64, f64)], &[f64]) = match icon {
        Icon::Play => (&[(-0.65, 1.1)], &[]),
        Icon::Previous | Icon::Next => (&[(-0.6, 0.9)], &[]),
        Icon::Pause => (&[], &[-0.45, 0.45]),
        Icon::Back | Icon::Step => (&[(-0.85, 0.5)], &[0.7]),
        Icon::Start | Icon::End => (&[(-1.2, -0.1), (-0.2, 0.9)], &[1.05]),
    };
    let mut sketch = Sketch::default();
    for &(back, tip) in triangles {
        sketch.triangle([at(back, -0.95), at(tip, 0.0), at(back, 0.95)], ink);
    }
    for &x in bars {
        let half = if is_main { 0.26 } else { 0.17 };
        sketch.fill(Rect::from_points(at(x - half, -0.9), at(x + half, 0.9)), 1.0, ink);
    }
    paint(ui.painter(), sketch);
    response
}

pub(super) fn checkbox(ui: &mut Ui, label: &str, is_on: bool) -> Response {
    let palette = theme::palette(ui);
    ui.scope(|ui| {
        ui.spacing_mut().icon_spacing = 5.0;
        let widgets = &mut ui.visuals_mut().widgets;
        for widget in [&mut widgets.inactive, &mut widgets.hovered, &mut widgets.active] {
            widget.bg_fill = if is_on { palette.accent } else { palette.panel }.into();
            widget.fg_stroke = (2.0, palette.on_accent).into();
            widget.corner_radius = 4.into();
        }
        widgets.inactive.bg_stroke = (1.0, if is_on { palette.accent } else { palette.wall }).into();
        widgets.hovered.bg_stroke = (1.0, palette.accent).into();
        widgets.active.bg_stroke = (2.0, palette.text).into();
        ui.checkbox(&mut { is_on }, RichText::new(label).small().color(palette.text))
    })
    .inner
}

/// A block on a background of its own.
pub(super) fn card<T>(ui: &mut Ui, fill: Color, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let scale = theme::scale(ui);
    let frame =
        Frame::new().fill(fill.into()).corner_radius(RADIUS).inner_margin(Margin::from(vec2(10.0, 6.0) * scale));
    let shown = frame.show(ui, |ui| {
        ui.take_available_width();
        contents(ui)
    });
    shown.inner
}

/// A sample cell with a mark, and what that means.
pub(super) fn legend(ui: &mut Ui, fill: Fill, mark: impl Into<Option<Mark>>, meaning: &str) {
    let palette = theme::palette(ui);
    ui.horizontal(|ui| {
        picture(ui, Vec2::splat(22.0 * theme::scale(ui)), "", |area| {
            let mut sketch = Sketch::default();
            sketch.fill(area, 4.0, palette.line);
            sketch.fill(area.inset(-1.0), 3.0, fill.color(&palette));
            if let Some(mark) = mark.into() {
                marks::draw(&mut sketch, mark, area.center(), 0.27 * area.width(), &palette);
            }
            sketch
        });
        ui.label(small(meaning));
    });
}

/// In a row, each with its name under it.
pub(super) fn small_boards(ui: &mut Ui, boards: &[(&str, &Board)], side: f32) {
    let (palette, side) = (theme::palette(ui), side * theme::scale(ui));
    ui.horizontal(|ui| {
        for &(name, board) in boards {
            ui.allocate_ui_with_layout(vec2(side, side + 20.0), egui::Layout::top_down(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                picture(ui, Vec2::splat(side), "", |area| {
                    thumbnail(area.inset(-2.0), board, 18.0, Some(&palette), palette.alive)
                });
                ui.label(small(name));
            });
        }
    });
}

pub(super) fn wrong_cells_legend(ui: &mut Ui) {
    ui.horizontal(|ui| {
        legend(ui, Fill::Alive, Mark::Missing, "should be alive");
        legend(ui, Fill::Dead, Mark::Extra, "should be dead");
    });
}

/// Takes as much from the bottom of the space as its contents need.
pub(super) fn at_foot(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin { top: 4, ..Margin::ZERO });
    let shown = Panel::bottom(name).frame(frame).show_separator_line(false).show(ui, contents).response;
    // A panel starts from the height that it had last. A frame in which that was wrong must not be seen.
    let height = shown.rect.height().round();
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(Id::unique(name), 0.0), height)) != height {
        ui.ctx().request_discard("the foot of the column changed its height");
    }
}

/// A bar, and the Cancel button that is returned.
pub(super) fn progress(ui: &mut Ui, share: f32) -> Response {
    let row = ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            let cancel = ui.button("Cancel");
            ui.add(egui::ProgressBar::new(share).desired_height(6.0).fill(theme::palette(ui).accent.into()));
            cancel
        })
    });
    row.inner.inner
}
