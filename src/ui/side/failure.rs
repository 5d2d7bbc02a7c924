//! The evidence for one failure of the attached code.

use egui::{RichText, Ui, vec2};

use crate::check::{Check, Failure, Lead, NoAnswer, Report};
use crate::core::{Board, Cell, Size};
use crate::explain::keep_cells_whole;
use crate::picture::board::thumbnail;
use crate::ui::paint::picture;
use crate::ui::{theme, widgets};

/// The cells of a larger board would be specks in a thumbnail, so only a part around its first wrong cell is shown.
const MOST_THUMBNAIL_SIDE: usize = 16;
const PART: Size = Size::new(7, 7);

pub(super) fn show(ui: &mut Ui, report: &Report, check: &'static Check, failure: &Failure, is_on_board: bool) {
    let fact = |ui: &mut Ui, text: &str| ui.label(RichText::new(keep_cells_whole(text)).small());
    let font = theme::font(13.5 * theme::scale(ui.ctx()), true);
    if let Some(words) = failure.follows_in_words() {
        ui.label(RichText::new(words).font(font.clone()));
    }
    if let Some(first) = failure.leads.first() {
        lead(ui, "Look at", first);
    }
    ui.label(RichText::new(keep_cells_whole(&failure.headline())).font(font));
    let thrown_at = failure.got.as_ref().err().and_then(NoAnswer::line);
    quote(ui, report, thrown_at.filter(|&line| failure.leads.iter().all(|lead| lead.line != line)));
    thumbnails(ui, failure);
    for text in failure.brief_evidence() {
        fact(ui, &text);
    }
    for (_, words) in failure.causes_in_words() {
        fact(ui, &format!("{}.", words.headline));
        fact(ui, &format!("Hint: {}", words.detail));
    }
    for other in failure.leads.iter().skip(1) {
        lead(ui, "Also look at", other);
    }
    let which = failure.which_board();
    let has_stepped =
        failure.trial.setup.iter().chain([&failure.trial.question]).any(|call| call.generations() > Some(0));
    if check.has_board() {
        ui.label(widgets::small(match (is_on_board, has_stepped) {
            (true, true) => format!("Generation 0 is the {which} that fails, and Reset shows it."),
            (true, false) => format!("This is the {which} that it gets wrong."),
            (false, _) => format!("You have left the step that fails. Click {} to go back to it.", check.name),
        }));
    }
}

fn lead(ui: &mut Ui, opening: &str, lead: &Lead) {
    let palette = theme::palette(ui.ctx());
    ui.label(widgets::bold(ui, format!("{opening} {}", lead.place())).color(palette.red));
    if let Some(other) = &lead.other_failure {
        ui.label(RichText::new(keep_cells_whole(&format!("On another board, {}", other.headline()))).small());
    }
    ui.label(RichText::new(keep_cells_whole(&lead.sentence())).small());
    if let Some((number, line)) = lead.quote.iter().find(|(number, _)| *number == lead.line) {
        numbered_line(ui, *number, line.trim());
    }
}

/// A line of their file, after its number.
pub(super) fn quote(ui: &mut Ui, report: &Report, number: Option<usize>) {
    if let Some((number, line)) = number.and_then(|number| Some((number, report.source_line(number)?))) {
        numbered_line(ui, number, &line);
    }
}

fn numbered_line(ui: &mut Ui, number: usize, line: &str) {
    let size = 12.5 * theme::scale(ui.ctx());
    widgets::card(ui, theme::palette(ui.ctx()).panel, |ui| {
        ui.label(RichText::new(format!("{number} | {line}")).monospace().size(size))
    });
}

fn thumbnails(ui: &mut Ui, failure: &Failure) {
    let (palette, scale) = (theme::palette(ui.ctx()), theme::scale(ui.ctx()));
    let mut boards: Vec<(&str, &Board)> = Vec::new();
    boards.extend((failure.trial.board != failure.held).then_some(("start", &failure.trial.board)));
    if let Some((right, theirs)) = failure.boards().filter(|(right, theirs)| right != theirs) {
        boards.extend((*right != failure.held).then_some(("before", &failure.held)));
        boards.extend([("right", right), ("yours", theirs)]);
    }
    let is_large = boards.iter().any(|(_, board)| board.size().rows.max(board.size().cols) > MOST_THUMBNAIL_SIDE);
    let center = failure.wrong_cells().and_then(|wrong| wrong.live_cells().next()).filter(|_| is_large);
    if boards.is_empty() || is_large && center.is_none() {
        return;
    }
    if let Some(cell) = center {
        ui.label(widgets::small(format!("Around cell {cell:?}:")));
    }
    ui.horizontal(|ui| {
        for (name, board) in boards {
            let board = &center.map_or_else(|| board.clone(), |center| part_around(board, center));
            ui.allocate_ui_with_layout(vec2(62.0, 72.0) * scale, egui::Layout::top_down(egui::Align::Center), |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                picture(ui, vec2(62.0, 52.0) * scale, "", |area| {
                    thumbnail(area.inset(-2.0), board, 16.0, Some(&palette), palette.alive)
                });
                ui.label(widgets::small(name));
            });
        }
    });
}

fn part_around(board: &Board, center: Cell) -> Board {
    let size = Size::new(PART.rows.min(board.size().rows), PART.cols.min(board.size().cols));
    let start = |at: usize, len: usize, room: usize| at.saturating_sub(len / 2).min(room - len);
    let (top, left) = (start(center.0, size.rows, board.size().rows), start(center.1, size.cols, board.size().cols));
    let part = Board::new(size, board.edges()).expect("a part of a board is within the limits");
    part.with_cells(|(row, col)| board.cell_state((top + row, left + col)))
}
