// seafield's hooks, answered from the scene's light.

fn sea_light_direction() -> vec3f {
    return frame.light_direction;
}

fn sea_light_direct(position: vec3f) -> vec3f {
    return light_beam(position) * ground_sunlight(position);
}

fn sea_light_ambient(position: vec3f) -> vec3f {
    return light_from_sky(vec3(0.0, 1.0, 0.0));
}

fn sea_light_sky(direction: vec3f, roughness: f32) -> vec3f {
    return sky_reflection(direction, roughness);
}

// The sea is hazed less than the land, which keeps a clear horizon.
fn sea_light_finish(pixel: SeaPixel) -> vec4f {
    let colour = pixel.colour - (1.0 - frame.glitter) * pixel.glitter;
    let air_m = min(0.21 * HAZE_STRETCH * pixel.distance_m, 14000.0);
    return vec4(sky_haze(colour, pixel.direction, air_m), facts_of_water(pixel.foam_amount, pixel.foam));
}
