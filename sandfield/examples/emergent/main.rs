//! Draws what sand and water do by themselves: one strip of pictures for each scene.
//!
//! `cargo run --release -p sandfield --example emergent -- [--cell METRES] [--out FOLDER] [SCENE...]`

#[path = "../common/picture.rs"]
mod picture;
mod scenes;

use std::path::PathBuf;

use anyhow::Result;
use clap::{Parser, ValueEnum};
use sandfield::Snapshot;
use sandfield::glam::{Vec2, vec2};
use scenes::{Defence, Shore};

#[derive(Clone, Copy, Debug, ValueEnum)]
enum Scene {
    Undermining,
    Packing,
    Breach,
    Moat,
    Stream,
    Defences,
}

/// Draws what sand and water do by themselves.
#[derive(Parser)]
struct Args {
    /// The scenes to draw; all by default.
    scenes: Vec<Scene>,
    /// The side of a cell, in metres.
    #[arg(long, default_value_t = 0.125)]
    cell: f64,
    /// The folder for the pictures.
    #[arg(long, default_value = ".")]
    out: PathBuf,
}

/// Runs on, and says how much of what stood near a point still stands.
fn weather(
    name: &str,
    mut shore: Shore,
    seconds: f64,
    centre: Vec2,
    reach: Vec2,
) -> Result<Snapshot> {
    let before = shore.standing(centre, reach)?;
    let snapshot = shore.run(seconds)?;
    println!(
        "{name}: {:.0} % stands after {seconds} s",
        100.0 * shore.standing(centre, reach)? / before
    );
    Ok(snapshot)
}

fn play(scene: Scene, cell: f64) -> Result<Vec<Snapshot>> {
    Ok(match scene {
        Scene::Undermining => {
            let mut shore = scenes::wall(cell, 0.3)?;
            vec![shore.run(6.0)?, shore.run(12.0)?, shore.run(28.0)?]
        }
        Scene::Packing => {
            let wall = |name, packing| {
                weather(name, scenes::wall(cell, packing)?, 20.0, Vec2::ZERO, vec2(2.5, 1.0))
            };
            vec![wall("loose wall", 0.0)?, wall("packed wall", 1.0)?]
        }
        Scene::Breach => {
            let mut shore = scenes::ring_wall(cell)?;
            let closed = shore.run(15.0)?;
            scenes::breach(&mut shore)?;
            vec![closed, shore.run(2.0)?, shore.run(18.0)?]
        }
        Scene::Moat => {
            vec![scenes::moat(cell, false)?.run(25.0)?, scenes::moat(cell, true)?.run(25.0)?]
        }
        Scene::Stream => {
            let mut field = scenes::hillside(cell * 0.64)?;
            vec![
                scenes::run_spring(&mut field, 3.0)?,
                scenes::run_spring(&mut field, 17.0)?,
                scenes::run_spring(&mut field, 40.0)?,
            ]
        }
        Scene::Defences => {
            let works = [
                ("bare tower", Defence::NONE),
                ("moat", Defence::MOAT),
                ("moat and bank", Defence::BOTH),
                ("both, aside", Defence::ASIDE),
            ];
            let storm = |(name, defence)| {
                weather(
                    name,
                    scenes::storm(cell, defence)?,
                    scenes::STORM_SECONDS,
                    scenes::TOWER,
                    Vec2::ONE,
                )
            };
            works.into_iter().map(storm).collect::<Result<_>>()?
        }
    })
}

fn main() -> Result<()> {
    let args = Args::parse();
    std::fs::create_dir_all(&args.out)?;
    for &scene in if args.scenes.is_empty() { Scene::value_variants() } else { &args.scenes } {
        let stages = play(scene, args.cell)?;
        let path = args.out.join(format!("{scene:?}.png").to_lowercase());
        picture::draw_strip(&stages, 1440 / stages.len().max(3) as u32).save(&path)?;
        println!("wrote {}", path.display());
    }
    Ok(())
}
