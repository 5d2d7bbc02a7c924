//! The window's size and place on the screen.

use egui::{Context, Vec2, ViewportCommand, ViewportInfo, pos2};

use crate::store::settings::Settings;

/// Until the screen's size is known.
pub(super) const FIRST_SIZE: Vec2 = Vec2::new(1000.0, 720.0);
const LARGEST_FIRST_SIZE: Vec2 = Vec2::new(2000.0, 1200.0);
pub(super) const SMALLEST_SIZE: Vec2 = Vec2::new(780.0, 540.0);
/// The system tells only the whole screen's size. These are the taskbar and the window's frame of Windows 11.
const TASKBAR: f32 = 48.0;
const FRAME: Vec2 = Vec2::new(4.0, 40.0);

/// For the first frame. A 1080p laptop at 150% is only 720 points high, and the status would open under its taskbar.
pub(super) fn keep_on_screen(ctx: &Context, has_saved_size: bool) {
    let window = ctx.input(|input| input.viewport().clone());
    let commands = if has_saved_size { corrections(&window, ctx.viewport_rect().size()) } else { first_place(&window) };
    for command in commands {
        ctx.send_viewport_cmd(command);
    }
}

/// Most of the screen, in its middle.
fn first_place(window: &ViewportInfo) -> Vec<ViewportCommand> {
    let Some(screen) = window.monitor_size.filter(|_| window.maximized != Some(true)) else { return Vec::new() };
    let free = screen - FRAME - Vec2::new(0.0, TASKBAR);
    let size = (free * Vec2::new(0.96, 0.99)).min(LARGEST_FIRST_SIZE).max(SMALLEST_SIZE).round();
    let mut commands = vec![ViewportCommand::InnerSize(size)];
    // On another screen than the first, the corner is not known.
    if window
        .outer_rect
        .is_none_or(|outer| (0.0..screen.x).contains(&outer.min.x) && (0.0..screen.y).contains(&outer.min.y))
    {
        commands.push(ViewportCommand::OuterPosition(((free - size) / 2.0).max(Vec2::ZERO).round().to_pos2()));
    }
    commands
}

fn corrections(window: &ViewportInfo, size: Vec2) -> Vec<ViewportCommand> {
    let Some(screen) = window.monitor_size.filter(|_| window.maximized != Some(true)) else { return Vec::new() };
    let fitted = size.min(screen - FRAME - Vec2::new(0.0, TASKBAR)).max(SMALLEST_SIZE.min(size));
    let mut commands = Vec::new();
    if fitted != size {
        commands.push(ViewportCommand::InnerSize(fitted));
    }
    // A place beyond the first screen is on another, whose corner is not known.
    let lowest = (screen.y - TASKBAR - FRAME.y - fitted.y).max(0.0);
    if let Some(corner) = window.outer_rect.map(|outer| outer.min)
        && (lowest + 1.0..screen.y).contains(&corner.y)
        && (0.0..screen.x).contains(&corner.x)
    {
        commands.push(ViewportCommand::OuterPosition(pos2(corner.x, lowest)));
    }
    commands
}

pub(super) fn remember(window: &ViewportInfo, size: Vec2, settings: &mut Settings) {
    if window.fullscreen == Some(true) || window.minimized == Some(true) {
        return;
    }
    // On macOS it is known only at the start, and a zoomed window is just a large one.
    settings.is_maximized = window.maximized == Some(true) && !cfg!(target_os = "macos");
    if !settings.is_maximized {
        settings.window_size = Some(size.round().into());
    }
}

#[cfg(test)]
mod tests {
    use egui::{Rect, vec2};

    use super::*;

    fn opened_at(x: f32, y: f32, screen: Vec2) -> ViewportInfo {
        let outer_rect = Some(Rect::from_min_size(pos2(x, y), FIRST_SIZE + FRAME));
        ViewportInfo { monitor_size: Some(screen), outer_rect, ..ViewportInfo::default() }
    }

    #[test]
    fn the_status_opens_above_the_taskbar() {
        let laptop = corrections(&opened_at(78.0, 78.0, vec2(1280.0, 720.0)), FIRST_SIZE);
        assert_eq!(
            laptop,
            [ViewportCommand::InnerSize(vec2(1000.0, 632.0)), ViewportCommand::OuterPosition(pos2(78.0, 0.0))]
        );
        assert_eq!(corrections(&opened_at(78.0, 78.0, vec2(1920.0, 1080.0)), FIRST_SIZE), []);
        assert_eq!(corrections(&opened_at(2000.0, 600.0, vec2(1920.0, 1080.0)), FIRST_SIZE), []);
    }

    #[test]
    fn with_no_saved_size_the_window_takes_most_of_the_screen() {
        let commands = first_place(&opened_at(78.0, 78.0, vec2(1366.0, 768.0)));
        assert_eq!(
            commands,
            [ViewportCommand::InnerSize(vec2(1308.0, 673.0)), ViewportCommand::OuterPosition(pos2(27.0, 4.0))]
        );
    }

    #[cfg(not(target_os = "macos"))]
    #[test]
    fn a_maximized_size_is_not_remembered_as_the_normal_one() {
        let mut settings = Settings::default();
        remember(&ViewportInfo::default(), vec2(900.0, 600.0), &mut settings);
        let maximized = ViewportInfo { maximized: Some(true), ..ViewportInfo::default() };
        remember(&maximized, vec2(1280.0, 650.0), &mut settings);
        assert_eq!((settings.window_size, settings.is_maximized), (Some([900.0, 600.0]), true));
    }
}
