// A toy's state. Lengths are in 2^-20 m, and slopes and shares in 2^-12.

const METRE = 1 << 20u;
const WHOLE = 1 << 12u;
const MOST_TOYS = 320u;

// `Stance` of `content/toys.rs`.
const PLANTED = 0u;
const BUOYANT = 2u;

struct Toy {
    at: vec2i,
    // In a tick.
    velocity: vec2i,
    // The slope that its foot lies along, eased.
    slope: vec2i,
    // The slope that it was set on.
    first_slope: vec2i,
    // Which way it goes over, at any length.
    toward: vec2i,
    // Its place on the shelf plus one, or 0 for an empty slot.
    kind: u32,
    stance: u32,
    // 0 until it has been set down.
    is_set: u32,
    size: i32,
    // In thousandths of a degree.
    turn: i32,
    // The height of its foot, and how far the water holds that off the ground.
    height: i32,
    afloat: i32,
    // The depth of the water round it, summed over ticks.
    soaking: i32,
    // How far over it has gone.
    fallen: i32,
    // Varies its colour and its build.
    seed: u32,
}
