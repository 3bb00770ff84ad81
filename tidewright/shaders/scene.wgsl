// The bind group that every pass draws with, and the light that it gives: skylut's bindings, the
// frame, the terrain's and the toys'. `render/scene.rs` links it and fills it.

const SKY_GROUP = 0;
const SAND_GROUP = 0;
const SAND_BINDING = 6;

@group(0) @binding(5) var<uniform> frame: Frame;

// The headlands are a few hundred metres off, and are hazed as if they were miles.
const HAZE_STRETCH = 20.0;

// Open shade is filled, as by a photographer's reflector: a little by day, and more once the castle
// stands against the light. A low sun or moon barely grazes level sand, so it gains too.
const FILL_BY_DAY = vec3(1.1, 1.35, 1.8);
const FILL_WHEN_LATE = vec3(1.6, 1.6, 1.8);
const BEAM_WHEN_LATE = vec3(1.6, 1.42, 1.2);
// A high sun is held back, or dry sand would burn out.
const BEAM_AT_NOON = 0.87;

// Rises from 0 to 1 as the sun sinks from 12 to 2 degrees, and stays there all night.
fn light_lateness() -> f32 {
    return saturate((log2(sky_exposure()) + 13.6) / 1.9);
}

// White paper facing the sun or the moon, with nothing but clouds in the way.
fn light_beam(point: vec3f) -> vec3f {
    let by_day = mix(1.0, BEAM_AT_NOON, smoothstep(0.5, 0.95, frame.light_direction.y));
    let late = mix(BEAM_WHEN_LATE, BEAM_WHEN_LATE.ggg, frame.night);
    return sky_light_colour() * mix(vec3(by_day), late, light_lateness()) * sky_cloud_shadow(point);
}

// White paper under the open sky.
fn light_from_sky(normal: vec3f) -> vec3f {
    return sky_ambient(normal) * mix(FILL_BY_DAY, FILL_WHEN_LATE, light_lateness());
}

// What the air adds between a point and the eye, and in alpha the share that it lets through.
fn light_haze(point: vec3f) -> vec4f {
    let toward = point - frame.eye;
    let air_m = HAZE_STRETCH * max(length(toward) - 25.0, 0.0);
    let glow = sky_haze(vec3(0.0), normalize(toward), air_m);
    return vec4(glow, sky_haze(vec3(1.0), normalize(toward), air_m).g - glow.g);
}
