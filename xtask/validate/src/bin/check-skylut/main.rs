//! Scores `skylut` against measured clear skies and against the Beer-Lambert law.

mod captures;
mod fitted;

use anyhow::{Result, ensure};
use glam::Vec3;
use skylut::{Atmosphere, Sky};
use validate::{Folders, Plot, Scorecard, Series, Table};

use captures::{Capture, look};
use fitted::Spectra;

/// The atmosphere was fitted in May, so only captures from that month are held to a level.
const MAY: &str = "05";

fn main() -> Result<()> {
    let folders = Folders::from_args()?;
    let spectra = Spectra::read(&folders.data)?;
    let mut sky = Sky::new(&testkit::gpu().device, Atmosphere::EARTH_CLEAR)?;
    let mut card = Scorecard::new("skylut");
    radiance(&folders, &spectra, &mut sky, &mut card)?;
    transmittance(&folders, &spectra, &mut sky, &mut card)?;
    preset_colour(&folders, &mut sky, &card)?;
    card.finish()
}

fn rms(errors: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = errors.fold((0.0, 0.0), |(sum, count), e| (sum + e * e, count + 1.0));
    (sum / count).sqrt()
}

fn radiance(
    folders: &Folders,
    spectra: &Spectra,
    sky: &mut Sky,
    card: &mut Scorecard,
) -> Result<()> {
    let table = Table::read(&folders.data, "sky_kider_spectral.csv")?;
    let (columns, wavelengths) = by_wavelength(&table, 'L');
    let mut captures = Capture::read(&table, &columns)?;
    for three in wavelengths.chunks(3) {
        sky.set_atmosphere(spectra.atmosphere(three))?;
        for capture in &mut captures {
            capture.model(sky, three.len())?;
        }
    }
    let unit = "mW/(m² sr nm)";
    for capture in &captures {
        let case =
            format!("Radiance, {}, sun {:.0}° high", capture.name, 90.0 - capture.sun_zenith);
        card.note(&case, rms(capture.errors()), unit);
    }
    captures.retain(|capture| capture.name.starts_with(MAY));
    ensure!(!captures.is_empty(), "there is no capture from May to score");
    let case = format!("Radiance, RMS over {} May captures", captures.len());
    card.check(&case, rms(captures.iter().flat_map(Capture::errors)), 13.0, unit);
    captures[captures.len() / 4].plot(&wavelengths).save(&folders.plots.join("sky-spectra.svg"))
}

fn transmittance(
    folders: &Folders,
    spectra: &Spectra,
    sky: &mut Sky,
    card: &mut Scorecard,
) -> Result<()> {
    let table = Table::read(&folders.data, "sky_sun_transmittance.csv")?;
    let zeniths = table.numbers("sun_zenith_deg")?;
    let (columns, wavelengths) = by_wavelength(&table, 'T');
    let mut series = Vec::new();
    for (column, wavelength) in columns.into_iter().zip(wavelengths) {
        let atmosphere = spectra.atmosphere(&[wavelength]);
        sky.set_atmosphere(atmosphere)?;
        let mut errors = Vec::new();
        for (&zenith, exact) in zeniths.iter().zip(table.numbers(column)?) {
            let found = look(sky, zenith, 2)?.key_light().0.x / atmosphere.sunlight.0.x;
            errors.push((zenith, 100.0 * (f64::from(found) / exact - 1.0)));
        }
        let worst = errors.iter().map(|error| error.1.abs()).max_by(f64::total_cmp);
        let case = format!("Sun transmittance at {wavelength} nm, worst from zenith to horizon");
        card.check(&case, worst.unwrap_or(f64::NAN), 1.0, "%");
        series.push(Series::Line(format!("{wavelength} nm"), errors));
    }
    Plot { title: "Sun transmittance", x: "sun zenith angle (°)", y: "error (%)", series }
        .save(&folders.plots.join("sky-transmittance.svg"))
}

/// The preset that games use has three channels and cleaner air, so only its hue can be compared.
fn preset_colour(folders: &Folders, sky: &mut Sky, card: &Scorecard) -> Result<()> {
    let table = Table::read(&folders.data, "sky_kider_colour.csv")?;
    sky.set_atmosphere(Atmosphere::EARTH_CLEAR)?;
    let mut errors = Vec::new();
    for mut capture in Capture::read(&table, &["R", "G", "B"])? {
        capture.model(sky, 3)?;
        errors.extend(capture.samples.iter().map(|sample| {
            let [measured, modelled] = [&sample.measured, &sample.modelled].map(|rgb| {
                let rgb = Vec3::new(rgb[0] as f32, rgb[1] as f32, rgb[2] as f32);
                rgb / rgb.element_sum()
            });
            f64::from(100.0 * (measured - modelled).abs().max_element())
        }));
    }
    let case = "`EARTH_CLEAR`, all captures: RMS error of the worst channel's share of R + G + B";
    card.note(case, rms(errors.into_iter()), "points");
    Ok(())
}

/// The columns named by `prefix` and a wavelength in nm, and those wavelengths.
fn by_wavelength(table: &Table, prefix: char) -> (Vec<&str>, Vec<f64>) {
    let wavelength = |name: &str| name.strip_prefix(prefix)?.parse::<f64>().ok();
    table.columns().filter_map(|name| Some((name, wavelength(name)?))).unzip()
}
