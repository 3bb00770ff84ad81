// From scene light to display colour: bloom, vignette, grade, filmic curve and dither.

@group(0) @binding(2) var bloom: texture_2d<f32>;
@group(0) @binding(3) var<uniform> sky_exposure: f32;
@group(0) @binding(4) var developed: texture_storage_2d<rgba8unorm, write>;

const EXPOSURE = 1.03;
const BLOOM = 0.035;
const LUMA = vec3(0.2126, 0.7152, 0.0722);

// A toe, a straight middle and a long shoulder, in the manner of Uchimura (2017).
fn film(light: vec3f) -> vec3f {
    const MIDDLE = 0.2;
    const SHOULDER = 0.48;
    const CONTRAST = 1.12;
    let straight = MIDDLE + CONTRAST * (light - MIDDLE);
    let toe = MIDDLE * pow(light / MIDDLE, vec3(CONTRAST));
    let shoulder = 1.0 - (1.0 - SHOULDER) * exp((SHOULDER - straight) / (1.0 - SHOULDER));
    return select(select(straight, shoulder, straight > vec3(SHOULDER)), toe, light < vec3(MIDDLE));
}

// The curve on each channel alone turns a golden sky lemon, so highlights keep some of their true
// hue, until they are bright enough to burn out.
fn print_of(light: vec3f) -> vec3f {
    let peak = max(light.r, max(light.g, light.b));
    let shown = film(light + 0.06 * max(peak - 1.0, 0.0));
    let true_hue = light * (max(shown.r, max(shown.g, shown.b)) / peak);
    return mix(shown, true_hue, 0.6 * smoothstep(0.5, 1.0, peak) / (1.0 + 0.04 * peak * peak * peak));
}

// In the dark the eye's rods take over, and dim things lose their colour to a silvery blue.
// Lanterns and the last glow in the west are bright enough to keep theirs.
fn night_vision(light: vec3f) -> vec3f {
    let dark = saturate((log2(sky_exposure) + 8.0) / 8.0);
    let rods = dot(light, vec3(0.2, 0.62, 0.18)) * vec3(0.66, 1.25, 2.7);
    return mix(light, rods, 0.55 * dark * (1.0 - smoothstep(0.1, 0.35, light.r)));
}

fn srgb_from_linear(colour: vec3f) -> vec3f {
    return select(1.055 * pow(colour, vec3(1.0 / 2.4)) - 0.055, 12.92 * colour, colour < vec3(0.0031308));
}

// The result's alpha is its luma, for `smooth_edges`.
@compute @workgroup_size(8, 8)
fn develop(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= textureDimensions(source)) {
        return;
    }
    let pixel = vec2f(id.xy) + 0.5;
    let uv = pixel * source_texel();
    var light = textureLoad(source, id.xy, 0).rgb;
    light += BLOOM * textureSampleLevel(bloom, linear, uv, 0.0).rgb;
    light = night_vision(light);
    let off_centre = uv - 0.5;
    light *= EXPOSURE * (1.0 - 0.26 * dot(off_centre, off_centre));
    // The shoulder bleaches; a little saturation gives back what it takes.
    light = mix(vec3(dot(light, LUMA)), light, 1.08);
    // The floor keeps `pow` away from 0, where it is undefined.
    let colour = srgb_from_linear(print_of(max(light, vec3(1e-6))));
    // Interleaved gradient noise (Jimenez 2014) hides banding in the sky.
    let dither = fract(52.982918 * fract(dot(pixel, vec2(0.06711056, 0.00583715)))) - 0.5;
    textureStore(developed, id.xy, vec4(colour + dither / 255.0, dot(colour, LUMA)));
}
