// The sky's light for any shader. The including shader defines `const SKY_GROUP`.
// Directions are unit vectors in world space, y up. Every colour is pre-exposed.

@group(SKY_GROUP) @binding(0) var<uniform> sky_light: SkyLight;
@group(SKY_GROUP) @binding(1) var sky_sampler: sampler;
@group(SKY_GROUP) @binding(2) var sky_clear_dome: texture_2d<f32>;
@group(SKY_GROUP) @binding(3) var sky_cloudy_dome: texture_2d<f32>;
@group(SKY_GROUP) @binding(4) var sky_weather: texture_2d<f32>;

// Towards the key light: the sun, or the moon once the sun has set.
fn sky_light_direction() -> vec3f {
    return sky_light.known.direction;
}

// The radiance of a white matte surface that faces the key light: its irradiance over pi.
fn sky_light_colour() -> vec3f {
    return sky_light.colour;
}

// Turns cd/m² into pre-exposed radiance.
fn sky_exposure() -> f32 {
    return sky_light.known.exposure;
}

// The radiance of a white matte surface under sky, clouds and ground, without the key light.
// Ramamoorthi and Hanrahan 2001.
fn sky_ambient(n: vec3f) -> vec3f {
    let sum = sky_light.ambient[0].rgb
        + sky_light.ambient[1].rgb * n.x
        + sky_light.ambient[2].rgb * n.y
        + sky_light.ambient[3].rgb * n.z
        + sky_light.ambient[4].rgb * (n.x * n.y)
        + sky_light.ambient[5].rgb * (n.y * n.z)
        + sky_light.ambient[6].rgb * (n.x * n.z)
        + sky_light.ambient[7].rgb * (3.0 * n.y * n.y - 1.0)
        + sky_light.ambient[8].rgb * (n.x * n.x - n.z * n.z);
    return max(sum, vec3f(0.0));
}

// The cloudless sky, without sun, moon or stars.
fn sky_radiance(direction: vec3f) -> vec3f {
    let uv = sky_dome_from_direction(direction);
    let above = textureSampleLevel(sky_clear_dome, sky_sampler, uv, 0.0).rgb;
    return mix(above, sky_light.ground, sky_ground_share(direction, 0.0));
}

// Sky and clouds, blurred for a perceptual roughness from 0 to 1. The key light is left out.
fn sky_reflection(direction: vec3f, roughness: f32) -> vec3f {
    let uv = sky_dome_from_direction(direction);
    let level = roughness * SKY_DOME_LAST_LEVEL;
    let above = textureSampleLevel(sky_cloudy_dome, sky_sampler, uv, level).rgb;
    return mix(above, sky_light.ground, sky_ground_share(direction, roughness * roughness));
}

// The share of the key light that the clouds let through to a point below them.
fn sky_cloud_shadow(position_m: vec3f) -> f32 {
    let on_ground_m = position_m.xz - position_m.y * sky_light.known.shadow_slant;
    let uv = (sky_light.known.shadow_origin_km + on_ground_m * 1e-3) / SKY_WEATHER_TILE_KM;
    let potential = textureSampleLevel(sky_weather, sky_sampler, uv, 0.0).r;
    let cover = smoothstep(-0.02, 0.05, potential - sky_light.known.shadow_threshold);
    return 1.0 - sky_light.known.shadow_strength * cover;
}

// `colour` as it looks from `distance_m` away, along `direction` from the eye.
// Air near the ground glows as the horizon does, so far things melt into the sky without a line.
fn sky_haze(colour: vec3f, direction: vec3f, distance_m: f32) -> vec3f {
    let uv = sky_dome_from_direction(vec3f(direction.x, 0.0, direction.z));
    let horizon = textureSampleLevel(sky_clear_dome, sky_sampler, uv, 0.0);
    let through = exp(-sky_light.known.extinction_per_m * distance_m);
    // After sunset the horizon's glow is far away, and nearby air has only the mean of the sky.
    let mean = sky_light.ambient[0].rgb * min(horizon.a, 1.0);
    return mix(mix(horizon.rgb, mean, sky_light.known.dusk * through.g), colour, through);
}
