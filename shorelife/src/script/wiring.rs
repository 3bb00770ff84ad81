//! Registers a script's declarations as any module would its own.

use std::cell::Cell;
use std::rc::Rc;

use glam::Vec2;
use rhai::{Dynamic, FuncArgs};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::call::{Memories, State};
use super::limits;
use super::manifest::{Declared, Function, Header, System, Ways};
use super::program::Program;
use super::sandbox::Answer;
use super::values::{Sentence, amount, from_creature, from_data, read, to_json};
use crate::engine::registrar::Parts;
use crate::{
    Action, Context, Error, Fault, Id, Info, Name, Outcome, Plan, Refusal, Registrar, Target, name,
    ticks,
};

type To = Registrar<State>;
type Stage<'a> = (&'a mut State, &'a mut Context);

/// Only a command has anyone to refuse.
fn as_fault(refusal: Refusal) -> Fault {
    match refusal {
        Refusal::Failed(fault) => fault,
        other => Fault(format!("only a command can refuse: {other}")),
    }
}

fn run(program: &Program, stage: Stage, function: &str, arguments: impl FuncArgs) -> Outcome {
    program.call(stage, function, arguments, |_| Ok(())).map_err(as_fault)
}

fn to_script(data: &impl serde::Serialize) -> Outcome<Dynamic> {
    from_data(data).map_err(|cause| Fault(cause.to_string()))
}

pub fn parts(program: Program, id: Name, header: Header, declared: Vec<Declared>) -> Parts {
    let Header { version, about, requires, migrate, migrate_creature } = header;
    let program = Rc::new(program);
    let mut to = To::new(Info { id, version, requires, about: about.0 });
    world_memory(&mut to, program.clone(), migrate);
    creature_memory(&mut to, program.clone(), migrate_creature);
    for declared in declared {
        let program = program.clone();
        match declared {
            Declared::Setting(setting) => to.setting(setting),
            Declared::Stat(stat) => to.stat(stat),
            Declared::Gene(gene) => to.gene(gene),
            Declared::Skill(skill) => to.skill(skill),
            Declared::Food(food) => to.food(food),
            Declared::System(options) => system(&mut to, program, options),
            Declared::Action(options, ways) => action(&mut to, program, options, ways),
            Declared::Listener(kind, hear) => {
                let hear = move |state: &mut State, world: &mut Context, event: &crate::Event| {
                    run(&program, (state, world), &hear, (to_script(event)?,))
                };
                match kind {
                    Some(kind) => to.on(kind, hear),
                    None => to.on_news(hear),
                }
            }
            Declared::Command(name, obey, takes) => to.command(name, move |state, world, given| {
                let arguments = arguments(&takes, given)?;
                // A paused world may be given any number of commands.
                state.used.begin_tick(world.tick());
                program.call((state, world), &obey, (arguments,), |_| Ok(()))
            }),
            Declared::Tide(tide, [need, bring]) => {
                let weigher = program.clone();
                let need = move |state: &mut State, world: &mut Context| {
                    weigher.call((state, world), &need, (), |it| amount(&it)).map_err(as_fault)
                };
                to.tide(tide, need, move |state, world| run(&program, (state, world), &bring, ()));
            }
        }
    }
    to.parts
}

fn world_memory(to: &mut To, program: Rc<Program>, migrate: Option<Function>) {
    to.migration(move |from, state| {
        let mut state: State = serde_json::from_value(state)?;
        state.used.forget_sorts();
        if let Some(migrate) = &migrate {
            state.memory = program.migrate(migrate, from, state.memory, limits::WORLD_ITEMS)?;
        }
        Ok(serde_json::to_value(state)?)
    });
}

fn creature_memory(to: &mut To, program: Rc<Program>, migrate: Option<Function>) {
    let Info { id: module, version, .. } = to.parts.info;
    let save = move |world: &Context, id| Memories::of(world, id, module);
    to.custom_component(name!("memory"), version, save, move |world, id, from, mut memory| {
        if let Some(migrate) = migrate.as_ref().filter(|_| from != version) {
            memory = program.migrate(migrate, from, memory, limits::CREATURE_ITEMS)?;
        }
        Memories::store(world, id, module, memory);
        Ok(())
    });
}

fn system(to: &mut To, program: Rc<Program>, System { run: work, every, each, marked }: System) {
    let period = ticks(every).max(1);
    let Some(kind) = each else {
        return to.system(period, move |state, world| run(&program, (state, world), &work, ()));
    };
    // Creatures take their turns on different ticks, so that no tick is long.
    to.system(1, move |state, world| {
        if let Some(name) = marked.filter(|&mark| world.columns.of(mark).is_none()) {
            return Err(Fault(format!("in {work}: {}", Error::Unknown { what: "mark", name })));
        }
        let (turn, mut outcome) = (world.tick() % period, Ok(()));
        for &id in world.all(kind).iter().filter(|id| u64::from(id.0.id()) % period == turn) {
            if marked.is_none_or(|mark| world.stat(id, mark) >= 0.5) && world.is_alive(id) {
                outcome = outcome.and(run(&program, (state, world), &work, (from_creature(id),)));
            }
        }
        outcome
    });
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PlanOptions {
    score: f32,
    thought: Sentence,
    target: Option<Aim>,
    reach: Option<f32>,
    haste: Option<f32>,
    seconds: Option<f32>,
    altitude: Option<f32>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a target is a creature or [x, y]")]
enum Aim {
    Entity(Id),
    Place(Vec2),
}

fn plan(answer: Dynamic) -> Answer<Option<Plan>> {
    let Some(PlanOptions { score, thought, target, reach, haste, seconds, altitude }) =
        read(answer)?
    else {
        return Ok(None);
    };
    let usual = Plan::new(score, thought.0);
    let plan = Plan {
        target: match target {
            None => Target::Here,
            Some(Aim::Entity(id)) => id.into(),
            Some(Aim::Place(at)) => at.into(),
        },
        reach: reach.unwrap_or(usual.reach),
        haste: haste.unwrap_or(usual.haste),
        seconds: seconds.unwrap_or(usual.seconds),
        altitude: altitude.unwrap_or(usual.altitude),
        ..usual
    };
    plan.is_sound().then_some(Some(plan)).ok_or("a plan's numbers must be under a million".into())
}

fn action(
    to: &mut To,
    program: Rc<Program>,
    action: Action,
    Ways { when, consider, finish }: Ways,
) {
    // The last tick on which `when` was asked, and its answer.
    let (asked, finisher) = (Cell::new((0, false)), program.clone());
    let consider = move |state: &mut State, world: &mut Context, me: &crate::Me| {
        if let Some(when) = &when {
            if asked.get().0 != world.tick() {
                asked.set((world.tick(), false));
                let is_open = program.call((state, world), when, (), read).map_err(as_fault)?;
                asked.set((world.tick(), is_open));
            }
            if !asked.get().1 {
                return Ok(None);
            }
        }
        program.call((state, world), &consider, (from_creature(me.id),), plan).map_err(as_fault)
    };
    to.action(action, consider, move |state, world, id, plan| {
        let Some(finish) = &finish else { return Ok(()) };
        let target = plan.entity().map_or(json!(plan.place()), |id| json!(id));
        let plan = to_script(&json!({ "target": target, "seconds": plan.seconds }))?;
        run(&finisher, (state, world), finish, (from_creature(id), plan))
    });
}

/// A command's usual arguments, with those that were given in their places. A wrong one is the
/// sender's mistake, which must not count against the module.
fn arguments(
    takes: &Map<String, Value>,
    given: Option<Map<String, Value>>,
) -> Result<Dynamic, Refusal> {
    let mut all = takes.clone();
    for (key, value) in given.into_iter().flatten() {
        let usual = all.get_mut(&key).ok_or_else(|| {
            let known = takes.keys().map(String::as_str).collect::<Vec<_>>().join(", ");
            Refusal::Invalid(format!("there is no argument `{key:.40}`, only [{known}]"))
        })?;
        if !usual.is_null() && std::mem::discriminant(usual) != std::mem::discriminant(&value) {
            return Err(Refusal::Invalid(format!("`{key}` must be something like {usual}")));
        }
        *usual = value;
    }
    let checked = from_data(&all).and_then(|all| {
        to_json(&all, limits::CREATURE_ITEMS)?;
        from_data(&read::<Value>(all)?)
    });
    checked.map_err(|cause| Refusal::Invalid(super::sandbox::explain(*cause).1))
}
