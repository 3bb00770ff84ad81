// Three balls on a shore, ray traced, with all their light from `skylut::wgsl::LIGHTING`.

const SKY_GROUP = 0;
@group(1) @binding(0) var<uniform> world_from_clip: mat4x4f;

const EYE = vec3f(0.0, 1.5, 0.0);
const NEAR = 0.1;
const FAR_AWAY = 1e9;
const SAND = vec3f(0.62, 0.49, 0.33);
const RADIUS = 0.36;
// Chalk, chrome and brushed copper: colour, then roughness.
const BALLS = array(vec4f(0.85, 0.85, 0.85, 1.0), vec4f(0.9, 0.9, 0.9, 0.0), vec4f(0.95, 0.6, 0.45, 0.45));

fn centre(ball: i32) -> vec3f {
    return vec3f(3.6 - f32(ball), RADIUS, 6.0);
}

fn hit_ball(origin: vec3f, ray: vec3f, ball: i32) -> f32 {
    let offset = centre(ball) - origin;
    let along = dot(offset, ray);
    let inside = RADIUS * RADIUS - dot(offset, offset) + along * along;
    return select(FAR_AWAY, along - sqrt(max(inside, 0.0)), inside > 0.0 && along > 0.0);
}

fn matte(position: vec3f, normal: vec3f, albedo: vec3f) -> vec3f {
    var key = saturate(dot(normal, sky_light_direction())) * sky_cloud_shadow(position);
    var open = 1.0;
    for (var ball = 0; ball < 3; ball++) {
        let offset = centre(ball) - position;
        key *= f32(hit_ball(position, sky_light_direction(), ball) == FAR_AWAY);
        open *= 1.0 - saturate(dot(normal, offset) * RADIUS * RADIUS / pow(length(offset), 3.0));
    }
    return albedo * (sky_light_colour() * key + sky_ambient(normal) * open);
}

fn glint(mirror: vec3f, roughness: f32) -> vec3f {
    let width = max(2.0 * roughness * roughness, 0.02);
    let offset = (mirror - sky_light_direction()) / width;
    return sky_light_colour() * exp(-dot(offset, offset)) / (width * width);
}

fn water(position: vec3f, ray: vec3f, distance: f32) -> vec3f {
    // Ripples too small to see become roughness, and lean towards the eye as far waves do.
    var slope = vec2f(0.0);
    var roughness = 0.05;
    for (var i = 0.0; i < 12.0; i += 1.0) {
        let heading = vec2f(sin(i * 2.4) * 0.8, cos(i * 2.4));
        let wavenumber = 0.5 * pow(1.37, i);
        let seen = exp(-wavenumber * distance * distance * 6e-4);
        slope += heading * (0.03 * seen * sin(dot(heading, position.xz) * wavenumber + i * i + 9.0 * slope.x));
        roughness += 0.019 * (1.0 - seen);
    }
    let normal = normalize(vec3f(slope.x, 1.0, slope.y) - ray * 0.45 * roughness);
    let mirror = reflect(ray, normal);
    let fresnel = 0.02 + 0.98 * pow(1.0 - saturate(-dot(ray, normal)), 5.0);
    let bed = mix(vec3f(0.004, 0.04, 0.075), SAND * 0.45, exp((9.0 - position.z) * vec3f(0.9, 0.1, 0.06)));
    let reflected = sky_reflection(mirror, roughness) + 0.2 * glint(mirror, roughness + 0.08);
    return mix(matte(position, vec3f(0.0, 1.0, 0.0), bed), reflected, fresnel);
}

struct Corner {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let clip = vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
    return Corner(clip, (world_from_clip * clip).xyz);
}

struct Pixel {
    @location(0) colour: vec4f,
    @builtin(frag_depth) depth: f32,
}

@fragment
fn fragment(in: Corner) -> Pixel {
    let ray = normalize(in.ray);
    var distance = select(FAR_AWAY, min(EYE.y / -ray.y, 5000.0), ray.y < 0.0);
    var nearest = -1;
    for (var ball = 0; ball < 3; ball++) {
        let hit = hit_ball(EYE, ray, ball);
        nearest = select(nearest, ball, hit < distance);
        distance = min(distance, hit);
    }
    if distance == FAR_AWAY {
        discard;
    }
    let position = EYE + ray * distance;
    var colour: vec3f;
    if nearest >= 0 {
        let normal = normalize(position - centre(nearest));
        let ball = BALLS[nearest];
        let mirror = reflect(ray, normal);
        let metal = ball.rgb * (sky_reflection(mirror, ball.a) + glint(mirror, ball.a));
        colour = select(metal, matte(position, normal, ball.rgb), ball.a == 1.0);
    } else if position.z > 9.0 + 0.2 * (1.0 + sin(position.x * 0.7)) {
        colour = water(position, ray, distance);
    } else {
        colour = matte(position, vec3f(0.0, 1.0, 0.0), SAND * (1.0 - 0.5 * smoothstep(7.5, 9.0, position.z)));
    }
    return Pixel(vec4f(sky_haze(colour, ray, distance), 1.0), NEAR * length(in.ray) / distance);
}
