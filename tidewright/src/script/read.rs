//! What each key of a script means, with its default and its limits.

use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use glam::{Vec2, vec2};
use toml::de::DeTable;

use super::fields::{Fault, Read, Table, Value};
use super::{
    AdornStep, MOST_LIVED, MOST_SECONDS, MOST_STEPS, Script, Step, Sweep, Timetable, ground, life,
};
use crate::camera::Orbit;
use crate::clock;
use crate::command::{Cast, Command, Milli};
use crate::content::{
    BEACH_SIDE_M, Beach, FORCE, HEIGHT_M, MOULDS, Merlons, Mode, Pace, RADIUS_M, RAMPART_HEIGHT_M,
    SeaState, TIDES, TOOLS, Tide, Tool,
};
use crate::replay::Tape;
use crate::world::{GRID, Setup};

pub const ON_THE_BEACH: RangeInclusive<f32> = -BEACH_SIDE_M / 2.0..=BEACH_SIDE_M / 2.0;
const SECONDS: RangeInclusive<f32> = 0.0..=MOST_SECONDS;
const STEPS_BACK: RangeInclusive<u32> = 0..=u32::MAX;
const HOURS: RangeInclusive<f32> = 0.0..=24.0;
pub const DEGREES: RangeInclusive<f32> = -3600.0..=3600.0;
const ACTIONS: [&str; 14] = [
    "use", "sea", "wave", "hour", "pace", "wait", "probe", "flood", "call", "undo", "redo",
    "retry", "tape", "glims",
];
#[rustfmt::skip]
const KEYS: [&str; 12] = [
    "mode", "tide", "untimed", "beach", "heightmap", "relief", "seed", "hour", "camera", "grid",
    "physics", "step",
];
const STROKE_KEYS: [&str; 7] =
    ["use", "path", "seconds", "radius", "force", "height", "crenellated"];
const MOULD_KEYS: [&str; 8] =
    ["use", "shape", "fill_at", "at", "radius", "height", "turn", "merlons"];

pub fn script(bytes: &[u8], folder: &Path, saved: Option<Setup>) -> Read<Script> {
    let text = std::str::from_utf8(bytes).map_err(|error| Fault {
        offset: error.valid_up_to(),
        cause: "this is not UTF-8 text; save the script as UTF-8".into(),
    })?;
    let document = DeTable::parse(text).map_err(|error| {
        let offset = error.span().map_or(0, |span| span.start);
        // Escaped, so that a character that cannot be seen, such as a no-break space, shows.
        let rest = text.get(offset..).and_then(|rest| rest.lines().next()).unwrap_or_default();
        let near: String = rest.chars().take(20).flat_map(char::escape_debug).collect();
        let place =
            if near.is_empty() { "the end of the line".into() } else { format!("`{near}`") };
        Fault { offset, cause: format!("this is not TOML, at {place}: {}", error.message()) }
    })?;
    let top = Table::new(document.get_ref(), 0);
    top.allow("a script", &KEYS)?;
    let setup = saved.unwrap_or(setup(&top, folder)?);
    let grid = top.read("grid", |value| value.whole(GRID))?;
    let physics = top.read("physics", |value| value.whole(1..=u32::MAX))?;
    let camera = top.read("camera", camera)?.unwrap_or_default();

    let mut steps = Vec::new();
    let is_untimed = top.read("untimed", Value::flag)?.unwrap_or(false);
    let mut timetable = Timetable::new(setup.tide, is_untimed);
    let listed = top.read("step", |value| value.list("written [[step]], in double brackets"))?;
    let listed = listed.unwrap_or_default();
    if let Some(value) = listed.get(MOST_STEPS) {
        return Err(value.fault(format!("a script may have at most {MOST_STEPS} steps")));
    }
    let (mut has_glims, mut lived) = (setup.mode == Mode::LivingShore, Duration::ZERO);
    for value in listed {
        let table = value.table()?;
        // Outside the Novena, every tool is there.
        let is_novena = setup.mode == Mode::Novena;
        let tide = timetable.open_tide().filter(|_| is_novena);
        let step = step(&table, folder, is_novena, tide).map_err(|fault| match saved {
            Some(_) if fault.cause.contains("needs mode") => Fault {
                cause: format!("{}. The loaded save is a sandbox's, and stays one", fault.cause),
                ..fault
            },
            _ => fault,
        })?;
        if is_novena && tide.is_none() && step.opens_tide() {
            return Err(table.fault("the ninth tide is over by now, and it is the last"));
        }
        match &step {
            // A tape may bring them too.
            Step::Wait { command: Some(Command::BringGlims), .. } | Step::Tape(_) => {
                has_glims = true
            }
            Step::Live(_) | Step::Watch(_) if !has_glims => {
                return Err(table.fault(
                    "there are no glims here yet; bring them to a sandbox with a step glims = true",
                ));
            }
            Step::Live(time) => lived += *time,
            _ => {}
        }
        if lived > MOST_LIVED {
            let most_s = MOST_LIVED.as_secs();
            return Err(table.fault(format!("a script's glims may live for at most {most_s} s")));
        }
        timetable.add(&step);
        if timetable.now > clock::ticks(MOST_SECONDS).into() {
            return Err(table
                .fault(format!("this step takes the script past its limit of {MOST_SECONDS} s")));
        }
        steps.push(step);
    }
    Ok(Script { setup, grid, physics, is_untimed, camera, steps })
}

fn setup(top: &Table, folder: &Path) -> Read<Setup> {
    let default = Setup::default();
    let tide = top.read("tide", |value| value.whole(1..=TIDES.len() as u32))?;
    let mode =
        top.read("mode", |value| value.choice("mode", &Mode::NAMED))?.unwrap_or(default.mode);
    if let Some(value) = top.get("tide").filter(|_| mode != Mode::Novena) {
        return Err(value.fault("`tide` needs mode = \"novena\""));
    }
    Ok(Setup {
        mode,
        tide: tide.map_or(default.tide, |number| &TIDES[number as usize - 1]),
        beach: top
            .read("beach", |value| value.choice("beach", &Beach::NAMED))?
            .unwrap_or(default.beach),
        heightmap: ground::heightmap(top, folder)?,
        seed: top.read("seed", |value| value.whole(0..=u32::MAX))?.unwrap_or(default.seed),
        hour: top.number("hour", HOURS)?,
    })
}

fn camera(value: Value) -> Read<Orbit> {
    let (table, default) = (value.table()?, Orbit::default());
    table.allow("`camera`", &["target", "distance", "yaw", "pitch"])?;
    Ok(Orbit {
        target: table
            .read("target", |value| value.point(Orbit::TARGET_M))?
            .unwrap_or(default.target),
        distance_m: table.number("distance", Orbit::DISTANCE_M)?.unwrap_or(default.distance_m),
        yaw: table.number("yaw", DEGREES)?.unwrap_or(default.yaw),
        pitch: table.number("pitch", Orbit::PITCH)?.unwrap_or(default.pitch),
    })
}

fn step(table: &Table, folder: &Path, is_novena: bool, tide: Option<&Tide>) -> Read<Step> {
    let known = [&ACTIONS[..], &life::ACTIONS].concat();
    let mut actions = known.iter().copied().filter_map(|key| Some((key, table.get(key)?)));
    let Some((action, value)) = actions.next() else {
        table.allow(
            "a step",
            &[
                &known[..],
                &STROKE_KEYS[1..],
                &MOULD_KEYS[1..4],
                &["turn", "toy", "size", "from", "remove"],
            ]
            .concat(),
        )?;
        return Err(table.fault(format!("a step needs one of {}", known.join(", "))));
    };
    if let Some((other, value)) = actions.next() {
        return Err(
            value.fault(format!("`{action}` and `{other}` each need a [[step]] of their own"))
        );
    }
    if action == "use" {
        return use_tool(table, value, tide);
    }
    if life::ACTIONS.contains(&action) {
        return life::step(table, action, value, folder);
    }
    table.allow(&format!("a `{action}` step"), &[action])?;
    let at_once = |command| Ok(Step::Wait { command: Some(command), ticks: 1 });
    match action {
        "wait" => Ok(Step::Wait { command: None, ticks: clock::ticks(value.number(SECONDS)?) }),
        "probe" => Ok(Step::Probe(value.point(ON_THE_BEACH)?)),
        "undo" => Ok(Step::Undo(value.whole(STEPS_BACK)?)),
        "redo" => Ok(Step::Redo(value.whole(STEPS_BACK)?)),
        "tape" => Tape::new(value.text()?).map(Step::Tape).map_err(|cause| value.fault(cause)),
        "flood" | "call" | "wave" | "retry" | "glims" if !value.flag()? => {
            Ok(Step::Wait { command: None, ticks: 0 })
        }
        "sea" | "wave" if is_novena => {
            Err(value.fault("in the Novena the tide commands the sea; use flood = true"))
        }
        "hour" | "pace" if is_novena => Err(value.fault("in the Novena the tide commands the sun")),
        "glims" if is_novena => Err(value.fault("glims live only in a sandbox")),
        "glims" => at_once(Command::BringGlims),
        "sea" if value.name().is_ok() => {
            at_once(value.choice("sea", &[("rest", Command::RestSea)])?)
        }
        "sea" => sea(&value.table()?),
        "wave" => at_once(Command::GreatWave),
        "hour" => at_once(Command::Hour(value.number(HOURS)?.into())),
        "pace" => at_once(Command::Pace(value.choice("pace", &Pace::NAMED)?)),
        "flood" if is_novena => Ok(Step::Flood),
        "call" if is_novena => Ok(Step::CallTide),
        "retry" if is_novena => Ok(Step::Retry),
        "retry" => Err(value.fault("`retry` needs mode = \"novena\"; elsewhere use undo")),
        _ => Err(value.fault(format!(
            "`{action}` needs mode = \"novena\"; elsewhere use sea = {{ level = 0.9 }}"
        ))),
    }
}

fn sea(table: &Table) -> Read<Step> {
    table.allow("`sea`", &["level", "swell", "over"])?;
    let over = clock::ticks(table.number("over", SECONDS)?.unwrap_or(0.0));
    let level = table.number("level", SeaState::LEVEL_M)?.map(Milli::from);
    let swell = table.number("swell", SeaState::SWELL)?.map(Milli::from);
    Ok(Step::Wait { command: Some(Command::Sea { level, swell, over }), ticks: over.max(1) })
}

fn use_tool(table: &Table, name: Value, tide: Option<&Tide>) -> Read<Step> {
    let spec = name.choice("tool", &TOOLS.each_ref().map(|spec| (spec.name, spec)))?;
    if tide.is_some_and(|tide| spec.from_tide > tide.number) {
        return Err(
            name.fault(format!("in the Novena, {} comes with tide {}", spec.name, spec.from_tide))
        );
    }
    let place = format!("a {} step", spec.name);
    let middle = Orbit::default().target;
    if spec.tool == Tool::Adorn {
        return AdornStep::read(table, middle).map(Step::Adorn);
    }
    if spec.tool == Tool::Mould {
        table.allow(&place, &MOULD_KEYS)?;
        return mould(table, middle);
    }
    let (keys, height_m, heights_m) = match spec.tool {
        Tool::Rampart => (7, RAMPART_HEIGHT_M, HEIGHT_M),
        Tool::Carve | Tool::Level => (6, 0.0, -HEIGHT_M.end()..=*HEIGHT_M.end()),
        _ => (5, 0.0, HEIGHT_M),
    };
    table.allow(&place, &STROKE_KEYS[..keys])?;
    let points = table.read("path", |value| value.points(ON_THE_BEACH))?.unwrap_or(vec![middle]);
    Ok(Step::Use {
        tool: spec.tool,
        path: Sweep::new(points[0], points[1..].iter().copied()),
        ticks: clock::ticks(table.number("seconds", SECONDS)?.unwrap_or(1.0)),
        radius_m: table.number("radius", RADIUS_M)?.unwrap_or(spec.radius_m),
        force: table.number("force", FORCE)?.unwrap_or(spec.force),
        height_m: table.number("height", heights_m)?.unwrap_or(height_m),
        is_crenellated: table.read("crenellated", Value::flag)?.unwrap_or(false),
    })
}

fn mould(table: &Table, middle: Vec2) -> Read<Step> {
    let shapes = MOULDS.each_ref().map(|mould| (mould.name, mould));
    let mould = table.read("shape", |value| value.choice("mould", &shapes))?.unwrap_or(&MOULDS[0]);
    let point = |key| table.read(key, |value| value.point(ON_THE_BEACH));
    let radius = table.number("radius", RADIUS_M)?.unwrap_or(mould.radius_m).into();
    let height = table.number("height", HEIGHT_M)?.unwrap_or(mould.height_m).into();
    let merlons = table.read("merlons", |value| match mould.takes_merlons() {
        true => Merlons::try_from(value.whole(0..=Merlons::MOST)?)
            .map_err(|cause| value.fault(cause.to_string())),
        false => Err(value.fault(format!(
            "the {} has no choice of `merlons`; the round turret has",
            mould.name.to_lowercase()
        ))),
    })?;
    Ok(Step::Mould {
        cast: Cast { mould, radius, height, merlons: merlons.unwrap_or_default() },
        fill_at: match table.get("fill_at") {
            Some(value) if value.name().is_ok() => {
                value.choice("store of sand", &[("pail", None)])?
            }
            _ => Some(point("fill_at")?.unwrap_or(middle + vec2(6.0, 4.0))),
        },
        at: point("at")?.unwrap_or(middle),
        turn: table.number("turn", DEGREES)?.unwrap_or(0.0),
    })
}
