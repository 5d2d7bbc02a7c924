//! Beside Show How: the pseudocode, the switches, the two arrays and the forest.

use egui::{
    Align2, Color32, FontId, Frame, Margin, Rect, RichText, Role, ScrollArea, Sense, StrokeKind, Ui, WidgetInfo, vec2,
};

use super::follow::follow;
use super::forest;
use crate::core::Board;

use crate::core::walkthrough::{Snapshot, Walkthrough};
use crate::explain::{counted, steps};
use crate::ui::actions;
use crate::ui::board::walkthrough_frames;
use crate::ui::request::Queue;
use crate::ui::theme::Palette;

/// The panel is laid out for this width, and its type grows with any more.
const BASE_WIDTH: f32 = 370.0;

pub(super) fn show(ui: &mut Ui, board: &Board, walkthrough: &Walkthrough, queue: &mut Queue) {
    let scale = (ui.available_width() / BASE_WIDTH).min(ui.available_height() / 400.0).clamp(1.0, 1.6);
    let (now, palette) = (walkthrough.now(), Palette::of(ui));
    let live: Vec<usize> = board.live_cells().map(|cell| board.id(cell)).collect();
    let focus = walkthrough_frames(now, &palette);
    ui.spacing_mut().item_spacing = vec2(8.0, 3.0 * scale);
    ui.spacing_mut().interact_size.y = 18.0;

    pseudocode(ui, walkthrough, scale, &palette);
    switches(ui, walkthrough, scale, queue);
    figures(ui, walkthrough, &live, scale);
    arrays(ui, walkthrough, &live, &focus, scale, &palette);
    forest::show(ui, now, &live, &focus, scale, &palette);
}

fn pseudocode(ui: &mut Ui, walkthrough: &Walkthrough, scale: f32, palette: &Palette) {
    let current = steps::line_of(&walkthrough.now().event);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, line) in steps::pseudocode(walkthrough.strategy()).into_iter().enumerate() {
            let (fill, marker) = if index == current { (palette.highlight, '>') } else { (Color32::TRANSPARENT, ' ') };
            Frame::new().fill(fill).corner_radius(3).inner_margin(Margin::symmetric(3, 0)).show(ui, |ui| {
                ui.take_available_width();
                ui.add(
                    egui::Label::new(
                        RichText::new(format!("{marker} {line}")).font(FontId::monospace((12.5 * scale).floor())),
                    )
                    .truncate(),
                );
            });
        }
    });
}

fn switches(ui: &mut Ui, walkthrough: &Walkthrough, scale: f32, queue: &mut Queue) {
    let strategy = walkthrough.strategy();
    let switches = [
        (&actions::SKIPPING, walkthrough.skips_idle_unions),
        (&actions::WEIGHTING, strategy.weighting),
        (&actions::COMPRESSION, strategy.path_compression),
    ];
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 6.0 * scale;
        ui.spacing_mut().icon_width = 14.0;
        for (action, mut is_on) in switches {
            action.attach(ui.checkbox(&mut is_on, RichText::new(action.label).size(13.0 * scale)), queue);
        }
    });
}

/// The cost so far and, under other switches than the course's, what the course's would have cost.
fn figures(ui: &mut Ui, walkthrough: &Walkthrough, live: &[usize], scale: f32) {
    let cost = |at: &Snapshot| {
        format!(
            "height {}, {}",
            at.height(live.iter().copied()),
            counted(at.accesses, "array access", "array accesses")
        )
    };
    let now = walkthrough.now();
    let text = format!(
        "{}, {}, {}",
        counted(now.unions, "union", "unions"),
        counted(now.merges, "merge", "merges"),
        cost(now)
    );
    ui.label(RichText::new(text).size(14.0 * scale))
        .on_hover_text("The tallest tree's height, and every read and write of the two arrays so far");
    if let Some(baseline) = walkthrough.baseline() {
        ui.label(RichText::new(format!("With weighting alone: {}", cost(baseline))).size(14.0 * scale).weak());
    }
}

/// The entries of the live cells; a dead cell's never change.
fn arrays(
    ui: &mut Ui,
    walkthrough: &Walkthrough,
    live: &[usize],
    focus: &[(usize, Color32)],
    scale: f32,
    palette: &Palette,
) {
    let (forest, font) = (&walkthrough.now().forest, FontId::monospace((12.0 * scale).floor()));
    let entry = vec2(29.0, 15.0) * scale;
    ui.horizontal_top(|ui| {
        let (names, response) = ui.allocate_exact_size(vec2(44.0 * scale, 3.0 * entry.y), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "The parent and size arrays"));
        for (row, name) in ["id", "parent", "size"].into_iter().enumerate() {
            ui.painter().text(
                names.right_top() + vec2(0.0, (row as f32 + 0.5) * entry.y),
                Align2::RIGHT_CENTER,
                name,
                font.clone(),
                palette.weak_text,
            );
        }
        ScrollArea::horizontal().id_salt("arrays").show(ui, |ui| {
            let (table, _) =
                ui.allocate_exact_size(vec2(live.len() as f32 * entry.x, 3.0 * entry.y + 4.0), Sense::hover());
            let column = |index: usize| {
                Rect::from_min_size(table.min + vec2(index as f32 * entry.x, 0.0), vec2(entry.x, 3.0 * entry.y))
            };
            for (rect, &id) in live
                .iter()
                .enumerate()
                .map(|(index, id)| (column(index), id))
                .filter(|(rect, _)| ui.is_rect_visible(*rect))
            {
                let is_root = forest.parent(id) == id;
                let values = rect.with_min_y(rect.top() + entry.y);
                ui.painter().rect(
                    values,
                    0,
                    if is_root { palette.highlight } else { palette.dead },
                    (0.5, palette.grid),
                    StrokeKind::Inside,
                );
                // Only a root's size is in use.
                let size_color = if is_root { palette.text } else { palette.weak_text.gamma_multiply(0.55) };
                for (row, (value, color)) in
                    [(id, palette.weak_text), (forest.parent(id), palette.text), (forest.size(id), size_color)]
                        .into_iter()
                        .enumerate()
                {
                    ui.painter().text(
                        rect.center_top() + vec2(0.0, (row as f32 + 0.5) * entry.y),
                        Align2::CENTER_CENTER,
                        value,
                        font.clone(),
                        color,
                    );
                }
                if let Some(&(_, color)) = focus.iter().find(|&&(focused, _)| focused == id) {
                    ui.painter().rect_stroke(rect, 2, (2.0, color), StrokeKind::Inside);
                }
            }
            let focused = focus.iter().filter_map(|(id, _)| live.binary_search(id).ok().map(column));
            let shown = focused.reduce(|first, second| {
                if first.union(second).width() < ui.clip_rect().width() { first.union(second) } else { first }
            });
            if let Some(rect) = shown {
                follow(ui, rect, (walkthrough.step(), walkthrough.now().accesses));
            }
        });
    });
}
