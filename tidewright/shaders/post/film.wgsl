// A camera's way from scene light to display colour: vignette, grade and filmic curve.

const FILM_EXPOSURE = 1.03;

// A toe, a straight middle and a long shoulder, in the manner of Uchimura (2017).
fn film_curve(light: vec3f) -> vec3f {
    const MIDDLE = 0.2;
    const SHOULDER = 0.48;
    const CONTRAST = 1.12;
    let straight = MIDDLE + CONTRAST * (light - MIDDLE);
    // The power `CONTRAST`, to a tenth of a display's step.
    let root = sqrt(light * (1.0 / MIDDLE));
    let toe = light * (0.3099 + 0.9328 * sqrt(root) - 0.2427 * root);
    let shoulder = 1.0 - (1.0 - SHOULDER) * exp((SHOULDER - straight) * (1.0 / (1.0 - SHOULDER)));
    return select(select(straight, shoulder, straight > vec3(SHOULDER)), toe, light < vec3(MIDDLE));
}

// The curve on each channel alone turns a golden sky lemon, so highlights keep some of their true
// hue, until they are bright enough to burn out.
fn film_print(light: vec3f) -> vec3f {
    let peak = max(light.r, max(light.g, light.b));
    let shown = film_curve(light + 0.06 * max(peak - 1.0, 0.0));
    let true_hue = light * (max(shown.r, max(shown.g, shown.b)) / peak);
    return mix(shown, true_hue, 0.6 * smoothstep(0.5, 1.0, peak) / (1.0 + 0.04 * peak * peak * peak));
}

// In the dark the eye's rods take over, and dim things lose their colour to a silvery blue.
// Lanterns and the last glow in the west are bright enough to keep theirs.
fn film_night_vision(light: vec3f) -> vec3f {
    let dark = saturate((log2(controls.sky_exposure) + 8.0) / 8.0);
    let rods = dot(light, vec3(0.2, 0.62, 0.18)) * vec3(0.66, 1.25, 2.7);
    return mix(light, rods, 0.55 * dark * (1.0 - smoothstep(0.1, 0.35, light.r)));
}

// Two roots stand in for the power, to a tenth of a step.
fn film_srgb(colour: vec3f) -> vec3f {
    let root = sqrt(colour);
    let curved = 0.2981 * sqrt(root) + 0.8338 * root - 0.0553 * colour - 0.0768;
    return select(curved, 12.92 * colour, colour < vec3(0.0031308));
}

// Shade leans to blue and highlights to gold. The shoulder bleaches, so a little saturation gives
// back what it takes.
fn film_grade(light: vec3f) -> vec3f {
    let brightness = dot(light, POST_LUMA);
    let toned = light * mix(vec3(0.975, 1.0, 1.045), vec3(1.015, 1.0, 0.975), smoothstep(0.08, 0.6, brightness));
    return mix(vec3(brightness), toned, 1.08);
}

fn filmed(light: vec3f, uv: vec2f) -> vec3f {
    let vignette = 1.0 - 0.26 * dot(uv - 0.5, uv - 0.5);
    let exposed = film_night_vision(light) * FILM_EXPOSURE * controls.exposure * vignette;
    // The floor keeps black from being divided by 0.
    return film_srgb(film_print(max(film_grade(exposed), vec3(1e-6))));
}
