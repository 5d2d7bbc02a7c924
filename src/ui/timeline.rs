//! Play, step and the speed, beside a timeline of generations or of the walkthrough's steps.

use egui::{Align, Button, DragValue, Frame, Layout, Margin, Panel, Response, Slider, Ui, vec2};
use egui_plot::{Line, Plot, VLine};

use super::actions;
use super::request::Queue;
use super::theme::Palette;
use crate::document::history::{BUDGET_BYTES, History};
use crate::document::{Command, Document, SPEEDS};

const PLOT_HEIGHT: f32 = 26.0;
const PLOT_POINTS: usize = 1_000;

pub(super) fn show(ui: &mut Ui, document: &Document, queue: &mut Queue) {
    let walkthrough = document.mode().walkthrough();
    if walkthrough.is_none() && !document.shows_timeline() {
        return;
    }
    let frame = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(10, 3));
    Panel::bottom("timeline").frame(frame).show(ui, |ui| {
        let height = if walkthrough.is_some() { 26.0 } else { PLOT_HEIGHT + 16.0 };
        ui.allocate_ui_with_layout(vec2(ui.available_width(), height), Layout::left_to_right(Align::Center), |ui| {
            controls(ui, document, queue);
            match walkthrough {
                Some(walkthrough) => {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        ui.add_sized(
                            [120.0, 20.0],
                            egui::Label::new(format!("Step {} of {}", walkthrough.step(), walkthrough.last_step())),
                        );
                        slider(ui, "Walkthrough", walkthrough.step(), walkthrough.last_step(), queue);
                    });
                }
                None => _ = ui.vertical(|ui| generations(ui, document.history(), queue)),
            }
        });
        if walkthrough.is_none() && document.history().has_dropped() {
            ui.small(format!(
                "The oldest boards were dropped to keep history within its budget of {} MiB. Reset still works.",
                BUDGET_BYTES >> 20
            ));
        }
    });
}

fn controls(ui: &mut Ui, document: &Document, queue: &mut Queue) {
    ui.spacing_mut().item_spacing.x = 4.0;
    actions::FIRST.button(ui, queue);
    actions::BACK.button(ui, queue);
    let play =
        Button::new(if document.is_playing() { "Pause" } else { actions::PLAY.label }).selected(document.is_playing());
    actions::PLAY.attach(ui.add_sized([60.0, 24.0], play), queue);
    actions::FORWARD.button(ui, queue);
    actions::LAST.button(ui, queue);
    let mut speed = document.speed();
    let field = DragValue::new(&mut speed).range(SPEEDS).max_decimals(0).suffix(" / s");
    if ui
        .add_sized([62.0, 24.0], field)
        .accessible_name("Speed")
        .on_hover_text("Steps a second: drag or type (keys: [ and ])")
        .changed()
    {
        queue.push(Command::SetSpeed(speed));
    }
    ui.add_space(6.0);
}

fn slider(ui: &mut Ui, name: &str, mut place: usize, last: usize, queue: &mut Queue) {
    ui.spacing_mut().slider_width = ui.available_width();
    ui.spacing_mut().slider_rail_height = 5.0;
    ui.visuals_mut().widgets.inactive.bg_fill = Palette::of(ui).border;
    let slider = Slider::new(&mut place, 0..=last.max(1))
        .show_value(false)
        .smart_aim(false)
        .handle_shape(egui::style::HandleShape::Circle);
    let response = ui.add_enabled(last > 0, slider).accessible_name(name);
    if response.changed() {
        queue.push(Command::Seek(place));
    } else if ui.input(|input| input.pointer.primary_pressed() && input.pointer.primary_released()) {
        // The slider misses a tap that begins and ends within one frame.
        seek_to_pointer(&response, last, queue);
    }
}

fn seek_to_pointer(response: &Response, last: usize, queue: &mut Queue) {
    if let Some(pointer) = response.ctx.pointer_interact_pos().filter(|_| response.contains_pointer()) {
        queue.push(Command::Seek(
            egui::remap_clamp(pointer.x, response.rect.x_range(), 0.0..=last as f32).round() as usize
        ));
    }
}

fn generations(ui: &mut Ui, history: &History, queue: &mut Queue) {
    let palette = Palette::of(ui);
    let (states, place) = history.timeline();
    let last = states.len() - 1;
    let peak = states.clone().map(|state| state.population).max().unwrap_or(0);
    // An odd stride keeps both phases of a blinker in the plot.
    let points: Vec<[f64; 2]> = states
        .enumerate()
        .step_by((last / PLOT_POINTS) | 1)
        .map(|(index, state)| [index as f64, state.population as f64])
        .collect();
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = 14.0;
    let plot = Plot::new("population")
        .height(PLOT_HEIGHT)
        .min_size(vec2(0.0, 0.0))
        .show_axes(false)
        .show_grid(false)
        .show_background(false)
        .show_x(false)
        .show_y(false)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false);
    // The margin lines the plot up with the travel of the slider's handle.
    Frame::new().inner_margin(Margin::symmetric(7, 0)).show(ui, |ui| {
        let shown = plot.show(ui, |plot| {
            plot.set_plot_bounds(egui_plot::PlotBounds::from_min_max(
                [0.0, 0.0],
                [last.max(1) as f64, peak.max(1) as f64 * 1.1],
            ));
            plot.line(Line::new("population", points).color(palette.accent).width(1.5).fill(0.0).fill_alpha(0.15));
            plot.vline(VLine::new("now", place as f64).color(palette.text));
        });
        let response = shown
            .response
            .accessible_name("Population plot")
            .on_hover_text(format!("The population over time; its peak is {peak}"));
        if response.clicked() || response.drag_delta() != egui::Vec2::ZERO {
            seek_to_pointer(&response, last, queue);
        }
    });
    slider(ui, "Timeline", place, last, queue);
}
