// grains' hooks, answered from the scene's light and ground.

fn grain_light(position: vec3f) -> GrainLight {
    let beam = light_beam(position) * ground_sunlight(position);
    return GrainLight(frame.light_direction, beam, light_from_sky(vec3(0.0, 1.0, 0.0)));
}

fn grain_sand_colour(moisture: f32) -> vec3f {
    return sand_colour(min(moisture, 0.85));
}

fn grain_ground_height_m(point: vec2f) -> f32 {
    return ground_height_m(point);
}
