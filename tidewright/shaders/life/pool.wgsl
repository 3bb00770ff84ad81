// What a glim does to the light on the ground round it: it darkens the sand that it sits on, tints
// its own shadow, and shines at night. The result multiplies the scene. Needs `role.wgsl`.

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
    @location(3) @interpolate(flat) sunlit: f32,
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
    let sunlit = ground_sunlight(pose.foot) * (1.0 - frame.night);
    return Pool(frame.clip_from_world * vec4(lifted, 1.0), (ground - pose.foot) / pose.scale, 1.0 - length(corner.point.xz), vec4(role.paint, glow), sunlit);
}

@fragment
fn shade_pool(pool: Pool) -> @location(0) vec4f {
    let tint = pool.paint.rgb / max(max(pool.paint.r, pool.paint.g), max(pool.paint.b, 0.05));
    let range = dot(pool.aside, pool.aside);
    let contact = mix(vec3(1.0), 0.15 + 0.4 * tint, smoothstep(2.0, 0.5, range));
    let light = frame.light_direction;
    let from_focus = pool.aside.xz + light.xz * min(0.95 / max(light.y, 0.05), 1.9);
    let caustic = 1.7 * pool.sunlit * exp(-3.5 * dot(from_focus, from_focus) - pool.aside.y * pool.aside.y);
    let shine = 16.0 * pool.paint.a * pool.inward / (1.0 + 0.25 * range);
    // Sand gives back little blue.
    let gain = tint * tint * vec3(0.8, 1.0, 1.3) * (caustic + shine) * smoothstep(0.0, 0.25, pool.inward);
    return vec4(contact + gain, 1.0);
}
