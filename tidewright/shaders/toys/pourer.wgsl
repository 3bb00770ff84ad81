// Holds the player's pail over a pour. Needs `life.wgsl`.

// Its rim, in the model.
const RIM = vec3(0.15, 0.27, 0.0);

@compute @workgroup_size(1)
fn pose_pourer() {
    let cue = stage.cue;
    let tipped = smoothstep(0.0, 1.0, cue.tipped);
    let scale = clamp(cue.lip.w / 0.11, 1.2, 4.5) * sqrt(tipped);
    // It pours across the picture and a little toward the eye, so that the sand in it shows.
    let facing = about(UP, atan2(cue.heading.x, cue.heading.y) + 0.5);
    let shake = 0.02 * sin(cue.time_s * 15.708);
    let attitude = after(facing, about(vec3(0.0, 0.0, 1.0), shake - mix(0.9, 1.95, tipped)));
    let lip = cue.lip.xyz + UP * (beach_at(cue.lip.xz).ground_m - 0.06 * scale);
    let foot = lip - turned(attitude, (RIM - vec3(0.0, 0.04, 0.0)) * scale);
    stage.poses[POURER] = Pose(foot, scale, attitude, vec3(0.62, 0.035, 0.03), 0.0, 0.0, 0.0, 0.0);
}
