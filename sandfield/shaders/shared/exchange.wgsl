// Lets another crate's kernel read the ground, draw on accounts and drop sand on the field.
// Volumes are in quanta: 2^-20 m of height on one cell.

@group(1) @binding(0) var<uniform> sand: SandParams;
@group(1) @binding(1) var<storage, read> sand_columns: array<vec2<i32>>;
@group(1) @binding(2) var<storage, read_write> sand_books: SandBooks;
// For each cell, the volume that has landed, then twice its water plus a flag.
@group(1) @binding(3) var<storage, read_write> sand_inbox: array<atomic<u32>>;

// The height of the ground and the depth of the water on it, in 2^-20 m.
fn sand_column(cell: vec2<i32>) -> vec2<i32> {
    return sand_columns[sand_index(cell)];
}

// How much of `wanted` an account could give after `promised`, as it stood when the exchange began.
// It debits nothing, so any number of invocations may ask.
fn sand_can_give(account: u32, promised: vec2<u32>, wanted: vec2<u32>) -> vec2<u32> {
    if sand_books.accounts[account].bottomless != 0u { return wanted; }
    let left = sand_wide_sub(sand_books.accounts[account].balance, promised);
    if i32(left.y) < 0 { return vec2(0u); }
    return select(wanted, left, sand_wide_less(left, wanted));
}

// Debits up to `wanted` and returns what the account could give. Who comes first would decide the
// result, so one invocation must make all the withdrawals from an account, before any other debit.
fn sand_withdraw(account: u32, wanted: vec2<u32>) -> vec2<u32> {
    let taken = sand_can_give(account, sand_total(sand_account_total(account, SAND_DEBIT)), wanted);
    sand_debit(account, taken);
    return taken;
}

// Drops sand on a cell, or on the nearest one. The caller debits the same volume from an account.
// Sand lands loose, unless it is a slurry that `sets` as it drains.
fn sand_deposit(cell: vec2<i32>, volume: u32, moisture: i32, sets: bool) {
    sand_deposit_sum(cell, volume, sand_water_in(volume, moisture), sets);
}

fn sand_water_in(volume: u32, moisture: i32) -> u32 {
    let share = u32(moisture);
    return (volume >> 15u) * share + (((volume & 32767u) * share + 16384u) >> 15u);
}

// Several deposits at once. `water` is the sum of their `sand_water_in`, so how they are grouped
// does not change the result.
fn sand_deposit_sum(cell: vec2<i32>, volume: u32, water: u32, sets: bool) {
    let slot = 2u * sand_index(cell);
    let before = atomicAdd(&sand_inbox[slot], volume);
    atomicAdd(&sand_inbox[slot + 1u], water << 1u);
    if sets { atomicOr(&sand_inbox[slot + 1u], 1u); }
    if before + volume < before { sand_credit(sand.spill_account, vec2(0u, 1u), 0); }
    if before == 0u {
        let tile = clamp(cell, vec2(0), sand.size - 1) / SAND_TILE;
        if atomicExchange(&sand_books.tiles[sand_tile_index(tile)].landed, 1u) == 0u {
            sand_books.tiles[atomicAdd(&sand_books.landed_count, 1u)].landed_entry = sand_tile_name(tile);
        }
    }
}
