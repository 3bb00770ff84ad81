// Marches the clouds that the camera sees, at a fraction of the screen's resolution.

@group(0) @binding(11) var output: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    // Workgroups go by columns, so that a software adapter's threads share the horizon.
    let id = 8u * group.yx + local.xy;
    let device = ((vec2f(id) + 0.5) / view.cloud_size - 0.5) * vec2f(2.0, -2.0);
    let direction = normalize(view.ray_from_device * vec3f(device, 1.0));
    var cloud = vec4f(0.0, 0.0, 0.0, 1.0);
    if direction.y > 0.0 {
        // A chequered pattern, which the background's filter averages away.
        let jitter = 0.25 + 0.5 * f32((id.x ^ id.y) & 1u);
        let clear = dome_at(direction);
        cloud = clouds(direction, clear.rgb / clear.a, march_cumulus(direction, jitter), view.cloud_pixel_angle);
        cloud *= vec4f(clear.aaa, 1.0);
    }
    textureStore(output, id, cloud);
}
