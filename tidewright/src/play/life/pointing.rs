//! Where glims are on the screen, and what a press on the beach does for a watcher.

use egui::{Align2, Context, LayerId, Rect, vec2};
use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use shorelife::watcher::{Prank, Wish};
use shorelife::words::GLIM;
use shorelife::{Figure, Id};

use super::Means;
use super::camera::Lead;
use crate::life::{PACE_M, to_metres, to_paces};
use crate::play::Play;
use crate::play::ui::*;
use crate::render::Ring;

/// A glim's radius, in paces.
const RADIUS: f32 = 0.42;
/// With no tool in hand, a press finds a glim this near, in window heights, which suits a finger.
const LEEWAY: f32 = 0.035;

impl Play {
    /// The middle of a creature, where it is drawn.
    pub fn place_of(&self, id: Id) -> Option<Vec3> {
        let views = self.world.life().views();
        let middle = |Figure { body, size, .. }: &Figure| {
            let height = body.ground.height + body.ground.water + body.altitude + RADIUS * size;
            to_metres(body.at).extend(height * PACE_M).xzy()
        };
        let now = middle(views.now.figure(id)?);
        Some(views.before.figure(id).map_or(now, |before| middle(before).lerp(now, views.share)))
    }

    /// The glim that a press would choose.
    pub(in crate::play) fn glim_under_pointer(&self) -> Option<Id> {
        let is_free = matches!(self.means(), None | Some(Means::Eye)) && !self.hand.is_working();
        let [eye, along] = (self.has_glims() && is_free).then(|| self.ray())??;
        let leeway = if self.means().is_some() { LEEWAY } else { 0.0 };
        let sand_m = self.readings.hit.map_or(f32::INFINITY, |hit| hit.distance(eye));
        let miss = |figure: &Figure| {
            let to = self.place_of(figure.id)? - eye;
            let (far_m, missed_m) = (to.dot(along), to.reject_from_normalized(along).length());
            let reach_m = RADIUS * PACE_M * figure.size + leeway * far_m;
            let is_seen = far_m > 0.0 && far_m < sand_m + 0.5 + 6.0 * reach_m;
            (is_seen && missed_m < reach_m).then_some((missed_m / far_m, figure.id))
        };
        let figures = self.world.life().views().now.figures.iter();
        let missed = figures.filter(|figure| figure.body.kind == GLIM).filter_map(miss);
        missed.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, glim)| glim)
    }

    /// Takes a press on the beach if it is the watcher's. The answer is whether it was.
    pub(in crate::play) fn press_as_watcher(&mut self) -> bool {
        self.watch.camera.leave(Lead::Director);
        self.take_aim();
        match (self.glim_under_pointer(), self.means()) {
            (Some(glim), _) if self.watch.chosen == Some(glim) => {
                self.wish(Wish::Poke { glim });
            }
            (Some(glim), _) => self.choose(Some(glim)),
            (None, Some(means @ (Means::Treat | Means::Prank))) => self.use_means(means),
            (None, Some(Means::Eye)) => return false,
            (None, None) => {
                self.watch.camera.leave(Lead::Chosen);
                return false;
            }
        }
        true
    }

    /// Drops treats or plays a prank at the pointer, or else in the middle of the view.
    pub(super) fn use_means(&mut self, means: Means) {
        let at = to_paces(self.pointed.map_or(self.orbit().target, Vec3::xz));
        self.wish(match means {
            Means::Prank => Wish::Prank { prank: self.watch.prank, at },
            _ => Wish::Treat { at },
        });
    }

    /// The ring that shows what a treat or a prank would reach. There is none during the wait.
    pub(in crate::play) fn means_ring(&self, centre: Vec2) -> Option<Ring> {
        let means = self.means().filter(|&means| means != Means::Eye)?;
        let is_ready = self.wait_for(means).left_s(self.shore().ticks()) == 0;
        is_ready.then_some(Ring {
            centre,
            radius_m: PACE_M * if means == Means::Prank { Prank::REACH } else { 1.0 },
            colour: vec3(1.7, 0.55, 0.8),
        })
    }
}

/// Writes the name of the glim under the pointer over it. The answer is whether there is one.
pub fn name_tag(context: &Context, play: &Play) -> bool {
    let glim = play.glim_under_pointer();
    let Some((glim, middle)) = glim.zip(glim.and_then(|glim| play.place_of(glim))) else {
        return false;
    };
    let pixel = play.pixel_of(middle + Vec3::Y * 2.0 * RADIUS * PACE_M);
    let at = context.content_rect().lerp_inside(egui::Vec2::from((pixel / play.size).to_array()));
    let painter = context.layer_painter(LayerId::background());
    let line = painter.layout_no_wrap(play.shore().context().name(glim), serif(17.0), INK);
    let tag: Rect = Align2::CENTER_BOTTOM.anchor_size(at, line.size() + vec2(18.0, 6.0));
    painter.rect_filled(tag, 12, PAPER);
    painter.galley(tag.center() - line.size() / 2.0, line, INK);
    context.set_cursor_icon(egui::CursorIcon::PointingHand);
    true
}
