// Water crossing the edge of the grid. The incoming Riemann invariant is the sea's and the outgoing
// one is the field's, so a wave comes in and its reflection leaves.

// The sea's surface at a cell along a side, now.
fn sea_surface(side: i32, along: i32, cells: i32) -> i32 {
    let position = sand_mul_div(2 * along + 1, (sand.edge_samples[side] - 1) << 11u, cells);
    let pair = waves[256 * side + (position >> 12u)];
    let first = pair.x + sand_part(pair.y - pair.x, substep.progress);
    let second = pair.z + sand_part(pair.w - pair.z, substep.progress);
    return first + sand_part(second - first, (position & 4095) << 3u);
}

// The speed of a long wave, in 2^-16 cells a step.
fn celerity(depth: i32) -> i32 {
    return sand_sqrt(u32(sand_scale(min(depth, rules.deepest), rules.gravity)) << 12u);
}

// 2 (c1 - c2) as a Courant speed, written as 2 g (h1 - h2) / (c1 + c2) to keep its precision.
fn celerity_gap(depth_gap: i32, celerity_sum: i32) -> i32 {
    let sum = max(celerity_sum, 1);
    return sand_mul_div(sand_within(sand_scale(depth_gap, rules.gravity), 4 * sum), 1 << 17u, sum);
}

// `inward` is 1 on a low side and -1 on a high one. `own` is the last speed at the edge, and
// `opposite` the last speed at the cell's other face.
fn flow_at_edge(side: i32, inward: i32, along: i32, cells: i32, column: vec2<i32>, own: i32, opposite: i32) -> Flow {
    let kind = sand.edge_kinds[side];
    if kind == SAND_WALL || along < 0 || along >= cells { return Flow(); }
    var still = 0;
    var arriving = 0;
    if kind == SAND_SEA {
        still = max(sand.edge_levels[side] - column.x, 0);
        arriving = max(sea_surface(side, along, cells) - column.x, 0);
    }
    let inside = celerity(column.y);
    let outside = celerity(arriving);
    let wanted = celerity_gap(arriving - still, outside + celerity(still)) + celerity_gap(arriving - column.y, outside + inside);
    // Neither way is faster than critical, unless the water was leaving faster already.
    let leaving = select(0, abs(opposite), inward * opposite < 0);
    let speed = sand_within(wanted, min(select(max(inside << 4u, leaving), outside << 4u, wanted > 0), TOP_SPEED));
    let depth = min(select(column.y, max(column.y, arriving / 2), speed > 0), rules.deepest);
    if speed == 0 || depth < FILM { return Flow(); }

    var moved = swept_depth(depth, abs(speed));
    if speed < 0 { moved = min(moved, outflow_limit(column.y, -inward * own, inward * opposite)); }
    return Flow(face_word(inward * speed, depth), inward * sign(speed) * moved);
}

// The water that enters the grid at a cell, and that leaves it. `inflows` are by side.
fn traded_at_edge(cell: vec2<i32>, inflows: vec4<i32>) -> vec2<i32> {
    if all(vec2<u32>(cell - 1) < vec2<u32>(sand.size - 2)) { return vec2(0); }
    let traded = select(vec4(0), inflows, cell.xxyy == vec4(0, sand.size.x - 1, 0, sand.size.y - 1));
    let entered = dot(max(traded, vec4(0)), vec4(1));
    return vec2(entered, entered - dot(traded, vec4(1)));
}

// How much of the water's work the bed feels, in 2^-8. It fades toward a sea, which brings no sand
// to replace what its waves would carry in.
fn felt_near_sea(cell: vec2<i32>) -> i32 {
    let distances = min(cell - sand.seas.xz, sand.seas.yw - cell);
    return min(times(max(min(distances.x, distances.y), 0), rules.sea_fade), 256);
}
