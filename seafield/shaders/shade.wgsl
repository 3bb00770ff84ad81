// Lights one pixel of water.

// The square of water's refractive index.
const SEA_INDEX_SQUARED = 1.777;
const SEA_LEAST_CAUSTICS = 0.02;
// Water that is further off reflects only the sky.
const SEA_FURTHEST_MIRROR_M = 90.0;

// Schlick (1994). Facets too small to see hide one another near the horizon, which keeps a rough sea
// darker than its sky (Bruneton, Neyret and Holzschuch 2010).
fn sea_fresnel(cosine: f32, slope_deviation: f32) -> f32 {
    let grazing = pow(1.0 - saturate(cosine), 5.0 * exp(-2.69 * slope_deviation));
    return 0.02 + 0.98 * grazing / (1.0 + 22.7 * slope_deviation * sqrt(slope_deviation));
}

// The sun in facets whose slopes are normally distributed (Cox and Munk 1954), over the direct light.
fn sea_glitter(normal: vec3f, to_eye: vec3f, to_light: vec3f, variance: f32) -> f32 {
    let halfway = normalize(to_eye + to_light);
    let cosine = max(dot(normal, halfway), 0.05);
    let cosine_squared = cosine * cosine;
    let facets = exp((cosine_squared - 1.0) / (cosine_squared * variance)) / (variance * cosine_squared * cosine_squared);
    let facing = max(dot(normal, to_eye), 0.0) + sqrt(variance);
    return facets * sea_fresnel(dot(to_eye, halfway), 0.0) / (4.0 * facing) * smoothstep(0.0, 0.05, to_light.y);
}

// Metres of path for each metre of depth, for light that enters with this upward cosine.
fn sea_slant(cosine: f32) -> f32 {
    return inverseSqrt(1.0 - (1.0 - cosine * cosine) / SEA_INDEX_SQUARED);
}

// The light that comes up out of the water: the bed, dimmed, and what the water itself scatters.
fn sea_body(water: SeaWater, bed: vec3f, light: vec3f, to_eye: vec3f) -> vec3f {
    let path = (water.depth_m + 0.3 * water.tumble) * 0.5 * (sea_slant(to_eye.y) + sea_slant(sea_light_direction().y));
    let silt = 2.6 * water.silt;
    // Bubbles under fresh foam make the water milky.
    let bubbles = 1.4 * water.foam * water.foam;
    let scattering = sea_frame.murk + silt + bubbles;
    let clear = mix(sea_frame.deep_colour, sea_frame.shallow_colour, exp(-water.depth_m / 3.5));
    let tint = exp(-sea_frame.absorption * min(path, 0.7));
    let colour = (clear * sea_frame.murk + sea_frame.silt_colour * tint * silt + vec3f(0.5, 0.68, 0.66) * bubbles) / max(scattering, 1e-4);
    let through = exp(-(2.0 * sea_frame.absorption + scattering) * path);
    return bed * through + colour * light * (1.0 - exp(-(scattering + 2.0 * sea_frame.absorption.g) * path));
}

// Light that has come through a crest from behind.
fn sea_crest_glow(water: SeaWater, crest_m: f32, to_eye: vec3f, direct: vec3f, ambient: vec3f) -> vec3f {
    let toward = normalize(to_eye.xz + 1e-6);
    let face = saturate(-dot(water.slope, toward) * 3.5);
    let thin = smoothstep(-0.3, 0.9, crest_m / (sea_waves.swell_height_m + 0.1));
    let backlit = saturate(0.4 - 0.6 * dot(sea_light_direction().xz, toward));
    let colour = sea_frame.shallow_colour * vec3f(3.0, 0.95, 0.65) * saturate(1.0 - 1.5 * water.foam - water.silt);
    return colour * (direct * backlit + 0.5 * ambient) * face * thin * smoothstep(0.03, 0.4, water.depth_m);
}

// From 0 where a film of water lingers to 1 where it sinks in first.
fn sea_puddles(point: vec2f) -> f32 {
    let broad = sin(point * vec2f(1.1, 1.9) + 1.8 * sin(point.yx * vec2f(1.3, 0.8)));
    let fine = sin(point * vec2f(6.1, 4.3) + 2.5 * broad.yx);
    return 0.5 + 0.2 * (broad.x + broad.y) + 0.1 * fine.x * fine.y;
}

// How much steeper than usual the ripples are.
fn sea_ruffle(water: SeaWater, point: vec2f, footprint: SeaFootprint) -> f32 {
    let gusts = mix(0.55, 1.35, sea_patches(point, footprint));
    return mix(0.12, 1.0, water.unrest) * gusts * (1.0 + water.silt + 2.0 * water.tumble);
}

// The foam on a distant wind wave whose lee face is this steep.
fn sea_whitecap(lee: f32) -> f32 {
    return smoothstep(0.0, 0.7, lee - mix(3.6, 1.7, sea_frame.whitecaps)) * min(3.0 * sea_frame.whitecaps, 0.8);
}

// How plainly caustics show in full sun.
fn sea_caustic_strength(water: SeaWater, blur_m: f32) -> f32 {
    let clarity = saturate(1.0 - 1.3 * water.foam - 1.2 * water.silt) * saturate(1.6 - 10.0 * blur_m);
    let focus = smoothstep(0.03, 0.3, water.depth_m + 0.3 * water.tumble) * saturate(1.2 - 0.35 * water.depth_m);
    return clarity * focus * mix(0.55, 1.0, water.unrest);
}

fn sea_shade(water: SeaWater, hit: SeaHit, pixel: vec2f, ray: vec3f, scene: vec3f) -> vec4f {
    let position = sea_frame.eye + hit.offset;
    let crest_m = position.y - sea_waves.level_m;
    let distance = length(hit.offset);
    let to_eye = -hit.offset / distance;
    let to_light = sea_light_direction();
    let direct = sea_light_direct(position);
    let ambient = sea_light_ambient(position);
    let sunlight = direct * max(to_light.y, 0.0);
    let footprint = sea_footprint(ray, hit.range);

    let ruffle = sea_ruffle(water, position.xz, footprint);
    let ripples = sea_ripples(position.xz, footprint, water.depth_m + 0.004 * water.cover + 0.15 * water.tumble, distance);
    let fine_slope = ripples.slope * ruffle;
    let slope = water.slope / max(1.0, 0.7 * length(water.slope)) + fine_slope;
    let normal = sea_normal(slope);
    // The sun's own width, and the grains that show as sand drains.
    let drained = 1.0 - water.gloss;
    let unseen = (ripples.variance + 0.002 * smoothstep(0.0, 0.03, footprint.blur_m)) * ruffle * ruffle;
    let variance = 0.00012 + unseen + 0.03 * drained * drained + 0.0005 * (1.0 - water.cover);
    let deviation = sqrt(variance);

    var bed = scene;
    if water.depth_m > 0.015 && water.depth_m < 7.0 && water.foam < 0.8 {
        let seen = sea_refracted_pixel(pixel, hit.offset, slope, water.depth_m, hit.range * 0.995);
        bed = sea_scene_at(seen);
        let sunlit = sunlight.g / (sunlight.g + ambient.g + 1e-9);
        let strength = sunlit * sea_caustic_strength(water, footprint.blur_m);
        if sea_can(SEA_CAUSTICS) && strength > SEA_LEAST_CAUSTICS {
            let floor = position.xz - to_eye.xz * water.depth_m * 0.75 * sea_slant(to_eye.y);
            bed *= mix(1.0, sea_caustics(floor, fine_slope, footprint), strength);
        }
    }
    // Wet sand is dark because its film traps light. Deeper water hands that light on, paler.
    bed = mix(bed, dot(bed, vec3f(0.4, 0.5, 0.1)) * vec3f(1.12, 1.12, 0.95), 0.55 * smoothstep(0.02, 0.35, water.depth_m));
    bed *= 1.0 - 0.16 * water.gloss * (1.0 - smoothstep(0.02, 0.2, water.depth_m));
    // A wave's face takes in more of the sun when it is turned to it, and shows more of the depths when
    // it is turned to the eye.
    let relief = clamp(1.0 - 1.3 * dot(slope, to_light.xz) + 1.1 * dot(slope, to_eye.xz), 0.55, 1.35);
    var colour = sea_body(water, bed, (sunlight + ambient) * relief, to_eye) + sea_crest_glow(water, crest_m, to_eye, direct, ambient);

    // A ray that is reflected downward meets the next wave, and sees the sky in that.
    var mirrored = reflect(-to_eye, normal);
    mirrored = normalize(vec3f(mirrored.x, abs(mirrored.y) + deviation, mirrored.z));
    var reflection = sea_light_sky(mirrored, saturate(2.0 * deviation));
    // More than Fresnel allows, since a game's sky is dimmer than a real one. Sand drains in patches.
    let sunk_in = select(0.0, 0.6 * (1.0 - water.cover) * sea_puddles(position.xz), sea_can(SEA_SHEET));
    let film = smoothstep(0.1, 1.0, water.gloss - sunk_in) * mix(0.75, 1.0, water.cover);
    let fresnel = pow(sea_fresnel(dot(normal, to_eye), deviation), 0.92) * film;
    let sharpness = smoothstep(0.035, 0.06, fresnel) * saturate(3.0 - distance * (3.0 / SEA_FURTHEST_MIRROR_M)) * saturate(1.6 - 2.0 * water.foam);
    if sea_can(SEA_MIRROR) && SEA_REFLECTION_STEPS > 0u && sharpness > 0.0 {
        let found = sea_reflected_scene(hit.offset, mirrored, pixel);
        reflection = mix(reflection, found.rgb, found.a * sharpness);
    }
    // The true peak would flood a low sun's path with white, and hide the waves in it.
    let peak = sea_glitter(normal, to_eye, to_light, variance) * water.gloss;
    var glare = peak / (1.0 + peak * mix(0.9, mix(0.07, 0.3, smoothstep(0.0003, 0.003, unseen)), water.cover));
    if glare > 0.002 {
        glare = mix(glare, sea_sparkle(glare, pixel), mix(0.3, mix(0.55, 0.75, smoothstep(0.0003, 0.004, unseen)), water.cover));
    }
    let glitter = direct * glare;
    colour = mix(colour, reflection, fresnel) + glitter;

    var froth = SeaFroth(0.0, 1.0, 0.0);
    let foam = max(water.foam, sea_whitecap(ripples.lee * ruffle));
    if sea_can(SEA_FOAM) && foam > SEA_LEAST_FOAM {
        froth = sea_froth(position, water.drift, foam, footprint);
        // Foam is translucent, so light wraps round it.
        let lit = direct * saturate(0.55 * dot(normal, to_light) + 0.42) + mix(ambient, ambient.ggg, 0.4);
        // Its creases keep the sky's light and the water's colour.
        colour *= 1.0 - 0.22 * froth.shadow;
        colour = mix(colour, lit * froth.shade + (ambient + colour) * 0.35 * saturate(0.9 - froth.shade), froth.opacity);
    }
    return sea_light_finish(SeaPixel(
        colour, scene, position, normal, -to_eye, distance, water.depth_m, crest_m, water.cover,
        froth.opacity, foam, glitter * (1.0 - froth.opacity), pixel,
    ));
}
