// A tick of every toy, in integers. Needs sandfield's EXCHANGE and `toy.wgsl`.

@group(0) @binding(0) var<storage, read_write> toys: array<Toy, MOST_TOYS>;

// Slopes are measured this far to each side.
const FOOT = METRE / 8;
// Thinner water is only a film.
const REAL_WATER = METRE / 64;
// A toy goes over after a second in 3 cm of water, and sooner in more.
const MOST_SOAKING = 2 * METRE;
const MOST_SHIFT = WHOLE * 4 / 5;
// A tick's gain in speed down a slope of one: gravity.
const GRAVITY = 2857;
const TOP_SPEED = METRE / 24;
// The undertow that takes what floats out to sea, and where it lets go.
const UNDERTOW = METRE / 110;
const OFFING = 19 * METRE;
const BOUND = 23 * METRE;

fn blend(a: vec2i, b: vec2i, share: i32) -> vec2i {
    return a + ((b - a) >> vec2(8u)) * share;
}

// The ground's height and the water's depth.
fn column_at(at: vec2i) -> vec2i {
    let from_corner = max(at + (sand.size - 1) * sand.cell / 2, vec2(0));
    let cell = from_corner / sand.cell;
    let share = (from_corner - cell * sand.cell) * 256 / sand.cell;
    let near = blend(sand_column(cell), sand_column(cell + vec2(1, 0)), share.x);
    let far = blend(sand_column(cell + vec2(0, 1)), sand_column(cell + vec2(1, 1)), share.x);
    return blend(near, far, share.y);
}

fn within(value: vec2i, limit: i32) -> vec2i {
    return vec2(sand_within(value.x, limit), sand_within(value.y, limit));
}

struct Slopes {
    ground: vec2i,
    water: vec2i,
}

fn slopes_at(at: vec2i, surface: i32) -> Slopes {
    var rise = Slopes();
    for (var side = 0; side < 4; side++) {
        let way = select(vec2(1, 0), vec2(0, 1), side >= 2) * (1 - 2 * (side & 1));
        let there = column_at(at + way * FOOT);
        rise.ground += way * there.x;
        // A dry bank is no part of the water's surface.
        rise.water += way * select(surface, there.x + there.y, there.y > REAL_WATER);
    }
    let run = 2 * FOOT / WHOLE;
    return Slopes(within(rise.ground / run, 2 * WHOLE), within(rise.water / run, WHOLE / 2));
}

// What floats is pushed by the same slope that pushes the water.
fn drift(before: Toy, surface: i32, slope: vec2i) -> Toy {
    var toy = before;
    let current = vec2(i32(toy.seed & 2047u) - 1024, select(0, UNDERTOW, toy.at.y < OFFING));
    toy.velocity = within(toy.velocity - slope * GRAVITY / WHOLE + (current - toy.velocity) / 48, TOP_SPEED);
    // Each axis alone, so that it slides along a bank.
    for (var axis = 0; axis < 2; axis++) {
        let along = vec2(1 - axis, axis);
        let ahead = toy.at + along * sign(toy.velocity) * (toy.size / 4);
        if column_at(ahead).x > surface {
            toy.velocity *= 1 - along;
        }
    }
    toy.at = within(toy.at + toy.velocity, BOUND);
    toy.turn = (toy.turn + toy.velocity.x / 24 + i32(toy.seed >> 25u) - 64) % 360000;
    return toy;
}

@compute @workgroup_size(64)
fn step_toys(@builtin(global_invocation_id) id: vec3u) {
    var toy = toys[id.x];
    if toy.kind == 0u {
        return;
    }
    let column = column_at(toy.at);
    let slopes = slopes_at(toy.at, column.x + column.y);
    if toy.is_set == 0u {
        toy.is_set = 1u;
        toy.slope = slopes.ground;
        toy.first_slope = slopes.ground;
    }
    let draught = toy.size / 14;
    toy.afloat = select(0, column.y - draught, toy.stance == BUOYANT && column.y > draught);
    toy.height = column.x + toy.afloat;
    toy.slope += (select(slopes.ground, slopes.water, toy.afloat > 0) - toy.slope) / 6;
    if toy.afloat > 0 {
        toy = drift(toy, column.x + column.y, slopes.water);
    } else {
        toy.velocity = vec2(0);
    }

    let shift = toy.slope - toy.first_slope;
    if toy.fallen == 0 {
        toy.soaking = select(toy.soaking * 63 / 64, toy.soaking + min(column.y, METRE / 8), column.y > REAL_WATER);
        let is_undermined = toy.stance == PLANTED && sand_length(shift) > MOST_SHIFT;
        if toy.soaking > MOST_SOAKING || is_undermined {
            let whim = vec2(i32(toy.seed & 255u), i32((toy.seed >> 8u) & 255u)) * 2 - 255;
            toy.toward = whim - shift - slopes.water;
            toy.fallen = 1;
        }
    } else {
        // Slowly at first, as anything topples.
        toy.fallen = min(toy.fallen + 12 + toy.fallen / 14, WHOLE);
    }
    toys[id.x] = toy;
}
