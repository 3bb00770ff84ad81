// Where the simulated shore is.

struct SeaField {
    origin: vec2f,
    size_m: vec2f,
    // How far in from the -x, -z, +x and +z sides the simulated water takes over.
    bands_m: vec4f,
    // The length of the latest step.
    step_s: f32,
    // Runs from 0 to 1 and wraps. One layer of foam is laid afresh at 0, the other at 0.5.
    cycle: f32,
}
