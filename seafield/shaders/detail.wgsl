// What is too fine for the mesh: ripples, the grain of foam, and caustics.

// The size of a pixel on level water.
struct SeaFootprint {
    across: vec2f,
    down: vec2f,
    // The size below which detail is lost.
    blur_m: f32,
}

struct SeaRipples {
    slope: vec2f,
    // The variance of the slopes that are too fine to see.
    variance: f32,
}

struct SeaFroth {
    opacity: f32,
    // Shade between the bubbles and lumps, about 1.
    shade: f32,
}

const SEA_FOAM_TILE_M = 5.3;

fn sea_tile(tile: texture_2d<f32>, point: vec2f, tile_from_world: vec2f, scroll: vec2f, footprint: SeaFootprint) -> vec4f {
    let across = sea_times(footprint.across, tile_from_world);
    let down = sea_times(footprint.down, tile_from_world);
    return textureSampleGrad(tile, sea_tiled, sea_times(point, tile_from_world) + scroll, across, down);
}

// Each octave is one narrow band of waves, stored as a complex slope, so that turning its phase
// makes it travel. Only the four finest that a pixel can show are read.
fn sea_ripples(point: vec2f, footprint: SeaFootprint, depth_m: f32, distance_m: f32) -> SeaRipples {
    var ripples = SeaRipples(vec2f(0.0), 0.0);
    var read = 0;
    for (var i = 0u; i < SEA_OCTAVES && read < 4; i++) {
        let octave = sea_frame.octaves[i];
        let wavelength = octave.wavelength_m;
        // Long ripples stand in for the waves that the mesh drops with distance.
        let is_needed = smoothstep(0.0, 1.0, (distance_m + 14.0) / (7.0 * wavelength) - 0.4);
        let slope = octave.slope * is_needed * smoothstep(0.0, 0.22, depth_m / wavelength);
        let shown = 1.0 - smoothstep(0.25, 0.8, footprint.blur_m / wavelength);
        ripples.variance += slope * slope * smoothstep(0.08, 0.5, footprint.blur_m / wavelength);
        if shown * slope > 0.0 {
            let texel = sea_tile(sea_ripple_tile, point, octave.tile_from_world, octave.scroll, footprint) * 2.0 - 1.0;
            let in_tile = texel.xy * octave.turn.x + texel.zw * octave.turn.y;
            let world_from_tile = normalize(octave.tile_from_world) * vec2f(1.0, -1.0);
            ripples.slope += sea_times(in_tile, world_from_tile) * (3.0 * slope * shown);
            read++;
        }
    }
    return ripples;
}

// Broad, slow patches from 0 to 1, which break up anything that would repeat.
fn sea_patches(point: vec2f, footprint: SeaFootprint) -> f32 {
    return sea_tile(sea_foam_tile, point, vec2f(0.0051, 0.0023), sea_frame.clock_s * vec2f(0.002, 0.004), footprint).z;
}

// One layer of foam at `point`: lace, then bubbles.
fn sea_lace(point: vec2f, turn: vec2f, footprint: SeaFootprint) -> vec2f {
    let coarse = sea_tile(sea_foam_tile, point, turn / SEA_FOAM_TILE_M, vec2f(0.0), footprint);
    let fine = sea_tile(sea_foam_tile, point, turn.yx * (3.3 / SEA_FOAM_TILE_M), vec2f(0.0), footprint);
    return vec2f(0.62 * coarse.x + 0.3 * fine.x + 0.08 * fine.y, 0.5 * (coarse.y + fine.y));
}

// The heaps of fresh white water, from 0 to 1: the holes of the lace turned inside out. Two sizes
// roll through each other, so that they boil.
fn sea_billows(point: vec2f, footprint: SeaFootprint) -> f32 {
    let onward = normalize(sea_waves.swell[0].wavevector) * vec2f(1.0, -1.0);
    let large = sea_tile(sea_foam_tile, point, onward * 0.27, sea_frame.clock_s * vec2f(-0.45, 0.03), footprint);
    let small = sea_tile(sea_foam_tile, point, onward * 0.71, sea_frame.clock_s * vec2f(-1.7, -0.1), footprint);
    return 0.45 * (1.0 - large.x) + 0.33 * (1.0 - small.x) + 0.22 * large.y;
}

// Foam that covers `amount` of the water. As it thins, holes open in it and leave lace. Two layers
// ride the flow; each dissolves before it is stretched too far, while the other forms.
fn sea_froth(point: vec2f, drift: vec4f, amount: f32, footprint: SeaFootprint) -> SeaFroth {
    let first = sea_lace(point + drift.xy, vec2f(0.96, 0.28), footprint);
    let second = sea_lace(point + drift.zw, vec2f(0.47, -0.77), footprint);
    let lead = smoothstep(0.2, 0.8, 1.0 - abs(2.0 * sea_field.cycle - 1.0));
    let both = 4.0 * lead * (1.0 - lead);
    let handicap = 0.4 * vec2f(1.0 - lead, lead) - 0.12 * both;
    var lace = mix(mix(second.x, first.x, lead), max(first.x - handicap.x, second.x - handicap.y), both);
    let bubbles = mix(second.y, first.y, lead);
    let clumps = sea_tile(sea_foam_tile, point + 0.5 * mix(drift.zw, drift.xy, lead), vec2f(0.031, 0.047), vec2f(0.0), footprint).z;
    let cover = saturate(amount * (1.0 + (2.0 * clumps - 1.0) * 1.1 * (1.0 - amount)));

    let fresh = smoothstep(0.5, 0.85, amount);
    var relief = 0.0;
    if fresh > 0.0 {
        let billows = sea_billows(point, footprint);
        let sunward = sea_billows(point + sea_light_direction().xz * 0.035, footprint);
        relief = fresh * (0.55 * (billows - 0.5) + 0.9 * (billows - sunward));
        lace = mix(lace, billows, fresh);
    }
    // Far off, the tile blurs to its mean, and a soft threshold must give the mean cover.
    let softness = 0.03 + 0.4 * smoothstep(0.0, 0.35, footprint.blur_m);
    let above = lace - mix(0.88, 0.02, 0.3 * sqrt(cover) + 0.7 * cover);
    // A raft has a sharp edge, but is one bubble thick there, and opaque only further in.
    let raft = smoothstep(-softness, softness, above);
    let thickness = smoothstep(-0.05, 0.4, above + 0.4 * (bubbles - 0.5));
    let scum = 0.1 * smoothstep(-0.25, 0.0, above);
    return SeaFroth(
        mix(scum, mix(0.3, 1.0, thickness), raft) * smoothstep(0.0, 0.08, amount),
        0.8 + 0.12 * (bubbles - 0.5) + relief,
    );
}

// Ripples too fine to draw still flash one at a time. Turns their mean `glitter` into sparks.
fn sea_sparkle(glitter: f32, pixel: vec2f) -> f32 {
    let spark = floor(pixel * vec2f(0.5, 1.0));
    let life = sea_frame.clock_s * 5.0 + sea_hash(vec3f(spark, 0.0));
    let chance = sea_hash(vec3f(spark, floor(life)));
    let brightness = 1.2 + 2.5 * glitter;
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

// Sunlight on the bed over its mean, under `depth_m` of rippled water.
fn sea_caustics(point: vec2f, slope: vec2f, depth_m: f32, footprint: SeaFootprint) -> f32 {
    let bent = point + slope * 0.35;
    let first = sea_tile(sea_foam_tile, bent, vec2f(0.19, 0.06), sea_frame.clock_s * vec2f(0.011, 0.037), footprint).w;
    let second = sea_tile(sea_foam_tile, bent, vec2f(-0.08, 0.23), sea_frame.clock_s * vec2f(-0.043, 0.009), footprint).w;
    let focus = 0.8 * smoothstep(0.03, 0.45, depth_m) / (1.0 + 0.5 * depth_m * depth_m);
    // The tile holds a quarter of the brightness.
    return mix(1.0, 2.0 * (first + second), focus);
}
