// Brings each living thing from the plane that it thinks in onto the sand and the water as they
// are drawn. Needs `spot.wgsl` and sandfield's SAMPLE.

// `Footing` of `render/life/role.rs`.
const WALKS = 0u;
const SETTLES = 1u;
const GROWS = 2u;
const DIVES = 3u;

struct Goal {
    at: vec2f,
    radius_m: f32,
    footing: u32,
    // Since it last moved, or negative if it has only just come.
    step_s: f32,
    cell_m: f32,
}

@group(0) @binding(0) var<storage, read> goals: array<Goal>;
@group(0) @binding(1) var<storage, read_write> spots: array<Spot>;
@group(0) @binding(2) var heights: texture_2d<f32>;

// How deep a swimmer lies, in its radii.
const DRAUGHT = 0.4;
const STRIDE_M = 0.015;
const MOST_STRIDES = 32u;
const CLIMB_M_PER_S = 0.7;
// One that has fallen this far behind has been moved, and has not walked.
const LOST_M = 2.5;

var<private> goal: Goal;

fn beach_at(point: vec2f) -> SandHeights {
    return sand_heights_at(heights, point / goal.cell_m + 0.5 * vec2f(textureDimensions(heights)));
}

fn resting_m(point: vec2f) -> f32 {
    let beach = beach_at(point);
    return beach.ground_m + max(beach.water_m - DRAUGHT * goal.radius_m, 0.0) * f32(goal.footing != GROWS);
}

fn slope_at(point: vec2f, reach_m: f32) -> vec2f {
    let aside = vec2(reach_m, 0.0);
    let rise = vec2(resting_m(point + aside) - resting_m(point - aside), resting_m(point + aside.yx) - resting_m(point - aside.yx));
    return rise / (2.0 * reach_m);
}

// A wall is crossed in a step or two of the plane, but here it has to be climbed. The climber makes
// up the time afterwards.
fn walked_from(start: vec2f) -> vec2f {
    var at = start;
    var height_m = resting_m(at);
    var climb_m = (CLIMB_M_PER_S + 2.5 * distance(at, goal.at)) * goal.step_s;
    for (var strides = 0u; strides < MOST_STRIDES && climb_m > 0.0 && any(at != goal.at); strides++) {
        let left_m = distance(at, goal.at);
        let next = select(at + (goal.at - at) * (STRIDE_M / left_m), goal.at, left_m <= STRIDE_M);
        let next_m = resting_m(next);
        // Sliding down is quicker.
        let effort_m = max(next_m - height_m, 0.4 * (height_m - next_m));
        at = select(mix(at, next, climb_m / max(effort_m, 1e-6)), next, effort_m <= climb_m);
        climb_m -= effort_m;
        height_m = next_m;
    }
    return at;
}

// The plane's ground is coarse, so what lies level there may hang on a wall here.
fn level_place() -> vec2f {
    var best = vec3(goal.at, 1e9);
    for (var tried = 0.0; tried < 16.0 && best.z > 0.5; tried += 1.0) {
        let point = goal.at + 0.14 * sqrt(tried) * vec2(cos(2.4 * tried), sin(2.4 * tried));
        let steepness = length(slope_at(point, goal.radius_m));
        best = select(best, vec3(point, steepness), steepness < best.z);
    }
    return best.xy;
}

@compute @workgroup_size(64)
fn walk(@builtin(global_invocation_id) id: vec3u) {
    goal = goals[id.x];
    if goal.radius_m == 0.0 {
        return;
    }
    let last = spots[id.x];
    let is_new = goal.step_s < 0.0 || distance(last.foot.xz, goal.at) > LOST_M;
    var at = goal.at;
    if goal.footing == SETTLES {
        at = level_place();
    } else if goal.footing == WALKS && !is_new {
        at = walked_from(last.foot.xz);
    }
    let beach = beach_at(at);
    let slope = slope_at(at, 0.6 * goal.radius_m);
    // On a wall it keeps its head up.
    let up = normalize(vec3(-slope.x, max(1.0, 0.7 * length(slope)), -slope.y));
    var spot = Spot(vec3(at.x, resting_m(at), at.y), smoothstep(0.5, 1.5, beach.water_m / (DRAUGHT * goal.radius_m)), up, 1.0);
    if !is_new {
        spot.up = normalize(mix(up, last.up, exp(-12.0 * goal.step_s)));
    }
    if goal.footing == GROWS {
        spot.shown = 1.0 - smoothstep(0.5, 0.9, length(slope_at(at, goal.radius_m)));
    } else if goal.footing == DIVES {
        spot.foot.y = beach.ground_m + max(beach.water_m - 0.09, 0.5 * beach.water_m);
        spot.shown = smoothstep(0.04, 0.1, beach.water_m);
    }
    spots[id.x] = spot;
}
