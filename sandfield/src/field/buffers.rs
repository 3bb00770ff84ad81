//! A field's GPU memory.

use bytemuck::{Pod, Zeroable};

use crate::config::Scale;
use crate::edge::MOST_SAMPLES;
use crate::gpu::{self, STORAGE_USAGE, UNIFORM_USAGE};
use crate::ledger::{TILE_BYTES, TILES_OFFSET};
use crate::rules::Rules;
use crate::snapshot::Planes;
use crate::solver::Kernels;

/// The stride of the `Substep` table, which every adapter allows as a dynamic offset.
pub(super) const SUBSTEP_STRIDE: u32 = 256;

/// `SandParams` of `shaders/shared/params.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub(crate) struct Params {
    pub size: [u32; 2],
    pub tiles: [u32; 2],
    pub edge_kinds: [i32; 4],
    pub edge_levels: [i32; 4],
    pub edge_samples: [u32; 4],
    pub seas: [i32; 4],
    pub cell: i32,
    pub braked_depth: i32,
    pub epoch: u32,
    pub awake_since: u32,
    pub wake_all: u32,
    pub tile_run: u32,
    pub weather_colour: u32,
    pub spill_account: u32,
    pub account_count: u32,
    pub edit_tile_first: u32,
    pub edit_tile_count: u32,
    pub transfer_first: u32,
    pub transfer_end: u32,
    pub padding: [u32; 3],
}

#[repr(C)]
#[derive(Clone, Copy, Pod, Zeroable)]
pub(crate) struct Substep {
    pub index: u32,
    pub progress: u32,
}

/// One half of the double-buffered state. Each plane has 8 bytes a cell, so that even the largest
/// grid fits WebGPU's default limit on a binding.
pub(crate) struct Half {
    pub planes: [wgpu::Buffer; 3],
    /// Binds this half as the state, and as the next state.
    pub as_state: wgpu::BindGroup,
    pub as_next: wgpu::BindGroup,
}

pub(crate) struct Buffers {
    pub params: wgpu::Buffer,
    pub rules: wgpu::Buffer,
    pub waves: wgpu::Buffer,
    pub strata: wgpu::Buffer,
    pub books: wgpu::Buffer,
    pub halves: [Half; 2],
}

impl Buffers {
    /// The first half starts with `planes`; the first step fills the other.
    pub fn new(kernels: &Kernels, scale: &Scale, planes: &Planes) -> Self {
        let (device, layouts) = (&kernels.device, &kernels.layouts);
        let params =
            gpu::buffer(device, "sandfield.params", size_of::<Params>() as u64, UNIFORM_USAGE);
        let rules =
            gpu::buffer(device, "sandfield.rules", size_of::<Rules>() as u64, UNIFORM_USAGE);
        let waves =
            gpu::buffer(device, "sandfield.waves", 4 * 16 * MOST_SAMPLES as u64, UNIFORM_USAGE);
        let substeps = gpu::buffer_of(
            device,
            "sandfield.substeps",
            &substep_table(scale.steps_per_tick),
            UNIFORM_USAGE,
        );
        let strata = gpu::buffer_of(device, "sandfield.strata", &planes.0[3], STORAGE_USAGE);
        let books_size =
            TILES_OFFSET + TILE_BYTES * u64::from(scale.grid.tiles().element_product());
        let books = gpu::buffer(device, "sandfield.books", books_size, STORAGE_USAGE);

        let halves = [true, false].map(|filled| {
            let planes = [(0, "sandfield.columns"), (1, "sandfield.faces"), (2, "sandfield.skins")]
                .map(|(plane, label)| {
                    if filled {
                        gpu::buffer_of(device, label, &planes.0[plane], STORAGE_USAGE)
                    } else {
                        gpu::buffer(device, label, strata.size(), STORAGE_USAGE)
                    }
                });
            let [columns, faces, skins] = &planes;
            let state = [&params, &rules, columns, faces, skins, &strata, &books];
            let size = wgpu::BufferSize::new(size_of::<Substep>() as u64);
            let substep = wgpu::BindingResource::Buffer(wgpu::BufferBinding {
                buffer: &substeps,
                offset: 0,
                size,
            });
            let next = planes
                .iter()
                .map(wgpu::Buffer::as_entire_binding)
                .chain([substep, waves.as_entire_binding()]);
            Half {
                as_state: gpu::bind_buffers(device, "sandfield.state", &layouts.state, &state),
                as_next: gpu::bind(device, "sandfield.next", &layouts.next, next),
                planes,
            }
        });
        Self { params, rules, waves, strata, books, halves }
    }

    pub fn bytes(&self) -> u64 {
        let planes = self.halves.iter().flat_map(|half| &half.planes);
        planes
            .chain([&self.params, &self.rules, &self.waves, &self.strata, &self.books])
            .map(wgpu::Buffer::size)
            .sum()
    }
}

fn substep_table(steps: u32) -> Vec<Substep> {
    let spacing = SUBSTEP_STRIDE as usize / size_of::<Substep>();
    let entry = |index| Substep { index, progress: (index + 1) * 32768 / steps };
    (0..steps).flat_map(|index| std::iter::repeat_n(entry(index), spacing)).collect()
}

/// A tick's edits. The buffers grow to the largest tick so far.
pub(crate) struct EditBuffers {
    pub edits: wgpu::Buffer,
    pub words: wgpu::Buffer,
    pub group: wgpu::BindGroup,
}

impl EditBuffers {
    pub fn new(kernels: &Kernels, edit_bytes: u64, word_bytes: u64) -> Self {
        let device = &kernels.device;
        let buffer = |label, bytes: u64| {
            gpu::buffer(device, label, bytes.next_power_of_two().max(1 << 16), STORAGE_USAGE)
        };
        let (edits, words) =
            (buffer("sandfield.edits", edit_bytes), buffer("sandfield.edit_words", word_bytes));
        let group =
            gpu::bind_buffers(device, "sandfield.edits", &kernels.layouts.edits, &[&edits, &words]);
        Self { edits, words, group }
    }

    pub fn reserve(&mut self, kernels: &Kernels, edit_bytes: u64, word_bytes: u64) {
        if edit_bytes > self.edits.size() || word_bytes > self.words.size() {
            *self = Self::new(
                kernels,
                edit_bytes.max(self.edits.size()),
                word_bytes.max(self.words.size()),
            );
        }
    }
}
