// Lights the water, in one pass over the screen.

// The square of water's refractive index.
const SEA_INDEX_SQUARED = 1.777;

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
    let path = water.depth_m * 0.5 * (sea_slant(to_eye.y) + sea_slant(sea_light_direction().y));
    let silt = 2.6 * water.silt;
    // Bubbles under fresh foam make the water milky.
    let bubbles = 2.0 * water.foam * water.foam;
    let scattering = sea_frame.murk + silt + bubbles;
    let clear = mix(sea_frame.deep_colour, sea_frame.shallow_colour, exp(-water.depth_m / 3.5));
    let tint = exp(-sea_frame.absorption * min(path, 0.7));
    let colour = (clear * sea_frame.murk + sea_frame.silt_colour * tint * silt + vec3f(0.5, 0.68, 0.66) * bubbles) / max(scattering, 1e-4);
    let through = exp(-(2.0 * sea_frame.absorption + scattering) * path);
    return bed * through + colour * light * (1.0 - exp(-(scattering + 2.0 * sea_frame.absorption.g) * path));
}

// Light that has come through a crest from behind.
fn sea_crest_glow(water: SeaWater, to_eye: vec3f, direct: vec3f, ambient: vec3f) -> vec3f {
    let toward = normalize(to_eye.xz + 1e-6);
    let face = saturate(-dot(water.slope, toward) * 3.5);
    let thin = smoothstep(-0.3, 0.9, water.crest_m / (sea_waves.swell_height_m + 0.1));
    let backlit = saturate(0.4 - 0.6 * dot(sea_light_direction().xz, toward));
    let colour = sea_frame.shallow_colour * vec3f(1.1, 1.25, 0.85);
    return colour * (direct * backlit + 0.5 * ambient) * face * thin * smoothstep(0.03, 0.4, water.depth_m);
}

fn sea_shade(water: SeaWater, pixel: vec2f, ray: vec3f, scene: vec3f) -> vec3f {
    let position = sea_frame.eye + water.offset;
    let distance = length(water.offset);
    let to_eye = -water.offset / distance;
    let to_light = sea_light_direction();
    let direct = sea_light_direct(position);
    let ambient = sea_light_ambient(position);
    let sunlight = direct * max(to_light.y, 0.0);
    let footprint = sea_footprint(ray, water.range);

    let gusts = mix(0.55, 1.35, sea_patches(position.xz, footprint));
    let ruffle = mix(0.12, 1.0, water.unrest) * gusts * (1.0 + water.silt);
    let ripples = sea_ripples(position.xz, footprint, water.depth_m + 0.004 * water.cover, distance);
    let fine_slope = ripples.slope * ruffle;
    let slope = water.slope / max(1.0, 0.7 * length(water.slope)) + fine_slope;
    let normal = sea_normal(slope);
    // The sun's own width, and the grains that show as sand drains.
    let drained = 1.0 - water.gloss;
    let unseen = (ripples.variance + 0.002 * smoothstep(0.0, 0.03, footprint.blur_m)) * ruffle * ruffle;
    let variance = 0.0003 + unseen + 0.03 * drained * drained + 0.0012 * (1.0 - water.cover);
    let deviation = sqrt(variance);

    var bed = scene;
    if water.depth_m > 0.01 && water.depth_m < 12.0 {
        let seen = sea_refracted_pixel(pixel, water.offset, slope, water.depth_m, water.range * 0.995);
        let floor = sea_frame.eye + sea_ray(seen) * min(sea_scene_range(seen), 1e4);
        let sunlit = sunlight.g / (sunlight.g + ambient.g + 1e-9);
        let caustics = sea_caustics(floor.xz, fine_slope, water.depth_m, footprint);
        bed = sea_scene_at(seen) * mix(1.0, caustics, sunlit * mix(0.25, 1.0, water.unrest) * saturate(1.0 - water.foam - 2.0 * water.silt));
    }
    // Wet sand is dark because its film traps light. Deeper water hands that light on, paler.
    bed = mix(bed, dot(bed, vec3f(0.4, 0.5, 0.1)) * vec3f(1.3, 1.25, 1.1), 0.55 * smoothstep(0.02, 0.35, water.depth_m));
    var colour = sea_body(water, bed, sunlight + ambient, to_eye) + sea_crest_glow(water, to_eye, direct, ambient);

    // A ray that is reflected downward meets the next wave, and sees the sky in that.
    var mirrored = reflect(-to_eye, normal);
    mirrored = normalize(vec3f(mirrored.x, abs(mirrored.y) + deviation, mirrored.z));
    var reflection = sea_light_sky(mirrored, saturate(2.0 * deviation));
    let fresnel = sea_fresnel(dot(normal, to_eye), deviation) * smoothstep(0.0, 0.8, water.gloss);
    if distance < 150.0 && fresnel > 0.015 {
        let found = sea_reflected_scene(water.offset, mirrored, pixel);
        reflection = mix(reflection, found.rgb, found.a * (1.0 - smoothstep(100.0, 150.0, distance)));
    }
    let glare = min(sea_glitter(normal, to_eye, to_light, variance), 24.0) * water.gloss;
    let glitter = direct * mix(glare, sea_sparkle(glare, pixel), 0.7 * smoothstep(0.0003, 0.004, unseen) * water.cover);
    colour = mix(colour, reflection, fresnel) + glitter;

    var froth = SeaFroth(0.0, 1.0);
    if water.foam > 0.004 {
        froth = sea_froth(position.xz, water.drift, water.foam, footprint);
        // Foam is translucent, so light wraps round it.
        let lit = direct * saturate(0.75 * dot(normal, to_light) + 0.25) + ambient;
        // Its creases keep the sky's light and the water's colour.
        colour = mix(colour, lit * froth.shade + (ambient + colour) * 0.35 * saturate(0.9 - froth.shade), froth.opacity);
    }
    return sea_light_finish(SeaPixel(
        colour, scene, position, normal, -to_eye, distance, water.depth_m, water.crest_m, water.cover,
        froth.opacity, water.foam, glitter * (1.0 - froth.opacity), pixel,
    ));
}

struct SeaFragment {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

fn sea_compose(pixel: vec2f) -> SeaFragment {
    let scene = textureLoad(sea_scene_colour, vec2i(pixel), 0);
    let scene_depth = textureLoad(sea_scene_depth, vec2i(pixel), 0).x;
    let ray = sea_ray(pixel);
    let water = sea_water(pixel, ray, sea_range(scene_depth));
    var fragment = SeaFragment(scene, scene_depth);
    // A loop that runs at most once: software rasterisers skip loops, but may run both sides of an `if`.
    for (var is_wet = water.gloss > 0.01; is_wet; is_wet = false) {
        let colour = sea_shade(water, pixel, ray, scene.rgb);
        fragment.colour = vec4f(mix(scene.rgb, colour, smoothstep(0.01, 0.15, water.gloss)), scene.a);
        if water.is_submerged && water.cover > 0.5 {
            fragment.depth = sea_frame.depth_terms.y / water.range - sea_frame.depth_terms.x;
        }
    }
    return fragment;
}

@vertex
fn sea_whole_screen(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn sea_colour_and_depth(@builtin(position) position: vec4f) -> SeaFragment {
    return sea_compose(position.xy);
}

@fragment
fn sea_colour_only(@builtin(position) position: vec4f) -> @location(0) vec4f {
    return sea_compose(position.xy).colour;
}
