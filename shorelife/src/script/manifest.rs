//! What a script declares at its top level. Each declaration is checked on its own line.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rhai::{Engine, FnPtr, Map};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::limits;
use super::sandbox::Answer;
use super::values::{Sentence, Share, read, too_many, word};
use crate::words::GLIM;
use crate::{Action, Climate, Food, Gene, Group, Name, Range, Setting, Skill, Stat, Tide};

/// The name of one of the script's functions.
pub type Function = String;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Header {
    pub version: u32,
    pub about: Sentence,
    #[serde(default)]
    pub requires: Vec<Name>,
    pub migrate: Option<Function>,
    pub migrate_creature: Option<Function>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct System {
    pub run: Function,
    /// In seconds.
    #[serde(default)]
    pub every: f32,
    pub each: Option<Name>,
    pub marked: Option<Name>,
}

/// An action's functions.
pub struct Ways {
    pub when: Option<Function>,
    pub consider: Function,
    pub finish: Option<Function>,
}

pub enum Declared {
    Setting(Setting),
    Stat(Stat),
    Gene(Gene),
    Skill(Skill),
    Food(Food),
    System(System),
    /// `None` hears all news.
    Listener(Option<Name>, Function),
    Action(Action, Ways),
    /// With the usual value of each argument.
    Command(Name, Function, serde_json::Map<String, Value>),
    Tide(Tide, [Function; 2]),
}

/// All that has been declared so far.
#[derive(Default)]
pub struct Manifest {
    pub header: Option<(Name, Header)>,
    pub declared: Vec<Declared>,
    /// The script's functions, each with how many arguments it takes.
    pub functions: Vec<(Function, usize)>,
}

/// It is `None` once the script has loaded.
pub type Draft = Rc<RefCell<Option<Manifest>>>;

impl Manifest {
    fn check(&self, function: Option<&Function>, arguments: &[&str]) -> Answer<()> {
        let is_defined = |name| self.functions.contains(&(String::clone(name), arguments.len()));
        match function.filter(|name| !is_defined(name)) {
            Some(name) => Err(format!("`fn {name}({})` is needed", arguments.join(", ")).into()),
            None => Ok(()),
        }
    }

    fn add(&mut self, declared: Declared) -> Answer<()> {
        if self.declared.len() == limits::DECLARATIONS {
            return too_many("declarations", limits::DECLARATIONS);
        }
        self.declared.push(declared);
        Ok(())
    }

    fn header(&mut self, id: Name, header: Header) -> Answer<()> {
        self.check(header.migrate.as_ref(), &["version", "memory"])?;
        self.check(header.migrate_creature.as_ref(), &["version", "memory"])?;
        match self.header.replace((id, header)) {
            None => Ok(()),
            Some(_) => Err("a module has one manifest".into()),
        }
    }

    fn setting(&mut self, key: Name, options: SettingOptions) -> Answer<()> {
        let SettingOptions { about, start, range, whole } = options;
        let range = match range {
            _ if start.is_boolean() => Range::Switch,
            Some([least, most]) if whole => Range::Whole(least.ceil() as i32, most.floor() as i32),
            Some([least, most]) => Range::Number(least, most),
            None => return Err("a setting that is a number needs `range: [least, most]`".into()),
        };
        if self.declared.iter().any(|it| matches!(it, Declared::Setting(it) if it.key == key)) {
            return Err(format!("there is a setting called `{key}` already").into());
        }
        let setting = Setting { key, about: about.0, range, default: 0.0 };
        let default = setting.check(&start).map_err(|cause| cause.to_string())?;
        self.add(Declared::Setting(Setting { default, ..setting }))
    }

    fn stat(&mut self, name: Name, StatOptions { group, start, range }: StatOptions) -> Answer<()> {
        let range @ [least, most] = range.unwrap_or([0.0, 1.0]);
        if !(least..=most).contains(&start) {
            return Err(format!("`{name}` must start from {least} to {most}, not {start}").into());
        }
        self.add(Declared::Stat(Stat { name, group: group.unwrap_or(Group::Hidden), start, range }))
    }

    fn gene(&mut self, name: Name, options: GeneOptions) -> Answer<()> {
        let GeneOptions { group, start: Share(start), spread: Share(spread) } = options;
        let group = group.unwrap_or(Group::Hidden);
        self.add(Declared::Gene(Gene { name, group, start, spread }))
    }

    fn skill(&mut self, name: Name, options: SkillOptions) -> Answer<()> {
        let SkillOptions { about: Sentence(about), is_trait, effects } = options;
        let effects = effects.into_iter().collect();
        self.add(Declared::Skill(Skill { name, is_trait, about, effects }))
    }

    fn food(&mut self, name: Name, options: FoodOptions) -> Answer<()> {
        let FoodOptions { nourishment: Share(nourishment), climate, is_gathered, known } = options;
        let is_gathered = is_gathered.unwrap_or(true);
        self.add(Declared::Food(Food { name, nourishment, climate, is_gathered, known: known.0 }))
    }

    fn system(&mut self, system: System) -> Answer<()> {
        self.check(Some(&system.run), system.each.map(|_| "creature").as_slice())?;
        match system {
            System { each: None, marked: Some(_), .. } => Err("`marked` needs `each`".into()),
            System { every: ..0.0, .. } => Err("`every` is in seconds, and not below 0".into()),
            _ => self.add(Declared::System(system)),
        }
    }

    fn listener(&mut self, kind: Option<Name>, hear: &FnPtr) -> Answer<()> {
        let hear = hear.fn_name().into();
        self.check(Some(&hear), &["event"])?;
        self.add(Declared::Listener(kind, hear))
    }

    fn action(&mut self, name: Name, options: ActionOptions) -> Answer<()> {
        let ActionOptions { when, consider, finish, kinds, leanings, replans, one_in } = options;
        self.check(when.as_ref(), &[])?;
        self.check(Some(&consider), &["creature"])?;
        self.check(finish.as_ref(), &["creature", "plan"])?;
        let (mut kinds, leanings) = (kinds.unwrap_or(vec![GLIM]), leanings.into_iter().collect());
        kinds.sort_unstable();
        kinds.dedup();
        let action =
            Action { name, kinds, leanings, replans, rarity: (one_in > 1).then_some(one_in) };
        self.add(Declared::Action(action, Ways { when, consider, finish }))
    }

    fn command(&mut self, name: Name, CommandOptions { run, takes }: CommandOptions) -> Answer<()> {
        self.check(Some(&run), &["arguments"])?;
        self.add(Declared::Command(name, run, takes))
    }

    fn tide(&mut self, name: Name, TideOptions { text, need, bring }: TideOptions) -> Answer<()> {
        self.check(Some(&need), &[])?;
        self.check(Some(&bring), &[])?;
        self.add(Declared::Tide(Tide { name, text: text.0 }, [need, bring]))
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SettingOptions {
    about: Sentence,
    start: Value,
    range: Option<[f32; 2]>,
    #[serde(default)]
    whole: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct StatOptions {
    group: Option<Group>,
    start: f32,
    range: Option<[f32; 2]>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct GeneOptions {
    group: Option<Group>,
    start: Share,
    spread: Share,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SkillOptions {
    about: Sentence,
    #[serde(default)]
    is_trait: bool,
    #[serde(default)]
    effects: BTreeMap<Name, f32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FoodOptions {
    nourishment: Share,
    climate: Option<Climate>,
    is_gathered: Option<bool>,
    #[serde(default)]
    known: Share,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ActionOptions {
    when: Option<Function>,
    consider: Function,
    finish: Option<Function>,
    kinds: Option<Vec<Name>>,
    #[serde(default)]
    leanings: BTreeMap<Name, f32>,
    #[serde(default)]
    replans: bool,
    #[serde(default)]
    one_in: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CommandOptions {
    run: Function,
    #[serde(default)]
    takes: serde_json::Map<String, Value>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct TideOptions {
    text: Sentence,
    need: Function,
    bring: Function,
}

fn declare(draft: &Draft, add: impl FnOnce(&mut Manifest) -> Answer<()>) -> Answer<()> {
    add(draft.borrow_mut().as_mut().ok_or("this can be declared only as a module loads")?)
}

/// Offers a declaration that takes a name and a map of options.
fn named<T: DeserializeOwned + 'static>(
    (engine, draft): (&mut Engine, &Draft),
    function: &str,
    add: fn(&mut Manifest, Name, T) -> Answer<()>,
) {
    let draft = draft.clone();
    engine.register_fn(function, move |name: &str, options: Map| {
        declare(&draft, |manifest| add(manifest, own_name(name)?, read(options)?))
    });
}

fn own_name(text: &str) -> Answer<Name> {
    if text.is_empty() { Err("a name cannot be empty".into()) } else { word(text) }
}

pub fn register(engine: &mut Engine, draft: &Draft) {
    named((engine, draft), "manifest", Manifest::header);
    named((engine, draft), "add_setting", Manifest::setting);
    named((engine, draft), "add_stat", Manifest::stat);
    named((engine, draft), "add_gene", Manifest::gene);
    named((engine, draft), "add_skill", Manifest::skill);
    named((engine, draft), "add_food", Manifest::food);
    named((engine, draft), "add_action", Manifest::action);
    named((engine, draft), "add_command", Manifest::command);
    named((engine, draft), "add_tide", Manifest::tide);
    let [a, b, c, d] = [(); 4].map(|()| draft.clone());
    engine
        .register_fn("add_mark", move |name: &str| {
            declare(&a, |manifest| manifest.add(Declared::Stat(Stat::mark(own_name(name)?))))
        })
        .register_fn("add_system", move |options: Map| {
            declare(&b, |manifest| manifest.system(read(options)?))
        })
        .register_fn("on", move |kind: &str, hear: FnPtr| {
            declare(&c, |manifest| manifest.listener(Some(own_name(kind)?), &hear))
        })
        .register_fn("on_news", move |hear: FnPtr| {
            declare(&d, |manifest| manifest.listener(None, &hear))
        });
}
