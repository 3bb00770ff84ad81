// What lies beyond the air: the sun's disc, the moon, stars and the Milky Way.

// The moon is drawn no brighter than this, or night's exposure would burn out its face.
const MOON_LIMIT = 1.7;
// In the frame of the stars, where +y is the celestial pole.
const GALACTIC_POLE = vec3f(-0.8677, 0.4560, 0.1981);
const GALACTIC_CENTRE = vec3f(-0.0549, -0.4838, 0.8734);

// Under a pixel wider than itself the disc spreads and dims, so its energy stays the same.
fn sun_disc(direction: vec3f, pixel_angle: f32) -> vec3f {
    let radius = max(frame.sun.angular_radius, 1.5 * pixel_angle);
    let from_centre = distance(direction, frame.sun.direction);
    let cover = saturate((radius - from_centre) / pixel_angle + 0.5);
    let mu = sqrt(max(1.0 - from_centre * from_centre / (radius * radius), 0.0));
    // Linear limb darkening, over its mean.
    let limb = (0.4 + 0.6 * mu) / 0.8;
    return frame.sun.irradiance * (cover * limb / (PI * radius * radius));
}

fn moon_albedo(normal: vec3f) -> f32 {
    let broad = textureSampleLevel(volume_noise, tiled, normal * 0.17 + vec3f(0.31, 0.62, 0.1), 0.0);
    let fine = textureSampleLevel(volume_noise, tiled, normal * 0.5, 0.0);
    let highland = smoothstep(0.42, 0.56, broad.g);
    let crater = 0.22 * (1.0 - smoothstep(0.0, 0.1, abs(fine.b - 0.3))) - 0.15 * (1.0 - smoothstep(0.1, 0.25, fine.b));
    return mix(0.42, 0.9, highland) * (0.75 + 0.5 * fine.g + crater * highland);
}

// rgb: radiance. a: how much of the pixel the disc covers.
fn moon_disc(direction: vec3f, pixel_angle: f32) -> vec4f {
    let moon = frame.moon;
    let cover = saturate((moon.angular_radius - distance(direction, moon.direction)) / pixel_angle + 0.5);
    if cover <= 0.0 || moon.angular_radius <= 0.0 {
        return vec4f(0.0);
    }
    // The nudges keep the axes defined at the zenith and when the moon is in line with the sun.
    let right = normalize(cross(moon.direction, vec3f(1e-4, 1.0, 2e-4)) + vec3f(1e-9));
    let axes = mat2x3f(right, cross(right, moon.direction));
    let disc = direction * axes / moon.angular_radius;
    let normal = vec3f(disc, sqrt(max(1.0 - dot(disc, disc), 0.01)));
    let facing = 2.0 * frame.moon_lit - 1.0;
    let sunward = normalize(frame.sun.direction * axes + vec2f(1e-6, 0.0));
    let incidence = max(dot(normal, vec3f(sunward * sqrt(1.0 - facing * facing), facing)), 0.0);
    // Lommel-Seeliger: dust is as bright at the limb as at the centre. The rest is earthshine.
    let lit = 2.0 * incidence / (incidence + normal.z) * smoothstep(0.0, 0.15, incidence + 0.15 * pow(frame.moon_lit, 32.0));
    // A true moon is about 4,000 cd/m², which still shows by day.
    let brightness = min(4000.0 * frame.exposure, MOON_LIMIT);
    let earthshine = 0.008 * frame.starlight;
    return vec4f(vec3f(1.0, 0.98, 0.97) * moon_albedo(normal) * (brightness * lit + earthshine), 1.0) * cover;
}

// One star to a cell of a grid on a cube around the eye, kept clear of the cell's edges.
fn star_field(direction: vec3f, cells: f32, chance: f32, pixel_angle: f32, twinkle: f32) -> vec3f {
    let size = abs(direction);
    let major = max(size.x, max(size.y, size.z));
    let across = step(size, vec3f(major * 0.999999));
    let cell = floor(direction / major * cells * 0.999999);
    let place = hash(vec3i(cell));
    let traits = hash(vec3i(cell) + 7919);
    // Cells shrink towards the cube's corners, so fewer of them get a star.
    if traits.x > chance * major * major * major {
        return vec3f(0.0);
    }
    let star = normalize(mix(sign(direction) * cells, cell + 0.25 + 0.5 * place, across));
    let width = clamp(0.6 * pixel_angle, 0.0003, 0.09 / cells);
    let offset = (direction - star) / width;
    // Faint stars far outnumber bright ones.
    let flux = pow(traits.y + 0.003, -0.8);
    let flicker = 1.0 + twinkle * sin(frame.twinkle_phase * floor(40.0 + 60.0 * place.x) + 40.0 * place.y);
    let tint = mix(vec3f(0.7, 0.85, 1.3), vec3f(1.3, 0.95, 0.65), traits.z * traits.z);
    return tint * (flux * flicker * exp(-dot(offset, offset)) * 0.0006 * 0.0006 / (width * max(width, 0.6 * pixel_angle)));
}

fn milky_way(direction: vec3f) -> vec3f {
    let broad = textureSampleLevel(volume_noise, tiled, direction * 0.55, 0.0).g - 0.5;
    let fine = textureSampleLevel(volume_noise, tiled, direction.yzx * 1.9, 0.0).g - 0.5;
    let latitude = dot(direction, GALACTIC_POLE);
    let bulge = exp(3.5 * (dot(direction, GALACTIC_CENTRE) - 1.0));
    let across = latitude / (0.12 + 0.09 * bulge);
    let glow = exp(-across * across) * max(1.0 + 2.0 * broad + 1.6 * fine, 0.0) + 0.25 / (1.0 + across * across);
    let rift = (latitude + 0.16 * broad + 0.09 * fine) / (0.025 + 0.03 * bulge);
    let dust = 1.0 - 0.85 * exp(-rift * rift) * saturate(0.6 + bulge + 3.0 * fine);
    return mix(vec3f(0.4, 0.46, 0.62), vec3f(1.45, 1.15, 0.95), bulge) * glow * dust;
}

fn stars(direction: vec3f, pixel_angle: f32) -> vec3f {
    let fixed = frame.stars_from_world * direction;
    let galaxy = milky_way(fixed);
    let twinkle = 0.4 * (1.0 - direction.y) * (1.0 - direction.y);
    let bright = star_field(fixed, 22.0, 0.5, pixel_angle, twinkle);
    let faint = star_field(fixed, 70.0, 0.25 + galaxy.b, pixel_angle, 0.0);
    return frame.starlight * (0.03 * galaxy + 0.12 * bright + 0.012 * faint);
}

// Everything beyond the air, dimmed by it. The sun's disc is scaled to at most `sun_limit`.
fn space(direction: vec3f, pixel_angle: f32, sun_limit: f32) -> vec3f {
    let nearest = max(dot(direction, frame.sun.direction), dot(direction, frame.moon.direction));
    let reach = max(frame.sun.angular_radius, frame.moon.angular_radius) + 2.0 * pixel_angle;
    if direction.y <= 0.0 || (frame.starlight <= 0.0 && nearest < 1.0 - reach * reach) {
        return vec3f(0.0);
    }
    let through = transmittance(air.ground_radius, direction.y);
    let moon = moon_disc(direction, pixel_angle);
    var faint = moon.rgb;
    if frame.starlight > 0.0 {
        faint += stars(direction, pixel_angle) * (1.0 - moon.a);
    }
    let sun = sun_disc(direction, pixel_angle) * through;
    let peak = max(sun.r, max(sun.g, sun.b));
    return (faint * through + sun / (1.0 + peak / sun_limit)) * saturate(direction.y / pixel_angle);
}

// The dome with the ground below it.
fn backdrop(direction: vec3f, ground: vec3f) -> vec3f {
    let above = textureSampleLevel(dome, clamped, sky_dome_from_direction(direction), 0.0).rgb;
    return mix(above, ground, sky_ground_share(direction));
}
