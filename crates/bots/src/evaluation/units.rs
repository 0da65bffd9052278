//! The arithmetic that both networks share, and how their weights are filed.

/// A file holds each weight as a little-endian `i16`, in steps of one over this.
const STEPS_PER_TURN: f32 = 512.0;
/// Sums are kept in this many lanes: the compiler may not reorder floats to do that itself.
const LANES: usize = 8;

/// A number for each unit of a layer.
#[derive(Debug, Clone, Copy, PartialEq)]
#[repr(align(64))]
pub(super) struct Units<const N: usize>(pub(super) [f32; N]);

impl<const N: usize> Units<N> {
    pub(super) const ZERO: Self = Self([0.0; N]);

    /// Weights that take turns to be `size` and its opposite, for a layer's output to start from.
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
    pub(super) fn rectified(&self) -> Self {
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

pub(super) fn read<'a>(weights: impl Iterator<Item = &'a mut f32>, file: &[u8]) {
    for (weight, &stored) in weights.zip(file.as_chunks().0) {
        *weight = f32::from(i16::from_le_bytes(stored)) / STEPS_PER_TURN;
    }
}

pub(super) fn write<'a>(weights: impl Iterator<Item = &'a mut f32>) -> Vec<u8> {
    weights.flat_map(|weight| ((*weight * STEPS_PER_TURN).round() as i16).to_le_bytes()).collect()
}
