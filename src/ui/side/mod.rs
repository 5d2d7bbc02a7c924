//! The panel beside the board. It belongs to the mode, and the first screen has none.

mod communities;
mod compare;
mod draw;
mod example;
mod follow;
mod forest;
mod rules;
mod walkthrough;

use egui::{Align, Frame, Layout, Margin, Panel, Rect, ScrollArea, Sense, Ui, UiBuilder, Vec2};

use super::board::paint_mark;
use super::request::Queue;
use super::theme::Palette;
use crate::document::{Command, Document, Mode};
use crate::formats::scene::{Fill, Mark};

pub(super) fn show(ui: &mut Ui, document: &Document, queue: &mut Queue) {
    let (narrow, wide) =
        ((ui.available_width() * 0.22).clamp(294.0, 360.0), (ui.available_width() * 0.46).clamp(360.0, 820.0));
    match document.mode() {
        Mode::AliveNeighbors => scrolling(ui, narrow, "The rules", queue, |ui, queue| rules::show(ui, document, queue)),
        Mode::Communities(count) => panel(ui, narrow, |ui| {
            heading(ui, "Who touches whom", queue);
            communities::show(ui, document, count.map.as_deref(), queue);
        }),
        Mode::Walkthrough(steps) => panel(ui, wide, |ui| {
            // The pseudocode's first line leaves the corner free.
            let corner = UiBuilder::new().max_rect(ui.max_rect().with_max_y(ui.max_rect().top() + 24.0));
            walkthrough::show(ui, document.board(), steps, queue);
            close_button(&mut ui.new_child(corner), queue);
        }),
        Mode::Compare(compared) => scrolling(ui, narrow + 30.0, "Your answer", queue, |ui, queue| {
            way_back(ui, document, queue);
            compare::show(ui, compared, queue);
        }),
        Mode::Draw(tools) => {
            scrolling(ui, narrow, "Drawing", queue, |ui, queue| draw::show(ui, document, tools, queue))
        }
        Mode::Idle | Mode::CellState => {
            let example =
                document.source().example.filter(|example| example.shelf.finds_bugs() && document.is_unedited());
            if example.is_some() || document.mode_set_aside().is_some() {
                panel(ui, narrow, |ui| {
                    way_back(ui, document, queue);
                    if let Some(example) = example {
                        ScrollArea::vertical().show(ui, |ui| example::show(ui, example, queue));
                    }
                });
            }
        }
    }
}

fn way_back(ui: &mut Ui, document: &Document, queue: &mut Queue) {
    if document.mode_set_aside().is_some() && ui.button("Back to Your Comparison").clicked() {
        queue.push(Command::Return);
    }
}

fn panel(ui: &mut Ui, width: f32, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::side_top_panel(ui.style()).inner_margin(Margin::symmetric(10, 6));
    Panel::right("side").frame(frame).resizable(false).exact_size(width).show(ui, contents);
}

fn scrolling(ui: &mut Ui, width: f32, title: &str, queue: &mut Queue, contents: impl FnOnce(&mut Ui, &mut Queue)) {
    panel(ui, width, |ui| {
        heading(ui, title, queue);
        ScrollArea::vertical().id_salt(title).auto_shrink(false).show(ui, |ui| contents(ui, queue));
    });
}

fn heading(ui: &mut Ui, title: &str, queue: &mut Queue) {
    ui.horizontal(|ui| {
        ui.heading(title);
        close_button(ui, queue);
    });
}

fn close_button(ui: &mut Ui, queue: &mut Queue) {
    ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
        if ui.button("Close").on_hover_text("Back to the plain board (key: Esc)").clicked() {
            queue.push(Command::LeaveMode);
        }
    });
}

/// A sample cell.
fn swatch(ui: &mut Ui, fill: Fill) -> Rect {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(22.0), Sense::hover());
    let palette = Palette::of(ui);
    ui.painter().rect(rect, 2, palette.fill(fill), (1.0, palette.grid), egui::StrokeKind::Inside);
    rect
}

/// A sample cell with a mark, and what that means.
fn legend(ui: &mut Ui, fill: Fill, mark: Mark, meaning: &str) {
    ui.horizontal(|ui| {
        let rect = swatch(ui, fill);
        paint_mark(ui.painter(), mark, rect.center(), 7.0, &Palette::of(ui));
        ui.add(egui::Label::new(meaning).wrap());
    });
}

/// A block of text, tinted if it is the one that applies.
fn card(ui: &mut Ui, is_current: bool, contents: impl FnOnce(&mut Ui)) {
    let palette = Palette::of(ui);
    let (fill, stroke) = if is_current { (palette.highlight, palette.accent) } else { (palette.panel, palette.panel) };
    Frame::new().fill(fill).stroke((1.0, stroke)).corner_radius(5).inner_margin(Margin::symmetric(6, 2)).show(
        ui,
        |ui| {
            ui.take_available_width();
            ui.spacing_mut().item_spacing.y = 1.0;
            contents(ui);
        },
    );
}
