// Sun shafts: the bright sky round the sun, streaked away from it in two passes (Mitchell 2007).

const STREAK_TAPS = 10.0;
// The share of the way to the sun that a streak gathers light from.
const STREAK_REACH = 0.95;
// Against the bloom, which they are added to.
const SHAFT_STRENGTH = 8.5;
const SHAFT_TINT = vec3(1.25, 0.92, 0.55);

// In heights of the picture.
fn from_sun(uv: vec2f) -> f32 {
    return length((uv - controls.sun_uv) * source_size() / source_size().y);
}

@compute @workgroup_size(8, 8)
fn gather_sky(@builtin(global_invocation_id) id: vec3u) {
    let uv = output_uv(id);
    let corner = vec2i(uv * source_size()) - 2;
    let corners = vec4(depth_at(corner + vec2(1, 0)), depth_at(corner + vec2(3, 1)), depth_at(corner + vec2(2, 3)), depth_at(corner + vec2(0, 2)));
    let is_sky = dot(step(corners, vec4(0.0)), vec4(0.25));
    let sky = max(source_around(uv, 1.0).rgb, vec3(0.0));
    let brightness = dot(sky, POST_LUMA);
    let nearness = exp(-4.5 * from_sun(uv));
    textureStore(output, id.xy, vec4(sky * is_sky * nearness * smoothstep(0.3, 1.4, brightness) / (1.0 + 0.45 * brightness), 1.0));
}

fn streaked(uv: vec2f, reach: f32) -> vec3f {
    var sum = vec3(0.0);
    for (var tap = 0.0; tap < STREAK_TAPS; tap += 1.0) {
        sum += source_at(mix(uv, controls.sun_uv, reach * tap / STREAK_TAPS)).rgb;
    }
    return sum / STREAK_TAPS;
}

@compute @workgroup_size(8, 8)
fn streak(@builtin(global_invocation_id) id: vec3u) {
    textureStore(output, id.xy, vec4(streaked(output_uv(id), 1.6 * STREAK_REACH / STREAK_TAPS), 1.0));
}

// Haze is uneven, which parts the glow into rays.
fn rays(uv: vec2f) -> f32 {
    let way = normalize((uv - controls.sun_uv) * source_size() + 1e-3);
    let broad = textureSampleLevel(white_noise, post_tiled, way * 4.0 / 256.0, 0.0).x;
    let fine = textureSampleLevel(white_noise, post_tiled, way * 11.0 / 256.0, 0.0).y;
    return 0.3 + 1.6 * smoothstep(0.25, 0.8, mix(broad, fine, 0.4));
}

// `other` is the bloom.
@compute @workgroup_size(8, 8)
fn streak_and_add(@builtin(global_invocation_id) id: vec3u) {
    let uv = output_uv(id);
    // Near the sun there is glare enough already, and far from it they would only fog the picture.
    let reach = smoothstep(-0.1, 0.25, from_sun(uv)) * smoothstep(1.0, 0.25, from_sun(uv));
    let shafts = streaked(uv, STREAK_REACH) * SHAFT_TINT * reach * rays(uv);
    textureStore(output, id.xy, other_at(uv) + vec4(SHAFT_STRENGTH * controls.shafts * shafts, 0.0));
}
