//! A world as plain data, and the way back.

use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use glam::Vec2;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::context::Dials;
use super::crowd::Crowd;
use super::mind::Mind;
use super::module::{Health, Slot};
use super::registrar::Parts;
use super::stats::{Columns, Sheet};
use super::world::Tally;
use crate::{
    Blueprint, Body, Context, Error, Habitat, Id, Larder, Look, Morsel, Name, Random, Setting,
    Stat, World,
};

const FORMAT: u32 = 1;
const SIDES: [f32; 2] = [16.0, 4096.0];

/// All of a world but its habitat and its modules' Rust code. Scripts are in it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    format: u32,
    tick: u64,
    random: Random,
    raised: Vec<(Vec2, f32)>,
    stats: Vec<Stat>,
    sheet: Sheet,
    entities: Vec<(Id, Body, Look, Sheet, Mind)>,
    /// The ids that the next entities will have.
    spare_ids: Vec<Id>,
    morsels: Vec<Morsel>,
    tally: Tally,
    modules: Vec<Kept>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Kept {
    id: Name,
    version: u32,
    source: Option<String>,
    health: Health,
    /// Those that are not at their defaults.
    settings: BTreeMap<Name, f32>,
    state: Value,
    /// Each one's version and rows.
    components: BTreeMap<Name, (u32, Vec<(Id, Value)>)>,
}

impl Snapshot {
    pub(crate) fn empty(seed: u64) -> Self {
        let (raised, stats, sheet, entities, spare_ids, morsels, tally, modules) =
            Default::default();
        let (format, random) = (FORMAT, Random::new(seed));
        Self {
            format,
            tick: 0,
            random,
            raised,
            stats,
            sheet,
            entities,
            spare_ids,
            morsels,
            tally,
            modules,
        }
    }

    /// The tick that it was taken on.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    /// As JSON.
    pub fn to_bytes(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("every key is a name")
    }

    /// From that JSON.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        #[derive(Deserialize)]
        struct Header {
            format: u32,
        }
        let damaged = |cause: serde_json::Error| Error::BadSnapshot(cause.to_string());
        check_format(serde_json::from_slice::<Header>(bytes).map_err(damaged)?.format)?;
        serde_json::from_slice(bytes).map_err(damaged)
    }

    /// The ECS needs its live and spare ids to be 0, 1, 2 and so on, each once.
    fn check_ids(&self) -> Result<(), Error> {
        let ids = self.entities.iter().map(|entity| &entity.0).chain(&self.spare_ids);
        let mut numbers: Vec<_> = ids.map(|id| id.0.id()).collect();
        numbers.sort_unstable();
        let is_whole = numbers.iter().zip(0..).all(|(&number, place)| number == place);
        is_whole.then_some(()).ok_or(Error::BadSnapshot("its entities' ids do not add up".into()))
    }

    /// The snapshot's modules in their order, then the rest of those offered.
    fn blueprints(&self, offered: &[Blueprint]) -> Result<Vec<Blueprint>, Error> {
        let held = self.modules.iter().map(|kept| {
            match (offered.iter().find(|blueprint| blueprint.id == kept.id), &kept.source) {
                (Some(blueprint), _) => Ok(blueprint.clone()),
                (None, Some(source)) => Blueprint::from_source(kept.id, source),
                (None, None) => Err(Error::Unknown { what: "module", name: kept.id }),
            }
        });
        let is_new =
            |blueprint: &&Blueprint| self.modules.iter().all(|kept| kept.id != blueprint.id);
        held.chain(offered.iter().filter(is_new).cloned().map(Ok)).collect()
    }
}

fn check_format(found: u32) -> Result<(), Error> {
    (found <= FORMAT).then_some(()).ok_or(Error::NewerSnapshot { found, known: FORMAT })
}

/// Refuses modules that lack what they need, or that claim the same name.
fn check_together(slots: &[Slot]) -> Result<(), Error> {
    let mut taken: BTreeSet<_> = Stat::CORE.iter().map(|stat| ("stat", stat.name)).collect();
    for Slot { parts, .. } in slots {
        let module = parts.info.id;
        let is_missing = |needs: &&Name| slots.iter().all(|slot| slot.parts.info.id != **needs);
        if let Some(&needs) = parts.info.requires.iter().find(is_missing) {
            return Err(Error::Requires { module, needs });
        }
        let mut claims = std::iter::once(("module", module))
            .chain(parts.registry.stats.iter().map(|stat| ("stat", stat.name)))
            .chain(parts.deeds.iter().map(|deed| ("action", deed.action.name)))
            .chain(parts.commands.iter().map(|command| ("command", command.0)))
            .chain(parts.boons.iter().map(|boon| ("tide", boon.tide.name)));
        if let Some((what, name)) = claims.find(|&claim| !taken.insert(claim)) {
            return Err(Error::Taken { module, what, name });
        }
    }
    Ok(())
}

fn revive(index: usize, blueprint: Blueprint, kept: Option<&Kept>) -> Result<Slot, Error> {
    let parts = (blueprint.make)()?;
    let (module, offered) = (parts.info.id, parts.info.version);
    // A script could not read a native module's data, which would be lost.
    if blueprint.source.is_some() && kept.is_some_and(|kept| kept.source.is_none()) {
        return Err(Error::Taken { module, what: "module", name: module });
    }
    if let Some(held) = kept.map(|kept| kept.version).filter(|&held| held > offered) {
        return Err(Error::Older { module, offered, held });
    }
    let state = (parts.revive)(kept.map(|kept| (kept.version, kept.state.clone())));
    let state = state.map_err(|cause| Error::Migration { module, cause })?;
    let health = kept.map(|kept| kept.health.clone()).unwrap_or_default();
    Ok(Slot { index, blueprint, parts, state, health })
}

/// A setting keeps its value through an upgrade, if its new range allows.
fn dials(parts: &Parts, kept: Option<&Kept>) -> Dials {
    let value = |setting: &Setting| {
        let held = kept.and_then(|kept| kept.settings.get(&setting.key));
        (
            setting.key,
            held.and_then(|&held| setting.check(&held.into()).ok()).unwrap_or(setting.default),
        )
    };
    (parts.info.id, parts.settings.iter().map(value).collect())
}

impl World {
    /// Everything, as it stands between two ticks.
    pub fn snapshot(&self) -> Snapshot {
        let context = &self.context;
        let entity = |id: Id| {
            let (look, sheet) =
                (context.get::<Look>(id)?.clone(), context.get::<Sheet>(id)?.clone());
            Some((id, context.body(id)?, look, sheet, context.get::<Mind>(id)?.clone()))
        };
        Snapshot {
            format: FORMAT,
            tick: context.tick,
            random: context.random.clone(),
            raised: context.raised.clone(),
            stats: context.columns.stats.clone(),
            sheet: context.sheet.clone(),
            entities: context.everyone().filter_map(entity).collect(),
            spare_ids: context.ecs.freelist().map(Id).collect(),
            morsels: context.larder.all().copied().collect(),
            tally: self.tally.clone(),
            modules: self.slots.iter().map(|slot| self.keep(slot)).collect(),
        }
    }

    /// A fingerprint of its snapshot.
    pub fn hash(&self) -> u64 {
        twox_hash::XxHash64::oneshot(0, &self.snapshot().to_bytes())
    }

    fn keep(&self, Slot { index, blueprint, parts, state, health }: &Slot) -> Kept {
        let context = &self.context;
        let components = parts.components.iter().map(|stored| {
            let rows = context.everyone().filter_map(|id| Some((id, (stored.save)(context, id)?)));
            (stored.name, (stored.version, rows.collect()))
        });
        let values = context.dials[*index].1.iter().zip(&parts.settings);
        Kept {
            id: parts.info.id,
            version: parts.info.version,
            source: blueprint.source.clone(),
            health: health.clone(),
            settings: values
                .filter(|(value, setting)| value.1 != setting.default)
                .map(|pair| *pair.0)
                .collect(),
            state: (parts.save)(&**state),
            components: components.collect(),
        }
    }

    /// Goes on from a snapshot, as if it had never stopped.
    ///
    /// `modules` must hold each of its modules that is not a script. A later version migrates the
    /// data, and a module that the snapshot lacks is added.
    pub fn restore(
        snapshot: &Snapshot,
        habitat: Box<dyn Habitat>,
        modules: &[Blueprint],
    ) -> Result<Self, Error> {
        check_format(snapshot.format)?;
        snapshot.check_ids()?;
        let blueprints = snapshot.blueprints(modules)?.into_iter().enumerate();
        let slots = blueprints
            .map(|(index, blueprint)| revive(index, blueprint, snapshot.modules.get(index)));
        let slots = slots.collect::<Result<Vec<_>, _>>()?;
        check_together(&slots)?;
        let mut context = Context::restore(snapshot, habitat, &slots)?;
        for (Slot { index, parts, .. }, kept) in slots.iter().zip(&snapshot.modules) {
            context.caller = *index;
            for stored in &parts.components {
                let Some((version, rows)) = kept.components.get(&stored.name) else { continue };
                for (id, data) in rows {
                    let loaded = (stored.load)(&mut context, *id, *version, data.clone());
                    loaded.map_err(|cause| Error::Migration { module: kept.id, cause })?;
                }
            }
        }
        let (wiring, news) = Default::default();
        let mut world = Self { context, slots, wiring, tally: snapshot.tally.clone(), news };
        world.rewire();
        world.context.settle();
        Ok(world)
    }
}

impl Context {
    fn restore(
        snapshot: &Snapshot,
        mut habitat: Box<dyn Habitat>,
        slots: &[Slot],
    ) -> Result<Self, Error> {
        let (size, [least, most]) = (habitat.size(), SIDES);
        if let Some(found) = size.to_array().into_iter().find(|side| !(least..=most).contains(side))
        {
            return Err(Error::HabitatSize { found, least, most });
        }
        snapshot.raised.iter().for_each(|&(centre, radius)| _ = habitat.raise(centre, radius));
        habitat.advance(snapshot.tick);
        let mut columns = Columns::default();
        let registered = slots.iter().flat_map(|slot| &slot.parts.registry.stats);
        snapshot
            .stats
            .iter()
            .chain(&Stat::CORE)
            .chain(registered)
            .for_each(|&stat| columns.declare(stat));
        let (mut ecs, mut kinds) = (hecs::World::new(), BTreeMap::<_, Rc<Vec<_>>>::new());
        for (id, body, look, sheet, mind) in snapshot.entities.iter().cloned() {
            ecs.spawn_at(id.0, (body, look, sheet.fitted(&columns), mind));
            Rc::make_mut(kinds.entry(body.kind).or_default()).push(id);
        }
        ecs.set_freelist(&snapshot.spare_ids.iter().map(|id| id.0).collect::<Vec<_>>());
        let mut larder = Larder::new(size);
        snapshot.morsels.iter().for_each(|&morsel| larder.put(morsel));
        Ok(Self {
            random: snapshot.random.clone(),
            tick: snapshot.tick,
            raised: snapshot.raised.clone(),
            crowd: Crowd::new(size),
            sheet: snapshot.sheet.clone().fitted(&columns),
            columns: Rc::new(columns),
            dials: slots
                .iter()
                .map(|slot| dials(&slot.parts, snapshot.modules.get(slot.index)))
                .collect(),
            registry: Rc::default(),
            leaving: Vec::new(),
            events: Vec::new(),
            failed: Vec::new(),
            caller: 0,
            is_tide_called: false,
            larder,
            size,
            habitat,
            ecs,
            kinds,
        })
    }
}
