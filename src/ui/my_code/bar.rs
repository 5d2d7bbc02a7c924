//! The bottom line while there is a recording: the ways to move, the timeline, and the step's number.

use egui::accesskit::Live;
use egui::{Align, Layout, RichText, Ui, UiBuilder, vec2};

use crate::document::{CodeCommand, Watch, WatchCommand, Watched};
use crate::explain::grouped;
use crate::ui::request::Queue;
use crate::ui::{status, theme, timeline, widgets};

pub(super) fn show(ui: &mut Ui, watch: &Watch, queue: &mut Queue) {
    status::bar(ui, |ui| {
        ui.spacing_mut().item_spacing.x = 5.0;
        ui.add_enabled_ui(watch.shown().is_some(), |ui| {
            for (label, command, tip) in [
                ("Back", WatchCommand::Back, "One step back (key: ←)"),
                ("Step", WatchCommand::Step, "One step on (key: →)"),
                ("Step Over", WatchCommand::StepOver, "On without going into calls (key: ↓, and ↑ for back)"),
                ("Watch It Run", WatchCommand::Start, "To where it goes wrong, or to the call's first line (key: J)"),
            ] {
                button(ui, label, command, tip, queue);
            }
        });
        let Some(shown) = watch.shown() else { return };
        for (place, line) in shown.lead_lines.iter().enumerate() {
            let key = if shown.leads.first().is_some_and(|(first, _)| *first == place) { " (key: Enter)" } else { "" };
            let tip = format!("To where it goes wrong, and from there to the line's next run{key}");
            button(ui, &format!("To Line {line}"), WatchCommand::ToLead(place), &tip, queue);
        }
        steps(ui, shown, queue);
    });
}

fn button(ui: &mut Ui, label: &str, command: WatchCommand, tip: &str, queue: &mut Queue) {
    let style = if command == WatchCommand::Step { widgets::primary } else { widgets::secondary };
    let button = ui.add(style(ui, label).min_size(vec2(0.0, 28.0 * theme::scale(ui))));
    queue.on_click(button.on_hover_text(tip), CodeCommand::Watch(command));
}

fn steps(ui: &mut Ui, shown: &Watched, queue: &mut Queue) {
    let (palette, scale) = (theme::palette(ui), theme::scale(ui));
    let (count, rest) = (shown.recording.step_count(), ui.available_rect_before_wrap());
    let split = rest.right() - timeline::count_width(ui, count);
    let rail = rest.with_min_x(rest.left() + 8.0).with_max_x(split);
    if rail.width() > 40.0 {
        // The steps before this mark are the constructor's, and those of earlier calls.
        let share = shown.recording.question() as f32 / (count - 1).max(1) as f32;
        let question = egui::lerp(rail.x_range().shrink(7.5 * scale), share);
        ui.painter().vline(question, rail.center().y - 7.0..=rail.center().y + 7.0, (2.0, palette.weak_text));
        if let Some(step) = timeline::slider(ui, rail, "Steps", shown.step, count - 1) {
            queue.push(CodeCommand::Watch(WatchCommand::ToStep(step)));
        }
    }
    let right = UiBuilder::new().max_rect(rest.with_min_x(split)).layout(Layout::right_to_left(Align::Center));
    let text = RichText::new(format!("Step {} of {}", grouped(shown.step + 1), grouped(count)));
    widgets::announced(&mut ui.new_child(right), text.font(theme::font(13.5 * scale, true)), Live::Polite);
}
