// Shallow water on a staggered grid, in the momentum-conserving form of Stelling and Duinmeijer (2003).

// Thinner water does not flow.
const FILM: i32 = 16;
// 7/16 of a cell a step.
const TOP_SPEED: i32 = 7 << 16u;

// What the water did in a cell during the last step.
struct Stir {
    rise: i32,
    // The viscosity of a cell whose faces close in, in 2^-16, and the pressure for each unit of depth.
    squeeze: vec2<i32>,
    speed: i32,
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
    rises: vec2<i32>,
    squeezes: vec4<i32>,
}

struct Flow {
    face: i32,
    // Depth that moves from `a` to `b`.
    flux: i32,
}

// A vector's length to within 7 %, which is enough for friction and agitation.
fn rough_length(x: i32, z: i32) -> i32 {
    let larger = max(abs(x), abs(z));
    return larger + ((min(abs(x), abs(z)) * 3) >> 3u);
}

// Twice the slope through a cell (the monotonised central limiter). A cliff on one side only is no
// slope, so sand at the foot of a tower does not creep along it.
fn twice_slope(low: i32, own: i32, high: i32) -> i32 {
    let before = own - low;
    let after = high - own;
    return clamp(before + after, 4 * min(max(before, after), 0), 4 * max(min(before, after), 0));
}

// `around` holds the faces on the low x, high x, low z and high z sides.
fn stir_in(water: i32, around: vec4<i32>) -> Stir {
    let rise = discharge_of(around.x) - discharge_of(around.y) + discharge_of(around.z) - discharge_of(around.w);
    let speed = rough_length(speed_of(around.x) + speed_of(around.y), speed_of(around.z) + speed_of(around.w)) >> 1u;
    // A current counts as its stress does, by the square of its speed, and as itself at 1 m/s.
    let current = min(sand_scale(speed, rules.speed_from_courant), 16383);
    // A bore that stops at a wall has little speed, but it lifts the surface fast.
    let agitation = ((current * current) >> 12u) + sand_scale(min(abs(rise), 1 << 22u) << 6u, rules.speed_from_rise);
    // Waves work hardest where they are thin: the bed feels less from 0.5 m down, and nothing at 1.5 m.
    let felt = clamp(384 - (water >> 12u), 0, 256);
    // A shoreline is not a squeeze, so an axis counts only if both its faces flow.
    let closing = select((around.xz >> vec2(15u)) - (around.yw >> vec2(15u)), vec2(0), (around.xz == vec2(0)) | (around.yw == vec2(0)));
    let closed = max(closing.x + closing.y, 0);
    // Fast waves leave the step no room for viscosity, and are damped well enough without it.
    let viscosity = min(closed, 4096 - (sand_scale(min(water, rules.deepest), rules.gravity) >> 6u));
    let squeeze = vec2(viscosity, (closed * viscosity) >> 17u);
    return Stir(rise, squeeze, speed, (clamp(agitation - rules.calm_speed, 0, 16383) * felt) >> 8u);
}

// The speed gained from the water that flows in round a face, less what the bed takes.
fn advect_and_brake(view: FaceView, sideways: i32) -> i32 {
    let own = discharge_of(view.own);
    let inflows = max(vec4(
        discharge_of(view.parallel.x) + own,
        -discharge_of(view.parallel.y) - own,
        discharge_of(view.sides.x) + discharge_of(view.sides.z),
        -discharge_of(view.sides.y) - discharge_of(view.sides.w),
    ) >> vec4(1u), vec4(0));
    // No more can flow in than is there afterwards, so a speed never overshoots its neighbours'.
    let room = max((view.a.y + view.b.y) >> 1u, inflows.x + inflows.y + inflows.z + inflows.w);
    let shift = u32(firstLeadingBit(room | 4096) - 12);
    // Von Neumann and Richtmyer's pressure, in cells that are being squeezed, keeps a bore free of ripples.
    let pressures = (vec2(view.a.y, view.b.y) >> vec2(shift)) * view.squeezes.yw;
    let pull = dot(inflows >> vec4(shift), (view.parallel >> vec4(16u)) - (view.own >> 16u)) + pressures.x - pressures.y;

    // Flow over a step or a ditch separates and loses head, which depth-averaged equations cannot see.
    let step = clamp(min(abs(view.a.x - view.b.x), 2 * room) - sand.cell / 10, 0, 1 << 20u);
    // The eddies need room to form, and are whole in half a metre of water.
    let eddies = (step >> 4u) * ((abs(speed_of(view.own)) * min(room >> 11u, 256)) >> 13u);
    let drag = min(sand_scale(rough_length(speed_of(view.own), sideways), rules.friction) + rules.viscous_drag + (((eddies >> 11u) * rules.form_drag) >> 8u), 32767);
    let brake = (drag * (speed_of(view.own) / 16)) >> shift;
    return sand_mul_div(pull - brake, 16, (room + drag) >> shift);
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

fn flow_across(view: FaceView) -> Flow {
    if max(view.a.y, view.b.y) < FILM { return Flow(); }
    let old = speed_of(view.own);
    // Water that leaves a ledge falls; it is pulled as by a 45 degree slope, not by the whole drop.
    let ledge = max(view.a.x, view.b.x) - sand.cell;
    let surfaces = max(vec2(view.a.x + view.a.y, view.b.x + view.b.y), vec2(ledge));
    // Leaning on where the surface is heading damps ripples a few cells long and spares long waves.
    let head = surfaces.x - surfaces.y + (view.rises.x - view.rises.y) * 3 / 16;
    let sideways = (speed_of(view.sides.x) + speed_of(view.sides.y) + speed_of(view.sides.z) + speed_of(view.sides.w)) >> 2u;
    var speed = old + advect_and_brake(view, sideways) + sand_scale(head, rules.gravity);
    // Friction that rounds to nothing would let a pool rock for ever.
    if substep.index == 0 && rules.friction.mantissa != 0 { speed -= sign(old); }
    // The tip of a wedge of water on a slope moves with the wedge. Left to itself it would feel the
    // whole slope of the dry cell ahead, and every shoreline would be a brake.
    if surfaces.x < view.b.x && view.parallel.x > 0 && laps_onto(view.behind, view.a) {
        speed = max(speed, speed_of(view.parallel.x));
    }
    if surfaces.y < view.a.x && view.parallel.y < 0 && laps_onto(view.ahead, view.b) {
        speed = min(speed, speed_of(view.parallel.y));
    }
    speed = clamp(speed, -TOP_SPEED, TOP_SPEED);

    let forward = speed > 0;
    let source = select(view.b, view.a, forward);
    let sink = select(view.a, view.b, forward);
    // Speed carries water up a slope, by its velocity head, but never up a wall.
    let climb = clamp(sink.x - source.x, 0, min(sand_scale((speed / 32) * (speed / 32), rules.velocity_head), sand.cell >> 2u));
    let over_sill = source.x + source.y + climb - sink.x;
    if speed == 0 || min(source.y, over_sill) < FILM { return Flow(); }

    // What the current and the squeeze leave of a step's reach, in 2^-15.
    let spare = max(32768 - ((abs(speed) + abs(sideways)) >> 5u) - max(view.squeezes.x, view.squeezes.z) * 2, 0);
    // Waves must fit in that, or a chequerboard grows: so water that is deep and fast flows as if shallower.
    let stable = sand_part(rules.deepest, min((spare * spare) / 24576, 32768));
    // The depth at the face, half a step on (Lax and Wendroff).
    let gradient = twice_slope(select(view.ahead.y, view.behind.y, forward), source.y, sink.y);
    let depth = min(min(source.y + sand_part(gradient / 4, spare), 2 * over_sill), stable);
    let limit = outflow_limit(source.y, select(-old, old, forward), select(speed_of(view.parallel.y), -speed_of(view.parallel.x), forward));
    let moved = min(swept_depth(depth, abs(speed)), limit);
    return Flow(face_word(speed, depth), select(-moved, moved, forward));
}
