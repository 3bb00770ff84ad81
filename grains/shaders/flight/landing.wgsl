// Shares a grain out among the cells where it lands.
//
// A workgroup sums what falls on each cell before it touches the field, so a stream that lands on
// one spot does not queue on one address. A cell that finds its bin taken goes straight to the
// field; sums commute, so who gets a bin changes nothing.

// Wetter than this, a blob is a slurry that sets: 40 %.
const SLURRY: i32 = 13107;

struct Bin {
    // The cell's x and z in 12 bits each, whether the sand sets, and `BIN_TAKEN`.
    tag: atomic<u32>,
    volume: atomic<u32>,
    water: atomic<u32>,
}

const BIN_SETS = 1u << 24u;
const BIN_TAKEN = 1u << 25u;

var<workgroup> bins: array<Bin, GROUP>;

fn clear_bin(bin: u32) {
    atomicStore(&bins[bin].tag, 0u);
    atomicStore(&bins[bin].volume, 0u);
    atomicStore(&bins[bin].water, 0u);
}

fn empty_bin(bin: u32) {
    let tag = atomicLoad(&bins[bin].tag);
    if tag == 0u { return; }
    let cell = vec2<i32>(vec2(tag, tag >> 12u) & vec2(4095u));
    sand_deposit_sum(cell, atomicLoad(&bins[bin].volume), atomicLoad(&bins[bin].water), (tag & BIN_SETS) != 0u);
}

fn drop_on(cell: vec2<i32>, volume: u32, moisture: i32, sets: bool) {
    if volume == 0u { return; }
    let tag = u32(cell.x | (cell.y << 12u)) | select(0u, BIN_SETS, sets) | BIN_TAKEN;
    let bin = (cell.x & 15) | ((cell.y & 15) << 4u);
    let water = sand_water_in(volume, moisture);
    let claim = atomicCompareExchangeWeak(&bins[bin].tag, 0u, tag);
    // A workgroup makes at most 2^12 drops on a cell, so these cannot overflow a bin.
    if (claim.exchanged || claim.old_value == tag) && volume < 1u << 20u {
        atomicAdd(&bins[bin].volume, volume);
        atomicAdd(&bins[bin].water, water);
    } else {
        sand_deposit_sum(cell, volume, water, sets);
    }
}

fn within_reach(cell: vec2<i32>, reach: vec2<i32>) -> bool {
    let ground = sand_column(cell).x;
    return sand_contains(cell) && ground >= reach.x && ground <= reach.y;
}

// The four nearest cells take bilinear shares, except that none climbs a wall or crosses one, and
// that slurry clings to a ledge. The grain's own cell takes the rest, so the shares add up exactly.
fn land(grain: GrainParticle) {
    let cell = cell_of(grain.position);
    let off_centre = (grain.position.xz & vec2(0xffff)) - 32768;
    let toward = select(vec2(-1), vec2(1), off_centre >= vec2(0));
    let pull = abs(off_centre) >> vec2(1u);
    let moisture = i32(grain.matter & 32767u);
    let sets = grain_kind(grain) == GRAIN_BLOB && moisture >= SLURRY;
    let reach = sand_column(cell).x + vec2(select(-2 * SAND_CEILING, -2 * sand.cell, sets), 2 * sand.cell);
    let open_x = within_reach(cell + vec2(toward.x, 0), reach);
    let open_z = within_reach(cell + vec2(0, toward.y), reach);
    let open_corner = (open_x || open_z) && within_reach(cell + toward, reach);

    let volume = i32(grain.load);
    let far_x = sand_part(volume, pull.x);
    let corner = sand_part(far_x, pull.y);
    let others = select(vec3(0), vec3(far_x - corner, sand_part(volume - far_x, pull.y), corner), vec3(open_x, open_z, open_corner));
    let shares = vec4(volume - others.x - others.y - others.z, others);

    for (var index = 0; index < 4; index++) {
        drop_on(cell + toward * vec2(index & 1, index >> 1u), u32(shares[index]), moisture, sets);
    }
}
