// The makings of a painted sky. It is a cyclorama round the beach, so it stays put as the camera turns.

// The bearing from straight out to sea, in radians, and the tangent of the elevation.
fn backdrop_at(direction: vec3f) -> vec2f {
    return vec2(atan2(direction.x, direction.z), direction.y / max(length(direction.xz), 1e-3));
}

// The radians in a paper unit.
fn backdrop_unit() -> f32 {
    return frame.pixel_m * paper_unit();
}

// Noise with `scale` features in a radian, and no seam behind the dunes.
fn backdrop_noise(at: vec2f, scale: vec2f) -> vec4f {
    let place = at * scale;
    let wrapped = place - vec2(POST_TURN * scale.x, 0.0);
    return mix(noise(place), noise(wrapped), smoothstep(2.9, 0.5 * POST_TURN, at.x));
}

// The painted sun or moon always hangs low over the sea, where the player is looking, and meets the
// true sun as that sets.
fn orb_bearing() -> f32 {
    let light = frame.light_direction;
    return 0.25 * light.y + asin(light.x) * mix(1.0, 0.3, saturate(2.5 * light.y));
}

// 1 on the dashes of light that it and the lanterns lay on the water, at dusk and by night.
fn orb_path(it: Subject) -> f32 {
    let aside = abs(backdrop_at(it.direction).x - orb_bearing()) / (0.06 - 0.25 * it.direction.y);
    let path = (1.0 - aside) * smoothstep(-0.28, -0.1, it.direction.y) * (it.night + it.dusk) * it.sunlit;
    let dashes = mottle(place_on(it), 5.0, 3.0, 0.0).y;
    return past(0.95, 1.1 * max(path, 1.3 * lamplight(it)) + 0.6 * dashes) * frame.glitter;
}

// The way from its middle, in 900ths of the picture's height with y up. It is round even in a corner.
fn from_orb(it: Subject) -> vec2f {
    let bearing = orb_bearing();
    let clip = frame.clip_from_world * vec4(sin(bearing), min(frame.light_direction.y, 0.055), cos(bearing), 0.0);
    let from_centre = (vec2f(it.pixel) + 0.5 - 0.5 * source_size()) * vec2(1.0, -1.0);
    return (from_centre - 0.5 * source_size() * clip.xy / max(abs(clip.w), 0.02)) * 900.0 / source_size().y + 1e4 * step(clip.w, 0.0);
}

struct Cloud {
    // To its edge, in paper units; negative inside.
    distance: f32,
    // From 0 at its flat base to about 1 at its top.
    height: f32,
}

// Rows of round-topped clouds, which sway to and fro.
fn puffy_cloud(at: vec2f) -> Cloud {
    var nearest = Cloud(1e4, 0.0);
    for (var row = 0.0; row < 4.0; row += 1.0) {
        let count = round(30.0 / (1.0 + 0.75 * row));
        let width = POST_TURN / count;
        let along = at.x / width + 0.5 * sin(frame.time_s * POST_TURN / 300.0);
        let lot = lots(vec2((floor(along) + 2.0 * count) % count, 7.0 * row + 3.0));
        let size = width * (0.075 + 0.045 * lot.x);
        let base = 0.014 + row * (0.03 + 0.024 * row) + 0.1 * width * lot.y;
        let local = vec2((fract(along) - 0.35 - 0.3 * lot.z) * width * sign(lot.y - 0.5), at.y - base) / size;
        var distance = length(local - vec2(0.1, 0.62)) - 0.85;
        distance = min(distance, length(local - vec2(-0.95, 0.38)) - 0.6);
        distance = min(distance, length(local - vec2(1.1, 0.28 + 0.2 * lot.z)) - 0.56);
        distance = min(distance, length(vec2(max(abs(local.x) - 1.75, 0.0), local.y - 0.26)) - 0.28);
        distance = max(distance, -local.y) * size / backdrop_unit() + 1e4 * step(0.62, lot.w);
        if distance < nearest.distance {
            nearest = Cloud(distance, local.y / 1.47);
        }
    }
    return nearest;
}

// The way from the nearest of `count` stars round the horizon, in paper units, and its size from 0
// to 1. Half of them are missing, and have a size below 0.
fn nearest_star(at: vec2f, count: f32) -> vec3f {
    let cell = at * count / POST_TURN;
    let lot = lots(cell + 100.0);
    let offset = (fract(cell) - 0.2 - 0.6 * lot.xy) * POST_TURN / (count * backdrop_unit());
    return vec3(offset, select(-1e3, lot.w * lot.w, lot.z > 0.5 && at.y > 0.02));
}

// A star of four points, `size` paper units long.
fn sparkle(star: vec3f, size: f32) -> f32 {
    let reach = sqrt(abs(star.x)) + sqrt(abs(star.y));
    return filled(0.6 * (reach * reach - size * (0.35 + star.z)));
}
