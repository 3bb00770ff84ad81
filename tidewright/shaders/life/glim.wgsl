// Draws glims. The mesh is a unit ball with its arms and its crest, and all of it is bent into the
// species' body and then by its movement. Needs `role.wgsl` and `face.wgsl`.

// The ball is flattened this far under its middle.
const SEAT = 0.62;

// At rest, with its foot at the origin and a radius of about 1.
fn moulded(ball: vec3f, role: Role) -> vec3f {
    let build = role.build;
    let squares = vec2(dot(ball.xz, ball.xz), ball.y * ball.y);
    let point = ball * mix(1.0, length(ball) * inverseSqrt(length(squares)), build.z);
    let above = point.y + SEAT;
    let height = 0.5 * (above + sqrt(above * above + 0.03)) - 0.02;
    let share = min(height / (1.0 + SEAT), 1.0);
    let tip = 7.0 * max(build.y - 0.3, 0.0) * exp(-11.0 * squares.x) * share;
    let hem = (ball.y + SEAT) / 0.24;
    let scallops = cos(6.0 * atan2(ball.z, ball.x + 1e-6) + 0.7 * sin(role.phase));
    let width = 1.04 - build.y * share * share + build.w * exp(-hem * hem) * (0.3 + 0.1 * scallops);
    return vec3(point.x * width, build.x * height + tip, point.z * width);
}

fn wobbled(rest: vec3f, role: Role, stretch: f32) -> vec3f {
    let sway = role.lean * rest.y * (0.35 + 0.25 * rest.y);
    return squashed(rest, stretch) + vec3(sway.x, 0.0, sway.y);
}

// On a wall it spreads itself thin, and in water it stops bouncing.
fn stretch_of(role: Role) -> f32 {
    let spot = spots[role.spot];
    return mix(role.stretch, 1.0, 0.6 * spot.afloat) * mix(1.0, 0.82, clinging(spot));
}

fn ball_point(corner: Corner, role: Role) -> vec3f {
    return corner.point + corner.lever * role.vigour;
}

@vertex
fn place_glim_shadow(corner: Corner, @builtin(instance_index) instance: u32) -> @builtin(position) vec4f {
    let role = roles[instance];
    let pose = pose_of(role);
    let point = wobbled(moulded(ball_point(corner, role), role), role, stretch_of(role));
    return vec4(shadow_clip(pose.foot + turned(pose.attitude, point * pose.scale)), 1.0);
}

struct Glim {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    // From the middle of its face, in radii, before it moves.
    @location(2) rest: vec3f,
    // White paper in the sun, and under the sky and the lanterns.
    @location(3) sun: vec3f,
    @location(4) fill: vec3f,
    // Its colour, and 1 on the body, where the face and the pattern are.
    @location(5) @interpolate(flat) paint: vec4f,
    // The middle of the body, and its radius.
    @location(6) @interpolate(flat) heart: vec4f,
    @location(7) @interpolate(flat) face: vec4f,
    // Its pattern, the size of its eyes, its rash and its glow.
    @location(8) @interpolate(flat) traits: vec4f,
}

@vertex
fn place_glim(corner: Corner, @builtin(instance_index) instance: u32) -> Glim {
    let role = roles[instance];
    let pose = pose_of(role);
    let stretch = stretch_of(role);
    let ball = ball_point(corner, role);
    let rest = moulded(ball, role);
    let bent = wobbled(rest, role, stretch);
    let across = 0.02 * normalize(cross(corner.normal, vec3(0.53, 0.27, 0.8)) + 1e-5);
    let beside = wobbled(moulded(ball + across, role), role, stretch) - bent;
    let beyond = wobbled(moulded(ball + cross(corner.normal, across), role), role, stretch) - bent;
    let normal = turned(pose.attitude, normalize(cross(beside, beyond) + 1e-10));
    let point = pose.foot + turned(pose.attitude, bent * pose.scale);
    let middle = vec3(0.0, 0.8 * role.build.x, 0.0);
    let heart = pose.foot + turned(pose.attitude, wobbled(0.85 * middle, role, stretch) * pose.scale);

    // Light goes through jelly, so shadows are looked up beyond its sunny side.
    let through = 1.5 * pose.scale - dot(point - heart, frame.light_direction);
    let clear = point + frame.light_direction * (max(through, 0.0) + 0.02 + 0.003 * distance(point, frame.eye));
    let sun = light_beam(point) * ground_sunlight(point + 0.3 * pose.scale * normal) * toy_sunlight(clear);
    let sky = light_from_sky(normalize(normal + vec3(0.0, 1.2, 0.0)));
    let sand = 0.14 * light_beam(point) * vec3(1.0, 0.8, 0.55) * (0.25 + saturate(frame.light_direction.y));
    let lamps = 0.5 * lantern_light(point, normal) + 0.2 * lantern_light(point, -normal);
    let paint = vec4(corner.colour * mix(vec3(1.0), role.paint, corner.finish.y), corner.finish.z);
    let traits = vec4(f32(role.pattern), role.eye_size, role.rash, role.glow * (1.0 + corner.finish.w) + 0.3 * corner.finish.w);
    let clip = frame.clip_from_world * vec4(point, 1.0);
    return Glim(clip, point, normal, rest - middle, sun, 0.75 * sky + sand + lamps, paint, vec4(heart, pose.scale), role.face, traits);
}

@fragment
fn shade_glim(glim: Glim) -> @location(0) vec4f {
    let to_eye = normalize(frame.eye - glim.point);
    let to_light = frame.light_direction;
    let normal = normalize(glim.normal);
    let facing = saturate(dot(normal, to_eye));
    let rim = (1.0 - facing) * (1.0 - facing);
    let blur = frame.pixel_m * distance(frame.eye, glim.point) / glim.heart.w;
    let is_body = glim.paint.a;
    let coat = mix(glim.paint.rgb, patterned(glim.paint.rgb, glim.rest, glim.traits.xz, blur), is_body);
    let face = face_at(glim.rest, glim.face, glim.traits.y, blur) * is_body;

    // The longer light's way through it, the deeper its colour.
    let deep = coat * coat / max(max(coat.r, coat.g), max(coat.b, 0.05));
    let ray = refract(-to_eye, normal, 0.8);
    let miss = length(cross(glim.heart.xyz - glim.point, ray)) / glim.heart.w;
    let core = exp(-3.5 * miss * miss);
    let wrapped = 0.5 + 0.5 * dot(normal, to_light);
    let light = glim.fill + 0.7 * glim.sun;
    // Little is scattered at its skin. Near its edge the light is trapped, which draws a dark line.
    let trapped = (1.0 - smoothstep(0.3, 0.62, facing)) * smoothstep(0.05, 0.28, facing);
    var colour = mix(coat, deep, 0.8) * (0.55 * glim.fill + glim.sun * (0.1 + 0.26 * wrapped)) * (1.0 - 0.4 * trapped);
    // Like a lens, it gathers the light on its far side, and its edge shines against the sun.
    let aside = normalize(to_light - to_eye * dot(to_light, to_eye) + vec3(0.0, 0.9, 0.0));
    let gathered = smoothstep(-0.35, 0.6, -dot(normal, aside)) * smoothstep(0.2, 0.65, facing);
    let behind = saturate(0.35 - 0.65 * dot(to_eye, to_light));
    let beads = bubbles(glim.rest + 0.35 * ray, blur) * facing * is_body;
    let inner = mix(coat, sqrt(coat), 0.25 + 0.45 * max(core, gathered));
    colour += inner * light * (0.85 * gathered * gathered + behind * (0.15 + 0.7 * rim * rim) + 0.2 * core + 0.3 * beads + 0.25 * (1.0 - is_body));
    let glow = glim.traits.w * mix(0.15, 1.0, frame.night);
    colour += glow * (deep * (0.45 + 0.5 * rim) + inner * (0.9 * core + beads));

    let lit = glim.fill + 0.6 * glim.sun * wrapped + 0.8 * glow;
    colour = colour * (1.0 - face.a) + face.rgb * lit;
    // The sun, and a soft patch of sky that keeps it looking wet in the shade.
    let mirrored = reflect(-to_eye, normal);
    // Higher than the sun is, to keep it off the face.
    let raised = normalize(to_light + vec3(0.0, 0.6, 0.0));
    let spread = 0.012 + 0.3 * blur;
    let spark = smoothstep(1.0 - 2.5 * spread, 1.0 - 0.6 * spread, dot(mirrored, raised)) * 0.03 / spread;
    let window = smoothstep(0.84, 0.92, dot(mirrored, normalize(vec3(0.0, 1.0, 0.0) + 0.35 * to_light)));
    colour += (glim.sun * spark + (0.3 * glim.fill + 0.1 * glim.sun) * window) * (1.0 - 0.8 * face.a);
    colour = mix(colour, sky_reflection(sand_mirrored(normal, to_eye), 0.15), 0.03 + 0.45 * rim * rim);

    let shines = glow > 0.5 && core > 0.4 && face.a < 0.3;
    return vec4(colour, facts_of_thing(select(KIND_TOY, KIND_FLAME, shines), coat * (1.0 - face.a) + face.rgb));
}
