// The upper hemisphere as a disc: no seam, no trigonometry, and texels crowd at the horizon.

// Leaves half a texel of the smallest mip level around the disc.
const SKY_DOME_RADIUS = 0.455;
const SKY_DOME_LAST_LEVEL = 4.0;

// Directions below the horizon land on the rim. The radius is sqrt(1 - sqrt(y)).
fn sky_dome_from_direction(direction: vec3f) -> vec2f {
    let root = sqrt(saturate(direction.y));
    let level_squared = dot(direction.xz, direction.xz);
    let scale_squared = select(1.0 / max(level_squared, 1e-12),
        1.0 / ((1.0 + root) * (1.0 + direction.y)), direction.y > 0.0);
    return 0.5 + direction.xz * (SKY_DOME_RADIUS * sqrt(scale_squared));
}

fn sky_direction_from_dome(uv: vec2f) -> vec3f {
    let disc = (uv - 0.5) / SKY_DOME_RADIUS;
    let root = max(1.0 - dot(disc, disc), 0.0);
    let y = root * root;
    let level = disc * sqrt((1.0 + root) * (1.0 + y));
    return normalize(vec3f(level.x, y, level.y));
}

// How much of a lobe is ground. It comes in gradually, as distant ground is lost in haze.
fn sky_ground_share(direction: vec3f, lobe_width: f32) -> f32 {
    return smoothstep(0.0, 1.0, (lobe_width - direction.y) / (2.0 * lobe_width + 0.06));
}

// The width at which the weather map repeats, for cumulus and for its shadow.
const SKY_WEATHER_TILE_KM = 32.0;

// The part of `SkyLight` that the CPU knows.
struct SkyKnown {
    direction: vec3f,
    exposure: f32,
    extinction_per_m: vec3f,
    shadow_strength: f32,
    // The place in the clouds that shades the origin.
    shadow_origin_km: vec2f,
    shadow_slant: vec2f,
    shadow_threshold: f32,
    // How far the nearby air is in the planet's shadow, from 0 to 1.
    dusk: f32,
}

// Every colour is pre-exposed.
struct SkyLight {
    known: SkyKnown,
    colour: vec3f,
    ground: vec3f,
    // Spherical harmonics of bands 0 to 2, convolved with the cosine lobe.
    ambient: array<vec4f, 9>,
}
