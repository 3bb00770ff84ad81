// Sōsaku Hanga: a woodcut. Three tones that show the plank's grain, a sky wiped from deep blue to
// bare paper, bars of mist, a red sun, and a key block cut with a wandering knife.

fn hanga_key(it: Subject) -> vec3f {
    return inks(it, 0x26222cu, 0x0c1020u);
}

fn hanga_paper(it: Subject) -> vec3f {
    return inks(it, 0xf6ecd4u, 0xc4d0d4u);
}

// Mist lies in stacks of round-ended bars. The distance to its edge in paper units, and the height
// in the stack from 0 to 1.
fn hanga_mist(at: vec2f) -> vec2f {
    const STACKS = 9.0;
    const BAR = 0.013;
    let along = at.x * STACKS / POST_TURN + 0.2 * sin(frame.time_s * POST_TURN / 300.0);
    let stack = (floor(along) + 2.0 * STACKS) % STACKS;
    let local = vec2((fract(along) - 0.5) * POST_TURN / STACKS, at.y - 0.03 - 0.055 * (stack % 2.0) - 0.03 * lots(vec2(stack, 40.0)).x);
    var distance = 1.0;
    for (var row = 0.0; row < 3.0; row += 1.0) {
        let lot = lots(vec2(stack, 41.0 + row));
        let middle = 0.09 * (row - 1.0) * sign(lot.y - 0.4) + 0.06 * (lot.z - 0.5);
        let beyond = max(abs(local.x - middle) - 0.08 - 0.1 * lot.x, 0.0);
        distance = min(distance, length(vec2(beyond, local.y - row * BAR)) - 0.56 * BAR);
    }
    return vec2(distance / backdrop_unit(), (local.y / BAR + 0.5) / 3.0);
}

fn hanga_sky(it: Subject) -> vec3f {
    let at = backdrop_at(it.direction);
    let wiped = at.y + 0.012 * (backdrop_noise(at, vec2(5.0, 160.0)).x - 0.5);
    let glow = mix(inks(it, 0xf0b894u, 0x5c7c94u), ink(0xe8784cu), it.dusk);
    var colour = mix(glow, mix(inks(it, 0xf2e6c8u, 0x30507cu), ink(0xf4cc90u), it.dusk), smoothstep(0.0, 0.06, wiped));
    colour = mix(colour, inks(it, 0x24508cu, 0x101c40u), smoothstep(0.075, 0.19, wiped));
    let star = nearest_star(at, 130.0);
    colour = mix(colour, hanga_paper(it), it.night * filled(length(star.xy) - 0.8 - 1.4 * star.z));
    let mist = hanga_mist(at);
    let vapour = mix(inks(it, 0xe8a890u, 0x3c5880u), inks(it, 0xfff8e8u, 0x7c98b0u), saturate(mist.y));
    colour = mix(mix(colour, vapour, filled(mist.x)), hanga_key(it), 0.45 * stroke(mist.x, 1.0));
    // The sun shows through it.
    return mix(colour, inks(it, 0xcc3428u, 0xf4e8b8u), filled(length(from_orb(it)) - 46.0) * (1.0 - 0.15 * filled(mist.x)));
}

fn hanga_sea(it: Subject, place: Place) -> vec3f {
    let out = offing(it);
    var colour = mix(inks(it, 0xa4c8c0u, 0x4c7c94u), inks(it, 0x4888a8u, 0x284c78u), past(0.22, out));
    colour = mix(colour, inks(it, 0x1c4078u, 0x101e48u), smoothstep(0.35, 0.8, out + 1.5 * abs(it.normal.z)));
    // Crest lines: long cuts that ride the swell, swelling and tapering as a gouge's do.
    let wave = it.point.z + 2.5 * it.point.y + 0.16 * sin(1.1 * it.point.x + 0.7 * it.point.z) + 0.07 * abs(sin(2.6 * it.point.x + 1.9 * it.point.z));
    let cut = mottle(place, 26.0, 2.5, 0.0).xy;
    colour = mix(colour, hanga_key(it), 0.6 * ruled(wave + 0.05, place.rate.y, 11.0, 0.16 * smoothstep(-0.3, 0.5, cut.y)));
    colour = mix(colour, hanga_paper(it), 0.9 * ruled(wave, place.rate.y, 11.0, 0.26 * smoothstep(-0.05, 0.7, cut.x + it.crest_m)));
    colour *= mix(0.7, 1.0, past(0.5, it.sunlit));
    colour = mix(colour, inks(it, 0xe8784cu, 0xf0dca0u), 0.9 * orb_path(it));
    // Foam is bare paper, in claws, with spray cut round it.
    let foam = surf(it) + 0.08 * mottle(place, 7.0, 1.0, 0.0).z * smoothstep(0.0, 0.3, it.foam);
    let froth = mix(inks(it, 0xb0d0d8u, 0x7ca0b8u), hanga_paper(it), past(0.6, foam));
    colour = mix(colour, hanga_paper(it), stipple(place, 9.0, 1.5, 2.0 * it.foam));
    colour = mix(colour, froth, past(0.48, foam));
    return mix(colour, hanga_key(it), max(0.75 * smoothstep(0.022, 0.008, abs(foam - 0.47)), waterline(it, 1.0)));
}

fn hanga_land(it: Subject, place: Place) -> vec3f {
    // The gouge leaves its strokes where one tone meets the next.
    let is_wall = it.normal.y < 0.7;
    let gouge = mottle(place, 3.0, 7.0, select(0.15, 1.5708, is_wall)).x;
    let light = tone(it) + 0.13 * gouge;
    var tones = mat3x3(inks(it, 0x7c5450u, 0x1c2848u), inks(it, 0xcc9460u, 0x3c5478u), inks(it, 0xf6e0acu, 0x7c94a8u));
    if is_green(it) {
        tones = mat3x3(inks(it, 0x284840u, 0x101e30u), inks(it, 0x4c7850u, 0x1c3844u), inks(it, 0x90a864u, 0x34585cu));
    } else if is_rock(it) {
        tones = mat3x3(inks(it, 0x34384cu, 0x10162cu), inks(it, 0x70707cu, 0x243050u), inks(it, 0xb4a898u, 0x485878u));
    } else if it.kind != KIND_SAND {
        let dyed = mix(it.albedo, vec3(dot(it.albedo, POST_LUMA)), 0.15) * hanga_paper(it) * mix(1.2, 0.7, it.night);
        tones = mat3x3(0.55 * dyed, 0.8 * dyed, dyed);
    }
    var colour = mix(mix(tones[0], tones[1], past(mix(0.36, 0.19, it.night), light)), tones[2], past(0.72, light));
    if it.kind == KIND_SAND && is_wall {
        colour *= mix(vec3(1.0), inks(it, 0xfcecd8u, 0xe8f0ffu), past(-0.35, gouge));
    } else if it.kind == KIND_SAND {
        colour = mix(colour, colour * ink(0xd8c8c4u), wetness(it));
        // The wind's ripples, in drifts of short cuts.
        let ripple = it.point.z + 0.3 * it.point.x + 0.5 * noise(0.7 * it.point.xz).x;
        let drift = smoothstep(0.05, 0.6, mottle(place, 60.0, 2.0, 0.0).y + 0.5 * gouge);
        colour = mix(colour, tones[1] * 0.8, ruled(ripple, per_unit(it, vec3(0.3, 0.0, 1.0)), 9.0, 0.2 * drift));
    }
    let lamp = lamplight(it) * (1.0 + 0.25 * gouge);
    colour = mix(colour, mix(ink(0xc87848u), ink(0xf8cc80u), past(0.6, lamp)), 0.92 * smoothstep(0.1, 0.5, lamp));
    colour = mix(colour, ink(0xffe8a8u), f32(it.kind == KIND_FLAME));
    // The feet of far hills are lost in mist.
    return mix(colour, inks(it, 0xe0d8c8u, 0x4c6c8cu), saturate(2.2 * remoteness(it)) * smoothstep(22.0, -2.0, it.point.y));
}

fn paint(it: Subject) -> vec3f {
    var colour: vec3f;
    var knife = 0.0;
    if it.kind == KIND_SKY {
        colour = hanga_sky(it);
    } else {
        let place = place_on(it);
        knife = mottle(place, 12.0, 1.0, 0.0).w;
        if it.kind == KIND_WATER {
            colour = hanga_sea(it, place);
        } else {
            colour = hanga_land(it, place);
        }
    }
    colour = mix(colour, hanga_key(it), outline(it, 1.5 + 1.7 * knife * f32(it.kind < KIND_TOY)));
    return inked_with_air(it, colour, inks(it, 0xe0bc84u, 0x7c94a8u), inks(it, 0x8c6050u, 0x243050u), hanga_paper(it));
}

// The plank's grain prints pale through the ink, and the paper has long fibres.
fn finish(print: Print) -> vec3f {
    let warp = noise(print.paper / vec2(520.0, 110.0)).x * 7.0 + noise(print.paper / vec2(130.0, 34.0)).y * 0.9;
    let rings = pow(fract(print.paper.y / 15.0 + warp), 3.0) * noise(print.paper / vec2(200.0, 9.0)).z;
    let pores = noise(print.paper / vec2(9.0, 1.1)).w;
    let starved = 0.17 * rings + 0.05 * pores * pores + 0.1 * smoothstep(0.8, 1.0, noise(0.6 * print.paper).x);
    let paper = sqrt(ink(0xf6ecd4u)) * mix(1.0, 0.65, print.night);
    return mix(printed(print.colour), paper, starved) * (1.0 - 0.06 * rings - 0.025 * pores);
}
