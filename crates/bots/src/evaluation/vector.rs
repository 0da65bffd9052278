//! The arithmetic that the networks share.

/// A dot product keeps this many partial sums, so that it compiles to SIMD: the compiler may not reorder additions of
/// floats by itself. Changing it changes the rounding, and so the weights that training gives.
const LANES: usize = 8;

/// A number for each unit of a layer.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(align(64))]
pub(super) struct Vector<const N: usize>(pub(super) [f32; N]);

impl<const N: usize> Vector<N> {
    pub(super) const ZERO: Self = Self([0.0; N]);

    /// `size` and `-size` in turn: the initial weights of an output layer.
    pub(super) fn alternating(size: f32) -> Self {
        Self(std::array::from_fn(|unit| if unit % 2 == 0 { size } else { -size }))
    }

    #[inline]
    pub(super) fn add(&mut self, other: &Self) {
        self.add_scaled(other, 1.0);
    }

    #[inline]
    pub(super) fn add_scaled(&mut self, other: &Self, scale: f32) {
        self.0.iter_mut().zip(&other.0).for_each(|(unit, more)| *unit += scale * more);
    }

    #[inline]
    pub(super) fn relu(&self) -> Self {
        self.where_active(self)
    }

    /// These numbers where `units` are above 0, and 0 elsewhere.
    #[inline]
    pub(super) fn where_active(&self, units: &Self) -> Self {
        let mut kept = *self;
        kept.0.iter_mut().zip(&units.0).for_each(|(kept, &unit)| *kept = if unit > 0.0 { *kept } else { 0.0 });
        kept
    }

    #[inline]
    pub(super) fn dot(&self, other: &Self) -> f32 {
        const { assert!(N.is_multiple_of(LANES)) };
        let mut lanes = [0.0; LANES];
        for (these, those) in self.0.as_chunks::<LANES>().0.iter().zip(other.0.as_chunks::<LANES>().0) {
            lanes = std::array::from_fn(|lane| lanes[lane] + these[lane] * those[lane]);
        }
        lanes.iter().sum()
    }
}
