// What every pass may know about the frame. The including shader binds `frame`.

struct Frame {
    clip_from_world: mat4x4f,
    eye: vec3f,
    // The width of a pixel one metre from the eye.
    pixel_m: f32,
    // Toward whichever of the sun and the moon casts the shadows.
    light_direction: vec3f,
    sea_level_m: f32,
    // Wraps every ten minutes.
    time_s: f32,
    // Where the high-water line is drawn; far below the sea for none.
    high_water_m: f32,
    // Tiles whose index leaves this remainder by `relight_period` are lit afresh.
    relight_turn: u32,
    relight_period: u32,
}
