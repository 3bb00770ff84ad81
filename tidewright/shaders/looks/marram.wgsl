// Marram: a railway poster. `paint` gives how much of three plates is inked, gold, red and blue, and
// `finish` prints them through halftone screens, a little out of register.

const MARRAM_KEY = vec3(0.6, 1.0, 1.0);

// One of five tints by `value`, from 0 to 1.
fn marram_tint(value: f32, first: vec3f, second: vec3f, third: vec3f, fourth: vec3f, fifth: vec3f) -> vec3f {
    let lower = mix(mix(first, second, past(0.16, value)), third, past(0.36, value));
    return mix(mix(lower, fourth, past(0.58, value)), fifth, past(0.8, value));
}

fn marram_sky(it: Subject) -> vec3f {
    let at = backdrop_at(it.direction);
    let day = vec3(0.45 * smoothstep(0.1, 0.0, at.y) + 0.5 * it.dusk, 0.7 * it.dusk * smoothstep(0.25, 0.0, at.y), 0.62 * smoothstep(0.03, 0.2, at.y) * (1.0 - 0.5 * it.dusk));
    var plates = mix(day, vec3(0.0, 0.3 + 0.7 * smoothstep(0.0, 0.2, at.y), 1.0), it.night);
    let orb = length(from_orb(it));
    plates = mix(plates, mix(vec3(0.55, 0.0, 0.0), vec3(0.0, 0.0, 0.55), it.night), 0.75 * filled(orb - 58.0));
    plates = mix(plates, mix(vec3(1.0, 0.22 + 0.6 * it.dusk, 0.0), vec3(0.3, 0.0, 0.0), it.night), filled(orb - 38.0));
    plates *= 1.0 - it.night * sparkle(nearest_star(at, 100.0), 8.0);
    let cloud = puffy_cloud(at * vec2(1.0, 1.7) - vec2(0.0, 0.03));
    let belly = 1.0 - past(0.3, cloud.height);
    return mix(plates, mix(vec3(0.25, 0.2, 0.0) * belly, vec3(0.0, 0.0, 0.5 + 0.3 * belly), it.night), filled(cloud.distance));
}

fn marram_sea(it: Subject) -> vec3f {
    let streaks = mottle(place_on(it), 9.0, 5.0, 0.0).x;
    let out = offing(it) + 0.07 * streaks + 0.5 * it.normal.z * it.normal.z + 0.2 * (1.0 - past(0.5, it.sunlit));
    let plates = marram_tint(out, vec3(0.0, 0.0, 0.45), vec3(0.0, 0.0, 0.78), vec3(0.0, 0.0, 1.0), vec3(0.0, 0.25, 1.0), vec3(0.0, 0.55, 1.0));
    let by_night = vec3(0.0, plates.y + 0.7 * plates.z, 1.0);
    return mix(mix(plates, by_night, it.night), vec3(0.7, 0.0, 0.0), orb_path(it)) * (1.0 - max(past(0.5, surf(it)), past(0.7, it.lace)));
}

fn marram_land(it: Subject) -> vec3f {
    let light = tone(it);
    let dark = 1.0 - light;
    var plates: vec3f;
    if it.kind == KIND_SAND {
        let value = dark + 0.4 * past(0.5, wetness(it)) * light + 0.16 * (1.0 - it.normal.y);
        plates = marram_tint(value, vec3(0.5, 0.0, 0.0), vec3(1.0, 0.0, 0.0), vec3(1.0, 0.33, 0.0), vec3(0.8, 0.7, 0.1), vec3(0.3, 0.9, 0.45));
        // Long strokes of gold, as the wind leaves them.
        plates.x += 0.3 * past(0.4, mottle(place_on(it), 9.0, 9.0, 0.3).x) * past(0.9, it.normal.y) + 0.5 * wetness(it);
    } else if is_green(it) {
        plates = vec3(1.0, 0.0, 0.5 + 0.5 * past(0.3, dark));
    } else if it.kind <= KIND_STONE {
        plates = marram_tint(dark, vec3(0.2, 0.2, 0.0), vec3(0.2, 0.45, 0.1), vec3(0.0, 0.5, 0.4), vec3(0.0, 0.55, 0.6), vec3(0.0, 0.6, 0.8)) * (1.0 - 0.5 * remoteness(it));
    } else {
        let hue = sqrt(it.albedo);
        plates = saturate(2.4 * vec3(max(hue.r, hue.g) - hue.b, hue.r - hue.g, max(hue.g, hue.b) - hue.r));
        plates = max(plates, MARRAM_KEY * smoothstep(0.65, 0.2, max(hue.r, max(hue.g, hue.b)))) + vec3(0.0, 0.1, 0.2) * past(0.6, dark);
    }
    let is_toy = f32(it.kind == KIND_TOY);
    let moonlit = marram_tint(0.68 * dark + 0.5 * remoteness(it) + 0.3 * f32(it.kind != KIND_SAND), vec3(0.0, 0.0, 0.62), vec3(0.0, 0.0, 0.8), vec3(0.0, 0.0, 1.0), vec3(0.0, 0.3, 1.0), vec3(0.0, 0.7, 1.0));
    plates = mix(plates, moonlit, it.night * (1.0 - 0.8 * is_toy));
    let lamp = max(lamplight(it) * (1.0 - is_toy), f32(it.kind == KIND_FLAME));
    return marram_tint(lamp, plates, vec3(0.6, 0.3, 0.55 * plates.z), vec3(1.0, 0.5, 0.0), vec3(1.0, 0.15, 0.0), vec3(0.6, 0.0, 0.0));
}

fn paint(it: Subject) -> vec3f {
    var plates: vec3f;
    if it.kind == KIND_SKY {
        plates = marram_sky(it);
    } else if it.kind == KIND_WATER {
        plates = marram_sea(it);
    } else {
        plates = marram_land(it);
    }
    plates = mix(plates, MARRAM_KEY, 0.85 * outline(it, 1.0) * f32(it.distance_m < 90.0));
    return saturate(inked_with_air(it, plates, mix(vec3(1.0, 0.3, 0.0), vec3(0.0, 0.0, 0.4), it.night), vec3(0.8, 0.7, 0.2), vec3(0.0)));
}

fn finish(print: Print) -> vec3f {
    const PITCH = 5.6;
    let tooth = noise(0.55 * print.paper);
    let gold = print.colour.x;
    let red = source_at(print.uv + vec2(1.5, -0.8) / print.size).y;
    let blue = source_at(print.uv + vec2(-1.1, 0.9) / print.size).z;
    // Ink spreads unevenly on rough paper.
    let shares = saturate(vec3(gold, red, blue) * (0.97 + 0.14 * tooth.xyz));
    let screens = vec3(
        dots(print.paper / (0.8 * PITCH), 0.8 * PITCH, shares.x),
        dots(rotated(print.paper, 0.26) / PITCH, PITCH, shares.y),
        dots(rotated(print.paper, 0.785) / PITCH, PITCH, shares.z),
    );
    let inked = mix(shares, screens, vec3(0.5, 0.65, 0.6));
    var colour = ink(0xfbf1dau) * (0.95 + 0.06 * tooth.w + 0.03 * noise(print.paper * vec2(0.03, 0.2)).x);
    colour *= mix(vec3(1.0), ink(0xffd06eu), inked.x);
    colour *= mix(vec3(1.0), mix(ink(0xf2664eu), ink(0x605890u), print.night * (1.0 - gold)), inked.y);
    colour *= mix(vec3(1.0), mix(ink(0x2cacd0u), ink(0x3c6cb8u), print.night), inked.z);
    return printed(colour);
}
