//! Along the bottom: the tools, the chosen one's settings, and a line of advice.

use egui::{Align2, Rect, Sense, Stroke, StrokeKind, pos2, vec2};

use super::theme::{CORAL, DAMP, FAINT, INK, SEA, Sheet, WHITE, sans};
use super::{MARGIN, icons};
use crate::content::{HEIGHT_M, RADIUS_M, SandUse, TOOLS, TOY_SIZE_M, Tool};
use crate::play::hand::Hand;
use crate::world::World;

const SLOT: egui::Vec2 = vec2(62.0, 72.0);

pub fn rack(sheet: &mut Sheet, screen: Rect, world: &World, hand: &mut Hand, hint: &str) {
    let tools: Vec<_> = TOOLS.iter().filter(|spec| world.has_tool(spec.tool)).collect();
    let size = vec2(SLOT.x * tools.len() as f32, SLOT.y) + vec2(10.0, 10.0);
    let card = Align2::CENTER_BOTTOM.align_size_within_rect(size, screen.shrink(MARGIN));
    sheet.card(card);
    for (index, spec) in tools.into_iter().enumerate() {
        let slot = Rect::from_min_size(card.min + vec2(5.0 + SLOT.x * index as f32, 5.0), SLOT);
        let response = sheet.ui.interact(slot, sheet.ui.scope_id().with(spec.name), Sense::CLICK);
        if response.clicked() {
            hand.take_up(spec.tool);
        }
        let is_chosen = hand.tool == spec.tool;
        if is_chosen || response.hovered() {
            let outline = if is_chosen { Stroke::new(2.0, SEA) } else { Stroke::NONE };
            sheet.ui.painter().rect(slot, 9, WHITE, outline, StrokeKind::Inside);
        }
        let below_top = |y| slot.center_top() + vec2(0.0, y);
        icons::paint(sheet.ui.painter(), spec.tool, below_top(22.0));
        sheet.centre(
            slot.min + vec2(9.0, 11.0),
            &((spec.tool as u8 + 1) % 10).to_string(),
            sans(11.0),
            FAINT,
        );
        sheet.centre(below_top(48.0), spec.name, sans(13.0), INK);
        let (tag, colour) = match spec.sand {
            SandUse::Takes => ("takes", CORAL),
            SandUse::Adds => ("adds", SEA),
            SandUse::Moves => ("moves", DAMP),
            SandUse::None => ("no sand", FAINT),
        };
        sheet.centre(below_top(62.0), tag, sans(11.0), colour);
    }
    sheet.lozenge(card.center_top() - vec2(0.0, 22.0), hint);
}

pub fn settings(sheet: &mut Sheet, screen: Rect, hand: &mut Hand) {
    const ROW: f32 = 24.0;
    let tool = hand.tool;
    let rows = if matches!(tool, Tool::Mould | Tool::Rampart) { 3.0 } else { 2.0 };
    let size = vec2(228.0, 20.0 + ROW * rows);
    let room = sheet.card(Align2::RIGHT_BOTTOM.align_size_within_rect(size, screen.shrink(MARGIN)));
    let row = |index: f32| room.top() + ROW * (index + 0.5);
    let shelf = match tool {
        Tool::Mould => Some(hand.cast().mould.name),
        Tool::Adorn => Some(hand.toy.spec().name),
        _ => None,
    };
    if let Some(name) = shelf {
        let next = if tool == Tool::Mould { Hand::next_shape } else { Hand::next_toy };
        sheet.centre(pos2(room.center().x, row(0.0)), name, sans(14.0), INK);
        for (x, arrow, step) in [(room.left() + 14.0, "‹", -1), (room.right() - 14.0, "›", 1)] {
            if sheet.button(
                Rect::from_center_size(pos2(x, row(0.0)), vec2(28.0, 21.0)),
                arrow,
                false,
            ) {
                next(hand, step);
            }
        }
    }
    hand.adjust(|settings| {
        let metres = |value: f32| format!("{value:.2} m");
        if shelf.is_none() {
            let shown = format!("{:.0}%", 100.0 * settings.force);
            sheet.slider(room, row(0.0), ["Force", &shown], &mut settings.force, 0.05..=1.0);
        }
        sheet.slider(
            room,
            row(1.0),
            ["Size", &metres(settings.radius_m)],
            &mut settings.radius_m,
            if tool == Tool::Adorn { TOY_SIZE_M } else { RADIUS_M },
        );
        if rows > 2.0 {
            sheet.slider(
                room,
                row(2.0),
                ["Height", &metres(settings.height_m)],
                &mut settings.height_m,
                HEIGHT_M,
            );
        }
    });
}

pub fn keys(sheet: &Sheet, screen: Rect) {
    let card = Align2::LEFT_BOTTOM.align_size_within_rect(vec2(160.0, 82.0), screen.shrink(MARGIN));
    sheet.paper(card);
    let keys =
        [("Right drag", "orbit"), ("Wheel", "zoom"), ("W A S D", "move"), ("Esc", "pause, keys")];
    for (index, (key, meaning)) in keys.into_iter().enumerate() {
        let y = card.top() + 15.5 + 17.0 * index as f32;
        sheet.left(pos2(card.left() + 12.0, y), key, sans(12.0), INK);
        sheet.right(pos2(card.right() - 12.0, y), meaning, sans(12.0), FAINT);
    }
}
