// Sand crossing a face: sliding where the ground is too steep, and carried or undercut by water.

// One side of a face.
struct Bank {
    ground: i32,
    water: i32,
    depth: i32,
    cover: i32,
    skin: i32,
    // The share of the water's work that packing lets through, in 2^-15.
    exposure: i32,
    // The thickness of sand that travels with the water.
    load: i32,
    speed: i32,
    surge: i32,
}

fn exposure_of(skin: i32, cover: i32) -> i32 {
    return 32768 - ((bare_packing(skin, cover) * rules.resistance) >> 15u);
}

fn bank_at(index: u32, column: vec2<i32>, stir: Stir) -> Bank {
    let layers = strata[index];
    let skin = skins[index].x;
    let cover = max(column.x - layers.y, 0);
    let exposure = exposure_of(skin, cover);
    let capacity = min(min(sand_scale(stir.surge << 4u, rules.load), column.y >> 3u), 32767);
    return Bank(column.x, column.y, column.x - layers.x, cover, skin, exposure, (capacity * exposure) >> 15u, stir.speed, stir.surge);
}

fn pick_bank(a: Bank, b: Bank, first: bool) -> Bank {
    if first { return a; }
    return b;
}

// The steepest drops that a bank's loose cover and its core can hold.
fn strength(bank: Bank) -> vec2<i32> {
    let moisture = moisture_of(bank.skin);
    let damp = clamp((moisture - DAMP_FROM) * 2, 0, 32768);
    let flooded = max(moisture - FLOODED_FROM, 0) * 8;
    let packing = packing_of(bank.skin);
    var loose = rules.dry_drop + sand_part(rules.damp_drop - rules.dry_drop, damp) + sand_part(rules.saturated_drop - rules.damp_drop, flooded);
    let gain = rules.packed_gain + sand_part(rules.packed_saturated_gain - rules.packed_gain, flooded);
    // Fast or breaking water takes up to seven eighths of the strength.
    let fluid = min(sand_scale(bank.surge << 4u, rules.fluidise), 28672);
    loose -= sand_part(loose, (fluid * bank.exposure) >> 15u);
    return vec2(loose, loose + sand_part(gain, (packing * packing) >> 15u));
}

// Whether anything could move sand across a face, or a loss of strength could start to.
fn is_steep(drop: i32, sideways: i32) -> bool {
    return drop != 0 && abs(drop) + abs(sideways) > rules.least_drop;
}

// The depth of sand that moves from `a` to `b`. `sideways` is the drop along the face.
fn sand_across(a: Bank, b: Bank, sideways: i32, flow: Flow, last_flux: i32) -> i32 {
    let drop = a.ground - b.ground;
    let fall = abs(drop);
    let high = pick_bank(a, b, drop > 0);
    let low = pick_bank(b, a, drop > 0);

    // Testing the whole gradient, and giving each face its share of the flux, keeps cones round.
    let slope = max(sand_length(vec2(drop, sideways)), 1);
    let holds = strength(high);
    let excess = max(max(slope - holds.y, 0), min(slope - holds.x, 4 * min(high.cover, 1 << 26u)));
    let sliding = sand_mul_div(min(sand_scale(excess, rules.slide), rules.slide_most), fall, slope);

    // A load leans downhill, which is what keeps a stream's bed smooth.
    let lean = min(sand_scale(min(fall, sand.cell) << 6u, rules.lean), 16383);
    var downhill = min((high.load * (((high.speed >> 7u) * lean) >> 13u)) >> 12u, fall >> 3u);
    // Water cuts into a bank that stands out of it, as high as it reaches.
    if fall > rules.dry_drop {
        let share = min(sand_scale(low.surge << 6u, rules.scour), 1 << 17u);
        downhill += sand_part(swept_depth(clamp(min(low.water, fall) - 4 * min(high.water, 1 << 21u), 0, 1 << 21u), share), high.exposure);
    }
    let speed = speed_of(flow.face);
    let carried = (select(b.load, a.load, speed > 0) * (speed / 16)) / 65536;
    let washed = carried + select(-downhill, downhill, drop > 0);

    // The flux follows its target with a lag. That inertia lets a slope settle in the same time on
    // a fine grid as on a coarse one, where a plain relaxation would crawl.
    let wanted = clamp(washed + select(-sliding, sliding, drop > 0), -rules.slide_most, rules.slide_most);
    let lagged = (wanted * rules.slide_response + last_flux * (256 - rules.slide_response)) / 256;
    // It may not run far ahead of its target, or a heap would coast on past its angle.
    let flux = clamp(lagged, min(2 * wanted, 0), max(2 * wanted, 0));
    let source = pick_bank(a, b, flux > 0);
    // Inertia does not dig into a core that holds.
    let yields = slope > holds.y && (flux > 0) == (drop > 0);
    let free = select(((source.cover + 3) >> 2u) + abs(washed), rules.slide_most, yields);
    let limit = min(free, source.depth >> 2u);
    return clamp(flux, -limit, limit);
}

// What water standing on a cell does to it in a step.
fn drench(skin: i32, water: i32, surge: i32, cover: i32) -> i32 {
    if water < 1024 { return skin; }
    let moisture = moisture_of(skin);
    // Damp comes at once; filling the last pores takes longer, the more so when packed.
    let exposure = exposure_of(skin, cover);
    let slow = (rules.saturating * exposure + 32767) >> 15u;
    let wetted = with_moisture(skin, moisture + select(slow, rules.wetting, moisture < FLOODED_FROM - rules.wetting));
    return with_packing(wetted, packing_of(skin) - sand_scale((surge * exposure) >> 15u, rules.unpack));
}
