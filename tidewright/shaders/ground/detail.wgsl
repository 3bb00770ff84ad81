// Reads the repeating textures of `detail.rs`.

@group(1) @binding(0) var details: texture_2d_array<f32>;
@group(1) @binding(1) var repeating: sampler;

// The layers of `details`. Each holds a slope, a tone and one thing more.
const GRAIN = 0;
const RIPPLES = 1;
const STONE = 2;
const DETAIL_TEXELS = 512.0;

// Turned off the axes, so that the repeats do not line up with the shore.
const FROM_ABOVE = mat2x3(0.891, 0.0, 0.454, -0.454, 0.0, 0.891);
const FROM_THE_SIDE = mat2x3(0.0, 0.0, 1.0, 0.0, 1.0, 0.0);
const FROM_THE_FRONT = mat2x3(1.0, 0.0, 0.0, 0.0, 1.0, 0.0);

// The patch of surface that a pixel covers.
struct Footprint {
    point: vec3f,
    normal: vec3f,
    // The side of a square of the same area.
    pixel_m: f32,
    // The mip level of a texture that repeats every metre.
    level: f32,
    // At a grazing angle the patch is drawn out along this.
    long_side: vec3f,
    // By how many mip levels its long side is coarser than `level`, and its short side finer.
    stretch: f32,
}

fn footprint(point: vec3f, normal: vec3f) -> Footprint {
    let away_m = distance(frame.eye, point);
    let to_eye = (frame.eye - point) / away_m;
    let facing = max(dot(normal, to_eye), 0.05);
    let short_m = frame.pixel_m * away_m;
    let pixel_m = short_m * inverseSqrt(facing);
    let long_side = (to_eye - normal * dot(normal, to_eye)) * short_m / facing;
    return Footprint(point, normal, pixel_m, log2(pixel_m * DETAIL_TEXELS), long_side, -0.5 * log2(facing));
}

struct Detail {
    // The gradient of the bumps' height, in world space.
    tilt: vec3f,
    // From -1 to 1.
    tone: f32,
    extra: f32,
}

fn unpack_detail(texel: vec4f, plane: mat2x3f) -> Detail {
    let signed = 2.0 * texel - 1.0;
    return Detail(plane * signed.xy, signed.z, signed.w);
}

fn detail_on(plane: mat2x3f, layer: i32, at: Footprint, repeat_m: f32) -> Detail {
    let uv = at.point * plane / repeat_m;
    return unpack_detail(textureSampleLevel(details, repeating, uv, layer, at.level - log2(repeat_m)), plane);
}

// From above, and sharper at a grazing angle: two finer reads along the patch.
fn sharp_detail(layer: i32, at: Footprint, repeat_m: f32) -> Detail {
    let uv = at.point * FROM_ABOVE / repeat_m;
    let step = 0.25 * at.long_side * FROM_ABOVE / repeat_m;
    let level = at.level + abs(at.stretch - 0.5) - 0.75 - log2(repeat_m);
    let both = textureSampleLevel(details, repeating, uv - step, layer, level) + textureSampleLevel(details, repeating, uv + step, layer, level);
    return unpack_detail(0.5 * both, FROM_ABOVE);
}

// `above` on flats, and the same layer from the sides on walls, where `above` would smear.
fn with_walls(above: Detail, layer: i32, at: Footprint, repeat_m: f32) -> Detail {
    let steep = 1.0 - smoothstep(0.55, 0.8, at.normal.y);
    if steep == 0.0 {
        return above;
    }
    let side = detail_on(FROM_THE_SIDE, layer, at, repeat_m);
    let front = detail_on(FROM_THE_FRONT, layer, at, repeat_m);
    let sideways = smoothstep(-0.25, 0.25, abs(at.normal.x) - abs(at.normal.z));
    // Blending unrelated patterns flattens them; unit length keeps their contrast.
    let weights = normalize(vec3(1.0 - steep, steep * sideways, steep * (1.0 - sideways)));
    return Detail(
        mat3x3(above.tilt, side.tilt, front.tilt) * weights,
        dot(vec3(above.tone, side.tone, front.tone), weights),
        dot(vec3(above.extra, side.extra, front.extra), weights),
    );
}

fn detail_all_round(layer: i32, at: Footprint, repeat_m: f32) -> Detail {
    return with_walls(detail_on(FROM_ABOVE, layer, at, repeat_m), layer, at, repeat_m);
}

fn bumped(normal: vec3f, tilt: vec3f) -> vec3f {
    return normalize(normal - tilt + normal * dot(normal, tilt));
}
