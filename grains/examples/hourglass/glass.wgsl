// Marches each pixel's ray through the glass to the sand in its top, the heap or the table.

// The glass is a cone of this slope at the neck, and rounds off toward its widest.
const FLARE = 1.15;
const WIDEST_M = 1.08;

// How far outside the glass a point is, roughly.
fn outside_glass(point: vec3f) -> f32 {
    let radius = length(vec2(0.055, FLARE * (point.y - scene.neck_m)));
    return 0.65 * (length(point.xz) - radius / pow(1.0 + pow(radius / WIDEST_M, 6.0), 1.0 / 6.0));
}

fn outside_top_sand(point: vec3f) -> f32 {
    let depth = pow(3.0 * scene.left_m3 / (3.1416 * FLARE * FLARE), 1.0 / 3.0);
    let dimple = 0.2 * (length(point.xz) - 0.67 * FLARE * depth);
    return max(outside_glass(point) + 0.008, max(scene.neck_m - point.y, point.y - scene.neck_m - depth - dimple));
}

fn outside_solid(point: vec3f) -> f32 {
    return min(outside_top_sand(point), 0.8 * (point.y - ground_at(point.xz).ground_m));
}

fn solid_colour(point: vec3f) -> vec3f {
    let nudge = vec2(0.012, 0.0);
    let normal = normalize(vec3(
        outside_solid(point + nudge.xyy) - outside_solid(point - nudge.xyy),
        outside_solid(point + nudge.yxy) - outside_solid(point - nudge.yxy),
        outside_solid(point + nudge.yyx) - outside_solid(point - nudge.yyx),
    ));
    var sunlit = 1.0;
    for (var along = 0.05; along < 4.0; along *= 1.15) {
        sunlit = min(sunlit, saturate(14.0 * outside_solid(point + TO_SUN * along) / along));
    }
    let speck = fract(sin(dot(floor(point * 260.0), vec3(12.99, 78.23, 37.72))) * 43758.5);
    let sandy = saturate(ground_at(point.xz).ground_m / 0.004 - speck + step(scene.neck_m, point.y) * 2.0);
    let table = vec3(0.07, 0.085, 0.11) / (1.0 + 0.15 * dot(point, point));
    let bounce = SAND * 0.16 * (1.0 - 0.7 * normal.y);
    return mix(table, SAND * (0.86 + 0.24 * speck), sandy) * (SUN * sunlit * saturate(dot(normal, TO_SUN)) + SKY + bounce);
}

struct Screen {
    @builtin(position) clip: vec4f,
    @location(0) at: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Screen {
    let at = vec2f(vec2(index & 1u, index >> 1u)) * 4.0 - 1.0;
    return Screen(vec4(at, 0.0, 1.0), at);
}

struct Pixel {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn march(screen: Screen) -> Pixel {
    let near = scene.world_from_clip * vec4(screen.at, 1.0, 1.0);
    let ray = normalize(near.xyz / near.w - scene.eye);
    var point = scene.eye + 3.0 * ray;
    var sheen = 0.0;
    var gap = 1.0;
    for (var step = 0; step < 220 && gap > 0.001; step++) {
        let from_glass = abs(outside_glass(point));
        gap = outside_solid(point);
        let stride = min(gap, max(from_glass, 0.006));
        // A ray that grazes the glass runs a long way inside it.
        sheen += stride * saturate(1.0 - from_glass / 0.01);
        point += ray * min(stride, 1.0);
    }
    var colour = vec3(0.004, 0.005, 0.008);
    if gap < 0.01 { colour += solid_colour(point); }
    let clip = scene.clip_from_world * vec4(point, 1.0);
    return Pixel(vec4(colour + vec3(0.5, 0.7, 0.85) * sheen * min(0.2 + 3.0 * sheen, 0.8), 1.0), clip.z / clip.w);
}
