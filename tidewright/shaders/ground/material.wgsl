// Sand and stone, and the light that falls on them.

struct Material {
    albedo: vec3f,
    normal: vec3f,
    // From 0, matte, through a sheen to 1, a mirror of standing water.
    gloss: f32,
}

struct Sand {
    moisture: f32,
    packing: f32,
    // 1 where the surface has been moved.
    worked: f32,
    // Broad variation from -1 to 1.
    drift: vec2f,
}

const GRAIN_REPEAT_M = 1.7;
const RIPPLE_REPEAT_M = 7.9;

fn sand(at: Footprint, state: Sand) -> Material {
    let normal = at.normal;
    let damp = smoothstep(0.06, 0.62, state.moisture);
    let soaked = smoothstep(0.72, 0.98, state.moisture);
    let level = smoothstep(0.9, 0.985, normal.y);
    let loose = state.worked * (1.0 - state.packing) * (1.0 - soaked);

    let grain = with_walls(sharp_detail(GRAIN, at, GRAIN_REPEAT_M), GRAIN, at, GRAIN_REPEAT_M);
    var tilt = grain.tilt * mix(0.55, 0.42, state.packing) * (1.0 - 0.75 * soaked);
    var tone = 0.22 * grain.tone * (1.0 - 0.4 * soaked) + 0.09 * state.drift.x;
    if state.worked > 0.02 {
        // Spadework leaves crumbs; patting smooths them and leaves faint courses in a wall.
        let crumbs = detail_all_round(GRAIN, at, 7.3);
        tilt += crumbs.tilt * (0.5 * loose + 0.1 * state.worked * (1.0 - 0.7 * soaked));
        let course = at.point.y + 0.05 * state.drift.x + 0.012 * crumbs.tone;
        let courses = sin(course * 31.0) * sin(course * 12.3 + 1.0) * (1.0 - smoothstep(0.03, 0.08, at.pixel_m));
        tone += 0.07 * crumbs.tone * state.worked + 0.04 * courses * state.packing * (1.0 - level);
    }
    // The wind ripples dry sand in patches, and the ebb leaves fainter ripples in the wet.
    let rippled = (1.0 - state.worked) * smoothstep(0.8, 0.95, normal.y)
        * mix(0.12, 1.0, smoothstep(-0.3, 0.35, state.drift.y)) * mix(1.0, 0.45, damp);
    if rippled > 0.0 {
        // Read at the patch's long side, since regular crests would make moiré.
        var long = at;
        long.level += at.stretch - 0.5;
        let ripples = detail_on(FROM_ABOVE, RIPPLES, long, RIPPLE_REPEAT_M);
        tilt += ripples.tilt * 0.33 * rippled;
        tone += 0.05 * ripples.tone * rippled;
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

fn stone(at: Footprint, repeat_m: f32) -> Material {
    let normal = at.normal;
    let rough = detail_all_round(STONE, at, repeat_m);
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

// `sunlit` and `open` are the shares of the sun and of the sky that the ground leaves it.
fn shade(point: vec3f, material: Material, sunlit: f32, open: f32) -> vec3f {
    let normal = material.normal;
    let to_eye = normalize(frame.eye - point);
    let to_light = frame.light_direction;
    let beam = light_beam(point);
    let direct = beam * sunlit * toy_sunlight(point) * saturate(dot(normal, to_light));

    // Where the sky is hidden, sand is seen instead, and most of that is in the sun.
    let sky = light_from_sky(normal);
    let sky_share = open * open;
    let sand_share = 1.0 - open * (0.5 + 0.5 * normal.y);
    let bounce = DRY_SAND * (beam * saturate(to_light.y) + sky) * sand_share * 0.58 * (0.35 + 0.65 * open);
    var colour = material.albedo * (direct * rough_diffuse(normal, to_light, to_eye) + sky * sky_share + bounce + lantern_light(point, normal));

    if material.gloss > 0.01 {
        let mirrored = reflect(-to_eye, normal);
        let shine = material.gloss * open * fresnel(dot(normal, to_eye));
        let seen = light_of_sky(normalize(vec3(mirrored.x, abs(mirrored.y) + 0.06, mirrored.z)));
        colour = mix(colour, seen, shine);
        colour += direct * material.gloss * glare(normal, to_light, to_eye, mix(0.4, 0.09, material.gloss));
    }
    return colour;
}

fn hazed(colour: vec3f, point: vec3f) -> vec3f {
    let haze = light_haze(point);
    return colour * haze.a + haze.rgb;
}
