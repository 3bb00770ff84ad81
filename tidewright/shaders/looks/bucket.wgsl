// Bucket & Spade: a cartoon. Three bands of light, tinted shade and brown outlines, through a lens
// that makes it all a model.

fn bucket_line(it: Subject) -> vec3f {
    return inks(it, 0x5a2e1cu, 0x17123au);
}

fn bucket_foam(it: Subject) -> vec3f {
    return inks(it, 0xffffffu, 0xb9d4ffu);
}

fn bucket_sky(it: Subject) -> vec3f {
    let at = backdrop_at(it.direction);
    let low = mix(inks(it, 0xc9f3ffu, 0x3f4aa0u), ink(0xffc98au), it.dusk);
    let high = mix(inks(it, 0x39b0f5u, 0x161a55u), ink(0xd9709fu), 0.8 * it.dusk);
    let height = 9.0 * sqrt(max(at.y + 0.004 * sin(14.0 * at.x), 0.0));
    var colour = mix(low, high, saturate((floor(height) + past(0.97, fract(height))) / 4.0));
    colour = mix(colour, ink(0xfff3b0u), it.night * sparkle(nearest_star(at, 110.0), 8.0));

    let orb = from_orb(it);
    let rays = length(orb) - 44.0 - 7.0 * sin(12.0 * atan2(orb.y, orb.x));
    colour = mix(colour, ink(0xffb52eu), filled(rays) * (1.0 - it.night));
    let bite = mix(-1e3, 27.0 - distance(orb, vec2(15.0, 9.0)), step(0.5, it.night));
    let disc = max(length(orb) - 32.0, bite);
    colour = mix(colour, inks(it, 0xffe75cu, 0xfff6c8u), filled(disc));

    let cloud = puffy_cloud(at);
    colour *= 1.0 - 0.16 * filled(puffy_cloud(at + vec2(0.004, 0.005)).distance);
    let belly = mix(inks(it, 0xcfe4fbu, 0x4a52a3u), ink(0xf7a9a0u), it.dusk);
    let white = mix(inks(it, 0xffffffu, 0x7c86d0u), ink(0xfff0d8u), it.dusk);
    return mix(colour, mix(belly, white, past(0.2, cloud.height + 0.04 * sin(150.0 * at.x))), filled(cloud.distance));
}

fn bucket_sea(it: Subject) -> vec3f {
    let out = offing(it) + 0.012 * sin(1.7 * it.point.x + 0.2 * POST_TURN * frame.time_s);
    var colour = mix(inks(it, 0x9df3dcu, 0x4f93c8u), inks(it, 0x4fdcdcu, 0x3673bau), past(0.17, out));
    colour = mix(colour, inks(it, 0x22b8e2u, 0x2858a8u), past(0.36, out));
    colour = mix(colour, inks(it, 0x1a93dau, 0x1f4090u), past(0.56, out));
    colour = mix(colour, inks(it, 0x1b73c9u, 0x1a2e78u), past(0.78, out));
    colour *= mix(vec3(1.0), vec3(1.5, 0.72, 0.8), it.dusk) * mix(vec3(0.68, 0.76, 0.92), vec3(1.0), past(0.5, it.sunlit));
    let place = place_on(it);
    let glints = mottle(place, 7.0, 2.0, 0.0).x + 0.8 * it.crest_m;
    colour = mix(colour, bucket_foam(it), 0.55 * past(0.68, glints) * past(0.36, out));
    colour = mix(colour, ink(0xffeea8u), orb_path(it));
    let foam = surf(it);
    colour = mix(colour, bucket_foam(it), 0.3 * past(0.33, foam));
    let edge = waterline(it, 3.0);
    return mix(colour, bucket_foam(it), max(past(0.5, foam), edge));
}

fn bucket_land(it: Subject) -> vec3f {
    let place = place_on(it);
    var colour = saturate(mix(vec3(dot(it.albedo, POST_LUMA)), it.albedo, 1.15) * 1.2);
    if it.kind == KIND_SAND {
        colour = mix(ink(0xffe297u), ink(0xfcc872u), past(0.25, 1.0 - it.normal.y));
        colour = mix(colour, ink(0xe8b46eu), wetness(it));
        colour *= 1.0 - 0.36 * stipple(place, 26.0, 2.0, 0.5) * vec3(0.6, 1.0, 1.4);
    } else if is_green(it) {
        colour = ink(0x7cd04cu);
    } else if it.kind <= KIND_STONE {
        colour = mix(ink(0xb9a6b4u), ink(0xfff0e6u), past(0.55, it.albedo.r));
    }
    let light = tone(it);
    let shade = mix(inks(it, 0xb490b8u, 0x444494u), inks(it, 0xf0d8ccu, 0x6c70c8u), max(past(0.33, light), 0.35 * past(0.17, light)));
    let sun = mix(inks(it, 0xffffffu, 0x8c9cecu), ink(0xffe0c8u), it.dusk);
    let lamp = 0.16 * past(0.15, lamplight(it)) + 0.34 * past(0.42, lamplight(it)) + 0.5 * past(0.7, lamplight(it));
    // Blue light on yellow sand would make grey, so the moon sees only how pale it is.
    let moonlit = mix(colour, vec3(dot(colour, POST_LUMA)), it.night * select(0.85, 0.2, it.kind == KIND_TOY));
    colour = mix(moonlit * mix(shade, sun, past(0.72, light)), colour * ink(0xfff0c8u), lamp);
    colour = mix(colour, ink(0xfff2a0u), f32(it.kind == KIND_FLAME));
    return mix(colour, inks(it, 0xa6dcf5u, 0x343e90u), 0.7 * remoteness(it));
}

fn paint(it: Subject) -> vec3f {
    var colour: vec3f;
    if it.kind == KIND_SKY {
        colour = bucket_sky(it);
    } else if it.kind == KIND_WATER {
        colour = bucket_sea(it);
    } else {
        colour = bucket_land(it);
    }
    let bold = outline(it, 3.0) * f32(it.kind <= KIND_TURF && it.distance_m < 60.0);
    colour = mix(colour, bucket_line(it), max(outline(it, 1.0), bold));
    return inked_with_air(it, colour, inks(it, 0xffd584u, 0x8c8cb0u), inks(it, 0xc88c62u, 0x4a4470u), bucket_foam(it));
}

fn finish(print: Print) -> vec3f {
    // A tilted lens: only a band across the middle is sharp.
    let blur = 2.6 * smoothstep(0.28, 0.52, abs(print.uv.y - 0.53));
    return printed(softened(print, print.uv, blur));
}
