// What a glim does to the light on the ground round it: it darkens the sand that it sits on, tints
// its own shadow, and shines at night. The result is light to add, and the share of the scene that
// is kept. Needs `role.wgsl`.

// The patch's radius in the glim's own, for one that does not glow and for one that does.
const POOL_RADII = vec2(3.0, 7.0);

struct Pool {
    @builtin(position) clip: vec4f,
    // From the glim's foot, in its radii.
    @location(0) aside: vec3f,
    // 0 at the patch's edge.
    @location(1) inward: f32,
    // Its colour and its glow.
    @location(2) @interpolate(flat) paint: vec4f,
    @location(3) @interpolate(flat) sun: vec3f,
}

@vertex
fn place_pool(corner: Corner, @builtin(instance_index) instance: u32) -> Pool {
    let role = roles[instance];
    let pose = pose_of(role);
    let glow = role.glow * frame.night;
    let at = pose.foot.xz + corner.point.xz * pose.scale * mix(POOL_RADII.x, POOL_RADII.y, saturate(glow));
    let ground = vec3(at.x, ground_height_m(at), at.y);
    // Drawn nearer along the line of sight, so that it clears the ground's ripples and stays in place.
    let lifted = ground + normalize(frame.eye - ground) * 0.04 + vec3(0.0, 0.008, 0.0);
    let sun = ground_sunlight(pose.foot) * light_beam(pose.foot);
    return Pool(frame.clip_from_world * vec4(lifted, 1.0), (ground - pose.foot) / pose.scale, 1.0 - length(corner.point.xz), vec4(role.paint, glow), sun);
}

@fragment
fn shade_pool(pool: Pool) -> @location(0) vec4f {
    let tint = pool.paint.rgb / max(max(pool.paint.r, pool.paint.g), max(pool.paint.b, 0.05));
    let range = dot(pool.aside, pool.aside);
    let contact = 1.0 - smoothstep(0.5, 2.0, range);
    let light = frame.light_direction;
    let from_focus = pool.aside.xz + light.xz * min(0.95 / max(light.y, 0.05), 1.9);
    let caustic = exp(-3.0 * dot(from_focus, from_focus) - pool.aside.y * pool.aside.y);
    let shine = 0.8 * pool.paint.a * pool.inward / (1.0 + 0.3 * range);
    let added = pool.sun * (0.3 * caustic + 0.06 * contact) + shine;
    return vec4(tint * added * vec3(1.0, 0.85, 0.7) * smoothstep(0.0, 0.25, pool.inward), 1.0 - 0.65 * contact);
}
