//! What the ground is made of.

use crate::error::{Error, check_range};
use crate::units::{Degrees, Fraction, Metres, MetresPerSecond, PerSecond, SquareMetresPerSecond};

/// How the ground stands, takes water and wears away.
///
/// Start from a preset: `Material { crust: Fraction(0.0), ..Material::BEACH_SAND }`. The wear rates of the
/// presets are far above nature's, so that a tide does in a minute what takes a real one an hour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Material {
    /// The steepest slope when dry and loose: 5 to 89°.
    pub dry_repose: Degrees,
    /// The steepest slope when loose and 60 to 87 % moist: from `dry_repose` to 89°.
    pub damp_repose: Degrees,
    /// The steepest slope when loose and saturated: from 5° to `damp_repose`.
    pub saturated_repose: Degrees,
    /// The steepest slope when fully packed, even if dry: from `damp_repose` to 89°.
    pub packed_repose: Degrees,
    /// The steepest slope when fully packed and saturated: from `saturated_repose` to 89°.
    pub packed_saturated_repose: Degrees,
    /// How fast a slope that is too steep settles: the flow for each unit of excess gradient, 0.01 to 4.
    pub mobility: SquareMetresPerSecond,
    /// The height at which a fully packed column of 1 m radius fails: 0.1 to 100 m.
    /// It grows as the radius to the power 2/3.
    pub tallest_column: Metres,
    /// The height at which a fully packed face fails, however thick: 0.1 to 256 m.
    pub tallest_cliff: Metres,
    /// The packing that damp sand reaches by drying alone.
    pub crust: Fraction,
    /// The packing of slurry that has landed and drained: see [`wgsl::EXCHANGE`](crate::wgsl::EXCHANGE).
    pub slurry_packing: Fraction,
    /// How fast saturated sand loses its packing: 0 to 1.
    pub slaking: PerSecond,
    /// How fast moisture spreads sideways: 0 to 0.01.
    pub wicking: SquareMetresPerSecond,
    /// How fast water soaks into dry sand above the water table; saturated, it is an eighth: 0 to 0.5 m/s.
    pub soaking: MetresPerSecond,
    /// How fast water seeps out below the water table: 0 to 0.5 m/s.
    pub seepage: MetresPerSecond,
    /// The bed's stress on the water, as a share of its density times its speed squared: 0 to 0.1.
    pub friction: f64,
    /// The bed's further stress, which thin slow water feels most, over its density times its speed: 0 to 0.1 m/s.
    pub viscous_drag: MetresPerSecond,
    /// What `friction` gains for each unit of gradient beyond 1 in 10, as flow over steps and ditches breaks up: 0 to 8.
    pub form_drag: f64,
    /// Water that is less agitated than this moves nothing: 0 to 4 m/s. Agitation is the square of
    /// the current over 1 m/s, plus one and a half times the speed at which the surface rises or falls.
    pub calm_speed: MetresPerSecond,
    /// The thickness of sand that travels with water that is 1 m/s more agitated than that: 0 to 0.1 m.
    pub bed_load: Metres,
    /// How fast such water cuts into a loose bank: 0 to 1 m/s.
    pub undercutting: MetresPerSecond,
    /// How fast such water loosens packed sand under it: 0 to 10.
    pub loosening: PerSecond,
    /// The agitation beyond `calm_speed` that makes loose sand all but fluid: 0.25 to 100 m/s.
    pub fluidising_speed: MetresPerSecond,
    /// The share of the water's work that full packing withstands.
    pub resistance: Fraction,
}

impl Material {
    /// Fine, salty sand that builds well.
    pub const BEACH_SAND: Self = Self {
        dry_repose: Degrees(33.0),
        damp_repose: Degrees(72.0),
        saturated_repose: Degrees(27.0),
        packed_repose: Degrees(88.8),
        packed_saturated_repose: Degrees(64.0),
        mobility: SquareMetresPerSecond(0.5),
        tallest_column: Metres(6.0),
        tallest_cliff: Metres(8.0),
        crust: Fraction(0.4),
        slurry_packing: Fraction(0.6),
        slaking: PerSecond(0.04),
        wicking: SquareMetresPerSecond(0.0005),
        soaking: MetresPerSecond(0.016),
        seepage: MetresPerSecond(0.002),
        friction: 0.008,
        viscous_drag: MetresPerSecond(0.002),
        form_drag: 4.0,
        calm_speed: MetresPerSecond(0.35),
        bed_load: Metres(0.005),
        undercutting: MetresPerSecond(0.5),
        loosening: PerSecond(0.15),
        fluidising_speed: MetresPerSecond(1.5),
        resistance: Fraction(0.9),
    };

    /// Round, clean grains: they drink water, hold little when damp, and form no crust.
    pub const DESERT_SAND: Self = Self {
        dry_repose: Degrees(32.0),
        damp_repose: Degrees(50.0),
        packed_repose: Degrees(72.0),
        packed_saturated_repose: Degrees(35.0),
        mobility: SquareMetresPerSecond(0.8),
        tallest_column: Metres(2.0),
        tallest_cliff: Metres(1.5),
        crust: Fraction(0.0),
        slurry_packing: Fraction(0.3),
        soaking: MetresPerSecond(0.04),
        calm_speed: MetresPerSecond(0.2),
        resistance: Fraction(0.5),
        ..Self::BEACH_SAND
    };

    /// Stands steeply even as powder, packs hard when damp, and turns to slush in water.
    pub const SNOW: Self = Self {
        dry_repose: Degrees(45.0),
        damp_repose: Degrees(80.0),
        saturated_repose: Degrees(12.0),
        packed_repose: Degrees(89.0),
        packed_saturated_repose: Degrees(40.0),
        mobility: SquareMetresPerSecond(0.3),
        tallest_column: Metres(9.0),
        tallest_cliff: Metres(12.0),
        crust: Fraction(0.6),
        slaking: PerSecond(0.2),
        calm_speed: MetresPerSecond(0.1),
        bed_load: Metres(0.012),
        resistance: Fraction(0.6),
        ..Self::BEACH_SAND
    };

    /// Loam: it holds a bank, sheds water, and wears slowly.
    pub const SOIL: Self = Self {
        dry_repose: Degrees(40.0),
        damp_repose: Degrees(60.0),
        saturated_repose: Degrees(18.0),
        packed_repose: Degrees(86.0),
        packed_saturated_repose: Degrees(70.0),
        mobility: SquareMetresPerSecond(0.3),
        tallest_column: Metres(5.0),
        tallest_cliff: Metres(5.0),
        slaking: PerSecond(0.01),
        soaking: MetresPerSecond(0.0005),
        seepage: MetresPerSecond(0.0002),
        friction: 0.02,
        calm_speed: MetresPerSecond(0.6),
        bed_load: Metres(0.002),
        undercutting: MetresPerSecond(0.08),
        fluidising_speed: MetresPerSecond(10.0),
        resistance: Fraction(0.95),
        ..Self::BEACH_SAND
    };

    /// This material with no drag on the water.
    pub fn frictionless(self) -> Self {
        Self { friction: 0.0, form_drag: 0.0, viscous_drag: MetresPerSecond(0.0), ..self }
    }

    pub(crate) fn has_friction(&self) -> bool {
        self.friction > 0.0 || self.viscous_drag.0 > 0.0
    }

    /// Checks every value against its range.
    pub fn validate(&self) -> Result<(), Error> {
        let (dry, damp, saturated) =
            (self.dry_repose.0, self.damp_repose.0, self.saturated_repose.0);
        [
            ("dry repose in degrees", dry, 5.0, 89.0),
            ("damp repose in degrees", damp, dry, 89.0),
            ("saturated repose in degrees", saturated, 5.0, damp),
            ("packed repose in degrees", self.packed_repose.0, damp, 89.0),
            ("packed saturated repose in degrees", self.packed_saturated_repose.0, saturated, 89.0),
            ("mobility in square metres a second", self.mobility.0, 0.01, 4.0),
            ("tallest column in metres", self.tallest_column.0, 0.1, 100.0),
            ("tallest cliff in metres", self.tallest_cliff.0, 0.1, 256.0),
            ("crust", self.crust.0, 0.0, 1.0),
            ("slurry packing", self.slurry_packing.0, 0.0, 1.0),
            ("slaking a second", self.slaking.0, 0.0, 1.0),
            ("wicking in square metres a second", self.wicking.0, 0.0, 0.01),
            ("soaking in metres a second", self.soaking.0, 0.0, 0.5),
            ("seepage in metres a second", self.seepage.0, 0.0, 0.5),
            ("friction", self.friction, 0.0, 0.1),
            ("viscous drag in metres a second", self.viscous_drag.0, 0.0, 0.1),
            ("form drag", self.form_drag, 0.0, 8.0),
            ("calm speed in metres a second", self.calm_speed.0, 0.0, 4.0),
            ("bed load in metres", self.bed_load.0, 0.0, 0.1),
            ("undercutting in metres a second", self.undercutting.0, 0.0, 1.0),
            ("loosening a second", self.loosening.0, 0.0, 10.0),
            ("fluidising speed in metres a second", self.fluidising_speed.0, 0.25, 100.0),
            ("resistance", self.resistance.0, 0.0, 1.0),
        ]
        .into_iter()
        .try_for_each(|(name, value, min, max)| check_range(name, value, min, max).map(drop))
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::BEACH_SAND
    }
}
