// What is too fine for the mesh: ripples, their sparks, and their caustics.

// The size of a pixel on level water.
struct SeaFootprint {
    // Its long side, as x and z.
    along: vec2f,
    // The size below which detail is lost.
    blur_m: f32,
    blur_log2: f32,
}

struct SeaRipples {
    slope: vec2f,
    // The variance of the slopes that are too fine to see.
    variance: f32,
    // How steep the lee face of a distant wind wave is here, in standard deviations.
    lee: f32,
}

fn sea_tile(tile: texture_2d<f32>, texels: f32, point: vec2f, tile_from_world: vec2f, scroll: vec2f, footprint: SeaFootprint) -> vec4f {
    let level = footprint.blur_log2 + log2(texels * length(tile_from_world));
    // Two levels are blended only midway between them, so that most pixels read one.
    let kept = floor(level) + saturate(4.0 * fract(level) - 1.5);
    return textureSampleLevel(tile, sea_tiled, sea_times(point, tile_from_world) + scroll, kept);
}

// The same, averaged along the footprint. A sampler's own anisotropy hangs Mesa 22.3.
fn sea_sharp_tile(tile: texture_2d<f32>, texels: f32, point: vec2f, tile_from_world: vec2f, scroll: vec2f, footprint: SeaFootprint) -> vec4f {
    let step = footprint.along / SEA_ANISOTROPY;
    let first = point - step * 0.5 * (SEA_ANISOTROPY - 1.0);
    var sum = sea_tile(tile, texels, first, tile_from_world, scroll, footprint);
    if SEA_ANISOTROPY > 1.0 {
        for (var tap = 1.0; tap < SEA_ANISOTROPY; tap += 1.0) {
            sum += sea_tile(tile, texels, first + step * tap, tile_from_world, scroll, footprint);
        }
    }
    return sum / SEA_ANISOTROPY;
}

// An octave is one narrow band of waves, stored as a complex slope, so that turning its phase makes
// it travel. Gives the fields of `SeaRipples`.
fn sea_octave(octave: SeaOctave, point: vec2f, footprint: SeaFootprint, measures_m: vec3f) -> vec4f {
    let in_wavelengths = measures_m * octave.waves_per_m;
    // Long ripples stand in for the waves that the mesh drops with distance.
    let share = saturate(in_wavelengths.x / 7.0 - 0.75) * saturate(in_wavelengths.y * 4.5 - 0.05);
    let slope = octave.slope * share;
    let shown = slope * saturate(1.6 - 2.6 * in_wavelengths.z);
    var found = vec4f(0.0, 0.0, slope * slope * saturate(2.4 * in_wavelengths.z - 0.15), 0.0);
    if shown > 0.0 {
        let texel = sea_sharp_tile(sea_ripple_tile, 256.0, point, octave.tile_from_world, octave.scroll, footprint) * 2.0 - 1.0;
        let in_tile = texel.xy * octave.turn.x + texel.zw * octave.turn.y;
        let world_from_tile = normalize(octave.tile_from_world) * vec2f(1.0, -1.0);
        found = vec4f(sea_times(in_tile, world_from_tile) * (3.0 * shown), found.z, -3.0 * in_tile.x * share);
    }
    return found;
}

// A loop would not be unrolled, and would keep the octaves in memory.
fn sea_ripples(point: vec2f, footprint: SeaFootprint, depth_m: f32, distance_m: f32) -> SeaRipples {
    let measures_m = vec3f(distance_m + 14.0, depth_m, footprint.blur_m);
    // The mesh carries the whitecaps nearby, and this octave those further off.
    let capped = sea_octave(sea_frame.octaves[4], point, footprint, measures_m);
    let sum = sea_octave(sea_frame.octaves[0], point, footprint, measures_m)
        + sea_octave(sea_frame.octaves[1], point, footprint, measures_m)
        + sea_octave(sea_frame.octaves[2], point, footprint, measures_m)
        + sea_octave(sea_frame.octaves[3], point, footprint, measures_m)
        + capped + sea_octave(sea_frame.octaves[5], point, footprint, measures_m);
    return SeaRipples(sum.xy, sum.z, capped.w);
}

// Broad, slow patches from 0 to 1, which break up anything that would repeat.
fn sea_patches(point: vec2f, footprint: SeaFootprint) -> f32 {
    return sea_foam_at(point, vec2f(0.0051, 0.0023), sea_frame.clock_s * vec2f(0.002, 0.004), footprint).z;
}

// Ripples too fine to draw still flash one at a time. Turns their mean `glitter` into sparks.
fn sea_sparkle(glitter: f32, pixel: vec2f) -> f32 {
    let spark = floor(pixel * vec2f(0.5, 1.0));
    let life = sea_frame.clock_s * 5.0 + sea_hash(vec3f(spark, 0.0));
    let chance = sea_hash(vec3f(spark, floor(life)));
    let brightness = 3.5 * sqrt(glitter) + 1.5 * glitter;
    let is_lit = saturate(1.0 - chance * brightness / (2.0 * glitter + 1e-6));
    return brightness * is_lit * 6.0 * fract(life) * (1.0 - fract(life));
}

// From 0 to 1, for whole numbers.
fn sea_hash(seed: vec3f) -> f32 {
    var bits = dot(vec3u(seed), vec3u(0x9e3779b1u, 0x85ebca77u, 0xc2b2ae3du));
    bits = (bits ^ (bits >> 15u)) * 0x2c1b3c6du;
    bits = (bits ^ (bits >> 12u)) * 0x297a2d39u;
    return f32(bits >> 8u) / 16777216.0;
}

// Sunlight on the bed over its mean, under ripples that tilt by `slope`.
fn sea_caustics(point: vec2f, slope: vec2f, footprint: SeaFootprint) -> f32 {
    let bent = point + slope * 0.35;
    let first = sea_foam_at(bent, vec2f(0.19, 0.06), sea_frame.clock_s * vec2f(0.011, 0.037), footprint).w;
    let second = sea_foam_at(bent, vec2f(-0.08, 0.23), sea_frame.clock_s * vec2f(-0.043, 0.009), footprint).w;
    // The tile holds a quarter of the brightness.
    return 2.0 * (first + second);
}
