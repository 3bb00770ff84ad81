//! What each tool does to the sand. Whatever one takes goes to an account, and whatever one adds
//! comes from an account.

use std::sync::{LazyLock, OnceLock};

use glam::Vec2;
use sandfield::{
    AccountId, Brush, CubicMetres, Degrees, Edit, Fraction, HeightMask, Metres, PlacedMask,
};

use super::{Accounts, World, metres};
use crate::clock::TICK_RATE;
use crate::command::{Cast, Milli, Spot, Stroke};
use crate::content::{MOULDS, Merlons, Mode, Mould, Tool};

const RAMPART_PACKING: Fraction = Fraction(0.62);
const CAST_PACKING: Fraction = Fraction(0.8);
/// How far one pass of an anchored tool at full force moves the ground, however fast it goes.
const PASS_M: f32 = 1.5;
/// More than any mould holds.
const EVERYTHING: CubicMetres = CubicMetres(1e3);

impl Cast {
    /// Its mask, and the share of its box that it fills.
    fn shape(&self) -> &'static (HeightMask, f64) {
        type Shapes = [OnceLock<(HeightMask, f64)>; Merlons::MOST as usize + 1];
        static SHAPES: LazyLock<[Shapes; MOULDS.len()]> = LazyLock::new(Default::default);
        SHAPES[self.mould.index()][self.merlons.get() as usize].get_or_init(|| {
            let relief = self.mould.relief(self.merlons);
            let mask = HeightMask::new(Mould::SAMPLES, Mould::SAMPLES, &relief)
                .expect("a relief from 0 to 1");
            (mask, relief.iter().copied().map(f64::from).sum::<f64>() / relief.len() as f64)
        })
    }

    /// The sand that a full mould holds.
    pub fn volume_m3(&self) -> f64 {
        let side = 2.0 * f64::from(self.radius.get());
        self.shape().1 * side * side * f64::from(self.height.get())
    }

    /// The radius of the hollow that filling it digs.
    pub fn scoop_radius_m(&self) -> f32 {
        1.9 * self.radius.get()
    }

    /// How long the mould takes to fill where the sand is deep.
    pub fn fill_ticks(&self) -> u32 {
        let bulk = self.radius.get() * self.radius.get() * self.height.get();
        crate::clock::ticks(0.85 * (1.0 + bulk)).max(1)
    }

    /// The share of this cast that `held_m3` would make. It is exactly 1 for a full mould, whose
    /// volume has been rounded to the solver's integers.
    pub fn filled(&self, held_m3: f64) -> f64 {
        let share = held_m3 / self.volume_m3();
        if share > 0.999 { 1.0 } else { share }
    }
}

impl Stroke {
    /// What the tool does in this tick, in the unit of its rate.
    pub(super) fn work(&self) -> f64 {
        let spec = self.tool.spec();
        f64::from(spec.rate * self.force.get().clamp(0.0, 1.0) / spec.force) / f64::from(TICK_RATE)
    }

    /// What an anchored tool does for moving, besides, so that a brisk pass leaves an even wall.
    fn sweep_m(&self) -> f64 {
        let length_m = self.from.get().distance(self.to.get());
        let share_of_pass = length_m / (length_m + 2.0 * self.radius.get()).max(0.001);
        f64::from(PASS_M * self.force.get().clamp(0.0, 1.0) * share_of_pass)
    }
}

impl World {
    pub(super) fn stroke(&self, stroke: &Stroke) -> Vec<Edit> {
        let (work, pail) = (stroke.work(), self.accounts.pail);
        let brush = Brush::line(stroke.from.get(), stroke.to.get(), metres(stroke.radius.get()));
        let (to, most) = (metres(stroke.anchor.get()), Metres(work + stroke.sweep_m()));
        let softness = |share| Brush { softness: Fraction(share), ..brush };
        match stroke.tool {
            Tool::Shovel => vec![Edit::Dig { brush, depth: Metres(work), into: pail }],
            // Their sand goes by air.
            Tool::Pail | Tool::Drip => Vec::new(),
            Tool::Pat => vec![Edit::Pack { brush, amount: Fraction(work) }],
            Tool::Water => vec![Edit::Wet { brush, amount: Fraction(work) }],
            Tool::Rampart => vec![Edit::Raise {
                brush: softness(0.3),
                to,
                most,
                packing: RAMPART_PACKING,
                from: pail,
            }],
            Tool::Carve => vec![
                Edit::Carve { brush: softness(0.15), to, most, into: pail },
                // The blade firms the faces that it leaves.
                Edit::Pack {
                    brush: Brush { radius: Metres(brush.radius.0 + 0.15), ..brush.hard() },
                    amount: Fraction(2.0 * work),
                },
            ],
            Tool::Level => vec![Edit::Level { brush, to, most, account: pail }],
            Tool::Mould | Tool::Adorn => Vec::new(),
        }
    }

    pub(super) fn merlon(&self, from: Spot, to: Spot, radius: Milli, base: Milli) -> Edit {
        static BLOCK: LazyLock<HeightMask> =
            LazyLock::new(|| HeightMask::new(8, 8, &[1.0; 64]).expect("a relief from 0 to 1"));
        let run = to.get() - from.get();
        let size = Vec2::new(0.56 * run.length(), 1.45 * radius.get())
            .clamp(Vec2::splat(0.1), Vec2::splat(8.0));
        let turn = Degrees(libm::atan2f(run.y, run.x).to_degrees().into());
        Edit::Stamp {
            shape: PlacedMask { turn, ..BLOCK.at(from.get() + 0.5 * run, size) },
            base: metres(base.get()),
            height: metres(0.7 * size.x),
            packing: CAST_PACKING,
            from: self.accounts.pail,
        }
    }

    /// The mould stops at its capacity on the GPU, so no read-back decides what it holds.
    pub(super) fn scoop(&self, cast: Cast, at: Spot) -> Vec<Edit> {
        let Accounts { pail, mould, scoop, .. } = self.accounts;
        let brush = Brush::disc(at.get(), metres(cast.scoop_radius_m()));
        let volume = CubicMetres(cast.volume_m3() / f64::from(cast.fill_ticks()));
        let mut edits = match self.setup.mode {
            Mode::EndlessSand => vec![
                Edit::Transfer { from: pail, into: scoop, volume: CubicMetres(1.85 * volume.0) },
                Edit::Dampen { account: scoop, at: at.get() },
            ],
            _ => vec![Edit::Dig { brush, depth: brush.depth_for(volume), into: scoop }],
        };
        edits.extend([
            Edit::Transfer { from: mould, into: scoop, volume: EVERYTHING },
            Edit::Transfer { from: scoop, into: mould, volume: CubicMetres(cast.volume_m3()) },
            Edit::Transfer { from: scoop, into: pail, volume: EVERYTHING },
        ]);
        edits
    }

    pub(super) fn refill(&self, cast: Cast) -> [Edit; 2] {
        let Accounts { pail, mould, .. } = self.accounts;
        [
            self.back_to_pail(mould),
            Edit::Transfer { from: pail, into: mould, volume: CubicMetres(cast.volume_m3()) },
        ]
    }

    pub(super) fn back_to_pail(&self, from: AccountId) -> Edit {
        Edit::Transfer { from, into: self.accounts.pail, volume: EVERYTHING }
    }

    pub(super) fn turn_out(&mut self, cast: Cast, at: Spot, base: Milli, turn: Milli) -> Edit {
        // A tick lays sand last, so what is left can only be returned on the next.
        self.errands.empty_mould = true;
        let placed = cast.shape().0.at(at.get(), Vec2::splat(2.0 * cast.radius.get()));
        Edit::Stamp {
            shape: PlacedMask { turn: Degrees(turn.get().into()), ..placed },
            base: metres(base.get()),
            height: metres(cast.height.get()),
            packing: CAST_PACKING,
            from: self.accounts.mould,
        }
    }
}
