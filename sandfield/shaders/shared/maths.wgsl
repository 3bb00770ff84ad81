// Integer arithmetic that gives the same bits on every GPU. Where a float appears it is only an
// estimate, which integer comparisons then correct to the one exact answer.

// The whole of a moisture, packing or brush weight.
const SAND_FULL: i32 = 32767;

// A constant factor below 2, as `mantissa / 2^(14 + shift)`. `half` rounds to nearest.
struct SandRatio {
    mantissa: i32,
    shift: u32,
    half: i32,
    unused: i32,
}

// `value * ratio`, for |value| < 2^29.
fn sand_scale(value: i32, ratio: SandRatio) -> i32 {
    let product = (value >> 14u) * ratio.mantissa + (((value & 16383) * ratio.mantissa) >> 14u);
    return (product + ratio.half) >> ratio.shift;
}

// `value * share / 2^15`, rounded down, for |value| < 2^30 and |share| <= 2^15.
fn sand_part(value: i32, share: i32) -> i32 {
    return (value >> 15u) * share + (((value & 32767) * share) >> 15u);
}

// `value` held within `limit` of zero. NVIDIA's compiler for Hopper (driver 580) can drop the
// negation of an operand when it fuses two integer minima or maxima, so no kernel negates one.
fn sand_within(value: i32, limit: i32) -> i32 {
    return select(-1, 1, value > 0) * min(abs(value), limit);
}

// The integer nearest to an estimate within 2^22: adding 1.5 * 2^23 leaves it in the low bits. A
// conversion costs four times as much, since it must saturate.
fn sand_nearest(estimate: f32) -> i32 {
    return bitcast<i32>(estimate + 12582912.0) - 0x4b400000;
}

// `a * b / divisor`, rounded to nearest, for a result within 2^20 and 0 < divisor < 2^29.
// The products may wrap: their difference is small, so it comes out right.
fn sand_mul_div(a: i32, b: i32, divisor: i32) -> i32 {
    let estimate = sand_nearest(f32(a) * f32(b) / f32(divisor));
    let twice_rest = 2 * (a * b - estimate * divisor);
    return estimate - ((divisor - twice_rest) >> 31u) + ((twice_rest + divisor - 1) >> 31u);
}

// The square root, rounded down, of a value below 2^31.
fn sand_sqrt(value: u32) -> i32 {
    let nearest = sand_nearest(sqrt(f32(value)));
    return nearest + ((i32(value) - nearest * nearest) >> 31u);
}

// The length of a vector, to 15 bits.
fn sand_length(vector: vec2<i32>) -> i32 {
    let size = vec2<u32>(abs(vector));
    let shift = firstLeadingBit(size.x | size.y | 16384u) - 14u;
    let small = size >> vec2(shift);
    return sand_sqrt(dot(small, small)) << shift;
}

// 64-bit numbers are (low word, high word), in two's complement.
fn sand_wide_add(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> {
    let low = a.x + b.x;
    return vec2(low, a.y + b.y + u32(low < a.x));
}

fn sand_wide_sub(a: vec2<u32>, b: vec2<u32>) -> vec2<u32> {
    return vec2(a.x - b.x, a.y - b.y - u32(a.x < b.x));
}

fn sand_wide_less(a: vec2<u32>, b: vec2<u32>) -> bool {
    return i32(sand_wide_sub(a, b).y) < 0;
}

fn sand_wide_mul(a: u32, b: u32) -> vec2<u32> {
    let low = (a & 0xffffu) * (b & 0xffffu);
    let first = (a >> 16u) * (b & 0xffffu) + (low >> 16u);
    let second = (a & 0xffffu) * (b >> 16u) + (first & 0xffffu);
    return vec2(a * b, (a >> 16u) * (b >> 16u) + (first >> 16u) + (second >> 16u));
}

// `some / whole` in 2^-20, within one unit, for 0 <= some <= whole and whole > 0.
fn sand_wide_share(some: vec2<u32>, whole: vec2<u32>) -> i32 {
    let top_bit = select(firstLeadingBit(whole.x), 32u + firstLeadingBit(whole.y), whole.y != 0u);
    let shift = max(top_bit, 27u) - 27u;
    return sand_mul_div(sand_wide_bits(some, shift), 1 << 20u, sand_wide_bits(whole, shift));
}

fn sand_wide_bits(value: vec2<u32>, shift: u32) -> i32 {
    if shift >= 32u { return i32(value.y >> (shift - 32u)); }
    return i32((value.x >> shift) | ((value.y << 1u) << (31u - shift)));
}
