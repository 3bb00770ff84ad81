// Books what has been paid in and out, with one invocation for each account.

fn clear_total(account: u32, which: u32) -> vec2<u32> {
    let slot = 2u * sand_account_total(account, which);
    return vec2(atomicExchange(&sand_books.totals[slot], 0u), atomicExchange(&sand_books.totals[slot + 1u], 0u));
}

// `moisture` is in 2^-20. A bottomless account keeps its own.
fn pay_in(account: u32, volume: vec2<u32>, moisture: i32) {
    let old = sand_books.accounts[account];
    let balance = sand_wide_add(old.balance, volume);
    sand_books.accounts[account].balance = balance;
    if old.bottomless == 0u && any(volume != vec2(0u)) {
        sand_books.accounts[account].moisture += sand_mul_div(moisture - old.moisture, sand_wide_share(volume, balance), 1 << 20u);
    }
}

fn pay_out(account: u32, volume: vec2<u32>) {
    sand_books.accounts[account].balance = sand_wide_sub(sand_books.accounts[account].balance, volume);
}

fn book(account: u32) {
    let credit = clear_total(account, SAND_CREDIT);
    let wet = clear_total(account, SAND_CREDIT_WET);
    if any(credit != vec2(0u)) {
        pay_in(account, credit, sand_wide_share(wet, vec2(credit.x << 11u, (credit.y << 11u) | (credit.x >> 21u))));
    }
    pay_out(account, clear_total(account, SAND_DEBIT));
}

fn transfer(edit: Edit) {
    let source = sand_books.accounts[edit.account];
    let short = source.bottomless == 0u && sand_wide_less(source.balance, edit.volume);
    let volume = select(edit.volume, source.balance, short);
    pay_out(edit.account, volume);
    pay_in(edit.link, volume, source.moisture);
}

fn dampen(edit: Edit) {
    let held = sand_books.accounts[edit.account];
    let ground = moisture_of(skins[sand_index(edit.centre >> vec2(8u))].x) << 5u;
    if held.bottomless == 0u { sand_books.accounts[edit.account].moisture = max(held.moisture, ground); }
}

// Between `take` and `give`: credits, transfers in their order, then what each account can afford.
@compute @workgroup_size(256)
fn share_out(@builtin(local_invocation_index) account: u32) {
    let open = account < sand.account_count;
    if open { book(account); }
    storageBarrier();
    if account == 0u {
        for (var index = sand.transfer_first; index < sand.transfer_end; index++) {
            if edits[index].kind == DAMPEN { dampen(edits[index]); } else { transfer(edits[index]); }
        }
    }
    storageBarrier();
    if !open { return; }
    let demand = clear_total(account, SAND_DEMAND);
    let held = sand_books.accounts[account];
    var share = 1 << 20u;
    if held.bottomless == 0u && sand_wide_less(held.balance, demand) {
        // One less than the estimate is certain not to overdraw.
        share = max(sand_wide_share(held.balance, demand) - 1, 0);
    }
    sand_books.shares[account] = share;
}

// An account that ran short ends exactly empty: what rounding left in it goes to one cell.
fn sweep_crumbs(account: u32) {
    let chosen = atomicExchange(&sand_books.crumb_cells[account], 0u);
    if chosen == 0u { return; }
    let index = chosen & 0xffffffu;
    let left = sand_books.accounts[account].balance;
    let room = u32(SAND_CEILING - min(columns[index].x, SAND_CEILING));
    let crumbs = select(room, min(left.x, room), left.y == 0u);
    columns[index].x += i32(crumbs);
    pay_out(account, vec2(crumbs, 0u));
}

// After `give`, or after an exchange.
@compute @workgroup_size(256)
fn settle(@builtin(local_invocation_index) account: u32) {
    if account < sand.account_count { book(account); }
    storageBarrier();
    if account != 0u { return; }
    atomicStore(&sand_books.landed_count, 0u);
    for (var other = 0u; other < sand.account_count; other++) { sweep_crumbs(other); }
}
