// What a glim does to the light on the ground round it: it darkens the sand that it sits on, tints
// its own shadow, and shines at night. The result is light to add, and the share of the scene that
// is kept. Needs `role.wgsl`.

@group(2) @binding(0) var ground_depth: texture_2d<f32>;

// How far that reaches in the glim's radii, for one that does not glow and for one that does.
const POOL_RADII = vec2(2.8, 7.0);

struct Pool {
    @builtin(position) clip: vec4f,
    // The glim's foot and its radius.
    @location(0) @interpolate(flat) foot: vec4f,
    // Its colour and its glow.
    @location(1) @interpolate(flat) paint: vec4f,
    // White paper in the sun there, and the pool's reach.
    @location(2) @interpolate(flat) sun: vec4f,
}

// A disc that faces the eye, and covers all that is within reach.
@vertex
fn place_pool(corner: Corner, @builtin(instance_index) instance: u32) -> Pool {
    let role = roles[instance];
    let pose = pose_of(role);
    let glow = role.glow * frame.night;
    let reach = mix(POOL_RADII.x, POOL_RADII.y, saturate(glow));
    let to_eye = normalize(frame.eye - pose.foot);
    let across = normalize(cross(to_eye, vec3(1e-4, 1.0, 0.0)));
    let point = pose.foot + 1.1 * reach * pose.scale * (across * corner.point.x + cross(to_eye, across) * corner.point.z);
    let sun = ground_sunlight(pose.foot) * light_beam(pose.foot);
    return Pool(frame.clip_from_world * vec4(point, 1.0), vec4(pose.foot, pose.scale), vec4(role.paint, glow), vec4(sun, reach));
}

@fragment
fn shade_pool(pool: Pool) -> @location(0) vec4f {
    let device = (2.0 * pool.clip.xy / vec2f(textureDimensions(ground_depth)) - 1.0) * vec2(1.0, -1.0);
    let ground = frame.world_from_clip * vec4(device, max(textureLoad(ground_depth, vec2u(pool.clip.xy), 0).x, 1e-7), 1.0);
    let point = ground.xyz / ground.w;
    let aside = (point - pool.foot.xyz) / pool.foot.w;
    let range = dot(aside, aside);
    let inward = saturate(1.0 - sqrt(range) / pool.sun.w);

    let contact = 1.0 - smoothstep(0.5, 2.0, range);
    let light = frame.light_direction;
    let from_focus = aside + vec3(light.x, 0.0, light.z) * min(0.95 / max(light.y, 0.05), 1.7);
    let caustic = exp(-3.0 * dot(from_focus, from_focus));
    let facing = saturate(0.45 + dot(ground_normal(point.xz), normalize(vec3(0.0, 1.5, 0.0) - aside)));
    let shine = 0.75 * pool.paint.a * facing * inward / (1.0 + 0.3 * range);
    let tint = pool.paint.rgb / max(max(pool.paint.r, pool.paint.g), max(pool.paint.b, 0.05));
    let added = pool.sun.rgb * (0.3 * caustic + 0.06 * contact) * smoothstep(0.0, 0.25, inward) + shine;
    return vec4(tint * added * vec3(1.0, 0.85, 0.7), 1.0 - 0.65 * contact);
}
