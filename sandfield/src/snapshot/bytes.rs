//! A snapshot as bytes, laid out so that any general compressor does well on it.

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice, pod_collect_to_vec, pod_read_unaligned};
use rayon::prelude::*;

use super::{CELLS_A_JOB, Planes, Snapshot};
use crate::account::MOST_ACCOUNTS;
use crate::config::{MOST_STEPS_PER_TICK, Scale};
use crate::edge::MOST_SAMPLES;
use crate::error::Error;
use crate::field::History;
use crate::grid::Grid;
use crate::ledger::LedgerWords;
use crate::units::{HEIGHT_LIMIT, Metres};

/// "sand" and the format's version.
const SIGNATURE: [u8; 8] = *b"sand\x00\x00\x00\x01";
/// Far more than can be played, and far from overflowing.
const MOST_TICKS: u64 = 1 << 48;

/// What follows the signature. Then come the ledger, the seas' samples, each account's name after
/// its length, and the cells.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Header {
    cell_m: f64,
    ticks: u64,
    cells: [u32; 2],
    steps_per_tick: u32,
    accounts: u32,
    sea_samples: [u32; 4],
}

fn require(holds: bool, fault: &'static str) -> Result<(), Error> {
    holds.then_some(()).ok_or(Error::BadSnapshot(fault))
}

struct Unread<'a>(&'a [u8]);

impl<'a> Unread<'a> {
    fn bytes(&mut self, count: usize) -> Result<&'a [u8], Error> {
        self.0.split_off(..count).ok_or(Error::BadSnapshot("it is cut off"))
    }

    fn value<T: Pod>(&mut self) -> Result<T, Error> {
        self.bytes(size_of::<T>()).map(pod_read_unaligned)
    }
}

/// Fills `out` with each word's difference from the one before, with its sign in the low bit: first
/// every lowest byte, then every second byte, and so on.
fn write_words(words: impl ExactSizeIterator<Item = i32>, out: &mut [u8]) {
    let count = words.len();
    let (low, high) = out.split_at_mut(2 * count);
    let ((first, second), (third, fourth)) = (low.split_at_mut(count), high.split_at_mut(count));
    let mut last = 0;
    for (index, word) in words.enumerate() {
        let change = word.wrapping_sub(std::mem::replace(&mut last, word));
        [first[index], second[index], third[index], fourth[index]] =
            ((change << 1) ^ (change >> 31)).to_le_bytes();
    }
}

/// Reads a plane's two words. Each job adds up its own differences, then takes on the sum of those before it.
fn read_pairs(bytes: &[u8]) -> Vec<[i32; 2]> {
    let count = bytes.len() / 8;
    let add = |a: [i32; 2], b: [i32; 2]| [a[0].wrapping_add(b[0]), a[1].wrapping_add(b[1])];
    let mut pairs = vec![[0; 2]; count];
    let read = |(job, pairs): (usize, &mut [[i32; 2]])| {
        let mut sum = [0; 2];
        for (index, pair) in (job * CELLS_A_JOB..).zip(pairs) {
            let change = |first: usize| {
                let byte = |number: usize| bytes[(first + number) * count + index];
                let folded = u32::from_le_bytes([byte(0), byte(1), byte(2), byte(3)]);
                (folded >> 1).cast_signed() ^ -(folded.cast_signed() & 1)
            };
            sum = add(sum, [change(0), change(4)]);
            *pair = sum;
        }
        sum
    };
    let mut starts: Vec<_> = pairs.par_chunks_mut(CELLS_A_JOB).enumerate().map(read).collect();
    starts.iter_mut().fold([0; 2], |before, sum| add(before, std::mem::replace(sum, before)));
    pairs.par_chunks_mut(CELLS_A_JOB).zip(starts).for_each(|(pairs, start)| {
        pairs.iter_mut().for_each(|pair| *pair = add(*pair, start));
    });
    pairs
}

impl Snapshot {
    /// The snapshot for a file: little-endian, with a version and no checksum. It is not compressed,
    /// but neighbouring cells are stored as differences, so that it compresses well.
    pub fn to_bytes(&self) -> Vec<u8> {
        let (grid, History { ticks, account_names, sea_surfaces, .. }) =
            (self.grid(), &self.history);
        let header = Header {
            cell_m: grid.cell().0,
            ticks: *ticks,
            cells: grid.size().into(),
            steps_per_tick: self.scale.steps_per_tick,
            accounts: account_names.len() as u32,
            sea_samples: sea_surfaces.each_ref().map(|samples| samples.len() as u32),
        };
        let seas = sea_surfaces.concat();
        let mut out =
            [&SIGNATURE, bytes_of(&header), bytes_of(&*self.ledger), cast_slice(&seas)].concat();
        for name in account_names {
            out.extend((name.len() as u32).to_le_bytes().into_iter().chain(name.bytes()));
        }
        // Zeroed memory costs nothing until it is written, which the cores then share.
        let mut whole = vec![0; out.len() + 32 * grid.cell_count()];
        let (start, cells) = whole.split_at_mut(out.len());
        start.copy_from_slice(&out);
        cells.par_chunks_mut(4 * grid.cell_count()).enumerate().for_each(|(word, bytes)| {
            write_words(self.planes.0[word / 2].iter().map(|pair| pair[word % 2]), bytes)
        });
        whole
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. It allocates no more than it is given.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let body = bytes.strip_prefix(&SIGNATURE);
        let mut unread =
            Unread(body.ok_or(Error::BadSnapshot("the signature or the version is wrong"))?);
        let header: Header = unread.value()?;
        let grid = Grid::new(header.cells[0], header.cells[1], Metres(header.cell_m))?;
        let is_sensible = (1..=MOST_STEPS_PER_TICK).contains(&(header.steps_per_tick as usize))
            && header.ticks <= MOST_TICKS
            && header.accounts as usize <= MOST_ACCOUNTS
            && header.sea_samples.iter().all(|&samples| samples as usize <= MOST_SAMPLES);
        require(is_sensible, "its header makes no sense")?;
        let ledger = Box::new(unread.value::<LedgerWords>()?);
        let mut sea_surfaces: [Vec<i32>; 4] = Default::default();
        for (surfaces, samples) in sea_surfaces.iter_mut().zip(header.sea_samples) {
            *surfaces = pod_collect_to_vec(unread.bytes(4 * samples as usize)?);
        }
        let read_name = |_| {
            let length = unread.value::<u32>()?;
            let name = str::from_utf8(unread.bytes(length as usize)?);
            name.map(String::from).map_err(|_| Error::BadSnapshot("an account's name is not text"))
        };
        let account_names = (0..header.accounts).map(read_name).collect::<Result<_, _>>()?;

        let plane_bytes = 8 * grid.cell_count();
        require(unread.0.len() == 4 * plane_bytes, "its length is wrong")?;
        let planes = Planes(std::array::from_fn(|plane| {
            read_pairs(&unread.0[plane * plane_bytes..][..plane_bytes])
        }));
        let limit = HEIGHT_LIMIT.quanta();
        let is_sound = |(&[ground, water], &[bed, core]): (&[i32; 2], &[i32; 2])| {
            (-limit..=ground).contains(&bed)
                && ground.max(core) <= limit
                && core >= -limit
                && (0..=4 * limit).contains(&water)
        };
        let cells = planes.0[0].par_chunks(CELLS_A_JOB).zip(planes.0[3].par_chunks(CELLS_A_JOB));
        require(
            cells.all(|(columns, strata)| columns.iter().zip(strata).all(is_sound)),
            "a cell makes no sense",
        )?;

        let history = History { state: 0, ticks: header.ticks, account_names, sea_surfaces };
        let scale = Scale { grid, steps_per_tick: header.steps_per_tick };
        Ok(Self::made(scale, planes, ledger, history))
    }
}
