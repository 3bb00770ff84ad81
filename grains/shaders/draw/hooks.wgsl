// What the caller's `grain_light` returns. A white matte surface that faces the light shows
// `beam + sky`.
struct GrainLight {
    // Toward the sun or the moon.
    direction: vec3<f32>,
    // Its light, after shadows.
    beam: vec3<f32>,
    // The sky's light on a level surface.
    sky: vec3<f32>,
}
