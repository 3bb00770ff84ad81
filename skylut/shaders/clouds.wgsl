// Two layers over a curved planet, seen from the origin: cumulus, marched as a volume, and a
// sheet of cirrus. Their shapes and their multiple scattering are made to look right, not measured.

const CUMULUS_TILE = 32.0;
const CIRRUS_TILE = 64.0;
const CUMULUS_THICKNESS = 1.3;
const CUMULUS_EXTINCTION = 45.0;
const CUMULUS_RANGE = 75.0;
// How far billows can stand out from the smooth hull.
const BILLOW_REACH = 0.2;

// The value of the weather map above which cumulus grows. The map's values are near logistic.
fn cumulus_threshold() -> f32 {
    let cover = clamp(frame.cumulus_cover, 1e-4, 0.995);
    return 0.52 - 0.075 * log(cover / (1.0 - cover));
}

// Roughly how far a point is inside the smooth hull of a cloud. `p.y` is height above the base.
fn hull_depth(p: vec3f) -> f32 {
    let potential = textureSampleLevel(weather, tiled, p.xz / CUMULUS_TILE, 0.0).r;
    let rise = (p.y - 0.12) / CUMULUS_THICKNESS;
    return 2.6 * (potential - cumulus_threshold()) - 1.1 * rise * (0.35 * sign(rise) + rise);
}

fn billows(p: vec3f, tile: f32) -> f32 {
    return textureSampleLevel(volume_noise, tiled, p / tile, 0.0).r - 0.62;
}

// Adds billows to the hull, and cuts the flat base where rising air starts to condense.
fn cloud_depth(p: vec3f, hull: f32, fine: bool) -> f32 {
    var relief = 0.36 * billows(p, 2.0);
    if fine {
        let small = textureSampleLevel(volume_noise, tiled, p.zxy / 0.5, 0.0).rg - vec2f(0.62, 0.5);
        relief += dot(small, mix(vec2f(0.05, 0.3), vec2f(0.17, 0.08), saturate(p.y * 2.5)));
    }
    return min(hull + relief, 0.5 * (p.y - 0.06) + 0.2 * relief);
}

// The optical depth from `p` towards the light.
fn depth_to_light(p: vec3f, depth: f32, fine: bool) -> f32 {
    let light = frame.cloud_light.direction;
    let far = p + light * 0.55;
    var path = 0.5 * saturate(min(hull_depth(far), far.y) * 4.0 + 0.2);
    if fine {
        let near = p + light * 0.05;
        let middle = p + light * 0.18;
        path += 0.08 * saturate(cloud_depth(near, hull_depth(near), true) * 12.0 + 0.15);
        path += 0.22 * saturate(cloud_depth(middle, hull_depth(middle), false) * 8.0 + 0.15);
    } else {
        path += 0.04;
    }
    return path * CUMULUS_EXTINCTION;
}

fn henyey_greenstein(cosine: f32, g: f32) -> f32 {
    let spread = 1.0 + g * g - 2.0 * g * cosine;
    return (1.0 - g * g) / (4.0 * PI * spread * sqrt(spread));
}

// One layer along one ray. All but `opacity` are premultiplied by it.
struct Layer {
    opacity: f32,
    distance: f32,
    // Radiance for each unit of the light's irradiance, and of the sky's and the ground's radiance.
    direct: f32,
    from_sky: f32,
    from_ground: f32,
}

fn march_cumulus(direction: vec3f, jitter: f32, fine: bool) -> Layer {
    var layer = Layer();
    let ground = air.ground_radius;
    let base = ground + frame.cumulus_base;
    let start = distance_to_shell(ground, direction.y, base);
    let end = min(distance_to_shell(ground, direction.y, base + CUMULUS_THICKNESS), CUMULUS_RANGE);
    if frame.cumulus_cover <= 0.0 || start >= end {
        return layer;
    }
    let cosine = dot(direction, frame.cloud_light.direction);
    let lining = 0.35 * henyey_greenstein(cosine, 0.75) + 0.9 * henyey_greenstein(cosine, 0.25);
    let shortest = select((end - start) / 6.0, 0.022 + 0.0035 * start, fine);
    let steps = select(6, 72, fine);

    var distance = start + shortest * jitter;
    for (var i = 0; i < steps && distance < end && layer.opacity < 0.985; i++) {
        let level = direction.xz * distance;
        let height = direction.y * distance + dot(level, level) / (2.0 * ground) - frame.cumulus_base;
        let p = vec3f(level.x - frame.cumulus_offset.x, height, level.y - frame.cumulus_offset.y);
        let hull = hull_depth(p);
        var depth = hull;
        if fine && hull > -BILLOW_REACH {
            depth = cloud_depth(p, hull, true);
        } else if fine {
            depth += 0.5 * BILLOW_REACH;
        }
        if depth > 0.0 {
            // Tops are crisp, while bases and stray shreds are thin.
            let body = saturate(0.25 + hull * 4.0 + height * 0.9);
            let density = smoothstep(0.0, 0.03 + shortest * 0.3, depth) * max(body * body, 0.05);
            let fade = smoothstep(0.0, 0.3, 1.0 - distance / CUMULUS_RANGE);
            let share = (1.0 - layer.opacity) * (1.0 - exp(-density * CUMULUS_EXTINCTION * shortest)) * fade;
            let shade = depth_to_light(p, depth, fine);
            // Light that has diffused through a cloud falls off far more slowly than the beam.
            let diffused = 0.3 * (0.65 * exp(-0.22 * shade) + 0.35 / (1.0 + 0.12 * shade));
            let openness = saturate(0.3 + height * 1.1);
            layer.opacity += share;
            layer.distance += share * distance;
            layer.direct += share * (lining * exp(-0.6 * shade) + diffused);
            layer.from_sky += share * 0.9 * openness;
            layer.from_ground += share * 0.6 * (1.0 - openness);
        }
        distance += max(shortest, -depth * 1.1);
    }
    // The march stops early, and what little it left would let the sun's disc through.
    let rest = select(1.0, 1.0 / max(layer.opacity, 0.985), layer.opacity >= 0.985);
    return Layer(layer.opacity * rest, layer.distance * rest, layer.direct * rest,
        layer.from_sky * rest, layer.from_ground * rest);
}

fn cirrus(direction: vec3f, pixel_angle: f32) -> Layer {
    if frame.cirrus_cover <= 0.0 {
        return Layer();
    }
    let ground = air.ground_radius;
    let distance = distance_to_shell(ground, direction.y, ground + frame.cirrus_height);
    let slope = direction.y + distance / ground;
    let p = direction.xz * distance - frame.cirrus_offset;
    let uv = vec2f(2.0 * p.x + p.y, 2.0 * p.y - p.x) / (2.0 * CIRRUS_TILE);
    let noise = textureSampleLevel(weather, tiled, uv, 0.0).gba - 0.5;
    // Detail fades before it gets smaller than a pixel.
    let footprint = distance * pixel_angle / slope;
    var detail = vec4f(0.0, noise) * saturate(1.3 - footprint / vec4f(0.25, 0.7, 3.0, 12.0));
    if footprint < 0.32 {
        let wisps = textureSampleLevel(weather, tiled, uv * 4.0 + noise.yz * 0.25, 0.0).g - 0.5;
        detail.x = wisps * saturate(1.3 - footprint / 0.25);
    }
    let ice = max(dot(detail, vec4f(0.22, 0.25, 0.7, 1.3)) + 0.7 * frame.cirrus_cover - 0.3, 0.0);
    let depth = 0.8 * ice * ice * max(1.0 + 1.2 * (detail.x + detail.y), 0.0) * inverseSqrt(slope);
    let opacity = (1.0 - exp(-depth)) * smoothstep(0.0, 0.06, direction.y);
    let cosine = dot(direction, frame.cloud_light.direction);
    let phase = 0.15 + 0.25 * henyey_greenstein(cosine, 0.6);
    return Layer(opacity, opacity * distance, opacity * phase, opacity * 0.7, opacity * 0.2);
}

// A layer's light as it reaches the eye, with the haze in front of it.
fn shade_layer(layer: Layer, direction: vec3f, clear: vec3f, sky: vec3f, ground: vec3f) -> vec3f {
    if layer.opacity < 1e-4 {
        return clear * layer.opacity;
    }
    let light = frame.cloud_light;
    let distance = layer.distance / layer.opacity;
    let r = radius_along(air.ground_radius, direction.y, distance);
    let mu_light = (air.ground_radius * light.direction.y + distance * dot(direction, light.direction)) / r;
    // Clouds see a set sun as less low than it is, which draws out the afterglow, and
    // dimmer, which keeps it from outshining the dusk.
    let lingering = 0.42 * max(-light.direction.y, 0.0);
    let radiance = light.irradiance * direct_light(r, mu_light + lingering)
        * (exp(-60.0 * lingering) * layer.direct)
        + sky * layer.from_sky + ground * layer.from_ground;

    let whole = transmittance(air.ground_radius, direction.y);
    let beyond = transmittance(r, (air.ground_radius * direction.y + distance) / r);
    let through = saturate(whole / max(beyond, vec3f(1e-20)));
    let haze = saturate((1.0 - through) / max(1.0 - whole, vec3f(1e-4)));
    // The air beyond a far cloud hides some of it too, as the damp air around real ones does.
    let lost = 1.0 - exp(-distance * (1.0 - direction.y) / 90.0);
    return mix(radiance * through + clear * haze * layer.opacity, clear * layer.opacity, lost);
}

// rgb: the clouds' light. a: how much of what is behind them shows. `clear` is the sky behind.
// Without `fine` the march is short and finds only the hulls, which is enough for reflections.
fn clouds(direction: vec3f, clear: vec3f, pixel_angle: f32, jitter: f32, fine: bool) -> vec4f {
    let low = march_cumulus(direction, jitter, fine);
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
