// Gathers sun, moon and airglow into one picture of the sky, without clouds and with them.

@group(0) @binding(10) var clear_output: texture_storage_2d<rgba16float, write>;
@group(0) @binding(11) var cloudy_output: texture_storage_2d<rgba16float, write>;
@group(0) @binding(12) var coarse_output: texture_storage_2d<rgba16float, write>;

// The graduated filter follows the clear sky alone, so clouds keep their contrast.
fn graduated_filter(clear: vec3f) -> f32 {
    let glare = luminance(clear) / frame.filter_onset;
    let gain = max(frame.filter_gain * pow(1.0 + glare * glare, -0.34), 1e-3);
    return pow(gain, frame.filter_strength);
}

var<workgroup> block: array<vec4f, 64>;

// Alpha holds the filter's gain: dividing by it gives the true radiance back.
@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
    let size = vec2f(textureDimensions(clear_output));
    let direction = sky_direction_from_dome((vec2f(id.xy) + 0.5) / size);
    let clear = storable(clear_sky(direction));
    let cloud = clouds(direction, clear, sketch_cumulus(direction), 3.0 / size.x);
    let gain = graduated_filter(clear);
    let cloudy = vec4f(storable(clear * cloud.a + cloud.rgb), 1.0) * gain;
    textureStore(clear_output, id.xy, vec4f(clear, 1.0) * gain);
    textureStore(cloudy_output, id.xy, cloudy);

    // Wide filters read block means, so that a cloud drifting past a tap does not flicker.
    block[thread] = cloudy;
    workgroupBarrier();
    if thread == 0u {
        var sum = vec4f(0.0);
        for (var i = 0; i < 64; i += 8) {
            sum += (block[i] + block[i + 1]) + (block[i + 2] + block[i + 3])
                + (block[i + 4] + block[i + 5]) + (block[i + 6] + block[i + 7]);
        }
        textureStore(coarse_output, id.xy / 8u, sum / 64.0);
    }
}
