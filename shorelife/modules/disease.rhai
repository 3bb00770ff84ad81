// A fever that passes between glims who stand close, and so bites hardest where they crowd.

manifest("disease", #{
    version: 1,
    about: "A fever breaks out in crowds. It kills some, and leaves the rest immune for a time.",
    requires: ["life", "mood", "family"],
});

add_setting("contagion", #{ about: "The chance, in ten seconds beside a sick glim, of catching it", start: 0.5, range: [0, 1] });
add_setting("reach", #{ about: "How far it carries, in paces", start: 5, range: [1, 10] });
add_setting("lethality", #{ about: "The share of the sick who die", start: 0.15, range: [0, 1] });
add_setting("illness", #{ about: "How long it lasts, as a share of a life", start: 0.03, range: [0.01, 0.2] });
add_setting("immunity", #{ about: "How long survivors are safe, as a share of a life", start: 0.5, range: [0, 1] });
add_setting("respite", #{ about: "The usual time between outbreaks, as a share of a life", start: 0.25, range: [0.02, 4] });
add_setting("crowd", #{ about: "The fewest glims together among whom it breaks out", start: 5, range: [1, 30], whole: true });

add_mark("sick");
add_mark("immune");
add_gene("resistance", #{ start: 0.3, spread: 0.1 });

// Seconds from one of a sick glim's coughs to the next.
const COUGH = 4;
// Paces within which glims are a crowd.
const TOGETHER = 8;
// What it multiplies.
const SYMPTOMS = #{ speed: 0.6, mood: 0.6, fertility: 0.2 };

add_system(#{ run: watch, every: 10 });
add_system(#{ run: suffer, every: COUGH, each: "glim", marked: "sick" });
add_command("infect", #{ run: infect_one, takes: #{ glim: 0 } });

fn lives(share) {
    share * stat("life-span")
}

fn tally(key) {
    remember(key, (recall(key) ?? 0) + 1);
}

// The illness is all modifiers, so switching the module off cures everyone.
fn set_sick(glim, is_sick) {
    glim.modify("sick", #{ add: if is_sick { 1 } else { 0 } });
    for name in SYMPTOMS.keys() {
        glim.modify(name, #{ factor: if is_sick { SYMPTOMS[name] } else { 1 } });
    }
}

fn infect(glim) {
    set_sick(glim, true);
    glim.remember("crisis", seconds() + lives(setting("illness")) * random(0.7, 1.3));
    tally("cases");
    emit("fell-sick", #{ subject: glim });
    let cases = recall("cases");
    if cases in [20, 100, 500] {
        let text = `The fever is spreading: ${glim.name} makes ${cases} who have caught it.`;
        emit("epidemic", #{ subject: glim, value: cases, interest: 0.7, text: text });
    }
}

fn is_open(glim) {
    glim.is_alive && !glim.has("sick") && !glim.has("immune")
}

fn break_out(glim) {
    if recall("cases") == () {
        let text = `A fever has broken out, and ${glim.name} is the first to fall sick.`;
        emit("outbreak", #{ subject: glim, interest: 0.65, text: text });
    }
    infect(glim);
}

fn infect_one(arguments) {
    let glim = arguments.glim;
    if !is_open(glim) || glim.kind != "glim" {
        refuse("only a living glim that is neither sick nor immune can be infected");
    }
    break_out(glim);
}

// Ends an outbreak that has burnt out, or looks for a crowd in which to start the next.
fn watch() {
    if recall("cases") != () {
        if count("glim", "sick") == 0 { end_outbreak(); }
    } else if seconds() >= (recall("next") ?? 0) && count("glim") > 0 {
        for attempt in 0..4 {
            let glim = anyone("glim");
            if is_open(glim) && crowd(glim, TOGETHER, "glim") + 1 >= setting("crowd") {
                return break_out(glim);
            }
        }
    }
}

fn end_outbreak() {
    let cases = recall("cases");
    let deaths = recall("deaths") ?? 0;
    emit("outbreak-over", #{
        value: cases,
        interest: min(0.3 + deaths / 40, 0.8),
        text: `The fever has burnt out. Of ${cases} who caught it, ${if deaths == 0 { "none" } else { deaths }} died.`,
    });
    remember("cases", ());
    remember("deaths", ());
    remember("next", seconds() + lives(setting("respite")) * random(0.5, 1.5));
}

fn suffer(glim) {
    if seconds() >= (glim.recall("crisis") ?? 0) {
        return crisis(glim);
    }
    let risk = 1 - pow(1 - setting("contagion"), COUGH / 10);
    for other in near(glim, setting("reach"), "glim") {
        if chance(risk) && is_open(other) {
            infect(other);
        }
    }
}

// A glim that is frail, or has little resistance, is the likelier to die.
fn crisis(glim) {
    let frailty = if glim.has("baby") || glim.has("elder") { 1.5 } else { 0.85 };
    let luck = frailty * (1.3 - glim.stat("resistance"));
    if chance(1 - pow(1 - setting("lethality"), luck)) {
        tally("deaths");
        glim.kill("disease");
    } else {
        set_sick(glim, false);
        glim.remember("crisis", ());
        glim.modify("immune", #{ add: 1, seconds: lives(setting("immunity")) });
        emit("recovered", #{ subject: glim });
    }
}
