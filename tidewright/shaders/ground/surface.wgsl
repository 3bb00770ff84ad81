// Shades the ground from its depth. Walls take triangles of a few pixels, which a fragment shader
// would shade several times over; here each pixel is shaded once.

@group(2) @binding(0) var ground_depth: texture_2d<f32>;
@group(2) @binding(1) var colour_out: texture_storage_2d<rgba16float, write>;

// Draws broad patterns out along the shore, as the tides do.
const ALONG_THE_SHORE = mat2x3(0.55, 0.0, 0.1, -0.1, 0.0, 1.0);

// Moisture, packing and depth of sand. Beyond the simulated square they continue the shore's.
fn skin_at(point: vec3f, drift: f32) -> vec3f {
    let simulated = smoothstep(0.0, 4.0, chart_inset_m(point.xz));
    var skin = vec3(0.0, 0.0, 2.0);
    if simulated < 1.0 {
        skin.x = ground_shore_moisture(point.y + 0.03 * drift);
    }
    if simulated > 0.0 {
        let uv = 0.5 + 0.5 * point.xz / chart_centre_half_m();
        skin = mix(skin, textureSampleLevel(ground_skin, ground_clamped, uv, 0.0).xyz, simulated);
    }
    return skin;
}

fn blend(under: Material, over: Material, share: f32) -> Material {
    let normal = normalize(mix(under.normal, over.normal, share));
    return Material(mix(under.albedo, over.albedo, share), normal, mix(under.gloss, over.gloss, share));
}

// Cliffs and turf, which only the scenery has.
fn landscape(at: Footprint, beach: Material, grass: f32, drift: vec2f, kind: ptr<function, u32>) -> Material {
    let normal = at.normal;
    var material = beach;
    let far = smoothstep(70.0, 130.0, length(at.point.xz));
    let cliff = far * (1.0 - smoothstep(0.74, 0.9, normal.y + 0.06 * drift.x));
    if grass > 0.0 {
        let tufts = detail_on(FROM_ABOVE, STONE, at, mix(9.0, 90.0, step(0.5, far)));
        let turf = mix(vec3(0.15, 0.21, 0.06), vec3(0.36, 0.35, 0.13), saturate(0.5 + 0.8 * tufts.extra));
        let cover = smoothstep(0.3, 0.9, grass + 0.6 * tufts.tone) * mix(0.6, 1.0, far);
        material = blend(material, Material(turf * (1.0 + 0.5 * tufts.tone), normal, 0.0), cover);
        *kind = select(*kind, KIND_TURF, cover > 0.45);
    }
    if cliff > 0.0 {
        material = blend(material, stone(at, 70.0), cliff);
        *kind = select(*kind, KIND_CLIFF, cliff > 0.5);
    }
    return material;
}

// The high-water line, dashed along the shore and of one width on screen.
fn high_water_line(at: Footprint) -> f32 {
    let point = at.point;
    let rise_per_pixel_m = length(at.normal.xz) * at.pixel_m * 0.5 + abs(at.long_side.y);
    let line = saturate(1.4 - abs(point.y - frame.high_water_m) / max(rise_per_pixel_m, 1e-6));
    if line == 0.0 {
        return 0.0;
    }
    return 0.8 * line * smoothstep(0.9, 0.98, at.normal.y) * smoothstep(-0.3, 0.1, sin(9.0 * point.x)) * smoothstep(0.0, 4.0, chart_inset_m(point.xz));
}

// Its alpha is the pixel's facts.
fn surface_colour(point: vec3f) -> vec4f {
    let uv = chart_uv(point.xz);
    let shape = textureSampleLevel(ground_shape, ground_clamped, uv, 0.0);
    let light = textureSampleLevel(ground_light, ground_clamped, uv, 0.0);
    // Along a ridge the baked slope can face away from the eye, which would draw a dark line.
    let baked = normalize(vec3(-shape.x, 1.0, -shape.y));
    let to_eye = normalize(frame.eye - point);
    let normal = normalize(baked + to_eye * max(0.02 - dot(baked, to_eye), 0.0) * 2.0);
    let worked = saturate(shape.w);

    var material = Material(SOAKED_SAND, normal, 0.0);
    var kind = KIND_SAND;
    var moisture = 1.0;
    // The sea hides the detail of what lies far under it.
    if point.y > frame.sea_level_m - 2.0 {
        let at = footprint(point, normal);
        let broad = detail_on(ALONG_THE_SHORE, STONE, at, 47.0);
        let drift = vec2(broad.tone, broad.extra);
        let skin = skin_at(point, drift.x);
        moisture = skin.x;
        material = sand(at, Sand(skin.x, skin.y, worked, drift));
        // Edges dry first and catch the light.
        material.albedo *= 1.0 + 0.5 * clamp(light.w, -0.25, 0.3) * worked;
        let bare = 1.0 - smoothstep(0.0, 0.05, skin.z);
        if bare > 0.0 {
            var hardpack = stone(at, 4.0);
            hardpack.albedo *= 1.0 - 0.45 * skin.x;
            material = blend(material, hardpack, bare);
            kind = select(kind, KIND_CLIFF, bare > 0.5);
        }
        if chart_inset_m(point.xz) < 0.0 {
            material = landscape(at, material, saturate(-shape.w), drift, &kind);
        }
        material.albedo = mix(material.albedo, vec3(0.05, 0.3, 0.42), high_water_line(at) * (1.0 - worked));
    }
    // Under water there is no film of water to shine.
    material.gloss *= smoothstep(-0.12, -0.02, point.y - frame.sea_level_m);

    // A texel of a wall is a tall strip, so there the shadow's height places its edge better.
    let on_wall = smoothstep(-0.22, -0.02, shape.z - light.y);
    let sunlit = mix(on_wall, light.x, smoothstep(0.3, 0.6, normal.y));
    return vec4(hazed(shade(point, material, sunlit, light.z), point), facts_of_ground(kind, sunlit, moisture));
}

@compute @workgroup_size(8, 8)
fn shade_surface(@builtin(global_invocation_id) id: vec3u) {
    let size = textureDimensions(ground_depth);
    let depth = textureLoad(ground_depth, min(id.xy, size - 1u), 0).x;
    if depth == 0.0 || any(id.xy >= size) {
        return;
    }
    let device = (2.0 * (vec2f(id.xy) + 0.5) / vec2f(size) - 1.0) * vec2(1.0, -1.0);
    let point = frame.world_from_clip * vec4(device, depth, 1.0);
    walls_stop_lanterns = true;
    textureStore(colour_out, id.xy, surface_colour(point.xyz / point.w));
}
