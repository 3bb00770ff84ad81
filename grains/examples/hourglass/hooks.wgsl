// What `grains::Renderer` asks of the scene.

fn grain_light(position: vec3f) -> GrainLight {
    return GrainLight(TO_SUN, SUN, SKY);
}

fn grain_sand_colour(moisture: f32) -> vec3f {
    return SAND * (1.0 - 0.5 * moisture);
}

fn grain_ground_height_m(point: vec2f) -> f32 {
    return ground_at(point).ground_m;
}
