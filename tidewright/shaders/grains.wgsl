// grains' hooks, answered from the scene's light and ground.

fn grain_light(position: vec3f) -> GrainLight {
    let beam = light_beam(position) * ground_sunlight(position);
    return GrainLight(frame.light_direction, beam, light_from_sky(vec3(0.0, 1.0, 0.0)));
}

fn grain_sand_colour(moisture: f32) -> vec3f {
    return mix(mix(DRY_SAND, DAMP_SAND, smoothstep(0.06, 0.62, moisture)), SOAKED_SAND, 0.55 * smoothstep(0.72, 0.98, moisture));
}

fn grain_ground_height_m(point: vec2f) -> f32 {
    return ground_height_m(point);
}
