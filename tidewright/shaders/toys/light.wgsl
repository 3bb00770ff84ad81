// The shadows of toys and creatures, and the light of lanterns. Needs `stage.wgsl`.

@group(0) @binding(14) var<storage, read> stage: Stage;
@group(0) @binding(15) var toy_shadows: texture_depth_2d;
@group(0) @binding(16) var toy_shadow_test: sampler_comparison;

const FLAME = vec3(1.0, 0.56, 0.2);
const LAMP_REACH_M = 5.0;

// Only the ground, which is shaded in compute, can afford to look for sand in a lantern's way.
var<private> walls_stop_lanterns = false;

// How much of the sun they leave to a point. It has no branch: within one, Mesa 22.3 would read the
// stage again for each pixel.
fn toy_sunlight(point: vec3f) -> f32 {
    let texel = stage.cue.shadow_texel;
    let clip = shadow_clip(point);
    let uv = 0.5 + vec2(0.5, -0.5) * clip.xy;
    let aside = vec2(0.45, 0.3) * texel;
    let clear = 0.5 * (textureSampleCompareLevel(toy_shadows, toy_shadow_test, uv + aside, clip.z)
        + textureSampleCompareLevel(toy_shadows, toy_shadow_test, uv - aside, clip.z));
    return select(clear, 1.0, (texel == 0.0) | (sand_inset_m(point.xz) < -2.0));
}

// White paper in the light of the lanterns.
fn lantern_light(point: vec3f, normal: vec3f) -> vec3f {
    var light = 0.0;
    for (var index = 0u; index < MOST_LAMPS; index++) {
        let lamp = stage.lamps[index];
        let strength = lamp.w * light_lateness();
        if strength == 0.0 {
            break;
        }
        let toward = lamp.xyz - point;
        let distance_m = length(toward);
        if distance_m < LAMP_REACH_M {
            var clear = 1.0;
            for (var share = 0.2; walls_stop_lanterns && share < 0.9; share += 0.2) {
                let passed = point + 0.08 * normal + share * toward;
                clear = min(clear, smoothstep(-0.16, 0.04, passed.y - ground_height_m(passed.xz)));
            }
            let facing = saturate(0.12 + 0.88 * dot(normal, toward) / max(distance_m, 0.01));
            let fade = 1.0 - smoothstep(0.4 * LAMP_REACH_M, LAMP_REACH_M, distance_m);
            light += strength * (0.06 + 0.94 * clear) * facing * fade / (1.1 + distance_m * distance_m);
        }
    }
    return FLAME * light;
}
