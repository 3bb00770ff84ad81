//! The interface's colours, type and widgets: ink on shell-white cards.

use std::ops::RangeInclusive;

use egui::{
    Align2, Color32, FontData, FontDefinitions, FontFamily, FontId, Pos2, Rect, Sense, Stroke, Ui,
    pos2, vec2,
};

pub const PAPER: Color32 = Color32::from_rgba_premultiplied(243, 237, 224, 242);
pub const INK: Color32 = Color32::from_rgb(30, 56, 68);
pub const FAINT: Color32 = Color32::from_rgb(92, 110, 116);
pub const GROOVE: Color32 = Color32::from_rgb(224, 213, 192);
pub const SEA: Color32 = Color32::from_rgb(20, 128, 146);
pub const SAND: Color32 = Color32::from_rgb(233, 181, 96);
pub const DAMP: Color32 = Color32::from_rgb(176, 120, 58);
pub const CORAL: Color32 = Color32::from_rgb(214, 84, 62);
pub const WHITE: Color32 = Color32::from_rgb(255, 252, 244);

const SERIF: &str = "serif";

/// The type that the interface needs.
pub fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::empty();
    let faces = [
        (
            "sans",
            oxifont_bundled::NOTO_SANS_REGULAR,
            vec![FontFamily::Proportional, FontFamily::Monospace],
        ),
        (SERIF, oxifont_bundled::NOTO_SERIF_REGULAR, vec![FontFamily::Name(SERIF.into())]),
    ];
    for (name, bytes, families) in faces {
        fonts.font_data.insert(name.into(), FontData::from_static(bytes).into());
        fonts.families.extend(families.into_iter().map(|family| (family, vec![name.into()])));
    }
    fonts
}

pub fn sans(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn serif(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(SERIF.into()))
}

/// Draws widgets at given places, and remembers what they cover.
pub struct Sheet<'u> {
    pub ui: &'u Ui,
    pub covered: Vec<Rect>,
}

impl Sheet<'_> {
    /// A card that takes the clicks on it. Returns the room inside its margin.
    pub fn card(&mut self, rect: Rect) -> Rect {
        self.covered.push(rect);
        self.paper(rect);
        rect.shrink2(vec2(14.0, 10.0))
    }

    pub fn paper(&self, rect: Rect) {
        let shadow = egui::Shadow {
            offset: [0, 3],
            blur: 14,
            spread: 0,
            color: Color32::from_rgba_premultiplied(14, 10, 4, 52),
        };
        self.ui.painter().add(shadow.as_shape(rect, 12));
        self.ui.painter().rect_filled(rect, 12, PAPER);
    }

    pub fn left(&self, at: Pos2, text: &str, font: FontId, colour: Color32) -> Rect {
        self.ui.painter().text(at, Align2::LEFT_CENTER, text, font, colour)
    }

    pub fn right(&self, at: Pos2, text: &str, font: FontId, colour: Color32) -> Rect {
        self.ui.painter().text(at, Align2::RIGHT_CENTER, text, font, colour)
    }

    pub fn centre(&self, at: Pos2, text: &str, font: FontId, colour: Color32) -> Rect {
        self.ui.painter().text(at, Align2::CENTER_CENTER, text, font, colour)
    }

    /// One line of pale text on a dark lozenge, which lets clicks through.
    pub fn lozenge(&self, at: Pos2, text: &str) {
        let painter = self.ui.painter();
        let line = painter.layout_no_wrap(text.into(), sans(14.0), WHITE);
        let rect = Rect::from_center_size(at, line.size());
        painter.rect_filled(rect.expand2(vec2(13.0, 4.0)), 14, INK.gamma_multiply(0.82));
        painter.galley(rect.min, line, WHITE);
    }

    /// A bar across `room`, with its middle at `y`.
    pub fn bar(&self, room: Rect, y: f32, share: f32, colour: Color32) {
        let groove = Rect::from_x_y_ranges(room.x_range(), y - 3.0..=y + 3.0);
        self.ui.painter().rect_filled(groove, 3, GROOVE);
        if share > 0.0 {
            let end = groove.left() + (groove.width() * share.min(1.0)).max(6.0);
            self.ui.painter().rect_filled(groove.with_max_x(end), 3, colour);
        }
    }

    /// A line with a ring before it, which is ticked when it is met.
    pub fn objective(&self, at: Pos2, text: &str, is_met: bool) {
        let (painter, centre) = (self.ui.painter(), at + vec2(7.0, 0.0));
        if is_met {
            painter.circle_filled(centre, 7.0, SEA);
            let tick = [vec2(-3.3, 0.2), vec2(-1.0, 2.6), vec2(3.3, -2.4)];
            painter.line(tick.map(|offset| centre + offset).to_vec(), Stroke::new(1.7, WHITE));
        } else {
            painter.circle_stroke(centre, 6.0, Stroke::new(1.3, FAINT));
        }
        self.left(at + vec2(21.0, 0.0), text, sans(13.5), INK);
    }

    pub fn button(&self, rect: Rect, text: &str, is_chief: bool) -> bool {
        let response = self.ui.interact(rect, self.ui.scope_id().with(text), Sense::CLICK);
        let (fill, ink) = if is_chief { (SEA, WHITE) } else { (GROOVE, INK) };
        let fill = if response.hovered() { fill.lerp_to_gamma(INK, 0.15) } else { fill };
        self.ui.painter().rect_filled(rect, 8, fill);
        self.centre(rect.center(), text, sans(14.0), ink);
        response.clicked()
    }

    /// A labelled slider in a row of `room`. Small values get more of its length than large ones.
    pub fn slider(
        &self,
        room: Rect,
        y: f32,
        label: [&str; 2],
        value: &mut f32,
        range: RangeInclusive<f32>,
    ) {
        let [name, shown] = label;
        self.left(pos2(room.left(), y), name, sans(13.0), FAINT);
        self.right(pos2(room.right(), y), shown, sans(13.0), INK);
        let track =
            Rect::from_x_y_ranges(room.left() + 52.0..=room.right() - 54.0, y - 10.0..=y + 10.0);
        let roots = range.start().sqrt()..=range.end().sqrt();
        let response = self.ui.interact(
            track.expand2(vec2(7.0, 0.0)),
            self.ui.scope_id().with(name),
            Sense::CLICK | Sense::DRAG,
        );
        if let Some(pointer) = response.interact_pointer_pos() {
            *value =
                egui::remap_clamp(pointer.x, track.left()..=track.right(), roots.clone()).powi(2);
        }
        let share = egui::remap_clamp(value.sqrt(), roots, 0.0..=1.0);
        self.bar(track, y, share, SAND);
        self.ui.painter().circle(
            pos2(track.left() + share * track.width(), y),
            6.5,
            WHITE,
            Stroke::new(1.5, DAMP),
        );
    }
}
