//! Draws the beach as the player has asked, with the marks of their tool.

use glam::{Vec2, Vec3, Vec3Swizzles, vec3};
use wgpu::{CommandEncoder, TextureFormat};

use super::{Play, advice};
use crate::content::Tool;
use crate::render::{Ghost, HandOn, Options, Overlay, Ring, Shot};
use crate::world::Phase;
use crate::{Renderer, Result};

impl Play {
    pub(super) fn options(&self) -> Options {
        let usual = self.settings.picture();
        let field_of_view_degrees = self.lens_degrees.unwrap_or(usual.field_of_view_degrees);
        Options { photo: self.photo, field_of_view_degrees, ..usual }
    }

    /// Records the picture of the beach, which covers `output`, with or without the player's marks.
    pub(super) fn draw(
        &mut self,
        encoder: &mut CommandEncoder,
        (output, format): (&wgpu::TextureView, TextureFormat),
        is_marked: bool,
        hand_on: HandOn,
    ) -> Result<()> {
        let budget = self.gpu.quality().most_pixels as f32 / self.size.element_product();
        let limit = self.gpu.device.limits().max_texture_dimension_2d as f32;
        let scale = budget.sqrt().min(1.0) * self.settings.render_scale;
        let size = self.size * scale.min(limit / self.size.max_element());
        let shot = Shot {
            view: self.view(),
            size: size.round().max(Vec2::ONE).as_uvec2().into(),
            lag_s: self.clock.until_next_s(),
            overlay: if is_marked { self.overlay() } else { Overlay::default() },
            options: self.options(),
        };
        let renderer = match &mut self.renderer {
            Some(renderer) => renderer,
            none => none.insert(Renderer::new(&self.gpu, &self.world, format)?),
        };
        renderer.foresee_looks(shot.options.look);
        renderer.render_in_legs(encoder, &mut self.world, &shot, output, hand_on)
    }

    fn overlay(&self) -> Overlay {
        let (tool, aim) = (self.hand.tool, self.aim().filter(|_| self.is_hands_on));
        let means_ring =
            self.pointed.filter(|_| self.is_hands_on).and_then(|at| self.means_ring(at.xz()));
        let aim = aim.filter(|_| self.means().is_none() && self.glim_under_pointer().is_none());
        let is_casting = tool == Tool::Mould && self.is_mould_full() && !self.hand.is_working();
        let is_lacking = advice::lacks_sand(tool, &self.readings);
        let colour = if is_lacking { vec3(0.9, 0.08, 0.04) } else { Vec3::splat(1.6) };
        let radius_m = match tool {
            Tool::Mould => self.hand.cast().scoop_radius_m(),
            Tool::Adorn => 0.5 * self.hand.settings().radius_m,
            _ => self.hand.settings().radius_m,
        };
        let ring = |aim: Vec3| Ring { centre: aim.xz(), radius_m, colour };
        let is_building = matches!(self.world.phase(), Phase::Briefing | Phase::Ebb { .. });
        Overlay {
            ring: means_ring
                .or(aim.filter(|_| !is_casting).map(|aim| self.toy_ring().unwrap_or(ring(aim)))),
            ghost: aim.filter(|_| is_casting).map(|foot| Ghost {
                cast: self.hand.cast(),
                foot,
                turn: self.hand.turn,
            }),
            high_water_m: self.world.high_water_m().filter(|_| is_building),
            chosen: self.chosen(),
        }
    }
}
