// What every pass may know about the frame. The including shader binds `frame`.

struct Frame {
    clip_from_world: mat4x4f,
    world_from_clip: mat4x4f,
    eye: vec3f,
    // The width of a pixel one metre from the eye.
    pixel_m: f32,
    // Toward whichever of the sun and the moon casts the shadows.
    light_direction: vec3f,
    sea_level_m: f32,
    // Wraps every ten minutes.
    time_s: f32,
    // The same, but still if the player wants less motion.
    ornament_time_s: f32,
    // What anti-aliasing has added to this frame's device coordinates.
    jitter: vec2f,
    // Toward the sun, even when it has set.
    sun_direction: vec3f,
    // From 0 at sunset to 1 once the twilight is over.
    night: f32,
    // 1, or 0 if the player wants no sparkle.
    glitter: f32,
}
