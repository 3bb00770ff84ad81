// The five hooks through which the sea is lit. A white matte surface that faces the light has the
// colour `sea_light_direct + sea_light_ambient`.

// Toward the sun or the moon.
fn sea_light_direction() -> vec3f {
    return normalize(vec3f(-0.55, 0.62, 0.56));
}

// Its light at `position`, shadows included.
fn sea_light_direct(position: vec3f) -> vec3f {
    return vec3f(1.0, 0.93, 0.82);
}

// The rest of the light that falls on level water.
fn sea_light_ambient(position: vec3f) -> vec3f {
    return vec3f(0.15, 0.21, 0.3);
}

// The sky toward `direction`, without the sun's disc, blurred by `roughness` (0 to 1).
fn sea_light_sky(direction: vec3f, roughness: f32) -> vec3f {
    let lowness = exp(-4.5 * (max(direction.y, 0.0) + 0.1 * roughness));
    return mix(vec3f(0.07, 0.18, 0.46), vec3f(0.55, 0.68, 0.82), lowness);
}

// The final colour of a pixel of water: the place for haze, or for a style of your own. Its alpha
// replaces the scene's where there is water, and not where sand is only wet.
fn sea_light_finish(pixel: SeaPixel) -> vec4f {
    return vec4f(mix(pixel.colour, vec3f(0.4, 0.53, 0.7), 0.6 * (1.0 - exp(-pixel.distance_m / 6000.0))), 1.0);
}
