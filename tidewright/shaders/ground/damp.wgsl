// Measures how damp the simulated shore is at each height, so that the scenery's wet line
// continues it.

// The range of heights that is measured.
const DAMP_LOW_M = -1.5;
const DAMP_SPAN_M = 5.0;

@group(1) @binding(0) var damp_out: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(64)
fn measure_damp(@builtin(global_invocation_id) id: vec3u) {
    let wanted_m = DAMP_LOW_M + DAMP_SPAN_M * (f32(id.x) + 0.5) / f32(textureDimensions(damp_out).x);
    let half_m = sand_field_half_m();
    var sum = vec2(0.0);
    for (var column = 0; column < 12; column++) {
        let out = 0.96 - 0.1 * f32(column / 2);
        var point = vec2(select(-out, out, (column & 1) == 1) * half_m.x, 0.0);
        // Some look a little lower, which gives the wet sand a damp fringe.
        let sought_m = wanted_m - 0.012 * f32(column);
        for (var stride = 0.5; stride > 0.001; stride *= 0.5) {
            point.y += select(-stride, stride, ground_height_m(point) > sought_m) * half_m.y;
        }
        let miss_m = ground_height_m(point) - sought_m;
        let skin = sand_skin(point);
        // Round an island nothing may stand so high, and the sea bed must not make the hills wet.
        let above_m = min(-miss_m, wanted_m - frame.sea_level_m);
        let moisture = min(skin.x, mix(1.0, 0.08, smoothstep(0.1, 0.9, above_m)));
        // Rock says nothing of the sand.
        sum += vec2(moisture, 1.0) * (0.001 + saturate(skin.z)) / (0.002 + miss_m * miss_m);
    }
    textureStore(damp_out, vec2(id.x, 0u), vec4(sum.x / sum.y));
}
