// The whole sky as a latitude-longitude picture, in physical units.

@group(0) @binding(10) var<uniform> light: SkyLight;
@group(0) @binding(11) var<storage, read_write> pixels: array<array<f32, 3>>;

struct Request {
    width: u32,
    with_space: u32,
}

// As a uniform, this crashes Mesa 22's software driver.
@group(0) @binding(12) var<storage> request: Request;

@compute @workgroup_size(8, 8)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x >= request.width || id.y >= request.width / 2u {
        return;
    }
    let pixel_angle = 2.0 * PI / f32(request.width);
    let angles = (vec2f(id.xy) + 0.5) * pixel_angle;
    let direction = direction_at(cos(angles.y), angles.x - 0.5 * PI);
    let filtered = dome_at(direction);
    let clear = mix(filtered.rgb / filtered.a, light.ground, sky_ground_share(direction, 0.0));
    var colour = clear;
    if request.with_space != 0u {
        colour += space(direction, pixel_angle, 1e30);
    }
    if direction.y > 0.0 {
        var cloud = vec4f(0.0);
        for (var i = 0; i < 2; i++) {
            cloud += 0.5 * clouds(direction, clear, march_cumulus(direction, 0.25 + 0.5 * f32(i)), pixel_angle);
        }
        colour = colour * cloud.a + cloud.rgb;
    }
    colour /= frame.exposure;
    pixels[id.y * request.width + id.x] = array(colour.r, colour.g, colour.b);
}
