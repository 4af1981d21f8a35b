//! Decimal fixed-point amounts.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use super::{apart, rarely, seldom};

const SCALE: i64 = 1_000_000;
const LIMIT: i64 = 1_000_000_000_000 * SCALE;
/// Below this many points, a `f64` holds every millionth and every half of one.
const EXACT_IN_F64: i64 = 1_000_000_000;
/// Adding this to a whole number leaves that in the low bits of a `f64`. It converts faster than a cast does.
const SHIFT: f64 = (1_u64 << 52) as f64;

/// A count of millionths that saturates at ±10^12. Products round to the nearest millionth, halves away from zero.
///
/// ```
/// use woundwork::Amount;
///
/// let factor = Amount::from_f64(0.29).unwrap();
/// assert_eq!(Amount::whole(100) * factor, Amount::whole(29));
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Amount(i64);

impl Amount {
    /// Nothing.
    pub const ZERO: Self = Self(0);
    /// One point, or a factor that changes nothing.
    pub const ONE: Self = Self(SCALE);
    /// The largest amount, 10^12.
    pub const MAX: Self = Self(LIMIT);
    pub(crate) const SMALLEST: Self = Self(1);
    pub(crate) const HUNDRED: Self = Self::whole(100);

    /// That many whole points.
    #[inline]
    pub const fn whole(points: i64) -> Self {
        Self::from_millionths(points.saturating_mul(SCALE))
    }

    /// That many millionths of a point.
    #[inline]
    pub const fn from_millionths(millionths: i64) -> Self {
        // One comparison, and a branch that is all but never taken.
        if millionths.wrapping_add(LIMIT) as u64 <= 2 * LIMIT as u64 {
            Self(millionths)
        } else {
            Self::bound(millionths)
        }
    }

    #[cold]
    const fn bound(millionths: i64) -> Self {
        Self(millionths.signum() * LIMIT)
    }

    /// The exact count of millionths.
    #[inline]
    pub const fn millionths(self) -> i64 {
        self.0
    }

    /// The nearest amount, or `None` for NaN and the infinities.
    #[inline(always)]
    pub fn from_f64(value: f64) -> Option<Self> {
        let usual = Self::from_usual_f64(value.abs()).map(|size| if value < 0.0 { -size } else { size });
        usual.or_else(|| Self::from_any_f64(value))
    }

    /// The usual case, a modest number from 0 that is not close to half a millionth. Its product with the scale is then off by
    /// too little to round the wrong way.
    #[inline(always)]
    pub(super) fn from_usual_f64(value: f64) -> Option<Self> {
        // The sum holds the rounded product in 44 bits, above 8 bits of fraction. Those are below 4 if it was close to a half.
        const LIFT: f64 = SHIFT / 256.0 + 0.5 + 2.0 / 256.0;
        let bits = (value * SCALE as f64 + LIFT).to_bits();
        if seldom(value.to_bits() >= 1e7_f64.to_bits()) || seldom(bits & 0xff < 4) {
            return None;
        }
        Some(Self((bits << 12 >> 20) as i64))
    }

    #[inline(never)]
    pub(super) fn from_any_f64(value: f64) -> Option<Self> {
        let size = value.abs();
        let millionths = if size < EXACT_IN_F64 as f64 {
            let scaled = size * SCALE as f64;
            let below = scaled as i64;
            // The half is compared as the `f64` that its decimal spelling gives, so 2.0000005 rounds up as written.
            if below as f64 == scaled { below } else { below + i64::from(size >= (below as f64 + 0.5) / SCALE as f64) }
        } else if size.is_finite() {
            (Self::whole(size as i64) + Self((size.fract() * SCALE as f64).round() as i64)).0
        } else {
            return None;
        };
        Some(Self(if value < 0.0 { -millionths } else { millionths }))
    }

    /// The nearest `f64`.
    #[inline(always)]
    pub fn to_f64(self) -> f64 {
        if self.0.unsigned_abs() < (EXACT_IN_F64 * SCALE) as u64 {
            self.0 as f64 / SCALE as f64
        } else {
            rarely();
            (self.0 / SCALE) as f64 + (self.0 % SCALE) as f64 / SCALE as f64
        }
    }

    /// Likewise, with one test for all where none is negative or huge.
    #[inline(always)]
    pub(crate) fn all_to_f64<const N: usize>(all: [Self; N]) -> [f64; N] {
        let mut converted = [0.0; N];
        if all.iter().fold(0, |bits, amount| bits | amount.0) >> (EXACT_IN_F64 * SCALE).ilog2() == 0 {
            (0..N).for_each(|index| converted[index] = small_to_f64(all[index].0) / SCALE as f64);
        } else {
            rarely();
            converted = Self::any_to_f64(apart(all));
        }
        converted
    }

    #[inline(never)]
    fn any_to_f64<const N: usize>(all: [Self; N]) -> [f64; N] {
        all.map(Self::to_f64)
    }

    pub(crate) fn is_positive(self) -> bool {
        self.0 > 0
    }

    /// The difference between two amounts that are not negative, down to 0. It cannot saturate.
    pub(crate) fn less_up_to(self, other: Self) -> Self {
        debug_assert!(self.min(other) >= Self::ZERO);
        Self((self.0 - other.0).max(0))
    }

    /// Likewise where `other` is known to be no larger.
    pub(crate) fn without(self, other: Self) -> Self {
        debug_assert!((Self::ZERO..=self).contains(&other));
        Self(self.0 - other.0)
    }

    /// The sum of two amounts that are not negative, up to `most`.
    pub(crate) fn more_up_to(self, other: Self, most: Self) -> Self {
        debug_assert!(self.min(other) >= Self::ZERO);
        Self((self.0 + other.0).min(most.0))
    }

    /// The sum of a hit's parts, which are too few to overflow and are not negative.
    #[inline(always)]
    pub(crate) fn of_parts(parts: impl Iterator<Item = Self>) -> Self {
        const { assert!((LIMIT as u64).checked_mul(super::limits::PARTS as u64).is_some()) };
        Self(parts.map(|part| part.0 as u64).sum::<u64>().min(LIMIT as u64) as i64)
    }

    pub(crate) fn abs(self) -> Self {
        Self(self.0.abs())
    }

    pub(crate) fn at_least_zero(self) -> Self {
        self.max(Self::ZERO)
    }

    /// `self × numerator / denominator`, rounded once. The denominator is above 0.
    #[inline(always)]
    pub(crate) fn ratio(self, numerator: i64, denominator: i64) -> Self {
        match self.0.checked_mul(numerator) {
            // Apart from the rest, so that the compiler sees that dividing by a large constant cannot saturate.
            Some(product @ 0..) => Self::from_millionths(nearest(product as u64, denominator)),
            _ => self.any_ratio(numerator, denominator),
        }
    }

    #[cold]
    #[inline(never)]
    fn any_ratio(self, numerator: i64, denominator: i64) -> Self {
        Self::from_millionths(mul_div(self.0, numerator, denominator))
    }

    /// `self × percent / 100`, rounded once.
    #[inline(always)]
    pub(crate) fn percent(self, percent: Self) -> Self {
        self.ratio(percent.0, Self::HUNDRED.0)
    }

    /// `self × max(0, 1 + percent / 100)`, rounded once.
    #[inline(always)]
    pub(crate) fn raised_by_percent(self, percent: Self) -> Self {
        self.ratio((Self::HUNDRED.0 + percent.0).max(0), Self::HUNDRED.0)
    }

    /// Dividing by 0 gives 0.
    pub(crate) fn divided_by(self, divisor: Self) -> Self {
        if divisor.0 == 0 { Self::ZERO } else { self.ratio(SCALE * divisor.0.signum(), divisor.0.abs()) }
    }

    /// 1 or 0.
    pub(crate) fn truth(is_true: bool) -> Self {
        Self::whole(is_true.into())
    }

    /// Its whole points, toward zero.
    pub(crate) fn points(self) -> i64 {
        self.0 / SCALE
    }

    pub(crate) fn times(self, count: u32) -> Self {
        Self::from_millionths(self.0.saturating_mul(i64::from(count)))
    }
}

/// For a number from 0 that is below [`SHIFT`].
#[inline(always)]
fn small_to_f64(number: i64) -> f64 {
    f64::from_bits(number as u64 | SHIFT.to_bits()) - SHIFT
}

/// The quotient, with halves rounded up.
#[inline(always)]
fn nearest(dividend: u64, divisor: i64) -> i64 {
    ((dividend + divisor as u64 / 2) / divisor as u64) as i64
}

/// `a × b / c` to the nearest integer, halves away from zero, saturating. `c` is above 0.
#[inline(always)]
pub(crate) fn mul_div(a: i64, b: i64, c: i64) -> i64 {
    debug_assert!(c > 0);
    match a.checked_mul(b) {
        Some(product) => {
            let size = nearest(product.unsigned_abs(), c);
            if product < 0 { size.wrapping_neg() } else { size }
        }
        None => wide_mul_div(a, b, c),
    }
}

#[cold]
fn wide_mul_div(a: i64, b: i64, c: i64) -> i64 {
    let product = i128::from(a) * i128::from(b);
    let size = (product.abs() + i128::from(c / 2)) / i128::from(c);
    i64::try_from(size).unwrap_or(i64::MAX) * product.signum() as i64
}

impl From<i32> for Amount {
    #[inline]
    fn from(points: i32) -> Self {
        Self::whole(points.into())
    }
}

impl Add for Amount {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::from_millionths(self.0 + other.0)
    }
}

impl Sub for Amount {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::from_millionths(self.0 - other.0)
    }
}

impl Mul for Amount {
    type Output = Self;
    #[inline(always)]
    fn mul(self, other: Self) -> Self {
        if other == Self::ONE { self } else { self.ratio(other.0, SCALE) }
    }
}

impl Neg for Amount {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl AddAssign for Amount {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Amount {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Amount {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

/// The exact decimal, with no trailing zeros.
impl fmt::Display for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.0 < 0 { "-" } else { "" };
        let text = format!("{sign}{}.{:06}", self.0.abs() / SCALE, self.0.abs() % SCALE);
        f.pad(text.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl fmt::Debug for Amount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

crate::words! {
    /// How an amount becomes whole points.
    pub(crate) enum Rounding {
        None = "none",
        Round = "round",
        Floor = "floor",
        Ceil = "ceil",
    }
}

impl Rounding {
    #[inline(always)]
    pub(crate) fn apply(self, amount: Amount) -> Amount {
        if self == Self::None { amount } else { self.to_points(amount) }
    }

    #[inline(never)]
    fn to_points(self, amount: Amount) -> Amount {
        // The limit is whole, so no result passes it.
        Amount(
            SCALE
                * match self {
                    Self::None | Self::Round => mul_div(amount.0, 1, SCALE),
                    Self::Floor => amount.0.div_euclid(SCALE),
                    Self::Ceil => -(-amount.0).div_euclid(SCALE),
                },
        )
    }

    /// The most that rounding carries either way: a point for each part of a hit.
    pub(crate) const MOST_CARRIED: Amount = Amount::whole(super::limits::PARTS as i64);

    /// Rounds `amount + carry`, to no less than 0, and leaves in `carry` what that cut off or added.
    #[inline(always)]
    pub(crate) fn with_carry(self, amount: Amount, carry: &mut Amount) -> Amount {
        if self == Self::None {
            return amount;
        }
        let exact = amount + *carry;
        let rounded = self.apply(exact).at_least_zero();
        *carry = exact - rounded;
        rounded
    }
}

#[cfg(test)]
mod tests;
