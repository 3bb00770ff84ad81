// Turns the cloudy dome into reflections and ambient light. Each is too small to fill a GPU, so
// they share a dispatch: a workgroup that the stacked levels leave spare does the ambient light.

@group(0) @binding(14) var coarse_dome: texture_2d<f32>;

@compute @workgroup_size(8, 8)
fn main(
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(global_invocation_id) id: vec3u,
    @builtin(local_invocation_index) thread: u32,
) {
    if all(group == groups - 1u) {
        write_light(thread);
    } else {
        write_reflection(id.xy);
    }
}
