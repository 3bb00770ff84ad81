// Ordnance: an engraved survey, with contours, hachures and a water-lined sea. By night, a blueprint.

const CONTOUR_M = 0.16;
const CONTOURS_TO_A_BOLD = 5.0;
const GRID_M = 4.0;

fn ordnance_paper(night: f32) -> vec3f {
    return mix(ink(0xf7f0dcu), ink(0x143f82u), night);
}

fn ordnance_black(night: f32) -> vec3f {
    return mix(ink(0x2b2420u), ink(0xf0f7ffu), night);
}

fn ordnance_blue(it: Subject) -> vec3f {
    return inks(it, 0x27659au, 0x5cb0ffu);
}

fn ordnance_grid(it: Subject, colour: vec3f) -> vec3f {
    let rates = vec2(per_unit(it, vec3(1.0, 0.0, 0.0)), per_unit(it, vec3(0.0, 0.0, 1.0))) / GRID_M;
    let grid = max(lines(it.point.x / GRID_M, rates.x, 0.8), lines(it.point.z / GRID_M, rates.y, 0.8));
    return mix(colour, ordnance_blue(it), 0.5 * grid * smoothstep(0.9, 0.97, it.normal.y) * (1.0 - smoothstep(24.0, 40.0, length(it.point.xz))));
}

// Ruled like an engraver's, round clouds left blank, over a scale of bearings.
fn ordnance_sky(it: Subject) -> vec3f {
    let at = backdrop_at(it.direction);
    let unit = backdrop_unit();
    let cloud = puffy_cloud(at * vec2(1.0, 1.4) - vec2(0.0, 0.03));
    let orb = 1.35 * from_orb(it);
    let clear = (1.0 - filled(cloud.distance - 3.0)) * (1.0 - filled(length(orb) - 62.0));
    var colour = mix(ordnance_paper(it.night), ordnance_blue(it), 0.7 * clear * lines(at.y / 0.006, unit / 0.006, 0.9 * smoothstep(0.0, 0.22, at.y)));

    // The sun is a compass rose.
    let spoke = abs(fract(atan2(orb.y, orb.x) * 8.0 / POST_TURN + 0.5) - 0.5);
    let rose = length(orb) * (1.0 + 3.4 * spoke) - 50.0;
    let is_dark_half = f32(fract(atan2(orb.y, orb.x) * 8.0 / POST_TURN) < 0.5);
    var black = max(max(filled(rose) * is_dark_half, stroke(0.4 * rose, 0.8)), max(stroke(length(orb) - 53.0, 1.2), stroke(length(orb) - 57.0, 0.6)));
    black = max(black, it.night * sparkle(nearest_star(at, 90.0), 7.0));
    black = max(black * (1.0 - filled(cloud.distance)), 0.8 * stroke(cloud.distance, 0.9));
    let degree = POST_TURN / 360.0;
    black = max(black, lines(at.x / degree, unit / degree, 0.9) * f32(at.y < 0.006));
    black = max(black, lines(at.x / (10.0 * degree), unit / (10.0 * degree), 1.2) * f32(at.y < 0.016));
    return mix(colour, ordnance_black(it.night), max(black, stroke(at.y / unit - 1.0, 1.4)));
}

fn ordnance_sea(it: Subject) -> vec3f {
    let foam = surf(it);
    let clear = 1.0 - past(0.5, foam);
    var colour = mix(inks(it, 0xd5e8e4u, 0x0a2a5eu), inks(it, 0xa9d0deu, 0x061a42u), smoothstep(0.1, 0.8, offing(it)));
    // The lines ride the waves, and swell on their faces.
    let slant = vec3(0.0, 2.0, 1.0);
    let wave = dot(it.point, slant) + 0.1 * sin(1.3 * it.point.x + 0.9 * it.point.z) + 0.04 * sin(3.7 * it.point.x);
    let weight = 0.13 + 0.14 * offing(it) + 0.9 * abs(it.normal.z) + 0.2 * (1.0 - it.sunlit);
    colour = mix(colour, inks(it, 0x27659au, 0x3080d0u), ruled(wave, per_unit(it, vec3(0.0, 0.0, 1.0)), 5.0, min(weight, 0.6)));
    colour = mix(inks(it, 0xfffcf2u, 0x3c6cb0u), colour, clear);
    let dotted = stipple(place_on(it), 5.0, 0.8, 0.9 * (1.0 - clear) * smoothstep(1.1, 0.5, foam));
    colour = mix(colour, ordnance_blue(it), max(dotted, 0.7 * smoothstep(0.022, 0.008, abs(foam - 0.5))));
    return mix(ordnance_grid(it, colour), ordnance_black(it.night), waterline(it, 1.5));
}

fn ordnance_land(it: Subject) -> vec3f {
    let place = place_on(it);
    let dark = 1.0 - tone(it);
    let steep = smoothstep(0.97, 0.6, it.normal.y);
    // Layer tints, warmer with height.
    let layer = floor(it.point.y / (CONTOUR_M * CONTOURS_TO_A_BOLD));
    var colour = mix(inks(it, 0xf8efd2u, 0x1e54a4u), inks(it, 0xeec48eu, 0x3470c4u), saturate(layer / 4.0));
    var hatching = 0.36 * steep * smoothstep(0.2, 0.95, dark);
    if is_green(it) {
        colour = mix(inks(it, 0xcfe0a8u, 0x1b5590u), inks(it, 0x5f8a4au, 0x8fc8e8u), f32(it.kind == KIND_GRASS));
    } else if it.kind == KIND_CLIFF || it.kind == KIND_STONE {
        colour = inks(it, 0xe2d8ccu, 0x1a4488u);
    } else if it.kind >= KIND_TOY {
        colour = mix(mix(ink(0xfffcf2u), 1.15 * it.albedo, 0.93), mix(ink(0xcfe4ffu), ink(0x2a5cacu), 1.0 - it.albedo.g), it.night);
        hatching = 0.0;
    }
    colour = mix(colour, inks(it, 0xb0a49cu, 0x0a2350u), 0.45 * smoothstep(0.4, 0.9, dark));
    colour = mix(colour, ink(0xffe9a0u), max(0.05 * pow(floor(4.0 * lamplight(it)), 1.6), f32(it.kind == KIND_FLAME)));

    // Hachures run down the slope, and shadows are ruled across the level.
    let turn = 0.7854 * round(atan2(it.normal.z, it.normal.x + 1e-6) / 0.7854);
    let along = vec3(-sin(turn), 0.0, cos(turn));
    let slant = vec3(0.8, 0.0, -0.6);
    var black = ruled(dot(it.point, along), per_unit(it, along), 5.0, hatching);
    black = max(black, ruled(dot(it.point, slant), per_unit(it, slant), 5.0, 0.16 * (1.0 - steep) * (1.0 - past(0.5, it.sunlit))));
    if it.kind == KIND_SAND {
        black = max(black, stipple(place, 8.0, 0.85, (0.3 + 0.9 * wetness(it)) * (1.0 - steep)));
    }
    colour = mix(colour, ordnance_black(it.night), black * mix(0.8, 0.45, it.night));

    if it.kind <= KIND_TURF {
        let rate = per_unit(it, vec3(0.0, 1.0, 0.0)) / CONTOUR_M;
        let height = it.point.y / CONTOUR_M;
        // The hills are surveyed more coarsely.
        let is_far = length(it.point.xz) > 110.0;
        let bold = CONTOURS_TO_A_BOLD * select(1.0, 10.0, is_far);
        var contours = max(lines(height, rate, 1.2), lines(height / bold, rate / bold, select(2.4, 1.0, is_far)));
        // Where they lie far apart, dashed form lines come between them.
        let dashes = past(0.4, fract(dot(it.point.xz, vec2(4.0, 1.3))));
        contours = max(contours, lines(4.0 * height, 4.0 * rate, 0.8) * dashes * smoothstep(25.0, 60.0, 1.0 / rate));
        // A dead level surface could lie all on one contour.
        colour = mix(colour, inks(it, 0xb8501eu, 0xd2e8ffu), contours * smoothstep(0.003, 0.012, length(it.normal.xz)));
        colour = ordnance_grid(it, colour);
    }
    return colour;
}

fn paint(it: Subject) -> vec3f {
    var colour: vec3f;
    if it.kind == KIND_SKY {
        colour = ordnance_sky(it);
    } else if it.kind == KIND_WATER {
        colour = ordnance_sea(it);
    } else {
        colour = ordnance_land(it);
    }
    colour = mix(colour, ordnance_black(it.night), outline(it, 1.0));
    return inked_with_air(it, colour, inks(it, 0xd8a870u, 0xd2e8ffu), inks(it, 0x9c8468u, 0x5f8fd0u), inks(it, 0xffffffu, 0xa9d0f8u));
}

// The sheet has been folded, and has a chequered neat line.
fn finish(print: Print) -> vec3f {
    let inset = min(print.paper, print.size - print.paper);
    let edge = min(inset.x, inset.y);
    let is_dark = fract(select(print.paper.x, print.paper.y, inset.x < inset.y) / 120.0) < 0.5;
    let rule = max(max(stroke(edge - 6.0, 1.2), stroke(edge - 11.0, 1.2)), stroke(edge - 8.5, 5.0) * f32(is_dark));
    var colour = mix(print.colour, ordnance_paper(print.night), filled(edge - 11.0));
    colour = mix(colour, ordnance_black(print.night), rule);
    let fold = abs(fract(print.uv * vec2(3.0, 2.0) + 0.5) - 0.5) * print.size / vec2(3.0, 2.0);
    let creased = 0.05 * exp(-min(fold.x, fold.y) / 2.5);
    let foxed = 0.05 * noise(print.paper / 130.0).x + 0.035 * noise(0.6 * print.paper).y;
    return printed(colour * (1.03 - (creased + foxed) * vec3(0.8, 1.0, 1.4)));
}
