// Turns the tiles that have changed into float textures for drawing.

struct Refresh {
    since: u32,
    everything: u32,
    metres_per_second: f32,
    steps_per_second: f32,
}

@group(1) @binding(0) var<uniform> refresh: Refresh;
@group(1) @binding(1) var heights_out: texture_storage_2d<rg32float, write>;
@group(1) @binding(2) var flow_out: texture_storage_2d<rgba16float, write>;
@group(1) @binding(3) var skin_out: texture_storage_2d<rgba16float, write>;

const METRES_PER_QUANTUM: f32 = 1.0 / 1048576.0;

@compute @workgroup_size(16, 16)
fn refresh_surface(@builtin(workgroup_id) group: vec3<u32>, @builtin(local_invocation_id) local: vec3<u32>) {
    let tile = vec2<i32>(group.xy);
    let at = cell_in_tile(tile, local.xy);
    if !sand_contains(at) || !(refresh.everything != 0u || sand_changed_since(tile, refresh.since)) { return; }
    let index = sand_index(at);
    let cell = load_cell(index);
    let high = faces[index];
    let low = vec2(faces[sand_index(at - vec2(1, 0))].x, faces[sand_index(at - vec2(0, 1))].y) & low_face_masks(at);
    let velocity = vec2<f32>(vec2(speed_of(low.x) + speed_of(high.x), speed_of(low.y) + speed_of(high.y))) * 0.5 * refresh.metres_per_second;
    let rise = discharge_of(low.x) + discharge_of(low.y) - discharge_of(high.x) - discharge_of(high.y);
    let metres = vec4<f32>(vec4(cell.ground, cell.water, cell.ground - cell.bed, rise)) * METRES_PER_QUANTUM;
    let shares = vec2<f32>(vec2(moisture_of(cell.skin), bare_packing(cell.skin, cell.ground - cell.core))) / f32(SAND_FULL);
    textureStore(heights_out, at, vec4(metres.xy, 0.0, 0.0));
    textureStore(flow_out, at, vec4(velocity, metres.y, metres.w * refresh.steps_per_second));
    textureStore(skin_out, at, vec4(shares, metres.z, 0.0));
}
