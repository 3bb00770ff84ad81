//! One number or sixteen, so that the wave is written once for single and batched queries.
//!
//! Only operations that IEEE 754 defines exactly are used, and none is fused, so the results have
//! the same bits on every processor.

use std::f32::consts::{PI, TAU};
use std::ops::{Add, Div, Mul, Sub};

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

pub(crate) trait Lanes:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Add<f32, Output = Self>
    + Sub<f32, Output = Self>
    + Mul<f32, Output = Self>
{
    /// `value` in every lane. Vectors are made from one another, as they carry proof of the processor.
    fn like(self, value: f32) -> Self;
    fn sqrt(self) -> Self;
    fn min(self, other: Self) -> Self;
    fn max(self, other: Self) -> Self;

    /// Sine and cosine to about 1e-5, from Taylor series of the half angle.
    #[inline(always)]
    fn sin_cos(self) -> (Self, Self) {
        // Adding and taking away 1.5 * 2^23 rounds to a whole number.
        const ROUNDER: f32 = 12_582_912.0;
        let turns = self * (1.0 / TAU);
        let half = (turns - ((turns + ROUNDER) - ROUNDER)) * PI;
        let x = half * half;
        let sin = half
            * ((((x * 2.6052e-6 - 1.980_9e-4) * x + 8.333_05e-3) * x - 0.166_666_58) * x + 1.0);
        let cos =
            (((x * 2.315_4e-5 - 1.385_37e-3) * x + 4.166_358e-2) * x - 0.499_999_05) * x + 1.0;
        let twice = sin + sin;
        (twice * cos, self.like(1.0) - twice * sin)
    }

    /// WGSL's `smoothstep`.
    #[inline(always)]
    fn smoothstep(self, from: f32, to: f32) -> Self {
        let t = ((self - from) * (1.0 / (to - from))).max(self.like(0.0)).min(self.like(1.0));
        t * t * (t * -2.0 + 3.0)
    }
}

impl Lanes for f32 {
    #[inline(always)]
    fn like(self, value: f32) -> Self {
        value
    }
    #[inline(always)]
    fn sqrt(self) -> Self {
        self.sqrt()
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.min(other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.max(other)
    }
}

impl<S: Simd> Lanes for f32x16<S> {
    #[inline(always)]
    fn like(self, value: f32) -> Self {
        Self::splat(self.simd, value)
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        self.simd.sqrt_f32x16(self)
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        self.simd.min_f32x16(self, other)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        self.simd.max_f32x16(self, other)
    }
}

/// A horizontal vector (x, z), or a complex number (real, imaginary).
#[derive(Clone, Copy)]
pub(crate) struct Pair<T>(pub T, pub T);

impl<T: Lanes> Pair<T> {
    #[inline(always)]
    pub fn like(self, vector: glam::Vec2) -> Self {
        Self(self.0.like(vector.x), self.0.like(vector.y))
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> T {
        self.0 * other.0 + self.1 * other.1
    }

    /// The complex product.
    #[inline(always)]
    pub fn times(self, other: Self) -> Self {
        Self(self.0 * other.0 - self.1 * other.1, self.0 * other.1 + self.1 * other.0)
    }
}

impl<T: Lanes> Add for Pair<T> {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0, self.1 + other.1)
    }
}

impl<T: Lanes> Sub for Pair<T> {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0, self.1 - other.1)
    }
}

impl<T: Lanes> Mul<T> for Pair<T> {
    type Output = Self;

    #[inline(always)]
    fn mul(self, scale: T) -> Self {
        Self(self.0 * scale, self.1 * scale)
    }
}
