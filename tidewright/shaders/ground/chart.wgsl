// The chart is one square of texels for the whole landscape. Its centre follows the simulated
// cells; outside, texels grow by a fixed ratio out to the hills. The including shader binds `chart`.

struct Chart {
    texels: f32,
    centre_half_texels: f32,
    // The side of a texel in the centre.
    texel_m: f32,
    // The logarithm of the ratio between one outer texel and the next.
    growth: f32,
}

const TILE_TEXELS = 16;
// The range of heights that the shore's dampness profile covers.
const DAMP_LOW_M = -1.5;
const DAMP_SPAN_M = 5.0;

fn world_from_chart(texel: vec2f) -> vec2f {
    let centred = texel - 0.5 * chart.texels;
    let inner = min(abs(centred), vec2(chart.centre_half_texels));
    let outer = (exp((abs(centred) - inner) * chart.growth) - 1.0) / chart.growth;
    return sign(centred) * (inner + outer) * chart.texel_m;
}

fn chart_from_world(point: vec2f) -> vec2f {
    let reach = abs(point) / chart.texel_m;
    let inner = min(reach, vec2(chart.centre_half_texels));
    let outer = log(1.0 + (reach - inner) * chart.growth) / chart.growth;
    return 0.5 * chart.texels + sign(point) * (inner + outer);
}

fn chart_uv(point: vec2f) -> vec2f {
    return chart_from_world(point) / chart.texels;
}

fn chart_centre_half_m() -> f32 {
    return chart.centre_half_texels * chart.texel_m;
}

// The sides of a texel at a point.
fn chart_spacing_m(point: vec2f) -> vec2f {
    return chart.texel_m + max(abs(point) - chart_centre_half_m(), vec2(0.0)) * chart.growth;
}

// How far inside the simulated square a point is; negative outside.
fn chart_inset_m(point: vec2f) -> f32 {
    return chart_centre_half_m() - max(abs(point.x), abs(point.y));
}
