// Tin Toy: lithographed tinplate. Four hard bands of saturated enamel, shaded in printed dots, with
// a window's stripes in the highlights, riveted seams, and bare metal where the edges have worn.

fn tin_line(it: Subject) -> vec3f {
    return inks(it, 0x3a1420u, 0x0c0c28u);
}

fn tin_white(it: Subject) -> vec3f {
    return inks(it, 0xfff8e4u, 0xb8d0f0u);
}

// A printed backdrop: a sunburst, with dots toward the horizon.
fn tin_sky(it: Subject) -> vec3f {
    let at = backdrop_at(it.direction);
    let unit = backdrop_unit();
    let orb = 1.2 * from_orb(it);
    let burst = smoothstep(-1.0, 1.0, sin(18.0 * atan2(orb.y, orb.x)) * length(orb) / 12.0);
    var colour = mix(mix(inks(it, 0x18a8c8u, 0x141c5cu), inks(it, 0x58ccd8u, 0x202c7cu), burst), mix(ink(0xe84830u), ink(0xf88838u), burst), it.dusk);
    colour = mix(colour, inks(it, 0xfff0c0u, 0x5848a8u), dots_on(Place(at, vec2(unit)), 9.0, 0.7 * smoothstep(0.11, -0.01, at.y)));
    colour = mix(colour, ink(0xffd838u), it.night * sparkle(nearest_star(at, 80.0), 11.0));
    colour = mix(colour, inks(it, 0xe82828u, 0x8898d8u), filled(length(orb) - 50.0));
    colour = mix(colour, inks(it, 0xffd020u, 0xfff4d0u), filled(length(orb) - 39.0));
    colour = mix(colour, tin_line(it), stroke(length(orb) - 50.0, 2.0));
    let cloud = puffy_cloud(at);
    let white = mix(inks(it, 0xfff8e4u, 0x7080c8u), inks(it, 0x68b8e0u, 0x303c8cu), dots_on(Place(at, vec2(unit)), 6.0, 0.6 * smoothstep(0.55, 0.0, cloud.height)));
    return mix(mix(colour, white, filled(cloud.distance)), tin_line(it), stroke(cloud.distance, 1.8));
}

// Rows of printed scallops, like a fish's scales.
fn tin_sea(it: Subject, place: Place) -> vec3f {
    let out = offing(it);
    var colour = mix(inks(it, 0x28d0c0u, 0x2080b0u), inks(it, 0x0898d8u, 0x1450a0u), past(0.25, out));
    colour = mix(colour, inks(it, 0x0858c0u, 0x102c80u), past(0.55, out));
    let size_m = 1.3 * exp2(floor(max(1.5 * log2(length(it.point.xz) / 14.0), 0.0)));
    let at = (it.point.xz + vec2(0.0, it.point.y)) / size_m * vec2(1.0, 2.0);
    let upper = vec2(fract(at.x + 0.5 * floor(at.y)) - 0.5, 0.5 * fract(at.y) - 0.5);
    let lower = vec2(fract(at.x + 0.5 * floor(at.y) + 0.5) - 0.5, upper.y + 0.5);
    let within = select(upper, lower, length(lower) < 0.5);
    let radius = 2.0 * length(within);
    let rate = 2.0 * length(normalize(within + 1e-5) * place.rate) / size_m;
    let shown = smoothstep(3.0, 8.0, 1.0 / rate) * (0.35 + 0.65 * past(0.12, out));
    colour *= 1.0 + shown * (0.7 * past(0.62, radius) - 0.35);
    colour = mix(colour, tin_white(it), shown * stroke((radius - 0.93) / rate, min(0.12 / rate, 3.0)));
    colour *= mix(0.55, 1.0, past(0.5, it.sunlit));
    colour = mix(colour, ink(0xffd838u), orb_path(it));
    let foam = surf(it);
    colour = mix(colour, tin_white(it), max(past(0.52, foam), dots_on(place, 6.0, 0.5 * smoothstep(0.2, 0.5, foam))));
    return mix(colour, tin_line(it), waterline(it, 1.5));
}

fn tin_land(it: Subject, place: Place) -> vec3f {
    let is_wall = it.normal.y < 0.7;
    // The brightest enamel and the darkest. The bands between pass through red, not grey.
    var bright = saturate(1.35 * mix(vec3(dot(it.albedo, POST_LUMA)), it.albedo, 1.25));
    var deep = bright * vec3(0.3, 0.22, 0.4);
    if it.kind == KIND_SAND {
        bright = select(mix(ink(0xffd23cu), ink(0xf8a428u), wetness(it)), ink(0xffe070u), is_wall);
        deep = ink(0xa81c30u);
    } else if is_green(it) {
        bright = ink(0x58c830u);
        deep = ink(0x085040u);
    } else if is_rock(it) {
        bright = ink(0xe0a8a0u);
        deep = ink(0x482868u);
    }
    let is_lamplit = past(0.22, lamplight(it));
    let light = 3.0 * saturate((mix(tone(it), lamplight(it) + 0.15, is_lamplit) + 0.02) / 0.9);
    let band = floor(light) + dots_on(place, 6.0, smoothstep(0.35, 1.0, fract(light)));
    var colour = deep * pow(max(bright, vec3(0.004)) / max(deep, vec3(0.002)), vec3(band / 3.0));
    colour = mix(colour, colour.g * vec3(0.06, 0.2, 0.62) + colour * select(0.03, 0.45, it.kind == KIND_TOY) + ink(0x101848u), it.night * (1.0 - is_lamplit));

    let metal = inks(it, 0xd0d8dcu, 0x8090b8u);
    if it.kind == KIND_SAND && is_wall {
        // Walls are printed with bricks.
        let course = it.point.y / 0.22;
        let joints = lines(place.at.x / 0.44 + 0.5 * floor(course), place.rate.x / 0.44, 1.1);
        colour = mix(colour, colour * vec3(0.75, 0.25, 0.2), max(lines(course, place.rate.y / 0.22, 1.1), joints) * smoothstep(0.6, 0.45, it.normal.y));
    } else if it.kind == KIND_SAND {
        // The beach is plates, riveted along their seams.
        const PLATE_M = 3.0;
        colour *= mix(vec3(1.0), vec3(0.95, 0.62, 0.5), dots_on(place, 11.0, 0.04 + 0.2 * smoothstep(0.4, 0.8, noise(0.35 * it.point.xz).x)));
        let from_seam = it.point.xz - PLATE_M * round(it.point.xz / PLATE_M);
        let seams = max(lines(it.point.x / PLATE_M, place.rate.x / PLATE_M, 1.5), lines(it.point.z / PLATE_M, place.rate.y / PLATE_M, 1.5));
        let spaced = (fract(it.point.xz / 0.5) - 0.5) * 0.5;
        let rivet = select(vec2(spaced.x, from_seam.y - 0.12), vec2(from_seam.x - 0.12, spaced.y), abs(from_seam.x - 0.12) < abs(from_seam.y - 0.12));
        let shown = smoothstep(0.1, 0.04, max(place.rate.x, place.rate.y)) * step(0.95, it.normal.y);
        colour = mix(colour, tin_line(it), 0.6 * max(seams, shown * f32(length(rivet) < 0.055)));
        colour = mix(colour, metal * (1.0 + 9.0 * rivet.y), shown * f32(length(rivet) < 0.04));
    }

    // Enamel mirrors a window, in one broad stripe and one narrow.
    let mirrored = reflect(it.direction, it.normal);
    let across = dot(normalize(mirrored.xz + 1e-5), normalize(rotated(it.direction.xz, 2.2 * light_side()) + 1e-5));
    let stripes = past(0.965, across) + 0.7 * past(0.0, 0.025 - abs(across - 0.885));
    colour = mix(colour, tin_white(it), 0.75 * stripes * f32(is_wall && it.kind == KIND_SAND) * past(0.5, it.sunlit));
    let chips = mottle(place, 4.0, 1.5, 0.7).x + 0.5 * mottle(place, 40.0, 1.0, 0.0).y;
    colour = mix(colour, metal, past(1.42 - select(1.25, 0.8, it.kind == KIND_TOY) * outline(it, 5.0), chips) * f32(it.distance_m < 60.0));
    colour = mix(colour, ink(0xfff080u), f32(it.kind == KIND_FLAME));
    return mix(colour, inks(it, 0x58b8d0u, 0x202c7cu), 0.35 * remoteness(it));
}

fn paint(it: Subject) -> vec3f {
    var colour: vec3f;
    if it.kind == KIND_SKY {
        colour = tin_sky(it);
    } else if it.kind == KIND_WATER {
        colour = tin_sea(it, place_on(it));
    } else {
        colour = tin_land(it, place_on(it));
    }
    colour = mix(colour, tin_line(it), outline(it, 1.0));
    return inked_with_air(it, colour, inks(it, 0xffc030u, 0x6888d0u), inks(it, 0xc84028u, 0x202860u), tin_white(it));
}

// The whole sheet is varnished, and a long gleam lies across it.
fn finish(print: Print) -> vec3f {
    let slant = (print.paper.x + 0.6 * print.paper.y) / print.size.x;
    let gleam = smoothstep(0.075, 0.06, abs(slant - 0.26)) + smoothstep(0.02, 0.012, abs(slant - 0.38));
    return printed(print.colour * (1.0 - 0.3 * dot(print.uv - 0.5, print.uv - 0.5)) + gleam * mix(0.035, 0.006, print.night));
}
