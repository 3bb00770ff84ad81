// Bakes the sky seen from the ground, for a sun (z = 0) and a moon (z = 1) of unit irradiance.
// The table is too small to fill a GPU, so each ray is cut into spans that march side by side,
// and with no loop, so that their texture reads overlap.

@group(0) @binding(10) var output: texture_storage_2d_array<rgba16float, write>;

const SPANS = 8u;
const STEPS = 4u * SPANS;

// The light that a stretch of a ray sends to its near end, and what it lets through.
struct Span {
    broad: vec3f,
    aureole: vec3f,
    through: vec3f,
}

var<workgroup> spans: array<array<Span, SPANS>, 8>;

fn join(near: Span, far: Span) -> Span {
    return Span(near.broad + near.through * far.broad, near.aureole + near.through * far.aureole,
        near.through * far.through);
}

fn join_four(a: Span, b: Span, c: Span, d: Span) -> Span {
    return join(join(a, b), join(c, d));
}

fn one_step(direction: vec3f, mu_light: f32, index: u32) -> Span {
    let ground = air.ground_radius;
    let length = distance_to_shell(ground, direction.y, air.top_radius);
    let cosine = dot(direction, direction_at(mu_light, 0.0));
    let root = (f32(index) + 0.5) / f32(STEPS);
    let distance = length * root * root;
    let step = 2.0 * root * length / f32(STEPS);
    let r = radius_along(ground, direction.y, distance);
    let mu = (ground * mu_light + distance * cosine) / r;
    let medium = medium_at(r);
    let seen = visible_length(medium.extinction, step);
    let direct = direct_light(r, mu);
    let broad = medium.rayleigh * rayleigh_phase(cosine) * direct
        + (medium.rayleigh + medium.mie) * scattered_light(r, mu);
    return Span(seen * broad, seen * medium.mie * direct, exp(-medium.extinction * step));
}

@compute @workgroup_size(SPANS, 8)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_id) local: vec3u) {
    var light = frame.sun;
    if group.z == 1u {
        light = frame.moon;
    }
    if light.glows == 0u {
        return;
    }
    let texel = vec2u(group.x * 8u + local.y, group.y);
    let direction = sky_view_direction(vec2f(texel) / (SKY_VIEW_SIZE - 1.0));
    let mu = light.direction.y;
    let first = 4u * local.x;
    let ray = &spans[local.y];
    (*ray)[local.x] = join_four(one_step(direction, mu, first), one_step(direction, mu, first + 1u),
        one_step(direction, mu, first + 2u), one_step(direction, mu, first + 3u));
    workgroupBarrier();
    if local.x == 0u {
        let sum = join(join_four((*ray)[0], (*ray)[1], (*ray)[2], (*ray)[3]),
            join_four((*ray)[4], (*ray)[5], (*ray)[6], (*ray)[7]));
        textureStore(output, texel, 2u * group.z, encode(sum.broad));
        textureStore(output, texel, 2u * group.z + 1u, encode(sum.aureole));
    }
}
