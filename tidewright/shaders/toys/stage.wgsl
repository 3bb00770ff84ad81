// What is needed to draw toys and creatures, and the light that they give and take. The including
// shader binds `stage`.

const CRABS = 11u;
const GULLS = 7u;
const FIRST_CRAB = 320u;
const POURER = FIRST_CRAB + CRABS + GULLS;
const MOST_LAMPS = 8u;

// What the CPU says each frame.
struct Cue {
    // The shadow map's axes, the last toward the light, and the point at its middle.
    across: vec3f,
    // Half of the map is spent within this distance of that point.
    focus_m: f32,
    up: vec3f,
    // 0 when there is nothing to cast a shadow.
    shadow_texel: f32,
    to_light: vec3f,
    time_s: f32,
    focus: vec3f,
    // How far the wind has blown.
    wind_run_m: f32,
    wind: vec2f,
    // The way that the camera faces, as x and z.
    heading: vec2f,
    // Where sand is poured from: x, the height above the ground, z, and the stream's radius.
    lip: vec4f,
    cell_m: f32,
    // From 0 when the pail is put away to 1 when it is tipped.
    tipped: f32,
}

struct Pose {
    foot: vec3f,
    scale: f32,
    // A quaternion.
    attitude: vec4f,
    paint: vec3f,
    // Where it is in its stride, its wingbeat or its flutter, in radians.
    phase: f32,
    // How much it strides, beats or flutters.
    vigour: f32,
    // How far it has changed to its other shape: folded or tumbled.
    change: f32,
    flame: f32,
}

struct Stage {
    cue: Cue,
    // The lanterns nearest the focus: each flame's place and strength. The unused ones are last.
    lamps: array<vec4f, MOST_LAMPS>,
    poses: array<Pose, POURER + 1u>,
}

// A point in the shadow map's clip space. The map reaches everywhere, ever more coarsely.
fn shadow_clip(point: vec3f) -> vec3f {
    let offset = point - stage.cue.focus;
    let aside = vec2(dot(offset, stage.cue.across), dot(offset, stage.cue.up));
    return vec3(aside / (abs(aside) + stage.cue.focus_m), 0.5 + dot(offset, stage.cue.to_light) / 256.0);
}

fn about(axis: vec3f, angle: f32) -> vec4f {
    return vec4(axis * sin(0.5 * angle), cos(0.5 * angle));
}

fn after(second: vec4f, first: vec4f) -> vec4f {
    let axis = second.w * first.xyz + first.w * second.xyz + cross(second.xyz, first.xyz);
    return vec4(axis, second.w * first.w - dot(second.xyz, first.xyz));
}

fn turned(attitude: vec4f, vector: vec3f) -> vec3f {
    return vector + 2.0 * cross(attitude.xyz, cross(attitude.xyz, vector) + attitude.w * vector);
}
