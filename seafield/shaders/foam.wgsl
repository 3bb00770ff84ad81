// The grain of foam: billows where it is fresh, and lace as it thins.

struct SeaFroth {
    opacity: f32,
    // Its albedo, with the shade between bubbles and heaps.
    shade: f32,
    // How much it darkens the water beside and under it.
    shadow: f32,
}

const SEA_FOAM_TILE_M = 5.3;
// Foam that covers more of the water than this begins to heap up.
const SEA_FRESH_FOAM = 0.5;

fn sea_foam_at(point: vec2f, tile_from_world: vec2f, scroll: vec2f, footprint: SeaFootprint) -> vec4f {
    return sea_tile(sea_foam_tile, 512.0 * length(tile_from_world), point, tile_from_world, scroll, footprint);
}

// One layer of foam at `point`: lace, then bubbles.
fn sea_lace(point: vec2f, turn: vec2f, footprint: SeaFootprint) -> vec2f {
    let coarse = sea_sharp_tile(sea_foam_tile, 512.0 / SEA_FOAM_TILE_M * length(turn), point, turn / SEA_FOAM_TILE_M, vec2f(0.0), footprint).xy;
    var fine = vec2f(0.5);
    let nearness = 1.0 - smoothstep(0.05, 0.1, footprint.blur_m);
    if nearness > 0.0 {
        fine = mix(fine, sea_foam_at(point, turn.yx * (3.3 / SEA_FOAM_TILE_M), vec2f(0.0), footprint).xy, nearness);
    }
    return vec2f(0.6 * coarse.x + 0.33 * fine.x + 0.07 * fine.y, 0.5 * (coarse.y + fine.y));
}

// Two layers ride the flow; each dissolves before it is stretched too far, while the other forms.
fn sea_drifting_lace(point: vec2f, drift: vec4f, lead: f32, footprint: SeaFootprint) -> vec2f {
    var first = vec2f(0.0);
    var second = vec2f(0.0);
    if lead > 0.0 {
        first = sea_lace(point + drift.xy, vec2f(0.96, 0.28), footprint);
    }
    if lead < 1.0 {
        second = sea_lace(point + drift.zw, vec2f(0.47, -0.77), footprint);
    }
    // A plain blend of two nets is no net at all, so midway the stronger strand wins.
    let both = 4.0 * lead * (1.0 - lead);
    let handicap = 0.4 * vec2f(1.0 - lead, lead) - 0.1 * both;
    let blend = mix(second, first, lead);
    return vec2f(mix(blend.x, max(first.x - handicap.x, second.x - handicap.y), both), blend.y);
}

// The heaps of fresh white water: their height from 0 to 1, their grain, and how they face the light.
// They are the lace's holes turned inside out, in two sizes that roll through each other and so boil.
fn sea_billows(position: vec3f, footprint: SeaFootprint) -> vec3f {
    let heading = normalize(sea_waves.swell[0].wavevector);
    let onward = heading * vec2f(1.0, -1.0);
    // Seen from straight above, the pattern would run in streaks down a bore's face.
    let point = position.xz - heading * (position.y - sea_waves.level_m);
    let scroll = sea_frame.clock_s * vec2f(-0.45, 0.03);
    let large = sea_foam_at(point, onward * 0.27, scroll, footprint).xy;
    let sunward = sea_foam_at(point + sea_light_direction().xz * 0.035, onward * 0.27, scroll, footprint).x;
    let small = sea_foam_at(point, onward * 0.93, sea_frame.clock_s * vec2f(-2.1, -0.1), footprint).xy;
    let grain = 0.5 * (large.y + small.y);
    return vec3f(0.4 * (1.0 - large.x) + 0.36 * (1.0 - small.x) + 0.24 * grain, grain, sunward - large.x);
}

// Foam that covers `amount` of the water. As it thins, holes open in it and leave lace.
fn sea_froth(position: vec3f, drift: vec4f, amount: f32, footprint: SeaFootprint) -> SeaFroth {
    let point = position.xz;
    let lead = smoothstep(0.25, 0.75, 1.0 - abs(2.0 * sea_field.cycle - 1.0));
    let clumps = sea_foam_at(point + 0.5 * mix(drift.zw, drift.xy, lead), vec2f(0.031, 0.047), vec2f(0.0), footprint).z;
    let cover = saturate(amount * (1.0 + (2.0 * clumps - 1.0) * 1.2 * (1.0 - amount)));
    let fresh = smoothstep(SEA_FRESH_FOAM, 0.85, amount);
    var lace = vec2f(0.5);
    if fresh < 1.0 {
        lace = sea_drifting_lace(point, drift, lead, footprint);
    }
    var relief = 0.0;
    if sea_can(SEA_BILLOWS) && fresh > 0.0 {
        let billows = sea_billows(position, footprint);
        relief = fresh * (0.05 + 0.7 * (billows.x - 0.5) + 0.45 * billows.z);
        lace = mix(lace, billows.xy, fresh);
    }
    // Far off, the tile blurs to its mean, and a soft threshold must give the mean cover.
    let softness = 0.025 + 0.4 * smoothstep(0.0, 0.45, footprint.blur_m);
    let above = lace.x - mix(0.88, 0.02, 0.3 * sqrt(cover) + 0.7 * cover);
    // A raft has a sharp edge, but is one bubble thick there, and opaque only further in.
    let raft = smoothstep(-softness, softness, above);
    let thickness = smoothstep(-0.1, 0.45, above + 0.55 * (lace.y - 0.5));
    let is_foamy = smoothstep(SEA_LEAST_FOAM, 0.1, amount);
    return SeaFroth(
        raft * mix(0.36, 1.0, thickness) * is_foamy,
        0.8 + 0.25 * (lace.y - 0.5) + 0.2 * (lace.x - 0.5) + relief,
        smoothstep(-0.16, 0.05, above) * is_foamy,
    );
}
