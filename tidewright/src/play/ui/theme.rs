//! The interface's colours and type: ink on shell-white paper.

use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{
    Align, Color32, FontData, FontDefinitions, FontFamily, FontId, Galley, Label, Layout, Response,
    RichText, Stroke, Ui, vec2,
};

pub const PAPER: Color32 = Color32::from_rgb(250, 244, 231);
pub const INK: Color32 = Color32::from_rgb(27, 52, 64);
/// The palest that text may be: 5.4 to 1 against the paper.
pub const FAINT: Color32 = Color32::from_rgb(84, 103, 110);
pub const GROOVE: Color32 = Color32::from_rgb(232, 221, 199);
pub const SEA: Color32 = Color32::from_rgb(16, 116, 134);
pub const SHALLOWS: Color32 = Color32::from_rgb(126, 200, 204);
pub const SAND: Color32 = Color32::from_rgb(233, 184, 104);
pub const DAMP: Color32 = Color32::from_rgb(152, 100, 46);
pub const CORAL: Color32 = Color32::from_rgb(194, 70, 50);
pub const KELP: Color32 = Color32::from_rgb(86, 132, 72);
pub const WHITE: Color32 = Color32::from_rgb(255, 253, 248);

pub fn sans(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn serif(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("serif".into()))
}

pub fn italic(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name("italic".into()))
}

/// Gives a context the game's type, and its colours for what egui draws itself.
pub(super) fn dress(context: &egui::Context) {
    let faces: [(&str, &[u8]); 3] = [
        ("sans", oxifont_bundled::NOTO_SANS_REGULAR),
        ("serif", include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Regular"))),
        ("italic", include_bytes!(concat!(env!("OUT_DIR"), "/LibertinusSerif-Italic"))),
    ];
    let mut fonts = FontDefinitions::empty();
    for (name, bytes) in faces {
        fonts.font_data.insert(name.into(), FontData::from_static(bytes).into());
        fonts.families.insert(FontFamily::Name(name.into()), vec![name.into(), "sans".into()]);
    }
    for family in [FontFamily::Proportional, FontFamily::Monospace] {
        fonts.families.insert(family, vec!["sans".into(), "serif".into()]);
    }
    context.set_fonts(fonts);
    context.set_theme(egui::Theme::Light);
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.all_styles_mut(|style| {
        style.override_font_id = Some(sans(14.5));
        style.interaction.selectable_labels = false;
        style.interaction.tooltip_delay = 0.25;
        style.spacing.item_spacing = vec2(8.0, 6.0);
        style.spacing.scroll = egui::style::ScrollStyle::solid();
        style.visuals.override_text_color = Some(INK);
        style.visuals.disabled_alpha = 0.3;
        style.visuals.window_fill = WHITE;
        style.visuals.window_stroke = Stroke::new(1.0, GROOVE);
        style.visuals.extreme_bg_color = WHITE;
        style.visuals.widgets.inactive.bg_fill = SAND;
        style.visuals.selection.bg_fill = SHALLOWS;
        style.visuals.selection.stroke = Stroke::new(1.5, SEA);
    });
}

/// Text that wraps to the room that there is.
pub fn say(ui: &mut Ui, text: impl Into<String>, font: FontId, colour: Color32) -> Response {
    ui.label(RichText::new(text).font(font).color(colour))
}

/// A paragraph of the story, with air between its lines.
pub fn prose(ui: &mut Ui, text: &str, font: FontId, colour: Color32) {
    let line_height = Some(1.3 * font.size);
    ui.add(
        Label::new(RichText::new(text).font(font).color(colour).line_height(line_height)).wrap(),
    );
}

/// Text that is cut short if it needs more than so many rows of a width.
pub fn lines(
    ui: &Ui,
    text: &str,
    font: FontId,
    colour: Color32,
    (width, rows): (f32, usize),
) -> Arc<Galley> {
    let mut job = LayoutJob::simple(text.into(), font, colour, width);
    (job.wrap.max_rows, job.wrap.break_anywhere) = (rows, rows == 1);
    ui.painter().layout_job(job)
}

/// The same with one row.
pub fn one_line(ui: &Ui, text: &str, font: FontId, colour: Color32, width: f32) -> Arc<Galley> {
    lines(ui, text, font, colour, (width, 1))
}

/// Small spaced capitals, which head a group.
pub fn eyebrow(ui: &mut Ui, text: &str) {
    let text = RichText::new(text.to_uppercase()).font(sans(12.0)).extra_letter_spacing(1.3);
    ui.label(text.color(FAINT));
}

/// A row with one thing at its left and another at its right.
pub fn spread(ui: &mut Ui, left: impl FnOnce(&mut Ui), right: impl FnOnce(&mut Ui)) {
    ui.horizontal(|ui| {
        left(ui);
        ui.with_layout(Layout::right_to_left(Align::Center), right);
    });
}

/// A name at the left, and its figure at the right.
pub fn figure(ui: &mut Ui, name: &str, value: &str) {
    spread(ui, |ui| _ = say(ui, name, sans(14.0), FAINT), |ui| _ = say(ui, value, sans(14.0), INK));
}

pub fn percent(share: impl Into<f64>) -> String {
    format!("{:.0}%", 100.0 * share.into())
}

pub fn metres(length_m: f32) -> String {
    format!("{}{:.2} m", if length_m < -0.005 { "−" } else { "" }, length_m.abs())
}

/// Minutes and seconds, rounded up.
pub fn minutes(seconds: f32) -> String {
    let whole = seconds.ceil() as u32;
    format!("{}:{:02}", whole / 60, whole % 60)
}

pub fn degrees(angle: f32) -> String {
    format!("{angle:.0}°")
}
