// Finds the water at a pixel: the mesh, the plane beyond it, or a sheet too thin for any mesh, which
// is laid straight onto the scene.

struct SeaWater {
    // From the eye.
    offset: vec3f,
    range: f32,
    is_submerged: bool,
    // The depth that the eye looks through.
    depth_m: f32,
    crest_m: f32,
    slope: vec2f,
    // 1 on water, 0 on sand.
    cover: f32,
    // 1 on water and on sand that it has just left.
    gloss: f32,
    foam: f32,
    drift: vec4f,
    silt: f32,
    // 1 in the open sea, 0 in a still pool.
    unrest: f32,
}

// 1 where the scene faces up enough to hold a film of water.
fn sea_scene_flatness(pixel: vec2f, offset: vec3f) -> f32 {
    let beside = pixel + vec2f(1.0, 0.0);
    let below = pixel + vec2f(0.0, 1.0);
    let normal = cross(sea_ray(beside) * sea_scene_range(beside) - offset, sea_ray(below) * sea_scene_range(below) - offset);
    return smoothstep(0.75, 0.95, abs(normal.y) / (length(normal) + 1e-20));
}

fn sea_water(pixel: vec2f, ray: vec3f, scene_range: f32) -> SeaWater {
    let texel = vec2i(pixel);
    let altitude = sea_frame.eye.y - sea_waves.level_m;
    var mesh_range = sea_range(textureLoad(sea_mesh_depth, texel, 0).x);
    let slope_foam_crest = textureLoad(sea_mesh_slope_foam_crest, texel, 0);
    var excursion_depth_surf = textureLoad(sea_mesh_excursion_depth_surf, texel, 0);
    if mesh_range == SEA_FAR_M && ray.y < 0.0 && altitude * length(ray) > -0.85 * SEA_REACH_M * ray.y {
        mesh_range = min(altitude / -ray.y, 0.5 * SEA_FAR_M);
        excursion_depth_surf.z = 500.0;
    }

    var water: SeaWater;
    water.is_submerged = mesh_range < scene_range;
    water.range = min(mesh_range, scene_range);
    water.offset = ray * water.range;
    if water.range == SEA_FAR_M {
        return water;
    }
    let position = sea_frame.eye + water.offset;
    // How far the scene is below the mesh, along this ray.
    let sunk_m = (scene_range - mesh_range) * max(-ray.y, 0.08);

    // Refraction turns even a level ray steeply down, so it gets this deep in the same distance.
    let dive_m = (scene_range - mesh_range) * max(-ray.y, 0.6);

    let share = sea_simulated_share(position.xz);
    if share < 1.0 {
        let surf = excursion_depth_surf.w;
        let swash_m = 0.02 + 0.5 * sea_waves.swell_height_m;
        // The bed is only roughly known, so in the shallows the scene has the last word.
        let charted_m = max(excursion_depth_surf.z, 0.0);
        water.depth_m = max(clamp(sunk_m, 0.0, charted_m + 0.15), min(charted_m - 0.15, dive_m));
        water.cover = smoothstep(0.0, 0.004, sunk_m);
        water.gloss = (1.0 - smoothstep(0.0, swash_m, -sunk_m)) * (1.0 - smoothstep(0.7, 1.4, (position.y - sea_waves.level_m) / swash_m));
        water.gloss = max(water.gloss, water.cover);
        water.slope = slope_foam_crest.xy * smoothstep(0.0, 0.03, sunk_m);
        let rim = 0.55 * (1.0 - smoothstep(0.004, 0.02, sunk_m));
        water.foam = mix(0.16 * surf * water.gloss * water.gloss, max(slope_foam_crest.z, rim * surf), water.cover);
        water.drift = -excursion_depth_surf.xyxy;
        water.silt = 0.25 * surf;
        water.unrest = 1.0;
    }
    water.crest_m = slope_foam_crest.w;
    if share > 0.0 {
        let cell_m = sea_field_cell_m();
        // Reading a little astray hides the simulation's grid.
        let noise = textureSampleLevel(sea_foam_tile, sea_tiled, position.xz * (0.035 / cell_m), 2.0).z;
        let astray = position.xz + (noise - 0.5) * cell_m * vec2f(0.5, 0.9);
        let marks = sea_field_at(sea_field_marks, astray);
        // A sheet lies on the ground, and not on things that stand there.
        let is_ground = water.is_submerged || position.y - sea_field_ground_m(position.xz) < 0.04 + 0.3 * cell_m;
        if marks.z > 0.03 && is_ground {
            let depth = sea_field_at(sea_field_flow, select(astray, position.xz, sunk_m > 0.03)).z;
            let cover = smoothstep(0.0004, 0.0025, depth);
            water.depth_m = mix(water.depth_m, clamp(dive_m, min(depth, 0.03), depth), share);
            water.cover = mix(water.cover, cover, share);
            water.gloss = mix(water.gloss, max(marks.z, cover), share);
            water.slope = mix(water.slope, sea_field_at(sea_field_surface, position.xz).xy, share);
            water.foam = mix(water.foam, marks.x, share);
            water.drift = mix(water.drift, sea_field_at(sea_field_drift, position.xz), share);
            water.silt = mix(water.silt, max(marks.y - 0.06, 0.0), share);
            water.unrest = mix(1.0, smoothstep(0.0, 0.04, marks.y), share);
        } else {
            water.cover *= 1.0 - share;
            water.gloss *= 1.0 - share;
            water.foam *= 1.0 - share;
        }
    }
    if !water.is_submerged && water.gloss > 0.03 {
        let flatness = sea_scene_flatness(pixel, water.offset);
        water.cover *= flatness;
        water.gloss *= flatness;
        water.foam *= flatness;
    }
    return water;
}
