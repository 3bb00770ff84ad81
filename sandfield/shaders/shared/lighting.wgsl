// How sand and stone give back the light.

// What sunlit sand gives back, deepened by bouncing more than once.
const SAND_GLOW = vec3(0.72, 0.53, 0.33);

// Each colour is that of white paper.
struct SandLight {
    // Facing the sun, with nothing in the way.
    sun: vec3f,
    // Facing as the material does, under the open sky.
    sky: vec3f,
    // The same in the light of any lamps.
    lamps: vec3f,
    // The sky in the direction of `sand_mirrored`.
    mirrored: vec3f,
    // The shares of the sun and of the sky that reach the point.
    sunlit: f32,
    open: f32,
}

// Fujii's form (2012) of Oren and Nayar's rough diffuse reflection, less the cosine.
fn sand_rough_diffuse(normal: vec3f, to_light: vec3f, to_eye: vec3f) -> f32 {
    let cosines = saturate(vec2(dot(normal, to_light), dot(normal, to_eye)));
    let s = dot(to_light, to_eye) - cosines.x * cosines.y;
    // The floor keeps a silhouette in grazing light from flaring.
    return 0.9 + 0.11 * s / select(1.0, max(max(cosines.x, cosines.y), 0.4), s > 0.0);
}

// Schlick (1994), for water.
fn sand_fresnel(cosine: f32) -> f32 {
    let grazing = 1.0 - saturate(cosine);
    let squared = grazing * grazing;
    return 0.02 + 0.98 * squared * squared * grazing;
}

// The sun's glare on wet ground: GGX (Walter and others 2007) with Kelemen's visibility term.
fn sand_glare(normal: vec3f, to_light: vec3f, to_eye: vec3f, roughness: f32) -> f32 {
    let halfway = normalize(to_light + to_eye);
    let facing = saturate(dot(normal, halfway));
    let width = roughness * roughness;
    let peak = facing * facing * (width - 1.0) + 1.0;
    let incidence = max(dot(to_light, halfway), 0.15);
    return width / (peak * peak) * sand_fresnel(incidence) * 0.25 / (incidence * incidence);
}

// The part of the sky that a wet surface shows.
fn sand_mirrored(normal: vec3f, to_eye: vec3f) -> vec3f {
    let mirrored = reflect(-to_eye, normal);
    return normalize(vec3(mirrored.x, abs(mirrored.y) + 0.06, mirrored.z));
}

fn sand_lit(material: SandMaterial, to_eye: vec3f, light: SandLight) -> vec3f {
    let normal = material.normal;
    let to_sun = sand_view.to_sun;
    let facing = light.sunlit * saturate(dot(normal, to_sun));
    // Beyond physics, crevices also lose some sun and lit faces some bounce: with the sun behind
    // the eye, nothing else would show their form.
    let direct = light.sun * facing * (0.5 + 0.5 * light.open);
    // Where the sky is hidden, sand is seen instead. Most of that is in the sun.
    let sand_share = 1.0 - light.open * (0.5 + 0.5 * normal.y);
    let around = light.sun * (0.12 + to_sun.y * max(to_sun.y, 0.0) * 1.08) + light.sky;
    let bounce = SAND_GLOW * around * sand_share * light.open * (1.0 - 0.75 * facing);
    let diffuse = direct * sand_rough_diffuse(normal, to_sun, to_eye) + light.sky * light.open * light.open * (0.5 + 0.5 * normal.y) + bounce + light.lamps;
    let shine = material.gloss * light.open * sand_fresnel(dot(normal, to_eye));
    let glare = material.gloss * sand_glare(normal, to_sun, to_eye, mix(0.4, 0.09, material.gloss));
    return mix(material.albedo * diffuse, light.mirrored, shine) + direct * (glare + material.glint);
}
