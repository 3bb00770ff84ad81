//! Growing up, growing old, and what is left.

use serde::{Deserialize, Serialize};

use super::{after, lives, seek};
use crate::words::*;
use crate::{
    Context, Event, Id, Info, Look, Modifier, Module, Name, Outcome, Registrar, Setting, Stat, name,
};

const PERIOD: u64 = 50;
const MINUTES: Name = name!("minutes");
const OLD_AGE: Name = name!("age");
/// Each stage: the age that it begins at, and its factors of speed and appetite.
const STAGES: [(Name, f32, f32, f32); 4] = [
    (BABY, 0.0, 0.95, 0.45),
    (YOUNGSTER, 0.08, 1.1, 0.75),
    (ADULT, 0.2, 1.0, 1.0),
    (ELDER, 0.74, 0.6, 0.8),
];
/// How long ashes lie, in lives.
const ASHES_LAST: f32 = 0.04;

#[derive(Default, Serialize, Deserialize)]
pub struct Life;

/// The age at which a glim will die, if nothing else takes it.
#[derive(Serialize, Deserialize)]
struct Allotted(f32);

/// The tick on which ashes blow away.
#[derive(Serialize, Deserialize)]
struct Fading(u64);

impl Module for Life {
    fn info() -> Info {
        Info::new(name!("life"), &[], "Glims grow up, slow down and die, and leave ashes.")
    }

    fn register(to: &mut Registrar<Self>) {
        let about = "A life, in minutes. Every other rate follows it";
        to.setting(Setting::number(MINUTES, about, [20.0, 60.0, 600.0]));
        to.stat(Stat::amount(LIFE_SPAN, 3600.0));
        to.stat(Stat::amount(AGE, 0.0));
        STAGES.iter().for_each(|stage| to.stat(Stat::mark(stage.0)));
        // Many modules modify these, and several read them.
        for shared in [APPETITE, FERTILITY, EXPOSURE, SHOWINESS, MENACE] {
            to.stat(Stat::amount(shared, 1.0));
        }
        to.component::<Allotted>(name!("allotted"));
        to.component::<Fading>(name!("fading"));
        to.system(1, |_, context| {
            context.set_world(LIFE_SPAN, 60.0 * context.setting(MINUTES));
            Ok(())
        });
        to.system(PERIOD, |_, context| age(context));
        to.on(LANDED, |_, context, event| begin(context, event, [0.2, 0.35]));
        to.on(BORN, |_, context, event| begin(context, event, [0.0; 2]));
        to.on(DIED, |_, context, event| leave_ashes(context, event));
    }
}

fn begin(context: &mut Context, event: &Event, [youngest, oldest]: [f32; 2]) -> Outcome {
    let Some(id) = event.subject else { return Ok(()) };
    let (age, allotted) =
        (context.random.between(youngest, oldest), context.random.between(0.82, 1.18));
    context.insert(id, Allotted(allotted));
    set_age(context, id, age);
    Ok(())
}

/// It returns the stage, if that is new.
fn set_age(context: &mut Context, id: Id, age: f32) -> Option<Name> {
    let &(stage, _, speed, appetite) = STAGES.iter().rfind(|stage| stage.1 <= age)?;
    let [bulk, was_so] = context.stats(id, [BULK, stage]);
    context.set(id, AGE, age);
    context.modify(id, Modifier::times(SPEED, OLD_AGE, speed));
    context.modify(id, Modifier::times(APPETITE, OLD_AGE, appetite));
    context.get_mut::<Look>(id)?.size = (0.5 + 2.5 * age).min(1.0) * (0.8 + 0.4 * bulk);
    (was_so < 0.5).then(|| {
        STAGES.iter().for_each(|other| context.set(id, other.0, f32::from(other.0 == stage)));
        stage
    })
}

fn age(context: &mut Context) -> Outcome {
    let step = lives(context, PERIOD);
    for &id in &*context.all(GLIM) {
        let age = context.base(id, AGE) + step;
        if age > context.get::<Allotted>(id).map_or(1.0, |allotted| allotted.0) {
            context.kill(id, OLD_AGE, None);
        } else if let Some(stage) = set_age(context, id, age) {
            let how = match stage {
                YOUNGSTER => "is old enough to leave its mother's side",
                ADULT => "has grown up",
                _ => "has grown old",
            };
            let text = format!("{} {how}.", context.name(id));
            context.emit(Event::about(GREW, id).label(stage).told(0.08, text));
        }
    }
    for &id in &*context.all(ASHES) {
        if context.get::<Fading>(id).is_none_or(|fading| fading.0 <= context.tick()) {
            context.remove(id);
        }
    }
    Ok(())
}

fn leave_ashes(context: &mut Context, event: &Event) -> Outcome {
    let glim = event
        .subject
        .and_then(|id| Some((id, context.body(id)?, context.get::<Look>(id)?.clone())));
    let Some((id, body, look)) = glim.filter(|glim| glim.1.kind == GLIM) else { return Ok(()) };
    // Those of one lost in the water wash ashore.
    let nearest_dry = |_: &_, at: glam::Vec2, ground: crate::Ground| {
        ground.is_dry().then(|| -at.distance(body.at))
    };
    let ashore = (!body.ground.is_dry()).then(|| seek(context, (body.at, 10.0), 24, nearest_dry));
    let (interest, how) = match (event.label, event.other) {
        (OLD_AGE, _) => (0.15, "died of old age".into()),
        (_, Some(killer)) => (0.4, format!("was taken by {}", context.name(killer))),
        (cause, None) => (0.25, format!("died of {cause}")),
    };
    let text = format!("{} {how}.", look.name);
    let remains = Look { name: format!("{}'s ashes", look.name), ..look };
    let ashes = context.spawn(ASHES, ashore.flatten().map_or(body.at, |found| found.0), remains);
    context.insert(ashes, Fading(after(context, ASHES_LAST)));
    context.emit(Event::about(PASSED, id).other(ashes).label(event.label).told(interest, text));
    Ok(())
}
