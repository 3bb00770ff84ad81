// What sand and stone look like.

const SAND_DRY = vec3(0.73, 0.56, 0.35);
const SAND_DAMP = vec3(0.585, 0.415, 0.228);
const SAND_SOAKED = vec3(0.37, 0.245, 0.125);
// The height of a course in `detail.rs`'s masonry, which has 20.
const SAND_COURSE_M = 0.128;

struct SandMaterial {
    albedo: vec3f,
    normal: vec3f,
    // From 0, matte, through a sheen to 1, a mirror of standing water.
    gloss: f32,
    // How brightly a flake of mica flashes here, in units of the sun's light.
    glint: f32,
}

fn sand_matte(albedo: vec3f, normal: vec3f) -> SandMaterial {
    return SandMaterial(albedo, normal, 0.0, 0.0);
}

fn sand_blend(under: SandMaterial, over: SandMaterial, share: f32) -> SandMaterial {
    let normal = normalize(mix(under.normal, over.normal, share));
    return SandMaterial(mix(under.albedo, over.albedo, share), normal, mix(under.gloss, over.gloss, share), mix(under.glint, over.glint, share));
}

// The albedo of sand with a moisture from 0 to 1.
fn sand_colour(moisture: f32) -> vec3f {
    return mix(mix(SAND_DRY, SAND_DAMP, smoothstep(0.06, 0.62, moisture)), SAND_SOAKED, smoothstep(0.68, 1.0, moisture));
}

// Each flake has a place on the ground and a tilt of its own, and flashes while it mirrors the
// sun. With distance it fades and larger ones take over; none ever slides.
fn sand_mica(plane: mat2x3f, at: SandFootprint) -> f32 {
    let octave = log2(at.pixel_m) + 3.6;
    let cell_m = exp2(floor(octave));
    let place = at.point * plane / cell_m;
    let chance = sand_hash(vec3(vec2i(floor(place)), i32(floor(octave))));
    let off_m = (fract(place) - 0.25 - 0.5 * fract(chance.xy * 61.0)) * cell_m;
    let flake = normalize(at.normal + 1.8 * (chance - 0.5));
    let flash = smoothstep(0.992, 0.999, dot(flake, normalize(at.to_eye + sand_view.to_sun)));
    let life = 4.0 * fract(octave) * (1.0 - fract(octave));
    return 3.0 * flash * life * saturate(1.2 - length(off_m) / at.pixel_m) / (1.0 + 40.0 * at.pixel_m);
}

// `drift` is `sand_drift` at the spot.
fn sand_material(spot: SandSpot, at: SandFootprint, drift: vec4f) -> SandMaterial {
    let normal = spot.normal;
    let level = smoothstep(0.9, 0.985, normal.y);
    // Water drains out of a wall's face.
    let held = min(spot.moisture, mix(0.55 + 0.27 * spot.moisture, 1.0, smoothstep(0.3, 0.9, normal.y)));
    let soaked = smoothstep(0.72, 0.98, held);
    let packed = smoothstep(0.35, 0.8, spot.packing);
    let course = floor(spot.point.y / SAND_COURSE_M);
    let plane = sand_plane(normal, 0.4 * fract(course * 0.618) - 0.2);
    let grain = sand_grain(plane, at);

    // Wind and ebb ripple untouched sand, a spade leaves crumbs, and a trowel scribes packed walls.
    // Only the strongest is read, so each fades out before the next begins.
    let rippled = (1.0 - spot.worked) * smoothstep(0.8, 0.95, normal.y);
    let scribed = packed * (1.0 - smoothstep(0.3, 0.5, normal.y));
    let layer = select(select(SAND_CRUMBS, SAND_MASONRY, scribed > 0.5), SAND_RIPPLES, rippled > 0.5);
    let repeat_m = select(select(2.2, 20.0 * SAND_COURSE_M, scribed > 0.5), 7.9, rippled > 0.5);
    let relief = sand_detail(layer, plane, at, repeat_m);
    let ripples = saturate(2.0 * rippled - 1.0) * mix(0.06, 0.85, smoothstep(-0.15, 0.45, drift.y + 0.5 * drift.z)) * (1.0 - 0.55 * soaked);
    let masonry = saturate(2.0 * scribed - 1.0) * (1.0 - soaked) * mix(0.25, 0.85, smoothstep(-0.3, 0.3, drift.w));
    let crumbs = saturate(1.0 - 2.0 * max(rippled, scribed)) * mix(mix(0.25, 0.7, saturate(2.5 * spot.moisture)), 0.3, packed) * (1.0 - 0.85 * soaked);
    let strength = ripples + masonry + crumbs;
    let hummocks = vec3(drift.w, 0.0, drift.z - 0.5 * drift.w) * 0.1 * rippled * (1.0 - soaked);
    let tilt = grain.tilt * mix(0.34, 0.26, packed) * (1.0 - 0.8 * soaked) + relief.tilt * strength + hummocks;

    // A cast dries at its edges first, and in the layers that it was filled in.
    let strata = relief.extra * saturate(2.0 * scribed - 1.0);
    let dried = 0.2 * max(spot.edge, 0.0) + (0.12 * drift.z + 0.06 * drift.w + 0.15 * strata - 0.05) * spot.worked;
    let moisture = held + 0.12 * grain.tone - dried * (1.0 - soaked);
    let tone = 0.6 * grain.tone * (1.0 - 0.5 * soaked) + 0.38 * relief.tone * strength + 0.1 * drift.x + 0.06 * drift.z + 0.1 * strata - 0.04 * packed;
    var albedo = sand_colour(moisture) * (1.0 + tone * vec3(0.92, 1.0, 1.12));

    // Each swash leaves its heavy, dark minerals along a contour, with a sharp upper edge.
    let contour = fract(spot.point.y * 5.3 + 0.9 * drift.y + 0.3 * drift.z + 0.06 * drift.w);
    let ribbon = contour * contour * contour * smoothstep(0.0, 0.06, 1.0 - contour) * level * (1.0 - spot.worked) * smoothstep(-0.2, 0.4, drift.z - drift.x) * saturate(2.0 - 25.0 * at.short_m);
    albedo *= 1.0 - ribbon * saturate(0.3 - 0.9 * grain.tone - 0.25 * relief.tone) * vec3(1.0, 0.95, 0.8);
    // Shell grit is pale, and mineral grit dark.
    let grit = grain.extra * (0.75 + ribbon);
    albedo = mix(albedo, select(vec3(0.1, 0.08, 0.065), vec3(0.9, 0.86, 0.78), grit > 0.0), saturate(abs(grit)));
    return SandMaterial(albedo, sand_bumped(normal, tilt), soaked * mix(0.2, 0.5, level), sand_mica(plane, at) * (1.0 - soaked));
}

// Bedded, fractured rock, whose pattern repeats after `repeat_m`.
fn sand_stone(at: SandFootprint, repeat_m: f32) -> SandMaterial {
    // The beds dip.
    var dipping = at;
    dipping.point.y += 0.22 * at.point.x + 0.13 * at.point.z;
    let blocks = sand_detail(SAND_STONE, sand_plane(at.normal, 0.0), dipping, repeat_m);
    let chips = sand_detail(SAND_STONE, sand_plane(at.normal, 0.3), dipping, 0.27 * repeat_m);
    let weathered = smoothstep(-0.6, 0.6, blocks.extra + 0.4 * chips.extra + 0.3 * at.normal.y - 0.1);
    let colour = mix(vec3(0.15, 0.14, 0.135), vec3(0.37, 0.29, 0.21), weathered);
    let albedo = colour * (1.0 + 0.85 * blocks.tone) * (1.0 + 0.6 * chips.tone);
    return sand_matte(albedo, sand_bumped(at.normal, 1.3 * blocks.tilt + 0.7 * chips.tilt));
}

// Stone that lay under the sand, and is stained by it.
fn sand_hardpack(stone: SandMaterial, spot: SandSpot) -> SandMaterial {
    return sand_matte(mix(stone.albedo, SAND_DAMP, 0.45) * (1.0 - 0.25 * spot.moisture), stone.normal);
}
