// Midwinter: the same light with most of its colour gone. Snow lies on whatever is level and dry,
// frost furs the walls, ice gathers in the shallows, and on a clear night there is an aurora.

const SNOW = vec3(0.84, 0.89, 0.96);

fn winter_chilled(light: vec3f) -> vec3f {
    return mix(vec3(dot(light, POST_LUMA)), light, 0.4) * vec3(0.86, 0.97, 1.14);
}

// White snow with this normal.
fn winter_light(it: Subject, normal: vec3f) -> vec3f {
    let beam = winter_chilled(light_beam(it.point)) * vec3(1.14, 1.0, 0.86) * it.sunlit * saturate(0.08 + dot(normal, frame.light_direction));
    let sky = mix(light_from_sky(normal), winter_chilled(light_from_sky(normal)), 0.5) * (0.35 + 0.95 * it.open);
    return 0.85 * beam + sky + FLAME * it.lamp;
}

fn winter_aurora(at: vec2f) -> vec3f {
    let sway = frame.ornament_time_s * POST_TURN / 60.0;
    var glow = vec3(0.0);
    for (var curtain = 0.0; curtain < 2.0; curtain += 1.0) {
        let hem = 0.05 + 0.06 * curtain + 0.025 * sin(4.0 * at.x + 2.0 * curtain + sway) + 0.012 * sin(11.0 * at.x - 2.0 * sway + curtain);
        let rays = backdrop_noise(vec2(at.x + 0.1 * at.y + 0.01 * sin(3.0 * sway), curtain), vec2(70.0, 9.0)).x;
        let height = (at.y - hem) / (0.035 + 0.04 * rays);
        let colour = mix(vec3(0.0, 0.5, 0.02), vec3(0.22, 0.06, 0.36), saturate(0.5 * height));
        glow += colour * smoothstep(-0.25, 0.1, height) * exp(-max(height, 0.0)) * (0.5 + 0.5 * rays) * (0.6 + 0.4 * sin(3.0 * at.x + 4.0 * curtain));
    }
    return glow;
}

fn winter_sky(it: Subject) -> vec3f {
    let at = backdrop_at(it.direction);
    let veil = winter_chilled(light_from_sky(vec3(0.0, 1.0, 0.0))) * 2.4;
    // A low sun leaves a blush along the horizon.
    let blush = mix(vec3(1.0), vec3(1.22, 0.98, 0.9), smoothstep(0.12, 0.0, at.y) * (1.0 - it.night));
    return mix(winter_chilled(it.lit), veil, 0.35 * (1.0 - it.night)) * blush + winter_aurora(at) * it.night;
}

fn winter_sea(it: Subject) -> vec3f {
    var colour = winter_chilled(it.lit) * mix(vec3(0.5, 0.62, 0.68), vec3(1.0), it.lace);
    let mirrored = backdrop_at(it.direction * vec3(1.0, -0.6, 1.0) + 0.1 * it.normal * vec3(1.0, 0.0, 1.0));
    colour += 0.16 * winter_aurora(mirrored) * it.night;
    // Cracked ice skins the shallows, in plates that the surf breaks up.
    let cell = cells(1.6 * it.point.xz + 0.25 * noise(4.0 * it.point.xz).xy, 0.0);
    let frozen = smoothstep(0.45, 0.0, it.above_ground_m) - 1.2 * it.foam - 0.75 * cell.lot;
    let inside = cell.to_border - 0.02 - 0.3 * smoothstep(0.35, -0.1, frozen);
    let rime = smoothstep(0.12, 0.0, inside) + 0.5 * noise(14.0 * it.point.xz).x * noise(3.0 * it.point.xz).y;
    let ice = SNOW * winter_light(it, it.normal) * mix(vec3(0.3, 0.42, 0.48) * (0.8 + 0.6 * cell.lot), vec3(0.8), saturate(rime));
    let shown = smoothstep(0.0, 0.03, inside) * smoothstep(-0.1, 0.05, frozen);
    return mix(colour, ice, max(shown * (0.6 + 0.35 * saturate(rime)), 0.7 * waterline(it, 2.0)));
}

fn winter_land(it: Subject) -> vec3f {
    let place = place_on(it);
    let drifts = noise(it.point.xz * vec2(0.5, 1.1)) + 0.4 * noise(it.point.xz * vec2(2.1, 3.7)) - 0.7;
    let crystals = mottle(place, 1.3, 1.0, 0.0);
    var bare = mix(winter_chilled(it.lit), it.lit, max(saturate(2.0 * it.lamp) + f32(it.kind == KIND_FLAME) * (1.0 - saturate(2.0 * it.lamp)), select(0.22, 0.6, it.kind == KIND_TOY)));
    bare *= select(1.0, 0.75, it.kind < KIND_TOY);

    // The sea melts what it wets, and the wind scours the rest.
    let thawed = smoothstep(0.72, 0.9, it.moisture + 0.12 * drifts.x) * smoothstep(0.75, 0.45, it.point.y - frame.sea_level_m);
    let lying = smoothstep(0.5, 0.62, it.normal.y + 0.12 * crystals.x + 0.15 * mottle(place, 11.0, 1.0, 0.0).y);
    let frost = 0.3 * smoothstep(-0.2, 1.2, 0.7 * crystals.z + 0.6 * mottle(place, 30.0, 2.0, 0.0).z + 2.0 * it.normal.y - 0.5) * f32(it.kind < KIND_TOY);
    let cover = max(lying, frost) * (1.0 - thawed) * select(1.0, 0.45, it.kind == KIND_GRASS) * f32(it.kind < KIND_TOY || (it.kind == KIND_TOY && it.above_ground_m > 0.15));

    let near = smoothstep(0.5, 0.1, max(place.rate.x, place.rate.y));
    let normal = normalize(it.normal + vec3(drifts.y, 0.0, drifts.z) * 0.55 * near + 0.1 * crystals.yzw);
    let glint = stipple(place, 14.0, 0.7, 0.2) * it.sunlit * frame.glitter;
    let haze = light_haze(it.point);
    let snow = SNOW * (0.86 + 0.2 * drifts.y * near) * winter_light(it, normal) * (1.0 + 1.5 * glint);
    return mix(bare, snow * haze.a + winter_chilled(haze.rgb), cover);
}

fn paint(it: Subject) -> vec3f {
    var light: vec3f;
    if it.kind == KIND_SKY {
        light = winter_sky(it);
    } else if it.kind == KIND_WATER {
        light = winter_sea(it);
    } else {
        light = winter_land(it);
    }
    return light * (1.0 - it.air.a) + winter_chilled(it.air.rgb);
}

// Snow falls before the lens, in three depths.
fn finish(print: Print) -> vec3f {
    var flakes = 0.0;
    for (var layer = 1.0; layer <= 3.0; layer += 1.0) {
        let cell_size = 30.0 * layer * layer + 20.0;
        let cell = print.paper / cell_size - controls.time_s * 256.0 / 600.0 * vec2(1.0, 2.0);
        let lot = lots(cell + 50.0 * layer);
        let flutter = 0.1 * sin(controls.time_s * POST_TURN / 4.0 + POST_TURN * lot.z);
        let away = length(fract(cell) - 0.25 - 0.5 * lot.xy + vec2(flutter, 0.0)) * cell_size;
        flakes += smoothstep(1.3 * layer + 0.6, 0.4 * layer, away) * (0.4 + 0.5 * lot.w);
    }
    return mix(filmed(sharpened(print) + print.glow, print.uv), vec3(0.93, 0.96, 1.0), saturate(flakes) * mix(0.9, 0.5, print.night));
}
