// Draws each listed particle as one triangle round its ellipse, lit once.

@group(1) @binding(2) var<storage, read> grain_list: array<u32>;

struct GrainVertex {
    @builtin(position) clip: vec4<f32>,
    // The ellipse is the unit disc.
    @location(0) corner: vec2<f32>,
    // The height above the ground, as a share of that at which the sprite is whole.
    @location(1) clearance: f32,
    @location(2) @interpolate(flat, either) colour: vec4<f32>,
}

// A stream or a clod is shaded as the body that its grains make up: each takes the normal of that
// body's near side where it lies in the picture. So it looks round in whatever order they are drawn.
fn grain_body_normal(particle: GrainParticle, sprite: GrainSprite) -> vec3<f32> {
    let place = (vec3<f32>((vec3(particle.look) >> vec3(8u, 13u, 18u)) & vec3(31u)) - 15.5) / 15.5;
    var front = sprite.to_eye;
    var aside = place - front * dot(place, front);
    if grain_kind(particle) == GRAIN_STREAM {
        let across = normalize(sprite.across);
        aside = across * dot(place, across);
        front = normalize(front * vec3(1.0, 0.3, 1.0) + vec3(0.0, 0.25, 0.0));
    }
    if (particle.matter & GRAIN_BOUNCED) != 0u { return normalize(front + vec3(0.0, 2.0, 0.0)); }
    return normalize(aside + front * sqrt(saturate(1.0 - dot(aside, aside)) + 0.01));
}

fn grain_shade_sand(particle: GrainParticle, sprite: GrainSprite, light: GrainLight) -> vec3<f32> {
    let normal = grain_body_normal(particle, sprite);
    let moisture = grain_moisture(particle);
    let clump = f32((particle.look >> 23u) & 63u) / 63.0;
    let albedo = grain_sand_colour(moisture) * (0.62 + 0.4 * sprite.luck.y + 0.3 * clump);
    // Light gets some way into loose grains, so the terminator is soft.
    let lit = saturate((dot(normal, light.direction) + 0.45) / 1.45);
    let from_ground = grain_sand_colour(0.2) * (light.beam * saturate(light.direction.y) + light.sky);
    var colour = albedo * (light.beam * (0.08 + 0.92 * lit) + mix(0.6 * from_ground, light.sky, 0.55 + 0.45 * normal.y));
    if grain_kind(particle) == GRAIN_BLOB {
        let glint = saturate(dot(normal, normalize(light.direction + sprite.to_eye)));
        colour += light.beam * (0.35 * moisture * pow(glint, 40.0));
    }
    return colour;
}

// Fine dust and water scatter mostly forward, so they glow against the light.
fn grain_scatter(sprite: GrainSprite, light: GrainLight) -> vec3<f32> {
    let against = saturate(0.5 - 0.5 * dot(sprite.to_eye, light.direction));
    return light.beam * (0.65 + 1.2 * pow(against, 8.0)) + 1.1 * light.sky;
}

@vertex
fn grain_vertex(@builtin(vertex_index) index: u32) -> GrainVertex {
    let slot = grain_list[index / 3u];
    let particle = grain_particles[slot];
    let sprite = grain_sprite(slot, particle);
    let light = grain_light(sprite.centre);
    var colour = grain_scatter(sprite, light);
    if grain_kind(particle) <= GRAIN_BLOB {
        colour = grain_shade_sand(particle, sprite, light);
    } else if grain_kind(particle) == GRAIN_DUST {
        colour *= grain_sand_colour(0.0);
    } else {
        colour *= vec3(0.84, 0.9, 0.92) * (0.8 + 0.3 * sprite.luck.y);
    }

    let which = index % 3u;
    let corner = select(vec2(select(-1.7320508, 1.7320508, which == 1u), -1.0), vec2(0.0, 2.0), which == 2u);
    let position = sprite.centre + sprite.across * corner.x + sprite.along * corner.y;
    let clearance = (position.y - grain_ground_height_m(position.xz)) / (0.7 * length(sprite.across));
    return GrainVertex(grain_view.clip_from_world * vec4(position, 1.0), corner, clearance, vec4(colour, sprite.opacity));
}

@fragment
fn grain_fragment(vertex: GrainVertex) -> @location(0) vec4<f32> {
    let profile = saturate(1.0 - dot(vertex.corner, vertex.corner));
    let alpha = saturate(vertex.colour.a * profile * profile) * saturate(vertex.clearance);
    return vec4(vertex.colour.rgb * alpha, alpha);
}
