//! An hourglass: sand runs from an account, through the air, onto a field.
//!
//! `cargo run -p grains --example hourglass -- hourglass.png` prints the ledger each second, then
//! writes a picture.

mod picture;

use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Parser;
use grains::glam::Vec3;
use grains::sandfield::{
    self, Account, Column, CubicMetres, Field, Fraction, Grid, Metres, Solver, TICKS_PER_SECOND,
};
use grains::{Accounts, Emitter, Kernels, Mouth, Pool, wgpu};

const SAND_M3: f64 = 0.4;
const FLOW_M3_S: f64 = 0.03;
const NECK: Vec3 = Vec3::new(0.0, 1.3, 0.0);

/// Pours sand through an hourglass, prints the ledger and writes a picture.
#[derive(Parser)]
struct Options {
    /// The picture to write.
    #[arg(default_value = "hourglass.png")]
    picture: PathBuf,
    /// How long to pour. The top is empty after 14.
    #[arg(long, default_value_t = 7)]
    seconds: u32,
    /// Draws the grains as points coloured by speed, with this example's own shader.
    #[arg(long)]
    points: bool,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let instance =
        wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;

    let solver = Solver::new(&device);
    let grid = Grid::new(96, 96, Metres(0.025))?;
    let dry = sandfield::Config { deepest_water: Metres(0.2), ..grid.into() };
    let mut field = Field::new(&solver, dry, |_| Column::rock(Metres(0.0)))?;
    let top = field.open_account("top", Account::holding(CubicMetres(SAND_M3), Fraction(0.0)))?;
    let air = field.open_account("air", Account::default())?;
    let spilt = field.open_account("spilt", Account::default())?;
    let mut pool =
        Pool::new(&Kernels::new(&solver), &mut field, Accounts::returning_to(air, spilt))?;
    let stream = Emitter::Pour {
        from: top,
        volume: CubicMetres(FLOW_M3_S / f64::from(TICKS_PER_SECOND)),
        grains: 1000,
        mouth: Mouth::at(NECK, Metres(0.05)),
        velocity: Vec3::NEG_Y,
    };

    let (start, mut left_m3) = (grid.quanta(CubicMetres(SAND_M3)), SAND_M3);
    println!("  s         top         air      ground   spilt   drift  grains    (in quanta)");
    for second in 1..=options.seconds {
        let mut encoder = device.create_command_encoder(&Default::default());
        for _ in 0..TICKS_PER_SECOND {
            field.tick(&mut encoder, &[])?;
            pool.tick(&mut encoder, &mut field, &[stream], &[])?;
        }
        let (census, flying) = (field.census(&mut encoder), pool.snapshot(&mut encoder, &field));
        queue.submit([encoder.finish()]);

        let (census, flying) = (census.wait(&device)?, flying.wait(&device)?);
        let [top, air, spilt] = [top, air, spilt].map(|account| census.ledger.sand_in(account));
        let (drift, count) = (census.total_sand() - start, flying.grains().count());
        let [a, b, c, d, e] = [top, air, census.ground, spilt, drift].map(|volume| volume.0);
        println!("{second:3} {a:11} {b:11} {c:11} {d:7} {e:7} {count:7}");
        ensure!(drift.0 == 0 && flying.volume() == air, "the books do not balance");
        left_m3 = grid.volume(top).0;
    }

    let scene = picture::Scene { neck: NECK, left_m3: left_m3 as f32, points: options.points };
    picture::take(&queue, &mut field, &mut pool, &scene)?.save(&options.picture)?;
    println!("wrote {}", options.picture.display());
    Ok(())
}
