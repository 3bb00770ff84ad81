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

// Foam that covers `amount` of the water. As it thins, holes open in it and leave lace. Two layers
// ride the flow; each dissolves before it is stretched too far, while the other forms.
fn sea_froth(point: vec2f, drift: vec4f, amount: f32, footprint: SeaFootprint) -> SeaFroth {
    let scale = 1.0 / SEA_FOAM_TILE_M;
    let first = sea_tile(sea_foam_tile, point + drift.xy, scale * vec2f(0.96, 0.28), vec2f(0.0), footprint);
    let second = sea_tile(sea_foam_tile, point + drift.zw, scale * vec2f(0.47, -0.71), vec2f(0.37), footprint);
    let lead = smoothstep(0.2, 0.8, 1.0 - abs(2.0 * sea_field.cycle - 1.0));
    let handicap = 0.5 * (vec2f(1.0 - lead, lead) - lead * (1.0 - lead) * 1.3);
    let lace = mix(mix(second.x, first.x, lead), max(first.x - handicap.x, second.x - handicap.y), 4.0 * lead * (1.0 - lead));
    let grain = mix(second.yz, first.yz, lead);
    let clumps = sea_tile(sea_foam_tile, point + 0.5 * mix(drift.zw, drift.xy, lead), vec2f(0.031, 0.047), vec2f(0.0), footprint).z;

    let cover = saturate(amount * (1.0 + (2.0 * clumps - 1.0) * 0.9 * (1.0 - amount)));
    let softness = 0.13 + 0.37 * smoothstep(0.02, 0.4, footprint.blur_m);
    let above = lace + 0.22 * (grain.x - 0.5) - mix(1.0 + softness, -softness, sqrt(cover) * 0.35 + cover * 0.65);
    let thickness = smoothstep(-softness, softness + 0.25, above);
    return SeaFroth(
        thickness * mix(0.7, 1.0, cover) * smoothstep(0.0, 0.06, amount),
        0.7 + 0.14 * lace + 0.16 * grain.y + 0.12 * grain.x,
    );
}

// Sunlight on the bed over its mean, under `depth_m` of rippled water.
fn sea_caustics(point: vec2f, slope: vec2f, depth_m: f32, footprint: SeaFootprint) -> f32 {
    let bent = point + slope * 0.35;
    let first = sea_tile(sea_foam_tile, bent, vec2f(0.19, 0.06), sea_frame.clock_s * vec2f(0.011, 0.037), footprint).w;
    let second = sea_tile(sea_foam_tile, bent, vec2f(-0.08, 0.23), sea_frame.clock_s * vec2f(-0.043, 0.009), footprint).w;
    let focus = smoothstep(0.01, 0.25, depth_m) / (1.0 + 0.5 * depth_m * depth_m);
    // The tile holds a quarter of the brightness.
    return mix(1.0, 2.0 * (first + second), focus);
}
