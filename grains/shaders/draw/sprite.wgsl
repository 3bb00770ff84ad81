// How large and how opaque a particle is in the picture.
//
// A sprite is a soft ellipse, never narrower than three pixels and stretched by motion. Its opacity
// falls as its area grows, so it covers the same share of the picture wherever it lies among the
// pixels, and a grain smaller than one does not shimmer.

struct GrainView {
    clip_from_world: mat4x4<f32>,
    eye: vec3<f32>,
    // The width of a pixel one metre from the eye.
    pixel_m: f32,
    origin_m: vec2<f32>,
    cell_m: f32,
    lag_s: f32,
    shutter_s: f32,
    faintest: f32,
    // Slots from here on are weightless.
    first_mote: u32,
    // Counts the pool's ticks, and wraps.
    clock_s: f32,
    // Each ring's first slot, capacity, and window's start and length.
    motes: vec4<u32>,
    grains: vec4<u32>,
    shadow: f32,
}

@group(1) @binding(0) var<uniform> grain_view: GrainView;
@group(1) @binding(1) var<storage, read> grain_particles: array<GrainParticle>;

const GRAIN_LEAST_RADIUS_PX = 1.5;
// Set beside a slot's number to mean that particle's shadow.
const GRAIN_SHADOW = 1u << 31u;

struct GrainSprite {
    centre: vec3<f32>,
    to_eye: vec3<f32>,
    // Half of each axis of the ellipse.
    along: vec3<f32>,
    across: vec3<f32>,
    // At the centre. 0 if it is not drawn.
    opacity: f32,
    // From 1 up: the profile is `saturate(sharpness * (1 - d²))²`.
    sharpness: f32,
    // Two numbers from 0 to 1 that stay with the particle.
    luck: vec2<f32>,
}

fn grain_is_cloud(particle: GrainParticle) -> bool {
    return grain_kind(particle) >= GRAIN_DUST;
}

// Where it is in its stream or clump, within the unit ball.
fn grain_place(particle: GrainParticle) -> vec3<f32> {
    return (vec3<f32>((vec3(particle.look) >> vec3(8u, 13u, 18u)) & vec3(31u)) - 15.5) / 15.5;
}

// A blob's grains fly as far apart as they will land. Drawn at half that girth, it seems to splat.
fn grain_pinch(particle: GrainParticle) -> vec3<f32> {
    let place = grain_place(particle);
    let girth_m = 1.3 * 6.0 * grain_radius_m(particle) * (2.0 - place.y) / 3.0;
    return place * vec3(-0.5, 0.0, -0.5) * select(0.0, girth_m, grain_kind(particle) == GRAIN_BLOB);
}

// A particle's radius, and how solid it is.
fn grain_bulk(slot: u32, particle: GrainParticle, luck: f32) -> vec2<f32> {
    var radius = grain_radius_m(particle) * (0.6 + 0.8 * luck * luck);
    var density = saturate((grain_age_s(particle) - grain_view.lag_s) * 30.0);
    if (particle.matter & GRAIN_BOUNCED) != 0u { radius *= 0.6; }
    // Spoil is mostly crumbs, with a few lumps.
    if grain_kind(particle) == GRAIN_CLOD { radius *= 0.55 + 1.2 * pow(luck, 40.0); }
    if grain_kind(particle) == GRAIN_DROP { density *= 0.55; }
    if slot >= grain_view.first_mote {
        let spent = f32(grain_age(particle)) / f32(particle.load);
        density *= saturate(5.0 - 5.0 * spent);
        if grain_is_cloud(particle) {
            radius *= 0.65 + 1.55 * sqrt(spent);
            density *= select(0.05, 0.09, grain_kind(particle) == GRAIN_MIST) * saturate(spent * 12.0) * (1.0 - spent) * (1.0 - spent);
        }
    }
    return vec2(radius, density);
}

// A shadow's sprite is round, and still where its particle is.
fn grain_sprite(entry: u32, particle: GrainParticle) -> GrainSprite {
    let slot = entry & ~GRAIN_SHADOW;
    let is_shadow = entry != slot;
    var sprite = GrainSprite();
    let velocity = grain_velocity_m_s(particle);
    sprite.centre = grain_position_m(particle, grain_view.origin_m, grain_view.cell_m) - velocity * grain_view.lag_s + grain_pinch(particle);
    sprite.luck = unpack2x16unorm(grain_hash(entry));
    let clip = grain_view.clip_from_world * vec4(sprite.centre, 1.0);
    let bulk = grain_bulk(slot, particle, sprite.luck.x);
    let radius = bulk.x;

    sprite.to_eye = normalize(grain_view.eye - sprite.centre);
    // The nudge gives a direction to what is still, or flies straight at the eye.
    let sideways = cross(sprite.to_eye, velocity + vec3(1e-4, 2e-4, 3e-4));
    let speed = max(length(sideways), 1e-9);
    var blur = GRAIN_LEAST_RADIUS_PX * grain_view.pixel_m * clip.w;
    if is_shadow { blur = 2.0 * blur + min(8.0 * radius, 0.04); }
    let width = sqrt(1.2 * radius * radius + blur * blur);
    // The eye follows a clod, so it blurs less. A puff is drawn out into a wisp, to hide that it is a ball.
    let exposure_s = select(0.7, 0.35, grain_kind(particle) == GRAIN_CLOD) * grain_view.shutter_s;
    let smear_s = select(exposure_s, 0.9 * radius, grain_is_cloud(particle));
    let span = length(vec2(width, select(speed * smear_s, 0.0, is_shadow)));
    sprite.across = sideways * (width / speed);
    sprite.along = cross(sideways, sprite.to_eye) * (span / speed);

    sprite.sharpness = select(clamp(1.5 * radius / blur, 1.0, 6.0), 1.0, is_shadow || grain_is_cloud(particle));
    let share_of_ellipse = 1.0 - 2.0 / (3.0 * sprite.sharpness);
    let cover = radius * radius / (width * span * share_of_ellipse);
    // Of sprites too faint to tell apart, a fixed few stand for the rest.
    let kept = clamp(cover / max(grain_view.faintest, 1e-6), 1.0 / 64.0, 1.25);
    let rank = f32(grain_hash(grain_hash(entry)) >> 16u) / 65536.0;
    let presence = saturate((kept - rank) / (0.2 * kept));
    // What is about to fill the picture fades instead, which also bounds the overdraw.
    let distant = saturate(0.25 * clip.w / radius - 1.0);
    let margin = clip.w + select(4.0 * span, 8.0, is_shadow);
    if all(abs(clip.xy) < vec2(margin)) {
        sprite.opacity = bulk.y * distant * presence * cover / min(0.9 * kept, 1.0);
    }
    return sprite;
}
