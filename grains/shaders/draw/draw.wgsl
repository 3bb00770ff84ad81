// Draws each listed particle as one triangle round its ellipse, lit once.

@group(1) @binding(2) var<storage, read> grain_list: array<u32>;

struct GrainVertex {
    @builtin(position) clip: vec4<f32>,
    // The ellipse is the unit disc.
    @location(0) corner: vec2<f32>,
    // The height above the ground, as a share of that at which the sprite is whole.
    @location(1) clearance: f32,
    @location(2) @interpolate(flat, either) colour: vec4<f32>,
    // How the light changes across it, the sprite's sharpness, and how ragged its outline is.
    @location(3) @interpolate(flat, either) relief: vec4<f32>,
    // Two waves that make that outline.
    @location(4) waves: vec2<f32>,
}

// Smooth noise from -1 to 1, which repeats every 256.
fn grain_noise(at: vec2<f32>) -> f32 {
    let corner = vec2<u32>(vec2<i32>(floor(at)));
    let x = (corner.xxxx + vec4(0u, 1u, 0u, 1u)) & vec4(255u);
    let y = (corner.yyyy + vec4(0u, 0u, 1u, 1u)) & vec4(255u);
    let seeds = x | (y << vec4(8u));
    let values = vec4<f32>(vec4(grain_hash(seeds.x), grain_hash(seeds.y), grain_hash(seeds.z), grain_hash(seeds.w))) / 2147483648.0 - 1.0;
    let blend = smoothstep(vec2(0.0), vec2(1.0), fract(at));
    let rows = mix(values.xz, values.yw, blend.x);
    return mix(rows.x, rows.y, blend.y);
}

// A stream or a clod is shaded as the body that its grains make up: each takes the normal of that
// body's near side where it lies in the picture. So it looks round in whatever order they are drawn.
// The fourth number is the body's tone there, from -1 to 1.
fn grain_body(particle: GrainParticle, sprite: GrainSprite) -> vec4<f32> {
    let place = grain_place(particle);
    var tone = f32((particle.look >> 23u) & 63u) / 31.5 - 1.0;
    var front = sprite.to_eye;
    var aside = place - front * dot(place, front);
    if (particle.matter & GRAIN_BOUNCED) != 0u { return vec4(normalize(front + vec3(0.0, 1.0, 0.0)), tone); }
    // A clod comes apart as it flies.
    if grain_kind(particle) == GRAIN_CLOD { aside *= saturate(1.0 - 1.5 * grain_age_s(particle)); }
    if grain_kind(particle) == GRAIN_STREAM {
        // Strands and folds belong to the moment of leaving the mouth, so they fall with the sand.
        let across = normalize(sprite.across);
        let at = vec2(dot(place, across), grain_view.clock_s - grain_age_s(particle));
        let fold = grain_noise(at * vec2(3.0, 4.0));
        tone = 0.4 * tone + 0.6 * fold + 0.7 * grain_noise(at * vec2(8.0, 8.0) + 64.0);
        aside = across * clamp(at.x + 0.45 * fold, -1.0, 1.0);
        front = normalize(front * vec3(1.0, 0.3, 1.0) + vec3(0.0, 0.2, 0.0));
    }
    return vec4(normalize(aside + front * sqrt(saturate(1.0 - dot(aside, aside)) + 0.01)), tone);
}

// What the sunlit beach sends back up.
fn grain_ground_glow(light: GrainLight) -> vec3<f32> {
    return grain_sand_colour(0.2) * (light.beam * saturate(light.direction.y) + light.sky);
}

fn grain_shade_sand(particle: GrainParticle, sprite: GrainSprite, light: GrainLight) -> vec3<f32> {
    let body = grain_body(particle, sprite);
    let normal = body.xyz;
    let moisture = grain_moisture(particle);
    let is_blob = grain_kind(particle) == GRAIN_BLOB;
    let roughness = select(1.0, 0.3, is_blob);
    let albedo = grain_sand_colour(moisture) * (0.8 + roughness * (0.4 * sprite.luck.y - 0.2 + 0.2 * body.w));
    // Light gets some way into loose grains, so the terminator is soft.
    let wrap = 0.25 * roughness;
    var lit = vec3(saturate((dot(normal, light.direction) + wrap) / (1.0 + wrap)));
    // Against the light, it comes through where the body is thin, reddened by the grains on its way.
    let thin = 1.0 - 0.8 * saturate(dot(normal, sprite.to_eye));
    lit += albedo * (0.7 * roughness * thin * saturate(-dot(sprite.to_eye, light.direction)));
    var colour = albedo * (light.beam * lit + mix(0.45 * grain_ground_glow(light), light.sky, 0.55 + 0.45 * normal.y));
    if is_blob {
        let glint = saturate(dot(normal, normalize(light.direction + sprite.to_eye)));
        colour += light.beam * (0.6 * moisture * pow(glint, 90.0));
    }
    return colour;
}

// Fine dust and water scatter mostly forward, so they glow against the light.
fn grain_scatter(sprite: GrainSprite, light: GrainLight) -> vec3<f32> {
    let against = saturate(0.5 - 0.5 * dot(sprite.to_eye, light.direction));
    return light.beam * (0.65 + 1.2 * pow(against, 8.0)) + 1.1 * light.sky;
}

fn grain_colour(particle: GrainParticle, sprite: GrainSprite, light: GrainLight) -> vec3<f32> {
    if grain_kind(particle) <= GRAIN_BLOB { return grain_shade_sand(particle, sprite, light); }
    let water = vec3(0.84, 0.9, 0.92) * (0.8 + 0.3 * sprite.luck.y);
    return grain_scatter(sprite, light) * select(water, grain_sand_colour(0.0), grain_kind(particle) == GRAIN_DUST);
}

// Where a ray from a point, away from the light, meets the ground.
fn grain_shadow_point(start: vec3<f32>, toward_light: vec3<f32>) -> vec3<f32> {
    let per_metre_down = toward_light / max(toward_light.y, 0.15);
    var point = start;
    var share = 1.0;
    var last = 0.0;
    for (var step = 0; step < 6; step++) {
        let height = point.y - grain_ground_height_m(point.xz);
        // On a steep face the plain step overshoots.
        if height * last < 0.0 { share *= 0.4; }
        point -= per_metre_down * (share * height);
        last = height;
    }
    return vec3(point.x, grain_ground_height_m(point.xz), point.z);
}

// A shadow is a disc on the ground, blended toward the colour of sand in shade. It is drawn as the
// ellipse that the eye sees, a little nearer than the ground.
fn grain_shadow_vertex(sprite: GrainSprite, corner: vec2<f32>) -> GrainVertex {
    let point = grain_shadow_point(sprite.centre, grain_light(sprite.centre).direction);
    let radius = length(sprite.across);
    let rises = vec2(grain_ground_height_m(point.xz + vec2(radius, 0.0)), grain_ground_height_m(point.xz + vec2(0.0, radius))) - point.y;
    let normal = normalize(vec3(-rises.x, radius, -rises.y));
    let light = grain_light(point + 0.02 * normal);
    let facing = dot(normal, light.direction);

    let to_eye = normalize(grain_view.eye - point);
    let across = normalize(cross(to_eye, normal) + 1e-5);
    let seen = saturate(dot(normal, to_eye));
    let flattening = max(seen, 0.35);
    let spread = radius * inverseSqrt(max(facing, 0.15));
    let position = point + spread * (across * corner.x + cross(across, to_eye) * (flattening * corner.y) + 3.0 * to_eye);

    let beam = dot(light.beam, vec3(1.0)) * saturate(facing);
    // On a wall or a spire the disc would overhang the edge.
    let level = smoothstep(0.45, 0.75, normal.y);
    let strength = grain_view.shadow * level * saturate(2.0 * beam / (beam + dot(light.sky, vec3(1.0)) + 1e-9)) * seen / flattening;
    let shade = grain_sand_colour(0.3) * (light.sky + 0.1 * grain_ground_glow(light));
    return GrainVertex(grain_view.clip_from_world * vec4(position, 1.0), corner, 1.0, vec4(shade, strength * sprite.opacity), vec4(0.0, 0.0, 1.0, 0.0), vec2(0.0));
}

@vertex
fn grain_vertex(@builtin(vertex_index) index: u32) -> GrainVertex {
    let entry = grain_list[index / 3u];
    let particle = grain_particles[entry & ~GRAIN_SHADOW];
    let sprite = grain_sprite(entry, particle);
    let which = index % 3u;
    let corner = select(vec2(select(-1.7320508, 1.7320508, which == 1u), -1.0), vec2(0.0, 2.0), which == 2u);
    if entry >= GRAIN_SHADOW { return grain_shadow_vertex(sprite, corner); }

    let position = sprite.centre + sprite.across * corner.x + sprite.along * corner.y;
    let clearance = (position.y - grain_ground_height_m(position.xz)) / (0.7 * length(sprite.across));
    let light = grain_light(sprite.centre);
    let colour = vec4(grain_colour(particle, sprite, light), sprite.opacity);

    // A crumb that covers several pixels needs a lit side and an outline of its own, or it is a disc of paper.
    let chunky = select(0.0, saturate(sprite.sharpness - 1.0), grain_kind(particle) == GRAIN_CLOD);
    let brightest = normalize(light.direction + vec3(0.0, 0.5, 0.0));
    let lean = vec2(dot(brightest, normalize(sprite.across)), dot(brightest, normalize(sprite.along)));
    let relief = vec4(0.75 * chunky * lean, sprite.sharpness, 0.3 * chunky);
    let waves = corner * mat2x2(3.4, 1.3, -1.9, 4.6) + 40.0 * sprite.luck;
    return GrainVertex(grain_view.clip_from_world * vec4(position, 1.0), corner, clearance, colour, relief, waves);
}

@fragment
fn grain_fragment(vertex: GrainVertex) -> @location(0) vec4<f32> {
    let ragged = 1.0 + vertex.relief.w * (2.0 + sin(vertex.waves.x) + sin(vertex.waves.y));
    let profile = saturate(vertex.relief.z * (1.0 - ragged * dot(vertex.corner, vertex.corner)));
    let alpha = saturate(vertex.colour.a * profile * profile) * saturate(vertex.clearance);
    return vec4(vertex.colour.rgb * (1.0 + dot(vertex.corner, vertex.relief.xy)) * alpha, alpha);
}
