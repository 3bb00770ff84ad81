// The material and the weather, turned into integers for one grid and step.
// "Surge" is how far water's agitation exceeds what sand can bear, in 2^-12 m/s.

struct Rules {
    // Courant speed gained in a step, for each quantum that the surface drops over a cell.
    gravity: SandRatio,
    // From the square of a 32nd of a Courant speed to the height that it could climb.
    velocity_head: SandRatio,
    // From a Courant speed to the depth of still water that would brake as much as the bed does.
    friction: SandRatio,
    speed_from_courant: SandRatio,
    // From 64 times the rise in one step to agitation.
    speed_from_rise: SandRatio,
    // Sand crossing a face in one step, for each quantum of excess drop.
    slide: SandRatio,
    // From 16 times the surge to the thickness of sand that travels with the water.
    load: SandRatio,
    // From 64 times a drop to the downhill lean of that load, in 2^-12.
    lean: SandRatio,
    // From 64 times the surge to the share of a bank's wetted height that falls in one step, in 2^-20.
    scour: SandRatio,
    // From 16 times the surge to the share of strength that is lost.
    fluidise: SandRatio,
    // From surge to the packing lost in one step.
    unpack: SandRatio,

    // Deeper water flows as if it were this deep, which keeps waves slower than the step.
    deepest: i32,
    // As `friction` gives, for the part of the bed's stress that is proportional to speed.
    viscous_drag: i32,
    // In 2^-8.
    form_drag: i32,
    calm_speed: i32,
    resistance: i32,
    dry_drop: i32,
    damp_drop: i32,
    saturated_drop: i32,
    least_drop: i32,
    // What full packing adds to a loose drop.
    packed_gain: i32,
    packed_saturated_gain: i32,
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
    unused: i32,
    // Rings round a column: radius and diagonal offset in cells, the height that it may stand
    // above the ring, and the height of a dry heap that wide.
    rings: array<vec4<i32>, 8>,
}
