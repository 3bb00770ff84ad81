//! The world as a module's functions see it.

use std::collections::BTreeMap;
use std::ops::Deref;
use std::rc::Rc;

use glam::Vec2;

use super::crowd::Crowd;
use super::event::{DIED, NEW_GROUND};
use super::mind::Mind;
use super::stats::{Applied, Columns, Sheet};
use crate::{
    Body, Event, Ground, Habitat, Id, Larder, Look, Modifier, Name, Random, Registry, Seen,
};

/// A module's id, and the values of its settings.
pub(crate) type Dials = (Name, Vec<(Name, f32)>);

/// Entities, stats, food, ground, chance and events.
///
/// Asking about an entity that has gone gives `None` or 0, and changing one does nothing.
pub struct Context {
    /// The world's one generator.
    pub random: Random,
    /// The food that lies about.
    pub larder: Larder,
    pub(crate) tick: u64,
    pub(crate) size: Vec2,
    pub(crate) habitat: Box<dyn Habitat>,
    pub(crate) raised: Vec<(Vec2, f32)>,
    pub(crate) ecs: hecs::World,
    /// Each kind's entities, oldest first. All work goes in this order, and never in the ECS's own,
    /// which a snapshot does not keep.
    pub(crate) kinds: BTreeMap<Name, Rc<Vec<Id>>>,
    pub(crate) leaving: Vec<Id>,
    pub(crate) crowd: Crowd,
    pub(crate) columns: Rc<Columns>,
    pub(crate) sheet: Sheet,
    pub(crate) registry: Rc<Registry>,
    pub(crate) events: Vec<Event>,
    pub(crate) dials: Vec<Dials>,
    /// The module whose function is running.
    pub(crate) caller: usize,
    /// Modules that have just switched off.
    pub(crate) failed: Vec<usize>,
    pub(crate) is_tide_called: bool,
}

impl Context {
    /// The ticks that have passed.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// The habitat's sides.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    /// The ground at a point.
    #[inline]
    pub fn ground(&self, at: Vec2) -> Ground {
        self.habitat.ground(at)
    }

    /// The nearest point of the habitat.
    #[inline]
    pub fn inside(&self, at: Vec2) -> Vec2 {
        // In this order a NaN comes inside too.
        let within = |along: f32, side: f32| along.max(0.5).min(side - 0.5);
        Vec2::new(within(at.x, self.size.x), within(at.y, self.size.y))
    }

    /// From 0 at night to 1 with the sun at its highest.
    pub fn daylight(&self) -> f32 {
        self.habitat.daylight()
    }

    /// Makes a disc of new land, if the habitat can, and tells of it either way, so that plants
    /// thrive there. It returns whether land rose.
    pub fn raise_ground(&mut self, centre: Vec2, radius: f32) -> bool {
        let (centre, radius) =
            (self.inside(centre), if radius > 1.0 { radius.min(32.0) } else { 1.0 });
        let has_risen = self.habitat.raise(centre, radius);
        self.raised.extend(has_risen.then_some((centre, radius)));
        self.emit(Event::new(NEW_GROUND).at(centre).value(radius));
        has_risen
    }

    /// The genes, skills and foods of every module that is on.
    pub fn registry(&self) -> Rc<Registry> {
        self.registry.clone()
    }

    /// The id of the module that is running.
    pub fn module(&self) -> Name {
        self.dials.get(self.caller).map_or(Name::NONE, |dials| dials.0)
    }

    /// One of its settings, or 0 if it has no such setting.
    pub fn setting(&self, key: Name) -> f32 {
        let values = self.dials.get(self.caller).map_or(&[][..], |dials| &dials.1);
        values.iter().find(|value| value.0 == key).map_or(0.0, |value| value.1)
    }

    /// Tells of something.
    pub fn emit(&mut self, event: Event) {
        let at = event.at.or_else(|| Some(self.body(event.subject?)?.at));
        self.events.push(Event { tick: self.tick, module: self.module(), at, ..event });
    }

    /// Has the tide that the world most needs come before this tick ends.
    pub fn call_tide(&mut self) {
        self.is_tide_called = true;
    }

    /// Makes an entity. If any action is for its kind, it starts to act.
    pub fn spawn(&mut self, kind: Name, at: Vec2, look: Look) -> Id {
        let at = self.inside(at);
        let body = Body {
            kind,
            at,
            heading: self.random.direction(),
            altitude: 0.0,
            pace: 0.0,
            rise: 0.0,
            ground: self.ground(at),
            action: Name::NONE,
            has_arrived: false,
            is_gone: false,
        };
        let sheet = Sheet::default().fitted(&self.columns);
        let id = Id(self.ecs.spawn((body, look, sheet, Mind::default())));
        Rc::make_mut(self.kinds.entry(kind).or_default()).push(id);
        id
    }

    /// Takes an entity out of the world at the end of this tick. It returns whether it was here.
    pub fn remove(&mut self, id: Id) -> bool {
        let body = self.get_mut::<Body>(id);
        let was_here = body.is_some_and(|body| !std::mem::replace(&mut body.is_gone, true));
        self.leaving.extend(was_here.then_some(id));
        was_here
    }

    /// The same, and tells that it died of `cause`, at the hands of any `killer`.
    pub fn kill(&mut self, id: Id, cause: Name, killer: Option<Id>) {
        if self.remove(id) {
            self.emit(Event { other: killer, ..Event::about(DIED, id).label(cause) });
        }
    }

    /// Whether an entity is here, and is not leaving.
    pub fn is_alive(&self, id: Id) -> bool {
        self.get::<Body>(id).is_some_and(|body| !body.is_gone)
    }

    /// Every entity of a kind, oldest first.
    pub fn all(&self, kind: Name) -> Rc<Vec<Id>> {
        self.kinds.get(&kind).cloned().unwrap_or_default()
    }

    /// Every entity within `radius` of a point, as it stood at the end of the last tick.
    pub fn near(&self, at: Vec2, radius: f32) -> impl Iterator<Item = Seen> {
        self.crowd.near(at, radius)
    }

    /// An entity's body.
    pub fn body(&self, id: Id) -> Option<Body> {
        self.get::<Body>(id).map(|body| *body)
    }

    /// What to call it in a sentence: its name, or else "a" and its kind.
    pub fn name(&self, id: Id) -> String {
        let own =
            self.get::<Look>(id).map(|look| look.name.clone()).filter(|name| !name.is_empty());
        own.or_else(|| Some(format!("a {}", self.body(id)?.kind))).unwrap_or("someone".into())
    }

    /// Puts an entity somewhere, at once.
    pub fn place(&mut self, id: Id, at: Vec2) {
        let at = self.inside(at);
        self.get_mut::<Body>(id).into_iter().for_each(|body| body.at = at);
    }

    /// Has a creature drop its plan, and think again at once.
    pub fn startle(&mut self, id: Id) {
        self.get_mut::<Mind>(id).into_iter().for_each(Mind::drop_plan);
    }

    /// An entity's component: its [`Look`], or one of the module's own.
    pub fn get<C: hecs::Component>(&self, id: Id) -> Option<impl Deref<Target = C> + '_> {
        self.ecs.get::<&C>(id.0).ok()
    }

    /// The same, to change.
    #[inline]
    pub fn get_mut<C: hecs::Component>(&mut self, id: Id) -> Option<&mut C> {
        self.ecs.query_one_mut::<&mut C>(id.0).ok()
    }

    /// Gives an entity a component, in place of any of that type.
    pub fn insert<C: hecs::Component>(&mut self, id: Id, component: C) {
        _ = self.ecs.insert_one(id.0, component);
    }

    /// An entity's stat, with its modifiers. One that nobody has registered is 0.
    pub fn stat(&self, id: Id, name: Name) -> f32 {
        self.stats(id, [name])[0]
    }

    /// Several at once, which is quicker.
    #[inline]
    pub fn stats<const N: usize>(&self, id: Id, names: [Name; N]) -> [f32; N] {
        let read = |sheet: &Sheet| names.map(|name| self.columns.read(&sheet.values, name));
        self.get::<Sheet>(id).map_or([0.0; N], |sheet| read(&sheet))
    }

    /// The same without its modifiers.
    pub fn base(&self, id: Id, name: Name) -> f32 {
        self.get::<Sheet>(id).map_or(0.0, |sheet| self.columns.read(&sheet.bases, name))
    }

    /// Sets that base, within the stat's range. It is for the module that keeps the stat; others
    /// [modify](Self::modify) it.
    pub fn set(&mut self, id: Id, name: Name, base: f32) {
        self.change(id, |sheet, columns| sheet.set(columns, name, |_| base));
    }

    /// Adds to that base.
    pub fn nudge(&mut self, id: Id, name: Name, by: f32) {
        self.change(id, |sheet, columns| sheet.set(columns, name, |base| base + by));
    }

    /// Puts a modifier on an entity.
    pub fn modify(&mut self, id: Id, modifier: Modifier) {
        let (module, tick) = (self.module(), self.tick);
        self.change(id, |sheet, columns| sheet.modify(columns, module, modifier, tick));
    }

    /// One of the world's own stats.
    pub fn world_stat(&self, name: Name) -> f32 {
        self.columns.read(&self.sheet.values, name)
    }

    /// Sets its base.
    pub fn set_world(&mut self, name: Name, base: f32) {
        self.sheet.set(&self.columns, name, |_| base);
    }

    /// Puts a modifier on the world.
    pub fn modify_world(&mut self, modifier: Modifier) {
        let module = self.module();
        self.sheet.modify(&self.columns, module, modifier, self.tick);
    }

    #[inline]
    fn change(&mut self, id: Id, change: impl FnOnce(&mut Sheet, &Columns)) {
        if let Ok(sheet) = self.ecs.query_one_mut::<&mut Sheet>(id.0) {
            change(sheet, &self.columns);
        }
    }

    pub(crate) fn everyone(&self) -> impl Iterator<Item = Id> {
        self.kinds.values().flat_map(|ids| ids.iter().copied())
    }

    pub(crate) fn drop_modifiers(&mut self, has_ended: impl Fn(&Applied) -> bool) {
        for sheet in self.ecs.query_mut::<&mut Sheet>().into_iter().chain([&mut self.sheet]) {
            sheet.drop_modifiers(&self.columns, &has_ended);
        }
    }

    /// Takes out those who are leaving, and notes where the rest stand.
    pub(crate) fn settle(&mut self) {
        if !self.leaving.is_empty() {
            let mut thinned: Vec<_> =
                self.leaving.iter().filter_map(|&id| Some(self.body(id)?.kind)).collect();
            thinned.sort_unstable();
            thinned.dedup();
            self.leaving.drain(..).for_each(|id| _ = self.ecs.despawn(id.0));
            for ids in self.kinds.iter_mut().filter(|kind| thinned.contains(kind.0)) {
                Rc::make_mut(ids.1).retain(|id| self.ecs.contains(id.0));
            }
            self.kinds.retain(|_, ids| !ids.is_empty());
        }
        let bodies = self.ecs.view_mut::<&Body>();
        let seen = |&id: &Id| {
            let &Body { kind, action, at, .. } = bodies.get(id.0)?;
            Some(Seen { id, kind, action, at, distance: 0.0 })
        };
        self.crowd.gather(self.kinds.values().flat_map(|ids| ids.iter()).filter_map(seen));
    }
}

impl std::fmt::Debug for Context {
    fn fmt(&self, to: &mut std::fmt::Formatter) -> std::fmt::Result {
        to.debug_struct("Context").field("tick", &self.tick).finish_non_exhaustive()
    }
}
