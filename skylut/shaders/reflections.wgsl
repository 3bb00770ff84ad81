// Blurs the cloudy dome into its mip levels with ever wider GGX lobes (Karis 2013).

@group(0) @binding(10) var level_1: texture_storage_2d<rgba16float, write>;
@group(0) @binding(11) var level_2: texture_storage_2d<rgba16float, write>;
@group(0) @binding(12) var level_3: texture_storage_2d<rgba16float, write>;
@group(0) @binding(13) var level_4: texture_storage_2d<rgba16float, write>;

const LOBE_TAPS = 16u;

// rgb: weighted radiance. a: the weight.
fn lobe_tap(source: texture_2d<f32>, basis: mat3x3f, alpha: f32, index: u32) -> vec4f {
    let point = even_point(index, LOBE_TAPS);
    // A few taps cannot cover the lobe's long tail, nor need they go below the surface.
    let share = 0.85 * point.x / (1.0 + alpha * alpha);
    let cosine = 2.0 * (1.0 - share) / (1.0 + (alpha * alpha - 1.0) * share) - 1.0;
    let ray = basis * direction_at(cosine, 2.0 * PI * point.y);
    return cosine * vec4f(textureSampleLevel(source, clamped, sky_dome_from_direction(ray), 0.0).rgb, 1.0);
}

// Rays that dip below the horizon see the horizon: `sky_reflection` adds the ground.
fn blurred(source: texture_2d<f32>, axis: vec3f, roughness: f32) -> vec4f {
    let alpha = roughness * roughness;
    // A basis that turns smoothly over the whole upper hemisphere (Frisvad 2012).
    let lean = axis.xz / (1.0 + axis.y);
    let basis = mat3x3f(
        vec3f(1.0 - axis.x * lean.x, -axis.x, -axis.z * lean.x),
        axis,
        vec3f(-axis.x * lean.y, -axis.z, 1.0 - axis.z * lean.y),
    );
    var sum = vec4f(0.0);
    // Four at a time, so that their reads overlap.
    for (var i = 0u; i < LOBE_TAPS; i += 4u) {
        sum += lobe_tap(source, basis, alpha, i) + lobe_tap(source, basis, alpha, i + 1u)
            + lobe_tap(source, basis, alpha, i + 2u) + lobe_tap(source, basis, alpha, i + 3u);
    }
    return sum / sum.a;
}

// `id` is a texel of the four levels, stacked one below another.
fn write_reflection(id: vec2u) {
    var texel = id;
    var size = textureDimensions(level_1).x;
    var level = 1u;
    while texel.y >= size && level < 4u {
        texel.y -= size;
        size /= 2u;
        level++;
    }
    if any(texel >= vec2u(size)) {
        return;
    }
    let axis = sky_direction_from_dome((vec2f(texel) + 0.5) / f32(size));
    let roughness = f32(level) / SKY_DOME_LAST_LEVEL;
    if level == 1u {
        textureStore(level_1, texel, blurred(dome, axis, roughness));
        return;
    }
    let colour = blurred(coarse_dome, axis, roughness);
    switch level {
        case 2u: { textureStore(level_2, texel, colour); }
        case 3u: { textureStore(level_3, texel, colour); }
        default: { textureStore(level_4, texel, colour); }
    }
}
