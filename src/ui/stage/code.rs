//! Under the board: three lines of pseudocode, or of the student's own code.

use egui::{Frame, Label, Margin, RichText, Ui, Vec2, vec2};

use crate::document::ShowHow;
use crate::explain::steps;
use crate::ui::theme;

/// What it needs besides the room of the caption.
pub(super) const ROOM: Vec2 = vec2(130.0, 68.0);

/// Three lines, and which of them has just run.
fn lines(ShowHow { trees, theirs, .. }: &ShowHow) -> (Vec<String>, Option<usize>) {
    let Some(theirs) = theirs else {
        let (lines, current) = steps::pseudocode(trees.walkthrough());
        return (lines.map(str::to_owned).into(), current.filter(|_| !trees.is_pointing_ahead()));
    };
    let numbered = |number: usize| {
        theirs.source.get(number.wrapping_sub(1)).map_or(String::new(), |line| format!("{number} | {line}"))
    };
    let remark = |text: &str| (["", text, ""].map(str::to_owned).into(), None);
    match theirs.line(trees.walkthrough()) {
        Some(line) => ([line - 1, line, line + 1].map(numbered).into(), Some(1)),
        None if theirs.lines.is_empty() => remark("no call of union on this board"),
        None if trees.walkthrough().step() == 0 => remark("before your first union"),
        None => remark("after your last union"),
    }
}

pub(super) fn show(ui: &mut Ui, show_how: &ShowHow) {
    let (palette, (lines, current)) = (theme::palette(ui), lines(show_how));
    let size = (13.0 * theme::scale(ui)).min((ui.available_width() - 20.0) / 22.5);
    Frame::new().fill(palette.panel.into()).corner_radius(theme::RADIUS).inner_margin(3).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (index, line) in lines.into_iter().enumerate() {
            let (back, ink) = match Some(index) == current {
                true => (palette.panel.toward(palette.accent, 0.18), palette.text),
                false => (palette.panel, palette.weak_text),
            };
            Frame::new().fill(back.into()).corner_radius(4).inner_margin(Margin::symmetric(6, 2)).show(ui, |ui| {
                ui.take_available_width();
                ui.add(Label::new(RichText::new(line).monospace().size(size).color(ink)).truncate());
            });
        }
    });
}
