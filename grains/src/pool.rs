//! The particles of one field, and their tick.

use bytemuck::{Pod, Zeroable};
use glam::Vec3;
use sandfield::gpu::{self, STORAGE_USAGE, UNIFORM_USAGE, Uploader};
use sandfield::{AccountId, Field, Grid, Metres, Quanta, StateHash, TICKS_PER_SECOND};

use crate::config::Config;
use crate::effect::{Effect, NEEDS_SURF};
use crate::emitter::Emitter;
use crate::error::{Error, within};
use crate::kernels::Kernels;
use crate::particle::{AGE_PER_TICK, Particle, checked_velocity, height_word};
use crate::render::Sprites;
use crate::ring::{Ring, Window};
use crate::source::Source;

/// The most emitters in a tick, and the most effects.
pub const MOST_SOURCES: usize = 64;

pub(crate) const SLOT_BYTES: u64 = size_of::<Particle>() as u64;
const MOST_SLOTS: u64 = 1 << 23;
/// 64 s, in which the noise of `shaders/draw/draw.wgsl` repeats.
const CLOCK_PERIOD: u32 = 64 * TICKS_PER_SECOND;
/// The invocations in a workgroup.
const GROUP: u32 = 256;
/// As in `shaders/flight/surf.wgsl`.
const SURF_SITES: u64 = 64;
const SURF_GROUPS: u32 = 128 * 128 / GROUP;

/// `Tick` of `shaders/flight/tick.wgsl`, up to its sources.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(crate) struct Tick {
    pub grains: Window,
    pub motes: Window,
    pub wind: [i32; 3],
    pub cells_per_metre: i32,
    pub lifetime: u32,
    pub deep_water: i32,
    pub grounded: u32,
    pub air: u32,
    pub returns: [u32; 4],
    pub sources: [Source; 0],
}

/// The grains in flight over one field, and the weightless particles among them.
///
/// Calls that take an encoder record into it and never wait. One encoder may hold any number of
/// them; submit the encoders in the order of the calls, and drop none.
pub struct Pool {
    pub(crate) grid: Grid,
    pub(crate) particles: wgpu::Buffer,
    pub(crate) grains: Ring,
    pub(crate) motes: Ring,
    pub(crate) sprites: Sprites,
    /// Ticks, for drawing only.
    pub(crate) clock: u32,
    pub(crate) uploader: Uploader,
    pub(crate) readbacks: Option<sandfield::Readbacks>,
    config: Config,
    pub(crate) kernels: Kernels,
    /// What stays the same from tick to tick.
    settings: Tick,
    uniform: wgpu::Buffer,
    surf_sites: wgpu::Buffer,
    group: wgpu::BindGroup,
}

impl std::fmt::Debug for Pool {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        formatter.debug_struct("Pool").field("config", &self.config()).finish_non_exhaustive()
    }
}

impl Pool {
    /// An empty pool in still air, for this field or any other with its grid and accounts.
    pub fn new(
        kernels: &Kernels,
        field: &mut Field,
        config: impl Into<Config>,
    ) -> Result<Self, Error> {
        let (config, grid, device) = (config.into(), field.grid(), &kernels.device);
        let limits = device.limits();
        let largest = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size);
        let most = (largest / SLOT_BYTES).min(MOST_SLOTS) as f64;
        let grains = within("slots for grains", config.grains, 1.0..=most)?;
        within("slots for weightless particles", config.motes, 0.0..=most - grains)?;
        let lifetime = within("lifetime in seconds", config.lifetime.0, 0.0..=60.0)?;
        let deep_water = within("deep water in metres", config.deep_water.0, 0.0..=256.0)?;
        let (air, returns) = config.accounts.indices(field)?;
        let settings = Tick {
            cells_per_metre: (32768.0 / grid.cell().0).round() as i32,
            lifetime: (lifetime * f64::from(TICKS_PER_SECOND)).round() as u32 * AGE_PER_TICK,
            deep_water: height_word(Metres(deep_water)),
            air,
            returns,
            ..Tick::default()
        };

        field.prepare_exchange();
        let slots = config.grains + config.motes;
        let particles =
            gpu::buffer(device, "grains.particles", u64::from(slots) * SLOT_BYTES, STORAGE_USAGE);
        let uniform_bytes = size_of::<Tick>() + 2 * MOST_SOURCES * size_of::<Source>();
        let uniform = gpu::buffer(device, "grains.tick", uniform_bytes as u64, UNIFORM_USAGE);
        let surf_sites = gpu::buffer(device, "grains.surf_sites", 4 * SURF_SITES, STORAGE_USAGE);
        Ok(Self {
            grid,
            grains: Ring::new(config.grains),
            motes: Ring::new(config.motes),
            sprites: Sprites::new(device, &particles, slots),
            clock: 0,
            readbacks: None,
            uploader: Uploader::new(device),
            config,
            kernels: kernels.clone(),
            settings,
            group: kernels.bind([&uniform, &particles, &surf_sites], None),
            surf_sites,
            uniform,
            particles,
        })
    }

    /// What the pool was made with.
    pub fn config(&self) -> Config {
        self.config
    }

    /// Sets the wind from the next tick on, in metres a second. It moves sand, so like the field's
    /// weather it must be the same in a replay.
    pub fn set_wind(&mut self, wind: Vec3) -> Result<(), Error> {
        self.settings.wind = checked_velocity("wind in metres a second", wind)?;
        Ok(())
    }

    /// Says where [`Effect::Spray`] and [`Effect::Mist`] arise. It makes a bind group, so call it
    /// when the texture is new, and not on every frame.
    ///
    /// The map is a 2D float texture of any size that covers the field. Its alpha is the speed at
    /// which spray leaves, in metres a second: none arises below 0.6, and the most from 2.1.
    /// `seafield::Shore::marks` is such a map.
    pub fn set_spray_map(&mut self, map: Option<&wgpu::TextureView>) {
        self.group = self.kernels.bind([&self.uniform, &self.particles, &self.surf_sites], map);
    }

    /// Whether the air is certain to hold no sand. A tick then costs nothing but its effects.
    pub fn is_idle(&self) -> bool {
        self.grains.is_idle()
    }

    /// The slots, for [`wgsl::PARTICLE`](crate::wgsl::PARTICLE): the grains', then the weightless particles'.
    pub fn particles(&self) -> &wgpu::Buffer {
        &self.particles
    }

    /// Emits, flies everything on by a sixtieth of a second, and lays what lands on the field.
    /// Call it once beside each [`Field::tick`].
    ///
    /// If anything is invalid, nothing is recorded. The cost follows the number of particles made
    /// within a lifetime.
    pub fn tick(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        field: &mut Field,
        emitters: &[Emitter],
        effects: &[Effect],
    ) -> Result<(), Error> {
        self.check(field)?;
        let mut asked = Vec::new();
        let mut sources =
            encode_all("emitter", emitters, |emitter| self.fund(emitter, field, &mut asked))?;
        let mut shows = encode_all("effect", effects, |effect| effect.encode(field))?;

        self.clock = (self.clock + 1) % CLOCK_PERIOD;
        let born = seat(&mut sources, &self.grains, StateHash(field.ticks()));
        let shown = seat(&mut shows, &self.motes, StateHash(!field.ticks()));
        let longest_show = shows.iter().map(|show| show.each).max().unwrap_or(0);
        let first_show = sources.len() as u32;
        sources.append(&mut shows);
        let grains = self.grains.tick(0, born, self.settings.lifetime / AGE_PER_TICK);
        let motes = self.motes.tick(self.config.grains, shown, longest_show.div_ceil(AGE_PER_TICK));
        let tick = Tick {
            grains: Window { end_source: first_show, ..grains },
            motes: Window { first_source: first_show, end_source: sources.len() as u32, ..motes },
            ..self.settings
        };
        self.record(encoder, field, tick, &sources)
    }

    /// Brings every grain straight down onto the ground below it, and leaves the pool idle.
    ///
    /// The field's own state is then the whole state: use it before an undo point or a change of grid.
    pub fn land_all(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        field: &mut Field,
    ) -> Result<(), Error> {
        self.check(field)?;
        let grains = std::mem::replace(&mut self.grains, Ring::new(self.config.grains)).window(0);
        self.record(encoder, field, Tick { grains, grounded: u32::MAX, ..self.settings }, &[])
    }

    fn check(&self, field: &Field) -> Result<(), Error> {
        if field.grid() != self.grid {
            return Err(Error::OtherGrid("field"));
        }
        self.config.accounts.indices(field).map(drop)
    }

    /// Puts an emitter in the queue for its account. `asked` holds the demands so far.
    fn fund(
        &self,
        emitter: &Emitter,
        field: &Field,
        asked: &mut Vec<(AccountId, Quanta)>,
    ) -> Result<Source, Error> {
        let (source, account, wanted) = emitter.encode(&self.grid)?;
        if account == self.config.accounts.air {
            return Err(Error::AirInUse);
        }
        let earlier = asked.iter().filter(|(other, _)| *other == account);
        let promised: Quanta = earlier.map(|&(_, volume)| volume).sum();
        asked.push((account, wanted));
        let [promised, wanted] = [promised, wanted].map(|volume| bytemuck::cast(volume.0));
        Ok(Source { account: field.account_index(account)?, promised, wanted, ..source })
    }

    fn record(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        field: &mut Field,
        tick: Tick,
        sources: &[Source],
    ) -> Result<(), Error> {
        let (grains, motes) = (tick.grains.length, tick.motes.length);
        if grains + motes == 0 {
            return Ok(());
        }
        let bytes = [bytemuck::bytes_of(&tick), bytemuck::cast_slice(sources)].concat();
        self.uploader.write(encoder, &self.uniform, 0, &bytes);
        self.uploader.finish(encoder);
        let needs_surf = sources.iter().any(|source| source.needs & NEEDS_SURF != 0);
        if needs_surf {
            encoder.clear_buffer(&self.surf_sites, 0, None);
        }
        let step = |pass: &mut wgpu::ComputePass| {
            pass.set_bind_group(0, &self.group, &[]);
            if needs_surf {
                gpu::dispatch(pass, &self.kernels.search_surf, [SURF_GROUPS, 1]);
            }
            if motes > 0 {
                gpu::dispatch(pass, &self.kernels.step_motes, [motes.div_ceil(GROUP), 1]);
            }
            if grains > 0 {
                gpu::dispatch(
                    pass,
                    &self.kernels.step_grains,
                    [grains.div_ceil(GROUP * self.kernels.slots_each), 1],
                );
            }
        };
        if grains > 0 {
            field.exchange(encoder, self.config.accounts.no_room, step)?;
        } else {
            field.observe(encoder, step);
        }
        Ok(())
    }
}

fn encode_all<T>(
    list: &'static str,
    items: &[T],
    mut encode: impl FnMut(&T) -> Result<Source, Error>,
) -> Result<Vec<Source>, Error> {
    within("number of emitters or effects", items.len() as f64, 0.0..=MOST_SOURCES as f64)?;
    let encode = |(index, item)| {
        encode(item).map_err(|cause| Error::BadSource { list, index, cause: Box::new(cause) })
    };
    items.iter().enumerate().map(encode).collect()
}

/// Numbers and seeds the particles of a tick's sources, as far as one turn of the ring holds them,
/// and returns how many that is.
fn seat(sources: &mut [Source], ring: &Ring, seed: StateHash) -> u32 {
    let mut seated = 0;
    for source in sources {
        source.first = seated;
        source.count = source.count.min(ring.capacity - seated);
        source.seed = seed.with(ring.batches.len() as u64).with(seated.into()).0 as u32;
        seated += source.count;
    }
    seated
}
