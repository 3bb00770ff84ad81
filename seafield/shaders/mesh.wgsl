// Rasterises the surface into small buffers, so that the costly shading runs once a pixel.
// The patches are those of Strugar's CDLOD (2009): fixed in the world, and folding into their parent
// grid before they meet it.

const PATCH_CELLS = 16u;

struct Vertex {
    @builtin(position) clip: vec4f,
    @location(0) slope_and_front: vec4f,
    // Lastly, 1 where the mesh is fine enough to place each front.
    @location(1) excursion_depth_focus: vec4f,
    @location(2) strain_and_crowding: vec3f,
}

struct Buffers {
    @location(0) slope_foam_depth: vec4f,
    @location(1) excursion: vec2f,
}

// The level of the simulated water. It is carried one vertex into any bank, so that the waterline
// on a steep face is where two smooth surfaces cross, whatever the mesh. The second number is 0
// where no water is near.
fn simulated_level(point: vec2f, spacing_m: f32) -> vec2f {
    let here = sea_field_at(sea_field_surface, point).zw;
    if here.y > 0.9 {
        return vec2f(here.x / here.y, 1.0);
    }
    let reach = max(1.5 * spacing_m, 1.2 * sea_field_cell_m());
    var near = here * 8.0;
    for (var i = 0; i < 8; i++) {
        near += sea_field_at(sea_field_surface, point + reach * sea_turn(f32(i) * SEA_TAU / 8.0)).zw;
    }
    let ground = sea_field_ground_m(point);
    // It must not climb a tower, where it would stand out of the sides and hide the sea behind.
    let buried = min(ground - 0.02 - 0.25 * reach, sea_waves.level_m + sea_waves.swell_height_m * 0.3);
    if near.y < 0.02 {
        return vec2f(buried, 0.0);
    }
    let level = near.x / near.y;
    return vec2f(mix(min(level, ground - 0.003), level, smoothstep(0.0, 0.9, here.y)), 1.0);
}

// White water is lumpy.
fn froth_m(point: vec2f, spacing_m: f32) -> f32 {
    let foam = sea_field_at(sea_field_marks, point).x;
    let depth = sea_field_at(sea_field_flow, point).z;
    let uv = point / 3.1 + sea_frame.clock_s * vec2f(0.02, 0.25);
    let lump = textureSampleLevel(sea_foam_tile, sea_tiled, uv, log2(spacing_m * 165.0)).z;
    return smoothstep(0.5, 1.0, foam) * lump * min(0.5 * depth, 0.14);
}

// `corner_and_width` places the patch.
fn placed(index: u32, corner_and_width: vec3f, has_waves: bool) -> Vertex {
    sea_load();
    let width = corner_and_width.z;
    let cell = width / f32(PATCH_CELLS);
    let node = vec2u(index % (PATCH_CELLS + 1u), index / (PATCH_CELLS + 1u));
    let altitude = sea_frame.eye.y - sea_waves.level_m;
    var point = corner_and_width.xy + vec2f(node) * cell;
    let widths = length(vec3f(point - sea_frame.eye.xz, altitude)) / width;
    let split = sea_frame.split_widths;
    point -= vec2f(node & vec2u(1u)) * cell * saturate((widths - split - 1.45) / (split - 1.5));

    // Neighbouring patches must agree, so the detail depends on distance alone.
    let distance = length(vec3f(point - sea_frame.eye.xz, altitude));
    let spacing = max(distance / (split * f32(PATCH_CELLS)), sea_frame.finest_m);
    let share = select(1.0, sea_simulated_share(point), has_waves);
    var sea: SeaSurface;
    if has_waves && share < 1.0 {
        sea = sea_surface(point, spacing);
    }
    var height = mix(sea.height_m, sea_waves.level_m, smoothstep(0.6 * SEA_REACH_M, 0.9 * SEA_REACH_M, distance));
    var is_dry = false;
    if share > 0.0 {
        let simulated = simulated_level(point, spacing);
        height = mix(height, simulated.x + froth_m(point, spacing), share);
        is_dry = share == 1.0 && simulated.y == 0.0;
    }
    var clip = sea_frame.clip_from_offset * vec4f(vec3f(point.x, height, point.y) - sea_frame.eye, 1.0);
    // On the far plane, dry land fails the depth test and costs no fill.
    clip.z = select(clip.z, 0.0, is_dry);
    return Vertex(
        clip,
        vec4f(sea.slope, sea.front),
        vec4f(sea.excursion, min(sea.depth_m + height - sea_waves.level_m, SEA_ABYSS_M), sea_resolved(0.5 * sea.wavenumber, spacing)),
        vec3f(min(sea.strain, vec2f(2.0)), sea.crowding),
    );
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @location(0) corner_and_width: vec3f) -> Vertex {
    return placed(index, corner_and_width, true);
}

// A patch that lies wholly in simulated water has only its depth to give.
@vertex
fn inner_vertex(@builtin(vertex_index) index: u32, @location(0) corner_and_width: vec3f) -> @builtin(position) vec4f {
    return placed(index, corner_and_width, false).clip;
}

@fragment
fn inner_fragment() {}

// The foam of a wave that is `strain.x` of the way to breaking, where the usual one is `strain.y`.
fn surf_foam(front: vec2f, strain: vec2f, churn: f32) -> f32 {
    // The share of a period since the steepest part of the last front went by.
    let age = fract((0.6 - atan2(front.y, front.x + 1e-6)) / SEA_TAU) - 0.6 / SEA_TAU;
    // White water starts at the lip, and spills down the face as the wave breaks.
    let toe = mix(0.05, -0.06, smoothstep(0.6, 1.3, strain.x));
    let spilling = smoothstep(0.45, 0.95, strain.x) * smoothstep(toe - 0.015, toe + 0.015, age);
    return mix(SEA_SURF_LACE * churn, 1.0, spilling * (0.75 * exp(-14.0 * max(age - 0.04, 0.0)) + 0.25 * saturate(0.9 - age)));
}

@fragment
fn fragment(in: Vertex) -> Buffers {
    let strain = in.strain_and_crowding.xy;
    let churn = smoothstep(0.45, 1.2, max(strain.x, strain.y));
    var foam = 0.7 * smoothstep(0.12, 0.4, in.strain_and_crowding.z) * sea_stored_frame.whitecaps;
    if churn > 0.0 {
        foam = max(foam, mix(0.4 * churn, surf_foam(in.slope_and_front.zw, strain, churn), in.excursion_depth_focus.w));
    }
    return Buffers(vec4f(in.slope_and_front.xy, foam, in.excursion_depth_focus.z), in.excursion_depth_focus.xy);
}
