//! A bad script harms nothing else.

use shorelife::name;
use shorelife::words::SWITCHED_OFF;

use crate::scripts::{fault, flock, flock_with, reloaded, versioned};

/// Does harm of each kind, none of which may outlive the failure that follows it.
const HARM: &str = r#"let glim = anyone("glim"); random();
    glim.set("joy", 0); glim.modify("speed", #{ factor: 0 }); glim.kill("spite"); remember("x", 1);
    emit("boast", #{ text: "Done." });"#;

#[test]
fn a_failing_module_is_switched_off_and_the_rest_is_as_if_it_had_never_been() {
    let mut untouched = flock();
    untouched.run(40);
    for (failure, cause) in [
        (r#"throw "boom";"#, "boom"),
        ("loop {}", "ran out of operations"),
        ("loop { try { loop {} } catch {} }", "ran out of operations"),
        ("fail();", "more than 12 deep"),
        (r#"let s = "x"; loop { s += s; }"#, "too large"),
        ("let a = [1]; loop { a += a; }", "too large"),
        ("let a = [1, 1]; loop { a[0] = a; a[1] = a; }", "too large"),
        ("let a = []; loop { a = [a]; }", "too large"),
        ("let a = []; a.pad(1000000000, 0);", "too large"),
        (
            r#"let m = #{}; let k = ""; k.pad(900, 'k'); for n in 0..999999 { m[k + n] = 0; }"#,
            "too large",
        ),
        ("for n in 0..999 { glim.remember(`key${n}`, n); }", "too many items"),
        (r#"loop { emit("noise", #{}); }"#, "too many events"),
        ("for n in 0..999 { emit(`kind${n}`, #{}); }", "too many kinds"),
        (
            r#"for n in 0..99 { glim.modify("joy", #{ add: 1, cause: `c${n}` }); }"#,
            "too many stats",
        ),
        (r#"loop { create("rock", glim, #{}); }"#, "too many entities"),
        ("loop { glim.startle(); }", "too many changes"),
        (r#"glim.set("joy", 0.0 / 0.0);"#, "not a number"),
        (r#"remember("y", 1e300);"#, "not a number"),
        (r#"glim.stat("joyy");"#, "no stat `joyy`"),
        (r#"near(glim, 1000, "glim");"#, "from 0 to 32"),
        ("sleep(100);", "no function sleep"),
        ("timestamp();", "no function timestamp"),
    ] {
        let mut world = flock_with(&format!(
            "add_system(#{{ run: fail }});\nfn fail() {{ {HARM}\n{failure} }}"
        ));
        world.run(4);
        assert!(world.modules()[1].is_on, "{failure}");
        world.tick();
        let said = world.news().iter().find(|event| event.kind == SWITCHED_OFF).expect(failure);
        assert!(
            said.text.contains(cause) && said.text.contains("line "),
            "{failure}: {}",
            said.text
        );
        world.run(35);
        assert_eq!(world.modules().iter().map(|it| it.is_on).collect::<Vec<_>>(), [true, false]);
        assert_eq!(world.view(), untouched.view(), "{failure}");
        assert_eq!(world.census().times(name!("boast")), 0);
    }
}

#[test]
fn a_fault_gives_the_line_within_the_function_that_failed() {
    let mut world =
        flock_with("add_system(#{ run: a });\nfn a() { b() }\nfn b() { throw \"boom\" }");
    world.tick();
    assert_eq!(fault(&world).unwrap(), "line 4: boom");
}

#[test]
fn a_ticks_calls_share_one_budget() {
    let busy = |each| {
        let body = "fn work(glim) { for n in 0..60000 {} }\nfn work() { work(0) }";
        let mut world = flock_with(&format!("add_system(#{{ run: work, {each} }});\n{body}"));
        world.tick();
        fault(&world)
    };
    assert_eq!(busy(""), None);
    assert!(busy("each: \"glim\"").unwrap().contains("ran out of operations"));
}

#[test]
fn a_listener_that_answers_itself_is_stopped() {
    let mut world = flock_with(
        r#"on_news(echo); fn echo(event) { for n in 0..9 { emit("echo", #{ text: "Echo." }); } }"#,
    );
    world.tick();
    assert!(!world.modules()[1].is_on && world.census().times(name!("echo")) < 300);
    assert_eq!(reloaded(&world).hash(), world.hash());
}

#[test]
fn what_would_leave_the_sandbox_does_not_load() {
    for code in [
        r#"eval("1")"#,
        r#"print("x")"#,
        r#"debug("x")"#,
        r#""x".print()"#,
        r#"import "other" as other"#,
        "let x = 1; || x",
        "this[0] = this",
        "f.curry(f)",
    ] {
        assert!(versioned(1, "", &format!("fn f() {{ {code}; }}")).is_err(), "{code}");
    }
    assert!(versioned(1, "", &"(".repeat(20_000)).is_err());
    assert!(versioned(1, "", &format!("1{}", "+1".repeat(20_000))).is_err());
    assert!(versioned(1, "", &format!("[]{}", ".len".repeat(10_000))).is_err());
}
