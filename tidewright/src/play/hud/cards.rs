//! The tide, the score, the readout at the pointer, and the cards that stop the game.

use egui::{Align2, Pos2, Rect, pos2, vec2};

use super::theme::{CORAL, DAMP, FAINT, INK, SAND, SEA, Sheet, sans, serif};
use super::{MARGIN, Request};
use crate::clock;
use crate::content::{Progress, Tide, Verdict};
use crate::play::advice;
use crate::play::readings::Readings;
use crate::world::{Ground, Phase, World};

const NUMERALS: [&str; 9] = ["I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
/// The pail has no limit, but its bar must end somewhere.
const FULL_BAR_M3: f32 = 22.0;

fn percent(share: impl Into<f64>) -> String {
    format!("{:.0}%", 100.0 * share.into())
}

fn objectives(sheet: &Sheet, at: Pos2, objectives: &[Progress]) {
    for (index, Progress { text, figure, met, .. }) in objectives.iter().enumerate() {
        sheet.objective(at + vec2(0.0, 15.0 * index as f32), &format!("{text}  {figure}"), *met);
    }
}

pub fn tide(
    sheet: &mut Sheet,
    screen: Rect,
    world: &World,
    readings: &Readings,
) -> Option<Request> {
    let tide = world.tide();
    let (doing, left_s, whole_s, colour) = match world.phase() {
        Phase::Ebb { left } => {
            ("The water is out", left.map_or(tide.ebb_s, clock::seconds), tide.ebb_s, SAND)
        }
        Phase::Flood { left } => {
            let is_rising = clock::seconds(left) > 0.5 * tide.flood_s;
            (
                if is_rising { "The sea is coming" } else { "The sea is leaving" },
                clock::seconds(left),
                tide.flood_s,
                SEA,
            )
        }
        Phase::Briefing | Phase::Over | Phase::Untimed => return None,
    };
    let is_ebb = matches!(world.phase(), Phase::Ebb { .. });
    let size = vec2(236.0, if is_ebb { 160.0 } else { 124.0 });
    let room = sheet.card(Align2::LEFT_TOP.align_size_within_rect(size, screen.shrink(MARGIN)));
    let (left, right) = (|y| room.left_top() + vec2(0.0, y), |y| room.right_top() + vec2(0.0, y));
    let numeral =
        sheet.left(left(12.0), NUMERALS[usize::from(tide.number) - 1], serif(19.0), CORAL);
    sheet.left(numeral.right_center() + vec2(8.0, 0.0), tide.name, serif(17.5), INK);
    sheet.left(left(37.0), doing, sans(13.5), FAINT);
    let whole_seconds = left_s.ceil() as u32;
    sheet.right(
        right(37.0),
        &format!("{}:{:02}", whole_seconds / 60, whole_seconds % 60),
        sans(15.0),
        INK,
    );
    sheet.bar(room, room.top() + 53.0, left_s / whole_s, colour);
    objectives(sheet, left(72.0), &world.objectives(readings.tally));
    let button = Rect::from_min_max(left(110.0), right(138.0));
    (is_ebb && sheet.button(button, "Call the tide  (R)", true)).then_some(Request::CallTide)
}

pub fn score(sheet: &mut Sheet, screen: Rect, readings: &Readings) {
    let room = sheet
        .card(Align2::RIGHT_TOP.align_size_within_rect(vec2(184.0, 112.0), screen.shrink(MARGIN)));
    let (left, right) = (|y| room.left_top() + vec2(0.0, y), |y| room.right_top() + vec2(0.0, y));
    let counted = sheet.ui.ctx().animate_value_with_time(
        sheet.ui.scope_id().with("score"),
        readings.tally.remembrance,
        0.4,
    );
    sheet.left(left(9.0), "Remembrance", sans(13.5), FAINT);
    sheet.left(left(36.0), &format!("{counted:.0}"), serif(34.0), INK);
    let pail = readings.stores.pail;
    let volume =
        if pail.is_bottomless { "endless".into() } else { format!("{:.1} m³", pail.volume_m3) };
    sheet.left(left(70.0), &format!("Pail  {volume}"), sans(13.5), INK);
    sheet.right(right(70.0), &format!("{} wet", percent(pail.moisture)), sans(13.5), FAINT);
    let share = if pail.is_bottomless { 1.0 } else { pail.volume_m3 as f32 / FULL_BAR_M3 };
    sheet.bar(room, room.top() + 86.0, share, SAND.lerp_to_gamma(DAMP, pail.moisture as f32));
}

pub fn readout(sheet: &Sheet, screen: Rect, pointer: Pos2, ground: &Ground) {
    let size = vec2(214.0, 46.0);
    let corner = screen
        .shrink(4.0)
        .with_max_x(screen.right() - size.x - 4.0)
        .clamp(pointer + vec2(34.0, 34.0));
    let card = Rect::from_min_size(corner, size);
    if !screen.contains_rect(card) || sheet.covered.iter().any(|other| other.intersects(card)) {
        return;
    }
    sheet.paper(card);
    sheet.left(corner + vec2(11.0, 15.0), advice::verdict(ground), sans(13.5), INK);
    let figures = format!(
        "{} wet · {} packed · {:.1} m deep",
        percent(ground.moisture),
        percent(ground.packing),
        ground.sand_m
    );
    sheet.left(corner + vec2(11.0, 32.0), &figures, sans(11.5), FAINT);
}

pub fn summary(
    sheet: &mut Sheet,
    screen: Rect,
    tide: &'static Tide,
    verdict: &Verdict,
) -> Option<Request> {
    let room = sheet
        .card(Align2::LEFT_TOP.align_size_within_rect(vec2(276.0, 290.0), screen.shrink(MARGIN)));
    let left = |y| room.left_top() + vec2(0.0, y);
    sheet.left(left(14.0), tide.name, serif(19.0), INK);
    let said = if verdict.passed { "The shape is kept." } else { "The sea has not remembered it." };
    sheet.left(left(38.0), said, sans(13.5), FAINT);
    sheet.left(
        left(80.0),
        &verdict.grade.to_string(),
        serif(58.0),
        if verdict.passed { SEA } else { CORAL },
    );
    sheet.right(
        pos2(room.right(), room.top() + 72.0),
        &format!("{:.0}", verdict.remembrance),
        serif(30.0),
        INK,
    );
    sheet.right(pos2(room.right(), room.top() + 98.0), "Remembrance left", sans(13.0), FAINT);
    objectives(sheet, left(126.0), &verdict.objectives);

    let onward =
        tide.next().filter(|_| verdict.passed).map(|_| ("On to the next tide", Request::NextTide));
    let again = [("Start on a fresh beach", Request::Restart)];
    let choices: Vec<_> = onward.into_iter().chain(again).collect();
    let pitch = 105.0 / choices.len() as f32;
    let mut chosen = None;
    for (index, (text, request)) in choices.into_iter().enumerate() {
        let button = Rect::from_min_size(
            left(168.0 + pitch * index as f32),
            vec2(room.width(), pitch - 6.0),
        );
        if sheet.button(button, text, index == 0) {
            chosen = Some(request);
        }
    }
    chosen
}

pub fn pause(sheet: &mut Sheet, screen: Rect) -> Option<Request> {
    const KEYS: [(&str, &str); 13] = [
        ("Left button", "use the tool; add Shift to go gently"),
        ("Hold X or C, and drag", "a line; a ring round the view's middle"),
        ("1 to 9, 0", "choose a tool"),
        ("[  ]  or Shift + wheel", "size"),
        ("5 or 0 again, and  ,  .", "next mould or toy; turn it"),
        ("F", "fill the mould from the pail, and cast"),
        ("Right drag, Shift + drag", "orbit"),
        ("Middle drag, Alt + right drag", "pan"),
        ("W A S D, Q E", "move, turn"),
        ("Wheel", "zoom"),
        ("R", "call the tide"),
        ("H", "hide the interface"),
        ("Esc", "pause"),
    ];
    sheet.covered.push(screen);
    sheet.ui.painter().rect_filled(screen, 0, INK.gamma_multiply(0.35));
    let room = sheet.card(Rect::from_center_size(screen.center(), vec2(470.0, 416.0))).shrink(8.0);
    sheet.centre(room.center_top() + vec2(0.0, 16.0), "Tidewright", serif(28.0), INK);
    for (index, (key, meaning)) in KEYS.into_iter().enumerate() {
        let y = room.top() + 58.0 + 22.0 * index as f32;
        sheet.left(pos2(room.left(), y), key, sans(13.5), INK);
        sheet.right(pos2(room.right(), y), meaning, sans(13.5), FAINT);
    }
    let choices =
        [("Play on", Request::Resume), ("Fresh beach", Request::Restart), ("Quit", Request::Quit)];
    let pitch = (room.width() + 8.0) / 3.0;
    let mut chosen = None;
    for (index, (text, request)) in choices.into_iter().enumerate() {
        let button = Rect::from_min_size(
            room.left_bottom() + vec2(pitch * index as f32, -32.0),
            vec2(pitch - 8.0, 32.0),
        );
        if sheet.button(button, text, index == 0) {
            chosen = Some(request);
        }
    }
    chosen
}
