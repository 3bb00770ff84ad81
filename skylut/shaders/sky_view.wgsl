// Bakes the sky seen from the ground, for a sun (z = 0) and a moon (z = 1) of unit irradiance.
// The table is too small to fill a GPU, so each ray is cut into spans that march side by side.

@group(0) @binding(10) var output: texture_storage_2d_array<rgba16float, write>;

const SPANS = 8u;
const STEPS = 5u;

struct Span {
    broad: vec3f,
    aureole: vec3f,
    through: vec3f,
}

var<workgroup> spans: array<array<Span, SPANS>, 8>;

fn march(direction: vec3f, mu_light: f32, span: u32) -> Span {
    let ground = air.ground_radius;
    let length = distance_to_shell(ground, direction.y, air.top_radius);
    let cosine = dot(direction, direction_at(mu_light, 0.0));
    var sum = Span(vec3f(0.0), vec3f(0.0), vec3f(1.0));
    for (var i = 0u; i < STEPS; i++) {
        let root = (f32(span * STEPS + i) + 0.5) / f32(SPANS * STEPS);
        let distance = length * root * root;
        let step = 2.0 * root * length / f32(SPANS * STEPS);
        let r = radius_along(ground, direction.y, distance);
        let mu = (ground * mu_light + distance * cosine) / r;
        let medium = medium_at(r);
        let seen = sum.through * visible_length(medium.extinction, step);
        let direct = direct_light(r, mu);
        sum.broad += seen * (medium.rayleigh * rayleigh_phase(cosine) * direct
            + (medium.rayleigh + medium.mie) * scattered_light(r, mu));
        sum.aureole += seen * medium.mie * direct;
        sum.through *= exp(-medium.extinction * step);
    }
    return sum;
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
    spans[local.y][local.x] = march(direction, light.direction.y, local.x);
    workgroupBarrier();
    if local.x == 0u {
        var sum = spans[local.y][0];
        for (var i = 1u; i < SPANS; i++) {
            let next = spans[local.y][i];
            sum.broad += sum.through * next.broad;
            sum.aureole += sum.through * next.aureole;
            sum.through *= next.through;
        }
        textureStore(output, texel, 2u * group.z, encode(sum.broad));
        textureStore(output, texel, 2u * group.z + 1u, encode(sum.aureole));
    }
}
