// The kinds of tile. Each has a kernel with no more in it than it needs, which spares a GPU's
// registers, and spares Mesa 22.3 from running both sides of every branch.

// What a tile may need.
const SEA_GERSTNER = 1u;
const SEA_SIMULATED = 2u;
// Water that lies on the scene's own pixels.
const SEA_SHEET = 4u;
const SEA_FOAM = 8u;
const SEA_CAUSTICS = 16u;
// The shortest octave of ripples, and the two longest.
const SEA_SHORTEST = 32u;
const SEA_LONG = 64u;
const SEA_LONGEST = 128u;
// Reflections of the scene.
const SEA_MIRROR = 256u;
// The heaps of fresh foam.
const SEA_BILLOWS = 512u;
const SEA_EVERYTHING = 1023u;

// What each kind can do, the cheapest first. `sorting.rs` has their number.
const SEA_KINDS = 6u;
const SEA_ABILITIES = array<u32, SEA_KINDS>(
    SEA_GERSTNER | SEA_LONG | SEA_LONGEST,
    SEA_GERSTNER | SEA_SIMULATED | SEA_SHORTEST | SEA_LONG | SEA_CAUSTICS,
    SEA_SIMULATED | SEA_SHORTEST | SEA_CAUSTICS | SEA_FOAM,
    SEA_EVERYTHING - SEA_MIRROR,
    SEA_EVERYTHING - SEA_GERSTNER - SEA_LONG - SEA_LONGEST,
    SEA_EVERYTHING,
);

override SEA_KIND = SEA_KINDS - 1u;

fn sea_can(need: u32) -> bool {
    return (SEA_ABILITIES[SEA_KIND] & need) != 0u;
}

const SEA_TILE_PIXELS = 8u;
// Tiles are dispatched in rows of this many, as one dimension could not hold them all.
const SEA_TILES_PER_ROW = 64u;
// What stands out of the water is noted in this many zones across the screen, and as many down it.
const SEA_ZONES = 48u;
