//! The ledger, fresh totals of sand and water, and the state hash.

use bytemuck::pod_read_unaligned;

use super::{Job, Pending, Query};
use crate::field::Field;
use crate::ledger::{Ledger, LedgerWords};
use crate::units::Quanta;

/// A digest of the cells, the ledger and the tick count. It shows as 16 hexadecimal digits.
///
/// The same calls give the same hash on every GPU. It detects accidents, not forgeries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateHash(pub u64);

impl StateHash {
    /// This hash with one more word of state folded in, such as your own.
    pub fn with(self, word: u64) -> Self {
        let mixed =
            (self.0 ^ word).wrapping_add(0x9e37_79b9_7f4a_7c15).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 29)).wrapping_mul(0x94d0_49bb_1331_11eb);
        Self(mixed ^ (mixed >> 32))
    }
}

impl std::fmt::Display for StateHash {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{:016x}", self.0)
    }
}

/// A fresh count of every cell, beside the ledger.
#[derive(Clone, Debug, PartialEq)]
pub struct Census {
    /// The ticks that had run.
    pub ticks: u64,
    /// The sand on the ground.
    pub ground: Quanta,
    /// The water on it.
    pub water: Quanta,
    /// The accounts, and the water's sources and sinks.
    pub ledger: Ledger,
    /// The digest of it all.
    pub hash: StateHash,
}

impl Census {
    /// The sand on the ground and in every account. No tick or edit ever changes it.
    pub fn total_sand(&self) -> Quanta {
        self.ground + self.ledger.held()
    }

    /// The water that the field started with, worked back through the ledger. It never changes either.
    pub fn original_water(&self) -> Quanta {
        self.water - self.ledger.water.net()
    }
}

impl Field {
    /// Reads the accounts and the water's books. It is one small copy, cheap enough for every frame.
    pub fn ledger(&mut self, encoder: &mut wgpu::CommandEncoder) -> Pending<Ledger> {
        self.flush(encoder);
        let names = self.history.account_names.clone();
        self.read_back(encoder, &[self.ledger_range()], move |parts| {
            Ok(Ledger::decode(&pod_read_unaligned(parts[0]), &names))
        })
    }

    /// Counts and hashes every cell, which costs about as much as a step with all of them awake.
    pub fn census(&mut self, encoder: &mut wgpu::CommandEncoder) -> Pending<Census> {
        let answer_bytes = size_of::<[[u32; 2]; 4]>() as u64;
        encoder.clear_buffer(&self.desk.answers, 0, Some(answer_bytes));
        let groups = self.scale.grid.tiles().into();
        self.run_job(
            encoder,
            Job {
                kernel: |kernels| &kernels.census,
                groups,
                query: Query::default(),
                bindings: None,
            },
        );

        let history = self.history.clone();
        self.read_back(
            encoder,
            &[(&self.desk.answers, 0..answer_bytes), self.ledger_range()],
            move |parts| {
                let [ground, water, first_lane, second_lane] =
                    pod_read_unaligned::<[[u32; 2]; 4]>(parts[0]).map(Quanta::from_words);
                let ledger: LedgerWords = pod_read_unaligned(parts[1]);
                let books = bytemuck::cast_slice::<_, u32>(std::slice::from_ref(&ledger))
                    .iter()
                    .map(|&word| u64::from(word));
                let seas = history.sea_surfaces.iter().flatten().map(|&surface| surface as u64);
                let words = [first_lane.0 as u64, second_lane.0 as u64]
                    .into_iter()
                    .chain(books)
                    .chain(seas);
                Ok(Census {
                    ticks: history.ticks,
                    ground,
                    water,
                    ledger: Ledger::decode(&ledger, &history.account_names),
                    hash: words.fold(StateHash(history.ticks), StateHash::with),
                })
            },
        )
    }
}
