//! Colors and type: light and dark, each also with the strong contrast that a projector needs.

use egui::{Color32, Context, CornerRadius, FontId, Id, Stroke, Style, TextStyle, Theme, Ui, vec2};

use crate::formats::scene::{COMMUNITY_COLORS, Fill};
use crate::store::settings;

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Palette {
    pub(super) panel: Color32,
    /// Behind the board.
    pub(super) canvas: Color32,
    pub(super) control: Color32,
    pub(super) border: Color32,
    pub(super) text: Color32,
    pub(super) weak_text: Color32,
    pub(super) accent: Color32,
    /// Behind the chosen button, rule or line.
    pub(super) highlight: Color32,
    pub(super) dead: Color32,
    pub(super) alive: Color32,
    pub(super) grid: Color32,
    /// Around a board with dead edges.
    pub(super) wall: Color32,
    pub(super) red: Color32,
    /// Outlines neighbors.
    pub(super) amber: Color32,
    /// For marks, most of which lie on live cells.
    pub(super) mark: Color32,
    pub(super) green: Color32,
}

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub(super) const LIGHT: Palette = Palette {
    panel: rgb(0xf8f9fb),
    canvas: rgb(0xeceff3),
    control: rgb(0xffffff),
    border: rgb(0xc5cbd4),
    text: rgb(0x11151c),
    weak_text: rgb(0x49525f),
    accent: rgb(0x1c5fb8),
    highlight: rgb(0xd5e5fb),
    dead: rgb(0xffffff),
    alive: rgb(0x1e3a5f),
    grid: rgb(0xc8ced6),
    wall: rgb(0x7a6f63),
    red: rgb(0xe5202e),
    amber: rgb(0xe88a00),
    mark: rgb(0xf09000),
    green: rgb(0x00825a),
};

const DARK: Palette = Palette {
    panel: rgb(0x1d2128),
    canvas: rgb(0x13161b),
    control: rgb(0x2b313b),
    border: rgb(0x4a5361),
    text: rgb(0xf0f3f7),
    weak_text: rgb(0xb0b9c6),
    accent: rgb(0x7db4ff),
    highlight: rgb(0x27466f),
    dead: rgb(0x232831),
    alive: rgb(0xd6e6fa),
    grid: rgb(0x434c59),
    wall: rgb(0x9a8d7e),
    red: rgb(0xff4049),
    amber: rgb(0xe88a00),
    mark: rgb(0xd05a00),
    green: rgb(0x46d6a0),
};

impl Palette {
    fn new(theme: Theme, strong: bool) -> Self {
        let (usual, paper, ink) = match theme {
            Theme::Light => (LIGHT, Color32::WHITE, Color32::BLACK),
            Theme::Dark => (DARK, Color32::BLACK, Color32::WHITE),
        };
        let line = rgb(0x808080);
        let strong_one = Self {
            panel: paper,
            canvas: paper,
            control: paper,
            dead: paper,
            text: ink,
            weak_text: ink,
            alive: ink,
            border: line,
            grid: line,
            ..usual
        };
        if strong { strong_one } else { usual }
    }

    pub(super) fn of(ui: &Ui) -> Self {
        Self::new(ui.ctx().theme(), ui.data(|data| data.get_temp(contrast_id())).unwrap_or(false))
    }

    pub(super) fn fill(&self, fill: Fill) -> Color32 {
        match fill {
            Fill::Dead => self.dead,
            Fill::Alive => self.alive,
            Fill::Community(index) => {
                let [red, green, blue] = COMMUNITY_COLORS[index];
                Color32::from_rgb(red, green, blue)
            }
        }
    }

    /// For what is written in a cell.
    pub(super) fn ink_on(&self, fill: Fill) -> Color32 {
        match fill {
            Fill::Dead => self.weak_text,
            Fill::Alive => self.dead,
            Fill::Community(_) => Color32::BLACK,
        }
    }
}

fn contrast_id() -> Id {
    Id::unique("strong contrast")
}

pub(super) fn install(ctx: &Context, strong_contrast: bool) {
    ctx.data_mut(|data| data.insert_temp(contrast_id(), strong_contrast));
    for theme in [Theme::Light, Theme::Dark] {
        ctx.style_mut_of(theme, |style| restyle(style, Palette::new(theme, strong_contrast)));
    }
}

pub(super) fn choose(ctx: &Context, choice: settings::Theme) {
    ctx.options_mut(|options| options.fallback_theme = Theme::Light);
    ctx.set_theme(match choice {
        settings::Theme::System => egui::ThemePreference::System,
        settings::Theme::Light => egui::ThemePreference::Light,
        settings::Theme::Dark => egui::ThemePreference::Dark,
    });
}

fn restyle(style: &mut Style, palette: Palette) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(13.0)),
        (TextStyle::Body, FontId::proportional(15.0)),
        (TextStyle::Button, FontId::proportional(15.0)),
        (TextStyle::Heading, FontId::proportional(19.0)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]
    .into();
    style.spacing.button_padding = vec2(9.0, 3.0);
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.interact_size.y = 24.0;
    style.spacing.icon_width = 16.0;
    style.spacing.scroll = egui::style::ScrollStyle {
        foreground_color: true,
        dormant_handle_opacity: 0.45,
        active_handle_opacity: 0.6,
        floating_width: 4.0,
        ..egui::style::ScrollStyle::thin()
    };
    style.interaction.selectable_labels = false;
    style.scroll_animation = egui::style::ScrollAnimation::none();

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (palette.panel, palette.panel, palette.dead);
    visuals.window_stroke = Stroke::new(1.0, palette.border);
    visuals.weak_text_color = Some(palette.weak_text);
    visuals.error_fg_color = palette.red;
    visuals.hyperlink_color = palette.accent;
    visuals.selection.bg_fill = palette.highlight;
    visuals.selection.stroke = Stroke::new(1.0, palette.text);
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    let looks = [
        (&mut widgets.noninteractive, palette.panel, palette.border),
        (&mut widgets.inactive, palette.control, palette.border),
        (&mut widgets.hovered, palette.control.lerp_to_gamma(palette.highlight, 0.5), palette.accent),
        (&mut widgets.active, palette.highlight, palette.accent),
        (&mut widgets.open, palette.highlight, palette.border),
    ];
    for (widget, fill, border) in looks {
        (widget.weak_bg_fill, widget.bg_fill) = (fill, fill);
        widget.bg_stroke = Stroke::new(1.0, border);
        widget.fg_stroke.color = palette.text;
        (widget.corner_radius, widget.expansion) = (CornerRadius::same(5), 0.0);
    }
}
