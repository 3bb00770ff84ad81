// Completes `SkyLight`: the key light at the ground, and the cloudy dome as spherical harmonics.

@group(0) @binding(15) var<storage, read_write> output: SkyLight;

const THREADS = 64u;
const TAPS = 4u * THREADS;

// For each polynomial: its squared normalisation, times its band's share of the cosine lobe,
// times the hemisphere's solid angle.
const SCALES = array(0.5, 1.0, 1.0, 1.0, 1.875, 1.875, 1.875, 0.15625, 0.46875);

var<workgroup> partial: array<array<vec3f, 9>, THREADS>;
var<workgroup> total: array<vec3f, 9>;

struct Tap {
    direction: vec3f,
    radiance: vec3f,
}

fn sky_tap(index: u32) -> Tap {
    let point = even_point(index, TAPS);
    let direction = direction_at(point.x, 2.0 * PI * point.y);
    let filtered = textureSampleLevel(coarse_dome, clamped, sky_dome_from_direction(direction), 0.0);
    return Tap(direction, filtered.rgb / filtered.a);
}

fn project(thread: u32, taps: array<Tap, 4>) {
    let radiance = mat4x3f(taps[0].radiance, taps[1].radiance, taps[2].radiance, taps[3].radiance);
    let axes = transpose(mat4x3f(taps[0].direction, taps[1].direction, taps[2].direction, taps[3].direction));
    let x = axes[0];
    let y = axes[1];
    let z = axes[2];
    partial[thread] = array(
        radiance * vec4f(1.0),
        radiance * x,
        radiance * y,
        radiance * z,
        radiance * (x * y),
        radiance * (y * z),
        radiance * (x * z),
        radiance * (3.0 * y * y - 1.0),
        radiance * (x * x - z * z),
    );
}

// The work of one whole workgroup.
fn write_light(thread: u32) {
    let colour = frame.key.irradiance * direct_light(air.ground_radius, frame.key.direction.y) / PI;
    project(thread, array(sky_tap(thread), sky_tap(thread + 64u), sky_tap(thread + 128u), sky_tap(thread + 192u)));
    workgroupBarrier();
    if thread < 9u {
        var sum = vec3f(0.0);
        for (var i = 0u; i < THREADS; i += 4u) {
            sum += (partial[i][thread] + partial[i + 1u][thread]) + (partial[i + 2u][thread] + partial[i + 3u][thread]);
        }
        total[thread] = sum * SCALES[thread] / f32(TAPS);
    }
    workgroupBarrier();
    let sunny = 1.0 - frame.shadow_strength * frame.cumulus_cover;
    let ground = frame.near_albedo * (2.0 * total[2] + colour * max(frame.key.direction.y, 0.0) * sunny);
    if thread < 9u {
        // The lower hemisphere is evenly bright, which only the constant and y terms see.
        let from_ground = 0.5 * (f32(thread == 0u) - f32(thread == 2u));
        output.ambient[thread] = vec4f(total[thread] + ground * from_ground, 0.0);
    }
    if thread == 0u {
        output.colour = colour;
        output.ground = storable(ground);
    }
}
