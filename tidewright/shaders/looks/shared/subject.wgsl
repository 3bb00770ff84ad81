// Works out what a pixel shows, from the scene's depth, its facts and the baked ground, and hands it
// to the look's `paint`. `source` is the lit scene.

struct Subject {
    // One of `facts.wgsl`'s kinds.
    kind: u32,
    pixel: vec2i,
    // From the eye, of unit length.
    direction: vec3f,
    distance_m: f32,
    point: vec3f,
    // For water, this is its depth.
    above_ground_m: f32,
    // Without grain or ripples.
    normal: vec3f,
    // How the point moves for a step of one paper unit across the picture, and down it.
    across: vec3f,
    down: vec3f,
    // The length of such a step on a surface that faces the eye.
    unit_m: f32,
    // As Salt & Light would have it.
    lit: vec3f,
    // Of stones, grass and toys.
    albedo: vec3f,
    // The share of the sun or the moon that shadows leave.
    sunlit: f32,
    // The share of the sky that it sees.
    open: f32,
    // White paper by the light of lanterns.
    lamp: f32,
    // Of the ground.
    moisture: f32,
    // Of water: its foam when smooth and as lace, and its height over the mean level.
    foam: f32,
    lace: f32,
    crest_m: f32,
    // Grains, dust and spray in front of it, premultiplied.
    air: vec4f,
    // 0 by day and 1 by night; and 1 while the sun is near the horizon.
    night: f32,
    dusk: f32,
}

// Stands for the distance of the sky.
const SKY_DISTANCE_M = 1e5;

fn point_at(pixel: vec2f, depth: f32) -> vec3f {
    let device = (pixel / source_size() - 0.5) * vec2(2.0, -2.0);
    let point = frame.world_from_clip * vec4(device, max(depth, 1e-6), 1.0);
    return point.xyz / point.w;
}

fn kind_at(pixel: vec2i) -> u32 {
    return select(facts_unpacked(textureLoad(source, on_screen(pixel), 0).a).x, KIND_SKY, depth_at(pixel) == 0.0);
}

// From whichever neighbours lie on the same surface.
fn normal_from_depth(pixel: vec2i, depth: f32, point: vec3f) -> vec3f {
    let before = depth - vec2(depth_at(pixel - vec2(1, 0)), depth_at(pixel - vec2(0, 1)));
    let after = vec2(depth_at(pixel + vec2(1, 0)), depth_at(pixel + vec2(0, 1))) - depth;
    let slope = select(after, before, abs(before) < abs(after));
    let centre = vec2f(pixel) + 0.5;
    let across = point_at(centre + vec2(1.0, 0.0), depth + slope.x) - point;
    let down = point_at(centre + vec2(0.0, 1.0), depth + slope.y) - point;
    return normalize(cross(normalize(down), normalize(across)) + vec3(0.0, 1e-6, 0.0));
}

fn subject_at(pixel: vec2i) -> Subject {
    let scene = textureLoad(source, pixel, 0);
    let facts = facts_unpacked(scene.a);
    let depth = depth_at(pixel);
    let centre = vec2f(pixel) + 0.5;
    var it: Subject;
    it.kind = select(facts.x, KIND_SKY, depth == 0.0);
    it.pixel = pixel;
    it.point = point_at(centre, depth);
    it.distance_m = min(distance(it.point, frame.eye), SKY_DISTANCE_M);
    it.direction = normalize(it.point - frame.eye);
    it.unit_m = frame.pixel_m * paper_unit() * it.distance_m;
    it.normal = -it.direction;
    it.lit = scene.rgb;
    it.air = textureLoad(air_layer, pixel, 0);
    it.night = frame.night;
    it.dusk = (1.0 - smoothstep(0.03, 0.3, frame.sun_direction.y)) * (1.0 - frame.night);
    it.open = 1.0;
    if it.kind == KIND_SKY {
        return it;
    }

    var told = facts_pair(facts.y);
    it.above_ground_m = max(it.point.y - ground_height_m(it.point.xz), 0.0);
    let ground = sand_spot(it.point, true);
    it.normal = ground.normal;
    // A film that trickles down a bank would be painted as specks.
    if it.kind == KIND_WATER && it.above_ground_m < 0.012 && it.normal.y < 0.975 {
        it.kind = KIND_SAND;
        told = vec2(ground.sunlit, 1.0);
    }
    if it.kind <= KIND_TURF {
        it.sunlit = told.x * toy_sunlight(it.point);
        it.moisture = told.y;
        it.open = ground.open;
    } else {
        it.normal = normal_from_depth(pixel, depth, it.point);
        if it.kind == KIND_WATER {
            // A thin sheet lies on the ground, whose facets would show.
            it.normal = normalize(mix(vec3(0.0, 1.0, 0.0), it.normal, smoothstep(0.02, 0.15, it.above_ground_m) / (1.0 + it.distance_m / 300.0)));
            it.foam = told.x;
            it.lace = told.y;
            it.crest_m = it.point.y - frame.sea_level_m;
        } else {
            it.albedo = facts_albedo(facts.y);
            it.normal = select(it.normal, vec3(0.0, 1.0, 0.0), it.kind == KIND_GRASS);
        }
        // Looked up clear of the surface, so that it does not shade itself.
        let clearance_m = select(0.015 + 0.003 * it.distance_m, sand_spacing_m(it.point.xz).x, it.kind == KIND_STONE);
        let clear = it.point + (it.normal + frame.light_direction) * clearance_m * f32(it.kind != KIND_WATER);
        it.sunlit = ground_sunlight(clear) * toy_sunlight(clear);
    }
    walls_stop_lanterns = true;
    it.lamp = lantern_light(it.point, it.normal).r;

    let level_across = point_at(centre + vec2(paper_unit(), 0.0), depth) - it.point;
    let level_down = point_at(centre + vec2(0.0, paper_unit()), depth) - it.point;
    let slide = it.direction / min(dot(it.direction, it.normal), -0.004);
    it.across = level_across - slide * dot(level_across, it.normal);
    it.down = level_down - slide * dot(level_down, it.normal);
    return it;
}

@compute @workgroup_size(8, 8)
fn repaint(@builtin(global_invocation_id) id: vec3u) {
    let it = subject_at(on_screen(vec2i(id.xy)));
    // To the anti-aliasing, grains are as restless as water.
    let kind = select(it.kind % KIND_SKY, KIND_WATER, it.air.a > 0.05);
    textureStore(output, id.xy, vec4(paint(it), facts_packed(kind, 0u)));
}
