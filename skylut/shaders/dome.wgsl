// Gathers sun, moon and airglow into one picture of the sky, without clouds and with them.

@group(0) @binding(10) var clear_output: texture_storage_2d<rgba16float, write>;
@group(0) @binding(11) var cloudy_output: texture_storage_2d<rgba16float, write>;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let size = vec2f(textureDimensions(clear_output));
    let direction = sky_direction_from_dome((vec2f(id.xy) + 0.5) / size);
    let clear = storable(clear_sky(direction));
    let cloud = clouds(direction, clear, 3.0 / size.x, 0.5, false);
    textureStore(clear_output, id.xy, vec4f(clear, 1.0));
    textureStore(cloudy_output, id.xy, vec4f(storable(clear * cloud.a + cloud.rgb), 1.0));
}
