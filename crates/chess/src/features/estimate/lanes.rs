//! One small number for each of several positions in a row. The compiler keeps it in one vector register.

use std::ops::{Add, Mul, Sub};

/// How many positions are done together. It is even, so the same side is to move at the start of every row.
pub const LANES: usize = 16;

#[derive(Clone, Copy)]
pub(super) struct Lanes(pub [i16; LANES]);

impl Lanes {
    #[inline(always)]
    pub fn from_fn(value_in: impl Fn(usize) -> i16) -> Lanes {
        let mut row = [0; LANES];
        for (lane, value) in row.iter_mut().enumerate() {
            *value = value_in(lane);
        }
        Lanes(row)
    }

    #[inline(always)]
    pub fn all(value: i16) -> Lanes {
        Lanes([value; LANES])
    }

    #[inline(always)]
    pub fn map(self, change: impl Fn(i16) -> i16) -> Lanes {
        Lanes::from_fn(|lane| change(self.0[lane]))
    }

    /// 1 where the test holds, and 0 elsewhere.
    #[inline(always)]
    pub fn is(self, test: impl Fn(i16) -> bool) -> Lanes {
        self.map(|value| test(value).into())
    }

    #[inline(always)]
    pub fn clamp(self, least: i16, most: i16) -> Lanes {
        self.map(|value| value.max(least).min(most))
    }

    /// How far each value is below a bar, or 0.
    #[inline(always)]
    pub fn short_of(self, bar: i16) -> Lanes {
        self.map(|value| (bar - value).max(0))
    }
}

impl Add for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn add(self, other: Lanes) -> Lanes {
        Lanes::from_fn(|lane| self.0[lane] + other.0[lane])
    }
}

impl Sub for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn sub(self, other: Lanes) -> Lanes {
        Lanes::from_fn(|lane| self.0[lane] - other.0[lane])
    }
}

impl Mul for Lanes {
    type Output = Lanes;

    #[inline(always)]
    fn mul(self, other: Lanes) -> Lanes {
        Lanes::from_fn(|lane| self.0[lane] * other.0[lane])
    }
}
