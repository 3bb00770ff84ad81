// Bakes how much light gets from each height to space, in each direction.

@group(0) @binding(10) var output: texture_storage_2d<rgba16float, write>;

const STEPS = 128;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let ray = transmittance_ray(vec2f(id.xy) / (TRANSMITTANCE_SIZE - 1.0));
    let length = distance_to_shell(ray.x, ray.y, air.top_radius);
    var depth = vec3f(0.0);
    for (var i = 0; i < STEPS; i++) {
        // Distance grows as the square, to resolve the aerosol layer.
        let root = (f32(i) + 0.5) / STEPS;
        let r = radius_along(ray.x, ray.y, length * root * root);
        depth += medium_at(r).extinction * (2.0 * root * length / STEPS);
    }
    textureStore(output, id.xy, encode(exp(-depth)));
}
