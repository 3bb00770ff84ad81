// What an artist reads in a subject: its tone, its edges, its surf, and what flies in front of it.

// How much a quantity with this gradient changes in one paper unit.
fn per_unit(it: Subject, gradient: vec3f) -> f32 {
    return max(length(vec2(dot(gradient, it.across), dot(gradient, it.down))), 1e-7);
}

// 1 if the light is on the right of the view, and -1 if it is on the left.
fn light_side() -> f32 {
    let right = normalize(vec2(frame.clip_from_world[0].x, frame.clip_from_world[2].x));
    return clamp(8.0 * dot(frame.light_direction.xz, right), -1.0, 1.0);
}

// How light to paint it: below 0.3 in shade, and near 1 on level ground in the open however low the
// sun, so that a look's tones mean the same all day.
fn tone(it: Subject) -> f32 {
    let light = frame.light_direction;
    let daylight = it.sunlit * saturate(dot(it.normal, light) / max(light.y, 0.12)) * smoothstep(-0.06, 0.02, light.y);
    // Walls are modelled from one side, as an illustrator does, where the sun would leave them flat.
    let side = normalize(vec2(-it.direction.z, it.direction.x) + 1e-6);
    let turned = dot(it.normal.xz, side) * light_side();
    let shaded = 0.2 * it.open + 0.05 * it.normal.y + 0.09 * turned;
    let lit = 0.62 + 0.22 * it.open + 0.16 * it.normal.y + 0.36 * turned;
    // Toys keep more of their colour, and blades of grass are dark at the root.
    let blade = select(1.0, saturate(2.6 * it.albedo.g - 0.25), it.kind == KIND_GRASS);
    return saturate(mix(shaded, lit, daylight) * blade + 0.2 * f32(it.kind == KIND_TOY));
}

// Foam with a lobed edge, for looks that cut it out at about 0.5.
fn surf(it: Subject) -> f32 {
    let lobes = noise(it.point.xz * vec2(1.5, 2.4) + 0.4 * sin(frame.time_s * 0.1 * POST_TURN + it.point.zx)).x;
    return 1.25 * it.foam + (0.5 * lobes - 0.25) * smoothstep(0.0, 0.2, it.foam);
}

// From 0 at the water's edge to 1 far out, swaying with the swell: what a look's bands of sea follow.
fn offing(it: Subject) -> f32 {
    let depth = 1.0 - exp(-sqrt(it.above_ground_m) / 1.6);
    return 0.8 * depth + 0.2 * smoothstep(2.5, 5.5, log(1.0 + length(it.point.xz)));
}

// 1 on level sand that the sea has soaked, a little on sand that is damp enough to build with.
fn wetness(it: Subject) -> f32 {
    return (0.28 * past(0.3, it.moisture) + 0.72 * past(0.8, it.moisture)) * past(0.9, it.normal.y);
}

// Whether it is rock, and not a pale shell.
fn is_rock(it: Subject) -> bool {
    return it.kind == KIND_CLIFF || (it.kind == KIND_STONE && it.albedo.r < 0.55);
}

fn is_green(it: Subject) -> bool {
    return it.kind == KIND_TURF || it.kind == KIND_GRASS;
}

// How much of the land's colour the distance takes.
fn remoteness(it: Subject) -> f32 {
    return 1.0 - exp(-max(it.distance_m - 50.0, 0.0) / 500.0);
}

// 1 within `width` paper units of a silhouette or a sharp fold. A fine one also goes right round a toy.
fn outline(it: Subject, width: f32) -> f32 {
    let reach = max(width * paper_unit(), 1.0);
    let depth = depth_at(it.pixel);
    let is_broad = width > 2.0;
    var bend = 0.0;
    var nearest = depth;
    var is_all_water = it.kind == KIND_WATER;
    var meets_toy = false;
    for (var turn = 0.0; turn < 4.0; turn += 1.0) {
        let step = vec2i(round(reach * vec2(cos(0.7854 * turn), sin(0.7854 * turn))));
        let pair = vec2(depth_at(it.pixel + step), depth_at(it.pixel - step));
        let kinds = vec2(kind_at(it.pixel + step), kind_at(it.pixel - step));
        // A broad line would stand clear of a pole, and draw it thrice. Grass would be all line.
        let is_slender = any(kinds == vec2(KIND_GRASS)) || (is_broad && any(kinds == vec2(KIND_TOY)));
        // Depth is linear across a plane, so this is 0 on one at any slant.
        bend = max(bend, abs(pair.x + pair.y - 2.0 * depth) * f32(!is_slender));
        nearest = max(nearest, max(pair.x, pair.y));
        is_all_water &= all(kinds == vec2(KIND_WATER));
        meets_toy |= any(kinds == vec2(KIND_TOY)) && it.kind != KIND_TOY && !is_broad;
    }
    let slant = bend / (max(nearest, 1e-9) * frame.pixel_m * reach);
    // Waves have none, nor has the horizon.
    let is_drawn = it.kind != KIND_GRASS && !is_all_water && (it.kind != KIND_SKY || nearest > 2e-4);
    return max(smoothstep(6.0, 11.0, slant), f32(meets_toy)) * f32(is_drawn) * min(width * paper_unit(), 1.0);
}

// 1 on water within `width` paper units of its edge. A tower that only stands before it makes none.
fn waterline(it: Subject, width: f32) -> f32 {
    let reach = max(round(width * paper_unit()), 1.0);
    var found = false;
    for (var turn = 0.0; turn < 4.0; turn += 1.0) {
        let pixel = it.pixel + vec2i(round(rotated(vec2(reach, 0.0), 1.5708 * turn)));
        found |= kind_at(pixel) <= KIND_STONE && depth_at(pixel) < 1.04 * depth_at(it.pixel);
    }
    return f32(found);
}

// Lantern light from 0 to 1, on a scale that spreads a look's bands evenly across its pool.
fn lamplight(it: Subject) -> f32 {
    return saturate(sqrt(it.lamp) * (0.62 + 0.4 * it.open) - 0.13);
}

// For looks that keep the scene's light.
fn lit_with_air(it: Subject, light: vec3f) -> vec3f {
    return light * (1.0 - it.air.a) + it.air.rgb;
}

// For looks with colours of their own: what is in the air is drawn as `sand`, its `shade`, or `spray`.
fn inked_with_air(it: Subject, colour: vec3f, sand: vec3f, shade: vec3f, spray: vec3f) -> vec3f {
    let albedo = it.air.rgb / (max(it.air.a, 1e-3) * (0.7 * sky_light_colour() + light_from_sky(vec3(0.0, 1.0, 0.0)) + 1e-6));
    let grains = mix(shade, sand, smoothstep(0.12, 0.42, albedo.r));
    return mix(colour, mix(grains, spray, smoothstep(0.62, 0.85, albedo.b / (albedo.r + 1e-6)) * smoothstep(0.3, 0.5, albedo.b)), smoothstep(0.08, 0.7, it.air.a));
}
