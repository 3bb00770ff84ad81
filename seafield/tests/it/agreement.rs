//! A user's own shader sees the surface that the CPU query gives.

use seafield::glam::{Vec2, Vec4};
use seafield::wgpu::util::DeviceExt;
use seafield::{Bed, Error, GpuSea, Metres, Sea, SeaState, Seconds, wgpu, wgsl};
use testkit::gpu;

use crate::{points, sea};

/// For each point: the normal and the height, then the velocity and the breaking.
fn on_gpu(sea: &GpuSea, points: &[Vec2]) -> Vec<[Vec4; 2]> {
    let device = &gpu().device;
    let source = wgpu::ShaderSource::Wgsl(
        [wgsl::WAVES, wgsl::MARKS, include_str!("agreement.wgsl")].concat().into(),
    );
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: None,
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let slots: Vec<[Vec2; 4]> = points.iter().map(|&point| [point; 4]).collect();
    let slots = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
        label: None,
        contents: bytemuck::cast_slice(&slots),
        usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
    });
    let chart = wgpu::BindingResource::TextureView(sea.chart());
    let entries =
        [(0, sea.waves().as_entire_binding()), (1, chart), (2, slots.as_entire_binding())]
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource });
    let layout = &pipeline.get_bind_group_layout(0);
    let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
        label: None,
        layout,
        entries: &entries,
    });
    gpu().run(|encoder| {
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(points.len() as u32, 1, 1);
    });
    gpu().read_buffer(&slots)
}

#[test]
fn the_cpu_is_within_a_millimetre_of_the_gpu() {
    let (mut sea, points) = (sea(SeaState::CALM), points(3000));
    let mut mirror = GpuSea::new(&gpu().device, &gpu().queue, &sea);
    sea.change_to(SeaState { level: Metres(1.2), ..SeaState::STORM }, Seconds(10.0)).unwrap();
    // Calm, in mid-change with some charts replaced, and a storm after a day.
    for time in [0.0, 4.4, 86_400.0] {
        sea.set_time(Seconds(time)).unwrap();
        mirror.update(&gpu().queue, &sea).unwrap();
        let mut worst = 0_f32;
        for (&point, [shape, motion]) in points.iter().zip(on_gpu(&mirror, &points)) {
            let surface = sea.surface(point);
            worst = worst.max((shape.w - surface.height.0).abs());
            assert!(
                shape.abs_diff_eq(surface.normal.extend(surface.height.0), 1e-3),
                "{point} at {time}: {shape}, {surface:?}"
            );
            assert!(
                motion.abs_diff_eq(surface.velocity.extend(surface.breaking), 1e-2),
                "{point} at {time}: {motion}, {surface:?}"
            );
        }
        println!("at {time} s the heights differ by at most {:.3} mm", worst * 1e3);
    }
}

#[test]
fn a_bed_of_another_size_is_refused() {
    let mut mirror = GpuSea::new(&gpu().device, &gpu().queue, &sea(SeaState::CALM));
    let other = Sea::new(Bed::deep(), SeaState::CALM).unwrap();
    assert!(matches!(
        mirror.update(&gpu().queue, &other),
        Err(Error::SizeMismatch { found: 4, .. })
    ));
}
