//! The window's type, spacing and colors. The colors themselves are those of the pictures.

use std::sync::Arc;

use egui::epaint::text::{FontTweak, VariationCoords};
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Id, Stroke, Style, TextStyle, Theme,
    Vec2, vec2,
};

use crate::picture::{Color, Palette, typeface};
use crate::store::settings;

pub(super) const RADIUS: u8 = 7;
const BODY_SIZE: f32 = 15.0;

impl From<Color> for Color32 {
    fn from(Color([red, green, blue]): Color) -> Self {
        Self::from_rgb(red, green, blue)
    }
}

/// What the style depends on, besides light and dark.
#[derive(Clone, Copy, PartialEq)]
struct Conditions {
    is_presenting: bool,
    /// Type and spacing grow with the window.
    scale: f32,
}

fn conditions(ctx: &Context) -> Option<Conditions> {
    ctx.data(|data| data.get_temp(Id::unique("style conditions")))
}

pub(super) fn scale(ctx: &Context) -> f32 {
    conditions(ctx).map_or(1.0, |conditions| conditions.scale)
}

pub(super) fn palette(ctx: &Context) -> Palette {
    palette_of(ctx.theme(), is_presenting(ctx))
}

pub(super) fn is_presenting(ctx: &Context) -> bool {
    conditions(ctx).is_some_and(|conditions| conditions.is_presenting)
}

fn palette_of(theme: Theme, is_presenting: bool) -> Palette {
    let palette = if theme == Theme::Dark { Palette::DARK } else { Palette::LIGHT };
    if is_presenting { palette.for_projector() } else { palette }
}

pub(super) fn font(size: f32, is_bold: bool) -> FontId {
    FontId::new(size, if is_bold { FontFamily::Name("bold".into()) } else { FontFamily::Proportional })
}

/// The size of type for source code and its values.
pub(super) fn code_size(ctx: &Context) -> f32 {
    (if is_presenting(ctx) { 15.0 } else { 13.0 }) * scale(ctx)
}

/// Letters that the typeface lacks come from egui's fonts, and then from the system's.
pub(super) fn install_fonts(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families[&FontFamily::Proportional].clone();
    for (name, weight) in [("Inter", typeface::REGULAR), ("Inter bold", typeface::BOLD)] {
        let tweak = FontTweak { coords: VariationCoords::new([(b"wght", weight)]), ..FontTweak::default() };
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(typeface::FILE).tweak(tweak)));
        let family = font(BODY_SIZE, weight == typeface::BOLD).family;
        fonts.families.insert(family, [vec![name.to_owned()], fallbacks.clone()].concat());
    }
    ctx.set_fonts(fonts);
}

/// Brings the style up to date with the settings and the window's size in points.
pub(super) fn follow(ctx: &Context, choice: settings::Theme, is_presenting: bool, window: Vec2) {
    ctx.options_mut(|options| options.fallback_theme = Theme::Light);
    ctx.set_theme(match choice {
        settings::Theme::System => egui::ThemePreference::System,
        settings::Theme::Light => egui::ThemePreference::Light,
        settings::Theme::Dark => egui::ThemePreference::Dark,
    });
    let scale = match (window.x, window.y) {
        (1700.0.., 950.0..) => 1.27,
        (870.0.., 660.0..) => 1.0,
        _ => 0.9,
    };
    let wanted = Conditions { is_presenting, scale };
    if conditions(ctx) != Some(wanted) {
        ctx.data_mut(|data| data.insert_temp(Id::unique("style conditions"), wanted));
        for theme in [Theme::Light, Theme::Dark] {
            ctx.style_mut_of(theme, |style| {
                restyle(style, &palette_of(theme, is_presenting), scale);
                // This draws each letter at four offsets, which large type does not need and a new stop must wait for.
                style.visuals.text_options.subpixel_binning = !is_presenting;
            });
        }
        ctx.request_repaint();
    }
}

fn restyle(style: &mut Style, palette: &Palette, scale: f32) {
    style.text_styles = [
        (TextStyle::Small, font(13.5 * scale, false)),
        (TextStyle::Body, font(BODY_SIZE * scale, false)),
        (TextStyle::Button, font(BODY_SIZE * scale, false)),
        (TextStyle::Heading, font(24.0 * scale, true)),
        (TextStyle::Monospace, FontId::monospace(13.5 * scale)),
    ]
    .into();
    let spacing = &mut style.spacing;
    (spacing.button_padding, spacing.item_spacing) = (vec2(10.0, 4.0) * scale, vec2(7.0, 6.0) * scale);
    (spacing.interact_size.y, spacing.icon_width, spacing.icon_width_inner) =
        (26.0 * scale, 17.0 * scale, 10.0 * scale);
    spacing.scroll = egui::style::ScrollStyle {
        foreground_color: true,
        dormant_handle_opacity: 0.45,
        active_handle_opacity: 0.6,
        floating_width: 4.0,
        ..egui::style::ScrollStyle::thin()
    };
    style.interaction.selectable_labels = false;
    style.scroll_animation = egui::style::ScrollAnimation::none();

    let visuals = &mut style.visuals;
    (visuals.panel_fill, visuals.window_fill) = (palette.panel.into(), palette.panel.into());
    visuals.extreme_bg_color = palette.control.into();
    visuals.window_stroke = Stroke::new(1.0, palette.line);
    (visuals.window_corner_radius, visuals.menu_corner_radius) =
        (CornerRadius::same(2 * RADIUS), CornerRadius::same(RADIUS));
    visuals.weak_text_color = Some(palette.weak_text.into());
    visuals.error_fg_color = palette.red.into();
    visuals.hyperlink_color = palette.accent.into();
    visuals.selection.bg_fill = palette.panel.toward(palette.accent, 0.22).into();
    visuals.selection.stroke = Stroke::new(1.5, palette.text);
    // A blinking cursor would keep an idle window drawing.
    visuals.text_cursor.blink = false;
    let widgets = &mut visuals.widgets;
    let looks = [
        (&mut widgets.noninteractive, palette.panel, Stroke::new(1.0, palette.line)),
        (&mut widgets.inactive, palette.control, Stroke::new(1.0, palette.control)),
        (&mut widgets.hovered, hovered(palette.control, palette), Stroke::new(1.0, hovered(palette.control, palette))),
        (&mut widgets.active, palette.tint(palette.accent), Stroke::new(1.0, palette.accent)),
        (&mut widgets.open, palette.control, Stroke::new(1.0, palette.control)),
    ];
    for (widget, fill, border) in looks {
        (widget.weak_bg_fill, widget.bg_fill, widget.bg_stroke) = (fill.into(), fill.into(), border);
        widget.fg_stroke.color = palette.text.into();
        (widget.corner_radius, widget.expansion) = (CornerRadius::same(RADIUS), 0.0);
    }
}

pub(super) fn hovered(fill: Color, palette: &Palette) -> Color {
    fill.toward(palette.text, 0.08)
}
