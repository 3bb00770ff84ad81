// One triangle on the far plane: sky, space and clouds.

@group(0) @binding(11) var cloud_picture: texture_2d<f32>;
@group(0) @binding(12) var<uniform> light: SkyLight;

// The true disc is 50,000 times as bright as sunlit paper, which no bloom filter survives.
const SUN_LIMIT = 120.0;

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
    @location(1) cloud_texel: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let device = vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0;
    let cloud_texel = (device * vec2f(0.5, -0.5) + 0.5) * view.cloud_size;
    return Corner(vec4f(device, 0.0, 1.0), view.ray_from_device * vec3f(device, 1.0), cloud_texel);
}

fn cloud_at(texel: vec2f) -> vec4f {
    let uv = clamp(texel, vec2f(0.5), view.cloud_size - 0.5) / vec2f(textureDimensions(cloud_picture));
    return textureSampleLevel(cloud_picture, clamped, uv, 0.0);
}

@fragment
fn fragment(in: Corner) -> @location(0) vec4f {
    let direction = normalize(in.ray);
    let air_glow = mix(dome_at(direction).rgb, light.ground, sky_ground_share(direction, 0.0));
    let clear = air_glow + space(direction, view.pixel_angle, SUN_LIMIT);
    let cloud = 0.5 * (cloud_at(in.cloud_texel - vec2f(0.5, 0.0)) + cloud_at(in.cloud_texel + vec2f(0.5, 0.0)));
    return vec4f(storable(select(clear, clear * cloud.a + cloud.rgb, direction.y > 0.0)), 1.0);
}
