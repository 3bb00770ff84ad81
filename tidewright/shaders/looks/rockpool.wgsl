// Rockpool: the beach lies under green water. Caustics play over everything, the sky is the surface
// seen from below, the sea is a darker pool with a glowing rim, and by night it all phosphoresces.

fn rockpool_phase(turns_in_ten_minutes: f32) -> f32 {
    return frame.ornament_time_s * POST_TURN * turns_in_ten_minutes / 600.0;
}

// A net of bright lines: the borders of cells whose middles circle about.
fn rockpool_net(point: vec2f, blur: f32) -> f32 {
    let at = point + 0.22 * sin(2.1 * point.yx + rockpool_phase(70.0)) + 0.08 * sin(5.3 * point.yx - rockpool_phase(110.0));
    let cell = cells(at, rockpool_phase(90.0));
    let width = 0.075 + blur;
    return mix(exp(-cell.to_border / width) * 0.075 / width * (0.35 + 1.3 * cell.to_middle), 0.14, smoothstep(0.1, 0.5, blur));
}

// The colour of open water along a direction, with the beams that slant down through it.
fn rockpool_water(it: Subject) -> vec3f {
    let at = backdrop_at(it.direction);
    let water = mix(inks(it, 0x0c6e7cu, 0x04203cu), inks(it, 0x52d4c0u, 0x0e5070u), smoothstep(-0.12, 0.3, at.y));
    let slant = vec2(at.x + 0.35 * at.y + 0.015 * sin(rockpool_phase(40.0)), 0.0);
    let beams = backdrop_noise(slant, vec2(17.0, 1.0)).x * backdrop_noise(slant - 0.03 * sin(rockpool_phase(23.0)), vec2(43.0, 1.0)).y;
    return mix(water, water.ggr * vec3(0.7, 0.8, 1.5), 0.4 * it.dusk) * (0.85 + 1.5 * beams * smoothstep(-0.3, 0.2, at.y));
}

// A shoal of small fish, far off. 1 inside one.
fn rockpool_fish(at: vec2f) -> f32 {
    let row = floor(at.y / 0.022);
    let cell = vec2(at.x * 110.0 / POST_TURN + frame.ornament_time_s * 110.0 / 600.0 + 0.37 * row, at.y / 0.022);
    let lot = lots(vec2((cell.x + 220.0) % 110.0, cell.y));
    let local = (fract(cell) - 0.35 - 0.3 * lot.xy) * vec2(POST_TURN / 110.0, 0.022) / (0.006 + 0.005 * lot.z);
    let body = length(local * vec2(1.0, 2.7)) - 1.0;
    let tail = max(abs(local.y) * 1.5 - (local.x - 0.75), local.x - 1.45);
    return smoothstep(0.1, -0.1, min(body, tail)) * f32(lot.w < 0.75 * sin(7.0 * floor(cell.x) * POST_TURN / 110.0 + 0.5 * row) && at.y > 0.022 && at.y < 0.132);
}

fn rockpool_above(it: Subject) -> vec3f {
    let overhead = it.direction.xz / max(it.direction.y, 0.02);
    let ripples = rockpool_net(1.3 * overhead, 2.0 * backdrop_unit() / max(it.direction.y * it.direction.y, 1e-3));
    let colour = rockpool_water(it) + inks(it, 0xc8fff0u, 0x3c8cb0u) * ripples * smoothstep(0.03, 0.25, it.direction.y);
    return mix(colour, inks(it, 0x0a4c60u, 0x38c8d0u), 0.7 * rockpool_fish(backdrop_at(it.direction)));
}

fn rockpool_floor(it: Subject) -> vec3f {
    let place = place_on(it);
    let growth = mottle(place, 14.0, 1.0, 0.0);
    var albedo = it.albedo;
    var glow = vec3(0.0);
    if it.kind == KIND_SAND {
        let ripples = sin(11.0 * it.point.z + 5.0 * noise(0.9 * it.point.xz).x + 2.0 * it.point.x) * smoothstep(0.2, 0.05, place.rate.y);
        albedo = ink(0xf0d4a4u) * (1.0 - 0.3 * wetness(it) + 0.08 * ripples * step(0.95, it.normal.y) + 0.1 * mottle(place, 1.6, 1.0, 0.0).x);
        // Weed takes hold in the corners.
        albedo = mix(albedo, ink(0x5c8c40u), 0.75 * smoothstep(0.25, 0.5, (1.0 - it.open) + 0.16 * growth.x + 0.14 * mottle(place, 3.0, 3.0, 1.4).y - 0.1));
        glow = ink(0x50ffe0u) * stipple(place, 22.0, 1.2, 0.35) * it.night;
    } else if it.kind == KIND_WATER {
        albedo = mix(ink(0x389cb0u), ink(0x083468u), smoothstep(0.0, 0.6, offing(it)));
        let froth = max(it.lace, 0.6 * waterline(it, 2.0));
        albedo = mix(albedo, ink(0xe0fff4u), 0.8 * froth);
        glow = ink(0x30e8ffu) * (0.9 * froth + 0.25 * it.foam) * it.night;
    } else if is_rock(it) || is_green(it) {
        // Rock and turf are overgrown with coralline and kelp.
        albedo = mix(ink(0x5a6870u), ink(0x3c7c38u), f32(is_green(it)));
        albedo = mix(mix(albedo, ink(0xf078a0u), smoothstep(0.3, 0.45, growth.y)), ink(0xf0b050u), smoothstep(0.55, 0.65, growth.z));
        glow = ink(0xc050c0u) * smoothstep(0.5, 0.7, growth.y) * 0.5 * it.night;
    }
    let cast_from = it.point.xz + vec2(0.45, 0.6) * it.point.y;
    let caustics = rockpool_net(1.35 * cast_from, 1.2 * max(place.rate.x, place.rate.y));
    let light = tone(it);
    let sun = inks(it, 0xc4f8e0u, 0x4884a8u) * (0.7 * light + mix(0.7, 1.5, it.normal.y) * caustics * (0.08 + light));
    let lamp = ink(0xffd080u) * (1.2 * it.lamp + 4.0 * f32(it.kind == KIND_FLAME) * (0.2 + it.night));
    return albedo * (inks(it, 0x3c8490u, 0x204468u) * it.open + sun + lamp) + glow;
}

fn paint(it: Subject) -> vec3f {
    if it.kind == KIND_SKY {
        return inked_with_air(it, rockpool_above(it), ink(0x90c0a0u), ink(0x407868u), ink(0xc0fff0u));
    }
    // Red is lost first. The hills stay as shadows.
    let through = mix(exp(-it.distance_m * (1.0 + 0.7 * it.direction.y) * vec3(0.05, 0.028, 0.028)), vec3(1.0), 0.35 * exp(-it.distance_m / 900.0));
    let floor = mix(rockpool_floor(it), 0.1 * rockpool_water(it), smoothstep(50.0, 110.0, it.distance_m));
    let colour = mix(rockpool_water(it), floor, through);
    return inked_with_air(it, colour, inks(it, 0xa0d0a8u, 0x407890u), inks(it, 0x407868u, 0x183850u), ink(0xb0fff0u));
}

fn finish(print: Print) -> vec3f {
    let phase = controls.time_s * POST_TURN / 6.0;
    var sway = 1.3 * sin(print.paper.yx / vec2(37.0, 61.0) + phase * vec2(1.0, 2.0));
    // Bubbles rise in columns, and each is a small lens with a bright rim.
    let column = lots(vec2(print.paper.x / 90.0, 5.0));
    let cell = vec2(print.paper.x / 90.0, print.paper.y / 90.0 + controls.time_s * (1.0 + round(column.x)) * 256.0 / 600.0);
    let lot = lots(cell);
    let radius = 2.5 + 8.0 * lot.z * lot.z;
    let offset = (fract(cell) - 0.25 - 0.5 * lot.xy) * 90.0 + vec2(4.0 * sin(3.0 * phase + 9.0 * lot.x), 0.0);
    let inside = filled(length(offset) - radius) * f32(lot.w < 0.4 && column.y < 0.3);
    sway -= 1.5 * offset * inside;
    let rim = inside * (0.5 * pow(length(offset) / radius, 5.0) + filled(distance(offset, vec2(-0.35 * radius)) - 0.2 * radius));

    let off_centre = dot(print.uv - 0.5, print.uv - 0.5);
    let light = softened(print, print.uv + sway / print.size, 0.5 + 6.0 * off_centre) + 2.0 * print.glow + rim * mix(0.6, 0.2, print.night) * vec3(0.7, 1.0, 1.0);
    return film_srgb(film_print(max(light * controls.exposure * (1.0 - 0.9 * off_centre), vec3(1e-6))));
}
