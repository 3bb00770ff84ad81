// What lies beyond the air: the sun's disc, the moon, stars and the Milky Way.

const HALO_RADIUS = 0.022;
const HALO_REACH = 0.35;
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

// Large droplets diffract a little light into a halo a few degrees wide, which is too narrow for
// the aerosol's phase function. Per unit of irradiance.
fn halo(direction: vec3f, light: Light) -> f32 {
    let offset = direction - light.direction;
    let spread = 1.0 + dot(offset, offset) / (HALO_RADIUS * HALO_RADIUS);
    let aerosol = 1.0 - exp(-air.mie_scattering.g * air.mie_height / (direction.y + 0.1));
    let edge = saturate(1.0 - dot(offset, offset) / (HALO_REACH * HALO_REACH));
    return 0.09 * aerosol * edge * edge / (2.0 * PI * HALO_RADIUS * HALO_RADIUS * spread * sqrt(spread));
}

fn moon_albedo(normal: vec3f) -> f32 {
    let broad = textureSampleLevel(volume_noise, tiled, normal * 0.22 + vec3f(0.31, 0.62, 0.1), 0.0);
    let fine = textureSampleLevel(volume_noise, tiled, normal * 0.5, 0.0);
    let highland = smoothstep(0.4, 0.58, broad.g);
    let crater = 0.22 * (1.0 - smoothstep(0.0, 0.1, abs(fine.b - 0.3))) - 0.15 * (1.0 - smoothstep(0.1, 0.25, fine.b));
    return mix(0.34, 0.9, highland) * (0.75 + 0.5 * fine.g + crater * highland);
}

// rgb: radiance. a: how much of the pixel the disc covers.
fn moon_disc(direction: vec3f, pixel_angle: f32) -> vec4f {
    let moon = frame.moon;
    let cover = saturate((moon.angular_radius - distance(direction, moon.direction)) / pixel_angle + 0.5);
    if cover * moon.angular_radius <= 0.0 {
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
    let earthshine = 0.008 * frame.starlight;
    return vec4f(vec3f(0.9, 1.0, 1.2) * moon_albedo(normal) * (frame.moon_radiance * lit + earthshine), 1.0) * cover;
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
    let latitude = dot(direction, GALACTIC_POLE);
    if abs(latitude) > 0.5 {
        return vec3f(0.0);
    }
    // Star clouds and dust are drawn out along the plane.
    let place = direction + GALACTIC_POLE * latitude * 0.3;
    let broad = textureSampleLevel(volume_noise, tiled, place * 0.9, 0.0).g - 0.5;
    let fine = textureSampleLevel(volume_noise, tiled, place.yzx * 3.1, 0.0).g - 0.5;
    let bulge = exp(5.0 * (dot(direction, GALACTIC_CENTRE) - 1.0));
    let across = latitude / (0.1 + 0.06 * bulge);
    let glow = exp(-across * across) * max(1.0 + 1.6 * broad + 1.3 * fine, 0.0)
        + 0.3 * (1.0 - smoothstep(0.0, 0.5, abs(latitude)));
    let rift = (latitude + 0.1 * broad) / (0.03 + 0.025 * bulge);
    let dust = exp(-2.4 * exp(-rift * rift) * max(0.3 + 0.3 * bulge - 2.0 * fine - 1.2 * broad, 0.0));
    return mix(vec3f(0.45, 0.55, 0.8), vec3f(1.2, 1.15, 1.25), bulge) * glow * dust;
}

fn stars(direction: vec3f, pixel_angle: f32) -> vec3f {
    let fixed = frame.stars_from_world * direction;
    let galaxy = milky_way(fixed);
    let twinkle = 0.4 * (1.0 - direction.y) * (1.0 - direction.y);
    let bright = star_field(fixed, 22.0, 0.5, pixel_angle, twinkle);
    let faint = star_field(fixed, 90.0, 0.15 + 1.5 * galaxy.b, pixel_angle, 0.0);
    // The glow is itself countless stars, and looks like cloud without their grain.
    let grain = textureSampleLevel(volume_noise, tiled, fixed.zxy * 7.0, 0.0).a;
    let speckle = mix(2.4 * grain * grain * grain + 0.6, 1.0, saturate(pixel_angle * 250.0));
    // It stands out best when no moon has cut the exposure.
    let band = 0.026 + min(frame.airglow.g, 0.025);
    return frame.starlight * (band * galaxy * speckle + 0.25 * bright + 0.03 * faint);
}

// Everything beyond the air, dimmed by it. The sun's disc is scaled to at most `sun_limit`.
fn space(direction: vec3f, pixel_angle: f32, sun_limit: f32) -> vec3f {
    let nearest = max(dot(direction, frame.sun.direction), dot(direction, frame.moon.direction));
    let reach = max(HALO_REACH, 2.0 * pixel_angle);
    let starry = present(frame.starlight, direction);
    if direction.y <= 0.0 || (!starry && nearest < 1.0 - 0.5 * reach * reach) {
        return vec3f(0.0);
    }
    let through = transmittance(air.ground_radius, direction.y);
    let moon = moon_disc(direction, pixel_angle);
    var faint = (moon.rgb + 0.3 * frame.moon_lit * frame.moon.irradiance * halo(direction, frame.moon)) * through;
    if starry {
        // Starlight is too dim for the eye to see it redden.
        faint += stars(direction, pixel_angle) * (1.0 - moon.a) * through.g;
    }
    let glare = frame.sun.irradiance * halo(direction, frame.sun) * smoothstep(-0.02, 0.0, frame.sun.direction.y);
    let sun = (sun_disc(direction, pixel_angle) + glare) * through;
    let peak = max(sun.r, max(sun.g, sun.b));
    return (faint + sun / (1.0 + peak / sun_limit)) * saturate(direction.y / pixel_angle);
}
