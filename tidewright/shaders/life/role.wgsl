// How each instance of the Living Shore is drawn. Needs `spot.wgsl` and `toys/draw.wgsl`.

struct Role {
    // From its spot.
    offset: vec3f,
    spot: u32,
    // A quaternion, before the ground tilts it. Every model faces +x.
    attitude: vec4f,
    paint: vec3f,
    scale: f32,
    // How far its top lags or leads, along its own x and z.
    lean: vec2f,
    // Its height as a multiple of that at rest. Its volume stays the same.
    stretch: f32,
    // Of its stride, in radians.
    phase: f32,
    // How open the eyes are, how they arch when shut, the smile, and how wide the mouth is.
    face: vec4f,
    // A glim's height, taper, squareness and frill.
    build: vec4f,
    // How far it follows the slope.
    tilt: f32,
    hop_m: f32,
    // How much it strides, or how high a glim holds its arms.
    vigour: f32,
    // Its own light at night.
    glow: f32,
    pattern: u32,
    eye_size: f32,
    rash: f32,
}

@group(1) @binding(0) var<storage, read> roles: array<Role>;
@group(1) @binding(1) var<storage, read> spots: array<Spot>;

fn clinging(spot: Spot) -> f32 {
    return 1.0 - smoothstep(0.62, 0.88, spot.up.y);
}

fn pose_of(role: Role) -> Pose {
    let spot = spots[role.spot];
    let up = normalize(mix(vec3(0.0, 1.0, 0.0), spot.up, role.tilt));
    let tilted = normalize(vec4(up.z, 0.0, -up.x, 1.0 + up.y));
    // Nothing hops on water or on a wall: it bobs, or it clings.
    let hop_m = role.hop_m * (1.0 - spot.afloat) * (1.0 - clinging(spot));
    let bob_m = 0.012 * spot.afloat * role.tilt * sin(3.1416 * stage.cue.time_s + f32(role.spot));
    let off_wall = 0.4 * role.scale * role.tilt * clinging(spot) * up * vec3(1.0, 0.0, 1.0);
    let foot = spot.foot + role.offset + off_wall + vec3(0.0, hop_m + bob_m, 0.0);
    return Pose(foot, role.scale * spot.shown, after(tilted, role.attitude), role.paint, role.phase, role.vigour, 0.0, role.glow);
}

fn squashed(point: vec3f, stretch: f32) -> vec3f {
    return point * vec3(inverseSqrt(stretch), stretch, inverseSqrt(stretch));
}
