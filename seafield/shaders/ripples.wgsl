// What is too fine for the mesh: ripples, their sparks, and their caustics.

// Some ripples show even underfoot.
const SEA_RIPPLE_HEAD_START_M = 14.0;
// The mesh carries the whitecaps nearby, and this octave those further off.
const SEA_CAPPED_OCTAVE = 4u;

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

fn sea_tile(tile: texture_2d<f32>, texels_per_m: f32, point: vec2f, tile_from_world: vec2f, scroll: vec2f, footprint: SeaFootprint) -> vec4f {
    let level = footprint.blur_log2 + log2(texels_per_m);
    // Two levels are blended only midway between them, so that most pixels read one.
    let kept = floor(level) + saturate(4.0 * fract(level) - 1.5);
    return textureSampleLevel(tile, sea_tiled, sea_times(point, tile_from_world) + scroll, kept);
}

// The same, averaged along the footprint. A sampler's own anisotropy hangs Mesa 22.3.
fn sea_sharp_tile(tile: texture_2d<f32>, texels_per_m: f32, point: vec2f, tile_from_world: vec2f, scroll: vec2f, footprint: SeaFootprint) -> vec4f {
    let step = footprint.along / SEA_ANISOTROPY;
    let first = point - step * 0.5 * (SEA_ANISOTROPY - 1.0);
    var sum = sea_tile(tile, texels_per_m, first, tile_from_world, scroll, footprint);
    if SEA_ANISOTROPY > 1.0 {
        for (var tap = 1.0; tap < SEA_ANISOTROPY; tap += 1.0) {
            sum += sea_tile(tile, texels_per_m, first + step * tap, tile_from_world, scroll, footprint);
        }
    }
    return sum / SEA_ANISOTROPY;
}

// Long ripples stand in for the waves that the mesh drops with distance.
fn sea_octave_share(index: u32, measures_m: vec3f) -> f32 {
    let in_wavelengths = measures_m * SEA_WAVES_PER_M[index];
    return saturate(in_wavelengths.x * (1.0 / 7.0) - 0.75) * saturate(in_wavelengths.y * 4.5 - 0.05);
}

// The slope that is drawn. `measures_m` is the distance with its head start, the depth and the blur.
fn sea_octave_shown(index: u32, measures_m: vec3f) -> f32 {
    return sea_frame.octaves[index].slope * sea_octave_share(index, measures_m) * saturate(1.6 - 2.6 * measures_m.z * SEA_WAVES_PER_M[index]);
}

// An octave is one narrow band of waves, stored as a complex slope, so that turning its phase makes
// it travel. Gives the fields of `SeaRipples`.
fn sea_octave(index: u32, is_needed: bool, point: vec2f, footprint: SeaFootprint, measures_m: vec3f) -> vec4f {
    let octave = sea_frame.octaves[index];
    let share = sea_octave_share(index, measures_m);
    let slope = octave.slope * share;
    let shown = sea_octave_shown(index, measures_m);
    var found = vec4f(0.0, 0.0, slope * slope * saturate(2.4 * measures_m.z * SEA_WAVES_PER_M[index] - 0.15), 0.0);
    if is_needed && shown > 0.0 {
        let tiles_per_m = SEA_WAVES_PER_M[index] / SEA_RIPPLES_PER_TILE;
        let tile_from_world = octave.heading * vec2f(tiles_per_m, -tiles_per_m);
        let texel = sea_sharp_tile(sea_ripple_tile, 256.0 * tiles_per_m, point, tile_from_world, octave.scroll, footprint) * 2.0 - 1.0;
        let in_tile = texel.xy * octave.turn.x + texel.zw * octave.turn.y;
        found = vec4f(sea_times(in_tile, octave.heading) * (3.0 * shown), found.z, -3.0 * in_tile.x * share);
    }
    return found;
}

// A loop would not be unrolled, and would keep the octaves in memory.
fn sea_ripples(point: vec2f, footprint: SeaFootprint, depth_m: f32, distance_m: f32) -> SeaRipples {
    let measures_m = vec3f(distance_m + SEA_RIPPLE_HEAD_START_M, depth_m, footprint.blur_m);
    let capped = sea_octave(SEA_CAPPED_OCTAVE, sea_can(SEA_LONG), point, footprint, measures_m);
    let sum = sea_octave(0, sea_can(SEA_SHORTEST), point, footprint, measures_m)
        + sea_octave(1, true, point, footprint, measures_m)
        + sea_octave(2, true, point, footprint, measures_m)
        + sea_octave(3, true, point, footprint, measures_m)
        + capped + sea_octave(5, sea_can(SEA_LONGEST), point, footprint, measures_m);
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
