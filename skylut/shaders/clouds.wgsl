// Two layers of cloud over a curved planet, seen from the origin: how a layer is lit and hazed,
// and the high one, a sheet of cirrus.

const CIRRUS_TILE = 64.0;

fn henyey_greenstein(cosine: f32, g: f32) -> f32 {
    let spread = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * PI * spread * sqrt(spread));
}

// One layer along one ray. `light` and `distance` are premultiplied by `opacity`.
struct Layer {
    // Radiance for each unit of the light's irradiance, the sky's radiance and the ground's.
    light: vec3f,
    opacity: f32,
    distance: f32,
}

fn cirrus(direction: vec3f, pixel_angle: f32) -> Layer {
    let ground = air.ground_radius;
    let distance = distance_to_shell(ground, direction.y, ground + frame.cirrus_height);
    let slope = direction.y + distance / ground;
    let p = direction.xz * distance - frame.cirrus_offset;
    let uv = vec2f(2.0 * p.x + p.y, 2.0 * p.y - p.x) / (2.0 * CIRRUS_TILE);
    let noise = textureSampleLevel(weather, tiled, uv, 0.0).gba - 0.5;
    // Detail fades before it gets smaller than a pixel.
    let footprint = distance * pixel_angle / slope;
    var detail = vec4f(0.0, noise) * saturate(1.3 - footprint / vec4f(0.25, 0.7, 3.0, 12.0));
    if footprint < select(0.0, 0.32, pixel_angle < 0.012) {
        let wisps = textureSampleLevel(weather, tiled, uv * 4.0 + noise.yz * 0.25, 0.0).g - 0.5;
        detail.x = wisps * saturate(1.3 - footprint / 0.25);
    }
    let ice = max(dot(detail, vec4f(0.22, 0.25, 0.7, 1.3)) + 0.7 * frame.cirrus_cover - 0.3, 0.0);
    let depth = 0.8 * ice * ice * max(1.0 + 1.2 * (detail.x + detail.y), 0.0) * inverseSqrt(slope);
    let opacity = (1.0 - exp(-depth)) * smoothstep(0.0, 0.06, direction.y) * saturate(20.0 * frame.cirrus_cover);
    let cosine = dot(direction, frame.cloud_light.direction);
    let phase = 0.15 + 0.25 * henyey_greenstein(cosine, 0.6);
    return Layer(opacity * vec3f(phase, 0.7, 0.2), opacity, opacity * distance);
}

// A layer's light as it reaches the eye, with the haze in front of it.
fn shade_layer(layer: Layer, direction: vec3f, clear: vec3f, sky: vec3f, ground: vec3f) -> vec3f {
    let light = frame.cloud_light;
    let distance = layer.distance / max(layer.opacity, 1e-6);
    let r = radius_along(air.ground_radius, direction.y, distance);
    let mu_light = (air.ground_radius * light.direction.y + distance * dot(direction, light.direction)) / r;
    // Clouds see a set sun as less low than it is, which draws out the afterglow, and
    // dimmer, which keeps it from outshining the dusk.
    let lingering = 0.42 * max(-light.direction.y, 0.0);
    let radiance = light.irradiance * direct_light(r, mu_light + lingering + 0.005)
        * (exp(-85.0 * lingering) * layer.light.x)
        + sky * layer.light.y + ground * layer.light.z;

    let whole = transmittance(air.ground_radius, direction.y);
    let beyond = transmittance(r, (air.ground_radius * direction.y + distance) / r);
    let through = saturate(whole / max(beyond, vec3f(1e-20)));
    let haze = saturate((1.0 - through) / max(1.0 - whole, vec3f(1e-4)));
    // The air beyond a far cloud hides some of it too, as the damp air around real ones does.
    let lost = 1.0 - exp(-distance * (1.0 - direction.y) / 90.0);
    return mix(radiance * through + clear * haze * layer.opacity, clear * layer.opacity, lost);
}

// rgb: the clouds' light. a: how much of what is behind them shows. `clear` is the sky behind.
fn clouds(direction: vec3f, clear: vec3f, low: Layer, pixel_angle: f32) -> vec4f {
    let high = cirrus(direction, pixel_angle);
    if low.opacity + high.opacity <= 0.0 {
        return vec4f(0.0, 0.0, 0.0, 1.0);
    }
    // The side of a cloud that we see is lit by the sky behind us.
    let sky = 1.3 * clear_sky(normalize(vec3f(-direction.x, 0.6, -direction.z)));
    let key = frame.key.irradiance * direct_light(air.ground_radius, frame.key.direction.y);
    let ground = air.ground_albedo * (sky + key * max(frame.key.direction.y, 0.0) / PI);
    let colour = shade_layer(low, direction, clear, sky, ground)
        + shade_layer(high, direction, clear, sky, ground) * (1.0 - low.opacity);
    return vec4f(storable(colour), saturate(1.0 - low.opacity) * (1.0 - high.opacity));
}
