//! Shapes to stamp and imprint.

use std::sync::Arc;

use glam::{DVec2, UVec2, Vec2};

use super::brush::Footprint;
use crate::error::{Error, check_length, check_range};
use crate::grid::Grid;
use crate::units::Degrees;

/// A picture of heights from 0 to 1, of 1 to 1024 texels each way. Cloning it is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct HeightMask {
    pub(super) size: UVec2,
    pub(super) texels: Arc<[u32]>,
}

impl HeightMask {
    /// A mask from its values, by rising x within rows of rising z.
    pub fn new(width: u32, height: u32, values: &[f32]) -> Result<Self, Error> {
        let size = Self::checked_size(width, height)?;
        check_length(values.len(), size.element_product() as usize)?;
        let texel = |&value: &f32| {
            Ok((check_range("mask value", value.into(), 0.0, 1.0)? * 32768.0).round() as u32)
        };
        Ok(Self { size, texels: values.iter().map(texel).collect::<Result<_, Error>>()? })
    }

    /// A mask from a function of the position in it, which runs from -1 to 1 each way.
    pub fn from_fn(
        width: u32,
        height: u32,
        mut value: impl FnMut(Vec2) -> f32,
    ) -> Result<Self, Error> {
        let size = Self::checked_size(width, height)?.as_vec2();
        let position = |index: u32| {
            (UVec2::new(index % width, index / width).as_vec2() * 2.0 + 1.0) / size - 1.0
        };
        let values: Vec<f32> = (0..width * height).map(|index| value(position(index))).collect();
        Self::new(width, height, &values)
    }

    /// This mask, unturned, over a rectangle of `size` metres.
    pub fn at(&self, centre: Vec2, size: Vec2) -> PlacedMask {
        PlacedMask { mask: self.clone(), centre, size, turn: Degrees(0.0) }
    }

    fn checked_size(width: u32, height: u32) -> Result<UVec2, Error> {
        check_range("mask width in texels", width.into(), 1.0, 1024.0)?;
        check_range("mask height in texels", height.into(), 1.0, 1024.0)?;
        Ok(UVec2::new(width, height))
    }
}

/// A mask laid over a rectangle of the field, and interpolated between its texels.
#[derive(Clone, Debug, PartialEq)]
pub struct PlacedMask {
    /// The shape.
    pub mask: HeightMask,
    /// The rectangle's centre.
    pub centre: Vec2,
    /// Its sides before it is turned, in metres.
    pub size: Vec2,
    /// How far it is turned, from +x toward +z.
    pub turn: Degrees,
}

impl PlacedMask {
    pub(super) fn footprint(&self, grid: &Grid) -> Result<Footprint, Error> {
        let half = |side: f32| {
            Footprint::checked_reach("half a mask's side in metres", f64::from(side) / 2.0, grid)
        };
        let reach = DVec2::new(half(self.size.x)?, half(self.size.y)?);
        let turn = check_range("turn in degrees", self.turn.0, -1e6, 1e6)?
            * (std::f64::consts::PI / 180.0);
        Ok(Footprint {
            centre: grid.checked_cells(self.centre)?,
            direction: DVec2::new(libm::cos(turn), libm::sin(turn)),
            reach,
            half_size: reach,
        })
    }
}
