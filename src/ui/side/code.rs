//! While code is attached: a verdict for each method, and what to do about a failure.

use std::time::Duration;

use egui::{
    Align, Align2, Id, Label, Layout, Response, RichText, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2,
};

use super::{failure, heading};
use crate::check::{Check, Status, Verdict};
use crate::document::{AttachedCode, CodeCommand, Document, Export, Mode};
use crate::explain::sentence;
use crate::picture::Layer;
use crate::ui::picker::Purpose;
use crate::ui::request::{Queue, Request};
use crate::ui::{actions, theme, widgets};

pub(super) fn show(ui: &mut Ui, document: &Document, code: &AttachedCode, queue: &mut Queue) {
    let palette = theme::palette(ui.ctx());
    widgets::at_foot(ui, "under the verdicts", |ui| buttons(ui, document, code, queue));
    if matches!(document.workspace().scene().layer, Layer::WrongCells(_)) {
        widgets::wrong_cells_legend(ui);
    }
    title(ui, document, code, queue);
    ScrollArea::vertical().id_salt("verdicts").min_scrolled_height(0.0).auto_shrink(false).show(ui, |ui| {
        if let Some(trouble) = code.trouble() {
            widgets::card(ui, palette.tint(palette.amber), |ui| {
                ui.label(RichText::new(sentence(trouble)).color(palette.amber))
            });
        }
        for error in &code.report().build_errors {
            widgets::card(ui, palette.tint(palette.red), |ui| {
                ui.label(RichText::new(error.to_string()).color(palette.red));
                failure::quote(ui, code.report(), error.line);
            });
        }
        ui.spacing_mut().item_spacing.y = 1.0;
        for check in code.report().assignment.checks {
            method(ui, document, code, check, queue);
        }
        ui.add_space(4.0);
        for note in &code.report().notes {
            ui.label(widgets::small(format!("Note: {note}")));
        }
        ui.label(widgets::small("It is checked again when you save."));
    });
}

fn title(ui: &mut Ui, document: &Document, code: &AttachedCode, queue: &mut Queue) {
    let palette = theme::palette(ui.ctx());
    let share = document.check_progress();
    let summary = match code.report().status() {
        _ if share.is_some() && !code.is_judged() => widgets::small("checking…"),
        _ if !code.is_judged() => widgets::small("not checked to the end"),
        Status::Pass | Status::Warn => widgets::small(code.report().summary()).color(palette.green),
        Status::Incomplete => widgets::small("not all could be judged").color(palette.amber),
        Status::Fail | Status::Unbuilt => widgets::small(code.report().summary()).color(palette.red),
    };
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            if ui.add(widgets::flat(widgets::small("Detach"), false)).on_hover_text("Stop running this code").clicked()
            {
                queue.push(CodeCommand::DetachCode);
            }
            widgets::announced(ui, summary, egui::accesskit::Live::Polite);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(widgets::bold(ui, code.name())).truncate())
            });
        });
    });
    if let Some(share) = share {
        ui.request_repaint_after(Duration::from_millis(100));
        if code.is_judged() {
            ui.label(widgets::small("Looking for the faulty line…"));
        }
        if widgets::progress(ui, share).clicked() {
            queue.push(CodeCommand::CancelCheck);
        }
    }
}

fn method(ui: &mut Ui, document: &Document, code: &AttachedCode, check: &'static Check, queue: &mut Queue) {
    let workspace = document.workspace();
    let palette = theme::palette(ui.ctx());
    let opened = workspace.topic().open_check();
    let Some(failure) = code.failure(check).filter(|_| opened == Some(check)) else {
        if row(ui, code, check, opened).clicked() {
            queue.push(CodeCommand::OpenFailure(check));
        }
        if let Some(reason) = code.verdict(check).and_then(Verdict::why_incomplete) {
            widgets::card(ui, palette.tint(palette.amber), |ui| ui.label(RichText::new(reason).small()));
        }
        return;
    };
    let is_on_board = workspace.shows_board_of(failure);
    let card = ui.scope(|ui| {
        widgets::card(ui, palette.tint(if check.only_warns() { palette.amber } else { palette.red }), |ui| {
            if row(ui, code, check, opened).clicked() {
                queue.push(CodeCommand::OpenFailure(check));
            }
            ui.spacing_mut().item_spacing.y = 5.0;
            failure::show(ui, code.report(), check, failure, is_on_board);
        });
    });
    // Brings a newly opened card into view once. After that the list is the user's to scroll.
    let shown = Some((check, workspace.revision(), ui.clip_rect().height() as i32, card.response.rect.height() as i32));
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(Id::unique("open failure"), None), shown)) != shown {
        let is_tall = card.response.rect.height() + 2.0 * ui.spacing().interact_size.y > ui.clip_rect().height();
        card.response.scroll_to_me(is_tall.then_some(Align::Min));
    }
}

/// A sign, the method's name, and a remark. Only a failure can be clicked.
fn row(ui: &mut Ui, code: &AttachedCode, check: &'static Check, opened: Option<&Check>) -> Response {
    let (palette, scale) = (theme::palette(ui.ctx()), theme::scale(ui.ctx()));
    let (verdict, failure) = (code.verdict(check), code.failure(check));
    let (sign, word, color) = match verdict.or(code.old_verdict(check)).map(Verdict::status) {
        None => ("·", "waits", palette.weak_text),
        Some(Status::Pass) => ("✓", "passes", palette.green),
        Some(Status::Warn) => ("!", "warns", palette.amber),
        Some(Status::Incomplete) => ("?", "is not judged", palette.amber),
        Some(Status::Fail | Status::Unbuilt) => ("✗", "fails", palette.red),
    };
    let remark = match failure {
        None if verdict.is_none() && code.old_verdict(check).is_some() => "old",
        None if verdict.is_some_and(|verdict| verdict.status() == Status::Incomplete) => "incomplete",
        Some(_) if opened == Some(check) => "",
        Some(failure) if failure.follows.is_some() => "follows from above",
        _ if check.only_warns() => "not graded",
        Some(_) => "see why",
        None => "",
    };
    let size = vec2(ui.available_width(), 24.0 * scale);
    let (rect, response) =
        ui.allocate_exact_size(size, if failure.is_some() { Sense::click() } else { Sense::hover() });
    let role = if failure.is_some() { Role::Button } else { Role::Label };
    let name = format!("{} {word}, {remark}", check.name);
    response.widget_info(|| WidgetInfo::labeled(role, true, name.trim_end_matches([',', ' '])));
    if failure.is_some() && response.hovered() {
        ui.painter().rect_filled(rect, theme::RADIUS, palette.tint(color));
    }
    if response.has_focus() {
        ui.painter().rect_stroke(rect, theme::RADIUS, (2.0, palette.text), StrokeKind::Inside);
    }
    let (color, ink) = if verdict.is_some() { (color, palette.text) } else { (palette.weak_text, palette.weak_text) };
    let is_own_fault = failure.is_some_and(|failure| failure.follows.is_none() && !check.only_warns());
    let (left, right) = (rect.left_center(), rect.right_center() - vec2(10.0, 0.0));
    let sign_font = theme::font(15.0 * scale, true);
    ui.painter().text(left + vec2(10.0 * scale, 0.0), Align2::CENTER_CENTER, sign, sign_font, color.into());
    let name_font = theme::font(14.5 * scale, is_own_fault);
    ui.painter().text(left + vec2(24.0 * scale, 0.0), Align2::LEFT_CENTER, check.name, name_font, ink.into());
    let remark_color = if is_own_fault { palette.accent } else { palette.weak_text };
    let remark_font = theme::font(13.5 * scale, is_own_fault);
    ui.painter().text(right, Align2::RIGHT_CENTER, remark, remark_font, remark_color.into());
    match failure.and_then(|failure| failure.follows_in_words()) {
        Some(words) => response.on_hover_text(words),
        None => response,
    }
}

fn buttons(ui: &mut Ui, document: &Document, code: &AttachedCode, queue: &mut Queue) {
    let workspace = document.workspace();
    ui.spacing_mut().button_padding.x = 8.0;
    ui.horizontal_wrapped(|ui| {
        if workspace.their_unions().is_some() {
            actions::MY_UNIONS.attach(ui.add(widgets::primary(ui, actions::MY_UNIONS.label)), queue);
        }
        if let Some(check) =
            workspace.topic().open_check().filter(|&check| check.has_board() && code.failure(check).is_some())
        {
            let save =
                ui.add(widgets::secondary(ui, "Save This Grid")).on_hover_text("As a file that your own program loads");
            if save.clicked() {
                queue.push(Request::Pick(Purpose::Save(Export::Failure(check))));
            }
        } else if matches!(workspace.mode(), Mode::Communities(_)) {
            actions::SHOW_HOW.attach(ui.add(widgets::secondary(ui, actions::SHOW_HOW.label)), queue);
        }
        if document.check_progress().is_none()
            && !code.is_judged()
            && ui.add(widgets::primary(ui, "Check Again")).clicked()
        {
            queue.push(CodeCommand::CheckCodeAgain);
        }
        heading::back_button(ui, workspace, queue);
    });
}
