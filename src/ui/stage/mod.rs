//! The union-find stage. It is a screen of its own: the words, then the board beside the forest, then the arrays.

mod bars;
mod code;
pub(super) mod field;

use egui::{
    Align, CentralPanel, CursorIcon, Frame, Id, Layout, Margin, Rect, Role, Sense, Ui, UiBuilder, Vec2, WidgetInfo,
    vec2,
};

use super::paint::{area_of, from_screen, paint, picture, rect_of};
use super::request::Queue;
use super::side::{self, answer};
use super::{actions, board, lesson, theme, widgets, words};
use crate::document::{Document, ShowHow, ViewCommand, answer_area};
use crate::explain::{Answer, grouped};
use crate::picture::stage::Setting;
use crate::picture::{Layer, Moment, Sketch, Stage, figures};

/// In a lower window, a large board needs the room of the pseudocode.
const HEIGHT_FOR_PSEUDOCODE: f32 = 500.0;
const CAPTION: Vec2 = vec2(200.0, 28.0);

/// `is_bare` leaves out all that the class does not need.
pub(super) fn show(
    ui: &mut Ui,
    document: &Document,
    show_how: &ShowHow,
    moment: &Moment,
    is_bare: bool,
    queue: &mut Queue,
) {
    let (palette, scale) = (theme::palette(ui), theme::scale(ui));
    bars::show(ui, document, show_how, is_bare, queue);
    let frame = Frame::new().fill(palette.canvas.into()).inner_margin(Margin::from(vec2(14.0, 8.0) * scale));
    CentralPanel::default().frame(frame).show(ui, |ui| {
        if !is_bare {
            buttons(ui, document, queue);
        }
        heading(ui, document, show_how, is_bare, queue);
        answer::progress_and_notice(ui, document, queue);
        views(ui, document, show_how, moment, queue);
    });
}

/// The smallest type on the stage. On a projector it must reach the back row.
fn type_size(ui: &Ui) -> f32 {
    let window = ui.ctx().content_rect().size();
    if theme::is_presenting(ui) { 20.0 } else { (window.x / 60.0).min(window.y / 40.0).clamp(14.0, 24.0).floor() }
}

/// The six buttons in one row, and the ways on from the stage.
fn buttons(ui: &mut Ui, document: &Document, queue: &mut Queue) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        side::driver_buttons_in_a_row(ui, document, queue);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().button_padding.x = 4.0;
            if document.screen().topic().attempt().is_some() {
                side::practice::back_button(ui, queue);
            } else {
                let close = ui.add(widgets::link(ui, "Close")).on_hover_text("Back to the plain board (key: Esc)");
                queue.on_click(close, ViewCommand::LeaveMode);
                actions::ADD_TO_LESSON.link(ui, queue);
            }
        });
    });
}

/// Its height depends on the window alone, so that nothing below it moves from step to step.
fn heading(ui: &mut Ui, document: &Document, show_how: &ShowHow, is_bare: bool, queue: &mut Queue) {
    let (palette, size, trees) = (theme::palette(ui), type_size(ui), &show_how.trees);
    let is_lecturing = is_bare && document.screen().topic().lesson().is_some();
    // A lecturer's own words may take a third line.
    let height = size
        * if is_lecturing {
            6.3
        } else if theme::is_presenting(ui) {
            5.0
        } else {
            4.7
        };
    let (area, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
    let (text, right) = area.split_left_right_at_x(area.right() - figures::width(size.into()) as f32);
    let mut left = ui.new_child(UiBuilder::new().max_rect(text.with_max_x(text.right() - size)));
    words::fitted(&mut left, &said(ui, document), 1.75 * size, 1.1 * size);

    let draw = |area| {
        if trees.is_side_by_side() { Sketch::default() } else { figures::draw(area, trees, size.into(), &palette) }
    };
    let figures = picture(
        &mut ui.new_child(UiBuilder::new().max_rect(right)),
        vec2(right.width(), 3.4 * size),
        &figures::in_words(trees),
        draw,
    );
    figures.on_hover_text("The tallest tree's height, and every read and write of the two arrays so far");
    if is_bare {
        let foot = UiBuilder::new()
            .max_rect(right.with_min_y(right.bottom() - 26.0))
            .layout(Layout::right_to_left(Align::Center));
        let mut foot = ui.new_child(foot);
        actions::CONTROLS.link(&mut foot, queue);
        if is_lecturing {
            lesson::arrows(&mut foot, document.workspace(), queue);
        }
    }
}

fn said(ui: &Ui, document: &Document) -> Answer {
    let area = answer_area(document.workspace());
    match (field::typed(ui), area.remark) {
        (Some(typed), _) => Answer::new(typed, "Enter makes the call, and Esc drops it."),
        (None, Some(remark)) => Answer::new(area.answer.headline, format!("{} {}", remark.headline, remark.detail)),
        (None, None) => area.answer,
    }
}

fn views(ui: &mut Ui, document: &Document, show_how: &ShowHow, moment: &Moment, queue: &mut Queue) {
    let (palette, scale, area) = (theme::palette(ui), theme::scale(ui), ui.available_rect_before_wrap());
    // While a find climbs, the forest is still the one before it.
    let Layer::Trees(trees) = moment.scene.layer else { return };
    let setting_with = |under_board: Vec2| Setting {
        area: area_of(area),
        type_size: type_size(ui).into(),
        is_far: theme::is_presenting(ui),
        pixel: (1.0 / ui.pixels_per_point()).into(),
        under_board: kurbo::Size::new(under_board.x.into(), under_board.y.into()) * f64::from(scale),
        is_board_whole: show_how.is_board_whole,
    };
    let (plain, with_code) = (setting_with(CAPTION), setting_with(CAPTION + code::ROOM));
    let has_room = with_code.holds_board_of(trees) || area.height() >= HEIGHT_FOR_PSEUDOCODE * scale;
    let suits_pseudocode = !theme::is_presenting(ui) && !trees.is_side_by_side() && !show_how.is_own();
    let has_code = show_how.theirs.is_some() || has_room && suits_pseudocode;
    let setting = if has_code { with_code } else { plain };
    let mut stage = Stage::new(trees, setting);

    let mut responses = vec![board::interact(ui, &stage.grid, document.workspace())];
    let forests = stage.cards.iter().map(|&card| (card, "The forest"));
    for (place, (area, name)) in forests.chain([(stage.arrays_area, "The parent and size arrays")]).enumerate() {
        let response = ui.interact(rect_of(area), Id::unique(("stage", place)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, name));
        responses.push(response);
    }
    let id_at = |at: Option<egui::Pos2>| stage.id_at(from_screen(at?));
    let clicked = responses.iter().filter(|response| response.clicked() || response.drag_stopped());
    if let Some(id) = id_at(clicked.filter_map(|response| response.interact_pointer_pos()).next()) {
        queue.push(ViewCommand::Click(trees.board().cell_of(id)));
    }
    let pointer = responses.iter().find_map(|response| response.hover_pos());
    let pointed = id_at(pointer.filter(|_| has_pointer_moved(ui, document, show_how)));
    if pointed.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    if let Some(id) = pointed.or(document.screen().selection().map(|cell| trees.board().id(cell))) {
        stage.reveal(id);
    }
    paint(ui.painter(), stage.draw(moment, pointed, &palette));

    let under = rect_of(stage.under_board);
    let top = if stage.is_board_large { under.bottom() - setting.under_board.height as f32 } else { under.top() };
    let mut under =
        ui.new_child(UiBuilder::new().max_rect(Rect::from_x_y_ranges(under.x_range(), top + 3.0..=under.bottom())));
    under.spacing_mut().item_spacing.y = 2.0;
    caption(&mut under, document, show_how, stage.is_board_large, queue);
    if has_code {
        code::show(&mut under, show_how);
    }
}

/// Whether the pointer has moved since this step came up. One that only lies there must not draw the views away.
fn has_pointer_moved(ui: &Ui, document: &Document, show_how: &ShowHow) -> bool {
    let step = (document.workspace().screens.revision(), show_how.trees.walkthrough().step());
    let pointer = ui.input(|input| input.pointer.hover_pos());
    ui.data_mut(|data| {
        let rest = data.get_temp_mut_or(Id::unique("pointer at rest"), (step, pointer));
        if rest.0 != step {
            *rest = (step, pointer);
        }
        rest.1 != pointer
    })
}

/// Which board this is.
fn caption(ui: &mut Ui, document: &Document, show_how: &ShowHow, is_board_large: bool, queue: &mut Queue) {
    let state = document.screen().state();
    ui.horizontal(|ui| {
        let size = 0.85 * type_size(ui);
        ui.spacing_mut().item_spacing.x = 0.8 * size;
        ui.label(egui::RichText::new(format!("Edges: {}", state.board.edges().name())).size(size).weak());
        if state.generation > 0 && !is_board_large {
            ui.label(egui::RichText::new(format!("Generation {}", grouped(state.generation))).size(size).weak());
        }
        if is_board_large {
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                actions::WHOLE_BOARD.checkbox(ui, show_how.is_board_whole, queue);
            });
        }
    });
}
