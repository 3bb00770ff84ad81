//! WGSL for your own shaders. Link a module by putting its text before yours:
//! `[grains::wgsl::PARTICLE, own_source].concat()`. Every name starts with `grain`.

macro_rules! shaders {
    ($($file:literal),+) => {
        concat!($(include_str!(concat!("../shaders/", $file, ".wgsl"))),+)
    };
}

/// Reads the slots of [`Pool::particles`](crate::Pool::particles), bound as an `array<GrainParticle>`.
/// It declares no bindings. A slot whose `load` is 0 is free.
///
/// | Function | Gives |
/// |---|---|
/// | `grain_position_m(particle, origin_m: vec2f, cell_m: f32) -> vec3f` | where it is, given the grid's origin and cell |
/// | `grain_velocity_m_s(particle) -> vec3f` | its velocity |
/// | `grain_age_s(particle)`, `grain_moisture(particle)`, `grain_radius_m(particle)` | its age, its moisture from 0 to 1, and the radius to draw |
/// | `grain_kind(particle) -> u32` | `GRAIN_STREAM`, `GRAIN_CLOD`, `GRAIN_BLOB`, `GRAIN_DROP`, `GRAIN_DUST` or `GRAIN_MIST` |
pub const PARTICLE: &str = shaders!("shared/particle");

pub(crate) const GRAINS: &str = shaders!("flight/landing", "flight/grains");
pub(crate) const MOTES: &str = shaders!("flight/surf", "flight/motes");
pub(crate) const LIST: &str = shaders!("shared/particle", "draw/sprite", "draw/list");
pub(crate) const DRAW: &str = shaders!("shared/particle", "draw/sprite", "draw/hooks", "draw/draw");

/// Links a kernel after the machinery that grains and weightless particles share.
pub(crate) fn flight(kernel: &str) -> String {
    let shared = shaders!("flight/tick", "flight/birth", "flight/motion");
    [sandfield::wgsl::EXCHANGE, PARTICLE, shared, kernel].concat()
}
