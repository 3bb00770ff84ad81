// The camera of the background pass.

struct View {
    // From (x, y, 1) in normalised device coordinates to a direction in the world.
    ray_from_device: mat3x3f,
    // The part of the cloud picture that is in use, in texels.
    cloud_size: vec2f,
    pixel_angle: f32,
    cloud_pixel_angle: f32,
}

@group(0) @binding(10) var<uniform> view: View;
