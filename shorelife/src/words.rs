//! The names by which the shipped modules meet. Any module, script or not, may use them.

pub use crate::engine::event::{DIED, INSTALLED, NEW_GROUND, SWITCHED_OFF, TIDE};
pub use crate::engine::stats::{
    CLIMB, DEEPEST, FLIGHT, LEAP, PONDER, SHALLOWEST, SIGHT, SPEED, SWIM,
};
use crate::{Name, name};

macro_rules! words {
    ($($(#[$doc:meta])+ $constant:ident = $word:literal;)+) => {
        $($(#[$doc])+ pub const $constant: Name = name!($word);)+
    };
}

words! {
    /// Kind: a small jelly creature.
    GLIM = "glim";
    /// Kind: it eats the plants that glims do.
    GRAZER = "grazer";
    /// Kind: it hunts grazers and glims.
    STALKER = "stalker";
    /// Kind: it takes swimmers.
    SHARK = "shark";
    /// Kind: a glim's bed.
    NEST = "nest";
    /// Kind: what a glim leaves.
    ASHES = "ashes";

    /// World stat: a life, in seconds. Other rates derive from it.
    LIFE_SPAN = "life-span";
    /// World stat: multiplies how fast food grows.
    GROWTH = "growth";
    /// World stat: multiplies mutation.
    MUTATION = "mutation";
    /// World stat: multiplies the will of stalkers and sharks to hunt.
    MENACE = "menace";
    /// World stat: multiplies learning.
    INSIGHT = "insight";
    /// World stat: 1 until everyone has died once.
    EPOCH = "epoch";
    /// World stat: how many species are alive.
    SPECIES_ALIVE = "species-alive";

    /// Need.
    REST = "rest";
    /// Need.
    FOOD = "food";
    /// Need.
    LOVE = "love";
    /// Need. It follows the others, and takes modifiers from whatever cheers or saddens.
    MOOD = "mood";

    /// Stat: the share of a life that has been lived.
    AGE = "age";
    /// Mark.
    BABY = "baby";
    /// Mark.
    YOUNGSTER = "youngster";
    /// Mark.
    ADULT = "adult";
    /// Mark.
    ELDER = "elder";
    /// Mark: it has a mate.
    MATED = "mated";
    /// Mark: it is on its way to another tribe.
    TRAVELLER = "traveller";
    /// Mark: a modifier of it sends a glim running, even from nothing.
    FRIGHTENED = "frightened";
    /// Stat: multiplies how fast it grows hungry.
    APPETITE = "appetite";
    /// Stat: multiplies what it gets from a meal.
    DIGESTION = "digestion";
    /// Stat: multiplies the chance that it has a child.
    FERTILITY = "fertility";
    /// Stat: multiplies the chance that a hunter who reaches it kills it.
    EXPOSURE = "exposure";
    /// Stat: multiplies how far off hunters notice it.
    SHOWINESS = "showiness";
    /// Stat: multiplies what heat costs it.
    HEAT_STRAIN = "heat-strain";
    /// Stat: multiplies what cold costs it.
    COLD_STRAIN = "cold-strain";
    /// Stat: the share of its sight that it keeps at night.
    NIGHT_SIGHT = "night-sight";
    /// Stat: its speed when it runs, as a multiple of its walk.
    SPRINT = "sprint";
    /// Stat: multiplies how fast it builds, and how long its nests last.
    CRAFT = "craft";
    /// Stat: the number of its tribe.
    TRIBE = "tribe";
    /// Stat: the number of its species.
    SPECIES = "species";

    /// Personality.
    BOLDNESS = "boldness";
    /// Personality.
    CURIOSITY = "curiosity";
    /// Personality.
    SOCIABILITY = "sociability";
    /// Personality.
    DILIGENCE = "diligence";
    /// Personality.
    GREED = "greed";
    /// Gene: a larger glim is harder to kill, and eats more.
    BULK = "bulk";
    /// Gene: a brisker glim is faster, and eats more.
    BRISKNESS = "briskness";

    /// Skill.
    SWIMMING = "swimming";
    /// Skill.
    CLIMBING = "climbing";
    /// Skill.
    FORAGING = "foraging";
    /// Skill.
    SPRINTING = "sprinting";
    /// Skill.
    BUILDING = "building";

    /// Action.
    SLEEP = "sleep";
    /// Action: from a hunter or from the sea.
    FLEE = "flee";
    /// Action: for the fun of it.
    SWIM_ABOUT = "swim";
    /// Action.
    GO_FISHING = "fish";
    /// Action: a stalker's or a shark's.
    HUNT = "hunt";

    /// Event, which asks for a tribe to land. Its details are a [`Landing`](crate::glims::Landing).
    LAND_TRIBE = "land-tribe";
    /// Event: the subject is a founder, and `other` its tribe's first. Its details are the `Landing`.
    LANDED = "landed";
    /// Event: a tribe has landed, if the label is `landed`, or has branched from another.
    NEW_TRIBE = "new-tribe";
    /// Event: the subject, a traveller, has reached `other`'s tribe.
    ARRIVED = "arrived";
    /// Event: the subject has caught a fish, in the label's `pool` or `sea`.
    CAUGHT = "caught";
    /// Event: the subject has built `other`, which the label says is `walled` or `open`.
    NESTED = "nested";
    /// Event: the subject has been up the label's `tower` or `hill`.
    CLIMBED = "climbed";
    /// Event: the subject is running from the label's `tide`.
    FLED = "fled";
    /// Event: the subject has grieved at `other`.
    GRIEVED = "grieved";
    /// Event: the subject is new, `other` is its mother and `third` its other parent.
    BORN = "born";
    /// Event: the subject and `other` are now mates.
    PAIRED = "paired";
    /// Event: the subject has reached the stage of life in the label.
    GREW = "grew";
    /// Event: the subject, a glim, has died of the label, and `other` is its ashes.
    PASSED = "passed";
    /// Event: the subject had `value` meals of the food in the label; with no label, `value` bellies.
    ATE = "ate";
    /// Event: the subject has slept for `value` seconds, in `other` if that is a nest.
    SLEPT = "slept";
    /// Event: the subject has watched `other` at work.
    WATCHED = "watched";
    /// Event: the subject has talked with `other`.
    TALKED = "talked";
    /// Event: the subject used the skill in the label for `value` seconds.
    PRACTISED = "practised";
    /// Event: the subject has a new level or trait, in the label.
    LEARNT = "learnt";
    /// Event: the subject founds species number `value`. Its details are a [`Species`](crate::glims::Species).
    NEW_SPECIES = "new-species";
    /// Event: species number `value` has died out.
    EXTINCT = "extinct";
    /// Event: everyone has died, and epoch number `value` begins.
    NEW_EPOCH = "new-epoch";
}
