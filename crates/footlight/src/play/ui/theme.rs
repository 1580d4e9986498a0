//! The interface's fonts and colours.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin,
    Shadow, Stroke, TextStyle, Theme, Visuals, vec2,
};

pub const BACKDROP: Color32 = Color32::from_rgb(0x18, 0x16, 0x1E);
pub const PANEL: Color32 = Color32::from_rgb(0x24, 0x21, 0x2C);
pub const CONTROL: Color32 = Color32::from_rgb(0x38, 0x34, 0x44);
const HOVERED: Color32 = Color32::from_rgb(0x4A, 0x45, 0x5A);
pub const TEXT: Color32 = Color32::from_rgb(0xE6, 0xE2, 0xEE);
pub const FAINT: Color32 = Color32::from_rgb(0xA2, 0x9C, 0xB2);
pub const ACCENT: Color32 = Color32::from_rgb(0xF5, 0xB8, 0x4A);
pub const ALARM: Color32 = Color32::from_rgb(0xFF, 0x6B, 0x6B);
pub const HINT: Color32 = Color32::from_rgb(0x70, 0x6A, 0x80);
const SELECTED: Color32 = Color32::from_rgb(0x6A, 0x50, 0x22);
const BOLD: &str = "bold";

macro_rules! font_file {
    ($name:literal) => {
        include_bytes!(concat!("../../../../media/fonts/Footlight", $name, ".ttf")).as_slice()
    };
}

pub fn install(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(Theme::Dark);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.tessellation_options_mut(|options| options.prerasterized_discs = false);
    context.style_mut(|style| {
        style.visuals = visuals();
        // Every step of an animation would be painted in software.
        style.animation_time = 0.0;
        style.scroll_animation = egui::style::ScrollAnimation::none();
        style.interaction.selectable_labels = false;
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.spacing.button_padding = vec2(10.0, 4.0);
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.text_styles.extend([
            (TextStyle::Small, FontId::proportional(12.0)),
            (TextStyle::Body, FontId::proportional(14.0)),
            (TextStyle::Button, FontId::proportional(14.0)),
            (TextStyle::Monospace, FontId::monospace(13.0)),
            (TextStyle::Heading, bold(18.0)),
        ]);
    });
}

pub fn bold(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(BOLD.into()))
}

pub fn bar() -> Frame {
    Frame::new().fill(PANEL).inner_margin(Margin::symmetric(6, 0))
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    for (name, family, file) in [
        ("sans", FontFamily::Proportional, font_file!("Sans-Regular")),
        ("mono", FontFamily::Monospace, font_file!("Mono-Regular")),
        (BOLD, FontFamily::Name(BOLD.into()), font_file!("Sans-Bold")),
    ] {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(file)));
        fonts.families.insert(family, vec![name.to_owned()]);
    }
    fonts
}

fn visuals() -> Visuals {
    let mut visuals = Visuals::dark();
    (visuals.panel_fill, visuals.window_fill, visuals.extreme_bg_color) = (PANEL, PANEL, BACKDROP);
    (visuals.window_shadow, visuals.popup_shadow) = (Shadow::NONE, Shadow::NONE);
    visuals.window_stroke = Stroke::new(1.0, HOVERED);
    visuals.weak_text_color = Some(FAINT);
    (visuals.selection.bg_fill, visuals.selection.stroke.color) = (SELECTED, TEXT);
    (visuals.text_cursor.blink, visuals.text_cursor.stroke.color) = (false, ACCENT);
    visuals.slider_trailing_fill = true;
    let widgets = &mut visuals.widgets;
    widgets.noninteractive.bg_stroke.color = CONTROL;
    widgets.noninteractive.fg_stroke.color = TEXT;
    for (widget, fill) in [
        (&mut widgets.inactive, CONTROL),
        (&mut widgets.hovered, HOVERED),
        (&mut widgets.active, SELECTED),
        (&mut widgets.open, HOVERED),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.fg_stroke.color) = (fill, fill, TEXT);
        (widget.corner_radius, widget.expansion) = (CornerRadius::same(4), 0.0);
        widget.bg_stroke = Stroke::NONE;
    }
    visuals
}
