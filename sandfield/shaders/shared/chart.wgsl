// The chart is one sheet of texels for the whole landscape. Its centre follows the simulated
// cells; outside, texels grow by a fixed ratio. The including shader binds `sand_view`.

struct SandView {
    clip_from_world: mat4x4f,
    eye: vec3f,
    // The width of a pixel one metre from the eye.
    pixel_m: f32,
    to_sun: vec3f,
    // Ground that lies wholly below this is not drawn.
    lowest_m: f32,
    sunlight: vec3f,
    // Whose turn it is among the tiles that wait to be lit afresh.
    relight_turn: u32,
    skylight: vec3f,
    // `Motion` in `view.rs`.
    sun_motion: u32,
    texels: vec2f,
    centre_half_texels: vec2f,
    // The sides of a texel in the centre.
    texel_m: vec2f,
    // The logarithm of the ratio between one outer texel and the next.
    growth: vec2f,
    // Ground that lies wholly below this is drawn coarsely.
    veiled_m: f32,
}

const SAND_TILE_TEXELS = 16;

fn sand_world_from_chart(texel: vec2f) -> vec2f {
    let centred = texel - 0.5 * sand_view.texels;
    let inner = min(abs(centred), sand_view.centre_half_texels);
    let outer = (exp((abs(centred) - inner) * sand_view.growth) - 1.0) / sand_view.growth;
    return sign(centred) * (inner + outer) * sand_view.texel_m;
}

fn sand_chart_from_world(point: vec2f) -> vec2f {
    let reach = abs(point) / sand_view.texel_m;
    let inner = min(reach, sand_view.centre_half_texels);
    let outer = log(1.0 + (reach - inner) * sand_view.growth) / sand_view.growth;
    return 0.5 * sand_view.texels + sign(point) * (inner + outer);
}

fn sand_chart_uv(point: vec2f) -> vec2f {
    return sand_chart_from_world(point) / sand_view.texels;
}

// Half the sides of the simulated field.
fn sand_field_half_m() -> vec2f {
    return sand_view.centre_half_texels * sand_view.texel_m;
}

// The sides of a texel at a point.
fn sand_spacing_m(point: vec2f) -> vec2f {
    return sand_view.texel_m + max(abs(point) - sand_field_half_m(), vec2(0.0)) * sand_view.growth;
}

// How far inside the simulated field a point is; negative outside.
fn sand_inset_m(point: vec2f) -> f32 {
    let inside = sand_field_half_m() - abs(point);
    return min(inside.x, inside.y);
}
