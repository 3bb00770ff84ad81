// An edit, and where it reaches. Positions are in 2^-8 cells from the centre of the first cell.

const DIG: u32 = 0u;
const ADD: u32 = 1u;
const LEVEL: u32 = 2u;
const CARVE: u32 = 3u;
const PACK: u32 = 4u;
const WET: u32 = 5u;
const STAMP: u32 = 6u;
const IMPRINT: u32 = 7u;
const WATER: u32 = 8u;
const RAISE: u32 = 9u;
const DAMPEN: u32 = 10u;

struct Edit {
    centre: vec2<i32>,
    // The unit vector along the stroke or the mask's rows, in 2^-15.
    direction: vec2<i32>,
    // A brush's half length and radius, or half a mask's width and length.
    reach: vec2<i32>,
    mask_size: vec2<i32>,
    // A transfer's volume.
    volume: vec2<u32>,
    kind: u32,
    account: u32,
    // A transfer's destination, or where in `words` a mask starts.
    link: u32,
    // The share of a brush's radius over which it fades, in 2^-15.
    softness: i32,
    amount: i32,
    height: i32,
    packing: i32,
    unused: i32,
}

@group(1) @binding(0) var<storage, read> edits: array<Edit>;
// Masks; the numbers of the edits that reach each tile; each such tile's name and range of numbers.
@group(1) @binding(1) var<storage, read> words: array<u32>;

fn edit_frame(edit: Edit, cell: vec2<i32>) -> vec2<i32> {
    let offset = (cell << vec2(8u)) - edit.centre;
    return vec2(
        sand_part(offset.x, edit.direction.x) + sand_part(offset.y, edit.direction.y),
        sand_part(offset.y, edit.direction.x) - sand_part(offset.x, edit.direction.y),
    );
}

fn brush_weight(edit: Edit, local: vec2<i32>) -> i32 {
    let inset = edit.reach.y - sand_length(vec2(max(abs(local.x) - edit.reach.x, 0), local.y));
    if inset <= 0 { return 0; }
    let fade = sand_part(edit.reach.y, edit.softness);
    if inset >= fade { return 32768; }
    let t = sand_mul_div(inset, 32768, fade);
    return (((t * t) >> 15u) * (49152 - t)) >> 14u;
}

fn mask_texel(edit: Edit, texel: vec2<i32>) -> i32 {
    let nearest = clamp(texel, vec2(0), edit.mask_size - 1);
    return i32(words[edit.link + u32(nearest.y * edit.mask_size.x + nearest.x)]);
}

fn mask_weight(edit: Edit, local: vec2<i32>) -> i32 {
    if any(abs(local) > edit.reach) { return 0; }
    let position = vec2(
        sand_mul_div(local.x + edit.reach.x, edit.mask_size.x << 7u, edit.reach.x),
        sand_mul_div(local.y + edit.reach.y, edit.mask_size.y << 7u, edit.reach.y),
    ) - 128;
    let texel = position >> vec2(8u);
    let share = (position & vec2(255)) << vec2(7u);
    let near = blend(mask_texel(edit, texel), mask_texel(edit, texel + vec2(1, 0)), share.x);
    let far = blend(mask_texel(edit, texel + vec2(0, 1)), mask_texel(edit, texel + vec2(1, 1)), share.x);
    return blend(near, far, share.y);
}

// How strongly an edit acts on a cell, in 2^-15.
fn edit_weight(edit: Edit, cell: vec2<i32>) -> i32 {
    let local = edit_frame(edit, cell);
    if edit.kind == STAMP || edit.kind == IMPRINT { return mask_weight(edit, local); }
    return brush_weight(edit, local);
}
