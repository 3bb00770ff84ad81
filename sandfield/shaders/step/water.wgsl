// Shallow water on a staggered grid, in the momentum-conserving form of Stelling and Duinmeijer (2003).

// Thinner water does not flow.
const FILM: i32 = 16;
// 7/16 of a cell a step.
const TOP_SPEED: i32 = 7 << 16u;

// What the water did in a cell during the last step.
struct Stir {
    rise: i32,
    // Where the faces close in: a viscosity in 2^-16, and the pressure for each unit of depth.
    viscosity: i32,
    pressure: i32,
    // In 2^-13 cells a step.
    speed: i32,
    // The surge, before the nearness of a sea fades it.
    surge: i32,
}

// The surroundings of the face from cell `a` to cell `b`. Columns and faces run in that direction.
struct FaceView {
    behind: vec2<i32>,
    a: vec2<i32>,
    b: vec2<i32>,
    ahead: vec2<i32>,
    own: i32,
    // The parallel faces: behind, ahead, and to either side.
    parallel: vec4<i32>,
    // The side faces of `a` (low, high) and of `b`.
    sides: vec4<i32>,
    // The discharges of the faces behind, here and ahead, and of the side faces.
    along: vec3<i32>,
    across: vec4<i32>,
    stir_a: Stir,
    stir_b: Stir,
}

struct Flow {
    face: i32,
    // Depth that moves from `a` to `b`.
    flux: i32,
}

// A vector's length to within 7 %, which is enough for friction and agitation.
fn rough_length(x: i32, z: i32) -> i32 {
    return max(abs(x), abs(z)) + ((min(abs(x), abs(z)) * 3) >> 3u);
}

// Twice the slope through a cell (the monotonised central limiter). A cliff on one side only is no
// slope, so sand at the foot of a tower does not creep along it.
fn twice_slope(low: i32, own: i32, high: i32) -> i32 {
    let before = 4 * (own - low);
    let after = 4 * (high - own);
    return clamp(high - low, min(max(before, after), 0), max(min(before, after), 0));
}

// `around` holds the faces on the low x, high x, low z and high z sides, and `discharges` theirs.
fn stir_in(water: i32, around: vec4<i32>, discharges: vec4<i32>) -> Stir {
    let rise = discharges.x - discharges.y + discharges.z - discharges.w;
    let speeds = around >> vec4(12u);
    // An axis counts only if both its faces flow. So a shoreline is not a squeeze, and the current
    // into a wall is zero on a coarse grid as it is on a fine one.
    let flows = vec2<i32>(min(min(vec2<u32>(around.xz), vec2<u32>(around.yw)), vec2(1u)));
    let currents = (speeds.xz + speeds.yw) * flows;
    let speed = rough_length(currents.x, currents.y) >> 8u;

    // A current counts as its stress does, by the square of its speed, and as itself at 1 m/s.
    let current = min(times(speed, rules.speed_from_courant), 16383);
    // A bore that stops at a wall has little speed, but it lifts the surface fast.
    let agitation = ((current * current) >> 14u) + times(min(abs(rise) >> 2u, 65535), rules.speed_from_rise);

    let closed = max(dot(speeds.xz - speeds.yw, flows), 0) >> 3u;
    // Fast waves leave the step no room for viscosity, and are damped well enough without it.
    let viscosity = min(closed, 4096 - times(min(water, rules.deepest) >> 10u, rules.share_of_deepest));
    return Stir(rise, viscosity, (closed * viscosity) >> 17u, speed, clamp(agitation - rules.calm_speed, 0, 65535));
}

// The speed gained from the water that flows in round a face, less what the bed takes.
fn advect_and_brake(view: FaceView, sideways: i32) -> i32 {
    // Twice what flows in from each side.
    let inflows = max(vec4(
        view.along.x + view.along.y,
        -view.along.z - view.along.y,
        view.across.x + view.across.z,
        -view.across.y - view.across.w,
    ), vec4(0));
    // No more can flow in than is there afterwards, so a speed never overshoots its neighbours'.
    let room = max(view.a.y + view.b.y, inflows.x + inflows.y + inflows.z + inflows.w);
    let shift = firstLeadingBit(u32(room | 4096)) - 12u;
    let coarse = view.own >> 16u;
    var pull = dot(inflows >> vec4(shift), (view.parallel >> vec4(16u)) - coarse);
    // Von Neumann and Richtmyer's pressure keeps a bore free of ripples.
    pull += 2 * ((view.a.y >> shift) * view.stir_a.pressure - (view.b.y >> shift) * view.stir_b.pressure);

    let speed = speed_of(view.own);
    var drag = times(rough_length(speed, sideways) >> 4u, rules.friction) + rules.viscous_drag;
    let step = abs(view.a.x - view.b.x) - rules.gentle_drop;
    if step > 0 {
        // Flow over a step or a ditch separates and loses head, which depth-averaged equations cannot
        // see. The eddies need room to form, and are whole in half a metre of water.
        let eddies = (min(step, min(room, 1 << 20u)) >> 4u) * ((abs(speed) * min(room >> 12u, 256)) >> 13u);
        drag += ((eddies >> 11u) * rules.form_drag) >> 7u;
    }
    drag = min(drag, 32767);
    return sand_mul_div(pull - ((drag * ((speed + 8) >> 4u)) >> shift), 16, (room + drag) >> shift);
}

// What a face may take from a cell, so that the two faces of an axis never take more than half.
// The speeds are the last step's, which both faces know, and are positive out of the cell.
fn outflow_limit(water: i32, own: i32, opposite: i32) -> i32 {
    return (water >> 4u) * select(select(4, 7, opposite < 0), 1, own < 0);
}

// `depth * speed / 2^20`, for depths below 2^25 and speeds below 2^19.
fn swept_depth(depth: i32, speed: i32) -> i32 {
    let d = u32(depth);
    let s = u32(speed);
    return i32(((d >> 13u) * s + (((d & 8191u) * s) >> 13u) + 64u) >> 7u);
}

// Whether a column is the deeper part of a wedge of water, rather than a fall from above.
fn laps_onto(column: vec2<i32>, next: vec2<i32>) -> bool {
    return column.x <= next.x && column.x + column.y > next.x;
}

// Where the ground on one side is near or above the water on the other: the speed, and the most
// depth that can cross.
fn at_shore(view: FaceView, drifted: i32, lean: i32) -> vec2<i32> {
    // Water that leaves a ledge falls; it is pulled as by a 45 degree slope, not by the whole drop.
    let ledge = max(view.a.x, view.b.x) - sand.cell;
    let surfaces = max(vec2(view.a.x + view.a.y, view.b.x + view.b.y), vec2(ledge));
    var speed = drifted + sand_scale(surfaces.x - surfaces.y + lean, rules.gravity);
    // The tip of a wedge of water on a slope moves with the wedge. Left to itself it would feel the
    // whole slope of the dry cell ahead, and every shoreline would be a brake.
    if surfaces.x < view.b.x && view.parallel.x > 0 && laps_onto(view.behind, view.a) {
        speed = max(speed, speed_of(view.parallel.x));
    }
    if surfaces.y < view.a.x && view.parallel.y < 0 && laps_onto(view.ahead, view.b) {
        speed = min(speed, speed_of(view.parallel.y));
    }

    let water = select(view.b.y, view.a.y, speed > 0);
    let step = select(view.a.x - view.b.x, view.b.x - view.a.x, speed > 0);
    // Speed carries water up a slope, by its velocity head, but never up a wall.
    let pace = min(abs(speed), TOP_SPEED) >> 5u;
    let over_sill = water - step + clamp(step, 0, min(sand_scale(pace * pace, rules.velocity_head), sand.cell >> 2u));
    return vec2(select(speed, 0, min(water, over_sill) < FILM), 2 * over_sill);
}

fn flow_across(view: FaceView) -> Flow {
    let old = speed_of(view.own);
    let sideways = (speed_of(view.sides.x) + speed_of(view.sides.y) + speed_of(view.sides.z) + speed_of(view.sides.w)) >> 2u;
    // Friction that rounds to nothing would let a pool rock for ever, so now and then it takes one unit more.
    let drifted = old + advect_and_brake(view, sideways) - clamp(old, -1, 1) * i32(view.a.y + view.b.y < sand.braked_depth * i32(substep.index == 0));
    // Leaning on where the surface is heading damps ripples a few cells long and spares long waves.
    let lean = ((view.stir_a.rise - view.stir_b.rise) * 3 + 8) >> 4u;
    let drop = view.a.x - view.b.x;
    var speed = 0;
    var deepest = rules.deepest;
    if min(view.a.y, view.b.y) < 3 * abs(drop) + FILM {
        let shore = at_shore(view, drifted, lean);
        speed = shore.x;
        deepest = shore.y;
    } else {
        speed = drifted + sand_scale(drop + view.a.y - view.b.y + lean, rules.gravity);
    }
    let forward = speed > 0;
    let pace = min(abs(speed), TOP_SPEED);

    // What the current and the viscosity leave of a step's reach, in 2^-8.
    let spare = max((1 << 20u) - pace - abs(sideways) - 64 * max(view.stir_a.viscosity, view.stir_b.viscosity), 0) >> 12u;
    // Waves must fit in that, or a chequerboard grows: so water that is deep and fast flows as if shallower.
    let stable = (rules.deepest >> 12u) * min((spare * spare * 21) >> 8u, 4096);
    // The depth at the face, half a step on (Lax and Wendroff).
    let source = select(view.b.y, view.a.y, forward);
    let gradient = twice_slope(select(view.ahead.y, view.behind.y, forward), source, select(view.a.y, view.b.y, forward));
    let depth = min(source + (((gradient >> 3u) * (spare >> 4u)) >> 3u), min(deepest, stable));
    let outward = select(-1, 1, forward);
    let limit = outflow_limit(source, outward * old, select(view.parallel.y, -speed_of(view.parallel.x), forward));
    // One test at the end is faster than three early returns.
    let flows = (max(view.a.y, view.b.y) >= FILM) & (speed != 0) & (depth >= 1);
    return Flow(select(0, face_word(outward * pace, depth), flows), select(0, outward, flows) * min(swept_depth(depth, pace), limit));
}
