// Stands crabs and gulls on the sand as it is drawn. Needs `pose.wgsl` and sandfield's SAMPLE.

struct Creature {
    // A crab's height is found here.
    at: vec3f,
    scale: f32,
    paint: vec3f,
    heading: f32,
    phase: f32,
    vigour: f32,
    // How folded a gull's wings are.
    folded: f32,
    bank: f32,
    // From 0 for a gull in the air to 1 for one on its feet.
    grounded: f32,
}

@group(0) @binding(3) var<storage, read> creatures: array<Creature, CRABS + GULLS>;
@group(0) @binding(4) var heights: texture_2d<f32>;

fn compass(angle: f32) -> vec2f {
    return vec2(cos(angle), sin(angle));
}

fn beach_at(point: vec2f) -> SandHeights {
    return sand_heights_at(heights, point / stage.cue.cell_m + 0.5 * vec2f(textureDimensions(heights)));
}

// It stands on the ground under its feet, a shell's width to each side.
fn crab_pose(crab: Creature) -> Pose {
    var height_m = 0.0;
    var slope = vec2(0.0);
    for (var side = 0.0; side < 4.0; side += 1.0) {
        let way = compass(1.5708 * side);
        let foot_m = beach_at(crab.at.xz + way * crab.scale).ground_m;
        height_m += 0.25 * foot_m;
        slope += way * foot_m / max(2.0 * crab.scale, 1e-3);
    }
    let foot = vec3(crab.at.x, max(height_m, beach_at(crab.at.xz).ground_m - 0.3 * crab.scale), crab.at.z);
    return Pose(foot, crab.scale, after(along_slope(slope), about(UP, crab.heading)), crab.paint, crab.phase, crab.vigour, 0.0, 0.0);
}

// Life knows a tower only roughly, so the very top is found here.
fn highest_near(start: vec2f) -> vec3f {
    var best = vec3(start.x, beach_at(start).ground_m, start.y);
    for (var tried = 0.0; tried < 40.0; tried += 1.0) {
        let point = best.xz + compass(2.4 * tried) * 0.3 * exp2(-0.1 * tried);
        let height_m = beach_at(point).ground_m;
        best = select(best, vec3(point.x, height_m, point.y), height_m > best.y);
    }
    return best;
}

fn gull_pose(gull: Creature) -> Pose {
    let under = beach_at(gull.at.xz);
    let clear = vec3(gull.at.x, max(mix(gull.at.y, under.ground_m, gull.grounded), under.ground_m + under.water_m), gull.at.z);
    // It steps up there as it folds its wings.
    let foot = mix(clear, highest_near(gull.at.xz), gull.folded);
    let attitude = after(about(UP, gull.heading), about(vec3(0.0, 0.0, 1.0), gull.bank));
    return Pose(foot, gull.scale, attitude, gull.paint, gull.phase, gull.vigour, gull.folded, 0.0);
}

@compute @workgroup_size(CRABS + GULLS)
fn pose_creatures(@builtin(local_invocation_index) index: u32) {
    if index < CRABS {
        stage.poses[FIRST_CRAB + index] = crab_pose(creatures[index]);
    } else {
        stage.poses[FIRST_CRAB + index] = gull_pose(creatures[index]);
    }
}
