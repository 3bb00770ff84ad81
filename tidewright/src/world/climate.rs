//! What the sun, fresh water and the sea's mood do to the sand. It follows from the rules.

use sandfield::{Brush, CubicMetres, Edit, Material, Metres, MetresPerSecond, PerSecond, Weather};

use super::{Phase, World, metres};
use crate::Result;
use crate::clock::TICK_RATE;
use crate::noise::{lerp, smoothstep};

/// Beach sand that water neither carries off nor unpacks. Loose, it still runs when soaked.
const SHELTERED: Material = Material {
    calm_speed: MetresPerSecond(4.0),
    bed_load: Metres(0.0),
    undercutting: MetresPerSecond(0.0),
    loosening: PerSecond(0.0),
    slaking: PerSecond(0.0),
    packed_saturated_repose: Material::BEACH_SAND.packed_repose,
    ..Material::BEACH_SAND
};

impl World {
    /// A tick's water from the beach's stream.
    pub(super) fn spring(&self) -> Option<Edit> {
        let stream = self.setup.beach.stream()?;
        let brush = Brush::disc(stream.spring, Metres(1.0));
        let volume = CubicMetres(f64::from(stream.flow_m3_s) / f64::from(TICK_RATE));
        Some(Edit::Water { brush, depth: brush.depth_for(volume) })
    }

    pub(super) fn set_climate(&mut self) -> Result<()> {
        let material = if self.erodes() { Material::BEACH_SAND } else { SHELTERED };
        if material != self.field.material() {
            self.field.set_material(material)?;
        }
        // Ground water lags far behind a flood, or no wall could keep a courtyard dry.
        let resting_m = self.setup.beach.resting_sea().level_m;
        let low_water_m = self.rules.novena().map_or(resting_m, |novena| novena.tide.low_m);
        // Reading a briefing costs nothing.
        let is_between_tides = matches!(self.phase(), Phase::Briefing | Phase::Over);
        let drying = lerp(0.002, 0.0085, smoothstep(0.0, 66.0, self.sun().elevation));
        Ok(self.field.set_weather(Weather {
            drying: PerSecond(if is_between_tides { 0.0 } else { drying.into() }),
            water_table: Some(metres(low_water_m.min(self.sea().level_m))),
            ..Weather::default()
        })?)
    }
}
