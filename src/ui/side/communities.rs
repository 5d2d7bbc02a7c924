//! Beside Communities: each one's color, number, size and root.

use egui::{ScrollArea, Ui, vec2};

use super::heading;
use crate::document::{CommunityCount, ViewCommand, Workspace};
use crate::explain::{counted, grouped};
use crate::picture::{Fill, Lettering, Sketch};
use crate::ui::paint::picture;
use crate::ui::request::Queue;
use crate::ui::{actions, theme, widgets};

const LISTED: usize = 999;

pub(super) fn show(ui: &mut Ui, workspace: &Workspace, count: &CommunityCount, queue: &mut Queue) {
    let (palette, scale) = (theme::palette(ui), theme::scale(ui));
    heading::with_close(ui, "Who touches whom", queue);
    ui.label(widgets::small("Live cells that touch, diagonally too, form one community."));
    ui.horizontal(|ui| {
        actions::SHOW_HOW.attach(ui.add(widgets::primary(ui, actions::SHOW_HOW.label)), queue);
        actions::OWN_UNIONS.attach(ui.add(widgets::secondary(ui, actions::OWN_UNIONS.label)), queue);
    });
    let CommunityCount::Colored(map) = count else { return };
    let list = map.communities.list();
    if list.len() > LISTED {
        ui.label(widgets::small(format!("The first {LISTED} are listed. Click any cell for its own.")));
    }
    let selected = workspace.screen().selection().and_then(|cell| map.communities.number_at(cell));
    ui.spacing_mut().item_spacing.y = 2.0;
    let area = ScrollArea::vertical().min_scrolled_height(0.0).auto_shrink(false);
    area.show_rows(ui, ui.spacing().interact_size.y, list.len().min(LISTED), |ui, rows| {
        for (number, community) in rows.map(|index| (index + 1, list[index])) {
            ui.horizontal(|ui| {
                picture(ui, vec2(34.0, 24.0) * scale, "", |area| {
                    let mut sketch = Sketch::default();
                    let fill = Fill::Group(map.color(number));
                    sketch.fill(area, 5.0, fill.color(&palette));
                    let lettering = Lettering::new(0.6 * area.height(), fill.ink(&palette)).bold(true);
                    sketch.text(area.center(), number, lettering);
                    sketch
                });
                let text = format!("{}, root {}", counted(community.size, "cell", "cells"), grouped(community.root));
                let button = ui
                    .add(widgets::flat(&text, selected == Some(number)))
                    .accessible_name(format!("Community {number}: {text}"));
                queue.on_click(button, ViewCommand::Click(workspace.board().cell_of(community.root)));
            });
        }
    });
}
