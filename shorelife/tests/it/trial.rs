//! Trying a module on forks of a world.

use shorelife::Error;
use shorelife::trial::{Difference, Trial};

use crate::scripts::{flock, script, versioned};

const CULL: &str =
    r#"add_system(#{ run: cull, every: 4 }); fn cull() { anyone("glim").kill("cull"); }"#;

pub fn finish(mut trial: Trial) -> Result<Difference, Error> {
    loop {
        match trial.poll(|| true) {
            Some(result) => return result,
            None => std::thread::sleep(std::time::Duration::from_millis(2)),
        }
    }
}

#[test]
fn a_trial_reports_the_difference_on_a_thread_or_in_slices_and_leaves_the_world_alone() {
    let world = flock();
    let difference = finish(Trial::begin(&world, script(CULL), 40)).unwrap();
    assert_eq!((difference.population[0], difference.population[40]), ([6, 6], [6, 4]));
    assert_eq!(difference.changes[0].shown(), ["6", "4"]);
    assert_eq!(world.hash(), flock().hash());

    let mut sliced = Trial::in_slices(&world, script(CULL), 40);
    (0..10).for_each(|_| assert!(sliced.poll(|| false).is_none()));
    assert_eq!(sliced.progress(), 0.25);
    assert_eq!(finish(sliced).unwrap(), difference);
}

#[test]
fn a_trial_tells_of_a_module_that_fails_or_cannot_be_installed() {
    let broken = script("add_system(#{ run: f }); fn f() { throw \"boom\" }");
    let difference = finish(Trial::begin(&flock(), broken, 20)).unwrap();
    assert!(difference.is_switched_off);
    assert_eq!(difference.fault.unwrap().0, "line 2: boom");
    let needy = versioned(1, r#"requires: ["nothing"]"#, "").unwrap();
    assert!(matches!(finish(Trial::begin(&flock(), needy, 20)), Err(Error::Requires { .. })));
}
