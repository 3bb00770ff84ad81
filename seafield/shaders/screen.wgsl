// The scene behind the water, and what can be seen in it by refraction and reflection.

@group(2) @binding(0) var sea_scene_colour: texture_2d<f32>;
@group(2) @binding(1) var sea_scene_depth: texture_2d<f32>;
@group(2) @binding(2) var sea_mesh_depth: texture_2d<f32>;
@group(2) @binding(3) var sea_mesh_slope_foam_depth: texture_2d<f32>;
@group(2) @binding(4) var sea_mesh_excursion: texture_2d<f32>;

// Stands for the distance of the sky.
const SEA_FAR_M = 1e7;

// The way through a pixel, scaled to advance one metre along the view axis.
fn sea_ray(pixel: vec2f) -> vec3f {
    return sea_frame.ray_from_pixel * vec3f(pixel, 1.0);
}

// Distance along the view axis.
fn sea_range(depth: f32) -> f32 {
    return select(SEA_FAR_M, sea_frame.depth_terms.y / (depth + sea_frame.depth_terms.x), depth > 0.0);
}

fn sea_scene_range(pixel: vec2f) -> f32 {
    return sea_range(textureLoad(sea_scene_depth, vec2i(clamp(pixel, vec2f(0.0), sea_frame.pixels - 1.0)), 0).x);
}

fn sea_scene_at(pixel: vec2f) -> vec3f {
    return textureSampleLevel(sea_scene_colour, sea_clamped, pixel / sea_frame.pixels, 0.0).rgb;
}

fn sea_pixel_from_clip(clip: vec4f) -> vec2f {
    return (clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5) * sea_frame.pixels;
}

fn sea_footprint(ray: vec3f, range: f32) -> SeaFootprint {
    let along = ray.xz / min(-abs(ray.y), -1e-4);
    let across = (sea_frame.ray_from_pixel[0].xz - along * sea_frame.ray_from_pixel[0].y) * range;
    let down = (sea_frame.ray_from_pixel[1].xz - along * sea_frame.ray_from_pixel[1].y) * range;
    let sides = vec2f(length(across), length(down));
    let long = max(sides.x, sides.y);
    // Filtering by the long side would smear the distance. A little is given up for sharpness.
    let short = min(sides.x, sides.y);
    let kept = sqrt(long * min(long, SEA_ANISOTROPY * short));
    let blur = max(kept / SEA_ANISOTROPY, short);
    return SeaFootprint(select(across, down, sides.y > sides.x) * kept / long, blur, log2(blur));
}

// The pixel that is seen through water whose ripples tilt by `slope`.
fn sea_refracted_pixel(pixel: vec2f, offset: vec3f, slope: vec2f, depth_m: f32, range: f32) -> vec2f {
    let wobble = slope * 0.3 * min(depth_m, 1.2);
    // Snell's law would tear the picture round every wall, so only distant water is given the whole bend.
    // There it keeps the foot of a rock from showing far out in front of it.
    let down = refract(normalize(offset), vec3f(0.0, 1.0, 0.0), 0.75);
    let bend = down * (depth_m / -down.y) * smoothstep(10.0, 18.0, range) * smoothstep(0.4, 0.9, depth_m);
    let moved = sea_pixel_from_clip(sea_frame.clip_from_offset * vec4f(offset + bend + vec3f(wobble.x, 0.0, wobble.y), 1.0));
    // Something that stands in front of the water must not show in it.
    return select(pixel, moved, sea_scene_range(moved) > range);
}

// The march for a reflection doubles its stride this many times.
const SEA_REFLECTION_OCTAVES = 6.0;

// How far it may go from water at `range`.
fn sea_reflection_reach_m(range: f32) -> f32 {
    return (0.14 + 0.008 * range) * exp2(SEA_REFLECTION_OCTAVES);
}

// Marches the scene's depth from `offset` toward `direction`. Gives a colour, and how sure it is.
fn sea_reflected_scene(offset: vec3f, direction: vec3f, pixel: vec2f) -> vec4f {
    let start = sea_frame.clip_from_offset * vec4f(offset, 1.0);
    let along = sea_frame.clip_from_offset * vec4f(direction, 0.0);
    let growth = exp2(SEA_REFLECTION_OCTAVES / max(f32(SEA_REFLECTION_STEPS), 1.0));
    // The pattern shifts with the view, so that a jittered camera averages it away.
    let dither = fract(52.9829189 * fract(dot(pixel, vec2f(0.06711056, 0.00583715))) + 3e3 * sea_frame.ray_from_pixel[2].y);
    var near = 0.0;
    var far = sea_reflection_reach_m(start.w) * exp2(-SEA_REFLECTION_OCTAVES) * mix(1.0, growth, dither);
    var is_hit = false;
    var halvings = 0u;
    var steps = 0u;
    // One loop strides out and then closes in: Mesa 22.3 runs a second even for rays that hit nothing.
    loop {
        let reach = select(far, 0.5 * (near + far), is_hit);
        let clip = start + along * reach;
        let behind = clip.w - sea_scene_range(sea_pixel_from_clip(clip));
        halvings += u32(is_hit);
        steps++;
        let is_past = behind > 0.0 && (is_hit || behind < 1.2 * (far - near) + 0.3);
        is_hit |= is_past;
        near = select(reach, near, is_past);
        far = select(select(far * growth, far, is_hit), reach, is_past);
        continuing {
            break if select(steps == SEA_REFLECTION_STEPS || any(abs(clip.xy) >= clip.ww), halvings == 3u, is_hit);
        }
    }
    if !is_hit {
        return vec4f(0.0);
    }
    let hit = start + along * far;
    let margin = 1.0 - abs(hit.xy / hit.w);
    return vec4f(sea_scene_at(sea_pixel_from_clip(hit)), smoothstep(0.0, 0.12, min(margin.x * 4.0, margin.y)));
}
