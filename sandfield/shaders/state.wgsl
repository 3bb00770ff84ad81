// The field's state, and how a cell's words are laid out.

@group(0) @binding(0) var<uniform> sand: SandParams;
@group(0) @binding(1) var<uniform> rules: Rules;
// Height of the ground; depth of the water.
@group(0) @binding(2) var<storage, read_write> columns: array<vec2<i32>>;
// The water crossing the cell's high-x and high-z faces: see `face_word`.
@group(0) @binding(3) var<storage, read_write> faces: array<vec2<i32>>;
// The skin word; the sand that last slid across those two faces, 16 bits each.
@group(0) @binding(4) var<storage, read_write> skins: array<vec2<i32>>;
// Height of the hardpack; top of the core. Packing belongs to the core; what lies on it is loose.
@group(0) @binding(5) var<storage, read_write> strata: array<vec2<i32>>;
@group(0) @binding(6) var<storage, read_write> sand_books: SandBooks;

// Sand that arrives mixes with this much of what is there.
const MIXING_DEPTH: i32 = 1 << 18u;
// A loose cover of 2^15 quanta (3 cm) hides the core altogether.
const HIDING_DEPTH: i32 = 1 << 15u;
// Deeper water wets the sand under it, and keeps the sun off.
const STANDING_WATER: i32 = 1024;
// Nothing pours or rains onto deeper water.
const WATER_LIMIT: i32 = 32 << 20u;
// Cohesion grows from this moisture, and is whole at six times it.
const DAMP_FROM: i32 = 3277;
// Above this moisture the pores flood, and by 97 % cohesion has gone.
const FLOODED_FROM: i32 = SAND_FULL - 4096;

// Set in a skin word where the ground is steep enough for its strength to matter.
const STEEP: i32 = 1 << 30u;

fn moisture_of(skin: i32) -> i32 {
    return skin & SAND_FULL;
}

fn packing_of(skin: i32) -> i32 {
    return (skin >> 15u) & SAND_FULL;
}

fn with_moisture(skin: i32, moisture: i32) -> i32 {
    return (skin & ~SAND_FULL) | clamp(moisture, 0, SAND_FULL);
}

fn with_packing(skin: i32, packing: i32) -> i32 {
    return (skin & ~(SAND_FULL << 15u)) | (clamp(packing, 0, SAND_FULL) << 15u);
}

// The packing that shows through a loose cover.
fn bare_packing(skin: i32, cover: i32) -> i32 {
    return (packing_of(skin) * (HIDING_DEPTH - min(cover, HIDING_DEPTH))) >> 15u;
}

// `old` moved a share (in 2^-15) of the way to `arriving`.
fn blend(old: i32, arriving: i32, share: i32) -> i32 {
    return old + (((arriving - old) * share + 16384) >> 15u);
}

// How much of the top layer is new, when `amount` lands on sand that is `depth` deep.
fn new_share(amount: i32, depth: i32) -> i32 {
    let layer = min(amount + depth, MIXING_DEPTH);
    return sand_mul_div(min(amount, layer), 32768, layer);
}

// A face holds its Courant speed in 20 bits, then its depth as a small float: the 7 bits after the
// leading one, and in 5 bits the shift that turns speed times mantissa into a discharge.
fn face_word(speed: i32, depth: i32) -> i32 {
    let top_bit = firstLeadingBit(u32(depth));
    return (speed << 12u) | i32(((u32(depth) << (31u - top_bit)) >> 19u) & 0xfe0u) | i32(31u - top_bit);
}

fn speed_of(face: i32) -> i32 {
    return face >> 12u;
}

// The water that crossed a face in the last step, to 8 bits.
fn discharge_of(face: i32) -> i32 {
    // The low 12 bits under a leading one, in a form that a GPU adds on its idler lanes.
    return ((face >> 13u) * ((face | -4096) + 8192)) >> (u32(face) & 31u);
}

// Masks for the faces on a cell's low sides. Those on the grid's low edges are not stored: a wall
// reads as still, and any other edge as the next face in.
fn low_face_masks(cell: vec2<i32>) -> vec2<i32> {
    return select(vec2(-1), vec2(0), (cell <= vec2(0)) & (sand.edge_kinds.xz == vec2(SAND_WALL)));
}

// The cell that an invocation of a 16 x 16 workgroup looks after; off the grid if it has none.
fn cell_in_tile(tile: vec2<i32>, local: vec2<u32>) -> vec2<i32> {
    return select(vec2(-1), tile * SAND_TILE + vec2<i32>(local), all(vec2<i32>(local) < vec2(SAND_TILE)));
}

// Long lists are dispatched in rows of 2^15 workgroups.
fn list_position(group: vec3<u32>) -> u32 {
    return (group.y << 15u) + group.x;
}
