// Turns toys' states into poses, and finds the lanterns. Needs `toy.wgsl` and `stage.wgsl`.

// `ToySpec`'s size, fall in radians and lift, by place on the shelf.
@group(0) @binding(0) var<storage, read> shelf: array<vec4f, 12>;
@group(0) @binding(1) var<storage, read> toys: array<Toy, MOST_TOYS>;
@group(0) @binding(2) var<storage, read_write> stage: Stage;

// Values of `Toy::kind`.
const LANTERN = 4u;
const PAIL = 5u;
const BOAT = 6u;
const FLAME_HEIGHT_M = 0.62;
const UP = vec3(0.0, 1.0, 0.0);

// Tips the vertical toward a direction on the ground.
fn tipped(toward: vec2f, angle: f32) -> vec4f {
    return about(normalize(vec3(toward.y, 0.0, 1e-6 - toward.x)), angle);
}

fn along_slope(slope: vec2f) -> vec4f {
    return tipped(-slope, min(atan(length(slope)), 1.1));
}

fn foot_of(toy: Toy) -> vec3f {
    return vec3f(vec3(toy.at.x, toy.height, toy.at.y)) / f32(METRE);
}

fn pose_of(toy: Toy) -> Pose {
    let spec = shelf[toy.kind - 1u];
    let chance = unpack4x8unorm(toy.seed * 0x9e3779b9u);
    let size_m = f32(toy.size) / f32(METRE) * (0.95 + 0.1 * chance.x);
    let afloat = saturate(f32(toy.afloat) / f32(METRE) / 0.04);
    // A boat rights itself as the water lifts it.
    let fallen = f32(toy.fallen) / f32(WHOLE) * select(1.0, 1.0 - afloat, toy.kind == BOAT);
    let planted = f32(toy.stance == PLANTED) * (1.0 - fallen);
    let phase = 6.283 * chance.y;
    let rocking = 0.09 * afloat * sin(stage.cue.time_s * vec2(2.199, 3.142) + phase);
    let askew = 0.08 * planted * (chance.zw - 0.5);
    let slope = (vec2f(toy.slope) - planted * vec2f(toy.first_slope)) / f32(WHOLE) + rocking + askew;
    let facing = about(UP, radians(f32(toy.turn) / 1000.0));
    // A boat heels to one side, and a pail falls clear of its spade.
    let toward = select(vec2f(toy.toward), turned(facing, vec3(0.0, 0.0, 1.0)).xz, toy.kind == BOAT || toy.kind == PAIL);
    let attitude = after(along_slope(slope), after(tipped(toward, fallen * spec.y), facing));
    var paints = array(vec3(0.62, 0.035, 0.03), vec3(0.03, 0.15, 0.5), vec3(0.72, 0.09, 0.04), vec3(0.025, 0.3, 0.31), vec3(0.55, 0.03, 0.05));
    let foot = foot_of(toy) + UP * (spec.z * size_m * sqrt(fallen));
    let flicker = 1.0 + 0.05 * sin(stage.cue.time_s * 11.0 + phase) * sin(stage.cue.time_s * 4.712);
    let flame = f32(toy.kind == LANTERN) * flicker * saturate(1.0 - 2.0 * fallen);
    return Pose(foot, size_m / spec.x, attitude, paints[(toy.seed >> 12u) % 5u], phase, 1.0 - fallen, fallen, flame);
}

fn is_lit(toy: Toy) -> bool {
    return toy.kind == LANTERN && toy.fallen < WHOLE / 2;
}

@compute @workgroup_size(64)
fn pose_toys(@builtin(global_invocation_id) id: vec3u) {
    let toy = toys[id.x];
    if toy.kind == 0u {
        return;
    }
    let pose = pose_of(toy);
    stage.poses[id.x] = pose;
    if !is_lit(toy) {
        return;
    }
    // Integers, so that every lantern agrees on the order.
    let focus = vec2i(stage.cue.focus.xz * 256.0);
    let own = (toy.at >> vec2(12u)) - focus;
    var rank = 0u;
    for (var slot = 0u; slot < MOST_TOYS; slot++) {
        let other = (toys[slot].at >> vec2(12u)) - focus;
        let is_nearer = dot(other, other) < dot(own, own) + i32(slot < id.x);
        rank += u32(is_nearer && is_lit(toys[slot]));
    }
    if rank < MOST_LAMPS {
        let flame = pose.foot + turned(pose.attitude, UP * FLAME_HEIGHT_M * pose.scale);
        stage.lamps[rank] = vec4(flame, 2.3 * pose.flame * pose.scale);
    }
}
