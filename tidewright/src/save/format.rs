//! A save's bytes: a signature, a version, then parts that are each compressed and checksummed.

use std::io::Read;

use rayon::prelude::*;

use super::{Fault, Label, Save, tidy_name};
use crate::heightmap::{self, Heightmap};
use crate::life::Kept;
use crate::replay::Recording;
use crate::script;
use crate::world::{Moment, State, ToySnapshot, beach_grid};

/// The version of the format that is written. Every earlier one can be read.
pub const FORMAT: u32 = 1;

const SIGNATURE: &[u8; 16] = b"Tidewright save\n";
/// A byte of LZ4 never stands for more than this many.
const MOST_EXPANSION: u64 = 255;

/// A kind of part, with the most bytes that it may have besides those for each cell.
#[derive(Clone, Copy)]
struct Part {
    tag: &'static [u8; 4],
    name: &'static str,
    most_bytes: u64,
    bytes_a_cell: u64,
}

const fn part(tag: &'static [u8; 4], name: &'static str, most_bytes: u64) -> Part {
    Part { tag, name, most_bytes, bytes_a_cell: 0 }
}

const LABEL: Part = part(b"labl", "label", 1 << 12);
const THUMBNAIL: Part = part(b"thum", "thumbnail", 1 << 18);
/// Only where the label says so.
const HEIGHTMAP: Part = part(b"hmap", "heightmap", heightmap::MOST_KEPT_BYTES);
const RECORDING: Part = part(b"tape", "replay", 2 * script::MOST_BYTES + (1 << 12));
const UNTOUCHED: Part = Part { tag: b"base", name: "untouched beach", ..SAND };
const RULES: Part = part(b"rule", "rules", 1 << 21);
const SAND: Part = Part { bytes_a_cell: 32, ..part(b"sand", "sand", 1 << 14) };
const GRAINS: Part = part(b"air ", "grains", 1 << 23);
const TOYS: Part = part(b"toys", "toys", 1 << 16);
/// One byte, which says whether a tide's start follows.
const RETRY: Part = part(b"more", "ending", 1);
/// Only where the label says so.
const LIFE: Part = part(b"life", "life", 1 << 28);

impl Part {
    fn corrupt(self, cause: impl ToString) -> Fault {
        Fault::Corrupt { part: self.name, cause: cause.to_string() }
    }

    fn checksum(self, sizes: [u32; 2], packed: &[u8]) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        [self.tag, bytemuck::bytes_of(&sizes), packed]
            .iter()
            .for_each(|bytes| hasher.update(bytes));
        hasher.finalize()
    }

    fn write(self, bytes: &[u8], out: &mut Vec<u8>) {
        let packed = lz4_flex::compress(bytes);
        let sizes = [packed.len() as u32, bytes.len() as u32];
        out.extend(self.tag);
        out.extend(bytemuck::bytes_of(&sizes));
        out.extend(self.checksum(sizes, &packed).to_le_bytes());
        out.extend(packed);
    }
}

/// A part that has passed its checksum.
struct Packed {
    part: Part,
    size: usize,
    bytes: Vec<u8>,
}

impl Packed {
    fn unpack(&self) -> Result<Vec<u8>, Fault> {
        let is_possible = self.size as u64 <= MOST_EXPANSION * self.bytes.len() as u64;
        let mut bytes = vec![0; if is_possible { self.size } else { 0 }];
        // The first touch of fresh memory costs more than LZ4 does, and the cores can share it.
        bytes.par_chunks_mut(1 << 20).for_each(|piece| piece.fill(0));
        let size = lz4_flex::decompress_into(&self.bytes, &mut bytes).ok();
        let bytes = (size == Some(self.size)).then_some(bytes);
        bytes.ok_or_else(|| self.part.corrupt("it does not decompress to its stated size"))
    }

    fn decode<T, Cause: ToString>(
        &self,
        decode: impl FnOnce(&[u8]) -> Result<T, Cause>,
    ) -> Result<T, Fault> {
        decode(&self.unpack()?).map_err(|cause| self.part.corrupt(cause))
    }

    fn sand(&self, label: &Label) -> Result<sandfield::Snapshot, Fault> {
        let sand = self.decode(sandfield::Snapshot::from_bytes)?;
        let fits = beach_grid(label.grid).is_ok_and(|grid| grid == sand.grid());
        fits.then_some(sand).ok_or_else(|| self.part.corrupt("its grid is not the label's"))
    }
}

fn unpack_moment([rules, sand, grains, toys]: [Packed; 4], label: &Label) -> Result<Moment, Fault> {
    let moment = Moment {
        affairs: rules.unpack()?,
        sand: sand.sand(label)?,
        grains: grains.decode(grains::Snapshot::from_bytes)?,
        toys: toys.decode(ToySnapshot::from_bytes)?,
    };
    moment.check(&label.setup).map_err(|cause| RULES.corrupt(cause))?;
    Ok(moment)
}

/// Reads parts in their order. It allocates for what a file holds, never for what it claims.
struct Reader<R> {
    source: R,
    grid: u32,
}

impl<R: Read> Reader<R> {
    fn up_to(&mut self, count: u64) -> Result<Vec<u8>, Fault> {
        let mut bytes = Vec::new();
        self.source.by_ref().take(count).read_to_end(&mut bytes).map_err(Fault::Unreadable)?;
        Ok(bytes)
    }

    fn exactly(&mut self, count: u32, place: &'static str) -> Result<Vec<u8>, Fault> {
        let bytes = self.up_to(count.into())?;
        if bytes.len() == count as usize { Ok(bytes) } else { Err(Fault::CutOff(place)) }
    }

    fn label(source: R) -> Result<(Self, Label), Fault> {
        let mut reader = Self { source, grid: 0 };
        match &reader.up_to(SIGNATURE.len() as u64)?[..] {
            [] => return Err(Fault::Empty),
            start if !SIGNATURE.starts_with(start) => return Err(wrong_kind(start)),
            _ => {}
        }
        match bytemuck::pod_read_unaligned(&reader.exactly(4, "heading")?) {
            FORMAT => {}
            0 => return Err(LABEL.corrupt("there is no format version 0")),
            newer => return Err(Fault::Newer(newer)),
        }
        let mut label: Label = reader.part(LABEL)?.decode(|bytes| serde_json::from_slice(bytes))?;
        beach_grid(label.grid).map_err(|cause| LABEL.corrupt(cause))?;
        if label.setup.hour.is_some_and(|hour| !(0.0..=24.0).contains(&hour)) {
            return Err(LABEL.corrupt("its hour is not one of the day's"));
        }
        (label.name, label.thumbnail) = (tidy_name(&label.name), reader.part(THUMBNAIL)?.unpack()?);
        reader.grid = label.grid;
        Ok((reader, label))
    }

    fn part(&mut self, part: Part) -> Result<Packed, Fault> {
        let heading = self.exactly(16, part.name)?;
        let [_, packed_size, size, checksum]: [u32; 4] = bytemuck::pod_read_unaligned(&heading);
        if !heading.starts_with(part.tag) {
            return Err(part.corrupt("something else is in its place"));
        }
        let limit = part.most_bytes + part.bytes_a_cell * u64::from(self.grid).pow(2);
        // What does not compress grows a little.
        for (bytes, limit) in [(size.into(), limit), (packed_size.into(), limit + limit / 128 + 32)]
        {
            if bytes > limit {
                return Err(Fault::TooLarge { part: part.name, bytes, limit });
            }
        }
        let packed = self.exactly(packed_size, part.name)?;
        if part.checksum([packed_size, size], &packed) != checksum {
            return Err(part.corrupt("the checksum does not match"));
        }
        Ok(Packed { part, size: size as usize, bytes: packed })
    }

    fn moment(&mut self) -> Result<[Packed; 4], Fault> {
        Ok([self.part(RULES)?, self.part(SAND)?, self.part(GRAINS)?, self.part(TOYS)?])
    }
}

fn wrong_kind(start: &[u8]) -> Fault {
    Fault::WrongKind(match start {
        _ if image::guess_format(start).is_ok() => "; it is a picture",
        _ if start.iter().all(|byte| byte.is_ascii_graphic() || byte.is_ascii_whitespace()) => {
            "; it is text, such as a script"
        }
        _ => "",
    })
}

/// Whether a file that starts so is a save.
pub(crate) fn is_save(start: &[u8]) -> bool {
    start.starts_with(SIGNATURE)
}

fn write_moment(moment: &Moment, out: &mut Vec<u8>) {
    RULES.write(&moment.affairs, out);
    SAND.write(&moment.sand.to_bytes(), out);
    GRAINS.write(&moment.grains.to_bytes(), out);
    TOYS.write(moment.toys.as_bytes(), out);
}

impl Label {
    /// Reads and checks the start of a save, and no more.
    pub fn read_from(source: impl Read) -> Result<Self, Fault> {
        Reader::label(source).map(|(_, label)| label)
    }
}

impl Save {
    /// The bytes of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = [&SIGNATURE[..], &FORMAT.to_le_bytes()].concat();
        let State { untouched, now, tide_start, recording, life, .. } = &self.state;
        LABEL.write(&serde_json::to_vec(&self.label).expect("numbers and text"), &mut out);
        THUMBNAIL.write(&self.label.thumbnail, &mut out);
        self.label.setup.heightmap.iter().for_each(|map| HEIGHTMAP.write(map.png(), &mut out));
        RECORDING.write(&serde_json::to_vec(recording).expect("numbers and text"), &mut out);
        let mut moment = Vec::new();
        rayon::join(
            || UNTOUCHED.write(&untouched.to_bytes(), &mut out),
            || write_moment(now, &mut moment),
        );
        out.extend(moment);
        RETRY.write(&[tide_start.is_some().into()], &mut out);
        tide_start.iter().for_each(|start| write_moment(start, &mut out));
        if let Some(life) = life {
            LIFE.write(&serde_json::to_vec(life).expect("numbers and text"), &mut out);
        }
        out
    }

    /// Reads and checks what [`to_bytes`](Self::to_bytes) wrote.
    pub fn read_from(source: impl Read) -> Result<Self, Fault> {
        let (mut reader, mut label) = Reader::label(source)?;
        if label.has_heightmap {
            label.setup.heightmap =
                Some(reader.part(HEIGHTMAP)?.decode(|png| Heightmap::decode(png, None))?);
        }
        let recording: Recording =
            reader.part(RECORDING)?.decode(|bytes| serde_json::from_slice(bytes))?;
        if !recording.is_sound() {
            return Err(RECORDING.corrupt("no script could hold it"));
        }
        let (untouched, now) = (reader.part(UNTOUCHED)?, reader.moment()?);
        let tide_start =
            (reader.part(RETRY)?.unpack()? == [1]).then(|| reader.moment()).transpose()?;
        let life = label.has_glims.then(|| reader.part(LIFE)?.decode(Kept::from_bytes));
        let life = life.transpose()?;
        if !reader.up_to(1)?.is_empty() {
            return Err(RETRY.corrupt("more follows the end"));
        }
        let moment = |parts| unpack_moment(parts, &label);
        let (untouched, (now, tide_start)) = rayon::join(
            || untouched.sand(&label),
            || rayon::join(|| moment(now), || tide_start.map(moment).transpose()),
        );
        let (untouched, now, tide_start) = (untouched?, now?, tide_start?);
        let state = State { setup: label.setup, untouched, now, tide_start, recording, life };
        Ok(Self { label, state })
    }
}
