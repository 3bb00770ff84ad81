// The material and the weather, turned into integers for one grid and step.
// "Surge" is how far water's agitation exceeds what sand can bear, in 2^-10 m/s.

// A value of up to 16 bits times a factor, which is a mantissa and a shift. Cheaper than `sand_scale`.
fn times(value: i32, factor: vec2<i32>) -> i32 {
    return (value * factor.x) >> u32(factor.y);
}

struct Rules {
    // Courant speed gained in a step, for each quantum that the surface drops over a cell.
    gravity: SandRatio,
    // From the square of a 32nd of a Courant speed to the height that it could climb.
    velocity_head: SandRatio,
    // Sand crossing a face in one step, for each quantum of excess drop.
    slide: SandRatio,
    // From a 16th of a Courant speed to twice the depth of still water that brakes as the bed does.
    friction: vec2<i32>,
    // From 2^10 quanta of depth to its share of `deepest`, in 2^-12.
    share_of_deepest: vec2<i32>,
    // From a speed in 2^-13 cells a step to 2^-12 m/s, and from a quarter of a step's rise to agitation.
    speed_from_courant: vec2<i32>,
    speed_from_rise: vec2<i32>,
    // From a 16th of a drop to the downhill lean of the load, in 2^-12.
    lean: vec2<i32>,
    // From cells of distance to a sea to what the bed feels, in 2^-8.
    sea_fade: vec2<i32>,
    // From surge: the thickness of sand that travels with the water; the share of a bank's wetted
    // height that falls in a step, in 2^-20; the share of strength lost; twice the packing lost in a step.
    load: vec2<i32>,
    scour: vec2<i32>,
    fluidise: vec2<i32>,
    unpack: vec2<i32>,

    // Deeper water flows as if it were this deep, which keeps waves slower than the step.
    deepest: i32,
    // As `friction` gives, for the part of the bed's stress that is proportional to speed.
    viscous_drag: i32,
    // In 2^-8, for drops beyond the gentle one.
    form_drag: i32,
    gentle_drop: i32,
    calm_speed: i32,
    resistance: i32,
    dry_drop: i32,
    least_drop: i32,
    // What being damp, then flooded, adds to the dry drop; what packing adds to that, and what
    // flooding adds to packing's part. In 2^8 quanta.
    damp_gain: i32,
    flooded_gain: i32,
    packed_gain: i32,
    packed_flooded_gain: i32,
    // How much of the gap to its target a sand flux closes in a step, in 2^-8.
    slide_response: i32,
    slide_most: i32,
    slide_memory_shift: u32,
    // Moisture gained in a step under water, while damp and then on the way to saturation.
    wetting: i32,
    saturating: i32,
    slurry_packing: i32,

    // Depths for each visit of the weather.
    rain: i32,
    evaporation: i32,
    soak: i32,
    seep: i32,
    table: i32,
    // Moisture and packing for each second visit.
    drying: i32,
    rain_wetting: i32,
    draining: i32,
    table_wetting: i32,
    slaking: i32,
    set_packing: i32,
    wick_share: i32,
    wick_cells: i32,
    tallest_cliff: i32,
    // Rings round a column: radius and diagonal offset in cells, the height that it may stand
    // above the ring, and the height of a dry heap that wide.
    rings: array<vec4<i32>, 8>,
}
