// Finds the water at a pixel: the mesh, the plane beyond it, or a sheet too thin for any mesh, which
// is laid straight onto the scene.

// Where a pixel's ray meets the mesh or the scene, whichever is first.
struct SeaHit {
    // From the eye.
    offset: vec3f,
    range: f32,
    // How far the scene is below the mesh along the ray; negative where the scene is in front.
    sunk_m: f32,
    // Refraction turns even a level ray steeply down, so that it gets this deep in the same distance.
    dive_m: f32,
}

struct SeaWater {
    // The depth that the eye looks through.
    depth_m: f32,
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
    // 1 where a thin sheet runs fast.
    tumble: f32,
}

// Less gloss than this is not drawn.
const SEA_LEAST_GLOSS = 0.03;
const SEA_LEAST_FOAM = 0.02;

fn sea_hit(pixel: vec2f, ray: vec3f, scene_range: f32) -> SeaHit {
    let altitude = sea_frame.eye.y - sea_waves.level_m;
    var mesh_range = sea_range(textureLoad(sea_mesh_depth, vec2i(pixel), 0).x);
    if mesh_range == SEA_FAR_M && ray.y < 0.0 && altitude * length(ray) > -0.85 * SEA_REACH_M * ray.y {
        mesh_range = min(altitude / -ray.y, 0.5 * SEA_FAR_M);
    }
    let range = min(mesh_range, scene_range);
    let gap = scene_range - mesh_range;
    return SeaHit(ray * range, range, gap * max(-ray.y, 0.08), gap * max(-ray.y, 0.6));
}

// 1 where the scene faces up enough to hold a film of water.
fn sea_scene_flatness(pixel: vec2f, offset: vec3f) -> f32 {
    let beside = pixel + vec2f(1.0, 0.0);
    let below = pixel + vec2f(0.0, 1.0);
    let normal = cross(sea_ray(beside) * sea_scene_range(beside) - offset, sea_ray(below) * sea_scene_range(below) - offset);
    return smoothstep(0.75, 0.95, abs(normal.y) / (length(normal) + 1e-20));
}

fn sea_gerstner_water(pixel: vec2f, hit: SeaHit, position: vec3f) -> SeaWater {
    var water: SeaWater;
    water.unrest = 1.0;
    water.cover = smoothstep(0.0, 0.004, hit.sunk_m);
    // With no record of where the swash has been, the sand shines by how little it stands above it.
    let swash_m = 0.02 + 0.5 * sea_waves.swell_height_m;
    let is_reached = 1.0 - smoothstep(0.7, 1.4, (position.y - sea_waves.level_m) / swash_m);
    water.gloss = max(water.cover, (1.0 - smoothstep(0.0, swash_m, -hit.sunk_m)) * is_reached);
    if water.gloss < SEA_LEAST_GLOSS {
        return water;
    }
    let mesh = textureLoad(sea_mesh_slope_foam_depth, vec2i(pixel), 0);
    // The bed is only roughly known, so in the shallows the scene has the last word.
    let charted_m = select(max(mesh.w, 0.0), SEA_ABYSS_M, all(mesh == vec4f(0.0)) && hit.range > 100.0);
    water.depth_m = max(clamp(hit.sunk_m, 0.0, charted_m + 0.15), min(charted_m - 0.15, hit.dive_m));
    water.slope = mesh.xy * smoothstep(0.0, 0.03, hit.sunk_m);
    let surf = min(mesh.z / SEA_SURF_LACE, 1.0) * saturate(2.0 - charted_m / (sea_waves.swell_height_m + 0.1));
    let rim = 0.55 * (1.0 - smoothstep(0.004, 0.02, hit.sunk_m));
    water.foam = mix(0.12 * surf * water.gloss * water.gloss, max(mesh.z, rim * surf), water.cover);
    water.silt = 0.22 * surf;
    if water.foam > SEA_LEAST_FOAM {
        water.drift = -textureLoad(sea_mesh_excursion, vec2i(pixel), 0).xyxy;
    }
    return water;
}

fn sea_simulated_water(hit: SeaHit, position: vec3f) -> SeaWater {
    var water: SeaWater;
    let point = position.xz;
    let cell_m = sea_field_cell_m();
    // Reading a little astray hides the simulation's grid, and scallops the edge of the swash.
    let wobble = sin(point.yx * (1.7 / cell_m) + 2.0 * sin(point * (0.61 / cell_m)));
    let lobes = abs(sin(point.yx * 2.9 + 1.7 * sin(point * 1.3 + point.yx * 0.7))) - 0.64;
    let astray = point + 0.25 * cell_m * wobble + 0.11 * lobes;
    let marks = sea_field_at(sea_field_marks, astray);
    if marks.z < SEA_LEAST_GLOSS && hit.sunk_m < 0.03 {
        return water;
    }
    // A sheet lies on the ground, and not on things that stand there.
    if sea_can(SEA_SHEET) && hit.sunk_m <= 0.0 && position.y - sea_field_ground_m(point) > 0.04 + 0.3 * cell_m {
        return water;
    }
    let depth = sea_field_at(sea_field_flow, select(astray, point, hit.sunk_m > 0.02)).z;
    water.depth_m = clamp(hit.dive_m, min(depth, 0.03), depth);
    water.cover = smoothstep(0.0004, 0.0025, depth);
    water.gloss = max(marks.z, water.cover);
    water.slope = sea_field_at(sea_field_surface, point).xy;
    // Foam slides off a bank.
    water.foam = marks.x * (1.0 - smoothstep(0.3, 0.6, length(water.slope)) * (1.0 - smoothstep(0.03, 0.1, depth)));
    water.silt = max(marks.y - 0.06, 0.0);
    // A fast sheet is too thin to be murky, but it tumbles, and carries flecks of foam.
    water.tumble = water.silt * water.cover * (1.0 - smoothstep(0.1, 0.3, depth));
    water.foam = max(water.foam, 0.15 * water.tumble);
    water.silt -= 0.7 * water.tumble;
    water.unrest = smoothstep(0.0, 0.04, marks.y);
    if water.foam > SEA_LEAST_FOAM {
        water.drift = sea_field_at(sea_field_drift, point);
    }
    return water;
}

fn sea_water(pixel: vec2f, hit: SeaHit) -> SeaWater {
    let position = sea_frame.eye + hit.offset;
    var share = f32(sea_can(SEA_SIMULATED));
    if sea_can(SEA_SIMULATED) && sea_can(SEA_GERSTNER) {
        share = sea_simulated_share(position.xz);
    }
    var open: SeaWater;
    var near: SeaWater;
    if sea_can(SEA_GERSTNER) && share < 1.0 && hit.range < SEA_FAR_M {
        open = sea_gerstner_water(pixel, hit, position);
    }
    if sea_can(SEA_SIMULATED) && share > 0.0 {
        near = sea_simulated_water(hit, position);
    }
    let gloss = mix(open.gloss, near.gloss, share);
    var held = 1.0;
    if sea_can(SEA_SHEET) && hit.sunk_m <= 0.0 && gloss > SEA_LEAST_GLOSS {
        held = sea_scene_flatness(pixel, hit.offset);
    }
    return SeaWater(
        mix(open.depth_m, near.depth_m, share),
        mix(open.slope, near.slope, share),
        mix(open.cover, near.cover, share) * held,
        gloss * held,
        mix(open.foam, near.foam, share) * held,
        mix(open.drift, near.drift, share),
        mix(open.silt, near.silt, share),
        mix(open.unrest, near.unrest, share),
        near.tumble * share,
    );
}
