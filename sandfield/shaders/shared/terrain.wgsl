// The baked ground, for anything that is drawn on it or over it. The including shader defines
// `const SAND_GROUP` and `const SAND_BINDING`.

@group(SAND_GROUP) @binding(SAND_BINDING) var<uniform> sand_view: SandView;
@group(SAND_GROUP) @binding(SAND_BINDING + 1) var sand_clamped: sampler;
// The share of the sun, the shadow's height, the share of the sky, and the mean height round about.
@group(SAND_GROUP) @binding(SAND_BINDING + 2) var sand_light_map: texture_2d<f32>;
// Exact heights, with the grid's steps smoothed out of the walls.
@group(SAND_GROUP) @binding(SAND_BINDING + 3) var sand_height_map: texture_2d<f32>;
// Slope along x and z, height, and how worked the sand is or, negated, the landscape's cover.
@group(SAND_GROUP) @binding(SAND_BINDING + 4) var sand_shape_map: texture_2d<f32>;
@group(SAND_GROUP) @binding(SAND_BINDING + 5) var sand_skin_map: texture_2d<f32>;
@group(SAND_GROUP) @binding(SAND_BINDING + 6) var sand_details: texture_2d_array<f32>;
@group(SAND_GROUP) @binding(SAND_BINDING + 7) var sand_repeating: sampler;

// Ground that is less steep than this has no edges to carve.
const SAND_GENTLE_SLOPE = 0.3;
// Water climbs this far through a beach.
const SAND_WICKING_M = 0.04;

struct SandShape {
    slope: vec2f,
    height_m: f32,
    // 1 where the surface has been moved.
    worked: f32,
    cover: f32,
}

// The height is good to about one part in 2,000.
fn sand_shape(point: vec2f) -> SandShape {
    let texel = textureSampleLevel(sand_shape_map, sand_clamped, sand_chart_uv(point), 0.0);
    return SandShape(texel.xy, texel.z, saturate(texel.w), saturate(-texel.w));
}

fn sand_light_at(point: vec2f) -> vec4f {
    return textureSampleLevel(sand_light_map, sand_clamped, sand_chart_uv(point), 0.0);
}

// How much of the sun reaches a point on or above the ground.
fn sand_sunlight(point: vec3f) -> f32 {
    let light = sand_light_at(point.xz);
    return max(light.x, smoothstep(-0.3, 0.0, point.y - light.y));
}

// Moisture, packing and the depth of sand in metres. Beyond the field they are those of its edge.
fn sand_skin(point: vec2f) -> vec3f {
    return textureSampleLevel(sand_skin_map, sand_clamped, 0.5 + 0.5 * point / sand_field_half_m(), 0.0).xyz;
}

struct SandSpot {
    point: vec3f,
    normal: vec3f,
    moisture: f32,
    packing: f32,
    depth_m: f32,
    worked: f32,
    cover: f32,
    // From -1 in a crease to 1 on a sharp edge.
    edge: f32,
    // The shares of the sun and of the sky that the ground leaves it.
    sunlit: f32,
    open: f32,
}

// All that is known of a point on the surface. A caller who knows that the ground there is gentle
// saves 16 texture reads by passing a constant false for `may_be_steep`.
fn sand_spot(point: vec3f, may_be_steep: bool) -> SandSpot {
    let shape = sand_shape(point.xz);
    let spacing_m = sand_spacing_m(point.xz);
    var slope = shape.slope;
    var edge = 0.0;
    let carved = smoothstep(SAND_GENTLE_SLOPE, 2.0 * SAND_GENTLE_SLOPE, length(slope));
    if may_be_steep && carved > 0.0 {
        let form = sand_form(sand_chart_from_world(point.xz), spacing_m);
        slope = mix(slope, form.slope, carved);
        edge = form.edge * carved;
    }
    // Along a ridge the normal can face away from the eye, which would draw a dark line.
    let upright = normalize(vec3(-slope.x, 1.0, -slope.y));
    let to_eye = normalize(sand_view.eye - point);
    let normal = normalize(upright + to_eye * max(0.02 - dot(upright, to_eye), 0.0) * 2.0);

    // A texel of a wall is a tall strip, which would be printed down the face. So its light is read
    // just before it, as heights, and its sand is that of its top, wetted from its foot.
    let wall = 1.0 - smoothstep(0.35, 0.8, upright.y);
    let outward = upright.xz * wall * spacing_m;
    let light = sand_light_at(point.xz + outward);
    let downhill = shape.slope * (1.0 - wall) * -SAND_WICKING_M / (dot(shape.slope, shape.slope) + 0.0004);
    var skin = sand_skin(point.xz - 3.3 * outward);
    let below = sand_skin(point.xz + 2.5 * outward + downhill).x;
    let wicked = mix(0.45, 1.0 - smoothstep(-0.4, 0.1, point.y - light.w), wall);
    skin.x += max(below - skin.x, 0.0) * wicked;
    // Where the sun grazes a wall, the height of its shadow changes fast from texel to texel.
    let grazing = 1.0 - saturate(2.0 * dot(upright, sand_view.to_sun));
    let wall_sunlit = smoothstep(-1.0 - 3.0 * grazing, 0.5, (point.y - light.y) / spacing_m.x);
    let wall_open = 0.68 + 0.32 * smoothstep(-0.5, 0.4, point.y - light.w);
    let open = mix(light.z, wall_open, wall) * (1.0 + 0.35 * min(edge, 0.0));
    let worked = max(shape.worked, smoothstep(0.3, 0.6, skin.y) * wall);
    return SandSpot(point, normal, skin.x, skin.y, skin.z, worked, shape.cover, edge, mix(light.x, wall_sunlit, wall), open);
}
