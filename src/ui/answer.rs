//! The answer line, a long job's progress, and any warning or error.

use std::time::Duration;

use egui::{Align, Frame, Label, Layout, Margin, Panel, ProgressBar, RichText, Stroke, Ui, accesskit};

use super::request::Queue;
use super::theme::Palette;
use crate::document::{Command, Document, Notice};
use crate::explain::Answer;

/// Fixed, so that the board never moves when an answer comes.
const HEIGHT: f32 = 64.0;
/// Quicker work would only make the bar flicker.
const SECONDS_BEFORE_PROGRESS: f64 = 0.15;

pub(super) fn show(ui: &mut Ui, document: &Document, is_picking: bool, queue: &mut Queue) {
    let frame = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(10, 0));
    Panel::top("answer").frame(frame).exact_size(HEIGHT).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let job = document.visible_job();
        if job.is_some() {
            ui.request_repaint_after(Duration::from_millis(100));
        }
        let answer = if is_picking {
            Answer { headline: "Choose a file in the picker.".to_owned(), detail: String::new() }
        } else {
            document.answer()
        };
        match job.filter(|job| seconds_since_first_seen(ui, job.number) > SECONDS_BEFORE_PROGRESS) {
            // A question asked in the meantime is answered beside the bar.
            Some(job) => {
                ui.add_space(4.0);
                ui.vertical_centered(|ui| fitted(ui, &answer.headline, 19.0));
                progress(ui, job.caption(), job.share(), queue);
            }
            None => {
                ui.add_space(if answer.detail.is_empty() { 18.0 } else { 8.0 });
                ui.vertical_centered(|ui| {
                    fitted(ui, &answer.headline, 23.0);
                    if !answer.detail.is_empty() {
                        fitted(ui, &answer.detail, 16.0);
                    }
                });
            }
        }
    });
    if let Some(notice) = document.notice() {
        show_notice(ui, notice, queue);
    }
}

fn seconds_since_first_seen(ui: &Ui, job: u64) -> f64 {
    let now = ui.input(|input| input.time);
    ui.data_mut(|data| {
        let seen = data.get_temp_mut_or(egui::Id::unique("job first seen"), (job, now));
        if seen.0 != job {
            *seen = (job, now);
        }
        now - seen.1
    })
}

/// One line that a screen reader announces, in smaller type if it would not fit.
fn fitted(ui: &mut Ui, text: &str, size: f32) {
    let width = ui
        .painter()
        .layout_no_wrap(text.to_owned(), egui::FontId::proportional(size), egui::Color32::PLACEHOLDER)
        .size()
        .x;
    let size = (size * (0.98 * ui.available_width() / width).min(1.0)).floor().max(12.0);
    let response = ui.add(Label::new(RichText::new(text).size(size)).truncate());
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(accesskit::Live::Polite));
}

fn progress(ui: &mut Ui, caption: String, share: f32, queue: &mut Queue) {
    ui.horizontal(|ui| {
        let width = ui.available_width().min(640.0);
        ui.add_space((ui.available_width() - width) / 2.0);
        ui.add(ProgressBar::new(share).desired_width(width - 80.0).text(caption).corner_radius(4));
        if ui.button("Cancel").on_hover_text("Stop, and keep the board as it was (key: Esc)").clicked() {
            queue.push(Command::CancelJobs);
        }
    });
}

fn show_notice(ui: &mut Ui, notice: &Notice, queue: &mut Queue) {
    let palette = Palette::of(ui);
    let (color, text) = match notice {
        Notice::Warning(text) => (palette.amber, format!("Warning: {text}")),
        Notice::Error(text) => (palette.red, text.clone()),
    };
    let frame = Frame::new()
        .fill(palette.panel.lerp_to_gamma(color, 0.14))
        .stroke(Stroke::new(1.0, color))
        .inner_margin(Margin::symmetric(10, 6));
    Panel::top("notice").frame(frame).show_separator_line(false).show(ui, |ui| {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            if ui.button("Dismiss").on_hover_text("Hide this message (key: Esc)").clicked() {
                queue.push(Command::DismissNotice);
            }
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                ui.add_space(3.0);
                let response = ui.add(Label::new(text).wrap());
                ui.ctx().accesskit_node_builder(response.id, |node| node.set_live(accesskit::Live::Assertive));
            });
        });
    });
}
