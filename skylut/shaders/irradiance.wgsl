// Fills in `SkyLight`: the key light at the ground, and the cloudy dome as spherical harmonics.

@group(0) @binding(10) var<storage, read_write> output: SkyLight;

const THREADS = 64u;
const TAPS = 8u;

// For each polynomial: its squared normalisation, times its band's share of the cosine lobe,
// times the hemisphere's solid angle.
const SCALES = array(0.5, 1.0, 1.0, 1.0, 1.875, 1.875, 1.875, 0.15625, 0.46875);

var<workgroup> partial: array<array<vec3f, 9>, THREADS>;
var<workgroup> total: array<vec3f, 9>;

fn gather(thread: u32) -> array<vec3f, 9> {
    var sum = array<vec3f, 9>();
    for (var i = 0u; i < TAPS; i++) {
        let point = even_point(thread * TAPS + i, THREADS * TAPS);
        let d = direction_at(point.x, 2.0 * PI * point.y);
        let filtered = dome_at(d);
        let radiance = filtered.rgb / filtered.a;
        sum[0] += radiance;
        sum[1] += radiance * d.x;
        sum[2] += radiance * d.y;
        sum[3] += radiance * d.z;
        sum[4] += radiance * (d.x * d.y);
        sum[5] += radiance * (d.y * d.z);
        sum[6] += radiance * (d.x * d.z);
        sum[7] += radiance * (3.0 * d.y * d.y - 1.0);
        sum[8] += radiance * (d.x * d.x - d.z * d.z);
    }
    return sum;
}

fn write_cloud_shadow() {
    let key = frame.key.direction;
    // A low light would sweep shadows over the ground at absurd speed, so they fade out first.
    let slant = key.xz / max(key.y, 0.1);
    let strength = frame.shadow_strength * smoothstep(0.05, 0.25, key.y);
    output.shadow_strength = select(0.0, strength, frame.cumulus_cover > 0.0);
    output.shadow_threshold = cumulus_threshold();
    output.shadow_slant = slant;
    output.shadow_uv = (slant * (frame.cumulus_base + 0.2) - frame.cumulus_offset) / CUMULUS_TILE;
    output.shadow_uv_per_m = 1e-3 / CUMULUS_TILE;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(local_invocation_index) thread: u32) {
    let colour = frame.key.irradiance * direct_light(air.ground_radius, frame.key.direction.y) / PI;
    partial[thread] = gather(thread);
    workgroupBarrier();
    if thread < 9u {
        var sum = vec3f(0.0);
        for (var i = 0u; i < THREADS; i++) {
            sum += partial[i][thread];
        }
        total[thread] = sum * SCALES[thread] / f32(THREADS * TAPS);
    }
    workgroupBarrier();
    let sunny = 1.0 - frame.shadow_strength * frame.cumulus_cover;
    let ground = air.ground_albedo * (2.0 * total[2] + colour * max(frame.key.direction.y, 0.0) * sunny);
    if thread < 9u {
        // The lower hemisphere is evenly bright, which only the constant and y terms see.
        let from_ground = 0.5 * (f32(thread == 0u) - f32(thread == 2u));
        output.ambient[thread] = vec4f(total[thread] + ground * from_ground, 0.0);
    }
    if thread == 0u {
        output.direction = frame.key.direction;
        output.colour = colour;
        output.exposure = frame.exposure;
        output.ground = storable(ground);
        output.extinction_per_m = medium_at(air.ground_radius).extinction * 1e-3;
        write_cloud_shadow();
    }
}
