// Reads the repeating textures of `detail.rs`.

// The layers of `sand_details`. Each but the last holds a slope, a tone and one thing more.
const SAND_GRAIN = 0;
const SAND_RIPPLES = 1;
const SAND_CRUMBS = 2;
const SAND_MASONRY = 3;
const SAND_STONE = 4;
const SAND_DRIFT = 5;
const SAND_DETAIL_TEXELS = 512.0;

// The patch of surface that a pixel covers.
struct SandFootprint {
    point: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    // Its short side, and the side of a square of the same area.
    short_m: f32,
    pixel_m: f32,
}

fn sand_footprint(point: vec3f, normal: vec3f) -> SandFootprint {
    let away_m = distance(sand_view.eye, point);
    let to_eye = (sand_view.eye - point) / away_m;
    let short_m = sand_view.pixel_m * away_m;
    return SandFootprint(point, normal, to_eye, short_m, short_m * inverseSqrt(max(dot(normal, to_eye), 0.05)));
}

// The plane that a texture is laid in: from above, or from the nearer of two sides where that
// would smear. The patterns are so irregular that the joins need no blending. `bias` moves them.
fn sand_plane(normal: vec3f, bias: f32) -> mat2x3f {
    let is_level = normal.y > 0.68 + 0.3 * bias;
    let sideways = select(vec3(1.0, 0.0, 0.0), vec3(0.0, 0.0, 1.0), abs(normal.x) > abs(normal.z) + bias);
    // From above it is turned off the axes, so that the repeats do not line up with the grid.
    return mat2x3(select(sideways, vec3(0.891, 0.0, 0.454), is_level), select(vec3(0.0, 1.0, 0.0), vec3(-0.454, 0.0, 0.891), is_level));
}

struct SandDetail {
    // The gradient of the bumps' height, in world space.
    tilt: vec3f,
    // Both from -1 to 1.
    tone: f32,
    extra: f32,
}

fn sand_unpack(texel: vec4f, plane: mat2x3f) -> SandDetail {
    let signed = 2.0 * texel - 1.0;
    return SandDetail(plane * signed.xy, signed.z, signed.w);
}

fn sand_detail(layer: i32, plane: mat2x3f, at: SandFootprint, repeat_m: f32) -> SandDetail {
    let level = log2(at.pixel_m * SAND_DETAIL_TEXELS / repeat_m);
    // Blending levels only about their midpoint spares most pixels the second.
    let kept = floor(level) + saturate(3.0 * fract(level) - 1.0);
    return sand_unpack(textureSampleLevel(sand_details, sand_repeating, at.point * plane / repeat_m, layer, kept), plane);
}

// Sand is grainy at every distance, as grains clump into crumbs and crumbs into clods. Two sizes
// about as large as a pixel are fixed to the ground, and each fades as the next takes over.
fn sand_grain(plane: mat2x3f, at: SandFootprint) -> SandDetail {
    let octave = log2(max(at.pixel_m, 0.0007)) + 0.3;
    let uv = at.point * plane / (SAND_DETAIL_TEXELS * exp2(floor(octave)));
    let fine = textureSampleLevel(sand_details, sand_repeating, uv, SAND_GRAIN, 0.0) - 0.5;
    let coarse = textureSampleLevel(sand_details, sand_repeating, 0.5 * uv, SAND_GRAIN, 0.0) - 0.5;
    // Unrelated patterns keep their contrast under weights of unit length.
    let weights = sqrt(vec2(1.0 - fract(octave), fract(octave))) / (1.0 + 50.0 * at.pixel_m);
    return sand_unpack(0.5 + fine * weights.x + coarse * weights.y, plane);
}

// Four smooth patterns from -1 to 1, each finer than the last, and drawn out along x as by a tide.
fn sand_drift(point: vec3f) -> vec4f {
    let uv = point * mat2x3(0.55, 0.31, 0.1, -0.1, 1.3, 1.0) / 47.0;
    return 2.0 * textureSampleLevel(sand_details, sand_repeating, uv, SAND_DRIFT, 0.0) - 1.0;
}

fn sand_bumped(normal: vec3f, tilt: vec3f) -> vec3f {
    return normalize(normal - tilt + normal * dot(normal, tilt));
}

// Three numbers from 0 to 1 for a lattice point (Jarzynski and Olano 2020).
fn sand_hash(cell: vec3i) -> vec3f {
    var v = bitcast<vec3u>(cell) * 1664525u + 1013904223u;
    v += v.yzx * v.zxy;
    v ^= v >> vec3(16u);
    v += v.yzx * v.zxy;
    return vec3f(v >> vec3(8u)) / 16777216.0;
}
