// A nap while the sun is at its highest.

manifest("siesta", #{
    version: 1,
    about: "Glims doze through the midday heat, and wake rested and cheerful.",
    requires: ["rest", "hunger", "mood"],
});

add_setting("sun", #{ about: "The daylight from which it is too hot to work", start: 0.92, range: [0.3, 1] });
add_setting("length", #{ about: "How long a nap lasts, in seconds", start: 25, range: [5, 120], whole: true });
add_setting("everywhere", #{ about: "Whether those in the tundra nap too", start: false });

add_action("siesta", #{ when: is_midday, consider: drowse, finish: wake, leanings: #{ diligence: -0.3 } });

// Seconds for which a nap cheers, and no other is wanted.
const AFTERGLOW = 240;
const HEAT = #{ desert: 0.2, jungle: 0.12, plains: 0, tundra: -0.05 };

fn is_midday() {
    daylight() >= setting("sun")
}

fn drowse(glim) {
    if seconds() < (glim.recall("fresh") ?? 0) || glim.stat("food") < 0.3 { return; }
    let here = ground(glim);
    if !here.is_safe || (here.climate == "tundra" && !setting("everywhere")) { return; }
    #{
        score: 0.35 + HEAT[here.climate] + 0.4 * (1 - glim.stat("rest")),
        thought: "Too hot for anything but a doze.",
        seconds: setting("length"),
    }
}

fn wake(glim, plan) {
    glim.nudge("rest", plan.seconds / 100);
    glim.modify("mood", #{ add: 0.1, seconds: AFTERGLOW });
    glim.remember("fresh", seconds() + AFTERGLOW);
    emit("napped", #{ subject: glim });
    if seconds() >= (recall("told") ?? 0) {
        remember("told", seconds() + 3600);
        emit("siesta", #{ subject: glim, interest: 0.3, text: `${glim.name} wakes from a siesta in the noonday sun.` });
    }
}
