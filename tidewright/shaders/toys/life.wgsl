// Crabs and gulls. They only watch the beach. Needs `pose.wgsl` and sandfield's SAMPLE.

struct Creature {
    at: vec3f,
    // Until it next makes up its mind.
    wait_s: f32,
    velocity: vec3f,
    heading: f32,
    perch: vec3f,
    phase: f32,
    doing: u32,
    // How folded a gull's wings are.
    folded: f32,
    bank: f32,
    luck: u32,
}

@group(0) @binding(3) var<storage, read_write> creatures: array<Creature, CRABS + GULLS>;
@group(0) @binding(4) var heights: texture_2d<f32>;

const UNBORN = 0u;
const ROAMING = 1u;
const LANDING = 2u;
const PERCHED = 3u;
const TURN = 6.2831853;
const WET_M = 0.004;
const LOOKOUT_M = 2.2;
const STARTLE_M = 2.3;
// The rest of the gulls stay in the air.
const BOLD_GULLS = 3u;

var<private> luck: u32;

fn between(low: f32, high: f32) -> f32 {
    luck = luck * 747796405u + 2891336453u;
    let bits = ((luck >> ((luck >> 28u) + 4u)) ^ luck) * 277803737u;
    return mix(low, high, f32(bits >> 8u) / 16777216.0);
}

fn compass(angle: f32) -> vec2f {
    return vec2(cos(angle), sin(angle));
}

fn beach_at(point: vec2f) -> SandHeights {
    return sand_heights_at(heights, point / stage.cue.cell_m + 0.5 * vec2f(textureDimensions(heights)));
}

// The shortest turn to an angle, where `period` brings a body back to how it was.
fn shortest(angle: f32, period: f32) -> f32 {
    return angle - period * round(angle / period);
}

// The way out of the water near a point, or nothing if there is none.
fn away_from_water(point: vec2f) -> vec2f {
    let is_wading = beach_at(point).water_m > WET_M;
    // It keeps an eye on the sea, since a wave runs faster than a crab.
    var away = vec2(0.0, -f32(is_wading || beach_at(point + vec2(0.0, LOOKOUT_M)).water_m > WET_M));
    for (var side = 0.0; side < 6.0; side += 1.0) {
        let way = compass(side * TURN / 6.0);
        let there = beach_at(point + 0.8 * way);
        away += f32(is_wading) * 2.0 * there.ground_m * way - f32(there.water_m > WET_M) * (way + vec2(0.0, 0.2));
    }
    return away;
}

fn move_crab(index: u32) {
    var crab = creatures[index];
    let step_s = stage.cue.step_s;
    luck = crab.luck + index;
    var at = crab.at.xz;
    if crab.doing == UNBORN {
        crab.doing = ROAMING;
        at = vec2(2.0 * f32(index) - 10.0, between(-5.0, 8.0));
        while at.y > -20.0 && beach_at(at).ground_m < stage.cue.sea_level_m + 0.3 {
            at.y -= 1.0;
        }
    }
    var velocity = crab.velocity.xz;
    crab.wait_s -= step_s;
    let from_tool = at - stage.cue.tool;
    let from_water = away_from_water(at);
    if length(from_tool) < STARTLE_M {
        velocity = normalize(from_tool + 1e-3) * mix(2.6, 1.2, length(from_tool) / STARTLE_M);
        crab.wait_s = 0.5;
    } else if length(from_water) > 0.1 {
        velocity = normalize(mix(velocity, 3.0 * normalize(from_water), 0.5) + 1e-4) * 2.5;
        crab.wait_s = 0.4;
    } else if crab.wait_s <= 0.0 {
        let rests = any(velocity != vec2(0.0));
        let homeward = (vec2(0.0, 2.0) - at) / 16.0;
        velocity = normalize(compass(between(0.0, TURN)) + homeward) * between(0.3, 1.0) * f32(!rests);
        crab.wait_s = select(between(0.4, 2.0), between(0.7, 3.7), rests);
    }
    let here = beach_at(at);
    // A wall is climbed at the pace of a walk.
    let climb = dot(here.rise_m / stage.cue.cell_m, velocity) / max(length(velocity), 1e-3);
    let next = clamp(at + velocity * step_s * inverseSqrt(1.0 + climb * climb), vec2(-22.0), vec2(22.0));
    let moves = any(next != at) && (here.water_m > WET_M || beach_at(next).water_m <= WET_M);
    if moves {
        at = next;
        crab.heading += shortest(atan2(-velocity.y, velocity.x) - crab.heading, 0.5 * TURN) * min(14.0 * step_s, 1.0);
        crab.phase = (crab.phase + min(45.0 * length(velocity), 50.0) * step_s) % TURN;
    }
    // It stands on the ground under its feet, a shell's width to each side.
    let build = fract(0.618 * f32(index));
    let width_m = mix(0.1, 0.18, build);
    var height_m = 0.0;
    var slope = vec2(0.0);
    for (var side = 0.0; side < 4.0; side += 1.0) {
        let way = compass(side * TURN / 4.0);
        let foot_m = beach_at(at + way * width_m).ground_m;
        height_m += 0.25 * foot_m;
        slope += way * foot_m / (2.0 * width_m);
    }
    crab.at = vec3(at.x, max(height_m, beach_at(at).ground_m - 0.3 * width_m), at.y);
    crab.velocity = vec3(velocity.x, 0.0, velocity.y);
    crab.luck = luck;
    creatures[index] = crab;

    let attitude = after(along_slope(slope), about(UP, crab.heading));
    let shell = mix(vec3(0.6, 0.16, 0.05), vec3(0.42, 0.06, 0.03), fract(3.0 * build));
    stage.poses[FIRST_CRAB + index] = Pose(crab.at, width_m, attitude, shell, crab.phase, f32(moves), 0.0, 0.0);
}

// Whether a point stands well above most of the ground round it.
fn is_tower(point: vec2f) -> bool {
    let top = beach_at(point);
    var drops = 0u;
    for (var side = 0.0; side < 6.0; side += 1.0) {
        drops += u32(beach_at(point + 1.5 * compass(side * TURN / 6.0)).ground_m < top.ground_m - 0.6);
    }
    return drops >= 5u && top.water_m < WET_M;
}

fn highest_near(start: vec2f) -> vec3f {
    var best = vec3(start.x, beach_at(start).ground_m, start.y);
    for (var tried = 0.0; tried < 40.0; tried += 1.0) {
        let point = best.xz + compass(2.4 * tried) * 0.5 * exp2(-0.1 * tried);
        let height_m = beach_at(point).ground_m;
        best = select(best, vec3(point.x, height_m, point.y), height_m > best.y);
    }
    return best;
}

fn is_taken(perch: vec3f) -> bool {
    var taken = false;
    for (var other = CRABS; other < CRABS + BOLD_GULLS; other++) {
        taken |= creatures[other].doing >= LANDING && distance(creatures[other].perch, perch) < 1.8;
    }
    for (var slot = 0u; slot < MOST_TOYS; slot++) {
        taken |= toys[slot].kind != 0u && distance(foot_of(toys[slot]), perch) < 0.5;
    }
    return taken;
}

// Each gull has an oval of its own over the shore.
fn wheeling_point(index: u32) -> vec3f {
    let own = fract(vec3(0.618, 0.755, 0.57) * f32(index));
    let radius_m = mix(16.0, 46.0, own.x);
    // A whole number of laps in the ten minutes after which time wraps.
    let laps = round(620.0 / radius_m) * select(1.0, -1.0, index % 3u == 1u);
    let angle = TURN * (laps * stage.cue.time_s / 600.0 + own.y);
    return vec3(radius_m * cos(angle), mix(6.0, 14.0, own.z * own.z) + sin(2.0 * angle), 24.0 + 0.7 * radius_m * sin(angle));
}

// The search for a perch is shared between these threads, each of which tries one point.
const SEARCHERS = 64u;
var<workgroup> towers: array<vec3f, SEARCHERS>;

fn move_gull(index: u32) {
    var gull = creatures[CRABS + index];
    let step_s = stage.cue.step_s;
    luck = gull.luck + 77u * index;
    if gull.doing == UNBORN {
        gull = Creature(wheeling_point(index), 0.0, vec3(0.0), 0.0, vec3(0.0), f32(index), ROAMING, 0.0, 0.0, 0u);
    }
    gull.wait_s -= step_s;
    // One gull looks at a time, so that no two choose the same tower.
    if gull.doing == ROAMING && gull.wait_s < 0.0 && index == stage.cue.steps % BOLD_GULLS {
        var found = vec3(0.0);
        for (var searcher = 0u; searcher < SEARCHERS; searcher++) {
            found = select(found, towers[searcher], towers[searcher].y > 0.0);
        }
        if found.y > 0.0 {
            gull.perch = highest_near(found.xz);
            let is_free = !is_taken(gull.perch);
            gull.doing = select(ROAMING, LANDING, is_free);
            gull.wait_s = select(0.3, between(25.0, 50.0), is_free);
        }
    }
    if gull.doing != ROAMING {
        let under = beach_at(gull.perch.xz);
        let is_shaken = abs(under.ground_m - gull.perch.y) > 0.06 || under.water_m > 0.02;
        if gull.wait_s < 0.0 || is_shaken || distance(gull.perch.xz, stage.cue.tool) < 1.5 * STARTLE_M {
            gull.velocity.y += 3.0 * f32(gull.doing == PERCHED);
            gull.doing = ROAMING;
            gull.wait_s = between(15.0, 45.0);
        }
    }

    var goal = wheeling_point(index);
    var eagerness = vec2(0.8, 1.5);
    if gull.doing != ROAMING {
        // It comes down from above, clear of the other towers.
        goal = gull.perch + UP * min(0.6 * distance(gull.at.xz, gull.perch.xz), 5.0);
        eagerness = vec2(1.9, 7.0);
    }
    let wanted = (goal - gull.at) * min(eagerness.x, 9.0 / max(distance(goal, gull.at), 0.01));
    gull.velocity = mix(gull.velocity, wanted, min(eagerness.y * step_s, 1.0));
    gull.at += gull.velocity * step_s;
    if gull.doing != ROAMING && distance(gull.at, gull.perch) < 0.07 {
        gull.doing = PERCHED;
        gull.at = gull.perch;
        gull.velocity = vec3(0.0);
    }
    let is_perched = gull.doing == PERCHED;
    // On a perch it faces the wind, and looks about.
    let glance = 0.5 * round(1.2 * sin(0.35 * gull.wait_s));
    let ahead = select(gull.velocity.xz, -stage.cue.wind, is_perched) + 1e-4;
    let swing = shortest(atan2(-ahead.x, -ahead.y) + f32(is_perched) * (1.0 + glance) - gull.heading, TURN);
    gull.heading += swing * min(4.0 * step_s, 1.0);
    gull.bank = mix(gull.bank, clamp(4.0 * swing, -0.7, 0.7) * saturate(length(gull.velocity) / 5.0), min(4.0 * step_s, 1.0));
    gull.folded = saturate(gull.folded + select(-5.0, 2.5, is_perched) * step_s);
    // It glides between bursts of beats, and beats hard when it is slow.
    let effort = max(smoothstep(-0.1, 0.4, sin(0.733 * stage.cue.time_s + 2.0 * f32(index))), 1.3 - length(gull.velocity) / 3.0);
    gull.phase = (gull.phase + (13.0 + 5.0 * effort) * step_s) % TURN;
    gull.luck = luck;
    creatures[CRABS + index] = gull;

    let attitude = after(about(UP, gull.heading), about(vec3(0.0, 0.0, 1.0), gull.bank));
    stage.poses[FIRST_GULL + index] = Pose(gull.at, 1.0, attitude, vec3(1.0), gull.phase, effort, gull.folded, 0.0);
}

@compute @workgroup_size(SEARCHERS)
fn move_creatures(@builtin(local_invocation_index) thread: u32) {
    luck = stage.cue.steps * 7919u + thread * 104729u;
    // Most castles are near the middle, so the search is thickest there.
    let spread = between(0.0, 1.0);
    let tried = compass(between(0.0, TURN)) * 22.0 * spread * (0.3 + 0.7 * spread);
    towers[thread] = vec3(tried.x, f32(is_tower(tried)), tried.y);
    workgroupBarrier();
    if thread < CRABS {
        move_crab(thread);
    } else if thread < CRABS + GULLS {
        move_gull(thread - CRABS);
    }
}
