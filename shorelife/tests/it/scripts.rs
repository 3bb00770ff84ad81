//! What a script can do, and how its mistakes are told.

use shorelife::serde_json::json;
use shorelife::words::{GLIM, TIDE};
use shorelife::{Blueprint, Command, Error, Group, Id, Island, Refusal, Snapshot, World, name};

/// Six glims that wander by the world's dice, so that any harm to them shows.
const FLOCK: &str = r#"
    manifest("flock", #{ version: 1, about: "Glims that wander." });
    add_stat("joy", #{ group: "need", start: 0.5 });
    add_system(#{ run: land });
    add_action("roam", #{ consider: roam });
    fn land() { if tick() == 1 { for n in 0..6 { create("glim", [30 + n, 32], #{ name: `G${n}` }); } } }
    fn roam(glim) { #{ score: 0.1, thought: "Off we go.", target: somewhere(glim, 3) } }
"#;

pub fn versioned(version: u32, options: &str, body: &str) -> Result<Blueprint, Error> {
    let header =
        format!(r#"manifest("test", #{{ version: {version}, about: "A test", {options} }});"#);
    Blueprint::script("test.rhai", &format!("{header}\n{body}"))
}

pub fn script(body: &str) -> Blueprint {
    versioned(1, "", body).unwrap()
}

pub fn flock() -> World {
    let island = Box::new(Island::sized(1, 64).unwrap());
    let mut world = World::new(1, island, &[Blueprint::script("flock", FLOCK).unwrap()]).unwrap();
    world.run(2);
    world
}

pub fn flock_with(body: &str) -> World {
    let mut world = flock();
    world.install(script(body)).unwrap();
    world
}

pub fn fault(world: &World) -> Option<String> {
    world.modules().pop().unwrap().last_fault.map(|fault| fault.0)
}

/// A copy by way of bytes, which is given no script.
pub fn reloaded(world: &World) -> World {
    let mut natives = world.blueprints();
    natives.retain(|module| module.source().is_none());
    let snapshot = Snapshot::from_bytes(&world.snapshot().to_bytes()).unwrap();
    World::restore(&snapshot, world.habitat().fork(), &natives).unwrap()
}

fn first(world: &World) -> Id {
    world.context().all(GLIM)[0]
}

fn told(world: &World) -> &str {
    assert_eq!(fault(world), None);
    &world.news().last().unwrap().text
}

#[test]
fn an_action_is_chosen_walked_to_and_finished() {
    let mut world = flock_with(
        r#"add_mark("pious");
        add_action("pray", #{ when: is_late, consider: weigh, finish: bless });
        fn is_late() { tick() > 20 }
        fn weigh(glim) { if !glim.has("pious") { #{ score: 1, thought: "Hush.", target: [33, 30], seconds: 1 } } }
        fn bless(glim, plan) {
            if distance(glim, plan.target) > 1 { throw "not there"; }
            glim.set("pious", 1);
            glim.modify("joy", #{ factor: 2, seconds: 60 });
        }"#,
    );
    world.run(18);
    assert_eq!(world.card(first(&world)).unwrap().thought, "Off we go.");
    world.run(100);
    assert_eq!(fault(&world), None);
    assert!(world.view().figures.iter().all(|figure| figure.marks == [name!("pious")]));
    assert_eq!(world.context().stat(first(&world), name!("joy")), 1.0);
    world.run(300);
    assert_eq!(world.context().stat(first(&world), name!("joy")), 0.5);
}

#[test]
fn genes_skills_foods_tides_and_listeners_are_registered() {
    let mut world = flock_with(
        r#"add_gene("wit", #{ group: "personality", start: 0.25, spread: 0.1 });
        add_skill("juggling", #{ about: "Quick hands.", effects: #{ speed: 1.1 } });
        add_food("manna", #{ nourishment: 1 });
        add_tide("manna", #{ text: "Manna falls.", need: need, bring: bring });
        add_command("pray", #{ run: pray });
        on("tide", thank);
        fn need() { 1 }
        fn bring() { put_food("manna", [32, 32], 2); }
        fn pray(arguments) { call_tide(); }
        fn thank(event) { emit("thanks", #{ text: `${food_near([30, 30], 9, event.label).amount} meals` }); }"#,
    );
    world.command(&Command::new(name!("pray"), ())).unwrap();
    assert_eq!(told(&world), "2.0 meals");
    assert_eq!(world.census().times_with(TIDE, name!("manna")), 1);
    let stats = world.card(first(&world)).unwrap().stats;
    assert!(stats.contains(&(name!("wit"), Group::Personality, 0.25)));
    assert!(stats.contains(&(name!("juggling"), Group::Skill, 1.0)));
}

#[test]
fn settings_keep_their_types_and_apply_on_the_next_tick() {
    let mut world = flock_with(
        r#"add_setting("rate", #{ about: "", start: 2, range: [0, 9] });
        add_setting("count", #{ about: "", start: 3.0, range: [1, 9], whole: true });
        add_setting("loud", #{ about: "", start: false });
        add_system(#{ run: say });
        fn say() { emit("said", #{ text: `${setting("rate")} ${setting("count")} ${setting("loud")}` }); }"#,
    );
    world.tick();
    assert_eq!(told(&world), "2.0 3 false");
    let set = |key, value| Command::Set { module: name!("test"), key, value };
    world.command(&set(name!("loud"), json!(true))).unwrap();
    world.command(&set(name!("count"), json!(4.5))).unwrap_err();
    world.tick();
    assert_eq!(told(&world), "2.0 3 true");
}

#[test]
fn whole_numbers_are_as_good_as_fractions() {
    let mut world = flock_with(
        r#"add_system(#{ run: say });
        fn say() { let x = 3; x /= 2; emit("said", #{ text: `${1 / 2} ${x} ${sqrt(4)} ${2 == 2.0} ${[7, 8][floor(3 / 2)]}` }); }"#,
    );
    world.tick();
    assert_eq!(told(&world), "0.5 1.5 2.0 true 8");
    let header = r#"manifest("test", #{ version: 2.0, about: "" });"#;
    assert_eq!(Blueprint::script("", header).unwrap().info().unwrap().version, 2);
}

#[test]
fn a_senders_mistake_is_refused_and_does_not_count_against_the_module() {
    let mut world = flock_with(
        r#"add_command("cheer", #{ run: cheer, takes: #{ by: 0.25 } });
        fn cheer(arguments) {
            anyone("glim").nudge("joy", arguments.by);
            if arguments.by < 0 { refuse("that is no cheer"); }
        }"#,
    );
    let joy = |world: &World| -> f32 {
        world.context().all(GLIM).iter().map(|&id| world.context().stat(id, name!("joy"))).sum()
    };
    for arguments in
        [json!({"by": -1}), json!({"by": "x"}), json!({"bye": 1}), json!(3), json!({"by": 1e300})]
    {
        let refused = world.command(&Command::new(name!("cheer"), arguments));
        assert!(matches!(refused, Err(Error::Refused(Refusal::Invalid(_)))), "{refused:?}");
    }
    assert_eq!((joy(&world), fault(&world)), (3.0, None));
    world.command(&Command::new(name!("cheer"), ())).unwrap();
    assert_eq!(joy(&world), 3.25);
}

#[test]
fn a_mistake_names_its_file_line_and_cause() {
    for (body, line, cause) in [
        ("\nlet x = ;", 3, "Unexpected ';'"),
        ("fn f() {\n\n  typo + 1\n}", 4, "typo"),
        ("let hidden = 1;\nfn f() { hidden }", 3, "hidden"),
        ("\nadd_system(#{ run: f, evry: 1 });\nfn f() {}", 3, "unknown field `evry`"),
        ("add_system(#{ run: f, each: \"glim\" });\nfn f() {}", 2, "`fn f(creature)` is needed"),
        ("add_setting(\"x\", #{ about: \"\", start: 3, range: [0, 1] });", 2, "from 0 to 1, not 3"),
        ("add_mark(\"two words\");", 2, "is not a name"),
        ("count(\"glim\");", 2, "cannot be reached"),
        ("loop {}", 2, "ran out of operations"),
    ] {
        let error = versioned(1, "", body).unwrap_err().to_string();
        assert!(
            error.starts_with(&format!("test.rhai:{line}: ")) && error.contains(cause),
            "{error}"
        );
    }
    assert!(Blueprint::script("a.rhai", "").unwrap_err().to_string().contains("manifest("));
    let endless = Blueprint::read_script("a.rhai", std::io::repeat(b' ')).unwrap_err();
    assert_eq!(endless.to_string(), "a.rhai: it is over 65536 bytes");
}

#[test]
fn a_file_makes_the_same_world_however_it_was_saved() {
    let windows = format!("\u{feff}{}", FLOCK.replace('\n', "\r\n"));
    let wide = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [windows.into_bytes(), wide] {
        let module = Blueprint::read_script("other.rhai", &bytes[..]).unwrap();
        let mut world = World::new(1, flock().habitat().fork(), &[module]).unwrap();
        world.run(2);
        assert_eq!(world.hash(), flock().hash());
    }
}

const COUNTER: &str = r#"add_system(#{ run: count_up, each: "glim" });
    fn count_up(glim) {
        glim.remember("steps", (glim.recall("steps") ?? 0) + 1);
        remember("total", (recall("total") ?? 0) + 1);
    }"#;

#[test]
fn an_upgrade_migrates_what_is_remembered_or_changes_nothing() {
    let upgrade = |creature: &str| {
        let body = format!(
            r#"add_system(#{{ run: say }});
            fn say() {{ emit("said", #{{ text: `${{recall("sum")}} ${{anyone("glim").recall("paces")}}` }}); }}
            fn of_world(version, memory) {{ #{{ sum: memory.total + version }} }}
            fn of_creature(version, memory) {{ {creature} }}"#
        );
        versioned(2, "migrate: of_world, migrate_creature: of_creature", &body).unwrap()
    };
    let mut world = flock_with(COUNTER);
    world.run(10);
    let hash = world.hash();
    for bad in ["throw \"no\"", "loop {}", "7", "count(\"glim\")"] {
        assert!(matches!(world.install(upgrade(bad)), Err(Error::Migration { .. })), "{bad}");
        assert_eq!(world.hash(), hash);
    }
    let before = world.install(upgrade("#{ paces: 2 * memory.steps }")).unwrap();
    world = reloaded(&world);
    world.tick();
    assert_eq!(told(&world), "61 20");
    assert!(matches!(world.install(script(COUNTER)), Err(Error::Older { .. })));
    assert_eq!(World::restore(&before, world.habitat().fork(), &[]).unwrap().hash(), hash);
}

#[test]
fn a_script_is_refused_if_it_lacks_or_would_replace_a_module() {
    let mut world =
        World::new(1, flock().habitat().fork(), &shorelife::standard_modules()).unwrap();
    let (hash, native) = (world.hash(), world.modules()[0].info.id);
    let needy = versioned(1, r#"requires: ["nothing"]"#, "").unwrap();
    assert!(matches!(world.install(needy), Err(Error::Requires { .. })));
    let source = format!(r#"manifest("{native}", #{{ version: 9, about: "" }});"#);
    assert!(matches!(world.command(&Command::Install { source }), Err(Error::Taken { .. })));
    assert_eq!(world.hash(), hash);
}
