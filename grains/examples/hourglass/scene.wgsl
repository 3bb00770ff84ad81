// The camera, the light and the ground, for every shader of the example.

struct Scene {
    clip_from_world: mat4x4f,
    world_from_clip: mat4x4f,
    eye: vec3f,
    left_m3: f32,
    origin_m: vec2f,
    cell_m: f32,
    neck_m: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var heights: texture_2d<f32>;

const TO_SUN = vec3(-0.72, 0.5, 0.48);
const SUN = vec3(0.95, 0.86, 0.72);
const SKY = vec3(0.13, 0.16, 0.22);
const SAND = vec3(0.82, 0.6, 0.33);

fn ground_at(point: vec2f) -> SandHeights {
    return sand_heights_at(heights, (point - scene.origin_m) / scene.cell_m);
}
