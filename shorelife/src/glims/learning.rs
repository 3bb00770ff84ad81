//! Spreads every registered skill, trait and food by inheritance, practice, talk and mutation.

use serde::{Deserialize, Serialize};

use super::{Landing, life_s};
use crate::words::*;
use crate::{
    Action, Context, Event, Id, Info, Me, Modifier, Module, Outcome, Plan, Registrar, Seen, Skill,
    Stat, name,
};

/// The share of a life's practice that the second level takes. Each takes that much more.
const PRACTICE: f32 = 0.025;
/// The share of the gap to a better's level that one talk closes.
const LESSON: f32 = 0.05;
/// The share of its parents' learning that a child is born with.
const BIRTHRIGHT: f32 = 0.4;
/// The chances of a trait: from each parent that has it, in a talk, and from nowhere.
const TRAIT_INHERITED: f32 = 0.47;
const TRAIT_CAUGHT: f32 = 0.002;
const TRAIT_MUTATED: f32 = 0.003;

#[derive(Default, Serialize, Deserialize)]
pub struct Learning;

impl Module for Learning {
    fn info() -> Info {
        let about =
            "Skills, traits and knowledge of foods are inherited, practised and passed on in talk.";
        Info::new(name!("learning"), &[name!("life")], about)
    }

    fn register(to: &mut Registrar<Self>) {
        to.stat(Stat::amount(INSIGHT, 1.0));
        to.on(LANDED, |_, context, event| equip(context, event));
        to.on(BORN, |_, context, event| inherit(context, event));
        to.on(PRACTISED, |_, context, event| practise(context, event));
        to.on(ATE, |_, context, event| {
            if let Some((id, food)) = event.subject.zip(context.registry().food(event.label)) {
                let learnt = 0.06 * event.value * context.world_stat(INSIGHT);
                context.nudge(id, food.name, learnt * (1.0 - context.base(id, food.name)));
            }
            Ok(())
        });
        to.on(TALKED, |_, context, event| {
            for (pupil, teacher) in
                event.subject.zip(event.other).into_iter().flat_map(|(a, b)| [(a, b), (b, a)])
            {
                learn_from(context, pupil, teacher, 1.0);
            }
            Ok(())
        });
        to.on(WATCHED, |_, context, event| {
            event
                .subject
                .zip(event.other)
                .into_iter()
                .for_each(|(pupil, model)| learn_from(context, pupil, model, 2.0));
            Ok(())
        });
        // Effects are lost when this module is switched off, and change when a skill's is.
        to.system(600, |_, context| {
            let registry = context.registry();
            for &id in &*context.all(GLIM) {
                registry.skills.iter().for_each(|skill| take_effect(context, id, skill));
            }
            Ok(())
        });
        let tell = |kind| {
            move |_: &mut Self, context: &mut Context, id, plan: &Plan| {
                context.emit(Event { other: plan.entity(), ..Event::about(kind, id) });
                Ok(())
            }
        };
        let talk = Action::new(name!("talk"), GLIM).leaning(SOCIABILITY, 0.5).one_in(14);
        to.action(talk, |_, _, me| Ok(consider_talking(me)), tell(TALKED));
        let copy = Action::new(name!("copy"), GLIM).leaning(CURIOSITY, 0.4).one_in(5);
        to.action(copy, |_, context, me| Ok(consider_copying(context, me)), tell(WATCHED));
    }
}

fn take_effect(context: &mut Context, id: Id, skill: &Skill) {
    let times =
        context.base(id, skill.name) as u32 - u32::from(!skill.is_trait && context.is_alive(id));
    for &(stat, factor) in &skill.effects {
        let factor = (0..times).map(|_| factor).product();
        context.modify(id, Modifier::times(stat, skill.name, factor));
    }
}

/// It returns whether that made a whole level.
fn set_level(context: &mut Context, id: Id, skill: &Skill, level: f32) -> bool {
    let before = context.base(id, skill.name).floor();
    context.set(id, skill.name, level);
    let has_changed = context.base(id, skill.name).floor() != before;
    if has_changed {
        take_effect(context, id, skill);
    }
    has_changed
}

fn improve(context: &mut Context, id: Id, skill: &Skill, by: f32) {
    if set_level(context, id, skill, context.base(id, skill.name) + by) {
        let (name, level) = (context.name(id), context.base(id, skill.name).floor());
        let learnt = Event::about(LEARNT, id).label(skill.name).value(level);
        context.emit(match level {
            _ if skill.is_trait => learnt.told(
                0.35,
                format!("{name} gains a rare trait: {}.", skill.name.as_str().replace('-', " ")),
            ),
            5.0 => learnt.told(0.35, format!("{name} has mastered {}.", skill.name)),
            _ => learnt
                .told(0.02 * level, format!("{name} reaches level {level} in {}.", skill.name)),
        });
    }
}

fn equip(context: &mut Context, event: &Event) -> Outcome {
    let (Some(id), asked, registry) = (event.subject, Landing::of(event), context.registry())
    else {
        return Ok(());
    };
    for skill in &registry.skills {
        asked
            .stats
            .get(&skill.name)
            .into_iter()
            .for_each(|&level| _ = set_level(context, id, skill, level));
    }
    for food in &registry.foods {
        let native = if food.climate.is_some() && food.climate == asked.home { 0.3 } else { 0.0 };
        context.set(
            id,
            food.name,
            asked.stats.get(&food.name).copied().unwrap_or(food.known + native),
        );
    }
    Ok(())
}

fn inherit(context: &mut Context, event: &Event) -> Outcome {
    let (Some(id), Some(mother)) = (event.subject, event.other) else { return Ok(()) };
    let (registry, mutation) = (context.registry(), context.world_stat(MUTATION));
    let both = |context: &Context, name| {
        context.base(mother, name) + context.base(event.third.unwrap_or(mother), name)
    };
    for skill in &registry.skills {
        let (sum, mutates) =
            (both(context, skill.name), context.random.chance(TRAIT_MUTATED * mutation));
        if !skill.is_trait {
            set_level(
                context,
                id,
                skill,
                1.0 + BIRTHRIGHT * (0.5 * sum - 1.0) + 2.0 * f32::from(mutates),
            );
        } else if context.random.chance(TRAIT_INHERITED * sum) {
            set_level(context, id, skill, 1.0);
        } else if mutates {
            improve(context, id, skill, 1.0);
        }
    }
    for food in &registry.foods {
        let mutates = context.random.chance(TRAIT_MUTATED * mutation);
        let inherited = food.known + BIRTHRIGHT * (0.5 * both(context, food.name) - food.known);
        context.set(id, food.name, inherited + 0.5 * f32::from(mutates));
    }
    Ok(())
}

fn practise(context: &mut Context, event: &Event) -> Outcome {
    let registry = context.registry();
    let skill = registry.skills.iter().find(|skill| skill.name == event.label && !skill.is_trait);
    if let Some((id, skill)) = event.subject.zip(skill) {
        let needed_s = PRACTICE * life_s(context) * context.base(id, skill.name).max(1.0);
        improve(context, id, skill, event.value.max(0.0) * context.world_stat(INSIGHT) / needed_s);
    }
    Ok(())
}

fn learn_from(context: &mut Context, pupil: Id, teacher: Id, heed: f32) {
    let (registry, heed) = (context.registry(), heed * context.world_stat(INSIGHT));
    let gap = |context: &Context, name| context.base(teacher, name) - context.base(pupil, name);
    for skill in &registry.skills {
        match gap(context, skill.name) {
            ..=0.0 => {}
            gap if !skill.is_trait => {
                improve(context, pupil, skill, gap * (LESSON * heed).min(1.0))
            }
            _ if context.random.chance(TRAIT_CAUGHT * heed) => improve(context, pupil, skill, 1.0),
            _ => {}
        }
    }
    for food in &registry.foods {
        context.nudge(
            pupil,
            food.name,
            gap(context, food.name).max(0.0) * (2.0 * LESSON * heed).min(1.0),
        );
    }
}

fn is_about(seen: &&Seen) -> bool {
    seen.action != SLEEP && seen.action != FLEE
}

fn consider_talking(me: &Me) -> Option<Plan> {
    let other = me.sees(GLIM).filter(is_about).min_by_key(|seen| seen.distance.to_bits())?;
    let plan = Plan::new(0.25 + 0.2 * (1.0 - me.stat(LOVE)), "Have you heard?");
    (!me.is(BABY)).then(|| plan.target(other.id).reach(1.2).haste(1.2).seconds(5.0))
}

fn consider_copying(context: &Context, me: &Me) -> Option<Plan> {
    let is_grown = |seen: &&Seen| context.stat(seen.id, AGE) > 0.2;
    let model = me.is(YOUNGSTER).then(|| me.sees(GLIM).filter(is_about).find(is_grown))??;
    let plan = Plan::new(0.42, format!("So that is how you {}.", model.action));
    (model.action != crate::Name::NONE)
        .then(|| plan.target(model.id).reach(1.5).haste(1.15).seconds(7.0))
}
