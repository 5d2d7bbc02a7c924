//! The foot of the column: the population over time, how the game ends, and where the board came from.

use egui::{Align, Align2, Label, Layout, Mesh, Pos2, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use crate::document::workspace::history::BUDGET_BYTES;
use crate::document::{Document, Ending, History, State, TimeCommand, Workspace};
use crate::explain::{answers, grouped};
use crate::ui::request::Queue;
use crate::ui::{actions, theme, timeline, widgets};

const PLOT_POINTS: usize = 400;
const PLOT_HEIGHTS: std::ops::RangeInclusive<f32> = 54.0..=84.0;
const LINE_HEIGHT: f32 = 19.0;

/// The plot gets only the room that the explanation above leaves, which is `explanation_height` high.
pub(super) fn show(ui: &mut Ui, document: &Document, explanation_height: f32, queue: &mut Queue) {
    let workspace = document.workspace();
    let scale = theme::scale(ui);
    let has_folder = workspace.screen().source().path.is_some();
    let text_height = if has_folder { 3.0 } else { 2.0 } * (LINE_HEIGHT + 2.0) + 8.0;
    let plot_height = ((ui.available_height() - explanation_height) / scale - text_height).min(*PLOT_HEIGHTS.end());
    let has_plot = workspace.screen().history().timeline().0.len() > 1
        && !workspace.mode().edits()
        && document.code_in_use().is_none()
        && PLOT_HEIGHTS.contains(&plot_height);
    widgets::at_foot(ui, "footer", |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        if has_plot {
            plot(ui, workspace.screen().history(), plot_height * scale, queue);
        }
        if workspace.screen().history().has_dropped() {
            let budget = BUDGET_BYTES >> 20;
            ui.label(widgets::small(format!(
                "The oldest boards were dropped to keep history within {budget} MiB. Reset still works."
            )));
        }
        let ending = match workspace.ending() {
            Ending::Known(fate, start) => Some(answers::fate(fate, start)),
            Ending::NotBy(generation) => Some(format!("No end by generation {}", grouped(generation))),
            Ending::Searching => Some("Looking for the end…".to_owned()),
            Ending::NotSearched => None,
        };
        if let Some(ending) = ending {
            ui.add(Label::new(egui::RichText::new(ending).small()).truncate());
        } else {
            actions::FIND_FATE.button(ui, queue);
        }
        ui.spacing_mut().interact_size.y = LINE_HEIGHT * scale;
        ui.spacing_mut().button_padding = vec2(4.0, 0.0);
        ui.horizontal(|ui| {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                actions::ADD_TO_LESSON.link(ui, queue);
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    ui.add(Label::new(widgets::small(source(workspace))).truncate())
                });
            });
        });
        if has_folder {
            ui.horizontal(|ui| {
                ui.add_space(-4.0);
                actions::PREVIOUS_BOARD.link(ui, queue);
                actions::NEXT_BOARD.link(ui, queue);
            });
        }
    });
}

fn source(workspace: &Workspace) -> String {
    let source = workspace.screen().source();
    let format = source.format.map(|format| format!(" ({format})")).unwrap_or_default();
    let is_unsaved = workspace.unsaved_drawings().any(|drawing| !workspace.screens.is_set_aside(drawing));
    // It comes first, since a long line is cut short.
    if is_unsaved { format!("Not saved: {}", source.name) } else { format!("{}{format}", source.name) }
}

fn plot(ui: &mut Ui, history: &History, height: f32, queue: &mut Queue) {
    let (palette, (states, place)) = (theme::palette(ui), history.timeline());
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::CLICK | Sense::DRAG);
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Population plot"));
    let (last, peak) = (states.len() - 1, states.clone().map(|state| state.population).max().unwrap_or(0));
    let size = 12.0 * theme::scale(ui);
    let label = |at: Pos2, anchor: Align2, text: String| {
        ui.painter().text(at, anchor, text, theme::font(size, false), palette.weak_text.into())
    };
    let generation = |index: usize| states.clone().nth(index).map_or(0, |state| state.generation);
    let title = label(rect.left_top(), Align2::LEFT_TOP, "Population by generation".to_owned());
    // Next N and the top speed leave gaps, in which the population may have been higher.
    let (earliest, latest) = (generation(0), generation(last));
    let claim = if latest - earliest > last as u128 { "highest seen" } else { "at most" };
    label(rect.right_top(), Align2::RIGHT_TOP, format!("{claim} {}", grouped(peak)));
    let bottom = rect.bottom() - 4.0;
    let first = label(pos2(rect.left(), bottom), Align2::LEFT_BOTTOM, grouped(earliest));
    label(pos2(rect.right(), bottom), Align2::RIGHT_BOTTOM, grouped(latest));

    let inner = Rect::from_x_y_ranges(rect.left() + 4.0..=rect.right() - 4.0, title.bottom() + 5.0..=first.top() - 2.0);
    let share = |state: &State| (state.generation - earliest) as f32 / (latest - earliest) as f32;
    let point =
        |state: &State| inner.lerp_inside(vec2(share(state), 1.0 - state.population as f32 / peak.max(1) as f32));
    // An odd stride keeps both phases of a blinker in the plot.
    let points: Vec<Pos2> =
        states.clone().step_by((last / PLOT_POINTS) | 1).chain(states.clone().next_back()).map(point).collect();
    let mut under = Mesh::default();
    let tint = palette.tint(palette.accent).into();
    for (index, &top) in (0..).zip(&points) {
        under.colored_vertex(top, tint);
        under.colored_vertex(pos2(top.x, inner.bottom()), tint);
        if index > 0 {
            under.add_triangle(2 * index - 2, 2 * index - 1, 2 * index);
            under.add_triangle(2 * index - 1, 2 * index, 2 * index + 1);
        }
    }
    ui.painter().add(under);
    ui.painter().hline(inner.x_range(), inner.bottom(), (1.0, palette.line));
    ui.painter().line(points, (1.5, palette.accent));
    ui.painter().circle_filled(point(history.current()), 3.5, palette.text);
    let nearest = |wanted: f32| {
        let distances = states.clone().map(|state| (share(state) - wanted).abs()).enumerate();
        distances.min_by(|one, other| one.1.total_cmp(&other.1)).map_or(place, |(index, _)| index)
    };
    if let Some(wanted) = timeline::pointed_share(&response, inner).map(nearest).filter(|&wanted| wanted != place) {
        queue.push(TimeCommand::Seek(wanted));
    }
}
