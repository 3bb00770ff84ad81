// Felt & Flannel: everything is cloth. The sea is layers of felt sewn one on another, the sand is
// quilted along its contours, the hills are tartan, and the sun is a button.

// From -1 to 1: hairs that lie every way, matted into clumps.
fn felt_fibres(straight: Place) -> f32 {
    let scale = octave(max(straight.rate.x, straight.rate.y), 8.0);
    let curl = mix(noise(straight.at / scale.x).xy - 0.5, 0.5 * noise(2.0 * straight.at / scale.x).xy - 0.25, smoothstep(0.8, 1.0, scale.y));
    let place = Place(straight.at + 0.4 * scale.x * curl, straight.rate);
    let hairs = vec3(mottle(place, 1.3, 7.0, 0.4).x, mottle(place, 1.3, 7.0, 1.5).y, mottle(place, 1.3, 7.0, 2.5).z);
    return 0.9 * max(hairs.x, max(hairs.y, hairs.z)) - 0.35 + 0.18 * mottle(place, 7.0, 1.0, 0.0).w;
}

fn felt_thread(it: Subject) -> vec3f {
    return inks(it, 0xfff6e2u, 0xb4c0eau);
}

// A running stitch: `distance` is across it and `along` is in stitches.
fn felt_stitch(distance: f32, along: f32, width: f32) -> f32 {
    return stroke(distance, width * saturate(4.0 * (0.36 - abs(fract(along) - 0.5)) + 0.3) * f32(abs(fract(along) - 0.5) < 0.36));
}

fn felt_sky(it: Subject) -> vec3f {
    let at = backdrop_at(it.direction);
    let unit = backdrop_unit();
    var colour = mix(inks(it, 0xc4dde4u, 0x3a4478u), ink(0xf2b088u), it.dusk);
    let seam = (at.y - 0.075 - 0.008 * sin(11.0 * at.x)) / unit;
    colour *= 1.0 - 0.25 * exp(min(seam, 0.0) / 4.0);
    colour = mix(colour, mix(inks(it, 0x8cbcdcu, 0x272e60u), ink(0xc888a0u), it.dusk), filled(-seam));
    colour = mix(colour, felt_thread(it), 0.8 * felt_stitch(seam - 7.0, 55.0 * at.x, 2.0));
    let star = nearest_star(at, 80.0);
    let cross = max(stroke(star.x - star.y, 2.4), stroke(star.x + star.y, 2.4)) * filled(length(star.xy) - 3.5 - 4.0 * star.z);
    colour = mix(colour, ink(0xffe08au), cross * it.night);

    let orb = 1.2 * from_orb(it);
    colour *= 1.0 - 0.35 * smoothstep(52.0, 38.0, distance(orb, vec2(-2.0, -4.0)));
    var button = inks(it, 0xf7c23cu, 0xf2ecd4u) * (1.0 - 0.3 * stroke(length(orb) - 33.0, 3.0) + 0.003 * orb.y);
    button *= 1.0 - 0.75 * filled(distance(abs(orb), vec2(9.0)) - 4.5);
    button = mix(button, ink(0xc8503cu), stroke(abs(orb.x) - abs(orb.y), 4.5) * filled(length(orb) - 13.0));
    colour = mix(colour, button, filled(length(orb) - 42.0));

    let cloud = puffy_cloud(at);
    let fibres = felt_fibres(Place(at, vec2(unit)));
    colour *= 1.0 - 0.35 * smoothstep(6.0, -3.0, puffy_cloud(at + vec2(0.002, 0.004)).distance);
    var wool = mix(inks(it, 0xfffaf0u, 0x7880b0u), ink(0xffe4d0u), it.dusk) * (0.84 + 0.16 * smoothstep(0.0, -16.0, cloud.distance));
    wool = mix(wool, inks(it, 0x7fa6c8u, 0x3a4478u), felt_stitch(cloud.distance + 5.0, 95.0 * (at.x + 0.6 * at.y), 1.5));
    return mix(colour, wool, smoothstep(1.2, -1.2, cloud.distance + 2.5 * fibres)) * (1.0 + 0.2 * fibres);
}

fn felt_sea(it: Subject, fibres: f32) -> vec3f {
    // The strips widen with distance from the shore, and each is cut in scallops.
    let out = max(it.point.z + 1.5 * it.point.y, -30.0) + 34.0;
    let strips = 19.0 * log(out) - 9.0 * max(log(out / 60.0), 0.0) - 6.0 * max(log(out / 150.0), 0.0);
    let strip = round(strips);
    let scallop = it.point.x * 0.62 / exp(max(strip - 70.0, 0.0) / 6.0) + 0.37 * strip + 0.12 * sin(0.125 * POST_TURN * frame.time_s + 2.0 * strip);
    let cut = strips - 0.34 * abs(sin(0.5 * POST_TURN * scallop)) + 0.17;
    let rate = per_unit(it, vec3(0.0, 0.0, 1.0)) * 19.0 / out * mix(1.0, 0.25, smoothstep(50.0, 200.0, out));
    let within = fract(cut + 1.2 * fibres * rate);
    let shown = smoothstep(3.0, 9.0, 1.0 / rate);

    var colour = mix(inks(it, 0x86ccc4u, 0x3f7aa0u), inks(it, 0x2e78b0u, 0x1c3268u), smoothstep(0.1, 0.75, offing(it)));
    let is_odd = floor(cut + 1.2 * fibres * rate) % 2.0;
    colour *= mix(vec3(1.0), mix(vec3(0.74, 0.82, 0.95), vec3(1.2, 1.14, 1.0), is_odd) * (0.55 + 0.45 * smoothstep(0.0, 0.3, within)), shown);
    colour = mix(colour, felt_thread(it), 0.85 * felt_stitch((fract(cut) - 0.8) / rate, 7.0 * scallop, 1.8) * smoothstep(9.0, 18.0, 1.0 / rate));
    colour = mix(colour * mix(vec3(1.0), vec3(1.3, 0.72, 0.72), it.dusk), ink(0xf8dc94u), 0.8 * orb_path(it));
    // Foam is teased wool.
    let wool = surf(it) + 0.22 * fibres;
    colour *= 1.0 - 0.25 * smoothstep(0.25, 0.5, wool);
    colour = mix(colour, inks(it, 0xfffbf2u, 0xa8b6e0u) * (0.8 + 0.25 * smoothstep(0.5, 0.9, wool)), smoothstep(0.42, 0.58, wool));
    return colour * mix(0.72, 1.0, it.sunlit) * (1.0 - 0.5 * waterline(it, 3.0));
}

fn felt_land(it: Subject, place: Place) -> vec3f {
    var colour = 1.15 * it.albedo + 0.02;
    if it.kind == KIND_SAND {
        colour = mix(ink(0xfbe4b4u), ink(0xf8c888u), smoothstep(0.9, 0.6, it.normal.y));
        colour = mix(colour, ink(0xcfa67au), wetness(it));
        // Level sand is quilted in diamonds, and walls are sewn in courses.
        let is_level = smoothstep(0.93, 0.98, it.normal.y);
        let diamond = rotated(it.point.xz, 0.7854) / 1.5;
        let rates = vec2(per_unit(it, vec3(0.7, 0.0, -0.7)), per_unit(it, vec3(0.7, 0.0, 0.7))) / 1.5;
        let from_seam = diamond - round(diamond);
        let shown = is_level * smoothstep(10.0, 30.0, 1.0 / max(rates.x, rates.y));
        let puff = smoothstep(vec2(-0.05), vec2(0.16), abs(from_seam));
        colour *= 1.0 - shown * (0.2 * (1.0 - puff.x * puff.y) + 0.1 * dot(sin(POST_TURN * diamond), rotated(frame.light_direction.xz, 0.7854)));
        let quilting = max(felt_stitch(from_seam.x / rates.x, 9.0 * diamond.y, 2.0), felt_stitch(from_seam.y / rates.y, 9.0 * diamond.x, 2.0));
        let course_m = (fract(it.point.y / 0.42) - 0.5) * 0.42;
        let is_wall = smoothstep(0.65, 0.45, it.normal.y) * smoothstep(0.05, 0.025, it.unit_m);
        colour *= 1.0 - 0.2 * is_wall * smoothstep(0.07, 0.0, abs(course_m));
        let courses = felt_stitch(course_m / per_unit(it, vec3(0.0, 1.0, 0.0)), place.at.x / 0.15, 2.2);
        colour = mix(colour, ink(0xb05a3cu), max(quilting * shown, courses * is_wall));
    } else if it.kind == KIND_TURF {
        let check = step(vec2(0.5), fract(it.point.xz / select(5.0, 44.0, length(it.point.xz) > 100.0)));
        colour = mix(ink(0xa4bc6cu), ink(0x3f7048u), 0.5 * (check.x + check.y));
    } else if is_rock(it) {
        colour = ink(0x9a8f94u) * (1.0 + 0.3 * mottle(place, 3.0, 1.0, 0.0).x);
    } else if it.kind == KIND_GRASS {
        colour = mix(ink(0x4f8048u), ink(0xb4c070u), smoothstep(0.25, 0.5, it.albedo.g));
    }
    // Cloth has no hard shadows and no shine, but its nap catches the light at the rim.
    let shade = inks(it, 0xa89cb0u, 0x484c84u) * (0.6 + 0.6 * it.open);
    let sun = mix(inks(it, 0xfffcf4u, 0x8894d0u), ink(0xffdcbcu), it.dusk);
    let rim = pow(1.0 - abs(dot(it.normal, it.direction)), 3.0) * (1.0 - it.normal.y * it.normal.y);
    colour = mix(colour, vec3(dot(colour, POST_LUMA)), 0.5 * it.night * (1.0 - lamplight(it)) * f32(it.kind == KIND_SAND));
    colour *= mix(shade, sun, tone(it)) * (1.0 + 0.5 * rim) + ink(0xffc880u) * min(1.1 * it.lamp, 0.8);
    colour = mix(colour, ink(0xffe9a0u), f32(it.kind == KIND_FLAME));
    return mix(colour, inks(it, 0xb0c8d8u, 0x323c70u), 0.5 * remoteness(it));
}

fn paint(it: Subject) -> vec3f {
    var colour: vec3f;
    if it.kind == KIND_SKY {
        colour = felt_sky(it);
    } else {
        let place = place_on(it);
        let fibres = felt_fibres(place);
        if it.kind == KIND_WATER {
            colour = felt_sea(it, fibres);
        } else {
            colour = felt_land(it, place);
        }
        colour *= 1.0 + 0.26 * fibres;
    }
    // Whatever stands in front shades this, and frays over it in hairs that are rooted in itself.
    let depth = max(depth_at(it.pixel), 1e-4);
    var shade = 0.0;
    var fuzz = vec4(0.0);
    for (var tap = 0.0; tap < 8.0; tap += 1.0) {
        let way = disc_point(tap, 8.0, 0.0) * paper_unit();
        shade += smoothstep(1.05, 1.12, depth_at(it.pixel + vec2i(round(9.0 * way - vec2(0.0, 2.0)))) / depth) * f32(it.distance_m < 60.0);
        let root = it.pixel + vec2i(round(4.0 * way));
        if depth_at(root) > 1.05 * depth && kind_at(root) <= KIND_STONE {
            let point = point_at(vec2f(it.pixel) + 0.5, depth_at(root));
            let rate = frame.pixel_m * paper_unit() * distance(point, frame.eye);
            let hair = smoothstep(-0.3, 0.6, mottle(Place(vec2(point.x + point.z, point.y), vec2(rate)), 1.5, 2.0, 0.8).x);
            fuzz += 0.5 * hair * vec4(select(inks(it, 0xa8a8a0u, 0x484c78u), inks(it, 0xfbdca8u, 0x7c7898u), kind_at(root) == KIND_SAND), 1.0);
        }
    }
    colour = mix(colour * (1.0 - 0.06 * shade), fuzz.rgb / max(fuzz.a, 1e-3), min(fuzz.a, 0.85));
    return inked_with_air(it, colour, inks(it, 0xefd6a2u, 0x8888a0u), inks(it, 0xb08c68u, 0x484468u), felt_thread(it));
}

fn finish(print: Print) -> vec3f {
    return printed(print.colour * (1.0 - 0.4 * dot(print.uv - 0.5, print.uv - 0.5)));
}
