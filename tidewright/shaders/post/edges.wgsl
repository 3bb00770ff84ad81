// Anti-aliasing in the manner of FXAA (Lottes 2009): find an edge, follow it to both ends of its
// step, and blend across it by where on the step the pixel lies.

// High enough that the grain of the sand is not taken for edges.
const LEAST_CONTRAST = 0.07;

fn luma(uv: vec2f) -> f32 {
    return read(uv).a;
}

// How many pixels away the edge ends, and the luma there less the edge's.
fn edge_end(start: vec2f, stride: vec2f, edge_luma: f32, tolerance: f32) -> vec2f {
    var end = vec2(1.0, luma(start + stride) - edge_luma);
    for (var n = 0.0; n < 7.0 && abs(end.y) < tolerance; n += 1.0) {
        end.x += 1.0 + 0.6 * n;
        end.y = luma(start + stride * end.x) - edge_luma;
    }
    return end;
}

@fragment
fn smooth_edges(screen: Screen) -> @location(0) vec4f {
    let uv = screen.uv;
    let texel = vec3(source_texel(), 0.0);
    let here = read(uv);
    let sides = vec4(luma(uv - texel.xz), luma(uv + texel.xz), luma(uv - texel.zy), luma(uv + texel.zy));
    let high = max(sides.xy, sides.zw);
    let low = min(sides.xy, sides.zw);
    let contrast = max(here.a, max(high.x, high.y)) - min(here.a, min(low.x, low.y));
    if contrast < LEAST_CONTRAST {
        return vec4(here.rgb, 1.0);
    }

    let skew = vec2(texel.x, -texel.y);
    let corners = vec4(luma(uv - texel.xy), luma(uv + skew), luma(uv - skew), luma(uv + texel.xy));
    let bend_x = vec3(corners.x + corners.y, sides.x + sides.y, corners.z + corners.w) - 2.0 * vec3(sides.z, here.a, sides.w);
    let bend_y = vec3(corners.x + corners.z, sides.z + sides.w, corners.y + corners.w) - 2.0 * vec3(sides.x, here.a, sides.y);
    let is_level = dot(abs(bend_y) - abs(bend_x), vec3(1.0, 2.0, 1.0)) >= 0.0;
    let steps = select(sides.xy, sides.zw, is_level) - here.a;
    let is_before = abs(steps.x) > abs(steps.y);
    let step = select(steps.y, steps.x, is_before);
    let across = select(texel.xz, texel.zy, is_level) * select(1.0, -1.0, is_before);
    let along = select(texel.zy, texel.xz, is_level);

    let back = edge_end(uv + 0.5 * across, -along, here.a + 0.5 * step, 0.25 * abs(step));
    let on = edge_end(uv + 0.5 * across, along, here.a + 0.5 * step, 0.25 * abs(step));
    let nearer = select(on, back, back.x < on.x);
    let on_step = select(0.0, 0.5 - nearer.x / (back.x + on.x), nearer.y * step > 0.0);
    let alone = smoothstep(0.0, 1.0, abs(dot(2.0 * sides + corners, vec4(1.0 / 12.0)) - here.a) / contrast);
    return vec4(read(uv + across * max(on_step, 0.35 * alone * alone)).rgb, 1.0);
}
