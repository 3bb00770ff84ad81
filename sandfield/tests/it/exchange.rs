//! A caller's own kernel moves sand through `wgsl::EXCHANGE`.

use sandfield::glam::uvec2;
use sandfield::*;

use crate::support::*;

#[test]
fn a_kernel_cannot_overdraw_an_account_or_pile_sand_past_the_ceiling() {
    let mut field = shallow(8, 8, 1.0, flat);
    let pail = field.open_account("pail", Account::holding(CubicMetres(160.0), DAMP)).unwrap();
    let spill = field.open_account("spill", Account::default()).unwrap();
    let (solver, before) = (field.solver().clone(), field.census().unwrap());
    let device = solver.device();
    let source = [wgsl::EXCHANGE, include_str!("exchange.wgsl")].concat();
    let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
        label: None,
        layout: Some(&device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[None, Some(solver.exchange_layout())],
            ..Default::default()
        })),
        module: &device.create_shader_module(wgpu::ShaderModuleDescriptor {
            label: None,
            source: wgpu::ShaderSource::Wgsl(source.into()),
        }),
        entry_point: None,
        compilation_options: Default::default(),
        cache: None,
    });
    let kernel = |pass: &mut wgpu::ComputePass| {
        pass.set_pipeline(&pipeline);
        pass.dispatch_workgroups(1, 1, 1);
    };
    field.record(|field, encoder| field.exchange(encoder, spill, kernel)).unwrap();

    let after = field.snapshot().unwrap();
    let [first, second] = [3, 4].map(|x| after.column(uvec2(x, 2)).unwrap());
    assert_eq!((first.ground(), second.ground()), (HEIGHT_LIMIT, Metres(10.0)));
    assert_near(second.moisture.0, DAMP.0, 0.001);
    let volumes =
        [pail, spill].map(|account| after.grid().volume(after.ledger().sand_in(account)).0);
    assert_eq!(volumes, [0.0, 22.0]);
    assert_eq!(after.ground() + after.ledger().held(), before.total_sand());
}
