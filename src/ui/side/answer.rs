//! The answer, a long job's progress, and any warning or error.

use std::time::Duration;

use egui::accesskit::Live;
use egui::{RichText, TextStyle, Ui};

use crate::check::render::{Agreement, StudentAnswer};
use crate::document::{Command, Document, Mode, Notice, answer_area};
use crate::explain::{Answer, keep_cells_whole};
use crate::picture::Color;
use crate::ui::request::Queue;
use crate::ui::{theme, widgets};

/// Quicker work would only make the bar flicker.
const SECONDS_BEFORE_PROGRESS: f64 = 0.15;

pub(in crate::ui) fn show(ui: &mut Ui, document: &Document, is_picking: bool, queue: &mut Queue) {
    let workspace = document.workspace();
    let mut answer_area = answer_area(workspace);
    if is_picking {
        (answer_area.answer, answer_area.remark) = (Answer::plain("Choose a file in the picker."), None);
    }
    ui.vertical(|ui| {
        // Room for most answers, so that what is below stays where it is.
        let lines = if matches!(workspace.mode(), Mode::Practice(_)) {
            1.0
        } else if ui.available_width() < 30.0 * TextStyle::Body.resolve(ui.style()).size {
            3.0
        } else {
            2.0
        };
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.set_min_height(
            ui.text_style_height(&TextStyle::Heading) + lines * ui.text_style_height(&TextStyle::Body) + 7.0,
        );
        let palette = theme::palette(ui);
        let is_right = workspace.screen().is_praising();
        headline(ui, &answer_area.answer.headline, if is_right { palette.green } else { palette.text });
        // Code can be watched on boards that are too large to ask it about.
        let is_worth_showing =
            |theirs: &&StudentAnswer| !is_picking && (theirs.agreement != Agreement::Silent || !document.is_stepping());
        if let Some(student_answer) = workspace.screen().student_answer().filter(is_worth_showing) {
            show_student_answer(ui, student_answer);
        }
        if !answer_area.answer.detail.is_empty() {
            widgets::announced(ui, RichText::new(&answer_area.answer.detail).weak(), Live::Polite);
        }
        if let Some(remark) = answer_area.remark {
            let text = widgets::small(format!("{} {}", remark.headline, remark.detail).trim_end());
            let text = if workspace.topic().holds_answers_back() { text.color(palette.text) } else { text };
            widgets::announced(ui, text, Live::Polite);
        }
    });
    progress_and_notice(ui, document, queue);
}

pub(in crate::ui) fn progress_and_notice(ui: &mut Ui, document: &Document, queue: &mut Queue) {
    if let Some(job) = document.visible_job() {
        ui.request_repaint_after(Duration::from_millis(100));
        if seconds_since_first_seen(ui, job.number) > SECONDS_BEFORE_PROGRESS {
            ui.label(widgets::small(job.caption()));
            let button =
                widgets::progress(ui, job.share()).on_hover_text("Stop, and keep the board as it was (key: Esc)");
            queue.on_click(button, Command::CancelJobs);
        }
    }
    if let Some(notice) = document.workspace().messages.notice() {
        show_notice(ui, notice, queue);
    }
}

fn show_student_answer(ui: &mut Ui, student_answer: &StudentAnswer) {
    let palette = theme::palette(ui);
    let text = RichText::new(&student_answer.words.headline);
    let font = theme::font(18.0 * theme::scale(ui), true);
    let text = match student_answer.agreement {
        Agreement::Agrees => text.font(font).color(palette.green),
        Agreement::Differs => text.font(font).color(palette.red),
        Agreement::Silent => text.color(palette.weak_text),
    };
    widgets::announced(ui, text, Live::Polite);
    if !student_answer.words.detail.is_empty() {
        ui.label(RichText::new(keep_cells_whole(&student_answer.words.detail)).small());
    }
}

/// In smaller type if that keeps it on one line, or else on two.
pub(in crate::ui) fn headline(ui: &mut Ui, text: &str, color: Color) {
    let font = TextStyle::Heading.resolve(ui.style());
    let width = ui.painter().layout_no_wrap(text.to_owned(), font.clone(), color.into()).size().x;
    let size = match 0.98 * ui.available_width() / width {
        share @ 0.75.. => (font.size * share.min(1.0)).floor(),
        share => (font.size * (1.8 * share).clamp(0.75, 0.9)).floor(),
    };
    widgets::announced(ui, RichText::new(text).font(theme::font(size, true)).color(color), Live::Polite);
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

fn show_notice(ui: &mut Ui, notice: &Notice, queue: &mut Queue) {
    let palette = theme::palette(ui);
    let (color, text) = match notice {
        Notice::Warning(text) => (palette.amber, format!("Warning: {text}")),
        Notice::Error(text) => (palette.red, text.clone()),
    };
    widgets::card(ui, palette.tint(color), |ui| {
        egui::ScrollArea::vertical().id_salt("notice").max_height(150.0).show(ui, |ui| {
            widgets::announced(ui, RichText::new(text).color(color), Live::Assertive);
        });
        let button = ui.add(widgets::secondary(ui, "Dismiss")).on_hover_text("Hide this message (key: Esc)");
        queue.on_click(button, Command::DismissNotice);
    });
}
