//! Takes a deep-water wave over straight contours, and measures it at the depths asked for.
//!
//! `cargo run -p seafield --example shoal -- --period 8 --height 0.5 --angle 30 --depths 8,4,2`

use anyhow::{Result, ensure};
use clap::Parser;
use seafield::glam::{Vec2, Vec3Swizzles};
use seafield::{Bed, Degrees, Metres, Sea, SeaState, Seconds};

/// Prints the height and heading of a regular wave as it shoals and refracts.
#[derive(Parser)]
#[command(allow_negative_numbers = true)]
struct Args {
    /// Seconds between crests.
    #[arg(long, default_value_t = 8.0)]
    period: f64,
    /// Trough-to-crest height in deep water, in metres.
    #[arg(long, default_value_t = 0.5)]
    height: f32,
    /// Degrees between the wave's heading in deep water and the way to the shore.
    #[arg(long, default_value_t = 0.0)]
    angle: f32,
    /// Still-water depths, in metres.
    #[arg(long, value_delimiter = ',', default_value = "8,4,2")]
    depths: Vec<f32>,
}

const SLOPE: f32 = 1.0 / 50.0;
const SAMPLES: u32 = 720;

fn main() -> Result<()> {
    let args = Args::parse();
    ensure!(
        args.angle.abs() < 90.0,
        "--angle must be between -90 and 90, or the wave never arrives"
    );
    ensure!(args.height > 0.0, "--height must be above 0");
    ensure!(
        args.depths.iter().all(|&depth| depth > 0.0 && depth <= 11e3),
        "--depths must be above 0, and at most 11000"
    );
    let state = SeaState::regular(Metres(args.height), Seconds(args.period), Degrees(args.angle));
    // Trying the state on the simplest bed reports a bad period before the real bed is sized by it.
    Sea::new(Bed::deep(), state)?;

    // The beach goes down to one deep-water wavelength, where no wave feels it.
    let wavelength = (9.81 * args.period * args.period / std::f64::consts::TAU) as f32;
    let (length, cell) = (wavelength / SLOPE, (wavelength / SLOPE / 20_000.0).max(0.002));
    let bed = Bed::from_fn(Vec2::new(-cell, 0.0), Vec2::new(cell, length), Metres(cell), |at| {
        Metres(-at.y * SLOPE)
    })?;
    let mut sea = Sea::new(bed, state)?;

    println!("depth_m,height_m,angle_deg");
    for depth in args.depths {
        let gauge = Vec2::new(0.0, (depth / SLOPE).min(length));
        let (mut trough, mut crest, mut current) = (f32::MAX, f32::MIN, Vec2::ZERO);
        for sample in 0..SAMPLES {
            sea.set_time(Seconds(args.period * f64::from(sample) / f64::from(SAMPLES)))?;
            let surface = sea.surface(gauge);
            trough = trough.min(surface.height.0);
            // Under a crest the water moves the way that the wave does.
            if surface.height.0 > crest {
                (crest, current) = (surface.height.0, surface.velocity.xz());
            }
        }
        println!("{depth},{:.6},{:.3}", crest - trough, current.x.atan2(-current.y).to_degrees());
    }
    Ok(())
}
