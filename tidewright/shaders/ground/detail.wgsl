// Reads the repeating textures of `detail.rs`.

@group(1) @binding(0) var details: texture_2d_array<f32>;
@group(1) @binding(1) var repeating: sampler;
@group(1) @binding(2) var grazing: sampler;

// The layers of `details`. Each holds a slope, a tone and one thing more.
const GRAIN = 0;
const RIPPLES = 1;
const STONE = 2;
const DETAIL_TEXELS = 512.0;

// Turned off the axes, so that the repeats do not line up with the shore.
const FROM_ABOVE = mat2x3(0.891, 0.0, 0.454, -0.454, 0.0, 0.891);
const FROM_THE_SIDE = mat2x3(0.0, 0.0, 1.0, 0.0, 1.0, 0.0);
const FROM_THE_FRONT = mat2x3(1.0, 0.0, 0.0, 0.0, 1.0, 0.0);

// A point on a surface, with the size of its pixel. Reads at a stated mip level are allowed in
// branches, and cost a fraction of reads with stated gradients.
struct Footprint {
    point: vec3f,
    normal: vec3f,
    pixel_m: f32,
    // The mip level of a texture that repeats every metre.
    level: f32,
}

fn footprint(point: vec3f, normal: vec3f) -> Footprint {
    let to_eye = frame.eye - point;
    let away_m = length(to_eye);
    let pixel_m = frame.pixel_m * away_m * inverseSqrt(max(dot(normal, to_eye) / away_m, 0.05));
    return Footprint(point, normal, pixel_m, log2(pixel_m * DETAIL_TEXELS));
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

// From above, and sharp at a grazing angle. It cannot be called in a branch. The including shader
// defines `GRAZING_BIAS`, in mip levels.
fn sharp_detail(layer: i32, point: vec3f, repeat_m: f32) -> Detail {
    let uv = point * FROM_ABOVE / repeat_m;
    return unpack_detail(textureSampleBias(details, grazing, uv, layer, GRAZING_BIAS), FROM_ABOVE);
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
