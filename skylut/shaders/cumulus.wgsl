// Heaped clouds: smooth hulls that grow from the weather map, with billows cut into them.
// Their shapes and their multiple scattering are made to look right, not measured.

const CUMULUS_THICKNESS = 1.3;
const CUMULUS_EXTINCTION = 45.0;
const CUMULUS_RANGE = 75.0;
// How far billows can stand out from the hull.
const BILLOW_REACH = 0.2;
const MARCH_STEPS = 72;
const OPAQUE = 0.98;

// A point along a ray in the clouds' own space, where y is height above their base.
fn cumulus_point(direction: vec3f, distance: f32) -> vec3f {
    let level = direction.xz * distance;
    let height = direction.y * distance + dot(level, level) / (2.0 * air.ground_radius);
    let drifted = level - frame.cumulus_offset;
    return vec3f(drifted.x, height - frame.cumulus_base, drifted.y);
}

fn distance_to_cumulus(direction: vec3f, height: f32) -> f32 {
    return distance_to_shell(air.ground_radius, direction.y, air.ground_radius + frame.cumulus_base + height);
}

// Roughly how far `p` is inside a hull.
fn hull_depth(p: vec3f) -> f32 {
    let potential = textureSampleLevel(weather, tiled, p.xz / SKY_WEATHER_TILE_KM, 0.0).r;
    let rise = (p.y - 0.12) / CUMULUS_THICKNESS;
    // However much cloud there is, none reaches the top of the layer.
    let vigour = min(2.6 * (potential - frame.cumulus_threshold), 1.15);
    return vigour - 1.1 * rise * (0.35 * sign(rise) + rise);
}

fn large_billows(p: vec3f) -> f32 {
    return 0.36 * (textureSampleLevel(volume_noise, tiled, p / 2.0, 0.0).r - 0.62);
}

// Ragged near the base and like a cauliflower higher up.
fn small_billows(p: vec3f) -> f32 {
    let noise = textureSampleLevel(volume_noise, tiled, p.zxy / 0.5, 0.0).rg - vec2f(0.62, 0.5);
    return dot(noise, mix(vec2f(0.05, 0.3), vec2f(0.17, 0.08), saturate(p.y * 2.5)));
}

// Adds relief to the hull, and cuts the flat base where rising air starts to condense.
fn cloud_depth(p: vec3f, hull: f32, relief: f32) -> f32 {
    return min(hull + relief, 0.5 * (p.y - 0.06) + 0.25 * relief);
}

// The optical depth from `p` towards the light, from three samples of falling detail.
fn depth_to_light(p: vec3f, hull: f32) -> f32 {
    let light = frame.cloud_light.direction;
    let near = p + light * 0.05;
    let middle = p + light * 0.18;
    let far = p + light * 0.55;
    let middle_hull = hull_depth(middle);
    let near_depth = cloud_depth(near, mix(hull, middle_hull, 0.28), large_billows(near) + small_billows(near));
    let path = 0.08 * saturate(near_depth * 12.0 + 0.15)
        + 0.22 * saturate(cloud_depth(middle, middle_hull, large_billows(middle)) * 8.0 + 0.15)
        + 0.5 * saturate(min(hull_depth(far), far.y) * 4.0 + 0.2);
    return path * CUMULUS_EXTINCTION;
}

// What a piece of cloud at `height` sends to the eye, behind an optical depth `shade` of cloud.
fn cumulus_light(direction: vec3f, height: f32, shade: f32) -> vec3f {
    let cosine = dot(direction, frame.cloud_light.direction);
    let lining = 0.35 * henyey_greenstein(cosine, 0.75) + 0.9 * henyey_greenstein(cosine, 0.25);
    // Light that has diffused through a cloud falls off far more slowly than the beam.
    let diffused = 0.2 * exp(-0.22 * shade) + 0.1 / (1.0 + 0.12 * shade);
    let openness = saturate(0.3 + height * 1.1);
    // As the gaps close, blue sky and sunlit ground give way to the grey light of other clouds.
    let closed = frame.cumulus_cover * frame.cumulus_cover;
    let ambient = vec2f(0.9 * openness, 0.6 * (1.0 - openness)) * (1.0 - 0.8 * closed);
    let neighbours = 0.085 * closed * saturate(frame.cloud_light.direction.y + 0.1);
    return vec3f(lining * exp(-0.6 * shade) + diffused + neighbours, ambient);
}

// Puts a piece of cloud behind what `layer` holds. Pieces fade out at the end of the range.
fn add_behind(layer: Layer, opacity: f32, distance: f32, light: vec3f) -> Layer {
    let share = (1.0 - layer.opacity) * opacity * smoothstep(0.0, 0.3, 1.0 - distance / CUMULUS_RANGE);
    return Layer(layer.light + share * light, layer.opacity + share, layer.distance + share * distance);
}

// `jitter`, from 0 to 1, shifts the samples by up to a step.
fn march_cumulus(direction: vec3f, jitter: f32) -> Layer {
    var layer = Layer();
    if !present(frame.cumulus_cover, direction) {
        return layer;
    }
    var distance = distance_to_cumulus(direction, 0.0);
    let end = min(distance_to_cumulus(direction, CUMULUS_THICKNESS), CUMULUS_RANGE);
    let shortest = 0.022 + 0.0035 * distance;
    distance += shortest * jitter;
    var steps = 0;
    // Three loops, each dearer than the one within, so that rays side by side wait for each other in
    // clear air and are lit together.
    while layer.opacity < OPAQUE {
        var p: vec3f;
        var hull: f32;
        var relief: f32;
        var depth: f32;
        var has_ended: bool;
        loop {
            loop {
                p = cumulus_point(direction, distance);
                hull = hull_depth(p);
                has_ended = (steps >= MARCH_STEPS) | (distance >= end);
                steps++;
                if has_ended | (hull > -BILLOW_REACH) { break; }
                distance += max(shortest, -(hull + 0.5 * BILLOW_REACH) * 1.2);
            }
            relief = large_billows(p) + small_billows(p);
            depth = cloud_depth(p, hull, relief);
            if has_ended | (depth > 0.0) { break; }
            distance += max(shortest, -depth * 1.2);
        }
        if has_ended { break; }
        // Tops are crisp, while bases and stray shreds are thin.
        let body = saturate(0.25 + hull * 4.0 + p.y * 0.9);
        let density = smoothstep(0.0, 0.03 + shortest * 0.3, depth) * max(body * body, 0.05);
        let opacity = 1.0 - exp(-density * CUMULUS_EXTINCTION * shortest);
        // Knobs see more of the sky than the creases between them.
        let exposed = 1.0 + relief * vec3f(0.6, 1.6, 1.6);
        let light = cumulus_light(direction, p.y, depth_to_light(p, hull)) * exposed;
        layer = add_behind(layer, opacity, distance, light);
        distance += shortest;
    }
    // The march stops early, and what little it left would let the sun's disc through.
    let rest = 1.0 / max(layer.opacity, OPAQUE);
    return Layer(layer.light * rest, layer.opacity * rest, layer.distance * rest);
}

fn add_slice(layer: Layer, direction: vec3f, height: f32) -> Layer {
    let distance = distance_to_cumulus(direction, height);
    let hull = hull_depth(cumulus_point(direction, distance));
    let opacity = smoothstep(-0.04, 0.12, hull) * f32(frame.cumulus_cover > 0.0);
    // We see the shaded side of a thick cloud that is overhead or against the light.
    let away = 0.6 + 0.4 * dot(direction, frame.cloud_light.direction);
    let shade = 1.0 + 70.0 * away * max(hull, 0.0);
    return add_behind(layer, opacity, distance, cumulus_light(direction, height, shade));
}

// The hulls alone, in two slices and with no loop: enough for reflections and ambient light.
fn sketch_cumulus(direction: vec3f) -> Layer {
    return add_slice(add_slice(Layer(), direction, 0.15), direction, 0.45);
}
