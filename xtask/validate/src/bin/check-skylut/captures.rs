//! The sky scans of Kider et al. (2014), and the same directions in `skylut`.

use anyhow::Result;
use glam::Vec3;
use skylut::{Clouds, Conditions, Contents, Degrees, Panorama, Sky, direction};
use testkit::gpu;
use validate::{Plot, Series, Table};

/// The cloudless, moonless sky with the sun at azimuth 0, as shaders see it.
pub fn look(sky: &mut Sky, sun_zenith: f64, width: u32) -> Result<Panorama> {
    let sun = direction(Degrees(90.0 - sun_zenith as f32), Degrees(0.0));
    let conditions = Conditions { moon: None, clouds: Clouds::NONE, ..Conditions::new(sun) };
    gpu().run(|encoder| sky.update(&gpu().queue, encoder, &conditions))?;
    Ok(sky.export(&gpu().device, &gpu().queue, width, Contents::SkyOnly)?)
}

/// One direction, with a value for each channel.
pub struct Sample {
    direction: Vec3,
    pub measured: Vec<f64>,
    pub modelled: Vec<f64>,
}

/// One scan of the whole sky.
pub struct Capture {
    pub name: String,
    pub sun_zenith: f64,
    pub samples: Vec<Sample>,
}

impl Capture {
    /// Every capture in `table`, with `columns` as its channels.
    pub fn read(table: &Table, columns: &[&str]) -> Result<Vec<Self>> {
        let zeniths = table.numbers("sun_zenith_deg")?;
        let elevations = table.numbers("view_elevation_deg")?;
        let azimuths = table.numbers("view_azimuth_from_sun_deg")?;
        let channels =
            columns.iter().map(|name| table.numbers(name)).collect::<Result<Vec<_>>>()?;
        let sample = |&(row, _): &(usize, &str)| Sample {
            direction: direction(Degrees(elevations[row] as f32), Degrees(azimuths[row] as f32)),
            measured: channels.iter().map(|channel| channel[row]).collect(),
            modelled: Vec::new(),
        };
        let rows: Vec<_> = table.text("capture")?.into_iter().enumerate().collect();
        let captures = rows.chunk_by(|a, b| a.1 == b.1).map(|rows| Self {
            name: rows[0].1.to_owned(),
            sun_zenith: zeniths[rows[0].0],
            samples: rows.iter().map(sample).collect(),
        });
        Ok(captures.collect())
    }

    /// Adds the first `channels` of the sky's present atmosphere to each sample.
    pub fn model(&mut self, sky: &mut Sky, channels: usize) -> Result<()> {
        let panorama = look(sky, self.sun_zenith, 360)?;
        for sample in &mut self.samples {
            sample
                .modelled
                .extend(&panorama.sample(sample.direction).as_dvec3().to_array()[..channels]);
        }
        Ok(())
    }

    pub fn errors(&self) -> impl Iterator<Item = f64> {
        self.samples.iter().flat_map(|s| s.modelled.iter().zip(&s.measured).map(|(a, b)| a - b))
    }

    /// The mean spectra of the low sky and of the high sky.
    pub fn plot(&self, wavelengths: &[f64]) -> Plot<'static> {
        let series = [("below 30°", false), ("above 30°", true)].map(|(part, high)| {
            let samples: Vec<_> =
                self.samples.iter().filter(|s| (s.direction.y > 0.5) == high).collect();
            let mean = |values: fn(&Sample) -> &[f64]| {
                let at = |i: usize| {
                    samples.iter().map(|s| values(s)[i]).sum::<f64>() / samples.len() as f64
                };
                wavelengths.iter().enumerate().map(|(i, &wavelength)| (wavelength, at(i))).collect()
            };
            [
                Series::Line(format!("skylut, {part}"), mean(|s| &s.modelled)),
                Series::Dots(format!("measured ({}), {part}", self.name), mean(|s| &s.measured)),
            ]
        });
        Plot {
            title: "Mean radiance of a clear sky",
            x: "wavelength (nm)",
            y: "radiance (mW/(m² sr nm))",
            series: series.into_iter().flatten().collect(),
        }
    }
}
