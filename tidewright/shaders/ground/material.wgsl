// Sand and stone, and the light that falls on them.

@group(1) @binding(0) var details: texture_2d_array<f32>;
@group(1) @binding(1) var repeating: sampler;

// The layers of `details`. Each holds a slope, a tone and one thing more; see `detail.rs`.
const GRAIN = 0;
const RIPPLES = 1;
const STONE = 2;

struct Material {
    albedo: vec3f,
    normal: vec3f,
    // From 0, matte, through a sheen to 1, a mirror of standing water.
    gloss: f32,
}

// A point with how it changes from pixel to pixel, so that textures can be read in branches.
struct Footprint {
    point: vec3f,
    across: vec3f,
    down: vec3f,
}

struct Detail {
    // The gradient of the bumps' height, in world space.
    tilt: vec3f,
    // From -1 to 1.
    tone: f32,
    extra: f32,
}

// The detail as seen on the plane of the unit vectors `u` and `v`.
fn detail_on(layer: i32, at: Footprint, u: vec3f, v: vec3f, repeat_m: f32) -> Detail {
    let plane = mat2x3(u / repeat_m, v / repeat_m);
    let texel = 2.0 * textureSampleGrad(details, repeating, at.point * plane, layer, at.across * plane, at.down * plane) - 1.0;
    return Detail(u * texel.x + v * texel.y, texel.z, texel.w);
}

// Turned off the axes, so that the repeats do not line up with the shore.
fn detail_from_above(layer: i32, at: Footprint, repeat_m: f32) -> Detail {
    return detail_on(layer, at, vec3(0.891, 0.0, 0.454), vec3(-0.454, 0.0, 0.891), repeat_m);
}

// From above on flats and from the sides on walls, where the first would smear.
fn detail_all_round(layer: i32, at: Footprint, normal: vec3f, repeat_m: f32) -> Detail {
    let above = detail_from_above(layer, at, repeat_m);
    let steep = 1.0 - smoothstep(0.55, 0.8, normal.y);
    if steep == 0.0 {
        return above;
    }
    let up = vec3(0.0, 1.0, 0.0);
    let east = detail_on(layer, at, up.xxy, up, repeat_m);
    let front = detail_on(layer, at, up.yxx, up, repeat_m);
    let side = smoothstep(-0.25, 0.25, abs(normal.x) - abs(normal.z));
    // Blending unrelated patterns flattens them; unit length keeps their contrast.
    let weights = normalize(vec3(1.0 - steep, steep * side, steep * (1.0 - side)));
    return Detail(
        mat3x3(above.tilt, east.tilt, front.tilt) * weights,
        dot(vec3(above.tone, east.tone, front.tone), weights),
        dot(vec3(above.extra, east.extra, front.extra), weights),
    );
}

fn bumped(normal: vec3f, tilt: vec3f) -> vec3f {
    return normalize(normal - tilt + normal * dot(normal, tilt));
}

struct Sand {
    moisture: f32,
    packing: f32,
    // 1 where the surface has been moved.
    worked: f32,
    // Broad variation from -1 to 1.
    drift: vec2f,
}

fn sand(at: Footprint, normal: vec3f, state: Sand) -> Material {
    let damp = smoothstep(0.06, 0.62, state.moisture);
    let soaked = smoothstep(0.72, 0.98, state.moisture);
    let level = smoothstep(0.9, 0.985, normal.y);
    let loose = state.worked * (1.0 - state.packing) * (1.0 - soaked);

    let grain = detail_all_round(GRAIN, at, normal, 1.7);
    var tilt = grain.tilt * mix(0.55, 0.42, state.packing) * (1.0 - 0.75 * soaked);
    var tone = 0.22 * grain.tone * (1.0 - 0.4 * soaked) + 0.09 * state.drift.x;
    if state.worked > 0.02 {
        // Spadework leaves crumbs; patting smooths them and leaves faint courses in a wall.
        let crumbs = detail_all_round(GRAIN, at, normal, 7.3);
        tilt += crumbs.tilt * (0.5 * loose + 0.14 * state.worked * (1.0 - 0.7 * soaked));
        let course = at.point.y + 0.05 * state.drift.x + 0.012 * crumbs.tone;
        let courses = sin(course * 31.0) * sin(course * 12.3 + 1.0) * (1.0 - smoothstep(0.03, 0.08, abs(at.down.y)));
        tone += 0.07 * crumbs.tone * state.worked + 0.04 * courses * state.packing * (1.0 - level);
    }
    if state.worked < 0.98 {
        // The wind ripples dry sand in patches, and the ebb leaves fainter ripples in the wet.
        let ripples = detail_from_above(RIPPLES, at, 7.9);
        let strength = (1.0 - state.worked) * (1.0 - state.packing) * smoothstep(0.8, 0.95, normal.y)
            * mix(0.12, 1.0, smoothstep(-0.3, 0.35, state.drift.y)) * mix(1.0, 0.45, damp);
        tilt += ripples.tilt * 0.33 * strength;
        tone += 0.05 * ripples.tone * strength;
    }

    var albedo = mix(mix(DRY_SAND, DAMP_SAND, damp), SOAKED_SAND, soaked * mix(0.55, 1.0, level));
    albedo *= 1.0 + tone * vec3(0.9, 1.0, 1.15);
    // Shell grit is pale and mineral grit dark. Both gather in ribbons along the shore.
    let ribbon = smoothstep(0.55, 1.0, sin(at.point.y * 17.0 + 5.0 * state.drift.x)) * level * (1.0 - state.worked);
    let grit = grain.extra * (0.55 + 0.45 * ribbon);
    albedo = mix(albedo, select(vec3(0.13, 0.10, 0.08), vec3(0.95, 0.9, 0.8), grit > 0.0), saturate(abs(grit)));
    albedo *= 1.0 - 0.07 * ribbon * smoothstep(-0.2, 0.5, -state.drift.y);

    // The mirror that a wave leaves behind is the sea's to draw; this is the sheen that lasts.
    return Material(albedo, bumped(normal, tilt), soaked * mix(0.25, 0.5, level));
}

fn stone(at: Footprint, normal: vec3f, repeat_m: f32) -> Material {
    let rough = detail_all_round(STONE, at, normal, repeat_m);
    let weathered = smoothstep(-0.5, 0.5, rough.extra + 0.35 * normal.y - 0.1);
    let albedo = mix(vec3(0.17, 0.16, 0.155), vec3(0.39, 0.325, 0.255), weathered) * (1.0 + 0.6 * rough.tone);
    return Material(albedo, bumped(normal, rough.tilt * 0.9), 0.0);
}

// Fujii's form (2012) of Oren and Nayar's rough diffuse reflection, less the cosine.
fn rough_diffuse(normal: vec3f, to_light: vec3f, to_eye: vec3f) -> f32 {
    let cosines = saturate(vec2(dot(normal, to_light), dot(normal, to_eye)));
    let s = dot(to_light, to_eye) - cosines.x * cosines.y;
    // The floor keeps a silhouette in grazing light from flaring.
    return 0.95 + 0.2 * s / select(1.0, max(max(cosines.x, cosines.y), 0.4), s > 0.0);
}

// The sun's glare on wet ground: GGX (Walter and others 2007) with Kelemen's visibility term.
fn glare(normal: vec3f, to_light: vec3f, to_eye: vec3f, roughness: f32) -> f32 {
    let halfway = normalize(to_light + to_eye);
    let facing = saturate(dot(normal, halfway));
    let width = roughness * roughness;
    let peak = facing * facing * (width - 1.0) + 1.0;
    let incidence = max(dot(to_light, halfway), 0.15);
    return width / (peak * peak) * fresnel(incidence) * 0.25 / (incidence * incidence);
}

// Schlick (1994), for water.
fn fresnel(cosine: f32) -> f32 {
    let grazing = 1.0 - saturate(cosine);
    let squared = grazing * grazing;
    return 0.02 + 0.98 * squared * squared * grazing;
}

// `sunlit` and `open` are the shares of the sun and of the sky that the point sees.
fn shade(point: vec3f, material: Material, sunlit: f32, open: f32) -> vec3f {
    let normal = material.normal;
    let to_eye = normalize(frame.eye - point);
    let to_light = frame.light_direction;
    let beam = light_beam(point);
    let direct = beam * sunlit * saturate(dot(normal, to_light));

    // Where the sky is hidden, sand is seen instead, and most of that is in the sun.
    let sky = light_from_sky(normal);
    let sky_share = open * open;
    let sand_share = 1.0 - open * (0.5 + 0.5 * normal.y);
    let bounce = DRY_SAND * (beam * saturate(to_light.y) + sky) * sand_share * 0.42 * (0.35 + 0.65 * open);
    var colour = material.albedo * (direct * rough_diffuse(normal, to_light, to_eye) + sky * sky_share + bounce);

    if material.gloss > 0.01 {
        let mirrored = reflect(-to_eye, normal);
        let shine = material.gloss * open * fresnel(dot(normal, to_eye));
        let seen = light_of_sky(normalize(vec3(mirrored.x, abs(mirrored.y) + 0.06, mirrored.z)));
        colour = mix(colour, seen, shine);
        colour += direct * material.gloss * glare(normal, to_light, to_eye, mix(0.4, 0.09, material.gloss));
    }
    return colour;
}
