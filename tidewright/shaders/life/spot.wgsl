// Where on the real ground or water something stands. `walk.wgsl` finds it.

struct Spot {
    foot: vec3f,
    // From 0 on the ground to 1 when the water carries it.
    afloat: f32,
    up: vec3f,
    // 0 where it cannot be, as a plant on a wall or a fish on dry sand.
    shown: f32,
}
