//! The words of the game. The Primer is also its manual, so what it says of sand is true here.

/// What the menu says of the place.
pub const PREMISE: &str = "This coast was Vellamar, a country that forgot its own name and sank in \
    one night. Each tide the sea tries to hand it back, grain by grain, then thinks better of it.";

/// What is said before each tide.
pub static EPIGRAPHS: [&str; 9] = [
    "The sea has put something down on the beach and gone a little way off. It will be back for it.",
    "No one remembers the towers of Vellamar. Turn a bucket over, and there one is.",
    "They had a word for the ditch and a word for the bank. It was the same word.",
    "Loose, it is only sand. Pressed by a hand, it begins to have been somewhere.",
    "About this hour the roofs caught the light, and people stopped in the street with their baskets.",
    "On the last evening the lamplighters went round as usual.",
    "It has come three thousand miles, and nothing has yet asked it to stop.",
    "Someone said the name at supper, and had to think. Someone else said, it will come to me.",
    "Leave a light where the water can see it.",
];

/// A page of The Tidewright's Primer.
#[derive(Debug)]
pub struct Entry {
    /// Its heading.
    pub title: &'static str,
    /// Its paragraphs.
    pub text: &'static [&'static str],
    /// The rule that it comes down to.
    pub rule: &'static str,
}

/// The place in [`PRIMER`] of the entry that a dripped spire opens.
pub const SPIRE_ENTRY: usize = 9;
/// The place in [`PRIMER`] of the entry that an emptied pail opens.
pub const PAIL_ENTRY: usize = 10;

/// What each hidden entry says until it is found.
pub static RIDDLES: [&str; 2] = [
    "This page is stuck to the next with dried drips. Let a spire grow two metres tall.",
    "This page is at the bottom of the pail. Use every grain that you carry.",
];

/// An entry for each tide, then the two hidden ones.
pub static PRIMER: [Entry; 11] = [
    Entry {
        title: "Of the Country",
        text: &[
            "Vellamar had nine harbours and a tax on salt. It was so sure of itself that no one \
             troubled to say its name, and one night no one could. By morning it was a beach.",
            "All of it is still here, ground fine. The sea brings it up twice a day and does not \
             know what it has. Your trade is to show it.",
            "So build where the water will come. A tower in the dunes is safe, and the sea never \
             hears of it. What counts is the part that stands above high water with its feet wet, \
             and is standing still when the water leaves. We call that Remembrance.",
        ],
        rule: "Build seaward of the red line, and higher than the tide.",
    },
    Entry {
        title: "Of Water in Sand",
        text: &[
            "Dry grains are strangers. Pour them and they lie down in a low cone, the same cone \
             every time, however you ask.",
            "Wet them, and a small collar of water forms wherever two touch, and pulls. At six \
             parts in ten the sand is dark and cool, and will stand almost as steep as a wall.",
            "Past nine parts the collars join, and there is nothing left to pull against. It \
             shines, and then it leaves. Scoop where the sand is dark but not shining. Remember \
             that the pail stands in the sun.",
        ],
        rule: "Dark sand stands. Pale sand slides. Shining sand runs.",
    },
    Entry {
        title: "Of Ditches",
        text: &[
            "A wave that falls into a ditch has to climb out again, and arrives tired. Dig it wide \
             and deep, a few paces to seaward, and cut it a way to the sea.",
            "Do not dig it against the tower. A tower under siege drops sand at its own foot and \
             shelters behind it, and a ditch too close will swallow that.",
            "You now have a full pail and nowhere to put it. Put it behind the ditch, and pack \
             it. The ditch saves a little. The bank saves most. One spade made both.",
        ],
        rule: "Sea, ditch, bank, tower: in that order.",
    },
    Entry {
        title: "Of the Flat of the Hand",
        text: &[
            "A heap is mostly gaps. Pat it while it is damp, and each grain finds the place where \
             it cannot turn. The same sand is then worth eight times as much, and will hold a face \
             as straight as a door.",
            "Dry sand will not take the hand, and drowned sand will not keep it. What you pour on \
             packed sand lies loose on top, and must be patted in its turn.",
            "There is a limit. A thin tower crushes its own foot sooner than a stout one. If you \
             want height, begin with width.",
        ],
        rule: "Pour, wet, pat. Then again.",
    },
    Entry {
        title: "Of the Sun",
        text: &[
            "Beginners run about with the can, afraid that the castle will dry and fall. Put the \
             can down. Packed sand does not loosen as it dries, and even loose sand, if it was \
             damp, sets into a crust that keeps its shape.",
            "It is the sand you have not used yet that the sun spoils. At noon a pail goes pale in \
             a couple of minutes. Toward evening it keeps.",
            "This is also the hour when every thumbmark has a shadow. Walk round what you have \
             made. It is not wasted time; someone has to have seen it.",
        ],
        rule: "Use the pail while it is dark. Leave the walls to dry.",
    },
    Entry {
        title: "From the Lamplighters' Book",
        text: &[
            "Harbour Stair, four lamps, lit. Eel Street, six, lit. The Ropewalk, nine, lit; water \
             in the road. Eel Street again, two out. Lit them.",
            "Harbour Stair, could not get down to it. Moved the lamps from the Ropewalk to the top \
             of the wall. A woman asked me what town this was. Oil low.",
            "The book ends there. Note that he moved them up. A lamp goes over in water that \
             would not cover your foot, and so does any other small thing you love. Whatever \
             floats will leave you, unless there is a bank in its way.",
        ],
        rule: "Set lights high, on packed sand, back from the edge.",
    },
    Entry {
        title: "Of Waves in Company",
        text: &[
            "Waves travel in families of different stride. When the long ones and the short ones \
             fall into step, you get several large together; then they drift apart, and the sea \
             seems to have lost interest. It has not.",
            "Deep, slow water does little harm. Fear the thin quick sheet that runs up hissing, \
             and fear it again as it runs back.",
            "Your tools work in a flood. Mend in the lulls, and mend the smallest gap first, for \
             water that has found a door will widen it all by itself.",
        ],
        rule: "A ring is as high as its lowest place.",
    },
    Entry {
        title: "Of the Foot of the Wall",
        text: &[
            "The sea seldom knocks a thing down. It works at the bottom, as high as it can reach \
             and no higher, loosening what you packed and carrying it off a spoonful at a time. \
             The top looks perfect throughout.",
            "Then the wall notices. What falls arrives loose, and goes with the next wave.",
            "So do not spend your last minute on battlements. Thicken the foot. Better, give the \
             sea another wall to work on, further out, that you do not care about. It cannot tell \
             the difference.",
        ],
        rule: "Build something to lose in front of what you mean to keep.",
    },
    Entry {
        title: "Of What Is Kept",
        text: &[
            "You will have noticed that none of it lasts. Every apprentice comes to report this, \
             usually at night.",
            "Not a grain has been lost. They have been counted. They are all here, lying flat, as \
             they were the morning after. The only thing that Vellamar ever had and the beach has \
             not is an arrangement.",
            "And you have that now. It is in your wrists. You could make it again tomorrow, on \
             another shore, a little better.",
        ],
        rule: "The sand is the sea's. The shape is yours.",
    },
    Entry {
        title: "Of Spires",
        text: &[
            "Take sand too wet to be of any use, and let it fall from your fingers a drop at a \
             time. Each drop gives its water to the ones beneath, and sets where it lands.",
            "You cannot plan such a tower. You can only keep your hand still and be there while \
             it happens.",
            "The temples of Vellamar are said to have looked like this. It may be that they were \
             made the same way, by someone thinking about something else.",
        ],
        rule: "Hold still.",
    },
    Entry {
        title: "Of the Bottom of the Pail",
        text: &[
            "So you have seen it. It is tin, with a dent.",
            "There is no more sand than there is. Every tower is a hole somewhere else, and of \
             exactly the same size. The builders of Vellamar knew this, and it is why the city had \
             so many cellars.",
            "A poor tidewright digs wherever is nearest. A good one digs where a hole was wanted, \
             and is paid twice.",
        ],
        rule: "Take your towers out of your moat.",
    },
];

/// What is said when the ninth tide has been passed, a paragraph at a time.
pub static ENDING: [&str; 4] = [
    "The ninth tide goes out slowly, looking back.",
    "It has been all round the walls in the dark. It has felt the gate, and the steps, and the \
     place where the light is. Far down the beach a wave draws off the stones with three syllables.",
    "That is all. It will have forgotten by morning, and the beach will be flat, and very clean.",
    "Bring the pail.",
];
