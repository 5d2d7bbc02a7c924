//! The bottom line, which is always there: playback, the timeline and the status.

use egui::{Align, DragValue, Frame, Label, Layout, Margin, Panel, Rect, RichText, TextStyle, Ui, UiBuilder};

use super::request::Queue;
use super::widgets::{self, Icon};
use super::{actions, theme, timeline};
use crate::document::{TOP_SPEED, TimeCommand, Workspace};
use crate::explain::{answers, grouped};

const HEIGHT: f32 = 40.0;
/// Room for the status of most boards, so that the timeline keeps its length as the numbers change.
const STATUS_WIDTH: f32 = 500.0;

/// The line itself, which is filled from the left.
pub(super) fn bar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    line(ui, "status", HEIGHT, contents);
}

/// A second, lower line above that.
pub(super) fn upper_bar(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    line(ui, "above the status", HEIGHT - 4.0, contents);
}

fn line(ui: &mut Ui, name: &'static str, height: f32, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().fill(theme::palette(ui).panel.into()).inner_margin(Margin::symmetric(8, 0));
    let panel = Panel::bottom(name).frame(frame).exact_size((height * theme::scale(ui)).round());
    panel.show(ui, |ui| ui.with_layout(Layout::left_to_right(Align::Center), contents));
}

pub(super) fn show(ui: &mut Ui, workspace: &Workspace, queue: &mut Queue) {
    let (palette, scale) = (theme::palette(ui), theme::scale(ui));
    bar(ui, |ui| {
        ui.scope(|ui| {
            ui.multiply_opacity(if workspace.topic().holds_answers_back() { 0.4 } else { 1.0 });
            playback(ui, workspace, queue);
        });
        let texts = [
            format!("Generation {}", grouped(workspace.state().generation)),
            format!("Population {}", grouped(workspace.state().population)),
            answers::size(workspace.board().size()),
        ];
        let font = theme::font(TextStyle::Small.resolve(ui.style()).size, true);
        let needed = ui.painter().layout_no_wrap(texts.concat(), font, palette.text.into()).size().x + 135.0 * scale;
        let rest = ui.available_rect_before_wrap();
        let split = (rest.right() - needed.max(STATUS_WIDTH * scale)).max(rest.left());
        if split - rest.left() > 40.0 {
            let line = Rect::from_x_y_ranges(rest.left() + 4.0..=split - 6.0, rest.y_range());
            timeline::show(&mut ui.new_child(UiBuilder::new().max_rect(line)), workspace, queue);
        }
        let right = UiBuilder::new().max_rect(rest.with_min_x(split)).layout(Layout::right_to_left(Align::Center));
        status(&mut ui.new_child(right), workspace, texts, queue);
    });
}

pub(super) fn playback(ui: &mut Ui, workspace: &Workspace, queue: &mut Queue) {
    ui.spacing_mut().item_spacing.x = 1.0;
    let play = if workspace.playback.is_playing() { (Icon::Pause, "Pause") } else { (Icon::Play, actions::PLAY.label) };
    for (action, (icon, label)) in [
        (&actions::FIRST, (Icon::Start, actions::FIRST.label)),
        (&actions::BACK, (Icon::Back, actions::BACK.label)),
        (&actions::PLAY, play),
        (&actions::FORWARD, (Icon::Step, actions::FORWARD.label)),
        (&actions::LAST, (Icon::End, actions::LAST.label)),
    ] {
        action.attach(widgets::icon_button(ui, icon, label), queue);
    }
    ui.add_space(4.0);
    ui.style_mut().drag_value_text_style = TextStyle::Small;
    ui.spacing_mut().button_padding.x = 4.0;
    let mut speed = workspace.playback.speed();
    let field = DragValue::new(&mut speed)
        .range(1.0..=TOP_SPEED)
        .custom_formatter(|speed, _| if speed < TOP_SPEED.into() { format!("{speed:.0}") } else { "Max".to_owned() })
        .custom_parser(|typed| match typed.trim() {
            word if word.eq_ignore_ascii_case("max") => Some(TOP_SPEED.into()),
            number => number.parse().ok(),
        })
        .suffix(if workspace.playback.speed() < TOP_SPEED { " / s" } else { "" });
    let response = ui.add_sized(egui::vec2(50.0, 24.0) * theme::scale(ui), field).accessible_name("Speed");
    if response
        .on_hover_text("Steps a second: drag or type (keys: [ and ]). Past 60 comes Max, which skips generations")
        .changed()
    {
        queue.push(TimeCommand::SetSpeed(speed));
    }
}

/// From the right.
fn status(ui: &mut Ui, workspace: &Workspace, [generation, population, size]: [String; 3], queue: &mut Queue) {
    ui.spacing_mut().item_spacing.x = 13.0 * theme::scale(ui);
    ui.spacing_mut().button_padding.x = 7.0;
    let edges = RichText::new(format!("Edges: {}", workspace.board().edges().name())).small();
    actions::SWITCH_EDGES.attach(ui.button(edges), queue);
    let font = theme::font(TextStyle::Small.resolve(ui.style()).size, true);
    for text in [widgets::small(size), widgets::small(population), RichText::new(generation).font(font)] {
        ui.add(Label::new(text).truncate());
    }
}
