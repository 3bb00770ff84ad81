//! The need for love: pairing, children, and raising them.

use serde::{Deserialize, Serialize};

use super::{after, lives, naming};
use crate::words::*;
use crate::{
    Action, Context, Event, Group, Id, Info, Look, Me, Module, Name, Outcome, Plan, Registrar,
    Setting, Stat, name,
};

const PERIOD: u64 = 50;
const SPACING: Name = name!("spacing");
/// The share of a life in which love runs out.
const LONGING: f32 = 0.12;
/// Mates who are further apart than this have parted.
const PARTED: f32 = 60.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Family;

/// Any two adults can pair, and either may be the mother.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
struct Kin {
    parents: [Option<Id>; 2],
    mate: Option<Id>,
    youngest: Option<Id>,
    /// The tick from which it may have another child.
    ready: u64,
}

impl Module for Family {
    fn info() -> Info {
        let about = "Adults pair and raise young, and a baby follows its mother.";
        Info::new(name!("family"), &[name!("life")], about)
    }

    fn register(to: &mut Registrar<Self>) {
        let about = "The least share of a life between a pair's children";
        to.setting(Setting::number(SPACING, about, [0.03, 0.11, 1.0]));
        to.stat(Stat::share(LOVE, Group::Need, 0.6));
        to.stat(Stat::mark(MATED));
        to.component::<Kin>(name!("kin"));
        to.system(PERIOD, |_, context| pine(context));
        to.on(TALKED, |_, context, event| {
            [event.subject, event.other]
                .into_iter()
                .flatten()
                .for_each(|id| context.nudge(id, LOVE, 0.07));
            Ok(())
        });
        let follow = Action::new(name!("follow"), GLIM);
        to.action(
            follow,
            |_, context, me| Ok(consider_following(context, me)),
            |_, context, id, _| {
                context.nudge(id, LOVE, 0.05);
                Ok(())
            },
        );
        let nurse = Action::new(name!("nurse"), GLIM).one_in(4);
        to.action(
            nurse,
            |_, context, me| Ok(consider_nursing(context, me)),
            |_, context, id, plan| feed(context, id, plan),
        );
        let court = Action::new(name!("court"), GLIM).leaning(BOLDNESS, 0.2).one_in(4);
        to.action(
            court,
            |_, context, me| Ok(consider_courting(context, me)),
            |_, context, id, plan| pair(context, id, plan),
        );
        let cuddle = Action::new(name!("cuddle"), GLIM).leaning(SOCIABILITY, 0.2).one_in(3);
        to.action(
            cuddle,
            |_, context, me| Ok(consider_cuddling(context, me)),
            |_, context, id, plan| embrace(context, id, plan),
        );
    }
}

fn kin(context: &Context, id: Id) -> Kin {
    context.get::<Kin>(id).map_or(Kin::default(), |kin| *kin)
}

fn set_mate(context: &mut Context, id: Id, mate: Option<Id>) {
    context.insert(id, Kin { mate, ..kin(context, id) });
    context.set(id, MATED, f32::from(mate.is_some()));
}

fn pine(context: &mut Context) -> Outcome {
    let lost = lives(context, PERIOD) / LONGING;
    for &id in &*context.all(GLIM) {
        context.nudge(id, LOVE, -lost);
        let Some(mate) = kin(context, id).mate else { continue };
        let apart =
            context.body(id).zip(context.body(mate)).map(|(one, other)| one.at.distance(other.at));
        if apart.is_none_or(|apart| apart > PARTED) {
            set_mate(context, id, None);
        }
    }
    Ok(())
}

fn consider_following(context: &Context, me: &Me) -> Option<Plan> {
    let parents = me.is(BABY).then(|| kin(context, me.id).parents)?;
    let (parent, body) =
        parents.into_iter().flatten().find_map(|id| Some((id, context.body(id)?)))?;
    let plan = match body.at.distance(me.body.at) {
        3.0.. => Plan::new(0.85, "Wait for me!").haste(1.35),
        _ => Plan::new(0.4, "I like it here, close by."),
    };
    Some(plan.target(parent).reach(1.0).seconds(2.0))
}

fn consider_nursing(context: &Context, me: &Me) -> Option<Plan> {
    let child = me.is(MATED).then(|| kin(context, me.id).youngest)??;
    let [baby, food] = context.stats(child, [BABY, FOOD]);
    let plan =
        || Plan::new(1.1 - food, "The little one is hungry.").target(child).reach(0.9).seconds(4.0);
    (baby > 0.5 && food < 0.6).then(plan)
}

fn feed(context: &mut Context, id: Id, plan: &Plan) -> Outcome {
    let Some(child) = plan.entity() else { return Ok(()) };
    let share = context.stat(id, FOOD).min(0.15);
    // A baby's belly is half the size.
    context.emit(Event::about(ATE, id).value(-share));
    context.emit(Event::about(ATE, child).value(2.0 * share));
    [id, child].into_iter().for_each(|id| context.nudge(id, LOVE, 0.15));
    Ok(())
}

fn consider_courting(context: &Context, me: &Me) -> Option<Plan> {
    let own = (me.is(ADULT) && !me.is(MATED)).then(|| kin(context, me.id))?;
    let charm = |id: Id| {
        let [adult, mated, species] = context.stats(id, [ADULT, MATED, SPECIES]);
        let parents = (adult > mated).then(|| kin(context, id).parents)?;
        let is_line = parents.contains(&Some(me.id)) || own.parents.contains(&Some(id));
        let is_sibling =
            parents.iter().any(|parent| parent.is_some() && own.parents.contains(parent));
        // Its own species comes first, and another only when it is lonely.
        let charm = if species == me.stat(SPECIES) { 0.65 } else { 0.5 - 0.6 * me.stat(LOVE) };
        (!is_line && !is_sibling).then_some((charm, id))
    };
    let about = context
        .near(me.body.at, 2.0 * me.stat(SIGHT))
        .filter(|seen| seen.kind == GLIM && seen.id != me.id);
    let (score, other) =
        about.take(40).filter_map(|seen| charm(seen.id)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(Plan::new(score, "Oh. Who is that?").target(other).reach(1.0).haste(1.25).seconds(4.0))
}

fn pair(context: &mut Context, id: Id, plan: &Plan) -> Outcome {
    let is_free = |id| kin(context, id).mate.is_none() && context.is_alive(id);
    let Some(other) = plan.entity().filter(|&other| is_free(id) && is_free(other)) else {
        return Ok(());
    };
    set_mate(context, id, Some(other));
    set_mate(context, other, Some(id));
    let text = format!("{} and {} are a pair.", context.name(id), context.name(other));
    context.emit(Event::about(PAIRED, id).other(other).told(0.2, text));
    Ok(())
}

fn consider_cuddling(context: &Context, me: &Me) -> Option<Plan> {
    let longing = 1.0 - me.stat(LOVE);
    let mate = (me.is(MATED) && longing > 0.3).then(|| kin(context, me.id).mate)??;
    let plan = Plan::new(0.25 + 0.55 * longing, "I miss my sweetheart.");
    Some(plan.target(mate).reach(0.9).haste(1.25).seconds(4.0))
}

fn embrace(context: &mut Context, id: Id, plan: &Plan) -> Outcome {
    let Some((mate, body)) = plan.entity().zip(context.body(id)) else { return Ok(()) };
    let mut chance = 1.0;
    for parent in [id, mate] {
        context.nudge(parent, LOVE, 0.45);
        let [adult, fertility] = context.stats(parent, [ADULT, FERTILITY]);
        chance *=
            adult * fertility.sqrt() * f32::from(kin(context, parent).ready <= context.tick());
    }
    if !(body.ground.is_safe() && context.is_alive(mate) && context.random.chance(chance)) {
        return Ok(());
    }
    let name = naming::glim(&mut context.random);
    let text = format!("{name} is born to {} and {}.", context.name(id), context.name(mate));
    let beside = body.at + 0.5 * context.random.direction();
    let child = context.spawn(GLIM, beside, Look { name, ..Look::default() });
    context.insert(child, Kin { parents: [Some(id), Some(mate)], ..Kin::default() });
    let ready = after(context, context.setting(SPACING));
    for parent in [id, mate] {
        context.insert(parent, Kin { youngest: Some(child), ready, ..kin(context, parent) });
    }
    context
        .emit(Event { third: Some(mate), ..Event::about(BORN, child).other(id).told(0.22, text) });
    Ok(())
}
