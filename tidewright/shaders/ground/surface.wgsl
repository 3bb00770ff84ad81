// Shades the ground from its depth. Walls take triangles of a few pixels, which a fragment shader
// would shade several times over; here each pixel is shaded once.

@group(1) @binding(2) var shore_damp: texture_2d<f32>;
@group(1) @binding(3) var colour_out: texture_storage_2d<rgba16float, write>;

// Beyond the simulated square the sand continues the shore's.
fn on_the_shore(simulated: SandSpot, drift: vec4f) -> SandSpot {
    var spot = simulated;
    let within = smoothstep(0.0, 4.0, sand_inset_m(spot.point.xz));
    let height_m = spot.point.y + 0.03 * drift.x + 0.012 * drift.z;
    let shore = textureSampleLevel(shore_damp, sand_clamped, vec2((height_m - DAMP_LOW_M) / DAMP_SPAN_M, 0.5), 0.0).x;
    spot.moisture = mix(shore, spot.moisture, within);
    spot.packing *= within;
    spot.depth_m = mix(2.0, spot.depth_m, within);
    return spot;
}

struct Ground {
    material: SandMaterial,
    kind: u32,
}

// Cliffs and turf, which only the scenery has, and hardpack that has been dug bare.
fn landscape(beach: Ground, spot: SandSpot, at: SandFootprint, drift: vec4f) -> Ground {
    var ground = beach;
    let away_m = length(at.point.xz);
    let upland = smoothstep(UPLAND_M, UPLAND_M + 1.5, at.point.y + drift.z - 1.0);
    let far = max(smoothstep(70.0, 130.0, away_m), upland);
    // Patterns grow with distance, in one step, which no near cliff straddles.
    let scale = select(1.0, 4.5, away_m > 150.0);
    let fields = sand_drift(at.point * vec3(0.58, 0.22, 0.34) / scale);
    let grown = max(spot.cover, upland);
    if grown > 0.0 {
        let bushes = sand_detail(SAND_CRUMBS, sand_plane(vec3(0.0, 1.0, 0.0), 0.0), at, 34.0 * scale);
        let pasture = mix(vec3(0.13, 0.19, 0.05), vec3(0.3, 0.29, 0.1), saturate(0.45 + 0.7 * fields.y + 0.4 * fields.w));
        let gorse = smoothstep(0.15, 0.35, fields.z + 0.5 * fields.w + 0.9 * bushes.tone - 0.4 * fields.x);
        let turf = mix(vec3(0.2, 0.185, 0.085), mix(pasture, vec3(0.045, 0.08, 0.03), gorse), far) * (1.0 + 0.9 * bushes.tone);
        let cover = smoothstep(0.2, 0.9, grown + 0.8 * bushes.tone + 0.25 * drift.w) * mix(0.6, 1.0, far);
        ground.material = sand_blend(ground.material, sand_matte(turf, sand_bumped(at.normal, 0.7 * bushes.tilt)), cover);
        ground.kind = select(ground.kind, KIND_TURF, cover > 0.45);
    }
    // Sand stands no steeper than this, so what does is rock.
    let outside = saturate(-sand_inset_m(at.point.xz));
    let cliff = outside * (1.0 - smoothstep(0.0, 0.06, at.normal.y + 0.14 * fields.w * far - mix(0.68, 0.8, far)));
    let bare = max(cliff, 1.0 - smoothstep(0.0, 0.05, spot.depth_m));
    if bare > 0.0 {
        let repeat_m = select(7.0, 27.0 * scale, sand_inset_m(at.point.xz) < -12.0);
        let stone = sand_stone(at, repeat_m);
        let rock = sand_blend(sand_hardpack(stone, spot), sea_worn(stone, at, repeat_m), outside);
        ground.material = sand_blend(ground.material, rock, bare);
        ground.kind = select(ground.kind, KIND_CLIFF, bare > 0.5);
    }
    return ground;
}

// Its alpha is the pixel's facts.
fn surface_colour(point: vec3f, tile_kind: u32) -> vec4f {
    if tile_kind == DEEP {
        let light = sky_light_colour() * saturate(frame.light_direction.y) + light_from_sky(vec3(0.0, 1.0, 0.0));
        return vec4(SAND_SOAKED * light, facts_of_ground(KIND_SAND, 1.0, 1.0));
    }
    let toys_leave = toy_sunlight(point);
    let drift = sand_drift(point);
    let spot = on_the_shore(sand_spot(point, tile_kind >= STEEP), drift);
    let at = sand_footprint(point, spot.normal);
    var ground = Ground(sand_material(spot, at, drift), KIND_SAND);
    if tile_kind == ROCKY {
        ground = landscape(ground, spot, at, drift);
    }
    // Under water there is no film of water to shine.
    ground.material.gloss *= smoothstep(-0.12, -0.02, point.y - frame.sea_level_m);
    ground.material.glint *= frame.glitter;
    walls_stop_lanterns = true;
    var lamps = vec3(0.0);
    if tile_kind >= LAMPLIT {
        lamps = lantern_light(point, ground.material.normal);
    }
    let colour = hazed(shade_by(lamps, point, ground.material, spot.sunlit * toys_leave, spot.open), point);
    return vec4(colour, facts_of_ground(ground.kind, spot.sunlit, spot.moisture));
}

fn shade_tile(kind: u32, group: vec2u, local: vec2u) {
    let pixel = sorted_pixel(kind, group, local);
    let depth = depth_at(pixel);
    // Shaded before the branch, for the reason given at `toy_sunlight`.
    let colour = surface_colour(point_at(pixel, depth), kind);
    if depth > 0.0 && all(pixel < textureDimensions(ground_depth)) {
        textureStore(colour_out, pixel, colour);
    }
}

@compute @workgroup_size(TILE_PIXELS, TILE_PIXELS)
fn shade_deep(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    shade_tile(DEEP, group.xy, local.xy);
}

@compute @workgroup_size(TILE_PIXELS, TILE_PIXELS)
fn shade_gentle(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    shade_tile(GENTLE, group.xy, local.xy);
}

@compute @workgroup_size(TILE_PIXELS, TILE_PIXELS)
fn shade_steep(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    shade_tile(STEEP, group.xy, local.xy);
}

@compute @workgroup_size(TILE_PIXELS, TILE_PIXELS)
fn shade_lamplit(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    shade_tile(LAMPLIT, group.xy, local.xy);
}

@compute @workgroup_size(TILE_PIXELS, TILE_PIXELS)
fn shade_rocky(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    shade_tile(ROCKY, group.xy, local.xy);
}
