// Boulders, marram grass, pebbles and weed: the scenery that a heightfield cannot show.

struct Prop {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) haze: vec4f,
    @location(3) above_sand_m: f32,
}

@vertex
fn place_boulder(@location(0) point: vec3f, @location(1) normal: vec3f, @location(2) above_sand_m: f32) -> Prop {
    return Prop(frame.clip_from_world * vec4(point, 1.0), point, normal, light_haze(point), above_sand_m);
}

@fragment
fn shade_boulder(prop: Prop) -> @location(0) vec4f {
    let point = prop.point;
    let normal = normalize(prop.normal);
    let at = sand_footprint(point, normal);
    let material = sea_worn(sand_stone(at, 7.0), at, 7.0);
    let open = mix(0.55, 1.0, smoothstep(0.0, 0.9, prop.above_sand_m));
    // Looked up a little way out, clear of the shadow of the rock's own gridded core.
    let sunlit = ground_sunlight(point + (normal + frame.light_direction) * sand_spacing_m(point.xz).x);
    return vec4(shade(point, material, sunlit, open) * prop.haze.a + prop.haze.rgb, facts_of_thing(KIND_STONE, material.albedo));
}

// For things so small that they are lit at their vertices.
struct Flat {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec3f,
    @location(1) @interpolate(flat) facts: f32,
}

fn scatter(seed: f32) -> vec3f {
    return fract(sin(seed * vec3(12.9898, 78.233, 37.719)) * 43758.547);
}

// A tuft is its root and height. Each blade is five vertices, in pairs up to a tip; see `props.rs`.
@vertex
fn place_blade(@builtin(vertex_index) vertex: u32, @location(0) tuft: vec4f) -> Flat {
    let root = frame.clip_from_world * vec4(tuft.xyz, 1.0);
    let chance = scatter(f32(vertex / 5u) + 40.0 * fract(tuft.x));
    let along = 0.5 * f32(vertex % 5u / 2u);
    let outward = vec3(cos(6.283 * chance.x), 0.0, sin(6.283 * chance.x));
    let gust = sin(frame.time_s * 1.5708 + 0.35 * tuft.x + 0.5 * tuft.z + chance.y);
    let lean = outward * (0.2 + 1.2 * chance.y) + vec3(0.1, 0.0, -0.25) * (1.0 + 0.5 * gust);
    let arc = vec3(0.0, along * (1.2 - 0.45 * along * chance.y), 0.0) + lean * along * along;
    var point = tuft.xyz + outward * 0.22 * chance.z + arc * tuft.w * (0.55 + 0.45 * chance.z);
    // Never thinner than about a pixel, or far grass would glitter.
    let half_width = max(0.008, 0.5 * frame.pixel_m * root.w) * (1.0 - along * along);
    let sideways = normalize(cross(vec3(0.0, 1.0, 0.0), frame.eye - point));
    point += sideways * half_width * (2.0 * f32(vertex % 5u % 2u) - 1.0);

    let albedo = mix(vec3(0.1, 0.15, 0.07), vec3(0.42, 0.37, 0.18), saturate(0.45 * along + 0.8 * fract(7.0 * chance.z) - 0.35));
    // Blades let light through, so none turns wholly from the sun.
    let material = sand_matte(albedo, normalize(0.3 * outward + 0.5 * frame.light_direction + vec3(0.0, 1.0, 0.0)));
    let colour = shade_by(vec3(0.0), point, material, ground_sunlight(point) * (0.25 + 0.75 * along), 0.6 + 0.4 * along);
    return Flat(frame.clip_from_world * vec4(point, 1.0), hazed(colour, point), facts_of_thing(KIND_GRASS, albedo));
}

// A pebble is its place and size, and a shell is one with a size below zero. Vertex 0 is the top,
// 1 to 16 are the shoulder and the foot, and the rest are its shadow; see `props.rs`.
@vertex
fn place_pebble(@builtin(vertex_index) vertex: u32, @location(0) pebble: vec4f) -> Flat {
    let clip = frame.clip_from_world * vec4(pebble.xyz, 1.0);
    let shape = sand_shape(pebble.xz);
    // It sinks away where the sand is worked, and before it is small enough to twinkle.
    let size_m = abs(pebble.w) * (1.0 - shape.worked) * smoothstep(0.5, 1.1, abs(pebble.w) / (frame.pixel_m * clip.w));
    let chance = scatter(40.0 * fract(pebble.x));
    let angle = 0.7854 * f32((vertex + 7u) % 8u);
    let heading = vec2(cos(6.283 * chance.x), sin(6.283 * chance.x));
    let outward = heading * cos(angle) + vec2(-heading.y, heading.x) * sin(angle) * (0.55 + 0.35 * chance.y);
    let ring = (vertex + 7u) / 8u;
    // How far out and how high each ring is.
    var profile = array(vec2(0.0, 0.55), vec2(0.68, 0.4), vec2(1.0, 0.0), vec2(1.1, 0.0), vec2(0.0, 0.0));
    let here = profile[ring];
    var offset = outward * here.x * size_m;

    let is_shell = pebble.w < 0.0;
    var albedo = select(
        mix(vec3(0.15, 0.14, 0.14), vec3(0.5, 0.4, 0.31), chance.z),
        mix(vec3(0.93, 0.89, 0.8), vec3(0.86, 0.58, 0.45), chance.z * chance.z) * (1.0 - 0.14 * f32(vertex % 2u)),
        is_shell,
    );
    var normal = normalize(vec3(outward.x * here.x, 0.15 + 1.5 * here.y, outward.y * here.x));
    var sunlit = ground_sunlight(vec3(pebble.x, shape.height_m, pebble.z));
    var facts = facts_of_thing(KIND_STONE, albedo);
    if ring >= 3u {
        facts = facts_of_ground(KIND_SAND, 0.0, 0.0);
        let away = -frame.light_direction.xz / max(frame.light_direction.y, 0.25);
        offset += away * 0.5 * size_m * saturate(0.5 + dot(outward, normalize(away + 1e-6)));
        albedo = SAND_DAMP;
        normal = vec3(0.0, 1.0, 0.0);
        sunlit *= 0.35 * f32(ring == 3u);
    }
    let point = vec3(pebble.x + offset.x, shape.height_m + dot(shape.slope, offset) + 0.008 + here.y * size_m, pebble.z + offset.y);
    return Flat(frame.clip_from_world * vec4(point, 1.0), shade(point, sand_matte(albedo, normal), sunlit, 0.9), facts);
}

// A tangle of wrack is its place and size. Each frond is nine vertices, as a blade is five.
@vertex
fn place_weed(@builtin(vertex_index) vertex: u32, @location(0) tangle: vec4f) -> Flat {
    let chance = scatter(f32(vertex / 9u) + 40.0 * fract(tangle.x));
    let along = 0.25 * f32(vertex % 9u / 2u);
    // The swash combs the fronds along the shore, and curls them.
    let heading = 3.1416 * step(0.5, chance.x) + 1.6 * (chance.y - 0.5) + 1.1 * sin(5.0 * along + 9.0 * chance.z);
    let way = vec2(cos(heading), sin(heading));
    let half_width = (0.06 + 0.1 * chance.z) * (1.0 - along * along) * (1.0 + 0.6 * sin(17.0 * along + 9.0 * chance.x));
    let side = 2.0 * f32(vertex % 9u % 2u) - 1.0;
    let offset = (0.6 * chance.yz - 0.3 + way * along * (0.35 + 0.4 * chance.y) + vec2(-way.y, way.x) * half_width * side) * tangle.w;
    let shape = sand_shape(tangle.xz);
    let kept = offset * (1.0 - shape.worked);
    let lift_m = 0.006 + 0.07 * tangle.w * abs(sin(7.0 * along + side + 9.0 * chance.y)) * (1.0 - shape.worked);
    let point = vec3(tangle.x + kept.x, shape.height_m + dot(shape.slope, kept) + lift_m, tangle.z + kept.y);
    let albedo = mix(vec3(0.06, 0.045, 0.025), vec3(0.27, 0.16, 0.05), chance.z * chance.z + 0.15 * side * along);
    let colour = shade(point, sand_matte(albedo, vec3(0.0, 1.0, 0.0)), ground_sunlight(point), 0.9);
    return Flat(frame.clip_from_world * vec4(point, 1.0), colour, facts_of_thing(KIND_GRASS, albedo));
}

@fragment
fn shade_flat(lit: Flat) -> @location(0) vec4f {
    return vec4(lit.colour, lit.facts);
}
