// The medium, and the layout of the tables that describe it (Hillaire 2020).
// `r` is a distance from the planet's centre, and `mu` the cosine of a zenith angle there.

const TRANSMITTANCE_SIZE = vec2f(256.0, 64.0);
const SCATTERING_SIZE = vec2f(64.0, 32.0);
const SKY_VIEW_SIZE = vec2f(40.0, 64.0);

// Tables hold fourth roots. Twilight is far below the range of a half float, and it falls off
// exponentially, which roots interpolate better.
fn encode(value: vec3f) -> vec4f {
    let root = bitcast<vec3u>(sqrt(sqrt(max(value, vec3f(0.0)))));
    // Rounds to the nearest half float. GPUs truncate, and the fourth power makes that 0.4 %.
    return vec4f(bitcast<vec3f>((root + 0x1000u) & vec3u(0xffffe000u)), 1.0);
}

fn decode(texel: vec4f) -> vec3f {
    let root = texel.rgb * texel.rgb;
    return root * root;
}

// Puts 0 and 1 on the centres of a table's first and last texels.
fn table_uv(unit: vec2f, size: vec2f) -> vec2f {
    return (unit * (size - 1.0) + 0.5) / size;
}

struct Medium {
    rayleigh: vec3f,
    mie: vec3f,
    extinction: vec3f,
}

fn medium_at(r: f32) -> Medium {
    let height = max(r - air.ground_radius, 0.0);
    let rayleigh = air.rayleigh_scattering * exp(-height / air.rayleigh_height);
    let aerosol = exp(-height / air.mie_height);
    let ozone = max(1.0 - abs(height - air.ozone_peak) / air.ozone_half_width, 0.0);
    let extinction = rayleigh + air.mie_extinction * aerosol + air.ozone_absorption * ozone;
    return Medium(rayleigh, air.mie_scattering * aerosol, extinction);
}

fn rayleigh_phase(cosine: f32) -> f32 {
    return 3.0 / (16.0 * PI) * (1.0 + cosine * cosine);
}

// Cornette and Shanks 1992.
fn mie_phase(cosine: f32) -> vec3f {
    let g = air.mie_asymmetry;
    let spread = 1.0 + g * g - 2.0 * g * cosine;
    return 2.0 * rayleigh_phase(cosine) * (1.0 - g * g) / ((2.0 + g * g) * spread * sqrt(spread));
}

fn radius_along(r: f32, mu: f32, distance: f32) -> f32 {
    return sqrt(r * r + distance * (distance + 2.0 * r * mu));
}

// From `r` to a sphere around it.
fn distance_to_shell(r: f32, mu: f32, shell: f32) -> f32 {
    return max(sqrt(max(r * r * mu * mu + (shell - r) * (shell + r), 0.0)) - r * mu, 0.0);
}

fn horizon_distance(r: f32) -> f32 {
    return sqrt(max((r - air.ground_radius) * (r + air.ground_radius), 0.0));
}

// The length of a step, shortened by what the step itself absorbs.
fn visible_length(extinction: vec3f, length: f32) -> vec3f {
    let depth = extinction * length;
    // The exact form cancels to nothing in thin air.
    let exact = (1.0 - exp(-depth)) / max(depth, vec3f(1e-3));
    return length * select(exact, 1.0 - 0.5 * depth, depth < vec3f(1e-2));
}

// To space, along a ray that misses the ground. The layout is Bruneton's (2017).
fn transmittance(r: f32, mu: f32) -> vec3f {
    let longest = horizon_distance(air.top_radius);
    let horizon = horizon_distance(r);
    let nearest = air.top_radius - r;
    let slant = (distance_to_shell(r, mu, air.top_radius) - nearest) / (horizon + longest - nearest);
    let uv = table_uv(vec2f(slant, horizon / longest), TRANSMITTANCE_SIZE);
    return decode(textureSampleLevel(transmittance_table, clamped, uv, 0.0));
}

// The `r` and `mu` of a place in the transmittance table.
fn transmittance_ray(unit: vec2f) -> vec2f {
    let longest = horizon_distance(air.top_radius);
    let horizon = unit.y * longest;
    let r = length(vec2f(horizon, air.ground_radius));
    let distance = max(mix(air.top_radius - r, horizon + longest, unit.x), 1e-3);
    let mu = (longest * longest - horizon * horizon - distance * distance) / (2.0 * r * distance);
    return vec2f(r, clamp(mu, -1.0, 1.0));
}

// The share of a light that arrives at `r`. Rays are straight, but the light lingers for the
// 0.83 degrees by which refraction and the disc's width delay a sunset.
fn direct_light(r: f32, mu: f32) -> vec3f {
    let above_horizon = mu + horizon_distance(r) / r;
    return transmittance(r, mu) * smoothstep(-0.0145, 0.0, above_horizon);
}

// The mean radiance of light that has scattered before, for a source of unit irradiance.
// Texels crowd near the ground and around sunset.
fn scattered_light(r: f32, mu: f32) -> vec3f {
    let height = saturate((r - air.ground_radius) / (air.top_radius - air.ground_radius));
    let unit = vec2f(0.5 + 0.75 * mu / (0.5 + abs(mu)), sqrt(height));
    return decode(textureSampleLevel(scattering_table, clamped, table_uv(unit, SCATTERING_SIZE), 0.0));
}

// The `r` and `mu` of a place in the multiple-scattering table.
fn scattering_place(unit: vec2f) -> vec2f {
    let x = unit.x - 0.5;
    return vec2f(mix(air.ground_radius, air.top_radius, unit.y * unit.y), 0.5 * x / (0.75 - abs(x)));
}

// The glow of one light in the air. Layer `first` holds all but the aerosol's first scattering;
// the next holds that without its phase function, which is too sharp for a table.
fn glow_of(light: Light, first: u32, direction: vec3f) -> vec3f {
    if !present(f32(light.glows), direction) {
        return vec3f(0.0);
    }
    let level = max(length(direction.xz) * length(light.direction.xz), 1e-9);
    let azimuth = acos(clamp(dot(direction.xz, light.direction.xz) / level, -1.0, 1.0));
    let elevation = asin(saturate(direction.y));
    let uv = table_uv(vec2f(azimuth / PI, sqrt(elevation * 2.0 / PI)), SKY_VIEW_SIZE);
    let broad = decode(textureSampleLevel(sky_view_table, clamped, uv, first, 0.0));
    let aureole = decode(textureSampleLevel(sky_view_table, clamped, uv, first + 1u, 0.0));
    return light.irradiance * (broad + aureole * mie_phase(dot(direction, light.direction)));
}

// The direction of a place in the sky-view table, for a light at azimuth 0.
fn sky_view_direction(unit: vec2f) -> vec3f {
    return direction_at(sin(unit.y * unit.y * 0.5 * PI), unit.x * PI);
}

// The cloudless sky above the horizon, pre-exposed.
fn clear_sky(direction: vec3f) -> vec3f {
    // The glowing layer is seen at a slant near the horizon (van Rhijn 1921).
    let airglow = frame.airglow * inverseSqrt(0.12 + 0.88 * direction.y * direction.y);
    return glow_of(frame.sun, 0u, direction) + glow_of(frame.moon, 2u, direction) + airglow;
}

// Keeps a colour within a half float, whatever the exposure.
fn storable(colour: vec3f) -> vec3f {
    return min(colour, vec3f(60000.0));
}
