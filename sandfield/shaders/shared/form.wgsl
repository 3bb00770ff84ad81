// The surface between the texels: round in plan, and sharp at its edges.
//
// A cubic B-spline hides the grid but melts every edge. So the heights under the spline are read
// as a blend of two levels, by their first three moments (Tsai 1985), and the blend is steepened.
// A plane has no skew under this spline, and is left as it is.

struct SandForm {
    height_m: f32,
    slope: vec2f,
    // From -1 in a crease to 1 on a sharp edge.
    edge: f32,
}

// How far the steepening lifts the spline, given the means of height, its square and its cube.
fn sand_lift_m(moments: vec3f, spacing_m: f32) -> f32 {
    let mean = moments.x;
    // The floor keeps level ground from dividing by zero.
    let variance = max(moments.y - mean * mean, 1e-4 * spacing_m * spacing_m);
    let lean = (moments.z - mean * (3.0 * variance + mean * mean)) / variance;
    let span_m = sqrt(lean * lean + 4.0 * variance);
    let share = 0.5 - 0.5 * lean / span_m;
    return (smoothstep(0.1, 0.9, share) - share) * span_m * smoothstep(0.0, 0.05 * spacing_m * spacing_m, variance);
}

// The spline's four weights, and their derivatives.
fn sand_spline(t: f32) -> mat2x4f {
    let s = 1.0 - t;
    let weights = vec4(s * s * s, 4.0 + t * t * (3.0 * t - 6.0), 4.0 + s * s * (3.0 * s - 6.0), t * t * t) / 6.0;
    return mat2x4(weights, 0.5 * vec4(-s * s, t * (3.0 * t - 4.0), s * (4.0 - 3.0 * s), t * t));
}

fn sand_height_row(first: vec2i) -> vec4f {
    return vec4(
        textureLoad(sand_height_map, first, 0).x,
        textureLoad(sand_height_map, first + vec2(1, 0), 0).x,
        textureLoad(sand_height_map, first + vec2(2, 0), 0).x,
        textureLoad(sand_height_map, first + vec2(3, 0), 0).x,
    );
}

// `texel` is a place on the chart, and `spacing_m` the sides of a texel there.
fn sand_form(texel: vec2f, spacing_m: vec2f) -> SandForm {
    let first = clamp(vec2i(texel - 0.5) - 1, vec2(0), vec2i(sand_view.texels) - 4);
    let t = saturate(texel - 1.5 - vec2f(first));
    var rows = mat4x4(sand_height_row(first), sand_height_row(first + vec2(0, 1)), sand_height_row(first + vec2(0, 2)), sand_height_row(first + vec2(0, 3)));
    let across = sand_spline(t.x);
    let along = sand_spline(t.y);
    // Measured from their own mean, so that the cubes keep their precision.
    let height_m = dot(across[0] * rows, along[0]);
    rows = mat4x4(rows[0] - height_m, rows[1] - height_m, rows[2] - height_m, rows[3] - height_m);
    let squares = mat4x4(rows[0] * rows[0], rows[1] * rows[1], rows[2] * rows[2], rows[3] * rows[3]);
    let cubes = mat4x4(squares[0] * rows[0], squares[1] * rows[1], squares[2] * rows[2], squares[3] * rows[3]);
    let by_row = mat3x4(across[0] * rows, across[0] * squares, across[0] * cubes);
    let moments = along[0] * by_row;
    let rise = mat2x3(along[0] * mat3x4(across[1] * rows, across[1] * squares, across[1] * cubes), along[1] * by_row);

    // The spline says which way a face looks, and the steepening only how steep it is.
    let side_m = max(spacing_m.x, spacing_m.y);
    let gradient = vec2(rise[0].x, rise[1].x);
    let step = 0.02 * gradient / (length(gradient) + 1e-9);
    let lift_m = sand_lift_m(moments, side_m);
    let gain = 1.0 + (sand_lift_m(moments + rise * step, side_m) - lift_m) / (dot(gradient, step) + 1e-9);
    return SandForm(height_m + lift_m, gradient * max(gain, 0.0) / spacing_m, clamp(1.5 * lift_m / side_m, -1.0, 1.0));
}
