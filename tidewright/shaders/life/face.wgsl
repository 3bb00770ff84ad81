// What is painted on a glim. Points are in radii from the middle of its face, which looks along +x,
// and `blur` is the width of a pixel in the same.

const BELLY = 1.0;
const SPOTS = 2.0;
const STRIPES = 3.0;
const CAP = 4.0;
const PUPIL = vec3(0.012, 0.008, 0.025);

fn inside(distance: f32, blur: f32) -> f32 {
    return saturate(0.5 - distance / blur);
}

// Lays a colour over premultiplied paint.
fn over(under: vec4f, colour: vec3f, cover: f32) -> vec4f {
    return mix(under, vec4(colour, 1.0), cover);
}

// The distance to the one ball in each unit cell, whose radius is up to `largest`.
fn scattered(point: vec3f, largest: f32) -> f32 {
    let cell = vec3u(vec3i(floor(point)) + 64);
    let mixed = (cell.x * 0x9e3779b9u) ^ (cell.y * 0x85ebca6bu) ^ (cell.z * 0xc2b2ae35u);
    let chance = unpack4x8unorm((mixed ^ (mixed >> 15u)) * 0x2c1b3c6du);
    return distance(fract(point), mix(vec3(largest), vec3(1.0 - largest), chance.xyz)) - largest * (0.6 + 0.4 * chance.w);
}

fn bubbles(point: vec3f, blur: f32) -> f32 {
    return inside(scattered(3.5 * point, 0.17), 0.06 + 3.5 * blur);
}

// `marks` are the pattern and the rash.
fn patterned(paint: vec3f, point: vec3f, marks: vec2f, blur: f32) -> vec3f {
    let soft = blur + 0.03;
    let off_face = 1.0 - smoothstep(0.35, 0.65, point.x - 0.6 * max(point.y - 0.15, 0.0));
    let round = atan2(point.z, point.x + 1e-6);
    let belly = inside(length(vec2(0.75 * point.z, point.y + 0.3)) - 0.55, soft + 0.1) * step(0.0, point.x);
    let spots = inside(scattered(2.1 * point, 0.42), 2.1 * soft) * off_face;
    let stripes = inside(abs(fract(2.3 * point.y + 0.07 * cos(3.0 * round)) - 0.5) - 0.2, 2.3 * soft) * off_face;
    let cap = inside(0.42 - 0.1 * cos(7.0 * round) - point.y, soft);
    let pale = dot(vec4(belly, spots, 0.8 * stripes, cap), vec4f(vec4(marks.x) == vec4(BELLY, SPOTS, STRIPES, CAP)));
    let rash = marks.y * inside(scattered(4.0 * point + 9.0, 0.36), 4.0 * soft);
    return mix(mix(paint, mix(paint, vec3(0.95, 0.92, 0.85), 0.6 - min(2.0 * blur, 0.3)), pale), vec3(0.3, 0.06, 0.25), 0.8 * rash);
}

// Premultiplied. `mood` is `Role::face`.
fn face_at(point: vec3f, mood: vec4f, eye_size: f32, blur: f32) -> vec4f {
    let soft = max(blur, 0.008);
    let both = vec2(abs(point.z), point.y);
    var paint = over(vec4(0.0), vec3(1.0, 0.25, 0.3), 0.55 * inside(length((both - vec2(0.62, -0.17)) * vec2(1.0, 1.5)) - 0.12, 0.12));

    // From afar the eyes and their lines are drawn larger, or they would be lost.
    let size = eye_size * (1.0 + min(1.2 * blur, 0.2));
    let eye = (both - vec2(0.37, 0.08)) / size;
    let open = min(mood.x, 1.0);
    let alarm = saturate(4.0 * (mood.x - 1.0));
    let radii = vec2(0.16, 0.205 * max(open, 0.05)) * (1.0 + 0.25 * alarm);
    // A sad lid droops outward.
    let lid = eye.y - 0.3 + saturate(-mood.z) * (1.0 - alarm) * (0.2 + 0.55 * eye.x);
    let ball = inside(max((length(eye / radii) - 1.0) * radii.y, lid), soft) * step(0.2, open);
    let iris = PUPIL + vec3(0.05, 0.06, 0.16) * saturate(-5.0 * eye.y);
    paint = over(paint, mix(iris, vec3(1.0), alarm * inside(0.1 - length(eye), soft)), ball);
    let unmirrored = vec2(eye.x * sign(point.z), eye.y);
    let glints = min(distance(unmirrored, vec2(0.05, 0.08 * open)) - 0.058, distance(unmirrored, vec2(-0.055, -0.085 * open)) - 0.026);
    paint = over(paint, vec3(1.5), inside(glints, soft) * ball * (1.0 - alarm) * (1.0 - min(4.0 * blur, 0.7)));
    let line = 0.026 + 0.25 * blur;
    let along = min(abs(eye.x), 0.15);
    let arch = distance(vec2(abs(eye.x), eye.y), vec2(along, mood.y * (0.06 - 4.5 * along * along) - 0.02));
    paint = over(paint, PUPIL, inside(arch - line, soft) * step(open, 0.2));

    let corner = min(both.x, 0.11);
    let lip = vec2(corner, -0.17 + mood.z * (5.0 * corner * corner - 0.04));
    paint = over(paint, PUPIL, inside(distance(both, lip) - 0.7 * line, soft) * (1.0 - saturate(4.0 * mood.w)));
    let gape = vec2(0.075 + 0.05 * mood.w + 0.02 * mood.z, 0.02 + 0.11 * mood.w);
    let mouth = both - vec2(0.0, -0.19);
    let hole = max((length(mouth / gape) - 1.0) * gape.y, mouth.y - mix(0.2, 0.03, saturate(mood.z)));
    let tongue = mix(vec3(0.06, 0.005, 0.015), vec3(0.9, 0.2, 0.25), inside(mouth.y + 0.45 * gape.y + 4.0 * mouth.x * mouth.x, soft));
    return over(paint, tongue, inside(hole, soft) * saturate(6.0 * mood.w)) * step(0.1, point.x);
}
