// Draws the tiles that `choose.wgsl` listed.

// Draws broad patterns out along the shore, as the tides do.
const ALONG_THE_SHORE = mat2x3(0.55, 0.0, 0.1, -0.1, 0.0, 1.0);

struct Surface {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) haze: vec4f,
    @location(2) beam: vec3f,
}

// A vertex's index is its column and row; see `mesh.rs`.
@vertex
fn place_surface(@builtin(vertex_index) vertex: u32, @location(0) tile: vec2u) -> Surface {
    let own = tile.y & 15u;
    let squares = 1u << own;
    var corner = vec2(vertex & 127u, vertex >> 7u);
    // On an edge, fall in with a coarser neighbour's vertices, so that no crack opens.
    let spare = own - min((vec4(tile.y) >> vec4(4u, 8u, 12u, 16u)) & vec4(15u), vec4(own));
    let ends = select(vec4(0u), spare, corner.xxyy == vec4(0u, squares, 0u, squares));
    let dropped = ends.zx + ends.wy;
    corner = (corner >> dropped) << dropped;

    let origin = vec2(tile.x & 0xffffu, tile.x >> 16u);
    let texel = (vec2f(origin) + vec2f(corner) / f32(squares)) * f32(TILE_TEXELS);
    let place = world_from_chart(texel);
    let point = vec3(place.x, ground_smooth_height_m(texel), place.y);
    return Surface(frame.clip_from_world * vec4(point, 1.0), point, light_haze(point), light_beam(point));
}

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
fn landscape(at: Footprint, beach: Material, grass: f32, drift: vec2f) -> Material {
    let normal = at.normal;
    var material = beach;
    let far = smoothstep(70.0, 130.0, length(at.point.xz));
    let cliff = far * (1.0 - smoothstep(0.74, 0.9, normal.y + 0.06 * drift.x));
    if grass > 0.0 {
        let tufts = detail_on(FROM_ABOVE, STONE, at, mix(9.0, 90.0, step(0.5, far)));
        let turf = mix(vec3(0.15, 0.21, 0.06), vec3(0.36, 0.35, 0.13), saturate(0.5 + 0.8 * tufts.extra));
        let cover = smoothstep(0.3, 0.9, grass + 0.6 * tufts.tone) * mix(0.6, 1.0, far);
        material = blend(material, Material(turf * (1.0 + 0.5 * tufts.tone), normal, 0.0), cover);
    }
    if cliff > 0.0 {
        material = blend(material, stone(at, 70.0), cliff);
    }
    return material;
}

// The high-water line, dashed along the shore and of one width on screen.
fn high_water_line(point: vec3f, rise_per_pixel_m: f32) -> f32 {
    let line = saturate(1.4 - abs(point.y - frame.high_water_m) / max(rise_per_pixel_m, 1e-6));
    if line == 0.0 {
        return 0.0;
    }
    return 0.8 * line * smoothstep(-0.3, 0.1, sin(9.0 * point.x)) * smoothstep(0.0, 4.0, chart_inset_m(point.xz));
}

@fragment
fn shade_surface(surface: Surface) -> @location(0) vec4f {
    let point = surface.point;
    let rise_per_pixel_m = fwidth(point.y);
    let grain = sharp_detail(GRAIN, point, GRAIN_REPEAT_M);
    let ripples = sharp_detail(RIPPLES, point, RIPPLE_REPEAT_M);
    let uv = chart_uv(point.xz);
    let shape = textureSampleLevel(ground_shape, ground_clamped, uv, 0.0);
    let light = textureSampleLevel(ground_light, ground_clamped, uv, 0.0);
    // Along a ridge the baked slope can face away from the eye, which would draw a dark line.
    let baked = normalize(vec3(-shape.x, 1.0, -shape.y));
    let to_eye = normalize(frame.eye - point);
    let normal = normalize(baked + to_eye * max(0.02 - dot(baked, to_eye), 0.0) * 2.0);
    let worked = saturate(shape.w);

    var material = Material(SOAKED_SAND, normal, 0.0);
    // The sea hides the detail of what lies far under it.
    if point.y > frame.sea_level_m - 2.0 {
        let at = footprint(point, normal);
        let broad = detail_on(ALONG_THE_SHORE, STONE, at, 47.0);
        let drift = vec2(broad.tone, broad.extra);
        let skin = skin_at(point, drift.x);
        material = sand(at, Sand(skin.x, skin.y, worked, drift), grain, ripples);
        // Edges dry first and catch the light.
        material.albedo *= 1.0 + 0.5 * clamp(light.w, -0.25, 0.3) * worked;
        let bare = 1.0 - smoothstep(0.0, 0.05, skin.z);
        if bare > 0.0 {
            var hardpack = stone(at, 4.0);
            hardpack.albedo *= 1.0 - 0.45 * skin.x;
            material = blend(material, hardpack, bare);
        }
        if chart_inset_m(point.xz) < 0.0 {
            material = landscape(at, material, saturate(-shape.w), drift);
        }
        material.albedo = mix(material.albedo, vec3(0.05, 0.3, 0.42), high_water_line(point, rise_per_pixel_m) * (1.0 - worked));
    }
    // Under water there is no film of water to shine.
    material.gloss *= smoothstep(-0.12, -0.02, point.y - frame.sea_level_m);

    // A texel of a wall is a tall strip, so there the shadow's height places its edge better.
    let on_wall = smoothstep(-0.22, -0.02, shape.z - light.y);
    let sunlit = mix(on_wall, light.x, smoothstep(0.3, 0.6, normal.y));
    let colour = shade(point, material, surface.beam, sunlit, light.z);
    return vec4(colour * surface.haze.a + surface.haze.rgb, 1.0);
}
