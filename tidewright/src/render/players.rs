//! All that stands on the beach and moves: the toys, and whatever lives there.

use glam::Vec3;
use sandfield::Surface;
use wgpu::{CommandEncoder, RenderPass, TextureView};

use super::Shot;
use super::life::LifeView;
use super::parts::Bindings;
use super::sighting::Moment;
use super::toys::{Stage, ToysView};
use crate::World;
use crate::gpu::Gpu;

pub struct Players {
    pub toys: ToysView,
    /// Compiled when glims are first met, so that no other mode pays for it.
    pub life: Option<LifeView>,
    gpu: Gpu,
    scene: Bindings,
    depth: Option<TextureView>,
    followed_s: Option<f64>,
}

impl Players {
    pub fn new(gpu: &Gpu, stage: Stage, scene: &Bindings) -> Self {
        let toys = ToysView::new(gpu, stage, scene);
        Self {
            toys,
            life: None,
            gpu: gpu.clone(),
            scene: scene.clone(),
            depth: None,
            followed_s: None,
        }
    }

    pub fn turn_to(&mut self, world: &World, surface: &Surface) {
        self.toys.turn_to(&self.gpu, world, surface);
        self.life.iter_mut().for_each(LifeView::forget);
        self.followed_s = None;
        self.suit(world, surface);
    }

    /// Takes note of the depth that the ground is drawn into.
    pub fn set_depth(&mut self, depth: &TextureView) {
        self.life.iter_mut().for_each(|life| life.set_depth(&self.gpu.device, depth));
        self.depth = Some(depth.clone());
    }

    /// Moves everything on to `lag_s` before the world's last tick.
    pub fn follow(
        &mut self,
        encoder: &mut CommandEncoder,
        world: &World,
        surface: &Surface,
        lag_s: f64,
    ) {
        self.suit(world, surface);
        let moment = Moment::of(world, lag_s, self.followed_s);
        self.followed_s = Some(moment.time_s);
        self.toys.follow(world, &moment);
        self.life.iter_mut().for_each(|life| life.follow(encoder, world, &moment));
    }

    /// Poses everything, and draws its shadows.
    pub fn prepare(
        &mut self,
        encoder: &mut CommandEncoder,
        world: &World,
        shot: &Shot,
        to_light: Vec3,
    ) {
        let Self { toys, life, .. } = self;
        life.iter_mut().for_each(|life| life.prepare(shot));
        let cast_more =
            |pass: &mut RenderPass| life.iter().for_each(|life| life.draw_shadows(pass));
        toys.prepare(encoder, world, &shot.view, to_light, cast_more);
    }

    pub fn draw(&self, pass: &mut RenderPass, world: &World) {
        self.life.iter().for_each(|life| life.draw(pass));
        self.toys.draw(pass, world);
    }

    fn suit(&mut self, world: &World, surface: &Surface) {
        if !world.life().has_glims() {
            self.life = None;
        } else if self.life.is_none() {
            let life =
                self.life.insert(LifeView::new(&self.gpu, &self.scene, &self.toys.stage, surface));
            self.depth.iter().for_each(|depth| life.set_depth(&self.gpu.device, depth));
        }
    }
}
