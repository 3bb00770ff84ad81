// Sand crossing a face: sliding where the ground is too steep, and carried or undercut by water.

// One side of a face.
struct Bank {
    ground: i32,
    water: i32,
    depth: i32,
    cover: i32,
    skin: i32,
    surge: i32,
    // The share of the water's work that packing lets through, in 2^-15.
    exposure: i32,
    // The thickness of sand that travels with the water, and how much of it passes in a step.
    load: i32,
    passing: i32,
    // The share of its strength that the water takes, in 2^-15: up to seven eighths.
    fluid: i32,
}

fn exposure_of(skin: i32, cover: i32) -> i32 {
    return 32768 - ((bare_packing(skin, cover) * rules.resistance) >> 15u);
}

fn bank_at(column: vec2<i32>, soil: Soil, surge: i32, speed: i32) -> Bank {
    // Waves work hardest where they are thin: the bed feels less from 0.2 m down, and an eighth from 0.64 m.
    let work = (((surge * soil.exposure) >> 15u) * clamp(358 - (column.y >> 11u), 32, 256)) >> 8u;
    let load = min(times(work, rules.load), min(column.y >> 3u, 32767));
    let fluid = min(times(work, rules.fluidise), 28672);
    return Bank(column.x, column.y, soil.depth, soil.cover, soil.skin, surge, soil.exposure, load, (load * speed) >> 13u, fluid);
}

// The steepest drops that loose cover and the core under it can hold.
fn strength(skin: i32, fluid: i32) -> vec2<i32> {
    let moisture = moisture_of(skin);
    // These three shares are in 2^-8, and the drops that they scale in 2^8 quanta.
    let damp = clamp((moisture - DAMP_FROM) >> 6u, 0, 256);
    let flooded = clamp(((moisture - FLOODED_FROM) * 11) >> 7u, 0, 256);
    let packed = (packing_of(skin) * packing_of(skin)) >> 22u;
    let loose = rules.dry_drop + rules.damp_gain * damp + rules.flooded_gain * flooded;
    let holds = loose - (loose >> 8u) * (fluid >> 7u);
    // Well-packed sand keeps its damp strength when it dries, so a tower keeps its shape.
    let kept = rules.damp_gain * clamp(2 * packed - damp, 0, 256 - damp);
    return vec2(holds, holds + kept + (rules.packed_gain + ((rules.packed_flooded_gain * flooded) >> 8u)) * packed);
}

// Whether a face may be too steep for the weakest sand, so that a change of moisture could move it.
fn is_steep(drop: i32, sideways: i32) -> bool {
    return (drop != 0) & (abs(drop) + abs(sideways) > rules.least_drop);
}

// Sand that slides off the higher bank. `last` is what slid the same way in the last step.
fn slide(fall: i32, sideways: i32, skin: i32, cover: i32, fluid: i32, last: i32) -> i32 {
    // Testing the whole gradient, and giving each face its share of the flux, keeps cones round.
    let slope = max(sand_length(vec2(fall, sideways)), 1);
    let holds = strength(skin, fluid);
    let excess = max(max(slope - holds.y, 0), min(slope - holds.x, 4 * cover));
    // Moving more than half a steep drop would turn the slope over.
    let wanted = sand_mul_div(min(sand_scale(excess, rules.slide), min(rules.slide_most, max(slope, rules.dry_drop) >> 1u)), fall, slope);
    // The flux gathers speed over several steps. That is stable at rates that a plain relaxation is
    // not, so a slope settles as fast on a fine grid as on a coarse one. It slows at once, or a heap
    // would coast on past its angle.
    let flux = min((wanted * rules.slide_response + last * (256 - rules.slide_response) + 128) >> 8u, wanted);
    return select(min(flux, (cover + 3) >> 2u), flux, slope > holds.y);
}

// The depth of sand that moves from `a` to `b`, and the part of it that slid. `sideways` is the
// drop along the face.
fn sand_across(a: Bank, b: Bank, sideways: i32, flow: Flow, last_slid: i32) -> vec2<i32> {
    let falls_forward = a.ground > b.ground;
    let down = select(-1, 1, falls_forward);
    let fall = abs(a.ground - b.ground);

    // A load leans downhill, which is what keeps a stream's bed smooth.
    let lean = times(min(fall, sand.cell) >> 4u, rules.lean);
    var downhill = (select(b.passing, a.passing, falls_forward) * lean) >> 12u;
    var slid = 0;
    let fluid = select(b.fluid, a.fluid, falls_forward);
    if fall + abs(sideways) > (rules.least_drop >> 8u) * (256 - (fluid >> 7u)) {
        let last = select(0, abs(last_slid), (last_slid > 0) == falls_forward);
        slid = slide(fall, sideways, select(b.skin, a.skin, falls_forward), select(b.cover, a.cover, falls_forward), fluid, last);
        // Water cuts into a bank that stands out of it, as high as it reaches.
        if fall > rules.dry_drop {
            let waters = select(vec2(b.water, a.water), vec2(a.water, b.water), falls_forward);
            let reach = clamp(min(waters.y, fall) - waters.x, 0, 1 << 21u);
            let work = (select(a.surge, b.surge, falls_forward) * select(b.exposure, a.exposure, falls_forward)) >> 15u;
            downhill += swept_depth(reach, min(times(work, rules.scour), TOP_SPEED));
        }
    }
    let carried = (select(b.load, a.load, flow.face > 0) * (flow.face >> 16u) + 32768) >> 16u;
    // Both level the ground, and together they could overshoot.
    let flux = carried + down * max(min(downhill, fall >> 3u), slid);
    return vec2(sand_within(flux, min(select(b.depth, a.depth, flux > 0) >> 2u, 1 << 19u)), down * slid);
}

// What water standing on a cell does to it in a step.
fn drench(skin: i32, surge: i32, exposure: i32) -> i32 {
    let moisture = moisture_of(skin);
    // Damp comes at once; filling the last pores takes longer, the more so when packed.
    let slow = (rules.saturating * exposure + 32767) >> 15u;
    let wetted = with_moisture(skin, moisture + select(slow, rules.wetting, moisture < FLOODED_FROM - rules.wetting));
    return with_packing(wetted, packing_of(skin) - ((times((surge * exposure) >> 15u, rules.unpack) + 1) >> 1u));
}
