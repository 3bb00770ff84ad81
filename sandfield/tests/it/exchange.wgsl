// Asks account 0 for 150 m of sand on each of two cells.

@compute @workgroup_size(1)
fn drop_two_loads() {
    for (var x = 3; x < 5; x++) {
        let load = sand_withdraw(0u, vec2(150u << 20u, 0u));
        sand_deposit(vec2(x, 2), load.x, sand_account_moisture(0u), false);
    }
}
