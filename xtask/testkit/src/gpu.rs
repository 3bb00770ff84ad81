//! One device for a whole test binary, with blocking read-backs and a GPU stopwatch.

use std::sync::LazyLock;
use std::time::Duration;

use bytemuck::Pod;
use wgpu::{BufferUsages, CommandEncoder};

/// A device with WebGPU's default limits, on the best adapter there is.
pub struct Gpu {
    /// The device.
    pub device: wgpu::Device,
    /// Its queue.
    pub queue: wgpu::Queue,
    /// The adapter that it runs on.
    pub info: wgpu::AdapterInfo,
}

/// The shared device.
pub fn gpu() -> &'static Gpu {
    static GPU: LazyLock<Gpu> = LazyLock::new(|| pollster::block_on(Gpu::open()));
    &GPU
}

impl Gpu {
    async fn open() -> Self {
        let instance =
            wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = instance
            .request_adapter(&wgpu::RequestAdapterOptions {
                power_preference: wgpu::PowerPreference::HighPerformance,
                ..Default::default()
            })
            .await
            .expect("a GPU or software adapter; `cargo xtask test` installs one");
        let (device, queue) = adapter
            .request_device(&wgpu::DeviceDescriptor {
                required_features: adapter.features() & wgpu::Features::TIMESTAMP_QUERY,
                ..Default::default()
            })
            .await
            .expect("a device with default limits");
        let info = adapter.get_info();
        Self { device, queue, info }
    }

    /// Records commands, submits them and waits until they have run.
    pub fn run<T>(&self, record: impl FnOnce(&mut CommandEncoder) -> T) -> T {
        let mut encoder = self.device.create_command_encoder(&Default::default());
        let recorded = record(&mut encoder);
        self.queue.submit([encoder.finish()]);
        self.device
            .poll(wgpu::PollType::wait_indefinitely())
            .expect("the device to finish its work");
        recorded
    }

    /// The contents of a buffer that has `COPY_SRC`.
    pub fn read_buffer<T: Pod>(&self, buffer: &wgpu::Buffer) -> Vec<T> {
        bytemuck::pod_collect_to_vec(&self.download(buffer.size(), |encoder, staging| {
            encoder.copy_buffer_to_buffer(buffer, 0, staging, 0, buffer.size());
        }))
    }

    /// The top mip level of a colour texture that has `COPY_SRC`, without row padding.
    pub fn read_texture<T: Pod>(&self, texture: &wgpu::Texture) -> Vec<T> {
        let size = texture.size();
        let row = size.width * texture.format().block_copy_size(None).expect("a colour format");
        let padded = row.next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let total = u64::from(padded) * u64::from(size.height * size.depth_or_array_layers);
        let bytes = self.download(total, |encoder, buffer| {
            let layout = wgpu::TexelCopyBufferLayout {
                offset: 0,
                bytes_per_row: Some(padded),
                rows_per_image: Some(size.height),
            };
            let target = wgpu::TexelCopyBufferInfo { buffer, layout };
            encoder.copy_texture_to_buffer(texture.as_image_copy(), target, size);
        });
        let rows: Vec<_> = bytes.chunks(padded as usize).map(|r| &r[..row as usize]).collect();
        bytemuck::pod_collect_to_vec(&rows.concat())
    }

    /// How long the GPU spends on the recorded commands, by timestamp queries.
    pub fn time(&self, record: impl FnOnce(&mut CommandEncoder)) -> Duration {
        let query_set = self.device.create_query_set(&wgpu::QuerySetDescriptor {
            label: Some("testkit.stopwatch"),
            ty: wgpu::QueryType::Timestamp,
            count: 2,
        });
        let resolved = self.buffer(16, BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC);
        let stamp = |encoder: &mut CommandEncoder, index| {
            encoder.begin_compute_pass(&wgpu::ComputePassDescriptor {
                label: Some("testkit.stopwatch"),
                timestamp_writes: Some(wgpu::ComputePassTimestampWrites {
                    query_set: &query_set,
                    beginning_of_pass_write_index: None,
                    end_of_pass_write_index: Some(index),
                }),
            });
        };
        self.run(|encoder| {
            stamp(encoder, 0);
            record(encoder);
            stamp(encoder, 1);
            encoder.resolve_query_set(&query_set, 0..2, &resolved, 0);
        });
        let stamps: Vec<u64> = self.read_buffer(&resolved);
        let period_ns = f64::from(self.queue.get_timestamp_period());
        Duration::from_secs_f64((stamps[1] - stamps[0]) as f64 * period_ns * 1e-9)
    }

    fn buffer(&self, size: u64, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("testkit"),
            size,
            usage,
            mapped_at_creation: false,
        })
    }

    fn download(
        &self,
        size: u64,
        copy: impl FnOnce(&mut CommandEncoder, &wgpu::Buffer),
    ) -> Vec<u8> {
        let staging = self.buffer(size, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let (mapped, is_mapped) = std::sync::mpsc::channel();
        self.run(|encoder| {
            copy(encoder, &staging);
            encoder.map_buffer_on_submit(&staging, wgpu::MapMode::Read, .., move |result| {
                let _ = mapped.send(result);
            });
        });
        // Another test's poll may be the one that runs the callback.
        is_mapped.recv().expect("a callback").expect("a mappable buffer");
        staging.get_mapped_range(..).expect("a mapped buffer").to_vec()
    }
}
