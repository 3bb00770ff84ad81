// Bakes multiple scattering (Hillaire 2020, section 5.5). A workgroup gathers one texel, a ray a
// thread; orders beyond the second are a geometric series.

@group(0) @binding(10) var output: texture_storage_2d<rgba16float, write>;

const RAYS = 64u;
const STEPS = 20;

struct Gathered {
    // Sunlight scattered once towards the point.
    radiance: vec3f,
    // The share of a uniform glow that would be scattered towards it.
    feedback: vec3f,
}

var<workgroup> rays: array<Gathered, RAYS>;

// The share of a uniform glow that the air scatters down to the ground. One slanted ray stands for
// the hemisphere (Elsasser's diffusivity factor, 1.66).
fn overhead_glow() -> vec3f {
    let scattering = air.rayleigh_scattering * air.rayleigh_height + air.mie_scattering * air.mie_height;
    let absorption = (air.mie_extinction - air.mie_scattering) * air.mie_height;
    return scattering * visible_length(scattering + absorption, 1.66);
}

fn gather(r: f32, sun: vec3f, direction: vec3f) -> Gathered {
    let mu = direction.y;
    let horizon = horizon_distance(r);
    let hits_ground = r * mu < -horizon;
    let to_ground = -r * mu - sqrt(max(r * r * mu * mu - horizon * horizon, 0.0));
    let length = select(distance_to_shell(r, mu, air.top_radius), to_ground, hits_ground);
    let cosine = dot(direction, sun);
    let rayleigh = rayleigh_phase(cosine);

    var sum = Gathered();
    var through = vec3f(1.0);
    for (var i = 0; i < STEPS; i++) {
        // Steps are shortest at the end where the air is densest.
        let along = (f32(i) + 0.5) / STEPS;
        let root = select(along, 1.0 - along, hits_ground);
        let distance = length * select(root * root, 1.0 - root * root, hits_ground);
        let step = 2.0 * root * length / STEPS;
        let here = radius_along(r, mu, distance);
        let medium = medium_at(here);
        let seen = through * visible_length(medium.extinction, step);
        let sunlight = direct_light(here, (r * sun.y + distance * cosine) / here);
        sum.radiance += seen * sunlight * (medium.rayleigh * rayleigh + medium.mie / (4.0 * PI));
        sum.feedback += seen * (medium.rayleigh + medium.mie);
        through *= exp(-medium.extinction * step);
    }
    if hits_ground {
        let mu_sun = (r * sun.y + length * cosine) / air.ground_radius;
        let irradiance = direct_light(air.ground_radius, mu_sun) * max(mu_sun, 0.0);
        sum.radiance += through * air.ground_albedo * irradiance / PI;
        sum.feedback += through * air.ground_albedo * overhead_glow();
    }
    return sum;
}

@compute @workgroup_size(RAYS)
fn main(@builtin(workgroup_id) texel: vec3u, @builtin(local_invocation_index) ray: u32) {
    let place = scattering_place(vec2f(texel.xy) / (SCATTERING_SIZE - 1.0));
    // The sun's vertical plane is a mirror, so half the sphere will do. Rays crowd at the horizon,
    // where the sky is brightest and changes fastest.
    let point = even_point(ray, RAYS);
    let root = 2.0 * point.x - 1.0;
    let weight = 2.0 * abs(root) / f32(RAYS);
    let found = gather(place.x, direction_at(place.y, 0.0), direction_at(root * abs(root), PI * point.y));
    rays[ray] = Gathered(found.radiance * weight, found.feedback * weight);
    workgroupBarrier();
    if ray == 0u {
        var mean = Gathered();
        for (var i = 0u; i < RAYS; i++) {
            mean.radiance += rays[i].radiance;
            mean.feedback += rays[i].feedback;
        }
        textureStore(output, texel.xy, encode(mean.radiance / max(1.0 - mean.feedback, vec3f(0.02))));
    }
}
