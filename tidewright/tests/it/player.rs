//! Plays the game as a person does: by reading the screen, pointing and pressing.

use std::time::Duration;

use glam::{Vec2, Vec3Swizzles};
use tidewright::gpu::Gpu;
use tidewright::play::{App, Input, Launch, Next, Play, Screen, Viewport};
use tidewright::settings::Memory;
use winit::event::MouseButton::Left;
use winit::keyboard::KeyCode;

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;
pub const FRAME: Duration = Duration::from_millis(50);
pub const PRESS: Input = Input::Button(Left, true);
pub const RELEASE: Input = Input::Button(Left, false);

pub struct Player {
    pub app: App,
    pub gpu: Gpu,
    pub viewport: Viewport,
}

impl Player {
    /// Starts the game in a window of 1280 x 720, and waits for its first beach.
    pub fn new(gpu: &Gpu, storage: Memory, launch: Launch) -> Self {
        let (app, viewport) =
            (App::new(gpu, FORMAT, storage, launch), Viewport { size: [1280, 720], scale: 1.0 });
        let mut player = Self { app, gpu: gpu.clone(), viewport };
        player.resize(viewport.size, 1.0);
        player.wait_for_beach();
        player
    }

    pub fn resize(&mut self, size: [u32; 2], scale: f32) -> Next {
        self.viewport = Viewport { size, scale };
        self.act(&[Input::Viewport(self.viewport)], 3)
    }

    pub fn wait_for_beach(&mut self) {
        self.act(&[], 4);
        assert_ne!(self.app.screen(), Screen::Opening);
    }

    /// Plays frames in which no time passes, until nothing is being saved, read or laid out.
    pub fn settle(&mut self) {
        let mut calm_frames = 0;
        while calm_frames < 4 {
            self.frame(Duration::ZERO, None);
            calm_frames += 1;
            if self.app.is_saving() || self.app.screen() == Screen::Opening {
                calm_frames = 0;
                std::thread::sleep(Duration::from_millis(5));
            }
        }
    }

    /// Gives the inputs, then plays so many frames without drawing them.
    pub fn act(&mut self, inputs: &[Input], frames: u32) -> Next {
        inputs.iter().for_each(|&input| self.app.input(input));
        (0..frames).fold(Next::Frame, |_, _| self.frame(FRAME, None))
    }

    pub fn frame(&mut self, elapsed: Duration, output: Option<&wgpu::TextureView>) -> Next {
        let next = self.app.frame(elapsed, output).unwrap();
        self.gpu.wait().unwrap();
        next
    }

    /// Draws so many frames, and returns the last.
    pub fn look(&mut self, frames: u32) -> image::RgbImage {
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        let [width, height] = self.viewport.drawn_size(limit).unwrap();
        let texture = self.gpu.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        for _ in 0..frames {
            self.frame(FRAME / 3, Some(&texture.create_view(&Default::default())));
        }
        tidewright::headless::read_picture(&self.gpu, &texture).unwrap()
    }

    pub fn tap(&mut self, key: KeyCode, frames: u32) -> Next {
        self.act(&[Input::Key(key, true), Input::Key(key, false)], frames)
    }

    pub fn type_in(&mut self, text: &str) {
        self.act(&text.chars().map(Input::Character).collect::<Vec<_>>(), 2);
    }

    /// The middle of the first text on screen that begins so.
    pub fn find(&self, start: &str) -> Option<Vec2> {
        let words = self.app.words().into_iter().find(|words| words.text.starts_with(start))?;
        Some(words.corners[0].midpoint(words.corners[1]))
    }

    #[track_caller]
    pub fn click(&mut self, start: &str) {
        let Some(pixel) = self.find(start) else {
            panic!("no `{start}` in {:#?}", self.app.words())
        };
        self.act(&[Input::Pointer(pixel)], 1);
        self.act(&[PRESS, RELEASE], 4);
    }

    pub fn play(&self) -> &Play {
        self.app.play().expect("a beach is on screen")
    }

    /// Moves the pointer over a point of the untouched beach, and plays so many frames.
    pub fn point_at(&mut self, point: Vec2, frames: u32) {
        self.point_above(point, 0.0, frames);
    }

    /// The same, for something that has been built `lift_m` high there.
    pub fn point_above(&mut self, point: Vec2, lift_m: f32, frames: u32) {
        let height_m = self.play().world().coast().height_m(point) + lift_m;
        self.act(&[Input::Pointer(self.play().pixel_of(point.extend(height_m).xzy()))], frames);
    }
}
