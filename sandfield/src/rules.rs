//! Turns a material and the weather into the integers of `shaders/rules.wgsl`.
//!
//! Only correctly rounded arithmetic and `libm` are used, so every platform gets the same integers.

use bytemuck::{Pod, Zeroable};

use crate::config::{GRAVITY, Scale};
use crate::material::Material;
use crate::units::{Degrees, FULL, HEIGHT_LIMIT, Metres, TICKS_PER_SECOND};
use crate::weather::{WEATHER_PERIOD, Weather};

/// How much a rising surface agitates the bed, beside a current of the same speed.
const RISE_WEIGHT: f64 = 1.5;
/// How far a load leans downhill for each unit of gradient.
const LEAN: f64 = 2.5;
/// The width in metres over which erosion fades toward a sea, or a sixth of the grid if that is less.
const SEA_FADE: f64 = 4.0;
/// The most sand that crosses a face, in square metres a second.
const GREATEST_FLOW: f64 = 1.5;
/// The largest share of an excess drop that a step may move; a quarter would be unstable.
const STABLE_SLIDE: f64 = 0.2;
/// Changes of moisture a second.
const WETTING: f64 = 4.0;
const SATURATING: f64 = 0.25;
const DRAINING: f64 = 0.02;
const TABLE_WETTING: f64 = 0.1;
/// The depth of rain that takes dry sand to saturation, in metres.
const RAIN_TO_SATURATE: f64 = 0.02;

/// A factor below 2.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub(crate) struct Ratio {
    pub mantissa: i32,
    pub shift: u32,
    pub half: i32,
    pub unused: i32,
}

impl Ratio {
    fn new(factor: f64) -> Self {
        let mantissa = |shift: u32| (factor * (1u64 << (14 + shift)) as f64).round() as i32;
        let shift = (0..=29).rev().find(|&shift| mantissa(shift) <= FULL).unwrap_or(0);
        Self { mantissa: mantissa(shift).min(FULL), shift, half: (1 << shift) >> 1, unused: 0 }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub(crate) struct Rules {
    pub gravity: Ratio,
    pub velocity_head: Ratio,
    pub slide: Ratio,
    pub friction: [i32; 2],
    pub share_of_deepest: [i32; 2],
    pub speed_from_courant: [i32; 2],
    pub speed_from_rise: [i32; 2],
    pub lean: [i32; 2],
    pub sea_fade: [i32; 2],
    pub load: [i32; 2],
    pub scour: [i32; 2],
    pub fluidise: [i32; 2],
    pub unpack: [i32; 2],
    pub deepest: i32,
    pub viscous_drag: i32,
    pub form_drag: i32,
    pub gentle_drop: i32,
    pub calm_speed: i32,
    pub resistance: i32,
    pub dry_drop: i32,
    pub least_drop: i32,
    pub damp_gain: i32,
    pub flooded_gain: i32,
    pub packed_gain: i32,
    pub packed_flooded_gain: i32,
    pub slide_response: i32,
    pub slide_most: i32,
    pub slide_memory_shift: u32,
    pub wetting: i32,
    pub saturating: i32,
    pub slurry_packing: i32,
    pub rain: i32,
    pub evaporation: i32,
    pub soak: i32,
    pub seep: i32,
    pub table: i32,
    pub drying: i32,
    pub rain_wetting: i32,
    pub draining: i32,
    pub table_wetting: i32,
    pub slaking: i32,
    pub set_packing: i32,
    pub wick_share: i32,
    pub wick_cells: i32,
    pub tallest_cliff: i32,
    pub rings: [[i32; 4]; 8],
}

/// A mantissa of 15 bits and a shift, for `times`.
fn factor(factor: f64) -> [i32; 2] {
    let mantissa = |shift: i32| (factor * (1u64 << shift) as f64).round() as i32;
    let shift = (0..=31).rev().find(|&shift| mantissa(shift) <= FULL).unwrap_or(0);
    [mantissa(shift), shift]
}

fn share(fraction: f64) -> i32 {
    (fraction * f64::from(FULL)).round().min(f64::from(FULL)) as i32
}

fn gradient(angle: Degrees) -> f64 {
    libm::tan(angle.0 * (std::f64::consts::PI / 180.0))
}

impl Rules {
    pub fn new(scale: &Scale, material: &Material, weather: &Weather) -> Self {
        let (cell, step, cell_speed) =
            (scale.grid.cell().0, scale.step_seconds(), scale.cell_speed());
        let visit = WEATHER_PERIOD as f64 / f64::from(TICKS_PER_SECOND);
        let drop = |angle| Metres(gradient(angle) * cell).quanta();
        // A rate that is not zero never rounds to zero.
        let per_visit = |rate: f64| Metres(rate * visit).quanta().max(i32::from(rate > 0.0));
        let per_two_visits = |rate: f64| share(rate * 2.0 * visit).max(i32::from(rate > 0.0));

        let gravity = GRAVITY / (cell_speed * cell_speed);
        let deepest = Metres(0.25 / gravity).quanta().min((1 << 25) - 1);
        let gain = |from: i32, to: i32| (to - from + 128) >> 8;
        let dry = drop(material.dry_repose);
        let damp_gain = gain(dry, drop(material.damp_repose));
        let flooded_gain = gain(dry + 256 * damp_gain, drop(material.saturated_repose)).min(0);
        let packed_gain = gain(drop(material.damp_repose), drop(material.packed_repose));
        // A lag longer than 8 steps would make sliding sand lumpy.
        let slide = (material.mobility.0 * step / (cell * cell)).min(8.0 * STABLE_SLIDE);
        let slide_most = Metres(GREATEST_FLOW / cell_speed).quanta().min(1 << 19);
        let wick_spread = material.wicking.0 * 2.0 * visit;
        // An odd distance always lands on the other colour of the chequerboard.
        let wick_cells = ((wick_spread / STABLE_SLIDE).sqrt() / cell).ceil() as i32 | 1;
        let wick_reach = f64::from(wick_cells) * cell;

        Self {
            gravity: Ratio::new(gravity),
            velocity_head: Ratio::new(0.5 / gravity / 1024.0),
            slide: Ratio::new(slide),
            friction: factor(32.0 * material.friction * cell),
            share_of_deepest: factor(4096.0 * 1024.0 / f64::from(deepest + 1024)),
            speed_from_courant: factor(cell_speed / 2.0),
            speed_from_rise: factor(RISE_WEIGHT / step / 256.0),
            lean: factor(LEAN * 65536.0 / f64::from(scale.grid.cell().quanta())),
            sea_fade: factor(
                256.0 / (SEA_FADE / cell).min(f64::from(scale.grid.size().max_element()) / 6.0),
            ),
            load: factor(1024.0 * material.bed_load.0),
            scour: factor(1024.0 * material.undercutting.0 / cell_speed),
            fluidise: factor(28.0 / material.fluidising_speed.0),
            unpack: factor(64.0 * material.loosening.0 * step),
            deepest,
            viscous_drag: Metres(2.0 * material.viscous_drag.0 * step).quanta(),
            form_drag: (material.form_drag * 256.0) as i32,
            gentle_drop: Metres(0.1 * cell).quanta(),
            calm_speed: (material.calm_speed.0 * 1024.0) as i32,
            resistance: share(material.resistance.0),
            dry_drop: dry,
            least_drop: dry.min(dry + 256 * (damp_gain + flooded_gain)),
            damp_gain,
            flooded_gain,
            packed_gain,
            packed_flooded_gain: gain(
                drop(material.saturated_repose),
                drop(material.packed_saturated_repose),
            ) - packed_gain,
            slide_response: (256.0 * STABLE_SLIDE / slide).min(256.0) as i32,
            slide_most,
            slide_memory_shift: (slide_most + 64).ilog2().saturating_sub(14),
            wetting: share(WETTING * step),
            saturating: share(SATURATING * step).max(1),
            slurry_packing: share(material.slurry_packing.0),
            rain: per_visit(weather.rain.0),
            evaporation: per_visit(weather.evaporation.0),
            soak: per_visit(material.soaking.0),
            seep: per_visit(material.seepage.0),
            table: weather.water_table.unwrap_or(Metres(-2.0 * HEIGHT_LIMIT.0)).quanta(),
            drying: per_two_visits(weather.drying.0),
            rain_wetting: per_two_visits(weather.rain.0 / RAIN_TO_SATURATE),
            draining: per_two_visits(DRAINING),
            table_wetting: per_two_visits(TABLE_WETTING),
            slaking: per_two_visits(material.slaking.0),
            set_packing: share(material.crust.0),
            // Half the cells see neighbours that have moved already, which would speed the spread.
            wick_share: share(wick_spread / (wick_reach * wick_reach + 2.0 * wick_spread)),
            wick_cells,
            tallest_cliff: material.tallest_cliff.quanta(),
            rings: std::array::from_fn(|index| ring(index, cell, material)),
        }
    }
}

/// A ring that tests columns about 1.8 times narrower than itself, which is when a rim cell sees past them.
fn ring(index: usize, cell: f64, material: &Material) -> [i32; 4] {
    let (least, most) = ((6.0 * cell).min(0.08), 2.15);
    let cells = (least * libm::pow(most / least, index as f64 / 7.0) / cell).round().max(1.0);
    let radius = cells * cell;
    let column = material.tallest_column.0 * libm::pow(radius / 1.8, 2.0 / 3.0);
    let diagonal = (cells * std::f64::consts::FRAC_1_SQRT_2).round();
    [
        cells as i32,
        diagonal as i32,
        Metres(column).quanta(),
        Metres(radius * gradient(material.dry_repose)).quanta(),
    ]
}
