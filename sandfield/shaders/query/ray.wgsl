// Finds where segments first meet the ground: a workgroup samples each at half-cell spacing, and
// one invocation bisects the first crossing. Points are (x in cells, y in metres, z in cells).

const MISS: u32 = 0xffffffffu;

// The first sample under the ground, inverted so that zero means none.
var<workgroup> first_under: atomic<u32>;

fn asked_point(first: u32) -> vec3<f32> {
    return bitcast<vec3<f32>>(vec3(questions[first], questions[first + 1u], questions[first + 2u]));
}

fn ground_m(cell: vec2<i32>) -> f32 {
    return f32(columns[sand_index(cell)].x) / 1048576.0;
}

fn is_under(point: vec3<f32>) -> bool {
    let low = vec2<i32>(floor(point.xz));
    let share = fract(point.xz);
    let near = mix(ground_m(low), ground_m(low + vec2(1, 0)), share.x);
    let far = mix(ground_m(low + vec2(0, 1)), ground_m(low + vec2(1, 1)), share.x);
    return point.y <= mix(near, far, share.y);
}

@compute @workgroup_size(256)
fn cast_rays(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_index) slot: u32) {
    let start = asked_point(6u * group.x);
    let end = asked_point(6u * group.x + 3u);
    let samples = u32(2.0 * distance(start.xz, end.xz)) + 1u;
    for (var index = slot; index <= samples; index += 256u) {
        if is_under(mix(start, end, f32(index) / f32(samples))) {
            atomicMax(&first_under, ~index);
            break;
        }
    }
    workgroupBarrier();
    if slot != 0u { return; }
    let index = ~atomicLoad(&first_under);
    var under = f32(index) / f32(samples);
    var over = f32(max(index, 1u) - 1u) / f32(samples);
    for (var halving = 0; halving < 24; halving++) {
        let middle = 0.5 * (over + under);
        if is_under(mix(start, end, middle)) { under = middle; } else { over = middle; }
    }
    atomicStore(&answers[group.x], bitcast<u32>(select(under, -1.0, index == MISS)));
}
