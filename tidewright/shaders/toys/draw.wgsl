// Draws toys and creatures, and their shadows. The instance is the pose.

// `Motion` of `render/figure.rs`, which says what the lever means to each.
const STREAMS = 1u;
const SPINS = 2u;
const SWAYS = 3u;
const BILLOWS = 4u;
const TUMBLES = 5u;
const STRIDES = 6u;
const BEATS = 7u;
const TUCKS = 8u;

struct Corner {
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) colour: vec3f,
    // Gloss, the share of the pose's paint, translucency and glow.
    @location(3) finish: vec4f,
    @location(4) lever: vec3f,
    @location(5) motion: u32,
}

struct Placed {
    point: vec3f,
    normal: vec3f,
}

fn placed(corner: Corner, pose: Pose) -> Placed {
    let wind = turned(vec4(-pose.attitude.xyz, pose.attitude.w), vec3(stage.cue.wind.x, 0.0, stage.cue.wind.y));
    let breeze = saturate(length(wind) / 5.0) * pose.vigour;
    let run = stage.cue.wind_run_m + pose.phase;
    let lever = corner.lever;
    var point = corner.point;
    var normal = corner.normal;
    var swing = vec4(0.0, 0.0, 0.0, 1.0);
    var pivot = vec3(0.0);
    switch corner.motion {
        case STREAMS: {
            let ripple = 9.0 * lever.x - 2.0 * run + 5.0 * point.y;
            let limp = (1.0 - breeze) * pose.vigour * lever.x;
            point += vec3(-0.2 * limp, -0.26 * limp * lever.x, 0.05 * lever.x * sin(ripple));
            normal.x -= 0.9 * lever.x * cos(ripple) * normal.z;
            // Once it is down, it lies flat.
            let level = turned(vec4(-pose.attitude.xyz, pose.attitude.w), vec3(0.0, 1.0, 0.0));
            let way = mix(vec2(level.z, -level.x), wind.xz + vec2(1e-3, 0.0), pose.vigour);
            swing = about(vec3(0.0, 1.0, 0.0), atan2(-way.y, way.x) + (0.25 * sin(pose.phase) + 0.2 * sin(0.25 * run)) * pose.vigour);
        }
        case SPINS: {
            pivot = lever;
            swing = about(vec3(0.0, 0.0, 1.0), select(pose.phase, 1.5 * run, pose.vigour > 0.5));
        }
        case SWAYS: {
            let gust = 0.5 + 0.5 * sin(0.5 * run + lever.y) + 0.2 * sin(1.25 * run + 2.0 * lever.y);
            point += lever.x * breeze * gust * normalize(wind + 1e-4);
            point.y += lever.z * breeze * sin(2.0 * run + 9.0 * point.x + 7.0 * point.z);
        }
        case BILLOWS: {
            point.z += lever.x * (0.3 + breeze * (0.7 + 0.3 * sin(1.5 * run + 12.0 * point.y))) * select(-1.0, 1.0, wind.z > 0.0);
        }
        case TUMBLES: {
            point += lever * pose.change;
        }
        case STRIDES: {
            let phase = pose.phase + lever.y;
            point += lever.x * vec3(0.2 * cos(phase), 0.18 * max(sin(phase), 0.0) * pose.vigour, 0.0);
        }
        case BEATS: {
            let span = abs(point.x);
            let beat = pose.vigour * sin(pose.phase - 1.6 * span);
            point = mix(vec3(point.x * (1.0 - 0.14 * beat * beat), point.y + 0.55 * span * beat, point.z), lever, pose.change);
            normal = mix(normal, vec3(sign(lever.x), 0.6, 0.0), pose.change);
        }
        case TUCKS: {
            point = mix(lever, point, pose.change);
        }
        default: {}
    }
    point = pivot + turned(swing, point - pivot);
    return Placed(pose.foot + turned(pose.attitude, point * pose.scale), turned(pose.attitude, turned(swing, normal)));
}

@vertex
fn place_shadow(corner: Corner, @builtin(instance_index) instance: u32) -> @builtin(position) vec4f {
    return vec4(shadow_clip(placed(corner, stage.poses[instance]).point), 1.0);
}

struct Figure {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    @location(1) normal: vec3f,
    @location(2) @interpolate(flat) albedo: vec3f,
    // Gloss, translucency and glow.
    @location(3) @interpolate(flat) finish: vec3f,
}

fn figure_of(corner: Corner, pose: Pose) -> Figure {
    let at = placed(corner, pose);
    let albedo = 0.88 * corner.colour * mix(vec3(1.0), pose.paint, corner.finish.y);
    let finish = corner.finish.xzw * vec3(1.0, 1.0, pose.flame);
    return Figure(frame.clip_from_world * vec4(at.point, 1.0), at.point, at.normal, albedo, finish);
}

@vertex
fn place_figure(corner: Corner, @builtin(instance_index) instance: u32) -> Figure {
    return figure_of(corner, stage.poses[instance]);
}

fn lit_figure(figure: Figure) -> vec3f {
    let to_eye = frame.eye - figure.point;
    var normal = normalize(figure.normal + 1e-6);
    // Every surface has two sides; the margin spares the silhouettes of round things.
    normal *= select(1.0, -1.0, dot(normal, normalize(to_eye)) < -0.15);
    let facing = dot(normal, frame.light_direction);
    // Looked up clear of the surface, on its sunny side, so that it does not shade itself.
    let clearance_m = 0.012 + 0.003 * length(to_eye);
    let point = figure.point + (normal * sign(facing) + frame.light_direction) * clearance_m;
    let sunlit = ground_sunlight(point);
    let open = mix(0.5, 0.88, smoothstep(0.0, 0.12, figure.point.y - ground_height_m(figure.point.xz)));
    let colour = shade(point, SandMaterial(figure.albedo, normal, figure.finish.x, 0.0), sunlit, open);
    return colour + figure.albedo * light_beam(point) * (sunlit * figure.finish.y * saturate(0.25 - facing));
}

@fragment
fn shade_figure(figure: Figure) -> @location(0) vec4f {
    let colour = lit_figure(figure) + FLAME * figure.finish.z * mix(0.25, 4.5, light_lateness());
    return vec4(colour, facts_of_thing(select(KIND_TOY, KIND_FLAME, figure.finish.z > 0.1), figure.albedo));
}
