// The ring that shows a tool's reach, and the ghost of a cast.

struct Cursor {
    // The middle of the ring, or of the ghost's foot.
    centre: vec3f,
    radius_m: f32,
    colour: vec3f,
    height_m: f32,
    // The cosine and sine of the ghost's turn.
    turn: vec2f,
    ring_segments: f32,
}

@group(1) @binding(0) var<uniform> cursor: Cursor;
@group(1) @binding(1) var ghost_relief: texture_2d<f32>;

struct Mark {
    @builtin(position) clip: vec4f,
    // For the ring, pixels from its line. For the ghost, the point in the world.
    @location(0) at: vec3f,
}

const RING_PIXELS = 4.0;

// Marks are drawn after anti-aliasing, so they must not share its jitter.
fn steady_clip(point: vec3f) -> vec4f {
    let clip = frame.clip_from_world * vec4(point, 1.0);
    return vec4(clip.xy - frame.jitter * clip.w, clip.zw);
}

fn ring_point(segment: f32) -> vec3f {
    let angle = 6.2831853 * segment / cursor.ring_segments;
    let place = cursor.centre.xz + cursor.radius_m * vec2(cos(angle), sin(angle));
    return vec3(place.x, ground_height_m(place), place.y);
}

// A ribbon that lies over the ground and faces the eye. Its vertices come in pairs.
@vertex
fn place_ring(@builtin(vertex_index) vertex: u32) -> Mark {
    let segment = f32(vertex / 2u);
    let point = ring_point(segment);
    let outward = normalize(cross(ring_point(segment + 1.0) - ring_point(segment - 1.0), point - frame.eye));
    let pixels = RING_PIXELS * (2.0 * f32(vertex % 2u) - 1.0);
    let corner = point + outward * pixels * frame.pixel_m * distance(point, frame.eye);
    return Mark(steady_clip(corner), vec3(pixels));
}

// A bright line with a dark rim shows on dry sand, wet sand and foam alike.
@fragment
fn shade_ring(mark: Mark) -> @location(0) vec4f {
    let line = saturate(1.9 - abs(mark.at.x));
    let rim = 0.75 * saturate(0.6 * (RING_PIXELS - abs(mark.at.x)));
    return vec4(cursor.colour * line, max(line, rim));
}

// A vertex's index is its row and column in the relief.
@vertex
fn place_ghost(@builtin(vertex_index) vertex: u32) -> Mark {
    let side = textureDimensions(ghost_relief).x;
    let texel = vec2(vertex % side, vertex / side);
    let local = ((2.0 * vec2f(texel) + 1.0) / f32(side) - 1.0) * cursor.radius_m;
    let turned = local.x * cursor.turn + local.y * vec2(-cursor.turn.y, cursor.turn.x);
    let relief = textureLoad(ghost_relief, texel, 0).x;
    let point = cursor.centre + vec3(turned.x, relief * cursor.height_m, turned.y);
    return Mark(steady_clip(point), point);
}

@fragment
fn shade_ghost(mark: Mark) -> @location(0) vec4f {
    let normal = normalize(cross(dpdy(mark.at), dpdx(mark.at)));
    if mark.at.y - cursor.centre.y < 0.004 {
        discard;
    }
    let opacity = 0.5;
    return vec4(cursor.colour * (0.55 + 0.45 * dot(normal, frame.light_direction)) * opacity, opacity);
}
