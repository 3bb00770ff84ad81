// What each pixel shows, kept in the alpha of the scene's colour for the looks and the anti-aliasing.
// A half float carries 15 bits unharmed: three for the kind, and twelve for what that kind tells.

// The ground tells how sunlit and how moist it is.
const KIND_SAND = 0u;
const KIND_CLIFF = 1u;
const KIND_TURF = 2u;
// Things tell their albedo.
const KIND_STONE = 3u;
const KIND_GRASS = 4u;
const KIND_TOY = 5u;
const KIND_FLAME = 6u;
// Water tells its foam.
const KIND_WATER = 7u;
// The sky tells nothing, and is known by its depth.
const KIND_SKY = 8u;

// The bits are the sign, four of the exponent and ten of the fraction. The exponent starts from -7,
// which keeps clear of a half float's subnormals and infinities.
const FACTS_OFFSET = 120u << 10u;

fn facts_packed(kind: u32, told: u32) -> f32 {
    return bitcast<f32>(((kind & 4u) << 29u) | ((((kind & 3u) << 12u) + told + FACTS_OFFSET) << 13u));
}

// The kind, and the twelve bits that it tells.
fn facts_unpacked(alpha: f32) -> vec2u {
    let bits = (bitcast<u32>(alpha) >> 13u) - FACTS_OFFSET;
    return vec2(((bits >> 16u) & 4u) | ((bits >> 12u) & 3u), bits & 0xfffu);
}

fn facts_of_pair(kind: u32, pair: vec2f) -> f32 {
    let steps = vec2u(saturate(pair) * 63.0 + 0.5);
    return facts_packed(kind, steps.x | (steps.y << 6u));
}

fn facts_pair(told: u32) -> vec2f {
    return vec2f(vec2(told & 63u, told >> 6u)) / 63.0;
}

// `sunlit` is the share of the sun that the ground leaves, before toys and clouds take theirs.
fn facts_of_ground(kind: u32, sunlit: f32, moisture: f32) -> f32 {
    return facts_of_pair(kind, vec2(sunlit, moisture));
}

// `foam` is smooth, for looks that draw their own, and `lace` is as the sea draws it.
fn facts_of_water(foam: f32, lace: f32) -> f32 {
    return facts_of_pair(KIND_WATER, vec2(foam, lace));
}

fn facts_of_thing(kind: u32, albedo: vec3f) -> f32 {
    let steps = vec3u(sqrt(saturate(albedo)) * 15.0 + 0.5);
    return facts_packed(kind, steps.r | (steps.g << 4u) | (steps.b << 8u));
}

fn facts_albedo(told: u32) -> vec3f {
    let root = vec3f((vec3(told) >> vec3(0u, 4u, 8u)) & vec3(15u)) / 15.0;
    return root * root;
}
