//! Draws a [`World`]. Nothing here feeds back into the simulation.

mod cursor;
mod figure;
mod grains;
mod ground;
mod laps;
mod life;
mod looks;
mod marks;
mod options;
mod parts;
mod photo;
mod players;
mod post;
mod relay;
mod scene;
mod sea;
mod shutter;
mod sighting;
mod toys;

use std::sync::OnceLock;

use glam::{Mat4, Vec2, Vec3};
use sandfield::Grid;
use skylut::{Atmosphere, Background, Clouds, Conditions, Sky};
use wgpu::{BufferUsages, CommandEncoder, TextureUsages, TextureView};

use self::cursor::Cursor;
use self::grains::GrainsView;
use self::ground::Ground;
pub(crate) use self::laps::Laps;
pub use self::looks::{Look, UnknownLook};
use self::marks::Marks;
pub use self::options::{Options, Photo};
use self::parts::{COLOUR, DEPTH};
pub(crate) use self::parts::{Start, begin_pass, describe_texture, kernel};
use self::photo::Tray;
pub(crate) use self::photo::{Capture, Readback};
pub use self::photo::{Saving, photo_size};
use self::players::Players;
use self::post::{Controls, Post};
pub(crate) use self::relay::{Leg, Relay};
use self::scene::{Frame, Scene};
use self::sea::SeaView;
use self::shutter::{Sample, Shutter};
#[cfg(test)]
pub(crate) use self::sighting::made_up;
use self::toys::Stage;
use crate::camera::View;
use crate::clock::TICK_RATE;
use crate::command::Cast;
use crate::content::Coast;
use crate::gpu::Gpu;
use crate::noise::smoothstep;
use crate::threads::at_once;
use crate::{Result, World};

/// The reach of a tool, drawn on the ground.
#[derive(Clone, Copy)]
pub struct Ring {
    /// Its centre, as x and z.
    pub centre: Vec2,
    /// Its radius.
    pub radius_m: f32,
    /// Linear light, where 1 is sunlit white.
    pub colour: Vec3,
}

/// What a full mould would make.
#[derive(Clone, Copy)]
pub struct Ghost {
    /// The shape and size.
    pub cast: Cast,
    /// The middle of its base.
    pub foot: Vec3,
    /// Degrees about the vertical.
    pub turn: f32,
}

/// Marks for the player that are drawn in the scene.
#[derive(Clone, Copy, Default)]
pub struct Overlay {
    /// The tool's ring.
    pub ring: Option<Ring>,
    /// A cast's preview, which replaces the ring.
    pub ghost: Option<Ghost>,
    /// The height of a line along the shore and round the walls. With it comes the limit of the
    /// beach that scores.
    pub high_water_m: Option<f32>,
    /// The living thing that has a ring round it and a pointer over it.
    pub chosen: Option<shorelife::Id>,
}

/// One frame's view.
#[derive(Clone, Copy)]
pub struct Shot {
    /// The camera.
    pub view: View,
    /// The pixels that the scene is drawn at. It is stretched to fill the output.
    pub size: [u32; 2],
    /// How far behind the last tick to show what flies, so that it moves on every frame of a fast
    /// display.
    pub lag_s: f64,
    /// Marks for the player.
    pub overlay: Overlay,
    /// The look, the lens and the film.
    pub options: Options,
}

pub(crate) type HandOn<'a> = &'a mut dyn FnMut(&mut CommandEncoder);

/// The pictures that a frame passes through.
struct Targets {
    size: [u32; 2],
    colour: TextureView,
    depth: TextureView,
    /// Premultiplied: grains, the cursor and the marks.
    air: TextureView,
    ground_canvas: ground::Canvas,
    marked_depth: wgpu::BindGroup,
    darkroom: post::Darkroom,
    /// For the picture of a save.
    tray: Tray,
}

/// Draws one world at a time.
pub struct Renderer {
    pub(crate) laps: Option<Laps>,
    gpu: Gpu,
    format: wgpu::TextureFormat,
    frame: wgpu::Buffer,
    scene: Scene,
    surface: sandfield::Surface,
    sky: Sky,
    background: Background,
    ground: Ground,
    sea: SeaView,
    grains: GrainsView,
    players: Players,
    cursor: Cursor,
    marks: Marks,
    post: Post,
    shutter: Shutter,
    capture: Option<Capture>,
    targets: Option<Targets>,
}

impl Renderer {
    /// Prepares to draw `world` into textures of `format`, which take sRGB-encoded values as they are.
    pub fn new(gpu: &Gpu, world: &World, format: wgpu::TextureFormat) -> Result<Self> {
        let mut renderer = Self::blank(gpu, world.field().grid(), format)?;
        renderer.turn_to(world)?;
        Ok(renderer)
    }

    /// All that takes long and needs no world, so that one can be laid out meanwhile. It must be
    /// [turned to](Self::turn_to) one before it draws.
    pub(crate) fn blank(gpu: &Gpu, grid: Grid, format: wgpu::TextureFormat) -> Result<Self> {
        let device = &gpu.device;
        let usage = BufferUsages::UNIFORM | BufferUsages::COPY_DST;
        let frame = parts::buffer(device, "tidewright.frame", &[Frame::default()], usage);
        let surface = sandfield::Surface::for_grid(device, grid)?;
        // The sea's shader is the slowest, and needs only the sky, so it does not wait for the terrain.
        let sky = OnceLock::new();
        let make_sky = || {
            let make = || Sky::new(device, Atmosphere::EARTH_CLEAR);
            sky.get_or_init(|| make().expect("the Earth's air is valid"))
        };
        let make_sea = || {
            at_once! {
                let shore = sea::shore(gpu, &surface);
                let light = Scene::light_layout(device, make_sky());
            }
            SeaView::new(gpu, shore?, &light)
        };
        let make_rest = || -> Result<_> {
            let (terrain, sky, stage) =
                (ground::terrain(gpu, &surface)?, make_sky(), Stage::new(gpu));
            let scene = Scene::new(device, sky, &frame, &terrain, &stage);
            let target = skylut::Target { colour: COLOUR, depth: Some(DEPTH), sample_count: 1 };
            at_once! {
                let ground = Ground::new(gpu, terrain, &scene.whole);
                let background = Background::new(device, sky, target);
                let players = Players::new(gpu, stage, &scene.whole);
                let post = Post::new(gpu, &scene.whole, format);
                let grains = GrainsView::new(gpu, &scene.whole);
                let cursor = Cursor::new(gpu, &scene.whole.layout);
                let marks = Marks::new(gpu, &scene.whole);
            }
            Ok((scene, ground, background, players, post, grains, cursor, marks))
        };
        at_once! {
            let rest = make_rest();
            let sea = make_sea();
        }
        let (scene, ground, background, players, post, grains, cursor, marks) = rest?;
        gpu.check()?;
        Ok(Self {
            gpu: gpu.clone(),
            sea: sea?,
            shutter: Shutter::default(),
            capture: None,
            laps: None,
            targets: None,
            format,
            background,
            ground,
            grains,
            players,
            cursor,
            marks,
            post,
            frame,
            scene,
            surface,
            sky: sky.into_inner().expect("the sea has asked for it"),
        })
    }

    /// Whether it can draw a world of this grid at this preset, and so need not be made again.
    pub(crate) fn suits(&self, gpu: &Gpu, grid: Grid) -> bool {
        (&self.gpu.device, self.gpu.preset(), self.surface.grid())
            == (&gpu.device, gpu.preset(), grid)
    }

    /// Draws another world from now on, as a new renderer would. With the same grid, nothing is
    /// compiled again.
    pub fn turn_to(&mut self, world: &World) -> Result<()> {
        if self.surface.grid() != world.field().grid() {
            *self = Self::blank(&self.gpu, world.field().grid(), self.format)?;
        }
        self.turn_followers(world);
        lay_scenery(&self.gpu, &mut self.ground, &self.marks, world.coast())
    }

    /// Turns to a world of its own grid, and follows it for as long as `play` records more and
    /// answers true. The scenery is laid out meanwhile.
    pub(crate) fn turn_to_running(
        &mut self,
        world: &mut World,
        mut play: impl FnMut(&mut CommandEncoder, &mut World) -> Result<bool>,
    ) -> Result<()> {
        self.turn_followers(world);
        let (Self { gpu, ground, marks, surface, sea, players, .. }, coast) =
            (self, world.shared_coast());
        let (gpu, coast) = (&*gpu, &*coast);
        let mut run = || loop {
            let mut encoder = gpu.encoder();
            if !play(&mut encoder, world)? {
                return Ok(());
            }
            follow(&mut encoder, world, surface, sea, players, 0.0)?;
            gpu.queue.submit([encoder.finish()]);
        };
        at_once! {
            let ran = run();
            let laid = lay_scenery(gpu, ground, marks, coast);
        }
        laid.and(ran)
    }

    fn turn_followers(&mut self, world: &World) {
        self.sea.turn_to(world);
        self.players.turn_to(world, &self.surface);
        (self.shutter, self.capture) = (Shutter::default(), None);
    }

    /// Keeps up with the world without drawing it, so that what lingers, such as foam, is there in
    /// a later picture. [`render`](Self::render) does this itself.
    pub fn follow(&mut self, encoder: &mut CommandEncoder, world: &mut World) -> Result<()> {
        follow(encoder, world, &mut self.surface, &mut self.sea, &mut self.players, 0.0)
    }

    /// Records a frame. Submit `encoder` before the next call.
    pub fn render(
        &mut self,
        encoder: &mut CommandEncoder,
        world: &mut World,
        shot: &Shot,
        output: &TextureView,
    ) -> Result<()> {
        self.render_in_legs(encoder, world, shot, output, &mut |_| ())
    }

    /// The same, with a call of `hand_on` wherever a [`Relay`] should take the encoder.
    pub(crate) fn render_in_legs(
        &mut self,
        encoder: &mut CommandEncoder,
        world: &mut World,
        shot: &Shot,
        output: &TextureView,
        hand_on: HandOn,
    ) -> Result<()> {
        follow(encoder, world, &mut self.surface, &mut self.sea, &mut self.players, shot.lag_s)?;
        Laps::end(&mut self.laps, encoder, "surface");
        let options = shot.options.clamped();
        let shot = Shot { view: options.framed(shot.view), options, ..*shot };
        let next = match &mut self.capture {
            Some(capture) => capture.next(&shot),
            None => self.shutter.next(&shot, world.ticks()).map(|sample| (shot, sample)),
        };
        if let Some((shot, sample)) = next {
            let kept = self.targets.take().filter(|targets| targets.size == shot.size);
            let mut targets = kept.map_or_else(|| self.make_targets(shot.size), Ok)?;
            let drawn = self.draw(encoder, world, &shot, &sample, &mut targets, hand_on);
            self.targets = Some(targets);
            drawn?;
        }
        if let Some(Targets { darkroom, .. }) = &self.targets {
            self.post.present(encoder, darkroom, output);
            if let Some(capture) = &mut self.capture {
                capture.end_frame(&self.gpu.device, encoder, darkroom.picture());
            }
        }
        Ok(())
    }

    /// Makes ready for a player to step from `look` to another.
    pub(crate) fn foresee_looks(&mut self, look: Look) {
        self.post.foresee_neighbours(look);
    }

    /// Asks for the last picture that was drawn, if there is one.
    pub(crate) fn last_picture(&self, encoder: &mut CommandEncoder) -> Option<Readback> {
        let Targets { darkroom, tray, .. } = self.targets.as_ref()?;
        Some(Readback::through(tray.clone(), &self.gpu.device, encoder, darkroom.picture()))
    }

    /// Begins a supersampled photograph of the next shot, without its overlay. The frames that
    /// follow each add to it and show it, and the world should stand still for them.
    pub fn begin_photograph(&mut self, size: [u32; 2]) -> Result<()> {
        self.capture = Some(Capture::new(&self.gpu, size)?);
        self.shutter = Shutter::default();
        Ok(())
    }

    /// How much of the photograph has been drawn, from 0 to 1, while one is being taken.
    pub fn photograph_progress(&self) -> Option<f32> {
        self.capture.as_ref().map(Capture::progress)
    }

    /// The photograph, once, if it has arrived. It never waits.
    pub fn collect_photograph(&mut self) -> Result<Option<image::RgbImage>> {
        let picture = self.capture.as_ref().and_then(|capture| capture.try_take(&self.gpu.device));
        self.capture.take_if(|_| picture.is_some());
        picture.transpose()
    }

    fn draw(
        &mut self,
        encoder: &mut CommandEncoder,
        world: &mut World,
        shot: &Shot,
        sample: &Sample,
        targets: &mut Targets,
        hand_on: HandOn,
    ) -> Result<()> {
        let jittered = Shot { view: sample.view, ..*shot };
        let frame = self.prepare(encoder, world, &jittered, sample.jitter)?;
        Laps::end(&mut self.laps, encoder, "sky");
        hand_on(encoder);
        let controls =
            Controls::new(shot, sample, &frame, self.sky.exposure(), world.life().has_glims());
        let Targets { colour, depth, air, ground_canvas, marked_depth, darkroom, .. } = targets;
        let post = self.post.plan(darkroom, shot.options.look, sample, &controls);

        self.ground.draw_surface(encoder, depth, ground_canvas);
        Laps::end(&mut self.laps, encoder, "ground");
        self.players.life.iter().for_each(|life| life.draw_pools(encoder, colour));
        let mut pass =
            begin_pass(encoder, "tidewright.opaque", Some(colour), Some(depth), Start::Keep);
        self.ground.draw_props(&mut pass);
        self.players.draw(&mut pass, world);
        self.background.draw(&mut pass);
        drop(pass);
        Laps::end(&mut self.laps, encoder, "props");
        hand_on(encoder);

        self.sea.prepare(encoder, world, &sample.view, &self.scene.light)?;
        let mut pass =
            begin_pass(encoder, "tidewright.sea", Some(colour), Some(depth), Start::Keep);
        self.sea.draw(&mut pass);
        drop(pass);
        Laps::end(&mut self.laps, encoder, "sea");
        hand_on(encoder);

        // Grains and the cursor move too fast to be joined to earlier frames, so they have a layer
        // of their own. Only a look that paints the grains needs them sooner.
        let seen_from = if post.takes_air { &jittered } else { shot };
        self.grains.prepare(encoder, &mut world.air.pool, seen_from)?;
        if post.takes_air {
            let mut pass =
                begin_pass(encoder, "tidewright.grains", Some(air), Some(depth), Start::Layer);
            self.grains.draw(&mut pass, &world.air.pool, &self.scene.whole);
        }
        post.join(encoder);
        Laps::end(&mut self.laps, encoder, "antialiasing");
        let mut pass = begin_pass(encoder, "tidewright.air", Some(air), Some(depth), Start::Layer);
        if !post.takes_air {
            self.grains.draw(&mut pass, &world.air.pool, &self.scene.whole);
        }
        pass.set_bind_group(0, &self.scene.whole.group, &[]);
        self.cursor.draw(&self.gpu.queue, &mut pass, &shot.overlay);
        drop(pass);
        self.marks.draw(encoder, (world, &shot.overlay), marked_depth, air);
        Laps::end(&mut self.laps, encoder, "grains");
        hand_on(encoder);
        post.develop(encoder);
        Ok(())
    }

    fn prepare(
        &mut self,
        encoder: &mut CommandEncoder,
        world: &World,
        shot: &Shot,
        jitter: Vec2,
    ) -> Result<Frame> {
        let (queue, [_, height]) = (&self.gpu.queue, shot.size);
        let time_s = world.ticks() as f64 / f64::from(TICK_RATE);
        let sun = shot.options.photo.and_then(|photo| photo.sun).unwrap_or(world.sun());
        // The clouds gather and thin again every ten minutes or so.
        let cumulus = 0.26 + 0.07 * (time_s / 100.0).sin() as f32;
        let conditions = Conditions {
            clouds: Clouds { shadow: 0.25, ..Clouds::with_cover(cumulus, 0.45) },
            time: skylut::Seconds(time_s as f32),
            ..Conditions::new(sun.direction())
        };
        self.sky.update(queue, encoder, &conditions)?;
        let clip_from_world = shot.view.clip_from_world();
        self.background.prepare(queue, encoder, &self.sky_view(clip_from_world, shot.size))?;

        let light_direction = self.sky.light_direction();
        self.players.prepare(encoder, world, shot, light_direction);
        self.ground.prepare(encoder, world, shot, light_direction)?;
        let wrapped_s = (time_s % 600.0) as f32;
        let frame = Frame {
            clip_from_world,
            world_from_clip: shot.view.view_from_world.inverse()
                * shot.view.clip_from_view.inverse(),
            eye: shot.view.eye,
            pixel_m: 2.0 / (shot.view.clip_from_view.y_axis.y * height as f32),
            light_direction,
            sea_level_m: world.sea().level_m,
            time_s: wrapped_s,
            jitter,
            glitter: f32::from(shot.options.glitter),
            ornament_time_s: if shot.options.reduced_motion { 0.0 } else { wrapped_s },
            sun_direction: sun.direction(),
            night: smoothstep(0.0, -6.0, sun.elevation),
            ..Frame::default()
        };
        queue.write_buffer(&self.frame, 0, bytemuck::bytes_of(&frame));
        Ok(frame)
    }

    fn sky_view(&self, clip_from_world: Mat4, [width, height]: [u32; 2]) -> skylut::View {
        let cloud_scale = if self.gpu.quality().is_modest { 0.35 } else { 0.5 };
        skylut::View { cloud_scale, ..skylut::View::new(clip_from_world, width, height) }
    }

    fn make_targets(&mut self, size: [u32; 2]) -> Result<Targets> {
        let device = &self.gpu.device;
        let attached = TextureUsages::RENDER_ATTACHMENT;
        let colour = parts::texture(
            device,
            "tidewright.colour",
            size,
            COLOUR,
            attached | TextureUsages::STORAGE_BINDING,
        );
        let depth = parts::texture(device, "tidewright.depth", size, DEPTH, attached);
        let air = parts::texture(device, "tidewright.air", size, COLOUR, attached);
        self.background.fit(device, &self.sky, &self.sky_view(Mat4::IDENTITY, size));
        self.sea.set_scene(&colour, &depth)?;
        self.players.set_depth(&depth);
        let ground_canvas = self.ground.shading.canvas(device, &colour, &depth);
        let darkroom = self.post.darkroom([&colour, &depth, &air]);
        let tray = self.capture.is_none().then(|| Tray::for_texture(device, darkroom.picture()));
        Ok(Targets {
            size,
            ground_canvas,
            marked_depth: self.marks.over(&depth),
            tray: tray.unwrap_or_default(),
            darkroom,
            air,
            colour,
            depth,
        })
    }
}

fn lay_scenery(gpu: &Gpu, ground: &mut Ground, marks: &Marks, coast: &Coast) -> Result<()> {
    at_once! {
        let laid = ground.turn_to(gpu, coast);
        let _marked = marks.turn_to(coast);
    }
    laid
}

fn follow(
    encoder: &mut CommandEncoder,
    world: &mut World,
    surface: &mut sandfield::Surface,
    sea: &mut SeaView,
    players: &mut Players,
    lag_s: f64,
) -> Result<()> {
    world.refresh_surface(encoder, surface)?;
    sea.follow(encoder, world);
    players.follow(encoder, world, surface, lag_s);
    world.air.watch_surf(sea.marks());
    Ok(())
}

#[cfg(test)]
mod tests {
    use testkit::{Shader, assert_layout};

    use super::*;

    #[test]
    fn shaders_are_valid_and_match_rust() {
        Shader::validate("sea", &(sea::hooks() + seafield::wgsl::PIXEL));
        let shader = Shader::validate("cursor", &cursor::shader());
        assert_layout!(
            shader,
            "Frame",
            Frame {
                clip_from_world,
                world_from_clip,
                eye,
                pixel_m,
                light_direction,
                sea_level_m,
                time_s,
                ornament_time_s,
                jitter,
                sun_direction,
                night,
                glitter
            }
        );
        assert_layout!(
            shader,
            "Cursor",
            cursor::CursorUniform { centre, radius_m, colour, height_m, turn, ring_segments }
        );
    }
}
