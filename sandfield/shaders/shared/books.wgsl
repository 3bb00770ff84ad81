// The ledger and the tiles' flags. Totals only ever take atomic adds, which commute.

const SAND_ACCOUNTS: u32 = 256u;

// The water's totals.
const SAND_ENTERED: u32 = 0u;
const SAND_LEFT: u32 = 1u;
const SAND_POURED: u32 = 2u;
const SAND_DRAINED: u32 = 3u;
const SAND_RAINED: u32 = 4u;
const SAND_SEEPED: u32 = 5u;
const SAND_SOAKED: u32 = 6u;
const SAND_EVAPORATED: u32 = 7u;

// Each account's totals since it was last settled.
const SAND_CREDIT: u32 = 0u;
// Volume times moisture in 2^-11.
const SAND_CREDIT_WET: u32 = 1u;
const SAND_DEMAND: u32 = 2u;
const SAND_DEBIT: u32 = 3u;

struct SandAccount {
    balance: vec2<u32>,
    // In 2^-20.
    moisture: i32,
    bottomless: u32,
    // How fast it dries beside the ground, in 2^-8.
    exposure: i32,
    unused: u32,
}

struct SandTile {
    // The epoch when something last happened here that could move sand or water.
    stirred: atomic<u32>,
    // The epoch of the last change that could not.
    weathered: atomic<u32>,
    landed: atomic<u32>,
    // An entry of the list of tiles that sand has landed on, which borrows the tiles' storage.
    landed_entry: u32,
}

struct SandBooks {
    landed_count: atomic<u32>,
    accounts: array<SandAccount, SAND_ACCOUNTS>,
    totals: array<atomic<u32>, 2u * (8u + 4u * SAND_ACCOUNTS)>,
    // The part of this tick's demand that each account can meet, in 2^-20.
    shares: array<i32, SAND_ACCOUNTS>,
    // The cell that gets what sharing out rounds off.
    crumb_cells: array<atomic<u32>, SAND_ACCOUNTS>,
    tiles: array<SandTile>,
}

fn sand_account_total(account: u32, which: u32) -> u32 {
    return 8u + 4u * account + which;
}

fn sand_count(total: u32, amount: vec2<u32>) {
    let before = atomicAdd(&sand_books.totals[2u * total], amount.x);
    let high = amount.y + u32(before + amount.x < before);
    if high != 0u { atomicAdd(&sand_books.totals[2u * total + 1u], high); }
}

fn sand_total(total: u32) -> vec2<u32> {
    return vec2(atomicLoad(&sand_books.totals[2u * total]), atomicLoad(&sand_books.totals[2u * total + 1u]));
}

// Pays a 64-bit volume into an account. Moisture runs from 0 to SAND_FULL.
fn sand_credit(account: u32, volume: vec2<u32>, moisture: i32) {
    let weight = u32(moisture + 8) >> 4u;
    sand_count(sand_account_total(account, SAND_CREDIT), volume);
    sand_count(sand_account_total(account, SAND_CREDIT_WET), sand_wide_mul(volume.x, weight) + vec2(0u, volume.y * weight));
}

// Takes a 64-bit volume out of an account, without asking whether it is there.
fn sand_debit(account: u32, volume: vec2<u32>) {
    sand_count(sand_account_total(account, SAND_DEBIT), volume);
}

// The moisture of an account's sand, from 0 to SAND_FULL.
fn sand_account_moisture(account: u32) -> i32 {
    return min(sand_books.accounts[account].moisture >> 5u, SAND_FULL);
}

fn sand_stir(tile: vec2<i32>) {
    atomicStore(&sand_books.tiles[sand_tile_index(tile)].stirred, sand.epoch);
}

fn sand_changed_since(tile: vec2<i32>, epoch: u32) -> bool {
    let index = sand_tile_index(tile);
    return sand_since(atomicLoad(&sand_books.tiles[index].stirred), epoch)
        || sand_since(atomicLoad(&sand_books.tiles[index].weathered), epoch);
}
