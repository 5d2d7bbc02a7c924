//! Keeps what a step changed in view.

use egui::{Rect, Ui};

/// Scrolls to this rectangle once for each step, so that scrolling by hand still works.
pub(super) fn follow(ui: &Ui, rect: Rect, step: (usize, usize)) {
    let id = ui.make_persistent_id("followed");
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), step)) != step {
        ui.scroll_to_rect(rect, None);
    }
}
