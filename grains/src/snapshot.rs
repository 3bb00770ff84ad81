//! The grains in flight, on the CPU.

use bytemuck::{Pod, Zeroable, pod_collect_to_vec};
use sandfield::{Field, Grid, Metres, Pending, Quanta, StateHash, gpu};

use crate::error::Error;
use crate::particle::{Grain, KIND_SHIFT, MOST_LOAD, Particle};
use crate::pool::{Pool, SLOT_BYTES};
use crate::ring::{Batch, Ring};

/// "grains" and the format's version.
const SIGNATURE: [u8; 8] = *b"grains\x00\x01";

/// What follows the signature, unless the pool is idle. Then come the batches and the grains.
#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
struct Header {
    cell_m: f64,
    cells: [u32; 2],
    capacity: u32,
    head: u32,
    batches: u32,
    grains: u32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
struct Seated {
    /// From the start of the ring's window.
    offset: u32,
    grain: Particle,
}

/// The grains in flight, at 36 bytes each. With a [`sandfield::Snapshot`] of the same moment, it is
/// the whole state. The wind is a setting, and weightless particles are left out.
///
/// The default is that of an idle pool, and fits any pool.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Snapshot {
    /// `None` when idle.
    grid: Option<Grid>,
    ring: Ring,
    grains: Vec<Seated>,
}

impl Snapshot {
    /// Reads the ring's window.
    pub(crate) fn decoder(
        grid: Grid,
        ring: Ring,
    ) -> impl FnOnce(&[&[u8]]) -> Result<Self, sandfield::Error> {
        move |parts| {
            if ring.is_idle() {
                return Ok(Self::default());
            }
            let slots = parts.iter().flat_map(|part| part.chunks_exact(SLOT_BYTES as usize));
            let seat =
                |(offset, slot)| Seated { offset, grain: bytemuck::pod_read_unaligned(slot) };
            let grains = (0..).zip(slots).map(seat).filter(|seated| seated.grain.load != 0);
            Ok(Self { grid: Some(grid), ring, grains: grains.collect() })
        }
    }

    /// The grains, oldest first.
    pub fn grains(&self) -> impl Iterator<Item = Grain> {
        self.grid.iter().flat_map(|grid| self.grains.iter().map(|seated| seated.grain.decode(grid)))
    }

    /// A fresh sum of what they carry. It always equals the air's account.
    pub fn volume(&self) -> Quanta {
        self.grains.iter().map(|seated| Quanta(seated.grain.load.into())).sum()
    }

    /// A field's hash with these grains folded in. An idle pool leaves it as it is.
    pub fn hash(&self, field: StateHash) -> StateHash {
        // How a grain is drawn must be free to change without changing a replay's hash.
        let mut plain = self.clone();
        plain.grains.iter_mut().for_each(|seated| seated.grain.look >>= KIND_SHIFT);
        let words: Vec<u32> = pod_collect_to_vec(&plain.to_bytes()[SIGNATURE.len()..]);
        words.into_iter().map(u64::from).fold(field, StateHash::with)
    }

    /// The snapshot for a file: little-endian, with a version and no checksum.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Some(grid) = self.grid else { return SIGNATURE.to_vec() };
        let batches = Vec::from(self.ring.batches.clone());
        let header = Header {
            cell_m: grid.cell().0,
            cells: grid.size().into(),
            capacity: self.ring.capacity,
            head: self.ring.head,
            batches: batches.len() as u32,
            grains: self.grains.len() as u32,
        };
        let (batches, grains) =
            (bytemuck::cast_slice(&batches), bytemuck::cast_slice(&self.grains));
        [&SIGNATURE, bytemuck::bytes_of(&header), batches, grains].concat()
    }

    /// Reads what [`to_bytes`](Self::to_bytes) wrote. It allocates no more than it is given.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, Error> {
        let require = |holds: bool, fault| holds.then_some(()).ok_or(Error::BadSnapshot(fault));
        let body = bytes.strip_prefix(&SIGNATURE);
        let body = body.ok_or(Error::BadSnapshot("the signature or the version is wrong"))?;
        if body.is_empty() {
            return Ok(Self::default());
        }
        require(body.len() >= size_of::<Header>(), "it is cut off")?;
        let (header, lists) = body.split_at(size_of::<Header>());
        let header: Header = bytemuck::pod_read_unaligned(header);
        let batch_bytes = u64::from(header.batches) * size_of::<Batch>() as u64;
        let grain_bytes = u64::from(header.grains) * size_of::<Seated>() as u64;
        require(lists.len() as u64 == batch_bytes + grain_bytes, "its length is wrong")?;
        let (batches, grains) = lists.split_at(batch_bytes as usize);
        let (batches, grains): (Vec<Batch>, Vec<Seated>) =
            (pod_collect_to_vec(batches), pod_collect_to_vec(grains));

        let turns = header.head < header.capacity && header.capacity < 1 << 31;
        let ends = batches.iter().all(|batch| batch.slots > 0 && batch.ticks_left <= 3600);
        require(turns && ends && !batches.is_empty(), "its slots make no sense")?;
        let ring = Ring { capacity: header.capacity, head: header.head, batches: batches.into() };
        let length = ring.window(0).length;
        let in_order = grains.is_sorted_by(|a, b| a.offset < b.offset);
        let sound = |seated: &Seated| {
            seated.offset < length && (1..=MOST_LOAD).contains(&seated.grain.load)
        };
        require(in_order && grains.iter().all(sound), "a grain makes no sense")?;
        let grid = Grid::new(header.cells[0], header.cells[1], Metres(header.cell_m))?;
        Ok(Self { grid: Some(grid), ring, grains })
    }
}

/// The bytes of a ring's window, which may wrap round its end.
fn window_bytes(ring: &Ring) -> impl Iterator<Item = std::ops::Range<u64>> {
    let window = ring.window(0);
    let end = window.start + window.length;
    [window.start..end.min(window.capacity), 0..end.saturating_sub(window.capacity)]
        .into_iter()
        .filter(|slots| !slots.is_empty())
        .map(|slots| u64::from(slots.start) * SLOT_BYTES..u64::from(slots.end) * SLOT_BYTES)
}

impl Pool {
    /// Copies out the slots that may be in use. For an idle pool, that is nothing.
    pub fn snapshot(&self, encoder: &mut wgpu::CommandEncoder, field: &Field) -> Pending<Snapshot> {
        let (window, decode) = (self.window(), Snapshot::decoder(self.grid, self.grains.clone()));
        match &self.readbacks {
            Some(readbacks) => readbacks.read(encoder, field, &window, decode),
            None => field.read_back(encoder, &window, decode),
        }
    }

    /// Makes now, and keeps, the main memory that a [`snapshot`](Self::snapshot) comes back through,
    /// however many grains are in flight: 64 bytes for each that can be.
    pub fn prepare_snapshots(&mut self, field: &Field) {
        // A window that wraps round the ring's end is read in two parts.
        let bytes = u64::from(self.grains.capacity) * SLOT_BYTES;
        self.readbacks.get_or_insert_with(|| field.prepare_read_backs(2, bytes));
    }

    /// Replaces the grains in flight and drops the weightless particles. It books nothing: restore
    /// the field to the same moment, and its air's account matches.
    ///
    /// With the same [`Config`](crate::Config), wind and emitters, it runs on to the same hashes.
    pub fn restore(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        snapshot: &Snapshot,
    ) -> Result<(), Error> {
        self.check_fit(snapshot.grid, &snapshot.ring)?;
        let staging = (!snapshot.grains.is_empty()).then(|| {
            let mut slots = vec![Particle::default(); snapshot.ring.window(0).length as usize];
            for seated in &snapshot.grains {
                slots[seated.offset as usize] = seated.grain;
            }
            let usage = wgpu::BufferUsages::COPY_SRC;
            gpu::buffer_of(&self.kernels.device, "grains.restore", &slots, usage)
        });
        self.empty_for(encoder, &snapshot.ring);
        let Some(staging) = staging else { return Ok(()) };
        let mut copied = 0;
        for (slots, bytes) in self.window() {
            let length = bytes.end - bytes.start;
            encoder.copy_buffer_to_buffer(&staging, copied, slots, bytes.start, length);
            copied += length;
        }
        Ok(())
    }

    /// Refuses the grains of another kind of pool. An idle one has no grid, and fits any.
    pub(crate) fn check_fit(&self, grid: Option<Grid>, ring: &Ring) -> Result<(), Error> {
        let (found, expected) = (ring.capacity, self.grains.capacity);
        match grid {
            Some(grid) if grid != self.grid => Err(Error::OtherGrid("snapshot")),
            Some(_) if found != expected => Err(Error::OtherCapacity { found, expected }),
            _ => Ok(()),
        }
    }

    /// Empties every slot, and takes on `ring`, whose window must then be filled.
    pub(crate) fn empty_for(&mut self, encoder: &mut wgpu::CommandEncoder, ring: &Ring) {
        self.grains = Ring { capacity: self.grains.capacity, ..ring.clone() };
        self.motes = Ring::new(self.motes.capacity);
        encoder.clear_buffer(&self.particles, 0, None);
    }

    /// The bytes of the slots that may be in use, oldest first.
    pub(crate) fn window(&self) -> Vec<(&wgpu::Buffer, std::ops::Range<u64>)> {
        window_bytes(&self.grains).map(|bytes| (&self.particles, bytes)).collect()
    }
}
