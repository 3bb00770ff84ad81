// Instance 0 is the bulldozer and instance 1 the snow. Neither has a vertex buffer.

struct Scene {
    clip_from_world: mat4x4f,
    origin_m: vec2f,
    cell_m: f32,
    @align(16) at: vec2f,
    heading: f32,
    lift: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var heights: texture_2d<f32>;

const TO_SUN = vec3(-0.78, 0.48, 0.4);
const YELLOW = vec3(0.9, 0.5, 0.02);
const IRON = vec3(0.05);
const QUAD = array(vec2(0.0, 0.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(0.0, 1.0), vec2(1.0, 0.0), vec2(1.0, 1.0));
// Each box's centre, half size and colour. Forward is +x, and the blade comes first.
const PARTS = array(
    mat3x3(vec3(1.3, 0.5, 0.0), vec3(0.06, 0.52, 1.03), 0.7 * YELLOW),
    mat3x3(vec3(0.0, 0.2, -0.62), vec3(0.95, 0.24, 0.2), IRON),
    mat3x3(vec3(0.0, 0.2, 0.62), vec3(0.95, 0.24, 0.2), IRON),
    mat3x3(vec3(0.0, 0.6, 0.0), vec3(0.85, 0.3, 0.43), YELLOW),
    mat3x3(vec3(-0.38, 1.12, 0.0), vec3(0.38, 0.24, 0.38), vec3(0.04, 0.12, 0.18)),
    mat3x3(vec3(-0.38, 1.39, 0.0), vec3(0.46, 0.04, 0.46), YELLOW),
    mat3x3(vec3(0.5, 1.1, 0.2), vec3(0.04, 0.25, 0.04), IRON),
    mat3x3(vec3(1.0, 0.6, -0.35), vec3(0.3, 0.06, 0.05), YELLOW),
    mat3x3(vec3(1.0, 0.6, 0.35), vec3(0.3, 0.06, 0.05), YELLOW),
);

fn snow_at(point: vec2f) -> SandHeights {
    return sand_heights_at(heights, (point - scene.origin_m) / scene.cell_m);
}

// The machine rides on the snow under its nose and its tail.
fn dozer_frame() -> mat4x3f {
    let along = 0.7 * vec2(cos(scene.heading), sin(scene.heading));
    let ends = vec2(snow_at(scene.at + along).ground_m, snow_at(scene.at - along).ground_m);
    let forward = normalize(vec3(along.x, (ends.x - ends.y) / 2.0, along.y));
    let right = normalize(vec3(-along.y, 0.0, along.x));
    return mat4x3(forward, cross(right, forward), right, vec3(scene.at.x, (ends.x + ends.y) / 2.0, scene.at.y));
}

struct Vertex {
    @builtin(position) clip: vec4f,
    @location(0) point: vec3f,
    // Zero on snow, which finds its own for each pixel.
    @location(1) normal: vec3f,
    @location(2) albedo: vec3f,
}

@vertex
fn place(@builtin(vertex_index) index: u32, @builtin(instance_index) is_snow: u32) -> Vertex {
    let quad = index / 6u;
    let corner = QUAD[index % 6u];
    var out: Vertex;
    if is_snow == 1u {
        let row = textureDimensions(heights).x;
        let cell = vec2f(vec2(quad % row, quad / row)) + corner;
        let point = scene.origin_m + (cell + 0.5) * scene.cell_m;
        out.point = vec3(point.x, sand_heights_in(heights, vec2i(cell)).x, point.y);
        out.albedo = vec3(0.9);
    } else {
        let part = PARTS[quad / 6u];
        let axis = vec3f(vec3(quad % 3u) == vec3(0u, 1u, 2u));
        let normal = axis * select(-1.0, 1.0, quad % 6u < 3u);
        let on_cube = normal + axis.yzx * (2.0 * corner.x - 1.0) + axis.zxy * (2.0 * corner.y - 1.0);
        let lift = vec3(0.0, select(0.0, 0.45 * scene.lift, quad < 6u), 0.0);
        out.point = dozer_frame() * vec4(part[0] + part[1] * on_cube + lift, 1.0);
        out.normal = dozer_frame() * vec4(normal, 0.0);
        out.albedo = part[2];
    }
    out.clip = scene.clip_from_world * vec4(out.point, 1.0);
    return out;
}

// Steps toward the sun, past the snow and a rounded box that stands for the machine.
fn sunlight(point: vec3f) -> f32 {
    let forward = vec2(cos(scene.heading), sin(scene.heading));
    var share = 1.0;
    for (var reach = 0.08; reach < 3.0; reach = reach * 1.15 + 0.06) {
        let probe = point + reach * TO_SUN;
        let clearance = probe.y + 0.01 - snow_at(probe.xz).ground_m;
        let local = mat2x2(forward.x, -forward.y, forward.y, forward.x) * (probe.xz - scene.at);
        let gap = length(max(vec3(abs(local) - vec2(0.85, 0.55), probe.y - point.y - 1.0), vec3(0.0)));
        share = min(share, min(5.0 * clearance / reach, 3.0 * gap));
    }
    return saturate(share);
}

@fragment
fn shade(in: Vertex) -> @location(0) vec4f {
    var normal = in.normal;
    var sun = 1.0;
    if all(normal == vec3(0.0)) {
        let half = vec2(0.5 * scene.cell_m);
        let rise = (snow_at(in.point.xz - half).rise_m + snow_at(in.point.xz + half).rise_m) / 2.0;
        normal = normalize(vec3(-rise.x, scene.cell_m, -rise.y));
        sun = sunlight(in.point);
    }
    let light = vec3(0.98, 0.85, 0.66) * sun * saturate(dot(normal, TO_SUN)) + vec3(0.24, 0.33, 0.52) * (0.7 + 0.3 * normal.y);
    return vec4(in.albedo * light, 1.0);
}
