// The sea's surface at a point: the twin of src/wave.rs. The including shader declares
//     var<uniform> sea_waves: SeaWaves;
//     var sea_chart: texture_2d_array<f32>;

const SEA_TAU = 6.28318530718;
const SEA_GRAVITY = 9.81;
const SEA_SWELL_TRAINS = 6u;
const SEA_CHOP_TRAINS = 6u;

struct SeaTrain {
    wavevector: vec2f,
    phase: f32,
    amplitude_m: f32,
    wavenumber: f32,
    frequency: f32,
    // The layers of `sea_chart` that hold its charts for the levels below and above.
    charts: vec2u,
}

struct SeaWaves {
    swell: array<SeaTrain, SEA_SWELL_TRAINS>,
    chop: array<SeaTrain, SEA_CHOP_TRAINS>,
    origin: vec2f,
    nodes: vec2u,
    cell_m: f32,
    rung_blend: f32,
    // Still level plus surge.
    level_m: f32,
    // The swell's height in deep water.
    swell_height_m: f32,
}

struct SeaSurface {
    height_m: f32,
    // Rise of the surface per metre of x and of z.
    slope: vec2f,
    velocity: vec3f,
    // 0 under an unbroken wave, 1 under a broken one.
    breaking: f32,
    // Still water over the bed; negative on land.
    depth_m: f32,
    // The swell's phase as a unit complex number: 1 on the steepest part of the front, then turning clockwise.
    front: vec2f,
    // The swell's mean wavenumber here, rad/m.
    wavenumber: f32,
    // Height over the greatest that the depth can bear, for this wave and for the usual one.
    strain: vec2f,
    // How much the water has bunched up: 0 on average, and over 0.3 on a sharp crest.
    crowding: f32,
    // How far the water has moved from its place of rest.
    excursion: vec2f,
}

struct SeaStencil {
    corner: vec2u,
    weights: vec4f,
}

struct SeaProfile {
    scale: f32,
    pitch: vec2f,
    peak: f32,
    setup_m: f32,
    breaking: f32,
    strain: vec2f,
}

fn sea_normal(slope: vec2f) -> vec3f {
    return normalize(vec3f(-slope.x, 1.0, -slope.y));
}

fn sea_times(a: vec2f, b: vec2f) -> vec2f {
    return vec2f(a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x);
}

// Cosine and sine. WGSL promises their accuracy only within half a turn of zero.
fn sea_turn(angle: f32) -> vec2f {
    let turns = angle / SEA_TAU;
    let wrapped = (turns - round(turns)) * SEA_TAU;
    return vec2f(cos(wrapped), sin(wrapped));
}

fn sea_stencil(point: vec2f) -> SeaStencil {
    let last = vec2f(sea_waves.nodes - 1u);
    let at = clamp((point - sea_waves.origin) / sea_waves.cell_m, vec2f(0.0), last);
    let corner = vec2u(min(at, last - 1.0));
    let f = at - vec2f(corner);
    let weights = vec4f(1.0 - f.x, f.x, 1.0 - f.x, f.x) * vec4f(1.0 - f.y, 1.0 - f.y, f.y, f.y);
    return SeaStencil(corner, weights);
}

fn sea_charted(layer: u32, stencil: SeaStencil) -> vec4f {
    return mat4x4f(
        textureLoad(sea_chart, stencil.corner, layer, 0),
        textureLoad(sea_chart, stencil.corner + vec2u(1u, 0u), layer, 0),
        textureLoad(sea_chart, stencil.corner + vec2u(0u, 1u), layer, 0),
        textureLoad(sea_chart, stencil.corner + 1u, layer, 0),
    ) * stencil.weights;
}

// A mesh shows a wave only if it has several vertices to a wavelength.
fn sea_resolved(wavenumber: f32, spacing_m: f32) -> f32 {
    return 1.0 - smoothstep(0.9, 2.0, wavenumber * spacing_m);
}

fn sea_profile(amplitude: f32, usual: f32, wavenumber_squared: f32, depth_m: f32, sill_depth_m: f32, spacing_m: f32) -> SeaProfile {
    let shore = vec2f(amplitude, usual) * min((0.7 * sea_waves.swell_height_m + 1e-6) / usual, 1.0);
    let wet = max(vec2f(depth_m, sill_depth_m), vec2f(0.0));
    let lack = max(shore.x - wet, vec2f(0.0));
    // Here, and over the sill.
    let depths = wet + lack * lack / (2.0 * shore.x);

    let ursell = amplitude * 2.0 * SEA_TAU * SEA_TAU;
    var peak = 0.9 * ursell / (ursell + wavenumber_squared * depths.x * depths.x * depths.x * 135.0);
    let free = 2.0 * amplitude / sqrt(1.0 - peak * peak * smoothstep(0.12, 0.45, peak));

    let limits = (0.7 + 0.45 * peak * peak) * depths / sqrt(1.0 + wavenumber_squared * depths * depths);
    let excess = free / limits.y;
    let broken = smoothstep(1.0, 1.6, excess);
    let inland = -sill_depth_m / (shore.x + shore.y);
    let afloat = 1.0 - smoothstep(0.55, 1.3, inland);
    let height = min(free, limits.y * (1.0 - 0.3 * broken)) * afloat;

    let exposed = smoothstep(0.6, 0.95, limits.y / limits.x) * afloat;
    peak = mix(peak, 0.62 * exposed, broken);
    // A crest narrower than the mesh would flicker as it crossed the vertices.
    peak = min(peak, max(1.0 - 1.2 * sqrt(wavenumber_squared) * spacing_m, 0.0));
    return SeaProfile(
        height * (1.0 - peak * peak) / (2.0 * amplitude) * sea_resolved(sqrt(wavenumber_squared), spacing_m),
        sea_turn(-1.15 * smoothstep(0.45, 1.3, excess) * exposed),
        peak,
        0.3 * (shore.x + shore.y) * smoothstep(-1.4, 0.4, inland) * afloat,
        smoothstep(0.85, 1.15, excess) * exposed,
        vec2f(excess, 2.0 * usual / (0.55 * depths.y)) * exposed,
    );
}

// The surface over `point`, which is (x, z). Waves too short for a mesh with vertices `spacing_m`
// apart are left out; pass 0 for the surface that `Sea::surface` gives.
fn sea_surface(point: vec2f, spacing_m: f32) -> SeaSurface {
    let stencil = sea_stencil(point);
    let depths = sea_waves.level_m - sea_charted(0u, stencil).xy;

    // Each train's wavevector, phase and amplitude here.
    var swell: array<vec4f, SEA_SWELL_TRAINS>;
    var shift = vec2f(0.0);
    var shift_by_x = vec2f(0.0);
    var shift_by_z = vec2f(0.0);
    for (var i = 0u; i < SEA_SWELL_TRAINS; i++) {
        let train = sea_waves.swell[i];
        let chart = mix(sea_charted(train.charts.x, stencil), sea_charted(train.charts.y, stencil), sea_waves.rung_blend);
        let k = chart.zw;
        let amplitude = chart.y * train.amplitude_m * sea_resolved(train.wavenumber, spacing_m);
        swell[i] = vec4f(k, dot(point, train.wavevector) + chart.x + train.phase, amplitude);
        let turn = sea_turn(swell[i].z);
        let reach = k * min(amplitude * train.wavenumber, 0.3) / (dot(k, k) + 1e-12);
        shift += reach * turn.y;
        shift_by_x += reach * turn.x * k.x;
        shift_by_z += reach * turn.x * k.y;
    }
    var chop: array<vec2f, SEA_CHOP_TRAINS>;
    for (var i = 0u; i < SEA_CHOP_TRAINS; i++) {
        let train = sea_waves.chop[i];
        let k = train.wavevector;
        let kept = smoothstep(0.0, 1.2, depths.y * train.wavenumber) * sea_resolved(train.wavenumber, spacing_m);
        chop[i] = vec2f(dot(point, k) + train.phase, kept * train.amplitude_m);
        let turn = sea_turn(chop[i].x);
        let reach = k * chop[i].y / train.wavenumber;
        shift += reach * turn.y;
        shift_by_x += reach * turn.x * k.x;
        shift_by_z += reach * turn.x * k.y;
    }

    var signal = vec2f(0.0);
    var by_x = vec2f(0.0);
    var by_z = vec2f(0.0);
    var by_time = vec2f(0.0);
    var energy = 1e-12;
    var mean_wavevector = vec2f(0.0);
    for (var i = 0u; i < SEA_SWELL_TRAINS; i++) {
        let train = swell[i];
        let term = sea_turn(train.z + dot(train.xy, shift)) * train.w;
        signal += term;
        by_x += term * train.x;
        by_z += term * train.y;
        by_time += term * sea_waves.swell[i].frequency;
        energy += train.w * train.w;
        mean_wavevector += train.xy * train.w * train.w;
    }
    mean_wavevector /= energy;
    let envelope = sqrt(dot(signal, signal) + 1e-12);
    let profile = sea_profile(envelope, sqrt(energy), dot(mean_wavevector, mean_wavevector), depths.x, depths.y, spacing_m);
    let front = sea_times(profile.pitch, signal / envelope);
    var series = vec2f(1.0 - profile.peak * front.x, profile.peak * front.y);
    series /= dot(series, series);
    let steepening = sea_times(series, series) * profile.scale;

    var height = sea_times(signal, series).x * profile.scale;
    var slope = -vec2f(sea_times(by_x, steepening).y, sea_times(by_z, steepening).y);
    var rise = sea_times(by_time, steepening).y;
    let frequency = sea_waves.swell[0].frequency;
    let current_per_metre = mean_wavevector * SEA_GRAVITY / frequency;
    var current = current_per_metre * height;
    for (var i = 0u; i < SEA_CHOP_TRAINS; i++) {
        let train = sea_waves.chop[i];
        let term = sea_turn(chop[i].x + dot(train.wavevector, shift)) * chop[i].y;
        height += term.x;
        slope -= train.wavevector * term.y;
        rise += term.y * train.frequency;
        current += train.wavevector * term.x * SEA_GRAVITY / train.frequency;
    }
    return SeaSurface(
        height + profile.setup_m + sea_waves.level_m,
        slope + vec2f(dot(slope, shift_by_x), dot(slope, shift_by_z)),
        vec3f(current.x, rise, current.y),
        profile.breaking,
        depths.x,
        front,
        length(mean_wavevector),
        profile.strain,
        shift_by_x.x + shift_by_z.y,
        current_per_metre * (-signal.y * profile.scale / frequency),
    );
}
