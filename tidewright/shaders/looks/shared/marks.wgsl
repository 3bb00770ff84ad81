// An illustrator's marks: inks, lines, dots and textures. Those that take a `Subject` are fixed to
// the world, yet keep their size on the paper: as the camera nears, finer ones grow in between.

// The pixels in a paper unit. The paper is 900 units high, so a 4K photograph has the window's
// marks; but a small picture has coarser ones, since none can be finer than its pixels.
fn paper_unit() -> f32 {
    return max(min(source_size().x, source_size().y) / 900.0, 0.75);
}

// A colour written as 0xRRGGBB, which `printed` gives back exactly.
fn ink(hex: u32) -> vec3f {
    let encoded = vec3f((vec3(hex) >> vec3(16u, 8u, 0u)) & vec3(255u)) / 255.0;
    return encoded * encoded;
}

// One ink by day, and another by night.
fn inks(it: Subject, day: u32, night: u32) -> vec3f {
    return mix(ink(day), ink(night), it.night);
}

// Four smooth noises from 0 to 1, with a feature in each unit. They repeat every 256.
fn noise(at: vec2f) -> vec4f {
    let corner = floor(at);
    return textureSampleLevel(white_noise, post_tiled, (corner + smoothstep(vec2(0.0), vec2(1.0), at - corner) + 0.5) / 256.0, 0.0);
}

// Four numbers from 0 to 1 for the unit square that holds a point.
fn lots(at: vec2f) -> vec4f {
    return textureLoad(white_noise, vec2i(floor(at)) & vec2(255), 0);
}

fn rotated(at: vec2f, angle: f32) -> vec2f {
    return at * cos(angle) + vec2(-at.y, at.x) * sin(angle);
}

struct Cell {
    to_middle: f32,
    to_border: f32,
    // From 0 to 1, and the same all over it.
    lot: f32,
}

// Crazy paving of about one cell to the unit (Worley 1996). The middles circle as `phase` turns.
fn cells(at: vec2f, phase: f32) -> Cell {
    var nearest = vec2(9.0);
    var own_lot = 0.0;
    for (var n = 0; n < 9; n++) {
        let square = floor(at) + vec2f(vec2(n % 3, n / 3) - 1);
        let lot = lots(square);
        let away = distance(at, square + 0.5 + 0.4 * sin(POST_TURN * lot.xy + phase));
        own_lot = select(own_lot, lot.z, away < nearest.x);
        nearest = vec2(min(nearest.x, away), min(nearest.y, max(nearest.x, away)));
    }
    return Cell(nearest.x, nearest.y - nearest.x, own_lot);
}

// A hard edge: 1 where `value` is past `edge`.
fn past(edge: f32, value: f32) -> f32 {
    return smoothstep(-0.004, 0.004, value - edge);
}

// 1 inside a shape, from the distance to its edge in paper units, which is negative inside.
fn filled(distance: f32) -> f32 {
    return saturate(0.5 - distance * paper_unit());
}

// A line of a width in paper units. One thinner than a pixel is fainter instead.
fn stroke(distance: f32, width: f32) -> f32 {
    return filled(abs(distance) - 0.5 * max(width, 1.0 / paper_unit())) * saturate(width * paper_unit());
}

// A line at each whole number of `value`, which changes by `rate` in a paper unit. They fade before
// they crowd enough to shimmer.
fn lines(value: f32, rate: f32, width: f32) -> f32 {
    return stroke((value - round(value)) / rate, width) * smoothstep(1.5, 3.5, 1.0 / (rate * max(width, 1.0)));
}

// The power of two that makes marks about `size` paper units apart, and how far the next finer
// marks have grown in.
fn octave(rate: f32, size: f32) -> vec2f {
    let level = log2(rate * size);
    return vec2(exp2(ceil(level)), ceil(level) - level);
}

// Lines of constant `value`, `spacing` paper units apart, that cover `share` of the surface.
fn ruled(value: f32, rate: f32, spacing: f32, share: f32) -> f32 {
    let scale = octave(rate, spacing);
    let phase = value / scale.x;
    let gap = scale.x / rate;
    let young = 0.5 * smoothstep(0.2, 1.0, scale.y);
    let old = stroke((phase - round(phase)) * gap, share * gap * (1.0 - young));
    return max(old, stroke((fract(phase) - 0.5) * gap, share * gap * young));
}

// A place on the surface, in metres along two axes, and how fast each changes in a paper unit.
struct Place {
    at: vec2f,
    rate: vec2f,
}

// Level ground is mapped from above, and a wall from the nearest of eight sides.
fn place_on(it: Subject) -> Place {
    let turn = 0.7854 * round(atan2(it.normal.z, it.normal.x + 1e-6) / 0.7854);
    let is_wall = abs(it.normal.y) < 0.7;
    let first = select(vec3(1.0, 0.0, 0.0), vec3(-sin(turn), 0.0, cos(turn)), is_wall);
    let second = select(vec3(0.0, 0.0, 1.0), vec3(0.0, 1.0, 0.0), is_wall);
    return Place(vec2(dot(it.point, first), dot(it.point, second)), vec2(per_unit(it, first), per_unit(it, second)));
}

// Noise from -1 to 1 whose features are about `size` paper units across, and `stretch` times as long.
fn mottle(place: Place, size: f32, stretch: f32, angle: f32) -> vec4f {
    let scale = octave(mix(min(place.rate.x, place.rate.y), max(place.rate.x, place.rate.y), 0.4), size);
    let at = rotated(place.at, angle) / (scale.x * vec2(stretch, 1.0));
    let weights = normalize(vec2(1.0 - scale.y, scale.y));
    return (2.0 * noise(at) - 1.0) * weights.x + (2.0 * noise(2.0 * at) - 1.0) * weights.y;
}

// A screen of dots, `pitch` apart in paper units, that covers `share`. `at` is in pitches.
fn dots(at: vec2f, pitch: f32, share: f32) -> f32 {
    let height = 0.5 - 0.25 * (cos(POST_TURN * at.x) + cos(POST_TURN * at.y));
    let softness = 0.8 / (pitch * paper_unit());
    return smoothstep(-softness, softness, mix(-softness, 1.0 + softness, share) - height);
}

// The same, printed on the surface.
fn dots_on(place: Place, pitch: f32, share: f32) -> f32 {
    let scale = octave(sqrt(place.rate.x * place.rate.y), pitch);
    let at = rotated(place.at, 0.7854) / scale.x;
    let narrowest = scale.x / max(place.rate.x, place.rate.y);
    let both = mix(dots(at, narrowest, share), dots(2.0 * at, 0.5 * narrowest, share), smoothstep(0.4, 0.9, scale.y));
    return mix(share, both, smoothstep(2.0, 4.0, narrowest));
}

// Specks strewn `spacing` paper units apart, where a lot falls under `share`.
fn stipple(place: Place, spacing: f32, radius: f32, share: f32) -> f32 {
    let scale = octave(sqrt(place.rate.x * place.rate.y), spacing);
    var found = 0.0;
    for (var finer = 0.0; finer < 2.0; finer += 1.0) {
        let cell_m = scale.x / (1.0 + finer);
        let lot = lots(place.at / cell_m + 37.0 * round(log2(cell_m)));
        let offset = (fract(place.at / cell_m) - 0.2 - 0.6 * lot.xy) * cell_m / place.rate;
        let grown = saturate(3.0 * (share * mix(1.0 - scale.y, scale.y, finer) - lot.z));
        found = max(found, filled(length(offset) - radius * (0.7 + 0.6 * lot.w)) * grown);
    }
    return found;
}
